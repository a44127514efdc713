"""The columns of a Heroes of the Fall roster."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import ClassVar

from weregild.core.state.world import World
from weregild.exchange.roster.cells import by_name, squashed
from weregild.exchange.roster.lists import Notation, Parsed, bare_name, bracketed, given, noted
from weregild.exchange.roster.rows import Cells, RosterColumns, Row, changed, common_cells
from weregild.exchange.roster.traits import TraitsColumn
from weregild.games.fall.rules.body import name_areas
from weregild.games.fall.rules.gear import new_piece, new_weapon
from weregild.games.fall.rules.records import (
    ATTRIBUTES,
    FallSheet,
    FallState,
    Item,
    Piece,
    Skill,
    Weapon,
)
from weregild.games.fall.rules.rulebook import Rulebook
from weregild.games.fall.rules.skills import DODGE, particulars

_SCORES = {key: key for key in (*ATTRIBUTES, "wyrd")}
_PLAIN = {
    "handedness": "handedness",
    "body": "body",
    "encumbrance": "encumbrance",
    "armour penalty": "armour_penalty",
}
_RATED = re.compile(r"(.+?)(?:[ :,]+(\d+(?: ?/ ?\d+)?)%?)?")
_PROTECTING = re.compile(r"(.+?) (\d+)/(\d+)/(\d+)( ?\(.*\))?")
_GEAR = noted(Item)


def _rated(text: str, example: str) -> tuple[str, str]:
    found = _RATED.fullmatch(text)
    name, rating = found.groups("") if found else ("", "")
    return bare_name(name, example), rating


class FallColumns(RosterColumns):
    columns = ("name", "kind", *_SCORES, "armour", "weapons", "skills", "notes")
    extras = (*_PLAIN, "gear")
    aliases: ClassVar[Mapping[str, tuple[str, ...]]] = {
        "vigour": ("vigor",),
        "glamour": ("glamor",),
        "armour penalty": ("armor penalty",),
    }
    example: ClassVar[Mapping[str, str | int]] = {
        "name": "Example: Eadgyth",
        "kind": "hero",
        **dict(zip(_SCORES, (6, 5, 7, 4, 0, 14), strict=True)),
        "armour": "Leather jerkin; Padding (head)",
        "weapons": "Short sword 5/60; Targe 4",
        "skills": "Dodge 4/75; Riding 3",
        "notes": "Left as it is, this row is skipped.",
    }

    def __init__(self, world: World) -> None:
        self.rules = rules = Rulebook.of(world)
        self._weapon_rows = by_name((*rules.missiles.rows, *rules.weapons.rows))
        names = (DODGE, *particulars(rules), *(generic.name for generic in rules.skills.rows))
        self._skill_names = {squashed(name): name for name in names if squashed(name)}
        traits = TraitsColumn(world)
        self._weapons = Notation(
            Weapon, self._parse_weapon, lambda w: f"{w.name} {w.skill}".strip(), traits=traits
        )
        self._skills = Notation(Skill, self._parse_skill, lambda s: f"{s.name} {s.rating}".strip())
        self._armour = Notation(Piece, self._parse_piece, self._spell_piece, traits=traits)
        # Most characters wear what others do, and matching a name to the tables is slow.
        self._pieces: dict[str, Piece] = {}

    def list_for(self, heading: str) -> str | None:
        key = squashed(heading)
        if key in self._weapon_rows:
            return "weapons"
        return "skills" if key in self._skill_names else None

    def _parse_skill(self, text: str, earlier: Sequence[Skill], assumed: list[str]) -> Parsed:
        name, rating = _rated(text, "Dodge 3/50")
        assumed += [f"{name}: no level"] * (not rating)
        return Parsed(given(name=self._skill_names.get(squashed(name), name), rating=rating))

    def _parse_weapon(self, text: str, earlier: Sequence[Weapon], assumed: list[str]) -> Parsed:
        name, skill = _rated(text, "Long sword 6/34")
        known = self._weapon_rows.get(squashed(name))
        if not known:
            # The table has no plain “Spear”, only spears of several lengths.
            rows = self._weapon_rows.values()
            known = next(
                (w for w in rows if squashed(bracketed(w.name)[0]) == squashed(name)), None
            )
            guess = f"read as {known.name}" if known else "not in the table, so it crushes at +0"
            assumed.append(f"{name}: {guess}")
        weapon = new_weapon(self.rules, earlier, {"name": known.name if known else name})
        assumed += [f"{weapon.name}: stowed, with no hand free"] * (weapon.state == "stowed")
        return Parsed(given(name=weapon.name, skill=skill), {**vars(weapon), "skill": ""})

    def _piece(self, text: str) -> Piece:
        if text not in self._pieces:
            self._pieces[text] = new_piece(self.rules, text)
        return self._pieces[text]

    def _parse_piece(self, text: str, earlier: Sequence[Piece], assumed: list[str]) -> Parsed:
        stops = {}
        if found := _PROTECTING.fullmatch(text):
            stops = {"slash": found[2], "crush": found[3], "pierce": found[4]}
            text = found[1] + (found[5] or "")
        name, areas = bracketed(text)
        if re.search(r"[()]|^\d+$", name):
            name = ""
        bare_name(name, "Ring mail hauberk, or Leather (chest and abdomen)")
        piece = self._piece(text)
        if not (stops or piece.slash or piece.crush or piece.pierce):
            assumed.append(f"{name}: its material is not in the table, so it stops nothing")
        if not areas and not any(squashed(s.name) in squashed(name) for s in self.rules.suits.rows):
            assumed.append(f"{name}: covers the torso")
        return Parsed(given(name=piece.name, covers=areas and piece.covers) | stops, vars(piece))

    def _spell_piece(self, piece: Piece) -> str:
        with suppress(ValueError):
            if not piece.covers or self._piece(piece.name).covers == piece.covers:
                return piece.name
        return f"{piece.name} ({name_areas(piece.covers)})"

    def read(self, row: Row) -> tuple[FallSheet, FallState]:
        kind = row.kind()
        fields = {
            "armour": row.items("armour", self._armour),
            "weapons": row.items("weapons", self._weapons),
            "skills": row.items("skills", self._skills),
            "gear": row.items("gear", _GEAR),
        }
        sheet = row.sheet(FallSheet, kind, _SCORES | _PLAIN, fields)
        # Only heroes are expected to have Wyrd.
        expected = _SCORES if kind == "hero" else ATTRIBUTES
        row.assume_blanks(sheet, {key: key for key in expected})
        return sheet, FallState(dead=row.dead(False))

    def write(self, sheet: FallSheet, state: FallState) -> Cells:
        return {
            **common_cells(sheet, state),
            **{key: sheet.score(key) for key in ATTRIBUTES},
            "wyrd": sheet.wyrd if sheet.wyrd or sheet.kind == "hero" else None,
            "armour": self._armour.write(sheet.armour),
            "weapons": self._weapons.write(sheet.weapons),
            "skills": self._skills.write(sheet.skills),
            **changed(sheet, _PLAIN),
            "gear": _GEAR.write(sheet.gear),
        }
