"""Reads and writes a campaign's rows. It knows JSON text, and nothing of what the text means."""

import json
import secrets
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple

from sqlalchemy import (
    Connection,
    Executable,
    Result,
    bindparam,
    delete,
    func,
    insert,
    or_,
    select,
    text,
    update,
)

from weregild.store import database
from weregild.store.rows import DraftRow, EntryRow, LineRow, PictureRow, RecordRow, SettingRow

UNDO_STEPS = 1000
# Statements on the tables compile several times faster than those on the classes.
_entries, _lines, _records, _drafts, _settings, _pictures = (
    row.metadata.tables[str(row.__tablename__)]
    for row in (EntryRow, LineRow, RecordRow, DraftRow, SettingRow, PictureRow)
)


class StoredChange(NamedTuple):
    shelf: str
    id: str
    before: str | None
    after: str | None


class Entry(NamedTuple):
    id: int
    label: str
    encounter: str
    action: str


class StoredLine(NamedTuple):
    id: int
    entry: int
    data: str
    undone: bool


_ENTRY = select(*(_entries.c[name] for name in Entry._fields))
_UNDONE = _entries.c.undone == True  # noqa: E712 (it builds SQL)
_DONE = _entries.c.undone == False  # noqa: E712
_UNPRUNED = _entries.c.changes.is_not(None)
_A_STEP = _entries.c.part_of.is_(None)
_UNDONE_IDS = select(_entries.c.id).where(_UNDONE).correlate(None)
_IN_FORCE = or_(_entries.c.superseded_by.is_(None), _entries.c.superseded_by.in_(_UNDONE_IDS))
_STANDING = _DONE & _IN_FORCE
_NEXT_UNDO = (
    _ENTRY.add_columns(_UNPRUNED).where(_DONE, _A_STEP).order_by(_entries.c.id.desc()).limit(1)
)
_NEXT_REDO = _ENTRY.where(_UNDONE).order_by(_entries.c.id).limit(1)
_PUT_RECORD = insert(_records).prefix_with("OR REPLACE")
_PUT_DRAFT = insert(_drafts).prefix_with("OR REPLACE")
_PUT_SETTING = insert(_settings).prefix_with("OR REPLACE")
_ADD_ENTRY, _ADD_LINES, _SETTINGS = insert(_entries), insert(_lines), select(_settings)
_FRESH = _entries.c.id > bindparam("pruned")
_FIRST_PINNED = select(func.min(_entries.c.id)).where(
    _FRESH, _entries.c.encounter.in_(bindparam("pinned", expanding=True))
)
_PRUNE = (
    update(_entries)
    .where(_FRESH, _entries.c.id <= bindparam("up_to"), _UNPRUNED)
    .values(changes=None)
)
_CHANGES = select(_entries.c.changes).where(_entries.c.id == bindparam("entry"))
_COUNT_SAVE = text(
    "INSERT INTO sitting VALUES (:id, 1) ON CONFLICT (id) DO UPDATE SET saves = saves + 1"
)
_DROP_DRAFT = delete(_drafts).where(_drafts.c.encounter == bindparam("encounter"))
_DROP_RECORD = delete(_records).where(
    _records.c.shelf == bindparam("shelf"), _records.c.id == bindparam("id")
)
_LINES = (
    select(_lines.c.id, _lines.c.entry, _lines.c.data, _entries.c.undone)
    .join(_entries, _entries.c.id == _lines.c.entry)
    .where(
        _lines.c.encounter == bindparam("encounter"),
        or_(_A_STEP, _DONE),
        _IN_FORCE,
    )
    .order_by(_lines.c.id.desc())
)


class CampaignFile:
    def __init__(self, path: Path, connection: Connection) -> None:
        self.path = path
        self.connection = connection
        self._sitting = secrets.token_hex(8)
        # Whether the transaction in hand is play. Moving from page to page is not.
        self._played = False

    @classmethod
    def create(cls, path: Path) -> "CampaignFile":
        return cls(path, database.create(path))

    @classmethod
    def open(cls, path: Path, *, writing: bool) -> "CampaignFile":
        return cls(path, database.connect(path, writing=writing))

    def close(self) -> None:
        self.connection.close()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Every other method is to be called inside one. They nest."""
        if self.connection.in_transaction():
            yield
        else:
            self._played = False
            with database.translating(self.path), self.connection.begin():
                yield
                if self._played:
                    self.count_save()

    def count_save(self) -> None:
        self._run(_COUNT_SAVE, {"id": self._sitting})
        # A file's own time is that of its copying.
        self.put_setting("played", datetime.now(UTC).isoformat(timespec="seconds"))

    def _run(self, statement: Executable, values: Any = None) -> Result[Any]:
        return self.connection.execute(statement, values)

    def settings(self) -> dict[str, str]:
        return {row.name: row.value for row in self._run(_SETTINGS)}

    def put_setting(self, name: str, value: str) -> None:
        self._run(_PUT_SETTING, {"name": name, "value": value})

    def records(self) -> Sequence[tuple[str, str, str]]:
        query = select(_records.c.shelf, _records.c.id, _records.c.data)
        return self.connection.execute(query).all()

    def put_records(self, records: Iterable[tuple[str, str, str | None]]) -> None:
        self._played = True
        rows = [{"shelf": shelf, "id": name, "data": data} for shelf, name, data in records]
        if kept := [row for row in rows if row["data"] is not None]:
            self._run(_PUT_RECORD, kept)
        if gone := [row for row in rows if row["data"] is None]:
            self._run(_DROP_RECORD, gone)

    def picture(self, digest: str) -> bytes:
        """Empty for one that stayed behind when its character came from another campaign."""
        return self._run(select(_pictures.c.data).where(_pictures.c.id == digest)).scalar() or b""

    def put_picture(self, digest: str, data: bytes) -> None:
        self._run(insert(_pictures).prefix_with("OR IGNORE"), {"id": digest, "data": data})

    def drafts(self) -> dict[str, str]:
        return {row.encounter: row.data for row in self._run(select(_drafts))}

    def put_draft(self, encounter: str, data: str | None) -> None:
        self._played = True
        self._run(_PUT_DRAFT if data else _DROP_DRAFT, {"encounter": encounter, "data": data})

    def add_entry(
        self,
        label: str,
        encounter: str,
        action: str,
        changes: Sequence[StoredChange],
        lines: Sequence[tuple[str, str]],
        part_of: int | None = None,
    ) -> int:
        packed = zlib.compress(json.dumps(changes).encode(), 1)
        row = {"label": label, "encounter": encounter, "action": action, "changes": packed}
        added = self.connection.execute(_ADD_ENTRY, {**row, "undone": False, "part_of": part_of})
        entry: int = added.lastrowid
        if lines:
            rows = [{"entry": entry, "encounter": where, "data": data} for where, data in lines]
            self._run(_ADD_LINES, rows)
        return entry

    def drop_undone(self) -> None:
        replaced = _entries.c.superseded_by.in_(_UNDONE_IDS)
        self._run(update(_entries).where(replaced).values(superseded_by=None))
        self._run(delete(_lines).where(_lines.c.entry.in_(_UNDONE_IDS)))
        self._run(delete(_entries).where(_UNDONE))

    def supersede(self, first: int, amendment: int) -> None:
        replaced = _STANDING & (_entries.c.id >= first)
        self._run(update(_entries).where(replaced).values(superseded_by=amendment))

    def entries_from(self, first: int) -> list[Entry]:
        """Those that lead to the present state and can still be undone, oldest first."""
        query = _ENTRY.where(_STANDING, _entries.c.id >= first, _UNPRUNED)
        return [Entry._make(row) for row in self._run(query.order_by(_entries.c.id))]

    def lines_from(self, first: int) -> list[tuple[int, str]]:
        query = select(_lines.c.entry, _lines.c.data)
        rows = self._run(query.where(_lines.c.entry >= first).order_by(_lines.c.id))
        return [(row.entry, row.data) for row in rows]

    def next_undo(self) -> Entry | None:
        row = self._run(_NEXT_UNDO).first()
        return Entry._make(row[:-1]) if row and row[-1] else None

    def next_redo(self) -> Entry | None:
        row = self._run(_NEXT_REDO).first()
        return Entry._make(row) if row else None

    def changes(self, entry: int) -> list[StoredChange]:
        try:
            rows = json.loads(zlib.decompress(self._run(_CHANGES, {"entry": entry}).scalar_one()))
            return [StoredChange(*row) for row in rows]
        except (zlib.error, ValueError, TypeError) as error:
            raise database.damaged(self.path, "an undo step cannot be read") from error

    def undoable_entries(self) -> list[int]:
        query = select(_entries.c.id).where(_UNPRUNED)
        return list(self._run(query).scalars())

    def mark(self, entry: int, *, undone: bool) -> None:
        whole = or_(_entries.c.id == entry, _entries.c.part_of == entry)
        self._run(update(_entries).where(whole).values(undone=undone))

    def prune(self, up_to: int, pinned: Sequence[str] = ()) -> None:
        """Drops undo data up to this entry, but none since a pinned episode's first."""
        # A mark of how far it has got saves reading the whole history each time.
        pruned = int(self.settings().get("pruned", 0))
        if first := self._run(_FIRST_PINNED, {"pruned": pruned, "pinned": list(pinned)}).scalar():
            up_to = min(up_to, first - 1)
        if self.connection.execute(_PRUNE, {"pruned": pruned, "up_to": up_to}).rowcount:
            self.put_setting("pruned", str(up_to))

    def lines(self, encounter: str, count: int = -1) -> list[StoredLine]:
        """An episode's lines, oldest first: all, or the newest whole actions that reach `count`."""
        found: list[StoredLine] = []
        with self._run(_LINES, {"encounter": encounter}) as rows:
            for line in map(StoredLine._make, rows):
                if 0 < count <= len(found) and line.entry != found[-1].entry:
                    break
                found.append(line)
        return found[::-1]

    def line_texts(self) -> list[str]:
        return list(self._run(select(_lines.c.data)).scalars())

    def is_whole(self) -> bool:
        return bool(self.connection.exec_driver_sql("PRAGMA integrity_check(1)").scalar() == "ok")
