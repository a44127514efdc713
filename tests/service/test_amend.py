"""Amending an old action, with results worked out from the rules."""

from random import Random

import pytest

from tests.games.tor import cast as tor
from tests.support import Fight
from weregild.core.asking.questions import Answer
from weregild.core.commands.board import AddCondition
from weregild.core.commands.combatants import AddFromTemplate
from weregild.core.commands.encounters import EndFight, NewEncounter
from weregild.core.commands.sheets import SetField
from weregild.core.errors import Refusal
from weregild.core.text import plain
from weregild.games.brp.rules.commands.combat import Attack, Miss
from weregild.games.tor.rules.commands.care import RollAbility
from weregild.service.amendment import AMENDMENT


class Amending(Fight):
    """Answers the amendment's questions as a fight's are answered."""

    def __init__(self, fight, entry):
        self.campaign, self.id, self.entry = fight.campaign, AMENDMENT, entry
        self.campaign.amend(entry)

    @property
    def amendment(self):
        return self.run.amendment

    def change(self, purpose, *answers):
        key = next(key for key in self.amendment.subject.told if f"/{purpose}/" in key)
        self.campaign.reopen(AMENDMENT, key)
        self.answer(*answers)
        return self

    def decide(self, label, verdict):
        result = next(result for result in self.amendment.results if result.label == label)
        assert verdict in result.verdicts
        self.campaign.answer(AMENDMENT, result.key, Answer(option=verdict))
        return self

    @property
    def later(self):
        return {r.label: r.obstacle or r.verdict for r in self.amendment.results[1:]}

    def accept(self):
        return self.campaign.accept_amendment()


def last(fight):
    return fight.campaign.journal.undoable.id


def hit_points(fight):
    return [character.hit_points for character in fight.scene.members()]


def struck(fight):
    return [plain(x.line.spans) for x in fight.campaign.journal.log(fight.id) if x.undone]


@pytest.fixture
def wounded(fight):
    """Beregar deals Orc 1 a major wound. It misses on 31 at half skill; Orc 2 hits on 38."""
    fight.dice.load(80, 10)
    fight.attack("Beregar", "Orc 1", 30, 9)
    fight.blow = last(fight)
    fight.dice.load(31)
    fight.attack("Orc 1", "Beregar")
    fight.dice.load(38, 4)
    fight.attack("Orc 2", "Beregar", "none")
    assert hit_points(fight) == [12, 5, 12]
    return fight


def test_a_new_target_takes_the_wound_and_later_results_are_listed(wounded):
    amending = Amending(wounded, wounded.blow).change("target", "Orc 2")
    assert amending.later == {"Orc 1’s attack": "new", "Orc 2’s attack": "new"}
    assert hit_points(wounded) == [12, 5, 12]
    # Beregar never had to meet Orc 1's blow, and its damage was never rolled.
    assert amending.question.key.endswith("Beregar/defence/1")
    with pytest.raises(Refusal, match="still to be answered"):
        amending.accept()
    wounded.dice.load(6)
    amending.answer("none")
    amending.accept()
    assert hit_points(wounded) == [15 - (6 + 1 - 2), 12, 5]
    assert not wounded["Orc 1"].state.effects
    assert "Orc 2 misses Beregar with scimitar (38 against 23" in wounded.log
    assert "Beregar hits Orc 1" not in wounded.log
    assert struck(wounded)[0].startswith("Beregar hits Orc 1")
    assert (wounded.scene.round, wounded.scene.encounter.phase) == (2, "declare")


def test_results_left_standing_become_rulings_and_survive_another_amendment(wounded):
    amending = Amending(wounded, wounded.blow).change("target", "Orc 2")
    amending.decide("Orc 1’s attack", "stand").decide("Orc 2’s attack", "stand").accept()
    assert hit_points(wounded) == [12, 12, 5]
    assert "Ruling: Orc 1’s attack stands as it was (31 against 23, miss)" in wounded.log
    blow = next(x.entry for x in wounded.campaign.journal.log(wounded.id) if x.undone)
    again = Amending(wounded, blow).change("damage", 8)
    assert again.later == {}
    again.accept()
    assert hit_points(wounded) == [12, 12, 6]
    assert sum(line.startswith("Beregar hits") for line in struck(wounded)) == 2


def test_it_is_one_undo_step_across_a_restart(wounded, open_campaign):
    before = wounded.log
    amending = Amending(wounded, wounded.blow).change("target", "Orc 2")
    amending.decide("Orc 1’s attack", "drop").accept()
    after = wounded.log
    wounded.campaign = campaign = open_campaign(wounded.campaign.path)
    assert campaign.undo(wounded.id).label == "Amend Beregar’s attack"
    assert (hit_points(wounded), wounded.log, struck(wounded)) == ([12, 5, 12], before, [])
    campaign.redo()
    assert (hit_points(wounded), wounded.log) == ([15, 12, 5], after)
    campaign.undo(wounded.id)
    wounded.play(AddCondition(who="Beregar", name="Wet"))
    assert wounded.log == f"{before} Beregar: Wet."
    assert [campaign.undo(wounded.id).label for _ in range(2)][1] == "Orc 2’s attack"


def test_the_dead_cannot_act_unless_the_gm_insists(wounded):
    amending = Amending(wounded, wounded.blow).change("target", "Orc 2").change("damage", 14)
    amending.decide("Orc 1’s attack", "stand")
    assert amending.later["Orc 2’s attack"] == "Orc 2 cannot act then (dead)"
    amending.accept()
    assert hit_points(wounded) == [15, 12, 0]
    assert "“Orc 2’s attack” is struck out" in wounded.log
    wounded.campaign.undo(wounded.id)
    amending = Amending(wounded, wounded.blow).change("target", "Orc 2").change("damage", 14)
    amending.decide("Orc 1’s attack", "stand").decide("Orc 2’s attack", "stand").accept()
    assert hit_points(wounded) == [12, 12, 0]


def test_one_who_was_wrongly_slain_passes_the_turns_that_were_not_played(fight):
    fight.dice.load(80)
    fight.attack("Beregar", "Orc 1", 30, 14)
    blow = last(fight)
    fight.dice.load(90)
    fight.attack("Orc 2", "Beregar")
    fight.dice.load(2)
    fight.next(9)
    # The one new die is Orc 1's initiative for the second round.
    fight.dice.load(7)
    Amending(fight, blow).change("attack", 70).accept()
    assert "Orc 1 takes no action." in fight.log
    assert (fight.scene.round, fight.order) == (2, ["Beregar", "Orc 1", "Orc 2"])


def test_a_changed_initiative_leaves_the_blows_in_the_order_they_were_struck(fight):
    initiative = last(fight)
    fight.attack("Beregar", "Orc 1", 90)
    amending = Amending(fight, initiative)
    fight.campaign.reopen(AMENDMENT, f"{initiative}:Beregar/initiative/1")
    amending.answer(1)
    assert amending.later == {}
    amending.accept()
    assert (fight.acting, fight.slots()[0]) == ("Orc 1", ("Beregar", 1 + 3))


def test_striking_out_the_newest_action_gives_the_turn_back(fight):
    fight.dice.load(80)
    fight.attack("Beregar", "Orc 1", 30, 5)
    Amending(fight, last(fight)).decide("Beregar’s attack", "drop").accept()
    assert (hit_points(fight), fight.acting) == ([15, 12, 12], "Beregar")


def test_another_weapon_asks_only_for_its_own_damage(fight):
    fight.dice.load(80)
    fight.attack("Beregar", "Orc 1", 30, 5)
    entry = last(fight)
    amending = Amending(fight, entry)
    fight.campaign.answer(AMENDMENT, f"{entry}:toggle/weapon", Answer(option="Shortbow"))
    assert "damage" in amending.question.title
    amending.answer(4)
    amending.accept()
    assert "Beregar hits Orc 1 with shortbow (30 against 45" in fight.log
    assert hit_points(fight) == [15, 12 - (4 - 2), 12]


def test_a_condition_can_be_moved_to_the_one_who_was_meant(fight):
    fight.play(AddCondition(who="Orc 1", name="Wet"))
    Amending(fight, last(fight)).change("subject", "Orc 2").accept()
    assert [len(fight[orc].state.effects) for orc in ("Orc 1", "Orc 2")] == [0, 1]


def test_sheet_edits_and_other_fights_since_are_kept(wounded):
    campaign = wounded.campaign
    campaign.perform(SetField(who="Orc 1", path=("description",), value="By the tree"))
    campaign.perform(NewEncounter(name="Later"))
    amending = Amending(wounded, wounded.blow).change("attack", 70)
    amending.decide("Orc 1’s attack", "stand").accept()
    assert wounded["Orc 1"].sheet.description == "By the tree"
    assert hit_points(wounded) == [12, 12, 12]
    assert [e.name for e in campaign.world.encounters().values()] == ["The ford", "Later"]


def test_foes_that_were_never_added_take_their_actions_with_them(fight):
    fight.dice.otherwise = Random(1)
    fight.play(AddFromTemplate(template="bestiary-wolf"))
    arrival = last(fight)
    fight.play(AddCondition(who=fight["Wolf"].id, name="Wet"))
    amending = Amending(fight, arrival).decide("Add 1 × Wolf", "drop")
    assert amending.later == {"Wolf: Wet": "Wolf is not in the fight"}
    amending.accept()
    assert len(fight.scene.members()) == 3


def test_an_unfinished_amendment_is_saved_and_any_other_change_ends_it(wounded, open_campaign):
    Amending(wounded, wounded.blow).change("target", "Orc 2").decide("Orc 1’s attack", "stand")
    wounded.campaign = campaign = open_campaign(wounded.campaign.path)
    results = campaign.pending(AMENDMENT).amendment.results
    assert [result.verdict for result in results] == ["new", "stand", "new"]
    wounded.play(AddCondition(who="Beregar", name="Wet"))
    assert campaign.pending(AMENDMENT) is None


def test_an_attack_under_way_goes_on_from_the_amended_state(fight):
    fight.dice.load(80, 10)
    fight.attack("Beregar", "Orc 1", 30, 9)
    blow = last(fight)
    fight.begin(Attack(who="Orc 1"))
    Amending(fight, blow).change("attack", 70).accept()
    fight.dice.load(31)
    fight.answer("Beregar")
    assert fight.question.key == "Beregar/defence/1"


def test_no_change_makes_no_undo_step_even_once_the_fight_is_over(wounded):
    assert Amending(wounded, wounded.blow).accept().notice == "Nothing was changed."
    assert wounded.campaign.undo_label(wounded.id) == "Orc 2’s attack"
    wounded.play(EndFight())
    assert Amending(wounded, wounded.blow).accept().notice == "Nothing was changed."


@pytest.fixture
def hild(campaign_file, open_campaign):
    """Hild loses a die, and then makes her Awe roll of 15 with the one that is left."""
    fight = Fight(open_campaign(campaign_file("tor")), tor.hero())
    fight.play(AddCondition(who="Hild", name="Shaken", scope="all", modifier=-1))
    fight.shaken = last(fight)
    fight.play(RollAbility(who="Hild", name="Awe"), (9, 4))
    return fight


def test_a_pool_that_grows_asks_only_for_the_die_that_was_never_rolled(hild):
    amending = Amending(hild, hild.shaken).decide("Hild: Shaken", "drop")
    assert amending.question.begun == (9, 4)
    amending.answer((9, 4, 2))
    amending.accept()
    assert "15 against" in hild.log


def test_a_result_can_stand_though_its_pool_has_changed(hild):
    amending = Amending(hild, hild.shaken).decide("Hild: Shaken", "drop")
    amending.decide(amending.amendment.results[1].label, "stand").accept()
    assert "stands as it was (Feat 9 and 4, 13 against 15" in hild.log


def test_a_miss_with_no_dice_can_be_rolled_after_all(fight):
    fight.play(Miss(who="Beregar"))
    fight.dice.load(80)
    Amending(fight, last(fight)).change("result", "Attack", "Orc 2", 30, 5).accept()
    assert (hit_points(fight), fight.acting) == ([15, 12, 9], "Orc 1")


def test_nothing_is_guessed_of_what_follows_a_missing_initiative(fight):
    fight.play(AddCondition(who="Beregar", name="Held", helpless=True))
    held = last(fight)
    fight.dice.load(5, 3, 90)
    fight.new_round()
    fight.attack("Orc 1", "Beregar")
    amending = Amending(fight, held).decide("Beregar: Held", "drop")
    assert amending.amendment.halted
    assert "Orc 1’s attack" not in amending.later
