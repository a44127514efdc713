"""What there is to check in an import, each a way to the place where it is mended."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent

from weregild.exchange.pasted_text import clipped
from weregild.exchange.reading import Flag
from weregild.ui.theme import colour
from weregild.ui.widgets.basics import Label


class FlagLink(Label):
    """A label, since a button's words would not wrap."""

    def __init__(self, flag: Flag, go: Callable[[Flag], object]) -> None:
        super().__init__(wrap=True)
        self.flag, self._go = flag, go
        self._leads = bool(flag.part or flag.line)
        self.setMargin(1)
        if self._leads:
            self.setCursor(Qt.CursorShape.PointingHandCursor)
            self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def show_mended(self, mended: bool) -> None:
        self.setText("✓ " * mended + clipped(str(self.flag), 1000) + "\u00a0›" * self._leads)
        self.set_tone("muted" if mended else "warn")

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._go(self.flag)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text() in (" ", "\r"):
            self._go(self.flag)
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.hasFocus():
            with QPainter(self) as painter:
                painter.setPen(colour("accent"))
                painter.drawRect(self.rect().adjusted(0, 0, -1, -1))
