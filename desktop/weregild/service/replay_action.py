"""Plays one old action again, in step with how its episode was really played."""

from copy import copy
from dataclasses import dataclass, field, replace

from weregild.core.asking.play import Unanswered
from weregild.core.asking.questions import Answer, Choice, Option, Question
from weregild.core.asking.replay import Forbidden, PastAnswer, ReplayTable
from weregild.core.commands.command import Command, commands_of
from weregild.core.dice import Thrower
from weregild.core.episodes.kind import Moment, Pace
from weregild.core.episodes.kinds import kind_of
from weregild.core.episodes.maxima import follow_maxima
from weregild.core.errors import Refusal
from weregild.core.state.scene import Scene
from weregild.core.state.world import Change, World
from weregild.service import codec
from weregild.service.codec import Draft

# The question of whom an action was done to, for one that took that from the selection.
SUBJECT = "gm/subject/1"
# The question of whether a miss that was entered with no dice is to be rolled after all.
RESULT = "gm/result/1"


def moment(world: World, encounter_id: str) -> Moment | None:
    scene = Scene(world, encounter_id)
    return kind_of(scene).moment(scene)


def carry(world: World, change: Change, episode: str) -> Change:
    """A change that stands as it was made, in a record that an amendment may have altered."""
    key, before, after = change
    now = world.peek(key)
    if key[0] == "condition":  # Nothing is stored for a character who was never hurt.
        before, now = (state or world.game.state_type() for state in (before, now))
    if now == before or not (now and before and after):
        return Change(key, world.peek(key), after)
    merged = copy(now)
    for name, new in vars(after).items():
        if new != (old := vars(before)[name]):
            if vars(now)[name] != old:
                what = world.sheet(key[1]).name if world.has_sheet(key[1]) else "the party"
                raise Refusal(
                    f"“{episode}” is over, and has changed {what} since in a way that this would "
                    "change too. Put it right by hand."
                )
            vars(merged)[name] = new
    return Change(key, world.peek(key), merged)


@dataclass(frozen=True)
class ReplayResult:
    """One way that the action can go now."""

    draft: Draft
    table: ReplayTable
    questions: tuple[Question, ...] = ()
    # Why it cannot be played, if it cannot.
    obstacle: Refusal | None = None


@dataclass
class ActionReplay:
    encounter: str
    # The state before the action as it was played, and as it is now.
    then: World
    now: World
    pace: Pace
    thrower: Thrower
    was: dict[str, PastAnswer] = field(default_factory=dict)

    def recall(self, draft: Draft) -> ReplayResult:
        """Plays it as it was, to learn how its questions were answered."""
        return self._take(self.then, draft)

    def play(self, draft: Draft, *, insists: bool = False, stands: bool = False) -> ReplayResult:
        return self._take(self.now, draft, insists=insists or stands, stands=stands)

    def may_omit(self, draft: Draft) -> bool:
        """The turns that were played since need the one before them to have ended."""
        moves_on = self._kind(draft).moves_on and moment(self.then, self.encounter)
        return self.pace.newest or not moves_on

    def omit(self, draft: Draft) -> ReplayResult:
        """Time still passes, with the dice that were rolled as it did."""
        return self.play(replace(draft, command="", arguments={}))

    def _take(
        self, world: World, draft: Draft, *, insists: bool = False, stands: bool = False
    ) -> ReplayResult:
        # Only throws are shared among takes, so that none is made twice.
        script = replace(draft.script.copy(), thrown=draft.script.thrown)
        draft = replace(draft, script=script, arguments=dict(draft.arguments))
        table = ReplayTable(world.fork(), self.encounter, script, self.thrower)
        table.was, table.insists, table.stands = self.was, insists, stands
        try:
            if self._kind(draft).moves_on and self._overtaken(table):
                draft.command = ""
            if draft.command:
                self._perform(table, draft)
            kind_of(table).catch_up(table, self.pace, acted=bool(draft.command))
            follow_maxima(table, world)
        except Unanswered as unanswered:
            return ReplayResult(draft, table, unanswered.questions)
        except Refusal as refusal:
            return ReplayResult(draft, table, (), refusal)
        return ReplayResult(draft, table)

    def _kind(self, draft: Draft) -> type[Command]:
        """An action that has been struck out is of no kind in particular."""
        return commands_of(self.now.game).get(draft.command, Command)

    def _overtaken(self, table: ReplayTable) -> bool:
        return moment(table.world, self.encounter) != moment(self.then, self.encounter)

    def _perform(self, table: ReplayTable, draft: Draft) -> None:
        if SUBJECT in draft.script.answers:
            self._change_subject(table, draft)
        if RESULT in draft.script.answers:
            rolled = self._kind(draft).with_dice
            options = (
                Option(draft.command, draft.command, "A miss, with no dice"),
                Option(rolled, rolled, "Roll the attack"),
            )
            choice = Choice("How did the attack go?", options, draft.command)
            draft.command = table.choose(None, "result", choice)
            del draft.script.answers[RESULT]
            wanted = self._kind(draft).model_fields
            draft.arguments = {k: value for k, value in draft.arguments.items() if k in wanted}
        command = codec.load_command(table.game, draft)
        command.require_open(table)
        if self.encounter and isinstance(who := draft.arguments.get("who"), str):
            self._vet(table, who, aside=command.allowed_mid_action)
        command.run(table)

    def _change_subject(self, table: ReplayTable, draft: Draft) -> None:
        old = str(draft.arguments["who"])
        options = tuple(Option(f.id, f.id, f.name) for f in table.at_hand())
        choice = Choice("Who was meant?", options, old, of_combatants=True)
        draft.arguments["who"] = new = table.choose(None, "subject", choice)
        table.take_over(new, old)
        del draft.script.answers[SUBJECT]

    def _vet(self, table: ReplayTable, who: str, *, aside: bool) -> None:
        if who in self.then.episode(self.encounter).members and (who not in table.episode.members):
            raise Refusal(f"{self.then.sheet(who).name} is not in the {kind_of(table).noun}")
        if not aside and not table.insists and self._took_turn(who) and self._overtaken(table):
            character = table.character(who)
            raise Forbidden(
                f"{character.name} cannot act then ({character.barred('act') or 'no turn'})"
            )

    def _took_turn(self, who: str) -> bool:
        before = moment(self.then, self.encounter)
        return bool(before and before.turn and before.turn[0] == who and before != self.pace.after)

    def offer_more(self, draft: Draft) -> None:
        """Lets the GM change what the action took for granted and never asked."""
        if self._kind(draft).with_dice:
            draft.script.answers.setdefault(RESULT, Answer(option=draft.command))
            return
        who = draft.arguments.get("who")
        asks = any(isinstance(t.ask, Choice) and t.ask.of_combatants for t in self.was.values())
        known = any(f.id == who for f in Scene(self.then, self.encounter).at_hand())
        if isinstance(who, str) and known and not (asks or self._took_turn(who)):
            draft.script.answers.setdefault(SUBJECT, Answer(option=who))
