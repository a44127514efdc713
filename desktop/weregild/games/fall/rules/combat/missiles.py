"""A shot or a throw."""

from functools import cache

from weregild.core.asking.questions import Amount, Option, Toggle
from weregild.core.dice import Dice
from weregild.core.numbers import Number
from weregild.core.traits.changes import changes_in_play
from weregild.core.traits.steps import react_to_blow
from weregild.games.fall.rules.character import ATTACK, FallCharacter, FallScene, FallTable
from weregild.games.fall.rules.combat.distance import range_difficulty, set_gap
from weregild.games.fall.rules.combat.melee import Strike, blow_ladder
from weregild.games.fall.rules.dice import Feat
from weregild.games.fall.rules.feats import attempt
from weregild.games.fall.rules.records import Weapon

# For a first shot, until the GM gives a range.
USUAL_FEET = 60
_OTHERS = Toggle(
    "Other enemies",
    (Option(True, "far", "as far"), Option(False, "unknown", "in reach")),
    "far",
    neutral="unknown",
)


def _usual_range(scene: FallScene, attacker: FallCharacter, target: FallCharacter) -> int:
    if gap := attacker.gap(target):
        return gap.feet
    others = (ally.feet_from(target) for ally in scene.allies_of(attacker))
    return attacker.fight.shot_range or next(filter(None, others), USUAL_FEET)


def falls_short(
    scene: FallScene, attacker: FallCharacter, target: FallCharacter, weapon: Weapon
) -> bool:
    """Whether this is a missile that cannot be used at the range that would be offered."""
    if weapon.kind != "missile":
        return False
    feet = _usual_range(scene, attacker, target)
    return not range_difficulty(attacker.rules, weapon, feet).within


def _as_far_off(
    scene: FallScene, attacker: FallCharacter, target: FallCharacter
) -> list[FallCharacter]:
    """The first range that is given places the archer, for every enemy who is not upon them."""
    if attacker.fight.shot_range is not None:
        return []
    return [
        enemy
        for enemy in scene.enemies_of(attacker)
        if enemy is not target
        and not (attacker.gap(enemy) or enemy.fight.hidden or enemy.fight.target == attacker.id)
    ]


def ask_range(
    table: FallTable, attacker: FallCharacter, target: FallCharacter, weapon: Weapon
) -> int:
    """The answer stands as the distance, until someone closes it."""
    usual, gap = _usual_range(table, attacker, target), attacker.gap(target)
    others = _as_far_off(table, attacker, target)
    if others and not table.toggle("others", _OTHERS):
        others = []

    def note(feet: int | None) -> str:
        reach = range_difficulty(attacker.rules, weapon, usual if feet is None else feet)
        words = f"difficulty {reach.difficulty}" if reach.within else "out of range"
        return f"Enter takes {usual} ft: {words}" if feet is None else words.capitalize()

    amount = Amount("range", Dice((usual,)), note, f"How many feet away is {target.name}?")
    feet = attacker.fight.shot_range = table.roll(None, "range", amount).outcome
    if not range_difficulty(attacker.rules, weapon, feet).within:
        table.insist(f"{feet} ft is out of range for the {weapon.name.lower()}")
    for enemy in others if gap and gap.feet == feet else (target, *others):
        set_gap(attacker, enemy, feet)
    return feet


@cache
def _switch(title: str, figure: int, *, usual: bool) -> Toggle[int]:
    options = (Option(0, "off", "no"), Option(figure, "on", f"+{figure}"))
    return Toggle(title, options, "on" if usual else "off", neutral="off")


def hindrances(table: FallTable, target: FallCharacter, *, rear: bool) -> dict[str, int]:
    c = target.rules.constants
    cover = _switch("Soft cover", c.soft_cover, usual=target.fight.soft_cover)
    single = _switch("Single target", c.single_target, usual=True)
    found = {
        "cover": table.toggle("soft cover", cover),
        "single target": table.toggle("single target", single),
    }
    target.fight.soft_cover = bool(found["cover"])
    shields = (weapon for weapon in target.weapons if weapon.kind == "shield")
    if shield := min(shields, key=target.has_attacked, default=None):
        raised = not (rear or target.barred("defend") or target.has_attacked(shield))
        found["shield"] = table.toggle(
            "shield", _switch("Shield", shield.defence or 0, usual=raised)
        )
    return found


def shoot(table: FallTable, strike: Strike, feet: int, hindered_by: dict[str, int]) -> str:
    attacker, target, weapon = strike.attacker, strike.target, strike.weapon
    against = Number.of(range_difficulty(attacker.rules, weapon, feet).difficulty, f"for {feet} ft")
    for why, amount in hindered_by.items():
        against = against.plus(amount, why)
    occasion = strike.occasion(table)
    level = strike.level(against, changes_in_play(table, occasion, *ATTACK))
    spent = weapon.optimum is not None and feet >= weapon.optimum
    feat = Feat(
        f"shoots at {target.name}’s {strike.area}",
        level,
        blow_ladder(attacker.rules, level.value, "miss"),
        remark=f"damage drops from {weapon.optimum} ft, by a figure that is yours to set" * spent,
    )
    rolled = attempt(table, attacker, "attack", feat)
    hit = rolled.outcome != "miss"
    table.log("shot", attacker, target, hit=hit, weapon=weapon.name, roll=rolled)
    strike.land(table, rolled.outcome)
    react_to_blow(table, occasion, hit=hit)
    return rolled.outcome
