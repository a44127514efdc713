"""Where new campaigns go, and the lock that keeps two windows off one file."""

import re
from itertools import count
from pathlib import Path

from platformdirs import user_documents_path
from PySide6.QtCore import QLockFile

from weregild.core.errors import Refusal

SUFFIX = ".weregild"


def campaigns_folder() -> Path:
    return user_documents_path() / "Weregild"


def stem_for(name: str) -> str:
    """Without what some system forbids in a file's name."""
    return " ".join(re.sub(r'[\\/:*?"<>|]', " ", name).split())[:80]


def new_path(folder: Path, name: str, *, numbered: bool = False) -> Path:
    """A file for a campaign of this name; if `numbered`, one that is not taken."""
    stem = stem_for(name.removesuffix(SUFFIX))
    if not stem:
        raise Refusal("The campaign needs a name.")
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise Refusal(f"The folder “{folder}” cannot be made: {error.strerror}.") from error
    paths = (folder / f"{stem}{f' {n}' * (n > 1)}{SUFFIX}" for n in count(1))
    return next(path for path in paths if not (numbered and path.exists()))


def lock(path: Path) -> QLockFile:
    """Qt takes over a dead process's lock by itself."""
    held = QLockFile(f"{path}.lock")
    held.setStaleLockTime(0)
    if not held.tryLock(0) and held.error() == QLockFile.LockError.LockFailedError:
        raise Refusal(
            f"“{path.name}” is open in another Weregild. Close that "
            f"one first; if there is none, delete “{path.name}.lock”."
        )
    return held
