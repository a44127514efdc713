"""Artefacts and famous gear, as the GM shapes them through the prompt."""

from collections.abc import Iterable
from typing import TypeVar

from weregild.core.asking.questions import Choice, Option
from weregild.core.state.loot import Thing, ThingKind
from weregild.core.state.trait import Holding, Trait
from weregild.games.tor.rules.belongings import BELONGINGS
from weregild.games.tor.rules.character import TorTable
from weregild.games.tor.rules.records import MAKES, SKILLS, Armour, Make, Weapon
from weregild.games.tor.rules.rulebook import UNARMED, Rulebook
from weregild.games.tor.rules.traits import famous
from weregild.games.tor.rules.traits.famous import Piece

T = TypeVar("T")
# By the number of Skills that it blesses.
_ARTEFACTS = {1: "marvellous-artefact", 2: "wondrous-item"}


def pick(table: TorTable, purpose: str, title: str, options: Iterable[Option[T]]) -> T:
    """The first is the usual one."""
    offered = tuple(options)
    return table.choose(None, purpose, Choice(title, offered, offered[0].id))


def named(names: Iterable[str]) -> list[Option[str]]:
    return [Option(name, name, name) for name in names]


def artefact(table: TorTable, blessings: int) -> Holding:
    trait, skills = table.world.traits[_ARTEFACTS[blessings]], list[str]()
    every = sorted(skill for own in SKILLS.values() for skill in own)
    for _ in range(blessings):
        title = f"Which {'other ' * bool(skills)}Skill does the {trait.name} bless?"
        skills.append(pick(table, "blessing", title, named(s for s in every if s not in skills)))
    return Holding(name=trait.name, trait=trait.id, params={"skills": tuple(skills)})


def plain_piece(table: TorTable, title: str, *, armour_too: bool) -> Piece:
    rules = Rulebook.of(table.world)
    weapons = (row for row in rules.weapons.rows if row.name != UNARMED)
    pieces: list[Piece] = [Weapon(**vars(row) | {"traits": ()}) for row in weapons]
    pieces += [Armour(**vars(row) | {"traits": ()}) for row in rules.armour.rows if armour_too]
    pieces = pieces or [Weapon(name="Sword")]
    pieces.sort(key=lambda piece: piece.name != "Sword")
    return pick(table, "piece", title, (Option(p, p.name, p.name) for p in pieces))


def enchantments(table: TorTable, piece: Piece, make: str) -> list[Trait]:
    """Those that it could have, were it of this make."""
    made, held = piece.model_copy(update={"make": make}), {h.trait for h in piece.traits}
    known = (t for t in table.world.traits.values() if t.kind == famous.ENCHANTED)
    return [t for t in known if not (t.archived or t.id in held or famous.misfit(made, t))]


def with_trait(piece: Piece, trait: Trait) -> Piece:
    """It works at once, as do all that worked before."""
    awake = min(piece.awake, len(piece.traits)) if piece.make else len(piece.traits)
    new = Holding(name=trait.name, trait=trait.id)
    traits = (*piece.traits[:awake], new, *piece.traits[awake:])
    return piece.model_copy(update={"traits": traits, "awake": awake + 1})


def enchanted(table: TorTable, piece: Piece, make: Make | None = None) -> Piece:
    """With one more enchanted quality, if there is any that suits it."""
    makes = [name for name in MAKES if make in (None, name) and enchantments(table, piece, name)]
    if not makes:
        return piece
    chosen = pick(table, "make", f"Whose work is the {piece.name.lower()}?", named(makes))
    options = (Option(t, t.id, t.name, t.about) for t in enchantments(table, piece, chosen))
    trait = pick(table, "quality", f"How is the {piece.name.lower()} enchanted?", options)
    if piece.make:
        return with_trait(piece, trait)
    return with_trait(piece, trait).model_copy(
        update={"make": chosen, "banes": _banes(table, chosen)}
    )


def _banes(table: TorTable, make: str) -> str:
    (most, folk), banes = famous.BANES[make], list[str]()
    for _ in range(most):
        options = (Option("", "none", "None"), *named(name for name in folk if name not in banes))
        if not (bane := pick(table, "bane", f"Whose Bane is it{' too' * bool(banes)}?", options)):
            break
        banes.append(bane)
    return ", ".join(banes)


def as_thing(piece: Piece) -> Thing:
    name = f"{piece.make} {piece.name.lower()}" if piece.make else piece.name
    kind: ThingKind = "armour" if isinstance(piece, Armour) else "weapon"
    return BELONGINGS.thing(kind, piece.model_copy(update={"name": name[:80]}))
