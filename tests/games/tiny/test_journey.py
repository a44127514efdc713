"""A kind of episode that the service and the store have never heard of."""

from random import Random

import pytest

from tests.games.tiny.commands import AddLeg, Strike
from tests.games.tiny.ui import BOARD
from tests.support import Fight, ScriptedDice, put_sheet
from tests.ui.paper import printed
from weregild.core.asking.questions import Answer
from weregild.core.commands.board import AddCondition
from weregild.core.commands.combatants import AddImprovised
from weregild.core.commands.downtime import PassTime
from weregild.core.commands.encounters import (
    DeleteEncounter,
    EndFight,
    NewEncounter,
    Next,
    ResumeFight,
)
from weregild.core.commands.sheets import DeleteSheet, SetField
from weregild.core.errors import Refusal
from weregild.core.text import DAY
from weregild.reports.chronicle.telling import Chronicler
from weregild.service import journal
from weregild.service.amendment import AMENDMENT
from weregild.service.campaign import Campaign
from weregild.service.recap import recap
from weregild.ui.keyboard import SHOW_KEY
from weregild.ui.printing.document import encounter_text
from weregild.ui.shell.campaign_view import PAGES


class Road(Fight):
    """Ash and Bryn have four legs to go."""

    def __init__(self, campaign):
        self.campaign = campaign
        put_sheet(campaign, {"name": "Ash", "hearts": 5})
        put_sheet(campaign, {"name": "Bryn"})
        made = campaign.perform(NewEncounter(kind="journey")).created
        self.id = next(key for shelf, key in made if shelf == "encounter")
        self.play(AddLeg())
        self.play(AddLeg())

    def march(self, face):
        self.next(face)
        return self.campaign.journal.undoable.id

    def ambush(self):
        """The rat takes one of Ash's hearts."""
        fight = Fight(self.campaign)
        fight.play(AddImprovised(sheet={"name": "Rat"}))
        fight.next()
        fight.play(Strike(who=fight["Rat"].id), "Ash", 6)
        return fight

    def amend(self, entry, face):
        self.campaign.amend(entry)
        self.campaign.answer(AMENDMENT, f"{entry}:Ash/march/1", Answer((face,), "1D6"))
        self.campaign.accept_amendment()

    @property
    def ash(self):
        return self["Ash"].health.now, self["Ash"].state.fatigue


@pytest.fixture
def road():
    with Campaign.in_memory("tiny", ScriptedDice()) as campaign:
        road = Road(campaign)
        road.next()
        yield road


def test_it_is_played_to_its_end_and_undone(road):
    for face in (2, 6, 1, 4):
        road.march(face)
    assert (road.ash, road.scene.episode.stage) == ((4, 2), "finished")
    with pytest.raises(Refusal, match="This journey is over"):
        road.next()
    road.campaign.undo(road.id)
    assert road.scene.episode.status == "Leg 4 of 4"


def test_it_enters_the_chronicle_around_the_fight_that_interrupts_it(road):
    first = road.march(2)
    road.ambush().play(EndFight())
    road.amend(first, 6)
    road.play(EndFight())
    chronicler = Chronicler(road.campaign.world, road.campaign.actions)
    assert list(map(str, chronicler.tell(*chronicler.keys).paragraphs)) == [
        "Journey 1: Under way.",
        "The ford: Broken off after 1 round. Still standing: Rat.",
        "Journey 1: Finished, at leg 2 of 4.",
    ]


def test_once_over_it_keeps_its_members_as_they_were(road):
    road.play(EndFight())
    road.campaign.perform(DeleteSheet(who="Bryn"))
    assert road["Bryn"].health.now == 2
    road.play(ResumeFight())
    assert road.scene.episode.members == ("Ash",)


def test_whoever_is_deleted_leaves_it(road):
    road.campaign.perform(DeleteSheet(who="Bryn"))
    assert road.scene.episode.members == ("Ash",)
    road.campaign.perform(DeleteEncounter(encounter=road.id))
    assert not road.campaign.world.ids("place")


def test_each_kind_refuses_the_others_commands(road):
    with pytest.raises(Refusal, match="That is for a fight"):
        road.play(Strike(who="Ash"))
    with pytest.raises(Refusal, match="cannot be done in “The ford”"):
        road.ambush().play(AddLeg())


def test_it_waits_for_a_fight_and_keeps_its_own_log(road):
    road.march(6)
    fight = road.ambush()
    with pytest.raises(Refusal, match="Ash is still in “The ford”"):
        road.next()
    fight.play(EndFight())
    road.campaign.perform(PassTime(company=("Ash",), seconds=DAY))
    road.march(3)
    assert road.ash == (4, 1)
    told = "A fight is broken off after 1 round (“The ford”)."
    assert road.log == f"Ash leads leg 1. {told} Ash leads leg 2, which is hard going."


def test_a_condition_given_on_the_road_outlasts_a_fight(road):
    road.play(AddCondition(who="Ash", name="Footsore"))
    road.ambush().play(EndFight())
    assert [effect.label for effect in road["Ash"].state.effects] == ["Footsore"]


def test_amending_it_leaves_a_finished_fight_as_it_was_played(road, monkeypatch):
    first = road.march(6)
    fight = road.ambush()
    fight.play(EndFight())
    road.campaign.perform(PassTime(company=("Ash",), seconds=DAY))
    road.march(3)
    told = fight.log
    monkeypatch.setattr(Strike, "run", lambda *_: pytest.fail("the fight was played again"))
    road.amend(first, 2)
    assert road.ash == (4, 2)
    assert (fight.log, fight["Ash"].state.fatigue) == (told, 0)
    road.campaign.undo()
    assert road.ash == (4, 1)


def test_an_amendment_may_not_alter_what_a_finished_fight_has_altered_since(road):
    first = road.march(6)
    road.ambush().play(EndFight())
    with pytest.raises(Refusal, match="“The ford” is over, and has changed Ash"):
        road.amend(first, 1)
    assert road.ash == (4, 0)


def test_amending_it_plays_again_a_fight_that_still_runs(road):
    first = road.march(6)
    road.ambush()
    road.amend(first, 1)
    assert road.ash == (3, 1)


@pytest.mark.parametrize(("fighting", "kept"), [(False, False), (True, True)])
def test_only_a_running_fight_pins_undo_data(road, monkeypatch, fighting, kept):
    monkeypatch.setattr(journal, "UNDO_STEPS", 10)
    road.march(6)
    if fighting:
        road.ambush()
    old = road.campaign.journal.undoable.id
    for money in range(1, 100):
        road.campaign.perform(SetField(who="Ash", path=("money",), value=money))
    assert (old in road.campaign.journal.actions_from(old)) == kept


def test_it_reopens_on_its_question_beside_a_fight(campaign_file, open_campaign):
    road = Road(open_campaign(campaign_file("tiny")))
    road.next()
    road.ambush().play(EndFight())
    road.begin(Next())
    road.campaign.close()
    road.campaign = open_campaign(road.campaign.path)
    assert road.campaign.current_encounter == road.id
    assert recap(road.campaign, road.id).startswith("Leg 1 of 4. Ash owes a roll")
    road.answer(2)
    assert road.ash == (4, 1)


def test_it_is_prepared_played_and_interrupted_in_the_window(campaign_file, open_campaign, launch):
    campaign = open_campaign(campaign_file("tiny"))
    put_sheet(campaign, {"name": "Ash"})
    campaign.close()
    gm = launch(campaign.path)
    gm.window.go_to("encounters")
    gm.button("New journey")
    gm.button("Open on the board")
    gm.press("L N N 2")
    assert (gm.page.round.text(), gm.asked) == ("Leg 2 of 3", "On the road")
    assert "hard going" in gm.log
    assert all("hard going" in printed(gm, players=players) for players in (False, True))
    for page in (*PAGES, "board"):
        gm.window.go_to(page)
    road = gm.page.field
    gm.command("1 rat")
    gm.press("N A Enter 6")
    assert gm.page.field.isVisible()
    assert not road.isVisible()
    gm.button("End the fight")
    gm.button("Back to “Journey 1”")
    gm.press("N 6 N 6")
    assert gm.asked == "The journey is over"


def test_nothing_on_the_board_or_in_print_trips_over_it(campaign_file, open_campaign, launch):
    road = Road(open_campaign(campaign_file("tiny")))
    road.next()
    road.march(2)
    road.campaign.close()
    gm = launch(road.campaign.path)
    gm.dice.otherwise = Random(0)
    gm.press(SHOW_KEY)
    for verb in BOARD.verbs:
        before = gm.session.campaign.journal.undoable
        verb(gm.session)
        if gm.dialog:
            gm.dialog.dismiss()
        if gm.session.pending:
            gm.press("Esc")
        if gm.session.campaign.journal.undoable != before:
            gm.session.undo()
        gm.window.go_to("board")
    gm.button("Print")
    for number in range(gm.dialog.what.count()):
        gm.dialog.what.setCurrentIndex(number)
    assert "Journey 1" in encounter_text(gm.session.campaign, road.id)
