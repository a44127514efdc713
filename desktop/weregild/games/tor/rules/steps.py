"""What the steps of a trait do here, and the traits that a character can choose to use."""

from typing import get_args

from weregild.core.numbers import Number
from weregild.core.state.effects import HELPLESS, Effect
from weregild.core.state.held import Held
from weregild.core.state.trait import Step
from weregild.core.text import folded_name
from weregild.core.traits.steps import Deed, StepRules
from weregild.games.tor.rules.character import TorCharacter, TorTable
from weregild.games.tor.rules.combat.attack import strike, usual_arm
from weregild.games.tor.rules.harm import healing, wounds
from weregild.games.tor.rules.harm.shadow import Source, shadow_test
from weregild.games.tor.rules.oddities import Enspells, hooks
from weregild.games.tor.rules.rolls import roll_ability
from weregild.games.tor.rules.vocabulary import SCOPES


def usable(who: TorCharacter) -> list[Held]:
    """An adversary's ability that the campaign does not know is still paid for, and logged."""
    helds = (*who.held, *who.gear())
    return [h for h in helds if (h.trait.use if h.trait else not (who.is_hero or h.effect))]


class TorSteps(StepRules[TorCharacter]):
    def reaches(self, step: Step, character: TorCharacter) -> bool:
        """Only heroes have Skills and Shadow."""
        if step.shadow is None and step.test is None:
            return True
        return character.is_hero and not character.beaten

    def harm(self, table: TorTable, deed: Deed[TorCharacter], amount: int) -> None:
        wounds.hurt(table, deed.target, wounds.Harm(Number.of(amount, ""), struck=False))

    def heal(self, table: TorTable, deed: Deed[TorCharacter], amount: int) -> None:
        if amount and deed.target.state.endurance_lost and not deed.target.dying:
            healing.regain(table, deed.target, amount)

    def test(self, table: TorTable, deed: Deed[TorCharacter]) -> bool:
        name = (deed.step.test or "").capitalize()
        purpose = f"{deed.target.id}/{deed.held.key}/test"
        return roll_ability(table, deed.target, name, purpose).outcome.success

    def attack(self, table: TorTable, deed: Deed[TorCharacter]) -> None:
        step, _, holder, target = deed
        named = (arm for arm in holder.arms if folded_name(arm.name) == step.attack)
        strike(table, holder, target, next(named, usual_arm(table, holder)), "assault")

    def shadow(self, table: TorTable, deed: Deed[TorCharacter], points: int) -> bool:
        step, held, holder, hero = deed
        sources: tuple[Source, ...] = get_args(Source)
        source = next((name for name in sources if name.lower() in step.source), sources[0])
        alone = held.trait and held.trait.use and held.trait.use.who == "one" and not step.who
        passed = shadow_test(table, hero, source, points, "" if alone else holder.id)
        for caster, spell in hooks(holder, Enspells, holder.gear()):
            if caster.key == held.key and (not passed or (spell.miserable and hero.miserable)):
                _enspell(table, hero, held, spell, secret=held.secret or holder.fight.hidden)
        return passed


def _enspell(
    table: TorTable, hero: TorCharacter, held: Held, spell: Enspells, *, secret: bool
) -> None:
    changes = (SCOPES["all"].change(spell.dice),) if spell.dice else ()
    bars = HELPLESS if spell.helpless else ()
    effect = Effect(
        spell.label,
        trait=f"{held.key}/spell",
        changes=changes,
        bars=bars,
        tone="harm",
        secret=secret,
    )
    if effect not in hero.state.effects:
        hero.suffer(effect)
    table.log("enspelled", hero, label=spell.label, secret=secret)


STEPS = TorSteps()
