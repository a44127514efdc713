"""Weapons, armour and gear as things that change hands. Skill with a weapon stays behind."""

from collections.abc import Mapping
from typing import ClassVar

from weregild.core.loot.belongings import Belongings, revise
from weregild.core.state.loot import Thing, ThingKind
from weregild.core.state.model import Model
from weregild.core.state.world import World
from weregild.games.fall.rules.character import FallCharacter
from weregild.games.fall.rules.gear import hands_of, new_piece, new_weapon, piece_names
from weregild.games.fall.rules.records import Item, Piece, Rating, Skill, Weapon
from weregild.games.fall.rules.rulebook import Rulebook


class FallBelongings(Belongings[FallCharacter]):
    row_types: ClassVar[Mapping[ThingKind, type[Model]]] = {
        "weapon": Weapon,
        "armour": Piece,
        "plain": Item,
    }
    personal = frozenset({"skill", "worn"})

    def thing(self, kind: ThingKind, row: Model) -> Thing:
        if isinstance(row, Weapon) and row.state != "broken":
            row = row.model_copy(update={"state": "ready"})
        return super().thing(kind, row)

    def is_loose(self, character: FallCharacter, row: Model) -> bool:
        if isinstance(row, Piece):
            return character.sheet.body == "human"
        return not isinstance(row, Weapon) or row.hand != "none"

    def fitted(self, character: FallCharacter, row: Model) -> Model:
        sheet = character.sheet
        if isinstance(row, Piece):
            return row.model_copy(update={"worn": not any(piece.worn for piece in sheet.armour)})
        assert isinstance(row, Weapon)
        full = any(hands_of(row) & hands_of(w) for w in sheet.weapons if w.state == "ready")
        return row.model_copy(update={"state": "stowed"}) if full and row.state == "ready" else row

    def part_with(self, character: FallCharacter, row: Model) -> None:
        """A skill that has the weapon's name applies to it, should it come back."""
        if isinstance(row, Weapon) and row.skill:
            skills = {skill.name.casefold(): skill for skill in character.sheet.skills}
            old = skills.get(row.name.casefold())
            if not (old and old.rating) or (
                Rating.read(old.rating).worth < Rating.read(row.skill).worth
            ):
                skills[row.name.casefold()] = Skill(name=row.name, rating=row.skill)
                revise(character, skills=tuple(skills.values()))

    def table(self, world: World) -> list[Thing]:
        rules = world.rules
        assert isinstance(rules, Rulebook)
        weapons = (new_weapon(rules, (), {"name": row.name}) for row in rules.weapons.rows)
        return [
            *(self.thing("weapon", weapon) for weapon in weapons if weapon.hand != "none"),
            *(self.thing("armour", new_piece(rules, name)) for name in piece_names(rules)),
        ]


BELONGINGS = FallBelongings()
