"""Preparing loot, sharing it out, and handing things from one holder to another."""

from dataclasses import replace
from typing import Annotated, ClassVar

from pydantic import Field, JsonValue

from weregild.core.asking.table import Table
from weregild.core.commands.command import Command
from weregild.core.errors import Refusal
from weregild.core.loot import holders
from weregild.core.loot.holders import FOUND, PURSE
from weregild.core.state.character import Character
from weregild.core.state.loot import Thing, ThingKind, stacked
from weregild.core.state.model import Phrase

MOST = 999_999_999
# Leaves room on a sheet for the count after it.
LONGEST_NAME = 68


class _OfThing(Command):
    allowed_mid_action: ClassVar[bool] = True
    kind: ThingKind
    name: Annotated[Phrase, Field(min_length=1)]
    count: Annotated[int, Field(ge=1, le=MOST, title="How many")] = 1

    @property
    def words(self) -> str:
        return Thing(self.kind, self.name, self.count).in_a_sentence


class AddLoot(_OfThing, id="AddLoot"):
    """To the episode, or outside any to what the party has found, or else to its purse."""

    figures: dict[str, JsonValue] = Field(default_factory=dict)
    to_purse: bool = False

    def label(self, table: Table) -> str:
        return f"Add {self.words} to the {'purse' if self.to_purse else 'loot'}"

    def run(self, table: Table) -> None:
        if self.kind in ("coin", "plain") and len(self.name) > LONGEST_NAME:
            raise Refusal(f"A thing’s name can have at most {LONGEST_NAME} characters.")
        if self.kind == "item" and self.figures.get("trait") not in table.world.traits:
            raise Refusal(f"The Library has no item called “{self.name}”.")
        thing = Thing(self.kind, self.name, self.count, self.figures)
        if table.encounter_id and not self.to_purse:
            spoils = table.episode.spoils
            table.episode.spoils = replace(spoils, prepared=stacked((*spoils.prepared, thing)))
        else:
            add_loot(table, [thing], PURSE if self.to_purse else FOUND)


def add_loot(table: Table, things: list[Thing], holder: str = FOUND) -> None:
    """For any rule by which the party comes by something, such as a hoard."""
    holders.put(table, holder, things)
    table.log("loot_found", things=[thing.in_a_sentence for thing in things], kept=holder == PURSE)


class RemoveLoot(_OfThing, id="RemoveLoot"):
    """From what an episode is prepared with."""

    def label(self, table: Table) -> str:
        return f"Remove {self.words} from the loot"

    def run(self, table: Table) -> None:
        spoils = table.episode.spoils
        left, _ = holders.without(spoils.prepared, self.kind, self.name, self.count)
        table.episode.spoils = replace(spoils, prepared=left)


def _person(table: Table, holder: str) -> Character | None:
    if holder in (PURSE, FOUND, "") or table.world.has_episode(holder):
        return None
    character = table.character(holder)
    if character.sheet.kind == "template":
        raise Refusal(f"{character.name} is an entry in the bestiary, and owns nothing.")
    return character


class Give(_OfThing, id="Give"):
    source: str
    # A character or the purse. Blank is nobody: it is spent or thrown away.
    other: str

    def label(self, table: Table) -> str:
        if not self.other:
            return f"Part with {self.words}"
        return f"Give {self.words} to {holders.name_of(table.world, self.other)}"

    def run(self, table: Table) -> None:
        if self.source == self.other:
            raise Refusal("That is where it is already.")
        giver, taker = _person(table, self.source), _person(table, self.other)
        things = holders.take(table, self.source, self.kind, self.name, self.count)
        if self.other:
            holders.put(table, self.other, things)
        words = Thing(self.kind, self.name, self.count, things[0].figures).in_a_sentence
        if taker and giver:
            table.log("handed_over", giver, taker, thing=words)
        elif taker:
            table.log("loot_taken", taker, thing=words, purse=self.source == PURSE)
        else:
            table.log("put_away", giver, thing=words, kept=bool(self.other))


class SplitCoin(Command, id="SplitCoin"):
    """Equal shares of every kind of coin that is there. What is left over goes in the purse."""

    allowed_mid_action: ClassVar[bool] = True
    source: str
    company: tuple[str, ...]

    def label(self, table: Table) -> str:
        return "Split the coin"

    def run(self, table: Table) -> None:
        people = [who for key in dict.fromkeys(self.company) if (who := _person(table, key))]
        coins = [thing for thing in holders.on_show(table, self.source) if thing.kind == "coin"]
        if not people:
            raise Refusal("Tick at least one character to have a share.")
        if not coins:
            raise Refusal("There is no coin to split.")
        for coin in coins:
            share, over = divmod(coin.count, len(people))
            holders.take(table, self.source, "coin", coin.name, coin.count)
            for person in people:
                holders.put(table, person.id, [coin.times(share)])
            holders.put(table, PURSE, [coin.times(over)])
            if share:
                table.log("coin_split", thing=str(coin), company=people, share=share, over=over)
            elif self.source != PURSE:
                table.log("put_away", thing=str(coin), kept=True)


class LeaveLoot(Command, id="LeaveLoot"):
    allowed_mid_action: ClassVar[bool] = True
    source: str

    def label(self, table: Table) -> str:
        return "Leave the rest of the loot"

    def run(self, table: Table) -> None:
        if self.source not in holders.waiting(table.world):
            raise Refusal("That loot is no longer waiting.")
        holders.leave(table.world, self.source)
