"""Lists in a cell, such as “Longsword 60/60 1D10+1 [state=broken]; Sling 45”.

A game gives the short notation of each list. Square brackets hold the fields that the notation
has no room for, so any entry can be written whole.
"""

import json
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from pydantic import BaseModel

from weregild.core.errors import Refusal
from weregild.core.state.model import Fields
from weregild.core.state.trait import Holding, Holdings
from weregild.core.validation import checked
from weregild.exchange.roster.cells import is_blank, is_date, squashed, whole_number
from weregild.exchange.rule_fields import Entry, entries, show

M = TypeVar("M", bound=BaseModel)
MOST_ENTRIES, LONGEST_ENTRY, LONGEST_LIST = 500, 400, 500_000

_QUOTED = r'"(?:\\.|[^"\\])*+"'
_SQUARE = rf'\[(?:{_QUOTED}|[^\[\]"\\])*+\]'
_ENTRY = re.compile(rf"(?:{_SQUARE}|\([^()]*+\)|[^;\r\n])++")
# A comma before a figure, or before a weapon's grip, is part of its entry.
_BETWEEN_COMMAS = re.compile(
    rf"(?:{_SQUARE}|\([^()]*+\)|[^,]|,(?=\s*+(?:D?\d|(?:one|two).handed(?! *[a-z]))))++", re.I
)
_DETAILED = re.compile(rf"([^\[\]]*+)({_SQUARE})?")
_DETAIL = re.compile(rf'(?:{_QUOTED}|[^,;"])++')
_BRACKETED = re.compile(r"(.*)\(([^()]*)\)")
_STRAY_FIGURE = re.compile(r"\s-?\d(?!H\b|.hand)|[()]", re.I)


def split(text: str) -> list[str]:
    """At semicolons and line ends, or at commas where it has neither."""
    parts = _ENTRY.findall(text)
    if len(parts) == 1 and ";" not in text:
        parts = _BETWEEN_COMMAS.findall(text)
    return [part.strip() for part in parts if not is_blank(part)]


def bracketed(text: str) -> tuple[str, str]:
    """What comes before the round brackets that end the text, and what is in them."""
    found = _BRACKETED.fullmatch(text)
    return (found[1].strip(), found[2].strip()) if found else (text, "")


def bare_name(text: str, example: str) -> str:
    """A figure left in a name is one that was mistyped, and must not pass unseen."""
    name = text.strip(" ,:")
    if not name or _STRAY_FIGURE.search(re.sub(r"\([^()]*\)", "", name)):
        raise ValueError(f"write it like {example}")
    return name


@cache
def _fields(model: type[BaseModel]) -> dict[str, Entry]:
    """By name, and by the title that the sheet shows."""
    found = entries(model)
    return {squashed(e.title): e for e in found} | {squashed(e.name): e for e in found}


@cache
def _kind(model: type[BaseModel], field: str) -> Any:
    return model.model_fields[field].annotation


def is_text(model: type[BaseModel], field: str) -> bool:
    return _kind(model, field) is str


def field_value(model: type[BaseModel], field: str, text: str) -> Any:
    kind = _kind(model, field)
    if kind is str:
        return text
    return whole_number(text) if kind is int else Entry(model, field).read(text)


def _detail(field: str, value: Any) -> str:
    field = field.replace("_", " ")
    if isinstance(value, bool):
        return field if value else f"not {field}"
    text = "none" if value is None else show(value)
    plain = text == text.strip() and re.fullmatch(r"[\w +\-−/.'’]+", text)
    return f"{field}={text if plain else json.dumps(text, ensure_ascii=False)}"


class Parsed(NamedTuple):
    """An entry's fields: those that its text gives, and those from the tables or a guess."""

    stated: Fields
    usual: Mapping[str, object] = {}


def given(**fields: object) -> Fields:
    """Without those that the text left blank."""
    return {name: value for name, value in fields.items() if value}


class TraitNames(Protocol):
    def named(self, text: str) -> Holdings: ...

    def write(self, holdings: Iterable[Holding]) -> str | None: ...


@dataclass(frozen=True)
class Notation(Generic[M]):
    model: type[M]
    # Takes the text, the entries before it, and a list for what it assumes.
    parse: Callable[[str, Sequence[M], list[str]], Parsed]
    spell: Callable[[M], str]
    name_field: str = "name"
    # For gear that can hold them, as in “Sword 60 [traits=Keen]”.
    traits: TraitNames | None = None

    def read(self, text: str, earlier: Sequence[M], assumed: list[str]) -> tuple[M, set[str]]:
        """The entry, and which of its fields the text states."""
        found = _DETAILED.fullmatch(text)
        if not found:
            raise ValueError("square brackets go in a pair at the end, as in [state=broken]")
        short = " ".join(found[1].split())
        if len(short) > LONGEST_ENTRY:
            raise ValueError("it is too long; put semicolons between entries")
        details = self._details((found[2] or "")[1:-1])
        rest, words = bracketed(short)
        if ticks := self._ticks(words):
            short, details = rest, ticks | details
        guesses: list[str] = []
        stated, usual = self.parse(short, earlier, guesses)
        if self.name_field not in details:
            proviso = ", unless its square brackets say otherwise" if found[2] else ""
            assumed += [guess + proviso for guess in guesses]
        return checked(self.model, {**usual, **stated, **details}), {*stated, *details}

    def _ticks(self, words: str) -> Fields:
        """Round brackets will do for qualities alone, as in “Sword (keen, fell)”."""
        named = [_fields(self.model).get(squashed(word)) for word in words.split(",")]
        ticks = {entry.name: True for entry in named if entry and entry.is_tick}
        return ticks if len(ticks) == len(named) else {}

    def _details(self, text: str) -> Fields:
        known = _fields(self.model)
        details: Fields = {}
        for detail in filter(str.strip, _DETAIL.findall(text)):
            key, equals, value = map(str.strip, detail.partition("="))
            denied = not equals and key.casefold().startswith("not ")
            entry = known.get(squashed(key[4:] if denied else key))
            if entry is None or not (equals or entry.is_tick):
                names = (
                    _detail(e.name, True) + ("" if e.is_tick else "=") for e in entries(self.model)
                )
                raise ValueError(f"“{detail.strip()[:40]}” is not one of {', '.join(names)}")
            if value.startswith('"'):
                try:
                    value = json.loads(value, strict=False)
                except ValueError:
                    raise ValueError(f"check the quotation marks after {key[:40]}=") from None
            if self.traits and entry.name == "traits":
                details["traits"] = self.traits.named(value)
            else:
                details[entry.name] = (
                    field_value(self.model, entry.name, value) if equals else not denied
                )
        return details

    def write(self, items: Iterable[M]) -> str | None:
        earlier: list[M] = []
        written = []
        for item in items:
            written.append(self._written(item, earlier))
            earlier.append(item)
        return "; ".join(written) or None

    def _written(self, item: M, earlier: Sequence[M]) -> str:
        """Reads the short form back, and puts whatever came out differently in brackets."""
        words = " ".join(re.findall(r"[^\W\d_]+", getattr(item, self.name_field)))
        for change in ({}, {self.name_field: words}, {self.name_field: "Unnamed"}):
            short = self.spell(item.model_copy(update=change) if change else item)
            if _stands_alone(short):
                with suppress(ValueError, Refusal):
                    return self._with_details(short, item, earlier)
        return self._with_details("Unnamed", item, earlier)

    def _with_details(self, short: str, item: M, earlier: Sequence[M]) -> str:
        plain = self.read(short, earlier, [])[0]
        details = [
            _detail(key, self.traits.write(value) if self.traits and key == "traits" else value)
            for key, value in item
            if value != getattr(plain, key)
        ]
        return f"{short} [{', '.join(details)}]" if details else short


def _stands_alone(short: str) -> bool:
    loose = re.search(r"[\[\]]", short) or re.search(r"[()]", re.sub(r"\([^()]*\)", "", short))
    odd = not short[:1].isalpha() or squashed(short) == "none" or is_date(short)
    return not loose and not odd and split(short) == [short]


def noted(model: type[M]) -> Notation[M]:
    """For things with a name and a note: “Rope (fifty feet)”."""

    def parse(text: str, earlier: Sequence[M], assumed: list[str]) -> Parsed:
        name, note = bracketed(text)
        return Parsed({"name": name, **given(note=note)})

    def spell(item: Any) -> str:
        # Any other note goes in the square brackets.
        fits = re.fullmatch(r"[^()\[\]\s]+(?: [^()\[\]\s]+)*", item.note)
        return f"{item.name} ({item.note})" if fits else str(item.name)

    return Notation(model, parse, spell)
