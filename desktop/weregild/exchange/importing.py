"""Sets what was read beside what the campaign has, for the GM to see before anything changes."""

from collections import defaultdict
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from pydantic import TypeAdapter

from weregild.core.actions.keeping import ImportSheets, Incoming
from weregild.core.differences import Difference, differences, shown, value_at, with_differences
from weregild.core.errors import Refusal
from weregild.core.numbers import plural
from weregild.core.records import Sheet
from weregild.core.text import folded_name
from weregild.core.validation import checked
from weregild.core.world import PARTY, World
from weregild.exchange.reading import UNNAMED, Reading
from weregild.exchange.sources import Haul
from weregild.exchange.summary import Lines, listed, summary

# These say how the GM runs a character, so a player's copy has no say in them.
_THE_GMS_OWN = ("home", "automatic", "origin", "archived")
_KINDS = {"hero": "hero", "foe": "NPC", "template": "creature"}
_LONGEST_NOTES = 50_000


@dataclass
class Arrival:
    reading: Reading
    sheet: Sheet
    # The character that it is a copy of, if the campaign has one.
    known: str = ""
    differences: list[Difference] = field(default_factory=list)
    # The GM's to change: which of the differences to take, and whether to take any of it.
    taken: set[int] = field(default_factory=set)
    wanted: bool = True
    # One that only shares its name with a character may be someone else.
    apart: bool = False

    @property
    def is_new(self) -> bool:
        return self.apart or not self.known

    @property
    def status(self) -> str:
        if self.is_new:
            return f"new {_KINDS[self.sheet.kind]}"
        if not self.differences:
            return "already here"
        return f"{len(self.taken)} of {plural(len(self.differences), 'difference')} taken"

    @property
    def remarks(self) -> dict[str, list[str]]:
        """By heading."""
        found = {
            "Assumed": self.reading.assumed,
            "Not understood, and kept in the notes": self.reading.unread,
        }
        return {heading: lines for heading, lines in found.items() if lines}

    @property
    def changes_anything(self) -> bool:
        return self.wanted and bool(self.taken or self.is_new)


class Import:
    def __init__(self, world: World, haul: Haul) -> None:
        self._world, self._party = world, haul.party
        self._blank = cache(lambda kind: world.game.read_sheet({"name": "?", "kind": kind}))
        sheets = world.sheets(archived_too=True)
        # Each character answers for one arrival only, so that three raiders stay three.
        claimed = {reading.id for reading in haul.readings}
        self._free = set(sheets)
        self._named: dict[tuple[str, bool], list[str]] = defaultdict(list)
        for who, sheet in sorted(sheets.items(), key=lambda pair: bool(pair[1].home)):
            if who not in claimed and sheet.name != UNNAMED:
                self._named[folded_name(sheet.name), sheet.kind == "template"].append(who)
        self.arrivals = [self._arrival(reading) for reading in haul.readings]

    def _arrival(self, reading: Reading) -> Arrival:
        sheet = _with_unread(reading)
        by_id = reading.id in self._free
        alike = self._named[folded_name(sheet.name), sheet.kind == "template"]
        for who in [reading.id] if by_id else alike[:5]:
            arrival = self._beside(reading, sheet, who)
            # A stat block that shares a name with a foe on the board is not that foe.
            if by_id or not (self._world.sheet(who).home and arrival.taken):
                self._free.discard(who)
                if not by_id:
                    alike.remove(who)
                return arrival
        return Arrival(reading, sheet)

    def _beside(self, reading: Reading, sheet: Sheet, who: str) -> Arrival:
        old = self._world.sheet(who)
        notes = old.notes if sheet.notes in old.notes else sheet.notes
        if old.notes not in notes:
            notes = f"{old.notes}\n\n{notes}"[:_LONGEST_NOTES]
        found = differences(old, sheet.model_copy(update={"notes": notes}), *_THE_GMS_OWN)
        blank = self._blank(sheet.kind).model_dump(mode="json") if found else {}

        def stated(difference: Difference) -> bool:
            """Whether the source says so, and is not just older or short of the column."""
            if reading.id:
                return difference.after is not None
            return difference.after not in (None, "", value_at(blank, difference.steps))

        taken = {number for number, difference in enumerate(found) if stated(difference)}
        return Arrival(reading, sheet, who, found, taken)

    def command(self) -> ImportSheets | None:
        world = self._world
        conditions: TypeAdapter[Any] = TypeAdapter(world.game.condition_type)
        characters, used = [], set(world.ids("sheet"))
        for arrival in self.arrivals:
            reading = arrival.reading
            if not arrival.changes_anything:
                continue
            if not arrival.is_new:
                characters.append(Incoming(id=arrival.known, sheet=self._merged(arrival)))
                continue
            condition = reading.condition and conditions.dump_python(reading.condition, mode="json")
            sheet = arrival.sheet.model_dump(mode="json")
            own_id = "" if reading.id in used else reading.id
            used.add(own_id)
            characters.append(Incoming(id=own_id, sheet=sheet, condition=condition))
        # The campaign's own pool, once it has been used, outranks a copy of it.
        party = self._party if not world.peek(PARTY) and self._party != world.party() else None
        if not characters:
            return None
        return ImportSheets(
            characters=tuple(characters), party=party and party.model_dump(mode="json")
        )

    def _merged(self, arrival: Arrival) -> dict[str, Any]:
        old = self._world.sheet(arrival.known)
        data = with_differences(old, (arrival.differences[n] for n in sorted(arrival.taken)))
        try:
            checked(type(old), data)
        except Refusal as refusal:
            raise Refusal(f"Those differences do not fit {old.name}’s sheet. {refusal}") from None
        return data

    def read(self, arrival: Arrival) -> Lines:
        return summary(self._world, arrival.reading.sheet, arrival.reading.condition)

    @property
    def tally(self) -> str:
        changing = [arrival for arrival in self.arrivals if arrival.changes_anything]
        new = sum(arrival.is_new for arrival in changing)
        counts = {"new": new, "changed": len(changing) - new}
        left = len(self.arrivals) - len(changing)
        counts["left as it is" if left == 1 else "left as they are"] = left
        return ", ".join(f"{count} {word}" for word, count in counts.items() if count)

    def report(self) -> str:
        lines = []
        for arrival in self.arrivals:
            lines.append(f"{arrival.sheet.name}: {arrival.status}")
            read = {label: text.splitlines() for label, text in self.read(arrival).items()}
            lines += [f"  {h}: {listed(items)}" for h, items in (read | arrival.remarks).items()]
            for number, difference in enumerate(arrival.differences):
                lines.append(
                    f"  {'Taken' if number in arrival.taken else 'Not taken'}: {worded(difference)}"
                )
        return "\n".join((*lines, f"In all: {self.tally}."))


def worded(difference: Difference) -> str:
    """Notes only ever grow, so what is added to them says more than before and after."""
    if difference.steps == ("notes",) and difference.after.startswith(difference.before):
        return f"Notes: “{shown(difference.after.removeprefix(difference.before))}” added"
    return str(difference)


def _with_unread(reading: Reading) -> Sheet:
    sheet = reading.sheet
    if not reading.unread:
        return sheet
    notes = "\n".join((*filter(None, [sheet.notes]), "Not read:", *reading.unread))
    if len(notes) > _LONGEST_NOTES:
        raise Refusal(
            f"So much after {sheet.name} was not understood that it would not fit in the notes "
            f"({_LONGEST_NOTES:,} characters). Import the stat blocks without the text around them."
        )
    return sheet.model_copy(update={"notes": notes})
