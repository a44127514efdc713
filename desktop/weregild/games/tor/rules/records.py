"""The sheets of heroes and adversaries, their condition, and their place in a fight."""

import re
from dataclasses import dataclass
from typing import Annotated, Literal, Self, get_args

from pydantic import AfterValidator, Field, model_validator

from weregild.core.numbers import plural
from weregild.core.state.model import Model, Name, Phrase
from weregild.core.state.records import CharacterState, FightState, Sheet, named_once
from weregild.core.state.trait import Holdings
from weregild.core.text import folded_name

Attribute = Literal["strength", "heart", "wits"]
Stance = Literal["Forward", "Open", "Defensive", "Rearward"]
STANCES: tuple[Stance, ...] = get_args(Stance)
Peril = Literal["moderate", "severe", "grievous"]
PERILS: tuple[Peril, ...] = get_args(Peril)
Proficiency = Literal["Axes", "Bows", "Spears", "Swords"]
PROFICIENCIES: tuple[Proficiency, ...] = get_args(Proficiency)
Make = Literal["Dwarven", "Elven", "Númenórean"]
MAKES: tuple[Make, ...] = get_args(Make)
SKILLS: dict[Attribute, tuple[str, ...]] = {
    "strength": ("Awe", "Athletics", "Awareness", "Hunting", "Song", "Craft"),
    "heart": ("Enhearten", "Travel", "Insight", "Healing", "Courtesy", "Battle"),
    "wits": ("Persuade", "Stealth", "Scan", "Explore", "Riddle", "Lore"),
}
ATTRIBUTE_OF: dict[str, Attribute] = {
    **{skill: attribute for attribute, skills in SKILLS.items() for skill in skills},
    "Valour": "heart",
    "Wisdom": "wits",
}
Owed = Literal["Reward", "Virtue", "Flaw", "Favoured Skill", "Distinctive Feature"]
MOST_OWED, MOST_YEARS = 40, 99_999
TREASURE, MOST_CARRIED = "Treasure", 999

Rank = Annotated[int, Field(ge=0, le=6)]
Small = Annotated[int, Field(ge=0, le=99)]
Count = Annotated[int, Field(ge=0, le=999)]
Score = Annotated[int, Field(ge=1, le=20)]
Most = Annotated[int, Field(ge=1, le=999)]
Pool = Annotated[int, Field(ge=0, le=20)]


def _skill(text: str) -> str:
    name = text.strip().capitalize()
    if name and all(name not in skills for skills in SKILLS.values()):
        raise ValueError(f"“{text[:40]}” is not one of the eighteen Skills")
    return name


SkillName = Annotated[str, AfterValidator(_skill)]


def names_in(text: str) -> tuple[str, ...]:
    """Features, Flaws and Banes are typed with commas between."""
    return tuple(filter(None, map(str.strip, re.split("[,;]", text))))


class PlainWeapon(Model):
    name: Name = Field(title="Weapon")
    proficiency: Proficiency | Literal["Brawling"] = Field("Swords", title="Proficiency")
    damage: Small = Field(3, title="Damage")
    # A grip with no Injury rating is one that the weapon lacks, unless it has neither.
    injury: Small | None = Field(None, title="Injury, one hand")
    injury_two_handed: Small | None = Field(None, title="Injury, two hands")
    load: Small = Field(0, title="Load")
    thrown: bool = Field(False, title="Can be thrown")
    carried: bool = Field(True, title="Carried")


class PlainArmour(Model):
    name: Name = Field(title="Armour or shield")
    kind: Literal["armour", "helm", "shield"] = Field("armour", title="Kind")
    rating: Annotated[int, Field(ge=0, le=10)] = Field(1, title="Rating")
    load: Small = Field(0, title="Load")
    broken: bool = Field(False, title="Broken")
    carried: bool = Field(True, title="Carried")


def _make(text: str) -> str:
    known = {folded_name(make): make for make in ("", *MAKES)}
    if (make := known.get(folded_name(text))) is None:
        raise ValueError(f"“{text[:40]}” is not Dwarven, Elven or Númenórean")
    return make


class Famed(Model):
    """A piece with a make is famous."""

    make: Annotated[str, AfterValidator(_make)] = Field("", title="Make")
    banes: Phrase = Field("", title="Banes")
    # How many of its qualities work, counting from the first.
    awake: Small = Field(1, title="Qualities awake")


class Weapon(Famed, PlainWeapon):
    traits: Holdings = ()


class Armour(Famed, PlainArmour):
    traits: Holdings = ()


class NotedItem(Model):
    name: Name
    note: Phrase = ""
    # The Skill that it helps, if it is a useful item.
    skill: SkillName = ""


class Hero(Model):
    culture: Phrase = "Bardings"
    calling: Phrase = ""
    strength: Score = 5
    heart: Score = 5
    wits: Score = 4
    skills: dict[str, Rank] = Field(default_factory=dict)
    favoured: tuple[str, ...] = ()
    proficiencies: dict[Proficiency, Rank] = Field(default_factory=dict)
    valour: Annotated[int, Field(ge=1, le=6)] = 1
    wisdom: Annotated[int, Field(ge=1, le=6)] = 1
    # Each of these three, if given, replaces the figure from culture and the ordinary Virtues.
    max_endurance: Most | None = None
    max_hope: Most | None = None
    parry: Most | None = None
    # What is carried, and so adds to Load. The sheet's `money` is what was left at home.
    treasure: Annotated[int, Field(ge=0, le=MOST_CARRIED)] = 0
    artefacts: Small = 0
    skill_points: Count = 0
    adventure_points: Count = 0
    mount_vigour: Small = 0
    # In years, or 0 if it is not known.
    age: Annotated[int, Field(ge=0, le=MOST_YEARS)] = 0
    # The previous experience that has been put by for an heir.
    heir: Small = 0
    # The hero's own that the guide left unspent. It is never guessed from the ranks.
    starting_points: Small = 0
    focus: Phrase = ""
    features: Phrase = ""
    flaws: Phrase = ""
    # Earned, and yet to be picked.
    owed: Annotated[tuple[Owed, ...], Field(max_length=MOST_OWED)] = ()
    weapons: Annotated[tuple[Weapon, ...], Field(max_length=20), AfterValidator(named_once)] = ()
    armour: Annotated[tuple[Armour, ...], Field(max_length=10)] = ()
    gear: Annotated[tuple[NotedItem, ...], Field(max_length=500)] = ()

    def score(self, attribute: Attribute) -> int:
        score: int = getattr(self, attribute)
        return score

    def rank(self, name: str) -> int:
        """In a Skill, a Proficiency, Valour or Wisdom."""
        if name in PROFICIENCIES:
            return self.proficiencies.get(name, 0)
        return {"Valour": self.valour, "Wisdom": self.wisdom}.get(name, self.skills.get(name, 0))

    @property
    def to_pick(self) -> tuple[str, ...]:
        points = (plural(self.starting_points, "starting point"),) * bool(self.starting_points)
        return (*self.owed, *points)


class FoeAttack(Model):
    name: Name
    dice: Pool = 2
    damage: Small = 3
    injury: Small | None = None
    # The special damage options besides Heavy Blow, with commas between.
    special: Phrase = ""
    ranged: bool = False


class Adversary(Model):
    # Those of one family count as one kind, for abilities that rouse their own kind.
    # Blank is guessed from the name.
    family: Phrase = ""
    level: Score = 3
    endurance: Most = 12
    might: Annotated[int, Field(ge=1, le=10)] = 1
    pool: Literal["Hate", "Resolve"] = "Hate"
    hate: Small = 3
    parry: Annotated[int, Field(ge=-10, le=20)] = 0
    armour: Pool = 1
    large: bool = False
    swaps_icons: bool = True
    attacks: Annotated[tuple[FoeAttack, ...], Field(max_length=20), AfterValidator(named_once)] = ()


class TorSheet(Sheet):
    hero: Hero | None = None
    adversary: Adversary | None = None
    money: Annotated[int, Field(ge=-999_999_999, le=999_999_999, title="Treasure at home")] = 0
    # A roster may name a coin, but the game has only the one.
    coin: Annotated[Phrase, AfterValidator(lambda _: TREASURE)] = TREASURE

    def unspoilt(self) -> Self:
        if not self.hero:
            return self
        whole = tuple(piece.model_copy(update={"broken": False}) for piece in self.hero.armour)
        return self.model_copy(update={"hero": self.hero.model_copy(update={"armour": whole})})

    @property
    def treasure(self) -> int:
        """All that is owned."""
        return self.money + (self.hero.treasure if self.hero else 0)

    @model_validator(mode="after")
    def _one_or_the_other(self) -> Self:
        if (self.hero is None) == (self.adversary is None):
            raise ValueError("a sheet is either a hero's or an adversary's")
        return self


@dataclass(frozen=True)
class Wound:
    # An adversary's Wounds have no severity.
    severity: Literal["", "moderate", "severe", "grievous"] = ""
    days: int = 0
    cause: str = ""
    round: int = 0
    first_aid: Literal["", "failed", "given"] = ""
    # The cause names someone whom the players had not seen.
    secret: bool = False
    # Seconds of mending that have not yet made up a day.
    mended: int = 0
    # Seconds until first aid that failed can be tried again.
    aid_wait: int = 0


@dataclass
class TorState(CharacterState):
    endurance_lost: int = 0
    # Hope for a hero; Hate or Resolve for an adversary.
    points_spent: int = 0
    shadow: int = 0
    scars: int = 0
    fatigue: int = 0
    # A hero has at most one.
    wounds: tuple[Wound, ...] = ()
    # Seconds into a day of unbroken rest, which begins with its night.
    rested: int = 0
    # Seconds towards a short rest, and until another is allowed.
    breather: int = 0
    short_rest_wait: int = 0
    # The names of the weapons that were thrown, and lie on the field until they are picked up.
    dropped: tuple[str, ...] = ()
    # What has gained a rank since the last Fellowship Phase began.
    raised: tuple[str, ...] = ()


@dataclass
class TorFightState(FightState):
    stance: Stance = "Open"
    # Kept on the foes' side only: the members of the party that this foe is engaged with.
    # Those who fall or flee stay listed until the next round's pairing.
    engaged: tuple[str, ...] = ()
    # The GM's choice for a foe; until one is made, those whose first attack is ranged do.
    stands_back: bool | None = None
    close_arm: str = ""
    ranged_arm: str = ""
    calls_totals: bool = False
    # By one of the Company's songs, so that Weariness is ignored for the rest of the episode.
    heartened: bool = False
    # The foe that last Seized this combatant.
    held_by: str = ""
    # The GM has been told that this foe gets no turn, and it has had none since.
    idle: bool = False
    # These three last for a round, or for a volley.
    knocked_back: bool = False
    shot: bool = False
    spent_out: bool = False
