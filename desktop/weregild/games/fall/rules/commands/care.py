"""The commands for wounds and their care. They work outside a fight too."""

from dataclasses import replace
from typing import Annotated, ClassVar, Literal, get_args

from pydantic import Field

from weregild.core.asking.questions import Choice, Option, Toggle
from weregild.core.commands.board import OnCombatant
from weregild.core.commands.downtime import PassTime
from weregild.core.commands.several import OnSeveral, each_of, in_turn, names
from weregild.core.episodes.downtime import at_leisure
from weregild.core.errors import Refusal
from weregild.core.state.model import Phrase
from weregild.core.text import DAY, HOUR, MINUTE, WEEK
from weregild.games.fall.rules.body import AREAS
from weregild.games.fall.rules.character import FallCharacter, FallTable
from weregild.games.fall.rules.combat.aiming import area_choice, random_area
from weregild.games.fall.rules.harm import staunching, wounds
from weregild.games.fall.rules.harm.results import results_of
from weregild.games.fall.rules.records import SEVERITIES, DamageType, Figure, Severity, Wound

Unit = Literal["rounds", "minutes", "hours", "days", "weeks"]
_SECONDS = dict(zip(get_args(Unit), (1, MINUTE, HOUR, DAY, WEEK), strict=True))
_TYPE: Toggle[DamageType] = Toggle(
    "Damage",
    tuple(Option(name, name, name) for name in get_args(DamageType)),
    "slash",
)


class Damage(OnSeveral, id="Damage"):
    """The quick key, which asks for whom, where and how badly."""

    ask: bool = True

    def label(self, table: FallTable) -> str:
        return "A wound" + f" to {self.named(table)}" * bool(self.others)

    def run(self, table: FallTable) -> None:
        victims = self.pick_living(table, "Who is wounded?", ask=self.ask)
        damage_type = table.toggle("type", _TYPE)
        areas: dict[str, str] = {}
        for body in dict.fromkeys(victim.sheet.body for victim in victims):
            alike = [victim for victim in victims if victim.sheet.body == body]
            title = f"Where is {each_of(alike)} wounded?"
            choice = area_choice(table, title, list(AREAS[body]), "", at_random=True)
            area = table.choose(None, "area", choice)
            areas |= {f.id: area or random_area(table, f, f, "front") for f in alike}
        first, *rest = dict.fromkeys(areas.values())
        rules, row = victims[0].rules, victims[0].rules.part(first).row
        options = tuple(
            Option(
                s,
                s,
                s.capitalize(),
                detail="" if rest else ", ".join(results_of(rules, row, damage_type, s)),
            )
            for s in SEVERITIES
        )
        title = "How bad are the wounds?" if rest else f"How bad is the wound to the {first}?"
        severity = table.choose(None, "severity", Choice(title, options, "minor"))
        table.close_toggles()
        for victim in in_turn(table, victims):
            wounds.wound(table, victim, areas[victim.id], damage_type, severity)


class Hurt(OnCombatant, id="Hurt"):
    """A wound given whole, as the wound dialog gives it."""

    caption: ClassVar[str] = "A wound to {}"
    area: str
    damage_type: DamageType
    severity: Severity
    cause: Phrase = ""

    def run(self, table: FallTable) -> None:
        victim = table.living(self.who)
        if self.area not in AREAS[victim.sheet.body]:
            raise Refusal(f"{victim.name} has no {self.area}.")
        area = table.given("area", self.area, tuple(AREAS[victim.sheet.body]))
        damage_type = table.given("kind of damage", self.damage_type, get_args(DamageType))
        severity = table.given("severity", self.severity, SEVERITIES)
        wounds.wound(table, victim, area, damage_type, severity, self.cause)


class Heal(OnSeveral, id="Heal"):
    def label(self, table: FallTable) -> str:
        return "Healing" + f" for {self.named(table)}" * bool(self.others)

    def run(self, table: FallTable) -> None:
        meant = self.pick_living(table, "Who is healed?")
        patients = [patient for patient in meant if patient.state.wounds]
        if not patients:
            raise Refusal(f"{names(meant)} {'have' if meant[1:] else 'has'} no wound.")
        for patient in in_turn(table, patients):
            self._heal(table, patient)

    def _heal(self, table: FallTable, patient: FallCharacter) -> None:
        options = tuple(
            Option(
                w,
                str(w.number),
                f"{w.area.capitalize()}, {w.severity}",
                detail=", ".join(w.results),
            )
            for w in reversed(patient.state.wounds)
        )
        choice = Choice(f"Which of {patient.name}’s wounds is healed?", options, options[0].id)
        wounds.heal(table, patient, table.choose(None, "wound", choice))


class _OnWound(OnCombatant):
    allowed_mid_action: ClassVar[bool] = True
    number: int

    def wound(self, table: FallTable) -> Wound:
        for mark in table.character(self.who).state.wounds:
            if mark.number == self.number:
                return mark
        raise Refusal("That wound is gone.")


class RemoveWound(_OnWound, id="RemoveWound"):
    caption: ClassVar[str] = "Heal {}’s wound"

    def run(self, table: FallTable) -> None:
        wounds.heal(table, table.character(self.who), self.wound(table))


class EditWound(_OnWound, id="EditWound"):
    """Changes the record only. Another area or severity is another wound."""

    caption: ClassVar[str] = "Edit {}’s wound"
    cause: Phrase

    def run(self, table: FallTable) -> None:
        state, old = table.character(self.who).state, self.wound(table)
        new = replace(old, cause=self.cause, secret=old.secret and old.cause == self.cause)
        state.wounds = tuple(new if mark is old else mark for mark in state.wounds)


class SetLength(OnCombatant, id="SetLength"):
    """How long an effect with no known rule lasts. With no length, it lasts until it is lifted."""

    allowed_mid_action: ClassVar[bool] = True
    caption: ClassVar[str] = "Time {}’s wound"
    kind: str
    length: Annotated[int, Field(ge=1, le=9999)] | None = None
    unit: Unit = "minutes"

    def run(self, table: FallTable) -> None:
        character = table.character(self.who)
        effect = character.effect(self.kind)
        if effect is None:
            raise Refusal("That has already ended.")
        # The round under way is not one of the rounds to come.
        extra = table.running and self.unit == "rounds"
        character.suffer(
            wounds.timed(effect, self.length and self.length * _SECONDS[self.unit] + extra)
        )
        unit = self.unit if self.length else None
        table.log(
            "length_set", character, effect=effect.label, length=self.length, unit=unit, secret=True
        )


class Staunch(OnCombatant, id="Staunch"):
    """One attempt on serious bleeding, whose minutes pass for `company` too."""

    caption: ClassVar[str] = "Staunch {}’s bleeding"
    kind: str
    healer: str
    level: Figure
    company: tuple[str, ...] = ()

    def run(self, table: FallTable) -> None:
        patient, healer = table.character(self.who), table.character(self.healer)
        if all(effect.kind != self.kind for effect in staunching.bleeds(patient)):
            raise Refusal("That bleeding has already stopped.")
        everyone = (self.who, self.healer, *self.company)
        for who in everyone:
            at_leisure(table, who)
        if barred := healer.barred("act"):
            table.insist(f"{healer.name} cannot act ({barred})")
        elif not staunching.medical_skill(healer):
            table.insist(f"{healer.name} has no skill in healing or first aid")
        seconds = patient.rules.constants.minutes_staunching * MINUTE
        PassTime(company=everyone, seconds=seconds).run(table)
        table.close_toggles()
        if (bleeding := patient.effect(self.kind)) and not healer.state.dead:
            staunching.staunch(table, healer, patient, bleeding, self.level)
