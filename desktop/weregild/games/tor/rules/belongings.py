"""War gear and useful items as things that change hands."""

import re
from collections.abc import Mapping, Sequence
from typing import ClassVar

from weregild.core.errors import Refusal
from weregild.core.loot.belongings import Belongings, revise
from weregild.core.state.loot import Thing, ThingKind
from weregild.core.state.model import Model
from weregild.core.state.trait import Holding
from weregild.core.state.world import World
from weregild.core.validation import checked
from weregild.games.tor.rules.character import TorCharacter
from weregild.games.tor.rules.records import Armour, FoeAttack, Hero, NotedItem, Weapon
from weregild.games.tor.rules.rulebook import UNARMED, ArmourRow, Rulebook, WeaponRow

_LISTS = {"weapon": "weapons", "armour": "armour", "plain": "gear"}
# House: what an adversary's weapon is in a hero's hands, where the table lacks its name.
_LIKE = {"knife": "Dagger", "javelin": "Short spear", "scimitar": "Sword", "cleaver": "Axe"}


def _as_weapon(rules: Rulebook, attack: FoeAttack) -> Weapon | None:
    """An adversary has attacks and no gear, so only one that is named for a weapon leaves one."""
    names = {row.name.casefold(): row.name for row in rules.weapons.rows} | _LIKE
    found = [n for n in names if re.search(rf"\b{re.escape(n)}\b", attack.name.casefold())]
    row = rules.weapons.named(names[max(found, key=len)]) if found else None
    if not row or row.name == UNARMED:
        return None
    return Weapon(**row.model_dump(exclude={"traits"}) | {"name": attack.name})


def artefact_thing(holding: Holding) -> Thing:
    skills = holding.params.get("skills", ())
    blessed = " and ".join(map(str.title, skills)) if isinstance(skills, tuple) else skills
    name = holding.name + f" ({blessed})" * bool(blessed)
    return Thing("item", name, 1, holding.model_dump(mode="json", exclude_defaults=True))


def _is_artefact(character: TorCharacter, trait: object) -> bool:
    known = character.traits.get(str(trait))
    return known is not None and known.kind == "artefact"


def artefacts_of(character: TorCharacter) -> list[Holding]:
    return [held for held in character.sheet.traits if _is_artefact(character, held.trait)]


def _carry(character: TorCharacter, traits: Sequence[Holding]) -> None:
    """Each artefact weighs a point."""
    more = len(traits) - len(character.sheet.traits)
    revise(character, traits=tuple(traits))
    if character.is_hero:
        character.alter_hero(artefacts=min(99, max(0, character.hero.artefacts + more)))


class TorBelongings(Belongings[TorCharacter]):
    row_types: ClassVar[Mapping[ThingKind, type[Model]]] = {
        "weapon": Weapon,
        "armour": Armour,
        "plain": NotedItem,
    }
    personal = frozenset({"carried"})

    def rows(self, character: TorCharacter, kind: ThingKind) -> Sequence[Model]:
        if foe := character.sheet.adversary:
            weapons = (_as_weapon(character.rules, attack) for attack in foe.attacks)
            return list(filter(None, weapons)) if kind == "weapon" else ()
        rows: Sequence[Model] = getattr(character.hero, _LISTS[kind])
        return rows

    def store(self, character: TorCharacter, kind: ThingKind, rows: Sequence[Model]) -> None:
        had = self.rows(character, kind)
        gone = {vars(row)["name"] for row in had} - {vars(row)["name"] for row in rows}
        if not (foe := character.sheet.adversary):
            revise(character, hero=checked(Hero, {**vars(character.hero), _LISTS[kind]: rows}))
        elif len(rows) < len(had):
            attacks = tuple(attack for attack in foe.attacks if attack.name not in gone)
            revise(character, adversary=foe.model_copy(update={"attacks": attacks}))
        else:
            raise Refusal(f"{character.name} has an adversary’s sheet, which lists no gear.")
        if kind == "weapon":
            character.state.dropped = tuple(n for n in character.state.dropped if n not in gone)

    def of(self, character: TorCharacter) -> list[Thing]:
        return [*super().of(character), *map(artefact_thing, artefacts_of(character))]

    def give(self, character: TorCharacter, thing: Thing) -> None:
        if thing.kind == "item" and _is_artefact(character, thing.figures.get("trait")):
            holding = checked(Holding, {"name": thing.name[:80], **thing.figures})
            _carry(character, [*character.sheet.traits, *[holding] * thing.count])
        else:
            super().give(character, thing)

    def take(self, character: TorCharacter, thing: Thing, number: int) -> Thing:
        held = next((h for h in artefacts_of(character) if artefact_thing(h) == thing), None)
        if held is None:
            return super().take(character, thing, number)
        kept = list(character.sheet.traits)
        kept.remove(held)
        _carry(character, kept)
        return thing

    def is_loose(self, character: TorCharacter, row: Model) -> bool:
        return not isinstance(row, Weapon) or row.name != UNARMED

    def fitted(self, character: TorCharacter, row: Model) -> Model:
        """Nobody wears two helms."""
        if isinstance(row, Armour) and character.is_hero:
            worn = (piece for piece in character.hero.armour if piece.carried and not piece.broken)
            return row.model_copy(update={"carried": all(p.kind != row.kind for p in worn)})
        return row

    def table(self, world: World) -> list[Thing]:
        rules = world.rules
        assert isinstance(rules, Rulebook)

        def made(kind: ThingKind, row: WeaponRow | ArmourRow) -> Thing:
            traits = [world.traits[key] for key in row.traits if key in world.traits]
            held = [Holding(name=trait.name, trait=trait.id) for trait in traits]
            return self.thing(kind, self.row_types[kind](**vars(row) | {"traits": held}))

        return [
            *(made("weapon", row) for row in rules.weapons.rows if row.name != UNARMED),
            *(made("armour", row) for row in rules.armour.rows),
        ]


BELONGINGS = TorBelongings()
