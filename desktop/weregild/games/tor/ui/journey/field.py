"""The board during a journey: the road, and the Company by its roles."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter

from weregild.core.episodes.party import party_rules
from weregild.core.memo import quick_value
from weregild.core.state.scene import Scene
from weregild.core.text import Span, Spans, plain
from weregild.games.tor.rules.character import TorCharacter
from weregild.games.tor.rules.journey import roles
from weregild.games.tor.rules.journey.record import ROLES, SKILL_OF, TITLES, Role, journey_of
from weregild.games.tor.ui.journey.road import Road
from weregild.ui.board.field import Field, Looks, Row
from weregild.ui.board.order import ColumnList, Header
from weregild.ui.game_parts import page_parts
from weregild.ui.session import Session
from weregild.ui.widgets import paint
from weregild.ui.widgets.basics import SpanLabel, column

_TITLES = ("Role", "Hero", "Rolls", "Endurance", "Fatigue", "Hope", "Shadow", "Condition")


@quick_value
class _Traveller(Row):
    role: str
    rolls: Spans
    # Fatigue, Hope and Shadow.
    figures: Spans

    def __str__(self) -> str:
        figures = (
            f"{title} {span.text}" for title, span in zip(_TITLES[4:], self.figures, strict=False)
        )
        return ", ".join(filter(None, (self.role, super().__str__(), plain(self.rolls), *figures)))


class _Travellers(ColumnList[_Traveller]):
    shares = (0.095, 0.135, 0.205, 0.16, 0.08, 0.08, 0.08, 0.165)
    health_column = 3

    def row_height(self, row: _Traveller) -> int:
        return paint.metrics().height() + 14

    def paint_cells(self, painter: QPainter, cells: list[QRect], row: _Traveller) -> None:
        look, dim = row.look, not row.look.present
        role, name, rolls, health, *figures, chips = cells
        paint.text(painter, role, row.role, "muted" if dim else "plain")
        paint.text(painter, name, look.name, "muted" if dim else "strong", bold=True)
        paint.spans(painter, rolls, row.rolls, dim=dim)
        paint.health(painter, health.adjusted(0, 0, -10, 0), look.health, dim=dim)
        for cell, figure in zip(figures, row.figures, strict=False):
            paint.spans(painter, cell, (figure,), dim=dim)
        paint.chips(painter, chips.adjusted(0, 0, 8, 0), look.chips)


def _rolls(hero: TorCharacter, role: Role) -> Spans:
    test = roles.role_test(hero, role)
    chance = Span(f" · {roles.chance_of(test):.0%}", "warn" if test.weary else "muted")
    return Span(f"{SKILL_OF[role]} {test.count}d"), chance


class JourneyField(Field):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.road, self.company = Road(session, compares=False), SpanLabel(scale=0.95)
        self.list = _Travellers("The Company", self)
        self.list.setUniformItemSizes(True)
        self._looks = Looks()
        self.road.setContentsMargins(6, 2, 6, 8)
        self.company.setContentsMargins(12, 4, 6, 2)
        header = Header(_TITLES, self.list, self.list.cells)
        layout = column(self.road, header, self.list, self.company, gap=0, margin=6)
        layout.setStretchFactor(self.list, 1)
        self.setLayout(layout)
        self.setFocusProxy(self.list)

    def reading_order(self) -> list[str]:
        return list(dict.fromkeys(row.look.who for row in self.list.rows))

    def show_scene(self, scene: Scene[Any], selection: Sequence[str], pointed: str | None) -> None:
        journey, members = journey_of(scene), {member.id: member for member in scene.members()}
        over = journey.stage == "finished"
        duties = journey.roles if over else roles.as_stored(roles.crew_of(scene))

        def row(member: TorCharacter, role: Role | None) -> _Traveller:
            hope_and_shadow = party_rules(scene.game).figures(member)
            return _Traveller(
                self._looks.of(scene, member),
                None,
                member.id == pointed,
                False,
                TITLES[role] if role else "",
                _rolls(member, role) if role else (),
                (*hope_and_shadow[2:], *hope_and_shadow[:2]),
            )

        rows = [
            row(members[who], r)
            for role in ROLES
            for who, r in duties
            if r == role and who in members
        ]
        rows += [row(member, None) for who, member in members.items() if who not in dict(duties)]
        self.list.show_rows(rows, selection)
        self.road.refresh()
        self.company.show_spans(() if over else page_parts(scene.game).party(scene))
