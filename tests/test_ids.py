"""Ids are stored in campaigns and files, so none may change or go without a conversion.

The log's events are listed beside tests/core/test_wording.py.
A new id is added to frozen_ids.json by `.venv/bin/python -m tests.test_ids`.
"""

import json
from pathlib import Path
from typing import get_args

import pytest
from pydantic import BaseModel

import weregild.core.commands  # noqa: F401
from weregild.core.commands.command import commands_of
from weregild.core.registry import register
from weregild.core.state.game import load_game
from weregild.core.state.house_rules import sections
from weregild.games import SHIPPED

FROZEN = Path(__file__).with_name("frozen_ids.json")


def fields(model, stem, within=()):
    model.model_rebuild()
    for name, field in model.model_fields.items():
        yield f"{stem}.{name}"
        for kind in (field.annotation, *get_args(field.annotation)):
            if isinstance(kind, type) and issubclass(kind, BaseModel) and kind not in within:
                yield from fields(kind, f"{stem}.{name}", (*within, kind))


def ids(game):
    words, commands = game.words, commands_of(game)
    found = {
        "commands": [
            *commands,
            *(f for name, kind in commands.items() for f in fields(kind, name)),
        ],
        "rulebook": [
            field
            for key, section in sections(game.rulebook).items()
            for field in fields(type(section.table), key)
        ],
        "traits": game.traits,
        "questions": words.questions,
        "phases": [phase.id for phase in game.phases],
        "kinds": words.kinds,
        "targets": words.targets,
        "scopes": words.scopes,
        "circumstances": [*words.circumstances, *words.all_families],
        "events": words.events,
        "scores": words.scores,
        "pools": words.pools,
        "oddities": words.oddities,
    }
    return {kind: sorted(names) for kind, names in found.items()}


@pytest.mark.parametrize("game", [manifest.id for manifest in SHIPPED])
def test_the_ids_are_those_on_record(game):
    assert ids(load_game(game)) == json.loads(FROZEN.read_text("utf-8"))[game]


if __name__ == "__main__":
    register(*SHIPPED)
    every = {manifest.id: ids(load_game(manifest.id)) for manifest in SHIPPED}
    FROZEN.write_text(json.dumps(every, ensure_ascii=False, indent=0) + "\n", "utf-8")
