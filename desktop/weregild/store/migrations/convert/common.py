"""What is converted alike in every game. Each method gives a new value, and changes none."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Self

Json = dict[str, Any]
Key = tuple[str, str]
# A shelf and an id, with the record before and after.
Change = tuple[str, str, Json | None, Json | None]

_CLOCK = ("seconds", "due", "counts_down", "waits_for", "ends_on_turn_of")
_RECURRENCE = ("dice", "strength", "tally", "until_lifted")
# An amendment's keys begin with an entry's number, and a throw's end with its dice.
_FILED = re.compile(r"(\d+:)?(toggle/.*|.*?/\d+|.*)( .*)?", re.DOTALL)


class Converter:
    def within(self, records: Mapping[Key, Json]) -> Self:
        """The converter for a whole campaign, whose records these were."""
        return self

    def records(self, shelf: str, name: str, record: Json) -> dict[Key, Json]:
        """What one stored record becomes: usually one, though a house rule may become traits."""
        if shelf == "rule":
            return self.house_rule(name, record["changes"])
        kinds = {
            "sheet": self.sheet,
            "condition": self.state,
            "place": self.fight_state,
            "encounter": self.encounter,
        }
        return {(shelf, name): kinds.get(shelf.removeprefix("final_"), dict)(record)}

    def change(
        self, shelf: str, name: str, before: Json | None, after: Json | None
    ) -> Iterator[tuple[Key, Json | None, Json | None]]:
        """One record's part in an undo step."""
        old, new = (self.records(shelf, name, side) if side else {} for side in (before, after))
        return ((key, old.get(key), new.get(key)) for key in old | new)

    def sheet(self, sheet: Json) -> Json:
        return sheet

    def state(self, state: Json) -> Json:
        return {**state, "effects": [self.effect(effect) for effect in state.get("effects", ())]}

    def effect(self, effect: Json) -> Json:
        return {
            **{name: v for name, v in effect.items() if name not in (*_CLOCK, *_RECURRENCE)},
            "clock": {name: effect[name] for name in _CLOCK if name in effect},
            "recurrence": {name: effect[name] for name in _RECURRENCE if name in effect},
        }

    def fight_state(self, fight_state: Json) -> Json:
        return fight_state

    def encounter(self, encounter: Json) -> Json:
        return {**encounter, "kind": "fight"}

    def house_rule(self, section: str, changes: Json) -> dict[Key, Json]:
        return {("rule", section): {"changes": changes}}

    def action(self, draft: Json, encounter: str, changes: Sequence[Change] | None) -> Json:
        """`changes` are its undo data, unconverted. One that is still open has None."""
        return self.draft(draft)

    def draft(self, draft: Json) -> Json:
        """An action with its answers, whether it is finished or still waits on a question."""
        command, arguments = self.command(draft["command"], draft["arguments"])
        script = dict(draft["script"])
        for part in ("answers", "thrown", "standing"):
            script[part] = {self._filed(key): value for key, value in script[part].items()}
        script["reopened"] = [self._filed(key) for key in script["reopened"]]
        return {**draft, "command": command, "arguments": arguments, "script": script}

    def command(self, command: str, arguments: Json) -> tuple[str, Json]:
        if command in ("AddSheet", "AddImprovised"):
            return command, {**arguments, "sheet": self.sheet(arguments["sheet"])}
        if command == "ImportSheets":
            characters = [self.character(incoming) for incoming in arguments["characters"]]
            return command, {**arguments, "characters": characters}
        if command == "SetRules":
            sections = arguments["changes"].items()
            made = [record for old in sections for record in self.house_rule(*old).items()]
            return command, {
                "changes": {key: new["changes"] for (shelf, key), new in made if shelf == "rule"},
                "traits": [new for (shelf, _), new in made if shelf == "trait"],
            }
        return command, arguments

    def character(self, character: Json) -> Json:
        """As a JSON file holds one, and as an import does."""
        new = {**character, "sheet": self.sheet(character["sheet"])}
        if character.get("condition"):
            new["condition"] = self.state(character["condition"])
        return new

    def question(self, key: str) -> str:
        """The key that an answer is filed under: “who/purpose/1”, or “toggle/purpose”."""
        return key

    def _filed(self, key: str) -> str:
        parts = _FILED.fullmatch(key)
        assert parts
        return f"{parts[1] or ''}{self.question(parts[2])}{parts[3] or ''}"
