"""The two commands. Each first moves into an environment that holds its own tools."""

import argparse
import hashlib
import os
import subprocess
import sys
import venv
from importlib import import_module
from pathlib import Path

from installers.product import DIST, PACKAGING, WORK
from installers.shell import Failure, run, say

_TOOLS = WORK / "tools"


def main(verb: str, usage: str) -> None:
    parser = argparse.ArgumentParser(description=usage.partition(" Usage:")[0])
    parser.add_argument("target", choices=("deb", "windows", "macos"))
    target = parser.parse_args().target
    try:
        if Path(sys.prefix).resolve() != _TOOLS.resolve():
            sys.exit(subprocess.call([_tools_python(), *sys.argv]))
        if verb == "build":
            DIST.mkdir(exist_ok=True)
            for made in import_module(f"installers.{target}").build():
                _sum(made).write_bytes(_sum_line(made))
                print(f"{made.relative_to(DIST.parent)}: {made.stat().st_size / 1e6:.1f} MB")
        else:
            for made in import_module(f"installers.{target}").OUTPUTS:
                if not (made.exists() and _sum(made).exists()):
                    raise Failure(f"There is no {made.name}. Run ./packaging/build {target} first.")
                if _sum(made).read_bytes() != _sum_line(made):
                    raise Failure(f"{made.name} does not match its checksum.")
            import_module(f"installers.verify_{target}").verify()
            print(f"The {target} installer works.")
    except (Failure, subprocess.TimeoutExpired) as failure:
        sys.exit(str(failure))


def _sum(path: Path) -> Path:
    return path.with_name(f"{path.name}.sha256")


def _sum_line(path: Path) -> bytes:
    return f"{hashlib.sha256(path.read_bytes()).hexdigest()}  {path.name}\n".encode()


def _tools_python() -> Path:
    python = _TOOLS / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    pins, stamp = PACKAGING / "requirements-tools.txt", _TOOLS / "installed.txt"
    if not (python.exists() and stamp.exists() and stamp.read_bytes() == pins.read_bytes()):
        say("Fetching the build tools.")
        venv.create(_TOOLS, clear=True, with_pip=True, symlinks=os.name != "nt")
        run(python, "-m", "pip", "install", "-r", pins)
        stamp.write_bytes(pins.read_bytes())
    return python
