"""All that a forecast needs of a campaign, copied so that another process can be given it."""

import re
from collections.abc import Mapping
from copy import copy
from dataclasses import dataclass, field
from typing import NamedTuple

from weregild.core.asking.play import Script
from weregild.core.asking.table import Table
from weregild.core.commands.combatants import AddFromTemplate, AddImprovised, dismiss
from weregild.core.commands.command import Command
from weregild.core.episodes.mounts import with_mount
from weregild.core.errors import Refusal
from weregild.core.state.character import Character
from weregild.core.state.game import Game
from weregild.core.state.records import Record, Sheet
from weregild.core.state.scene import Scene
from weregild.core.state.world import PARTY, Key, World, fight_state_id


class Unfinished(NamedTuple):
    """An action that waits on a question, with the answers that it has had."""

    command: Command
    script: Script


@dataclass(frozen=True)
class Lineup:
    encounter: str
    records: Mapping[Key, Record]
    # The names of those on the party's side, by id.
    party: Mapping[str, str]
    # How many of each kind of foe are fit to fight, and how many to try instead.
    foes: Mapping[str, int]
    numbers: Mapping[str, int] = field(default_factory=dict)
    # The bestiary's entry for each kind that has one.
    templates: Mapping[str, str] = field(default_factory=dict)
    unfinished: Unfinished | None = None

    def world(self, game: Game) -> World:
        world = World(game)
        for key, record in self.records.items():
            world.put(key, record)
        return world

    def muster(self, table: Table) -> None:
        """Brings each kind to the number that is being tried. The last to come go first."""
        for kind, number in self.numbers.items():
            present = foes_by_kind(table).get(kind, [])
            more = number - self.foes[kind]
            for foe in present[max(0, len(present) + more) :]:
                for gone in with_mount(table, foe):
                    dismiss(table, gone.id)
            if more > 0 and kind in self.templates:
                AddFromTemplate(template=self.templates[kind], count=more).run(table)
            elif more > 0:
                sheet = next(f.sheet for f in table.members() if _kind(f.sheet) == kind)
                AddImprovised(sheet=sheet.model_dump(mode="json"), count=more).run(table)


def _kind(sheet: Sheet) -> str:
    return sheet.origin if sheet.home and sheet.origin else re.sub(r" \d+$", "", sheet.name)


def _carries(scene: Scene, mount: Character) -> bool:
    """A mount comes and goes with its rider, and is counted apart only if it fights on alone."""
    who = mount.fight.rider
    ridden = bool(who and who in scene.episode.members and not scene.character(who).beaten)
    return ridden or mount.fight.led


def foes_by_kind(scene: Scene) -> dict[str, list[Character]]:
    kinds: dict[str, list[Character]] = {}
    for character in scene.members():
        if character.fight.side == "foes" and not (character.beaten or _carries(scene, character)):
            kinds.setdefault(_kind(character.sheet), []).append(character)
    return kinds


def line_up(world: World, encounter_id: str, unfinished: Unfinished | None = None) -> Lineup:
    scene = Scene(world, encounter_id)
    name = scene.encounter.name
    if scene.encounter.stage == "finished":
        raise Refusal(f"“{name}” is finished, so there is nothing to forecast.")
    party = [
        f for f in scene.members() if f.present and f.fight.side == "party" and not f.fight.led
    ]
    foes = {kind: len(found) for kind, found in foes_by_kind(scene).items()}
    if not foes or all(hero.beaten for hero in party):
        lacking = "hero" if foes else "foe"
        raise Refusal(
            f"“{name}” needs someone fit to fight on each side, and has no such {lacking}."
        )
    templates = {sheet.name: key for key, sheet in world.templates().items() if sheet.name in foes}
    keys: list[Key] = [("encounter", encounter_id), PARTY]
    keys += [("rule", key) for key in world.ids("rule")]
    keys += [("trait", key) for key in world.ids("trait")]
    keys += [("sheet", key) for key in templates.values()]
    breeds = {world.sheet(key).mount for key in templates.values()}
    keys += [("sheet", key) for key, sheet in world.templates().items() if sheet.name in breeds]
    for who in scene.encounter.members:
        keys += [("sheet", who), ("condition", who), ("place", fight_state_id(encounter_id, who))]
    records = {key: copy(record) for key in keys if (record := world.peek(key))}
    names = {hero.id: hero.name for hero in party}
    return Lineup(encounter_id, records, names, foes, {}, templates, unfinished)
