"""A key repaints only what it changes, and that must leave nothing stale."""

from random import Random

from PySide6.QtGui import QImage, QPixmapCache
from PySide6.QtWidgets import QApplication

from tests.games.brp.cast import ITHILWEN, ORC
from tests.games.fall import cast as fall
from tests.games.tor.road import company
from tests.support import put_sheet
from weregild.core.commands.house_rules import SaveTrait
from weregild.core.commands.sheets import SetField
from weregild.core.state.trait import Trait
from weregild.core.text import plain
from weregild.ui.board.field import Looks
from weregild.ui.preferences import Preferences


def press_and_compare(gm, keys):
    for key in keys.split():
        gm.pause()
        gm.press(key)
        QApplication.processEvents()
        shown = gm.window.screen().grabWindow(gm.window.winId())
        QPixmapCache.clear()
        pictures = (
            p.toImage().convertToFormat(QImage.Format_RGB32) for p in (shown, gm.window.grab())
        )
        assert next(pictures) == next(pictures), key


def test_the_screen_is_as_if_drawn_afresh(campaign_file, open_campaign, launch):
    Preferences().set("odds", "off")  # They come when they are ready, and not with a key.
    campaign = open_campaign(campaign_file("tor"))
    for entry in company():
        put_sheet(campaign, entry)
    campaign.close()
    gm = launch(campaign.path)
    gm.session.campaign.thrower = Random(2)
    gm.command("new journey")
    gm.type("9 wild")
    press_and_compare(gm, "Enter N N Space Space Down Escape")
    gm.command("2 ditch")
    press_and_compare(gm, "N N Down N N N A Enter Space Escape Ctrl+Z")
    gm.command("end the fight")
    press_and_compare(gm, "Down Space R Enter Space Ctrl+Z")


def row_of(gm, name):
    return next(row.look for row in gm.page.field.list.rows if row.look.name == name)


def test_a_row_follows_an_edit_of_a_trait_that_is_held(gm):
    def knack(bonus):
        changes = [{"to": "attack", "add": bonus}]
        return SaveTrait(trait=Trait(id="knack", name="Knack", kind="virtue", changes=changes))

    gm.session.submit(knack(5))
    gm.session.submit(
        SetField(who="Beregar", path=("traits",), value=[{"trait": "knack", "name": "Knack"}])
    )
    assert plain(row_of(gm, "Beregar").arms) == "Longsword 65 / 60"
    gm.session.submit(knack(15))
    assert plain(row_of(gm, "Beregar").arms) == "Longsword 75 / 60"


def test_a_row_follows_the_name_of_a_mount(gm):
    gm.dice.otherwise = Random(1)
    gm.press("O")
    gm.button("Mount…")
    gm.press("Enter Ctrl+1")
    assert plain(row_of(gm, "Beregar").chips) == "On Beregar’s horse"
    gm.session.submit(SetField(who=gm["Beregar"].fight.mount, path=("name",), value="Arod"))
    assert plain(row_of(gm, "Beregar").chips) == "On Arod"


def test_a_masters_row_shows_the_next_attack_once_the_last_is_over(table):
    gm = table("brp", {**ITHILWEN, "automatic": True}, ORC)
    gm.dice.load(10, 50, 1, 1)
    gm.press("N N 1 … A … Enter")
    assert plain(row_of(gm, "Ithilwen").arms) == "Longsword 92 / 90"
    gm.press("Enter 9 0")
    assert gm.acting == "Orc"
    assert plain(row_of(gm, "Ithilwen").arms) == "Longsword 72 / 90"


def test_a_row_follows_the_end_of_the_first_round(table):
    gm = table("fall", fall.A, fall.B)
    changes = [{"to": "initiative", "when": "in:first_round", "add": 3}]
    gm.session.submit(
        SaveTrait(trait=Trait(id="quick", name="Quick", kind="virtue", changes=changes))
    )
    gm.session.submit(
        SetField(who="A", path=("traits",), value=[{"trait": "quick", "name": "Quick"}])
    )
    looks = Looks()

    def tip():
        return looks.of(gm.scene, gm["A"]).arms[0].tip

    gm.press("N")
    assert "+ 3 Quick" in tip()
    for _ in range(12):
        if gm.scene.round == 1:
            gm.press("… N")
    assert (gm.scene.round, "Quick" in tip()) == (2, False)
