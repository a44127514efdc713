"""Who is in an encounter: adding and removing combatants, with their labels and keys."""

import re
from typing import Annotated, Any, ClassVar

from pydantic import Field, JsonValue

from weregild.core.asking.table import Table
from weregild.core.commands.command import Command
from weregild.core.commands.several import OnSeveral
from weregild.core.episodes import mounts
from weregild.core.episodes.fight import leave_other_fight
from weregild.core.episodes.fight_rules import fight_rules
from weregild.core.episodes.kind import note_gauges
from weregild.core.episodes.kinds import kind_of
from weregild.core.errors import Refusal
from weregild.core.state.character import Character
from weregild.core.state.keys import free_key
from weregild.core.state.records import Episode, Sheet, Side
from weregild.core.state.world import fight_state_id

MOST_COMBATANTS = 500


def _labels(episode: Episode, name: str, count: int) -> list[str]:
    """A lone foe goes unnumbered, unless its name is taken."""
    pattern = re.compile(rf"{re.escape(name)}(?: (\d+))?", re.IGNORECASE)
    taken = [int(m[1] or 1) for label in episode.labels if (m := pattern.fullmatch(label))]
    if count == 1 and not taken:
        return [name]
    first = max(taken, default=0) + 1
    return [f"{name[:75]} {number}" for number in range(first, first + count)]


def _check_room(table: Table, count: int) -> None:
    if len(table.episode.members) + count > MOST_COMBATANTS:
        raise Refusal(f"An encounter holds at most {MOST_COMBATANTS} combatants.")


def enlist(table: Table, who: str, side: Side, **place: Any) -> Character:
    _check_room(table, 1)
    episode = table.episode
    name = table.world.sheet(who).name
    key = free_key(episode.keys, name)
    episode.members += (who,)
    episode.labels += (name,)
    episode.keys += key
    record = table.game.fight_state_type(key=key, side=side, **place)
    table.world.put(("place", fight_state_id(table.encounter_id, who)), record)
    table.forget(who)
    character: Character = table.character(who)
    if table.under_way:
        note_gauges(table, character)
    if table.running:
        enter(table, character)
    return character


def bring_mount(table: Table, rider: Character) -> None:
    """Seats a rider who has just been enlisted, in a game whose mounts come to fights."""
    if not (rider.sheet.mount and table.is_fight and fight_rules(table.game).mounts_fight):
        return
    who = mounts.mount_id(table.world, rider.sheet)
    if who is None or who == rider.id or table.character(who).state.dead:
        return
    if who not in table.episode.members:
        enlist(table, who, rider.fight.side, hidden=rider.fight.hidden, led=True)
    if not (table.character(who).fight.mount or rider.fight.rider):
        mounts.seat(table, rider, table.character(who))


def enter(table: Table, character: Character) -> None:
    """Brings someone into a running fight without moving the turn."""
    leave_other_fight(table, [character])
    if character.holds_back:
        return
    if character.present and all(turn.who != character.id for turn in table.encounter.turns):
        fight_rules(table.game).arrive(table, character)


def dismiss(table: Table, who: str) -> None:
    """Takes someone off the encounter. A foe that was made for it is deleted."""
    if table.world.has_sheet(who):
        mounts.part_from_all(table, table.character(who))
    kind_of(table).leave(table, who)
    here = fight_state_id(table.encounter_id, who)
    for shelf in ("place", "final_sheet", "final_condition"):
        table.world.put((shelf, here), None)
    if table.world.has_sheet(who) and table.world.sheet(who).home == table.encounter_id:
        table.world.put(("sheet", who), None)
        table.world.put(("condition", who), None)
    table.forget(who)


class _Reinforce(Command):
    allowed_mid_action: ClassVar[bool] = True
    count: Annotated[int, Field(ge=1, le=MOST_COMBATANTS)] = 1
    side: Side = "foes"
    hidden: bool = False
    squad: bool = False

    def model(self, table: Table) -> Sheet:
        raise NotImplementedError

    def label(self, table: Table) -> str:
        return f"Add {self.count} × {self.model(table).name}"

    def run(self, table: Table) -> None:
        model = self.model(table)
        rides = table.is_fight and fight_rules(table.game).mounts_fight
        breed = mounts.breed_of(table.world, model) if rides else None
        _check_room(table, self.count * (2 if breed else 1))
        riders = self._make(table, model)
        for rider, mount in zip(riders, self._make(table, breed) if breed else (), strict=False):
            rider.rewrite(rider.sheet.model_copy(update={"mount": mount.name}))
            mounts.seat(table, rider, mount)

    def _make(self, table: Table, model: Sheet) -> list[Character]:
        labels = _labels(table.episode, model.name, self.count)
        fields = {"kind": "foe", "home": table.encounter_id, "origin": model.name, "mount": ""}
        squad = f"{labels[0]}’s squad" if self.squad else ""
        arrived = []
        for label in labels:
            who = table.new_id()
            sheet = fight_rules(table.game).from_template(table, model)
            table.world.put(("sheet", who), sheet.model_copy(update={**fields, "name": label}))
            arrived.append(enlist(table, who, self.side, hidden=self.hidden, squad=squad))
        if table.running and self.count == 1:
            table.log("arrives", arrived[0])
        elif table.running:
            table.log("several_arrive", arrived[0], count=self.count, last=arrived[-1])
        return arrived


class AddFromTemplate(_Reinforce, id="AddFromTemplate"):
    template: str

    def model(self, table: Table) -> Sheet:
        return table.world.sheet(self.template)


class AddImprovised(_Reinforce, id="AddImprovised"):
    sheet: dict[str, JsonValue]

    def model(self, table: Table) -> Sheet:
        return table.game.sheet_type.model_validate(self.sheet)


class AddCharacter(Command, id="AddCharacter"):
    allowed_mid_action: ClassVar[bool] = True
    who: str
    hidden: bool = False
    ally: bool = False

    def label(self, table: Table) -> str:
        return f"Add {table.character(self.who).name}"

    def run(self, table: Table) -> None:
        sheet = table.world.sheet(self.who)
        if self.who in table.episode.members:
            raise Refusal(f"{sheet.name} is already in this encounter.")
        ours = self.ally or table.character(self.who).travels_with_party
        side: Side = "party" if ours else "foes"
        character = enlist(table, self.who, side, hidden=self.hidden)
        bring_mount(table, character)
        if table.running and character.present:
            table.log("arrives", character)


class RemoveCombatant(OnSeveral, id="RemoveCombatant"):
    allowed_mid_action: ClassVar[bool] = True

    def label(self, table: Table) -> str:
        return f"Remove {self.named(table)}"

    def run(self, table: Table) -> None:
        for character in self.with_mounts(table):
            if table.running:
                table.log("removed", character, secret=True)
            dismiss(table, character.id)
