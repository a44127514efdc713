"""The parts of a Foundry `tor2e` actor that a sheet has a use for, from any version's export."""

import html
import re
from functools import lru_cache
from typing import Annotated, Any, TypeVar

from pydantic import (
    AfterValidator,
    AliasChoices,
    AliasPath,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    StringConstraints,
    ValidationInfo,
    field_validator,
)
from pydantic_core import PydanticUseDefault

from weregild.core.text import folded_name
from weregild.exchange.pasted_text import clipped, titled
from weregild.exchange.reading import UNNAMED
from weregild.exchange.roster.cells import squashed
from weregild.games.tor.rules.records import Count, Pool, Rank, Score, Small

T = TypeVar("T")
# Before Foundry 14 an effect's way of changing a figure was a number.
_MODES = {"1": "multiply", "2": "add", "3": "downgrade", "4": "upgrade", "5": "override"}
_CARRIED = ("load", "dropped", "equipped")
_ITEM_KEYS = {
    "weapon": (*_CARRIED, "group", "damage", "injury", "skill", "ranged", "twoHandWeapon", "notes"),
    "armour": (*_CARRIED, "group", "protection"),
    "miscellaneous": (*_CARRIED, "quantity"),
    "trait": ("group",),
    "fell-ability": ("cost",),
    "skill": ("value",),
}


def _value(leaf: object) -> object:
    """Foundry wraps most values in an object, and some modules do not."""
    value = leaf.get("value") if isinstance(leaf, dict) else leaf
    if value is None or value in ("", "-", "–", "—"):
        raise PydanticUseDefault
    return value


def _plain(markup: str) -> str:
    text = re.sub(r"(?i)</(?:p|li|h\d|div|tr)>|<br ?/?>", "\n", markup)
    text = re.sub(r"<[^<>]*>|@\w{1,20}\[[^\[\]]*\]\{([^{}]*)\}", r"\1", text)
    lines = html.unescape(re.sub(r"&#\d{9,}", "", text)).splitlines()
    return "\n".join(filter(None, (" ".join(line.split()) for line in lines)))


def _amount(value: object) -> str:
    """An effect's value can be a number, text or anything else."""
    return ascii(value).strip("'")[:20].removesuffix(".0")


@lru_cache(maxsize=512)
def _name(text: str) -> str:
    """The compendium writes its names in capitals, but not what follows in brackets."""
    name, bracket, rest = " ".join(text[:200].replace("\0", "").split()).partition("(")
    return clipped(f"{titled(name)} {bracket}{titled(rest)}".strip(), 70)


Leaf = Annotated[T, BeforeValidator(_value)]
Text = Leaf[Annotated[str, StringConstraints(max_length=200_000)]]
Prose = Annotated[Text, AfterValidator(_plain)]
Keyword = Annotated[Text, AfterValidator(lambda word: folded_name(word[:80]).replace(" ", "-"))]
Title = Annotated[Text, AfterValidator(_name)]
Shift = Leaf[Annotated[int, Field(ge=-10, le=20)]]
_SYSTEM = AliasChoices("system", "data")


def _at(path: str, default: Any = ...) -> Any:
    return Field(default, validation_alias=AliasPath(*path.split(".")))


class Part(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True, defer_build=True)


class Change(Part):
    key: Text = ""
    how: Annotated[Keyword, AfterValidator(lambda mode: _MODES.get(mode, mode))] = Field(
        "add", validation_alias=AliasChoices("type", "mode")
    )
    value: Annotated[str, BeforeValidator(_amount)] = ""


class ActiveEffect(Part):
    name: Title = Field("", validation_alias=AliasChoices("name", "label"))
    disabled: Leaf[bool] = False
    statuses: Leaf[list[Keyword]] = Field(default_factory=list)
    old_status: Text = _at("flags.core.statusId", "")
    changes: list[Change] = Field(
        default_factory=list,
        max_length=100,
        validation_alias=AliasChoices(AliasPath("system", "changes"), "changes"),
    )


Effects = Annotated[list[ActiveEffect], Field(max_length=100)]


class ItemFigures(Part):
    description: Prose = ""
    notes: Prose = ""
    group: Annotated[Text, AfterValidator(squashed)] = ""
    load: Leaf[Small] = 0
    dropped: Leaf[bool] = False
    equipped: Leaf[bool] = True
    quantity: Text = "1"
    damage: Leaf[Small] = 0
    injury: Leaf[Small] = 0
    skill: Leaf[Pool] = 0
    favoured: Leaf[bool] = _at("skill.favoured", False)
    ranged: Leaf[bool] = False
    two_handed: Leaf[bool] = _at("twoHandWeapon", False)
    protection: Leaf[Annotated[int, Field(ge=0, le=10)]] = 0
    cost: Leaf[Small] = 0
    value: Text = ""

    @property
    def kind(self) -> str:
        """Of a piece of armour."""
        return {"head": "helm", "shield": "shield"}.get(self.group, "armour")


class Item(Part):
    name: Title = UNNAMED
    type: Keyword
    system: ItemFigures = Field(default_factory=lambda: ItemFigures(), validation_alias=_SYSTEM)
    effects: Effects = Field(default_factory=list)

    @field_validator("system", mode="before")
    @classmethod
    def _of_its_type(cls, system: object, info: ValidationInfo) -> object:
        """Other types of item may use the same keys for other things."""
        keys = ("description", *_ITEM_KEYS.get(info.data.get("type", ""), ()))
        if not isinstance(system, dict):
            return system
        return {key: system[key] for key in keys if key in system}


class Gauge(Part):
    value: Leaf[Annotated[int, Field(ge=-999, le=999)] | None] = None
    max: Leaf[Count] = 0


class Ranked(Part):
    value: Leaf[Rank] = 0
    favoured: Leaf[bool] = False
    magical: Leaf[bool] = False


class HeroFigures(Part):
    strength: Leaf[Score] = _at("attributes.strength")
    heart: Leaf[Score] = _at("attributes.heart")
    wits: Leaf[Score] = _at("attributes.wits")
    skills: dict[Title, Ranked] = _at("commonSkills", {})
    proficiencies: dict[Title, Ranked] = _at("combatProficiencies", {})
    valour: Ranked = _at("stature.valour", Ranked.model_construct())
    wisdom: Ranked = _at("stature.wisdom", Ranked.model_construct())
    endurance: Gauge = _at("resources.endurance")
    hope: Gauge = _at("resources.hope")
    fatigue: Leaf[Small] = _at("resources.travelLoad", 0)
    shadow: Leaf[Small] = _at("resources.shadow.temporary", 0)
    scars: Leaf[Small] = _at("resources.shadow.shadowScars", 0)
    taint: Leaf[Small] = _at("resources.shadow.taint", 0)
    parry: Leaf[Count] = _at("combatAttributes.parry", 0)
    favoured_armour: Leaf[bool] = _at("combatAttributes.armour.favoured", False)
    injury_days: Leaf[Count] = _at("stateOfHealth.wounded", 0)
    skill_points: Leaf[Count] = _at("skillPoints", 0)
    adventure_points: Leaf[Count] = _at("adventurePoints", 0)
    treasure: Leaf[Annotated[int, Field(ge=0, le=999_999)]] = 0
    culture: Title = _at("biography.culture", "")
    calling: Title = _at("biography.calling", "")
    focus: Title = _at("biography.fellowshipFocus", "")
    title: Title = _at("biography.title", "")
    age: Title = _at("biography.age", "")
    blessing: Title = _at("biography.culturalBlessing", "")
    living: Title = _at("biography.standardOfLiving", "")
    shadow_path: Title = _at("biography.shadowPath", "")
    description: Prose = ""
    background: Prose = _at("history.background", "")
    company: Prose = _at("history.company", "")
    phases: Prose = _at("history.fellowshipPhase", "")
    years: Prose = _at("history.taleOfYears", "")
    notes: Prose = _at("history.notes", "")


class AdversaryFigures(Part):
    level: Leaf[Score] = _at("attributeLevel")
    endurance: Gauge
    might: Gauge = Gauge.model_construct()
    hate: Gauge = Gauge.model_construct()
    hates: Leaf[bool] = _at("isHateMode", True)
    hostile: Leaf[bool] = _at("faction", True)
    parry: Shift = 0
    favoured_armour: Leaf[bool] = _at("armour.favoured", False)
    description: Prose = ""
    occupation: Title = ""


class BystanderFigures(AdversaryFigures):
    """An `npc` has an Attribute Level and Endurance, often left at 0. A `lore` actor has none."""

    level: Leaf[Annotated[int, Field(ge=0, le=20)]] = _at("attributeLevel", 0)
    endurance: Gauge = Gauge.model_construct()
    hates: Leaf[bool] = _at("isHateMode", False)
    hostile: Leaf[bool] = _at("faction", False)


class Actor(Part):
    name: Title = UNNAMED
    items: list[Item] = Field(default_factory=list, max_length=1000)
    effects: Effects = Field(default_factory=list)

    def of_type(self, *types: str) -> list[Item]:
        return [item for item in self.items if item.type in types]

    def has_status(self, status: str) -> bool:
        return any(status in (*e.statuses, e.old_status) for e in self.effects if not e.disabled)


class HeroActor(Actor):
    system: HeroFigures = Field(validation_alias=_SYSTEM)


class AdversaryActor(Actor):
    system: AdversaryFigures = Field(validation_alias=_SYSTEM)


class BystanderActor(AdversaryActor):
    system: BystanderFigures = Field(validation_alias=_SYSTEM)
