"""Proves the Windows setup: on Windows itself, or under Wine in a Debian new enough to show Qt."""

import os
import re
import shutil
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath

from installers.product import COMMAND, NAME, SUFFIX, WINDOWED
from installers.root import Root
from installers.shell import Failure, emptied, expect, run, say, wait_for
from installers.smoke import GAMES, Installed, campaign_name, running, smoke, virtual_display
from installers.windows import SETUP
from installers.wine import Wine

_GUI, _CONSOLE = 2, 3


@dataclass(frozen=True)
class _System:
    # What goes before a Windows command, which is nothing on Windows.
    launcher: Callable[[], Sequence[object]]
    drive: Path
    profile: Path
    prepare: Callable[[Path], None] = lambda _: None
    display: str = ""

    def named(self, path: Path) -> str:
        return str(PureWindowsPath(self.drive.drive or "C:", "/", path.relative_to(self.drive)))

    def run(self, *words: object) -> str:
        return run(*self.launcher(), *(self.named(w) if isinstance(w, Path) else w for w in words))

    def succeeds(self, *words: object) -> bool:
        try:
            self.run(*words)
        except Failure:
            return False
        return True


def verify() -> None:
    if os.name == "nt":
        _prove(_System(tuple, Path(Path.home().anchor), Path.home()))
        return
    root = Root("trixie")
    say("Installing Wine.")
    root.install("wine", "wine64", "fonts-dejavu-core", "fonts-liberation", "libx11-6", "libxext6")
    wine = Wine(Path("/root/wine"), root.enter, root.path)
    with virtual_display() as display:
        wine.settings["DISPLAY"] = display
        try:
            wine.boot()

            def prepare(home: Path) -> None:
                wine.add_stand_ins(next(home.rglob("Qt6Core.dll")))

            profile = wine.drive / "users" / "root"
            _prove(_System(lambda: wine.command("wine"), wine.drive, profile, prepare, display))
        finally:
            wine.stop()
    root.remove()


def _subsystem(program: Path) -> int:
    data = program.read_bytes()
    return data[int.from_bytes(data[0x3C:0x40], "little") + 0x5C]


def _prove(system: _System) -> None:
    local = system.profile / "AppData" / "Local"
    home = local / "Programs" / NAME
    shortcut = system.profile / f"AppData/Roaming/Microsoft/Windows/Start Menu/Programs/{NAME}.lnk"
    association = ("reg", "query", rf"HKCU\Software\Classes\{SUFFIX}")
    expect(not home.exists(), f"{NAME} not to be installed already, since this uninstalls it")
    folder = emptied(local / "Temp" / f"{COMMAND} trial")
    setup = Path(shutil.copy(SETUP, folder))
    say("Installing.")
    system.run(setup, "/S")
    expect(shortcut.exists(), "an entry in the Start menu")
    expect(system.succeeds(*association), "the file type to be registered")
    program, windowed = home / f"{COMMAND}.exe", home / f"{WINDOWED}.exe"
    expect(
        (_subsystem(program), _subsystem(windowed)) == (_CONSOLE, _GUI), "a console for one only"
    )
    system.prepare(home)

    @contextmanager
    def window(campaign: str) -> Iterator[None]:
        """By the registered command, since Wine's shell ignores a user's own file types."""
        opener = rf"HKCU\Software\Classes\{NAME}.Campaign\shell\open\command"
        registered = re.findall(r'"(.*)" "%1"', system.run("reg", "query", opener))
        expect(registered == [system.named(windowed)], "the window to open the file type")
        with running(*system.launcher(), *registered, campaign):
            yield
            expect(not system.succeeds(setup, "/S"), "the setup to refuse while it is open")

    log = local / COMMAND / "Logs" / "errors.log"
    command = (*system.launcher(), system.named(program))
    smoke(
        Installed(command, folder, f"{system.named(folder)}\\", window, home, log, system.display)
    )

    say("Upgrading, with a campaign in the program’s own folder.")
    kept = Path(shutil.copy(folder / campaign_name(GAMES[0]), home / "_internal"))
    before = kept.read_bytes()
    system.run(setup, "/S")
    expect("is whole" in system.run(program, "check", kept), "the upgrade to keep the campaign")
    say("Uninstalling.")
    system.run(home / "uninstall.exe", "/S")
    # The uninstaller goes on from a copy of itself, and takes the file type last.
    wait_for(lambda: not system.succeeds(*association), "the file type to go")
    left = [path for path in home.rglob("*") if path.is_file()]
    expect(left == [kept] and kept.read_bytes() == before, f"only the campaign, but found {left}")
    expect(not shortcut.exists(), "the Start menu entry to go")
    expect(all((folder / campaign_name(game)).exists() for game in GAMES), "the other campaigns")
    for made in (home, folder):
        shutil.rmtree(made)
