"""A rulebook's fields as the GM reads and types them."""

import re
from dataclasses import dataclass
from types import NoneType, UnionType
from typing import Annotated, Literal, Union, get_args, get_origin

from pydantic import BaseModel, BeforeValidator
from pydantic_core import to_jsonable_python

from weregild.core.dice import DiceText
from weregild.core.text import folded_name
from weregild.core.validation import title_of

_NOTHING = ("", "-", "–", "—", "none")
_YES, _NO = ("yes", "y", "true", "x", "on", "1"), ("no", "n", "false", "off", "0")


def _members(annotation: object) -> list[object]:
    origin = get_origin(annotation)
    if origin is Annotated:
        return _members(get_args(annotation)[0])
    if origin in (Union, UnionType):
        return [member for arg in get_args(annotation) for member in _members(arg)]
    return [annotation]


def _choices(annotation: object) -> tuple[str, ...]:
    literals = (m for m in _members(annotation) if get_origin(m) is Literal)
    return tuple(choice for literal in literals for choice in get_args(literal))


def show(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, dict):
        nested = any(isinstance(item, tuple | list) for item in value.values())
        pairs = (f"{key}{':' * nested} {show(item)}" for key, item in value.items())
        return ("; " if nested else ", ").join(pairs)
    if isinstance(value, tuple | list):
        items = [show(item) for item in value]
        return ("; " if any("," in item for item in items) else ", ").join(items)
    return "" if value is None else str(value)


def _items(text: str) -> list[str]:
    return [item.strip() for item in text.split(";" if ";" in text else ",") if item.strip()]


def _read(annotation: object, text: str) -> object:
    """Whatever cannot be read is passed on as typed, for the model to refuse."""
    text, members = text.strip(), _members(annotation)
    kind, args = get_origin(members[0]) or members[0], get_args(members[0])
    blank = text.casefold() in _NOTHING
    if known := [c for c in _choices(annotation) if c.casefold() == text.casefold()]:
        return known[0]
    if blank and NoneType in members:
        return None
    if kind is bool:
        return (
            True if text.casefold() in _YES else False if blank or text.casefold() in _NO else text
        )
    if kind is int:
        return text.replace("−", "-").replace("–", "-").removesuffix("%").replace(" ", "")
    if kind is tuple:
        return [] if blank else [_read(args[0], item) for item in _items(text)]
    if kind is dict:
        nested = get_origin(_members(args[1])[0]) is tuple
        parts = [] if blank else filter(str.strip, text.split(";")) if nested else _items(text)
        pairs = (re.split(r"[\s:=]+", part.strip(), maxsplit=1) for part in parts)
        return {_read(args[0], key): _read(args[1], "".join(rest)) for key, *rest in pairs}
    return text


@dataclass(frozen=True)
class Entry:
    """One field of a model."""

    model: type[BaseModel]
    name: str

    @property
    def title(self) -> str:
        return title_of(self.model, self.name)

    @property
    def about(self) -> str:
        return self.model.model_fields[self.name].description or ""

    @property
    def required(self) -> bool:
        return self.model.model_fields[self.name].is_required()

    @property
    def default(self) -> object:
        field = self.model.model_fields[self.name]
        if self.required:
            return None
        return to_jsonable_python(field.get_default(call_default_factory=True))

    @property
    def _annotation(self) -> object:
        return self.model.model_fields[self.name].annotation

    @property
    def kinds(self) -> list[object]:
        """The types that it can be."""
        return _members(self._annotation)

    @property
    def items(self) -> tuple[str, ...]:
        """What a list can hold, where that is closed."""
        return _choices(next(iter(get_args(self.kinds[0])), None))

    @property
    def is_tick(self) -> bool:
        return self._annotation is bool

    @property
    def choices(self) -> tuple[str, ...]:
        found = _choices(self._annotation)
        return ("", *found) if found and NoneType in _members(self._annotation) else found

    @property
    def hint(self) -> str:
        """What to type, for a field that has no description."""
        first = _members(self._annotation)[0]
        kind, args = get_origin(first) or first, get_args(first)
        if kind is tuple:
            return ", ".join(_choices(args[0])) or "With commas between"
        if kind is dict:
            return ", ".join(f"{key} 2" for key in _choices(args[0])[:2])
        dice = DiceText in get_args(self.model.model_fields[self.name].annotation)
        return "Dice or a number" if dice else show(self.default)

    def answers_to(self, name: str) -> bool:
        return folded_name(name) in (folded_name(self.name), folded_name(self.title))

    def read(self, given: object) -> object:
        if not isinstance(given, str):
            return to_jsonable_python(given)
        metadata = self.model.model_fields[self.name].metadata
        if any(isinstance(item, BeforeValidator) for item in metadata):
            return given  # The field reads text for itself.
        value = _read(self._annotation, given)
        left_out = given.strip() in _NOTHING[:-1] and value is not None and not self.is_tick
        return self.default if left_out and not self.required else value


def entries(model: type[BaseModel], *but: str) -> list[Entry]:
    return [Entry(model, name) for name in model.model_fields if name not in but]
