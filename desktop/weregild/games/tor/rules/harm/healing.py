"""Endurance regained, and the Healing roll: first aid, curing poison and saving the Dying."""

from collections.abc import Callable
from dataclasses import replace

from weregild.core.asking.questions import Choice, Option, Toggle
from weregild.core.errors import Refusal
from weregild.core.text import DAY
from weregild.games.tor.rules.character import DYING, POISON, TorCharacter, TorTable
from weregild.games.tor.rules.combat.engagement import TorScene, heroes_at_hand
from weregild.games.tor.rules.dice import Test
from weregild.games.tor.rules.harm import poison
from weregild.games.tor.rules.harm.wounds import keep_clocks, start_waking
from weregild.games.tor.rules.oddities import HealsWith, hooks
from weregild.games.tor.rules.rolls import ability_test, roll_ability, usual_test

Treatment = Callable[[TorTable, TorCharacter, TorCharacter], None]


def restore(patient: TorCharacter, amount: int) -> int:
    """Says how much Endurance there was room for."""
    regained = min(amount, patient.max_endurance - patient.endurance)
    patient.state.endurance_lost = patient.max_endurance - patient.endurance - regained
    keep_clocks(patient)
    return regained


def regain(table: TorTable, patient: TorCharacter, amount: int) -> None:
    table.log("regains_endurance", patient, points=restore(patient, amount))


def _shortfall(test: Test) -> float:
    return test.number.value - 3.5 * test.count


def healers(scene: TorScene) -> dict[TorCharacter, str]:
    """Those fit to roll Healing, the likeliest first, each with their figures."""
    tests = [(f, usual_test(f, "Healing")) for f in heroes_at_hand(scene) if not f.beaten]
    tests.sort(key=lambda pair: _shortfall(pair[1]))
    return {f: f"Healing {test.count}d · TN {test.number.value}" for f, test in tests}


def _mending(patient: TorCharacter) -> bool:
    return patient.is_hero and patient.wounded and bool(patient.state.wounds[0].days)


def ailment(patient: TorCharacter) -> str:
    """What a Healing roll could do something about, if anything."""
    if patient.dying:
        return "Dying"
    return " and ".join(["poisoned"] * patient.poisoned + ["Wounded"] * _mending(patient))


def awaited(patient: TorCharacter) -> str:
    """The Healing roll that the rules would allow now, in words to follow the patient's name."""
    if patient.dying:
        return "is Dying, and needs a Healing roll"
    if (dose := patient.effect(POISON)) and not dose.recurrence.tally:
        return "is poisoned, and needs a Healing roll"
    untried = _mending(patient) and patient.state.wounds[0].first_aid not in ("given", "failed")
    return "has a Wound that first aid would shorten" * untried


def tend(table: TorTable, healer: TorCharacter, patient: TorCharacter) -> None:
    if barred := healer.barred("act") if healer.beaten else "":
        table.insist(f"{healer.name} cannot give aid ({barred})")
    _treatment(table, patient)(table, healer, patient)


def _treatment(table: TorTable, patient: TorCharacter) -> Treatment:
    if patient.dying:
        return _save
    if not (patient.poisoned and _mending(patient)):
        return _cure_now if patient.poisoned else _first_aid
    options: tuple[Option[Treatment], ...] = (
        Option(_first_aid, "wound", "The Wound", detail="First aid shortens its mending"),
        Option(_cure_now, "poison", "The poison", detail="A success ends it"),
    )
    usual = "poison" if patient.state.wounds[0].first_aid else "wound"
    return table.choose(
        None, "ailment", Choice(f"What is {patient.name} treated for?", options, usual)
    )


def _art(table: TorTable, healer: TorCharacter, purpose: str = "") -> str:
    """Healing, or the Skill that a trait lets stand in for it. The likelier is the usual one."""
    skills = (
        "Healing",
        *(one.params.skill for one in hooks(healer, HealsWith) if one.params.skill),
    )
    if not skills[1:]:
        return skills[0]
    usual = min(skills, key=lambda skill: _shortfall(usual_test(healer, skill)))
    options = tuple(Option(skill, skill, skill) for skill in dict.fromkeys(skills))
    return table.toggle(f"{purpose or healer.id}/skill", Toggle("Skill", options, usual))


def _first_aid(table: TorTable, healer: TorCharacter, patient: TorCharacter) -> None:
    if not _mending(patient):
        raise Refusal(f"{patient.name} has no days of mending for first aid to shorten.")
    wound = patient.state.wounds[0]
    if wound.first_aid == "given":
        table.insist(f"{patient.name} has already had first aid")
    elif wound.first_aid == "failed":
        table.insist("First aid has failed, and can be tried again only after a day")
    result = roll_ability(table, healer, _art(table, healer)).outcome
    if result.success:
        days = max(1, wound.days - 1 - result.icons)
        wound = replace(wound, days=days, first_aid="given", aid_wait=0)
        table.log("will_mend", patient, days=wound.days)
    elif wound.first_aid != "given":
        wound = replace(wound, first_aid="failed", aid_wait=DAY)
    patient.state.wounds = (wound,)


def _note_failure(patient: TorCharacter, kind: str) -> None:
    if effect := patient.effect(kind):
        patient.suffer(
            replace(
                effect, recurrence=replace(effect.recurrence, tally=effect.recurrence.tally + 1)
            )
        )


def _save(table: TorTable, healer: TorCharacter, patient: TorCharacter, purpose: str = "") -> None:
    result = roll_ability(table, healer, _art(table, healer, purpose), purpose).outcome
    if not result.success:
        _note_failure(patient, DYING)
        return
    patient.shed(DYING)
    if not patient.endurance:
        start_waking(patient)
    table.log("saved", patient)
    if patient.wounded:
        wound = patient.state.wounds[0]
        days = max(1, wound.days + patient.rules.recovery.days_after_dying - 1 - result.icons)
        if wound.severity == "moderate":
            # With days to mend, it no longer clears by itself.
            wound = replace(wound, severity="severe", mended=0)
        patient.state.wounds = (replace(wound, days=days, first_aid="given", aid_wait=0),)
        table.log("will_mend", patient, days=days, marked=True)


def _cure_now(table: TorTable, healer: TorCharacter, patient: TorCharacter) -> None:
    if (effect := patient.effect(POISON)) and effect.recurrence.tally:
        table.insist("Healing has failed against this poison, and the next roll is not yet due")
    _cure(table, healer, patient)
    patient.break_rest()


def _cure(table: TorTable, healer: TorCharacter, patient: TorCharacter, purpose: str = "") -> None:
    effect = patient.effect(POISON)
    assert effect
    level, test = poison.level_of(effect), ability_test(healer, "Healing")
    pool = test.pool.plus(poison.cure_dice(patient, level), f"{level} poison")
    test = replace(test, what=f"to cure {patient.name}", pool=pool)
    if roll_ability(table, healer, "Healing", purpose, test).outcome.success:
        patient.shed(POISON)
        table.log("cured", patient)
    else:
        _note_failure(patient, POISON)


def _ask_for_healer(table: TorTable, patient: TorCharacter, title: str) -> TorCharacter | None:
    options: list[Option[TorCharacter | None]] = [
        Option(healer, healer.id, healer.name, detail=figures)
        for healer, figures in healers(table).items()
    ]
    options.append(Option(None, "nobody", "Nobody", detail="No roll is made"))
    choice = Choice(title, tuple(options), options[0].id)
    return table.choose(None, f"{patient.id}/healer", choice)


def _occasion(table: TorTable, patient: TorCharacter, what: str) -> str:
    """A toggle keeps its answer for the whole action, so each of these rolls needs its own."""
    return f"{what}/{patient.id}/after {table.elapsed}s"


def morning_cure(table: TorTable, patient: TorCharacter) -> None:
    """Yesterday's failure is forgotten, so a roll that is not made now can be made later."""
    if dose := patient.effect(POISON):
        patient.suffer(replace(dose, recurrence=replace(dose.recurrence, tally=0)))
    title = f"Who treats {patient.name}’s poison today?"
    if healer := _ask_for_healer(table, patient, title):
        _cure(table, healer, patient, _occasion(table, patient, "cure"))


def last_chance(table: TorTable, patient: TorCharacter) -> None:
    title = f"{patient.name} is about to die. Who rolls Healing?"
    if healer := _ask_for_healer(table, patient, title):
        _save(table, healer, patient, _occasion(table, patient, "save"))
