"""An open campaign: performs commands, takes answers, steps back, undoes and redoes."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from random import Random
from typing import Any, Self

from weregild.core.asking.log import Actions, Line
from weregild.core.asking.play import PlayTable, PreviewTable, Script, Unanswered
from weregild.core.asking.questions import Answer, Choice, Faces, Option, Question, Roll
from weregild.core.asking.table import Dropped
from weregild.core.chronicle import nights
from weregild.core.chronicle.writing import enter
from weregild.core.commands.command import Command
from weregild.core.dice import Thrower
from weregild.core.episodes.kinds import kind_of
from weregild.core.episodes.maxima import follow_maxima
from weregild.core.errors import Refusal
from weregild.core.state.calendar import Calendar, Date
from weregild.core.state.game import load_game
from weregild.core.state.scene import NO_ENCOUNTER, Scene
from weregild.core.state.world import CALENDAR, Key, fight_state_id
from weregild.service import codec
from weregild.service.amendment import AMENDMENT, Amendment, Past
from weregild.service.codec import Draft
from weregild.service.history import history_lines
from weregild.service.journal import Journal, standing_actions
from weregild.store.database import damaged, in_memory
from weregild.store.file import CampaignFile

# Keeps an amendment waiting when it has nothing else to ask.
_ACCEPT = (
    Question("accept", None, "", Choice("Accept it?", (Option(True, "yes", "Yes"),), "yes")),
)


@dataclass(frozen=True)
class Run:
    """How far an action gets with the answers that it has."""

    draft: Draft
    label: str
    # The working copy, with the steps taken, the toggles and the log lines so far.
    table: PlayTable
    questions: tuple[Question, ...]
    amendment: Amendment | None = None


@dataclass
class Outcome:
    """What a call did."""

    label: str = ""
    encounter: str = NO_ENCOUNTER
    changed: list[Key] = field(default_factory=list)
    created: list[Key] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)
    notice: str = ""


class Campaign:
    def __init__(self, file: CampaignFile, thrower: Thrower | None = None) -> None:
        self.path = file.path
        self.thrower: Thrower = thrower or Random()
        self._file = file
        self._runs: dict[str, Run] = {}
        # The field that was typed in last, and the entry that it made.
        self._typing: tuple[str, int] | None = None
        try:
            with file.transaction():
                self.journal = Journal(file)
                self.world = self.journal.world
                self.game = self.world.game
                self._bookmarks = file.settings()
                self._vet()
                for encounter, text in file.drafts().items():
                    self._resume(encounter, text)
        except BaseException:
            file.close()
            raise

    @classmethod
    def create(cls, path: Path, game_id: str, thrower: Thrower | None = None) -> Self:
        return cls._begun(CampaignFile.create(path), game_id, thrower)

    @classmethod
    def in_memory(cls, game_id: str, thrower: Thrower | None = None) -> Self:
        """One that is gone when it is closed."""
        return cls._begun(CampaignFile(Path(":memory:"), in_memory()), game_id, thrower)

    @classmethod
    def _begun(cls, file: CampaignFile, game_id: str, thrower: Thrower | None) -> Self:
        first_day = Date(load_game(game_id).rulebook.calendar.first_year)
        with file.transaction():
            file.put_setting("game", game_id)
            file.put_records([(*CALENDAR, codec.dump(Calendar(now=first_day)))])
        return cls(file, thrower)

    @classmethod
    def open(cls, path: Path, *, writing: bool = True, thrower: Thrower | None = None) -> Self:
        return cls(CampaignFile.open(path, writing=writing), thrower)

    def close(self) -> None:
        self._file.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def bookmark(self, name: str) -> str:
        """Where the GM left off. Moving about is saved, but is no undo step."""
        return self._bookmarks.get(name, "")

    def set_bookmark(self, name: str, value: str) -> None:
        if self.bookmark(name) != value:
            with self._file.transaction():
                self._file.put_setting(name, value)
            self._bookmarks[name] = value

    @property
    def current_encounter(self) -> str:
        """The one on the board, or else the newest that is running, or else the newest."""
        if self.world.has_episode(marked := self.bookmark("encounter")):
            return marked
        found = self.world.episodes()
        return max(
            found,
            key=lambda key: (found[key].stage == "running", found[key].number),
            default=NO_ENCOUNTER,
        )

    def pending(self, encounter: str) -> Run | None:
        return self._runs.get(encounter)

    def scene(self, encounter: str = NO_ENCOUNTER) -> Scene[Any]:
        """The encounter as it stands, an unfinished action included. For reading only."""
        run = self.pending(encounter)
        return run.table if run else self.world.scene(encounter)

    def actions(self, encounter: str) -> Actions:
        """An episode's whole log, as it stands."""
        return standing_actions(self.journal.log(encounter))

    def preview(self, command: Command, encounter: str) -> Scene[Any]:
        """What the command would do before its first die."""
        table = PreviewTable(self.world.fork(), encounter)
        with suppress(Unanswered):
            command.run(table)
        return table

    def perform(
        self, command: Command, encounter: str = NO_ENCOUNTER, *, typing: str = ""
    ) -> Outcome:
        """Runs a command. Those in a row with the same `typing` share one undo step."""
        waiting = self.pending(encounter)
        busy = Refusal(f"“{waiting and waiting.label}” is not finished. Answer it, or press Esc.")
        if waiting and not command.allowed_mid_action:
            raise busy
        with self._transaction():
            last = self.journal.undoable
            if typing and last and self._typing == (typing, last.id):
                self.journal.restore(last, undo=True)
            script = Script(secrets.token_hex(5))
            arguments = command.model_dump(mode="json")
            draft = Draft(command.id, arguments, script, last.id if last else 0)
            run = self._run(encounter, draft, command)
            if waiting and run.questions:
                raise busy
            outcome = self._settle(encounter, run)
        made = self.journal.undoable
        self._typing = (typing, made.id) if typing and made and outcome.changed else None
        return outcome

    def answer(self, encounter: str, key: str, answer: Answer) -> Outcome:
        """Answers an open question or sets a toggle."""
        draft = self._draft(encounter)
        draft.script.file(key, answer)
        return self._carry_on(encounter, draft)

    def roll_for(self, encounter: str, key: str, begun: Faces = ()) -> Outcome:
        """Lets the program throw the dice of an open question, but for those it was begun with."""
        run = self._runs[encounter]
        roll = next(question.ask for question in run.questions if question.key == key)
        assert isinstance(roll, Roll)
        faces = run.draft.script.throw(key, roll, self.thrower, begun)
        return self.answer(encounter, key, Answer(faces, roll.dice, thrown=True))

    def reopen(self, encounter: str, key: str) -> Outcome:
        """Puts an earlier question again. Later answers stand wherever they still fit."""
        draft = self._draft(encounter)
        draft.script.reopened.append(key)
        return self._carry_on(encounter, draft)

    def amend(self, entry: int) -> Outcome:
        """Begins an amendment, which is then answered as the draft of AMENDMENT."""
        past = Past.read(self.journal, entry)
        with self._transaction():
            return self._settle(AMENDMENT, self._amending(past.draft(), past))

    def leave_answered(self, encounter: str) -> Outcome:
        """Closes the questions that were put again."""
        draft = self._draft(encounter)
        draft.script.reopened.clear()
        return self._carry_on(encounter, draft)

    def accept_amendment(self) -> Outcome:
        amendment = self._runs[AMENDMENT].amendment
        assert amendment
        if amendment.questions:
            raise Refusal(f"This is still to be answered: {amendment.questions[0].title}")
        outcome = Outcome(amendment.label, amendment.encounter, notice="Nothing was changed.")
        with self._transaction():
            self._keep(AMENDMENT, None)
            if not amendment.idle:
                changes = amendment.world.changes()
                self.journal.rewrite(amendment.first, amendment.label, changes, amendment.parts)
                outcome.changed = [change.key for change in changes]
                outcome.notice = "Amended. Ctrl+Z takes the whole of it back."
                self._rerun_drafts(outcome)
        self._typing = None
        return outcome

    def back(self, encounter: str, *, automatic_too: bool = False) -> Outcome:
        """Reopens the last answer, in the action at hand or else in the one just finished."""
        with self._transaction():
            waiting = self.pending(encounter)
            run = waiting or self._take_back(encounter)
            steps = [step for step in run.table.steps if step.by_gm or automatic_too]
            if not steps and waiting:
                return (self.leave_answered if run.amendment else self.abandon)(encounter)
            if not run.table.steps:
                raise Refusal(f"“{run.label}” had no dice to reopen. Ctrl+Z undoes it.")
            self._runs[encounter] = run
            return self.reopen(encounter, (steps or run.table.steps)[-1].key)

    def abandon(self, encounter: str) -> Outcome:
        run = self._runs[encounter]
        with self._transaction():
            self._keep(encounter, None)
            redoable = self.journal.redoable
            if redoable and redoable.id == run.draft.reopens:
                return replace(self.redo(), notice=f"Left as it was: {run.label}")
        return Outcome(run.label, encounter, notice=f"Abandoned: {run.label}")

    def undo_label(self, encounter: str) -> str:
        where, entry = self._newest_draft(encounter), self.journal.undoable
        return self._runs[where].label if where is not None else entry.label if entry else ""

    def undo(self, encounter: str = NO_ENCOUNTER) -> Outcome:
        """Abandons the encounter's unfinished action, if nothing was done since it began."""
        if (where := self._newest_draft(encounter)) is None:
            return self._travel(undo=True)
        label = self._runs[where].label
        with self._transaction():
            self._keep(where, None)
        return Outcome(label, encounter, notice=f"Undone: {label}")

    def redo(self) -> Outcome:
        return self._travel(undo=False)

    def _newest_draft(self, encounter: str) -> str | None:
        if self.pending(AMENDMENT):
            return AMENDMENT
        run, entry = self.pending(encounter), self.journal.undoable
        return encounter if run and (entry is None or entry.id <= run.draft.after_entry) else None

    def _travel(self, *, undo: bool) -> Outcome:
        entry = self.journal.undoable if undo else self.journal.redoable
        if entry is None:
            raise Refusal(f"There is nothing to {'undo' if undo else 'redo'}.")
        outcome = Outcome(entry.label, entry.encounter)
        outcome.notice = f"{'Undone' if undo else 'Redone'}: {entry.label}"
        with self._transaction():
            # An open question would not survive its own turn being undone or played past.
            if self.pending(entry.encounter) and entry.action:
                with self.journal.reading():
                    aside = codec.load_command(
                        self.game, codec.load_draft(entry.action)
                    ).allowed_mid_action
                if not aside:
                    self._keep(entry.encounter, None)
            outcome.changed = self.journal.restore(entry, undo=undo)
            self._rerun_drafts(outcome)
        self._typing = None
        return outcome

    def _take_back(self, encounter: str) -> Run:
        entry = self.journal.undoable
        if entry is None or entry.encounter != encounter:
            noun = kind_of(self.scene(encounter)).noun
            raise Refusal(f"The last action was not in this {noun}, so there is none to reopen.")
        if not entry.action:
            raise Refusal("An amendment is not reopened. Amend again, or undo it with Ctrl+Z.")
        self.journal.restore(entry, undo=True)
        self._drop_amendment()
        draft = replace(codec.load_draft(entry.action), reopens=entry.id, after_entry=entry.id - 1)
        return self._run(encounter, draft)

    def _draft(self, encounter: str) -> Draft:
        draft = self._runs[encounter].draft
        return replace(draft, script=draft.script.copy())

    def _run(self, encounter: str, draft: Draft, command: Command | None = None) -> Run:
        if draft.command == AMENDMENT:
            begun = self.pending(AMENDMENT)
            return self._amending(
                draft, begun.amendment.past if begun and begun.amendment else None
            )
        command = command or codec.load_command(self.game, draft)
        table = PlayTable(self.world.fork(), encounter, draft.script, self.thrower)
        command.require_open(table)
        label = command.label(table)
        try:
            command.run(table)
            table.close_toggles()
            kind_of(table).settle(table)
            follow_maxima(table, self.world)
        except Unanswered as unanswered:
            return Run(draft, label, table, unanswered.questions)
        return Run(draft, label, table, ())

    def _amending(self, draft: Draft, past: Past | None) -> Run:
        past = past or Past.read(self.journal, int(str(draft.arguments["entry"])))
        made = Amendment(self.world, past, draft.script, self.thrower)
        return Run(draft, made.label, made.asking or made.subject, made.questions or _ACCEPT, made)

    def _drop_amendment(self) -> None:
        """It was worked out from a state that is no more."""
        if self.pending(AMENDMENT):
            self._keep(AMENDMENT, None)

    def _carry_on(self, encounter: str, draft: Draft) -> Outcome:
        with self._transaction():
            try:
                run = self._run(encounter, draft)
            except Dropped:
                return self.abandon(encounter)
            if not run.questions:
                self._keep(encounter, None)
            return self._settle(encounter, run)

    def _settle(self, encounter: str, run: Run) -> Outcome:
        outcome = Outcome(run.label, encounter)
        if run.questions:
            self._keep(encounter, run)
            return outcome
        outcome.lines, run.draft.played = run.table.lines, nights.now()
        enter(self.world, run.table.world, encounter, outcome.lines, run.draft.played)
        changes = run.table.world.changes()
        if changes or outcome.lines:
            run.draft.script.reopened.clear()
            lines = [*outcome.lines, *history_lines(run.label, run.draft.command, changes)]
            self.journal.commit(run.label, encounter, codec.dump(run.draft), changes, lines)
            outcome.changed = [change.key for change in changes]
            outcome.created = [change.key for change in changes if change.before is None]
            self._rerun_drafts(outcome)
        return outcome

    def _rerun_drafts(self, outcome: Outcome) -> None:
        """Brings unfinished actions up to date with a change made beside them."""
        self._drop_amendment()
        for encounter in list(self._runs):
            if (old := self.pending(encounter)) is None:
                continue
            try:
                self._require_actor(encounter, old)
                run = self._run(encounter, old.draft)
            except Refusal as refusal:
                self._keep(encounter, None)
                outcome.notice = f"“{old.label}” was abandoned. {refusal}"
                continue
            if not run.questions:
                self._keep(encounter, None)
            outcome.changed += self._settle(encounter, run).changed

    def _require_actor(self, encounter: str, run: Run) -> None:
        who = str(run.draft.arguments.get("who"))
        was_there = encounter and who in run.table.episode.members
        if was_there and who not in self.world.episode(encounter).members:
            noun = kind_of(run.table).noun
            raise Refusal(f"{run.table.character(who).name} is no longer in the {noun}.")

    def _keep(self, encounter: str, run: Run | None) -> None:
        self._file.put_draft(encounter, codec.dump(run.draft) if run else None)
        if run:
            self._runs[encounter] = run
        else:
            self._runs.pop(encounter, None)

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        runs = dict(self._runs)
        try:
            with self.journal.transaction():
                yield
        except BaseException:
            self._runs = runs
            raise

    def _vet(self) -> None:
        for key, episode in self.world.episodes().items():
            for who in episode.members:
                sheet = episode.stage == "finished" or self.world.has_sheet(who)
                if not (sheet and self.world.holds(("place", fight_state_id(key, who)))):
                    raise damaged(self.path, f"a combatant of “{episode.name}” is missing")

    def _resume(self, encounter: str, text: str) -> None:
        with self.journal.reading():
            draft = codec.load_draft(text)
            command = None if encounter == AMENDMENT else codec.load_command(self.game, draft)
        try:
            run = self._run(encounter, draft, command)
        except Refusal:
            return
        if not run.questions and run.table.steps:
            # A rule has changed since the draft was saved, and opening must not change the file.
            draft.script.reopened.append(run.table.steps[-1].key)
            run = self._run(encounter, draft, command)
        if run.questions:
            self._runs[encounter] = run
