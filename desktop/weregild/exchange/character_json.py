"""Our own JSON: characters whole, with the same bytes for the same state."""

import json
from dataclasses import replace
from functools import cache
from typing import Any

from pydantic import TypeAdapter, ValidationError

from weregild.core.commands.house_rules import SetRules
from weregild.core.dice import parse_dice
from weregild.core.errors import Refusal
from weregild.core.registry import game_names
from weregild.core.state.effects import Effect
from weregild.core.state.game import Game
from weregild.core.state.model import Fields
from weregild.core.state.records import CharacterState, Party
from weregild.core.state.trait import OWN
from weregild.core.state.vocabulary import CONDITION
from weregild.core.state.world import World
from weregild.core.traits.checking import check_holding, holdings_in
from weregild.core.validation import checked, explain
from weregild.core.views.secrecy import known_apart
from weregild.exchange import baseline
from weregild.exchange.reading import Reading, check_count, is_usable_id
from weregild.exchange.traits import needed_traits, read_traits, written
from weregild.store.migrations.convert import CONVERTERS

FORMAT = "weregild-characters"
VERSION = 2


@cache
def _state_adapter(game: Game) -> TypeAdapter[CharacterState]:
    return TypeAdapter(game.state_type)


def export_json(world: World, only: str | None = None, *, for_players: bool = False) -> str:
    """Leaves out the shipped bestiary, and the foes of fights that are over."""
    conditions = _state_adapter(world.game)

    needed: set[str] = set()

    def entry(who: str) -> dict[str, object]:
        whole = world.sheet(who), world.state(who)
        sheet, state = known_apart(world, who) if for_players else whole
        if for_players:
            state = replace(state, effects=tuple(_unlinked(world, e) for e in state.effects))
        needed.update((h.trait for h in holdings_in(sheet)), (e.trait for e in state.effects))
        # Its encounter does not travel with a foe, nor its picture with anyone.
        sheet = sheet.model_copy(update={"home": None, "portrait": ""})
        return {
            "id": who,
            "sheet": sheet.model_dump(mode="json", exclude={"home", "portrait"}),
            "condition": conditions.dump_python(state, mode="json"),
            "baseline": baseline.pack(
                baseline.outgoing(world, who, sheet, for_players=for_players)
            ),
        }

    whole: dict[str, object] = {"format": FORMAT, "version": VERSION, "game": world.game.id}
    common = world.party().known() if for_players else world.party()
    if not only and (party := common.model_dump(mode="json")):
        whole["party"] = party
    whole["characters"] = list(map(entry, [only] if only else world.sheets(archived_too=True)))
    if traits := needed_traits(world, needed, for_players=for_players):
        whole["traits"] = list(map(written, traits))
    return json.dumps(whole, indent=2, ensure_ascii=False, sort_keys=True) + "\n"


def _unlinked(world: World, effect: Effect) -> Effect:
    """A plain condition is whole without its trait, whose name may be of someone unseen."""
    trait = world.traits.get(effect.trait)
    plain = trait and trait.kind == CONDITION and not (trait.reactions or trait.oddities)
    return replace(effect, trait="") if trait and plain and not trait.reminders else effect


def is_own(document: Any) -> bool:
    return isinstance(document, dict) and document.get("format") == FORMAT


def read_own(world: World, document: Fields) -> tuple[list[Reading], Party | None, SetRules | None]:
    game, characters = str(document.get("game")), document.get("characters")
    if document.get("version") not in (1, "1", VERSION, str(VERSION)):
        raise Refusal("It is in a format that only a newer Weregild knows. Update Weregild.")
    if game.casefold() != world.game.id:
        theirs = game_names().get(game, f"“{game[:20]}”")
        raise Refusal(f"It is for {theirs}, and this campaign plays {world.game.name}.")
    if not isinstance(characters, list):
        raise Refusal("It has no list of “characters”.")
    check_count(len(characters))
    old = str(document["version"]) == "1"
    rules, world = _definitions(world, document.get("traits", [])), world.fork()
    if rules:
        rules.lay_over(world)
    readings = [_character(world, n, entry, old=old) for n, entry in enumerate(characters, 1)]
    party = document.get("party")
    return readings, checked(world.game.party_type, party) if party else None, rules


def _definitions(world: World, entries: object) -> SetRules | None:
    """A trait that the campaign has defined for itself outranks a character's copy of it."""
    own = world.ids("trait")
    traits = tuple(trait for trait in read_traits(world, entries) if trait.id not in own)
    return SetRules(changes={}, traits=traits) if traits else None


def _character(world: World, number: int, entry: object, *, old: bool) -> Reading:
    if not (isinstance(entry, dict) and isinstance(entry.get("sheet"), dict)):
        raise Refusal(f"Character {number} has no “sheet”.")
    name = str(entry["sheet"].get("name", ""))[:80].encode(errors="replace").decode()
    where = f"Character {number}{f' ({name})' * bool(name)}"
    conditions = _state_adapter(world.game)
    try:
        entry = CONVERTERS[world.game.id].character(entry) if old else entry
    except (AttributeError, LookupError, TypeError, ValueError):
        raise Refusal(f"{where}: part of it is not as version 1 wrote it.") from None
    try:
        sheet = world.game.sheet_type.model_validate({**entry["sheet"], "home": None})
        state = conditions.validate_python(entry.get("condition") or {})
        _vet(world, state)
        conditions.dump_json(state)
        for holding in holdings_in(sheet):
            check_holding(world.game.words, world.traits, holding)
    except Refusal as refusal:
        raise Refusal(f"{where}: {refusal}") from None
    except ValidationError as error:
        path = ".".join(str(step)[:40] for step in error.errors()[0]["loc"])
        raise Refusal(f"{where}{f', at {path}' * bool(path)}: {explain(error)}") from None
    except ValueError as error:
        raise Refusal(f"{where}: {str(error)[:200]}.") from None
    own_id = str(entry.get("id") or "")
    try:
        before = baseline.unpack(world, str(entry.get("baseline") or ""))
    except ValueError:
        raise Refusal(
            f"{where}: its “baseline” is damaged. Delete that line to import it without one."
        ) from None
    return Reading(sheet, state, source="own", id=own_id * is_usable_id(own_id), baseline=before)


def _vet(world: World, state: CharacterState) -> None:
    """A condition is made by the rules, so its type has no bounds of its own."""
    for part in (
        state,
        *(part for effect in state.effects for part in (effect.clock, effect.recurrence)),
        *(item for v in vars(state).values() if isinstance(v, tuple) for item in v),
    ):
        for name, value in getattr(part, "__dict__", {}).items():
            if isinstance(value, int) and not 0 <= value < 10**10:
                raise ValueError(f"its condition’s “{name}” cannot be {str(value)[:20]}")
    for effect in state.effects:
        parse_dice(effect.recurrence.dice or "0")
        for change in effect.changes:
            words = world.game.words
            for word in {*change.to} - {*words.targets} | {*change.cost} - {*words.pools, OWN}:
                raise ValueError(f"“{effect.label[:40]}” names “{word[:20]}”, which is unknown")
