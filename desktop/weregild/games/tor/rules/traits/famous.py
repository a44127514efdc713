"""Famous weapons and armour: a make, Banes, and qualities that wake in turn."""

import re
from collections.abc import Iterator, Mapping

from weregild.core.state.held import Held, resolve
from weregild.core.state.trait import Change, Holding, Holdings, Trait
from weregild.core.text import folded_name
from weregild.core.traits.oddities import with_params
from weregild.games.tor.rules.oddities import Quality, Taints
from weregild.games.tor.rules.records import MAKES, Armour, Weapon, names_in

ENCHANTED, CURSE = "enchanted", "curse"
MOST_QUALITIES = 3
# By make: how many Banes a piece can have, and of whom.
BANES = {
    "Dwarven": (0, ()),
    "Elven": (1, ("Orcs", "Wolves", "Spiders")),
    "Númenórean": (2, ("Orcs", "Trolls", "Wolves", "Evil Men", "Undead")),
}
_TAINT_A_QUALITY = 2
Piece = Weapon | Armour
Traits = Mapping[str, Trait]


def _kind(traits: Traits, holding: Holding) -> str:
    return trait.kind if (trait := traits.get(holding.trait)) else ""


def qualities(traits: Traits, piece: Piece) -> Holdings:
    """In the order in which they wake. A curse is no quality, and never sleeps."""
    return tuple(holding for holding in piece.traits if _kind(traits, holding) != CURSE)


def asleep(traits: Traits, piece: Piece) -> Holdings:
    return qualities(traits, piece)[piece.awake :] if piece.make else ()


def place_of(piece: Piece) -> str:
    return piece.kind if isinstance(piece, Armour) else "weapon"


def _counts_as(piece: Piece) -> set[str]:
    if isinstance(piece, Armour):
        return {piece.kind}
    if piece.proficiency == "Bows":
        return {"weapon", "ranged weapon", "bow"}
    return {"weapon", "close weapon", *["ranged weapon"] * piece.thrown}


def quality_of(trait: Trait | None) -> Quality:
    found = (o for o in trait.oddities if o.id == Quality.id) if trait else ()
    return next((Quality.model_validate(with_params(o, {})) for o in found), Quality())


def at_work(traits: Traits, piece: Piece) -> list[Held]:
    """The traits of a piece that count now, each cut to its make and its Banes."""
    place = f"{folded_name(piece.name)}/"
    if not piece.make and all(_kind(traits, holding) == "reward" for holding in piece.traits):
        return list(resolve(traits, piece.traits, place))
    sleeping = set(map(id, asleep(traits, piece)))
    awake = resolve(traits, (h for h in piece.traits if id(h) not in sleeping), place)
    outdone = {quality_of(held.trait).replaces for held in awake}
    return [
        as_made(traits, piece, held)
        for held in awake
        if not (held.trait and held.trait.id in outdone)
    ]


def as_made(traits: Traits, piece: Piece, held: Held) -> Held:
    """A quality on a piece of no make that it knows works as that of the first that it does."""
    if held.trait is None:
        return held
    makes = quality_of(held.trait).makes or MAKES
    make = piece.make if piece.make in makes else makes[0]
    facts = {"make": folded_name(make), "on": place_of(piece)}
    changes = tuple(filter(None, (_settled(change, facts) for change in held.changes)))
    oddities = tuple(oddity for oddity in held.trait.oddities if oddity.id != Quality.id)
    params = dict(held.params)
    if "bane" in params and (piece.banes or params == held.trait.params):
        params["bane"] = banes_of(piece)
    enchanted = sum(_kind(traits, holding) == ENCHANTED for holding in piece.traits)
    tainted = any(oddity.id == Taints.id for oddity in oddities)
    if enchanted and tainted and params == held.trait.params:
        params["shadow"] = _TAINT_A_QUALITY * enchanted
    trait = held.trait.model_copy(update={"changes": changes, "oddities": oddities})
    return held._replace(changes=changes, trait=trait, params=params)


def _settled(change: Change, facts: Mapping[str, str]) -> Change | None:
    """Less the circumstances that the piece itself settles, or None if they rule it out."""
    left: dict[str, tuple[str, ...]] = {"when": (), "unless": ()}
    for field, words in (("when", change.when), ("unless", change.unless)):
        for word in words:
            family, _, listed = word.partition(":")
            if family not in facts:
                left[field] += (word,)
            elif (facts[family] in map(str.strip, listed.split(","))) != (field == "when"):
                return None
    return change.model_copy(update=left)


def banes_of(piece: Piece) -> tuple[str, ...]:
    return names_in(re.sub(r"[+&]| and ", ",", piece.banes))


def is_bane_of(piece: Piece, folk: str) -> bool:
    return folded_name(folk) in map(folded_name, banes_of(piece))


def renown(piece: Piece) -> str:
    """Such as “Elven, Bane of Orcs”."""
    banes = " and ".join(banes_of(piece))
    return ", ".join(filter(None, (piece.make, f"Bane of {banes}" * bool(banes))))


def told(traits: Traits, piece: Piece) -> list[str]:
    """What there is to say of it besides the qualities that work."""
    sleeping = " and ".join(holding.name for holding in asleep(traits, piece))
    return list(filter(None, (renown(piece), f"{sleeping} asleep" * bool(sleeping))))


def misfit(piece: Piece, trait: Trait | None) -> str:
    """Why the book would not put this quality on this piece."""
    quality = quality_of(trait)
    if quality.on and _counts_as(piece).isdisjoint(quality.on):
        return f"is for {' or '.join(map(Quality.place, quality.on))}"
    wrong = piece.make and quality.makes and piece.make not in quality.makes
    return f"is {' or '.join(quality.makes)} work" * bool(wrong)


def faults(traits: Traits, piece: Piece) -> Iterator[str]:
    """Where it departs from the book. It works all the same."""
    own = qualities(traits, piece)
    for holding in own:
        trait = traits.get(holding.trait)
        if why := misfit(piece, trait):
            yield f"{holding.name} {why}."
        replaces = quality_of(trait).replaces
        for other in (other for other in own if replaces and other.trait == replaces):
            yield f"{other.name} adds nothing to {holding.name}."
    enchanted = any(_kind(traits, holding) == ENCHANTED for holding in own)
    if not piece.make:
        yield from ["An enchanted piece has a make."] * bool(enchanted or piece.banes)
        return
    if not enchanted:
        yield "A famous piece has at least one enchanted quality."
    if len(own) > MOST_QUALITIES:
        yield f"A famous piece has at most {MOST_QUALITIES} qualities."
    (most, folk), banes = BANES[piece.make], banes_of(piece)
    if len(banes) > most or sum(is_bane_of(piece, name) for name in folk) < len(banes):
        allowed = ("no Bane", "one Bane at most", "two Banes")[most]
        among = f", out of {', '.join(folk)}" * bool(folk)
        yield f"{piece.make} work has {allowed}{among}."
