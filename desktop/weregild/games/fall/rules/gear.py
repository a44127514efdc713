"""Weapons, armour and whole sheets, made from names in the tables."""

import re
from collections.abc import Iterable, Sequence
from typing import TypeVar

from weregild.core.state.model import Fields
from weregild.core.state.records import Named
from weregild.games.fall.rules.records import FallSheet, Piece, Weapon
from weregild.games.fall.rules.rulebook import Rulebook

N = TypeVar("N", bound=Named)
BOTH_HANDS = frozenset({"main", "off"})
_HANDS = {"both": BOTH_HANDS, "none": frozenset[str]()} | {h: frozenset({h}) for h in BOTH_HANDS}


def hands_of(weapon: Weapon) -> frozenset[str]:
    return _HANDS[weapon.hand]


def guards(piece: Piece, area: str) -> bool:
    return area in piece.covers and piece.worn and area not in piece.ruined


def layers(armour: Sequence[Piece], area: str) -> list[Piece]:
    return [piece for piece in armour if guards(piece, area)]


def armour_against(pieces: Sequence[Piece], damage_type: str) -> int:
    return sum([getattr(piece, damage_type, 0) for piece in pieces])


def new_weapon(rules: Rulebook, carried: Sequence[Weapon], entry: Fields) -> Weapon:
    """A weapon takes the table's figures, and a hand if the others have left one free."""
    known = rules.weapon(entry["name"])
    made_up = {"crush": 0, "defence": None if entry.get("hand") == "none" else 0}
    weapon = Weapon.model_validate({**(vars(known) if known else made_up), **entry})
    taken = {hand for other in carried if other.state == "ready" for hand in hands_of(other)}
    if not hands_of(weapon) & taken or {"hand", "state"} & entry.keys():
        return weapon
    if weapon.hand == "main" and weapon.kind == "melee" and "off" not in taken:
        return weapon.model_copy(update={"hand": "off"})
    return weapon.model_copy(update={"state": "stowed"})


def _plainly(name: str) -> str:
    """So that “chainmail”, “open face” and “padded” find their rows."""
    return re.sub(r"[\s-]", "", name.casefold()).replace("padded", "padding")


def _longest_in(text: str, rows: Iterable[N]) -> N | None:
    found = [row for row in rows if _plainly(row.name) in _plainly(text)]
    return max(found, key=lambda row: len(row.name), default=None)


def new_piece(rules: Rulebook, text: str) -> Piece:
    """Reads “Ring mail hauberk”, “Open-face helm” or “Leather (chest and abdomen)”."""
    name, *bracketed = re.split(r"[()]", text)
    suit = _longest_in(name, rules.suits.rows)
    material = _longest_in(name, rules.materials.rows)
    material = material or rules.materials.named(suit.material if suit else "")
    covers = bracketed[0] if bracketed else suit.covers if suit else "torso"
    figures = dict(vars(material)) if material else {}
    if material:
        figures["flexible"] = material.name.casefold() not in map(
            str.casefold, rules.rigid.materials
        )
    return Piece.model_validate({**figures, "name": name.strip() or text, "covers": covers})


def piece_names(rules: Rulebook) -> list[str]:
    """Every suit, in every material unless it has its own."""
    suits = rules.suits.rows
    return [suit.name for suit in suits if suit.material] + [
        f"{material.name} {suit.name}"
        for suit in suits
        for material in rules.materials.rows
        if not suit.material
    ]


def read_sheet(rules: Rulebook, entry: Fields) -> FallSheet:
    weapons: list[Weapon] = []
    for weapon in entry.get("weapons", ()):
        weapons.append(new_weapon(rules, weapons, weapon))
    armour = [new_piece(rules, p) if isinstance(p, str) else p for p in entry.get("armour", ())]
    skills = [{"name": name, "rating": text} for name, text in entry.get("skills", {}).items()]
    return FallSheet.model_validate(
        {**entry, "weapons": weapons, "armour": armour, "skills": skills}
    )
