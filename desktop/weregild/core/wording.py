"""How events are worded: the `log.toml` files, and the small language of their templates."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import get_args

from pydantic import BaseModel, ConfigDict, Field

from weregild.core.facts import Fact, Figure, Who, Workings
from weregild.core.numbers import minus, plural, signed
from weregild.core.registry import GAMES
from weregild.core.resources import FOLDER, exists, read_toml
from weregild.core.text import Span, Spans, Tone

_PIECE = re.compile(r"(\{[^{}]+\}|\[|\]|</?[a-z]+>)")
_TONES: dict[str, Tone] = {f"<{tone}>": tone for tone in get_args(Tone)}


class RowWording(BaseModel):
    """How an event reads in a printed table, where that is not as on the board."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    # For a blow, what it is struck with.
    blow: str = ""
    # For any other deed whose sentence has its result in it: the rest, to follow the doer's name.
    does: str = ""
    # In place of `short`.
    result: str | None = None
    # The fact that measures the harm that it does.
    harm: str = ""
    # It comes of the row before it, and so joins that row's results.
    follows: bool = False
    # Bookkeeping, which the table does without.
    left_out: bool = False


class Wording(BaseModel):
    """One event. Any other key is a table of phrases, from which a fact's value picks one."""

    model_config = ConfigDict(extra="allow", frozen=True)
    __pydantic_extra__: dict[str, dict[str, str]] = Field(init=False)

    text: str
    # Its result in a word or two, for the board. With none, the board shows the sentence.
    short: str | None = None
    # The higher comes first in the board's line, and 0 gives way to any other.
    rank: int = 1
    # It is in the board's line however many results outrank it.
    always: bool = False
    # The GM overruled the dice or the rules, which the players learn only if it is `seen`.
    ruling: bool = False
    seen: bool = False
    # It bears on others without naming them, so what follows is as secret as its doer.
    deed: bool = False
    row: RowWording = RowWording()

    @property
    def phrases(self) -> Mapping[str, Mapping[str, str]]:
        return self.__pydantic_extra__


@cache
def wordings(game: str) -> dict[str, Wording]:
    """By event: the shared ones, which are those of no game, and a game's own."""
    path = (GAMES[game].folder if game else FOLDER) / "log.toml"
    own = read_toml(path) if exists(path) else {}
    shared = wordings("") if game else {}
    return shared | {event: Wording.model_validate(entry) for event, entry in own.items()}


@dataclass
class _Writer:
    wording: Wording
    facts: Mapping[str, Fact]
    tone: Tone = "plain"
    workings: bool = False
    figure: bool = False

    def fill(self, template: str, within: tuple[str, ...] = ()) -> Iterator[Span]:
        for piece in filter(None, _PIECE.split(template)):
            if piece in ("[", "]"):
                self.workings = piece == "["
            elif piece in ("<figure>", "</figure>"):
                who = self.facts.get("who")
                self.figure = piece == "<figure>" and isinstance(who, Who) and who.side == "foes"
            elif piece.replace("/", "") in _TONES:
                self.tone = _TONES.get(piece, "plain")
            elif piece.startswith("{"):
                name, _, form = piece[1:-1].partition(":")
                value, table = self.facts.get(name), form or name
                phrases = {} if table in within else self.wording.phrases.get(table, {})
                if "each" in phrases and isinstance(value, tuple):
                    yield from self._each(value, phrases)
                elif phrases:
                    yield from self.fill(_phrase(phrases, value, name), (*within, table))
                else:
                    yield from self._value(value, form)
            else:
                yield self._span(piece, self.tone)

    def _each(self, items: tuple[Fact, ...], phrases: Mapping[str, str]) -> Iterator[Span]:
        for index, item in enumerate(items):
            yield self._span(phrases.get("between", ", ") * bool(index), self.tone)
            parts = enumerate(item if isinstance(item, tuple) else (item,))
            facts = {**self.facts, **{str(number): part for number, part in parts}}
            yield from replace(self, facts=facts).fill(phrases["each"])

    def _value(self, value: Fact, form: str, between: str = ", ") -> Iterator[Span]:
        if isinstance(value, tuple):
            for index, item in enumerate(value):
                yield self._span(between * bool(index), self.tone)
                yield from self._value(item, form, " ")
        elif isinstance(value, Who):
            yield self._span(value.name, "strong")
        elif value is not None:
            yield self._span(_formed(value, form), self.tone)

    def _span(self, text: str, tone: Tone) -> Span:
        return Span(text, "muted" if self.workings else tone, secret=self.workings or self.figure)


def _phrase(phrases: Mapping[str, str], value: Fact, name: str) -> str:
    value = value.value if isinstance(value, Figure) else value
    general = phrases.get("yes", f"{{{name}:plain}}") if value else phrases.get("no", "")
    return phrases.get(str(value), "" if value is True and "yes" not in phrases else general)


def _formed(value: str | int | Figure | Workings, form: str) -> str:
    if isinstance(value, Workings):
        return value.text
    if isinstance(value, Figure):
        total = f"{value.terms} = {minus(value.value)}" if value.modified else value.terms
        forms = {"terms": value.terms, "sum": total, "why": f" ({value.terms})" * value.modified}
        return forms[form] if form in forms else _formed(value.value, form)
    if isinstance(value, str):
        return {"lower": value.lower(), "capital": value[:1].upper() + value[1:]}.get(form, value)
    if form.startswith("#"):
        return plural(value, form[1:])
    return signed(value) if form == "signed" else minus(value)


def worded(template: str, wording: Wording, facts: Mapping[str, Fact]) -> Spans:
    spans: list[Span] = []
    for span in _Writer(wording, facts).fill(template):
        if spans and spans[-1][1:] == span[1:]:
            span = span._replace(text=spans.pop().text + span.text)
        if span.text:
            spans.append(span)
    return tuple(spans)
