"""What happened: as a table with a row for each action, and in a few sentences."""

from collections.abc import Iterator, Sequence
from itertools import compress, groupby

from weregild.core.state.scene import Scene
from weregild.core.text import Spans, plain, unnumbered
from weregild.core.views.deeds import Deed
from weregild.reports.handout import Row, Table, Text, quiet, spans, strong
from weregild.reports.pieces import Fact, capital, listed

_MOST_IN_A_RUN = 6


def names_in_brief(names: Sequence[str]) -> str:
    """“Orc 1–3, 5, Orc chief”, in the order given."""
    parts = []
    for kind, own in groupby(dict.fromkeys(names), unnumbered):
        tails = [name.removeprefix(kind).strip() for name in own]
        if not all(tails):
            parts += [f"{kind} {tail}".strip() for tail in tails]
            continue
        runs = groupby(enumerate(tails), lambda pair: int(pair[1]) - pair[0])
        ranges = ([tail for _, tail in run] for _, run in runs)
        told = (f"{run[0]}–{run[-1]}" if len(run) > 2 else ", ".join(run) for run in ranges)
        parts.append(f"{kind} {', '.join(told)}")
    return ", ".join(parts)


def _when(scene: Scene, deed: Deed) -> str:
    if not scene.is_fight:
        return deed.moment
    rare = (phase.label for phase in scene.game.phases if phase.rare and phase.id == deed.phase)
    return next(rare, str(deed.round or "–"))


def _likeness(deed: Deed, *, tight: bool) -> object:
    """Blows in vain are alike if they are one kind's, or if `tight`, anyone's."""
    if deed.in_vain:
        return tight or unnumbered(deed.who)
    alone = deed.blow or deed.results or deed.dice or not deed.who
    return object() if alone else (deed.does,)


def _runs(deeds: Sequence[Deed], *, tight: bool) -> Iterator[list[Deed]]:
    for _, alike in groupby(deeds, lambda deed: _likeness(deed, tight=tight)):
        run = list(alike)
        yield from (run[n : n + _MOST_IN_A_RUN] for n in range(0, len(run), _MOST_IN_A_RUN))


def _mixed(run: Sequence[Deed]) -> Spans:
    blows = (listed(deed.who, deed.whom, between=" at ") for deed in run)
    return spans(quiet("In vain: "), "; ".join(blows))


def _emphasised(words: Spans) -> Spans:
    """Only what is grave is in bold, and so not every name."""
    return tuple(span._replace(tone="plain") if span.tone == "strong" else span for span in words)


def _cells(scene: Scene, run: Sequence[Deed]) -> list[Text | None]:
    """Who, does, result and dice. A sentence runs on through those that it leaves empty."""
    first = run[0]
    if len(run) > 1 and not first.in_vain:
        return [_together(scene, run)]
    if len({unnumbered(deed.who) for deed in run}) > 1:
        return [_mixed(run)]
    who = names_in_brief([deed.who for deed in run])
    targets = names_in_brief([deed.whom for deed in run if deed.whom])
    if len(run) > 1:
        blows = ", ".join(dict.fromkeys(deed.blow.lower() for deed in run))
        results = [plain(deed.told()) for deed in run]
        alike = f"{'both' if len(run) == 2 else 'all'} {results[0]}" * (len(set(results)) == 1)
        return [who, listed(capital(blows), targets, between=" at "), alike or listed(*results)]
    does = listed(first.blow, targets, between=" at ") if first.blow else first.does
    result = _emphasised(first.told())
    said = strong(does) if first.grave and not result else does
    cells: list[Text | None] = [who, said] if who else [said, None]
    return [*cells, result or None, quiet(first.dice) or (() if result else None)]


def _together(scene: Scene, run: Sequence[Deed]) -> str:
    """One thing that several did."""
    party = {one.id for one in scene.members() if one.fight.side == "party"}
    names = names_in_brief([deed.who for deed in run])
    rest = plain(run[0].sentence).removeprefix(run[0].who).rstrip(". ")
    if len(party) > 2 and {deed.doer.id for deed in run if deed.doer} == party:
        return f"Everyone{rest}"
    return f"{names}: each{rest}" if rest.startswith(" ") else names + rest


def log_table(scene: Scene, deeds: Sequence[Deed], *, dice: bool, tight: bool) -> Table:
    shown = [
        any(_when(scene, deed) for deed in deeds),
        True,
        True,
        any(deed.results for deed in deeds),
        dice and any(deed.dice for deed in deeds),
    ]
    rows = []
    for when, own in groupby(deeds, lambda deed: _when(scene, deed)):
        for number, run in enumerate(_runs(list(own), tight=tight)):
            cells = [strong(when * (not number)), *_cells(scene, run)]
            rows.append(Row(list(compress(cells, shown)), slanted=run[0].own))
    columns = list(compress(("", "Who", "Does", "Result", "Dice"), shown))
    return Table("Round by round" if scene.is_fight else "What happened", columns, rows)


def _sentence(deed: Deed) -> str:
    if not deed.blow:
        if deed.own:
            return deed.does
        said = plain(deed.sentence).rstrip(". ")
        return listed(said, plain(deed.told()), between=", " if ": " in said else ": ") + "."
    struck = [harm for harm in deed.harms if deed.target and harm.to.id == deed.target.id]
    points = sum(harm.points or 0 for harm in struck)
    blow = listed(deed.who, "hits" if struck else "attacks", deed.whom, between=" ")
    rest = plain(deed.told(figures=not points))
    return listed(blow + f" for {points}" * bool(points), rest, between=": ") + "."


def retold(scene: Scene, deeds: Sequence[Deed]) -> list[Fact]:
    """Each round's label and sentences, for deeds that mattered."""
    found = []
    for when, own in groupby(deeds, lambda deed: _when(scene, deed)):
        runs = _runs(list(own), tight=False)
        told = (f"{_together(scene, run)}." if run[1:] else _sentence(run[0]) for run in runs)
        found.append(Fact(when, " ".join(told)))
    return found


def that_mattered(deeds: Sequence[Deed]) -> list[Deed]:
    return [deed for deed in deeds if not deed.in_vain]
