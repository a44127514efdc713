"""Running other programs, and installing those that are missing."""

import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any

from installers.product import PACKAGING


class Failure(Exception):
    """Its message is all that needs showing."""


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def expect(holds: object, what: str) -> None:
    if not holds:
        raise Failure(f"Expected {what}.")


def run(*command: object, timeout: float = 1800, **options: Any) -> str:
    """Returns what the command printed, and shows its other output only if it fails."""
    words = [str(word) for word in command]
    # Files and not pipes: Wine's server would inherit a pipe and hold it open.
    with TemporaryFile() as out, TemporaryFile() as errors:
        status = subprocess.call(
            words, stdin=subprocess.DEVNULL, stdout=out, stderr=errors, timeout=timeout, **options
        )
        out.seek(0)
        errors.seek(0)
        printed, complaints = (file.read().decode(errors="replace") for file in (out, errors))
    if status:
        raise Failure(f"{printed[-3000:]}{complaints[-5000:]}\n{' '.join(words)} gave {status}.")
    return printed


def need(**packages: str) -> None:
    """Installs the Debian packages of whichever of these commands are missing."""
    missing = [
        name
        for command, names in packages.items()
        if not shutil.which(command)
        for name in names.split()
    ]
    script = 'source "$0"; install_packages "Some tools are missing." "$@"'
    if missing and subprocess.call(["bash", "-c", script, PACKAGING / "setup.sh", *missing]):
        raise Failure("Install them, and try again.")


def emptied(folder: Path) -> Path:
    if folder.exists():
        shutil.rmtree(folder)
    folder.mkdir(parents=True)
    return folder


def wait_for(happened: Callable[[], object], what: str, seconds: float = 120) -> None:
    deadline = time.monotonic() + seconds
    while not happened():
        expect(time.monotonic() < deadline, f"{what} within {seconds} s")
        time.sleep(0.25)


@contextmanager
def started(*command: object, **options: Any) -> Iterator[subprocess.Popen[bytes]]:
    process = subprocess.Popen([str(word) for word in command], stdin=subprocess.DEVNULL, **options)
    try:
        yield process
    finally:
        process.terminate()
        process.wait(60)
