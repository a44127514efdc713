"""Where an endeavour stands: its successes, its attempts, its terms and the chance from here."""

from typing import Any

from weregild.core.asking.questions import Roll
from weregild.core.commands.encounters import Next
from weregild.core.commands.endeavours import MakeAttempt
from weregild.core.episodes.endeavours.kind import endeavour_kind
from weregild.core.episodes.endeavours.odds import percent
from weregild.core.text import Span, joined
from weregild.ui.game_parts import Panel
from weregild.ui.session import Session
from weregild.ui.widgets import paint
from weregild.ui.widgets.basics import Chips, Label, SpanLabel, column, heading, holder, row
from weregild.ui.widgets.track import Track

_MOST_LISTED = 9
_METHOD = (
    "The exact chance, if each roll is made by whichever hero and skill is then best, "
    "with nothing spent on it and no bonus from you."
)


class Tally(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.count, self.track = heading(""), Track("Successes")
        self.attempts, self.terms = SpanLabel(), Chips()
        self.chance = Label("", "accent", 1.8, serif=True)
        self._basis = Label("", "muted", 0.85)
        lines = (heading("Chance from here"), self.chance, self._basis)
        self._odds = holder(column(*lines, None, gap=0))
        self._odds.setToolTip(paint.tooltip(_METHOD))
        self._odds.setFixedWidth(paint.width_of("0") * 22)
        top = row(column(self.count, self.track, gap=4), self._odds, gap=16)
        self.setLayout(column(top, self.attempts, self.terms, gap=6, margin=12))

    def _asked(self) -> Roll[Any] | None:
        run = self._session.pending
        attempting = run and run.draft.command in (Next.id, MakeAttempt.id)
        ask = run.questions[0].ask if run and attempting else None
        return ask if isinstance(ask, Roll) else None

    def refresh(self) -> None:
        scene = self._session.scene
        kind = endeavour_kind(scene)
        endeavour, limit = kind.of(scene), kind.limit(scene)
        self.count.setText(kind.tally(scene).upper())
        self.track.show_hexes(kind.track(scene))
        self.terms.show_chips(kind.conditions(scene))
        over = endeavour.stage == "finished"
        self._odds.setVisible(not over)
        if over:
            lead = Span(kind.verdicts[endeavour.verdict or "failed"], "strong")
        else:
            asked = self._asked()
            self.chance.setText(percent(kind.chance(scene, asked)))
            self._basis.setText("with this roll as it is set" if asked else "with the best rolls")
            lead = Span(kind.attempts_left(scene), "strong", f"In all: {limit}" if limit else "")
        made = [
            (Span(f"{one.skill} +{one.successes}", "good", f"{one.name}: {one.skill}"),)
            if one.successes
            else (Span(f"{one.skill} ✗", "harm", f"{one.name}: {one.skill}"),)
            for one in endeavour.made[-_MOST_LISTED:]
        ]
        earlier = [(Span("…", "muted"),)] * (len(endeavour.made) > _MOST_LISTED)
        self.attempts.show_spans(joined([(lead,), *earlier, *made], " · "))
