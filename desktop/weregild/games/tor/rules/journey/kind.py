"""The journey, as a kind of episode."""

from dataclasses import replace
from typing import Literal

from weregild.core.asking.questions import Choice, Option
from weregild.core.episodes.kind import Billing, EpisodeKind, Hex
from weregild.core.errors import Refusal
from weregild.core.numbers import plural
from weregild.core.state.character import Character
from weregild.core.state.reckoning import Reckoning
from weregild.core.state.records import Episode
from weregild.games.tor.rules.character import TorCharacter, TorTable
from weregild.games.tor.rules.combat.engagement import TorScene
from weregild.games.tor.rules.company.record import Land
from weregild.games.tor.rules.journey import march, roles
from weregild.games.tor.rules.journey.record import TITLES, Journey, journey_of, last_journey
from weregild.games.tor.rules.journey.route import with_starts

_TONES: dict[Land, Literal["good", "warn", "harm"]] = {
    "border": "good",
    "wild": "warn",
    "dark": "harm",
}
_SIGNS = {"hard": "▲", "road": "=", "": ""}


def road(journey: Journey) -> tuple[Hex, ...]:
    found = []
    for first, leg in with_starts(journey.legs):
        for number in range(first, first + leg.hexes):
            stops = [stop for stop in journey.stops if stop.hex == number]
            here = number == journey.hex and journey.stage == "running"
            sign = "".join("✓" if stop.passed else "✗" for stop in stops[-2:])
            sign = sign or "●" * here or "!" * bool(leg.peril) or _SIGNS[leg.going]
            tip = ", ".join(f"{s.event} ({'passed' if s.passed else 'failed'})" for s in stops)
            found.append(Hex(_TONES[leg.land], sign, number <= journey.hex, here, tip))
    return tuple(found)


class Travel(EpisodeKind[TorCharacter]):
    record = Journey
    noun = "journey"

    def prepare(self, table: TorTable) -> None:
        if last := last_journey(table):
            journey_of(table).automatic = last.automatic

    def afresh(self, old: Episode, new: Episode) -> None:
        assert isinstance(old, Journey)
        assert isinstance(new, Journey)
        new.legs, new.season, new.mounted, new.forced = (
            old.legs,
            old.season,
            old.mounted,
            old.forced,
        )

    def start(self, table: TorTable) -> None:
        journey = journey_of(table)
        if not journey.legs:
            raise Refusal("The journey has no route yet. Press G to type one.")
        march.require_free(table)
        if not (crew := roles.crew_of(table)):
            raise Refusal("No hero is here to travel. Add one with Ctrl+K.")
        super().start(table)
        journey.roles, journey.set_out = roles.as_stored(crew), table.world.calendar().now
        duties = [(hero, TITLES[role]) for role, holders in crew.items() for hero in holders]
        table.log("sets_out", hexes=march.hexes(journey.length), roles=duties)
        march.enter_land(table)

    def next_label(self, scene: TorScene) -> str:
        journey = journey_of(scene)
        if journey.perils:
            return f"An event in hex {journey.hex}"
        return f"March from hex {journey.hex}" if journey.hex < journey.length else "Arrive"

    def advance(self, table: TorTable) -> None:
        journey = journey_of(table)
        # One that was taken up again may have been made longer.
        if not journey.arrived or journey.hex < journey.length:
            journey.arrived = False
            march.go_on(table)
        if journey.arrived:
            self.finish(table)

    def settle(self, table: TorTable) -> None:
        if table.under_way:
            march.keep_count(table)

    def finish(self, table: TorTable) -> None:
        options = (
            Option(True, "arrive", "They arrive here", detail="Mounts and Travel shed Fatigue"),
            Option(False, "abandon", "It is broken off", detail="Fatigue stays"),
        )
        if not journey_of(table).arrived:
            if table.choose(None, "ending", Choice("How does the journey end?", options, "arrive")):
                march.require_free(table)
                march.arrive(table)
            else:
                table.log("journey_broken_off")
        super().finish(table)

    def outcome(self, scene: TorScene) -> str:
        journey = journey_of(scene)
        way = march.hexes(journey.length)
        way = way if journey.hex == journey.length else f"{journey.hex} of {way}"
        ending = "Arrived" if journey.arrived else "Broken off"
        events = ", ".join(
            f"{s.event} ({'passed' if s.passed else 'failed'})" for s in journey.stops
        )
        return f"{ending} after {plural(journey.days, 'day')} and {way}." + f" {events}." * bool(
            events
        )

    def recap(self, scene: TorScene) -> str:
        journey = journey_of(scene)
        return f"{journey.status}, on day {journey.day}."

    def veil(self, episode: Episode) -> None:
        """The players have the map, but not what the Loremaster has put on it."""
        assert isinstance(episode, Journey)
        legs = with_starts(episode.legs)
        episode.legs = tuple(replace(leg, peril=leg.peril * (n <= episode.hex)) for n, leg in legs)
        episode.perils, episode.used = 0, ()

    def on_screen(self, scene: TorScene) -> Billing:
        journey, now = journey_of(scene), scene.world.calendar().now
        date = Reckoning.of(scene.world).day_words(now) if now else ""
        above = " · ".join(filter(None, (f"Day {journey.day} of the journey", date)))
        left = f"{march.hexes(journey.length - journey.hex)} to go"
        return Billing(journey.name, above, left, road(journey))

    def role(self, scene: TorScene, character: Character) -> str:
        journey = journey_of(scene)
        over = journey.stage == "finished"
        duties = journey.roles if over else roles.as_stored(roles.crew_of(scene))
        return ", ".join(TITLES[role] for who, role in duties if who == character.id)


TRAVEL = Travel()
