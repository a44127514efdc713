"""A combatant's figures, for going on from paper."""

from weregild.games.brp.paper.sheet_text import stops
from weregild.games.brp.rules.character import BrpCharacter
from weregild.games.brp.rules.records import Weapon
from weregild.reports.pieces import Fact, Figures, Track, listed

_AIMS = {"break": "break an object", "point": "hit a point"}


def damage(f: BrpCharacter, weapon: Weapon) -> str:
    traits = f.damage_traits(weapon)
    return listed(str(f.damage_dice(weapon)), traits and f"then {traits}")


def _arm(f: BrpCharacter, weapon: Weapon) -> Fact:
    chances = str(max(0, f.attack_chance(weapon).value))
    if weapon.parry is not None:
        chances += f" / {max(0, f.parry_chance(weapon, fresh=True).value)}"
    state = f" ({weapon.state})" * (weapon.state != "ready")
    return Fact(weapon.name, f"{chances}, {damage(f, weapon)}{state}")


def figures(f: BrpCharacter) -> Figures:
    scores, aim = f.sheet.attributes, f.fight.aim
    mithril = any(piece.mithril for piece in f.protection())
    return Figures(
        [Track("", *f.health[:2], f"{f.health} · major at {f.major_wound_level}")],
        [_arm(f, weapon) for weapon in f.sheet.weapons or f.weapons],
        [
            Fact("Armour", stops(f)),
            Fact("Dodge", str(max(0, f.dodge_chance(fresh=True).value))),
        ],
        [
            Fact("Called shot to", aim and f"{_AIMS.get(aim, aim)}, so the attack is halved"),
            Fact("Armour", listed("of mithril" * mithril, f.armour_traits)),
            Fact("Initiative", f.initiative_formula),
            Fact("DEX", str(scores.DEX)),
            Fact("CON", str(scores.CON)),
            Fact("Acrobatics", str(max(0, f.skill_chance("Acrobatics").value))),
            Fact("Fate", str(f.sheet.fate_points or "")),
        ],
    )
