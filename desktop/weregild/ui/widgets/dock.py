"""Keeps a busy part of the window from laying the rest out again whenever it changes."""

from PySide6.QtCore import QEvent
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget


class Dock(QWidget):
    """Has no layout, so Qt's requests for one stop here."""

    def __init__(self, part: QWidget) -> None:
        super().__init__()
        self.part = part
        part.setParent(self)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.part.setGeometry(self.rect())


class GrowingDock(Dock):
    """Grows with its part and shrinks only when told, so that what is above it keeps still."""

    def __init__(self, part: QWidget, least: int) -> None:
        super().__init__(part)
        self._least = least
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setFixedHeight(least)

    def shrink(self) -> None:
        self._fit(self._least)

    def _fit(self, least: int) -> None:
        part = self.part
        wraps = part.hasHeightForWidth()
        wanted = max(
            least, part.heightForWidth(self.width()) if wraps else part.sizeHint().height()
        )
        if wanted != self.height() and self.isVisible():
            self.setFixedHeight(wanted)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self._fit(self.height())
        elif event.type() == QEvent.Type.Show or (
            isinstance(event, QResizeEvent) and event.size().width() != event.oldSize().width()
        ):
            self.shrink()
        return super().event(event)
