"""The tables and constants that the rules read."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from pydantic import Field

from weregild.core.records import Model
from weregild.core.resources import read_toml
from weregild.core.tables import DiceRow, DiceTable, Listing, Sourced
from weregild.games.fall.body import Areas
from weregild.games.fall.records import Attribute, FallSheet, Material, Piece, RatingText, Weapon


class Constants(Sourced):
    off_hand: int
    serious_above: int
    mortal_above: int
    block_below: int
    attacks_in_a_round: int
    soft_cover: int
    single_target: int
    wyrd_for_a_die: int
    wyrd_from_mortal: int
    wyrd_from_serious: int
    wound_rating: int
    days_bleeding: int


class Switches(Sourced):
    second_attack_after_wound: bool = Field(
        title="Second attack after a wound",
        description="On: a second attack may go at the opponent just wounded. "
        "Off: at the same opponent only after a block.",
    )
    attack_or_defend: bool = Field(
        title="A weapon attacks or defends, never both",
        description="On: a weapon that has defended cannot attack that round. Off: it still can.",
    )
    mortal_sooner: bool = Field(
        title="Mortal wounds one level sooner",
        description="On: mortal is two Feat levels above minor, as in the web app. "
        "Off: three, as in the worked examples.",
    )
    feats_stop_at_8: bool = Field(
        title="Feats stop at level 8",
        description="On: any higher level is read as 8, as in the web app. "
        "Off: levels 9 to 11 take a fourth D8, and higher ones cannot be done.",
    )


class Shocks(Sourced):
    stun_rounds: int
    shock_level: int
    minutes: str


class FeatRow(Model):
    level: int
    # The least that each die must show.
    faces: tuple[int, ...]


class Difficulty(Model):
    level: int
    name: str


class Generic(Model):
    name: str
    particulars: dict[Attribute, tuple[str, ...]]


class Untrained(Sourced):
    # For an attribute of 1, 2, 3 and so on.
    ratings: tuple[RatingText, ...]


class Flight(Model):
    name: str
    nearest: int
    # For each band of `Ranges.bands` from the one that holds `nearest`.
    difficulties: tuple[int, ...]


class Ranges(Listing[Flight]):
    # The far end of each band, in feet.
    bands: tuple[int, ...]


class Suit(Model):
    name: str
    covers: Areas
    # The material, where the name does not give one.
    material: str = ""


class Part(Model):
    name: str
    key: str
    modifier: int = 0
    # Its row of the damage table.
    row: str


class DamageRow(Model):
    name: str
    origin: str = ""
    # Minor, serious and mortal.
    crush: tuple[str, str, str]
    slash: tuple[str, str, str]
    pierce: tuple[str, str, str]


class Rulebook(Model):
    constants: Constants
    switches: Switches
    shocks: Shocks
    feats: Listing[FeatRow]
    beyond_feats: Listing[FeatRow]
    difficulties: Listing[Difficulty]
    skills: Listing[Generic]
    untrained: Untrained
    weapons: Listing[Weapon]
    missiles: Listing[Weapon]
    ranges: Ranges
    materials: Listing[Material]
    suits: Listing[Suit]
    parts: Listing[Part]
    # By body and facing, as in "human front". A row with no label is the GM's choice.
    areas: dict[str, DiceTable[DiceRow]]
    damage: Listing[DamageRow]

    @property
    def mortal_above(self) -> int:
        return self.constants.mortal_above - self.switches.mortal_sooner

    def weapon(self, name: str) -> Weapon | None:
        return self.weapons.named(name) or self.missiles.named(name)


def shipped_rulebook() -> Rulebook:
    files = (read_toml(f"rules/fall/{name}.toml") for name in ("book", "app", "house"))
    return Rulebook.model_validate({key: table for file in files for key, table in file.items()})


def hands_of(weapon: Weapon) -> set[str]:
    return {"both": {"main", "off"}, "none": set()}.get(weapon.hand, {weapon.hand})


def new_weapon(rules: Rulebook, carried: Sequence[Weapon], entry: dict[str, Any]) -> Weapon:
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


def _longest_in(text: str, rows: Iterable[Any]) -> Any:
    found = [row for row in rows if _plainly(row.name) in _plainly(text)]
    return max(found, key=lambda row: len(row.name), default=None)


def new_piece(rules: Rulebook, text: str) -> Piece:
    """Reads “Ring mail hauberk”, “Open-face helm” or “Leather (chest and abdomen)”."""
    name, *bracketed = re.split(r"[()]", text)
    suit = _longest_in(name, rules.suits.rows)
    material = _longest_in(name, rules.materials.rows)
    material = material or rules.materials.named(suit.material if suit else "")
    covers = bracketed[0] if bracketed else suit.covers if suit else "torso"
    figures = vars(material) if material else {}
    return Piece.model_validate({**figures, "name": name.strip() or text, "covers": covers})


def read_sheet(rules: Rulebook, entry: dict[str, Any]) -> FallSheet:
    weapons: list[Weapon] = []
    for weapon in entry.get("weapons", ()):
        weapons.append(new_weapon(rules, weapons, weapon))
    armour = [new_piece(rules, p) if isinstance(p, str) else p for p in entry.get("armour", ())]
    skills = [{"name": name, "rating": text} for name, text in entry.get("skills", {}).items()]
    return FallSheet.model_validate(
        {**entry, "weapons": weapons, "armour": armour, "skills": skills}
    )
