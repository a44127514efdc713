"""Whatever edit of a rulebook is accepted, the sample can still be played."""

from random import Random

import pytest

from tests.forecasting import sides_standing
from weregild.core.analysis.forecast import play_turn
from weregild.core.asking.play import Script, UnattendedTable
from weregild.core.commands.downtime import PassTime
from weregild.core.commands.encounters import EndFight
from weregild.core.commands.house_rules import SetRules
from weregild.core.episodes.downtime import at_large
from weregild.core.errors import Refusal
from weregild.core.state.game import load_game
from weregild.core.state.house_rules import house_rule, sections
from weregild.core.state.world import World
from weregild.core.text import WEEK
from weregild.core.views.card_text import card_text
from weregild.core.views.status_text import all_due, chips
from weregild.exchange.rule_fields import entries
from weregild.exchange.rule_tables import TableColumns, rows_of
from weregild.reports.summary.account import whole_account
from weregild.reports.summary.pages import summary

GAMES = ("brp", "tor", "fall")
TRIES_FOR_EACH_SECTION = 1
TURNS = 8
TEXTS = ("", "Odd (name), [1] {} #2", "x" * 80, "0", "-9", "100D1000")


def extremes(schema):
    """Values at and beyond the ends of what a field's JSON schema allows."""
    if "anyOf" in schema:
        return [value for member in schema["anyOf"] for value in extremes(member)]
    if "enum" in schema:
        return schema["enum"]
    kind = schema.get("type")
    if kind == "integer":
        return [schema.get("minimum", -(10**6)), schema.get("maximum", 10**6), 0]
    if kind == "array":
        items = extremes(schema.get("items", {}))
        return [[], *([item] * count for item in items for count in (1, 4, 30))]
    return {"boolean": [True, False], "null": [None], "string": [*TEXTS], "object": [{}]}.get(
        kind, []
    )


def fields_of(model):
    return model.model_json_schema()["properties"]


def edits(table, rng):
    """A value goes into a whole column, so that the sample is sure to meet it."""
    for name, schema in fields_of(type(table)).items():
        if name not in ("origin", "rows"):
            yield from ({name: value} for value in extremes(schema))
    if not (rows := rows_of(table)):
        return
    columns = fields_of(TableColumns(table).model)
    for name, schema in columns.items():
        for value in extremes(schema):
            yield {"rows": [row | {name: value} for row in rows]}
    first = "label" if "label" in columns else next(iter(columns))
    for index in {0, len(rows) - 1, rng.randrange(len(rows))}:
        before, row, after = rows[:index], rows[index], rows[index + 1 :]
        yield {"rows": before + after}
        yield {"rows": [row | {"low": 1, "high": table.die} if "low" in row else row]}
        yield from ({"rows": [*before, row | {first: text}, *after]} for text in TEXTS[:3])


def accepted_edits(world, key, rng):
    """Each with the world that it makes."""
    tries = list(edits(sections(world.rules)[key].table, rng))
    rng.shuffle(tries)
    for changes in tries:
        table = UnattendedTable(world.fork(), "", Script("edit"), rng)
        try:
            SetRules(changes={key: changes}).run(table)
        except Refusal:
            continue
        if table.world.house_rules():
            yield changes, table.world


def play(world, fight, rng):
    table = UnattendedTable(world.fork(), fight, Script("play"), rng)
    for _ in range(TURNS):
        if len(sides_standing(table)) > 1:
            play_turn(table)
    assert summary(whole_account(table, [table.lines])).sections
    for character in table.members():
        assert all(chip.text for chip in chips(table, character))
        assert card_text(world.game).facts(character)
    EndFight().run(table)
    table = UnattendedTable(table.world.fork(), "", Script("rest"), rng)
    assert all(due.text for due, _ in all_due(table.world))
    living = tuple(character.id for character in at_large(table) if not character.state.dead)
    if living:
        PassTime(company=living, seconds=2 * WEEK, roll_all=True).run(table)


@pytest.mark.parametrize("game", GAMES)
def test_no_accepted_edit_breaks_play(campaign_file, open_campaign, game):
    campaign = open_campaign(campaign_file(game, sample=True))
    for key in sections(campaign.world.rules):
        rng = Random(key)
        accepted = accepted_edits(campaign.world, key, rng)
        played = 0
        for _, (changes, world) in zip(range(TRIES_FOR_EACH_SECTION), accepted, strict=False):
            try:
                play(world, campaign.current_encounter, rng)
            except Exception as error:
                error.add_note(f"after this edit of {key}: {str(changes)[:400]}")
                raise
            played += 1
        assert played, f"no edit of {key} was accepted"


@pytest.mark.parametrize("game", GAMES)
def test_every_shipped_table_survives_being_written_out_and_pasted_back(game):
    for section in sections(load_game(game).rulebook).values():
        if rows := rows_of(section.table):
            layout = TableColumns(section.table)
            pasted = layout.parse(layout.dump(rows))
            assert house_rule(section, {"rows": pasted}) is None, section.title


def integers(schema):
    if isinstance(schema, dict):
        yield from [schema] * (schema.get("type") == "integer")
        schema = list(schema.values())
    for part in schema if isinstance(schema, list) else ():
        yield from integers(part)


@pytest.mark.parametrize("game", GAMES)
def test_every_number_is_bounded(game):
    numbers = list(integers(type(load_game(game).rulebook).model_json_schema()))
    assert numbers
    assert [number for number in numbers if not {"minimum", "maximum"} <= number.keys()] == []


@pytest.mark.parametrize("game", ["tor", "fall"])
def test_switches_come_first_and_every_figure_has_a_title(game):
    found = sections(load_game(game).rulebook)
    assert next(iter(found)) == "switches"
    for section in found.values():
        shown = entries(type(section.table), "origin", "name", "rows")
        shown += TableColumns(section.table).fields if rows_of(section.table) else []
        assert [e.name for e in shown if not e.model.model_fields[e.name].title] == []


def rows_but(game, key, name, **changes):
    """The section's rows, with that of this name changed, or with no changes left out."""
    rows = rows_of(sections(load_game(game).rulebook)[key].table)
    named = [row for row in rows if name in (row.get("name"), row.get("label"), row.get("level"))]
    kept = [row | changes if row in named else row for row in rows if changes or row not in named]
    return {"rows": kept}


@pytest.mark.parametrize(
    ("game", "key", "name", "changes", "reason"),
    [
        ("tor", "weapons", "Unarmed", {}, "Empty hands need"),
        ("tor", "stances", "Open", {}, "must stay Forward, Open"),
        ("tor", "stances", "Open", {"skill": "Juggling"}, "not Valour, Wisdom or"),
        ("tor", "stances", "Open", {"task": "Prepare Shot"}, "a name of its own"),
        ("tor", "proficiencies", "Axes", {}, "must stay Axes"),
        ("fall", "weapons", "Hand strike", {}, "empty hand needs"),
        ("fall", "weapons", "Battle axe", {}, "counts as “Battle axe”"),
        ("fall", "weapons", "Club", {"nearest": 9}, "reach ends before"),
        ("fall", "ranges", "Bow", {}, "Short bow flies as “Bow”"),
        ("fall", "ranges", "Bow", {"nearest": 400}, "more difficulties than"),
        ("fall", "materials", "Splint", {}, "Rigid armour lists “Splint”"),
        ("fall", "suits", "cap", {"material": "Felt"}, "not in Armour materials"),
        ("fall", "suits", "cap", {"covers": "tail"}, "no body area"),
        ("fall", "parts", "eye", {"row": "monocle"}, "not in the wound tables"),
        ("fall", "areas.human front", "face", {"label": "snout"}, "Front areas has “snout”"),
        ("fall", "damage.slash", "head", {"minor": " , "}, "one result or more"),
        ("fall", "feats", 0, {"faces": [8] * 5}, "at most 4"),
    ],
)
def test_what_the_rules_rely_on_cannot_be_edited_away(game, key, name, changes, reason):
    table = UnattendedTable(World(load_game(game)).fork(), "", Script("edit"), Random(0))
    with pytest.raises(Refusal, match=reason):
        SetRules(changes={key: rows_but(game, key, name, **changes)}).run(table)
