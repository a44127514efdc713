"""What `./measure` runs. Linux only, since memory is read from /proc."""

import argparse
import compileall
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median, quantiles

import weregild
from tests.benchmarks.campaigns import Size, build

SIZES = {
    "usual": Size(60, 50, 5_000, 20),
    "long": Size(60, 50, 50_000, 20),
    "large": Size(600, 500, 50_000, 200),
}
LAUNCHES = 15


def probe(job, campaign, amount=0):
    """Play gets a copy of the campaign. Launches share their user folders, as a user's do."""
    with tempfile.TemporaryDirectory(dir=campaign.parent) as scratch:
        home = scratch if amount else str(campaign.parent / "home")
        file = shutil.copy(campaign, scratch) if amount else campaign
        folders = {f"XDG_{kind}_HOME": home for kind in ("CONFIG", "DATA", "STATE")}
        command = [sys.executable, "-m", "tests.benchmarks.probe", job, str(amount), file]
        Path(f"{file}.lock").unlink(missing_ok=True)  # A probe does not stop to close.
        start = time.time()
        done = subprocess.run(command, env=os.environ | folders, stdout=subprocess.PIPE, check=True)
    found = json.loads(done.stdout)
    return found | {"time": found.get("at", start) - start}


def launches(files):
    """Taken in turn, so that a busy moment slows the floor as much as the program."""
    jobs = {"floor": ("floor", files["usual"])} | {
        n: ("launch", files[n]) for n in ("usual", "large")
    }
    runs = [{name: probe(*job) for name, job in jobs.items()} for _ in range(LAUNCHES)]
    times, memory = (
        {name: median(run[name][figure] for run in runs) for name in jobs}
        for figure in ("time", "memory")
    )
    yield "The floor: launch", times["floor"] * 1000, "ms", None
    yield "The floor: memory", memory["floor"], "MB", None
    yield "Launch, usual", times["usual"] / times["floor"], "× floor", 1.4
    yield "Memory at launch, usual", memory["usual"] / memory["floor"], "× floor", 1.5
    yield "Launch, large", times["large"] / times["floor"], "× floor", 1.7


def presses(files):
    def ranks(run):
        cuts = quantiles(run["presses"], n=100)
        return cuts[49] * 1000, cuts[98] * 1000

    evening = probe("play", files["usual"], 5000)
    yield "Key press, median", ranks(evening)[0], "ms", 16
    yield "Key press, 99th percentile", ranks(evening)[1], "ms", 50
    pairs = [[ranks(probe("play", files[n], 200))[0] for n in ("usual", "long")] for _ in range(3)]
    yield "With ten times the history", median(b / a for a, b in pairs), "× usual", 1.2
    crowd = ranks(probe("play", files["large"], 600))
    yield "Fight of 200, median", crowd[0], "ms", 50
    yield "Fight of 200, 99th percentile", crowd[1], "ms", 50
    yield "First summary as a PDF", evening["pdf"] * 1000, "ms", 500
    yield "Memory after 500 actions", evening["memory"][0], "MB", None
    yield "Memory after 5,000", evening["memory"][1] / evening["memory"][0], "× that", 1.05


def main():
    parser = argparse.ArgumentParser(prog="./measure")
    parser.add_argument("--keep", type=Path, help="a folder that keeps the campaigns between runs")
    kept = parser.parse_args().keep
    # As in an installed copy, whatever this shell says about bytecode.
    compileall.compile_dir(Path(weregild.__file__).parent, quiet=1)
    with tempfile.TemporaryDirectory() as folder:
        files = {name: Path(kept or folder, f"{name}.weregild") for name in SIZES}
        for name, path in files.items():
            if not path.exists():
                print(f"Playing the {name} campaign…", file=sys.stderr)
                build(path, SIZES[name])
        size = [("File, usual", files["usual"].stat().st_size / 1e6, "MB", 20)]
        for figures in (size, launches(files), presses(files)):
            for name, value, unit, budget in figures:
                verdict = f"{'within' if value <= budget else 'OVER'} {budget}" if budget else ""
                print(f"{name:<32}{value:>8.2f} {unit:<9}{verdict}", flush=True)


if __name__ == "__main__":
    main()
