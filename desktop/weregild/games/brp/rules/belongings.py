"""Weapons, armour and gear as things that change hands. Skill with a weapon stays behind."""

import re
from collections.abc import Mapping
from typing import ClassVar

from weregild.core.loot.belongings import Belongings, revise
from weregild.core.state.loot import Thing, ThingKind
from weregild.core.state.model import Model
from weregild.core.state.world import World
from weregild.games.brp.rules import figures
from weregild.games.brp.rules.character import BrpCharacter
from weregild.games.brp.rules.records import Armour, Attributes, Gear, Weapon, WeaponSkill
from weregild.games.brp.rules.rulebook import Rulebook

_SKIN = re.compile(r"\b(?:hide|pelt|fur|skin|chitin|bristles|scales|bark)$", re.IGNORECASE)


class BrpBelongings(Belongings[BrpCharacter]):
    row_types: ClassVar[Mapping[ThingKind, type[Model]]] = {
        "weapon": Weapon,
        "armour": Armour,
        "plain": Gear,
    }
    personal = frozenset({"attack", "worn"})

    def thing(self, kind: ThingKind, row: Model) -> Thing:
        if isinstance(row, Weapon):
            state = "ready" if row.state == "dropped" else row.state
            row = row.model_copy(update={"parry": row.parry and 0, "state": state})
        return super().thing(kind, row)

    def is_loose(self, character: BrpCharacter, row: Model) -> bool:
        if isinstance(row, Armour) and character.sheet.kind != "hero":
            return not (character.is_beast or _SKIN.search(row.name))
        return not isinstance(row, Weapon) or row.kind != "natural"

    def fitted(self, character: BrpCharacter, row: Model) -> Model:
        sheet = character.sheet
        if isinstance(row, Armour):
            return row.model_copy(update={"worn": not any(piece.worn for piece in sheet.armour)})
        assert isinstance(row, Weapon)
        untrained = figures.new_weapon(character.rules, sheet.attributes, row.name)
        known: tuple[Weapon | WeaponSkill, ...] = (*sheet.weapons, *sheet.weapon_skills)
        skill = next((k for k in known if k.name.casefold() == row.name.casefold()), untrained)
        parry = None if row.parry is None else skill.parry or 0
        revise(character, weapon_skills=[k for k in sheet.weapon_skills if k is not skill])
        return row.model_copy(update={"attack": skill.attack, "parry": parry})

    def part_with(self, character: BrpCharacter, row: Model) -> None:
        if isinstance(row, Weapon):
            skill = WeaponSkill(name=row.name, attack=row.attack, parry=row.parry)
            others = (k for k in character.sheet.weapon_skills if k.name != row.name)
            revise(character, weapon_skills=(*others, skill))

    def table(self, world: World) -> list[Thing]:
        rules = world.rules
        assert isinstance(rules, Rulebook)
        weapons = (figures.new_weapon(rules, Attributes(), row.name) for row in rules.weapons.rows)
        armour = (figures.new_armour(rules, row.name) for row in rules.armour.rows)
        return [
            *(self.thing("weapon", weapon) for weapon in weapons if weapon.kind != "natural"),
            *(self.thing("armour", piece) for piece in armour),
        ]


BELONGINGS = BrpBelongings()
