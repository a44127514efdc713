"""A character's sheet, wounds, and place in a fight."""

import re
from dataclasses import dataclass
from typing import Annotated, Literal, NamedTuple, get_args

from pydantic import AfterValidator, BeforeValidator, Field

from weregild.core.memo import quick_value
from weregild.core.state.model import Model, Name, Phrase
from weregild.core.state.records import CharacterState, FightState, Sheet, named_once
from weregild.core.state.trait import Holdings
from weregild.games.fall.rules.body import Areas, Body

Attribute = Literal["vigour", "mettle", "wit", "glamour", "spirit"]
ATTRIBUTES: tuple[Attribute, ...] = get_args(Attribute)
Severity = Literal["minor", "serious", "mortal"]
SEVERITIES: tuple[Severity, ...] = get_args(Severity)
DamageType = Literal["slash", "crush", "pierce", "burn"]
Hand = Literal["main", "off", "both", "none"]
WeaponState = Literal["ready", "stowed", "dropped", "broken"]
Handedness = Literal["right", "left", "ambidextrous"]

MOST_WYRD = 999
Score = Annotated[int, Field(ge=0, le=20)]
Figure = Annotated[int, Field(ge=-20, le=20)]
Feet = Annotated[int, Field(ge=0, le=999)]
_RATING = re.compile(r"(\d{1,2})(?:\s*/\s*(\d{1,2}))?", re.ASCII)


class Rating(NamedTuple):
    """A level, which a D100 at or above the modifier raises by one."""

    level: int
    modifier: int | None = None

    @classmethod
    def read(cls, text: str) -> "Rating":
        found = _RATING.fullmatch(text.strip())
        if not found or int(found[1]) > 20 or (found[2] and not int(found[2])):
            raise ValueError(
                f"“{text[:20]}” is not a skill; write a level up to 20, "
                "alone or with a modifier from 1 to 99, as in 6/34"
            )
        return cls(int(found[1]), int(found[2]) if found[2] else None)

    @property
    def chance(self) -> float:
        """Of being raised."""
        return (101 - self.modifier) / 100 if self.modifier else 0

    @property
    def worth(self) -> float:
        """The level to be expected, for telling which of two is better."""
        return self.level + self.chance

    def __str__(self) -> str:
        return f"{self.level}/{self.modifier:02}" if self.modifier else str(self.level)


def _tidy(given: object) -> str:
    return str(Rating.read(str(given))) if str(given).strip() else ""


# Blank where none is given.
RatingText = Annotated[str, BeforeValidator(_tidy)]


class Skill(Model):
    name: Name
    rating: RatingText = ""


class Weapon(Model):
    """A figure of None does not apply to the weapon, which is not the same as 0."""

    name: Name = Field(title="Weapon")
    skill: RatingText = Field("", title="Own skill")
    particular: Phrase = Field("", title="Particular skill")
    hand: Hand = Field("main", title="Hand")
    state: WeaponState = Field("ready", title="State")
    kind: Literal["melee", "shield", "missile"] = Field("melee", title="Kind")
    nearest: Feet = Field(0, title="From", description="Feet")
    furthest: Feet = Field(5, title="To", description="Feet")
    initiative: Figure = Field(0, title="Init.", description="Added to initiative")
    defence: Figure | None = Field(None, title="Def.", description="Added to defence")
    slash: Figure | None = Field(None, title="Slash")
    crush: Figure | None = Field(None, title="Crush")
    pierce: Figure | None = Field(None, title="Pierce")
    damage_rating: Figure | None = Field(
        None, title="Rating", description="For breaking what blocks it"
    )
    strength: Figure | None = Field(None, title="Str.", description="Strength, against breaking")
    # These two are for missiles.
    flight: Phrase = Field("", title="Flies as", description="A row of Ranges")
    optimum: Feet | None = Field(None, title="Weakens at", description="Where its damage drops")
    if_dodged: Phrase = Field("", title="If dodged, as", description="Another weapon’s name")
    traits: Holdings = Field((), title="Traits")


class Piece(Model):
    """One layer of armour."""

    name: Name
    slash: Score = 0
    crush: Score = 0
    pierce: Score = 0
    penalty: Score = 0
    flexible: bool = True
    covers: Areas = ()
    ruined: Areas = ()
    worn: bool = True
    traits: Holdings = ()


class Item(Model):
    name: Name
    note: Phrase = ""


class FallSheet(Sheet):
    vigour: Score = 4
    mettle: Score = 4
    wit: Score = 3
    glamour: Score = 3
    spirit: Score = 0
    wyrd: Annotated[int, Field(ge=0, le=MOST_WYRD)] = 0
    handedness: Handedness = "right"
    body: Body = "human"
    encumbrance: Score = 0
    # Replaces the penalty of the worst piece on the torso or the weapon arm.
    armour_penalty: Score | None = None
    skills: Annotated[tuple[Skill, ...], Field(max_length=200), AfterValidator(named_once)] = ()
    weapons: Annotated[tuple[Weapon, ...], Field(max_length=20), AfterValidator(named_once)] = ()
    armour: Annotated[tuple[Piece, ...], Field(max_length=30)] = ()
    gear: Annotated[tuple[Item, ...], Field(max_length=500)] = ()

    def score(self, attribute: Attribute) -> int:
        score: int = getattr(self, attribute)
        return score

    def unspoilt(self) -> "FallSheet":
        weapons = tuple(
            w if w.state == "stowed" else w.model_copy(update={"state": "ready"})
            for w in self.weapons
        )
        return self.model_copy(update={"weapons": weapons})


@quick_value
class Wound:
    # Ties the wound to its effects.
    number: int
    area: str
    severity: Severity
    damage_type: DamageType
    # What the damage table gave.
    results: tuple[str, ...] = ()
    cause: str = ""
    round: int = 0
    # The cause names someone whom the players had not seen.
    secret: bool = False


@dataclass
class FallState(CharacterState):
    wounds: tuple[Wound, ...] = ()


@quick_value
class SkillRoll:
    """This round's D100 for a weapon, or for Dodge."""

    name: str
    raised: bool
    # 0 if the GM ruled it.
    face: int = 0


@quick_value
class Stroke:
    """An attack made this round."""

    weapon: str
    target: str
    blocked: bool = False
    wounded: bool = False


@dataclass(frozen=True)
class Gap:
    other: str
    feet: int
    # Hand to hand, where every close weapon is taken to find its reach.
    closed: bool = False


@dataclass
class FallFightState(FightState):
    gaps: tuple[Gap, ...] = ()
    # The last shot's range and cover, and the last part aimed at; blank is a random area.
    shot_range: int | None = None
    soft_cover: bool = False
    aim: str = ""
    # The rest last for a round.
    rolls: tuple[SkillRoll, ...] = ()
    strokes: tuple[Stroke, ...] = ()
    defended: tuple[str, ...] = ()
    moved: bool = False
    # A weapon that was held back has been offered once more.
    recalled: bool = False
    checked: Literal["", "off balance", "driven back"] = ""
