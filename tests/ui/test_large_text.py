"""The pages at 135% text, the largest that a laptop's screen is offered."""

import pytest
from PySide6.QtWidgets import QApplication, QScrollArea

from weregild.core.commands.sheets import SetField
from weregild.core.registry import GAMES
from weregild.core.text import plain
from weregild.ui.widgets import paint


@pytest.fixture
def large(launch, campaign_file):
    opened = []

    def large(game):
        gm = launch(campaign_file(game, sample=True))
        opened.append(gm)
        gm.window.preferences.set("text size", "120")
        gm.press("Ctrl+Plus")
        return gm

    yield large
    opened[0].window.appearance.step_text_size(0)


@pytest.mark.parametrize("game", GAMES)
def test_no_sheet_scrolls_sideways(large, game):
    gm = large(game)
    gm.press("Ctrl+4")
    editor, beyond = gm.page.editor, {}
    bar = editor.tab_bar
    for label in map(bar.tabText, filter(bar.isTabVisible, range(bar.count()))):
        gm.button(label)
        QApplication.processEvents()
        beyond[label] = editor.findChild(QScrollArea).horizontalScrollBar().maximum()
    assert set(beyond.values()) == {0}, beyond
    if game == "brp":
        grid = editor.weapons
        damage = max(paint.width_of(plain(cells[3].shown)) for cells in grid.source.rows)
        assert grid.columnWidth(3) > damage + 8


def test_a_long_name_leaves_the_wound_dialog_its_title_and_wyrd(large):
    gm = large("fall")
    who = gm.session.selected
    gm.session.submit(SetField(who=who, path=("name",), value="Wulfhere the Unready " * 3))
    gm.press("W")
    title, wyrd = gm.dialog.title, gm.dialog.subtitle
    assert title.height() >= title.heightForWidth(title.width()) > title.fontMetrics().height()
    assert wyrd.width() >= wyrd.sizeHint().width()
