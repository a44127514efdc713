"""An episode's life: prepared, running, finished."""

from dataclasses import replace
from itertools import count
from typing import ClassVar, Literal

from weregild.core.asking.questions import Choice, Option
from weregild.core.asking.table import Dropped, Table
from weregild.core.chronicle.nights import is_past
from weregild.core.commands.combatants import MOST_COMBATANTS, bring_mount, dismiss, enlist
from weregild.core.commands.command import Command
from weregild.core.episodes import leftovers
from weregild.core.episodes.kinds import kind_of, kinds_of
from weregild.core.errors import Refusal
from weregild.core.state.model import Model, Name, Notes
from weregild.core.state.records import Encounter, Leftover
from weregild.core.state.scene import Scene
from weregild.core.state.world import fight_state_id
from weregild.core.validation import checked


class _Writing(Model):
    name: Name
    tactics: Notes = ""
    loot: Notes = ""


def prepare(table: Table, name: str | None, kind: str = Encounter.kind) -> str:
    """Makes an episode that holds the living heroes and those who go with them."""
    others = table.world.episodes().values()
    number = max((e.number for e in others), default=0) + 1
    key, rules = table.new_id(), kinds_of(table.game)[kind]
    noun, taken = rules.prepared_as, {e.name for e in others}
    names = (
        f"{noun[0].upper()}{noun[1:]} {n}" for n in count(1 + sum(e.kind == kind for e in others))
    )
    name = name or next(free for free in names if free not in taken)
    table.world.put(("encounter", key), rules.record(name, number))
    party = []
    for who, sheet in table.world.sheets().items():
        state = table.world.state(who)
        if (sheet.kind == "hero" or state.with_party) and not state.dead:
            party.append(who)
    if len(party) > MOST_COMBATANTS:
        raise Refusal(
            f"An encounter holds at most {MOST_COMBATANTS} combatants, and a new one starts with "
            f"the whole party of {len(party):,}. Archive those who are not playing."
        )
    with table.visiting(key):
        # Riders have the first pick of the keys.
        steeds = {table.world.sheet(who).mount for who in party}
        for who in sorted(party, key=lambda who: table.world.sheet(who).name in steeds):
            enlist(table, who, "party")
        for who in party:
            bring_mount(table, table.character(who))
        rules.prepare(table)
    return key


def start(table: Table) -> None:
    kind_of(table).start(table)


class NewEncounter(Command, id="NewEncounter"):
    allowed_mid_action: ClassVar[bool] = True
    name: Name | None = None
    kind: str = Encounter.kind

    def label(self, table: Table) -> str:
        return f"New {kinds_of(table.game)[self.kind].prepared_as}"

    def run(self, table: Table) -> None:
        prepare(table, self.name, self.kind)


class WriteEncounter(Command, id="WriteEncounter"):
    after_the_fight: ClassVar[bool] = True
    allowed_mid_action: ClassVar[bool] = True
    field: Literal["name", "tactics", "loot"]
    text: str

    def label(self, table: Table) -> str:
        what = "notes" if self.field == "tactics" and not table.is_fight else self.field
        return f"Change the {what} of {table.episode.name}"

    def run(self, table: Table) -> None:
        writing = checked(_Writing, {"name": table.episode.name, self.field: self.text})
        record = table.encounter if self.field == "loot" else table.episode
        setattr(record, self.field, getattr(writing, self.field))


class DeleteEncounter(Command, id="DeleteEncounter"):
    encounter: str
    allowed_mid_action: ClassVar[bool] = True

    def label(self, table: Table) -> str:
        return f"Delete {table.world.episode(self.encounter).name}"

    def run(self, table: Table) -> None:
        with table.visiting(self.encounter):
            for who in table.episode.members:
                dismiss(table, who)
        table.world.put(("encounter", self.encounter), None)


class Next(Command, id="Next"):
    moves_on: ClassVar[bool] = True

    def label(self, table: Table) -> str:
        kind = kind_of(table)
        prepared = table.episode.stage == "prepared"
        return f"Start the {kind.noun}" if prepared else kind.next_label(table)

    def run(self, table: Table) -> None:
        if table.episode.stage == "running":
            kind_of(table).advance(table)
        else:
            start(table)


class EndFight(Command, id="EndFight"):
    """Ends an episode of any kind."""

    def label(self, table: Table) -> str:
        return f"End the {kind_of(table).noun}"

    def run(self, table: Table) -> None:
        if table.episode.stage != "running":
            raise Refusal(f"This {kind_of(table).noun} is not running.")
        kind_of(table).finish(table)


class CarryOver(Command, id="CarryOver"):
    """Changes one line of the list of what a finished fight left behind."""

    after_the_fight: ClassVar[bool] = True
    allowed_mid_action: ClassVar[bool] = True
    index: int
    kept: bool

    def _leftover(self, table: Table) -> Leftover:
        listed = table.encounter.leftovers
        if not 0 <= self.index < len(listed):
            raise Refusal("That is no longer on the list.")
        return listed[self.index]

    def label(self, table: Table) -> str:
        leftover = self._leftover(table)
        words = leftovers.told(table.character(leftover.who).name, leftover)
        return f"{'Carry' if self.kept else 'Do not carry'} over “{words}”"

    def run(self, table: Table) -> None:
        if (old := self._leftover(table)).kept == self.kept:
            return
        new, listed = replace(old, kept=self.kept), list(table.encounter.leftovers)
        listed[self.index] = new
        table.encounter.leftovers = tuple(listed)
        # Both the character as they are now, and as the fight's record shows them.
        leftovers.settle(table, Scene(table.world).character(new.who), new)
        here, world = fight_state_id(table.encounter_id, new.who), table.world
        recorded = Scene(world.fork(), table.encounter_id).character(new.who)
        leftovers.settle(table, recorded, new)
        world.put(("final_sheet", here), recorded.sheet)
        world.put(("final_condition", here), recorded.state)


class ResumeFight(Command, id="ResumeFight"):
    after_the_fight: ClassVar[bool] = True

    def label(self, table: Table) -> str:
        return f"Take up the {kind_of(table).noun} again"

    def run(self, table: Table) -> None:
        if table.episode.stage != "finished":
            raise Refusal(f"This {kind_of(table).noun} has not ended.")
        _confirm_rewriting(table)
        for who in table.episode.members:
            if not table.world.has_sheet(who):
                dismiss(table, who)
            for shelf in ("final_sheet", "final_condition"):
                table.world.put((shelf, fight_state_id(table.encounter_id, who)), None)
            table.forget(who)
        kind_of(table).resume(table)


def _confirm_rewriting(table: Table) -> None:
    """Once play has gone on, ending it a second time cannot end it as it was."""
    world = table.world
    still_here = (one for one in table.members() if world.has_sheet(one.id))
    losses = {
        "today’s figures will replace those that it ended with": any(
            one.state != world.state(one.id) for one in still_here
        ),
        "the chronicle will move its result to tonight": is_past(world, table.encounter_id),
    }
    if lost := " and ".join(words for words, holds in losses.items() if holds):
        options = (
            Option(True, "yes", "Take it up anyway"),
            Option(False, "no", "Leave it", detail="J amends it as it stands"),
        )
        title = f"Play has gone on since “{table.episode.name}” ended"
        choice = Choice(title, options, "no", f"If you take it up, {lost}.")
        if not table.choose(None, "take up", choice):
            raise Dropped(f"{title}.")
