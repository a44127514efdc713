"""Reads pasted BRP stat blocks, by finding where each begins and what it is called."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby, takewhile

from weregild.core.state.world import World
from weregild.exchange.accounting import settle
from weregild.exchange.pasted_text import check_length, in_title_case, lines_of, no_block
from weregild.exchange.reading import Reading, check_count
from weregild.exchange.roster.cells import squashed
from weregild.games.brp.readers.characters import Builder, group_size, singular
from weregild.games.brp.readers.gear import Tables
from weregild.games.brp.readers.grids import Row
from weregild.games.brp.readers.patterns import ATTRIBUTE, LABELS, NAMED, Fact
from weregild.games.brp.readers.scanning import rows
from weregild.games.brp.rules.records import ATTRIBUTES

EXAMPLE = "Bandit STR 13 CON 12 SIZ 11 DEX 12, Armour 2, Axe 45/35 1D8+1, Dodge 25%"
_NEEDED = f"A block needs attributes or hit points, as in “{EXAMPLE}”."
_COUNTED = re.compile(rf"\b({ATTRIBUTE}|HP)[ :|]{{1,3}}(?=\d|{ATTRIBUTE})")
# What stands under a name, as in “Type: Undead” or “Human, aged 35”.
_ABOUT = re.compile(r"(?i)^[^,(]*: |^(?:(?:fe)?male|(?:wo|hu)?man|dwarf|elf|hobbit), ")
_IN_FULL = r"Strength|Constitution|Size|Intelligence|Power|Dexterity|Charisma|Appearance"
_SPELT_OUT = re.compile(
    rf"(?im)\b({_IN_FULL})(?=[ :|*\t]{{0,9}}+(?:\d++(?! ?%)|\b(?:{_IN_FULL})|(?<!:)\r?$))"
)
_FORM = re.compile(r"(?i)[ ,(-]*\b(?:(?:in )?[\w-]+ (?:form|shape)|as an? \w+)\W*$")
_NUMBER = re.compile(r"(?i)#?\d+|one|two|three|four|five|six|seven|eight|nine|ten")
_SCORES = frozenset((*ATTRIBUTES, "fault"))
_FIGURES = frozenset(("HP", "Move", "armour", "bonus"))


@dataclass
class _Block:
    facts: list[Fact] = field(default_factory=list)
    keys: set[str] = field(default_factory=set)
    length: int = 0
    # The line from which it has the same text as the other rows of its table.
    shared_from: int = 0

    def add(self, facts: list[Fact]) -> None:
        self.facts += facts
        self.keys.update(fact.key for fact in facts)
        self.length += sum(len(fact.text) + 1 for fact in facts)
        if facts:
            check_length(self.length, facts[0].line)

    def first(self, key: str) -> Fact:
        return next((fact for fact in self.facts if fact.key == key), Fact(key, "", 0))

    def take_title(self) -> Fact | None:
        """What heads its table, or its forms."""
        named = self.first("name").line
        above = [[fact] for fact in self.facts if fact.line < named]
        at = _heading(above)
        return None if at is None else self.facts.pop(self.facts.index(above[at][0]))

    def rename(self, name: Fact) -> None:
        self.facts = [_only_read(f) if f.key == "name" else f for f in self.facts]
        self.facts.append(name._replace(key="name"))

    @property
    def begun(self) -> bool:
        return not self.keys.isdisjoint((*_SCORES, "HP"))

    @property
    def whole(self) -> bool:
        """One figure alone is likelier to be part of a sentence."""
        said = self.keys - {"name", "text", "prose", "row"}
        if self.keys.isdisjoint(_SCORES):
            said -= {"other", "spare", "location"}
        return self.begun and (len(said) > 1 or "fault" in said)


def read(world: World, text: str) -> list[Reading]:
    lines = lines_of(_abbreviated(text), wide_gap="|")
    # Far quicker than scanning. A block may give HP for each of seven hit locations.
    labels = Counter(_COUNTED.findall(text))
    check_count(max([labels.pop("HP", 0) // 8, *labels.values()]))
    blocks: list[_Block] = []
    strays: list[Fact] = []
    for block in _blocks(list(_within_reach(rows(lines)))):
        if block.whole:
            block.facts[:0], strays = strays, []
            blocks.append(block)
            continue
        facts = [Fact("text", fact.printed, fact.line) for fact in block.facts]
        if blocks:
            blocks[-1].add(facts)
        else:
            strays += facts
    if not blocks:
        raise no_block(text, world.game.name, _NEEDED)
    blocks = _with_forms_joined(blocks)
    for end, table in groupby(blocks, lambda block: block.first("row").line):
        if end:
            _share(list(table), end)
    sizes = [group_size(block.facts) for block in blocks]
    check_count(sum(sizes))
    # Each member of a group is built from the whole of its block.
    check_count(sum(len(b.facts) * size for b, size in zip(blocks, sizes, strict=True)) // 30)
    tables = Tables(world)
    groups = [
        [Builder(tables, block.facts, member, size, block.shared_from) for member in range(size)]
        for block, size in zip(blocks, sizes, strict=True)
    ]
    return settle(text, [(group[0], [each.build() for each in group]) for group in groups])


def _only_read(fact: Fact) -> Fact:
    """It is accounted for, but fills no field."""
    return fact._replace(key="shared")


def _abbreviated(text: str) -> str:
    """One such word alone, as in “Size 3”, is likelier to mean something else."""
    if len({word.casefold() for word in _SPELT_OUT.findall(text)}) < 3:
        return text
    return _SPELT_OUT.sub(lambda word: word[0][:3].upper(), text)


def _with_forms_joined(blocks: list[_Block]) -> list[_Block]:
    """A sheet has one form's figures, and the weapons and skills of them all."""

    def whose(block: _Block) -> object:
        name = block.first("name").text
        return _FORM.sub("", name).casefold() if _FORM.search(name) else id(block)

    joined = []
    for _, forms in groupby(blocks, whose):
        first, *others = forms
        joined.append(first)
        for other in others:
            twice, known = (
                first.keys & {"name", *ATTRIBUTES, *LABELS},
                {f.text for f in first.facts},
            )
            text = " ".join(fact.printed for fact in other.facts if fact.key in twice)
            rest = [fact for fact in other.facts if fact.key not in twice]
            first.add([_only_read(fact) if fact.text in known else fact for fact in rest])
            first.add([Fact("form", text, other.first("name").line)])
        name = first.first("name")
        if others and (title := first.take_title() if _FORM.match(name.text) else name):
            first.rename(title._replace(text=_FORM.sub("", title.text)))
    return joined


def _share(table: list[_Block], end: int) -> None:
    """What stands under a table goes to the row that it names, or else to them all."""
    under = [fact for fact in table[-1].facts if fact.line > end]
    table[-1].facts = [fact for fact in table[-1].facts if fact.line <= end]
    check_count(len(under) * len(table) // 30)
    names = [block.first("name") for block in table]
    by_name = {squashed(name.text): [block] for block, name in zip(table, names, strict=True)}
    for _, facts in groupby(under, lambda fact: fact.line):
        line = [*facts]
        lead = squashed(re.split(r"[:(]| has | carries | - ", line[0].text)[0])
        if (named := by_name.get(lead or "?")) and squashed(line[0].text) == lead:
            line[0] = _only_read(line[0])
        is_text = all(fact.key in ("text", "prose") for fact in line)
        for block in named or (table[:1] if is_text else table):
            block.add(line)
            block.shared_from = block.shared_from or end + 1
    if all(_NUMBER.fullmatch(name.text) for name in names) and (title := table[0].take_title()):
        for block, name in zip(table, names, strict=True):
            block.rename(name._replace(text=f"{singular(title.text)} {name.text.lstrip('#')}"))


def _within_reach(found: Iterable[Row]) -> Iterator[Row]:
    """Gives up on a whole book at its first long stretch of prose, without scanning the rest."""
    length = 0
    for row in found:
        length += sum(len(fact.text) + 1 for fact in row)
        if any(fact.key in _SCORES or fact.key == "HP" for fact in row):
            length = 0
        elif row:
            check_length(length, row[0].line)
        yield row


def _blocks(found: list[Row]) -> list[_Block]:
    blocks = [_Block()]
    # Lines of plain text since the last figures: they end one block or head the next.
    loose: list[Row] = []
    for at, row in enumerate(found):
        keys = {fact.key for fact in row}
        if keys <= {"text", "prose"}:
            loose.append(row)
            continue
        block = blocks[-1]
        scores_follow = any(f.key in _SCORES for later in found[at : at + 4] for f in later[:2])
        first = block.keys <= {"text", "prose", "other"} and keys != {"other"}
        opens = block.begun and _opens(block, row, keys, loose, scores_follow=scores_follow)
        if block.begun and (loose or "entry" in block.keys):
            # An unnamed block may start with an attribute that the one before it lacks.
            opens |= not block.keys.isdisjoint(_column_of_scores(found[at : at + 7]))
        # Chances in the text ahead of the first block are not its skills.
        if (
            not block.begun
            and "entry" in block.keys
            and keys & _SCORES
            and "name" not in block.keys
        ):
            opens = "name" in keys or _heading(loose) is not None
        # Rows and forms have names of their own, under a title that they share.
        several = "row" in keys or _FORM.match(row[0].text)
        title = _heading(loose) if (first or opens) and (several or "name" not in keys) else None
        if title is not None and "name" not in keys:
            loose[title] = [loose[title][0]._replace(key="name")]
        cut = len(loose) if title is None else title
        block.add([fact for line in loose[:cut] for fact in line])
        if opens:
            blocks.append(_Block())
            check_count(len(blocks))
        blocks[-1].add([fact for line in (*loose[cut:], row) for fact in line])
        loose = []
    if blocks[-1].begun:
        blocks[-1].add([fact for line in loose for fact in line])
    return blocks


def _column_of_scores(coming: list[Row]) -> list[str]:
    return [row[0].key for row in takewhile(lambda row: row and row[0].key in _SCORES, coming)]


def _opens(
    block: _Block, row: Row, keys: set[str], loose: list[Row], *, scores_follow: bool
) -> bool:
    if row[0].key == "entry":
        return False
    again = keys & block.keys
    if keys & _SCORES:
        named = "name" in keys and not block.keys.isdisjoint(_SCORES | {"entry"})
        return bool(again & _SCORES) or named or (bool(loose) and "entry" in block.keys)
    named = "name" in keys or (bool(keys & _FIGURES) and _heading(loose) is not None)
    if "HP" in again:
        return named or (scores_follow and bool(loose))
    finished = bool(again & _FIGURES) or "entry" in block.keys
    return named and finished and (scores_follow or "name" in keys)


def _heading(loose: list[Row]) -> int | None:
    """The last line that looks most like a name."""
    ranked = []
    for at in range(max(0, len(loose) - 40), len(loose)):
        text = loose[at][0].text if loose[at] and loose[at][0].key == "text" else ""
        name = re.split(r"[,(]| - ", NAMED.sub("", text), maxsplit=1)[0].strip()
        wordy = len(name) > 60 or len(name.split()) > 7
        if wordy or name.endswith(":") or not re.fullmatch(r"(?:\W?[^\W\d]|\d+\.? \w)[^+=]*", name):
            continue
        if not text.endswith((".", "!", "?", ";")) or (name.isupper() or in_title_case(text)):
            rank = bool(NAMED.match(text)), not _ABOUT.search(text), in_title_case(name)
            ranked.append(((*rank, not name[0].islower(), not text.endswith(".")), at))
    return max(ranked)[1] if ranked else None
