"""The switches, constants and tables that the rules read. Titles are what the GM sees them as."""

from collections.abc import Mapping
from typing import Annotated, ClassVar, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from weregild.core.numbers import signed
from weregild.core.resources import read_toml
from weregild.core.state import rulebook
from weregild.core.state.model import Fields, Model, Name, Phrase
from weregild.core.state.rule_tables import Keyed, Listing, Sourced
from weregild.core.state.trait import Trait
from weregild.games.tor.rules.company import tables as company
from weregild.games.tor.rules.councils.figures import Councils
from weregild.games.tor.rules.journey.tables import Events, Marching
from weregild.games.tor.rules.records import (
    ATTRIBUTE_OF,
    PlainArmour,
    PlainWeapon,
    Proficiency,
    Rank,
    Score,
    SkillName,
    Small,
    Stance,
    TorSheet,
)

UNARMED = "Unarmed"


def _rollable(text: str) -> str:
    name = text.strip().capitalize()
    if name and name not in ATTRIBUTE_OF:
        raise ValueError(f"“{text[:40]}” is not Valour, Wisdom or one of the eighteen Skills")
    return name


Rollable = Annotated[str, AfterValidator(_rollable)]
Bonus = Annotated[int, Field(ge=0, le=10)]
Shift = Annotated[int, Field(ge=-6, le=6)]
Several = Annotated[int, Field(ge=1, le=20)]
Face = Annotated[int, Field(ge=1, le=10)]
Base = Annotated[int, Field(ge=10, le=40)]
Minutes = Annotated[int, Field(ge=1, le=1440)]
TraitIds = Annotated[tuple[Name, ...], Field(max_length=20)]
_NAMES = "Their names, with commas between"


class Switches(Sourced):
    short_game: bool = Field(
        title="Easier Target Numbers", description="18 less the Attribute, and not 20"
    )
    protect_skill: Literal["Athletics", "Battle"] = Field(
        title="Skill for Protect Companion", description="Sources differ on which it is"
    )
    stance_affects_shots: bool = Field(
        title="Stance counts against ranged attacks", description="If not, only against close ones"
    )
    intimidation_lasts: Literal["one attack", "the round"] = Field(
        title="Intimidate Foe lasts for", description="How long the foes are Weary"
    )
    bows_are_two_handed: bool = Field(
        title="Bows are two-handed on a Heavy Blow", description="They add Strength + 1"
    )
    hate_for_dice: Literal["one point", "any number"] = Field(
        title="Hate or Resolve spent on a roll", description="Each point buys 1d"
    )


class Constants(Sourced):
    target_base: Base = Field(title="A TN is this less the Attribute")
    short_game_target_base: Base = Field(title="An easier TN is this less the Attribute")
    piercing_feat: Face = Field(title="Least Feat die for a Piercing Blow")
    foe_pierce: Bonus = Field(title="A foe’s Pierce adds")
    heroes_on_a_foe: Several = Field(title="Most heroes round one foe")
    heroes_on_a_large_foe: Several = Field(title="Most heroes round a large foe")
    foes_per_hero_for_rearward: Several = Field(title="Rearward: most foes to each hero")
    close_heroes_per_rearward: Bonus = Field(title="Rearward: heroes in close stances for each")
    most_flaws: Several = Field(title="Most Flaws a hero can bear")


class Recovery(Sourced):
    minutes_short_rest: Annotated[int, Field(ge=1, le=120)] = Field(title="A short rest, minutes")
    hope_from_nothing: Bonus = Field(title="Hope that a night gives a hero who has none")
    fatigue_a_night: Bonus = Field(title="Fatigue lost in a night somewhere safe")
    minutes_unconscious: Minutes = Field(title="The unconscious wake after, minutes")
    minutes_dying: Minutes = Field(title="The Dying die after, minutes")
    days_after_dying: Small = Field(title="Days of mending added by Dying")
    severe_poison: Shift = Field(title="Dice on Healing a severe poison")
    grievous_poison: Shift = Field(title="Dice on Healing a grievous poison")


class Readings(Sourced):
    hours_a_night: Annotated[int, Field(ge=3, le=16)] = Field(title="A night’s rest, hours")
    hours_moderate: Annotated[int, Field(ge=1, le=24)] = Field(
        title="A moderate Wound clears after, hours"
    )
    fellowship_per_hero: Bonus = Field(title="Fellowship points for each hero")
    room_round_a_hero: Annotated[int, Field(ge=3, le=40)] = Field(
        title="Room for foes round one hero", description="A foe takes up 2, and a large one 3"
    )


class StanceRow(Model):
    name: Name = Field(title="Stance")
    attack: Shift = Field(0, title="Dice to hit")
    attack_per_foe: Shift = Field(0, title="For each foe")
    incoming: Shift = Field(0, title="Dice to be hit")
    task: Name = Field(title="Combat task")
    skill: Rollable = Field("", title="Its Skill")


class Stances(Keyed[StanceRow]):
    @model_validator(mode="after")
    def _tasks_differ(self) -> Self:
        if len({row.task for row in self.rows}) < len(self.rows):
            raise ValueError("each combat task needs a name of its own")
        return self


class ProficiencyRow(Model):
    name: Name = Field(title="Proficiency")
    fend_off: Bonus = Field(0, title="Fend Off adds to Parry")
    pierce: Bonus = Field(0, title="Pierce adds to the Feat die")


class Culture(Model):
    name: Name = Field(title="Culture")
    endurance: Small = Field(title="Endurance", description="Added to Strength")
    hope: Small = Field(title="Hope", description="Added to Heart")
    parry: Small = Field(title="Parry", description="Added to Wits")
    traits: TraitIds = Field((), title="Traits", description=_NAMES)
    shuns: Annotated[tuple[Name, ...], Field(max_length=50)] = Field(
        (), title="Never uses", description="War gear, with commas between"
    )


class CulturalVirtues(Model):
    # A hero picks among the row's traits, and is not given them.
    only_offers: ClassVar[bool] = True
    name: Name = Field(title="Culture")
    traits: TraitIds = Field((), title="Virtues", description=_NAMES)


class WeaponRow(PlainWeapon):
    traits: TraitIds = Field((), title="Rewards", description=_NAMES)


class ArmourRow(PlainArmour):
    traits: TraitIds = Field((), title="Rewards", description=_NAMES)


class Weapons(Listing[WeaponRow]):
    @model_validator(mode="after")
    def _has_bare_hands(self) -> Self:
        fists = self.named(UNARMED)
        if not fists or fists.proficiency != "Brawling":
            raise ValueError(f"empty hands need a Brawling weapon called “{UNARMED}”")
        return self


Six = Annotated[tuple[Score, ...], Field(min_length=6, max_length=6)]
Costs = Annotated[tuple[Small, ...], Field(min_length=1, max_length=6)]


class AttributeSet(Model):
    name: Name = Field(title="Set")
    strength: Six = Field(title="Strength")
    heart: Six = Field(title="Heart")
    wits: Six = Field(title="Wits")


class Beginning(Model):
    name: Name = Field(title="Culture")
    attributes: Phrase = Field("", title="Set", description="A row of Attribute sets")
    raises: Bonus = Field(0, title="Bonus", description="Added to one Attribute")
    strength: tuple[Rank, ...] = Field((), title="Strength Skills")
    heart: tuple[Rank, ...] = Field((), title="Heart Skills")
    wits: tuple[Rank, ...] = Field((), title="Wits Skills")
    proficiencies: Annotated[tuple[Proficiency, ...], Field(max_length=4)] = Field(
        (), title="Proficiency", description="Those to choose from"
    )

    @model_validator(mode="after")
    def _all_or_none(self) -> Self:
        if any(len(ranks) not in (0, 6) for ranks in (self.strength, self.heart, self.wits)):
            raise ValueError("give six ranks for an Attribute’s Skills, or none")
        return self


Names = Annotated[tuple[Name, ...], Field(max_length=20)]
SkillNames = Annotated[tuple[SkillName, ...], Field(max_length=18)]


class Custom(Model):
    name: Name = Field(title="Culture")
    favoured: SkillNames = Field((), title="Favoured", description="The Skills to choose one from")
    living: Phrase = Field("", title="Living", description="A row of Standards of Living")
    items: Bonus = Field(0, title="More items", description="Useful items beyond the usual")
    features: Names = Field((), title="Distinctive Features", description="Those to choose from")


class Calling(Model):
    name: Name = Field(title="Calling")
    skills: SkillNames = Field((), title="Favoured", description="The Skills to choose two from")
    feature: Phrase = Field("", title="Distinctive Feature")
    path: Phrase = Field("", title="Shadow Path")
    flaws: Names = Field((), title="Flaws", description="In the order that they come")


class Living(Model):
    name: Name = Field(title="Standard of Living")
    treasure: Annotated[int, Field(ge=0, le=999_999)] = Field(0, title="Treasure")
    items: Bonus = Field(0, title="Useful items")
    vigour: Bonus = Field(0, title="Mount’s Vigour")
    affords: Names = Field((), title="Affords", description="War gear that the poorer lack")


class Making(Sourced):
    points: Small = Field(title="Points to spend")
    skill_costs: Costs = Field(title="Cost of Skill rank 1, 2 and so on")
    proficiency_costs: Costs = Field(title="Cost of Proficiency rank 1, 2 and so on")
    first_proficiency: Rank = Field(title="Rank in the culture’s Proficiency")
    second_proficiency: Rank = Field(title="Rank in one other Proficiency")


class Experience(Sourced):
    skill_points: Small = Field(title="Skill points for a game night")
    adventure_points: Small = Field(title="Adventure points for a game night")
    costs: Annotated[tuple[Small, ...], Field(min_length=6, max_length=6)] = Field(
        title="Cost to reach ranks 1 to 6"
    )


class Rulebook(rulebook.Rulebook):
    switches: Switches = Field(title="Switches")
    constants: Constants = Field(title="Combat and Shadow")
    recovery: Recovery = Field(title="Rest and healing")
    readings: Readings = Field(
        title="Our own figures", description="The rules that we know give no number for these."
    )
    stances: Stances = Field(
        title="Stances", description="A task with no Skill takes the one that the switch names."
    )
    proficiencies: Keyed[ProficiencyRow] = Field(
        title="Special damage", description="What one icon buys. A Pierce of 0 cannot be bought."
    )
    marching: Marching = Field(title="Journeys")
    journey_events: Events = Field(
        title="Journey events", description="A Feat of 0 is the Eye, and 11 is Gandalf."
    )
    weapons: Weapons = Field(
        title="Weapons", description="Weapons already on sheets stay as they are."
    )
    armour: Listing[ArmourRow] = Field(
        title="Armour and shields",
        description="A rating is Protection dice, or a shield’s Parry. "
        "Armour already on sheets stays as it is.",
    )
    cultures: Listing[Culture] = Field(
        title="Cultures",
        description="The figures are added to Strength, Heart and Wits. "
        "A culture that is not here has the first row’s.",
    )
    cultural_virtues: Listing[CulturalVirtues] = Field(
        title="Cultural Virtues", description="A hero may take one from Wisdom 2."
    )
    attribute_sets: Listing[AttributeSet] = Field(
        title="Attribute sets", description="A new hero’s scores, for a die roll of 1 to 6."
    )
    beginnings: Listing[Beginning] = Field(
        title="Starting ranks",
        description="Ranks are in the order of the sheet. Blank ones are typed in the guide.",
    )
    customs: Listing[Custom] = Field(
        title="What a culture gives", description="Besides a new hero’s ranks."
    )
    callings: Listing[Calling] = Field(
        title="Callings", description="A bout of madness brings the next of a calling’s Flaws."
    )
    livings: Listing[Living] = Field(
        title="Standards of Living",
        description="A hero has the highest that their Treasure reaches, carried or at home.",
    )
    making: Making = Field(title="A new hero’s points")
    experience: Experience = Field(title="Experience")
    councils: Councils = Field(title="Rolls in councils and endeavours")
    patrons: Listing[company.Patron] = Field(title="Patrons")
    eye: company.EyeRules = Field(title="The Eye of Mordor")
    hunt: Listing[company.HuntModifier] = Field(title="What shifts the Hunt threshold")
    shadow_amounts: Listing[company.ShadowAmount] = Field(
        title="Amounts of Shadow", description="They are shown when a Shadow test asks how much."
    )
    hoards: Listing[company.Hoard] = Field(title="Hoards")
    finds: Keyed[company.Find] = Field(
        title="Finds in a hoard", description="Each Eye or Gandalf on its Feat dice is one."
    )
    hoard_rules: company.HoardRules = Field(title="Greed in a hoard")
    phase: company.PhaseRules = Field(title="The Fellowship Phase")
    undertakings: Listing[company.Undertaking] = Field(
        title="Undertakings",
        description="One that you add or rename is offered and logged, and you apply it.",
    )

    @property
    def target_base(self) -> int:
        known = self.constants
        return known.short_game_target_base if self.switches.short_game else known.target_base

    def task_skill(self, stance: StanceRow) -> str:
        return stance.skill or self.switches.protect_skill


def shipped_rulebook() -> Rulebook:
    return Rulebook.model_validate(
        read_toml("games/tor/rules/book.toml")
        | read_toml("games/tor/rules/virtues.toml")
        | read_toml("games/tor/rules/councils.toml")
        | read_toml("games/tor/rules/company.toml")
        | read_toml("games/tor/rules/journeys.toml")
        | read_toml("games/tor/rules/house.toml")
    )


def with_holdings(traits: Mapping[str, Trait], entry: Fields) -> Fields:
    """A table's row or a shipped file may give a trait by its id alone."""

    def holding(given: str | dict[str, object]) -> dict[str, object]:
        fields: dict[str, object] = {"trait": given} if isinstance(given, str) else given
        trait = traits.get(str(fields.get("trait")))
        return {"name": trait.name if trait else fields.get("trait"), **fields}

    return {**entry, "traits": [holding(given) for given in entry.get("traits", ())]}


def read_sheet(rules: Rulebook, traits: Mapping[str, Trait], entry: Fields) -> TorSheet:
    entry = with_holdings(traits, entry)
    if entry.get("kind", "hero") != "hero":
        return TorSheet.model_validate({"adversary": {}, **entry})
    hero = dict(entry.get("hero", {}))
    for field, listing in (("weapons", rules.weapons), ("armour", rules.armour)):
        hero[field] = [with_holdings(traits, piece) for piece in listing.fill(hero.get(field, ()))]
    return TorSheet.model_validate({**entry, "hero": hero})


def describe_stance(rules: Rulebook, stance: Stance) -> str:
    row = rules.stances.named(stance)
    assert row
    parts = [
        f"{signed(row.attack)}d to hit" * bool(row.attack),
        f"{signed(row.attack_per_foe)}d a foe" * bool(row.attack_per_foe),
        f"{signed(row.incoming)}d to be hit" * bool(row.incoming),
    ]
    return ", ".join(filter(None, parts)) or (
        "Ranged attacks only" if stance == "Rearward" else "No modifier"
    )
