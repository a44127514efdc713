"""The Forecast page: the current encounter played out many times, and what comes of it."""

from collections.abc import Generator
from contextlib import closing
from dataclasses import replace
from functools import partial
from time import monotonic

from PySide6.QtCore import QRect, Qt, QTimer
from PySide6.QtGui import QHideEvent, QKeyEvent, QKeySequence, QPainter, QPaintEvent, QShortcut
from PySide6.QtWidgets import QLayout, QScrollArea, QStackedWidget, QWidget

from weregild.core.analysis.tactics import tactics_of
from weregild.core.analysis.tally import ENDINGS, Chance, Ending, Fate, Tally, fates
from weregild.core.errors import Refusal, WeregildError
from weregild.reports.forecast import bleeders, cost_lines, headlines, key
from weregild.service.forecasts import CORES, Job, job_for, play_out
from weregild.service.kept_forecast import as_bookmark
from weregild.ui.page import Page
from weregild.ui.prepare.charts import Bar, Bars, Columns, Row, length_columns
from weregild.ui.prepare.foe_numbers import FoeNumbers
from weregild.ui.session import Session
from weregild.ui.widgets import paint
from weregild.ui.widgets.basics import (
    Button,
    Card,
    Label,
    column,
    heading,
    holder,
    row,
    scrolling,
    tab_in_reading_order,
    title,
)

FIGHTS, SHARPER, MOST_FIGHTS = 1000, 10, 100_000
_DRAW_EVERY_SECONDS = 0.15
_TONES: dict[Ending | Fate, str] = {
    "party_wins": "good_bar",
    "foes_win": "harm_bar",
    "stalemates": "muted",
    "dies": "harm_bar",
    "injured": "warn_bar",
    "falls": "party",
    "bleeds": "harm_bar",
}


class _Progress(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Progress")
        self.setFixedSize(130, 8)
        self.share = 0.0

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint.box(painter, self.rect(), "muted_fill", radius=4)
            paint.box(painter, QRect(0, 0, max(8, round(130 * self.share)), 8), "accent", radius=4)


class _Headline(QWidget):
    def __init__(self, words: str) -> None:
        super().__init__()
        self.figure, self._range = Label("", "strong", 3.2, serif=True), Label("", "muted", 0.9)
        self.sparing = Label("", wrap=True)
        # Its figure comes last, and nothing should move when it does.
        self.sparing.setMinimumHeight(2 * paint.metrics().lineSpacing())
        self.sparing.setAlignment(Qt.AlignmentFlag.AlignTop)
        told = Label(f"that {words}", scale=1.1, wrap=True)
        self.setLayout(column(self.figure, told, None, self._range, 8, self.sparing, gap=2))

    def show_chance(self, chance: Chance | None, sparing: Chance | None) -> None:
        self.figure.setText(chance.in_brief if chance else "–")
        self._range.setText(f"{chance.low:.1%} to {chance.high:.1%}" if chance else "")
        self.sparing.setText(f"{sparing.in_brief} if the party spends nothing" if sparing else "")


def _scroll(areas: tuple[QScrollArea, ...], pages: int) -> None:
    for area in areas:
        bar = area.verticalScrollBar()
        bar.setValue(bar.value() + bar.pageStep() * pages)


def _card(name: str, *items: QWidget | QLayout | None) -> Card:
    return Card(column(heading(name), *items, margin=14))


class ForecastPage(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        # For the usual tactics, and for a party that spends nothing.
        self.tally = self.sparing = Tally()
        self._tactics = tactics_of(session.game)
        self._fates = fates(bleeding=self._tactics.bleeds)
        self._job: Job | None = None
        self._wanted = FIGHTS
        # The run under way, and what the runs that were played to their end came to.
        self._run: Generator[bool, None, None] | None = None
        self._earlier = [Tally(), Tally()]
        self._cut_short = False
        self._drawn_at = 0.0
        self._timer = QTimer(self, interval=10)
        self._timer.timeout.connect(self._play_on)

        self._name, self._when = title(), Label("", "muted")
        self.status, self._progress = Label("", "muted"), _Progress()
        self._button = Button(action=self._press)
        self.numbers = FoeNumbers()
        self.numbers.changed.connect(self.refresh)
        self._chances = headlines(bleeding=self._tactics.bleeds)
        self.headlines = [_Headline(words) for words in self._chances]
        self.costs = Label("", wrap=True)
        self.endings = Bars("How the fight ends")
        self.length, self.lengths = Label("", wrap=True), Columns("Length in rounds")
        self.heroes = Bars("Each hero’s risks", [f.capitalize() for f in self._fates.values()])
        self.lack = Label("", "muted", wrap=True)
        self._encounters = self._go("Choose an encounter", "encounters", primary=True)
        self._stack = QStackedWidget()
        self._stack.addWidget(holder(self._results()))
        self._stack.addWidget(self._nothing())
        self.setLayout(column(self._stack))

    def _go(self, label: str, page: str, *, primary: bool = False) -> Button:
        go = partial(self.session.sent_to.emit, page, "")
        return Button(label, go, look="primary" if primary else "plain")

    def _results(self) -> QLayout:
        tactics = self._tactics
        assumed = (Label(line, "muted", 0.9, wrap=True) for line in tactics.assumptions)
        hint = "Try other numbers. Extra foes come fresh from the bestiary, for the forecast only."
        cards = column(
            _card("Foes", self.numbers, Label(hint, "muted", 0.85, wrap=True)),
            _card("The tactics assumed", *assumed, None),
            gap=10,
        )
        cards.setStretch(1, 1)
        side = scrolling(cards)
        side.setFixedWidth(paint.metrics().horizontalAdvance("0") * 40)
        ending = _card("The chances", None, row(*self.headlines, gap=14), None, self.endings)
        length = _card("Length in rounds", self.length, self.lengths)
        beside = column(length, _card("What it costs, on average", self.costs), gap=10)
        beside.setStretch(0, 1)
        above = row(ending, beside, gap=10)
        above.setStretch(0, len(self.headlines) + 2)
        above.setStretch(1, 4)
        notes = Label(key(tactics, sparing=True), "muted", 0.85, wrap=True)
        heroes = _card("Each hero", self.heroes, None, notes)
        charts = column(above, heroes, gap=10)
        charts.setStretch(0, 1)
        top = row(
            self._name,
            6,
            self._when,
            None,
            self.status,
            self._progress,
            self._button,
            self._go("Back to Prepare", "encounters"),
        )
        main = scrolling(charts)
        for area, name in ((side, "Foes and tactics"), (main, "Charts")):
            area.setAccessibleName(name)
            area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        # Shortcuts, or the side that holds the focus would keep these keys to itself.
        for paging, pages in ((Qt.Key.Key_PageUp, -1), (Qt.Key.Key_PageDown, 1)):
            shortcut = QShortcut(QKeySequence(paging), self)
            shortcut.setContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
            shortcut.activated.connect(partial(_scroll, (side, main), pages))
        return column(top, row(side, main, gap=10), gap=10)

    def _nothing(self) -> Card:
        labels = (title("Nothing to forecast"), self.lack)
        for label in labels:
            label.setAlignment(Qt.AlignmentFlag.AlignCenter)
        buttons = row(None, self._encounters, self._go("Open the board", "board"), None)
        return Card(column(None, *labels, 6, buttons, None, margin=40))

    def take_focus(self) -> None:
        (self.numbers.take_focus if self._job else self._encounters.setFocus)()

    def refresh(self) -> None:
        before = self._job
        try:
            if not self.session.encounter:
                raise Refusal(
                    "A forecast plays an encounter out many times, and there is none yet."
                )
            job = job_for(self.session.campaign, self.session.encounter)
        except Refusal as refusal:
            self._give_up(f"{refusal} Ctrl+K adds combatants." if self._open else str(refusal))
            return
        same = before and before.lineup.encounter == job.lineup.encounter
        typing = self.numbers.isAncestorOf(self.window().focusWidget() or self)
        fields = self.numbers.fields
        self.numbers.show_foes(job.lineup.foes, afresh=not same)
        self._job = job._replace(lineup=replace(job.lineup, numbers=self.numbers.tried))
        self._stack.setCurrentIndex(0)
        if fields is not self.numbers.fields:
            tab_in_reading_order(self)
            if typing or (self.isVisible() and not before):
                self.take_focus()
        encounter = self.session.campaign.world.encounter(self.session.encounter)
        self._name.setText(encounter.name)
        self._when.setText(
            f"from round {encounter.round}, as things stand"
            if encounter.round
            else "from the start"
        )
        if self._job != before or self._cut_short:
            self._earlier = [Tally(), Tally()]
            self._start(FIGHTS)

    @property
    def _open(self) -> bool:
        """Whether there is an encounter that combatants could be added to."""
        return self.session.scene.is_fight and self.session.scene.encounter.stage != "finished"

    @property
    def playing(self) -> bool:
        return self._run is not None

    def _give_up(self, why: str) -> None:
        self._stop()
        self._job = None
        self.lack.setText(why)
        self._stack.setCurrentIndex(1)

    def _start(self, wanted: int) -> None:
        assert self._job
        self._stop()
        self.tally, self.sparing = self._earlier
        self._wanted, self._cut_short = wanted, False
        self._run = self._play(self._job)
        self._timer.start()
        self._draw()

    def _play(self, job: Job) -> Generator[bool, None, None]:
        """The usual tactics have every core first. Says when their figures are complete."""
        for sparing in (False, True):
            earlier = self._earlier[sparing]
            fights, tallies = range(earlier.fights, self._wanted), self._earlier.copy()
            with closing(play_out(job._replace(sparing=sparing), fights, CORES)) as run:
                for tally in run:
                    tallies[sparing] = earlier + tally
                    self.tally, self.sparing = tallies
                    yield False
            self._earlier = tallies
            yield not sparing

    def _stop(self) -> None:
        self._timer.stop()
        if self._run:
            self._run.close()
        self._run = None

    def _cancel(self) -> None:
        self._stop()
        self._draw()

    def _press(self) -> None:
        if self.playing:
            self._cancel()
        elif self.sparing.fights < self._wanted:
            self._start(self._wanted)
        else:
            self._start(self._wanted * SHARPER)

    def _play_on(self) -> None:
        assert self._run
        try:
            if next(self._run):
                self._keep()
        except StopIteration:
            self._cancel()
        except WeregildError as error:
            self._cancel()
            self.session.noticed.emit(str(error), True)
        except Exception:
            self._cancel()
            raise
        if monotonic() > self._drawn_at + _DRAW_EVERY_SECONDS:
            self._draw()

    def _keep(self) -> None:
        """For the summary, unless it was of other numbers than the encounter has."""
        assert self._job
        lineup = self._job.lineup
        if all(number == lineup.foes[kind] for kind, number in lineup.numbers.items()):
            self.session.remember(*as_bookmark(lineup, self.tally))

    def _draw(self) -> None:
        assert self._job
        self._drawn_at = monotonic()
        tally, played, party = self.tally, self.tally.fights, self._job.lineup.party
        spared, wanted = self.sparing.fights, self._wanted
        count = f"{played:,} of {wanted:,} fights"
        if played == wanted:
            count = f"{spared:,} of {wanted:,} with nothing spent"
        if self.playing:
            self.status.setText(count)
            self._button.dress("Cancel", "Esc")
        elif spared < wanted:
            self.status.setText(f"Stopped at {count}")
            self._button.dress("Play again")
        else:
            self.status.setText(f"{played:,} fights")
            self._button.dress(f"Sharpen to {played * SHARPER:,}")
        self._button.setEnabled(spared < MOST_FIGHTS)
        self._progress.share = (played + spared) / (2 * wanted)
        self._progress.setVisible(self.playing)
        self._progress.update()
        for headline, of in zip(self.headlines, self._chances.values(), strict=True):
            headline.show_chance(*(of(t) if t.fights else None for t in (tally, self.sparing)))
        told = [*cost_lines(tally, party), *bleeders(tally)] if played else []
        self.costs.setText("\n".join(told))
        self.endings.show_rows(
            [
                Row(words.capitalize(), [Bar(tally.chance(end) if played else None, _TONES[end])])
                for end, words in ENDINGS.items()
            ]
        )
        self.length.setText(tally.length if played else "")
        self.lengths.show_columns(length_columns(tally))
        self.heroes.show_rows(
            [
                Row(
                    name,
                    [Bar(tally.risk(who, f) if played else None, _TONES[f]) for f in self._fates],
                )
                for who, name in party.items()
            ]
        )

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.playing:
            self._cancel()
        else:
            super().keyPressEvent(event)

    def hideEvent(self, event: QHideEvent) -> None:
        """The cores belong to play. What was cut short starts again when the page comes back."""
        if self.playing and not event.spontaneous():
            self._stop()
            self._cut_short = True
