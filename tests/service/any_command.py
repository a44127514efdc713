"""Makes up any of a game's commands from the types of its fields, so that none is forgotten."""

from contextlib import suppress
from types import NoneType, UnionType
from typing import Annotated, Literal, Union, get_args, get_origin

from pydantic import BaseModel, ValidationError

from weregild.core.commands.command import commands_of
from weregild.core.commands.encounters import ResumeFight
from weregild.core.state.house_rules import sections

# Against 1 for each of the rest, so that a fight still moves.
WEIGHTS = {"Attack": 40, "Next": 16, "DeleteEncounter": 0, "NewEncounter": 0.2, "DeleteSheet": 0.2}
PEOPLE = ("who", "other", "opponent", "healer", "pupil", "master", "harmed", "like", "source")
PEOPLE += (
    "ends_on_turn_of",
    "guide",
)
GROUPS = ["company", "scouts", "lookouts", "hunters", "victims", "watchers", "others"]
# For fields that must name a row of a table, a skill or the like: by command, or for any.
WORDS = {
    "Fire.name": ["Torch", "Burning hut or ship"],
    "Acid.name": ["Weak acid"],
    "Asphyxiation.name": ["Drowning"],
    "RollSkill.name": ["Dodge"],
    "RollAbility.name": ["Awe", "Valour"],
    "BuyRank.name": ["Awe", "Swords"],
    "RollFeat.name": ["Dodge"],
    "Adjust.name": ["strength", "Dodge"],
    "Adjust.value": ["3"],
    "route": ["9 wild", "2 border road, 3 hard, 1 dark peril 2, 4", "1 peril 1", "far"],
    "RollDice.dice": ["2d6+1", "feat", "3d"],
    "Give.name": ["Longsword", "Scimitar", "Sword", "Long sword", "Ring mail"],
    "RollHoard.size": ["Lesser", "Marvellous"],
    "patron": ["Balin", "Círdan", "Gandalf", "Tom Bombadil"],
    "area": ["chest", "right forearm", "face"],
    "skill": ["Dodge", "Awareness"],
    "weapon": ["Longsword"],
    "path": [("description",)],
    "AddItem.path": [("tags",)],
    "RemoveItem.path": [("tags", 0)],
    "SetField.value": ["Grim"],
    "AddItem.value": ["Grim"],
    "seconds": [1, 60, 3600],
    "ailment": [""],
    "date": [(2965, 3, 0), (2968, 365, 600)],
    "EveryoneRolls.skill": ["Dodge", "Awareness", "shadow:dread"],
    "difficulty": [],
    "NewEncounter.kind": [],
    "off_hand": [],
    "lineage": [],
}


def any_command(rng, campaign, fight):
    scene = campaign.scene(fight)
    if scene.encounter.stage == "finished" and rng.random() < 0.8:
        return ResumeFight()
    kinds = commands_of(campaign.game)
    (kind,) = rng.choices(list(kinds.values()), [WEIGHTS.get(name, 1) for name in kinds])
    return made_up(rng, scene, kind)


def made_up(rng, scene, kind):
    for _ in range(200):
        with suppress(ValidationError):
            return kind.model_validate(_fields(rng, scene, kind))
    raise AssertionError(f"{kind.id} needs a word or two in WORDS")


def _fields(rng, scene, model):
    command, known = getattr(model, "id", ""), _known(rng, scene)
    if scene.encounter.acting and (command in ("Attack", "Miss") or rng.random() < 0.4):
        known["who"] = [scene.encounter.acting]
    fields = {}
    for name, field in model.model_fields.items():
        words = WORDS.get(f"{command}.{name}", WORDS.get(name))
        typed = get_origin(field.annotation) is Literal
        among = None if typed else known.get(name) if words is None else words
        if among != [] and (field.is_required() or name == "scope" or rng.random() < 0.4):
            fields[name] = rng.choice(among) if among else _any(rng, scene, field.annotation)
    return fields


def _known(rng, scene):
    """By a field's name, what the campaign has that it could hold."""
    members, game = list(scene.encounter.members), scene.game
    someone = scene.character(rng.choice(members))
    sheet = someone.sheet.model_dump(mode="json") | {"home": None}
    return {
        **dict.fromkeys(PEOPLE, members),
        **{name: [rng.sample(members, min(2, len(members)))] for name in GROUPS},
        "template": list(game.bestiary),
        "encounter": [scene.encounter_id],
        "sheet": [sheet],
        "section": list(sections(game.rulebook)),
        "scope": list(game.words.scopes),
        "kind": [effect.kind for effect in someone.state.effects] or ["none"],
        "condition": [],
        "party": [],
    }


def _any(rng, scene, kind):
    origin, parts = get_origin(kind), get_args(kind)
    if origin is Annotated:
        return _any(rng, scene, parts[0])
    if origin in (Union, UnionType):
        return _any(rng, scene, rng.choice(parts))
    if origin is Literal:
        return rng.choice(parts)
    if origin is tuple:
        return [_any(rng, scene, parts[0])]
    if isinstance(kind, type) and issubclass(kind, BaseModel):
        return _fields(rng, scene, kind)
    plain = {bool: [False, True], int: [0, 1, 1, 2, 3, 8, 16], str: ["Held"], NoneType: [None]}
    return rng.choice(plain.get(kind, [{}]))
