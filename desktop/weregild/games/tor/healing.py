"""Endurance regained, first aid, and saving the Dying."""

from dataclasses import replace

from weregild.core.errors import Refusal
from weregild.core.numbers import plural
from weregild.core.text import Span
from weregild.games.tor.fighter import DYING, TorFighter, TorTable
from weregild.games.tor.rolls import roll_ability
from weregild.games.tor.wounds import keep_clocks, start_waking


def regain(table: TorTable, patient: TorFighter, amount: int) -> None:
    regained = min(amount, patient.max_endurance - patient.endurance)
    patient.condition.endurance_lost = patient.max_endurance - patient.endurance - regained
    keep_clocks(patient)
    table.say("{} {}.", patient, Span(f"regains {regained} Endurance", "good"))


def tend(table: TorTable, healer: TorFighter, patient: TorFighter) -> None:
    if barred := healer.barred("act") if healer.beaten else "":
        table.insist(f"{healer.name} cannot give aid ({barred})")
    if patient.dying:
        _save(table, healer, patient)
    else:
        _first_aid(table, healer, patient)


def _first_aid(table: TorTable, healer: TorFighter, patient: TorFighter) -> None:
    if not (patient.is_hero and patient.wounded and patient.condition.wounds[0].days):
        raise Refusal(f"{patient.name} has no days of mending for first aid to shorten.")
    wound = patient.condition.wounds[0]
    if wound.first_aid == "given":
        table.insist(f"{patient.name} has already had first aid")
    elif wound.first_aid == "failed":
        table.insist("First aid has failed, and can be tried again only after a day")
    result = roll_ability(table, healer, "Healing").outcome
    if result.success:
        wound = replace(wound, days=max(1, wound.days - 1 - result.icons), first_aid="given")
        table.say("{} will mend in {}.", patient, plural(wound.days, "day"))
    else:
        wound = replace(wound, first_aid=wound.first_aid or "failed")
    patient.condition.wounds = (wound,)


def _save(table: TorTable, healer: TorFighter, patient: TorFighter) -> None:
    result = roll_ability(table, healer, "Healing").outcome
    if not result.success:
        return
    patient.shed(DYING)
    if not patient.endurance:
        start_waking(patient)
    table.say("{} {}, and will wake in an hour.", patient, Span("is saved", "good"))
    if patient.wounded:
        wound = patient.condition.wounds[0]
        days = max(1, wound.days + patient.rules.constants.days_after_dying - 1 - result.icons)
        # With days to mend, it no longer clears by itself as a moderate one does.
        severity = "severe" if wound.severity == "moderate" else wound.severity
        wound = replace(wound, severity=severity, days=days, first_aid="given")
        patient.condition.wounds = (wound,)
        table.say(
            "{} will mend in {}, and will always bear the mark.", patient, plural(days, "day")
        )
