import pytest
from PySide6.QtWidgets import QAbstractItemView, QApplication

from weregild.core.text import plain


@pytest.fixture
def gm(launch, campaign_file):
    gm = launch(campaign_file())
    gm.press("Ctrl+4")
    gm.button("New hero")
    gm.press("Esc")
    return gm


def sheet(gm):
    return gm.page.editor.character.sheet


def type_attributes(gm, scores):
    gm.click(gm.page.editor.attributes["STR"])
    gm.press("Ctrl+A")
    gm.type("\t".join(map(str, scores)) + "\t")


def test_a_hero_is_typed_in_and_the_derived_figures_follow(gm):
    gm.type("Beregar\tMan of Gondor\t")
    type_attributes(gm, (14, 15, 14, 12, 11, 15, 10))
    editor = gm.page.editor
    assert (sheet(gm).name, sheet(gm).description) == ("Beregar", "Man of Gondor")
    assert [label.text() for label in editor.derived.values()] == ["8", "+1D4", "+3", "0"]
    assert editor.reasons["Hit points"].text() == "(CON 15 + SIZ 14) ÷ 2"
    assert gm.page.list.rows[0].health[:2] == (15, 15)


def test_a_bad_value_is_refused_where_it_was_typed(gm):
    type_attributes(gm, ["1x"])
    editor = gm.page.editor
    field = editor.attributes["STR"]
    assert (editor.complaint.text(), field.text(), field.property("refused")) == (
        "STR must be a whole number.",
        "1x",
        True,
    )
    assert sheet(gm).attributes.STR == 10
    gm.click(field)
    gm.press("Ctrl+A 1 3 Enter")
    assert (editor.complaint.isVisible(), sheet(gm).attributes.STR) == (False, 13)


def test_weapons_come_from_the_table_or_are_made_up(gm):
    gm.button("Add a weapon or shield…")
    gm.type("longsword")
    gm.press("Enter 6 0 % Tab 5 5 Enter")
    gm.button("Add a weapon or shield…")
    gm.type("Frying pan")
    gm.press("Enter Right Right x Enter")
    assert gm.page.editor.weapons.state() == QAbstractItemView.EditingState
    assert QApplication.focusWidget().property("refused")
    gm.press("Backspace d 4 Enter")
    assert [(w.name, w.attack, w.parry, w.damage) for w in sheet(gm).weapons] == [
        ("Longsword", 60, 55, "1D10+1"),
        ("Frying pan", 15, 15, "1D4"),
    ]
    gm.press("Del")
    assert len(sheet(gm).weapons) == 1


def test_armour_and_gear(gm):
    gm.button("Armour and gear")
    for name in ("hard le", "Mithril shirt"):
        gm.button("Add armour…")
        gm.type(name)
        gm.press("Enter")
    gm.press("9 Enter")
    gm.button("Add gear")
    gm.type("Rope\t2")
    gm.press("Enter")
    assert [(a.name, a.points, a.mithril) for a in sheet(gm).armour] == [
        ("Hard leather", "2", False),
        ("Mithril shirt", "9", True),
    ]
    assert [(item.name, item.count) for item in sheet(gm).gear] == [("Rope", 2)]


def test_skills_are_typed_down_a_column_and_show_base_and_current(gm):
    grid = gm.page.editor.skills.grids["Agility"]
    grid.setFocus()
    gm.press("3 0 Enter 4 5 Enter")
    gm.button("Wounds")
    gm.press("4 Enter Esc")
    assert [[plain(cell.shown) for cell in row[:2]] for row in grid.source.rows[:2]] == [
        ["Acrobatics", "30 → 25"],
        ["Climb", "45 → 40"],
    ]
    gm.button("Add a skill…")
    gm.type("Sindarin\t35")
    gm.press("Enter")
    assert sheet(gm).skills["Sindarin"].category == "Knowledge"


def test_notes_save_while_typing_as_one_undo_step(gm, qtbot):
    gm.button("Notes")
    gm.page.editor.notes.setFocus()
    for words, saved in (("Owes ", "Owes "), ("Dori", "Owes Dori")):
        gm.type(words)
        qtbot.waitUntil(lambda saved=saved: sheet(gm).notes == saved)
    gm.press("Ctrl+1 Ctrl+Z")
    assert (sheet(gm).notes, gm.page.editor.notes.toPlainText()) == ("", "")


def test_closing_the_window_saves_what_was_being_typed(gm, launch):
    gm.type("Poppy")
    gm.window.close()
    assert sheet(launch()).name == "Poppy"


def test_a_skill_is_rolled_from_the_sheet(gm):
    gm.button("Roll…")
    gm.type("climb")
    gm.press("Enter 1 0")
    assert gm.notice == "New hero rolls Climb (10 against 10): success."


def test_a_template_takes_dice_and_goes_to_the_board(gm):
    gm.press("Ctrl+6")
    gm.button("New creature")
    gm.type("Mewlip\t")
    type_attributes(gm, ["2d6+6"])
    assert (sheet(gm).dice, sheet(gm).attributes.STR) == ({"STR": "2D6+6"}, 13)
    gm.dice.load(1, 1, 6, 6)
    gm.button("Add to the board…")
    gm.press("2 Enter")
    assert [f.sheet.attributes.STR for f in gm.scene.members()[1:]] == [8, 18]


def test_the_grids_models_pass_qts_own_checks(gm, qtmodeltester):
    grid = gm.page.editor.skills.grids["Agility"]
    for model in (grid.model(), gm.page.list.model()):
        qtmodeltester.check(model)
    assert grid.model().rowCount() == 6


def test_a_search_opens_its_first_match_and_says_when_there_is_none(gm):
    gm.type("Beregar\t")
    gm.button("Duplicate")
    gm.type("Dori\t")
    gm.press("Ctrl+F b e r Enter")
    assert (sheet(gm).name, gm.page.list.hasFocus()) == ("Beregar", True)
    gm.press("Ctrl+F z")
    assert (gm.page.list.rows, gm.page.none_found.isVisible()) == ([], True)
    gm.press("Esc")
    assert (len(gm.page.list.rows), gm.page.none_found.isVisible()) == (2, False)


def test_leaving_a_tab_does_not_hand_the_keys_to_a_tick_box(gm):
    gm.page.editor.skills.grids["Agility"].setFocus()
    gm.button("History")
    gm.press("Space")
    assert not sheet(gm).automatic


def test_a_long_name_is_set_smaller_even_on_the_page_that_the_window_opens_on(gm, launch):
    usual = gm.page.editor.name.font().pointSizeF()
    gm.type("Aranarth son of Arvedui, Chieftain of the Dunedain\t")
    path = gm.session.campaign.path
    gm.window.close()
    assert launch(path).page.editor.name.font().pointSizeF() < usual


def test_no_figure_is_lost_on_a_skills_name_or_its_tick(gm):
    grid = gm.page.editor.skills.grids["Agility"]
    grid.go_to(0, "name")
    gm.press("3 0 Tab 4 5 Enter")
    assert [sheet(gm).skills[name].chance for name in ("Acrobatics", "Climb")] == [30, 45]
