"""Marching: the Guide's test, the days that it takes, and arrival."""

from functools import partial

from weregild.core.asking.questions import Option, Toggle
from weregild.core.episodes.downtime import at_leisure, while_away
from weregild.core.errors import Refusal
from weregild.core.state.reckoning import Reckoning
from weregild.core.text import DAY
from weregild.games.tor.rules.character import TorCharacter, TorTable
from weregild.games.tor.rules.combat.engagement import TorScene, heroes_at_hand
from weregild.games.tor.rules.company import eye
from weregild.games.tor.rules.company.record import company_of
from weregild.games.tor.rules.downtime.rest import RESTING, SAFE
from weregild.games.tor.rules.journey.events import face_event
from weregild.games.tor.rules.journey.fatigue import shed_fatigue, tire_company
from weregild.games.tor.rules.journey.record import QUARTERS, journey_of, season_of
from weregild.games.tor.rules.journey.roles import crew_of
from weregild.games.tor.rules.journey.route import with_starts
from weregild.games.tor.rules.rolls import roll_ability
from weregild.games.tor.rules.rulebook import Rulebook

_DICE = (Option(True, "automatic", "automatic"), Option(False, "typed", "typed"))


def hexes(count: int) -> str:
    return f"{count} {'hex' if count == 1 else 'hexes'}"


def require_free(table: TorTable) -> None:
    """Refuses while a fight holds any of the travellers."""
    for member in table.members():
        if member.present:
            at_leisure(table, member.id)


def stakes(scene: TorScene) -> str:
    passed, season = Rulebook.of(scene.world).marching.passed, season_of(scene)
    failed = _on_failure(scene)
    return f"A success covers {passed} + icons hexes; a failure in {season}, {failed}."


def _on_failure(scene: TorScene) -> int:
    known = Rulebook.of(scene.world).marching
    return known.failed_mild if season_of(scene) in ("spring", "summer") else known.failed_harsh


def go_on(table: TorTable) -> None:
    """As far as the next event and through it, or to the journey's end."""
    journey = journey_of(table)
    require_free(table)
    keep_count(table)
    if not (crew := crew_of(table)):
        raise Refusal("No hero is fit to travel. Let them rest on Party, or end the journey.")
    usual = "automatic" if journey.automatic else "typed"
    dice = Toggle("Your dice", _DICE, usual, neutral="automatic")
    journey.automatic = table.toggle("own dice", dice)
    if not journey.perils and journey.hex < journey.length:
        _march(table, crew["guide"][0])
        crew = crew_of(table)
    _mark_moment(table)
    if journey.perils or journey.hex < journey.length:
        if crew:
            journey.perils = max(0, journey.perils - 1)
            face_event(table, crew)
    else:
        arrive(table)
    table.moment = ""


def _mark_moment(table: TorTable) -> None:
    journey = journey_of(table)
    table.moment = f"Day {journey.day}, hex {journey.hex}"


def _march(table: TorTable, guide: TorCharacter) -> None:
    journey = journey_of(table)
    table.remind(f"The marching test. {stakes(table)}")
    result = roll_ability(table, guide, "Travel", "march").outcome
    ahead = guide.rules.marching.passed + result.icons if result.success else _on_failure(table)
    halts = {first: leg.peril for first, leg in with_starts(journey.legs) if leg.peril}
    end = min(journey.hex + ahead, journey.length, *(n for n in halts if n > journey.hex))
    table.log("marches", guide, hexes=hexes(end - journey.hex), to=end)
    journey.quarters += journey.time_to(end)
    journey.hex, journey.perils = end, halts.get(end, 0)
    _pass_days(table, journey.quarters // QUARTERS)
    _mark_moment(table)
    if journey.perils:
        table.log("perilous_area", events=journey.perils)
    enter_land(table)


def enter_land(table: TorTable) -> None:
    """The Hunt threshold follows it. Before the first march, it is that of the first leg."""
    journey = journey_of(table)
    land = journey.leg_at(journey.hex).land
    if eye.is_watching(table) and land != company_of(table).eye.land:
        eye.alter_eye(table, land=land)
        eye.warn_of_hunt(table)


def _pass_days(table: TorTable, until: int) -> None:
    """They pass for those on the bench too, who rest in their own way."""
    journey, world = journey_of(table), table.world
    if (days := until - journey.days) <= 0:
        return
    living = [m for m in table.members() if not (m.state.dead or world.running_fight_of(m.id))]
    sheltered = [m for m in living if m.present and m.state.activity == SAFE.id]
    first, before = journey.days, world.calendar().now
    keep_count(table)
    table.beat += 1
    for member in sheltered:
        member.state.activity = RESTING.id
    while_away(table, [*living], days * DAY, lambda elapsed: f"Day {first - (-elapsed // DAY)}")
    for member in sheltered:
        member.state.activity = SAFE.id
    journey.days = until
    keep_count(table)
    _mark_moment(table)
    calendar = world.calendar()
    for reminder in calendar.reminders:
        if before and calendar.now and before < reminder.date <= calendar.now:
            date = Reckoning.of(world).day_words(reminder.date, year=False)
            table.log("reminder_on_the_road", text=reminder.text, date=date, secret=True)
    if journey.forced:
        tire_company(table, days * Rulebook.of(world).marching.forced_fatigue, {}, forced=True)


def keep_count(table: TorTable) -> None:
    """Time and fights give back what comes once an episode, but this one is not over."""
    journey, members = journey_of(table), {member.id: member for member in table.members()}
    free = {who: m for who, m in members.items() if not table.world.running_fight_of(who)}
    for who, spent in journey.used:
        if who in free and free[who].state.spent_of(spent.pool) < spent.points:
            free[who].state.set_spent(spent.pool, spent.points, spent.refill)
    now = ((who, s) for who, m in free.items() for s in m.state.spent if s.refill == "episode")
    journey.used = (*now, *(pair for pair in journey.used if pair[0] not in free))


def arrive(table: TorTable) -> None:
    """A part of a day counts as a whole one."""
    journey = journey_of(table)
    _pass_days(table, journey.day if journey.hex else 0)
    _mark_moment(table)
    table.beat += 1
    table.log("journey_arrives", days=journey.days)
    journey.arrived = True
    table.for_each(heroes_at_hand(table), partial(shed_fatigue, table))
    table.moment = ""
