"""A body, seen from the front, with wounds marked on it."""

from collections.abc import Mapping

from PySide6.QtCore import QRect, QSize, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from weregild.core.text import Span
from weregild.ui.widgets import paint

_SIZE = QSize(150, 270)
# The figure faces the GM, so its right side is on the left.
_AREAS = {
    "head": (QRect(53, 0, 44, 44), 22),
    "chest": (QRect(44, 49, 62, 52), 12),
    "abdomen": (QRect(47, 104, 56, 38), 9),
    "right arm": (QRect(17, 52, 24, 96), 12),
    "left arm": (QRect(109, 52, 24, 96), 12),
    "right leg": (QRect(47, 145, 26, 124), 13),
    "left leg": (QRect(77, 145, 26, 124), 13),
}


class Figure(QWidget):
    clicked = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.marks: Mapping[str, Span] = {}
        self._picked = ""
        self.setAccessibleName("Body figure")
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return _SIZE

    def area_rect(self, area: str) -> QRect:
        return _AREAS[area][0]

    def show_marks(self, marks: Mapping[str, Span], picked: str = "") -> None:
        self.marks, self._picked = marks, picked
        self.setAccessibleDescription(
            ", ".join(f"{area} {mark.text}" for area, mark in marks.items())
        )
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for area, (rect, _) in _AREAS.items():
            if rect.contains(event.position().toPoint()):
                self.clicked.emit(area)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            for area, (rect, radius) in _AREAS.items():
                mark = self.marks.get(area)
                edge = (
                    "accent"
                    if area == self._picked
                    else f"{mark.tone}_bar"
                    if mark and mark.tone != "muted"
                    else "edge"
                )
                paint.box(painter, rect, f"{mark.tone if mark else 'muted'}_fill", edge, radius)
                if mark:
                    paint.text(painter, rect, mark.text, "strong", bold=True, align=paint.CENTRE)
            for rect, side in ((QRect(0, 30, 30, 20), "R"), (QRect(120, 30, 30, 20), "L")):
                paint.text(painter, rect, side, "muted", scale=0.8, align=paint.CENTRE)
