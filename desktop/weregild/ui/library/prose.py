"""Sentences with controls in them, which run on to further lines and stand in cards."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, pairwise
from typing import Literal

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QMenu, QScrollArea, QSizePolicy, QWidget

from weregild.ui.theme import sized
from weregild.ui.widgets import paint
from weregild.ui.widgets.basics import ENTER, Button
from weregild.ui.widgets.fields import Complaint, LineField
from weregild.ui.widgets.forms import Pick, Picker, matching

# A control lasts for as long as its key does, so that no edit takes the focus or a click away.
Key = tuple[object, ...]
_LONGEST_MENU = 16
_PAD, _GAP = 13, 5


@dataclass(frozen=True)
class Choice:
    """A drop-down. With `run` instead of `picks`, it is a button."""

    key: Key
    name: str
    label: str
    # A long list is made only when it is opened.
    picks: Sequence[Pick] | Callable[[], Sequence[Pick]] = ()
    # What a name that is typed into its list could be.
    typed: Callable[[str], Sequence[Pick]] | None = None
    look: Literal["plain", "button", "link", "tab"] = "plain"
    run: Callable[[], object] | None = None

    @cached_property
    def listed(self) -> Sequence[Pick]:
        return self.picks() if callable(self.picks) else self.picks

    def search(self, host: QWidget) -> None:
        Picker(host, self.name, self.matching)

    def matching(self, text: str) -> list[Pick]:
        found = matching(text, self.listed)
        known = {pick.label.casefold() for pick in found}
        typed = (
            self.typed(text[:80]) if self.typed and text and text.casefold() not in known else ()
        )
        return [*found, *(pick for pick in typed if pick.label.casefold() not in known)]


@dataclass(frozen=True)
class Blank:
    """A field to type in."""

    key: Key
    name: str
    text: str
    save: Callable[[str], object]
    hint: str = ""


Piece = str | Choice | Blank


@dataclass
class Line:
    pieces: list[Piece] = field(default_factory=list)
    depth: int = 0


@dataclass
class Paragraph:
    # With none, it has no card.
    heading: str
    lines: list[Line]
    # With more than one, each line is a name and its value, and they stand side by side.
    columns: int = 1


class Drop(Button):
    def __init__(self, host: QWidget, piece: Choice) -> None:
        super().__init__(action=self._open)
        self._host, self.piece = host, piece
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def show_piece(self, piece: Choice) -> None:
        self.piece, self.look = piece, "plain" if piece.look == "button" else piece.look
        arrow = "▾" * (piece.look == "plain")
        self.dress(f"{piece.label} {arrow}".strip())
        self.setAccessibleName(": ".join(dict.fromkeys(filter(None, (piece.name, piece.label)))))
        self.setToolTip(paint.tooltip(piece.name * (len(piece.label) < 2)))

    def _pad(self) -> int:
        return 8 if self.look == "plain" else 4

    def draw(self, painter: QPainter) -> None:
        if self.piece.look == "plain":
            paint.box(painter, self.rect(), "field")
        super().draw(painter)

    def _open(self) -> None:
        piece = self.piece
        if piece.run:
            piece.run()
        elif piece.typed or len(piece.listed) > _LONGEST_MENU:
            piece.search(self._host)
        else:
            self._pop_up(piece)

    def _pop_up(self, piece: Choice) -> None:
        menu = QMenu(self.window())
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for pick in piece.listed:
            # The ampersand lets its first letter pick it.
            action = menu.addAction("&" + pick.label.replace("&", "&&"), pick.run)
            if pick.label == piece.label or not menu.activeAction():
                menu.setActiveAction(action)
        menu.popup(self.mapToGlobal(self.rect().bottomLeft()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Down and not self.piece.run:
            self.click()
        elif event.key() in ENTER and self.piece.look == "tab":
            self.focusNextChild()  # One Enter too many after a figure must not remove its line.
        else:
            super().keyPressEvent(event)


class Gap(LineField):
    def __init__(self, complaint: Complaint, piece: Blank) -> None:
        super().__init__(piece.name, self._save, complaint)
        self.piece = piece

    def _save(self, text: str) -> None:
        self.piece.save(text)

    def show_piece(self, piece: Blank) -> None:
        self.piece = piece
        self.setAccessibleName(piece.name)
        self.setPlaceholderText(piece.hint)
        self.show_value(piece.text)

    def sizeHint(self) -> QSize:
        width = max(paint.width_of(text) for text in (self.text(), self.piece.hint, "00"))
        return QSize(width + 24, super().sizeHint().height())


class Prose(QWidget):
    def __init__(self, host: QWidget, complaint: Complaint, after: QWidget) -> None:
        """Tab comes to its controls from `after`."""
        super().__init__()
        self._host, self._complaint, self._after = host, complaint, after
        self._paragraphs: Sequence[Paragraph] = ()
        self.controls: dict[Key, Drop | Gap] = {}
        self._words: list[tuple[QRect, str, bool]] = []
        self._cards: list[QRect] = []
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def show_paragraphs(self, paragraphs: Sequence[Paragraph]) -> None:
        before, focused = self.controls, self.window().focusWidget()
        self._paragraphs, self.controls = paragraphs, {}
        for line in (line for paragraph in paragraphs for line in paragraph.lines):
            for piece in line.pieces:
                if not isinstance(piece, str):
                    self.controls[piece.key] = self._control(piece, before.get(piece.key))
        old, now = list(before.values()), list(self.controls.values())
        for first, second in pairwise((self._after, *now)):
            QWidget.setTabOrder(first, second)
        self._arrange()
        if focused and focused in old:
            self._pass_focus(focused, old, now)
        for control in set(old) - set(now):
            control.blockSignals(True)  # Or a field would save itself where another now is.
            control.hide()
            control.deleteLater()

    def _pass_focus(
        self, focused: QWidget, old: Sequence[QWidget], now: Sequence[Drop | Gap]
    ) -> None:
        """To what a pick has brought up to be filled in, or on from a control that is gone."""
        new = [c for c in now if c not in old and (isinstance(c, Gap) or c.piece.look == "plain")]
        if focused in now and not (new and isinstance(focused, Drop)):
            return
        focused.blockSignals(focused not in now)
        earlier = (c for c in reversed(old[: old.index(focused)]) if c in now)
        heir: QWidget = next(
            chain((c for c in new if isinstance(c, Gap)), new, earlier), self._after
        )
        heir.setFocus(Qt.FocusReason.TabFocusReason)
        area = self.parentWidget()
        while area and not isinstance(area, QScrollArea):
            area = area.parentWidget()
        if isinstance(area, QScrollArea):
            area.ensureWidgetVisible(heir)

    def _control(self, piece: Choice | Blank, known: Drop | Gap | None) -> Drop | Gap:
        control: Drop | Gap
        if isinstance(piece, Choice):
            control = known if isinstance(known, Drop) else Drop(self._host, piece)
            control.show_piece(piece)
        else:
            control = known if isinstance(known, Gap) else Gap(self._complaint, piece)
            control.show_piece(piece)
        if control is not known:
            control.setParent(self)
            control.show()
            if isinstance(control, Gap):
                control.textEdited.connect(self._arrange)
        return control

    def _arrange(self) -> None:
        self._words, self._cards, top = [], [], 0
        for paragraph in self._paragraphs:
            start, pad = top, _PAD * bool(paragraph.heading)
            if paragraph.heading:
                title = QRect(pad, top + 8, self.width() - 2 * pad, paint.metrics().height())
                self._words.append((title, paragraph.heading.upper(), True))
                top = title.bottom() + _GAP
            top = self._place(paragraph, pad, top)
            if paragraph.heading:
                top += _GAP
                self._cards.append(QRect(0, start, self.width(), top - start))
            top += 8 if paragraph.heading else 2
        self.setFixedHeight(top)
        self.update()

    def _place(self, paragraph: Paragraph, pad: int, top: int) -> int:
        lines, room = paragraph.lines, self.width() - 2 * pad
        columns = max(1, min(paragraph.columns, room // sized(380)))
        rows, width = -(-len(lines) // columns), room // columns
        names = (line.pieces[0] for line in lines if paragraph.columns > 1)
        tab = max((paint.width_of(str(name)) + 12 for name in names), default=0)
        bottom = top
        for number in range(columns):
            left, below = pad + number * width, top
            for line in lines[number * rows : (number + 1) * rows]:
                start = left + line.depth * sized(24)
                below = self._run_on(line, start, left + width, below, tab)
            bottom = max(bottom, below)
        return bottom

    def _run_on(self, line: Line, start: int, end: int, top: int, tab: int) -> int:
        """Places one sentence, and gives the top of the next."""
        height, left = paint.metrics().height() + 12, start
        for piece in line.pieces:
            parts = piece.split() if isinstance(piece, str) else [self.controls[piece.key]]
            for part in parts:
                width = paint.width_of(part) if isinstance(part, str) else part.sizeHint().width()
                width = min(width + 1, end - start - sized(24))
                if left + width > end:
                    left, top = start + sized(24), top + height + 3
                if isinstance(part, str):
                    self._words.append((QRect(left, top, width, height), part, False))
                else:
                    part.setGeometry(left, top, width, height)
                left += width + (paint.width_of(" ") - 1 if isinstance(part, str) else _GAP)
            left = max(left + 2 * bool(isinstance(piece, str) and piece), start + tab)
        return top + height + 6

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            for card in self._cards:
                paint.box(painter, card, "card", None, 8)
            for rect, words, is_heading in self._words:
                tone, scale = ("muted", 0.8) if is_heading else ("plain", 1)
                paint.text(painter, rect, words, tone, scale=scale, bold=is_heading)
