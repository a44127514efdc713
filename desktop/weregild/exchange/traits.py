"""Traits as a file holds them: reading them into a campaign, and finding those to write."""

import re
from collections.abc import Callable, Iterable

from pydantic import ValidationError

from weregild.core.errors import Refusal
from weregild.core.state.trait import Change, Reaction, Reminder, Step, Trait, Use
from weregild.core.state.world import World
from weregild.core.text import folded_name
from weregild.core.traits.checking import MOST_TRAITS, BadTrait, named_by
from weregild.core.traits.identity import keeping_change_ids, new_trait_id
from weregild.exchange.reading import fault_in

_ID = re.compile(r"[\w.:-]{1,80}")
# Fields whose values are ours, whatever their case.
_WORDS = ("id", "whose", "who", "action", "bars")
_SPELLINGS = {"favored": "favoured", "ill_favored": "ill_favoured", "armor": "armour"}
_FIELDS = [
    field.alias or name
    for model in (Trait, Change, Reaction, Use, Step, Reminder)
    for name, field in model.model_fields.items()
]


def own_traits(world: World) -> list[Trait]:
    return [world.traits[key] for key in sorted(world.ids("trait"))]


def written(trait: Trait) -> dict[str, object]:
    fields = trait.model_dump(mode="json", exclude_defaults=True)
    return {name: fields[name] for name in ("id", "name", "kind")} | fields


def needed_traits(world: World, ids: Iterable[str], *, for_players: bool) -> list[Trait]:
    """The campaign's own among these, and among those that they apply or lift."""
    own = {trait.id: trait for trait in own_traits(world)}
    secret = {key for key, trait in own.items() if trait.secret and for_players}

    def told(step: Step) -> Step | None:
        return None if step.lift in secret or any(step.apply == key for key in secret) else step

    found, waiting = dict[str, Trait](), list(ids)
    while waiting:
        if (key := waiting.pop()) in world.traits and key not in found:
            found[key] = _restepped(world.traits[key], told)
            waiting += named_by(found[key])
    return [found[key] for key in own if key in found]


def read_traits(world: World, entries: object) -> list[Trait]:
    """Each with its id. They are held to the vocabulary as they are put in the campaign."""
    entries = [entries] if isinstance(entries, dict) else entries
    if not (isinstance(entries, list) and all(isinstance(entry, dict) for entry in entries)):
        raise Refusal("Each trait is a table of its own, under a line that says [[traits]].")
    if len(entries) > MOST_TRAITS:
        raise Refusal(f"It holds more than {MOST_TRAITS:,} traits.")
    drafts = [_trait(number, _tidied(entry)) for number, entry in enumerate(entries, 1)]
    # One that ships is replaced only by a namesake of its own kind.
    shipped = {(folded_name(t.name), t.kind): t.id for t in world.game.traits.values()}
    own = {folded_name(t.name): t.id for t in own_traits(world) if t.id not in world.game.traits}
    renamed = {(folded_name(t.name), t.kind): t.id for t in own_traits(world)}
    taken, names = {*world.traits, *(draft.id for draft in drafts)}, set[str]()
    found: dict[str, Trait] = {}
    for draft in drafts:
        name = folded_name(draft.name)
        known = renamed.get((name, draft.kind)) or own.get(name) or shipped.get((name, draft.kind))
        key = draft.id or known or new_trait_id(name, taken)
        if key in found or (name in names and not draft.id):
            raise BadTrait(draft.name, "id" if draft.id else "name", "it is given twice")
        taken.add(key)
        names.add(name)
        found[key] = keeping_change_ids(draft.model_copy(update={"id": key}), world.traits.get(key))
    every = {**world.traits, **found}
    ids = {folded_name(trait.name): key for key, trait in (*every.items(), *found.items())}
    ids |= {key: key for key in (*every, "this")}

    def with_ids(step: Step) -> Step:
        """A step may name the trait that it applies or lifts."""
        named = {"apply": step.apply, "lift": step.lift}
        known = {f: ids.get(folded_name(w), w) for f, w in named.items() if isinstance(w, str)}
        return step.model_copy(update=known)

    return [_restepped(trait, with_ids) for trait in found.values()]


def _tidied(value: object, field: str = "") -> object:
    """Lets a field be typed as “Ill-favoured”."""
    if isinstance(value, dict) and field != "params":
        names = (re.sub(r"[\s-]+", "_", key.strip().lower()) for key in value)
        pairs = zip((_SPELLINGS.get(name, name) for name in names), value.values(), strict=True)
        return {name: _tidied(item, name) for name, item in pairs}
    if isinstance(value, list):
        return [_tidied(item, field) for item in value]
    return value.strip().lower() if isinstance(value, str) and field in _WORDS else value


def _trait(number: int, entry: object) -> Trait:
    name = str((isinstance(entry, dict) and entry.get("name")) or f"number {number}")
    try:
        trait = Trait.model_validate(entry)
    except ValidationError as error:
        where, why = fault_in(entry, error, _FIELDS)
        raise BadTrait(name.encode(errors="replace").decode(), where, why) from None
    if trait.id and not _ID.fullmatch(trait.id):
        raise BadTrait(name, "id", "it is made of letters, figures and hyphens, 80 at most")
    return trait


def _restepped(trait: Trait, change: Callable[[Step], Step | None]) -> Trait:
    """With each step changed, or left out."""

    def steps(given: tuple[Step, ...]) -> tuple[Step, ...]:
        kept = filter(None, map(change, given))
        return tuple(
            s.model_copy(update={"passed": steps(s.passed), "fail": steps(s.fail)}) for s in kept
        )

    reactions = (r.model_copy(update={"steps": steps(r.steps)}) for r in trait.reactions)
    use = trait.use and trait.use.model_copy(update={"steps": steps(trait.use.steps)})
    return trait.model_copy(
        update={"reactions": tuple(r for r in reactions if r.steps), "use": use}
    )
