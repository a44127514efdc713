"""Plays the real window with real keys."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QTabBar

from weregild.core.text import plain
from weregild.core.views.status_text import chips
from weregild.ui.widgets.basics import Button
from weregild.ui.widgets.overlay import open_overlay

_NAMED = {"Enter": "Return", "Esc": "Escape", "Del": "Delete"}
_MODIFIERS = {"Ctrl": Qt.ControlModifier, "Shift": Qt.ShiftModifier, "Alt": Qt.AltModifier}


def middle_of(figure, area):
    return next(patch.rect for patch in figure.outline.patches if patch.area == area).center()


class Gm:
    def __init__(self, window):
        self.window = window
        self.presses = 0

    def press(self, keys):
        """Presses keys given with spaces between: single characters, names, or Ctrl+K.

        An ellipsis is the time that it takes to read a result.
        """
        for chord in keys.split():
            if chord == "…":
                self.pause()
                continue
            *held, name = chord.split("+") if len(chord) > 1 else [chord]
            modifiers = Qt.NoModifier
            for modifier in held:
                modifiers |= _MODIFIERS[modifier]
            if len(name) > 1 or held:
                self._send(getattr(Qt.Key, f"Key_{_NAMED.get(name, name)}"), modifiers)
            else:
                self._send(name.lower(), modifiers)

    def type(self, text):
        """Quicker than the window can repaint."""
        for character in text:
            self.presses += 1
            QTest.keyClick(QApplication.focusWidget() or self.window, character)
        QApplication.processEvents()

    def _send(self, key, modifiers):
        self.presses += 1
        QTest.keyClick(QApplication.focusWidget() or self.window, key, modifiers)
        QApplication.processEvents()

    def pause(self):
        """Takes long enough that an Enter or a Space is meant, and not a habit."""
        self.session.die_completed_at = 0

    def click(self, widget, point=None):
        self.presses += 1
        QTest.mouseClick(widget, Qt.LeftButton, pos=point or widget.rect().center())
        QApplication.processEvents()

    def drag(self, widget, start, onto, end, modifiers=Qt.NoModifier):
        end = widget.mapFromGlobal(onto.mapToGlobal(end))
        QTest.mousePress(widget, Qt.LeftButton, modifiers, start)
        QTest.mouseMove(widget, end)
        QTest.mouseRelease(widget, Qt.LeftButton, modifiers, end)
        QApplication.processEvents()

    def fill(self, field, text):
        field.setFocus()
        field.selectAll()
        self.type(text)
        self.press("Enter")

    def offers(self):
        """The prompt's options, with what each says of itself."""
        prompt = (self.dialog or self.page).prompt
        return {b.label: b.detail for b in (*prompt.options.shown, *prompt.small_options.shown)}

    def chips(self, name):
        return [chip.text for chip in chips(self.scene, self[name])]

    def button(self, label):
        within = self.dialog or self.window
        for bar in filter(QTabBar.isVisible, within.findChildren(QTabBar)):
            for number in filter(bar.isTabVisible, range(bar.count())):
                if bar.tabText(number) == label:
                    self.click(bar, bar.tabRect(number).center())
                    return
        self.click(
            next(b for b in within.findChildren(Button) if b.label == label and b.isVisible())
        )

    def command(self, words):
        self.press("Ctrl+K")
        self.type(words)
        self.press("Enter")

    def select(self, name):
        for _ in self.scene.members():
            if self.session.selected != self[name].id:
                self.press("Down")
        assert self.session.selected == self[name].id

    def __getitem__(self, name):
        return next(character for character in self.scene.members() if character.name == name)

    @property
    def session(self):
        return self.window.session

    @property
    def dice(self):
        return self.session.campaign.thrower

    @property
    def scene(self):
        return self.session.scene

    @property
    def page(self):
        return self.window.view.page

    @property
    def dialog(self):
        return open_overlay(self.window.host)

    @property
    def asked(self):
        return self.page.prompt.title.text()

    @property
    def detail(self):
        return self.page.prompt.detail.text()

    @property
    def acting(self):
        return self.session.acting and self.scene.character(self.session.acting).name

    @property
    def log(self):
        return " ".join(plain(row.spans) for row in self.page.side.log.rows if not row.undone)

    @property
    def notice(self):
        toast = self.window.toast
        return toast.label.text() if toast.isVisible() else ""
