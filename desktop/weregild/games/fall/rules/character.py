"""A character as the fight has left them."""

from collections import Counter
from itertools import groupby

from weregild.core.asking.table import Table
from weregild.core.memo import remembered
from weregild.core.numbers import Number
from weregild.core.state.character import Character, Health, with_armour
from weregild.core.state.scene import Scene
from weregild.core.state.trait import Holdings
from weregild.core.state.world import World
from weregild.core.traits.changes import Changes, Occasion, changes_to
from weregild.games.fall.rules.body import AREAS, name_areas
from weregild.games.fall.rules.gear import armour_against, layers
from weregild.games.fall.rules.hands import Grip, Hands, armour_penalty, hand_at, hands_with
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
from weregild.games.fall.rules.skills import DODGE, ability

STUNNED, FALLEN = "stunned", "fallen"
# What the changes to each kind of roll go to.
ATTACK, DEFENCE, FEAT = ("any", "attack"), ("any", "defence"), ("any", "feat")


@remembered
def _with_state(sheet: FallSheet, weapon: Weapon, state: str) -> FallSheet:
    """The same sheet each time, so that a forecast works out its figures only once."""
    changed = weapon.model_copy(update={"state": state})
    weapons = tuple(changed if own.name == weapon.name else own for own in sheet.weapons)
    return sheet.model_copy(update={"weapons": weapons})


@remembered
def _with_wyrd(sheet: FallSheet, wyrd: int) -> FallSheet:
    return sheet.model_copy(update={"wyrd": wyrd})


class FallCharacter(Character):
    rules: Rulebook
    sheet: FallSheet
    state: FallState
    fight: FallFightState

    def __init__(
        self, world: World, who: str, sheet: FallSheet, state: FallState, fight: FallFightState
    ) -> None:
        super().__init__(world, who, sheet, state, fight)
        self._both_hands = hands_with(self.rules, sheet)
        # The last wounds among which none was found to have taken a hand.
        self._no_hand_lost: object = ()

    def rewrite(self, sheet: FallSheet) -> None:
        super().rewrite(sheet)
        self._both_hands = hands_with(self.rules, sheet)

    @property
    def health(self) -> Health:
        counts = Counter(wound.severity for wound in self.state.wounds)
        worst = max(map(SEVERITIES.index, counts), default=-1)
        words = ", ".join(f"{counts[s]} {s}" for s in reversed(SEVERITIES) if counts[s])
        return Health(0 if self.state.dead else 3 - worst, 4, words or "Unwounded")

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
        self.rewrite(_with_wyrd(self.sheet, min(max(0, self.sheet.wyrd - points), MOST_WYRD)))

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
        return hand_at(self.sheet, area)

    @property
    def _hands(self) -> Hands:
        wounds = self.state.wounds
        if wounds is not self._no_hand_lost:
            if [mark for mark in wounds for result in mark.results if result in LOST_HAND]:
                return hands_with(self.rules, self.sheet, *self._maimed(LOST_HAND))
            self._no_hand_lost = wounds
        return self._both_hands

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

    def rating(self, weapon: Weapon) -> Rating:
        return self._hands.grip(weapon).rating

    def rolled(self, weapon: Weapon) -> SkillRoll | None:
        for roll in self.fight.rolls:
            if roll.name == weapon.name:
                return roll
        return None

    def owes_roll(self, weapon: Weapon) -> bool:
        return self.rolled(weapon) is None and self.rating(weapon).modifier is not None

    def _grip(self, weapon: Weapon) -> Grip:
        """This round's, as far as its D100 is known."""
        roll = self.rolled(weapon)
        return self._hands.grip(weapon, roll is not None and roll.raised)

    def skill(self, weapon: Weapon) -> Number:
        return self._grip(weapon).skill

    def shown_skill(self, weapon: Weapon) -> Number:
        return self._grip(weapon).shown

    def rating_shown(self, weapon: Weapon) -> str:
        """With the off hand and a shield's bonus counted, but not this round's D100."""
        roll = self.rolled(weapon)
        level = self.shown_skill(weapon).value - bool(roll and roll.raised)
        return str(self.rating(weapon)._replace(level=level)).replace("-", "−")

    @property
    def dodge(self) -> Rating:
        return ability(self.rules, self.sheet, DODGE).rating

    def wielding(
        self, weapon: Weapon, words: tuple[str, ...] = (), foe: Character | None = None
    ) -> Occasion:
        own = self._hands.grip(weapon).attacking
        return Occasion(self, foe, own + words, self.traits_of(weapon))

    def defending(
        self, weapon: Weapon, words: tuple[str, ...] = (), foe: Character | None = None
    ) -> Occasion:
        own = self._hands.grip(weapon).defending
        return Occasion(self, foe, own + words, self.traits_of(weapon))

    def attack_skill(self, weapon: Weapon, changes: Changes | None = None) -> Number:
        """With no `changes`, it takes those that hold against any foe."""
        changes = changes or changes_to(self.wielding(weapon), *ATTACK)
        return changes.added(self._grip(weapon).attack)

    def defence_skill(self, weapon: Weapon, changes: Changes | None = None) -> Number:
        changes = changes or changes_to(self.defending(weapon), *DEFENCE)
        return changes.added(self._grip(weapon).defence)

    def initiative(self, weapon: Weapon, *words: str) -> Number:
        changes = changes_to(self.wielding(weapon, words), "initiative")
        return changes.added(self._grip(weapon).initiative)

    @property
    def armour_penalty(self) -> int:
        return armour_penalty(self.sheet)

    def layers(self, area: str) -> list[Piece]:
        return layers(self.sheet.armour, area)

    def armour(self, area: str, damage_type: str) -> int:
        return armour_against(self.layers(area), damage_type)

    def armour_at(self, area: str) -> str:
        return "/".join(str(self.armour(area, name)) for name in ("slash", "crush", "pierce"))

    @property
    def armour_by_area(self) -> list[str]:
        covered = sorted(filter(self.layers, AREAS[self.sheet.body]), key=self.armour_at)
        return [f"{name_areas(areas)} {worth}" for worth, areas in groupby(covered, self.armour_at)]

    def has_attacked(self, weapon: Weapon) -> bool:
        strokes = self.fight.strokes
        return bool(strokes) and weapon.name in [stroke.weapon for stroke in strokes]

    def defend_with(self, weapon: Weapon) -> None:
        if weapon.name not in self.fight.defended:
            self.fight.defended += (weapon.name,)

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
