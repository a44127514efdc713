"""Odds as the prompt shows them: a line for the question, and a figure on each option."""

from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from PySide6.QtCore import QRect, QSize, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from weregild.core.analysis.odds import Odds
from weregild.core.episodes.using import NO_EFFECT, OUTCOMES, PARTLY, WORKS, name_outcomes
from weregild.core.text import Tone
from weregild.ui.theme import colour
from weregild.ui.widgets import paint
from weregild.ui.widgets.basics import Button

# How an option gives its chance of a wound: with the word, or without where there are many.
NAMED, BARE = "wound {}", "{}"
_SCALE = 0.9
_BARS = {"muted": "edge", "good": "good_bar", "warn": "warn_bar", "harm": "harm_bar"}


class Chance(NamedTuple):
    outcome: str
    share: Fraction
    tone: Tone

    def __str__(self) -> str:
        return f"{self.outcome} {percent(self.share)}"


Chances = tuple[Chance, ...]


def toned(odds: Odds, tones: Mapping[str, Tone]) -> Chances:
    known, names = {**OUTCOMES, **tones}, name_outcomes(odds)
    return tuple(
        Chance(names[name], share, known.get(name, "good")) for name, share in odds.items()
    )


def _only_works(chances: Chances) -> bool:
    """Whether they are those of a use that wounds nobody."""
    wounds = any(chance.tone in ("warn", "harm") for chance in chances)
    return not wounds and any(chance.outcome in (NO_EFFECT, WORKS, PARTLY) for chance in chances)


def percent(share: Fraction) -> str:
    """Only the impossible is 0%, and only the certain 100%."""
    nearest = int(share * 100 + Fraction(1, 2))
    if nearest in (0, 100) and 0 < share < 1:
        return ">99%" if nearest else "<1%"
    return f"{nearest}%"


def _tooltip(heading: str, chances: Chances) -> str:
    lines = (f"{c.outcome} {c.share.numerator}/{c.share.denominator}" for c in chances)
    return paint.tooltip(heading, *lines) if chances else ""


def _bar(painter: QPainter, rect: QRect, chances: Chances) -> None:
    """The outcomes side by side. Whatever can happen is at least a sliver."""
    spare, left = rect.width() - 3 * len(chances) + 1, float(rect.left())
    for chance in chances:
        width = 2 + spare * float(chance.share)
        part = QRect(round(left), rect.top(), round(left + width) - round(left), rect.height())
        painter.fillRect(part, colour(_BARS.get(chance.tone, chance.tone)))
        left += width + 1


class OddsLine(QWidget):
    painted = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.heading, self.legend = "", False
        self.chances: Chances = ()
        self.setAccessibleName("Odds")
        self.setFixedHeight(paint.metrics(_SCALE).height())

    def show_odds(self, heading: str, chances: Chances, *, legend: bool) -> None:
        self.heading, self.chances, self.legend = heading, chances, legend
        self.setAccessibleDescription(", ".join(map(str, chances)))
        self.setToolTip(_tooltip(f"{heading}, exactly:", chances))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        self.painted.emit()
        if not self.chances:
            return
        rest = self.rect()
        with QPainter(self) as painter:

            def write(words: str, tone: str, gap: int, most: int = 999) -> None:
                room = QRect(rest.left(), 0, min(most, rest.width()), rest.height())
                rest.adjust(paint.text(painter, room, words, tone, scale=_SCALE) + gap, 0, 0, 0)

            write(self.heading, "muted", 10, self.width() // 5)
            _bar(painter, QRect(rest.left(), rest.center().y() - 2, 80, 7), self.chances)
            rest.adjust(90, 0, 0, 0)
            for chance in self.chances:
                write(str(chance), "plain" if chance.tone == "muted" else chance.tone, 14)
            of = "that it works" if _only_works(self.chances) else "of a wound"
            legend = f"On each option: the chance {of}"
            if self.legend and paint.width_of(legend, _SCALE) < rest.width():
                paint.text(painter, rest, legend, "muted", scale=_SCALE, align=paint.RIGHT)


class OptionButton(Button):
    """Keeps room for its odds from the start, so that nothing moves when they come."""

    def __init__(self, scale: float) -> None:
        super().__init__(focus=False, scale=scale)
        self._form = ""
        self.chances: Chances = ()

    def keep_room(self, form: str) -> None:
        """`form` is NAMED or BARE, or blank for a button that will have no odds."""
        if form != self._form:
            self._form = form
            self.updateGeometry()
        if not form and self.chances:
            self.show_odds(())

    def show_odds(self, chances: Chances) -> None:
        self.chances = chances
        self.setToolTip(_tooltip(f"{self.label}, exactly:", chances))
        self.setAccessibleDescription(", ".join(filter(None, (self.detail, *map(str, chances)))))
        self.update()

    @property
    def figure(self) -> str:
        wounds = [chance.share for chance in self.chances if chance.tone in ("warn", "harm")]
        if _only_works(self.chances):
            works = sum((c.share for c in self.chances if c.outcome != NO_EFFECT), Fraction(0))
            return self._form.replace("wound", "works").format(percent(works))
        return self._form.format(percent(sum(wounds, Fraction(0)))) if self.chances else ""

    def sizeHint(self) -> QSize:
        hint = super().sizeHint()
        if not self._form:
            return hint
        label = paint.width_of(self.label, self._scale, bold=self._bold())
        figure = paint.width_of(self._form.format("100%"), _SCALE)
        width = label + self._key_width() + figure + 2 * self._pad() + 2
        return hint.expandedTo(QSize(width, 0))

    def paintEvent(self, event: QPaintEvent) -> None:
        dress = (self.label, self.key, self.detail, self._scale, self._form)
        state = (*dress, self.marked, self.underMouse(), self.isEnabled())
        with QPainter(self) as painter:
            paint.kept(painter, self.rect(), state, lambda own, _: self.draw(own))
            if self.chances:
                self._draw_odds(painter)

    def _draw_odds(self, painter: QPainter) -> None:
        inner = self.rect().adjusted(8, 0, -8, 0)
        # A small button has no height to spare for the bar.
        if self._scale >= 1:
            _bar(painter, QRect(8, self.height() - 4, inner.width(), 2), self.chances)
        if self.detail:
            inner = QRect(inner.left(), 4, inner.width(), inner.height() // 2 - 2)
        paint.text(painter, inner, self.figure, "warn", scale=_SCALE, align=paint.RIGHT)
