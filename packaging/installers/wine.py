"""Wine, for building and trying the Windows setup on Linux."""

import re
import shutil
from collections.abc import Sequence
from pathlib import Path

from installers import conda
from installers.shell import need, run

# Any function that gives 0 will do for these, and on x86-64 the arguments do no harm.
_COLOUR_CALLS = (
    "WcsCreateIccProfile",
    "OpenColorProfileW",
    "CloseColorProfile",
    "GetColorProfileFromHandle",
)


class Wine:
    def __init__(self, prefix: Path, enter: Sequence[object] = (), root: Path = Path("/")) -> None:
        """`enter` starts a command in `root`, which `prefix` is as seen from."""
        self.drive = root / prefix.relative_to("/") / "drive_c"
        self._enter = enter
        self.settings = {
            "WINEPREFIX": str(prefix),
            "WINEDEBUG": "-all",
            # No .NET, no browser, and no entries in the Linux desktop's menu.
            "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe=",
        }

    def command(self, *words: object) -> list[object]:
        return [*self._enter, "env", *(f"{k}={v}" for k, v in self.settings.items()), *words]

    def run(self, *words: object) -> str:
        return run(*self.command("wine", *words))

    def stop(self) -> None:
        """Ends this prefix's programs, and no others."""
        run(*self.command("sh", "-c", "wineserver -k; wineserver -w"))

    def boot(self) -> None:
        """The server is kept up, or a later command would start it and wait for it to end."""
        self.drive.parent.mkdir(parents=True, exist_ok=True)
        run(*self.command("wineserver", "-p"))
        self.run("wineboot", "-i")

    def add_stand_ins(self, qt_core: Path) -> None:
        """Wine lacks some DLLs of real Windows. These go in the prefix, never in the setup."""
        need(ld="binutils")
        system = self.drive / "windows" / "system32"
        icu = conda.unpacked("icu", "win-64") / "Library" / "bin"
        number = next(
            m[1] for path in icu.iterdir() if (m := re.fullmatch(r"icuuc(\d+)\.dll", path.name))
        )
        for name in (f"icuuc{number}.dll", f"icudt{number}.dll"):
            shutil.copy(icu / name, system)
        imports = run("objdump", "-p", qt_core).partition("DLL Name: icuuc.dll")[2].split("\n\n")[0]
        calls = re.findall(r"\s(u[a-zA-Z]*_\w+|UCNV_\w+)$", imports, re.MULTILINE)
        _forward(system / "icuuc.dll", {call: f"icuuc{number}.{call}_{number}" for call in calls})
        _forward(system / "mscms.dll", dict.fromkeys(_COLOUR_CALLS, "kernel32.IsDebuggerPresent"))
        if not (system / "bcryptprimitives.dll").exists():
            _forward(system / "bcryptprimitives.dll", {"ProcessPrng": "advapi32.SystemFunction036"})
        self.settings["WINEDLLOVERRIDES"] += ";mscms,icuuc=n"


def _forward(dll: Path, calls: dict[str, str]) -> None:
    definition = dll.with_suffix(".def")
    lines = (f"LIBRARY {dll.name}", "EXPORTS", *(f"{name} = {to}" for name, to in calls.items()))
    definition.write_text("\n".join(lines) + "\n", encoding="ascii")
    dll.unlink(missing_ok=True)
    run("ld", "-m", "i386pep", "--shared", "-e", "0", "-o", dll, definition)
