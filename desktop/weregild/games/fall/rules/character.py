"""A character as the fight has left them."""

from collections import Counter
from itertools import groupby

from weregild.core.asking.table import Table
from weregild.core.memo import remembered
from weregild.core.numbers import Number
from weregild.core.state.character import Character, Health, with_armour
from weregild.core.state.scene import Scene
from weregild.core.state.trait import Holdings
from weregild.core.traits.changes import Changes, Occasion, changes_to
from weregild.games.fall.rules.body import AREAS, ARM, TORSO, Flank, flank_of, name_areas
from weregild.games.fall.rules.gear import armour_against, layers
from weregild.games.fall.rules.hands import Hands, hands_with
from weregild.games.fall.rules.harm.results import LOST_FOOT, LOST_HAND, kind_of
from weregild.games.fall.rules.records import (
    ATTRIBUTES,
    MOST_WYRD,
    SEVERITIES,
    FallFightState,
    FallSheet,
    FallState,
    Gap,
    Piece,
    Rating,
    SkillRoll,
    Weapon,
)
from weregild.games.fall.rules.rulebook import Rulebook
from weregild.games.fall.rules.skills import (
    DODGE,
    ability,
    weapon_ability,
    weapon_words,
)

STUNNED, FALLEN = "stunned", "fallen"
_OFF_HAND = frozenset({"off"})
# What the changes to each kind of roll go to.
ATTACK, DEFENCE, FEAT = ("any", "attack"), ("any", "defence"), ("any", "feat")
# Dodging is reckoned as a defending weapon is, with no modifier.
DODGING = Weapon(name=DODGE, hand="none")


@remembered
def _armour_penalty(sheet: FallSheet, side: Flank) -> int:
    hampering = {*TORSO, *(f"{side} {part}" for part in ARM)}
    worn = (piece for piece in sheet.armour if piece.worn and hampering.intersection(piece.covers))
    return max((piece.penalty for piece in worn), default=0)


@remembered
def _with_state(sheet: FallSheet, weapon: Weapon, state: str) -> FallSheet:
    """The same sheet each time, so that a forecast works out its figures only once."""
    changed = weapon.model_copy(update={"state": state})
    weapons = tuple(changed if own.name == weapon.name else own for own in sheet.weapons)
    return sheet.model_copy(update={"weapons": weapons})


class FallCharacter(Character):
    rules: Rulebook
    sheet: FallSheet
    state: FallState
    fight: FallFightState
    # After the sheet, wounds and effects that they were worked out for.
    _last_hands: tuple[object, object, object, Hands | None] = (None, None, None, None)

    @property
    def health(self) -> Health:
        counts = Counter(wound.severity for wound in self.state.wounds)
        worst = max(map(SEVERITIES.index, counts), default=-1)
        words = ", ".join(f"{counts[s]} {s}" for s in reversed(SEVERITIES) if counts[s])
        return Health(0 if self.state.dead else 3 - worst, 4, words or "Unwounded")

    def alter_sheet(self, **changes: object) -> None:
        self.rewrite(self.sheet.model_copy(update=changes))

    def is_(self, word: str) -> bool:
        if word in (STUNNED, FALLEN):
            return self.effect(word) is not None
        return super().is_(word) or (word == "wounded" and bool(self.state.wounds))

    @property
    def holdings(self) -> Holdings:
        return with_armour(self.sheet.traits, self.sheet.armour)

    def score(self, name: str) -> int:
        return next((self.sheet.score(own) for own in ATTRIBUTES if own == name), 0)

    def points_in(self, pool: str) -> int:
        return self.sheet.wyrd

    def drain(self, pool: str, points: int) -> None:
        self.alter_sheet(wyrd=min(max(0, self.sheet.wyrd - points), MOST_WYRD))

    def set_state(self, weapon: Weapon, state: str) -> None:
        self.rewrite(_with_state(self.sheet, weapon, state))

    @property
    def missiles(self) -> tuple[str, ...]:
        return tuple(weapon.name for weapon in self.sheet.weapons if weapon.kind == "missile")

    @property
    def dropped(self) -> tuple[str, ...]:
        return tuple(weapon.name for weapon in self.sheet.weapons if weapon.state == "dropped")

    def set_dropped(self, weapon: str, dropped: bool) -> None:
        """One that is picked up is put away if there is no hand for it."""
        for own in self.sheet.weapons:
            if own.name == weapon and own.state != "broken":
                carried = "ready" if self.has_room_for(own, self.in_hands) else "stowed"
                self.set_state(own, "dropped" if dropped else carried)

    def _maimed(self, results: tuple[str, ...]) -> list[str]:
        """The areas of the wounds that still have one of these results."""
        return [
            mark.area
            for mark in self.state.wounds
            for result in results
            if result in mark.results and self.effect(kind_of(result, mark))
        ]

    @property
    def lame(self) -> bool:
        return bool(self._maimed(LOST_FOOT))

    def hand_at(self, area: str) -> str:
        return "main" if flank_of(area) == self.weapon_side else "off"

    @property
    def _hands(self) -> Hands:
        sheet, wounds, effects, hands = self._last_hands
        state = self.state
        if not (
            hands and sheet is self.sheet and wounds is state.wounds and effects is state.effects
        ):
            hands = hands_with(self.rules, self.sheet, *map(self.hand_at, self._maimed(LOST_HAND)))
            self._last_hands = self.sheet, state.wounds, state.effects, hands
        return hands

    def hands_for(self, weapon: Weapon) -> frozenset[str]:
        return self._hands.holding(weapon)

    def can_hold(self, weapon: Weapon) -> bool:
        return self._hands.can_hold(weapon)

    @property
    def in_hands(self) -> list[Weapon]:
        return self._hands.held

    def has_room_for(self, weapon: Weapon, beside: list[Weapon]) -> bool:
        return self._hands.have_room_for(weapon, beside)

    @property
    def weapons(self) -> list[Weapon]:
        """Those in hand, with a fist if the better hand is empty."""
        return self._hands.weapons

    def weapon(self, name: str) -> Weapon | None:
        return self._hands.named.get(name)

    @property
    def shield(self) -> Weapon | None:
        return next((weapon for weapon in self.weapons if weapon.kind == "shield"), None)

    @property
    def weapon_side(self) -> Flank:
        return "left" if self.sheet.handedness == "left" else "right"

    def rating(self, weapon: Weapon) -> Rating:
        if weapon is DODGING:
            return ability(self.rules, self.sheet, DODGE).rating
        return weapon_ability(self.rules, self.sheet, weapon).rating

    def rolled(self, weapon: Weapon) -> SkillRoll | None:
        for roll in self.fight.rolls:
            if roll.name == weapon.name:
                return roll
        return None

    def owes_roll(self, weapon: Weapon) -> bool:
        return self.rolled(weapon) is None and self.rating(weapon).modifier is not None

    def skill(self, weapon: Weapon) -> Number:
        """This round's level, as far as its D100 is known."""
        roll = self.rolled(weapon)
        number = Number.of(self.rating(weapon).level, "skill")
        if roll and roll.raised:
            number = number.plus(1, "raised")
        if self._hands.holding(weapon) != _OFF_HAND or self.sheet.handedness == "ambidextrous":
            return number
        lost = [area for area in self._maimed(LOST_HAND) if self.hand_at(area) == weapon.hand]
        why = f"off hand ({lost[0]} severed)" if lost else "off hand"
        return number.plus(self.rules.constants.off_hand, why)

    def shown_skill(self, weapon: Weapon) -> Number:
        """A shield's defence modifier counts as skill, in everything but a barge."""
        return self.skill(weapon).plus((weapon.defence or 0) * (weapon.kind == "shield"), "shield")

    def rating_shown(self, weapon: Weapon) -> str:
        """With the off hand and a shield's bonus counted, but not this round's D100."""
        roll = self.rolled(weapon)
        level = self.shown_skill(weapon).value - bool(roll and roll.raised)
        return str(self.rating(weapon)._replace(level=level)).replace("-", "−")

    @property
    def dodge(self) -> Rating:
        return self.rating(DODGING)

    def wielding(self, weapon: Weapon, *words: str, foe: Character | None = None) -> Occasion:
        blow = "ranged" if weapon.kind == "missile" else "melee"
        skills = weapon_words(self.rules, weapon)
        return Occasion(self, foe, (blow, *skills, *words), self.traits_of(weapon))

    def defending(self, weapon: Weapon, *words: str, foe: Character | None = None) -> Occasion:
        skills = weapon_words(self.rules, weapon)
        return Occasion(self, foe, ("melee", *skills, *words), self.traits_of(weapon))

    def attack_skill(self, weapon: Weapon, changes: Changes | None = None) -> Number:
        """With no `changes`, it takes those that hold against any foe."""
        changes = changes or changes_to(self.wielding(weapon), *ATTACK)
        return changes.added(Number.of(self.skill(weapon).value, weapon.name.lower()))

    def defence_skill(self, weapon: Weapon, changes: Changes | None = None) -> Number:
        changes = changes or changes_to(self.defending(weapon), *DEFENCE)
        own = self.skill(weapon).value + (weapon.defence or 0)
        return changes.added(Number.of(own, weapon.name.lower()))

    def initiative(self, weapon: Weapon, *words: str) -> Number:
        number = Number.of(self.shown_skill(weapon).value, "skill")
        number = number.plus(weapon.initiative, weapon.name.lower())
        number = number.plus(-self.armour_penalty, "armour")
        number = number.plus(-self.sheet.encumbrance, "encumbrance")
        return changes_to(self.wielding(weapon, *words), "initiative").added(number)

    @property
    def armour_penalty(self) -> int:
        if self.sheet.armour_penalty is not None:
            return self.sheet.armour_penalty
        return _armour_penalty(self.sheet, self.weapon_side)

    def layers(self, area: str) -> list[Piece]:
        return layers(self.sheet.armour, area)

    def armour(self, area: str, damage_type: str) -> int:
        return armour_against(self.sheet.armour, area, damage_type)

    def armour_at(self, area: str) -> str:
        return "/".join(str(self.armour(area, name)) for name in ("slash", "crush", "pierce"))

    @property
    def armour_by_area(self) -> list[str]:
        covered = sorted(filter(self.layers, AREAS[self.sheet.body]), key=self.armour_at)
        return [f"{name_areas(areas)} {worth}" for worth, areas in groupby(covered, self.armour_at)]

    def has_attacked(self, weapon: Weapon) -> bool:
        strokes = self.fight.strokes
        return bool(strokes) and any(stroke.weapon == weapon.name for stroke in strokes)

    def defend_with(self, weapon: Weapon) -> None:
        self.fight.defended = tuple(dict.fromkeys((*self.fight.defended, weapon.name)))

    def gap(self, other: "FallCharacter") -> Gap | None:
        for gap in self.fight.gaps:
            if gap.other == other.id:
                return gap
        return None

    def feet_from(self, other: "FallCharacter") -> int | None:
        """None if they are hand to hand, or no distance is known."""
        gap = self.gap(other)
        return gap.feet if gap and not gap.closed else None


FallTable = Table[FallCharacter]
FallScene = Scene[FallCharacter]
