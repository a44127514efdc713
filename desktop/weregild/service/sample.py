"""Fills a new campaign with a party, a fight under way and other episodes prepared."""

from pathlib import Path
from random import Random

from weregild.core.analysis.forecast import play_turn
from weregild.core.asking.play import Script, UnattendedTable
from weregild.core.chronicle.nights import now
from weregild.core.chronicle.writing import enter
from weregild.core.commands.combatants import AddFromTemplate
from weregild.core.commands.command import commands_of
from weregild.core.commands.encounters import prepare, start
from weregild.core.commands.loot import AddLoot
from weregild.core.episodes import turns
from weregild.core.resources import read_toml
from weregild.core.state.model import Fields
from weregild.core.state.world import PARTY
from weregild.service.campaign import Campaign


def create_sample(path: Path, game_id: str) -> Campaign:
    campaign = Campaign.create(path, game_id)
    sample = read_toml(campaign.game.folder / "sample.toml")
    world = campaign.world.fork()
    table = UnattendedTable(world, "", Script("sample"), Random(sample["seed"]))
    for hero in sample["heroes"]:
        world.put(("sheet", table.new_id()), campaign.game.read_sheet(hero))
    if "party" in sample:
        world.put(PARTY, campaign.game.party_type.model_validate(sample["party"]))
    fights = [_prepare(table, entry) for entry in sample["encounters"]]
    for entry in sample.get("episodes", ()):
        _set_up(table, entry)
    with campaign.journal.transaction(), table.visiting(fights[0]):
        start(table)
        turns.settle(table)
        while table.round < 2 or not _hero_is_acting(table):
            play_turn(table)
            # An entry for each turn, so that the log reads as it would after real play.
            campaign.journal.commit("Sample", fights[0], "", [], table.lines)
            table.said = []
        enter(campaign.world, world, fights[0], [], now())
        campaign.journal.commit("Sample", fights[0], "", world.changes(), [])
        campaign.journal.forget_history()
        campaign.set_bookmark("encounter", fights[0])
    return campaign


def _prepare(table: UnattendedTable, entry: Fields) -> str:
    key = prepare(table, entry["name"])
    with table.visiting(key):
        table.encounter.tactics = entry.get("tactics", "")
        table.encounter.loot = entry.get("loot", "")
        for thing in entry.get("spoils", ()):
            AddLoot(**thing).run(table)
        for foes in entry["foes"]:
            AddFromTemplate(**{**foes, "template": f"bestiary-{foes['template']}"}).run(table)
        for character in table.members():
            for field, value in entry.get("places", {}).get(character.name, {}).items():
                setattr(character.fight, field, value)
    return key


def _set_up(table: UnattendedTable, entry: Fields) -> None:
    with table.visiting(prepare(table, entry["name"], entry["kind"])):
        table.episode.tactics = entry.get("tactics", "")
        for given in entry["commands"]:
            fields = {name: value for name, value in given.items() if name != "id"}
            commands_of(table.game)[given["id"]].model_validate(fields).run(table)


def _hero_is_acting(table: UnattendedTable) -> bool:
    acting = table.encounter.acting
    return acting is not None and table.character(acting).sheet.kind == "hero"
