"""An encounter's life: prepared, running, finished."""

from copy import copy
from typing import Any, ClassVar, Literal

from weregild.core import turns
from weregild.core.actions.muster import dismiss, enlist, leave_other_fight
from weregild.core.command import Command
from weregild.core.errors import Refusal
from weregild.core.records import Encounter, Model, Name, Notes
from weregild.core.table import Table
from weregild.core.validation import checked
from weregild.core.world import place_id


class _Writing(Model):
    name: Name
    tactics: Notes = ""
    loot: Notes = ""


def prepare(table: Table[Any], name: str | None) -> str:
    """Makes an encounter that holds the living heroes."""
    number = max((e.number for e in table.world.encounters().values()), default=0) + 1
    key = table.new_id()
    table.world.put(("encounter", key), Encounter(name or f"Encounter {number}", number))
    with table.visiting(key):
        for who, sheet in table.world.sheets().items():
            if sheet.kind == "hero" and not table.world.condition(who).dead:
                enlist(table, who, "party")
    return key


def start(table: Table[Any]) -> None:
    if not table.encounter.members:
        raise Refusal("Nobody is here to fight yet. Add combatants with Ctrl+K.")
    leave_other_fight(table, table.members())
    table.encounter.stage = "running"
    turns.begin_round(table)


class NewEncounter(Command):
    aside: ClassVar[bool] = True
    name: Name | None = None

    def label(self, table: Table[Any]) -> str:
        return "New encounter"

    def run(self, table: Table[Any]) -> None:
        prepare(table, self.name)


class WriteEncounter(Command):
    after_the_fight: ClassVar[bool] = True
    aside: ClassVar[bool] = True
    field: Literal["name", "tactics", "loot"]
    text: str

    def label(self, table: Table[Any]) -> str:
        return f"Change the {self.field} of {table.encounter.name}"

    def run(self, table: Table[Any]) -> None:
        writing = checked(_Writing, {"name": table.encounter.name, self.field: self.text})
        setattr(table.encounter, self.field, getattr(writing, self.field))


class DeleteEncounter(Command):
    encounter: str
    aside: ClassVar[bool] = True

    def label(self, table: Table[Any]) -> str:
        return f"Delete {table.world.encounter(self.encounter).name}"

    def run(self, table: Table[Any]) -> None:
        with table.visiting(self.encounter):
            for who in table.encounter.members:
                dismiss(table, who)
        table.world.put(("encounter", self.encounter), None)


class Next(Command):
    def label(self, table: Table[Any]) -> str:
        if table.encounter.stage == "prepared":
            return "Start the fight"
        acting = table.encounter.acting
        return f"End {table.fighter(acting).name}’s turn" if acting else f"Play round {table.round}"

    def run(self, table: Table[Any]) -> None:
        if table.running:
            turns.advance(table)
        else:
            start(table)


class EndFight(Command):
    def label(self, table: Table[Any]) -> str:
        return "End the fight"

    def run(self, table: Table[Any]) -> None:
        if not table.running:
            raise Refusal("This fight is not running.")
        table.say("The fight ends.")
        for fighter in table.members():
            if not table.world.running_fight_of(fighter.id, table.encounter_id):
                effects = fighter.condition.effects
                fighter.condition.effects = tuple(e for e in effects if e.outlasts_fight)
            here = place_id(table.encounter_id, fighter.id)
            table.world.put(("final_sheet", here), fighter.sheet)
            table.world.put(("final_condition", here), copy(fighter.condition))
        table.encounter.stage = "finished"


class ResumeFight(Command):
    after_the_fight: ClassVar[bool] = True

    def label(self, table: Table[Any]) -> str:
        return "Take up the fight again"

    def run(self, table: Table[Any]) -> None:
        if table.encounter.stage != "finished":
            raise Refusal("This fight has not ended.")
        for who in table.encounter.members:
            if not table.world.has_sheet(who):
                dismiss(table, who)
            for shelf in ("final_sheet", "final_condition"):
                table.world.put((shelf, place_id(table.encounter_id, who)), None)
            table.forget(who)
        leave_other_fight(table, table.members())
        table.encounter.stage = "running"
        table.say("The fight goes on.")


COMMANDS = (NewEncounter, WriteEncounter, DeleteEncounter, Next, EndFight, ResumeFight)
