"""An event on the road: whom it falls on, what it is, and what comes of it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import TypeVar

from weregild.core.asking.questions import Faces, Option, Roll, Rolled, Toggle, Total
from weregild.core.dice import parse_dice
from weregild.core.numbers import Number, plural, signed
from weregild.core.traits.steps import react
from weregild.games.tor.rules.character import TorCharacter, TorTable
from weregild.games.tor.rules.combat.engagement import TorScene, heroes_at_hand
from weregild.games.tor.rules.company.record import PONDER_MAPS, company_of
from weregild.games.tor.rules.dice import BEST, Feat, FeatRoll
from weregild.games.tor.rules.downtime.fellowship import regain_hope
from weregild.games.tor.rules.harm import wounds
from weregild.games.tor.rules.harm.shadow import shadow_test
from weregild.games.tor.rules.journey.fatigue import AT_AN_EVENT, tire_company
from weregild.games.tor.rules.journey.record import ROLES, SKILL_OF, TITLES, Role, Stop, journey_of
from weregild.games.tor.rules.journey.roles import Crew, best_at
from weregild.games.tor.rules.journey.route import Leg
from weregild.games.tor.rules.journey.tables import Event
from weregild.games.tor.rules.rolls import ability_test, offer_support, roll_with_traits
from weregild.games.tor.rules.rulebook import Rulebook

T = TypeVar("T")
_HIGHEST_NUMBER = 10
_PURPOSE = "event roll"


class _TargetRoll(Total):
    @staticmethod
    def role(face: int) -> Role:
        return ROLES[(min(6, max(1, face)) + 1) // 2]

    def detail(self, faces: Faces) -> str:
        return "1 or 2: the Scouts · 3 or 4: the Look-outs · 5 or 6: the Hunters"

    def describe(self, faces: Faces) -> str:
        return f"{faces[0]}, the {TITLES[self.role(faces[0])]}s"

    def rulings(self) -> tuple[Option[int], ...]:
        return tuple(
            Option(2 * n, role, f"The {TITLES[role]}s") for n, role in enumerate(ROLES) if n
        )

    @property
    def takes_any_total(self) -> bool:
        return False


@dataclass(frozen=True)
class _EventRoll(FeatRoll):
    # By what the Feat die is worth, before the bonus.
    events: tuple[Event, ...]
    bonus: int

    def read(self, faces: Faces) -> int:
        """No bonus makes Gandalf of a number, and he needs none."""
        feat = super().read(faces)
        return feat if feat == BEST else max(0, min(_HIGHEST_NUMBER, feat + self.bonus))

    def workings(self, faces: Faces) -> str:
        return super().describe(faces) + f" {signed(self.bonus)}" * bool(self.bonus)

    def describe(self, faces: Faces) -> str:
        return f"{self.workings(faces)}: {self.events[self.read(faces)].name}"

    def rulings(self) -> tuple[Option[int], ...]:
        return tuple(Option(e.feat, str(e.feat), e.name) for e in dict.fromkeys(self.events))


def by_feat(rules: Rulebook) -> tuple[Event, ...]:
    """The event for each worth of the Feat die, from the Eye up."""
    wide = {8: 7, 9: 7} if rules.marching.wide_mishap else {}
    return tuple(rules.journey_events.at(wide.get(n, n)) for n in range(BEST + 1))


def _event_roll(scene: TorScene, leg: Leg, targets: Sequence[TorCharacter]) -> _EventRoll:
    rules, land = Rulebook.of(scene.world), (f"a {leg.land.capitalize()} Land",)
    changes = [hero.own_changes("event_die", *AT_AN_EVENT) for hero in targets]
    feat = Feat(
        land * (leg.land == "border") + tuple(name for c in changes for name in c.favoured),
        land * (leg.land == "dark") + tuple(name for c in changes for name in c.ill_favoured),
    )
    bonus = max(c.total for c in changes) + (PONDER_MAPS in company_of(scene).undertaken)
    meaning = "The higher, the kinder" + f" · {signed(bonus)} to the die" * bool(bonus)
    return _EventRoll("the event", feat, meaning, ("", ""), by_feat(rules), bonus)


def _loremaster_rolls(table: TorTable, purpose: str, roll: Roll[T]) -> Rolled[T]:
    was, table.unattended = table.unattended, table.unattended or journey_of(table).automatic
    try:
        return table.roll(None, purpose, roll)
    finally:
        table.unattended = was


def terrain_dice(scene: TorScene, leg: Leg) -> int:
    known = Rulebook.of(scene.world).marching
    return {"road": known.road, "hard": known.hard, "": 0}[leg.going]


def stakes(event: Event, name: str) -> str:
    whom = "everyone" if event.everyone else name
    days = plural(abs(event.days), "day")
    parts = (
        f"{name} is Wounded" * event.wound,
        f"{whom} faces {event.shadow} Shadow (Dread)" * bool(event.shadow),
        f"{whom} regains {event.hope} Hope" * bool(event.hope),
        f"the journey is {days} {'longer' if event.days > 0 else 'shorter'}" * bool(event.days),
        f"{name} gains {event.more_fatigue} more Fatigue" * bool(event.more_fatigue),
        "the meeting is a helpful one, and nobody tires" * event.meeting,
    )
    follows = " and ".join(filter(None, parts))
    tiring = (
        f"{'Otherwise everyone' if event.meeting else 'Everyone'} gains {event.fatigue} Fatigue."
    )
    told = (f"On a {event.on}, {follows}." * bool(follows), tiring * bool(event.fatigue))
    return " ".join(filter(None, (f"{event.name}.", *told)))


def face_event(table: TorTable, crew: Crew) -> None:
    journey = journey_of(table)
    leg = journey.leg_at(journey.hex)
    target = _TargetRoll("the event’s target", parse_dice("1D6"))
    aimed = _loremaster_rolls(table, "event target", target)
    role = target.role(aimed.outcome)
    roll = _event_roll(table, leg, crew[role])
    rolled = _loremaster_rolls(table, "event", roll)
    event = roll.events[rolled.outcome]
    table.beat += 1
    table.log("journey_event", name=event.name, role=TITLES[role], target_roll=aimed, roll=rolled)
    passed, bearers = _meet(table, event, role, best_at(role, crew[role]), leg)
    journey.stops += (Stop(journey.hex, journey.day, event.name, role, passed),)
    _suffer(table, event, bearers if passed == (event.on == "success") else [])


def _meet(
    table: TorTable, event: Event, role: Role, holders: list[TorCharacter], leg: Leg
) -> tuple[bool, list[TorCharacter]]:
    """Whether the roll is passed, and on whom its consequence would fall."""
    hero, skill = holders[0], SKILL_OF[role]
    if holders[1:]:
        options = tuple(Option(one, one.id, one.name) for one in holders)
        hero = table.toggle("event/roller", Toggle("Rolled by", options, hero.id, neutral=hero.id))
    test = ability_test(hero, skill)
    why = "for the road" if leg.going == "road" else "for hard terrain"
    pool = test.pool.plus(terrain_dice(table, leg), why)
    test = replace(test, pool=pool)
    helper = offer_support(table, hero, _PURPOSE, holders)
    bearers = [hero, helper] if helper and hero.rules.marching.helper_shares else [hero]
    table.remind(stakes(event, hero.name) + f" {bearers[-1].name} shares it." * (len(bearers) - 1))
    rolled, _ = roll_with_traits(table, hero, skill, _PURPOSE, test, AT_AN_EVENT, helpers=holders)
    return rolled.outcome.success, bearers


def _face_dread(table: TorTable, points: int, hero: TorCharacter) -> None:
    table.beat += 1
    shadow_test(table, hero, "Dread", points)


def _suffer(table: TorTable, event: Event, bearers: list[TorCharacter]) -> None:
    """With no `bearers`, the event has no consequence but its Fatigue."""
    journey, everyone = journey_of(table), heroes_at_hand(table)
    touched = everyone if event.everyone and bearers else bearers
    if bearers and event.days:
        journey.quarters += journey.paced(event.days)
        table.log("journey_days_change", days=abs(event.days), longer=event.days > 0)
    if met := bool(bearers and event.meeting):
        table.log("chance_meeting")
    for hero in bearers if event.wound else ():
        wounds.wound(table, hero, wounds.Harm(Number.of(0, ""), event.name, struck=False))
    if event.shadow:
        awake = [hero for hero in touched if not hero.beaten]
        table.for_each(awake, partial(_face_dread, table, event.shadow))
    for hero in touched if event.hope else ():
        regain_hope(table, hero, event.hope, "road")
    table.beat += 1
    points = event.fatigue * (not met)
    own = Number.of(points, "").plus(event.more_fatigue, event.name)
    tire_company(table, points, dict.fromkeys(bearers, own))
    for hero in everyone:
        react(table, "journey_event", hero, words=AT_AN_EVENT, gear=hero.gear(), alone=True)
