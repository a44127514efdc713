"""What may attack whom, and what may defend. Each function gives the reason against, or nothing."""

from weregild.games.fall.rules.character import FallCharacter
from weregild.games.fall.rules.combat.distance import reaches
from weregild.games.fall.rules.hands import DODGING
from weregild.games.fall.rules.records import Weapon


def cannot_attack(character: FallCharacter, weapon: Weapon) -> str:
    fight, most = character.fight, character.rules.constants.attacks_in_a_round
    if reason := character.barred("attack") or character.barred("act") or fight.checked:
        return f"{character.name} cannot attack ({reason})"
    if character.has_attacked(weapon):
        return f"{character.name}’s {weapon.name.lower()} has already attacked this round"
    if weapon.name in fight.defended and character.rules.switches.attack_or_defend:
        return f"{character.name}’s {weapon.name.lower()} has defended this round"
    return f"{character.name} has made {most} attacks this round" * (len(fight.strokes) >= most)


def follows_up_on(attacker: FallCharacter) -> str | None:
    """Who has blocked this round's first attack."""
    strokes = attacker.fight.strokes
    return strokes[0].target if len(strokes) == 1 and strokes[0].blocked else None


def presses_on(attacker: FallCharacter) -> str | None:
    """Whom this round's first attack wounded, if the house rule lets the second go at them."""
    strokes = attacker.fight.strokes
    allowed = attacker.rules.switches.second_attack_after_wound and len(strokes) == 1
    return strokes[0].target if allowed and strokes[0].wounded else None


def out_of_reach(attacker: FallCharacter, target: FallCharacter, weapon: Weapon) -> str:
    if not target.present:
        return f"{target.name} is out of the fight"
    if target.fight.side == attacker.fight.side:
        return f"{target.name} is on the same side"
    strokes = attacker.fight.strokes
    if strokes and follows_up_on(attacker) == target.id:
        return ""
    again = strokes and target.id in [stroke.target for stroke in strokes]
    if again and presses_on(attacker) != target.id:
        also = " or dealt a wound" * attacker.rules.switches.second_attack_after_wound
        return f"a second attack goes at another opponent, unless the first was blocked{also}"
    gap = attacker.gap(target)
    if gap is None or reaches(attacker, target, weapon):
        return ""
    reach = f"reaches {weapon.nearest} to {weapon.furthest} ft"
    limit = "has no such range" if weapon.kind == "missile" else reach
    return f"{target.name} is {gap.feet} ft away, and the {weapon.name.lower()} {limit}"


def cannot_defend(defender: FallCharacter, weapon: Weapon, attacker: FallCharacter) -> str:
    if reason := defender.barred("defend"):
        return f"{defender.name} is {reason}"
    if weapon is DODGING:
        return ""
    if weapon.defence is None:
        return "it is no weapon to defend with"
    if defender.has_attacked(weapon):
        return "it has attacked this round"
    feet = defender.feet_from(attacker)
    return f"{attacker.name} is inside its reach" * (feet is not None and feet < weapon.nearest)
