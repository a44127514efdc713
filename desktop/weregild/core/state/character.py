"""A character's three records, seen as one."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol

from weregild.core.memo import remembered
from weregild.core.registry import Part
from weregild.core.state.effects import Effect
from weregild.core.state.held import (
    NO_TRAITS,
    Held,
    HeldTraits,
    held_by_gear,
    held_for_good,
    in_force,
)
from weregild.core.state.loot import money
from weregild.core.state.records import CharacterState, FightState, Sheet
from weregild.core.state.rulebook import Rulebook
from weregild.core.state.trait import Bar, Holdings
from weregild.core.state.world import World
from weregild.core.text import folded_name
from weregild.core.validation import checked


class Health(NamedTuple):
    now: int
    most: int
    # For a game with no points to count: shown in place of the figures, which then only rank it.
    caption: str = ""
    # Bears a wound that the figures do not count.
    wounded: bool = False

    def __str__(self) -> str:
        return self.caption or f"{self.now} of {self.most}"

    @property
    def words(self) -> str:
        """What an onlooker could tell."""
        if self.now >= self.most:
            return "hurt" if self.wounded else "unhurt"
        return "hurt" if self.now * 2 > self.most else "badly hurt" if self.now else "down"


class Piece(Protocol):
    """A piece of gear."""

    @property
    def name(self) -> str: ...

    @property
    def traits(self) -> Holdings: ...


class Wearable(Piece, Protocol):
    @property
    def worn(self) -> bool: ...


@remembered
def with_armour(own: Holdings, armour: Sequence[Wearable]) -> Holdings:
    """For a game in which what is worn bears on all that its wearer does."""
    return (*own, *(holding for piece in armour if piece.worn for holding in piece.traits))


class Character(ABC):
    rules: Rulebook
    # What `held` last gave, and the effects that it was for. A new sheet puts it out of date.
    _held: HeldTraits
    _held_under: tuple[Effect, ...] | None = None

    def __init__(
        self, world: World, who: str, sheet: Sheet, state: CharacterState, fight: FightState
    ) -> None:
        self._world = world
        self.rules, self.traits = world.rules, world.traits
        self.id = who
        self.sheet = sheet
        self.name = sheet.name
        self.state = state
        self.fight = fight

    @property
    @abstractmethod
    def health(self) -> Health: ...

    def rewrite(self, sheet: Any) -> None:
        self.sheet, self.name, self._held_under = sheet, sheet.name, None
        self._world.put(("sheet", self.id), sheet)

    def revise(self, sheet: Any) -> str:
        """Takes an edited sheet along with whatever follows from the edit, and says what did."""
        self.rewrite(sheet)
        return ""

    @property
    def fate(self) -> str:
        """The word for how a dead character ended."""
        return "Dead"

    @property
    def posture(self) -> str:
        """How it has chosen to fight this round, in a game where the party's order goes by that."""
        return ""

    @property
    def missiles(self) -> tuple[str, ...]:
        """The names of the weapons whose shots could be counted."""
        return ()

    @property
    def dropped(self) -> tuple[str, ...]:
        """The names of the weapons that lie on the ground."""
        return ()

    def set_dropped(self, weapon: str, dropped: bool) -> None:
        """Needed only by a game in which weapons can be dropped."""
        raise NotImplementedError

    @property
    def travels_with_party(self) -> bool:
        return self.sheet.kind == "hero" or self.state.with_party

    @property
    def present(self) -> bool:
        return self.fight.standing == "fighting" and not self.state.dead

    @property
    def holds_back(self) -> bool:
        """A mount such as a horse takes no turn, unless something is declared for it."""
        return self.fight.led and not self.fight.intent

    @property
    def astride(self) -> bool:
        """On a mount that is in the fight, and not merely marked as mounted."""
        return self.fight.mounted and self.fight.mount is not None

    @property
    def beaten(self) -> bool:
        """Out of the fight for good, and not merely for a few rounds."""
        if self.state.dead or self.fight.standing != "fighting":
            return True
        for effect in self.state.effects:
            if (
                "act" in effect.bars
                and effect.outlasts_fight
                and (effect.clock.due or not effect.clock.seconds)
            ):
                return True
        return False

    @property
    def holdings(self) -> Holdings:
        """The sheet's own, and whatever else the game counts as always held, such as a folk's."""
        return self.sheet.traits

    @property
    def own_traits(self) -> HeldTraits:
        """Those that follow from the sheet."""
        return held_for_good(self.traits, self.holdings)

    @property
    def held(self) -> HeldTraits:
        """Every trait that bears on the character now, but for those of the gear in use."""
        return self._held if self._held_under is self.state.effects else self.held_with(())

    def held_with(self, gear: Sequence[Held]) -> HeldTraits:
        if self._held_under is not self.state.effects:
            held, effects = self.own_traits, self.state.effects
            if effects and (passing := in_force(self.traits, effects, held)):
                held = HeldTraits((*held, *passing))
            self._held, self._held_under = held, effects
        return self._held.beside(gear) if gear else self._held

    def traits_of(self, weapon: Piece | None) -> HeldTraits:
        """They bear only on what is done with it."""
        if not (weapon and weapon.traits):
            return NO_TRAITS
        return held_by_gear(self.traits, weapon.traits, weapon.name)

    def is_(self, word: str) -> bool:
        """Whether a trait's “self:” or “foe:” of this word holds: a tag, or a state."""
        tagged = any(folded_name(tag) == word for tag in self.sheet.tags)
        return tagged or (word == "down" and self.beaten)

    @property
    def coins(self) -> int:
        """All that is owned, counted in the sheet's `coin`."""
        return self.sheet.money

    def add_coins(self, count: int) -> None:
        """A count below zero is paid out."""
        sheet = self.sheet
        self.rewrite(checked(type(sheet), {**vars(sheet), "money": sheet.money + count}))

    @property
    def wealth(self) -> tuple[str, str]:
        """What the game calls it, and how much there is."""
        return "Money", money(self.coins, self.sheet.coin)

    def score(self, name: str) -> int:
        """One of the vocabulary's scores."""
        return 0

    def points_in(self, pool: str) -> int:
        """What is left in one of the vocabulary's pools."""
        return 0

    def pool_label(self, pool: str) -> str:
        return self._world.game.words.pools[pool]

    def drain(self, pool: str, points: int) -> None:
        """Points below zero are regained. Needed only by a game that has pools."""
        raise NotImplementedError

    def barred(self, ability: Bar) -> str:
        """What stops this ability, if anything does."""
        if self.state.dead:
            return "dead"
        if self.fight.standing != "fighting":
            return "on the bench" if self.fight.standing == "bench" else self.fight.standing
        for effect in self.state.effects:
            if ability in effect.bars and not effect.clock.waits_for:
                return effect.label.lower()
        bars = self.held.bars
        return self.own_traits.bars.get(ability, "").lower() if ability in bars else ""

    def effect(self, kind: str) -> Effect | None:
        for effect in self.state.effects:
            if effect.kind == kind:
                return effect
        return None

    def suffer(self, effect: Effect) -> None:
        """Adds an effect, in place of any of its kind that is as far along."""
        others = [
            other
            for other in self.state.effects
            if not effect.kind
            or other.kind != effect.kind
            or other.clock.waits_for != effect.clock.waits_for
        ]
        self.state.effects = (*others, effect)

    def shed(self, *kinds: str) -> None:
        self.state.effects = tuple(e for e in self.state.effects if e.kind not in kinds)

    def drop(self, effect: Effect) -> None:
        self.state.effects = tuple(e for e in self.state.effects if e is not effect)

    def die(self) -> None:
        self.state.dead = True
        self.state.effects = ()

    def revive(self) -> None:
        self.state.dead = False


character_type = Part[type[Character]]("character")
