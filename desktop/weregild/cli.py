"""The command line. It is the program's public interface; docs/command-line.md describes it."""

import argparse
import gc
import json
import os
import sys
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import closing
from functools import partial
from io import TextIOWrapper
from pathlib import Path
from typing import TYPE_CHECKING

from weregild import __version__
from weregild.core.analysis.tactics import tactics_of
from weregild.core.errors import Refusal, WeregildError
from weregild.core.registry import GAMES, register
from weregild.games import SHIPPED

if TYPE_CHECKING:
    from weregild.service.campaign import Campaign

MOST_FIGHTS = 1_000_000

# Each command imports what it needs when it runs, so that none waits for Qt or SQL in vain.


def _read(arguments: argparse.Namespace) -> "Campaign":
    from weregild.service.campaign import Campaign

    return Campaign.open(arguments.campaign, writing=False)


def _new(arguments: argparse.Namespace) -> None:
    from weregild.service.campaign import Campaign
    from weregild.service.sample import create_sample

    create = create_sample if arguments.sample else Campaign.create
    create(arguments.campaign, arguments.game).close()


def _import(arguments: argparse.Namespace) -> None:
    from weregild.exchange.importing import Import
    from weregild.exchange.sources import read_files
    from weregild.service.campaign import Campaign
    from weregild.service.lookup import sheet_history

    path = arguments.campaign.resolve()
    # An open window would not see the import, and its next step would write over it.
    if path.with_name(f"{path.name}.lock").exists():
        from weregild.ui.shell.files import lock

        lock(path).unlock()
    with Campaign.open(path) as campaign:
        batch = read_files(campaign.world, arguments.files)
        plan = Import(campaign.world, batch, partial(sheet_history, campaign))
        report = plan.report()
        if command := plan.command():
            campaign.perform(command)
    print(report)


def _export(arguments: argparse.Namespace) -> None:
    from weregild.exchange.character_json import export_json
    from weregild.exchange.roster.spreadsheet import write_csv
    from weregild.service.lookup import find_character
    from weregild.service.recovery import refuse_campaign

    output = arguments.output
    form = arguments.format or ("csv" if output and output.suffix.casefold() == ".csv" else "json")
    if form == "csv" and arguments.character:
        raise Refusal("One character is exported as JSON. A roster has them all.")
    if arguments.players and not arguments.character:
        raise Refusal("A file for a player holds one character. Name it with --character.")
    with _read(arguments) as campaign:
        world = campaign.world
        who = find_character(campaign, arguments.character) if arguments.character else None
        if form == "json":
            data = export_json(world, who, for_players=arguments.players).encode()
        else:
            data = write_csv(world)
    if not output:
        sys.stdout.buffer.write(data)
        return
    refuse_campaign(output)
    try:
        output.write_bytes(data)
    except OSError as error:
        raise Refusal(f"“{output}” cannot be saved: {error.strerror}.") from error


def _print(arguments: argparse.Namespace) -> None:
    from weregild.reports.summary.account import Options
    from weregild.service.lookup import find_character, find_encounter

    with _read(arguments) as campaign:
        if arguments.chronicle:
            from weregild.ui.printing.document import print_chronicle_headless

            print_chronicle_headless(campaign, arguments.output, arguments.paper, arguments.players)
            return
        named = arguments.character is not None
        subject = (
            find_character(campaign, arguments.character)
            if named
            else find_encounter(campaign, arguments.encounter)
        )
        from weregild.ui.printing.document import print_character_headless, print_headless

        how = arguments.output, arguments.paper, arguments.players
        if named:
            print_character_headless(campaign, subject, *how)
        else:
            print_headless(campaign, subject, *how, Options(arguments.log, arguments.dice))


def _odds(arguments: argparse.Namespace) -> None:
    from weregild.core.analysis.blows import Blow
    from weregild.service.lookup import find_character
    from weregild.service.odds import blow_odds

    with _read(arguments) as campaign:
        pair = (find_character(campaign, name) for name in (arguments.attacker, arguments.defender))
        blow = Blow(next(pair), next(pair), arguments.weapon, arguments.defence, arguments.area)
        odds = blow_odds(campaign.world, blow)
    exact = {name: f"{chance.numerator}/{chance.denominator}" for name, chance in odds.items()}
    if arguments.json:
        print(json.dumps({"outcomes": exact}))
        return
    for name, chance in odds.items():
        print(f"{name:<9}{float(chance):>7.2%}  {exact[name]}")


def _forecast(arguments: argparse.Namespace) -> None:
    from weregild.core.analysis.tally import Tally
    from weregild.reports.forecast import as_json, as_text
    from weregild.service.forecasts import CORES, job_for, play_out
    from weregild.service.lookup import find_encounter

    if not 1 <= arguments.fights <= MOST_FIGHTS:
        raise Refusal(f"--fights must be from 1 to {MOST_FIGHTS:,}.")
    cores = CORES if arguments.cores is None else min(CORES, arguments.cores)
    if cores < 1:
        raise Refusal("--cores must be 1 or more.")
    with _read(arguments) as campaign:
        job = job_for(campaign, find_encounter(campaign, arguments.encounter), arguments.seed)
        name = campaign.world.encounter(job.lineup.encounter).name
    tallies: list[Tally] = []
    for sparing in (False, True)[: 1 + arguments.compare]:
        run = play_out(job._replace(sparing=sparing), range(arguments.fights), cores - 1)
        with closing(run):
            tallies += deque(run, maxlen=1)
    party, tactics = job.lineup.party, tactics_of(campaign.game)
    print(as_json(party, *tallies) if arguments.json else as_text(name, party, tactics, *tallies))


def _check(arguments: argparse.Namespace) -> None:
    with _read(arguments) as campaign:
        campaign.journal.check()
        print(f"{campaign.path.name} is whole: a campaign of {campaign.game.name}.")


_COMMANDS: dict[str, tuple[Callable[[argparse.Namespace], None], str]] = {
    "new": (_new, "create a campaign; never overwrites"),
    "import": (_import, "bring in characters, traits or house rules, and report on them"),
    "export": (_export, "write the characters as JSON or as a roster"),
    "print": (_print, "write an encounter's summary, a sheet or the chronicle as a PDF"),
    "odds": (_odds, "the exact odds of one blow"),
    "forecast": (_forecast, "play an encounter out many times"),
    "check": (_check, "see whether the file is whole"),
}


def _window(arguments: argparse.Namespace) -> None:
    wanted = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    advice = f"These commands work without one: {', '.join(_COMMANDS)}. See weregild --help."
    if sys.platform.startswith("linux") and not any(map(os.environ.get, wanted)):
        if arguments.campaign and not arguments.campaign.exists():
            raise Refusal(
                f"“{arguments.campaign}” is neither a command nor a file, "
                f"and there is no display for the window. {advice}"
            )
        raise Refusal(f"There is no display to open the window on. {advice}")
    gc.disable()  # Start-up makes little garbage, and searching for it takes a tenth of the time.
    from weregild.ui.shell.app import run

    run(arguments.campaign, advice)


def _parser(*, for_window: bool) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="weregild",
        usage="%(prog)s [CAMPAIGN]\n       %(prog)s COMMAND CAMPAIGN ...",
        description="A character and combat manager. With no command, it opens the window.",
    )
    parser.add_argument("--version", action="version", version=f"Weregild {__version__}")
    if for_window:
        parser.add_argument("campaign", nargs="?", type=Path)
        parser.set_defaults(run=_window)
        return parser
    commands = parser.add_subparsers(
        title="commands", metavar="COMMAND", prog="weregild", required=True
    )
    sub = {}
    for name, (run, summary) in _COMMANDS.items():
        sub[name] = commands.add_parser(name, help=summary, description=summary)
        sub[name].add_argument("campaign", type=Path, metavar="CAMPAIGN")
        sub[name].set_defaults(run=run)
    sub["new"].add_argument("--game", required=True, type=str.lower, choices=GAMES)
    sub["new"].add_argument("--sample", action="store_true", help="with a party and a fight")
    sub["export"].add_argument("--format", type=str.lower, choices=["json", "csv"])
    sub["export"].add_argument(
        "-o", "--output", type=Path, metavar="FILE", help="default: standard output"
    )
    sub["export"].add_argument("--character", metavar="NAME", help="only this one")
    sub["import"].add_argument("files", type=Path, nargs="+", metavar="FILE")
    sub["print"].add_argument("-o", "--output", required=True, type=Path, metavar="OUT.pdf")
    for name in ("export", "print"):
        sub[name].add_argument("--players", action="store_true", help="leave out the secrets")
    sub["print"].add_argument(
        "--paper", type=str.lower, choices=["a4", "letter"], help="default: the system's"
    )
    for part, what in (("log", "log"), ("dice", "column of dice")):
        sub["print"].add_argument(
            f"--no-{part}", dest=part, action="store_false", help=f"leave out a summary's {what}"
        )
    sub["odds"].add_argument("attacker", metavar="ATTACKER")
    sub["odds"].add_argument("defender", metavar="DEFENDER")
    sub["odds"].add_argument("--weapon", metavar="NAME", help="default: the first")
    sub["odds"].add_argument("--defence", metavar="NAME|dodge|none", help="default: the best")
    sub["odds"].add_argument("--area", help="in a game that has target areas")
    sub["forecast"].add_argument("--fights", type=int, default=1000, metavar="N")
    sub["forecast"].add_argument("--seed", type=int, default=0, metavar="N")
    sub["forecast"].add_argument("--cores", type=int, metavar="N", help="default: all")
    sub["forecast"].add_argument(
        "--compare", action="store_true", help="also play a party that spends nothing"
    )
    printed = sub["print"].add_mutually_exclusive_group()
    printed.add_argument("--character", metavar="NAME", help="a sheet in place of a summary")
    printed.add_argument("--chronicle", action="store_true", help="every game night instead")
    for command in (printed, sub["forecast"]):
        command.add_argument("--encounter", metavar="NAME", help="default: the current one")
    for name in ("odds", "forecast"):
        sub[name].add_argument("--json", action="store_true")
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")  # The search for them is slow.
    register(*SHIPPED)
    words = list(sys.argv[1:] if argv is None else argv)
    for_window = not words or words[0] not in (*_COMMANDS, "-h", "--help")
    if for_window and len(words) > 1 and not words[0].startswith("-"):
        for_window = False  # A misspelt command, which the parser then names.
    arguments = _parser(for_window=for_window).parse_args(words)
    if isinstance(sys.stdout, TextIOWrapper):  # A name that the terminal cannot show is no fault.
        sys.stdout.reconfigure(errors="replace")
    try:
        arguments.run(arguments)
        sys.stdout.flush()
    except WeregildError as error:
        return _fail(str(error))
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except OSError as error:
        return _fail(f"{error.strerror or error}.")
    except ImportError as error:
        return _fail(f"A library is missing ({error}). docs/install.md lists what Qt needs.")
    except KeyboardInterrupt:
        return 130
    except Exception as error:
        from weregild.core.crash_log import record_crash

        return _fail(record_crash(error))
    return 0


def _fail(message: str) -> int:
    print(f"weregild: {message}", file=sys.stderr)
    return 1
