"""Traits in the window: importing them, sheets, the card, reminders and the GM's conditions."""

import pytest
from PySide6.QtWidgets import QFileDialog

from tests.ui.test_keeping import drop
from weregild.core.commands.sheets import AddItem
from weregild.core.text import plain
from weregild.exchange.character_json import export_json
from weregild.exchange.house_rules import rules_in
from weregild.reports.sheet import character_sheet
from weregild.ui.sheets.traits import TraitList

TRAITS = """
[[traits]]
name = "Steady <b>Hand"
kind = "virtue"
params = { amount = 5 }
changes = [{ to = "attack", when = "melee", add = "$amount" }]
reminders = [{ at = "attack", text = "Not when drunk." }]

[[traits]]
name = "Smouldering"
kind = "condition"
rounds = 2
reactions = [{ on = "round_end", steps = [{ harm = 1, armour = false }] }]
"""


@pytest.fixture
def traits_file(tmp_path):
    (path := tmp_path / "ours.toml").write_text(TRAITS)
    return path


def define(gm):
    gm.session.submit(rules_in(gm.scene.world, TRAITS))


def test_a_dropped_file_is_previewed_and_its_trait_added_and_set_on_a_sheet(gm, traits_file):
    drop(gm, traits_file)
    assert gm.dialog.tally.text() == "2 traits"
    gm.press("Ctrl+Enter")
    gm.session.show_sheet("Beregar")
    gm.button("Traits")
    gm.button("Add a trait…")
    assert "Smouldering" not in map(str, gm.dialog.list.rows)
    gm.type("stea")
    gm.press("Enter 1 d 6 Enter")
    editor = gm.page.editor
    grid = next(found for found in editor.findChildren(TraitList) if found.isVisible()).grid
    assert gm["Beregar"].sheet.traits[0].params == {}
    gm.press("Ctrl+A 1 0 Enter")
    assert [plain(cell.shown) for cell in grid.source.rows[0]][::2] == [
        "Steady <b>Hand",
        "amount 10",
    ]
    assert "+10 in close combat" in grid.source.rows[0][1].value
    assert "+10 in close combat" in str(character_sheet(gm.scene.world, "Beregar").sections)
    gm.press("Del")
    gm.button("History")
    history = " ".join(plain(row.spans) for row in editor.history.rows)
    for news in ("Traits: {} added", "{} amount as usual → 10", "Traits: {} removed"):
        assert news.format("Steady <b>Hand") in history


def test_the_house_rules_page_imports_and_exports_traits(gm, traits_file, monkeypatch):
    for dialog in ("getOpenFileName", "getSaveFileName"):
        monkeypatch.setattr(QFileDialog, dialog, lambda *_: (str(traits_file), ""))
    gm.press("Ctrl+7")
    gm.button("Import…")
    gm.press("Ctrl+Enter")
    assert gm.notice.startswith("Imported: 2 traits.")
    gm.button("Export…")
    assert 'id = "own-smouldering"' in traits_file.read_text()


def test_a_reminder_stands_beside_its_roll_and_no_longer(gm):
    define(gm)
    holding = {"name": "Steady", "trait": "own-steady-b-hand"}
    gm.session.submit(AddItem(who="Beregar", path=("traits",), value=holding))
    card, reminders = gm.page.side.card.traits, gm.page.prompt.reminders
    assert plain(card.lines[0]).startswith("Steady <b>Hand Attack: +5 in close combat")
    assert "+5 in close combat" in card.toolTip()
    gm.dice.load(90)
    gm.press("A Enter")
    assert (reminders.isVisible(), reminders.text()) == (True, "Steady <b>Hand: Not when drunk.")
    gm.press("3 0")
    assert gm.page.prompt.answering.question
    assert not reminders.isVisible()


def test_a_condition_is_remembered_and_given_to_several(gm):
    gm.press("C")
    gm.type("Dazzled\t2\t-20")
    gm.press("Enter")
    gm.select("Orc 1")
    gm.press("C d Down")
    gm.dialog.fields["others"].setFocus()
    gm.type("orc 2 orc 3 ")
    gm.press("Enter")
    assert [gm.chips(f"Orc {n}") for n in range(1, 5)] == [["Dazzled −20"]] * 3 + [[]]
    assert len(gm.page.side.due.rows) == 4
    gm.press("Ctrl+Z")
    assert gm.chips("Orc 1") == gm.chips("Orc 3") == []


def test_a_longer_name_takes_nothing_from_one_that_it_begins_with(gm):
    gm.press("C")
    gm.type("Wet\t2\t-20")
    gm.press("Enter C")
    gm.type("Wet through")
    gm.press("Enter")
    assert gm.chips("Beregar") == ["Wet −20", "Wet through"]


def test_a_condition_ends_with_its_source_and_is_remembered_without_it(gm):
    gm.press("C")
    gm.type("Held by orc 1")
    gm.press("Enter")
    gm.select("Orc 2")
    gm.press("C h Down Enter")
    assert [(e.label, e.source) for e in gm["Orc 2"].state.effects] == [("Held", "Beregar")]
    gm.select("Orc 1")
    gm.press("Shift+K")
    assert (gm.chips("Beregar"), gm.chips("Orc 2")) == ([], ["Held"])


def test_one_that_the_gm_carries_over_outlives_its_source(gm):
    gm.press("C")
    gm.type("Cursed by Orc 1")
    gm.press("Enter")
    gm.command("end the fight")
    gm.press("Tab Space")
    assert [effect.source for effect in gm.scene.world.state("Beregar").effects] == [None]


def test_a_written_condition_keeps_all_that_it_does(gm):
    define(gm)
    before = gm.scene.world.traits["own-smouldering"]
    gm.press("C s Down Tab Tab 5 Enter")
    assert gm.scene.world.traits["own-smouldering"] == before
    assert [held.trait for held in gm["Beregar"].held] == [before]
    assert "After round 3" in str(gm.page.side.due.rows[0])


def test_giving_a_plain_one_from_a_file_otherwise_does_not_rewrite_it(gm):
    numb = '[[traits]]\nname = "Numb"\nkind = "condition"'
    gm.session.submit(rules_in(gm.scene.world, numb))
    gm.press("C n Down Tab Tab 5 Enter")
    assert (gm.chips("Beregar"), gm.scene.world.traits["own-numb"].changes) == (["Numb +5"], ())


def test_a_secret_condition_is_in_no_players_file(gm):
    define(gm)
    gm.press("C s Down")
    gm.dialog.fields["secret"].click()
    gm.press("Enter")
    whole, theirs = (export_json(gm.scene.world, "Beregar", for_players=p) for p in (False, True))
    assert ("round_end" in whole, "mouldering" in theirs) == (True, False)


def test_the_dialog_fits_a_small_screen_in_a_crowded_fight(gm):
    for number in range(12):
        gm.press("C")
        gm.type(f"Ill {number}")
        gm.press("Enter")
    gm.press("C")
    scroller = gm.dialog.scroller
    assert scroller.verticalScrollBar().maximum() == scroller.horizontalScrollBar().maximum() == 0
