"""The switches, constants and tables that the rules read. Titles are what the GM sees them as."""

from collections.abc import Iterable
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from weregild.core.dice import DiceText
from weregild.core.memo import remembered
from weregild.core.resources import read_toml
from weregild.core.state import rulebook
from weregild.core.state.calendar import CalendarRules
from weregild.core.state.model import Model, Name, Phrase
from weregild.core.state.rule_tables import DiceRow, DiceTable, Keyed, Listing, Sourced
from weregild.core.state.trait import Holdings
from weregild.games.fall.rules.body import AREAS, name_areas, part_of, read_areas
from weregild.games.fall.rules.records import Attribute, Feet, Figure, Rating, Score, Weapon

FIST = "Hand strike"
# The result of an area table that leaves the area to the GM.
ANYWHERE = "your choice"


def _lower(text: str) -> str:
    return " ".join(text.casefold().split())


def _results(text: str) -> str:
    results = dict.fromkeys(filter(None, map(_lower, text.replace(";", ",").split(","))))
    # An effect's kind puts a # between its result and its wound.
    if not results or "#" in text:
        raise ValueError("name one result or more, in words, with commas between")
    return ", ".join(results)


def _plain(name: str) -> str:
    if len(name) > 39 or "(" in name or ")" in name:
        raise ValueError("use at most 39 characters, and no brackets")
    return name


def _covering(text: str) -> str:
    if not (areas := read_areas(text)):
        raise ValueError("name at least one body area")
    return name_areas(areas)


# A piece of armour is named by a material and a suit, with any areas in brackets after them.
PlainName = Annotated[Name, AfterValidator(_plain)]
Lower = Annotated[Phrase, AfterValidator(_lower)]
Results = Annotated[Phrase, AfterValidator(_results)]
Steps = Annotated[int, Field(ge=1, le=10)]
Price = Annotated[int, Field(ge=1, le=99)]


class Switches(Sourced):
    second_attack_after_wound: bool = Field(
        title="Second attack after a wound", description="At the same opponent, as after a block"
    )
    attack_or_defend: bool = Field(
        title="A weapon attacks or defends, never both",
        description="If not, one that has defended may still attack",
    )
    mortal_sooner: bool = Field(
        title="Mortal wounds one level sooner", description="As in the web app"
    )
    feats_stop_at_8: bool = Field(
        title="Feats stop at level 8", description="Higher ones are read as 8, with no fourth die"
    )


class Constants(Sourced):
    off_hand: Annotated[int, Field(ge=-10, le=0)] = Field(title="Skill in the off hand")
    serious_above: Steps = Field(title="A serious wound: Feat levels above minor")
    mortal_above: Steps = Field(title="A mortal wound: Feat levels above minor")
    block_below: Steps = Field(title="A block: Feat levels below a minor wound")
    attacks_in_a_round: Steps = Field(title="Most attacks in a round")
    closing_feet: Annotated[int, Field(ge=1, le=999)] = Field(title="Closing in, feet a round")
    soft_cover: Score = Field(title="A shot: added for soft cover")
    single_target: Score = Field(title="A shot: added for a single target")
    wyrd_for_a_die: Price = Field(title="Wyrd to buy a die as an 8")
    wyrd_from_mortal: Price = Field(title="Wyrd to make a mortal wound serious")
    wyrd_from_serious: Price = Field(title="Wyrd to make a serious wound minor")
    wound_rating: Annotated[int, Field(ge=0, le=100)] = Field(
        title="Wound Rating of each bleeding wound, %"
    )
    days_bleeding: Annotated[int, Field(ge=1, le=365)] = Field(title="Bleeding heals in, days")
    minutes_staunching: Annotated[int, Field(ge=1, le=600)] = Field(
        title="An attempt to staunch bleeding, minutes"
    )

    @model_validator(mode="after")
    def _mortal_is_hardest(self) -> Self:
        if self.mortal_above <= self.serious_above:
            raise ValueError("a mortal wound must lie more levels up than a serious one")
        return self


class Shocks(Sourced):
    stun_rounds: Annotated[int, Field(ge=0, le=99)] = Field(title="Stun: rounds, less Mettle")
    shock_level: Score = Field(title="Shock: Feat level, less Mettle")
    minutes: DiceText = Field(title="Minutes in shock or unconscious")


class Gaps(Sourced):
    test_difficulty: Annotated[int, Field(ge=0, le=40)] = Field(
        title="Difficulty of a trait’s test", description="Unless it is against a score"
    )
    staunching_skills: Annotated[tuple[Name, ...], Field(min_length=1, max_length=50)] = Field(
        title="Skills that can staunch bleeding"
    )


class FeatRow(Model):
    level: Figure = Field(title="Feat level")
    faces: Annotated[
        tuple[Annotated[int, Field(ge=1, le=8)], ...], Field(min_length=1, max_length=4)
    ] = Field(title="Least on each D8", description="Red, white, blue, then a fourth")


class Difficulty(Model):
    level: Annotated[int, Field(ge=0, le=40)] = Field(title="Difficulty")
    name: Name = Field(title="Meaning")


class Generic(Model):
    name: Name = Field(title="Generic skill")
    particulars: dict[Attribute, tuple[Name, ...]] = Field(
        title="Its particular skills, by attribute", description="vigour: Climb, Swim; wit: Search"
    )


Ratings = Annotated[
    tuple[Annotated[str, AfterValidator(lambda text: str(Rating.read(text)))], ...],
    Field(min_length=1, max_length=20),
]
Points = Annotated[int, Field(ge=0, le=99)]
Costs = Annotated[
    tuple[Annotated[int, Field(ge=-99, le=99)], ...], Field(min_length=1, max_length=20)
]


class Untrained(Sourced):
    ratings: Ratings = Field(title="For an attribute of 1, 2, 3 and so on")


class StartingSkill(Model):
    ranks: Steps = Field(title="Ranks")
    ratings: Ratings = Field(title="For an attribute of 1, 2, 3 and so on")


class Graded(Model):
    name: Name = Field(title="Part of the description")
    poor: Points = Field(title="Poor")
    average: Points = Field(title="Average")
    excellent: Points = Field(title="Excellent")


class AttributeCosts(Sourced):
    others: Costs = Field(title="Vigour, Mettle, Wit or Glamour of 1, 2 and so on")
    spirit: Costs = Field(title="Spirit of 0, 1 and so on")
    most_points: Points = Field(title="Most Character Points")


class Tier(Model):
    name: Name = Field(title="Experience")
    ranks: Points = Field(title="Ranks to spend")


class Tiers(Listing[Tier]):
    most_generic: Steps = Field(title="Most ranks in a generic skill")
    most_particular: Steps = Field(title="Most ranks in a particular skill")


class Missile(Weapon):
    kind: Literal["missile"] = Field("missile", title="Kind")


class Flight(Model):
    name: Name = Field(title="Flies as")
    nearest: Feet = Field(title="From, ft")
    difficulties: Annotated[tuple[Figure, ...], Field(min_length=1)] = Field(
        title="Difficulty in each band from there"
    )


class Ranges(Listing[Flight]):
    bands: Annotated[tuple[Feet, ...], Field(min_length=1, max_length=20)] = Field(
        title="The far end of each band, ft"
    )

    def ends(self, flight: Flight) -> list[int]:
        """Those of the bands that it has difficulties for."""
        return [end for end in self.bands if end >= flight.nearest][: len(flight.difficulties)]

    @model_validator(mode="after")
    def _bands_suffice(self) -> Self:
        if list(self.bands) != sorted(set(self.bands)):
            raise ValueError("each band must end further off than the one before")
        for flight in self.rows:
            if len(self.ends(flight)) < len(flight.difficulties):
                raise ValueError(
                    f"{flight.name} has more difficulties than there are bands "
                    f"from {flight.nearest} ft on"
                )
        return self


class Material(Model):
    name: PlainName = Field(title="Material")
    slash: Score = Field(0, title="Against slash")
    crush: Score = Field(0, title="Against crush")
    pierce: Score = Field(0, title="Against pierce")
    penalty: Score = Field(0, title="Initiative penalty")
    traits: Holdings = Field((), title="Traits")


class Rigid(Sourced):
    materials: Annotated[tuple[Name, ...], Field(max_length=100)] = Field(
        title="Materials that are not flexible"
    )


class Suit(Model):
    name: PlainName = Field(title="Suit")
    material: Phrase = Field("", title="Made of", description="Where its name does not say")
    covers: Annotated[str, AfterValidator(_covering)] = Field(title="Covers")


class Part(Model):
    name: Name = Field(title="Aimed at")
    modifier: Figure = Field(0, title="Added to the Feat level")
    row: Lower = Field(title="Wounded as")


class AreaRow(DiceRow):
    label: Lower = Field(title="Area")


class DamageRow(Model):
    name: Name = Field(title="Area")
    minor: Results = Field(title="Minor")
    serious: Results = Field(title="Serious")
    mortal: Results = Field(title="Mortal")
    source: Phrase = Field("", title="If borrowed, from")


class DamageTable(Keyed[DamageRow]):
    name: Name


def _require(what: str, wanted: str, table: str, known: Iterable[str]) -> None:
    if wanted.casefold() not in map(str.casefold, known):
        raise ValueError(f"{what} “{wanted}”, which is not in {table}")


class Rulebook(rulebook.Rulebook):
    calendar: CalendarRules = Field(
        default_factory=lambda: CalendarRules(origin="house", reckoning="days", first_year=1)
    )
    switches: Switches = Field(title="Switches")
    constants: Constants = Field(title="Combat and Wyrd")
    shocks: Shocks = Field(title="Stun and shock")
    gaps: Gaps = Field(title="Tests and staunching")
    feats: Keyed[FeatRow] = Field(
        title="Feat table",
        description="From level 0 up, every die must pass. Below it, any one is enough.",
    )
    beyond_feats: Keyed[FeatRow] = Field(
        title="Feats above level 8", description="Anything higher cannot be done."
    )
    difficulties: Listing[Difficulty] = Field(
        title="Difficulties", description="Offered as a guide when a feat is rolled."
    )
    skills: Listing[Generic] = Field(title="Skills")
    untrained: Untrained = Field(
        title="Untrained skills", description="By the attribute that the skill rests on."
    )
    weapons: Listing[Weapon] = Field(
        title="Close weapons",
        description="Reach is in feet. A dash does not apply, which is not the same as 0. "
        "Weapons already on sheets stay as they are.",
    )
    missiles: Listing[Missile] = Field(
        title="Missiles",
        description="Range is in feet. Missiles already on sheets stay as they are.",
    )
    ranges: Ranges = Field(title="Ranges")
    materials: Listing[Material] = Field(
        title="Armour materials", description="Armour already on sheets stays as it is."
    )
    rigid: Rigid = Field(
        title="Rigid armour", description="A crushing wound ruins these, and spares the rest."
    )
    suits: Listing[Suit] = Field(title="Suits of armour")
    parts: Keyed[Part] = Field(
        title="Aiming", description="“Wounded as” is a row of the wound tables."
    )
    beast_parts: Keyed[Part] = Field(
        title="Aiming at a beast", description="For the parts that only a beast has."
    )
    areas: dict[str, DiceTable[AreaRow]] = Field(
        description=f"Where an unaimed blow falls. “{ANYWHERE}” leaves the area to you."
    )
    damage: dict[str, DamageTable] = Field(
        description="The program acts on bleeding, stun, shock, unconscious, stumble, fumble, "
        "a severed arm, hand, leg or foot, instant death and decapitated. Any other result is "
        "recorded. A wound also has the results of the lighter ones in its row."
    )
    character_points: Listing[Graded] = Field(
        title="Character Points", description="For a new hero’s description, as you grade it."
    )
    attribute_costs: AttributeCosts = Field(
        title="Attribute costs", description="In Character Points."
    )
    tiers: Tiers = Field(title="Starting ranks")
    starting_skills: Keyed[StartingSkill] = Field(
        title="Starting skills", description="A particular skill adds its generic skill’s ranks."
    )

    @model_validator(mode="after")
    def _weapons_agree(self) -> Self:
        weapons = (*self.weapons.rows, *self.missiles.rows)
        if not self.weapons.named(FIST):
            raise ValueError(f"an empty hand needs a close weapon called “{FIST}”")
        flights = [flight.name for flight in self.ranges.rows]
        for weapon in weapons:
            if weapon.nearest > weapon.furthest:
                raise ValueError(f"{weapon.name}’s reach ends before it begins")
            if weapon.flight:
                _require(f"{weapon.name} flies as", weapon.flight, "Ranges", flights)
            if lesser := weapon.if_dodged:
                names = (other.name for other in weapons)
                _require(f"if dodged, {weapon.name} counts as", lesser, "the weapons", names)
        return self

    @model_validator(mode="after")
    def _armour_agrees(self) -> Self:
        known = [material.name for material in self.materials.rows]
        for name in self.rigid.materials:
            _require("Rigid armour lists", name, "Armour materials", known)
        for suit in self.suits.rows:
            if suit.material:
                _require(f"the suit {suit.name} is of", suit.material, "Armour materials", known)
        return self

    @model_validator(mode="after")
    def _wounds_agree(self) -> Self:
        if self.mortal_above <= self.constants.serious_above:
            raise ValueError(
                "one level sooner, a mortal wound would be no harder than a serious one"
            )
        for part in (*self.parts.rows, *self.beast_parts.rows):
            _require(
                f"the {part.name} is wounded as", part.row, "the wound tables", self.damage_rows
            )
        for key, table in self.areas.items():
            known = AREAS["human" if key.startswith("human") else "quadruped"]
            for row in table.rows:
                if row.label not in (*known, ANYWHERE):
                    raise ValueError(
                        f"{table.name} has “{row.label[:40]}”. "
                        f"Write “{ANYWHERE}”, or one of: {', '.join(known)}"
                    )
        return self

    @property
    def mortal_above(self) -> int:
        return self.constants.mortal_above - self.switches.mortal_sooner

    @property
    def damage_rows(self) -> list[str]:
        return self.damage["crush"].keys

    def weapon(self, name: str) -> Weapon | None:
        return self.weapons.named(name) or self.missiles.named(name)

    def part(self, area: str) -> Part:
        return _part(self, area)


@remembered
def _part(rules: Rulebook, area: str) -> Part:
    found = rules.parts.named(part_of(area)) or rules.beast_parts.named(part_of(area))
    assert found
    return found


def shipped_rulebook() -> Rulebook:
    files = (read_toml(f"games/fall/rules/{name}.toml") for name in ("book", "app", "house"))
    return Rulebook.model_validate({key: table for file in files for key, table in file.items()})
