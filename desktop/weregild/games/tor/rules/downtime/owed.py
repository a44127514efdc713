"""What a hero has earned and has yet to pick, and what there is to pick from."""

from collections import Counter
from collections.abc import Mapping, Sequence

from weregild.core.state.trait import Trait
from weregild.core.state.world import World
from weregild.games.tor.rules.figures import ORDINARY_VIRTUES, culture
from weregild.games.tor.rules.records import (
    MOST_OWED,
    PROFICIENCIES,
    SKILLS,
    Armour,
    Hero,
    Owed,
    TorSheet,
    Weapon,
    names_in,
)
from weregild.games.tor.rules.rulebook import Rulebook
from weregild.games.tor.rules.traits import famous

MASTERY, MASTERED = "mastery", 2
BRINGS: dict[str, Owed] = {"Valour": "Reward", "Wisdom": "Virtue"}
STARTING_RANKS = (*sorted(name for names in SKILLS.values() for name in names), *PROFICIENCIES)
_ORDINARY_REWARDS = ("keen", "fell", "grievous", "close-fitting", "cunning-make", "reinforced")
_CULTURAL_FROM_WISDOM = 2
# A Reward that changes none of these is for a weapon.
_WORN = {
    "parry": ("shield",),
    "protection": ("armour", "helm"),
    "load": ("armour", "helm", "shield"),
}


def more(hero: Hero, *owed: Owed) -> tuple[Owed, ...]:
    return (*hero.owed, *owed)[:MOST_OWED]


def starting_costs(rules: Rulebook, name: str) -> tuple[int, ...]:
    """Of each rank in turn, as far as previous experience can buy."""
    making = rules.making
    return making.proficiency_costs if name in PROFICIENCIES else making.skill_costs


def next_flaw(rules: Rulebook, hero: Hero) -> str:
    """Blank if the calling is not known, or has no more."""
    calling, borne = rules.callings.named(hero.calling), names_in(hero.flaws.casefold())
    flaws = calling.flaws if calling else ()
    return next((flaw for flaw in flaws if flaw.casefold() not in borne), "")


def virtues(world: World, sheet: TorSheet) -> list[Trait]:
    """The culture's come first, then the ordinary ones and the campaign's own."""
    rules, hero = Rulebook.of(world), sheet.hero
    assert hero
    own = rules.cultural_virtues.named(culture(rules, hero).name)
    cultural = own.traits if own and hero.wisdom >= _CULTURAL_FROM_WISDOM else ()
    reserved = {key for row in rules.cultural_virtues.rows for key in row.traits}
    common = [key for key in _made_here(world, "virtue") if key not in reserved]
    held = {holding.trait for holding in sheet.traits}
    known = _in_use(world, *cultural, *ORDINARY_VIRTUES, *common)
    return [trait for trait in known if trait.stacks or trait.id not in held]


def rewards(world: World, piece: Weapon | Armour) -> list[Trait]:
    """Those that suit the piece, and that it lacks. A famous piece has only its own."""
    if piece.make:
        return []
    held = {holding.trait for holding in piece.traits}
    known = _in_use(world, *_ORDINARY_REWARDS, *_made_here(world, "reward"))
    return [trait for trait in known if trait.id not in held and suits(piece, trait)]


def suits(piece: Weapon | Armour, trait: Trait) -> bool:
    if trait.kind != "reward":
        return not famous.misfit(piece, trait)
    targets = (to for change in trait.changes if change.whose == "own" for to in change.to)
    worn = [kind for to in targets for kind in _WORN.get(to, ())]
    return piece.kind in worn if isinstance(piece, Armour) else not worn


def _made_here(world: World, kind: str) -> list[str]:
    own = world.traits.keys() - world.game.traits.keys()
    return [key for key, trait in world.traits.items() if key in own and trait.kind == kind]


def _in_use(world: World, *keys: str) -> list[Trait]:
    found = (world.traits.get(key) for key in dict.fromkeys(keys))
    return [trait for trait in found if trait and not trait.archived]


def _rewards_on(traits: Mapping[str, Trait], piece: Weapon | Armour) -> list[str]:
    """A famous piece's first quality works when it is found."""
    names = [f"{held.name} ({piece.name})" for held in famous.qualities(traits, piece)]
    return names[1 : piece.awake] if piece.make else names


def _named(traits: Mapping[str, Trait], sheet: TorSheet) -> dict[Owed, Sequence[str]]:
    hero = sheet.hero
    assert hero
    known = ((holding.name, traits.get(holding.trait)) for holding in sheet.traits)
    pieces: tuple[Weapon | Armour, ...] = (*hero.weapons, *hero.armour)
    return {
        "Reward": [name for piece in pieces for name in _rewards_on(traits, piece)],
        "Virtue": [name for name, trait in known if trait is None or trait.kind == "virtue"],
        "Flaw": names_in(hero.flaws),
        "Favoured Skill": hero.favoured,
        "Distinctive Feature": names_in(hero.features),
    }


def _held(traits: Mapping[str, Trait], sheet: TorSheet) -> Counter[Owed]:
    return Counter({kind: len(names) for kind, names in _named(traits, sheet).items()})


def picked(traits: Mapping[str, Trait], old: TorSheet, new: TorSheet) -> list[tuple[Owed, str]]:
    """What an edit added that had been owed."""
    if not (old.hero and new.hero):
        return []
    before, after = _named(traits, old), _named(traits, new)
    return [
        (kind, name)
        for kind in after
        if kind in old.hero.owed and len(after[kind]) > len(before[kind])
        for name in Counter(after[kind]) - Counter(before[kind])
    ]


def settled(rules: Rulebook, traits: Mapping[str, Trait], old: TorSheet, new: TorSheet) -> TorSheet:
    """An edit that adds what was owed clears its mark, and one that raises a rank makes one."""
    if not (old.hero and new.hero):
        return new
    held = _held(traits, new)
    owed = Counter(new.hero.owed) - (held - _held(traits, old))
    for name, kind in BRINGS.items():
        rank, rise = new.hero.rank(name), new.hero.rank(name) - old.hero.rank(name)
        # A sheet that is being copied from paper may have them already.
        owed[kind] += min(rise, max(0, rank - held[kind] - owed[kind]))
    before, after = (sum(h.trait == MASTERY for h in sheet.traits) for sheet in (old, new))
    owed["Favoured Skill"] += MASTERED * (after - before)
    points = _points_left(rules, old.hero, new.hero)
    if +owed == Counter(new.hero.owed) and points == new.hero.starting_points:
        return new
    left = {"owed": tuple(owed.elements())[:MOST_OWED], "starting_points": points}
    return new.model_copy(update={"hero": new.hero.model_copy(update=left)})


def _points_left(rules: Rulebook, old: Hero, new: Hero) -> int:
    """While there are any, they pay for whatever ranks an edit raises."""
    ranks = (starting_costs(rules, n)[old.rank(n) : new.rank(n)] for n in STARTING_RANKS)
    return max(0, new.starting_points - sum(map(sum, ranks)))
