"""The open campaign as the window uses it: what is on the board, and news of each change."""

from collections.abc import Callable
from functools import partial
from textwrap import shorten
from typing import Any, Literal

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from weregild.core.commands.command import Command
from weregild.core.crash_log import NOT_DONE
from weregild.core.episodes.fight_rules import fight_rules
from weregild.core.errors import Refusal, WeregildError
from weregild.core.state.scene import NO_ENCOUNTER, Scene
from weregild.core.state.world import CALENDAR
from weregild.core.text import plain
from weregild.service.amendment import AMENDMENT
from weregild.service.campaign import Campaign, Outcome, Run
from weregild.service.recap import recap
from weregild.service.recovery import StoreError
from weregild.ui.prompt.last_number import LastNumber
from weregild.ui.widgets.held import Held, HeldKeys
from weregild.ui.widgets.overlay import open_overlay


class Session(QObject):
    changed = Signal()
    # A passing notice, and whether it is of trouble.
    noticed = Signal(str, bool)
    # A page to show, and the character or encounter to show on it. "fight" is either page
    # that shows encounters.
    sent_to = Signal(str, str)
    # What to show the print preview of, and the character that is meant if one is.
    print_wanted = Signal(str, str)
    import_wanted = Signal()
    # The lines of an action that has ended the game night, which are too many for a notice.
    night_ended = Signal(object)
    # Why the campaign cannot be saved.
    stalled = Signal(str)

    def __init__(self, campaign: Campaign, host: QWidget) -> None:
        super().__init__(host)
        self.campaign = campaign
        self.game = campaign.game
        # What dialogs are drawn over.
        self.host = host
        self.encounter = campaign.current_encounter
        self.selected: str | None = None
        # Those who are selected besides.
        self.others: tuple[str, ...] = ()
        # Whether Party is on show, so that the selection is its own and actions are in no episode.
        self.between = False
        self._other_selection: tuple[str | None, tuple[str, ...]] = None, ()
        # The GM's own ticks on Party. Without one, the party is ticked and nobody else.
        self.ticks: dict[str, bool] = {}
        # When a die field last moved on by itself. An Enter just after that is only habit, and
        # so is a Space within this many seconds.
        self.die_completed_at = self.breath = 0.0
        self.last_number: LastNumber | None = None
        # Steps that could not be saved, to be taken once they can. Of a field's, only the last.
        self.held: dict[object, Callable[[], Outcome]] = {}
        self.keys = HeldKeys(host, self)
        self.keys.delayed.connect(self._delay)
        # Why saving has failed, since it was last put right.
        self.troubles: set[str] = set()
        self.stage: Literal["open", "closing", "closed"] = "open"
        self._turn: object = None
        self._follow_turn()
        self._recall()

    def _recall(self) -> None:
        self._recap = self._progress, recap(self.campaign, self.encounter)

    @property
    def _progress(self) -> object:
        return self.campaign.journal.undoable, self.pending, self.campaign.pending(AMENDMENT)

    @property
    def recap(self) -> str:
        """Where the fight stood when it was opened, until it goes on."""
        if self._recap[0] != self._progress:
            self._recap = None, ""
        return self._recap[1]

    @property
    def scene(self) -> Scene[Any]:
        return self.campaign.scene(self.encounter)

    @property
    def where(self) -> str:
        """The episode in which a verb acts."""
        return NO_ENCOUNTER if self.between else self.encounter

    def go_between(self, between: bool) -> None:
        if between != self.between:
            self.between, kept = between, self._other_selection
            self._other_selection = self.selected, self.others
            self.selected, self.others = kept
            self._follow_turn()

    @property
    def pending(self) -> Run | None:
        return self.campaign.pending(self.encounter)

    @property
    def acting(self) -> str | None:
        return self.scene.episode.acting if self.encounter else None

    def whereabouts(self, who: str) -> str:
        """The unfinished episode in which whatever happens to this character belongs."""
        world = self.campaign.world
        if running := world.running_fight_of(who):
            return running
        here = world.episode(self.encounter) if self.encounter else None
        if here and not self.between and here.stage != "finished" and who in here.members:
            return self.encounter
        return NO_ENCOUNTER

    def submit(self, command: Command, encounter: str | None = None, typing: str = "") -> Outcome:
        """Performs a command, and leaves it to the caller to show a refusal."""
        where = self.where if encounter is None else encounter
        call = partial(self.campaign.perform, command, where, typing=typing)
        # A dialog stays open with what was typed in it, so its step needs no holding.
        hold = bool(typing) or not open_overlay(self.host)
        return self._announce(self._save(call, hold=hold, typing=typing))

    def do(self, command: Command, encounter: str | None = None) -> Outcome | None:
        where = self.where if encounter is None else encounter
        return self.attempt(lambda: self.campaign.perform(command, where))

    def attempt(self, call: Callable[[], Outcome]) -> Outcome | None:
        try:
            outcome = self._save(call, hold=True)
        except StoreError:
            return None
        except WeregildError as error:
            self.noticed.emit(str(error), True)
            return None
        return self._announce(outcome)

    def _save(self, call: Callable[[], Outcome], *, hold: bool, typing: str = "") -> Outcome:
        if self.stage == "closed":  # A field saves once more as it is taken off the window.
            raise Refusal("The campaign has been closed.")
        self.held.pop(typing, None)
        try:
            return call()
        except StoreError as error:
            self.stall(str(error))
            if not hold:
                self.keys.resend()
                raise
            self.held[typing or object()] = call
            raise Held(str(error)) from error
        except Exception as error:
            error.add_note(NOT_DONE + " Esc abandons the action." * bool(self.pending))
            raise

    def stall(self, why: str) -> None:
        self.troubles.add(why)
        self.keys.catch(self.stage == "open")
        self.stalled.emit(why)

    def catch_up(self) -> None:
        """Takes the steps that were held. If saving still fails, they stay held."""
        for key, step in list(self.held.items()):
            try:
                self._announce(step())
            except Refusal as refusal:
                self.noticed.emit(str(refusal), True)
            self.held.pop(key, None)
        self.troubles.clear()
        self.changed.emit()

    def go_on(self) -> None:
        """With the keys that were held. But what the GM has let go must not be done later."""
        if self.stage != "open":
            return
        if self.troubles:
            self.held.clear()
            self.keys.drop()
        else:
            self.changed.emit()
            self.keys.deliver()

    def _delay(self, seconds: float) -> None:
        if self.die_completed_at:
            self.die_completed_at += seconds

    def undo(self) -> None:
        self._show(self.attempt(lambda: self.campaign.undo(self._undo_context)))

    def redo(self) -> None:
        self._show(self.attempt(self.campaign.redo))

    @property
    def undo_label(self) -> str:
        return self.campaign.undo_label(self._undo_context)

    @property
    def _undo_context(self) -> str:
        return NO_ENCOUNTER if self.campaign.pending(NO_ENCOUNTER) else self.encounter

    @property
    def selection(self) -> tuple[str, ...]:
        return (self.selected, *self.others) if self.selected else ()

    def select(self, who: str | None, *besides: str) -> None:
        others = tuple(other for other in dict.fromkeys(besides) if other != who)
        if (who, others) != (self.selected, self.others):
            self.selected, self.others = who, others
            self.changed.emit()

    def open_encounter(self, encounter: str) -> None:
        if encounter != self.encounter:
            self.encounter = encounter
            self._recall()
        self.remember("encounter", encounter)
        self._follow_turn()
        self.changed.emit()

    def remember(self, name: str, value: str) -> None:
        def step() -> Outcome:
            self.campaign.set_bookmark(name, value)
            return Outcome()

        if self.stage == "closed":
            return
        try:
            step()
        except WeregildError as error:
            if self.stage == "closing":  # It may be unfinished typing, and has no later chance.
                self.held[name] = step
            elif str(error) not in self.troubles:
                self.noticed.emit(str(error), True)

    def _announce(self, outcome: Outcome) -> Outcome:
        if not self.campaign.world.has_episode(self.encounter):
            self.encounter = self.campaign.current_encounter
        self._follow_turn()
        self.changed.emit()
        # Only Party shows the log of what happens outside a fight.
        unseen = not self.between
        if any(line.event == "game_night_ends" for line in outcome.lines):
            self.night_ended.emit(outcome.lines)
            unseen = False
        told = " ".join(
            plain(line.spans) for line in outcome.lines if unseen and not line.encounter
        )
        self.noticed.emit(outcome.notice or shorten(told, 400, placeholder=" …"), False)
        return outcome

    def _show(self, outcome: Outcome | None) -> None:
        """Goes to wherever an undo or redo made its change."""
        if outcome is None:
            return
        world = self.campaign.world
        sheets = [who for shelf, who in outcome.changed if shelf in ("sheet", "condition")]
        rules = [key for shelf, key in outcome.changed if shelf == "rule"]
        traits = [key for shelf, key in outcome.changed if shelf == "trait"]
        if rules:
            if self.campaign.bookmark("page") != "gear":
                self.sent_to.emit("rules", rules[0])
        elif len(traits) == len(outcome.changed) == 1:
            # A condition may be in view within the trait that applies it.
            if self.campaign.bookmark("page") != "traits" and traits[0] in world.traits:
                self.sent_to.emit("traits", traits[0])
        elif self.between and not (
            world.has_episode(outcome.encounter)
            and world.episode(outcome.encounter).stage != "finished"
        ):
            return
        elif not outcome.encounter and CALENDAR in outcome.changed:
            self.sent_to.emit("party", "")
        elif world.has_episode(outcome.encounter):
            self.open_encounter(outcome.encounter)
            self.sent_to.emit("fight", outcome.encounter)
        elif len(set(sheets)) == 1 and world.has_sheet(who := sheets[0]) and not self._in_view(who):
            self.show_sheet(who)

    def _in_view(self, who: str) -> bool:
        """Whether the board is up with an episode, such as a Phase, from which sheets change."""
        scene = self.scene
        at_leisure = scene.under_way and not scene.is_fight and who in scene.episode.members
        return at_leisure and self.campaign.bookmark("page") == "board"

    def show_sheet(self, who: str) -> None:
        template = self.campaign.world.sheet(who).kind == "template"
        self.sent_to.emit("bestiary" if template else "characters", who)

    def _follow_turn(self) -> None:
        if self.between:
            return
        if not self.encounter:
            self.selected, self.others = None, ()
            return
        episode = self.scene.episode
        due = fight_rules(self.game).next_up(self.scene) if self.scene.is_fight else None
        first = episode.acting or (due.id if due else None)
        turn = (self.encounter, episode.progress, first)
        if self.selected not in episode.members or turn != self._turn:
            self.selected = first or next((f.id for f, _ in self.scene.order()), None)
            self.others = ()
        self.others = tuple(who for who in self.others if who in episode.members)
        self._turn = turn
