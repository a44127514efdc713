"""A character's sheet, wounds and place in a fight."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Annotated, Literal, Self, get_args

from pydantic import AfterValidator, Field, field_validator

from weregild.core.dice import DiceText, parse_dice
from weregild.core.memo import quick_value
from weregild.core.state.model import Model, Name, Phrase
from weregild.core.state.records import CharacterState, FightState, Sheet, Using, named_once
from weregild.core.state.trait import Change, Holdings, Trait

Attribute = Literal["STR", "CON", "SIZ", "INT", "POW", "DEX", "CHA"]
ATTRIBUTES: tuple[Attribute, ...] = get_args(Attribute)
# As traits name them.
SCORES = {attribute.lower(): attribute for attribute in ATTRIBUTES}
Area = Literal["", "head", "chest", "abdomen", "left arm", "right arm", "left leg", "right leg"]
WeaponKind = Literal["melee", "shield", "natural", "thrown", "missile"]
WeaponState = Literal["ready", "dropped", "broken"]
Aim = Literal["", "disarm", "stun", "break", "point"]
TickKind = Literal["skill", "attack", "parry", "attribute"]
Bonus = Literal["full", "half", "none"]

SCAR = "A scar"
# The category of a spell's own skill, which has no bonus.
MAGIC = "Magic"
MOST = 999
MOST_WEAPONS, MOST_SKILLS, MOST_ENTRIES = 30, 300, 500
Score = Annotated[int, Field(ge=1, le=MOST)]
Count = Annotated[int, Field(ge=0, le=MOST)]


class Attributes(Model):
    STR: Score = 10
    CON: Score = 10
    SIZ: Score = 10
    INT: Score = 10
    POW: Score = 10
    DEX: Score = 10
    CHA: Score = 10

    def __getitem__(self, attribute: Attribute) -> int:
        score: int = getattr(self, attribute)
        return score

    def but(self, scores: Mapping[Attribute, int]) -> "Attributes":
        """With these scores changed, and held within their limits."""
        return self.model_copy(update={key: min(MOST, max(1, n)) for key, n in scores.items()})


class Skill(Model):
    # Final: the category's bonus is already in it.
    chance: Count
    category: Name
    # Wounds do not hamper it, although its category is physical.
    exempt: bool = False


class Weapon(Model):
    name: Name
    kind: WeaponKind = "melee"
    attack: Count = 0
    parry: Count | None = None
    damage: DiceText = "1D6"
    bonus: Bonus = "full"
    hands: Annotated[int, Field(ge=1, le=2)] = 1
    STR: Count = 0
    DEX: Count = 0
    hit_points: Count | None = Field(None, title="HP")
    range: Count | None = None
    rounds_per_shot: Score = Field(1, title="Rounds a shot")
    blunt: bool = False
    small: bool = Field(False, title="Small, if thrown")
    state: WeaponState = "ready"
    traits: Holdings = ()

    @property
    def ranged(self) -> bool:
        return self.kind in ("thrown", "missile")

    @property
    def carried(self) -> bool:
        """Whether it is for the weapon hand."""
        return self.kind not in ("shield", "natural")

    @property
    def two_handed(self) -> bool:
        """It takes both hands to work a bow or a sling, whatever one can carry it in."""
        return self.hands == 2 or self.kind == "missile"


class WeaponSkill(Model):
    """What is left of a weapon's row when the weapon is handed to someone else."""

    name: Name
    attack: Count
    parry: Count | None


class Armour(Model):
    name: Name
    points: DiceText = "1"
    worn: bool = True
    mithril: bool = False
    plate: bool = False
    all_metal: bool = False
    burden: Phrase = ""
    traits: Holdings = ()

    @field_validator("points")
    @classmethod
    def _protects(cls, points: str) -> str:
        if parse_dice(points).highest < 0:
            raise ValueError("armour cannot stop less than nothing")
        return points


class Gear(Model):
    name: Name
    count: Annotated[int, Field(ge=0, le=1_000_000)] = 1
    note: Phrase = ""
    # For something that a called shot may break.
    hit_points: Count | None = None


class Injury(Model):
    name: Name
    area: Area = ""
    # What it took from the attributes, which already reflect it.
    effect: Phrase = ""
    # The figures of its trait: points off each skill or category, with commas between them.
    penalty: Count = 0
    hampers: Phrase = ""
    cause: Phrase = ""
    # While a prompt Healing roll could still save the limb, the points that it would give back.
    at_stake: dict[Attribute, Count] | None = None
    # A scar is not.
    lasting: bool = True
    # The table's result that it was, by which a repeat is known whatever it is called now.
    result: Phrase = ""

    @classmethod
    def scar(cls, area: Area, cause: str, effect: str = "") -> "Injury":
        return cls(name=SCAR, result=SCAR, lasting=False, area=area, effect=effect, cause=cause)

    @property
    def trait(self) -> Trait:
        """What it goes on doing."""
        # Not checked, since a long list of skills would be too long for a word that is typed.
        change = Change.model_construct(
            to=("any",), when=(f"skill:{self.hampers}",), add=-self.penalty
        )
        return Trait(name=self.name, kind="injury", changes=(change,))

    def saved(self) -> "Injury":
        """What is left of it when Healing saves the limb."""
        return self.scar(self.area, self.cause, f"Saved by Healing: {self.name.lower()}")


class Training(Model):
    """A week under a Master, and what it did to the weapon's two skills."""

    weapon: Name
    master: Name
    attack: int
    parry: int
    # Whether the weapon has been used in earnest since.
    tested: bool = False


class BrpSheet(Sheet):
    attributes: Attributes = Attributes()
    # A template rolls these for each individual; its attributes are then the averages.
    dice: dict[Attribute, DiceText] = Field(default_factory=dict)
    max_hit_points: Score | None = None
    fate_points: Count = 0
    # A Dwarf or a Hobbit.
    short_legged: bool = False
    # On all fours, with no hands. None goes by its weapons.
    beast: bool | None = None
    skills: Annotated[dict[Name, Skill], Field(default_factory=dict, max_length=MOST_SKILLS)]
    weapons: Annotated[
        tuple[Weapon, ...], Field(max_length=MOST_WEAPONS), AfterValidator(named_once)
    ] = ()
    weapon_skills: Annotated[tuple[WeaponSkill, ...], Field(max_length=MOST_ENTRIES)] = ()
    armour: Annotated[tuple[Armour, ...], Field(max_length=10)] = ()
    gear: Annotated[tuple[Gear, ...], Field(max_length=MOST_ENTRIES)] = ()
    injuries: Annotated[tuple[Injury, ...], Field(max_length=MOST_ENTRIES)] = ()
    trainings: Annotated[tuple[Training, ...], Field(max_length=MOST_ENTRIES)] = ()

    def but(self, **changes: object) -> "BrpSheet":
        return self.model_copy(update=changes)

    def unspoilt(self) -> "BrpSheet":
        weapons = tuple(weapon.model_copy(update={"state": "ready"}) for weapon in self.weapons)
        # What an injury took from the attributes is gone, so it stays to say why.
        return self.but(weapons=weapons, injuries=tuple(i for i in self.injuries if i.effect))


@quick_value
class Wound:
    damage: int
    unhealed: int
    severity: Literal["minor", "major", "fatal"]
    cause: str = ""
    round: int = 0
    area: Area = ""
    # The cause names someone whom the players had not seen.
    secret: bool = False
    workings: str = ""
    # Points that a lower maximum has taken over, and that a higher one would hand back.
    capped: int = 0
    # The encounter that it was taken in, if any.
    fight: str = ""
    # The skills that have had their one try at it.
    tended: tuple[str, ...] = ()
    by_fire: bool = False


@dataclass(frozen=True)
class Tick:
    """A skill, or a weapon's attack or parry, that is owed an experience roll."""

    kind: TickKind
    name: str

    def __str__(self) -> str:
        return self.name if self.kind in ("skill", "attribute") else f"{self.name} {self.kind}"


@dataclass
class BrpState(CharacterState):
    # More than the wounds add up to, if poison or the like has taken some.
    lost: int = 0
    # A healed wound stays until hit points are full, as a major wound's penalties do.
    wounds: tuple[Wound, ...] = ()
    # Seconds towards the next week's natural healing, and whether any of them were hard.
    mending: int = 0
    strenuous: bool = False
    # Damage from the exposure to fire that is under way.
    burns: int = 0
    # Here and not on the sheet, whose history they would swamp.
    ticks: tuple[Tick, ...] = ()
    # Those of them that only a secret roll has earned, and that would tell how it went.
    secret_ticks: tuple[Tick, ...] = ()

    def known(self) -> Self:
        ticks = tuple(tick for tick in self.ticks if tick not in self.secret_ticks)
        return replace(super().known(), ticks=ticks, secret_ticks=())


@dataclass(frozen=True)
class Hold:
    """One grappler's hold, as its victim bears it."""

    holder: str
    areas: tuple[Area, ...]
    # The limbs that are useless.
    pinned: tuple[Area, ...] = ()
    pins_victim: bool = False
    strangles: bool = False
    # How good the last Grapple roll was, the round it was for, and the attacks made by then.
    grip: str = ""
    round: int = 0
    attacks: int = 0


@dataclass
class BrpFightState(FightState):
    # What was last attacked with or taken up.
    weapon: str = ""
    # What the weapon hand holds, which a punch or a blow with the shield does not change.
    drawn: str = ""
    # What the GM has put in the other hand, or blank for nothing. None is a shield, if it is free.
    off_hand: str | None = None
    parries: int = 0
    dodges: int = 0
    cover: int = 0
    # Those who have the height advantage over this combatant.
    below: tuple[str, ...] = ()
    # Riders whom the GM has ruled to be no higher.
    level_with: tuple[str, ...] = ()
    # Not engaged this round, so acting after everyone who is.
    apart: bool = False
    # This round's called shot, until it is made.
    aim: Aim = ""
    attacks_declared: int = 1
    # This round's spell, until it is cast.
    spell: Using | None = None
    # Attacks and ripostes share one count.
    attacks_made: int = 0
    # Those who have attacked in melee this round, and how many a narrow place lets in.
    beset_by: tuple[str, ...] = ()
    room_for: int | None = None
    # Whether this fight has begun the count to a collapse, which the GM may since have lifted.
    counted: bool = False
    holds: tuple[Hold, ...] = ()
