"""The commands for harm and its care. They work outside a fight too."""

from dataclasses import replace
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from weregild.core.asking.questions import Amount, Option, Toggle
from weregild.core.commands.board import OnCombatant
from weregild.core.commands.several import OnSeveral, each_of, in_turn, names
from weregild.core.dice import Dice
from weregild.core.errors import Refusal
from weregild.core.numbers import Number
from weregild.core.state.model import Phrase
from weregild.games.brp.rules.character import BrpCharacter, BrpTable
from weregild.games.brp.rules.harm import care, wounds
from weregild.games.brp.rules.harm.damage import Harm, bearing_on, foretell
from weregild.games.brp.rules.occasions import as_set
from weregild.games.brp.rules.records import Area, Count, Wound

_ARMOUR = Toggle(
    "Armour",
    (Option(False, "counts", "counts"), Option(True, "ignored", "ignored")),
    "counts",
    neutral="counts",
)
_TREATING = Toggle(
    "Major wound",
    (Option(True, "treated", "treated"), Option(False, "untreated", "left untreated")),
    "treated",
    neutral="treated",
)


class Damage(OnSeveral, id="Damage"):
    """The quick key, which asks for whom and how much. `who` is the one that Enter picks."""

    ask: bool = True

    def label(self, table: BrpTable) -> str:
        return f"Damage to {self.named(table)}" if self.others else "Damage"

    def run(self, table: BrpTable) -> None:
        victims = self.pick_living(table, "Who takes damage?", ask=self.ask)
        harm = Harm(Number.of(0, ""), ignores_armour=table.toggle("armour", _ARMOUR))
        first, *rest = [bearing_on(victim, harm, as_set(table)) for victim in victims]

        def note(total: int | None) -> str:
            if rest and not harm.ignores_armour:
                return "Each one’s own armour is taken off it"
            return foretell(victims[0], harm, first, total)

        amount = Amount("damage", Dice(), note, f"How much damage to {each_of(victims)}?")
        damage = Number.of(table.roll(None, "damage", amount).outcome, "")
        table.close_toggles()
        for victim in in_turn(table, victims):
            wounds.hurt(table, victim, harm._replace(damage=damage))


class Heal(OnSeveral, id="Heal"):
    def label(self, table: BrpTable) -> str:
        return f"Healing for {self.named(table)}" if self.others else "Healing"

    def run(self, table: BrpTable) -> None:
        meant = self.pick_living(table, "Who is healed?")
        patients = [f for f in meant if f.state.wounds or f.state.lost]
        if not patients:
            raise Refusal(f"{names(meant)} {'are' if meant[1:] else 'is'} unhurt.")
        majors = any(wounds.wound_to_treat(patient) is not None for patient in patients)
        treating = majors and table.toggle("treating", _TREATING)
        how = "the major wound first" if treating else "spread over all wounds"
        amount = Amount(
            "healing",
            Dice(),
            lambda _: f"Down {', '.join(str(f.state.lost) for f in patients)}; {how}",
            f"How many hit points does {each_of(patients)} regain?",
        )
        points = table.roll(None, "healing", amount).outcome
        for patient in in_turn(table, patients):
            if treating and (major := wounds.wound_to_treat(patient)) is not None:
                wounds.dress(table, patient, points, major, spills=True)
            else:
                wounds.heal(table, patient, points)


class Hurt(OnCombatant, id="Hurt"):
    """Damage that is given whole, as the wound dialog gives it."""

    caption: ClassVar[str] = "{}’s wound"
    damage: Count
    cause: Phrase = ""
    critical: bool = False
    ignores_armour: bool = False
    area: Area = ""

    @property
    def harm(self) -> Harm:
        damage = Number.of(self.damage, "")
        return Harm(damage, self.cause, self.critical, self.ignores_armour, self.area)

    def run(self, table: BrpTable) -> None:
        wounds.hurt(table, _living(table, self.who), self.harm)


class _OnWound(OnCombatant):
    allowed_mid_action: ClassVar[bool] = True
    index: Annotated[int, Field(ge=0)]

    def wound(self, table: BrpTable) -> Wound:
        found = table.character(self.who).state.wounds
        if self.index >= len(found):
            raise Refusal("That wound is gone.")
        return found[self.index]


class TreatWound(_OnWound, id="TreatWound"):
    caption: ClassVar[str] = "Treat {}’s wound"
    hit_points: Count

    def run(self, table: BrpTable) -> None:
        self.wound(table)
        wounds.dress(table, _living(table, self.who), self.hit_points, self.index)


class EditWound(_OnWound, id="EditWound"):
    caption: ClassVar[str] = "Edit {}’s wound"
    unhealed: Count
    severity: Literal["minor", "major", "fatal"]
    cause: Phrase
    area: Area

    def run(self, table: BrpTable) -> None:
        old = self.wound(table)
        damage = old.damage + self.unhealed - old.unhealed
        wound = replace(old, damage=damage, unhealed=self.unhealed, severity=self.severity)
        secret = old.secret and old.cause == self.cause
        wound = replace(wound, cause=self.cause, area=self.area, secret=secret)
        if wound != old:
            victim = table.character(self.who)
            table.log("wound_edited", victim, severity=self.severity, points=self.unhealed)
            wounds.correct_wound(table, victim, self.index, wound)


class RemoveWound(_OnWound, id="RemoveWound"):
    caption: ClassVar[str] = "Remove {}’s wound"

    def run(self, table: BrpTable) -> None:
        victim, wound = table.character(self.who), self.wound(table)
        table.log("wound_removed", victim, severity=wound.severity)
        wounds.correct_wound(table, victim, self.index, None)


class Tend(OnCombatant, id="Tend"):
    """A First Aid or Healing roll. With no `ailment` named, the GM is asked which."""

    ask: bool = False
    ailment: str = ""

    def label(self, table: BrpTable) -> str:
        return "First Aid or Healing"

    def run(self, table: BrpTable) -> None:
        patient = table.pick_living("Who is tended?", self.who, ask=self.ask)
        care.tend(table, patient, self.ailment)


def _living(table: BrpTable, who: str) -> BrpCharacter:
    character = table.character(who)
    if character.state.dead:
        raise Refusal(f"{character.name} is dead. Edit or remove the fatal wound to change that.")
    return character
