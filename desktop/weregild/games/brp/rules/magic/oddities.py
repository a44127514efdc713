"""What some spells do that the words of a trait cannot say."""

from collections.abc import Iterator, Mapping
from typing import Literal, TypeVar

from pydantic import Field

from weregild.core.state.character import Character
from weregild.core.state.effects import Effect
from weregild.core.state.trait import Trait
from weregild.core.state.vocabulary import OddRule
from weregild.core.traits.oddities import with_params

M = TypeVar("M", bound=OddRule)
SPELL = "spell"


class Countermagic(OddRule):
    """A foe’s spell must beat its level with its own, or rebound on its caster"""


class Elemental(OddRule):
    """Countermagic does not stop it"""


class Split(OddRule):
    """Its levels are shared evenly among its targets"""


class Area(OddRule):
    """Dodge avoids it, or Agility halves it, and either leaves the target prone"""


class Dispel(OddRule):
    """Its level, against a spell’s or a summoned being’s POW, ends that"""


class _Signed(OddRule):
    way: Literal["up", "down"] = Field("up", title="Goes")

    @property
    def sign(self) -> int:
        return 1 if self.way == "up" else -1


class Edge(_Signed):
    def wording(self) -> str:
        limit = "to no more than its most" if self.way == "up" else "to no less than 1"
        return f"A weapon’s damage goes {self.way} by 1 a level, {limit}"


class ShiftAttribute(_Signed):
    def wording(self) -> str:
        return f"STR, CON, SIZ or DEX goes {self.way} by 1 a level, with all that follows from it"


class Veil(OddRule):
    size: int = Field(3, ge=1, le=99, title="SIZ hidden by a level")

    def wording(self) -> str:
        return (
            f"It needs a level per {self.size} SIZ, and ends if the caster fights, casts or is hurt"
        )


class NeedsBlow(OddRule):
    """The caster must first hit with a fist"""


class SavesSlain(OddRule):
    """It can save one who was slain in this round or the last"""


SPELL_ODDITIES: dict[str, type[OddRule]] = {
    "countermagic": Countermagic,
    "elemental": Elemental,
    "split": Split,
    "area": Area,
    "dispel": Dispel,
    "edge": Edge,
    "shift_attribute": ShiftAttribute,
    "veil": Veil,
    "needs_blow": NeedsBlow,
    "saves_slain": SavesSlain,
}


def odd(trait: Trait | None, kind: type[M]) -> M | None:
    for oddity in trait.oddities if trait else ():
        if SPELL_ODDITIES.get(oddity.id) is kind and trait:
            return kind.model_validate(with_params(oddity, trait.params))
    return None


def spell_behind(traits: Mapping[str, Trait], effect: Effect) -> Trait | None:
    """Knowing a spell is not being under it, so its oddities are reached through its effect."""
    return traits.get(effect.trait.partition("/")[0]) if effect.level else None


def under(character: Character, kind: type[M]) -> Iterator[tuple[Effect, M]]:
    """The spells of this sort that are at work on the character, the highest first."""
    for effect in sorted(character.state.effects, key=lambda effect: -effect.level):
        found = odd(spell_behind(character.traits, effect), kind)
        if found and not effect.clock.waits_for:
            yield effect, found
