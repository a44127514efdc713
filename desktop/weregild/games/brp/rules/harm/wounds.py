"""The one way to hurt someone, all that follows from it, and hit points regained."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from weregild.core.asking.questions import Total
from weregild.core.dice import parse_dice
from weregild.core.memo import altered
from weregild.core.state.effects import HELPLESS, Clock, Effect
from weregild.core.text import MINUTE
from weregild.games.brp.rules.body import COLLAPSE
from weregild.games.brp.rules.character import BrpCharacter, BrpTable
from weregild.games.brp.rules.harm.collapse import COLLAPSED, get_up, shorten_count, start_count
from weregild.games.brp.rules.harm.damage import Harm, gets_through
from weregild.games.brp.rules.harm.dying import DYING, Fate, kill, meet_fate, start_dying
from weregild.games.brp.rules.harm.falls import after_wound
from weregild.games.brp.rules.harm.injuries import BLEEDING, lose_attributes, roll_injury
from weregild.games.brp.rules.magic.veils import break_veil
from weregild.games.brp.rules.records import Injury, Wound
from weregild.games.brp.rules.timing import this_round

Severity = Literal["unhurt", "minor", "major", "fatal"]
TREATMENT, STUNNED, KNOCKED_OUT = "treatment", "stunned", "knocked out"
# What a healer leaves behind: a week's care, and a failure that bars another try for a day.
NURSED, TRIED = "nursed", "tried"


def second_major_kills(victim: BrpCharacter, fight: str) -> bool:
    if victim.rules.switches.second_major_kills == "until healed":
        return victim.open_major_wound
    earlier = {wound.fight for wound in victim.state.wounds if wound.severity != "minor"}
    return bool(fight) and fight in earlier


def hurt(table: BrpTable, victim: BrpCharacter, blow: Harm) -> Severity:
    through = gets_through(table, victim, blow)
    damage = through.value
    if damage <= 0:
        table.log("unhurt", victim, roll=through.explain())
        return "unhurt"

    severity: Literal["minor", "major"] = "minor"
    if blow.critical or damage >= victim.major_wound_level:
        severity = "major"
    second = severity == "major" and second_major_kills(victim, table.encounter_id)
    sum_ = str(through) if through.modified else ""
    wound = Wound(
        damage,
        damage,
        severity,
        blow.cause,
        table.round,
        blow.area,
        blow.secret,
        sum_,
        0,
        table.encounter_id,
        by_fire="source:fire" in blow.words,
    )
    victim.state.lost += damage
    victim.state.wounds += (wound,)
    fatal = "spent" if not victim.hit_points else "second" if second else ""
    table.log("wound", victim, damage=through, result=fatal or severity)
    break_veil(table, victim)
    fate: Fate = "lives"
    if fatal:
        why = "a second major wound" if victim.hit_points else "no hit points left"
        fate = meet_fate(table, victim, "The wound", why)
    shorten_count(table, victim)
    if severity == "major" and fate != "dies":
        with table.wounding(victim):
            _major_wound(table, victim, critical=blow.critical)
    if victim.state.dead:
        *earlier, last = victim.state.wounds
        victim.state.wounds = (*earlier, altered(last, severity="fatal"))
    result: Severity = "fatal" if fate == "dying" or victim.state.dead else severity
    after_wound(table, victim, hurt, major=severity == "major")
    return result


def drain(
    table: BrpTable, victim: BrpCharacter, points: int, cause: str, *, secret: bool = False
) -> None:
    """Takes hit points that leave no wound, as poison and lost blood do."""
    if points <= 0 or victim.effect(DYING):
        return
    victim.state.lost += min(points, victim.hit_points)
    table.log("drained", victim, points=points, cause=cause, secret=secret)
    if not victim.hit_points:
        meet_fate(table, victim, cause, "no hit points left")
    shorten_count(table, victim)


def _major_wound(table: BrpTable, victim: BrpCharacter, *, critical: bool) -> None:
    _start_clocks(table, victim)
    if critical:
        minutes = victim.rules.constants.critical_out_minutes
        stun = _clock("Stunned", STUNNED, minutes * MINUTE + this_round(table), "may come round")
        victim.suffer(replace(stun, bars=HELPLESS))
        table.log("stunned", victim, minutes=minutes)
    if table.rolls_aftermath:
        roll_injury(table, victim)
        shorten_count(table, victim)


def _start_clocks(table: BrpTable, victim: BrpCharacter) -> None:
    start_count(table, victim)
    if not victim.effect(TREATMENT):
        seconds = victim.rules.constants.treatment_minutes * MINUTE
        victim.suffer(
            _clock("Untreated", TREATMENT, seconds, "needs treatment, or rolls CON on D20")
        )


def _clock(label: str, kind: str, seconds: int, due: str) -> Effect:
    return Effect(label, kind, clock=Clock(seconds, due), outlasts_fight=True, tone="harm")


def come_round(table: BrpTable, victim: BrpCharacter, effect: Effect) -> None:
    """In a fight, “at least five minutes” lasts until the GM ends it."""
    if table.running:
        victim.suffer(
            replace(
                effect,
                label="Stunned, may come round",
                clock=replace(effect.clock, seconds=None, due=""),
            )
        )
    table.log("may_come_round" if table.running else "comes_round", victim)


def wake(table: BrpTable, victim: BrpCharacter, effect: Effect) -> None:
    table.log("wakes", victim)
    heal(table, victim, effect.recurrence.strength)


def bleed(table: BrpTable, victim: BrpCharacter, effect: Effect) -> None:
    victim.suffer(effect.with_time(effect.recurrence.strength))
    if victim.hit_points:
        drain(
            table,
            victim,
            table.total(victim, "blood lost", parse_dice(effect.recurrence.dice)),
            "Bleeding",
        )


def go_untreated(table: BrpTable, victim: BrpCharacter, effect: Effect) -> None:
    con = victim.sheet.attributes.CON
    roll = Total("survival", parse_dice("1D20"), lambda _: f"Untreated: {con} or less to live")
    with table.wounding(victim):
        rolled = table.roll(victim, "survival", roll).outcome
    table.log("untreated", victim, dies=rolled > con, roll=f"{rolled} against CON {con}")
    if rolled > con:
        victim.die()
        return
    with table.wounding(victim):
        loss = table.total(
            victim, "CON lost", parse_dice(victim.rules.constants.untreated_con_loss)
        )
    name = "Crippled by an untreated wound"
    lose_attributes(table, victim, Injury(name=name, result=name), {"CON": loss})


def heal(table: BrpTable, patient: BrpCharacter, amount: int) -> None:
    """Spreads the points evenly over all wounds, and treats none."""
    healed = min(amount, patient.state.lost)
    _close(patient, healed, range(len(patient.state.wounds)))
    table.log("healed", patient, points=healed)


def unburnt(patient: BrpCharacter) -> int:
    """The hit points that are lost to anything but fire."""
    return max(0, patient.state.lost - sum(w.unhealed for w in patient.state.wounds if w.by_fire))


def regrow(table: BrpTable, patient: BrpCharacter, amount: int) -> None:
    healed = min(amount, unburnt(patient))
    _close(patient, healed, [n for n, w in enumerate(patient.state.wounds) if not w.by_fire])
    table.log("healed", patient, points=healed)


def dress(
    table: BrpTable, patient: BrpCharacter, amount: int, index: int, *, spills: bool = False
) -> None:
    """Heals one wound, which treats it. What that cannot use is lost, unless it `spills`."""
    state = patient.state
    wound = state.wounds[index]
    needed = wound.severity == "major" and patient.effect(TREATMENT)
    healed = min(amount, wound.unhealed)
    _close(patient, healed, [index])
    if spills and (more := min(amount - healed, state.lost)):
        _close(patient, more, range(len(state.wounds)))
        healed += more
    table.log("dressed", patient, points=healed, treats=bool(healed and needed))
    if wound.severity == "major":
        treat(table, patient)
    elif not patient.effect(TREATMENT):
        _rally(table, patient)


def _close(patient: BrpCharacter, points: int, chosen: Sequence[int]) -> None:
    """Gives back hit points, taking them off these wounds one at a time in turn."""
    state = patient.state
    state.lost = max(0, state.lost - points)
    unhealed = [w.unhealed for w in state.wounds]
    while points and any(unhealed[index] for index in chosen):
        for index in chosen:
            if points and unhealed[index]:
                unhealed[index] -= 1
                points -= 1
    state.wounds = tuple(
        replace(w, unhealed=n, capped=w.capped if n or index not in chosen else 0)
        for index, (w, n) in enumerate(zip(state.wounds, unhealed, strict=True))
    )
    tidy(patient)


def wound_to_treat(patient: BrpCharacter) -> int | None:
    """Where the latest major wound is in the list, if it is still open or in need of care."""
    wanting = patient.effect(TREATMENT) or patient.ailments(BLEEDING)
    found = [
        index
        for index, wound in enumerate(patient.state.wounds)
        if wound.severity == "major" and (wanting or wound.unhealed or wound.capped)
    ]
    return found[-1] if found else None


def treat(table: BrpTable, patient: BrpCharacter) -> None:
    """Care for a major wound."""
    _end_dangers(patient)
    _rally(table, patient)


def _end_dangers(patient: BrpCharacter) -> None:
    patient.shed(TREATMENT, *(effect.kind for effect in patient.ailments(BLEEDING)))


def _rally(table: BrpTable, patient: BrpCharacter) -> None:
    """Away from the fighting, care ends a collapse too."""
    if not patient.in_a_fight:
        get_up(table, patient)


def _forget_tries(patient: BrpCharacter) -> None:
    """They know a wound by its place in the list, which another is about to take."""
    patient.shed(*(e.kind for e in patient.ailments(TRIED) if e.kind.startswith(f"{TRIED}:wound")))


def tidy(patient: BrpCharacter) -> None:
    """Drops whatever the wounds that are left no longer justify."""
    state = patient.state
    if not state.lost:
        state.wounds, state.mending, state.strenuous = (), 0, False
        patient.shed(COLLAPSED.kind, NURSED)
        _end_dangers(patient)
        _forget_tries(patient)
    if patient.hit_points:
        patient.shed(DYING)
    if not patient.open_major_wound:
        patient.shed(COLLAPSE, TREATMENT)


def correct_wound(table: BrpTable, victim: BrpCharacter, index: int, wound: Wound | None) -> None:
    """Corrects the record. The penalties and clocks follow; no table is rolled."""
    state = victim.state
    old, had_major = state.wounds[index], victim.open_major_wound
    change = (wound.unhealed if wound else 0) - old.unhealed
    state.lost = max(0, state.lost + change)
    kept = (wound,) if wound else ()
    if not wound:
        _forget_tries(victim)
    state.wounds = (*state.wounds[:index], *kept, *state.wounds[index + 1 :])
    fatal = any(w.severity == "fatal" for w in state.wounds)
    if old.severity == "fatal" and not fatal and victim.hit_points:
        victim.revive()
        had_major = False
    elif not state.dead and (fatal or (change > 0 and not victim.hit_points)):
        (start_dying if victim.rules.switches.near_death and not fatal else kill)(table, victim)
    tidy(victim)
    if victim.hit_points and not victim.halved:
        victim.shed(STUNNED, COLLAPSED.kind)
    if victim.open_major_wound and not had_major and not state.dead:
        _start_clocks(table, victim)
    shorten_count(table, victim)
