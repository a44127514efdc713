"""The board during a Fellowship Phase: what each hero has to spend, and what has come of it."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter

from weregild.core.episodes.party import party_rules
from weregild.core.memo import quick_value
from weregild.core.state.scene import Scene
from weregild.core.text import Span, Spans, joined, plain
from weregild.games.tor.rules.character import TorCharacter
from weregild.games.tor.rules.combat.engagement import TorScene
from weregild.games.tor.rules.phase.record import phase_of, ranks_gained
from weregild.games.tor.ui.company import party
from weregild.games.tor.ui.phase.wording import dates
from weregild.ui.board.field import Field, Looks, Row
from weregild.ui.board.order import ColumnList, Header
from weregild.ui.session import Session
from weregild.ui.widgets import paint
from weregild.ui.widgets.basics import SpanLabel, column

_TITLES = ("Hero", "Calling", "Skill pts", "Adv. pts", "Hope", "Shadow", "In this Phase")


@quick_value
class _Hero(Row):
    # One for each column after the name.
    cells: tuple[Spans, ...]

    @property
    def tip(self) -> str:
        return paint.tooltip(self.look.name, plain(self.cells[-1]))

    def __str__(self) -> str:
        told = zip(_TITLES[1:], map(plain, self.cells), strict=True)
        return ", ".join((self.look.name, *(f"{title} {text}" for title, text in told if text)))


class _Heroes(ColumnList[_Hero]):
    shares = (0.13, 0.14, 0.09, 0.085, 0.085, 0.085, 0.385)

    def health_bar(self, rect: QRect) -> QRect:
        return QRect()

    def row_height(self, row: _Hero) -> int:
        return paint.metrics().height() + 14

    def paint_cells(self, painter: QPainter, cells: list[QRect], row: _Hero) -> None:
        dim = not row.look.present
        paint.text(painter, cells[0], row.look.name, "muted" if dim else "strong", bold=True)
        for cell, spans in zip(cells[1:], row.cells, strict=True):
            paint.spans(painter, cell, spans, dim=dim)


def _doings(scene: TorScene, hero: TorCharacter) -> Spans:
    phase, owed = phase_of(scene), ", ".join(dict.fromkeys(hero.hero.owed))
    if not hero.present:
        return (Span("Dead" if hero.state.dead else "Away", "muted"),)
    spans = (
        Span(owed and f"To pick: {owed}", "warn"),
        Span(ranks_gained(hero) * (phase.stage != "prepared"), "good"),
        Span(", ".join(phase.undertakings_of(hero.id)), "info"),
    )
    return joined(((span,) for span in spans if span.text), " · ")


def _cells(scene: TorScene, member: TorCharacter) -> tuple[Spans, ...]:
    if not member.is_hero:
        return ((),) * len(_TITLES[1:])
    hero, (hope, shadow, _) = member.hero, party_rules(scene.game).figures(member)
    figures = (Span(str(hero.skill_points)), Span(str(hero.adventure_points)), hope, shadow)
    return ((Span(hero.calling, "muted"),), *((span,) for span in figures), _doings(scene, member))


class PhaseField(Field):
    def __init__(self, _: Session) -> None:
        super().__init__()
        self.setting, self.undertaken, self.company = (
            SpanLabel(),
            SpanLabel(),
            SpanLabel(scale=0.95),
        )
        for line in (self.setting, self.undertaken, self.company):
            line.setContentsMargins(12, 4, 6, 6)
        self.list = _Heroes("The Company", self)
        self.list.setUniformItemSizes(True)
        self._looks = Looks()
        header = Header(_TITLES, self.list, self.list.cells)
        layout = column(
            self.setting, header, self.list, self.undertaken, self.company, gap=0, margin=6
        )
        layout.setStretchFactor(self.list, 1)
        self.setLayout(layout)
        self.setFocusProxy(self.list)

    def reading_order(self) -> list[str]:
        return [row.look.who for row in self.list.rows]

    def show_scene(self, scene: Scene[Any], selection: Sequence[str], pointed: str | None) -> None:
        phase = phase_of(scene)
        rows = [
            _Hero(self._looks.of(scene, one), None, False, one.id == pointed, _cells(scene, one))
            for one in scene.members()
        ]
        self.list.show_rows(rows, selection)
        when = dates(scene)
        self.setting.show_spans(
            (Span(phase.setting, "strong"), Span(when and f" · {when}", "muted"))
        )
        shared = ", ".join(u.name + " (free)" * u.free for u in phase.undertaken if not u.who)
        told = (Span("The Company undertakes: ", "muted"), Span(shared, "info"))
        self.undertaken.show_spans(told if shared else ())
        self.company.show_spans(() if phase.stage == "finished" else party(scene))
