"""A log as a table: a row for each thing that was done, with what came of it."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from weregild.core.asking.log import Actions, Line
from weregild.core.facts import Figure, Who, Workings
from weregild.core.text import Span, Spans, joined, plain
from weregild.core.views.headlines import bare, person
from weregild.core.wording import worded

# Gives words as their reader may know them.
Say = Callable[[Spans], Spans]
_MOST_RESULTS = 3
# The highest rank of a result that changes nothing, such as “blocked”.
_SLIGHT = 3
# Format 0001 kept only words. These follow a name.
_OLD_ASIDE = re.compile(
    r" (takes \w+ stance|changes to .*|passes the turn|takes no action|is taken off the board)\."
)
_OLD_BLOW = re.compile(r" (?:ripostes and )?(?:hits|misses) .+ with ([^:]+)| (\w+) at .+")
_OLD_WARDED = re.compile(r" ((?:barely )?(?:parri|dodg|block))e?s\b")
_OLD_POINTS = re.compile(r" (?:takes ([0-9]+):|loses ([0-9]+) (?:Endurance|hit point))")


class Harm(NamedTuple):
    to: Who
    # None in a game that counts wounds and not points.
    points: int | None


class Result(NamedTuple):
    # Whom it befell, unless that goes without saying.
    of: str
    words: Spans
    rank: int = 1
    # It is the harm in points.
    is_figure: bool = False


@dataclass
class Deed:
    round: int
    # The id of the phase of a fight, or when it was in any other episode.
    phase: str
    moment: str
    # Its first sentence, without the workings.
    sentence: Spans
    doer: Who | None = None
    target: Who | None = None
    # Their names, as the reader knows them.
    who: str = ""
    whom: str = ""
    # For a blow, what it was struck with.
    blow: str = ""
    dice: str = ""
    results: list[Result] = field(default_factory=list)
    harms: list[Harm] = field(default_factory=list)
    # A line that the GM wrote.
    own: bool = False

    @property
    def does(self) -> str:
        """To follow the doer's name."""
        if self.blow:
            return f"{self.blow} at {self.whom}" if self.whom else self.blow
        text = plain(self.sentence).strip()
        if self.own:
            return text
        text = text.removeprefix(self.who).removeprefix("’s").lstrip(" :,") if self.who else text
        return (text[:1].upper() + text[1:]).removesuffix(".")

    def told(self, *, figures: bool = True) -> Spans:
        kept = (result for result in self.results if figures or not result.is_figure)
        each = (
            (of, joined((result.words for result in own), ", "))
            for of, own in groupby(kept, lambda result: result.of)
        )
        parts = (
            (Span(f"{names}: " * bool(names)), *words)
            for (_, words), alike in groupby(each, lambda pair: (bool(pair[0]), pair[1]))
            for names in [", ".join(of for of, _ in alike)]
        )
        return tuple(span for span in joined(parts, "; ") if span.text)

    @property
    def grave(self) -> bool:
        return any(span.tone == "harm" for span in (*self.sentence, *self.told()))

    @property
    def in_vain(self) -> bool:
        """A blow that came to nothing."""
        marked = any(span.tone in ("warn", "harm") for span in self.told())
        weighty = any(result.rank > _SLIGHT for result in self.results)
        return bool(self.blow) and not (self.harms or marked or weighty)


def deeds(log: Actions, say: Say = bare, *, workings: bool = True) -> list[Deed]:
    found: list[Deed] = []
    for action in log:
        before = len(found)
        for _, beat in groupby((line for line in action if not line.trace), lambda x: x.beat):
            for old, group in groupby(beat, lambda line: bool(line.words)):
                lines = [line for line in group if bare(say(line.spans))]
                for own in _old_parted(lines) if old else _parted(lines):
                    if old:
                        found += _from_words(own, say)
                    elif found[before:] and all(line.wording.row.follows for line in own):
                        found[-1].results += [r for x in own for r in _results(found[-1], x, say)]
                    else:
                        found.append(_deed(own, say, workings=workings))
    return found


def _parted(lines: Sequence[Line]) -> list[list[Line]]:
    """An event with no short form has a row to itself."""
    rows: list[list[Line]] = []
    open_: list[Line] | None = None
    for line in lines:
        row = line.wording.row
        if row.left_out:
            continue
        if line.wording.short is None and row.result is None and not row.blow:
            rows.append([line])
        elif open_ is None or _begins_another(open_, line):
            rows.append(open_ := [line])
        else:
            open_.append(line)
    return rows


def _begins_another(lines: Sequence[Line], line: Line) -> bool:
    """A roll that only follows the spending of Hope does not. The same for someone else does."""
    if line.wording.row.blow or (line.deed and _roll([line])):
        return any(x.wording.row.blow or x.wording.row.harm or x.deed for x in lines)
    return line.event == lines[0].event and line.people != lines[0].people


def _roll(lines: Sequence[Line]) -> Workings | None:
    facts = (line.facts.get("roll") for line in lines)
    return next((fact for fact in facts if isinstance(fact, Workings)), None)


def _named(who: Who | None, say: Say) -> str:
    return plain(say((Span(who.name, "strong"),))) if who else ""


def _fill(template: str, line: Line, say: Say) -> Spans:
    return bare(say(worded(template, line.wording, line.facts)))


def _headship(line: Line) -> tuple[bool, ...]:
    """The least is the line that says what was done."""
    wording = line.wording
    return not wording.row.blow, not line.deed, not wording.short, wording.ruling


def _deed(lines: Sequence[Line], say: Say, *, workings: bool) -> Deed:
    head = min(lines, key=_headship)
    doer, target = person(head, "who"), person(head, "whom")
    sentence, who = bare(say(head.spans)), _named(doer, say)
    if does := head.wording.row.does:
        sentence = _fill(f"{{who}} {does}", head, say)
    deed = Deed(head.round, head.phase, head.moment, sentence, doer, target)
    deed.own = head.event == "own_line"
    deed.blow = plain(_fill(head.wording.row.blow, head, say))
    deed.who = who if deed.blow or _is_subject(who, sentence) else ""
    deed.whom = _named(target, say)
    if workings and (roll := _roll([head, *lines])):
        deed.dice = roll.brief or roll.text.partition(" = ")[0]
    results: list[Result] = []
    for line in lines:
        row, subject = line.wording.row, person(line, "who")
        if row.harm and subject:
            amount = line.facts.get(row.harm)
            amount = amount.value if isinstance(amount, Figure) else amount
            deed.harms.append(Harm(subject, amount if isinstance(amount, int) else None))
        if line is not head or deed.blow or does:
            results += _results(deed, line, say)
    deed.results = _chief(results)
    if workings and any(x.wording.ruling and x.wording.short == "" for x in lines if x is not head):
        deed.results.append(Result("", (Span("by a ruling", "muted"),)))
    return deed


def _is_subject(name: str, sentence: Spans) -> bool:
    """Not in “Orc 1 to Orc 3 arrive”."""
    text = plain(sentence)
    return text.startswith(name) and not text.removeprefix(name).startswith((" and ", " to "))


def _results(deed: Deed, line: Line, say: Say) -> Iterator[Result]:
    wording, subject = line.wording, person(line, "whom") or person(line, "who")
    row, obvious = wording.row, deed.target or deed.doer
    of = _named(subject, say) * bool(subject and not (obvious and subject.id == obvious.id))
    if row.result is not None and not (row.harm or row.follows):
        of = ""
    if row.harm and (points := deed.harms[-1].points) is not None:
        yield Result(of, (Span(f"−{points}"),), is_figure=True)
    if words := _fill(wording.short or "" if row.result is None else row.result, line, say):
        yield Result(of, words, wording.rank + 10 * wording.always)


def _chief(results: Sequence[Result]) -> list[Result]:
    """Each one's harm, and then the rest as they came. A plain “hit” gives way to anything else."""
    kept: list[Result] = []
    for of in dict.fromkeys(result.of for result in results):
        figures = [r for r in results if r.of == of and r.is_figure]
        spoken = [r for r in dict.fromkeys(results) if r.of == of and not r.is_figure]
        marked = [r for r in spoken if r.rank or any(span.tone != "plain" for span in r.words)]
        best = sorted(marked, key=lambda result: -result.rank)[:_MOST_RESULTS]
        kept += [*figures, *(r for r in spoken if r in best)] or spoken[-1:]
    return kept


def _old_parted(lines: Sequence[Line]) -> list[list[Line]]:
    """A riposte was logged with the blow that it answered."""
    rows: list[list[Line]] = []
    struck = False
    for line in lines:
        blow = bool(_OLD_BLOW.match(_after_name(line.spans)))
        if not rows or (blow and struck):
            rows.append([])
        rows[-1].append(line)
        struck |= blow
    return rows


def _from_words(lines: Sequence[Line], say: Say) -> Iterator[Deed]:
    """Its first line and its harm, or with no harm, its last line."""
    sentences = [
        (line, words)
        for line in lines
        for words in [bare(say(line.spans))]
        if not (line.secret and words[0].text.startswith("Ruling:"))
        and not (_OLD_ASIDE.fullmatch(_after_name(words)) or plain(words) == "The fight ends.")
    ]
    # Hope and Wyrd are spent before the roll that is the action.
    while len(sentences) > 1 and _after_name(sentences[0][1]).startswith(" spends "):
        del sentences[0]
    if not sentences:
        return
    (head, first), *rest = sentences
    names = [span.text for span in first if span.tone == "strong"]
    deed = Deed(head.round, "", head.moment, first, person(head, "who"), person(head, "named 1"))
    deed.who = names[0] if names and _is_subject(names[0], first) else ""
    deed.whom = names[1] if len(names) > 1 else ""
    if failed := _old_failure(first, [words for _, words in rest]):
        deed.blow, deed.results = failed[0], [Result("", (Span(failed[1]),))]
        yield deed
        return
    harm = [(words, told) for _, words in rest if (told := _old_harm(words))]
    last = [(words, (Span(_clause(words)),)) for _, words in rest[-1:]]
    for words, told in harm or last:
        named = words[0].text if words[0].tone == "strong" else ""
        deed.results.append(Result(named * (named != (deed.whom or deed.who)), told))
    yield deed


def _old_failure(first: Spans, rest: Sequence[Spans]) -> tuple[str, str] | None:
    """For a blow that only missed or was warded off: what it was, and how it failed."""
    said = _after_name(first)
    if rest[1:] or not (blow := _OLD_BLOW.fullmatch(said)):
        return None
    what = (blow[1] or blow[2]).removesuffix(".").capitalize()
    if not rest:
        return (what, "miss") if " misses " in said else None
    warded = _OLD_WARDED.match(_after_name(rest[0]))
    return (what, f"{warded[1]}ed") if warded else None


def _old_harm(words: Spans) -> Spans:
    said = _after_name(words)
    marked = (s.text.strip(" .").removeprefix(", and ") for s in words if s.tone == "harm")
    grave = [(Span(text.removeprefix("is "), "harm"),) for text in marked if text]
    if points := _OLD_POINTS.match(said):
        return joined([(Span(f"−{points[1] or points[2]}"),), *grave], ", ")
    if said.startswith(" takes a "):
        wound = _clause(words).removeprefix("takes a ").partition(":")[0]
        return (Span(wound, "harm" if grave else "warn"),)
    return joined(grave, ", ")


def _clause(words: Spans) -> str:
    text = (_after_name(words) or plain(words)).removeprefix("’s").strip(" :.")
    return text.partition(", and ")[0]


def _after_name(words: Spans) -> str:
    return plain(words[1:]) if words[0].tone == "strong" else ""
