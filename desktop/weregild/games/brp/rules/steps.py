"""How a trait's steps hurt, heal and test."""

from dataclasses import replace

from weregild.core.episodes.using import titled
from weregild.core.numbers import Number
from weregild.core.state.effects import Effect
from weregild.core.text import folded_name
from weregild.core.traits.steps import Deed, StepRules
from weregild.core.traits.targets import opposed
from weregild.games.brp.rules import figures
from weregild.games.brp.rules.character import BrpCharacter, BrpTable
from weregild.games.brp.rules.checks import NORMAL
from weregild.games.brp.rules.combat.attack import Terms, strike
from weregild.games.brp.rules.downtime import experience
from weregild.games.brp.rules.harm import wounds
from weregild.games.brp.rules.harm.damage import Harm
from weregild.games.brp.rules.magic import lasting
from weregild.games.brp.rules.magic.casting import is_spell
from weregild.games.brp.rules.magic.evading import HALVED, dodges_spell
from weregild.games.brp.rules.occasions import in_play
from weregild.games.brp.rules.records import SCORES, Attribute
from weregild.games.brp.rules.resistance import overcomes, saves, score


class BrpSteps(StepRules[BrpCharacter]):
    def harm(self, table: BrpTable, deed: Deed[BrpCharacter], amount: int) -> None:
        step, held, holder, target = deed
        damage = Number.of(amount, "")
        harm = Harm(
            damage.halved("Agility") if HALVED in held.params else damage,
            held.name,
            ignores_armour=not step.armour,
            secret=held.secret or holder.fight.hidden,
            words=tuple(f"source:{source}" for source in step.source),
        )
        table.log("trait_harms", holder, target, trait=held.name, secret=held.secret)
        wounds.hurt(table, target, harm)

    def heal(self, table: BrpTable, deed: Deed[BrpCharacter], amount: int) -> None:
        """A spell or a draught counts as treatment, which a body's own mending does not."""
        patient = deed.target
        wound = wounds.wound_to_treat(patient)
        if wound is not None and amount and (is_spell(deed.held) or deed.held.is_item):
            wounds.dress(table, patient, amount, wound, spills=True)
        elif patient.state.lost:
            wounds.heal(table, patient, amount)

    def summon(self, table: BrpTable, deed: Deed[BrpCharacter], rounds: int | None) -> None:
        lasting.summon(table, deed.holder, deed.step.summon or "", rounds)

    def applied(self, table: BrpTable, deed: Deed[BrpCharacter], effect: Effect) -> Effect:
        if not is_spell(deed.held):
            return effect
        label = titled(deed.held) if effect.label == deed.held.name else effect.label
        return lasting.as_cast(table, deed.held, replace(effect, label=label))

    def attack(self, table: BrpTable, deed: Deed[BrpCharacter]) -> None:
        step, _, holder, target = deed
        named = (weapon for weapon in holder.weapons if folded_name(weapon.name) == step.attack)
        strike(table, holder, target, next(named, holder.in_hand), Terms())

    def test(self, table: BrpTable, deed: Deed[BrpCharacter]) -> bool:
        """The target rolls a skill or a score times five, or the holder strives against them."""
        step, held, holder, target = deed
        tested, what = step.test or "", f"against {held.name}"
        if tested == "dodge" and is_spell(held):
            return dodges_spell(table, holder, held, target, lightning="lightning" in step.source)
        if tested in SCORES and step.against in SCORES:
            return _prevails(table, deed, SCORES[tested], SCORES[step.against])
        if tested in SCORES:
            passed, roll = saves(table, target, what, target.times(SCORES[tested], 5))
        else:
            known = figures.skills(target.rules, target.sheet)
            skill = next((name for name in known if folded_name(name) == tested), tested)
            chance = target.skill_chance(skill, gather=in_play(table))
            rolled = table.roll(target, "test", target.check(f"in {skill} {what}", chance))
            passed, roll = rolled.outcome.succeeds, str(rolled)
        table.log(
            "trait_test", target, trait=held.name, passed=passed, roll=roll, secret=held.secret
        )
        return passed


def _prevails(table: BrpTable, deed: Deed[BrpCharacter], own: Attribute, theirs: Attribute) -> bool:
    _, held, holder, target = deed
    if is_spell(held) and _yields(table, holder, target):
        return True
    active, passive = score(holder, own), score(target, theirs)
    what = f"for {held.name} to overcome {target.name}"
    wins, roll = overcomes(table, holder, what, active, passive)
    if wins and own == theirs == "POW" and passive.value >= active.value:
        experience.note(holder, "attribute", "POW", NORMAL)
    secret = held.secret or holder.fight.hidden
    table.log("resists", target, trait=held.name, resisted=not wins, roll=roll, secret=secret)
    return wins


def _yields(table: BrpTable, caster: BrpCharacter, target: BrpCharacter) -> bool:
    """The willing and the unconscious do not resist."""
    senseless = target.beaten or target.effect(wounds.STUNNED) or target.effect(wounds.KNOCKED_OUT)
    return bool(senseless) or not (target is caster or opposed(table, caster, target))


STEPS = BrpSteps()
