"""The rulebook's sections for the Company and the Fellowship Phase."""

from typing import Annotated, Literal

from pydantic import Field

from weregild.core.state.model import Model, Name, Phrase
from weregild.core.state.rule_tables import Sourced
from weregild.games.tor.rules.records import Small

Few = Annotated[int, Field(ge=0, le=10)]
Days = Annotated[int, Field(ge=1, le=366)]
Benefit = Literal["none", "combat roll", "Shadow test", "reroll", "visit", "intervenes"]


class Patron(Model):
    name: Name = Field(title="Patron")
    bonus: Few = Field(0, title="Fellowship", description="Added to the pool")
    benefit: Benefit = Field("none", title="Benefit", description="What the program applies")
    about: Phrase = Field("", title="In words")


class EyeRules(Sourced):
    watching: bool = Field(
        title="Play with the Eye of Mordor", description="Eye Awareness is then counted, in secret"
    )
    dwarves: Few = Field(title="It starts at this with a Dwarf")
    elves: Few = Field(title="With an Elf or a Ranger")
    high_elves: Few = Field(title="With a High Elf", description="Sources give 2 or 3")
    renowned_valour: Annotated[int, Field(ge=1, le=6)] = Field(
        title="Valour at which a hero adds 1"
    )
    famous_gear: Few = Field(title="Each famous piece adds", description="Sources give 1 or 2")
    border: Small = Field(title="Hunt threshold in a Border Land")
    wild: Small = Field(title="In a Wild Land")
    dark: Small = Field(title="In a Dark Land")


class HuntModifier(Model):
    name: Name = Field(title="Circumstance")
    shift: Annotated[int, Field(ge=-20, le=20)] = Field(0, title="Added to the threshold")


class ShadowAmount(Model):
    points: Annotated[int, Field(ge=1, le=20)] = Field(1, title="Shadow")
    dread: Phrase = Field("", title="Dread")
    misdeed: Phrase = Field("", title="Misdeed")


class Hoard(Model):
    name: Name = Field(title="Hoard")
    dice: Annotated[int, Field(ge=1, le=10)] = Field(1, title="D6 of Treasure for each hero")
    feat_dice: Few = Field(2, title="Feat dice for finds")


class Find(Model):
    name: Name = Field(title="Find")
    highest: Annotated[int, Field(ge=1, le=6)] = Field(6, title="On a D6 of up to")
    greed: Few = Field(1, title="Shadow (Greed)")


class HoardRules(Sourced):
    greed: Literal["found on an Eye", "in a tainted hoard"] = Field(
        title="A find brings Greed if it is", description="Sources differ"
    )


class Undertaking(Model):
    name: Name = Field(title="Undertaking")
    free_for: Phrase = Field("", title="Free for", description="A calling")
    yule: bool = Field(False, title="Only at Yule")
    about: Phrase = Field("", title="What it does")


class PhaseRules(Sourced):
    least_days: Days = Field(title="It lasts at least, days")
    most_days: Days = Field(title="It lasts at most, days", description="A season")
    phases_a_year: Annotated[int, Field(ge=1, le=12)] = Field(
        title="Phases in a year", description="With no date set, the last is taken for Yule"
    )
    scar_cost: Small = Field(title="Adventure points to heal a scar")
    most_for_heir: Small = Field(title="Most points for an heir at one Yule")
    heir_ready: Small = Field(title="An heir can be played at", description="Sources give 10 or 15")
    heir_most: Small = Field(title="An heir’s points stop at")
    heirloom: Small = Field(
        title="The first heirloom comes at", description="The second, at the most"
    )
