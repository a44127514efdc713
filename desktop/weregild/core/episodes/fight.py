"""The fight, which is the kind of episode that every game has."""

from collections import Counter, defaultdict

from weregild.core.asking.questions import Choice, Option
from weregild.core.asking.replay import ReplayTable
from weregild.core.asking.table import Table
from weregild.core.episodes import leftovers, turns
from weregild.core.episodes.fight_rules import fight_rules
from weregild.core.episodes.kind import EpisodeKind, Moment, Pace
from weregild.core.errors import Refusal
from weregild.core.numbers import plural
from weregild.core.state.character import Character
from weregild.core.state.records import Encounter, Episode, Side
from weregild.core.state.scene import Scene
from weregild.core.text import unnumbered
from weregild.core.traits.steps import everyone_reacts


class Fight(EpisodeKind):
    record = Encounter
    noun = "fight"
    prepared_as = "encounter"
    interruptible = False

    def afresh(self, old: Episode, new: Episode) -> None:
        assert isinstance(old, Encounter)
        assert isinstance(new, Encounter)
        new.loot, new.circumstances = old.loot, old.circumstances

    def start(self, table: Table) -> None:
        if not table.encounter.members:
            raise Refusal("Nobody is here to fight yet. Add combatants with Ctrl+K.")
        leave_other_fight(table, table.members())
        fight_rules(table.game).untangle(table)
        super().start(table)
        everyone_reacts(table, "start")
        turns.begin_round(table)

    def next_label(self, scene: Scene) -> str:
        acting = scene.encounter.acting
        return (
            f"End {scene.character(acting).name}’s turn" if acting else f"Play round {scene.round}"
        )

    def advance(self, table: Table) -> None:
        if (acting := table.encounter.acting) and fight_rules(table.game).logs_passing:
            table.log("passes_turn", table.character(acting))
        turns.advance(table)

    def settle(self, table: Table) -> None:
        if table.encounter.stage == "prepared":
            fight_rules(table.game).untangle(table)
        turns.settle(table)

    def leave(self, table: Table, who: str) -> None:
        if table.running and table.world.has_sheet(who) and not table.world.sheet(who).home:
            leftovers.leave_the_fight(table, table.character(who))
        table.encounter.turns = tuple(turn for turn in table.encounter.turns if turn.who != who)
        super().leave(table, who)

    def finish(self, table: Table) -> None:
        everyone_reacts(table, "end")
        table.beat += 1
        table.log("fight_ends")
        for character in table.members():
            table.encounter.leftovers += (
                *leftovers.stay_or_part(table, character),
                *leftovers.leave_the_fight(table, character),
            )
        _tell_the_interrupted(table)
        super().finish(table)

    def resume(self, table: Table) -> None:
        leftovers.take_up_again(table)
        leave_other_fight(table, table.members())
        super().resume(table)
        fight_rules(table.game).resume(table)
        table.log("fight_resumes")

    def recap(self, scene: Scene) -> str:
        phase = next(phase for phase in scene.game.phases if phase.id == scene.encounter.phase)
        acting = scene.encounter.acting
        whose = f": {scene.character(acting).name}’s turn" if acting else ""
        return f"Round {scene.round}, {phase.label.lower()}{whose}."

    def outcome(self, scene: Scene) -> str:
        fates: dict[str, Counter[str]] = defaultdict(Counter)
        for foe in scene.members():
            if foe.fight.side == "foes" and foe.fight.standing != "bench":
                fates[fate_of(foe)][unnumbered(foe.name)] += 1
        told = (
            f"{fate}: {', '.join(name + f' ×{n}' * (n > 1) for name, n in foes.items())}."
            for fate, foes in sorted(fates.items())
        )
        result = {"party": "Won in", "foes": "Lost in", None: "Broken off after"}[victor(scene)]
        return " ".join((f"{result} {plural(rounds_fought(scene), 'round')}.", *told))

    def moment(self, scene: Scene) -> Moment | None:
        if not scene.running:
            return None
        phase = [phase.id for phase in scene.game.phases].index(scene.encounter.phase)
        turn = scene.encounter.turn
        return Moment((scene.round, phase), (turn.who, turn.note) if turn else None)

    def catch_up(self, table: ReplayTable, pace: Pace, *, acted: bool) -> None:
        def settle() -> Moment | None:
            if now := self.moment(table):
                table.lender = pace.closers.get(now.time)
            turns.settle(table)
            return self.moment(table)

        now, after = settle(), pace.after
        if after is None or (pace.newest and not acted):
            return
        passed = set()
        while now and now.time < after.time:
            if now.turn and now.turn[0] not in passed:
                passed.add(now.turn[0])
                table.log("takes_no_action", table.character(now.turn[0]), secret=True)
            turns.advance(table)
            now = settle()
        if now and now.time == after.time and now != after and not pace.newest:
            _bring_forward(table, after)
            settle()


FIGHT = Fight()


def _tell_the_interrupted(table: Table) -> None:
    """A journey, or whatever else the fight broke into, has a line about it in its own log."""
    fight, won_by, rounds = table.encounter, victor(table), rounds_fought(table)
    for key, other in table.world.episodes().items():
        waits = other.stage == "running" and not isinstance(other, Encounter)
        if waits and set(other.members) & set(fight.members):
            with table.visiting(key):
                table.log("interrupted", name=fight.name, won_by=won_by, rounds=rounds)


def victor(scene: Scene) -> Side | None:
    seen = [f for f in scene.members() if f.fight.standing != "bench" and not f.fight.hidden]
    standing = {f.fight.side for f in seen if not (f.beaten or f.fight.led)}
    beaten = {f.fight.side for f in seen} - standing
    return "foes" if "party" in beaten else "party" if beaten else None


def rounds_fought(scene: Scene) -> int:
    """The last blow of a round often opens the next, in which nobody then acts."""
    opening = next(phase.id for phase in scene.game.phases if not phase.rare)
    return scene.round - (scene.round > 1 and scene.encounter.phase == opening)


def fate_of(foe: Character) -> str:
    if foe.state.dead:
        return foe.fate
    if foe.fight.standing != "fighting":
        return foe.fight.standing.capitalize()
    return "Down" if foe.beaten else "Still standing"


def leave_other_fight(table: Table, characters: list[Character]) -> None:
    """Nobody is in two running fights, so the GM says on which bench each of these sits."""
    elsewhere: dict[str, list[Character]] = {}
    for character in characters:
        roams = character.present and character.sheet.home != table.encounter_id
        if roams and (other := table.world.running_fight_of(character.id, table.encounter_id)):
            elsewhere.setdefault(other, []).append(character)
    for other, busy in elsewhere.items():
        there = table.world.encounter(other).name
        options = (
            Option(True, "move", "Fight here", detail=f"On the bench in “{there}”"),
            Option(False, "stay", "Stay there", detail="On the bench here"),
        )
        title = f"Still in “{there}”: {', '.join(character.name for character in busy)}"
        if table.choose(None, "two fights", Choice(title, options, "move")):
            with table.visiting(other):
                for character in busy:
                    table.log("leaves_for_another_fight", table.character(character.id))
                    table.character(character.id).fight.standing = "bench"
                turns.settle(table)
        else:
            for character in busy:
                character.fight.standing = "bench"


def _bring_forward(table: ReplayTable, played: Moment) -> None:
    """Whoever really acted next does so still, and a turn that nobody played waits."""
    encounter = table.encounter
    order = list(encounter.turns)
    waiting = [turn for turn in order if turn.phase == encounter.phase and not turn.done]
    if turn := next((turn for turn in waiting if (turn.who, turn.note) == played.turn), None):
        place = order.index(waiting[0])
        order.remove(turn)
        order.insert(place, turn)
        encounter.turns = tuple(order)
