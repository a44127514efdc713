"""An evening's end and the next one's start: loot, the GM's own line and the chronicle."""

from PySide6.QtWidgets import QApplication

from weregild.core.commands.board import SetDead
from weregild.core.commands.party import EndNight
from weregild.reports.known import heroes


def test_from_preparing_the_loot_to_reading_last_time(launch, campaign_file):
    gm = launch(campaign_file("tor", sample=True))
    world = gm.session.campaign.world
    party = heroes(world)
    treasure = [world.sheet(who).treasure for who in party]
    gm.press("Ctrl+5")
    for text in ("15", "a <b>bone whistle"):
        gm.button("Add loot…")
        gm.type(text)
        gm.press("Enter")
    for text, key in (("A horn sounds.", "Enter"), ("The ferryman lies.", "Shift+Enter")):
        gm.press("Ctrl+J")
        gm.type(text)
        gm.press(key)
    gm.press("Ctrl+1")
    assert "The ferryman lies. (secret) A horn sounds." in gm.log
    gm.session.do(SetDead(who=gm["Toll-keeper"].id, dead=True))
    gm.command("end the fight")

    def waiting():
        return [button.label for button in gm.page.loot.things.shown]

    assert waiting() == ["18 Treasure", "A <b>bone whistle", "Hunting bow", "Cudgel"]
    gm.button("Split the coin")
    gm.press("Enter")
    assert [world.sheet(who).treasure - 4 for who in party] == treasure
    assert gm.page.purse.contents.text() == "2 Treasure"
    gm.press("Shift+G Enter Esc")
    assert world.sheet(gm.session.selected).hero.gear[-1].name == "A <b>bone whistle"
    gm.button("Leave the rest")
    assert gm.page.loot.isHidden()

    gm.press("Ctrl+3")
    page = gm.page
    assert "Found: 18 Treasure; A <b>bone whistle" in page.reader.toPlainText()
    page.notes.setFocus()
    gm.type("A short night")
    gm.button("Copy as Markdown")
    assert "A short night" in QApplication.clipboard().text()
    gm.press("Ctrl+F")
    gm.type("ferryman")
    gm.press("Enter")
    assert "The ferryman lies." in page.reader.toPlainText()
    assert "horn" not in page.reader.toPlainText()
    page.players.click()
    assert "Nothing in the chronicle" in page.reader.toPlainText()
    gm.press("Ctrl+P")
    assert (gm.dialog.what.currentData(), gm.dialog.players.isChecked()) == ("night", True)
    gm.press("Esc")

    gm.session.show_sheet(party[0])
    gm.button("Appearances")
    assert "The barrow road" in gm.page.editor.appearances.toPlainText()

    offer = gm.window.view.new_night
    assert offer.isHidden()
    gm.session.campaign.perform(EndNight(company=party))
    gm.session.changed.emit()
    assert offer.label.text().startswith("Game night 2 begins")
    gm.press("Ctrl+R")
    assert "A horn sounds." in gm.dialog.reader.toPlainText()
    assert "ferryman" not in gm.dialog.reader.toPlainText()
    gm.press("Enter")
    assert (gm.dialog, offer.isHidden()) == (None, True)
