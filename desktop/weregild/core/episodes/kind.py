"""What makes one kind of episode: its record, and how it starts, moves on and ends."""

from collections.abc import Iterator, Mapping
from copy import copy
from dataclasses import replace
from typing import ClassVar, Generic, Literal, NamedTuple, cast

from typing_extensions import TypeVar

from weregild.core.asking.play import Script
from weregild.core.asking.replay import ReplayTable
from weregild.core.asking.table import Table
from weregild.core.episodes.downtime import at_large
from weregild.core.episodes.fight_rules import fight_rules
from weregild.core.loot.holders import lay_out
from weregild.core.state.character import Character
from weregild.core.state.records import Episode, Sheet
from weregild.core.state.scene import Scene
from weregild.core.state.world import Key, fight_state_id
from weregild.core.traits.pools import refill


class Moment(NamedTuple):
    """Where an episode with turns stands: its time, which only grows, and whose turn it is."""

    time: tuple[int, ...]
    turn: tuple[str, str] | None


class Pace(NamedTuple):
    """How an action moved its episode on when it was first played."""

    after: Moment | None
    # Whether it is the episode's newest, after which the turns may fall as they will.
    newest: bool
    # The dice of the actions that ended each time.
    closers: Mapping[tuple[int, ...], Script]


class Hex(NamedTuple):
    """One place along a road, or in a tally."""

    tone: Literal["muted", "good", "warn", "harm", "info"] = "muted"
    sign: str = ""
    reached: bool = False
    here: bool = False
    tip: str = ""


class Billing(NamedTuple):
    """What heads the players' screen during an episode that has no turns."""

    heading: str
    above: str = ""
    coming: str = ""
    track: tuple[Hex, ...] = ()


C = TypeVar("C", bound=Character, default=Character)


class EpisodeKind(Generic[C]):
    """As it is here, an episode has nothing to do but start and end."""

    record: ClassVar[type[Episode]] = Episode
    noun: ClassVar[str] = "episode"
    # It may stay open for weeks, with whole fights and rests inside it. So undo data is not
    # kept for its sake, and amending it leaves those episodes that are over as they were played.
    interruptible: ClassVar[bool] = True
    # Whether the GM's own conditions can be made to last until the next one.
    ends_conditions: ClassVar[bool] = False

    @property
    def prepared_as(self) -> str:
        """What one is called among the others that the GM has prepared."""
        return self.noun

    def prepare(self, table: Table[C]) -> None:
        """Fills in a new one, once the party is in it."""

    def afresh(self, old: Episode, new: Episode) -> None:
        """Gives the duplicate of one that was played whatever had been prepared."""

    def start(self, table: Table[C]) -> None:
        _refill(table)
        if self.ends_conditions:
            _end_conditions(table)
        for member in table.members():
            note_gauges(table, member)
        table.episode.stage = "running"

    def next_label(self, scene: Scene[C]) -> str:
        """Names the undo step of `advance`."""
        return f"Go on with the {self.noun}"

    def advance(self, table: Table[C]) -> None:
        """What Next does while it runs."""
        self.finish(table)

    def settle(self, table: Table[C]) -> None:
        """Does whatever follows by itself, after any action."""

    def note_edit(self, table: Table[C], member: Character, before: Sheet) -> None:
        """A member's sheet has been edited while it runs."""

    def leave(self, table: Table[C], who: str) -> None:
        """Takes a member off it, who may have been deleted."""
        table.episode.members = tuple(member for member in table.episode.members if member != who)

    def finish(self, table: Table[C]) -> None:
        """Keeps each member as it left them."""
        _refill(table)
        for character in table.members():
            here = fight_state_id(table.encounter_id, character.id)
            table.world.put(("final_sheet", here), character.sheet)
            table.world.put(("final_condition", here), copy(character.state))
        table.episode.stage = "finished"
        lay_out(table.world, table.encounter_id)

    def outcome(self, scene: Scene[C]) -> str:
        """How a finished one went, for the chronicle. The players are given it of their scene."""
        progress = scene.episode.progress
        return f"Finished, at {progress}." if progress else "Finished."

    def resume(self, table: Table[C]) -> None:
        """Takes up one that had finished."""
        table.episode.stage = "running"

    def in_play(self, key: str, episode: Episode) -> Iterator[Key]:
        """The records to read on opening, so that damage is not first found at the table."""
        for who in episode.members if episode.stage != "finished" else ():
            yield from (("sheet", who), ("condition", who), ("place", fight_state_id(key, who)))

    def recap(self, scene: Scene[C]) -> str:
        """Where a running one stands, in a sentence."""
        return f"{scene.episode.status}."

    def veil(self, episode: Episode) -> None:
        """Takes out of the players' copy whatever they may not know."""

    def on_screen(self, scene: Scene[C]) -> Billing:
        """It is given the players' copy of a running one."""
        return Billing(scene.episode.name, scene.episode.status)

    def role(self, scene: Scene[C], character: Character) -> str:
        """A member's part in it, in a word or two."""
        return ""

    def moment(self, scene: Scene[C]) -> Moment | None:
        """None unless it has turns, which an amendment must keep in step."""
        return None

    def catch_up(self, table: ReplayTable, pace: Pace, *, acted: bool) -> None:
        """Takes the place of `settle` when an action is played again."""
        self.settle(cast(Table[C], table))


def note_gauges(scene: Scene, member: Character) -> None:
    """Without what is secret, since the players are shown them too."""
    if member.fight.side == "party":
        state = replace(
            member.state, effects=tuple(e for e in member.state.effects if not e.secret)
        )
        seen = type(member)(scene.world, member.id, member.sheet, state, member.fight)
        member.fight.began_with = tuple(fight_rules(scene.game).gauges(seen).items())


def _end_conditions(table: Table) -> None:
    """For everyone, whether they take part or not."""
    for character in at_large(table):
        for effect in character.state.effects:
            if effect.clock.until == table.episode.kind:
                character.drop(effect)
                table.log("condition_ends", character, name=effect.label, secret=effect.secret)


def _refill(table: Table) -> None:
    """What can be done once in each episode. A fight that is under way keeps its own count."""
    for member in table.members():
        if member.state.spent and not table.world.running_fight_of(member.id):
            refill(member, "episode")
