"""The pages on traits say what the program takes."""

import re
from pathlib import Path

import pytest

from weregild.core.registry import GAMES
from weregild.core.state.game import load_game
from weregild.core.state.world import World
from weregild.exchange.house_rules import rules_in

DOCS = Path(__file__).parents[2] / "docs"


def quoted(words):
    return ", ".join(f"`{word}`" for word in words)


def table_of_words(game):
    words, takers = game.words, {}
    for name, target in words.targets.items():
        takers.setdefault((target.is_roll, target.takes), []).append(name)
    families = [
        quoted([f"{name}:"]) + f" with {quoted(family.values or ())}" * bool(family.values)
        for name, family in words.families.items()
    ]
    rows = {
        "Kinds": quoted(words.all_kinds),
        **{
            f"{'Rolls' if is_roll else 'Figures'} that take {quoted(takes)}": quoted(names)
            for (is_roll, takes), names in takers.items()
        },
        "Circumstances": "; ".join((quoted(words.circumstances), *families)),
        "Events": quoted(words.events),
        "Scores": quoted(words.scores),
        "Pools": quoted(words.pools),
        "Steps": quoted((*words.steps, *["drain"] * bool(words.pools), "apply", "lift")),
        "Bars": quoted(words.bars),
        "Oddities": "; ".join(
            f"`{name}`" + f" with {quoted(model.model_fields)}" * bool(model.model_fields)
            for name, model in words.oddities.items()
        ),
    }
    lines = "".join(f"| {what} | {listed} |\n" for what, listed in rows.items() if listed)
    return f'### {game.name}\n\n| `game = "{game.id}"` | Words |\n| --- | --- |\n{lines}\n'


@pytest.mark.parametrize("game", GAMES)
def test_each_games_table_has_all_its_words_and_no_others(game):
    table = table_of_words(load_game(game))
    assert table in (DOCS / "dev/traits.md").read_text("utf-8"), f"It should have:\n{table}"


@pytest.mark.parametrize(
    ("page", "number", "game", "traits"),
    [("traits.md", 0, "tor", 1), ("traits.md", 1, "brp", 0), ("dev/traits.md", 0, "tor", 2)],
)
def test_the_examples_import(page, number, game, traits):
    examples = re.findall(r"```toml\n(.*?)```", (DOCS / page).read_text("utf-8"), re.DOTALL)
    assert len(rules_in(World(load_game(game)), examples[number]).traits) == traits
