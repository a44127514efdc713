"""A council, from Ctrl+K to paper."""

from tests.games.tor.test_councils import HILD
from tests.ui.paper import printed
from weregild.core.text import plain


def test_the_worked_example(table, launch):
    gm = table("tor", HILD)
    gm.command("council")
    gm.type("At the gate")
    gm.press("Tab Tab R Enter N N H 1 7 6 2 …")
    tally = gm.page.field.tally
    assert plain(tally.attempts.pieces) == "5 attempts left"
    gm.press("N H 3 9 6 2 … A 3 3 4 4 … N H")

    path = gm.session.campaign.path
    gm.window.close()
    gm = launch(path)
    field = gm.page.field
    assert gm.asked == "Hild uses"
    gm.press("3 G 6 1 …")
    persuade = field.list.cells(field.list.visualRect(field.list.currentIndex()))[4]
    gm.click(field.list.viewport(), persuade.center())
    gm.press("4 6 1 … K")
    gm.type("pers")
    gm.press("Enter")
    # Two successes from the last roll take an icon: 69 throws in 432 pass with one.
    assert (field.tally.count.text(), field.tally.chance.text()) == ("4 OF 6 SUCCESSES", "16%")
    gm.press("8 5 3 …")
    assert gm.asked == "The Company falls short, with 5 of 6 successes"
    gm.press("P")
    assert gm.detail == "Granted at a price, after 5 attempts: 5 of 6 successes."
    assert "at a price" in printed(gm)
    assert "of 6" not in printed(gm, players=True)
    gm.press("Ctrl+Z")
    assert plain(field.tally.attempts.pieces).startswith("1 attempt left")
