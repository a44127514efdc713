"""The party on a page: a column to each hero, so that they can be compared at a glance."""

from collections.abc import Sequence
from dataclasses import replace

from weregild.core.state.character import Character
from weregild.core.state.scene import Scene
from weregild.core.state.world import World
from weregild.reports.known import as_known, conditions, heroes
from weregild.reports.layout import paper_layout
from weregild.reports.pieces import Cell, Line, brief, capital, line, listed
from weregild.reports.report import Report, Section, batches, macros, notice

_TITLE = "The party"
_MOST_ACROSS, _MOST_IN_A_CELL = 8, 8
# Few columns leave room for larger type.
_FEW, _LARGER = 5, (1.2, 1.1)


def party_page(world: World) -> Report:
    party = [as_known(world, who) for who in heroes(world)]
    if not party:
        return notice(_TITLE, "There are no heroes yet.")
    pages = -(-len(party) // _MOST_ACROSS)
    shares = batches(party, -(-len(party) // pages))
    return Report(_TITLE, parts=[_fitted(world, list(share)) for share in shares])


def _fitted(world: World, party: list[Character]) -> Report:
    """Narrow columns give up their remarks sooner than take a second page."""
    return replace(_page(world, party, remarks=True), tighter=_page(world, party, remarks=False))


def _page(world: World, party: list[Character], *, remarks: bool) -> Report:
    layout, html = paper_layout(world.game), macros("form.html")
    report = Report(_TITLE, scales=(*_LARGER * (len(party) <= _FEW), 1))
    about = listed(layout.in_common(Scene(world)), "The best at a thing is in bold", between=" · ")
    report.sections.append(
        Section("", (str(html.masthead(_TITLE, about, layout.title, "At a glance", False)),), gap=0)
    )
    columns = [layout.column(hero, party) | {"Just now": _state(world, hero)} for hero in party]
    for number, title in enumerate(_merged([list(column) for column in columns])):
        lines = [{line.label: line for line in column.get(title, ())} for column in columns]
        rows = [
            str(
                html.party_row(label, _compared([own.get(label) for own in lines], remarks=remarks))
            )
            for label in _merged([list(own) for own in lines])
        ]
        # The names stand in full once, and after that need only be recognised.
        names = [hero.name if not number else brief(hero.name, 16) for hero in party]
        heading = str(html.party_heading(title, names, not number))
        report.sections.append(Section(heading, tuple(rows), gap=0))
    empty = str(html.party_row("", [[]] * len(party)))
    report.sections[-1] = replace(report.sections[-1], spare=empty)
    return report


def _merged(lists: Sequence[list[str]]) -> list[str]:
    return list(dict.fromkeys(item for items in lists for item in items))


def _state(world: World, hero: Character) -> list[Line]:
    layout = paper_layout(world.game)
    return [
        Line("Wounds", [Cell(capital(wound)) for wound in layout.wounds(hero)]),
        Line("Conditions", [Cell(chip.text) for chip in conditions(world, hero)]),
        line(*hero.wealth),
    ]


def _compared(lines: Sequence[Line | None], *, remarks: bool) -> list[list[Cell]]:
    ranks = {line.rank for line in lines if line and line.rank is not None}
    best = max(ranks) if len(ranks) > 1 else None
    compared = []
    for own in lines:
        cells = list(own.cells) if own and own.cells else [Cell("–")]
        if own and own.label != "Weapons" and not remarks:
            cells = [cell._replace(note="") for cell in cells]
        if len(cells) > _MOST_IN_A_CELL:
            cells[_MOST_IN_A_CELL - 1 :] = [
                Cell("", f"and {len(cells) - _MOST_IN_A_CELL + 1} more")
            ]
        leads = own is not None and best is not None and own.rank == best
        compared.append([cell._replace(strong=leads) for cell in cells])
    return compared
