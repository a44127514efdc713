"""An attack, from choosing the target to the last of its consequences."""

from dataclasses import replace
from functools import lru_cache
from typing import Literal

from weregild.core.asking.questions import Choice, Option, Rolled, Toggle
from weregild.core.errors import Refusal
from weregild.core.numbers import Number
from weregild.core.state.effects import Clock, Effect
from weregild.core.text import folded_name
from weregild.core.traits.ammunition import run_out, take_shot
from weregild.core.traits.amounts import surroundings
from weregild.core.traits.changes import Occasion, changes_to, offer_toggles
from weregild.core.traits.steps import react_to_blow
from weregild.games.tor.rules.character import INTIMIDATED, ROUND, SEIZED, TorCharacter, TorTable
from weregild.games.tor.rules.combat.engagement import (
    TorScene,
    engaged_with,
    in_close_combat,
    no_room,
    pair,
    sides,
    stance_rank,
)
from weregild.games.tor.rules.combat.foe_turns import stance_under_attack, waits_for_stance
from weregild.games.tor.rules.combat.icons import Hit
from weregild.games.tor.rules.dice import Result, Test
from weregild.games.tor.rules.figures import (
    Figures,
    arms_in_hand,
    damage_of,
    injury_of,
    piercing_of,
)
from weregild.games.tor.rules.harm.hazards import meet_harm
from weregild.games.tor.rules.harm.wounds import (
    Harm,
    Outcome,
    hurt,
    offer_knockback,
    turned,
)
from weregild.games.tor.rules.oddities import (
    Burns,
    Cleaves,
    Deathless,
    ReachAnyStance,
    SecondAttack,
    Stagger,
    hook,
)
from weregild.games.tor.rules.rolls import Extras, affordable, make, offer_extras, offer_hook, paid
from weregild.games.tor.rules.weapons import Arm

_ATTACK = ("any", "attack")


def in_volley(scene: TorScene) -> bool:
    return scene.running and scene.encounter.phase == "opening"


def blow_between(
    scene: TorScene, attacker: TorCharacter, target: TorCharacter | None, arm: Arm
) -> Occasion:
    words = arm.words + surroundings(scene) + ("in:volley",) * in_volley(scene)
    return Occasion(attacker, target, words, attacker.gear(arm), target.gear() if target else ())


def usual_arm(scene: TorScene, character: TorCharacter) -> Arm:
    unengaged_foe = not character.of_the_party and not in_close_combat(character)
    return character.arm(ranged=in_volley(scene) or character.rearward or unengaged_foe)


def unsuitable(scene: TorScene, attacker: TorCharacter, arm: Arm) -> str:
    """Why this weapon cannot be used from where the attacker stands."""
    name = attacker.name
    if attacker.effect(SEIZED) and attacker.is_hero and (arm.ranged or not arm.brawling):
        return f"{name} is Seized, and can only brawl"
    if arm.ranged and (empty := run_out(attacker, arm.name)):
        return empty
    if in_volley(scene):
        return "" if arm.ranged else "A volley is for ranged attacks"
    if not attacker.of_the_party:
        close = arm.ranged and in_close_combat(attacker)
        return f"{name} has not stood back this round, and cannot shoot" * close
    if arm.ranged != attacker.rearward:
        return (
            f"{name} can shoot only from Rearward"
            if arm.ranged
            else f"{name} is Rearward, and can only shoot"
        )
    return ""


def _out_of_reach(
    scene: TorScene,
    attacker: TorCharacter,
    target: TorCharacter,
    arm: Arm,
    facing: list[TorCharacter],
) -> str:
    if not target.present:
        return f"{target.name} is out of the fight"
    if target.fight.side == attacker.fight.side:
        return f"{target.name} is on the same side"
    if arm.ranged or target in facing:
        return ""
    if attacker.of_the_party and not facing:
        return no_room(scene, attacker, target)
    if target.rearward:
        return f"{target.name} is Rearward, out of reach"
    return f"{attacker.name} is not engaged with {target.name}"


def targets(
    table: TorTable, attacker: TorCharacter, arm: Arm, facing: list[TorCharacter]
) -> Choice[TorCharacter]:
    leap = affordable(attacker, ReachAnyStance)
    options: list[Option[TorCharacter]] = []
    leapt: set[str] = set()
    for other in table.members():
        if other is attacker or other.state.dead:
            continue
        forbidden, label = _out_of_reach(table, attacker, other, arm, facing), other.name
        if forbidden and leap and other.present and other.fight.side != attacker.fight.side:
            forbidden, label = "", f"{other.name} ({leap.held.name})"
            leapt.add(other.id)
        options.append(Option(other, other.id, label, "", forbidden))
    if not options:
        raise Refusal(f"{attacker.name} has nobody to attack. Add combatants with Ctrl+K.")
    allowed = [option.value for option in options if not option.forbidden]
    usual = _likeliest(table, attacker, allowed or [option.value for option in options], leapt)
    title = f"Whom does {attacker.name} attack with {arm.name.lower()}?"
    return Choice(title, tuple(options), usual.id, of_combatants=True)


def _likeliest(
    scene: TorScene, attacker: TorCharacter, among: list[TorCharacter], leapt: set[str]
) -> TorCharacter:
    if len(among) == 1:
        return among[0]
    now, last = stance_under_attack(scene, attacker), attacker.fight.target

    def rank(other: TorCharacter) -> tuple[bool, ...]:
        later = 0 if now is None else stance_rank(other) - now
        leaps = other.id in leapt
        return other.beaten, leaps, later > 0, later < 0, other.id != last, other.fight.hidden

    return min(among, key=rank)


def pick_arm(table: TorTable, attacker: TorCharacter) -> Arm:
    arms = attacker.arms
    unsuited = [bool(unsuitable(table, attacker, arm)) for arm in arms] if arms[1:] else [False]
    usual = usual_arm(table, attacker).name
    toggle = _weapon_toggle(attacker.figures, attacker.dropped, usual, *unsuited)
    return table.toggle("weapon", toggle)


@lru_cache(maxsize=512)
def _weapon_toggle(
    figures: Figures, dropped: tuple[str, ...], usual: str, *unsuited: bool
) -> Toggle[Arm]:
    """Those that suit come first, so that Tab goes through them before the forbidden ones."""
    ranked = sorted(zip(arms_in_hand(figures, dropped), unsuited, strict=True), key=lambda a: a[1])
    options = tuple(Option(arm, arm.name, arm.name.lower()) for arm, _ in ranked)
    return Toggle("Weapon", options, usual, neutral=usual)


def attack(table: TorTable, attacker: TorCharacter) -> bool:
    """Says whether the action is spent, which it is not if the attack has to wait."""
    if barred := attacker.barred("attack") or attacker.barred("act"):
        table.insist(f"{attacker.name} cannot attack ({barred})")
    arm, facing = pick_arm(table, attacker), engaged_with(table, attacker)
    choice = targets(table, attacker, arm, facing)
    blow = blow_between(table, attacker, choice.usual.value, arm)
    extras = offer_extras(table, "attack", blow, _ATTACK, changes_to(blow, *_ATTACK))
    _offer_traits(table, attacker, choice, blow)
    assault = offer_hook(table, attacker, SecondAttack)
    target = table.pick_target(attacker, choice)
    if target is None:
        return True
    if reason := unsuitable(table, attacker, arm):
        table.insist(reason)
    if not arm.ranged and waits_for_stance(table, attacker, target):
        return False
    in_reach = not _out_of_reach(table, attacker, target, arm, facing)
    if not in_reach and target in table.enemies_of(attacker):
        paid(table, attacker, affordable(attacker, ReachAnyStance))
    attacker.fight.target = target.id
    attacker.wield(arm)
    strike(table, attacker, target, arm, extras=extras)
    let_go(table, attacker, arm)
    # Only now, since a Defensive hero whom nobody was engaging loses no dice.
    if in_reach and not arm.ranged:
        pair(*sides(attacker, target))
    if assault and not target.state.dead and paid(table, attacker, assault):
        wanted = folded_name(assault.params.attack)
        named = (a for a in attacker.arms if folded_name(a.name) == wanted)
        alike = [a for a in attacker.arms if a.ranged == arm.ranged]
        second = next(named, alike[-1])
        if not run_out(attacker, second.name):
            strike(table, attacker, target, second, "assault")
            take_shot(table, attacker, second.name)
    elif target.state.dead and not arm.ranged:
        _cleave(table, attacker, arm)
    return True


def _cleave(table: TorTable, attacker: TorCharacter, arm: Arm) -> None:
    cleaver = hook(attacker, Cleaves, attacker.gear(arm)) if table.rolls_aftermath else None
    if cleaver and (others := engaged_with(table, attacker)):
        table.log("trait_used", attacker, name=cleaver.held.name, paid=[])
        title = f"{cleaver.held.name}: whom does {attacker.name} attack next?"
        target = table.pick(title, others, None) if others[1:] else others[0]
        attacker.fight.target = target.id
        strike(table, attacker, target, arm, "assault")


def _offer_traits(
    table: TorTable, attacker: TorCharacter, choice: Choice[TorCharacter], blow: Occasion
) -> None:
    """An automatic roll never stops, so its toggles stand beside the choice of target."""
    offer_toggles(table, blow, "any", "attack", which="/attack", of=attacker)
    offer_toggles(table, turned(blow), "any", "protection", which="/Protection", of=attacker)
    for option in choice.options if attacker.sheet.automatic else ():
        if option.forbidden:
            continue
        other, gear = option.value, option.value.gear()
        if other.held_with(gear).touches_foes:
            blow = Occasion(attacker, other, blow.words, blow.gear, gear)
            offer_toggles(table, blow, "any", "attack", which="/attack", of=other)


def use_up(occasion: Occasion, *targets: str) -> None:
    """Spends the one-use effects that no roll has."""
    if occasion.who.state.effects or (occasion.foe and occasion.foe.state.effects):
        for _, held, holder in changes_to(occasion, *targets).found:
            if held.effect and held.effect.once:
                holder.drop(held.effect)


def let_go(table: TorTable, attacker: TorCharacter, arm: Arm) -> None:
    """Hit or miss, a thrown weapon is gone, and so is an arrow."""
    if arm.ranged:
        take_shot(table, attacker, arm.name)
    if arm.thrown:
        attacker.state.dropped += (arm.weapon,)
        table.log("lies_on_field", attacker, weapon=arm.weapon)


def _attack_dice(
    scene: TorScene, attacker: TorCharacter, target: TorCharacter | None, arm: Arm
) -> Number:
    """Stances are taken after the volleys, and so do not count in them."""
    dice, stance = (arm.rated or arm).dice, attacker.stance
    if in_volley(scene):
        return dice
    dice = dice.plus(stance.attack, stance.name)
    if stance.attack_per_foe:
        dice = dice.plus(stance.attack_per_foe * len(engaged_with(scene, attacker)), stance.name)
    if target and (not arm.ranged or target.rules.switches.stance_affects_shots):
        stance = target.stance
        dice = dice.plus(stance.incoming, f"{stance.name} target")
    return dice


def usual_dice(scene: TorScene, attacker: TorCharacter, arm: Arm) -> int:
    """As the attack would be rolled at the target that is proposed, with nothing spent."""
    facing = engaged_with(scene, attacker)
    others = scene.enemies_of(attacker)
    reached = [one for one in others if not _out_of_reach(scene, attacker, one, arm, facing)]
    target = _likeliest(scene, attacker, reached, set()) if reached else None
    changes = changes_to(blow_between(scene, attacker, target, arm), *_ATTACK)
    return max(0, changes.diced(_attack_dice(scene, attacker, target, arm)).value)


def _target_number(attacker: TorCharacter, target: TorCharacter, blow: Occasion) -> Number:
    parry = target.parry(*blow.words, foe=attacker, foe_gear=blow.gear)
    if target.is_hero:
        return parry
    if attacker.is_hero:
        return _raised(attacker.figures_now.target_number("strength").value, "Strength TN", parry)
    # The rules have no TN for one adversary against another, so this one is ours.
    return _raised(attacker.rules.target_base - attacker.adversary.level, "house TN", parry)


@lru_cache(maxsize=512)
def _raised(number: int, name: str, parry: Number) -> Number:
    base = Number.of(number, name)
    for sign, amount, why in parry.terms:
        base = base.plus(-amount if sign == "−" else amount, why)
    return base


def roll_attack(
    table: TorTable,
    attacker: TorCharacter,
    target: TorCharacter,
    arm: Arm,
    purpose: str = "attack",
    extras: Extras | None = None,
    blow: Occasion | None = None,
) -> Rolled[Result]:
    dice = _attack_dice(table, attacker, target, arm)
    blow = blow or blow_between(table, attacker, target, arm)
    if target.sheet.automatic or not target.is_hero:
        # These are paid for only if the blow calls on them.
        which = f"/{_protection(purpose)}"
        offer_toggles(table, turned(blow), "any", "protection", which=which, of=target)
    offer_hook(table, target, Deathless, usual=True)
    intimidated = bool(attacker.effect(INTIMIDATED))
    test = Test(
        f"to hit {target.name}",
        dice,
        _target_number(attacker, target, blow),
        weary=attacker.weary or intimidated,
        words=("hit", "miss"),
    )
    rolled = make(table, attacker, purpose, test, blow, "any", "attack", extras=extras)
    if intimidated:
        attacker.shed(INTIMIDATED)
    return rolled


def _protection(purpose: str) -> str:
    """A toggle keeps its answer for the whole action, so a second blow needs toggles of its own."""
    return "Protection" if purpose == "attack" else "second Protection"


def strike(
    table: TorTable,
    attacker: TorCharacter,
    target: TorCharacter,
    arm: Arm,
    purpose: str = "attack",
    extras: Extras | None = None,
) -> Outcome | Literal["miss"]:
    blow = blow_between(table, attacker, target, arm)
    damage, injury = damage_of(arm, blow), injury_of(arm, blow)
    rolled = roll_attack(table, attacker, target, arm, purpose, extras, blow)
    success = rolled.outcome.success
    table.log("attack", attacker, target, weapon=arm.name, hit=success, roll=rolled)
    use_up(turned(blow), "parry")
    outcome: Outcome | Literal["miss"] = "miss"
    if success:
        if (edge := piercing_of(arm, blow)) != arm.pierces_on:
            arm = replace(arm, pierces_on=edge)
        hit = Hit(table, attacker, target, arm, blow, rolled.outcome.feat, damage)
        hit.spend_icons(rolled.outcome.icons)
        use_up(blow, "damage", "injury")
        loss = offer_knockback(table, target, hit.loss)
        cause = f"{attacker.name}’s {arm.name.lower()}"
        harm = Harm(loss, cause, attacker, hit.piercing, injury, blow, weapon=arm.weapon)
        outcome = hurt(table, target, harm, _protection(purpose))
        attacker.successes = target.successes = 1 + rolled.outcome.icons
    table.conclude(outcome)
    if success and not arm.ranged and table.rolls_aftermath:
        _after_close_hit(table, attacker, target, blow, loss.value)
    react_to_blow(table, blow, hit=success)
    return outcome


def _after_close_hit(
    table: TorTable, attacker: TorCharacter, target: TorCharacter, blow: Occasion, loss: int
) -> None:
    hammer = None if target.is_hero or target.beaten else hook(attacker, Stagger, blow.gear)
    if hammer and loss >= hammer.params.times * target.adversary.level:
        clock = Clock(ROUND, waits_for="turn")
        target.suffer(Effect("Staggered", "staggered", bars=("act",), clock=clock))
        table.log("staggered", target, trait=hammer.held.name)
    if flame := hook(target, Burns, blow.foe_gear):
        table.log("trait_used", target, name=flame.held.name, paid=[])
        meet_harm(table, attacker, flame.params.level, fiery=True)
