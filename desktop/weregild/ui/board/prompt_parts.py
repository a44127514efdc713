"""The prompt's die field, its bar of outcomes and its rows of buttons."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from weregild.core.questions import Band
from weregild.ui.board.chances import OptionButton
from weregild.ui.theme import colour
from weregild.ui.widgets import paint


class DieField(QWidget):
    """Shows what is typed. The keys themselves go to the board, so nothing has to take focus."""

    def __init__(self) -> None:
        super().__init__()
        self.text = self.ghost = self.hint = ""
        self.setAccessibleName("Dice")
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

    def show_text(self, text: str, ghost: str, hint: str) -> None:
        if (text, ghost, hint) != (self.text, self.ghost, self.hint):
            self.text, self.ghost, self.hint = text, ghost, hint
            self.setAccessibleDescription(f"{text or ghost} {hint}".strip())
            self.updateGeometry()
            self.update()

    def sizeHint(self) -> QSize:
        measure = paint.metrics(1.7)
        width = measure.horizontalAdvance(self.text or self.ghost) + 34
        if self.hint:
            width = max(170, width + paint.metrics(0.85).horizontalAdvance(self.hint))
        return QSize(max(84, width), measure.height() + 16)

    def paintEvent(self, event: QPaintEvent) -> None:
        inner = self.rect().adjusted(13, 0, -8, 0)
        with QPainter(self) as painter:
            paint.box(painter, self.rect(), "accent", radius=8)
            paint.box(painter, self.rect().adjusted(2, 2, -2, -2), "field", radius=6)
            used = paint.text(
                painter,
                inner,
                self.text or self.ghost,
                "strong" if self.text else "muted",
                scale=1.7,
            )
            paint.text(painter, inner, self.hint, "muted", scale=0.85, align=paint.RIGHT)
            caret = inner.left() + used + 2 if self.text else inner.left() - 3
            painter.fillRect(caret, 9, 2, self.height() - 18, colour("accent"))


class BandBar(QWidget):
    """Runs of a scale side by side, each as wide as its share but never too narrow to read."""

    def __init__(self) -> None:
        super().__init__()
        self.bands: tuple[Band, ...] = ()
        self.setFixedHeight(paint.metrics().height() + 9)

    def show_bands(self, bands: tuple[Band, ...]) -> None:
        self.setVisible(bool(bands))
        if bands != self.bands:
            self.bands = bands
            self.setAccessibleName(", ".join(band.text for band in bands))
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        least = [paint.chip_width(band.text) + 2 for band in self.bands]
        squeeze = min(1, self.width() / max(1, sum(least)))
        spare = max(0, self.width() - sum(least)) / max(1, sum(b.width for b in self.bands))
        left = 0.0
        with QPainter(self) as painter:
            for band, narrowest in zip(self.bands, least, strict=True):
                width = narrowest * squeeze + spare * band.width
                rect = QRect(round(left), 0, round(width) - 2, self.height())
                paint.box(painter, rect, f"{band.tone}_fill", radius=3)
                tone = "plain" if band.tone == "muted" else band.tone
                paint.text(painter, rect.adjusted(7, 0, 0, 0), band.text, tone, scale=0.88)
                left += width


class Offer(NamedTuple):
    label: str
    key: str
    action: Callable[[], object]
    detail: str = ""
    marked: bool = False
    # The form of the odds that are to come, if any are.
    odds: str = ""


def _width(sizes: Sequence[QSize], across: int) -> int:
    return sum(max(size.width() for size in sizes[n::across]) + 6 for n in range(across)) - 6


class Offers(QWidget):
    """Buttons that are dressed afresh for each question instead of being made afresh."""

    def __init__(self, scale: float = 1) -> None:
        super().__init__()
        self.buttons: list[OptionButton] = []
        self._scale = scale
        self._shape = (0, 0)
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(6)
        self._grid.setAlignment(Qt.AlignmentFlag.AlignLeft)

    @property
    def shown(self) -> list[OptionButton]:
        return self.buttons[: self._shape[0]]

    def show_offers(self, offers: Sequence[Offer], across: int = 99, room: int = 0) -> None:
        while len(self.buttons) < len(offers):
            self.buttons.append(OptionButton(self._scale))
        for button, offer in zip(self.buttons, offers, strict=False):
            button.dress(offer.label, offer.key, offer.detail, marked=offer.marked)
            button.action = offer.action
            button.keep_room(offer.odds)
        shown = self.buttons[: len(offers)]
        sizes = [button.sizeHint() for button in shown]
        for button in shown:
            button.setFixedHeight(max(size.height() for size in sizes))
        across = min(across, len(offers))
        # Another row is better than figures that are cut short.
        while room and across > 2 and _width(sizes, across) > room:
            across -= 1
        shape = (len(offers), across)
        if shape != self._shape:
            self._shape = shape
            self.hide()  # Or each button that is shown would lay the whole board out again.
            for number, button in enumerate(self.buttons):
                self._grid.removeWidget(button)
                if number < len(offers):
                    self._grid.addWidget(button, number // across, number % across)
                button.setVisible(number < len(offers))
        self.setVisible(bool(offers))
