"""The GM's conditions, each remembered as a trait for the next time that it is given."""

from dataclasses import replace

from weregild.core.state.character import Character
from weregild.core.state.effects import HELPLESS, Effect
from weregild.core.state.held import Held
from weregild.core.state.trait import Trait
from weregild.core.state.vocabulary import CONDITION
from weregild.core.state.world import World
from weregild.core.text import folded_name, natural_order
from weregild.core.traits.checking import MOST_TRAITS
from weregild.core.traits.identity import keeping_change_ids, new_trait_id
from weregild.core.traits.steps import effect_of

# The origin of one that the board may rewrite. Other traits may rely on one from a file.
TYPED = "the board"


def conditions(world: World) -> list[Trait]:
    found = (t for t in world.traits.values() if t.kind == CONDITION and not t.archived)
    return sorted(found, key=lambda trait: natural_order(trait.name))


def condition_named(world: World, name: str) -> Trait | None:
    return next((t for t in conditions(world) if folded_name(t.name) == folded_name(name)), None)


def without_source(name: str, source: str) -> str:
    """“Held by Orc 1” is remembered as “Held”, since someone else may hold the next."""
    stem, by, rest = name.rpartition(" by ")
    return stem if by and folded_name(rest) == folded_name(source) else name


def as_typed(world: World, trait: Trait) -> tuple[str, int] | None:
    """Its scope and modifier. None if it is from a file, or has more than the dialog can say."""
    more = trait.about or trait.params or trait.reactions or trait.use or trait.oddities
    if more or trait.reminders or trait.bars not in ((), HELPLESS) or trait.origin != TYPED:
        return None
    scopes = world.game.words.scopes
    match trait.changes:
        case ():
            return next(iter(scopes), ""), 0
        case (change,) if isinstance(modifier := change.dice or change.add, int):
            bare = change.model_copy(update={"id": ""})
            return next(((k, modifier) for k in scopes if scopes[k].change(modifier) == bare), None)
    return None


def remembered(
    world: World, given: Effect, sufferer: Character, source: Character | None
) -> Effect:
    """Links it to its trait, which a typed one becomes. One from a file adds what it does."""
    name = without_source(given.label, source.name) if source else given.label
    trait, length = condition_named(world, name), world.game.round_seconds
    if trait and not as_typed(world, trait):
        held = Held(trait.id, trait.name, trait.changes, trait.params)
        own = effect_of(trait, source or sufferer, held, length, None)
        bars = tuple(dict.fromkeys(own.bars + given.bars))
        return replace(given, trait=trait.id, changes=own.changes + given.changes, bars=bars)
    if not trait and len(world.ids("trait")) >= MOST_TRAITS:
        return given
    typed = Trait(
        id=trait.id if trait else new_trait_id(name, world.traits),
        name=trait.name if trait else name,
        kind=CONDITION,
        origin=TYPED,
        changes=given.changes,
        bars=given.bars,
        lasting=given.lasting,
        bound=source is not None,
        stacks=trait.stacks if trait else True,
        rounds=given.clock.seconds and given.clock.seconds // length - 1,
        secret=given.secret,
    )
    world.put(("trait", typed.id), keeping_change_ids(typed, trait))
    return replace(given, trait=typed.id)
