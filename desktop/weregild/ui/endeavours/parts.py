"""An endeavour's keys, its form, and what the prompt says of it."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from weregild.core.commands.endeavours import MakeAttempt, SetTerms, ShowTally
from weregild.core.episodes.endeavours.kind import endeavour_kind
from weregild.core.episodes.endeavours.record import RISKS
from weregild.core.episodes.party import party_rules
from weregild.core.errors import Refusal
from weregild.core.state.scene import Scene
from weregild.core.text import plain
from weregild.ui.board.verbs import Verb, doing
from weregild.ui.endeavours.field import EndeavourField
from weregild.ui.endeavours.tally import Tally
from weregild.ui.game_parts import SET_UP_KEY, Cue, EpisodeParts
from weregild.ui.session import Session
from weregild.ui.widgets.basics import Label, column
from weregild.ui.widgets.forms import Ask, Form, Pick, Picker, Values, matching

# The fields of a form that are a kind's own, named as its terms are.
# Not within a speciality, as in “Lore (birds and beasts)”.
_BETWEEN = re.compile(r"(?:[,;]|\b(?:and|or)\b)(?![^(]*\))")
Asks = Callable[[Scene[Any]], Sequence[Ask]]


def skills_ask(scene: Scene[Any], usual: Sequence[str]) -> Ask:
    skills = endeavour_kind(scene).of(scene).terms.skills
    return Ask("skills", "Skills that fit", ", ".join(skills), ", ".join(usual))


def task_asks(scene: Scene[Any]) -> list[Ask]:
    """Those that a long task has in every game."""
    kind, party = endeavour_kind(scene), party_rules(scene.game)
    risks = {risk: f"{risk.capitalize()}: {meaning}" for risk, meaning in RISKS.items()}
    difficulties = party.difficulties(scene.world)
    return [
        skills_ask(scene, party.usual_skills),
        Ask("difficulty", "Difficulty", kind.difficulty(scene), choices=difficulties),
        Ask("risk", "Risk", kind.of(scene).terms.risk, choices=risks),
    ]


def _house_asks(scene: Scene[Any]) -> list[Ask]:
    terms = endeavour_kind(scene).of(scene).terms
    return [
        Ask("needed", "Successes needed", terms.needed, number=True),
        Ask("attempts", "Attempts allowed", terms.attempts, "No limit", number=True),
        *task_asks(scene),
    ]


def _set_up(own: Asks, session: Session) -> None:
    scene, where = session.scene, session.encounter
    kind = endeavour_kind(scene)
    endeavour = kind.of(scene)
    if endeavour.stage == "finished":
        raise Refusal(f"This {kind.noun} is over. Take it up again to go on with it.")

    def change(values: Values) -> None:
        name = values.pop("name")
        values["skills"] = [one for one in _BETWEEN.split(values["skills"]) if one.strip()]
        session.submit(SetTerms(name=name.strip() or None, terms=values), where)

    asks = (
        Ask("name", "Name", endeavour.name),
        *own(scene),
        Ask("shown", "The players’ screen shows the tally", endeavour.terms.shown),
    )
    note = column(Label(kind.house_note(scene), "muted", wrap=True)) if kind.house else None
    Form(session.host, f"The {kind.noun}", asks, "Set", change, note)


def _other_skill(session: Session, who: str) -> None:
    scene = session.scene
    kind, party, hero = endeavour_kind(scene), party_rules(scene.game), scene.character(who)
    if not party.belongs(hero):
        raise Refusal(f"{hero.name} is not a living hero.")
    picks = [
        Pick(
            skill,
            plain(kind.chance_text(scene, hero, skill)),
            partial(session.do, MakeAttempt(who=who, skill=skill)),
        )
        for skill in party.skills(scene.world, party.heroes(scene))
    ]
    Picker(session.host, f"What does {hero.name} try?", partial(matching, picks=picks))


def _show_tally(session: Session, _: str) -> None:
    terms = endeavour_kind(session.scene).of(session.scene).terms
    session.do(ShowTally(shown=not terms.shown))


def _cue(scene: Scene[Any]) -> Cue:
    kind = endeavour_kind(scene)
    shown = kind.of(scene).terms.shown
    others = (("V", "Hide the tally" if shown else "Show the tally"), (SET_UP_KEY, "The terms"))
    if kind.decided(scene):
        hint = "To play on, change the terms, or press A for one more attempt."
        return "It is decided", hint, (("N", f"End the {kind.noun}"), *others)
    hint = "N asks who rolls, and what. Or click a chance in the table."
    return kind.next_label(scene), hint, (("N", "Roll"), ("K", "Another skill"), *others)


def endeavour_parts(asks: Asks) -> EpisodeParts:
    return EpisodeParts(
        EndeavourField,
        _cue,
        verbs=(
            Verb("Make an attempt", "A", "act", doing(MakeAttempt)),
            Verb("Make an attempt with another skill…", "K", "act", _other_skill),
            Verb("Show or hide the tally", "V", "fight", _show_tally, "nobody"),
        ),
        set_up=partial(_set_up, asks),
        plan=Tally,
        next="Roll",
    )


LONG_TASK = {"endeavour": endeavour_parts(_house_asks)}
