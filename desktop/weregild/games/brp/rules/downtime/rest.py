"""Natural healing, by the week."""

from collections.abc import Iterable
from dataclasses import replace

from weregild.core.dice import parse_dice
from weregild.core.episodes.downtime import Activity, Downtime, SlowClock
from weregild.core.text import WEEK
from weregild.games.brp.rules.character import BrpCharacter, BrpTable
from weregild.games.brp.rules.harm import wounds
from weregild.games.brp.rules.harm.collapse import COLLAPSED, NIGHT, get_up
from weregild.games.brp.rules.harm.dying import DYING
from weregild.games.brp.rules.harm.hazards import DISEASE
from weregild.games.brp.rules.magic import power
from weregild.games.brp.rules.resistance import saves

RESTING = Activity("rest", "Resting", "Heals each week")
ACTIVE = Activity("active", "Travelling or working", "Heals each week only on a CON roll")


def _mends(character: BrpCharacter) -> bool:
    # A wound that cost CON can leave hit points full, at their new maximum.
    hurt = bool(character.state.lost or character.state.wounds)
    return hurt and not (character.ailments(DISEASE) or character.effect(DYING))


class BrpDowntime(Downtime[BrpCharacter]):
    activities = (RESTING, ACTIVE)

    def clocks(self, character: BrpCharacter) -> Iterable[SlowClock]:
        yield from power.clocks(character, resting=self.activity(character) is RESTING)
        if character.hit_points and (down := character.effect(COLLAPSED.kind)):
            yield SlowClock(max(0, NIGHT - down.recurrence.strength), "has slept off the collapse")
        if _mends(character):
            hard = character.state.strenuous or self.activity(character) is ACTIVE
            times = character.rules.constants.strenuous_times
            due = f"heals {_weekly_dice(character)}" + f", on a CON × {times} roll" * hard
            yield SlowClock(WEEK - character.state.mending, due)

    def hindrance(self, character: BrpCharacter) -> str:
        if not (character.state.lost or character.state.wounds):
            return ""
        if not _mends(character):
            why = "near death" if character.effect(DYING) else "ill"
            return f"No healing comes to {{}} while {why}."
        hard = character.state.strenuous or self.activity(character) is ACTIVE
        return "This week heals {} only on a CON roll: it was not all rest." * hard

    def begin(self, character: BrpCharacter, seconds: int) -> None:
        if down := character.effect(COLLAPSED.kind):
            character.suffer(
                replace(
                    down,
                    recurrence=replace(
                        down.recurrence, strength=min(NIGHT, down.recurrence.strength + seconds)
                    ),
                )
            )
        if _mends(character):
            character.state.mending += seconds
            character.state.strenuous |= self.activity(character) is ACTIVE

    def spend(self, table: BrpTable, character: BrpCharacter, seconds: int, elapsed: int) -> None:
        power.recover(table, character, seconds, resting=self.activity(character) is RESTING)
        if (stun := character.effect(wounds.STUNNED)) and stun.clock.seconds is None:
            character.shed(wounds.STUNNED)
            table.log("comes_round", character)
        if character.state.mending >= WEEK:
            _heal_naturally(table, character)
        if (down := character.effect(COLLAPSED.kind)) and down.recurrence.strength >= NIGHT:
            get_up(table, character)


def _weekly_dice(character: BrpCharacter) -> str:
    rules, nursed = character.rules, character.effect(wounds.NURSED)
    return rules.care.nursed_week if nursed else rules.constants.weekly_healing


def _heal_naturally(table: BrpTable, patient: BrpCharacter) -> None:
    state, dice = patient.state, _weekly_dice(patient)
    heals, state.mending, state.strenuous = not state.strenuous, 0, False
    patient.shed(wounds.NURSED)
    if not heals:
        chance = patient.times("CON", patient.rules.constants.strenuous_times)
        heals, roll = saves(table, patient, "to heal in a hard week", chance)
        table.log("hard_week", patient, heals=heals, roll=roll)
    if heals:
        wounds.heal(table, patient, table.total(patient, "a week’s healing", parse_dice(dice)))


DOWNTIME = BrpDowntime()
