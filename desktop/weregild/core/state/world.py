"""A campaign's records, and working copies of them that copy only what is touched."""

from collections.abc import Mapping
from dataclasses import is_dataclass
from functools import cache
from typing import Literal, NamedTuple, TypeVar, cast

from weregild.core.errors import Refusal
from weregild.core.memo import altered
from weregild.core.state.calendar import Calendar
from weregild.core.state.game import Game
from weregild.core.state.house_rules import overlaid
from weregild.core.state.records import (
    CharacterState,
    Encounter,
    Episode,
    FightState,
    HouseRule,
    Party,
    Record,
    Sheet,
)
from weregild.core.state.rulebook import Rulebook
from weregild.core.state.trait import Trait
from weregild.core.text import folded_name, natural_order

# "encounter" holds episodes of every kind. The "final" shelves keep members as one left them.
Shelf = Literal[
    "sheet",
    "condition",
    "place",
    "encounter",
    "final_sheet",
    "final_condition",
    "party",
    "rule",
    "trait",
    "lineage",
    "calendar",
    "night",
    "notes",
    "purse",
]
Key = tuple[Shelf, str]
E = TypeVar("E", bound=Episode)
PARTY: Key = ("party", "heroes")
CALENDAR: Key = ("calendar", "campaign")


class Change(NamedTuple):
    key: Key
    before: Record | None
    after: Record | None


def fight_state_id(encounter: str, who: str) -> str:
    return f"{encounter}/{who}"


class World:
    def __init__(self, game: Game, base: "World | None" = None) -> None:
        self.game = game
        self._rules: Rulebook | None = base.rules if base else None
        self._traits: Mapping[str, Trait] | None = base.traits if base else None
        self._base = base
        self._records: dict[Key, Record | None] = {}
        # The episodes among them.
        self._episodes: dict[str, None] = {}

    def fork(self) -> "World":
        return World(self.game, self)

    @property
    def rules(self) -> Rulebook:
        """The game's rulebook with the campaign's house rules on top."""
        if self._rules is None:
            self._rules = overlaid(self.game.rulebook, self.house_rules())
        return self._rules

    @property
    def traits(self) -> Mapping[str, Trait]:
        """The game's own, with the campaign's on top, by id."""
        if self._traits is None:
            own = {key: cast(Trait, self.peek(("trait", key))) for key in self.ids("trait")}
            self._traits = self.game.traits | own if own else self.game.traits
        return self._traits

    def trait_named(self, name: str) -> Trait | None:
        """The campaign's own comes before one that ships."""
        found = (t for t in reversed(list(self.traits.values())) if not t.archived)
        return next((t for t in found if folded_name(t.name) == folded_name(name)), None)

    def house_rules(self) -> dict[str, HouseRule]:
        return {key: cast(HouseRule, self.peek(("rule", key))) for key in self.ids("rule")}

    def party(self) -> Party:
        return cast(Party, self.peek(PARTY) or _untouched(self.game.party_type))

    def calendar(self) -> Calendar:
        return cast(Calendar, self.peek(CALENDAR) or Calendar())

    def peek(self, key: Key) -> Record | None:
        """The record, for reading only."""
        if key in self._records or self._base is None:
            return self._records.get(key)
        return self._base.peek(key)

    def get(self, key: Key) -> Record | None:
        if key in self._records:
            return self._records[key]
        record = self.peek(key)
        if self._base and is_dataclass(record):
            record = self._records[key] = altered(record)
            if key[0] == "encounter":
                self._episodes[key[1]] = None
        return record

    def put(self, key: Key, record: Record | None) -> None:
        self._records[key] = record
        if key[0] == "encounter":
            self._episodes[key[1]] = None
        elif key[0] == "rule":
            self._rules = None
        elif key[0] == "trait":
            self._traits = None

    def ids(self, shelf: Shelf) -> list[str]:
        names = dict.fromkeys(self._base.ids(shelf) if self._base else (), True)
        names |= {key[1]: bool(record) for key, record in self._records.items() if key[0] == shelf}
        return [name for name, held in names.items() if held]

    def is_read(self, key: Key) -> bool:
        """Whether the record is at hand, and not still as its file had it."""
        return key in self._records or self._base is None or self._base.is_read(key)

    def changes(self) -> list[Change]:
        assert self._base, "only a working copy has changes"
        unhurt = self.game.state_type()
        found = []
        for key, after in self._records.items():
            before = self._base.peek(key)
            if key[0] == "condition" and before is None and after == unhurt:
                continue
            if before != after:
                found.append(Change(key, before, after))
        return found

    def picture(self, digest: str) -> bytes:
        """A small square PNG or JPEG, or nothing."""
        return self._base.picture(digest) if self._base else b""

    def has_sheet(self, who: str) -> bool:
        return bool(self.peek(("sheet", who))) or who in self.game.bestiary

    def sheet(self, who: str) -> Sheet:
        """A shipped template is stored in the campaign only once the GM has changed it."""
        sheet = self.peek(("sheet", who)) or self.game.bestiary.get(who)
        if sheet is None:
            raise Refusal("That character is no longer in the campaign.")
        return cast(Sheet, sheet)

    def sheets(self, *, archived_too: bool = False, foes_of: str = "") -> dict[str, Sheet]:
        """The campaign's own, by name. A finished fight's foes are left out unless it is named."""
        if self._base and not any(shelf in ("sheet", "encounter") for shelf, _ in self._records):
            return self._base.sheets(archived_too=archived_too, foes_of=foes_of)
        over = {k for k, e in self.episodes().items() if e.stage == "finished" and k != foes_of}
        named = self.episode(foes_of).members if foes_of else ()
        # Only the foes of finished fights are ever left unread.
        read = (who for who in self.ids("sheet") if who in named or self.is_read(("sheet", who)))
        every = ((who, self.sheet(who)) for who in read)
        found = [
            (who, sheet)
            for who, sheet in every
            if sheet.home not in over and (archived_too or not sheet.archived)
        ]
        return dict(sorted(found, key=lambda item: (natural_order(item[1].name), item[0])))

    def templates(self) -> dict[str, Sheet]:
        own = {key: sheet for key, sheet in self.sheets().items() if sheet.kind == "template"}
        found = {**self.game.bestiary, **own}
        return dict(sorted(found.items(), key=lambda item: natural_order(item[1].name)))

    def state(self, who: str) -> CharacterState:
        """Nothing is stored for a character who was never hurt."""
        state = self.get(("condition", who))
        if state is None:
            state = self.game.state_type()
            if self._base:
                self.put(("condition", who), state)
        return cast(CharacterState, state)

    def fight_state(self, encounter: str, who: str) -> FightState | None:
        return cast(FightState | None, self.get(("place", fight_state_id(encounter, who))))

    def has_episode(self, key: str) -> bool:
        return self.peek(("encounter", key)) is not None

    def episode(self, key: str) -> Episode:
        found = self.get(("encounter", key))
        if found is None:
            raise Refusal("That needs an encounter. Open one under Prepare.")
        return cast(Episode, found)

    def episodes(self) -> dict[str, Episode]:
        """Those of every kind, oldest first and for reading only."""
        found = {key: cast(Episode, self.peek(("encounter", key))) for key in self.ids("encounter")}
        return dict(sorted(found.items(), key=lambda item: item[1].number))

    def episode_as(self, record: type[E], key: str) -> E:
        """For a rule that only one kind of episode has."""
        found = self.episode(key)
        if not isinstance(found, record):
            raise Refusal(f"That cannot be done in “{found.name}”.")
        return found

    def encounter(self, key: str) -> Encounter:
        return self.episode_as(Encounter, key)

    def encounters(self) -> dict[str, Encounter]:
        """The fights among them."""
        return {key: e for key, e in self.episodes().items() if isinstance(e, Encounter)}

    def running_fights(self) -> list[str]:
        """A working copy need not look through a whole campaign's for them."""
        keys = dict.fromkeys(self._base.running_fights() if self._base else ()) | self._episodes
        fights = ((key, self.peek(("encounter", key))) for key in keys)
        return [key for key, one in fights if isinstance(one, Encounter) and one.stage == "running"]

    def running_fight_of(self, who: str, other_than: str = "") -> str | None:
        for key in self.running_fights():
            fight = self.fight_state(key, who) if key != other_than else None
            if fight and fight.standing == "fighting":
                return key
        return None


@cache
def _untouched(kind: type[Party]) -> Party:
    return kind()
