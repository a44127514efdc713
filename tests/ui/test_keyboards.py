"""Other layouts, a Mac's names for keys, and screen readers."""

import sys

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QAccessible, QAction, QKeyEvent
from PySide6.QtWidgets import QApplication, QLineEdit

from tests.ui.test_one_ring import BROIN, HILD, ORCS
from weregild.ui import keyboard
from weregild.ui.widgets.basics import Button

# What the bare keys give, from the 1 of the digit row and from the A of the home row.
FRENCH, CZECH = "&é\"'(-è_çà)=", "+ěščřžýáíé="
RUSSIAN = "фывапролджэ"


@pytest.fixture(autouse=True)
def _a_pc(monkeypatch):
    monkeypatch.setattr(keyboard, "MAC", False)
    monkeypatch.setattr(keyboard.Layout, "unusual", False)


def strike(scan_code, character, modifiers=Qt.NoModifier):
    code, key = scan_code + 8 * (sys.platform != "win32"), ord(character.upper()[0])
    # Qt offers a shortcut to the window first, and that is as far as one of these should get.
    kind = QEvent.ShortcutOverride if modifiers == Qt.ControlModifier else QEvent.KeyPress
    event = QKeyEvent(kind, key, modifiers, code, 0, 0, character)
    QApplication.sendEvent(QApplication.focusWidget(), event)
    assert event.isAccepted()
    QApplication.processEvents()


def digit_row(layout, digits, modifiers=Qt.NoModifier):
    for digit in digits:
        place = "1234567890-=".index(digit)
        strike(2 + place, layout[place], modifiers)


def chosen(gm):
    return {s.toggle.title: s.chosen for s in gm.session.pending.table.settings.values()}


def test_russian_letters_work_by_their_place(gm):
    strike(30, RUSSIAN[0])
    assert gm.session.pending.label == "Beregar’s attack"
    gm.press("Esc")
    strike(32, RUSSIAN[2])
    strike(48, "и")
    gm.press("! 3 Enter")
    assert gm["Beregar"].hit_points == 12


@pytest.mark.parametrize("layout", [FRENCH, CZECH])
def test_the_digit_row_picks_a_combatant_and_types_dice_and_amounts(gm, layout):
    gm.press("A")
    digit_row(layout, "16")
    assert (gm.page.prompt.field.text, gm["Beregar"].fight.target) == ("6", gm["Orc 1"].id)
    assert chosen(gm)["Modifier"] == "0"
    gm.press("Esc W")
    digit_row(layout, "14")
    assert QApplication.focusWidget().text() == "14"


def test_a_stance_is_taken_from_the_french_row_with_shift_or_without(table):
    gm = table("tor", HILD, BROIN, *ORCS)
    gm.press("N N")
    digit_row(FRENCH, "1")
    strike(4, "3", Qt.ShiftModifier)
    assert [gm[name].fight.stance for name in ("Hild", "Bróin")] == ["Forward", "Defensive"]


def test_ctrl_with_the_digit_row_goes_to_a_page_and_leaves_the_text_size(gm):
    size = QApplication.font().pointSizeF()
    digit_row(FRENCH, "6", Qt.ControlModifier)
    assert (gm.window.view.name, QApplication.font().pointSizeF()) == ("bestiary", size)


@pytest.mark.parametrize("layout", [FRENCH, CZECH, "1234567890"])
def test_every_setting_has_a_key_on_every_layout(gm, layout):
    gm.dice.load(99)
    gm.press("A 1")
    before = chosen(gm)
    assert len(before) > 3
    for number, title in reversed(list(enumerate(before, 1))):
        digit_row(layout, str(number), Qt.AltModifier)
        assert chosen(gm)[title] != before[title]
    shown = {button.key for button in gm.page.prompt.toggles.shown}
    assert ("Alt+2" in shown) == (layout != "1234567890")


def test_a_character_that_the_layout_has_elsewhere_is_still_itself(gm):
    gm.press("A 1")
    digit_row(FRENCH, "-")
    assert chosen(gm)["Modifier"] == "-5"
    strike(27, "+")  # Where a German keyboard has it.
    assert chosen(gm)["Modifier"] == "0"
    bracket = QKeyEvent(QEvent.KeyPress, ord("["), Qt.NoModifier, 17, 0, 0, "[")
    assert keyboard.as_meant(bracket).text() == "["
    backslash = QKeyEvent(QEvent.KeyPress, ord("\\"), Qt.NoModifier, 20, 0, 0, "\\")
    assert keyboard.as_meant(backslash).text() == "\\"


def test_the_digit_row_gives_figures_on_a_sheet_and_a_count_but_letters_in_a_name(gm):
    strike(37, "л", Qt.ControlModifier)
    digit_row(CZECH, "5")
    gm.type(" orc")
    assert gm.dialog.field.text() == "5 orc"
    gm.press("Esc Ctrl+4")
    editor = gm.page.editor
    fields = {field.accessibleName(): field for field in editor.findChildren(QLineEdit)}
    for name, typed in (("STR", "14"), ("Name", "+č")):
        fields[name].setFocus()
        fields[name].selectAll()
        digit_row(CZECH, "14")
        assert fields[name].text() == typed


def test_keys_that_need_fn_on_a_laptop_have_second_ones(gm, qtbot):
    gm.press("A 1 Ctrl+T")
    assert gm.session.pending.questions[0].ask.of_combatants
    gm.press("Esc Ctrl+E")
    assert gm.window.players.up
    gm.window.activateWindow()
    qtbot.waitUntil(gm.window.isActiveWindow)
    gm.press("Ctrl+B")
    assert gm.window.players.blank
    gm.select("Orc 8")
    gm.press("Ctrl+Backspace")
    assert "Orc 8" not in [character.name for character in gm.scene.members()]


def test_a_mac_shows_its_own_signs_and_no_menu_hides_a_shortcut(launch, twelve, monkeypatch):
    monkeypatch.setattr(keyboard, "MAC", True)
    gm = launch(twelve)
    keys = {button.label: button.key for button in gm.window.findChildren(Button)}
    assert keys["Undo"] == "⌘Z"
    labels = [action.text() for action in gm.window.findChildren(QAction)]
    assert "Remove from the encounter  (⌘⌫)" in labels
    assert not any("\t" in label for label in labels)
    assert keyboard.native("Ctrl+Shift+Z redoes, and F9 blanks.") == "⇧⌘Z redoes, and ⌘B blanks."
    gm.window.show_manual()
    text = gm.dialog.page.toPlainText()
    assert ("⌘K" in text, "Ctrl+" in text) == (True, False)


def test_each_question_and_result_is_announced_once(gm, monkeypatch):
    said = []
    monkeypatch.setattr(QAccessible, "isActive", lambda: True)
    monkeypatch.setattr(QAccessible, "updateAccessibility", lambda e: said.append(e.message()))
    gm.press("A 1 9")
    assert len(said) == 2
    assert said[1].startswith("Orc 1. Beregar")
    gm.press("0")
    assert "misses" in said[2]
