"""The prompt's die field, its bar of outcomes and its rows of buttons."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QLabel, QSizePolicy, QWidget

from weregild.core.asking.questions import Band
from weregild.ui.prompt.odds import OptionButton
from weregild.ui.theme import colour, font
from weregild.ui.widgets import paint

_GAP = 6
_LARGE, _FEW_FACES = 1.7, 9


class Trail(QLabel):
    """What led up to the question. Qt's own hints would typeset it several times for each key."""

    def __init__(self) -> None:
        super().__init__(textFormat=Qt.TextFormat.RichText, wordWrap=True)
        self.setTextInteractionFlags(Qt.TextInteractionFlag.LinksAccessibleByMouse)
        self.setFont(font(0.92))

    def sizeHint(self) -> QSize:
        if self.wordWrap():  # The layout then asks for its height at the width that it gives.
            return self.minimumSizeHint()
        return QSize(0, self.heightForWidth(self.width()))

    def minimumSizeHint(self) -> QSize:
        return QSize(0, self.fontMetrics().height())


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

    @property
    def _scale(self) -> float:
        """A large pool must leave room for the question beside it."""
        return _LARGE if len(self.text or self.ghost) <= _FEW_FACES else 1.15

    def sizeHint(self) -> QSize:
        width = paint.width_of(self.text or self.ghost, self._scale) + 34
        if self.hint:
            width = max(170, width + paint.width_of(self.hint, 0.85))
        return QSize(max(84, width), paint.metrics(_LARGE).height() + 16)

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
                scale=self._scale,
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
    tip: str = ""


def _columns(sizes: Sequence[QSize], across: int) -> list[int]:
    return [max(size.width() for size in sizes[n::across]) for n in range(across)]


def _span(lengths: Sequence[int]) -> int:
    return sum(lengths) + _GAP * (len(lengths) - 1) if lengths else 0


class Offers(QWidget):
    """Buttons that are dressed afresh for each question instead of being made afresh.

    It places them itself: in a layout, showing any one would lay the whole board out again.
    """

    def __init__(self, scale: float = 1, *, in_columns: bool = True) -> None:
        super().__init__()
        self._in_columns = in_columns
        self.buttons: list[OptionButton] = []
        self.shown: list[OptionButton] = []
        self._scale = scale
        self._widths: list[int] = []
        self._columns: list[int] = []
        self._row_height = 0
        self._size = QSize(0, 0)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def show_offers(self, offers: Sequence[Offer], across: int = 99, room: int = 0) -> None:
        if not offers:
            self.shown = []
            self.hide()
            return
        while len(self.buttons) < len(offers):
            self.buttons.append(OptionButton(self._scale))
            self.buttons[-1].setParent(self)
        self.shown = self.buttons[: len(offers)]
        for button, offer in zip(self.shown, offers, strict=True):
            button.dress(offer.label, offer.key, offer.detail, marked=offer.marked)
            button.action = offer.action
            button.setToolTip(offer.tip and paint.tooltip(offer.label, offer.tip))
            button.keep_room(offer.odds)
        sizes = [button.sizeHint() for button in self.shown]
        across = min(across, len(offers))
        # Another row is better than figures that are cut short.
        while room and across > 2 and _span(_columns(sizes, across)) > room:
            across -= 1
        self._widths, self._columns = [size.width() for size in sizes], _columns(sizes, across)
        self._row_height = max(size.height() for size in sizes)
        size = QSize(_span(self._columns), _span([self._row_height] * -(-len(offers) // across)))
        if size != self._size:
            self._size = size
            self.updateGeometry()
        self._place()
        for number, button in enumerate(self.buttons):
            button.setVisible(number < len(offers))
        self.show()

    def sizeHint(self) -> QSize:
        return self._size

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place()

    def _place(self) -> None:
        gaps = _GAP * (len(self._columns) - 1)
        squeeze = min(1, (self.width() - gaps) / max(1, sum(self._columns)))
        columns = [int(width * squeeze) for width in self._columns]
        for number, (button, width) in enumerate(zip(self.shown, self._widths, strict=False)):
            down, along = divmod(number, len(columns))
            left, top = sum(columns[:along]) + _GAP * along, (self._row_height + _GAP) * down
            if along and not self._in_columns:
                left = self.shown[number - 1].geometry().right() + 1 + _GAP
            button.setGeometry(left, top, min(width, columns[along]), self._row_height)
