"""The size of text, the odds switch and the list of keys."""

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QEnterEvent
from PySide6.QtWidgets import QApplication, QLabel

from weregild.ui.widgets import paint
from weregild.ui.widgets.basics import Label


def name_size(gm):
    return gm.page.side.card.name.font().pointSizeF()


def test_text_grows_as_far_as_there_is_room_and_is_remembered(gm, launch):
    usual = name_size(gm)
    gm.press("A 1 Ctrl+Plus Ctrl+Equal Ctrl+Plus Ctrl+Plus")
    assert gm.notice == "Text at 135%, the largest that this screen has room for."
    assert name_size(gm) == pytest.approx(usual * 1.35)
    assert (gm.window.width(), gm.window.height()) == (1366, 768)
    gm.press("9 0")
    assert gm.acting == "Orc 1"
    gm.press("Ctrl+0 Ctrl+Minus")
    gm.window.close()
    gm = launch()
    assert name_size(gm) == pytest.approx(usual * 0.9)
    gm.press("Ctrl+0")
    assert name_size(gm) == usual


def test_a_new_size_waits_for_what_is_being_typed_in_a_dialog(gm):
    usual = name_size(gm)
    gm.press("C")
    gm.type("Mud")
    gm.press("Ctrl+Plus")
    assert gm.notice == "Text at 110%, once this dialog is closed."
    gm.type("dy")
    gm.press("Enter")
    assert (gm.chips("Beregar"), name_size(gm)) == (["Muddy"], pytest.approx(usual * 1.1))


def test_the_keys_name_every_page_and_scroll_in_a_small_window(gm):
    gm.window.resize(gm.window.minimumSize())
    gm.press("F1")
    shown = {label.text() for label in gm.dialog.findChildren(QLabel)}
    assert {"Ctrl+1 to 8", "F8", "F9"} <= shown
    gm.press("PageDown")
    assert gm.dialog.scroller.verticalScrollBar().value() > 0


def test_the_odds_are_switched_off_and_on(gm, qtbot):
    for wanted in ("off", "on"):
        with qtbot.waitSignal(gm.session.changed, timeout=0):
            gm.command("show the odds")
        assert gm.window.preferences.get("odds") == wanted


def test_a_long_name_keeps_its_number_and_shows_whole_as_typed_in_a_tooltip(qtbot, launch):
    launch()
    name = "<b>&{{x}} Easterling axeman 12"
    assert paint.shortened(paint.metrics(), name, 120).endswith("… 12")
    label = Label(name)
    qtbot.addWidget(label)
    label.resize(120, 20)
    QApplication.sendEvent(label, QEnterEvent(QPoint(), QPoint(), QPoint()))
    assert "&lt;b&gt;&amp;{{x}} Easterling axeman 12" in label.toolTip()
