"""Taking hold, keeping it and escaping."""

from dataclasses import replace
from typing import Literal

from weregild.core.asking.questions import Choice, Option
from weregild.core.asking.table_roll import TableRoll
from weregild.core.numbers import minus
from weregild.games.brp.rules import figures
from weregild.games.brp.rules.character import BrpCharacter, BrpTable
from weregild.games.brp.rules.checks import CRITICAL, NORMAL, SPECIAL, Level
from weregild.games.brp.rules.combat.attack import face, insist_on_attacking, targets
from weregild.games.brp.rules.combat.blunders import blunder
from weregild.games.brp.rules.combat.defence import Defence, defences, defend
from weregild.games.brp.rules.combat.toggles import free_modifier
from weregild.games.brp.rules.downtime import experience
from weregild.games.brp.rules.grappling import hold_effects, holds
from weregild.games.brp.rules.occasions import as_set, in_play
from weregild.games.brp.rules.records import Area, Hold, TickKind, Weapon

GRAPPLE = "Grapple"
Move = Literal["escape", "grapple"]


def grapple(table: BrpTable, character: BrpCharacter) -> None:
    """Whatever a turn spent on wrestling means for this combatant now."""
    victim = holds.victim_of(table, character)
    if character.fight.holds and _move(table, character, victim) == "escape":
        if barred := character.barred("act"):
            table.insist(f"{character.name} cannot struggle ({barred})")
        hold_effects.escape(table, character)
        return
    insist_on_attacking(table, character)
    if victim and (hold := holds.hold_on(victim, character)):
        _keep_hold(table, character, victim, hold)
    else:
        _take_hold(table, character)


def _move(table: BrpTable, held: BrpCharacter, victim: BrpCharacter | None) -> Move:
    tied = not victim and any("arm" in area for hold in held.fight.holds for area in hold.areas)
    options: tuple[Option[Move], ...] = (
        Option("escape", "escape", "Escape", hold_effects.escape_odds(table, held)),
        Option(
            "grapple",
            "grapple",
            f"Keep hold of {victim.name}" if victim else "Grapple back",
            forbidden="that takes both hands free" * tied,
        ),
    )
    choice = Choice(f"{held.name} is held", options, "escape", leads_to_roll=True)
    return table.choose(None, "held", choice)


def _arms(character: BrpCharacter) -> tuple[Weapon, TickKind]:
    """The skill as a weapon, so that whatever bears on a blow bears on it.

    A stat block lists Grapple among its attacks, and that figure is used if it is there.
    """
    listed = next((w for w in character.sheet.weapons if w.name == GRAPPLE), None)
    skill = figures.skill(character.rules, character.sheet, GRAPPLE).chance
    chance = listed.attack if listed else skill
    weapon = Weapon(name=GRAPPLE, kind="natural", attack=chance, parry=chance, damage="1D3")
    return weapon, "attack" if listed else "skill"


def _roll(table: BrpTable, holder: BrpCharacter, victim: BrpCharacter, *, keeping: bool) -> Level:
    weapon, tick = _arms(holder)
    chance = holder.attack_chance(
        weapon, victim, aimed=False, placed=not keeping, gather=in_play(table)
    )
    check = holder.check(
        f"to {'keep' if keeping else 'take'} hold of {victim.name}",
        chance.plus(free_modifier(table), "modifier"),
        ("holds", "fails"),
    )
    rolled = table.roll(holder, "grapple", check)
    table.close_toggles()
    experience.note(holder, tick, GRAPPLE, rolled.outcome)
    table.log("grapples", holder, victim, keeping=keeping, level=rolled.outcome, roll=rolled)
    blunder(table, holder, weapon, rolled.outcome)
    return rolled.outcome


def _take_hold(table: BrpTable, holder: BrpCharacter) -> None:
    weapon, _ = _arms(holder)
    choice = targets(table, holder, weapon)
    held_by = next((hold.holder for hold in holder.fight.holds), choice.default)
    choice = replace(choice, title=f"Whom does {holder.name} grapple?", default=held_by)
    free_modifier(table)
    victim = table.choose(None, "target", choice)
    face(holder, victim)
    level = _roll(table, holder, victim, keeping=False)
    if level.succeeds and (area := _caught(table, holder, victim, level)):
        hold = _gripped(Hold(holder.id, (area,)), level)
        holds.set_hold(holder, victim, holds.renewed(table, holder, hold))
        table.log("takes_hold", holder, victim, part=victim.part(area))


def _caught(table: BrpTable, holder: BrpCharacter, victim: BrpCharacter, level: Level) -> Area:
    """The part that is held, or nothing if the victim has kept clear."""
    weapon, _ = _arms(holder)
    way = table.choose(victim, "defence", _defences(table, holder, victim, level))
    if isinstance(way, Weapon):
        if _parries(table, victim, way, holder):
            return "" if way.name == GRAPPLE else victim.arm_with(way)
    elif not defend(table, victim, way, holder, weapon, level, "").succeeds:
        return ""
    parts = holder.rules.holds["four-legged" if victim.is_beast else "upright"]
    return table.roll(holder, "part held", TableRoll(parts)).outcome.area or "chest"


def _defences(
    table: BrpTable, holder: BrpCharacter, victim: BrpCharacter, level: Level
) -> Choice[Defence]:
    (weapon, _), (own, _) = _arms(holder), _arms(victim)
    usual = defences(victim, holder, weapon, level, as_set(table))
    chance = victim.parry_chance(own, holder, weapon, gather=as_set(table)).value
    why = victim.barred("defend") or victim.barred("parry")
    wrestle = Option[Defence](
        own, "grapple", "Parry with Grapple", f"{minus(chance)}%", why and f"{victim.name} is {why}"
    )
    others = [
        replace(o, detail="It only offers up that arm") if isinstance(o.value, Weapon) else o
        for o in usual.options
    ]
    dodge = next(option for option in others if option.id == "dodge")
    nimble = victim.dodge_chance(holder, weapon).value // (10 if level is CRITICAL else 1)
    best, _ = max(
        ("none", 0),
        ("grapple", chance * (not why)),
        ("dodge", nimble * (not dodge.forbidden)),
        key=lambda way: way[1],
    )
    title = f"How does {victim.name} meet the grapple?"
    return replace(usual, title=title, options=(wrestle, *others), default=best)


def _parries(table: BrpTable, victim: BrpCharacter, guard: Weapon, holder: BrpCharacter) -> bool:
    chance = victim.parry_chance(guard, holder, gather=in_play(table))
    chance = chance.plus(free_modifier(table, "defence modifier"), "modifier")
    rolled = table.roll(victim, "parry", victim.check("to parry", chance, ("parried", "failed")))
    table.close_toggles()
    victim.fight.parries += 1
    tick = _arms(victim)[1] if guard.name == GRAPPLE else "parry"
    experience.note(victim, tick, guard.name, rolled.outcome)
    table.log("parry", victim, weapon=guard.name, level=rolled.outcome, roll=rolled)
    blunder(table, victim, guard, rolled.outcome, parrying=True)
    return rolled.outcome.succeeds


def _gripped(hold: Hold, level: Level) -> Hold:
    return replace(hold, grip="critical" if level is CRITICAL else "special" * (level is SPECIAL))


def _keep_hold(table: BrpTable, holder: BrpCharacter, victim: BrpCharacter, hold: Hold) -> None:
    if hold.round == table.round:
        table.insist(f"{holder.name} has had this round’s use of the hold")
    level = NORMAL if hold.grip or hold.strangles else _roll(table, holder, victim, keeping=True)
    if not level.succeeds:
        holds.release(table, victim, hold)
        return
    hold = holds.renewed(table, holder, _gripped(hold, level))
    holds.set_hold(holder, victim, hold)
    hold_effects.work(table, holder, victim, hold)
