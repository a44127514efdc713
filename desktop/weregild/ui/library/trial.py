"""“Try it”: the exact odds of a trait, on characters of the campaign."""

from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from functools import partial
from time import monotonic

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from weregild.core.state.records import Sheet
from weregild.core.state.scene import Scene
from weregild.core.state.trait import Trait
from weregild.core.state.world import World
from weregild.core.text import Span, Spans
from weregild.core.traits.checking import holdings_in
from weregild.service.trial import Finding, try_trait
from weregild.ui.library.prose import Blank, Choice, Line, Paragraph, Piece, Prose
from weregild.ui.library.sentence import picks
from weregild.ui.session import Session
from weregild.ui.widgets.basics import Card, SpanLabel, clear, column, heading
from weregild.ui.widgets.fields import Complaint

# The counting starts when the editing pauses, and stops for keys this often.
_PAUSE_MS, _SLICE = 150, 0.01
_MOST_LEVELS = 20


def _percent(chance: Fraction) -> str:
    return (
        "<1%" if 0 < chance < 0.005 else ">99%" if 0.995 <= chance < 1 else f"{float(chance):.0%}"
    )


def _is_hero(sheet: Sheet) -> bool:
    return sheet.kind == "hero"


def _likeliest(
    world: World, sheets: Mapping[str, Sheet], unlike: Callable[[Sheet], tuple[bool, ...]]
) -> str:
    """Of the bestiary it is a creature of middling size, and not whichever comes first."""
    ranks = {who: (*unlike(sheet), sheet.kind == "template") for who, sheet in sheets.items()}
    best = min(ranks.values())
    equals = [who for who, rank in ranks.items() if rank == best]
    if not best[-1]:
        return equals[0]
    equals.sort(key=lambda who: Scene(world).character(who).health.most)
    return equals[len(equals) // 3]


def _unlike_a_holder(world: World, trait: Trait, sheet: Sheet) -> tuple[bool, ...]:
    """Whoever holds it comes first, and then a hero with others of its kind, as a caster has."""
    held = [world.traits[h.trait] for h in holdings_in(sheet) if h.trait in world.traits]
    return (
        all(other.id != trait.id for other in held),
        not _is_hero(sheet),
        all(other.kind != trait.kind for other in held),
    )


class Trial(Card):
    def __init__(self, session: Session, after: QWidget) -> None:
        super().__init__()
        self._session = session
        self._trait: Trait | None = None
        self._user = self._target = ""
        self._suggested = ("", "")
        self._level = 1
        self.prose = Prose(session.host, Complaint(), after)
        self._results = column(gap=4)
        self.lines: list[Spans] = []
        self._tried: object = None
        self._counting: Iterator[Finding | None] = iter(())
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._count)
        self.setLayout(column(heading("Try it"), self.prose, self._results, None, gap=4, margin=13))

    def show_trait(self, trait: Trait) -> None:
        world = self._session.campaign.world
        sheets = world.sheets() | world.templates()
        living = {who: sheet for who, sheet in sheets.items() if not world.state(who).dead}
        likeliest = _likeliest(world, living, partial(_unlike_a_holder, world, trait))
        # The GM's own pick stands until the trait, or who holds it, changes.
        if self._user not in living or self._suggested != (trait.id, likeliest):
            self._user, self._suggested = likeliest, (trait.id, likeliest)
            if self._target in living and _is_hero(living[self._target]) == _is_hero(
                living[likeliest]
            ):
                self._target = ""
        if self._target not in living or self._target == self._user:
            others = {who: sheet for who, sheet in living.items() if who != self._user}
            hero = _is_hero(living[self._user])
            self._target = _likeliest(world, others or living, lambda s: (_is_hero(s) == hero,))
        self._trait = trait
        names = {w: s.name + " (bestiary)" * (s.kind == "template") for w, s in living.items()}

        def person(role: str, name: str) -> Choice:
            options = picks(names, partial(self._set, role))
            return Choice((role,), name, living[getattr(self, role)].name, options)

        pieces: list[Piece] = [person("_user", "Who has it")]
        aimed = trait.use and trait.use.who != "self"
        if aimed or trait.changes:
            pieces += ["on" if aimed else "against", person("_target", "The other party")]
        if trait.use and trait.use.levelled:
            pieces += ["at level", Blank(("level",), "Level", str(self._level), self._set_level)]
        self.prose.show_paragraphs([Paragraph("", [Line(pieces)])])
        pair = (self._user, self._target)
        tried = (
            trait,
            world.traits,
            world.rules,
            self._level,
            [(living[w], world.state(w), w) for w in pair],
        )
        if tried != self._tried:
            self._tried, self.lines = tried, []
            self._counting = try_trait(world, trait, *pair, self._level)
            self._show([(Span("Counting…", "muted"),)])
            self._timer.start(_PAUSE_MS)

    def _set(self, role: str, value: object) -> None:
        setattr(self, role, value)
        if self._trait:
            self.show_trait(self._trait)

    def _set_level(self, text: str) -> None:
        if text.strip().isdecimal():
            self._set("_level", min(max(1, int(text[:9])), _MOST_LEVELS))

    def _count(self) -> None:
        until = monotonic() + _SLICE
        for finding in self._counting:
            if finding:
                lead = "" if finding.chance is None else f"{_percent(finding.chance)} "
                was = (
                    ""
                    if finding.without is None
                    else f", against {_percent(finding.without)} without it"
                )
                words = Span(finding.words + was, "plain" if lead else "muted")
                note = Span(f" {finding.workings}".rstrip(), "muted")
                self.lines.append((Span(lead, "strong"), words, note) if lead else (words,))
                self._show(self.lines)
            if monotonic() > until:
                self._timer.start(0)
                return

    def _show(self, lines: list[Spans]) -> None:
        clear(self._results)
        for line in lines:
            self._results.addWidget(SpanLabel(line, 1.2 if line[0].tone == "strong" else 1))
