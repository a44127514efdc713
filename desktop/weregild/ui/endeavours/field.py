"""An endeavour on the board: the tally, and each hero's chance with each skill that fits."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent

from weregild.core.commands.endeavours import MakeAttempt
from weregild.core.episodes.endeavours.kind import endeavour_kind
from weregild.core.episodes.party import party_rules
from weregild.core.memo import quick_value
from weregild.core.state.scene import Scene
from weregild.core.text import Span, Spans, plain
from weregild.ui.board.field import Field, Looks, Row
from weregild.ui.board.order import ColumnList, Header
from weregild.ui.endeavours.tally import Tally
from weregild.ui.session import Session
from weregild.ui.widgets import paint
from weregild.ui.widgets.basics import Card, column

_KEY, _NAME, _FIRST_SKILL = range(3)
_SKILLS_SHARE, _WIDEST_SKILL = 0.52, 0.14


@quick_value
class HeroRow(Row):
    # One for each skill, and then what the game lets a hero spend on a roll, if anything.
    cells: tuple[Spans, ...]
    chips: Spans

    @property
    def tip(self) -> str:
        tips = (span.tip for cell in self.cells for span in cell)
        return paint.tooltip(self.look.name, *tips, *map(paint.chip_in_full, self.chips))

    def __str__(self) -> str:
        parts = (self.look.name, *map(plain, self.cells), *(chip.text for chip in self.chips))
        return ", ".join(filter(None, parts))


class _Heroes(ColumnList[HeroRow]):
    shares: tuple[float, ...] = ()

    def __init__(self, field: Field, session: Session) -> None:
        super().__init__("Heroes", field)
        self._session = session
        self.skills: Sequence[str] = ()
        self.setUniformItemSizes(True)

    def health_bar(self, rect: QRect) -> QRect:
        return QRect()

    def row_height(self, row: HeroRow) -> int:
        return paint.metrics().height() + 14

    def paint_cells(self, painter: QPainter, cells: list[QRect], row: HeroRow) -> None:
        look, dim = row.look, not row.look.present
        paint.text(painter, cells[_KEY], look.key, "muted")
        paint.text(painter, cells[_NAME], look.name, "muted" if dim else "strong", bold=True)
        for place, cell in zip(cells[_FIRST_SKILL:], row.cells, strict=False):
            paint.spans(painter, place.adjusted(0, 0, 8, 0), cell, dim=dim)
        paint.chips(painter, cells[-1].adjusted(0, 0, 8, 0), row.chips)

    def _skill_at(self, point: QPoint) -> str | None:
        places = self.cells(self.visualRect(self.indexAt(point)))[_FIRST_SKILL:]
        found = (s for s, place in zip(self.skills, places, strict=False) if place.contains(point))
        return next(found, None)

    def click(self, point: QPoint, held: Qt.KeyboardModifier) -> None:
        """On a chance, it makes that attempt."""
        session, row, skill = self._session, self.row_at(point), self._skill_at(point)
        ready = not (session.pending or held) and session.scene.under_way
        super().click(point, held)
        if ready and row and skill and row.cells:
            session.do(MakeAttempt(who=row.look.who, skill=skill))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if not self._skill_at(event.position().toPoint()):
            super().mouseDoubleClickEvent(event)


class EndeavourField(Field):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.tally, self.list = Tally(session), _Heroes(self, session)
        self._looks = Looks()
        self._titles: list[str] = []
        self._header = Header(self._titles, self.list, self.list.cells)
        layout = column(self.tally, Card(column(self._header, self.list, gap=0, margin=6)))
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.setFocusProxy(self.list)

    def paintEvent(self, event: QPaintEvent) -> None:
        pass  # Its two parts are cards of their own.

    def reading_order(self) -> list[str]:
        return [row.look.who for row in self.list.rows]

    def show_scene(self, scene: Scene[Any], selection: Sequence[str], pointed: str | None) -> None:
        kind, party = endeavour_kind(scene), party_rules(scene.game)
        skills, spent = kind.skills(scene), party.figure_titles[:1]
        self.tally.refresh()
        self._lay_out(skills, spent)
        rows = []
        for member in scene.members():
            look, role = self._looks.of(scene, member), kind.role(scene, member)
            cells: list[Spans] = []
            if party.belongs(member):
                cells += (kind.chance_text(scene, member, skill) for skill in skills)
                cells += ((figure,) for figure in party.figures(member)[:1])
            chips = (*look.chips, *(Span(role, "info"),) * bool(role))
            rows.append(HeroRow(look, None, False, member.id == pointed, tuple(cells), chips))
        self.list.show_rows(rows, selection)

    def _lay_out(self, skills: Sequence[str], spent: Sequence[str]) -> None:
        if skills != self.list.skills:
            each = min(_WIDEST_SKILL, _SKILLS_SHARE / len(skills))
            self.list.skills = skills
            self.list.shares = (0.045, 0.14, *[each] * len(skills), *[0.08] * len(spent), 0)
            self._titles[:] = ("Key", "Hero", *skills, *spent, "Condition")
            self._header.update()
