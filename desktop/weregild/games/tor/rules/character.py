"""A hero or an adversary as the fight has left it."""

from collections.abc import Sequence

from weregild.core.asking.table import Table
from weregild.core.episodes.downtime import at_large
from weregild.core.numbers import Number
from weregild.core.state.character import Character, Health
from weregild.core.state.held import Held, HeldTraits
from weregild.core.state.scene import Scene
from weregild.core.state.trait import OWN, Bar, Holdings
from weregild.core.state.world import World
from weregild.core.traits.amounts import fixed
from weregild.core.traits.changes import Changes, Occasion, changes_to
from weregild.core.traits.description import describe_held
from weregild.games.tor.rules import treasure
from weregild.games.tor.rules.downtime import owed
from weregild.games.tor.rules.figures import (
    Figures,
    arm_for,
    arms_in_hand,
    beyond_the_ordinary,
    figures_of,
)
from weregild.games.tor.rules.oddities import SecondFocus, hooks
from weregild.games.tor.rules.records import (
    MOST_CARRIED,
    SKILLS,
    TREASURE,
    Adversary,
    Armour,
    Hero,
    TorFightState,
    TorSheet,
    TorState,
    Weapon,
)
from weregild.games.tor.rules.rulebook import UNARMED, Rulebook, StanceRow
from weregild.games.tor.rules.weapons import Arm

# The rules give a round no length. This one is ours, and only turns hours into rounds.
ROUND = 30
DYING, WAKING, SEIZED, INTIMIDATED = "dying", "waking", "seized", "intimidated"
SURPRISED, KNOCKBACK, FIRE, POISON = "surprised", "knockback", "fire", "poison"
# Intimidated for the whole round, and not just for one attack.
COWED = "cowed"
COMPLICATION, ADVANTAGE = "complication", "advantage"
_STANDING = frozenset({"max_endurance", "max_hope", "load", "tn"})


class TorCharacter(Character):
    rules: Rulebook
    sheet: TorSheet
    state: TorState
    fight: TorFightState
    # 1 + icons, of the hit that is being reacted to.
    successes = 0

    def __init__(
        self, world: World, who: str, sheet: TorSheet, state: TorState, fight: TorFightState
    ) -> None:
        super().__init__(world, who, sheet, state, fight)
        self._read(sheet)

    def _read(self, sheet: TorSheet) -> None:
        self.is_hero = sheet.hero is not None
        # The sheet's own.
        self.figures = figures_of(self.rules, self.traits, sheet, ())

    @property
    def hero(self) -> Hero:
        assert self.sheet.hero
        return self.sheet.hero

    @property
    def adversary(self) -> Adversary:
        assert self.sheet.adversary
        return self.sheet.adversary

    @property
    def of_the_party(self) -> bool:
        return self.fight.side == "party"

    @property
    def large(self) -> bool:
        return not self.is_hero and self.adversary.large

    @property
    def stance(self) -> StanceRow:
        """Foes have no stance, which comes to the same as Open."""
        return self.figures.stances[self.fight.stance if self.of_the_party else "Open"]

    @property
    def rearward(self) -> bool:
        return self.fight.stance == "Rearward" and self.of_the_party

    @property
    def shoots(self) -> bool:
        """From Rearward, or in the volley that is flying."""
        fight = self._world.running_fight_of(self.id)
        turns = self._world.encounter(fight).turns if fight else ()
        return self.rearward or any(t.who == self.id and t.phase == "opening" for t in turns)

    def rewrite(self, sheet: TorSheet) -> None:
        super().rewrite(sheet)
        self._read(sheet)

    @property
    def figures_now(self) -> Figures:
        """With any effect that changes a maximum, Load or a TN."""
        for effect in self.state.effects:
            for change in effect.changes:
                if _STANDING.intersection(change.to):
                    return figures_of(self.rules, self.traits, self.sheet, self.state.effects)
        return self.figures

    @property
    def holdings(self) -> Holdings:
        return self.figures.holdings

    @property
    def own_traits(self) -> HeldTraits:
        return self.figures.held

    def is_(self, word: str) -> bool:
        if word in ("weary", "miserable", "wounded", "poisoned", "daunted"):
            return bool(getattr(self, word))
        if word.startswith("stance:"):
            return word == f"stance:{self.fight.stance.lower()}"
        if word == "down":
            return self.beaten
        return self.fight.hidden if word == "hidden" else self.figures.is_(word)

    def score(self, name: str) -> int:
        return self.successes if name == "successes" else self.figures.score(name)

    @property
    def pool(self) -> str:
        return "hope" if self.is_hero else "hate"

    def points_in(self, pool: str) -> int:
        return self.points if pool == self.pool else 0

    def pool_label(self, pool: str) -> str:
        return self.pool_name

    def drain(self, pool: str, points: int) -> None:
        if pool == self.pool:
            self.lose_points(points)

    def cost_of(self, held: Held) -> int:
        """In Hope, Hate or Resolve, whether it is paid for a use, a toggle or an oddity."""
        use = held.trait.use if held.trait else None
        costs = [use.cost] if use else [change.cost for change in held.changes]
        prices = (price for cost in costs for pool, price in cost.items() if pool != OWN)
        return fixed(next(prices, "$cost"), self, held)

    def priced(self, held: Held) -> str:
        """Its name, with what it costs."""
        cost = self.cost_of(held)
        return held.title + f" ({cost} {self.pool_name})" * bool(cost)

    def does(self, held: Held) -> str:
        return describe_held(self._world, held)

    @property
    def described(self) -> list[tuple[str, str]]:
        """The name with its cost, and the description, of each trait that is held for good."""
        return [(self.priced(held), self.does(held)) for held in self.figures.held]

    @property
    def daunted(self) -> bool:
        for effect in self.state.effects:
            if "hope" in effect.bars:
                return True
        return "hope" in self.own_traits.bars

    @property
    def max_endurance(self) -> int:
        return self.figures_now.max_endurance.value

    @property
    def endurance(self) -> int:
        left = self.figures_now.max_endurance.value - self.state.endurance_lost
        return left if left > 0 else 0

    @property
    def health(self) -> Health:
        return Health(self.endurance, self.max_endurance, wounded=self.wounded)

    @property
    def pool_name(self) -> str:
        return "Hope" if self.is_hero else self.adversary.pool

    @property
    def max_points(self) -> int:
        return self.figures_now.max_points

    @property
    def points(self) -> int:
        left = self.figures_now.max_points - self.state.points_spent
        return left if left > 0 else 0

    def lose_points(self, count: int) -> None:
        """A negative count is regained."""
        most = self.max_points
        self.state.points_spent = most - min(most, max(0, self.points - count))

    @property
    def target_numbers(self) -> dict[str, int]:
        return {name: self.figures_now.target_number(name).value for name in SKILLS}

    @property
    def shadow(self) -> int:
        return self.state.shadow + self.state.scars + self.figures.taint

    @property
    def burden(self) -> Number:
        return self.figures_now.burden(self.state)

    @property
    def weary(self) -> bool:
        if self.is_hero:
            return self.endurance <= self.burden.value
        return self.fight.spent_out or self.effect(COWED) is not None

    @property
    def miserable(self) -> bool:
        return self.is_hero and self.shadow >= self.points

    @property
    def overshadowed(self) -> bool:
        return self.is_hero and self.shadow >= self.max_points

    @property
    def wounded(self) -> bool:
        return bool(self.state.wounds)

    @property
    def dying(self) -> bool:
        return self.effect(DYING) is not None

    @property
    def poisoned(self) -> bool:
        return self.effect(POISON) is not None

    def break_rest(self) -> None:
        """The poisoned get no rest to break, and their mornings still come round."""
        self.state.breather = 0
        if self.state.rested and not self.poisoned:
            self.state.rested = 0

    def revise(self, sheet: TorSheet) -> str:
        """A Focus is known by name, so it follows a new name unless a namesake is left."""
        renamed = self.is_hero and sheet.name != self.name
        everyone = at_large(Scene[TorCharacter](self._world)) if renamed else []
        others = [other for other in everyone if other.id != self.id]
        if all(other.name.casefold() != self.name.casefold() for other in others):
            for friend in others:
                if friend.focused_on(self):
                    friend._refocus(self.name, sheet.name)
        return super().revise(owed.settled(self.rules, self.traits, self.sheet, sheet))

    def focused_on(self, other: "TorCharacter") -> bool:
        if not self.is_hero or other.id == self.id:
            return False
        names = (self.hero.focus, *(second.params.name for second in hooks(self, SecondFocus)))
        return other.name.casefold() in map(str.casefold, names)

    def _refocus(self, old: str, new: str) -> None:
        if self.hero.focus.casefold() == old.casefold():
            self.alter_hero(focus=new)
        traits = tuple(
            held.model_copy(update={"params": {**held.params, "focus": new}})
            if str(held.params.get("focus")).casefold() == old.casefold()
            else held
            for held in self.sheet.traits
        )
        self.rewrite(self.sheet.model_copy(update={"traits": traits}))

    def own_changes(self, target: str, *words: str) -> Changes:
        """To a figure that has no other party to it."""
        return changes_to(Occasion(self, None, words, self.gear()), target)

    def from_company(self, target: str) -> int:
        """The most that any one living hero, this one included, gives to them all."""
        scene = Scene[TorCharacter](self._world)
        heroes = (f for f in at_large(scene) if f.is_hero and not f.state.dead)
        return max((hero.own_changes(target).total for hero in heroes), default=0)

    @property
    def beaten(self) -> bool:
        state = self.state
        if state.dead or self.fight.standing != "fighting":
            return True
        lost = state.endurance_lost
        if lost > 0 and lost >= self.figures_now.max_endurance.value:
            return True
        return bool(state.effects) and super().beaten

    @property
    def fate(self) -> str:
        slain = self.is_hero or self.endurance or len(self.state.wounds) >= self.adversary.might
        return "Dead" if slain else "Eliminated"

    def barred(self, ability: Bar) -> str:
        return super().barred(ability) or "unconscious" * (not self.endurance)

    def revive(self) -> None:
        super().revive()
        self.state.endurance_lost = min(self.state.endurance_lost, self.max_endurance - 1)
        if not self.is_hero:
            self.state.wounds = self.state.wounds[: self.adversary.might - 1]

    def alter_hero(self, **changes: object) -> None:
        self.rewrite(self.sheet.model_copy(update={"hero": self.hero.model_copy(update=changes)}))

    @property
    def coins(self) -> int:
        return self.sheet.treasure

    def add_coins(self, count: int) -> None:
        """A hero carries what is gained, and pays first from what is carried."""
        if self.is_hero:
            carried = min(max(0, self.hero.treasure + count), MOST_CARRIED)
            count -= carried - self.hero.treasure
            self.alter_hero(treasure=carried)
        super().add_coins(count)

    @property
    def wealth(self) -> tuple[str, str]:
        return TREASURE, treasure.described(self.rules, self.sheet)

    @property
    def thrown(self) -> list[Weapon]:
        return self.figures.thrown(self.state)

    @property
    def arms(self) -> list[Arm]:
        return arms_in_hand(self.figures, self.state.dropped)

    @property
    def missiles(self) -> tuple[str, ...]:
        return tuple(
            arm.name
            for arm in self.figures.arms
            if arm.ranged and not arm.thrown and arm.weapon != UNARMED
        )

    def arm(self, *, ranged: bool) -> Arm:
        last = self.fight.ranged_arm if ranged else self.fight.close_arm
        return arm_for(self.figures, self.state.dropped, ranged, last, bool(self.effect(SEIZED)))

    def wield(self, arm: Arm) -> None:
        """Brawling that a Seize forces on a hero is no choice, and so is not remembered."""
        if arm.ranged:
            self.fight.ranged_arm, self.fight.shot = arm.name, True
        elif not (arm.brawling and self.effect(SEIZED)):
            self.fight.close_arm = arm.name

    @property
    def posture(self) -> str:
        return self.fight.stance

    @property
    def dropped(self) -> tuple[str, ...]:
        return self.state.dropped

    def set_dropped(self, weapon: str, dropped: bool) -> None:
        self.pick_up(weapon)
        self.state.dropped += (weapon,) * dropped

    def pick_up(self, weapon: str) -> None:
        """Whatever stood in for it is put away."""
        self.state.dropped = tuple(name for name in self.state.dropped if name != weapon)
        grips = [arm.name for arm in self.arms if arm.weapon == weapon]
        if self.fight.close_arm not in grips:
            self.fight.close_arm = ""
        if self.fight.ranged_arm not in grips:
            self.fight.ranged_arm = ""

    @property
    def stands_back(self) -> bool:
        chosen = self.fight.stands_back
        return self.arms[0].ranged if chosen is None else chosen

    @property
    def shield(self) -> Armour | None:
        """The shield that is in hand, which a bow or a two-handed grip rules out."""
        shield = self.figures.worn("shield")
        if not shield:
            return None
        fight, arms = self.fight, self.figures.arms
        threw = fight.shot and any(arm.thrown and arm.name == fight.ranged_arm for arm in arms)
        return (
            shield if threw or not self.arm(ranged=self.rearward or fight.shot).two_handed else None
        )

    def gear(self, arm: Arm | None = None) -> Sequence[Held]:
        """The traits of what is in use. With no weapon named, all that are carried count."""
        if not self.is_hero:
            return ()
        figures = self.figures
        return figures.gear(arm, shield=figures.shield_has_traits and self.shield is not None)

    def parry(
        self, *words: str, foe: "TorCharacter | None" = None, foe_gear: Sequence[Held] = ()
    ) -> Number:
        changes = changes_to(Occasion(self, foe, words, self.gear(), foe_gear), "parry")
        number = self.figures.base_parry
        if not self.is_hero:
            return changes.added(number)
        if shield := self.shield:
            times, doubled = 1, ""
            if "in:volley" in words and not self.effect(SURPRISED):
                times, doubled = 2, ", doubled"
            number = number.plus(shield.rating * times, shield.name.lower() + doubled)
            if changes.found:
                rewards, found = self.figures.rewards(shield), changes.found
                own = [one for one in found if one.holder is self and one.held in rewards]
                for change, held, _ in own:
                    number = number.plus(fixed(change.add, self, held) * times, held.name + doubled)
                changes = Changes(tuple([one for one in found if one not in own]))
        return beyond_the_ordinary(changes).added(number)

    @property
    def armour(self) -> Number:
        if not self.is_hero:
            return Number.of(self.adversary.armour, "armour")
        body, helm = self.figures.worn("armour"), self.figures.worn("helm")
        dice = Number.of(body.rating, body.name.lower()) if body else Number.of(0, "no armour")
        return dice.plus(helm.rating, helm.name.lower()) if helm else dice

    @property
    def _protecting(self) -> Changes:
        return changes_to(Occasion(self, gear=self.gear()), "protection")

    @property
    def protection(self) -> Number:
        """The dice against any blow."""
        return self._protecting.diced(self.armour)

    @property
    def protection_bonus(self) -> int:
        return self._protecting.total


TorTable = Table[TorCharacter]
