"""What a character's hands hold, with or without one that has been lost, and how well."""

from weregild.core.memo import remembered
from weregild.core.numbers import Number
from weregild.games.fall.rules.body import ARM, TORSO, Flank, flank_of
from weregild.games.fall.rules.gear import BOTH_HANDS, hands_of
from weregild.games.fall.rules.records import FallSheet, Weapon
from weregild.games.fall.rules.rulebook import FIST, Rulebook
from weregild.games.fall.rules.skills import DODGE, ability, weapon_ability, weapon_words

# Dodging is reckoned as a defending weapon is, with no modifier.
DODGING = Weapon(name=DODGE, hand="none")


def weapon_side(sheet: FallSheet) -> Flank:
    return "left" if sheet.handedness == "left" else "right"


def hand_at(sheet: FallSheet, area: str) -> str:
    return "main" if flank_of(area) == weapon_side(sheet) else "off"


@remembered
def armour_penalty(sheet: FallSheet) -> int:
    if sheet.armour_penalty is not None:
        return sheet.armour_penalty
    hampering = {*TORSO, *(f"{weapon_side(sheet)} {part}" for part in ARM)}
    worn = (piece for piece in sheet.armour if piece.worn and hampering.intersection(piece.covers))
    return max((piece.penalty for piece in worn), default=0)


class Grip:
    """A weapon's figures in one character's hands, before any trait changes them.

    `off_hand` is the reason for that penalty, if there is one.
    """

    def __init__(
        self, rules: Rulebook, sheet: FallSheet, weapon: Weapon, raised: bool, off_hand: str
    ) -> None:
        self.weapon, name, defence = weapon, weapon.name.lower(), weapon.defence or 0
        dodges, words = weapon is DODGING, weapon_words(rules, weapon)
        known = ability(rules, sheet, DODGE) if dodges else weapon_ability(rules, sheet, weapon)
        self.rating = known.rating
        self.attacking = ("ranged" if weapon.kind == "missile" else "melee", *words)
        self.defending = ("melee", *words)
        skill = Number.of(self.rating.level, "skill").plus(int(raised), "raised")
        if off_hand:
            skill = skill.plus(rules.constants.off_hand, off_hand)
        self.skill = skill
        # A shield's defence modifier counts as skill, in everything but a barge.
        self.shown = skill.plus(defence * (weapon.kind == "shield"), "shield")
        self.attack = Number.of(skill.value, name)
        self.defence = Number.of(skill.value + defence, name)
        initiative = Number.of(self.shown.value, "skill").plus(weapon.initiative, name)
        initiative = initiative.plus(-armour_penalty(sheet), "armour")
        self.initiative = initiative.plus(-sheet.encumbrance, "encumbrance")


class Hands:
    def __init__(self, rules: Rulebook, sheet: FallSheet, *severed: str) -> None:
        self._rules, self._sheet = rules, sheet
        # The area of the first wound that took each hand.
        self._severed = {hand_at(sheet, area): area for area in reversed(severed)}
        self._lost = frozenset(self._severed)
        # By the weapon's identity. A grip keeps its weapon alive, so no other can take that.
        self._grips: dict[tuple[int, bool], Grip] = {}
        ready = [weapon for weapon in sheet.weapons if weapon.state == "ready"]
        self.held = held = [weapon for weapon in ready if not hands_of(weapon) & self._lost]
        for weapon in ready:
            if weapon not in held and self.have_room_for(weapon, held):
                held.append(weapon)
        fist = rules.weapons.named(FIST)
        needless = (sheet.body != "human" and held) or any(weapon.name == FIST for weapon in held)
        punches = fist and not needless and self.have_room_for(fist, held)
        self.weapons = [*held, fist] if fist and punches else held
        self.named = {weapon.name: weapon for weapon in reversed(self.weapons)}

    def holding(self, weapon: Weapon) -> frozenset[str]:
        """What was meant for a lost hand goes to the other."""
        hands = hands_of(weapon)
        return BOTH_HANDS - hands if len(hands) == 1 and hands & self._lost else hands

    def can_hold(self, weapon: Weapon) -> bool:
        return not self.holding(weapon) & self._lost

    def have_room_for(self, weapon: Weapon, beside: list[Weapon]) -> bool:
        hands = self.holding(weapon)
        return self.can_hold(weapon) and not any(hands & self.holding(w) for w in beside)

    def grip(self, weapon: Weapon, raised: bool = False) -> Grip:
        """Whether it is in hand or not. `raised` is by this round's D100."""
        key = id(weapon), raised
        if key not in self._grips:
            why = ""
            if self.holding(weapon) == {"off"} and self._sheet.handedness != "ambidextrous":
                area = self._severed.get(weapon.hand)
                why = f"off hand ({area} severed)" if area else "off hand"
            self._grips[key] = Grip(self._rules, self._sheet, weapon, raised, why)
        return self._grips[key]


hands_with = remembered(Hands)
