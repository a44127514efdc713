"""The saved state and its history: commits, undo and redo."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple, cast

from weregild.core.asking.log import Line
from weregild.core.episodes.kinds import kinds_of
from weregild.core.registry import GAMES
from weregild.core.state.game import load_game
from weregild.core.state.records import Record
from weregild.core.state.world import Change, Key
from weregild.service import codec
from weregild.service.saved_world import SavedWorld
from weregild.store.database import StoreError, damaged
from weregild.store.file import UNDO_STEPS, CampaignFile, Entry, StoredChange

_load_line = lru_cache(maxsize=512)(codec.load_line)


class LoggedLine(NamedTuple):
    id: int
    entry: int
    line: Line
    # Undone, or struck out by an amendment.
    undone: bool


def standing_actions(log: Sequence[LoggedLine]) -> list[list[Line]]:
    """The lines of each action that has not been undone."""
    standing = groupby((logged for logged in log if not logged.undone), lambda x: x.entry)
    return [[logged.line for logged in lines] for _, lines in standing]


class Action(NamedTuple):
    """A finished action, whole."""

    label: str
    encounter: str
    # The command and its answers, as JSON. An amendment has none.
    draft: str
    changes: list[Change]
    lines: Sequence[Line]


def _dumped(record: Record | None) -> str | None:
    return codec.dump(record) if record else None


class Journal:
    undoable: Entry | None
    redoable: Entry | None

    def __init__(self, file: CampaignFile) -> None:
        self.file = file
        # What the transaction in hand has replaced in memory, to be put back if it fails.
        self._replaced: dict[Key, Record | None] | None = None
        with file.transaction(), self.reading():
            game_id = file.settings()["game"]
            if game_id not in GAMES:
                raise StoreError(
                    f"“{file.path.name}” plays a game that only a newer Weregild knows. "
                    "Update Weregild to open it; the file has been left as it is."
                )
            self._game = load_game(game_id)
            self.world = SavedWorld(self._game, file.records(), self._parse, self._picture)
            self._find_cursor()

    def _picture(self, digest: str) -> bytes:
        with self.file.transaction():
            return self.file.picture(digest)

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Blames the file for whatever in it does not parse."""
        try:
            yield
        except (ValueError, KeyError) as error:
            raise damaged(self.file.path, "part of it cannot be read") from error

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Keeps memory and the file in step: if saving fails, neither changes."""
        if self._replaced is not None:
            yield
            return
        self._replaced = {}
        cursor = self.undoable, self.redoable
        try:
            with self.file.transaction():
                yield
        except BaseException:
            for key, record in self._replaced.items():
                self.world.put(key, record)
            self.undoable, self.redoable = cursor
            raise
        finally:
            self._replaced = None

    def commit(
        self, label: str, encounter: str, action: str, changes: list[Change], lines: Sequence[Line]
    ) -> int:
        if self.redoable:
            self.file.drop_undone()
        entry, stored = self._add(Action(label, encounter, action, changes, lines))
        self.file.put_records((change.shelf, change.id, change.after) for change in stored)
        for key, _, after in changes:
            self._put(key, after)
        self.undoable, self.redoable = Entry(entry, label, encounter, action), None
        if entry % 100 == 0 and entry > UNDO_STEPS:
            kinds = kinds_of(self._game)
            pinned = [
                key
                for key, episode in self.world.episodes().items()
                if episode.stage == "running" and not kinds[episode.kind].interruptible
            ]
            self.file.prune(entry - UNDO_STEPS, pinned)
        return entry

    def rewrite(self, first: int, label: str, changes: list[Change], parts: list[Action]) -> None:
        """Puts these actions in place of all from the first on, as one undo step."""
        amendment = self.commit(label, parts[0].encounter, "", changes, ())
        self.file.supersede(first, amendment)
        for part in parts:
            self._add(part, amendment)

    def _add(self, action: Action, part_of: int | None = None) -> tuple[int, list[StoredChange]]:
        stored = [
            StoredChange(*key, _dumped(before), _dumped(after))
            for key, before, after in action.changes
        ]
        texts = [(line.encounter, codec.dump(line)) for line in action.lines]
        return self.file.add_entry(*action[:3], stored, texts, part_of), stored

    def actions_from(self, first: int) -> dict[int, Action]:
        with self.file.transaction(), self.reading():
            lines = defaultdict(list)
            for number, text in self.file.lines_from(first):
                lines[number].append(_load_line(text))
            return {
                entry.id: Action(*entry[1:], self._changes(entry.id), lines[entry.id])
                for entry in self.file.entries_from(first)
            }

    def _changes(self, entry: int) -> list[Change]:
        return [
            Change(cast(Key, (shelf, name)), self._load(shelf, before), self._load(shelf, after))
            for shelf, name, before, after in self.file.changes(entry)
        ]

    def _load(self, shelf: str, data: str | None) -> Record | None:
        return self._parse(shelf, data) if data else None

    def _parse(self, shelf: str, data: str) -> Record:
        with self.reading():
            return codec.load_record(self._game, shelf, data)

    def restore(self, entry: Entry, *, undo: bool) -> list[Key]:
        """Puts back the records as they were before the entry, or after it."""
        records = [
            (change.shelf, change.id, change.before if undo else change.after)
            for change in self.file.changes(entry.id)
        ]
        for shelf, name, data in records:
            self._put(cast(Key, (shelf, name)), self._load(shelf, data))
        self.file.put_records(records)
        self.file.mark(entry.id, undone=undo)
        self._find_cursor()
        return [cast(Key, (shelf, name)) for shelf, name, _ in records]

    def forget_history(self) -> None:
        with self.transaction():
            self.file.prune(self.undoable.id if self.undoable else 0)
            self._find_cursor()

    def log(self, encounter: str, count: int = -1) -> list[LoggedLine]:
        with self.file.transaction(), self.reading():
            rows = ((row, _load_line(row.data)) for row in self.file.lines(encounter, count))
            return [
                LoggedLine(row.id, row.entry, line, row.undone or line.trace == "struck")
                for row, line in rows
            ]

    def check(self) -> None:
        """Reads everything that opening the file does not."""
        with self.file.transaction(), self.reading():
            if not self.file.is_whole():
                raise damaged(self.file.path, "SQLite's own check fails")
            self.world.read_all()
            for text in self.file.line_texts():
                codec.load_line(text)
            for entry in self.file.undoable_entries():
                self.file.changes(entry)

    def _put(self, key: Key, record: Record | None) -> None:
        assert self._replaced is not None, "changes need a transaction"
        self._replaced.setdefault(key, self.world.peek(key))
        self.world.put(key, record)

    def _find_cursor(self) -> None:
        self.undoable = self.file.next_undo()
        self.redoable = self.file.next_redo()
