"""Visits every page of the window, and every dialog that a menu or a button opens."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from weregild.ui.shell.campaign_view import PAGES
from weregild.ui.widgets.basics import Button

# The same preview as Print, and the system's own dialogs for files.
_ELSEWHERE = ("Print ", "Open campaign", "Export", "Save ")
_ALSO = ("Keys", "Manual", "About Weregild", "New hero")


def _opens_a_dialog(label):
    return (label.endswith("…") or label in _ALSO) and not label.startswith(_ELSEWHERE)


def tour(gm, but=()):
    """Yields the name of each page and dialog, while it shows."""
    visited = set(but)

    def visit(label, open_it):
        if _opens_a_dialog(label) and label not in visited:
            visited.add(label)
            QTimer.singleShot(0, _cancel_a_file_dialog)
            open_it()
            QApplication.processEvents()
            gm.window.activateWindow()
            QApplication.processEvents()
            if gm.dialog:
                yield label
            for _ in range(3):
                if gm.dialog or gm.session.campaign.pending("") or gm.session.pending:
                    gm.press("Esc")
            assert gm.dialog is None, f"Esc does not close {label}"

    for place in PAGES.values():
        gm.press(place.key)
        yield place.label
        for label in [button.label for button in _buttons(gm.page)]:
            if button := next((b for b in _buttons(gm.page) if b.label == label), None):
                yield from visit(label, button.click)
    gm.press("Ctrl+1")
    yield from visit("Ctrl+K…", gm.window.palette_of_commands)
    for pick in gm.window.menus.picks():
        yield from visit(pick.label, pick.run)


def _cancel_a_file_dialog():
    if dialog := QApplication.activeModalWidget():
        dialog.reject()


def _buttons(page):
    return [b for b in page.findChildren(Button) if b.isVisible() and b.isEnabled()]
