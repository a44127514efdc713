"""The Company, the Eye and a Fellowship Phase, with real keys."""

from weregild.core.views.status_text import effect_chip
from weregild.games.tor.rules.commands.care import SetTally
from weregild.games.tor.rules.company import eye
from weregild.games.tor.rules.company.record import company_of

HILD = {
    "name": "Hild",
    "hero": {
        "calling": "Captain",
        "heart": 6,
        "max_hope": 12,
        "valour": 2,
        "culture": "Hobbits",
        "adventure_points": 30,
        "weapons": [{"name": "Short sword"}],
    },
}


def test_worked_example_d_and_then_a_phase_that_outlasts_a_restart(table, launch):
    gm = table("tor", HILD)
    for tally, value in (("points", 6), ("shadow", 4)):
        gm.session.submit(SetTally(who="Hild", tally=tally, value=value), "")
    gm.press("Ctrl+2")
    for keys in ("Enter", "1 2 Enter"):
        gm.button("The Eye…")
        gm.press(keys)
    gm.press("R d r e a d Enter 3 Enter E 6 5")
    scene = gm.session.campaign.scene()
    assert (gm["Hild"].shadow, eye.awareness(scene).value, eye.is_hunting(scene)) == (7, 16, True)
    gm.button("The Eye…")
    gm.press("Enter Enter")
    assert eye.awareness(gm.session.campaign.scene()).value == 0

    gm.press("R h a r d e n Enter")
    assert (gm["Hild"].shadow, gm["Hild"].state.scars) == (1, 1)
    gm.press("Ctrl+Z C")
    gm.type("Cursed")
    gm.dialog.fill("until fellowship", True)
    gm.press("Enter")
    cursed = effect_chip(scene, gm["Hild"].state.effects[0])
    assert cursed.tip == "until the next Fellowship Phase"

    gm.press("Shift+D")
    gm.type("1 Blotmath 2965")
    gm.press("Enter")
    gm.button("Fellowship Phase…")
    gm.dialog.fill("yule", True)
    assert gm.dialog.value("days") == "61 days"
    gm.dialog.fill("yule", False)
    gm.press("Ctrl+A 2 m o n t h s Enter N S v a l Enter P k e e n Enter S w i s Enter")
    assert not gm["Hild"].state.effects
    assert gm.asked == "Hild’s Valour has risen, and one Fellowship Phase allows Valour or Wisdom."
    gm.press("L N 2 J Enter")
    assert [row.purpose for row in gm.dialog.answers.source.rows] == ["Setback to the Enemy"]
    gm.press("Esc N F")
    path = gm.session.campaign.path
    gm.window.close()
    gm = launch(path)
    assert gm.asked == "What does the Company undertake?"
    gm.press("W 3 N")
    scene = gm.session.campaign.scene()
    hild, company = scene.character("Hild"), company_of(scene)
    assert (hild.points, hild.shadow, hild.hero.valour, hild.hero.owed) == (12, 5, 3, ())
    assert (company.undertaken, len(company.songs)) == (("Strengthen Fellowship",), 1)
    assert (gm.session.scene.episode.stage, gm.session.scene.episode.days) == ("finished", 60)


def test_undo_stays_in_the_phase_and_does_not_reach_behind_a_form(table):
    gm = table("tor", HILD)
    gm.command("new fellowship phase")
    gm.press("Enter N S w i s d o m Enter Y P h a r d i n e s s Enter")
    assert "Hardiness" in gm.log
    gm.press("Ctrl+Z")
    assert (gm.window.view.name, gm["Hild"].hero.owed) == ("board", ("Virtue",))
    gm.press("G Tab Tab Tab Ctrl+Z")
    assert (bool(gm.dialog), gm["Hild"].hero.owed) == (True, ("Virtue",))
