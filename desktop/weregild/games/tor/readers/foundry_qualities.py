"""Finds the enchanted qualities and curses of a Foundry hero's war gear by their names."""

from typing import TypeVar

from weregild.core.state.trait import Holding, Trait
from weregild.core.state.world import World
from weregild.core.text import folded_name
from weregild.exchange.reading import UNNAMED
from weregild.games.tor.readers.foundry_actor import Actor, Item
from weregild.games.tor.rules.figures import Figures, figures_in
from weregild.games.tor.rules.records import MAKES, Armour, Hero, TorSheet, Weapon
from weregild.games.tor.rules.traits import famous

P = TypeVar("P", Weapon, Armour)
_FOLK = tuple(dict.fromkeys(name for _, folk in famous.BANES.values() for name in folk))
_LONGEST = 2000


def enchanted(world: World, actor: Actor, hero: Hero, assumed: list[str]) -> Hero:
    """Foundry has no field for them: GMs use an item's effects or text, or a Reward of its own."""
    kinds = (famous.ENCHANTED, famous.CURSE)
    known = [trait for trait in world.traits.values() if trait.kind in kinds and not trait.archived]
    bearer = figures_in(world, TorSheet(name=UNNAMED, hero=hero))
    pieces: tuple[Weapon | Armour, ...] = (*hero.weapons, *hero.armour)
    texts = [
        " ".join(
            _text(item)
            for item in actor.of_type("weapon", "armour")
            if _names(item.name, piece.name)
        )
        for piece in pieces
    ]
    for reward in actor.of_type("reward"):
        for trait in (trait for trait in known if _names(reward.name, trait.name)):
            fit = [n for n, piece in enumerate(pieces) if not famous.misfit(piece, trait)]
            named = [n for n in fit if _names(_text(reward), pieces[n].name)]
            for place in (named or fit)[:1]:
                texts[place] += f" {_text(reward)}"
    said = iter(texts)
    weapons = [_enchant(bearer, piece, next(said), known, assumed) for piece in hero.weapons]
    armour = [_enchant(bearer, piece, next(said), known, assumed) for piece in hero.armour]
    return hero.model_copy(update={"weapons": tuple(weapons), "armour": tuple(armour)})


def _text(item: Item) -> str:
    effects = (effect.name for effect in item.effects if not effect.disabled)
    return ". ".join((item.name, *effects, item.system.notes, item.system.description))[:_LONGEST]


def _names(text: str, name: str) -> bool:
    """It must have its capital, so that “a cleaving blow” in a description is no quality."""
    first = name.replace("-", " ").split()[0]
    return first in text and f" {folded_name(name)} " in f" {folded_name(text)} "


def _enchant(bearer: Figures, piece: P, text: str, known: list[Trait], assumed: list[str]) -> P:
    found: list[Trait] = [t for t in known if _names(text, t.name) and not famous.misfit(piece, t)]
    if not found:
        return piece
    makes: list[str] = [
        make for make in MAKES if all(make in (famous.quality_of(t).makes or MAKES) for t in found)
    ]
    stated: list[str] = [make for make in MAKES if folded_name(make) in folded_name(text)]
    is_famous = any(trait.kind == famous.ENCHANTED for trait in found)
    banes = (folk for folk in _FOLK if _is_bane(text, folk))
    traits = (*piece.traits, *(Holding(name=trait.name, trait=trait.id) for trait in found))
    fame = {"make": (*stated, *makes, *MAKES)[0] if is_famous else "", "banes": ", ".join(banes)}
    whole = piece.model_copy(update={**fame, "traits": traits, "awake": len(traits)})
    names = ", ".join(trait.name for trait in found)
    guess = f", taken as {whole.make} work" * (is_famous and not stated)
    assumed.append(f"{piece.name}: {names}{guess}; its stored figures stand")
    return whole.model_copy(update=_without_bonuses(bearer, piece, whole))


def _is_bane(text: str, folk: str) -> bool:
    name, text = folded_name(folk), folded_name(text)
    one = name.replace("wolves", "wolf").removesuffix("s")
    return "bane" in text and (name in text.partition("bane")[2] or f"{one} bane" in text)


def _without_bonuses(bearer: Figures, before: P, after: P) -> dict[str, int]:
    """Foundry's figures hold what the qualities add, which must not count twice."""
    shield = isinstance(before, Armour) and before.kind == "shield"
    targets = {"load": "load", **({"rating": "parry"} if shield else {})}
    if isinstance(before, Weapon):
        targets |= {"damage": "damage", "injury": "injury", "injury_two_handed": "injury"}
    return {
        field: min(
            99,
            max(0, stored - bearer.on_piece(after, to).total + bearer.on_piece(before, to).total),
        )
        for field, to in targets.items()
        if (stored := getattr(before, field))
    }
