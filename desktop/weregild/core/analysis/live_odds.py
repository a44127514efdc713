"""The odds from the middle of an attack: its answers so far, then every way the rest can go."""

from collections.abc import Generator, Iterable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from random import Random
from typing import TypeVar

from weregild.core.analysis.blows import blow_rules
from weregild.core.analysis.odds import Odds, Paths
from weregild.core.asking.play import PlayTable, Script, Unanswered
from weregild.core.asking.questions import Answer, Choice, Question, Roll, Rolled
from weregild.core.commands.command import Command
from weregild.core.commands.using import UseTrait
from weregild.core.episodes.fight_rules import fight_rules
from weregild.core.episodes.using import OUTCOMES
from weregild.core.errors import Refusal
from weregild.core.state.character import Character
from weregild.core.state.scene import C, Scene
from weregild.core.state.world import World

T = TypeVar("T")
# A roll's chances are worked out in one go, and more than this would keep a key waiting.
MOST_OUTCOMES = 150
# Never used up: the dice before the open question are all recorded, and none after it is thrown.
_THROWER = Random(0)
_CERTAIN = Fraction(1)


class _Over(Exception):
    """The run has reached the blow's outcomes, or has none to reach."""

    def __init__(self, outcomes: Iterable[tuple[str, Fraction]] = ()) -> None:
        super().__init__()
        self.outcomes = list(outcomes)


def _outcomes(roll: Roll[T], given: Answer) -> Mapping[T, Fraction]:
    if decreed := next((option for option in roll.rulings() if option.id == given.option), None):
        return {decreed.value: _CERTAIN}
    if not given.faces:
        return roll.outcomes()
    if roll.next_slot(given.faces):
        return roll.outcomes_after(given.faces)
    return {roll.read(given.faces): _CERTAIN}


class _AheadTable(PlayTable):
    """Plays as the action was played up to its open question, and takes one path from there."""

    def __init__(self, odds: "LiveOdds", paths: Paths) -> None:
        super().__init__(odds.world.fork(), odds.encounter, odds.script, _THROWER)
        self._odds, self._paths = odds, paths
        self._ahead = False

    def members(self) -> list[Character]:
        return [self.character(who) for who in self._odds.cast]

    def answers_itself(self, who: Character | None) -> bool:
        return not self._ahead and super().answers_itself(who)

    def _meet(self, unanswered: Unanswered) -> Question:
        question = unanswered.questions[0]
        if not self._ahead:
            if question.key != self._odds.key:
                raise _Over
            self._ahead, self.rolls_aftermath, self.script = True, False, self._odds.later
        return question

    def roll(self, who: Character | None, purpose: str, roll: Roll[T]) -> Rolled[T]:
        try:
            return super().roll(who, purpose, roll)
        except Unanswered as unanswered:
            question = self._meet(unanswered)
        assert isinstance(question.ask, Roll)
        # A ruling may have changed its target number.
        roll = question.ask
        given = self._odds.supposed
        if question.key != self._odds.key:
            given = Answer(question.faces_in_hand(self.script.answers))

        def outcomes() -> Mapping[T, Fraction]:
            found = _outcomes(roll, given) if given.faces or roll.spread <= MOST_OUTCOMES else {}
            if found and purpose not in blow_rules(self.game).deciding_rolls:
                return found
            raise _Over(
                (blow_rules(self.game).decided_by(outcome), share)
                for outcome, share in found.items()
            )

        return Rolled(self._paths.take(purpose, outcomes), roll)

    def choose(self, who: Character | None, purpose: str, choice: Choice[T]) -> T:
        try:
            return super().choose(who, purpose, choice)
        except Unanswered as unanswered:
            question = self._meet(unanswered)
        given = self._odds.supposed if question.key == self._odds.key else Answer()
        return (choice.find(given.option) or choice.usual).value

    def insist(self, reason: str) -> None:
        """The odds are those of going through with it."""

    def say(self, template: str, *values: object, secret: bool = False) -> None:
        """Nobody reads these runs' logs."""

    def followed(self, targets: Sequence[C]) -> Sequence[C]:
        return [one for one in targets if one.id == self._odds.supposed.option] or targets

    def conclude(self, outcome: str) -> None:
        if self._ahead:
            raise _Over([(outcome, _CERTAIN)])


class LiveOdds:
    """An unfinished attack, with something supposed of the answer to its open question."""

    def __init__(
        self, world: World, command: Command, played: PlayTable, key: str, supposed: Answer
    ) -> None:
        self.world, self.encounter = world, played.encounter_id
        self.key, self.supposed = key, supposed
        self._command, self._played = command, played
        script = played.script
        self.script = replace(script, thrown=dict(script.thrown), reopened=[key])
        # What the program threw for a later question stays hidden until that comes up again.
        later = {
            asked: Answer(target=answer.target)
            if answer.faces == script.thrown.get(f"{asked} {answer.dice}")
            else answer
            for asked, answer in script.answers.items()
        }
        self.later = Script(script.stem, later)
        named = (getattr(command, "who", None), *(a.option for a in (supposed, *later.values())))
        self._is_use = isinstance(command, UseTrait)
        self.cast = [f.id for f in played.members()] if self._is_use else _cast(played, named)

    def count(self) -> Generator[None, None, Odds]:
        """Pauses after each run. The odds are empty if no blow's outcome hangs on the question."""
        game = self.world.game
        paths = Paths(game)
        for _ in paths:
            outcomes = self._run(_AheadTable(self, paths))
            if not outcomes:
                return {}
            for outcome, share in outcomes:
                paths.end_in(outcome, share)
            yield
        if self._is_use:
            known = (*OUTCOMES, *blow_rules(game).blow_outcomes, *paths.odds)
            return {name: paths.odds[name] for name in known if name in paths.odds}
        return {
            name: paths.odds[name] for name in blow_rules(game).blow_outcomes if name in paths.odds
        }

    def _run(self, table: _AheadTable) -> list[tuple[str, Fraction]]:
        try:
            self._command.run(table)
        except _Over as over:
            return over.outcomes
        except Refusal:
            return []
        harm = not self._is_use and blow_rules(table.game).harm_since(self._played, table)
        return [(harm, _CERTAIN)] if harm else []


def _cast(scene: Scene, named: Sequence[str | None]) -> list[str]:
    """Those named and those they face. Leaving out the rest makes a battle as quick as a duel."""
    members = scene.episode.members
    leads = [scene.character(who) for who in named if who and who in members]
    faced = [other for lead in leads for other in fight_rules(scene.game).opponents(scene, lead)]
    wanted = {character.id for character in (*leads, *faced)}
    return [who for who in members if who in wanted]
