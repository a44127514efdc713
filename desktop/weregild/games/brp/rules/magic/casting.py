"""Casting: the roll, what failure costs, and what can stand in a spell's way."""

from collections.abc import Sequence

from weregild.core.episodes.turns import finish_turn
from weregild.core.episodes.using import Attempt, UseRules, at_level, spend, titled, use_of
from weregild.core.numbers import Number
from weregild.core.state.effects import Clock, Effect
from weregild.core.state.held import Held
from weregild.core.state.records import CharacterState, Using
from weregild.core.state.scene import Scene
from weregild.core.state.trait import OWN
from weregild.core.text import folded_name
from weregild.core.traits.targets import flattened, opposed, pick_targets, side_of
from weregild.games.brp.rules import figures
from weregild.games.brp.rules.body import FAINTED, POWER
from weregild.games.brp.rules.character import BrpCharacter, BrpTable
from weregild.games.brp.rules.checks import FUMBLE
from weregild.games.brp.rules.combat.toggles import free_modifier
from weregild.games.brp.rules.downtime import experience
from weregild.games.brp.rules.harm.dying import DYING
from weregild.games.brp.rules.magic import lasting
from weregild.games.brp.rules.magic.evading import dive
from weregild.games.brp.rules.magic.oddities import (
    SPELL,
    Area,
    Countermagic,
    Dispel,
    Elemental,
    NeedsBlow,
    SavesSlain,
    Split,
    Veil,
    odd,
    under,
)
from weregild.games.brp.rules.magic.veils import break_veil
from weregild.games.brp.rules.occasions import in_play
from weregild.games.brp.rules.powers.hooks import later_attack
from weregild.games.brp.rules.records import BrpState
from weregild.games.brp.rules.resistance import overcomes, saves
from weregild.games.brp.rules.timing import next_round

Casting = Attempt[BrpCharacter]


def is_spell(held: Held) -> bool:
    return held.trait is not None and held.trait.kind == SPELL


def skill_for(caster: BrpCharacter, held: Held) -> str:
    """The name of the skill that is rolled for it, if one is."""
    roll = use_of(held).roll
    if roll == OWN:
        return caster.spell_skill(held)
    known = figures.skills(caster.rules, caster.sheet) if roll else ()
    return next((name for name in known if folded_name(name) == roll), roll or "")


def _fumbled(held: Held) -> str:
    return f"fumbled:{held.key}"


class BrpUses(UseRules[BrpCharacter]):
    def price(self, user: BrpCharacter, held: Held) -> dict[str, int]:
        price = super().price(user, held)
        return {pool: n for pool, n in price.items() if pool != POWER or user.rules.magic.counted}

    def highest_level(self, user: BrpCharacter) -> int:
        return -(-user.attributes.INT // user.rules.magic.int_divisor)

    def is_shared(self, held: Held) -> bool:
        return odd(held.trait, Split) is not None

    def engages(self, held: Held) -> bool:
        return not is_spell(held)

    def declared(self, user: BrpCharacter) -> Using | None:
        return user.fight.spell

    def objection(self, user: BrpCharacter, held: Held) -> str:
        if user.effect(_fumbled(held)):
            return f"{user.name} has just fumbled {held.name}, and cannot cast it yet"
        fought = user.in_a_fight and user.fight.attacks_made and is_spell(held)
        return f"{user.name} has attacked this round, and so cannot cast" if fought else ""

    def beyond_the_living(self, scene: Scene[BrpCharacter], held: Held) -> list[BrpCharacter]:
        def just_slain(one: BrpCharacter) -> bool:
            last = one.state.wounds[-1] if one.state.dead and one.state.wounds else None
            return bool(last and last.fight == scene.encounter_id and scene.round - last.round < 2)

        saves_them = scene.running and odd(held.trait, SavesSlain)
        return list(filter(just_slain, scene.members())) if saves_them else []

    def end_turn(self, table: BrpTable, user: BrpCharacter) -> None:
        """A dragon breathes in place of its bite, and still claws."""
        if later_attack(user):
            finish_turn(table, user)
        else:
            super().end_turn(table, user)

    def attempt(self, table: BrpTable, attempt: Casting) -> Sequence[BrpCharacter]:
        caster, held, targets = attempt
        veil = odd(held.trait, Veil)
        for one in targets if veil and table.spends_points else ():
            if veil and (need := -(-one.attributes.SIZ // veil.size)) > held.level:
                table.insist(f"It takes level {need} to hide {one.name}")
        break_veil(table, caster)
        caster.fight.spell = None
        if not (skill := skill_for(caster, held)):
            return super().attempt(table, attempt)
        chance = caster.skill_chance(skill, gather=in_play(table))
        if held.trait and held.trait.about:
            table.remind(f"{held.name}: {held.trait.about}")
        what = f"to {'cast' if is_spell(held) else 'use'} {titled(held)}"
        check = caster.check(what, chance.plus(free_modifier(table), "modifier"))
        rolled = table.roll(caster, "casting", check)
        table.close_toggles()
        level, price = rolled.outcome, self.price(caster, held)
        experience.note(caster, "skill", skill, level)
        if POWER in price and not (level.succeeds or level is FUMBLE):
            price[POWER] = min(price[POWER], caster.rules.magic.failure)
        table.log(
            "casts",
            caster,
            attempt.only_other,
            name=titled(held),
            spell=is_spell(held),
            level=level,
            roll=rolled,
            paid=spend(caster, held, price),
            secret=held.secret,
        )
        if level is FUMBLE and table.rolls_aftermath:
            return _fumble(table, attempt)
        return targets if level.succeeds else ()

    def work(self, table: BrpTable, attempt: Casting, target: BrpCharacter) -> bool:
        caster, held, targets = attempt
        if self.is_shared(held) and target in targets:
            share, spare = divmod(held.level, len(targets))
            held = at_level(held, max(1, share + (targets.index(target) < spare)))
        if not (met := dive(table, caster, held, target) if odd(held.trait, Area) else held):
            return False
        attempt = attempt._replace(held=met)
        if odd(held.trait, Dispel):
            return lasting.dispel(table, caster, held, target) | bool(
                use_of(held).steps and super().work(table, attempt, target)
            )
        if odd(held.trait, NeedsBlow) and not _touches(table, caster, target):
            return False
        if target.state.dead and odd(held.trait, SavesSlain):
            # The healing must give back what the blow took, or they stay as they were.
            target.state.dead = False
            super().work(table, attempt, target)
            target.state.dead = True
            if target.hit_points:
                target.revive()
            table.log("saved_by_magic", target, lives=not target.state.dead)
            return not target.state.dead
        warded = (
            is_spell(held) and not odd(held.trait, Elemental) and opposed(table, caster, target)
        )
        if not warded or _gets_past(table, attempt, target):
            return super().work(table, attempt, target)
        if _gets_past(table, attempt, caster):
            super().work(table, attempt, caster)
        return False

    def afterwards(self, table: BrpTable, attempt: Casting) -> None:
        caster = attempt.user
        if caster.effect(FAINTED.kind) and self.price(caster, attempt.held).get(POWER):
            table.log("faints", caster)

    def wound_since(self, before: CharacterState, target: BrpCharacter) -> str:
        assert isinstance(before, BrpState)
        if len(target.state.wounds) <= len(before.wounds):
            return ""
        return "fatal" if target.effect(DYING) else target.state.wounds[-1].severity


def _fumble(table: BrpTable, attempt: Casting) -> Sequence[BrpCharacter]:
    """Says whom it strikes by mistake."""
    caster, held, targets = attempt
    if table.running and is_spell(held):
        clock = Clock(next_round(table))
        caster.suffer(Effect(f"Cannot cast {held.name}", _fumbled(held), clock=clock))
    if not (is_spell(held) and any(step.harm for step in flattened(use_of(held).steps))):
        return ()
    lucky, roll = saves(table, caster, "in Luck, or it goes astray", caster.times("POW", 5))
    table.log("goes_astray", caster, name=held.name, lucky=lucky, roll=roll)
    others = [one for one in side_of(table, caster, "anyone") if one not in targets]
    if lucky:
        return ()
    name = f"the stray {held.name}"
    found = pick_targets(table, name, others, None, 1, optional=True)
    return [table.character(one.id) for one in found]


def _touches(table: BrpTable, caster: BrpCharacter, target: BrpCharacter) -> bool:
    natural = next((w for w in caster.weapons if w.kind == "natural"), caster.weapons[-1])
    chance = caster.attack_chance(natural, target, gather=in_play(table))
    rolled = table.roll(
        caster, "attack", caster.check(f"to hit {target.name}", chance, ("hit", "miss"))
    )
    level = rolled.outcome
    table.log("attack", caster, target, weapon=natural.name, level=level, roll=rolled)
    return level.succeeds


def _gets_past(table: BrpTable, attempt: Casting, target: BrpCharacter) -> bool:
    caster, held, _ = attempt
    for ward, _ in under(target, Countermagic):
        levels = Number.of(max(1, held.level), "level"), Number.of(ward.level, "level")
        through, roll = overcomes(table, caster, f"to get past {ward.label}", *levels)
        result = "through" if through else "gone" if target is caster else "rebounds"
        table.log("meets_ward", target, name=held.name, result=result, roll=roll)
        return through
    return True


USES = BrpUses()
