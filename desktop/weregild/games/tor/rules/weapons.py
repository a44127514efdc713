"""A hero's weapon in one grip, or an adversary's attack, in the one shape that attacks need."""

from weregild.core.memo import quick_value
from weregild.core.numbers import Number
from weregild.core.text import folded_name
from weregild.games.tor.rules.records import FoeAttack, Hero, Weapon
from weregild.games.tor.rules.rulebook import UNARMED, Rulebook


@quick_value
class Arm:
    name: str
    dice: Number
    damage: int
    injury: int | None
    pierces_on: int
    # What one icon adds to the Feat die, and to Parry; 0 if it cannot be spent so.
    pierce: int = 0
    fend_off: int = 0
    ranged: bool = False
    two_handed: bool = False
    brawling: bool = False
    specials: tuple[str, ...] = ()
    # The hero's weapon that this is a grip of, and whether the attack leaves it on the field.
    weapon: str = ""
    thrown: bool = False
    # The circumstances that a blow with it brings.
    words: tuple[str, ...] = ()
    # The same before traits changed its dice, Damage and Injury, which each blow does afresh.
    rated: "Arm | None" = None

    def __str__(self) -> str:
        figures = f"{self.damage}/{self.injury or '–'}"
        return f"{self.name} {self.dice.value}d ({', '.join((figures, *self.specials))})"


def gear_words(*names: str) -> tuple[str, ...]:
    return tuple(f"gear:{folded_name(name)}" for name in names)


def grips(rules: Rulebook, hero: Hero, weapon: Weapon) -> list[Arm]:
    kind = rules.proficiencies.named(weapon.proficiency)
    assert kind
    if weapon.proficiency == "Brawling":
        best = max(hero.proficiencies.values(), default=0)
        dice = Number.of(best, "best proficiency").plus(-1, "brawling")
    else:
        dice = Number.of(hero.proficiencies.get(weapon.proficiency, 0), weapon.proficiency)

    def grip(name: str, injury: int | None, *, two_handed: bool, ranged: bool) -> Arm:
        return Arm(
            name,
            dice,
            weapon.damage,
            injury or None,
            rules.constants.piercing_feat,
            kind.pierce,
            0 if ranged else kind.fend_off,
            ranged,
            two_handed,
            weapon.proficiency == "Brawling",
            weapon=weapon.name,
            thrown=ranged and weapon.proficiency != "Bows" and weapon.name != UNARMED,
            words=("ranged" if ranged else "melee", *gear_words(weapon.name, weapon.proficiency)),
        )

    one, two = weapon.injury, weapon.injury_two_handed
    if weapon.proficiency == "Bows":
        return [grip(weapon.name, two or one, two_handed=True, ranged=True)]
    found = [grip(weapon.name, one or two, two_handed=bool(two and not one), ranged=False)]
    if one and two:
        found.append(grip(f"{weapon.name} (two hands)", two, two_handed=True, ranged=False))
    if weapon.thrown:
        name = "Thrown stone" if weapon.name == UNARMED else f"{weapon.name} (thrown)"
        found.append(grip(name, one or two, two_handed=False, ranged=True))
    return found


def best(arms: list[Arm], *, shielded: bool) -> Arm:
    """The best of a hero's weapons, in its first grip. Dice count most, since they bring icons."""

    def worth(arm: Arm) -> tuple[int, ...]:
        costly = arm.thrown or (shielded and arm.two_handed and not arm.ranged)
        edge = (arm.damage, -arm.pierces_on, arm.injury or 0)
        return (arm.weapon != UNARMED, arm.dice.value, not costly, *edge)

    weapon = max(arms, key=worth).weapon
    return next(arm for arm in arms if arm.weapon == weapon)


def foe_arm(rules: Rulebook, attack: FoeAttack) -> Arm:
    listed = (name.strip() for name in attack.special.replace(";", ",").split(","))
    specials = tuple(dict.fromkeys(name.title() for name in listed if name))
    return Arm(
        attack.name,
        Number.of(attack.dice, attack.name.lower()),
        attack.damage,
        attack.injury or None,
        rules.constants.piercing_feat,
        rules.constants.foe_pierce if "Pierce" in specials else 0,
        ranged=attack.ranged,
        specials=specials,
        words=("ranged" if attack.ranged else "melee", *gear_words(attack.name)),
    )
