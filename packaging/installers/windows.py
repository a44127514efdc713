"""The per-user Windows setup."""

import os
import shutil
from pathlib import Path, PureWindowsPath

from installers import product
from installers.freeze import freeze, small_enough
from installers.product import DIST, HERE, NAME, VERSION, WORK
from installers.shell import Failure, expect, need, run, say
from installers.wine import Wine

SETUP = DIST / f"{NAME}-{VERSION}-setup.exe"
OUTPUTS = (SETUP,)
_NATIVE = os.name == "nt"


def build() -> tuple[Path, ...]:
    makensis = _makensis()
    bundle = freeze("win-64", _natively if _NATIVE else _under_wine)
    stand_ins = {"icuuc.dll", "mscms.dll", "bcryptprimitives.dll"}
    expect(
        not any(p.name.lower() in stand_ins for p in bundle.rglob("*")), "no DLL of the system’s"
    )
    say("Packing.")
    work = bundle.parents[1]
    (work / "removals.nsh").write_text(_removals(bundle), encoding="utf-8")
    names = ("NAME", "COMMAND", "WINDOWED", "VERSION", "SUFFIX")
    defines = {name: getattr(product, name) for name in names} | {"SETUP": SETUP}
    if not _NATIVE:
        defines["AMD64"] = "1"
    options = (f"-D{name}={value}" for name, value in defines.items())
    run(
        makensis,
        "-V2",
        "-WX",
        "-NOCD",
        "-INPUTCHARSET",
        "UTF8",
        *options,
        HERE / "setup.nsi",
        cwd=work,
    )
    return (small_enough(SETUP),)


def _makensis() -> str:
    if not _NATIVE:
        need(makensis="nsis", wine="wine wine64")
        return "makensis"
    usual = str(Path(os.environ["PROGRAMFILES(X86)"]) / "NSIS")
    if found := shutil.which("makensis") or shutil.which("makensis", path=usual):
        return found
    say("Installing NSIS.")
    installers = (
        ("winget", "install", "--exact", "--silent", "--accept-source-agreements", "NSIS.NSIS"),
        ("choco", "install", "--yes", "nsis"),
    )
    if command := next((words for words in installers if shutil.which(words[0])), None):
        run(*command)
    if found := shutil.which("makensis", path=usual):
        return found
    raise Failure("NSIS 3 is needed. Install it, and try again.")


def _natively(python: Path, *arguments: object, cwd: Path) -> None:
    # conda's Python keeps SQLite and its other DLLs apart, where PyInstaller must find them.
    path = f"{python.parent / 'Library' / 'bin'}{os.pathsep}{os.environ['PATH']}"
    run(python, *arguments, cwd=cwd, env=os.environ | {"PATH": path})


def _under_wine(python: Path, *arguments: object, cwd: Path) -> None:
    prefix = python.parent
    # Under Wine these would be taken for Lib.
    for twin in ("lib", "bin"):
        shutil.rmtree(prefix / twin, ignore_errors=True)
    wine = Wine(WORK / "wine")
    wine.settings["WINEPATH"] = str(PureWindowsPath("Z:", prefix / "Library" / "bin"))
    try:
        wine.boot()
        wine.add_stand_ins(prefix / "Lib" / "site-packages" / "PySide6" / "Qt6Core.dll")
        # Under Wine 8, Python cannot start with a plain file as its output.
        piped = ("bash", "-c", 'set -o pipefail; : | wine "$@" 2>&1 | cat', "-")
        run(*wine.command(*piped, python, *arguments), cwd=cwd)
    finally:
        wine.stop()


def _removals(bundle: Path) -> str:
    """Each file by name, and each folder only if that empties it: a campaign may be among them."""
    lines = []
    for path in sorted(bundle.rglob("*"), reverse=True):
        name = str(PureWindowsPath(path.relative_to(bundle))).replace("$", "$$")
        lines.append(f'{"RMDir" if path.is_dir() else "Delete"} "$INSTDIR\\{name}"\n')
    return "".join(lines)
