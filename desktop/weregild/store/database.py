"""Opening and creating the file, and telling the machine's faults from ours."""

import os
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import cast

from sqlalchemy import Connection, NullPool, create_engine, event
from sqlalchemy.exc import DBAPIError

from weregild.core.errors import WeregildError
from weregild.store.backups import back_up
from weregild.store.rows import APPLICATION_ID, REVISION

MIGRATIONS = Path(__file__).with_name("migrations")
_MAGIC = b"SQLite format 3\0"
_TROUBLES = {
    sqlite3.SQLITE_BUSY: "is in use by another program. Try again in a moment",
    sqlite3.SQLITE_CANTOPEN: "cannot be opened for saving. Check that its folder allows writing",
    sqlite3.SQLITE_FULL: "cannot be saved, because the disk is full. Free some space and try again",
    sqlite3.SQLITE_IOERR: "cannot be read or written. Check the disk that it is on",
    sqlite3.SQLITE_READONLY: "cannot be saved: it is read-only, moved or replaced. Reopen it",
}


class StoreError(WeregildError):
    """The file or the machine is at fault."""


def damaged(path: Path, detail: str) -> StoreError:
    return StoreError(f"“{path.name}” is damaged ({detail}). It has been left as it is.")


@contextmanager
def translating(path: Path) -> Iterator[None]:
    try:
        yield
    except DBAPIError as error:
        code = getattr(error.orig, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
        if code in _TROUBLES:
            raise StoreError(f"“{path.name}” {_TROUBLES[code]}.") from error
        if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR):
            raise damaged(path, str(error.orig)[:100]) from error
        raise
    except OSError as error:
        raise StoreError(f"“{path}” cannot be used: {error.strerror or error}.") from error


def create(path: Path) -> Connection:
    with translating(path):
        try:
            path.touch(exist_ok=False)
        except FileExistsError:
            raise StoreError(f"“{path}” already exists, and was left as it is.") from None
        connection = _connect(path)
        with connection.begin():
            connection.exec_driver_sql(f"PRAGMA application_id = {APPLICATION_ID}")
            _migrate(connection)
        return connection


def connect(path: Path, *, writing: bool) -> Connection:
    with translating(path):
        # Read the header first: SQLite would leave side files beside some foreign databases.
        with path.open("rb") as file:
            header = file.read(72)
        if not header.startswith(_MAGIC) or int.from_bytes(header[68:]) != APPLICATION_ID:
            raise StoreError(
                f"“{path.name}” is not a Weregild campaign. It has been left as it is."
            )
        if writing and not (path.stat().st_mode & 0o222 and os.access(path, os.W_OK)):
            raise StoreError(
                f"“{path.name}” is read-only, and Weregild saves as you play. "
                "Allow writing to it, or open a copy."
            )
        connection = _connect(path)
    try:
        with translating(path):
            with connection.begin():
                current = _vet(path, connection)
            return connection if current else _upgraded(path, connection, writing=writing)
    except BaseException:
        connection.close()
        raise


def _vet(path: Path, connection: Connection) -> bool:
    """Says whether the file is in today's format."""
    revision = connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()
    if revision is None:
        raise damaged(path, "it has no format version")
    # Revisions are numbered in order, with four digits.
    if not (str(revision).isdigit() and "0001" <= revision <= REVISION):
        raise StoreError(
            f"“{path.name}” was saved by a newer Weregild. Update Weregild to open it; "
            "the file has been left as it is."
        )
    verdict = connection.exec_driver_sql("PRAGMA quick_check(1)").scalar_one()
    if verdict != "ok":
        raise damaged(path, "SQLite's own check fails")
    return bool(revision == REVISION)


def _upgraded(path: Path, connection: Connection, *, writing: bool) -> Connection:
    """A command that only reads gets an upgraded copy in memory, and leaves the file alone."""
    if writing:
        back_up(path, "upgrade")
    else:
        copy = sqlite3.connect(":memory:", isolation_level=None)
        cast(sqlite3.Connection, connection.connection.driver_connection).backup(copy)
        connection.close()
        connection = _engine_on(lambda: copy)
    with connection.begin():
        _migrate(connection)
    return connection


def _connect(path: Path) -> Connection:
    def opener() -> sqlite3.Connection:
        # Read-write even for reading, so that SQLite can roll back after a crash.
        # The default DELETE journal leaves one whole file between actions; WAL would not.
        uri = f"{path.absolute().as_uri()}?mode=rw"
        return sqlite3.connect(uri, uri=True, isolation_level=None, timeout=2)

    return _engine_on(opener)


def _engine_on(opener: Callable[[], sqlite3.Connection]) -> Connection:
    engine = create_engine("sqlite://", creator=opener, poolclass=NullPool)
    # Python's driver would not begin a transaction before a change of schema.
    event.listen(engine, "begin", lambda connection: connection.exec_driver_sql("BEGIN"))
    return engine.connect()


def _migrate(connection: Connection) -> None:
    from alembic import command, config  # Slow to import, and seldom needed.

    settings = config.Config(attributes={"connection": connection})
    settings.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(settings, "head")
