"""A journey's road, and before it starts, its forecast beside those of the other routes."""

from fractions import Fraction
from time import perf_counter
from weakref import WeakKeyDictionary

from PySide6.QtCore import Qt, QTimer

from weregild.core.numbers import plural
from weregild.core.state.reckoning import Reckoning
from weregild.core.state.scene import Scene
from weregild.core.text import DAY, Span
from weregild.games.tor.rules.journey.forecast import RUNS, Forecast, bearing_on
from weregild.games.tor.rules.journey.kind import road
from weregild.games.tor.rules.journey.march import hexes
from weregild.games.tor.rules.journey.record import Journey, journey_of
from weregild.games.tor.rules.journey.roles import able
from weregild.games.tor.rules.journey.route import legend
from weregild.games.tor.rules.rulebook import Rulebook
from weregild.ui.game_parts import Panel
from weregild.ui.prompt.odds import percent
from weregild.ui.session import Session
from weregild.ui.widgets.basics import Label, column, heading
from weregild.ui.widgets.fields import Complaint
from weregild.ui.widgets.grid import Cell, Column, Grid, cell
from weregild.ui.widgets.track import Track

_COLUMNS = (
    Column("Forecast", "name", "fixed"),
    Column("Hexes", "hexes", "fixed", 5),
    Column("Days", "days", "fixed", 14),
    Column("Fatigue each", "fatigue", "fixed", 19),
    Column("Shadow each", "shadow", "fixed", 8),
    Column("A Wound", "wound", "fixed", 8),
)
_MOST_COMPARED = 4
# A key waits for one slice at the most.
_SLICE_SECONDS = 0.008
_SHOWN_EVERY = 10
# Prepare and the Board show the same ones, so neither starts them again.
_FORECASTS = WeakKeyDictionary[Session, dict[str, Forecast]]()


def _summary(scene: Scene) -> str:
    journey, now = journey_of(scene), scene.world.calendar().now
    if not journey.legs:
        return "The road"
    if journey.stage == "finished":
        return f"The road: {journey.hex} of {hexes(journey.length)} · {plural(journey.days, 'day')}"
    left, reckoning = journey.days_left, Reckoning.of(scene.world)
    when = reckoning.day_words(reckoning.after(now, left * DAY), year=False) if now else ""
    arrives = f"arrives about {when}" if when else f"{plural(left, 'day')} to go"
    if journey.stage == "prepared":
        return f"The road: {hexes(journey.length)} · {plural(left, 'day')} without mishap"
    return f"The road: {journey.hex} of {hexes(journey.length)} · day {journey.day} · {arrives}"


def _cells(journey: Journey, forecast: Forecast, *, own: bool) -> tuple[Cell, ...]:
    name = Cell(journey.name, (Span(journey.name, "strong" if own else "plain"),))
    if not forecast.runs:
        return name, cell(journey.length), *(cell(None),) * 4
    least, usual, most = forecast.days
    left = f" · {forecast.mean('fatigue_left'):.1f} once shed"
    return (
        name,
        cell(journey.length),
        cell(usual, Span(f" · {least} to {most}" * (least != most), "muted")),
        cell(f"{forecast.mean('fatigue'):.1f}", Span(left, "muted")),
        cell(f"{forecast.mean('shadow'):.1f}"),
        cell(percent(Fraction(forecast.mean("wounded")))),
    )


class Road(Panel):
    def __init__(self, session: Session, *, compares: bool = True) -> None:
        super().__init__()
        self._session, self._compares = session, compares
        self.heading, self.track = heading(""), Track("The road")
        self.legend, self._note = Label("", "muted", 0.9, wrap=True), Label("", "muted", 0.85)
        self.table = Grid("Forecast", _COLUMNS, Complaint(), lambda *_: None, None)
        self.table.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        parts = (self.heading, self.track, self.legend, self.table, self._note)
        self.setLayout(column(*parts, gap=4, margin=12 if compares else 6))
        self._shown: dict[str, Journey] = {}
        self._forecasts = _FORECASTS.setdefault(session, {})
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._play_a_little)

    @property
    def _unfinished(self) -> list[Forecast]:
        return [self._forecasts[key] for key in self._shown if not self._forecasts[key].done]

    def refresh(self) -> None:
        session, scene = self._session, self._session.scene
        journey, campaign = journey_of(scene), session.campaign
        self.heading.setText(_summary(scene).upper())
        self.track.show_hexes(road(journey))
        self.track.setVisible(bool(journey.legs))
        longest = Rulebook.of(scene.world).marching.longest
        advice = f" · The rules split a route of over {hexes(longest)} into several journeys."
        advice *= journey.length > longest and journey.stage == "prepared"
        self.legend.setText(legend(journey.legs) + advice or "It has no route yet. Set it up.")
        ready = journey.stage == "prepared" and journey.legs and able(scene)
        self._shown = self._routes() if ready else {}
        for key in self._shown:
            known = self._forecasts.get(key)
            if not known or known.records != bearing_on(campaign.world, key):
                self._forecasts[key] = Forecast(campaign.world, key)
        self._show_forecasts()
        if self._unfinished:
            self._timer.start()

    def _routes(self) -> dict[str, Journey]:
        """The open one first, and then the newest."""
        episodes = reversed(self._session.campaign.world.episodes().items())
        routes = [
            (k, e)
            for k, e in episodes
            if isinstance(e, Journey) and e.stage == "prepared" and e.legs
        ]
        routes.sort(key=lambda pair: pair[0] != self._session.encounter)
        return dict(routes[: _MOST_COMPARED if self._compares else 2])

    def _play_a_little(self) -> None:
        if not (self.isVisible() and self._unfinished):
            self._timer.stop()
            return
        forecast = min(self._unfinished, key=lambda one: len(one.runs))
        until, before = perf_counter() + _SLICE_SECONDS, len(forecast.runs) // _SHOWN_EVERY
        while perf_counter() < until and not forecast.done:
            forecast.step()
        if forecast.done or len(forecast.runs) // _SHOWN_EVERY != before:
            self._show_forecasts()

    def _show_forecasts(self) -> None:
        shown = [(journey, self._forecasts[key]) for key, journey in self._shown.items()]
        self.table.show_rows([_cells(*pair, own=not n) for n, pair in enumerate(shown)])
        played = min((len(forecast.runs) for forecast in self._unfinished), default=None)
        self._note.setText(
            f"From {RUNS} plays with no Hope spent. Eight in ten lie within the range of days."
            if played is None
            else f"Still playing each route: {played} times of {RUNS} so far."
        )
        for part in (self.table, self._note):
            part.setVisible(bool(shown))
