"""Shares a forecast's fights among the cores.

Each worker imports this module, so it must lead to neither Qt nor SQL.
"""

import gc
import multiprocessing
import os
import pickle
import signal
import sys
from collections.abc import Generator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor, wait
from ctypes import Array, c_char
from threading import Thread
from time import monotonic
from typing import TYPE_CHECKING, NamedTuple

from weregild.core.analysis.forecast import Forecaster
from weregild.core.analysis.lineup import Lineup, Unfinished, line_up
from weregild.core.analysis.tally import Tally
from weregild.core.errors import WeregildError
from weregild.core.registry import GAMES, Manifest, register
from weregild.core.state.game import load_game
from weregild.service import codec

if TYPE_CHECKING:
    from weregild.service.campaign import Campaign

# Windows can wait on only some sixty pipes at once.
CORES = min(60, len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1)
_SLICE_SECONDS = 0.008
# A hand has about this many combatants in all its fights together.
_HAND = 120


class Job(NamedTuple):
    game: Manifest
    lineup: Lineup
    seed: int
    # Whether the party spends nothing.
    sparing: bool = False

    def forecaster(self) -> Forecaster:
        register(self.game)  # A worker starts with none.
        return Forecaster(load_game(self.game.id), self.lineup, self.seed, sparing=self.sparing)


def job_for(campaign: "Campaign", encounter: str, seed: int = 0) -> Job:
    unfinished = None
    if run := campaign.pending(encounter):
        unfinished = Unfinished(codec.load_command(campaign.game, run.draft), run.draft.script)
    return Job(GAMES[campaign.game.id], line_up(campaign.world, encounter, unfinished), seed)


# In a worker, what plays its fights.
_forecaster: Forecaster


def _start_worker(job: "Array[c_char]") -> None:
    global _forecaster
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_end_with_parent, daemon=True).start()
    gc.disable()  # Loading a game makes much to walk, and nothing to collect.
    _forecaster = pickle.loads(job.raw).forecaster()
    gc.freeze()  # Or the collector would walk all that was imported, again and again.
    gc.enable()


def _play(hand: range) -> Tally:
    return _forecaster.play(hand)


def _end_with_parent() -> None:
    """A parent that is killed has no chance to end its workers."""
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(1)


class _Dealer:
    def __init__(self, job: Job, fights: range, workers: int) -> None:
        self.left, self.tally = fights, Tally()
        # Whether a worker has finished starting.
        self.ready = False
        lineup = job.lineup
        size = len(lineup.party) + sum({**lineup.foes, **lineup.numbers}.values())
        self._hand = max(1, _HAND // size)
        self.workers = self._to_start = min(workers, len(fights) // self._hand)
        self._dealt: set[Future[Tally]] = set()
        self._others = set(multiprocessing.active_children())
        self._pool = _pool(job, self.workers) if self.workers else None

    def take(self, count: int) -> range:
        hand, self.left = self.left[:count], self.left[count:]
        return hand

    def collect(self, seconds: float) -> None:
        if not self._pool:
            return
        done, self._dealt = wait(self._dealt, seconds, "FIRST_COMPLETED")
        self.tally = sum((hand.result() for hand in done), self.tally)
        self.ready |= bool(done)
        if self._to_start and self.left:
            # One at a time, so that no pause is long. No fight waits for a worker to start.
            self._to_start -= 1
            self._dealt.add(self._pool.submit(_play, range(0)))
        # A second hand waits behind the first, so that a worker never waits for the dealer.
        while self.ready and self.left and len(self._dealt) < 2 * self.workers:
            self._dealt.add(self._pool.submit(_play, self.take(self._hand)))

    def end(self) -> None:
        """The pool alone would wait for each worker to start, and to finish its hand."""
        if self._pool:
            for worker in set(multiprocessing.active_children()) - self._others:
                worker.kill()
            self._pool.shutdown()


def _pool(job: Job, workers: int) -> ProcessPoolExecutor:
    # If the program is killed, Python frees the pool's locks, and need not complain of it.
    os.environ.setdefault("PYTHONWARNINGS", "ignore:resource_tracker")
    # Forking would copy Qt and the open campaign.
    spawning = multiprocessing.get_context("spawn")
    # In shared memory, since a large job would fill a pipe and hold up the window.
    shared = spawning.RawArray(c_char, pickle.dumps(job))
    return ProcessPoolExecutor(workers, spawning, _start_worker, (shared,))


def play_out(job: Job, fights: range, workers: int) -> Generator[Tally, None, None]:
    """Gives the tally so far every few milliseconds. Closing it ends the workers.

    The caller's process plays as well, whenever a core has no worker at work on it. So the
    first figures do not wait for the workers to start.
    """
    forecaster, dealer = job.forecaster(), _Dealer(job, fights, workers)
    try:
        pause = monotonic() + _SLICE_SECONDS
        while dealer.tally.fights < len(fights):
            if dealer.left and dealer.ready * dealer.workers < CORES:
                own = Tally()
                for _ in forecaster.turns(dealer.take(1)[0], own):
                    if monotonic() > pause:
                        dealer.collect(0)
                        yield dealer.tally
                        pause = monotonic() + _SLICE_SECONDS
                dealer.tally += own
            else:
                dealer.collect(0.002)
                yield dealer.tally
        yield dealer.tally
    except BrokenExecutor:
        raise WeregildError(
            "The system ended one of the forecast’s processes, perhaps for lack of memory."
        ) from None
    finally:
        dealer.end()
