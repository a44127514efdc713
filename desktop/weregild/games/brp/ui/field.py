"""The order of battle, with a column for who is fighting whom."""

from collections import defaultdict
from collections.abc import Sequence

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter

from weregild.core.memo import quick_value
from weregild.core.state.scene import Scene
from weregild.core.text import Span, Spans
from weregild.games.brp.rules.character import BrpCharacter
from weregild.ui.board.field import Looks, Row
from weregild.ui.board.order import ListField, Turns, turn_rows
from weregild.ui.widgets import paint

_TITLES = ("Key", "Init", "Name", "Hit points", "Attack / parry now", "Fighting", "Condition")
_FIGHTING = _TITLES.index("Fighting")


@quick_value
class FacingRow(Row):
    facing: Spans = ()

    @property
    def tip(self) -> str:
        return super().tip + paint.tooltip(*(span.tip for span in self.facing))

    def __str__(self) -> str:
        return ", ".join((super().__str__(), *(span.tip for span in self.facing)))


def _facing(target: BrpCharacter | None, attackers: list[BrpCharacter]) -> Spans:
    others = [attacker for attacker in attackers if attacker is not target]
    spans = []
    if target and target in attackers:
        spans.append(Span(f"↔ {target.name}", "plain", f"Fighting {target.name}"))
    elif target:
        spans.append(Span(f"→ {target.name}", "plain", f"Attacking {target.name}"))
    if others:
        names = ", ".join(other.name for other in others)
        # Beside another name there is room only for keys.
        keys = " ".join(other.fight.key or "·" for other in others)
        shown = keys if target or others[1:] else names
        spans.append(Span(f"{' ' * bool(target)}← {shown}", "warn", f"Attacked by {names}"))
    return tuple(spans)


def engagements(scene: Scene[BrpCharacter]) -> dict[str, Spans]:
    if not scene.running:
        return {}
    present = {member.id: member for member in scene.members() if member.present}
    targets: dict[str, BrpCharacter] = {}
    attackers: dict[str, list[BrpCharacter]] = defaultdict(list)
    for who, member in present.items():
        target = present.get(member.fight.target or "")
        if target and not (member.beaten or target.beaten):
            targets[who] = target
            attackers[target.id].append(member)
    return {who: _facing(targets.get(who), attackers[who]) for who in {*targets, *attackers}}


class _Turns(Turns[FacingRow]):
    shares = (0.045, 0.05, 0.16, 0.145, 0.215, 0.14, 0.245)

    def paint_cells(self, painter: QPainter, cells: list[QRect], row: FacingRow) -> None:
        paint.spans(painter, cells[_FIGHTING], row.facing)
        super().paint_cells(painter, cells[:_FIGHTING] + cells[_FIGHTING + 1 :], row)


class BrpField(ListField[FacingRow]):
    def __init__(self) -> None:
        super().__init__(_Turns, _TITLES)
        self._looks = Looks()

    def show_scene(
        self, scene: Scene[BrpCharacter], selection: Sequence[str], pointed: str | None
    ) -> None:
        facing = engagements(scene)
        rows = [
            FacingRow(**vars(row), facing=facing.get(row.look.who, ()))
            for row in turn_rows(scene, self._looks, pointed)
        ]
        self.list.show_rows(rows, selection)
