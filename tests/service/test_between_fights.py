"""Everyone rolls, amending between fights, and the calendar's commands."""

import pytest

from tests.games.tor.camp import Camp
from tests.games.tor.cast import hero
from weregild.core.asking.questions import Answer
from weregild.core.commands.downtime import AddReminder, PassTime, RemoveReminder, SetDate
from weregild.core.commands.party import EveryoneRolls
from weregild.core.errors import Refusal
from weregild.core.state.calendar import Date
from weregild.core.state.reckoning import date_words
from weregild.core.text import DAY, HOUR
from weregild.service.amendment import AMENDMENT

# With two Success dice, against a Wits TN of 18.
FAILURE, SUCCESS, GREAT = (1, 5, 1), (10, 4, 4), (10, 6, 4)


@pytest.fixture
def camp():
    camp = Camp(*(hero(name, wisdom=2) for name in ("Hild", "Ivar", "Jorun")))
    with camp.campaign:
        yield camp


def answer_for(camp, who, faces):
    question = next(q for q in camp.run.questions if q.who == who)
    camp.campaign.answer("", question.key, Answer(faces, question.ask.dice))


def greed(camp):
    camp.begin(EveryoneRolls(company=camp.company, skill="shadow:greed"), 3)


def test_each_hero_takes_the_shadow_that_their_own_dice_leave_in_any_order(camp):
    greed(camp)
    assert [question.who for question in camp.run.questions] == ["Hild", "Ivar", "Jorun"]
    for who, faces in (("Jorun", GREAT), ("Hild", FAILURE), ("Ivar", SUCCESS)):
        answer_for(camp, who, faces)
    # A success takes off one point, and each icon one more.
    assert [camp[who].shadow for who in camp.company] == [3, 2, 1]
    camp.campaign.undo()
    assert [camp[who].shadow for who in camp.company] == [0, 0, 0]


def test_hope_is_spent_by_one_alone_and_they_are_then_the_one_asked(camp):
    greed(camp)
    answer_for(camp, "Hild", FAILURE)
    camp.campaign.answer("", "toggle:Jorun/Shadow test/spend", Answer(option="point"))
    assert {setting.whose for setting in camp.run.table.settings.values()} == {"Ivar", "Jorun"}
    assert [(q.who, q.ask.count) for q in camp.run.questions] == [("Jorun", 3), ("Ivar", 2)]
    answer_for(camp, "Jorun", (*FAILURE, 1))
    answer_for(camp, "Ivar", FAILURE)
    assert [camp[who].points for who in camp.company] == [15, 15, 14]


def test_a_secret_test_has_its_consequences_and_no_line_that_players_may_see(camp):
    camp.dice.load(*FAILURE, *SUCCESS, *GREAT)
    camp.play(EveryoneRolls(company=camp.company, skill="shadow:greed", secret=True), 3)
    assert [camp[who].shadow for who in camp.company] == [3, 2, 1]
    assert {line.secret for line in camp.lines} == {True}


def test_an_action_between_fights_is_amended_with_what_followed_it(camp):
    campaign = camp.campaign
    greed(camp)
    for who in camp.company:
        answer_for(camp, who, FAILURE)
    first = campaign.journal.undoable.id
    camp.wait(DAY)
    campaign.amend(first)
    campaign.answer(AMENDMENT, f"{first}:gm/Shadow/1", Answer((1,), camp_amount(campaign, first)))
    campaign.accept_amendment()
    assert [camp[who].shadow for who in camp.company] == [1, 1, 1]
    assert date_words(campaign.world) == "1 Afteryule 2965, morning"


def camp_amount(campaign, entry):
    return campaign.pending(AMENDMENT).amendment.subject.told[f"{entry}:gm/Shadow/1"].ask.dice


def test_the_date_moves_with_the_party_and_not_while_undated():
    camp = Camp(hero(), {"name": "Spy", "kind": "foe"})
    with camp.campaign as campaign:
        camp.play(SetDate(date=Date(2965, 364, 20 * HOUR)))
        camp.play(PassTime(company=("Spy",), seconds=DAY))
        assert date_words(campaign.world) == "1 Yule 2965, evening"
        camp.wait(8 * DAY + 12 * HOUR)
        assert date_words(campaign.world) == "8 Afteryule 2966, morning"
        camp.play(SetDate(date=None))
        camp.wait(DAY)
        assert date_words(campaign.world) == ""


def test_reminders_are_kept_in_order_and_cleared_once(camp):
    late, soon = ({"date": Date(2965, day), "text": "Ransom"} for day in (9, 2))
    camp.play(AddReminder(**late))
    camp.play(AddReminder(**soon))
    assert [each.date.day for each in camp.campaign.world.calendar().reminders] == [2, 9]
    camp.play(RemoveReminder(**soon))
    with pytest.raises(Refusal, match="gone"):
        camp.play(RemoveReminder(**soon))
