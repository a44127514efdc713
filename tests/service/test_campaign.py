import pytest

from weregild.core.commands.combatants import AddFromTemplate, RemoveCombatant
from weregild.core.commands.encounters import EndFight, Next, WriteEncounter
from weregild.core.commands.sheets import AddItem, DeleteSheet, NewSheet, SetField
from weregild.core.errors import Refusal
from weregild.games.brp.rules.commands.combat import Attack, Miss
from weregild.service import journal

ATTACK = Attack(who="Beregar")


@pytest.fixture
def restart(fight, open_campaign):
    def restart():
        fight.campaign.close()
        fight.campaign = open_campaign(fight.campaign.path)
        fight.dice = fight.campaign.thrower
        return fight.campaign

    return restart


def test_undo_and_redo_are_named_cover_sheets_and_board_and_survive_a_restart(fight, restart):
    fight.play(Miss(who="Beregar"))
    fight.campaign.perform(SetField(who="Beregar", path=("fate_points",), value=3))
    assert restart().undo().label == "Change Beregar’s fate points"
    assert restart().undo().label == "Beregar’s miss"
    assert (fight.acting, fight["Beregar"].sheet.fate_points) == ("Beregar", 0)
    assert "misses" not in fight.log
    restart().redo()
    restart().redo()
    assert (fight.acting, fight["Beregar"].sheet.fate_points) == ("Orc 1", 3)


def test_a_new_action_ends_the_redo_branch_and_no_change_is_no_step(fight):
    fight.next()
    fight.campaign.undo()
    fight.campaign.perform(SetField(who="Beregar", path=("name",), value="Beregar"))
    assert fight.campaign.journal.redoable.label == "End Beregar’s turn"
    fight.play(Miss(who="Beregar"))
    with pytest.raises(Refusal, match="nothing to redo"):
        fight.campaign.redo()


def test_ending_a_fight_can_be_undone(fight):
    fight.play(EndFight())
    fight.campaign.undo()
    assert (fight.scene.running, fight.acting) == (True, "Beregar")


def test_a_half_finished_attack_reopens_on_its_question_with_the_programs_dice(fight, restart):
    fight.dice.load(80)
    fight.begin(ATTACK, "Orc 1", 30)
    restart()
    assert fight.question.title == "Beregar rolls 1D10+1+1D4 for damage"
    fight.answer(5)
    assert "80 against 35" in fight.log
    assert fight["Orc 1"].hit_points == 9


def test_back_never_throws_a_die_twice(fight):
    fight.dice.load(30, 80)
    fight.begin(ATTACK, "Orc 1")
    for _ in range(2):
        fight.campaign.roll_for(fight.id, fight.question.key)
        assert [step.text for step in fight.run.table.steps][1::2] == [
            "Beregar: 30 against 60, hit",
            "Orc 1: 80 against 35, failed",
        ]
        fight.campaign.back(fight.id)
    assert fight.question.earlier.faces == (30,)


def test_a_new_target_keeps_the_dice(fight):
    fight.dice.load(80, 90)
    fight.begin(ATTACK, "Orc 1", 30)
    fight.campaign.reopen(fight.id, fight.run.table.steps[0].key)
    fight.answer("Orc 2", 5)
    assert (fight["Orc 1"].hit_points, fight["Orc 2"].hit_points) == (12, 9)


def test_an_answer_that_no_longer_fits_is_asked_for_again(fight):
    fight.dice.load(80)
    fight.play(ATTACK, "Orc 1", 30, 5)
    fight.campaign.back(fight.id)
    fight.campaign.back(fight.id)
    fight.answer(3)
    assert (fight.question.ask.dice, fight.question.earlier) == ("1D10+1", None)


def test_abandoning_a_reopened_action_leaves_it_as_it_was(fight, restart):
    fight.dice.load(80)
    fight.play(ATTACK, "Orc 1", 30, 5)
    fight.campaign.back(fight.id)
    assert (fight["Orc 1"].hit_points, fight.question.earlier.faces) == (12, (5,))
    restart().abandon(fight.id)
    assert (fight["Orc 1"].hit_points, fight.acting) == (9, "Orc 1")


def test_a_sheet_can_be_edited_while_a_question_is_open(fight):
    fight.begin(ATTACK, "Orc 1")
    fight.campaign.perform(SetField(who="Beregar", path=("weapons", 0, "attack"), value=70))
    assert fight.chance() == 70
    with pytest.raises(Refusal, match="not finished"):
        fight.begin(Next())
    fight.campaign.undo(fight.id)
    assert fight.chance() == 60
    fight.campaign.undo(fight.id)
    assert (fight.run, fight.acting) == (None, "Beregar")


def test_removing_the_attacker_from_the_fight_abandons_the_attack(fight):
    fight.begin(ATTACK, "Orc 1")
    outcome = fight.campaign.perform(RemoveCombatant(who="Beregar"), fight.id)
    assert outcome.notice.endswith("was abandoned. Beregar is no longer in the fight.")
    assert (fight.run, fight.acting) == (None, "Orc 1")


def test_deleting_the_attacker_abandons_the_attack_and_says_so(fight):
    fight.begin(ATTACK, "Orc 1")
    outcome = fight.campaign.perform(DeleteSheet(who="Beregar"))
    assert "was abandoned" in outcome.notice
    assert (fight.run, fight.acting) == (None, "Orc 1")


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        (("attributes", "STR"), "strong", "STR must be a whole number."),
        (("attributes", "CON"), 0, "CON must be at least 1."),
        (("name",), "  ", "Name cannot be empty."),
        (("weapons", 0, "damage"), "1000D6", "Damage: use 1 to 100 dice"),
        (("weapons", 1, "name"), "longsword", "each needs a name of its own"),
        (("weapons", 7, "name"), "Axe", "no longer on"),
    ],
)
def test_a_bad_value_is_refused_by_name(fight, path, value, message):
    before = fight["Beregar"].sheet
    with pytest.raises(Refusal, match=message):
        fight.campaign.perform(SetField(who="Beregar", path=path, value=value))
    assert fight["Beregar"].sheet is before


def test_typing_on_in_one_field_is_one_undo_step(fight):
    for text in ("They", "They run"):
        fight.campaign.perform(WriteEncounter(field="tactics", text=text), fight.id, typing="t")
    assert fight.scene.encounter.tactics == "They run"
    fight.campaign.undo()
    assert fight.scene.encounter.tactics == ""


def test_changing_a_template_leaves_its_foes_alone_and_can_be_reset(fight):
    fight.dice.load(*[3] * 17)
    fight.play(AddFromTemplate(template="bestiary-orc"))
    world = fight.campaign.world
    fight.campaign.perform(AddItem(who="bestiary-orc", path=("armour",), value={"name": "Helm"}))
    assert (len(world.sheet("bestiary-orc").armour), len(fight["Orc 3"].sheet.armour)) == (2, 1)
    fight.campaign.perform(DeleteSheet(who="bestiary-orc"))
    assert len(world.sheet("bestiary-orc").armour) == 1


def test_old_undo_steps_are_pruned_but_not_a_running_fights(fight, monkeypatch):
    monkeypatch.setattr(journal, "UNDO_STEPS", 10)
    campaign = fight.campaign

    def fill_to(entry):
        with campaign.journal.transaction():
            while campaign.journal.undoable.id < entry:
                campaign.perform(NewSheet(kind="hero"))
            return campaign.journal.file.undoable_entries()

    assert len(fill_to(100)) > 90
    fight.play(EndFight())
    assert fill_to(200) == list(range(191, 201))
    assert "Initiative" in fight.log
