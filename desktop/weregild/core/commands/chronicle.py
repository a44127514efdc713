"""What the GM does to the chronicle: a line of their own, longer notes, and where nights part."""

from dataclasses import replace
from typing import Annotated, ClassVar

from pydantic import StringConstraints

from weregild.core.asking.table import Table
from weregild.core.chronicle.nights import NOTES, night, night_ids, unbroken_mark
from weregild.core.commands.command import Command
from weregild.core.errors import Refusal
from weregild.core.state.chronicle import CampaignNotes, Night, night_id
from weregild.core.validation import checked

LONGEST_LINE = 1000


class WriteLine(Command, id="WriteLine"):
    allowed_mid_action: ClassVar[bool] = True
    text: Annotated[str, StringConstraints(min_length=1, max_length=LONGEST_LINE)]
    secret: bool = False

    def label(self, table: Table) -> str:
        return "Write a secret line" if self.secret else "Write a line"

    def run(self, table: Table) -> None:
        text = " ".join(self.text.split())
        table.log("own_line", text=text, kept=self.secret, secret=self.secret)


class WriteNotes(Command, id="WriteNotes"):
    allowed_mid_action: ClassVar[bool] = True
    # Blank for the campaign's.
    night: str = ""
    text: str

    def label(self, table: Table) -> str:
        return f"Change the {'night' if self.night else 'campaign'}’s notes"

    def run(self, table: Table) -> None:
        notes = checked(CampaignNotes, {"text": self.text})
        if self.night:
            written = night(table.world, self.night).model_copy(update={"notes": notes.text})
            table.world.put(("night", self.night), written)
        else:
            table.world.put(NOTES, notes)


class JoinNight(Command, id="JoinNight"):
    allowed_mid_action: ClassVar[bool] = True
    night: str

    def label(self, table: Table) -> str:
        return "Join two game nights"

    def run(self, table: Table) -> None:
        world = table.world
        later, keys = night(world, self.night), night_ids(world)
        if self.night == keys[0]:
            raise Refusal("This is the first game night, so there is none to join it to.")
        key = keys[keys.index(self.night) - 1]
        earlier = night(world, key)
        marks = [mark for mark in earlier.marks if mark.topic != "end"]
        for mark in later.marks:
            if mark.topic == "episode" and (begun := unbroken_mark(marks, mark.episode)):
                marks[marks.index(begun)] = replace(begun, goes_on=mark.goes_on)
            else:
                marks.append(mark)
        text = "\n\n".join(filter(None, (earlier.notes, later.notes)))
        notes = checked(CampaignNotes, {"text": text}).text
        world.put(("night", key), Night(played=later.played, marks=tuple(marks), notes=notes))
        world.put(("night", self.night), None)


class SplitNight(Command, id="SplitNight"):
    allowed_mid_action: ClassVar[bool] = True
    night: str
    # The mark with which the new night begins.
    at: int

    def label(self, table: Table) -> str:
        return "Split a game night"

    def run(self, table: Table) -> None:
        whole = night(table.world, self.night)
        first = tuple(mark for mark in whole.marks if mark.at < self.at)
        if not (first and (rest := whole.marks[len(first) :])):
            raise Refusal("That would leave one of the two nights empty.")
        kept = Night(played=first[-1].at, marks=first, notes=whole.notes)
        table.world.put(("night", self.night), kept)
        new = Night(played=max(whole.played, rest[0].at), marks=rest)
        table.world.put(("night", night_id(rest[0].at)), new)
