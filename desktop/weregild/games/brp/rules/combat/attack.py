"""An attack, from choosing the target to the last of its consequences."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from weregild.core.asking.questions import Choice, Option, Toggle
from weregild.core.episodes import turns
from weregild.core.errors import Refusal
from weregild.core.state.effects import Clock, Effect
from weregild.core.traits.ammunition import take_shot
from weregild.core.traits.changes import Occasion
from weregild.core.traits.steps import react_to_blow
from weregild.games.brp.rules.body import ROUND
from weregild.games.brp.rules.character import BrpCharacter, BrpTable, easings, reloading
from weregild.games.brp.rules.checks import FAILURE, FUMBLE, NORMAL, Level
from weregild.games.brp.rules.combat import charges, mastery, toggles
from weregild.games.brp.rules.combat.blows import land, weapon_harm
from weregild.games.brp.rules.combat.blunders import blunder
from weregild.games.brp.rules.combat.called_shots import AIMS, follow_through, fumbles_own_weapon
from weregild.games.brp.rules.combat.defence import (
    Defence,
    defences,
    defend,
)
from weregild.games.brp.rules.combat.surprise import DEFENCE_ONLY, surprise
from weregild.games.brp.rules.downtime import experience
from weregild.games.brp.rules.harm.damage import bearing_on
from weregild.games.brp.rules.harm.dying import kill
from weregild.games.brp.rules.harm.wounds import Severity
from weregild.games.brp.rules.magic.veils import break_veil
from weregild.games.brp.rules.occasions import as_set, blow_with, in_play
from weregild.games.brp.rules.powers.hooks import envenom
from weregild.games.brp.rules.records import Aim, Weapon
from weregild.games.brp.rules.resistance import saves
from weregild.games.brp.rules.rulebook import Situation

_UNAWARE = Situation(name="Unaware target", times=2)


@dataclass(frozen=True)
class Terms:
    """What is particular to one blow."""

    modifier: int = 0
    situations: tuple[Situation, ...] = ()
    # How many parries in a row have been answered, counting this one.
    riposte: int = 0
    # Whether the target's posture, cover and height are left out.
    plain: bool = False
    # Which of the parting blows at someone who flees it is.
    parting: int = 0
    # For odds, where the defence is named beforehand.
    pick_defence: Callable[[Choice[Defence]], Defence] | None = None

    @property
    def which(self) -> str:
        """So that a riposte does not take over the toggles of the blow before it."""
        return (
            f"/riposte {self.riposte}"
            if self.riposte
            else f"/parting {self.parting}" * bool(self.parting)
        )


_PLAIN = Terms()


def insist_on_attacking(table: BrpTable, attacker: BrpCharacter) -> None:
    if barred := attacker.barred("attack") or attacker.barred("act"):
        table.insist(f"{attacker.name} cannot attack ({barred})")


def objections(table: BrpTable, attacker: BrpCharacter, weapon: Weapon) -> Iterator[str]:
    """What the rules have against an attack with this weapon now."""
    if unusable := attacker.unusable(weapon):
        yield unusable[0].upper() + unusable[1:]
    if attacker.fight.holds and not (
        weapon.kind == "natural" or weapon.name in attacker.rules.grappling.knives
    ):
        yield f"{attacker.name} is held, and can use only a fist or a knife"
    if attacker.fight.aim == "stun" and (weapon.ranged or not weapon.blunt):
        yield f"Stunning takes fists or a blunt weapon, and the {weapon.name.lower()} is neither"
    heavier = attacker.too_weak_for(weapon) and not attacker.too_weak_for(attacker.in_hand)
    # Further attacks by one who is no Master at all were allowed when they were declared.
    unmastered = (
        attacker.fight.attacks_made and attacker.is_master and not attacker.master_of(weapon)
    )
    if (heavier or unmastered) and (turn := table.encounter.turn) and turn.who == attacker.id:
        name = weapon.name.lower()
        if heavier:
            yield f"The {name} is too heavy for {attacker.name}, and should strike last"
        if unmastered and turn.note:
            yield f"{attacker.name} is no Master of the {name}"


def _insist_on_weapon(table: BrpTable, attacker: BrpCharacter, weapon: Weapon) -> None:
    for objection in objections(table, attacker, weapon):
        table.insist(objection)


def attack(table: BrpTable, attacker: BrpCharacter) -> None:
    insist_on_attacking(table, attacker)
    weapon = toggles.pick_weapon(table, attacker)
    toggles.set_ground(table, attacker, None)
    terms = Terms(toggles.free_modifier(table), toggles.pick_situations(table, attacker, weapon))
    blind_side = toggles.from_blind_side(table)
    charge = charges.offer(table, attacker, weapon)
    target = _pick_target(table, attacker, weapon, targets(table, attacker, weapon))
    _insist_on_weapon(table, attacker, weapon)
    toggles.set_ground(table, attacker, target)
    if charge:
        charges.gather_speed(table, attacker, target, weapon)
    if blind_side and not _senses_it(table, target):
        situations = (_UNAWARE, *terms.situations)
        terms = replace(terms, situations=situations, pick_defence=lambda _: "none")
    deliver(table, attacker, target, weapon, terms)


def _pick_target(
    table: BrpTable, attacker: BrpCharacter, weapon: Weapon, choice: Choice[BrpCharacter]
) -> BrpCharacter:
    """If every roll is automatic, this is the only question for traits' toggles to stand beside."""
    attacker.attack_chance(weapon, choice.usual.value, gather=as_set(table))
    _offer_the_rest(table, attacker, choice.usual.value, weapon, "")
    return table.choose(None, "target", choice)


def _offer_the_rest(
    table: BrpTable, attacker: BrpCharacter, target: BrpCharacter, weapon: Weapon, which: str
) -> None:
    """The toggles of the defence, the damage and the armour, any of which may be automatic."""
    if not attacker.any_traits(target, weapon):
        return
    offer = as_set(table, which)
    offer(Occasion(target, attacker, blow_with(weapon)), "any", "parry", "dodge")
    bearing_on(target, weapon_harm(attacker, weapon, NORMAL, which), offer)


def deliver(
    table: BrpTable,
    attacker: BrpCharacter,
    target: BrpCharacter,
    weapon: Weapon,
    terms: Terms = _PLAIN,
) -> None:
    """An attack that has been declared."""
    face(attacker, target, weapon)
    strike(table, attacker, target, weapon, terms)
    end_attack(table, attacker, weapon)


def face(attacker: BrpCharacter, target: BrpCharacter, weapon: Weapon | None = None) -> None:
    """With no weapon it is a grapple, which puts nothing away."""
    if weapon:
        attacker.take_up(weapon)
    attacker.fight.target = target.id
    if attacker.id not in target.fight.beset_by and not (weapon and weapon.ranged):
        target.fight.beset_by += (attacker.id,)


def _senses_it(table: BrpTable, target: BrpCharacter) -> bool:
    aware, roll = saves(table, target, "to sense the blow", target.times("POW", 1))
    table.log("senses_blow", target, aware=aware, roll=roll)
    return aware


def strike_helpless(table: BrpTable, attacker: BrpCharacter) -> None:
    insist_on_attacking(table, attacker)
    weapon = toggles.pick_weapon(table, attacker)
    choice = replace(
        targets(table, attacker, weapon), title=f"Who lies helpless before {attacker.name}?"
    )
    victim = _pick_target(table, attacker, weapon, choice)
    if not victim.helpless:
        table.insist(f"{victim.name} is not known to be helpless")
    _insist_on_weapon(table, attacker, weapon)
    options = (
        Option(True, "sure", "Sure of the blow", detail="It kills, unless POW × 1 is rolled"),
        Option(False, "unsure", "Not sure", detail="One free attack, against armour"),
    )
    sleep = _sleep(table, victim)
    sure = table.choose(
        None, "sure", Choice(f"Can {attacker.name} be sure of it?", options, "sure")
    )
    face(attacker, victim, weapon)
    if not sure:
        _rouse(table, victim, sleep)
        surprise(victim)
        strike(table, attacker, victim, weapon, Terms(toggles.free_modifier(table), plain=True))
    else:
        table.close_toggles()
        spared, roll = saves(table, victim, "to escape the killing blow", victim.times("POW", 1))
        table.log("strikes_helpless", attacker, victim, spared=spared, roll=roll)
        if spared:
            _rouse(table, victim, sleep)
            surprise(victim, then=DEFENCE_ONLY)
            land(table, attacker, victim, weapon, NORMAL)
        else:
            kill(table, victim)
        react_to_blow(table, attacker.striking(victim, weapon), hit=True)
    end_attack(table, attacker, weapon)


def _sleep(table: BrpTable, victim: BrpCharacter) -> list[Effect]:
    """The GM's conditions that a blow will end. Only the GM can tell sleep from ropes."""
    options = (Option(True, "ends", "ends if they live"), Option(False, "holds", "holds"))
    found = [e for e in victim.state.effects if "defend" in e.bars and not e.kind]
    title = ", ".join(effect.label for effect in found)
    toggle = Toggle(title, options, "ends")
    wakes = bool(found) and table.toggle("waking", toggle)
    return found if wakes else []


def _rouse(table: BrpTable, victim: BrpCharacter, sleep: list[Effect]) -> None:
    for effect in sleep:
        victim.drop(effect)
        table.log("roused", victim, name=effect.label, secret=effect.secret)


def count_attack(attacker: BrpCharacter, weapon: Weapon) -> None:
    attacker.fight.attacks_made += 1
    mastery.put_to_the_test(attacker, weapon)


def end_attack(table: BrpTable, attacker: BrpCharacter, weapon: Weapon) -> None:
    attacker.fight.aim, attacker.mid_attack = "", False
    if weapon.ranged:
        take_shot(table, attacker, weapon.name)
    if weapon.rounds_per_shot > 1 and not attacker.state.dead:
        seconds = weapon.rounds_per_shot * ROUND
        attacker.suffer(
            Effect(
                "Reloading", reloading(weapon), clock=Clock(seconds, "has reloaded"), tone="muted"
            )
        )
    turns.finish_turn(table, attacker)


def strike(
    table: BrpTable, attacker: BrpCharacter, target: BrpCharacter, weapon: Weapon, terms: Terms
) -> Severity:
    aim = "" if terms.riposte or terms.parting else attacker.fight.aim
    level, which = _roll_attack(table, attacker, target, weapon, terms, aim), terms.which
    defence: Defence = "none"
    if level.succeeds:
        _offer_the_rest(table, attacker, target, weapon, which)
        ways = defences(target, attacker, weapon, level, as_set(table, which))
        pick = terms.pick_defence
        defence = pick(ways) if pick else table.choose(target, "defence", ways)
        level = defend(table, target, defence, attacker, weapon, level, which)
        table.close_toggles()
    elif level is not FAILURE:
        slips = aim == "disarm" and level is FUMBLE
        if not (slips and fumbles_own_weapon(table, attacker, weapon)):
            blunder(table, attacker, weapon, level)
    guard = None if isinstance(defence, str) else defence
    if guard:
        mastery.put_to_the_test(target, guard)
    severity: Severity = "unhurt"
    if level.succeeds and not target.state.dead:
        severity = follow_through(table, attacker, target, weapon, level, aim, which)
    if severity != "unhurt" and attacker.sheet.traits and table.rolls_aftermath:
        envenom(table, attacker, target, weapon)
    attacker.impetus = None
    if attacker.any_traits(target, weapon):
        react_to_blow(table, attacker.striking(target, weapon), hit=level.succeeds)
    if guard and not (level.succeeds or weapon.ranged):
        answer = Terms(riposte=terms.riposte + 1)
        if mastery.wants_riposte(table, target, guard, attacker, answer.which):
            strike(table, target, attacker, guard, answer)
    return severity


def _roll_attack(
    table: BrpTable,
    attacker: BrpCharacter,
    target: BrpCharacter,
    weapon: Weapon,
    terms: Terms,
    aim: Aim,
) -> Level:
    which = terms.which
    chance = attacker.attack_chance(
        weapon,
        target,
        terms.situations,
        aimed=bool(aim),
        placed=not terms.plain,
        gather=in_play(table, which),
    )
    _offer_the_rest(table, attacker, target, weapon, which)
    what = f"to hit {target.name} and {AIMS[aim]}" if aim else f"to hit {target.name}"
    check = attacker.check(what, chance.plus(terms.modifier, "modifier"), ("hit", "miss"))
    rolled = table.roll(attacker, "riposte roll" if terms.riposte else "attack", check)
    table.close_toggles()
    break_veil(table, attacker)
    if not terms.parting:
        count_attack(attacker, weapon)
        attacker.mid_attack |= not terms.riposte
    level = rolled.outcome
    if not easings(weapon, None if terms.plain else target, terms.situations):
        experience.note(attacker, "attack", weapon.name, level)
    table.log(
        "attack",
        attacker,
        target,
        weapon=weapon.name,
        level=level,
        aim=aim,
        riposte=bool(terms.riposte),
        roll=rolled,
    )
    return level


def targets(table: BrpTable, attacker: BrpCharacter, weapon: Weapon) -> Choice[BrpCharacter]:
    others = [f for f in table.members() if f is not attacker and not f.state.dead]
    if not others:
        raise Refusal(f"{attacker.name} has nobody to attack. Add combatants with Ctrl+K.")
    options = tuple(
        Option(other, other.id, other.name, forbidden=_spared(attacker, other, weapon))
        for other in others
    )
    usual = usual_victim(table, attacker, weapon) or table.usual_target(attacker)
    title = f"Whom does {attacker.name} attack with {weapon.name.lower()}?"
    return Choice(title, options, usual.id if usual else "", of_combatants=True)


def usual_victim(table: BrpTable, attacker: BrpCharacter, weapon: Weapon) -> BrpCharacter | None:
    """The usual target, or another if there is no room for one more attacker there."""
    usual = table.usual_target(attacker)
    if usual is None or not _spared(attacker, usual, weapon):
        return usual
    allowed = [e for e in table.enemies_of(attacker) if not _spared(attacker, e, weapon)]
    return min(allowed, key=lambda other: other.beaten, default=None)


def _spared(attacker: BrpCharacter, other: BrpCharacter, weapon: Weapon) -> str:
    fight = other.fight
    if not other.present:
        return f"{other.name} is out of the fight"
    if fight.side == attacker.fight.side:
        return f"{other.name} is on the same side"
    room = fight.room_for or other.rules.constants.most_attackers
    if len(fight.beset_by) >= room and attacker.id not in fight.beset_by and not weapon.ranged:
        return f"only {room} can reach {other.name} in one round"
    return ""
