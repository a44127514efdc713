"""Our own JSON: every character whole, with the same bytes for the same state."""

import json

from pydantic import TypeAdapter

from weregild.core.world import World

FORMAT = "weregild-characters"
VERSION = 1


def export_json(world: World) -> str:
    """Leaves out the shipped bestiary, and the foes of fights that are over."""
    finished = {key for key, e in world.encounters().items() if e.stage == "finished"}
    conditions = TypeAdapter(world.game.condition_type)
    characters = [
        {
            "id": who,
            "sheet": sheet.model_dump(mode="json"),
            "condition": conditions.dump_python(world.condition(who), mode="json"),
        }
        for who, sheet in world.sheets(archived_too=True).items()
        if sheet.home not in finished
    ]
    whole: dict[str, object] = {
        "format": FORMAT,
        "version": VERSION,
        "game": world.game.id,
        "characters": characters,
    }
    if party := world.party().model_dump(mode="json"):
        whole["party"] = party
    return json.dumps(whole, indent=2, ensure_ascii=False, sort_keys=True) + "\n"
