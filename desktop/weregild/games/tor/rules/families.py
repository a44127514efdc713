"""An adversary's family: as its sheet gives it, or else as its name suggests."""

import re
from collections.abc import Mapping

from weregild.core.state.trait import Holding, Trait
from weregild.core.text import folded_name
from weregild.games.tor.rules.records import TorSheet

# The first that fits is taken, so that an orc’s ghost is no orc, and a goblin warg-rider no wolf.
_TELLING_WORDS = {
    "Undead": "undead dead wight wraith ringwraith nazgul ghost spectre specter shade phantom "
    "ghoul skeleton zombie revenant marshdweller",
    "Orcs": "orc ork orcish goblin hobgoblin uruk snaga",
    "Trolls": "troll olog ogre ettin",
    "Spiders": "spider attercop",
    "Wolves": "wolf werewolf warg hound",
    "Ruffians": "ruffian bandit brigand robber footpad outlaw thug highwayman southerner",
}
FAMILIES = tuple(_TELLING_WORDS)
# A book prints these once for the family, and not in each stat block. Sources differ on the fear
# that the Undead bring, so none is assumed.
_ABILITIES = {
    "Orcs": ("hate-sunlight",),
    "Trolls": ("hideous-toughness", "dull-witted"),
    "Undead": ("deathless", "heartless"),
    "Wolves": ("great-leap",),
}


def words(name: str) -> list[str]:
    return folded_name(name).split()


def _singular(name: str) -> list[str]:
    return [re.sub("ves$", "f", word).removesuffix("s") for word in words(name)]


def guess(sheet: TorSheet) -> str:
    """A foe that was given a name of its own is still known by its template's."""
    for name in (sheet.name, sheet.origin * (sheet.kind == "foe")):
        parts = _singular(name)
        found = {*parts, *map(str.__add__, parts, parts[1:])}
        for family, telling in _TELLING_WORDS.items():
            if found.intersection(telling.split()):
                return family
    return ""


def family(sheet: TorSheet) -> str:
    return sheet.adversary.family or guess(sheet) if sheet.adversary else ""


def described(sheet: TorSheet) -> str:
    """The family, marked if it is only a guess."""
    name = family(sheet)
    return f"{name} (guessed)" if name and sheet.adversary and not sheet.adversary.family else name


def kindred(one: TorSheet, other: TorSheet) -> bool:
    """Those with no family have no kin, not even each other."""
    name = _singular(family(one))
    return bool(name) and name == _singular(family(other))


def lacking(traits: Mapping[str, Trait], sheet: TorSheet) -> tuple[Holding, ...]:
    """The abilities of its family that the sheet does not have."""
    own = _singular(family(sheet))
    due = (
        traits[key] for name, keys in _ABILITIES.items() if _singular(name) == own for key in keys
    )
    held = {name for one in sheet.traits for name in (one.trait, folded_name(one.name))}
    return tuple(
        Holding(name=trait.name, trait=trait.id)
        for trait in due
        if not (trait.archived or held & {trait.id, folded_name(trait.name)})
    )


def with_abilities(traits: Mapping[str, Trait], sheet: TorSheet, assumed: list[str]) -> TorSheet:
    """For a sheet that is being read from a book's figures."""
    if not (more := lacking(traits, sheet)):
        return sheet
    assumed.append(f"{' and '.join(one.name for one in more)}: added, as for all {family(sheet)}")
    return sheet.model_copy(update={"traits": (*sheet.traits, *more)})
