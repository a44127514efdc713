"""Sets what was read beside what the campaign has, for the GM to see before anything changes."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from operator import attrgetter

from pydantic import TypeAdapter

from weregild.core.asking.log import Line
from weregild.core.commands.characters import ImportSheets, Incoming
from weregild.core.commands.house_rules import SetRules
from weregild.core.errors import Refusal
from weregild.core.numbers import plural
from weregild.core.state.differences import numbered, with_differences
from weregild.core.state.house_rules import sections
from weregild.core.state.records import CharacterState, Kind, Sheet
from weregild.core.state.world import PARTY, World
from weregild.core.text import folded_name
from weregild.core.traits.description import describe
from weregild.core.traits.holders import affected
from weregild.core.validation import checked
from weregild.exchange import baseline, merging
from weregild.exchange.merging import LONGEST_NOTES, Offer
from weregild.exchange.reading import UNNAMED, Flag, Reading
from weregild.exchange.roster.rows import Cells
from weregild.exchange.roster.spreadsheet import has_roster, row_writer
from weregild.exchange.rule_tables import rows_of
from weregild.exchange.sources import ImportBatch

_KINDS = {"hero": "hero", "foe": "NPC", "template": "creature"}
_MOST_NAMESAKES = 20


@dataclass
class Arrival:
    reading: Reading
    # A new character as it will be kept. The GM may change both.
    sheet: Sheet
    state: CharacterState | None
    # The character that it is a copy of, if the campaign has one.
    known: str = ""
    offers: list[Offer] = field(default_factory=list)
    # The GM's to change: which of the offers to take, and whether to take any of it.
    taken: set[int] = field(default_factory=set)
    wanted: bool = True
    # One that only shares its name with a character may be someone else.
    apart: bool = False

    @property
    def flags(self) -> list[Flag]:
        """Those still to check. To change a field answers its flag, if it has only one."""
        parts = Counter(flag.part for flag in self.reading.flags)
        return [
            flag
            for flag in self.reading.flags
            if parts[flag.part] > 1 or not (flag.part and self._has_changed(".".join(flag.part)))
        ]

    def _has_changed(self, part: str) -> bool:
        return bool(attrgetter(part)(self.sheet) != attrgetter(part)(self.reading.sheet))

    @property
    def is_edited(self) -> bool:
        read = _with_unread(self.reading), self.reading.state
        return not self.wanted or (self.sheet, self.state) != read

    def recast(self, kind: Kind) -> None:
        self.sheet = _as_kind(self.sheet, kind)

    @property
    def is_new(self) -> bool:
        return self.apart or not self.known

    @property
    def conflicts(self) -> int:
        return sum(offer.whose == "both" for offer in self.offers)

    @property
    def status(self) -> str:
        if self.is_new:
            return f"new {_KINDS[self.sheet.kind]}" + ", beside a namesake" * self.apart
        if not self.offers:
            return "already here"
        if conflicts := self.conflicts:
            return f"{plural(conflicts, 'conflict')}, {len(self.taken)} of {len(self.offers)} taken"
        return f"{len(self.taken)} of {plural(len(self.offers), 'difference')} taken"

    @property
    def remarks(self) -> dict[str, list[str]]:
        """By heading."""
        # Nothing is assumed for what a known character's row leaves out.
        from_row = self.reading.source == "roster" and not self.is_new
        flagged = {flag.text for flag in self.reading.flags}
        found = {
            "Assumed": [] if from_row else self.reading.assumed,
            "Not understood, and kept in the notes": [
                t for t in self.reading.unread if t not in flagged
            ],
        }
        return {heading: lines for heading, lines in found.items() if lines}

    @property
    def changes_anything(self) -> bool:
        return self.wanted and bool(self.taken or self.is_new)


class Import:
    def __init__(
        self,
        world: World,
        batch: ImportBatch,
        history: Callable[[str], Sequence[Line]] = lambda who: (),
        kind: Kind | None = None,
    ) -> None:
        """`kind` is for each character whose source does not say what it is."""
        before, world = world, world.fork()
        if batch.rules:
            batch.rules.lay_over(world)
        self.world, self._party, self._history = world, batch.party, history
        self._skipped = batch.skipped
        # By name, what becomes of each trait and table that the batch brings.
        self.rule_news = dict(_rule_news(before, world, batch.rules)) if batch.rules else {}
        self._changed_rules = [key for key, _, _ in world.changes()]
        self._rules = batch.rules if self._changed_rules else None
        self._blank = cache(lambda kind: world.game.read_sheet({"name": "?", "kind": kind}))
        sheets = world.sheets(archived_too=True)
        # Each character answers for one arrival only, so that three raiders stay three.
        claimed = {reading.id for reading in batch.readings}
        self._free = set(sheets)
        self._named: dict[tuple[str, bool], list[str]] = defaultdict(list)
        for who, sheet in sorted(sheets.items(), key=lambda pair: bool(pair[1].home)):
            if who not in claimed and sheet.name != UNNAMED:
                self._named[folded_name(sheet.name), sheet.kind == "template"].append(who)
        self.arrivals = [self._arrival(_given_kind(reading, kind)) for reading in batch.readings]

    def _arrival(self, reading: Reading) -> Arrival:
        if reading.id in self._free or reading.id in self.world.game.bestiary:
            self._free.discard(reading.id)
            return self._beside(reading, reading.id)
        alike = self._named[folded_name(reading.sheet.name), reading.sheet.kind == "template"]
        found = None
        for who in alike[:_MOST_NAMESAKES]:
            arrival = self._beside(reading, who)
            if not arrival.offers:
                found = arrival
                break
            # What only shares a name with a foe on the board is not that foe.
            changes = any(offer.whose != "unsaid" for offer in arrival.offers)
            if not (found or (self.world.sheet(who).home and changes)):
                found = arrival
        if found and not found.apart:
            alike.remove(found.known)
        return found or Arrival(reading, _with_unread(reading), reading.state)

    def _beside(self, reading: Reading, who: str) -> Arrival:
        offers = sorted(self._offers(reading, who), key=lambda offer: offer.rank)
        taken = {number for number, offer in enumerate(offers) if offer.whose == "theirs"}
        apart = bool(offers) and reading.source == "stat block"
        return Arrival(
            reading, _with_unread(reading), reading.state, who, offers, taken, apart=apart
        )

    def _offers(self, reading: Reading, who: str) -> list[Offer]:
        old = self.world.sheet(who)
        if reading.over:
            reading = reading.over(old)
            return merging.from_roster(old, _with_unread(reading), reading.stated)
        new = _with_unread(reading)
        if reading.source == "stat block":
            return merging.from_stat_block(old, new, self._blank(new.kind))
        if reading.id == who and (base := baseline.ancestor(self.world, who, reading.baseline)):
            return merging.three_way(old, new, base)
        blank = self._blank(new.kind) if reading.source == "foundry" else None
        return merging.by_history(old, new, self._history(who), blank)

    def command(self) -> ImportSheets | SetRules | None:
        world = self.world
        conditions: TypeAdapter[object] = TypeAdapter(world.game.state_type)
        characters, used, merged = [], set(world.ids("sheet")), set[str]()
        for arrival in self.arrivals:
            reading = arrival.reading
            if not arrival.changes_anything:
                continue
            if not arrival.is_new:
                if arrival.known in merged:
                    raise Refusal(f"Only one of these can be your {arrival.sheet.name}.")
                merged.add(who := arrival.known)
                lineage = baseline.next_lineage(world, who, reading.baseline * (reading.id == who))
                sheet = self._merged(arrival).model_dump(mode="json")
                characters.append(Incoming(id=who, sheet=sheet, lineage=lineage))
                continue
            state = arrival.state and conditions.dump_python(arrival.state, mode="json")
            sheet = arrival.sheet.model_dump(mode="json")
            own_id = "" if reading.id in used else reading.id
            used.add(own_id)
            lineage = baseline.first_lineage(reading.baseline, arrival.sheet) if own_id else None
            characters.append(Incoming(id=own_id, sheet=sheet, condition=state, lineage=lineage))
        # The campaign's own pool, once it has been used, outranks a copy of it.
        party = self._party if not world.peek(PARTY) and self._party != world.party() else None
        if not characters:
            return self._rules
        return ImportSheets(
            characters=tuple(characters),
            party=party and party.model_dump(mode="json"),
            rules=self._rules,
        )

    def _merged(self, arrival: Arrival) -> Sheet:
        old = self.world.sheet(arrival.known)
        taken = (arrival.offers[number].difference for number in sorted(arrival.taken))
        try:
            return checked(type(old), with_differences(old, taken))
        except Refusal as refusal:
            raise Refusal(f"Those differences do not fit {old.name}’s sheet. {refusal}") from None

    @property
    def changes_anything(self) -> bool:
        return bool(self._rules) or any(arrival.changes_anything for arrival in self.arrivals)

    @property
    def rule_tally(self) -> str:
        shelves = Counter[str](shelf for shelf, _ in self._changed_rules)
        nouns = {"trait": "trait", "rule": "table"}
        changed = " and ".join(plural(shelves[s], noun) for s, noun in nouns.items() if shelves[s])
        return changed or "rules that are already in force" * bool(self.rule_news)

    @property
    def tally(self) -> str:
        changing = [arrival for arrival in self.arrivals if arrival.changes_anything]
        new = sum(arrival.is_new for arrival in changing)
        counts = {"new": new, "changed": len(changing) - new}
        left = len(self.arrivals) - len(changing)
        counts["left as it is" if left == 1 else "left as they are"] = left
        words = ", ".join(f"{count} {word}" for word, count in counts.items() if count)
        conflicts = sum(arrival.conflicts for arrival in self.arrivals)
        words = "; ".join(filter(None, (self.rule_tally, words)))
        words += f", with {plural(conflicts, 'conflict')}" * bool(conflicts)
        flagged = sum(bool(arrival.flags) for arrival in changing)
        words += f"; {flagged} to check" * bool(flagged)
        if len(self._skipped) == 1:
            return f"{words}; “{self._skipped[0]}” is no character, and is skipped"
        return words + f"; {len(self._skipped)} skipped, being no characters" * bool(self._skipped)

    def report(self) -> str:
        lines = [f"{name}: {news}" for name, news in self.rule_news.items()]
        write = row_writer(self.world) if has_roster(self.world) else None
        for arrival in self.arrivals:
            lines.append(f"{arrival.sheet.name}: {arrival.status}")
            # A known character's row is not a whole sheet, so it has only its differences to show.
            if write and (arrival.is_new or arrival.reading.source != "roster"):
                cells = write(arrival.reading.sheet, arrival.state or self.world.game.state_type())
                lines += _described(cells)
            lines += [f"  {head}: {' · '.join(items)}" for head, items in arrival.remarks.items()]
            lines += [f"  To check: {flag}" for flag in arrival.flags]
            for number, offer in enumerate([] if arrival.is_new else arrival.offers):
                lines.append(f"  {'Taken' if number in arrival.taken else 'Not taken'}: {offer}")
        return "\n".join((*lines, f"In all: {self.tally}."))


def _rule_news(before: World, after: World, rules: SetRules) -> Iterator[tuple[str, str]]:
    tables = sections(after.game.rulebook)
    names = (*(trait.name for trait in rules.traits), *(tables[key].title for key in rules.changes))
    news = []
    for trait in rules.traits:
        old, kind = before.traits.get(trait.id), after.game.words.all_kinds[trait.kind].lower()
        status = "already here" if old == trait else f"{'changed' if old else 'new'} {kind}"
        whose = affected(before, trait.id) if old and old != trait else ""
        news.append(" ".join(filter(None, (f"{status}.", describe(after, trait), whose))))
    for key in rules.changes:
        same = before.peek(("rule", key)) == after.peek(("rule", key))
        news.append("already in force" if same else _table_news(before, after, key))
    return zip(numbered(names), news, strict=True)


def _table_news(before: World, after: World, key: str) -> str:
    """Names the rows, since a table that comes whole takes the place of the campaign's."""
    old, new = (
        {row["name"]: row for row in rows_of(sections(world.rules)[key].table) if "name" in row}
        for world in (before, after)
    )
    rows = {
        "adds": [name for name in new if name not in old],
        "changes": [name for name in new if old.get(name, new[name]) != new[name]],
        "removes": [name for name in old if name not in new],
    }
    told = (f"{verb} {', '.join(names)}" for verb, names in rows.items() if names)
    return "; ".join(told) or "house rules changed"


def _described(cells: Cells) -> list[str]:
    """A roster's row, with its figures on one line and each of its lists on another."""
    given = {k: " ".join(str(v).split()) for k, v in cells.items() if v not in (None, "")}
    short = {k: v for k, v in given.items() if re.match(r"[+-]?\d", v) and len(v) < 16}
    rest = [
        f"  {k.capitalize()}: {v}" for k, v in given.items() if k not in (*short, "name", "kind")
    ]
    return ["  " + " · ".join(f"{k} {v}" for k, v in short.items()), *rest]


def _as_kind(sheet: Sheet, kind: Kind) -> Sheet:
    """Players roll for heroes, and the program for the rest."""
    changes = {"kind": kind, "automatic": kind != "hero"}
    return sheet if kind == sheet.kind else sheet.model_copy(update=changes)


def _given_kind(reading: Reading, kind: Kind | None) -> Reading:
    unsaid = {
        "stat block": True,
        "foundry": reading.sheet.kind != "hero" != kind,
        "roster": kind == "template" and ("kind",) not in reading.stated,
    }
    if kind and unsaid.get(reading.source):
        return replace(reading, sheet=_as_kind(reading.sheet, kind))
    return reading


def _with_unread(reading: Reading) -> Sheet:
    sheet = reading.sheet
    if not reading.unread:
        return sheet
    notes = "\n".join((*filter(None, [sheet.notes]), "Not read:", *reading.unread))
    if len(notes) > LONGEST_NOTES:
        raise Refusal(
            f"So much after {sheet.name} was not understood that it would not fit in the notes "
            f"({LONGEST_NOTES:,} characters). Import the stat blocks without the text around them."
        )
    return sheet.model_copy(update={"notes": notes})
