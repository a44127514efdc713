"""The switches, constants and tables that the rules read. Titles are what the GM sees them as."""

from typing import Annotated, Literal, Self

from pydantic import Field, field_validator, model_validator

from weregild.core.dice import DiceText, parse_dice
from weregild.core.resources import read_toml
from weregild.core.state import rulebook
from weregild.core.state.model import Model, Name, Phrase
from weregild.core.state.rule_tables import DiceRow, DiceTable, Keyed, Listing, Sourced
from weregild.games.brp.rules.records import Area, Armour, Attribute, Count, Score, Weapon

Points = Annotated[int, Field(ge=-200, le=200)]
Small = Annotated[int, Field(ge=1, le=20)]
Limb = Literal["arm", "leg", "head", "torso"]


class Switches(Sourced):
    declaration: Literal["in any order", "sides take turns", "lowest DEX first"] = Field(
        title="Intent is declared", description="Taking turns, the GM goes first in odd rounds"
    )
    attack_modifiers: bool = Field(
        title="Borrowed attack modifiers", description="Being prone, darkness, size and range"
    )
    gruesome_injuries: bool = Field(
        title="Gruesome Injuries", description="Offered in place of the Major Wounds roll"
    )
    near_death: bool = Field(
        title="Near Death", description="At 0 hit points a character is dying, and not dead"
    )
    mishaps_at_any_skill: bool = Field(
        title="98 and 99 are always mishaps", description="If not, they hit when the skill reaches"
    )
    critical_doubles: Literal["the weapon", "weapon and bonus"] = Field(title="A critical doubles")
    missile_penalty: Literal["halved", "whole"] = Field(title="A negative bonus on missiles is")
    minor_wounds_count: Literal["by hit points", "by wound"] = Field(
        title="Minor wounds hamper", description="A step for so many points, or for each wound"
    )
    second_major_kills: Literal["until healed", "in one fight"] = Field(
        title="A second major wound kills"
    )
    ambush_of_no_rounds: Literal["no surprise", "a failed ambush"] = Field(
        title="An ambush that rolls 0 rounds is"
    )


class Constants(Sourced):
    further_defence: Points = Field(title="Each further parry or dodge, %")
    lower_ground: Points = Field(title="Fighting from lower ground, %")
    jarred_initiative: Points = Field(title="Initiative after a special parry")
    knockback_yards: DiceText = Field(title="A special’s knockback, yards")
    critical_out_minutes: Count = Field(title="Out after a critical, minutes")
    most_attackers: Score = Field(title="Most attackers round one target")
    minor_wound_step: Score = Field(title="Minor wounds: points to a step")
    minor_wound_skill: Points = Field(title="Minor wounds: each step, %")
    minor_wound_initiative: Points = Field(title="Minor wounds: each step, initiative")
    treatment_minutes: Score = Field(title="Time to treat a major wound, minutes")
    untreated_con_loss: DiceText = Field(title="CON lost to an untreated wound")
    disarm_yards: DiceText = Field(title="Disarming: yards")
    critical_disarm_yards: DiceText = Field(title="Disarming: yards on a critical")
    stun_hours: Score = Field(title="Stunning: hours out, less CON")
    mastery: Score = Field(title="Mastery: least attack and parry, %")
    further_attack: Annotated[int, Field(ge=-200, le=-5)] = Field(
        title="Mastery: each further attack, %"
    )
    further_attack_initiative: Annotated[int, Field(ge=-20, le=-1)] = Field(
        title="Mastery: each further attack, initiative"
    )
    training: DiceText = Field(title="Training: gain, %")
    ambush_rounds: DiceText = Field(title="Ambush: rounds of surprise")
    unsuitable_skill: Count = Field(title="Least skill without the STR or DEX, %")
    plate_strength: Count = Field(title="STR to move freely in plate")
    weekly_healing: DiceText = Field(title="Natural healing in a week")
    strenuous_times: Small = Field(title="Healing in a strenuous week: CON times")


class Hazards(Sourced):
    burning: DiceText = Field(title="Burning, each round")
    burn_loss: DiceText = Field(title="Attribute points lost to serious burns")
    suffocation: DiceText = Field(title="Suffocating, each round")
    fall_feet: Score = Field(title="Feet of a fall to each D6")
    tumble_below: Count = Field(title="Acrobatics breaks falls under, feet")
    plate_fall: DiceText = Field(title="Added to a fall in plate")
    acid_rounds: DiceText = Field(title="Rounds that armour lasts in acid")
    disease: DiceText = Field(title="Disease, each day")


class Care(Sourced):
    normal: DiceText = Field(title="Healed by a success")
    special: DiceText = Field(title="Healed by a special")
    critical: DiceText = Field(title="Healed by a critical")
    fumble: Count = Field(title="Damage done by a fumble")
    nursed_week: DiceText = Field(title="A week’s healing under a healer")


class Resistance(Sourced):
    even: Count = Field(title="Chance between equals, %")
    step: Small = Field(title="For each point of difference, %")


class Grappling(Sourced):
    special_bonus: Count = Field(title="Added to the holder’s side by a special")
    hurt: DiceText = Field(title="Hurting, before the damage bonus")
    brought_down: Count = Field(title="Damage from being brought down")
    strangle: DiceText = Field(title="Strangling, each round")
    thrown: DiceText = Field(title="Damage from being thrown")
    yards: DiceText = Field(title="Yards thrown")
    knives: tuple[Name, ...] = Field(title="Weapons that can be used while held")


class PartRow(DiceRow):
    area: Area = Field(title="Counts as")


class Riding(Sourced):
    fall: DiceText = Field(title="Damage from being unseated")
    unwieldy: tuple[Name, ...] = Field(title="Too large for a rider")
    braced: tuple[Name, ...] = Field(title="Can be braced against a charge")


class Budgets(Sourced):
    profession: Count = Field(title="Points for a calling’s skills")
    personal: Small = Field(title="Points for any skill: INT times")
    temperament: Count = Field(title="Added to each skill of a temperament")
    temperament_skills: Count = Field(title="Skills to a temperament")
    most: Count = Field(title="Highest starting chance, %")


class Magic(Sourced):
    counted: bool = Field(title="Power points are counted", description="If not, spells are free")
    called: Name = Field(title="They are called")
    failure: Count = Field(title="Lost by a failed casting")
    resting_minutes: Score = Field(title="Minutes to regain one, resting")
    awake_minutes: Score = Field(title="Minutes to regain one, on the move")
    int_divisor: Small = Field(title="Highest level: INT divided by", description="Rounded up")
    known: Count = Field(title="Spells that a new caster knows")
    most_pow: Score = Field(title="POW can be gained up to")
    pow_gain: DiceText = Field(title="POW gained")


class CoverRow(Model):
    name: Name
    modifier: Annotated[int, Field(ge=-200, le=-1)]


class Cover(Listing[CoverRow]):
    most_for_amount: Annotated[int, Field(ge=-200, le=0)] = Field(
        title="Most for the amount covered, %"
    )


class BonusRow(Model):
    up_to: Annotated[int, Field(ge=1, le=2000)] = Field(title="STR + SIZ up to")
    dice: DiceText = Field(title="Bonus")


class DamageBonus(Listing[BonusRow]):
    further_d6_every: Annotated[int, Field(ge=1, le=999)] = Field(title="Then a D6 more for every")

    @model_validator(mode="after")
    def _rising(self) -> Self:
        limits = [row.up_to for row in self.rows]
        if limits != sorted(set(limits)):
            raise ValueError("each row must reach higher than the one above it")
        return self


class Situation(Model):
    """A circumstance that the GM picks beside an attack."""

    name: Name
    applies: Literal["any", "melee", "ranged", "shot", "not small"] = Field(
        "any", title="Applies to"
    )
    modifier: Points = 0
    times: Small = 1
    divide: Small = Field(1, title="Divided by")
    tenths: Count = Field(0, title="Tenths added")
    # A prone target is harder to hit at this range.
    long: bool = Field(False, title="Long range")
    # Of those that share this word, only one can hold at a time.
    degree_of: Phrase = Field("", title="A degree of")

    @property
    def term(self) -> str:
        """The name as it reads among a chance's terms."""
        return self.name[0].lower() + self.name[1:]

    def suits(self, weapon: Weapon) -> bool:
        fits = {
            "melee": not weapon.ranged,
            "ranged": weapon.ranged,
            "shot": weapon.kind == "missile",
            "not small": weapon.ranged and not weapon.small,
        }
        return fits.get(self.applies, True)


class Gait(Model):
    name: Name
    yards: Count = Field(title="Yards a round")
    # Whether a mount doubles it.
    ridden: bool = Field(True, title="Can be ridden")


class Category(Model):
    name: Name
    weights: dict[Attribute, Points] = Field(title="Attributes and their weights")
    physical: bool = Field(False, title="Wounds hamper it")


class SkillRow(Model):
    name: Name
    category: Name
    base: Count = 0
    must_learn: bool = Field(False, title="Must be learnt")


class Blunder(DiceRow):
    """A row of the Mishap table or of a Fumble table."""

    # Lasts for `rounds` if those are given, and otherwise for one roll.
    modifier: Points = 0
    scopes: tuple[Literal["all", "attack", "defence", "initiative"], ...] = Field(
        (), title="Modifies"
    )
    loses: Literal["attack", "action", "rounds"] | None = None
    rounds: DiceText | None = None
    helpless: bool = False
    prone: bool = False
    limps_five_minutes: DiceText | None = Field(None, title="Limps, five minutes times")
    weapon: Literal["dropped", "broken"] | None = None
    yards: DiceText | None = Field(None, title="Yards away")
    wear: DiceText | None = Field(None, title="Weapon damage")
    strain: Count = Field(0, title="Own damage")
    hits: Literal["ally", "self", "by foe"] | None = None
    level: Literal["normal", "special", "critical"] = Field("normal", title="Level of the hit")
    with_no_ally: Annotated[int, Field(ge=1, le=100)] | None = Field(
        None, title="With no ally, read"
    )
    more_rolls: Annotated[int, Field(ge=0, le=9)] = 0

    @model_validator(mode="after")
    def _whole(self) -> Self:
        if self.modifier and not self.scopes:
            raise ValueError("a modifier needs “Modifies”: all, attack, defence or initiative")
        if self.loses == "rounds" and not self.rounds:
            raise ValueError("losing rounds needs “Rounds”, such as 1 or 1D3")
        return self


class InjuryRow(DiceRow):
    area: Area = Field("", title="Where")
    loses: dict[Attribute, DiceText] = Field(default_factory=dict)
    halves: tuple[Attribute, ...] = ()
    penalty: Count = Field(0, title="Skill penalty")
    hampers: tuple[Name, ...] = Field((), title="To skills")
    bleeds: DiceText | None = None
    bleeds_every: Literal["round", "minute"] = "round"
    kills: bool = False
    # Fingers or teeth.
    how_many: DiceText | None = None
    savable: bool = Field(False, title="Healing can save it")
    # Whether the GM may let a repeat count again.
    adds_up: bool = Field(False, title="Can add up")
    note: Phrase = ""

    @field_validator("bleeds")
    @classmethod
    def _draws_blood(cls, dice: str | None) -> str | None:
        if dice and parse_dice(dice).highest < 1:
            raise ValueError("it must be able to cost a hit point; leave it blank for none")
        return dice

    @property
    def losses(self) -> str:
        parts = [f"lose {dice} {attribute}" for attribute, dice in self.loses.items()]
        parts += [f"{attribute} halved" for attribute in self.halves]
        parts += [f"−{self.penalty}% {', '.join(self.hampers)}"] if self.penalty else []
        parts += [f"bleeds {self.bleeds} a {self.bleeds_every}"] if self.bleeds else []
        return "death" if self.kills else ", ".join(parts)


class LocationRow(DiceRow):
    table: Limb = Field(title="Roll on")


class Fire(Model):
    name: Name
    damage: DiceText
    # A blow from a torch is over at once.
    lasts: bool = Field(True, title="Every round")
    avoid_times: Annotated[int, Field(ge=0, le=20)] = Field(0, title="POW times, or catch fire")
    metal_bonus: Points = Field(0, title="In all metal, %")
    smoke: bool = False


class Acid(Model):
    name: Name
    damage: DiceText = Field(title="Damage each round")


class Poison(Model):
    name: Name
    potency: Score = Field(title="POT")
    onset: Score
    unit: Literal["rounds", "minutes", "hours", "days"] = "minutes"
    signs: Phrase = ""


class Disease(Model):
    name: Name
    least: Score = Field(title="Least VIR")
    most: Score = Field(title="Most VIR")


class Race(Model):
    name: Name = Field(title="Race")
    STR: DiceText
    CON: DiceText
    SIZ: DiceText
    INT: DiceText
    POW: DiceText
    DEX: DiceText
    CHA: DiceText
    short_legged: bool = Field(False, title="Dwarf or Hobbit")


class Experience(Sourced):
    int_divisor: Small = Field(title="The roll adds INT divided by", description="Rounded up")
    enough: Annotated[int, Field(ge=1, le=200)] = Field(
        title="A total that improves any skill", description="Otherwise it must beat the skill"
    )
    gain: DiceText = Field(title="Gain, %")


class Rulebook(rulebook.Rulebook):
    switches: Switches
    constants: Constants
    mishaps: DiceTable[Blunder] = Field(description="For attacks and parries alike.")
    fumbles: dict[Literal["melee", "parry", "missile", "natural"], DiceTable[Blunder]]
    major_wounds: DiceTable[InjuryRow]
    gruesome_location: DiceTable[LocationRow]
    gruesome: dict[Limb, DiceTable[InjuryRow]] = Field(
        description="For an arm or a leg, “Left” or “Right” is put before the result."
    )
    weapons: Listing[Weapon] = Field(
        description="Attack and parry are base chances. Weapons already on sheets stay as they are."
    )
    armour: Listing[Armour] = Field(description="Armour already on sheets stays as it is.")
    situations: Listing[Situation] = Field(title="Attack modifiers")
    ranges: Listing[Situation]
    cover: Cover
    damage_bonus: DamageBonus
    movement: Listing[Gait]
    resistance: Resistance = Field(title="Resistance Table")
    grappling: Grappling
    holds: dict[Literal["upright", "four-legged"], DiceTable[PartRow]] = Field(
        description="Where a grapple takes hold."
    )
    riding: Riding
    magic: Magic = Field(
        title="Magic and power points", description="The spells themselves are in the Library."
    )
    care: Care = Field(title="First Aid and Healing")
    hazards: Hazards
    fires: Listing[Fire]
    acids: Listing[Acid]
    poisons: Listing[Poison]
    diseases: Listing[Disease]
    categories: Keyed[Category] = Field(title="Skill categories")
    skills: Listing[SkillRow]
    races: Listing[Race] = Field(
        description="The dice for a new hero. They are general fantasy figures, not Tolkien’s."
    )
    budgets: Budgets = Field(
        title="Skill budgets", description="The guide to a new hero offers them as advice."
    )
    experience: Experience = Field(description="For each ticked skill, as a game night ends.")

    @property
    def pool_names(self) -> dict[str, str]:
        return {"power": self.magic.called} if self.magic.counted else {}

    @model_validator(mode="after")
    def _skills_have_categories(self) -> Self:
        known = self.categories.keys
        for skill in self.skills.rows:
            if skill.category not in known:
                raise ValueError(f"{skill.name}’s category must be one of {', '.join(known)}")
        return self


def shipped_rulebook() -> Rulebook:
    tables = {}
    for source in ("book", "stormbringer", "uge", "house"):
        tables.update(read_toml(f"games/brp/rules/{source}.toml"))
    return Rulebook.model_validate(tables)
