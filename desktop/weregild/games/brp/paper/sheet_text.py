"""A sheet's worked-out figures in words, for the screen and for paper alike."""

from typing import NamedTuple

from weregild.core.dice import Dice, parse_dice
from weregild.core.numbers import Number, signed
from weregild.games.brp.rules import figures
from weregild.games.brp.rules.character import BrpCharacter

BURDEN = "Burden (shown, not applied)"


class Derived(NamedTuple):
    value: str
    reason: str


def as_it_stands(written: int, now: Number) -> str:
    """Follows a chance that wounds and conditions have changed."""
    return f"→ {max(0, now.value)}" * (max(0, now.value) != written)


def stops(character: BrpCharacter) -> str:
    points = sum((parse_dice(piece.points) for piece in character.protection()), Dice())
    return str(points.lowest if points.fixed else points)


def derived(character: BrpCharacter) -> dict[str, Derived]:
    sheet, most = character.sheet, character.max_hit_points
    scores, modifier = sheet.attributes, figures.modifier(sheet.attributes.DEX)
    band = "9 to 12" if not modifier else "above 12" if modifier > 0 else "below 9"
    worn = character.armour_traits or ", ".join(piece.name for piece in character.protection())
    worked = f"(CON {scores.CON} + SIZ {scores.SIZ}) ÷ 2"
    return {
        "Hit points": Derived(
            str(character.health), "The maximum is as typed" if sheet.max_hit_points else worked
        ),
        "Major wound": Derived(str(character.major_wound_level), f"Half of {most}"),
        "Damage bonus": Derived(
            figures.damage_bonus(character.rules, scores).signed() or "None",
            f"STR + SIZ = {scores.STR + scores.SIZ}",
        ),
        "DEX modifier": Derived(signed(modifier) if modifier else "None", f"DEX is {band}"),
        "Armour": Derived(stops(character), worn[:24] or "None worn"),
    }
