"""Turns records, drafts and log lines into the JSON that is stored, and back."""

from dataclasses import dataclass
from functools import cache
from typing import Any

from pydantic import JsonValue, TypeAdapter
from pydantic_core import from_json

from weregild.core.asking.log import Line
from weregild.core.asking.play import Script
from weregild.core.commands.command import Command, commands_of
from weregild.core.episodes.kinds import kinds_of
from weregild.core.state.calendar import Calendar
from weregild.core.state.chronicle import CampaignNotes, Night
from weregild.core.state.game import Game
from weregild.core.state.loot import Purse
from weregild.core.state.records import HouseRule, Lineage, Record
from weregild.core.state.trait import Trait


@dataclass
class Draft:
    """An action with the answers that it has had so far. A finished one is kept in the journal."""

    command: str
    arguments: dict[str, JsonValue]
    script: Script
    # The newest journal entry when the action began.
    after_entry: int = 0
    # The entry that was undone to reopen this action, and is redone if it is abandoned.
    reopens: int | None = None
    # When it was finished, for the chronicle. Format 0001 did not say.
    played: int = 0


@cache
def _adapter(kind: type) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def dump(value: Record | Draft | Line) -> str:
    kind: type = type(value)
    return _adapter(kind).dump_json(value).decode()


def load_draft(text: str) -> Draft:
    draft: Draft = _adapter(Draft).validate_json(text)
    return draft


def load_line(text: str) -> Line:
    line: Line = _adapter(Line).validate_json(text)
    return line


def load_record(game: Game, shelf: str, text: str) -> Record:
    kinds: dict[str, type] = {
        "sheet": game.sheet_type,
        "condition": game.state_type,
        "place": game.fight_state_type,
        "party": game.party_type,
        "rule": HouseRule,
        "trait": Trait,
        "lineage": Lineage,
        "calendar": Calendar,
        "night": Night,
        "notes": CampaignNotes,
        "purse": Purse,
    }
    if shelf == "encounter":
        kinds[shelf] = kinds_of(game)[from_json(text)["kind"]].record
    record: Record = _adapter(kinds[shelf.removeprefix("final_")]).validate_json(text)
    return record


def load_command(game: Game, draft: Draft) -> Command:
    return commands_of(game)[draft.command].model_validate(draft.arguments)
