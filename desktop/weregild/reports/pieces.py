"""What sheets, cards and the party's page are made of. All of it is text, never markup."""

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import takewhile
from typing import Literal, NamedTuple

from weregild.core.text import unnumbered

# More boxes than this would be too many to cross off one by one.
_MOST_BOXES = 100
_LONG_NAME = 20


class Cell(NamedTuple):
    text: str = ""
    # Follows in small type.
    note: str = ""
    strong: bool = False


Rows = Sequence[Sequence[str | Cell]]


class Tile(NamedTuple):
    label: str
    value: object
    note: str = ""
    # On a blank sheet, in place of the note: how the figure is worked out.
    hint: str = ""


class Track(NamedTuple):
    """Numbered boxes, crossed off from the top, so that the last one clear is the figure now."""

    label: str
    now: int
    most: int
    note: str = ""
    # How many boxes a blank sheet has.
    blank: int = 0
    # For a tally that grows, and so is crossed off from the bottom.
    rising: bool = False

    @property
    def boxes(self) -> list[tuple[int, bool]]:
        """Each box's number, and whether it is crossed off."""
        step = next(n for n in (1, 5, 10, 20, self.most) if self.most <= n * _MOST_BOXES)
        tops = [min(self.most, top) for top in range(step, self.most + step, step)]
        if self.rising:
            return [(top, top <= self.now) for top in tops]
        return [(top, under >= self.now) for under, top in zip([0, *tops], tops, strict=False)]


class Column(NamedTuple):
    title: str
    # A percentage.
    width: float
    align: Literal["left", "center"] = "center"


class Entry(NamedTuple):
    name: Cell = Cell()
    value: Cell = Cell()


class Group(NamedTuple):
    title: str
    entries: Sequence[Entry]
    note: str = ""


class Fact(NamedTuple):
    label: str
    text: str


class Card(NamedTuple):
    tiles: Sequence[Tile]
    tracks: Sequence[Track]
    columns: Sequence[Column]
    attacks: Rows
    facts: Sequence[Fact]


class Figures(NamedTuple):
    """What it takes to fight a combatant from paper."""

    # The health has no label.
    tracks: Sequence[Track]
    arms: Sequence[Fact] = ()
    # Each has a column in the order of battle.
    guards: Sequence[Fact] = ()
    more: Sequence[Fact] = ()


class Hurt(NamedTuple):
    """A wound or a lasting injury, in a few words."""

    text: str
    grave: bool = False
    cause: str = ""
    round: int = 0


class Line(NamedTuple):
    """One hero's part of a row on the party's page."""

    label: str
    cells: Sequence[Cell]
    # Where a row compares the heroes, the highest is picked out.
    rank: float | None = None


def line(label: str, value: object, note: str = "", rank: float | None = None) -> Line:
    return Line(label, [Cell(str(value), note)], rank)


def listed(*parts: str, between: str = ", ") -> str:
    return between.join(filter(None, parts))


def all_of(parts: Sequence[str]) -> str:
    return listed(", ".join(parts[:-1]), *parts[-1:], between=" and ")


def brief(name: str, most: int = 28) -> str:
    """For a name that stands in full elsewhere. A foe keeps the number that tells it apart."""
    last = name.rpartition(" ")[2]
    number = f" {last}" * (last.isdigit() and len(last) <= 3)
    if len(name) <= most:
        return name
    start = name[: most - len(number)]
    return f"{start.rpartition(' ')[0] or start[:-1]}…{number}"


def short_names(names: Collection[str]) -> dict[str, str]:
    """For a page that has each in full once. No two come out alike."""

    def forms(name: str) -> list[str]:
        if len(name) <= _LONG_NAME:
            return [name]
        first, *rest = name.split()
        called = " ".join((first, *takewhile(str.istitle, rest))).rstrip(",")
        fits = len(called) <= _LONG_NAME and name == unnumbered(name)
        cut = brief(name, _LONG_NAME)
        tail = [*unnumbered(name).split()[1:][-1:], name.removeprefix(unnumbered(name)).strip()]
        return [called if fits else cut, cut, listed(f"{first}…", *tail, between=" "), name]

    each = {name: forms(name) for name in names}
    taken = Counter(form for own in each.values() for form in set(own))
    return {name: next((f for f in own if taken[f] == 1), name) for name, own in each.items()}


def capital(text: str) -> str:
    """Unlike `str.capitalize`, leaves the names in it alone."""
    return text[:1].upper() + text[1:]
