"""What `./measure` runs. Linux only, since memory is read from /proc.

Today's program and the release take turns at each job, so that a busy moment slows both.
"""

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

RELEASE = "54c08c0"
ROOT = Path(__file__).parents[2]
# Characters, encounters, journal entries, and combatants in the last fight.
SIZES = {
    "usual": (60, 50, 5_000, 20),
    "long": (60, 50, 50_000, 20),
    "large": (600, 500, 50_000, 200),
}
GAMES = ("brp", "tor", "fall")
LAUNCHES, ROUNDS = 15, 5


class Program:
    """One version of Weregild, with campaigns of its own."""

    def __init__(self, source, folder):
        self.folder = folder
        folder.mkdir(parents=True, exist_ok=True)
        if not (resources := folder / "weregild_resources").exists():
            resources.symlink_to(source / "resources")
        self._paths = os.pathsep.join(map(str, (source / "desktop", folder, source)))
        # On the offscreen platform's usual screen, the window would be too small.
        screen = {"name": "desk", "x": 0, "y": 0, "width": 1920, "height": 1080}
        (folder / "screen.json").write_text(json.dumps({"screens": [screen]}))
        self._platform = f"offscreen:configfile={folder / 'screen.json'}"
        # As in an installed copy, whatever this shell says about bytecode.
        compileall.compile_dir(source / "desktop", quiet=1)

    def campaign(self, name):
        path = self.folder / f"{name}.weregild"
        if not path.exists():
            print(f"Making {self.folder.name}’s {name} campaign…", file=sys.stderr)
            self._run("make", json.dumps(SIZES.get(name, name)), path, self.folder / "home")
        return path

    def launch(self, name, job="launch"):
        """Launches share their user folders, as a user's do."""
        path = self.campaign(name)
        # A probe does not stop to close, and the next must not take that for a crash.
        for left in (Path(f"{path}.lock"), *(self.folder / "home").rglob("*.spare*")):
            left.unlink(missing_ok=True)
        start = time.time()
        found = self._run(job, "", path, self.folder / "home")
        return found["at"] - start, found["memory"]

    def do(self, job, campaign, amount=0):
        """With a copy of the campaign."""
        with tempfile.TemporaryDirectory(dir=self.folder) as scratch:
            return self._run(job, amount, shutil.copy(campaign, scratch), scratch)

    def _run(self, job, amount, file, home):
        folders = {f"XDG_{kind}_HOME": str(home) for kind in ("CONFIG", "DATA", "STATE")}
        command = [sys.executable, Path(__file__).with_name("probe.py"), job, str(amount), file]
        environment = (
            os.environ | folders | {"PYTHONPATH": self._paths, "QT_QPA_PLATFORM": self._platform}
        )
        done = subprocess.run(command, env=environment, stdout=subprocess.PIPE, check=True)
        return json.loads(done.stdout)


def unpacked(commit, folder):
    if not folder.exists():
        folder.mkdir(parents=True)
        archive = subprocess.run(["git", "archive", commit], stdout=subprocess.PIPE, check=True)
        subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)
    return folder


def report(name, today, release, unit, goal=""):
    then = "" if release is None else f"{release:.2f}"
    ratio = "" if release is None else f"{today / release:.2f}"
    print(f"{name:<38}{today:>9.2f}{then:>9}{ratio:>7}  {unit:<14}{goal}", flush=True)


def medians(job, times=ROUNDS):
    """`job` gives several figures each time."""
    return [median(column) for column in zip(*(job() for _ in range(times)), strict=True)]


def forecasts(today, release):
    """Both play the release's samples, so that the fights are the same."""
    for game in GAMES:
        sample = release.campaign(game)
        rates = medians(lambda s=sample: [one.do("forecast", s, 200) for one in (today, release)])
        goal = f"at least {1 if game == 'brp' else 3} × the release"
        report(f"Forecast, {game}", *rates, "fights/s", goal)


def launches(today, release):
    def once():
        sizes = [one.launch(name) for name in ("usual", "large") for one in (today, release)]
        return [figure for run in (today.launch("usual", "floor"), *sizes) for figure in run]

    figures = medians(once, LAUNCHES)
    (floor, *times), (least, *memory) = figures[::2], figures[1::2]
    report("The floor: launch", floor * 1000, None, "ms")
    report("The floor: memory", least, None, "MB")
    report("Launch, usual", *(t / floor for t in times[:2]), "× floor", "at most 1.25")
    report("Launch, large", *(t / floor for t in times[2:]), "× floor", "at most 1.35")
    report("Memory at launch", *(m / least for m in memory[:2]), "× floor", "at most 1.2")


def ranks(run):
    cuts = quantiles(run["presses"], n=100)
    return cuts[49] * 1000, cuts[98] * 1000


def keys(today, release):
    for title, name, actions in (("BRP", "usual", 200), ("The One Ring", "tor", 200)):

        def once(name=name, actions=actions):
            runs = [ranks(one.do("fight", one.campaign(name), actions)) for one in (today, release)]
            return [*(run[0] for run in runs), *(run[1] for run in runs)]

        figures, goal = medians(once), "at most 0.75 × the release"
        report(f"Key, {title}, median", *figures[:2], "ms", goal)
        report(f"Key, {title}, 99th percentile", *figures[2:], "ms", goal)
    crowds = [ranks(one.do("fight", one.campaign("large"), 300)) for one in (today, release)]
    report("Key, fight of 200, median", *(run[0] for run in crowds), "ms", "at most 50")
    report("Key, fight of 200, 99th percentile", *(run[1] for run in crowds), "ms", "at most 50")


def keys_elsewhere(today, _):
    for title, job, name, plain, most in (
        ("with 20 traits each", "traits", "usual", "usual", 1.15),
        ("in a journey", "journey", "tor", "tor", 1.15),
        ("on Party", "party", "tor", "tor", 1.15),
        ("on Party, with 60 heroes", "party", "usual", "usual", 1.15),
        ("with ten times the history", "fight", "long", "usual", 1.2),
    ):

        def once(runs=((job, name), ("fight", plain))):
            ours, usual = (ranks(today.do(j, today.campaign(n), 100))[0] for j, n in runs)
            return [ours / usual]

        report(f"Key {title}", *medians(once, 3), None, "× a plain one", f"at most {most}")


def amending(*programs):
    answers = medians(lambda: [one.do("amend", one.campaign("usual"), 200) for one in programs], 3)
    report("An answer, amending 200 back", *answers, "s", "at most 0.1")


def evening(today, _):
    usual = today.campaign("usual")
    run = today.do("fight", usual, 3000)
    report("The first summary as a PDF", run["pdf"] * 1000, None, "ms", "at most 500")
    growth = run["memory"][1] / run["memory"][0]
    report("Memory after 3,000 actions", growth, None, "× after 300", "at most 1.05")
    report("The usual campaign’s file", usual.stat().st_size / 1e6, None, "MB", "at most 20")


def main():
    parts = {f.__name__: f for f in (forecasts, launches, keys, keys_elsewhere, amending, evening)}
    parser = argparse.ArgumentParser(prog="./measure")
    parser.add_argument("--keep", type=Path, help="a folder that keeps the campaigns between runs")
    parser.add_argument("--only", action="append", choices=parts)
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(given.keep or scratch).resolve()
        today = Program(ROOT, folder / "today")
        release = Program(unpacked(RELEASE, folder / RELEASE), folder / "release")
        print(f"{'':<38}{'Today':>9}{'Release':>9}{'Ratio':>7}")
        for name in given.only or parts:
            parts[name](today, release)


if __name__ == "__main__":
    main()
