from random import Random

import pytest

from tests.games.tor.cast import GANDALF, foe
from tests.games.tor.road import (
    DESPAIR,
    FAILS,
    HUNTERS,
    ILL_CHOICES,
    JOY,
    LOOKOUTS,
    MEETING,
    MISFORTUNE,
    MISHAP,
    PASSES,
    SCOUTS,
    SHORT_CUT,
    Road,
    company,
    traveller,
)
from tests.support import Fight
from weregild.core.asking.questions import Answer
from weregild.core.commands.board import SetStanding
from weregild.core.commands.combatants import AddImprovised
from weregild.core.commands.downtime import AddReminder, SetDate
from weregild.core.commands.encounters import EndFight, NewEncounter, Next, ResumeFight
from weregild.core.commands.house_rules import SetRules
from weregild.core.commands.preparing import DuplicateEncounter
from weregild.core.errors import Refusal
from weregild.core.state.calendar import Date
from weregild.core.text import DAY, plain
from weregild.core.views.card_text import card_text
from weregild.core.views.deeds import deeds
from weregild.games.tor.rules.commands.care import SetTally
from weregild.games.tor.rules.commands.company import SetCompany, Sing
from weregild.games.tor.rules.commands.journey import PlanJourney, SetRoles
from weregild.games.tor.rules.company.record import PONDER_MAPS, Company, company_of
from weregild.games.tor.rules.journey.forecast import Forecast
from weregild.games.tor.rules.journey.route import Leg, read_route, typed
from weregild.reports.chronicle.telling import Chronicler
from weregild.reports.players_screen import showing
from weregild.service.amendment import AMENDMENT

NAMES = ("Frár", "Hild", "Lindir", "Osric")


def everyone(figure, **but):
    return dict.fromkeys(NAMES, figure) | but


def today(road):
    return road.campaign.world.calendar().now.day


def switch(road, section, **changes):
    road.campaign.perform(SetRules(changes={section: changes}))


def test_the_worked_example():
    road = Road("3 wild, 2 wild hard, 4 wild")
    assert road.roles == {
        "Guide": ["Osric"],
        "Scout": ["Frár"],
        "Look-out": ["Lindir"],
        "Hunter": ["Hild"],
    }
    road.march((7, 6, 3), 3, 5, then=[(8, 4)])
    assert (road.journey.hex, road.each("fatigue")) == (4, everyone(2, Lindir=3))
    assert road.log.endswith("3 Fatigue (2 + 1 Mishap). Everyone else gains 2 Fatigue.")
    road.march((2, 1, 4), 1, 9, then=[(6, 5, 4)])
    assert (road.journey.hex, road.each("fatigue")) == (5, everyone(3, Lindir=4))
    road.march((9, 6, 2), then=[(1, 1, 1), (1, 1), (1, 1), (9, 5)])
    assert (road.journey.days, today(road), road.journey.stage) == (11, 11, "finished")
    assert road.each("fatigue") == everyone(3, Lindir=1)
    chronicler = Chronicler(road.campaign.world, road.campaign.actions)
    assert (
        "Journey 1: Arrived after 11 days and 9 hexes. Mishap (failed), Short Cut (passed)."
        in map(str, chronicler.tell(*chronicler.keys).paragraphs)
    )


@pytest.mark.parametrize(
    ("event", "then", "fatigue", "shadow"),
    [
        (DESPAIR, [FAILS, FAILS, FAILS, (10, 1, 5), FAILS], 2, everyone(1, Lindir=0)),
        (DESPAIR, [PASSES], 2, everyone(0)),
        (ILL_CHOICES, [FAILS, FAILS], 2, everyone(0, Hild=1)),
        (3, [FAILS, (10, 1, 5)], 2, everyone(0)),
        (MISFORTUNE, [PASSES], 3, everyone(0)),
        (7, [PASSES], 2, everyone(0)),
        (8, [FAILS], 1, everyone(0)),
        (MEETING, [FAILS], 1, everyone(0)),
        (MEETING, [PASSES], 0, everyone(0)),
        (JOY, [FAILS], 0, everyone(0)),
    ],
)
def test_what_each_event_brings(event, then, fatigue, shadow):
    road = Road("9")
    road.march(PASSES, HUNTERS, event, then=then)
    assert (road.each("fatigue"), road.each("shadow")) == (everyone(fatigue), shadow)
    assert road.journey.days + road.journey.days_left == 9


def test_a_misfortune_wounds_and_the_wound_mends_on_the_road():
    road = Road("12")
    road.march(PASSES, HUNTERS, MISFORTUNE, then=[FAILS, 5])
    assert [(w.days, w.cause) for w in road["Hild"].state.wounds] == [(5, "Terrible Misfortune")]
    road.play(SetTally(who="Osric", tally="points", value=3))
    road.march(PASSES, HUNTERS, JOY, then=[PASSES])
    assert (road.days("Hild"), road["Osric"].points) == ([2], 4)


@pytest.mark.parametrize(
    ("route", "plan", "days", "fatigue"),
    [
        ("3", {}, 3, 0),
        ("1, 2 hard", {}, 5, 0),
        ("1, 2 hard", {"mounted": True}, 3, 0),
        ("3", {"forced": True}, 2, 2),
        ("2, 1 hard", {"forced": True}, 3, 3),
        ("3", {"forced": True, "mounted": True}, 1, 1),
    ],
)
def test_the_days_that_a_road_takes(route, plan, days, fatigue):
    road = Road(route, traveller("Hild", "Cram", Travel=2), **plan)
    road.march(PASSES, then=[FAILS] * bool(fatigue))
    assert (road.journey.days, today(road), road["Hild"].state.fatigue) == (days, days, fatigue)


@pytest.mark.parametrize(("day", "hexes"), [(100, 2), (190, 2), (280, 1), (10, 1)])
def test_the_season_is_the_calendars(day, hexes):
    road = Road("9", season=None)
    road.campaign.perform(SetDate(date=Date(2965, day)))
    road.march(FAILS, HUNTERS, JOY, then=[FAILS])
    assert road.journey.hex == hexes


@pytest.mark.parametrize(
    ("leg", "dice", "face", "name"),
    [
        ("border road", (HUNTERS, 2, 9), (1, 1, 1, 1), "Short Cut"),
        ("dark hard", (HUNTERS, 12, 5), (1, 1), "Mishap"),
    ],
)
def test_the_land_and_the_going(leg, dice, face, name):
    road = Road(f"9 {leg}")
    road.march(PASSES, *dice, then=[face])
    assert road.journey.stops[0].event == name


def test_a_perilous_area_halts_the_march_even_at_the_roads_end():
    road = Road("1, 1 peril 2")
    road.march(PASSES, HUNTERS, JOY, then=[FAILS])
    assert (road.journey.hex, road.journey.perils) == (2, 1)
    road.march(None, HUNTERS, JOY, then=[FAILS])
    road.next()
    assert (road.journey.stage, road.journey.days, len(road.journey.stops)) == ("finished", 2, 2)


@pytest.mark.parametrize("shares", [True, False])
def test_only_one_of_the_same_role_helps_and_shares_what_comes(shares):
    road = Road("9", *company(), traveller("Mat", Hunting=1, Travel=0))
    switch(road, "marching", helper_shares=shares)
    road.dice.load(HUNTERS, MISHAP)
    road.begin(Next(), PASSES)
    helpers = road.run.table.settings["toggle/event roll/help"].toggle.options
    assert (road.question.name, [o.id for o in helpers]) == ("Hild", ["none", "Mat"])
    road.answer({"event/roller": "Mat", "event roll/help": "Hild"}, FAILS)
    assert road.each("fatigue") == everyone(2, Mat=3, Hild=2 + shares)
    assert road["Hild"].state.points_spent == 1


def test_the_other_sources_mishap():
    road = Road("9")
    switch(road, "marching", wide_mishap=True)
    road.march(PASSES, HUNTERS, SHORT_CUT, then=[PASSES])
    assert road.journey.stops[0].event == "Mishap"


@pytest.mark.parametrize(
    ("face", "name"),
    [(11, "Despair"), (7, "Short Cut"), (10, "Chance-meeting"), (12, "Joyful Sight")],
)
def test_pondered_maps_add_one(face, name):
    road = Road("9")
    road.campaign.world.put(("party", "heroes"), Company(undertaken=(PONDER_MAPS,)))
    road.march(PASSES, HUNTERS, face, then=[PASSES])
    assert road.journey.stops[0].event == name


def test_the_hunt_threshold_follows_the_land():
    road = Road("2 border, 7 dark")
    switch(road, "eye", watching=True)
    road.march(PASSES, HUNTERS, JOY, JOY, then=[FAILS])
    assert company_of(road.scene).eye.land == "dark"


def test_days_bring_rest_and_reminders_but_shed_no_fatigue():
    road = Road("12")
    road.spend_it("safe")
    road.campaign.perform(AddReminder(date=Date(2965, 5), text="The ford floods"))
    road.march(PASSES, HUNTERS, MISHAP, then=[PASSES])
    road.play(SetTally(who="Hild", tally="endurance", value=12))
    assert "floods" not in road.log
    road.march(PASSES, HUNTERS, JOY, then=[FAILS])
    assert (road.each("fatigue"), road.each("endurance_lost")) == (everyone(2), everyone(0))
    assert (road.each("activity"), road.log.count("The ford floods")) == (everyone("safe"), 1)


def test_roles_are_doubled_in_a_small_company_and_kept_for_the_next_journey():
    road = Road(
        "3", traveller("Ash", Travel=3, Hunting=2), traveller("Bryn", Explore=2, Awareness=2)
    )
    assert road.roles == {
        "Guide": ["Ash"],
        "Scout": ["Bryn"],
        "Look-out": ["Bryn"],
        "Hunter": ["Ash"],
    }
    road.play(SetRoles(guide="Bryn", scouts=("Ash",), lookouts=("Ash",), hunters=("Bryn",)))
    road.march((10, 5))
    road.prepare("5")
    assert road.roles == {
        "Guide": ["Bryn"],
        "Scout": ["Ash"],
        "Look-out": ["Ash"],
        "Hunter": ["Bryn"],
    }
    road.play(SetStanding(who="Bryn", standing="bench"))
    assert set(map(tuple, road.roles.values())) == {("Ash",)}


@pytest.mark.parametrize(
    ("virtue", "allowed"),
    [("Memory of Ancient Days", True), ("Ways of the Wild", True), ("Natural Watchfulness", False)],
)
def test_a_second_role_takes_a_trait_or_a_ruling(virtue, allowed):
    road = Road("9", traveller("Osric", virtue, Travel=2), *company()[1:])
    road.begin(SetRoles(guide="Osric", scouts=("Osric",), lookouts=("Lindir",), hunters=("Hild",)))
    assert (road.run is None) == allowed


def test_cram_eases_an_event_once_and_remedies_ease_the_end():
    road = Road("4", traveller("Hild", "Cram", "Herbal Remedies", Healing=1))
    road.march((10, 5), SCOUTS, MISHAP, then=[(1,)])
    assert road["Hild"].state.fatigue == 2 + 1 - 1
    road.march((10, 5), then=[(10, 5), PASSES])
    assert road["Hild"].state.fatigue == 0


def test_what_comes_once_a_journey_does_not_come_back_with_days_or_fights():
    road, birds = Road("20", traveller("Hild", "Language of Birds")), "language-of-birds"
    road.dice.load(SCOUTS, JOY)
    road.next({"march/spend": f"inspired/{birds}/1"}, (8, 4, 4, 4), (1,))
    fight = Fight(road.campaign, foe())
    fight.next()
    assert not fight["Hild"].state.spent
    fight.play(EndFight())
    road.march((1, 1), SCOUTS, JOY, then=[(1,)])
    assert road["Hild"].state.spent_of(birds) == 1
    road.play(EndFight(), "abandon")
    assert not road["Hild"].state.spent


def test_an_amendment_reaches_past_a_fight_and_a_rest_and_leaves_the_fight_alone(monkeypatch):
    road = Road("12")
    first = road.march(PASSES, LOOKOUTS, MISHAP, then=[PASSES])
    fight = Fight(road.campaign)
    fight.play(AddImprovised(sheet={"name": "Orc", "adversary": {}}))
    fight.next()
    with pytest.raises(Refusal, match="still in “The ford”"):
        road.next()
    fight.play(SetTally(who="Hild", tally="endurance", value=12))
    fight.play(EndFight())
    road.campaign.perform(road.time(DAY))
    road.march(PASSES, SCOUTS, JOY, then=[(1, 1, 1, 1)])
    assert (today(road), road.each("fatigue")) == (7, everyone(2))
    told = fight.log
    monkeypatch.setattr(SetTally, "run", lambda *_: pytest.fail("the fight was played again"))
    road.campaign.amend(first)
    road.campaign.answer(AMENDMENT, f"{first}:Lindir/event roll/1", Answer(FAILS, "1 Feat + 2d"))
    road.campaign.accept_amendment()
    assert (today(road), road.each("fatigue"), fight.log) == (8, everyone(2, Lindir=3), told)
    assert road.log.count("A fight is broken off after 1 round (“The ford”).") == 1
    road.campaign.undo()
    assert (today(road), road.each("fatigue")) == (7, everyone(2))


def test_it_ends_early_is_taken_up_and_lengthened_and_sheds_only_on_arriving():
    road = Road("9", traveller("Hild", vigour=1))
    road.march((10, 5), SCOUTS, MISFORTUNE, then=[(12,)])
    with pytest.raises(Refusal, match="come 3 hexes already"):
        road.play(PlanJourney(route="2"))
    road.play(PlanJourney(route="3"))
    road.play(EndFight(), "arrive", (1, 1))
    road.play(ResumeFight())
    road.next()
    assert (road["Hild"].state.fatigue, road.journey.stage) == (2, "finished")
    road.play(ResumeFight())
    road.play(PlanJourney(route="5"))
    road.march((10, 5), then=[(1, 1)])
    assert (road["Hild"].state.fatigue, road.journey.days) == (1, 5)
    made = road.campaign.perform(DuplicateEncounter(encounter=road.id)).created
    copy = road.campaign.world.episode(next(key for shelf, key in made if shelf == "encounter"))
    assert (copy.legs, copy.hex, copy.stops) == ((Leg(5),), 0, ())


def test_the_players_see_the_road_but_not_the_peril_ahead():
    def screen(route):
        road = Road(route)
        road.dice.otherwise = Random(0)
        road.march(PASSES, HUNTERS, MISHAP, then=[FAILS])
        return showing(road.scene, reversed(road.campaign.actions(road.id)))

    shown = screen("5, 1 peril 3, 3")
    assert shown == screen("9")
    assert [one.sign for one in shown.track[:4]] == ["", "", "✗", ""]
    assert "6 hexes to go" in str(shown)
    assert "Hild, 26 / 26, Hunter" in str(shown)


def test_the_forecast_of_one_event_is_near_the_exact_figures():
    """With no Skill, only Gandalf passes a roll. The Perilous Area makes sure of one event."""
    road = Road("1 peril 1", traveller("Hild", Travel=0), start=False)
    forecast = Forecast(road.campaign.world, road.id)
    while not forecast.done:
        forecast.step()
    fails = 11 / 12
    assert forecast.mean("wounded") == pytest.approx(fails / 12, abs=0.035)
    assert forecast.mean("days") == pytest.approx(1 + fails * 4 / 12, abs=0.06)
    fatigue = (3 + 2 * 7 + 4 * fails + 2 + fails) / 12
    assert forecast.mean("fatigue") == pytest.approx(fatigue, abs=0.12)
    assert forecast.days == (1, 1, 2)
    assert road.journey.stage == "prepared"


@pytest.mark.parametrize(
    "text",
    [
        "4 border road, 5 wild, 2 hard, 1 dark peril 3",
        " 4 Border Land (road); 5 hexes of Wild Lands then 2 hard terrain,\n1 Dark, ".rstrip(", ")
        + " Perilous Area 3.",
        "borderland road x4 + wild\N{NO-BREAK SPACE}5 + 2hard + peril: 3 dark 1,",
    ],
)
def test_a_route_as_people_type_it(text):
    legs = (Leg(4, "border", "road"), Leg(5), Leg(2, going="hard"), Leg(1, "dark", peril=3))
    assert read_route(text) == legs == read_route(typed(legs))


@pytest.mark.parametrize(
    ("text", "why"),
    [
        (" , ", "Type the route as legs"),
        ("4 wlid", "“wlid” is not border"),
        ("4 border 5 wild", "put a comma"),
        ("wild", "needs its number"),
        ("0 wild", "needs its number"),
        ("-3 wild", "needs its number"),
        ("2.5 wild", "needs its number"),
        ("3 road hard", "not both"),
        ("1 peril", "Peril rating"),
        ("50, 41", "at most 90 hexes"),
        ("1" * 5000, "at most 2,000 characters"),
    ],
)
def test_a_bad_route_is_told_why(text, why):
    with pytest.raises(Refusal, match=why):
        read_route(text)


def test_on_paper_each_hero_has_their_own_dread_and_their_own_arrival():
    road = Road("4 wild")
    road.march(PASSES, HUNTERS, DESPAIR, then=[FAILS] * 5)
    rows = [(deed.who, deed.does, plain(deed.told())) for deed in deeds([road.lines])]
    assert ("Hild", "Rolls Hunting", "failure") in rows
    assert sorted(who for who, does, _ in rows if "Shadow" in does) == list(NAMES)
    road.begin(Next(), PASSES)
    tired = {question.name: question.reminders for question in road.run.questions}
    assert tired == {n: (f"{n} has 2 Fatigue. A success sheds 1 + icons",) for n in tired}
    assert len(tired) == 3


def test_a_song_heartens_nobody_once_the_journey_is_over():
    road = Road("1 wild")
    road.play(SetCompany(songs=[{"name": "The Road", "venture": "journey"}]))
    road.play(Sing(), *[(GANDALF,)] * 4)

    def chips():
        return plain(card_text(road.scene.game).chips(road.scene, road["Hild"]))

    assert chips() == "Heartened"
    road.march(PASSES)
    assert (road.journey.stage, chips()) == ("finished", "")


def test_the_hunt_threshold_is_the_first_legs_from_the_start():
    road = Road("2 dark, 2 wild", start=False)
    switch(road, "eye", watching=True)
    road.next()
    assert company_of(road.scene).eye.land == "dark"


def test_each_kind_of_episode_is_numbered_by_itself():
    road = Road("1 wild")
    for kind in ("council", "fellowship", "journey", "council"):
        road.campaign.perform(NewEncounter(kind=kind))
    names = {episode.name for episode in road.campaign.world.episodes().values()}
    assert names >= {"Journey 1", "Journey 2", "Council 1", "Council 2", "Fellowship Phase 1"}
