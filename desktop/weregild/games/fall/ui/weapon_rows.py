"""The board as a row for each fighter, with a box for each weapon in hand."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter

from weregild.core.asking.questions import D100
from weregild.core.episodes.fight_rules import fight_rules
from weregild.core.memo import quick_value
from weregild.core.numbers import minus
from weregild.core.state.records import Turn
from weregild.core.text import Span, Spans
from weregild.games.fall.rules.character import FallCharacter, FallScene
from weregild.games.fall.rules.combat.distance import nearest_apart
from weregild.games.fall.rules.combat.order import holds_initiative
from weregild.games.fall.rules.records import Weapon
from weregild.ui.board.field import Looks, Row
from weregild.ui.board.order import ColumnList, ListField
from weregild.ui.theme import sized
from weregild.ui.widgets import paint

_KEY, _NAME, _WOUNDS, _WEAPONS, _CHIPS = range(5)


class Box(NamedTuple):
    initiative: str
    name: str
    under: Span
    acting: bool
    spent: bool
    # Its turn follows the one being taken.
    next_up: bool


@quick_value
class Rank(Row):
    boxes: tuple[Box, ...]
    facing: str
    chips: Spans

    @property
    def tip(self) -> str:
        tips = (f"{box.name}: {box.under.tip}" for box in self.boxes if box.under.tip)
        standing = (chip for chip in self.chips if chip not in self.look.chips)
        return super().tip + paint.tooltip(*tips, *map(paint.chip_in_full, standing))

    def __str__(self) -> str:
        boxes = (f"{box.name} initiative {box.initiative}, {box.under.text}" for box in self.boxes)
        return "; ".join(filter(None, (super().__str__(), self.facing, *boxes)))


def _skill(character: FallCharacter, weapon: Weapon) -> Span:
    """The skill for this round, and what the weapon can still do."""
    roll, rating = character.rolled(weapon), character.rating_shown(weapon)
    level = character.shown_skill(weapon).value
    skill = f"Skill {minus(level)}"
    least = character.rating(weapon).modifier
    why = f"{rating} is a level higher on a D100 of {least} or more" if least else ""
    if character.has_attacked(weapon):
        return Span("Attacked" + "; cannot defend" * (weapon.defence is not None), "warn", why)
    if character.fight.checked and weapon.defence is not None:
        return Span(f"{skill}; can only defend", "muted", why)
    if roll:
        face = f"rolled {D100.show(roll.face)}" if roll.face else "ruled"
        return Span(f"{skill} ({face})", "good" if roll.raised else "muted", why)
    unsure = f" or {minus(level + 1)}, not rolled" * character.owes_roll(weapon)
    return Span(skill + unsure, "muted", why)


def _box(character: FallCharacter, weapon: Weapon, turn: Turn | None, coming: list[Turn]) -> Box:
    score = turn.score if turn and turn.score is not None else character.initiative(weapon).value
    initiative = minus(score) + f"–{minus(score + 1)}" * character.owes_roll(weapon)
    spent = turn is None or turn.done or bool(character.fight.checked)
    under = _skill(character, weapon)
    return Box(initiative, weapon.name, under, turn in coming[:1], spent, turn in coming[1:2])


def _coming(scene: FallScene) -> list[Turn]:
    """The turn being taken, and those after it that can still be used."""
    if not (now := scene.encounter.turn if scene.running else None):
        return []
    later = (t for t in scene.encounter.turns if not t.done and t is not now)
    able = (t for t in later if not scene.character(t.who).barred("act"))
    return [now, *(t for t in able if not fight_rules(scene.game).idle(scene, t))]


def _standing(scene: FallScene, character: FallCharacter) -> Spans:
    """How the character stands against all whom it is fighting, and not just its own target."""
    if character.beaten:
        return ()
    on_it = [
        f for f in scene.enemies_of(character) if not f.beaten and f.fight.target == character.id
    ]
    named = ", ".join(f.name for f in on_it)
    found = [Span(f"One against {len(on_it)}", "warn", named)] * (len(on_it) > 1)
    if holds_initiative(scene, character) and not character.fight.checked:
        order = [turn.who for turn in scene.encounter.turns]
        sooner = [f for f in on_it if f.id in order[: order.index(character.id)]]
        target = scene.target_of(character)
        if sooner and target:
            found.append(Span(f"Strikes before {target.name}", "good"))
        else:
            found.append(Span("Holds the initiative", "good", "Strikes before those it fights"))
    return tuple(found)


def _facing(scene: FallScene, character: FallCharacter) -> str:
    other = scene.target_of(character) or nearest_apart(scene, character)
    if other is None:
        return ""
    feet = character.feet_from(other)
    return f"fights {other.name}" if feet is None else f"{feet} ft from {other.name}"


class _List(ColumnList[Rank]):
    shares = (0.04, 0.165, 0.125, 0.43, 0.24)
    health_column = _WOUNDS

    def row_height(self, row: Rank) -> int:
        return 2 * paint.metrics().height() + 14

    def paint_cells(self, painter: QPainter, cells: list[QRect], row: Rank) -> None:
        look, dim = row.look, not row.look.present
        upper, lower = _halves(cells[_NAME]) if row.facing else (cells[_NAME], QRect())
        paint.text(painter, cells[_KEY], look.key, "muted")
        paint.side_mark(painter, upper.left(), upper.center().y() + 1, look.side, dim=dim)
        tone = "muted" if dim else "plain"
        paint.text(painter, upper.adjusted(18, 0, 4, 0), look.name, tone, bold=row.acting)
        paint.text(painter, lower.adjusted(18, 0, 4, 0), row.facing, "muted", scale=0.85)
        paint.health(painter, cells[_WOUNDS].adjusted(0, 0, 4, 0), look.health, dim=dim)
        room = cells[_WEAPONS].adjusted(0, 4, 4, -3)
        width = room.width() // max(2, len(row.boxes))
        for number, box in enumerate(row.boxes):
            rect = QRect(room.left() + number * width, room.top(), width - 4, room.height())
            paint.box(
                painter, rect, None if box.spent else "muted_fill", "accent" if box.acting else None
            )
            figure = QRect(rect.left(), rect.top(), sized(36), rect.height())
            tone = "muted" if box.spent else "strong"
            size = 1.15 if len(box.initiative) < 3 else 0.8
            paint.text(
                painter, figure, box.initiative, tone, scale=size, bold=True, align=paint.CENTRE
            )
            name, under = _halves(rect.adjusted(figure.width(), -4, -2, 4))
            if box.next_up:
                corner = name.adjusted(0, 0, -3, 0)
                used = paint.text(painter, corner, "next", "accent", scale=0.8, align=paint.RIGHT)
                name.setRight(name.right() - used - 6)
            paint.text(painter, name, box.name, "muted" if box.spent else "plain", scale=0.95)
            paint.text(painter, under, box.under.text, box.under.tone, scale=0.82)
        chips = cells[_CHIPS].adjusted(0, 0, 8, 0)
        if len(row.chips) < 2:
            paint.chips(painter, chips, row.chips)
            return
        # The upper line takes what fits, so that only the lower has any left to count.
        ends = accumulate(paint.chip_width(chip.text) + 4 for chip in row.chips[:-1])
        limit = chips.width() - paint.more_width()
        first, half = max(1, sum(end < limit for end in ends)), chips.height() // 2
        paint.chips(painter, chips.adjusted(0, 1, 0, -half), row.chips[:first])
        paint.chips(painter, chips.adjusted(0, half - 1, 0, 0), row.chips[first:])


def _halves(rect: QRect) -> tuple[QRect, QRect]:
    half = rect.height() // 2
    return rect.adjusted(0, 6, 0, -half + 1), rect.adjusted(0, half, 0, -6)


class WeaponRows(ListField[Rank]):
    def __init__(self) -> None:
        super().__init__(
            _List, ("Key", "Name", "Wounds", "Initiative, weapon and skill", "Condition")
        )
        self._looks = Looks()

    def show_scene(self, scene: FallScene, selection: Sequence[str], pointed: str | None) -> None:
        coming = _coming(scene)
        turns: dict[FallCharacter, dict[str, Turn]] = {}
        for character, turn in scene.order():
            turns.setdefault(character, {}).update({turn.note: turn} if turn else {})
        rows = []
        for character, own in turns.items():
            look = self._looks.of(scene, character)
            weapons = () if character.beaten else character.weapons
            boxes = tuple(_box(character, w, own.get(w.name), coming) for w in weapons)
            faces = "" if character.beaten else _facing(scene, character)
            chips = look.chips + _standing(scene, character)
            acting = any(turn.who == character.id for turn in coming[:1])
            first = next(iter(own.values()), None)
            rows.append(Rank(look, first, acting, character.id == pointed, boxes, faces, chips))
        self.list.show_rows(rows, selection)
