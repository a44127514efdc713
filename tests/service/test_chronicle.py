"""The chronicle, as play writes it through the real service."""

import shutil
from datetime import datetime
from pathlib import Path
from random import Random

import pytest

from weregild.core.asking.questions import Answer, Choice
from weregild.core.chronicle import nights
from weregild.core.chronicle.writing import topics
from weregild.core.commands.board import AddCondition, SetDead, SetStanding
from weregild.core.commands.chronicle import JoinNight, SplitNight, WriteLine, WriteNotes
from weregild.core.commands.downtime import AddReminder, PassTime
from weregild.core.commands.encounters import EndFight, NewEncounter, Next, ResumeFight
from weregild.core.commands.loot import AddLoot, Give
from weregild.core.commands.party import EndNight
from weregild.core.commands.sheets import SetField
from weregild.core.errors import Refusal
from weregild.core.registry import GAMES
from weregild.core.text import DAY, HOUR, plain
from weregild.core.wording import wordings
from weregild.games.tor.rules.commands.care import Hurt, Tend
from weregild.reports.chronicle.copies import chronicle_markdown, night_markdown
from weregild.reports.chronicle.last_time import last_time
from weregild.reports.chronicle.telling import Chronicler
from weregild.reports.known import heroes
from weregild.reports.summary.account import whole_account
from weregild.service.amendment import AMENDMENT
from weregild.service.amendment_summary import upshot
from weregild.store.migrations.convert.nights import nights as stored_nights


class Clock:
    def __init__(self, monkeypatch):
        self.at = nights.now()
        monkeypatch.setattr(nights.time, "time_ns", lambda: self.at * 1_000_000)

    def set(self, day, hour):
        self.at = int(datetime(2100, 3, day, hour).astimezone().timestamp() * 1000)


@pytest.fixture
def clock(monkeypatch):
    return Clock(monkeypatch)


@pytest.fixture
def campaign(campaign_file, open_campaign):
    """The One Ring's sample, whose first fight is under way."""
    campaign = open_campaign(campaign_file("tor", sample=True))
    campaign.thrower = Random(0)
    return campaign


def told(campaign, *, players=False):
    chronicler = Chronicler(campaign.world, campaign.actions if players else None)
    return [list(map(str, chronicler.tell(key).paragraphs)) for key in chronicler.keys]


def foes(campaign):
    members = campaign.scene(campaign.current_encounter).members()
    return [one for one in members if one.fight.side == "foes" and one.present]


@pytest.mark.parametrize("game", GAMES)
def test_it_lists_only_events_that_are_logged(game):
    assert topics(game).keys() <= wordings(game).keys()


def test_a_night_tells_its_fight_its_dead_its_time_its_loot_and_its_points(campaign):
    fight, (first, *living) = campaign.current_encounter, heroes(campaign.world)
    name, world = campaign.world.episode(fight).name, campaign.world
    dead, taker = world.sheet(first).name, world.sheet(living[0]).name
    campaign.perform(WriteLine(text="A horn  sounds."), fight)
    campaign.perform(AddLoot(kind="plain", name="A bone whistle"), fight)
    campaign.perform(SetDead(who=first, dead=True), fight)
    assert told(campaign) == [[f"{name}: Under way, round 2.", "A horn sounds.", f"{dead} dies."]]
    for foe in foes(campaign):
        campaign.perform(SetStanding(who=foe.id, standing="fled"), fight)
    campaign.perform(EndFight(), fight)
    campaign.perform(Give(source=fight, other=living[0], kind="plain", name="A bone whistle"))
    for seconds in (DAY, 10 * HOUR):
        campaign.perform(PassTime(company=living, seconds=seconds, roll_all=True))
    campaign.perform(EndNight(company=living[:1]))
    ((result, _, loot, time, points),) = told(campaign)
    assert result.startswith(f"{name}: Won in 2 rounds. Dead: Ditch orc. Fled: Ditch orc ×2, ")
    assert f"{dead} died." in result
    assert "A bone whistle" in result.partition("Found: ")[2]
    assert loot == f"Loot: {taker} takes a bone whistle."
    assert time == "Time: 1 day, 10 hours passed, to 1 Afteryule 2965, evening."
    assert points.startswith(f"Advancement: {taker}: Skill points ")
    chronicler = Chronicler(world)
    assert chronicler.tell(chronicler.keys[0]).when.startswith("2 Yule 2965 to 1 Afteryule 2965")
    while campaign.journal.undoable:
        campaign.undo()
    assert told(campaign) == [[f"{name}: Under way, round 2."]]


def test_a_night_begins_with_play_on_a_new_day_or_after_the_last_was_ended(campaign, clock):
    fight, party = campaign.current_encounter, heroes(campaign.world)
    name = campaign.world.episode(fight).name
    clock.set(1, 15)
    campaign.perform(NewEncounter())
    campaign.perform(SetField(who=party[0], path=("description",), value="Grim"))
    assert len(told(campaign)) == 1
    clock.set(4, 20)
    campaign.perform(AddCondition(who=party[0], name="Wet"), fight)
    clock.set(5, 1)
    campaign.perform(EndFight(), fight)
    first, second = told(campaign)
    assert first == [f"{name}: Left unfinished, to go on another night."]
    assert second[0].startswith(f"{name}: Broken off after 2 rounds.")
    campaign.perform(EndNight(company=party))
    campaign.perform(AddLoot(kind="coin", name="Treasure", count=3))
    assert len(told(campaign)) == 2
    campaign.perform(WriteLine(text="On to Bree."))
    assert told(campaign)[2] == ["On to Bree."]
    chronicler = Chronicler(campaign.world)
    assert chronicler.tell(chronicler.keys[1]).when.endswith("played on 4 March 2100")
    assert [episodes for _, episodes in chronicler.appearances(party[0])] == [[fight], [fight]]


def test_nights_are_joined_and_split_with_their_notes(campaign, clock):
    fight = campaign.current_encounter
    for day, text in ((4, "One"), (5, "Two")):
        clock.set(day, 20)
        campaign.perform(WriteLine(text=text), fight)
        campaign.perform(WriteNotes(night=nights.night_ids(campaign.world)[-1], text=text))
    campaign.perform(JoinNight(night=nights.night_ids(campaign.world)[-1]))
    campaign.perform(WriteLine(text="Three"), fight)
    _, (status, *lines) = told(campaign)
    assert status.endswith("Under way, round 2.")
    assert lines == ["One", "Two", "Three"]
    joined = Chronicler(campaign.world).tell(nights.night_ids(campaign.world)[-1])
    assert joined.notes == "One\n\nTwo"
    campaign.perform(SplitNight(night=joined.key, at=joined.paragraphs[-1].at))
    assert told(campaign)[1:] == [[status, "One", "Two"], ["Three"]]


def test_an_amendment_rewrites_it_and_keeps_each_action_in_its_night(campaign, clock):
    fight, hero = campaign.current_encounter, heroes(campaign.world)[0]
    clock.set(4, 20)
    campaign.perform(SetDead(who=hero, dead=True), fight)
    slip = campaign.journal.undoable.id
    campaign.perform(WriteLine(text="Rain."), fight)
    campaign.perform(WriteNotes(night=nights.night_ids(campaign.world)[-1], text="Kept"))
    clock.set(11, 20)
    campaign.perform(WriteLine(text="Sun."), fight)
    before = told(campaign)
    clock.set(18, 20)
    campaign.amend(slip)
    campaign.answer(AMENDMENT, f"{slip}:verdict", Answer(option="drop"))
    campaign.accept_amendment()
    assert [night[1:] for night in told(campaign)] == [[], ["Rain."], ["Sun."]]
    assert nights.night(campaign.world, nights.night_ids(campaign.world)[1]).notes == "Kept"
    campaign.undo()
    assert told(campaign) == before


def test_someone_who_died_before_a_fight_does_not_die_in_it_again(campaign):
    hero, (first, second) = heroes(campaign.world)[0], campaign.world.encounters()
    campaign.perform(SetDead(who=hero, dead=True), first)
    campaign.perform(EndFight(), first)
    campaign.perform(Next(), second)
    campaign.perform(EndFight(), second)
    assert [" died." in text for text in told(campaign)[0]] == [True, False]


def wound(campaign, who, where):
    campaign.perform(Hurt(who=who, wound=True), where)
    question = campaign.pending(where).questions[0]
    campaign.answer(where, question.key, Answer((7,), question.ask.dice))


def test_a_wound_is_told_once_and_of_the_fight_that_gave_it(campaign):
    (first, second), (one, other, *_) = campaign.world.encounters(), heroes(campaign.world)
    names = [campaign.world.sheet(who).name for who in (one, other)]
    wound(campaign, one, first)
    campaign.perform(EndFight(), first)
    wound(campaign, other, "")
    campaign.perform(PassTime(company=(one, other), seconds=DAY, roll_all=True))
    campaign.perform(Next(), second)
    campaign.perform(EndFight(), second)
    fought, between, _, again = told(campaign)[0]
    assert f"{names[0]} is Wounded: severe, 7 days to mend." in fought
    assert between == f"{names[1]} is Wounded: severe, 7 days to mend."
    assert "Wound" not in again


def test_last_time_tells_the_reminders_that_the_players_know_of(campaign):
    date = campaign.world.calendar().now._replace(day=20)
    campaign.perform(AddReminder(date=date, text="The ransom is due", known=True))
    campaign.perform(AddReminder(date=date, text="The traitor strikes"))
    text = night_markdown(last_time(campaign.world, campaign.actions))
    assert text.endswith("20 Afteryule: The ransom is due.\n")
    assert "traitor" not in text


def test_a_fight_that_is_ended_twice_is_told_once(campaign):
    for command in (EndFight(), ResumeFight(), EndFight()):
        campaign.perform(command, campaign.current_encounter)
    assert list(map(len, told(campaign))) == [1]


def test_search_markdown_and_the_players_version(campaign):
    campaign.perform(WriteLine(text="Éowyn’s *ring* <b>"))
    campaign.perform(WriteLine(text="The ring is false.", secret=True))
    campaign.perform(WriteNotes(text="# A plot"))
    chronicler = Chronicler(campaign.world)
    assert [len(chronicler.search(w)[0].paragraphs) for w in ("RING", "ring eowyn")] == [2, 1]
    assert chronicler.search("dragon") == []
    whole = chronicle_markdown(chronicler)
    assert "\n> Éowyn’s \\*ring\\* \\<b\\>\n\n> The ring is false. *(secret)*\n" in whole
    assert "\n\\# A plot\n" in whole
    handed = chronicle_markdown(Chronicler(campaign.world, campaign.actions))
    assert ["Éowyn" in handed, "false" in handed, "plot" in handed] == [True, False, False]


def test_last_time_is_of_the_night_before_and_stays_within_half_a_page(campaign, clock):
    campaign.perform(EndFight(), campaign.current_encounter)
    for number in range(40):
        campaign.perform(WriteLine(text=f"Line {number}: {'and so on ' * 40}"))
    clock.set(4, 20)
    campaign.perform(WriteLine(text="Tonight."))
    text = night_markdown(last_time(campaign.world, campaign.actions))
    assert all(part in text for part in ("Broken off", "Line 39", "How everyone stands"))
    assert "Tonight" not in text
    assert text.count("\n> ") == 1
    assert len(text) < 2000


@pytest.mark.parametrize("game", GAMES)
def test_the_fights_of_format_0001_appear(tmp_path, open_campaign, game):
    stored = Path(__file__).parents[1] / "formats" / "0001" / f"{game}-commands.weregild"
    campaign = open_campaign(shutil.copy(stored, tmp_path / "old.weregild"))
    played = {e.name for e in campaign.world.episodes().values() if e.stage != "prepared"}
    assert {text.partition(":")[0] for night in told(campaign) for text in night} == played != set()
    assert all(told(campaign, players=True))


def test_stored_fights_part_where_a_night_was_ended_or_two_days_went_by():
    fights = {key: {"stage": "finished", "number": n} for n, key in enumerate("abcd")}
    blow, end = {"spans": [["A blow."]]}, {"spans": [["The game night ends."]]}
    friday, monday = (("sheet/x", {"moment": f"2026-01-0{day}"}) for day in (2, 5))
    lines = [("a", blow), friday, ("b", blow), ("", end), ("c", blow), friday, monday, ("d", blow)]
    found = stored_nights(fights, lines).values()
    assert ["".join(mark["episode"] for mark in night["marks"]) for night in found] == [
        "ab",
        "c",
        "d",
    ]


def settle(campaign, where):
    while run := campaign.pending(where):
        question = run.questions[0]
        if isinstance(question.ask, Choice):
            campaign.answer(where, question.key, Answer(option=question.ask.usual.id))
        else:
            campaign.roll_for(where, question.key)


def closing(campaign, fight):
    scene = campaign.scene(fight)
    return whole_account(scene, ()).when, [(one.sheet, one.state) for one in scene.members()]


@pytest.fixture(params=GAMES)
def long_over(request, campaign_file, open_campaign, clock):
    """A hero was marked dead by mistake. The fight and the night end, and a month passes."""
    campaign = open_campaign(campaign_file(request.param, sample=True))
    campaign.thrower, fight = Random(0), campaign.current_encounter
    hero, *others = heroes(campaign.world)
    while campaign.pending(fight):
        campaign.abandon(fight)
    campaign.perform(SetDead(who=hero, dead=True), fight)
    slip = campaign.journal.undoable.id
    campaign.perform(EndFight(), fight)
    campaign.perform(PassTime(company=others, seconds=30 * DAY, roll_all=True))
    campaign.perform(EndNight(company=others))
    settle(campaign, "")
    clock.set(4, 20)
    campaign.perform(AddCondition(who=others[0], name="Wet"))
    return campaign, fight, slip


def test_a_fight_that_is_over_is_amended_and_keeps_its_night_and_closing_figures(long_over):
    campaign, fight, slip = long_over
    (when, members), story = closing(campaign, fight), told(campaign)
    campaign.amend(slip)
    assert campaign.pending(AMENDMENT).amendment.idle
    campaign.answer(AMENDMENT, f"{slip}:verdict", Answer(option="drop"))
    assert plain(upshot(campaign.world, campaign.pending(AMENDMENT).amendment)).startswith(
        "At its end:"
    )
    campaign.accept_amendment()
    now, amended = closing(campaign, fight)
    assert (now, campaign.world.episode(fight).stage) == (when, "finished")
    changed = [old for old, new in zip(members, amended, strict=True) if old != new]
    assert [state.dead for _, state in changed] == [True]
    assert [" died." in night[0] for night in (story[0], told(campaign)[0])] == [True, False]
    assert told(campaign)[1:] == story[1:]
    campaign.undo()
    assert (closing(campaign, fight), told(campaign)) == ((when, members), story)


def test_taking_a_fight_up_asks_first_once_play_has_gone_on(long_over):
    campaign, fight, _ = long_over
    for answer, stage in (("no", "finished"), ("yes", "running")):
        campaign.perform(ResumeFight(), fight)
        (question,) = campaign.pending(fight).questions
        assert "today’s figures will replace" in question.ask.detail
        assert "move its result to tonight" in question.ask.detail
        campaign.answer(fight, question.key, Answer(option=answer))
        assert campaign.world.episode(fight).stage == stage


def test_amending_a_fight_leaves_a_later_one_as_it_was_played(campaign):
    (first, second), hero = campaign.world.encounters(), heroes(campaign.world)[0]
    campaign.perform(Hurt(who=hero, wound=True), first)
    settle(campaign, first)
    slip = campaign.journal.undoable.id
    for command, where in ((EndFight(), first), (Next(), second), (EndFight(), second)):
        campaign.perform(command, where)
    later = closing(campaign, second)
    campaign.amend(slip)
    campaign.answer(AMENDMENT, f"{slip}:verdict", Answer(option="drop"))
    campaign.accept_amendment()
    assert (campaign.world.state(hero).wounds, closing(campaign, second)) == ((), later)


def test_a_fight_that_format_0001_finished_is_not_amended(tmp_path, open_campaign):
    stored = Path(__file__).parents[1] / "formats" / "0001" / "fall-commands.weregild"
    with pytest.raises(Refusal, match="played in an earlier version and is over"):
        open_campaign(shutil.copy(stored, tmp_path / "old.weregild")).amend(13)


def test_a_dying_hero_is_told_with_the_rescue_and_the_days_that_come_of_it(campaign):
    fight, (hero, healer, *_) = campaign.current_encounter, heroes(campaign.world)
    name = campaign.world.sheet(hero).name
    wound(campaign, hero, fight)
    campaign.perform(Hurt(who=hero, wound=True), fight)
    settle(campaign, fight)
    campaign.perform(EndFight(), fight)
    while campaign.scene().character(hero).dying:
        campaign.perform(Tend(who=hero, healer=healer))
        settle(campaign, "")
    days = campaign.world.state(hero).wounds[0].days
    ((fought, rescue),) = told(campaign)
    assert f"{name} takes a second Wound. {name} is Dying." in fought
    assert rescue.startswith(f"{name} is saved, and will wake. {name} will mend in {days} days")


def test_what_interrupts_an_episode_is_told_before_its_result_also_in_joined_nights(
    campaign, clock
):
    fight, (one, other, *_) = campaign.current_encounter, heroes(campaign.world)
    name, names = campaign.world.episode(fight).name, campaign.world.sheets()
    wound(campaign, one, fight)
    campaign.perform(SetStanding(who=other, standing="fled"), fight)
    wound(campaign, other, "")
    clock.set(4, 20)
    campaign.perform(EndFight(), fight)
    campaign.perform(JoinNight(night=nights.night_ids(campaign.world)[-1]))
    ((opening, wounds, result),) = told(campaign)
    assert opening == f"{name}: Under way."
    assert wounds.index(names[one].name) < wounds.index(names[other].name)
    assert ("Broken off" in result, "Wounded" in result) == (True, False)


def test_last_time_lists_all_the_loot_of_a_long_night(campaign):
    hero = heroes(campaign.world)[0]
    campaign.perform(EndFight(), campaign.current_encounter)
    things = [f"Ring {number}" for number in range(6)]
    for thing in things:
        campaign.perform(AddLoot(kind="plain", name=thing))
        campaign.perform(Give(source="found", other=hero, kind="plain", name=thing))
        campaign.perform(PassTime(company=(hero,), seconds=HOUR, roll_all=True))
    story = map(str, last_time(campaign.world, campaign.actions).paragraphs)
    assert f"Loot: {'; '.join(things)}." in story
