"""A trait while it is edited. It is saved whenever it is whole, and kept aside when it is not."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import cast

from pydantic import BaseModel, JsonValue, ValidationError
from pydantic_core import to_jsonable_python

from weregild.core.commands.house_rules import SaveTrait
from weregild.core.errors import WeregildError
from weregild.core.state.scene import NO_ENCOUNTER
from weregild.core.state.trait import Trait
from weregild.core.traits.checking import BadTrait
from weregild.exchange.reading import fault_in
from weregild.ui.session import Session
from weregild.ui.widgets.unfinished import kept

Data = dict[str, JsonValue]
Path = tuple[str | int, ...]
_PLACES = {
    "changes": "change",
    "reactions": "reaction",
    "reminders": "reminder",
    "oddities": "special rule",
    "steps": "step",
    "pass": "step",
    "fail": "step",
}
_LACKS = {
    ("steps", "it must hold at least 1"): "it needs a step",
    ("text", "it is missing"): "it needs its words",
    ("text", "it cannot be empty"): "it needs its words",
}
_PLAINER = {
    r"(this game has no “.*?” there)\..*": r"\1",
    r"(it does nothing)\..*": r"\1",
    r"takes .*, and nothing else": "cannot be changed in that way, so pick another",
    r"a score \(.*?\)": "a score",
    "a parameter": "a setting",
    "“params”": "settings",
    "with “cost” or “ask”": "that costs something or that you judge",
}


def half_made(session: Session, trait: Trait) -> bool:
    left = kept(session.host, f"trait/{trait.id}").get()
    return bool(left) and left[0] == trait.model_dump_json(exclude_defaults=True)


class Draft:
    def __init__(self, session: Session, key: str, edited: Callable[[], object]) -> None:
        self.session, self.key, self.edited = session, key, edited
        self._kept = kept(session.host, f"trait/{key}")
        saved = session.campaign.world.traits[key]
        self._saved = saved.model_dump_json(exclude_defaults=True)
        text, self.fault = self._saved, ""
        # What was saved since, as by an undo, outranks what was left half made.
        match self._kept.get():
            case (self._saved, text, fault):
                self.fault = fault
        self.data: Data = json.loads(text if self.fault else self._saved)

    def save(self) -> None:
        try:
            self.session.submit(SaveTrait(trait=Trait.model_validate(self.data)), NO_ENCOUNTER)
        except ValidationError as error:
            self._keep(*fault_in(self.data, error))
        except BadTrait as bad:
            self._keep(bad.field, bad.why)
        except WeregildError as error:
            self._keep("", str(error).removesuffix("."))
        else:
            self._kept.forget()
        self.edited()

    def discard(self) -> None:
        self._kept.forget()
        self.edited()

    def _keep(self, where: str, why: str) -> None:
        """In the page's own words, where a file's refusal would name fields and ids."""
        words = self.session.game.words
        labels = {key: target.label for key, target in words.targets.items()}
        for pattern, plain in _PLAINER.items():
            why = re.sub(pattern, plain, why)
        why = re.sub(r"(?<=“)\$?(\w+)(?=”)", lambda word: labels.get(word[1], word[1]), why)
        why = _LACKS.get((where.rpartition(" ")[2], why), why)
        places = (f"{_PLACES[p]} {n}" for p, n in re.findall(r"(\w+) (\d+)", where) if p in _PLACES)
        place = ", ".join(places) or where.partition(",")[0]
        fault = f"{place.capitalize()}: {why}." if place else f"{why}."
        self._kept.put(self._saved, json.dumps(self.data), fault)


@dataclass(frozen=True)
class Part:
    """The trait itself, or a change, a step or the like within it."""

    draft: Draft
    model: type[BaseModel]
    path: Path = ()
    # Tells its controls from those of the same part, where that is shown twice.
    within: tuple[object, ...] = ()

    @property
    def data(self) -> Data:
        found: JsonValue = self.draft.data
        for step in self.path:
            found = found[int(step)] if isinstance(found, list) else cast(Data, found)[str(step)]
        return cast(Data, found)

    def key(self, *more: object) -> tuple[object, ...]:
        return (*self.within, self.draft.key, *self.path, *more)

    def _stored(self, field: str) -> str:
        about = self.model.model_fields.get(field)
        return (about and about.alias) or field

    def default(self, field: str) -> JsonValue:
        about = self.model.model_fields.get(field)
        if about is None or about.is_required():
            return None
        return cast(JsonValue, to_jsonable_python(about.get_default(call_default_factory=True)))

    def __getitem__(self, field: str) -> JsonValue:
        return self.data.get(self._stored(field), self.default(field))

    def has(self, field: str) -> bool:
        return self[field] != self.default(field)

    def items(self, field: str) -> list[JsonValue]:
        value = self[field]
        return list(value) if isinstance(value, list) else []

    def table(self, field: str) -> Data:
        value = self[field]
        return dict(value) if isinstance(value, dict) else {}

    def part(self, field: str, model: type[BaseModel], *place: int) -> "Part":
        return Part(self.draft, model, (*self.path, self._stored(field), *place), self.within)

    def parts(self, field: str, model: type[BaseModel]) -> list["Part"]:
        return [self.part(field, model, place) for place in range(len(self.items(field)))]

    def put(self, field: str, value: JsonValue) -> None:
        self.update({field: value})

    def update(self, fields: Data) -> None:
        """None takes a field back to its default."""
        data = self.data
        for field, value in fields.items():
            if value is None:
                data.pop(self._stored(field), None)
            elif value != self[field]:
                data[self._stored(field)] = value
        self.draft.save()

    def append(self, field: str, value: JsonValue) -> None:
        self.put(field, [*self.items(field), value])

    def replace(self, field: str, place: int, value: JsonValue) -> None:
        """None takes the item out."""
        items = self.items(field)
        items[place : place + 1] = [] if value is None else [value]
        self.put(field, items)
