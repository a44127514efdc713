"""Ending the game night."""

from weregild.core.commands.party import EndNight
from weregild.core.episodes.party import party_rules
from weregild.core.errors import Refusal
from weregild.core.state.scene import NO_ENCOUNTER
from weregild.core.text import Span
from weregild.ui.party.company import heroes, ids
from weregild.ui.session import Session
from weregild.ui.theme import sized
from weregild.ui.widgets.basics import Label, SpanLabel, column, heading, scrolling
from weregild.ui.widgets.forms import Ask, Form, Values

_MOST_HEIGHT = 220


def end_night(session: Session) -> None:
    party = party_rules(session.game)
    if not (present := heroes(session)):
        raise Refusal("Tick at least one hero.")
    awards = party.awards(session.campaign.world)
    asks = [Ask(a.id, f"{a.noun}s each", a.usual, number=True) for a in awards]
    asks += [Ask("roll_all", "Roll every die for me", False)] * party.night_rolls

    def end(values: Values) -> None:
        roll_all = values.pop("roll_all", False)
        for award in awards:
            typed = values[award.id] or "0"
            if not (typed.isascii() and typed.isdigit() and len(typed) <= 2):
                raise Refusal(f"{award.noun}s must be a whole number from 0 to 99.")
        points = {name: int(typed or 0) for name, typed in values.items()}
        command = EndNight(company=ids(present), points=points, roll_all=roll_all)
        session.submit(command, NO_ENCOUNTER)

    if not asks:
        end({})
        return
    lines = (SpanLabel((Span(f"{f.name}  ", "strong"), *party.earned(f))) for f in present)
    earned = scrolling(column(*lines, None, gap=4))
    earned.setFixedHeight(sized(min(_MOST_HEIGHT, 30 * len(present))))
    above = column(Label(party.night, "muted", wrap=True), 4, heading("Earned so far"), earned)
    Form(session.host, "End the game night", asks, "End it", end, above)
