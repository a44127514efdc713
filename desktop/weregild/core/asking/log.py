"""A line of the log: an event, with its facts and who may know of it."""

from collections.abc import Sequence
from dataclasses import field
from enum import Enum
from typing import Any, Literal, cast

from weregild.core.asking.questions import Rolled
from weregild.core.facts import Fact, Figure, Who, Workings, result_of, within
from weregild.core.memo import quick_value
from weregild.core.numbers import Number
from weregild.core.state.character import Character
from weregild.core.text import Span, Spans
from weregild.core.wording import Wording, worded, wordings

_RULING = Span("Ruling: ", "info", secret=True)
_One = bool | int | str | Enum | Character | Number | Rolled[Any] | None
# What a rule may give as a fact.
Detail = _One | Sequence[_One | Sequence[_One]]


@quick_value
class Line:
    encounter: str
    round: int
    # Only for a line from format 0001, which kept words and not events.
    words: Spans = ()
    secret: bool = False
    # For a line written while time passed outside a fight, when it was.
    moment: str = ""
    # What an amendment leaves behind: the line as it used to be, or a note of the change.
    trace: Literal["", "struck", "note"] = ""
    game: str = ""
    event: str = ""
    # Among them `who` did it, and to `whom`.
    facts: dict[str, Fact] = field(default_factory=dict)
    # Which part of its action it is in: the deed itself, or a thing that falls due after it.
    beat: int = 0
    # It bears on others without naming them, so its beat is as secret as its doer.
    deed: bool = False
    # The id of the phase, in a running fight. It only labels the line on paper.
    phase: str = field(default="", compare=False)

    def __post_init__(self) -> None:
        if not (self.words or self.event in wordings(self.game)):
            raise ValueError(f"no such event: {self.event}")

    @property
    def people(self) -> list[Who]:
        """Those whom it is about, which is not everyone in a list."""
        return list({f.id: f for f in self.facts.values() if isinstance(f, Who)}.values())

    @property
    def texts(self) -> list[str]:
        """The facts that the GM may have typed, and in which a name may be."""
        return [fact for fact in within(self.facts.values()) if isinstance(fact, str)]

    @property
    def result(self) -> object:
        """What an amendment compares."""
        results = ((name, result_of(fact)) for name, fact in self.facts.items())
        return self.event, {name: result for name, result in results if result}

    @property
    def wording(self) -> Wording:
        return wordings(self.game)[self.event]

    @property
    def spans(self) -> Spans:
        """The whole sentence, as it is worded today."""
        if self.words:
            return self.words
        wording = self.wording
        return (_RULING,) * wording.ruling + worded(wording.text, wording, self.facts)


# The lines of each action that stands, oldest first.
Actions = Sequence[Sequence[Line]]


def event_line(event: str, where: str, game: str = "", /, **details: Detail) -> Line:
    """Who may know of it is settled here, so that no rewording can let a secret out."""
    facts = {name: fact(name, detail) for name, detail in details.items() if detail is not None}
    wording = wordings(game)[event]
    secret = wording.ruling and not wording.seen
    return Line(where, 0, secret=secret, game=game, event=event, facts=facts, deed=wording.deed)


def is_unseen(character: Character) -> bool:
    """The players know of a hero on the bench. Anyone else there is waiting in the wings."""
    fight = character.fight
    return fight.hidden or (fight.standing == "bench" and character.sheet.kind != "hero")


def fact(name: str, detail: Detail) -> Fact:
    if isinstance(detail, Character):
        return Who(detail.id, detail.name, detail.fight.side, is_unseen(detail))
    if isinstance(detail, Rolled):
        faces = detail.faces
        return Workings(str(detail), faces, detail.roll.brief(faces) if faces else "")
    if isinstance(detail, Number):
        return Figure(detail.value, detail.explain(), detail.modified)
    if isinstance(detail, Enum):
        return detail.name.lower()
    if isinstance(detail, str):
        return Workings(detail) if detail and name.endswith("roll") else detail
    if isinstance(detail, Sequence):
        return cast(Fact, tuple(fact(name, cast(Detail, item)) for item in detail))
    return detail
