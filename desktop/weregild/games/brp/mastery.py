"""A Master's several attacks, ripostes and pupils."""

from weregild.core.dice import Dice, parse_dice
from weregild.core.numbers import signed
from weregild.core.questions import Choice, Option
from weregild.games.brp import figures
from weregild.games.brp.fighter import BrpFighter, BrpTable
from weregild.games.brp.records import MOST, Training, Weapon


def most_attacks(fighter: BrpFighter) -> int:
    """As many as have any chance at all."""
    weapon = fighter.in_hand
    count = 1
    later = 1 - fighter.place.attacks_made
    while fighter.master_of(weapon) and fighter.attack_chance(weapon, later=later).value > 0:
        count, later = count + 1, later + 1
    return count


def wants_riposte(table: BrpTable, master: BrpFighter, guard: Weapon, foe: BrpFighter) -> bool:
    whole = any(own.name == guard.name and own.state == "ready" for own in master.sheet.weapons)
    able = whole and master.master_of(guard) and not master.barred("attack")
    if not (able and table.follows_up and foe.present):
        return False
    chance = master.attack_chance(guard, foe, aimed=False).value
    cost = f"{chance}%; later attacks this round {signed(master.rules.constants.further_attack)}"
    options = (Option(True, "riposte", "Riposte", "R", cost), Option(False, "hold", "Hold", "H"))
    choice = Choice(f"Does {master.name} riposte?", options, "riposte", leads_to_roll=True)
    return chance > 0 and table.choose(master, "riposte", choice)


def put_to_the_test(fighter: BrpFighter, weapon: Weapon) -> None:
    """Real combat with a weapon lets its wielder be trained in it again."""
    taught = fighter.sheet.trainings
    if any(week.weapon == weapon.name and not week.tested for week in taught):
        tested = {"tested": True}
        weeks = tuple(w.model_copy(update=tested) if w.weapon == weapon.name else w for w in taught)
        fighter.rewrite(fighter.sheet.but(trainings=weeks))


def objection(pupil: BrpFighter, master: BrpFighter | None, weapon: str) -> str:
    """Why the rules do not allow this training, if they do not."""
    if master and not any(w.name == weapon and master.master_of(w) for w in master.weapons):
        return f"{master.name} is no Master of the {weapon.lower()}"
    if any(week.weapon == weapon and not week.tested for week in pupil.sheet.trainings):
        return f"{pupil.name} has not fought with the {weapon.lower()} since last being trained"
    return ""


def train(table: BrpTable, pupil: BrpFighter, master: str, name: str) -> None:
    weapon = next((own for own in pupil.sheet.weapons if own.name == name), None)
    if weapon is None:
        weapon = figures.new_weapon(pupil.rules, pupil.sheet.attributes, name)
        pupil.rewrite(pupil.sheet.but(weapons=(*pupil.sheet.weapons, weapon)))
    # The dice are called without their flat part, since a total can be below zero.
    parts = parse_dice(pupil.rules.constants.training).parts
    dice = Dice(tuple(part for part in parts if not isinstance(part, int)))
    flat = sum(part for part in parts if isinstance(part, int))
    gains = {}
    for skill, old in (("attack", weapon.attack), ("parry", weapon.parry)):
        if old is not None:
            purpose = f"{name.lower()} {skill}" + f" ({signed(flat)} follows)" * bool(flat)
            new = min(MOST, max(0, old + table.total(pupil, purpose, dice) + flat))
            pupil.alter(weapon, **{skill: new})
            gains[skill] = new - old
            why = ": the Master’s style does not suit" * (new < old)
            table.say("{}’s {} {} goes from {} to {}{}.", pupil, name.lower(), skill, old, new, why)
    week = Training(weapon=name, master=master, attack=gains["attack"], parry=gains.get("parry", 0))
    pupil.rewrite(pupil.sheet.but(trainings=(*pupil.sheet.trainings[-99:], week)))
