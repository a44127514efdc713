"""Plays the open window with real keys, and times each."""

import tempfile
from pathlib import Path
from random import Random
from time import perf_counter

from PySide6.QtCore import QCoreApplication, QEvent

from tests.benchmarks.campaigns import Choice, attacks, mend
from tests.ui.driver import Gm

# How many actions are played before everyone is made whole again.
STRETCH = 25


class Fight:
    """Attacks, targets, defences, dice and new rounds as they come. Every key saves."""

    def __init__(self, gm):
        self.gm, self.campaign = gm, gm.session.campaign
        self.begin()
        self.sheets = {character.id: character.sheet for character in gm.scene.members()}

    def begin(self):
        pass

    def pending(self):
        return self.gm.session.pending

    def first_key(self):
        scene = self.gm.scene
        ready = attacks(scene) if scene.game.id == "brp" else scene.encounter.acting
        return "A" if ready else "N"

    def next_key(self):
        if not (run := self.pending()):
            return self.first_key()
        ask = run.questions[0].ask
        if isinstance(ask, Choice):
            return "Y" if ask.find("yes") else "Enter"
        return "Space"

    def go_on(self):
        mend(self.campaign, self.sheets)


class Traits(Fight):
    """Each trait changes one roll and reacts to nothing, and half of them count only at times."""

    def begin(self):
        from tests.benchmarks.campaigns import put
        from weregild.core.state.trait import Holding, Trait

        rolls = ("attack", "parry", "dodge", "damage", "armour")
        traits = [
            Trait(
                id=f"knack-{n}",
                name=f"Knack {n}",
                kind="virtue",
                changes=[{"to": rolls[n % 5], "add": 1, "when": ["ranged"] * (n % 2)}],
            )
            for n in range(20)
        ]
        put(self.campaign, {("trait", trait.id): trait for trait in traits})
        held = {"traits": tuple(Holding(name=trait.name, trait=trait.id) for trait in traits)}
        members = self.gm.scene.members()
        mend(self.campaign, {one.id: one.sheet.model_copy(update=held) for one in members})


class Party(Fight):
    """Skill rolls. The key that opens the list of them saves nothing, and is not timed."""

    def begin(self):
        self.gm.command("end the fight")

    def pending(self):
        return self.campaign.pending("")

    def first_key(self):
        self.gm.press("R")
        return "Enter"


class Journey(Fight):
    def begin(self):
        self.gm.command("end the fight")
        self.set_out()

    def set_out(self):
        self.gm.command("new journey")
        self.gm.type("90 wild")
        self.gm.press("Enter")

    def first_key(self):
        if self.gm.scene.episode.stage == "finished":
            self.set_out()
        return "N"


class SlowClock:
    """Leaves out the slices in which odds are counted, since those follow the repaint."""

    def __init__(self, prompt):
        worker = next(part for part in vars(prompt).values() if hasattr(part, "_count_a_little"))
        self._count, self._aside = worker._count_a_little, 0
        worker._timer.timeout.disconnect()
        worker._timer.timeout.connect(self._count_aside)

    def _count_aside(self):
        start = perf_counter()
        self._count()
        self._aside += perf_counter() - start

    def now(self):
        return perf_counter() - self._aside


def play(window, job, actions, memory):
    gm = Gm(window)
    campaign = gm.session.campaign
    campaign.thrower = Random(2)
    player = {"fight": Fight, "traits": Traits, "party": Party, "journey": Journey}[job](gm)
    clock = SlowClock(gm.page.prompt)
    times, marks, printing = [], [], None
    for action in range(actions):
        if action % STRETCH == 0:
            player.go_on()
        before = campaign.journal.undoable
        while campaign.journal.undoable is before:
            gm.pause()
            key = player.next_key()
            start = clock.now()
            gm.press(key)
            times.append(clock.now() - start)
            assert len(times) < 20 * (action + 10), f"{key} gets nowhere: {gm.asked} {gm.notice}"
            # The event loop would see to this.
            QCoreApplication.sendPostedEvents(None, QEvent.DeferredDelete)
        if action in (actions // 10, actions - 1):
            marks.append(memory())
        if action == 100 and actions > 1000:
            printing = print_summary(gm)
    return {"presses": times, "memory": marks, "pdf": printing}


def print_summary(gm):
    from weregild.ui.printing.document import encounter_report, write_pdf

    with tempfile.TemporaryDirectory() as folder:
        start = perf_counter()
        report = encounter_report(gm.session.campaign, gm.session.encounter, players=False)
        write_pdf(report, Path(folder, "summary.pdf"), "a4")
        return perf_counter() - start
