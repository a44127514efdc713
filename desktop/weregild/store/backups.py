"""Whole copies of a campaign: automatic backups, kept on this machine, and copies on request."""

import hashlib
import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Literal, NamedTuple

from platformdirs import user_data_path

from weregild.core.errors import WeregildError

Occasion = Literal["opening", "upgrade", "restore"]
_STAMP = "%Y%m%d-%H%M%S-%f"
_NAME = re.compile(r"(\d{8}-\d{6}-\d{6}) (opening|upgrade|restore)\.weregild")
_NEWEST_KEPT = 5
# Up to each age, one backup is kept for each such period. Beyond the last, one a month.
_THINNING = ((timedelta(days=14), "%Y %j"), (timedelta(weeks=10), "%G %V"))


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


def back_up(campaign: Path, occasion: Occasion, holds: str = "") -> None:
    now, folder = datetime.now(UTC), folder_of(campaign)
    with _blaming(f"No backup can be made in “{folder}”"):
        folder.mkdir(parents=True, exist_ok=True)
        _copy(campaign, folder / f"{now:{_STAMP}} {occasion}.weregild", holds)
        for backup in surplus(backups_of(campaign), now):
            backup.path.unlink()


def surplus(backups: list[Backup], now: datetime) -> Iterator[Backup]:
    """The newest of each period stays, and so does every backup from before an upgrade."""
    periods = set()
    for number, backup in enumerate(backups):
        pattern = next((p for age, p in _THINNING if now - backup.made <= age), "%Y-%m")
        period = (pattern, backup.made.strftime(pattern))
        if period in periods and number >= _NEWEST_KEPT and backup.occasion != "upgrade":
            yield backup
        periods.add(period)


def save_copy(campaign: Path, copy: Path) -> None:
    with _blaming(f"“{copy.name}” cannot be saved"):
        if copy.exists() and copy.samefile(campaign):
            raise WeregildError("That is the campaign itself. Give the copy another name.")
        if copy.with_name(f"{copy.name}.lock").exists():
            raise WeregildError(
                f"“{copy.name}” is open in another Weregild, and was left as it is."
            )
        _copy(campaign, copy)


def restore(campaign: Path, backup: Path) -> None:
    """The campaign must be closed."""
    with _blaming("The backup cannot be restored"):
        _copy(backup, campaign)


def _copy(source: Path, target: Path, holds: str = "") -> None:
    """The target is replaced whole or not at all."""
    partial = target.with_name(f"{target.name}.partial")
    try:
        partial.unlink(missing_ok=True)
        with _opened(source, "rw") as old, _opened(partial, "rwc") as new, new:
            old.backup(new)
            new.execute("INSERT OR REPLACE INTO setting VALUES ('holds', ?)", (holds,))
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
    except (OSError, sqlite3.Error) as error:
        raise WeregildError(f"{what}: {getattr(error, 'strerror', None) or error}.") from error
