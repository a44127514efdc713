"""What every installed copy must do, whichever system it is on."""

import json
import os
import re
import sqlite3
import subprocess
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from openpyxl import Workbook
from pypdf import PdfReader

from installers.product import COMMAND, NAME, ROOT, SUFFIX, VERSION
from installers.shell import expect, need, run, say, started, wait_for

GAMES = sorted(path.name for path in (ROOT / "resources" / "games").iterdir())
SCREEN = (1366, 768)


@dataclass(frozen=True)
class Installed:
    # Starts the command line.
    command: Sequence[object]
    # For campaigns: the folder as this script sees it, and as the program does.
    folder: Path
    seen_as: str
    # Holds the window open on a campaign, which it gets as the program sees it.
    window: Callable[[str], AbstractContextManager[object]]
    bundle: Path
    log: Path
    # An X display on which the window can be found and played.
    display: str = ""

    def ask(self, *arguments: object) -> str:
        return run(*self.command, *arguments, timeout=300)


def campaign_name(game: str) -> str:
    """With a space and a letter beyond ASCII, as real ones have."""
    return f"Náli {game}{SUFFIX}"


def smoke(program: Installed, games: Sequence[str] = GAMES) -> None:
    expect(program.ask("--version").strip() == f"{NAME} {VERSION}", f"version {VERSION}")
    licences = next(program.bundle.rglob("LICENCES.txt")).read_text(encoding="utf-8")
    for words in ("GNU LESSER GENERAL PUBLIC", "GNU GENERAL PUBLIC", "Robert Penner", "pydantic"):
        expect(words in licences, f"“{words}” among the licences")
    _check_manual(program.bundle)
    for game in games:
        say(f"Trying {game}.")
        file, named = program.folder / campaign_name(game), program.seen_as + campaign_name(game)
        program.ask("new", named, "--game", game, "--sample")
        _check_migrations(file)
        sheets = [each["sheet"] for each in json.loads(program.ask("export", named))["characters"]]
        heroes = [sheet["name"] for sheet in sheets if sheet["kind"] == "hero"]
        odds = json.loads(program.ask("odds", named, heroes[0], heroes[1], "--json"))
        expect(odds["outcomes"], "odds")
        _check_forecast(program, named)
        _check_window(program, file, named)
        program.ask("print", named, "-o", f"{program.seen_as}{game}.pdf")
        pages = PdfReader(program.folder / f"{game}.pdf").pages
        text = " ".join(" ".join(page.extract_text() for page in pages).casefold().split())
        for words in ("order of battle", *heroes):
            expect(words.casefold() in text, f"“{words}” in the printed summary")
        _check_workbook(program, named)
        expect("is whole" in program.ask("check", named), "a whole campaign")


def _check_workbook(program: Installed, campaign: str) -> None:
    """Its reader is compiled code, which is loaded only when it is wanted."""
    book = Workbook()
    for row in ("name", "Smoke Ring"):
        book.active.append([row])
    book.save(program.folder / "roster.xlsx")
    report = program.ask("import", campaign, f"{program.seen_as}roster.xlsx")
    expect("Smoke Ring" in report, "a character from a workbook")


def _check_manual(bundle: Path) -> None:
    def held(folder: Path) -> set[Path]:
        return {path.relative_to(folder) for path in folder.rglob("*") if path.is_file()}

    wanted = {path for path in held(ROOT / "docs") if path.parts[0] != "dev"}
    differing = wanted ^ held(next(bundle.rglob("playing.md")).parent)
    expect(not differing, f"the manual to be docs/ less docs/dev/, but they differ in {differing}")


def _query(file: Path, sql: str) -> object:
    with closing(sqlite3.connect(file, timeout=30)) as connection:
        return connection.execute(sql).fetchone()[0]


def _check_migrations(file: Path) -> None:
    """A new campaign gets its tables from Alembic's scripts, inside the bundle."""
    rows = (ROOT / "desktop" / COMMAND / "store" / "rows.py").read_text(encoding="utf-8")
    newest = re.findall(r'^REVISION = "(.*)"', rows, re.MULTILINE)[0]
    expect(_query(file, "SELECT version_num FROM alembic_version") == newest, f"format {newest}")


def _check_forecast(program: Installed, named: str) -> None:
    """Long enough for a worker to start and take its share. One that fails ends the command."""
    words = ("forecast", named, "--fights", 1000, "--json")
    shared, alone = (json.loads(program.ask(*words, *more)) for more in ((), ("--cores", 1)))
    expect(shared["fights"] == 1000, "a forecast of 1,000 fights")
    expect(shared == alone, "the same forecast from every core as from one")


def _check_window(program: Installed, file: Path, named: str) -> None:
    lock = file.with_name(f"{file.name}.lock")
    with program.window(named):
        wait_for(lock.exists, f"the window to open {file.name}")
        if program.display:
            _play(program.display, file)
        else:
            time.sleep(8)
    lock.unlink(missing_ok=True)
    trouble = program.log.read_text(encoding="utf-8") if program.log.exists() else ""
    expect(not trouble, f"no error in the window, but found:\n{trouble}")


def _play(display: str, file: Path) -> None:
    """Visits every page, since some load their code only when shown, and passes a turn."""

    def xdotool(*words: object) -> str:
        return run("xdotool", *words, env=os.environ | {"DISPLAY": display}, timeout=120)

    def page() -> object:
        return _query(file, "SELECT max(value) FROM setting WHERE name = 'page'")

    window = xdotool("search", "--sync", "--onlyvisible", "--name", f"li .*{NAME}$").split()[0]

    def press(keys: str, done: Callable[[], object], what: str) -> None:
        for _ in range(20):  # A window that has only just appeared may drop a key.
            xdotool("windowfocus", window, "key", *keys.split())
            for _ in range(12):
                time.sleep(0.25)
                if done():
                    return
        expect(False, what)

    pages = {2: "party", 4: "characters", 5: "encounters", 6: "bestiary", 7: "rules", 8: "forecast"}
    for number, name in pages.items():
        press(f"ctrl+{number}", lambda name=name: page() == name, f"the {name} page to show")
    time.sleep(8)  # For the forecast's workers to start.
    windows = xdotool("search", "--onlyvisible", "--name", f"{NAME}$").split()
    expect(len(windows) == 1, "no worker to open a window of its own")
    press("ctrl+1", lambda: page() == "board", "the board to show")
    entries = _query(file, "SELECT count(*) FROM entry")
    # Only an open manual keeps Ctrl+2 from leaving the board. A page that is missing is logged.
    reading = f"shift+F1 {'Down ' * len(list((ROOT / 'docs').glob('*.md')))} ctrl+2 Escape"
    press(
        f"{reading} n",
        lambda: _query(file, "SELECT count(*) FROM entry") != entries,
        "the manual to be read through, and then a turn to be saved",
    )
    expect(page() == "board", "the manual to open")


@contextmanager
def running(*command: object, **options: object) -> Iterator[None]:
    with started(*command, **options) as process:
        yield
        expect(process.poll() is None, "the window to stay open")


@contextmanager
def virtual_display() -> Iterator[str]:
    need(Xvfb="xvfb", xdotool="xdotool")
    screen = ("-screen", "0", f"{SCREEN[0]}x{SCREEN[1]}x24", "-nolisten", "tcp", "-noreset")
    quiet = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with started("Xvfb", "-displayfd", "1", *screen, **quiet) as server:
        assert server.stdout
        yield f":{server.stdout.readline().decode().strip()}"
