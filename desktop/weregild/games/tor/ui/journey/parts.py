"""A journey's keys, its forms, and what the prompt says between marches."""

from typing import get_args

from weregild.core.errors import Refusal
from weregild.core.numbers import plural
from weregild.core.state.calendar import Season
from weregild.core.state.model import Fields
from weregild.core.state.reckoning import Reckoning
from weregild.core.text import Span, Spans
from weregild.games.tor.rules.combat.engagement import TorScene, heroes_at_hand
from weregild.games.tor.rules.commands.journey import PlanJourney, SetMounts, SetRoles
from weregild.games.tor.rules.commands.rest import Rider
from weregild.games.tor.rules.downtime import fellowship
from weregild.games.tor.rules.journey import march, roles, route
from weregild.games.tor.rules.journey.record import SKILL_OF, Role, journey_of, season_of
from weregild.games.tor.ui.company import THE_EYE, board_keys, singing
from weregild.games.tor.ui.journey.field import JourneyField
from weregild.games.tor.ui.journey.road import Road
from weregild.ui.board.verbs import Verb
from weregild.ui.game_parts import SET_UP_KEY, Cue, EpisodeParts
from weregild.ui.session import Session
from weregild.ui.widgets.basics import Label, column
from weregild.ui.widgets.forms import Ask, Form

_SING = singing("Shift+S")
_LEGS = (
    "Type the route as legs, with commas between. Each has its hexes and its land (border, wild or "
    "dark), and perhaps road, hard, or a Peril rating. Do not count the hex that they start in."
)


def _set_up(session: Session) -> None:
    world, where = session.campaign.world, session.encounter
    journey, now = journey_of(world.scene(where)), world.calendar().now
    today = Reckoning.of(world).season(now) if now else None
    seasons: dict[Season | None, str] = {
        None: f"By the calendar: {today} now" if today else "Spring, as the calendar has none"
    }
    seasons |= {season: season.capitalize() for season in get_args(Season)}
    asks = (
        Ask("route", "Route", route.typed(journey.legs), route.EXAMPLE),
        Ask("name", "Name", journey.name),
        Ask("season", "Season", journey.season, choices=seasons),
        Ask("mounted", "Everyone rides: half the days", journey.mounted),
        Ask("forced", "Forced march: two hexes a day, for more Fatigue", journey.forced),
        Ask("automatic", "Roll my dice for targets and events", journey.automatic),
    )

    def submit(values: Fields) -> None:
        session.submit(PlanJourney(**values | {"name": values["name"].strip() or None}), where)

    # A Patron's favour that no roll can apply, as Gilraen's, bears on how the route is typed.
    patron = fellowship.patron(world.scene(where))
    favour = (
        f" Patron {patron.name}: {patron.about}." if patron and patron.benefit == "none" else ""
    )
    about = column(Label(_LEGS + favour, "muted", wrap=True))
    Form(session.host, "The journey", asks, "Save", submit, about)


def _roles(session: Session, _: str) -> None:
    scene: TorScene = session.scene
    if not (crew := roles.crew_of(scene)):
        raise Refusal("No hero is fit to take a role.")

    def ask(name: str, label: str, role: Role) -> Ask:
        tests = ((hero, roles.role_test(hero, role)) for hero in roles.able(scene))
        choices = {
            hero.id: f"{hero.name} · {SKILL_OF[role]} {test.count}d · {roles.chance_of(test):.0%}"
            for hero, test in tests
        }
        held = tuple(hero.id for hero in crew[role])
        return Ask(name, label, held[0] if role == "guide" else held, choices=choices)

    asks = (
        ask("guide", "Guide", "guide"),
        ask("scouts", "Scouts", "scout"),
        ask("lookouts", "Look-outs", "lookout"),
        ask("hunters", "Hunters", "hunter"),
    )
    Form(session.host, "Roles", asks, "Save", lambda v: session.submit(SetRoles(**v)), abreast=2)


def _mounts(session: Session, _: str) -> None:
    if not (heroes := heroes_at_hand(session.scene)):
        raise Refusal("No hero is here to have a mount.")
    asks = [Ask(h.id, h.name, h.hero.mount_vigour or "", "No mount", number=True) for h in heroes]

    def submit(values: Fields) -> None:
        riders = (Rider(who=who, vigour=vigour or 0) for who, vigour in values.items())
        session.submit(SetMounts(riders=tuple(riders)))

    about = "Ridden or led, a mount takes its Vigour off the hero’s Fatigue at the journey’s end."
    Form(
        session.host,
        "Mounts’ Vigour",
        asks,
        "Save",
        submit,
        column(Label(about, "muted", wrap=True)),
    )


def _chips(scene: TorScene) -> Spans:
    journey = journey_of(scene)
    pace = f"{season_of(scene).capitalize()}, {'riding' if journey.mounted else 'on foot'}"
    return Span(pace, "plain"), *(Span("Forced", "warn"),) * journey.forced


def _cue(scene: TorScene) -> Cue:
    journey = journey_of(scene)
    more = [("S", "Roles"), ("M", "Mounts"), (SET_UP_KEY, "Route and pace"), ("Shift+R", "Rest")]
    more += board_keys(scene, _SING)
    if fights := [
        f for m in scene.members() if m.present and (f := scene.world.running_fight_of(m.id))
    ]:
        name = scene.world.episode(fights[0]).name
        return f"The journey waits for “{name}”", "End that fight, and then go on from here.", ()
    if journey.perils:
        heading = f"In a Perilous Area: {plural(journey.perils, 'more event')}"
        return (
            heading,
            "The Company cannot march until it has faced them.",
            (("N", "Next event"), *more),
        )
    if journey.hex == journey.length:
        return "The road is at its end", "", (("N", "Arrive"), *more)
    if not (crew := roles.crew_of(scene)):
        return "No hero is fit to travel", "They must rest, or the journey must end.", more
    hint = f"{march.stakes(scene)} For a fight, press Ctrl+K and type “5 orc”."
    return f"{crew['guide'][0].name} leads the way", hint, (("N", "March"), *more)


def _ready(scene: TorScene) -> str:
    if not journey_of(scene).legs:
        return f"It needs a route first, which {SET_UP_KEY} asks for."
    if not roles.able(scene):
        return "No hero is here yet. Make the heroes under Characters, and add each with Ctrl+K."
    return "S changes the roles, M gives the mounts’ Vigour, and B benches a hero who stays behind."


JOURNEY = EpisodeParts(
    JourneyField,
    _cue,
    verbs=(
        Verb("Journey roles…", "S", "act", _roles, "nobody"),
        Verb("Mounts’ Vigour…", "M", "act", _mounts, "nobody"),
        Verb("Halt and rest", "Shift+R", "act", lambda s, _: s.sent_to.emit("party", ""), "nobody"),
        _SING,
        THE_EYE,
    ),
    set_up=_set_up,
    plan=Road,
    chips=_chips,
    next="March",
    ready=_ready,
)
