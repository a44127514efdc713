"""Whole copies of a campaign: automatic backups, kept on this machine, and copies on request."""

import hashlib
import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Literal, NamedTuple, get_args

from platformdirs import user_data_path

from weregild.core.errors import WeregildError
from weregild.store.driver import Astray, Driver

Occasion = Literal["opening", "play", "closing", "rescue", "upgrade", "restore"]
_STAMP = "%Y%m%d-%H%M%S-%f"
_NAME = re.compile(rf"(\d{{8}}-\d{{6}}-\d{{6}}) ({'|'.join(get_args(Occasion))})\.weregild")
_NEWEST_KEPT = 5
_ALWAYS_KEPT = ("upgrade", "rescue")
# Up to each age, one backup is kept for each such period. Beyond the last, one a month.
_THINNING = ((timedelta(days=14), "%Y %j"), (timedelta(weeks=10), "%G %V"))
_CAUSES = {
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_CANTOPEN: "the folder is missing or read-only",
}


class Backup(NamedTuple):
    made: datetime
    occasion: str
    path: Path

    @property
    def holds(self) -> str:
        """As it was described when it was made, so that no backup has to be loaded to list it."""
        try:
            with _opened(self.path, "ro") as connection:
                query = "SELECT value FROM setting WHERE name = 'holds'"
                return str(next(connection.execute(query), ("",))[0])
        except sqlite3.Error:
            return "It cannot be read"


def folder_of(campaign: Path) -> Path:
    """By the whole path, since two campaigns may share a name and a damaged one has no other."""
    mark = hashlib.sha256(bytes(campaign.resolve())).hexdigest()[:8]
    return user_data_path("weregild", appauthor=False) / "backups" / f"{campaign.stem[:40]} {mark}"


def backups_of(campaign: Path) -> list[Backup]:
    """Newest first."""
    found = ((path, _NAME.fullmatch(path.name)) for path in folder_of(campaign).glob("*.weregild"))
    return sorted(
        (
            Backup(datetime.strptime(name[1], _STAMP).replace(tzinfo=UTC), name[2], path)
            for path, name in found
            if name
        ),
        reverse=True,
    )


def back_up(
    campaign: Path, occasion: Occasion, holds: str = "", live: Driver | None = None
) -> None:
    """From the connection that is playing the campaign if one is given, or else from its file."""
    now, folder = datetime.now(UTC), folder_of(campaign)
    with _blaming(f"No backup can be made in “{folder}”"):
        folder.mkdir(parents=True, exist_ok=True)
        _copy(live or campaign, folder / f"{now:{_STAMP}} {occasion}.weregild", holds)
        for backup in surplus(backups_of(campaign), now):
            backup.path.unlink()


def surplus(backups: list[Backup], now: datetime) -> Iterator[Backup]:
    """The newest of each period stays, and so does every one from an upgrade or a rescue."""
    periods = set()
    for number, backup in enumerate(backups):
        pattern = next((p for age, p in _THINNING if now - backup.made <= age), "%Y-%m")
        period = (pattern, backup.made.strftime(pattern))
        if period in periods and number >= _NEWEST_KEPT and backup.occasion not in _ALWAYS_KEPT:
            yield backup
        periods.add(period)


def save_copy(campaign: Path, copy: Path, live: Driver | None = None) -> None:
    with _blaming(f"“{copy.name}” cannot be saved"):
        if copy.exists() and campaign.exists() and copy.samefile(campaign):
            raise WeregildError("That is the campaign itself. Give the copy another name.")
        if copy.with_name(f"{copy.name}.lock").exists():
            raise WeregildError(
                f"“{copy.name}” is open in another Weregild, and was left as it is."
            )
        _copy(live or campaign, copy)


def restore(campaign: Path, source: Path | Driver, keep_as: Path | None = None) -> None:
    """Puts a copy in the campaign's place. What was there is lost, unless given a new name."""
    with _blaming(f"“{campaign.name}” cannot be put back"):
        _copy(source, campaign, keep_as=keep_as)


def _copy(
    source: Path | Driver, target: Path, holds: str = "", keep_as: Path | None = None
) -> None:
    """The target is replaced whole or not at all."""
    partial = target.with_name(f"{target.stem}.partial")
    try:
        partial.unlink(missing_ok=True)
        reading = _opened(source, "rw") if isinstance(source, Path) else nullcontext(source.source)
        with reading as old, _opened(partial, "rwc") as new, new:
            old.backup(new)
            new.execute("INSERT OR REPLACE INTO setting VALUES ('holds', ?)", (holds,))
        for suffix in ("", "-journal") if keep_as else ():
            if (kept := Path(f"{target}{suffix}")).exists():
                kept.rename(f"{keep_as}{suffix}")
        # A journal left by the file that is being replaced would be played back into this one.
        target.with_name(f"{target.name}-journal").unlink(missing_ok=True)
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


def _opened(path: Path, mode: str) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(f"{path.absolute().as_uri()}?mode={mode}", uri=True))


@contextmanager
def _blaming(what: str) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error, Astray) as error:
        why = _CAUSES.get(getattr(error, "sqlite_errorcode", 0)) or getattr(error, "strerror", None)
        raise WeregildError(f"{what}: {why or error}.") from error
