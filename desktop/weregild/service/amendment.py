"""An amendment: an old action changed, and every action since played again.

It is a draft like any other. Its script holds the answers of all those actions, each key led by
the number of its entry, so the prompt answers and reopens them as it does in play.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple, TypeVar

from weregild.core.asking.log import Line, event_line
from weregild.core.asking.play import Script, Setting
from weregild.core.asking.questions import Answer, Question
from weregild.core.asking.replay import Forbidden, ReplayTable
from weregild.core.chronicle.writing import enter
from weregild.core.dice import Thrower
from weregild.core.episodes.kind import Pace
from weregild.core.episodes.kinds import kind_of
from weregild.core.errors import Refusal
from weregild.core.state.records import Encounter, Episode
from weregild.core.state.scene import Scene
from weregild.core.state.world import Change, World
from weregild.core.views.status_text import chips, finished
from weregild.service import codec
from weregild.service.codec import Draft
from weregild.service.history import history_lines, is_history
from weregild.service.journal import Action, Journal
from weregild.service.replay_action import ActionReplay, ReplayResult, carry, moment

V = TypeVar("V")
# Stands where an encounter's id would among the drafts, and is the draft's command.
AMENDMENT = "amendment"
Verdict = Literal["new", "stand", "drop"]


class Result(NamedTuple):
    """An action that does not go as it did."""

    entry: int
    label: str
    was: Sequence[Line]
    # As far as it gets by the rules, whatever the verdict.
    now: Sequence[Line]
    verdict: Verdict
    verdicts: tuple[Verdict, ...]
    obstacle: str = ""
    # What has still to be answered under this verdict.
    needs: str = ""
    # It goes just as it did, to the last die.
    same: bool = False

    @property
    def key(self) -> str:
        return f"{self.entry}:verdict"


@dataclass(frozen=True)
class Past:
    """The action to amend, and all since."""

    actions: dict[int, Action]
    drafts: dict[int, Draft]
    # No answer changes how they went, so each is worked out once.
    befores: "dict[int, _Before]" = field(default_factory=dict)

    @classmethod
    def read(cls, journal: Journal, first: int) -> "Past":
        actions = journal.actions_from(first)
        if first not in actions:
            raise Refusal(
                "That entry has no dice on record: it was undone, is too old, "
                "or came with the sample."
            )
        with journal.reading():
            drafts = {number: codec.load_draft(a.draft) for number, a in actions.items()}
        if not drafts[first].command:
            raise Refusal("That action has been struck out. Ctrl+Z is the way back.")
        scene = journal.world.scene(actions[first].encounter)
        # Format 0001 kept no times, and its fights would not end today as they did then.
        if finished(scene) and not drafts[first].played:
            raise Refusal(
                f"“{scene.episode.name}” was played in an earlier version and is over, "
                "so it stays as it is."
            )
        return cls(actions, drafts)

    def draft(self) -> Draft:
        script = Script(AMENDMENT)
        for number, draft in self.drafts.items():
            script.answers |= _filed(number, draft.script.answers)
            script.thrown |= _filed(number, draft.script.thrown)
            script.standing |= _filed(number, draft.script.standing)
        return Draft(AMENDMENT, {"entry": min(self.actions)}, script)


class _Before:
    """How an action went, to compare with how it goes now. No wording has any part in that."""

    def __init__(self, action: Action, then: World, recalled: ReplayResult) -> None:
        self.lines = [line for line in action.lines if not (line.trace or is_history(line))]
        # Played again, so that today's workings are compared with today's.
        self._recalled, self.told = recalled.table.lines, recalled.table.told
        self._results = _results(self.lines)
        # Mere words have no results. Those of its playing again stand for them, unless a rule
        # has changed since, so that it leaves someone in another state. So it is too with an
        # action that was not logged at the time.
        if not self.lines or any(line.words for line in self.lines):
            stored = then.fork()
            _apply(stored, action.changes)
            again = recalled.table.world
            changed = {key[1].rpartition("/")[2] for key, *_ in (*action.changes, *again.changes())}
            if _states(stored, action, changed) == _states(again, action, changed):
                self._results = _results(self._recalled)

    def ends_as(self, take: ReplayResult) -> bool:
        return _results(take.table.lines) == self._results

    def goes_as(self, take: ReplayResult) -> bool:
        return self.ends_as(take) and self.is_figured_as(take)

    def is_figured_as(self, take: ReplayResult) -> bool:
        return [line.facts for line in take.table.lines] == [line.facts for line in self._recalled]


class Amendment:
    def __init__(self, present: World, past: Past, script: Script, thrower: Thrower) -> None:
        self.past, self._script, self._thrower = past, script, thrower
        self.first = min(past.actions)
        self.encounter = past.actions[self.first].encounter
        self.label = f"Amend {past.actions[self.first].label}"
        # The amended action's own result comes first, whether or not it has changed.
        self.results: list[Result] = []
        self.parts: list[Action] = []
        self.questions: tuple[Question, ...] = ()
        # Whether the rest must wait for an answer, before anything can be told of it.
        self.halted = False
        # How many later actions end as they did, but by other figures.
        self.refigured = 0
        # The amended action, and the one that the questions are from if there are any.
        self.subject: ReplayTable
        self.asking: ReplayTable | None = None
        self.world, self._then = present.fork(), present.fork()
        for action in reversed(past.actions.values()):
            for key, before, _ in action.changes:
                self.world.put(key, before)
                self._then.put(key, before)
        self._replay()

    @property
    def idle(self) -> bool:
        """Whether accepting would change nothing."""
        same = all(result.same for result in self.results)
        return same and self.results[0].verdict == "new" and not self.world.changes()

    @property
    def settings(self) -> list[Setting]:
        """The amended action's, those that play has gone past included."""
        return list((self.subject.closed | self.subject.settings).values())

    def _replay(self) -> None:
        actions, scripts = self.past.actions, self._scripts()
        newest = {action.encounter: number for number, action in actions.items()}
        ahead, afters, left_alone = self._then.fork(), {}, self._left_alone()
        closers: dict[str, dict[tuple[int, ...], Script]] = defaultdict(dict)
        for number, action in actions.items():
            start = moment(ahead, action.encounter)
            _apply(ahead, action.changes)
            afters[number] = after = moment(ahead, action.encounter)
            if start and after and start.time != after.time:
                closers[action.encounter][start.time] = scripts[number]
        for number, action in actions.items():
            part, where = action, action.encounter
            if where in left_alone:
                carried = (
                    carry(self.world, change, left_alone[where])
                    for change in action.changes
                    if change.key[0] != "night"
                )
                part = self._chronicled(number, action._replace(changes=list(carried)))
            elif self._touched(action):
                pace = Pace(afters[number], newest[where] == number, closers[where])
                replay = ActionReplay(where, self._then, self.world, pace, self._thrower)
                if number not in self.past.befores:
                    recalled = replay.recall(self.past.drafts[number])
                    self.past.befores[number] = _Before(action, self._then, recalled)
                before = self.past.befores[number]
                replay.was = before.told
                draft = replace(self.past.drafts[number], script=scripts[number])
                part = self._chronicled(number, self._play(number, replay, draft, before))
                self._script.thrown |= _filed(number, draft.script.thrown)
            if self.halted:
                return
            self.parts.append(part)
            _apply(self.world, part.changes)
            _apply(self._then, action.changes)

    def _chronicled(self, number: int, part: Action) -> Action:
        """It is entered under the time at which it was first played."""
        if self.halted or not (played := self.past.drafts[number].played):
            return part
        after = self.world.fork()
        _apply(after, part.changes)
        enter(self.world, after, part.encounter, part.lines, played)
        return part._replace(changes=after.changes())

    def _left_alone(self) -> dict[str, str]:
        """The names of the other episodes that are over and stay as they were played, by id.

        What comes of a fight is played through the journey round it, but through no other fight.
        """
        kind = Episode if kind_of(Scene(self._then, self.encounter)).interruptible else Encounter
        changes = (change for action in self.past.actions.values() for change in action.changes)
        last = {key[1]: e for key, was, now in changes if isinstance(e := now or was, kind)}
        last.pop(self.encounter, None)
        return {key: episode.name for key, episode in last.items() if episode.stage == "finished"}

    def _scripts(self) -> dict[int, Script]:
        scripts = {number: Script(draft.script.stem) for number, draft in self.past.drafts.items()}
        for name in ("answers", "thrown", "standing"):
            for filed, value in getattr(self._script, name).items():
                number, _, key = filed.partition(":")
                getattr(scripts[int(number)], name)[key] = value
        for filed in self._script.reopened:
            number, _, key = filed.partition(":")
            scripts[int(number)].reopened.append(key)
        return scripts

    def _touched(self, action: Action) -> bool:
        """Any other action is kept just as it was."""
        members = self._then.episode(self.encounter).members if self.encounter else ()
        return action.encounter == self.encounter or any(
            key[1] in members or self.world.peek(key) != before for key, before, _ in action.changes
        )

    def _play(self, number: int, replay: ActionReplay, draft: Draft, before: _Before) -> Action:
        action, first = self.past.actions[number], number == self.first
        wanted = draft.script.answers.pop("verdict", Answer()).option
        if first:
            replay.offer_more(draft)
        take = plain_take = replay.play(draft, insists=first)
        changed = take.questions or take.obstacle or not before.ends_as(take)
        if not (changed or first):
            self.refigured += not before.is_figured_as(take)
            return self._part(action, take, ())
        if isinstance(take.obstacle, Forbidden):
            take = replay.play(draft, insists=True)
        takes: dict[Verdict, ReplayResult] = {} if take.obstacle else {"new": take}
        if not first and draft.command:
            stood = replay.play(draft, stands=True)
            if not stood.obstacle and _upshot(stood) != _upshot(take):
                takes["stand"] = stood
        if plain_take.obstacle or replay.may_omit(draft):
            takes["drop"] = replay.omit(draft)
        usual: Verdict = "drop" if plain_take.obstacle else "new"
        verdict = next((name for name in takes if name == wanted), usual)
        chosen = takes[verdict]
        obstacle = str(plain_take.obstacle or "").rstrip(".")
        needs = chosen.questions[0].title if chosen.questions else ""
        result = Result(
            number,
            action.label,
            before.lines,
            take.table.lines,
            verdict,
            tuple(takes),
            obstacle,
            needs,
            before.goes_as(take),
        )
        self.results.append(result)
        self._show(number, take, chosen)
        # Until its questions are answered, what comes later is shown as if it went the old way.
        played = takes.get("stand", chosen) if chosen.questions else chosen
        self.halted = bool(played.questions)
        traceless = verdict == "stand" or (verdict == "new" and before.goes_as(played))
        return self._part(action, played, () if traceless else self._trace(result))

    def _show(self, number: int, take: ReplayResult, chosen: ReplayResult) -> None:
        """Gives the tables that the GM will see the keys of the amendment's own script."""
        for table in {take.table, chosen.table}:
            table.steps = [step._replace(key=f"{number}:{step.key}") for step in table.steps]
            table.told = _filed(number, table.told)
            table.closed, table.settings = (
                {key: setting._replace(key=key) for key, setting in _filed(number, found).items()}
                for found in (table.closed, table.settings)
            )
        if number == self.first:
            self.subject = take.table
        if chosen.questions and not self.questions:
            self.asking = chosen.table
            self.questions = tuple(replace(q, key=f"{number}:{q.key}") for q in chosen.questions)

    def _trace(self, result: Result) -> list[Line]:
        where = self.past.actions[result.entry].encounter
        when = Scene(self.world, where).round if self.world.has_episode(where) else 0
        struck = [replace(line, trace="struck", round=when) for line in result.was]
        note = event_line("amended", where, struck=result.label * (result.verdict == "drop"))
        return [*struck, replace(note, round=when, secret=True, trace="note")]

    def _part(self, action: Action, take: ReplayResult, trace: Sequence[Line]) -> Action:
        changes = take.table.world.changes()
        history: Iterable[Line] = filter(is_history, action.lines)
        if _sheets(changes) != _sheets(action.changes):
            history = history_lines(action.label, take.draft.command, changes)
        kept = ("struck",) if trace else ("struck", "note")
        earlier = (line for line in action.lines if line.trace in kept)
        lines = [*earlier, *trace, *take.table.lines, *history]
        take.draft.script.reopened.clear()
        return action._replace(draft=codec.dump(take.draft), changes=changes, lines=lines)


def _filed(number: int, by_key: dict[str, V]) -> dict[str, V]:
    return {f"{number}:{key}": value for key, value in by_key.items()}


def _apply(world: World, changes: Iterable[Change]) -> None:
    for key, _, after in changes:
        world.put(key, after)


def _sheets(changes: Iterable[Change]) -> list[Change]:
    return sorted(change for change in changes if change.key[0] == "sheet")


def _states(world: World, action: Action, whose: set[str]) -> list[object]:
    scene = Scene(world.fork(), action.encounter * world.has_episode(action.encounter))
    among = (one for one in scene.at_hand() if one.id in whose)
    return [(one.id, one.health, [chip.text for chip in chips(scene, one)]) for one in among]


def _results(lines: Iterable[Line]) -> list[object]:
    return [line.result for line in lines]


def _upshot(take: ReplayResult) -> tuple[list[object], list[str]]:
    return _results(take.table.lines), [question.key for question in take.questions]
