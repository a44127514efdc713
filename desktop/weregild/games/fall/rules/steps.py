"""How a trait's steps hurt, heal and test. With no hit points, an amount is a grade of wound."""

from typing import get_args

from weregild.core.traits.steps import Deed, StepRules
from weregild.games.fall.rules.character import FallCharacter, FallTable
from weregild.games.fall.rules.combat.aiming import random_area
from weregild.games.fall.rules.feats import feat
from weregild.games.fall.rules.harm import wounds
from weregild.games.fall.rules.records import SEVERITIES, DamageType


class FallSteps(StepRules[FallCharacter]):
    grades = SEVERITIES

    def harm(self, table: FallTable, deed: Deed[FallCharacter], amount: int) -> None:
        step, held, holder, target = deed
        if grades := SEVERITIES[:amount]:
            types: tuple[DamageType, ...] = get_args(DamageType)
            named = [name for name in types if name in step.source]
            area = random_area(table, holder, target, "front")
            cause, secret = f"{holder.name}’s {held.name}", held.secret or holder.fight.hidden
            damage_type = named[0] if named else "crush"
            wounds.wound(table, target, area, damage_type, grades[-1], cause, secret=secret)

    def heal(self, table: FallTable, deed: Deed[FallCharacter], amount: int) -> None:
        """The worst wound that is no worse than the amount."""
        within = [mark for mark in deed.target.state.wounds if mark.severity in SEVERITIES[:amount]]
        if within:
            worst = max(within, key=lambda mark: SEVERITIES.index(mark.severity))
            wounds.heal(table, deed.target, worst)

    def test(self, table: FallTable, deed: Deed[FallCharacter]) -> bool:
        step, held, holder, target = deed
        name = (step.test or "").capitalize()
        if step.against:
            return feat(table, holder, name, (target, step.against.capitalize()), held)
        return feat(table, target, name, target.rules.gaps.test_difficulty, held)


STEPS = FallSteps()
