"""SQLite's connection, made to notice when its file is taken from under it and to outlive that."""

import secrets
import sqlite3
from collections.abc import Sequence
from contextlib import suppress
from io import FileIO
from pathlib import Path
from threading import Thread

from weregild.store import disk

# SQLite's "user version". Each save puts a random number there, and copies keep it.
_STAMP = slice(60, 64)
# With less, a power cut could bring back the journal, and with it undo the last save.
DURABLE = "PRAGMA synchronous = EXTRA"
# Its lock tells other windows that it is in use. No save waits for it to reach the disk.
_SPARE = "PRAGMA synchronous = OFF; PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT"
# In pages. A copy passes each one once, so it need not keep them.
_SMALL_CACHE = "PRAGMA cache_size = 50"
Values = Sequence[str | int | bytes | None]


class FileReplaced(Exception):
    """The file is no longer the one that was opened, or no longer to be written."""


def stamp_of(path: Path) -> bytes:
    """Two files with one stamp hold the same play."""
    try:
        with path.open("rb") as file:
            return file.read(_STAMP.stop)[_STAMP]
    except OSError:
        return b""


def _fill(spare: sqlite3.Connection, path: Path) -> None:
    with suppress(sqlite3.Error), disk.opened(path, "ro") as file:
        spare.execute(_SMALL_CACHE)
        file.execute(_SMALL_CACHE)
        file.execute("BEGIN")
        file.execute("PRAGMA user_version")  # A backup would wait for its lock for ever.
        file.backup(spare)


class Driver(sqlite3.Connection):
    stamp = b""
    _watched: FileIO | None = None
    _spare: sqlite3.Connection | None = None
    _spare_path: Path | None = None
    _copying: Thread | None = None
    _changes = 0

    def watch(self, path: Path, spare: Path | None) -> None:
        """For a connection that stays open all evening, as the file's only writer.

        Each save is repeated in a spare copy, so that a pulled stick or an overwritten file costs
        no history. Only closing removes it, so a crash leaves word of what was played. With no
        path for it, it is one of SQLite's temporary files.

        SQLite's own ways do not keep that promise. Python can only run a backup to its end, which
        for each save would cost as much as the whole file, and it has no session extension. An
        attached spare would join the campaign's transaction, and fail a save for want of room.
        """
        self._path, self._watched, self.stamp = path, FileIO(path), stamp_of(path)
        self._writes: list[tuple[str, Sequence[Values]]] = []
        self._spare_path = spare
        self._spare = sqlite3.connect(spare or "", check_same_thread=False)
        with suppress(sqlite3.Error):  # With no room it stays empty, and is dropped.
            self._spare.executescript(_SPARE)
        # So that a large campaign shows no later. Only the first save has to wait for it.
        self._copying = Thread(target=_fill, args=(self._spare, path))
        self._copying.start()

    @property
    def source(self) -> sqlite3.Connection:
        """What to make a copy from."""
        self._await_spare()
        if self._spare is None:
            self._check()
        return self._spare or self

    @property
    def moved_to(self) -> Path | None:
        """Where the file has gone, if nothing has taken its place."""
        if not self._watched or disk.is_file(self._path):
            return None
        path = disk.path_of(self._watched.fileno())
        if path is None or not disk.is_file(path):
            return None
        # Deleting a file often only moves it, to the bin or to a sync tool's hidden folder.
        new = set(path.parts) - set(self._path.parts)
        return None if any(part.startswith(".") or part == "Trash" for part in new) else path

    def note(self, statement: str, rows: Sequence[Values]) -> None:
        """Is told of each statement that has been run, with its values."""
        if self._spare and not statement.startswith(("SELECT", "PRAGMA")):
            self._writes.append((statement, rows))

    def begin(self) -> None:
        self._check()
        self._changes = self.total_changes
        self.execute(DURABLE)
        self.execute("BEGIN")

    def commit(self) -> None:
        saving = self.in_transaction and self.total_changes != self._changes
        stamp = secrets.randbits(31)
        try:
            if saving:
                self._await_spare()
                # An open file goes on taking writes, whatever it has been marked since.
                if self._watched and not disk.is_writable(self._path):
                    raise FileReplaced("it has been made read-only. Allow writing to it")
                self.execute(f"PRAGMA user_version = {stamp}")
            super().commit()
        except BaseException:
            self.rollback()  # SQLAlchemy does not, and the next BEGIN would fail.
            raise
        if saving:
            self.stamp = stamp.to_bytes(4)
        self._settle_spare(saving)

    def rollback(self) -> None:
        super().rollback()
        self._settle_spare(False)

    def close(self) -> None:
        self._await_spare()
        self._drop_spare()
        if self._spare_path:
            with suppress(OSError):
                self._spare_path.unlink()
        super().close()
        if self._watched:
            self._watched.close()

    def _check(self) -> None:
        """SQLite notices a file that is moved away, but not one that is written over."""
        if self._watched:
            self._watched.seek(_STAMP.start)
            if self._watched.read(4) != self.stamp:
                raise FileReplaced("another program has written over it")

    def _await_spare(self) -> None:
        if self._copying and self._spare:
            self._copying.join()
            self._copying = None
            query = "SELECT * FROM pragma_user_version, pragma_page_count"
            stamp, pages = self._spare.execute(query).fetchone()
            if not pages or stamp != int.from_bytes(self.stamp):
                self._drop_spare()

    def _settle_spare(self, saved: bool) -> None:
        if self._spare is None:
            return
        try:
            if saved:
                with self._spare:
                    for statement, rows in self._writes:
                        self._spare.executemany(statement, rows)
                    self._spare.execute(f"PRAGMA user_version = {int.from_bytes(self.stamp)}")
        except sqlite3.Error:  # No room for it. The campaign's own file has the save.
            self._drop_spare()
        self._writes.clear()

    def _drop_spare(self) -> None:
        if self._spare:
            self._spare.close()
            self._spare = None
