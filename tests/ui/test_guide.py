"""The guided start for a new hero."""

import pytest
from PySide6.QtWidgets import QApplication, QTabBar

from weregild.core.registry import GAMES
from weregild.ui.widgets.ticks import Ticks


@pytest.fixture
def guided(launch, campaign_file):
    def guided(game):
        gm = launch(campaign_file(game))
        gm.command("new hero")
        return gm

    return guided


def made(gm):
    assert gm.dialog is None
    return gm.page.editor.character.sheet


def test_a_dwarf_is_rolled_taught_and_armed_in_one_undo_step(guided):
    gm = guided("brp")
    gm.type("Dori\t\td\t16\t")
    gm.dice.load(*[3] * 13)
    gm.button("Roll the rest")
    gm.press("Ctrl+Enter 7 0 Enter Ctrl+Enter Ctrl+Enter")
    gm.type("battle axe rou ")
    gm.press("Ctrl+Enter")
    sheet = made(gm)
    assert list(sheet.attributes.model_dump().values()) == [16, 15, 7, 12, 9, 9, 9]
    assert (sheet.name, sheet.description, sheet.skills["Craft"].chance) == ("Dori", "Dwarf", 70)
    assert [weapon.name for weapon in sheet.weapons] == ["Battle axe", "Round shield"]
    assert not gm.page.editor.name.hasSelectedText()
    gm.press("Ctrl+Z")
    assert not gm.page.list.rows


def test_a_stray_enter_keeps_typed_dice_and_an_archer_holds_her_bow(guided):
    gm = guided("brp")
    gm.type("Poppy\t\t\t")
    gm.press("9 Enter 9 Enter 8 Enter 9 Enter 9 Enter 1 7 Enter 9 Enter Enter")
    gm.press("Ctrl+Enter Ctrl+Enter Ctrl+Enter")
    gm.type("knife sling ")
    gm.dialog.put("attack", "Sling", 70)
    gm.press("Ctrl+Enter")
    assert list(made(gm).attributes.model_dump().values()) == [9, 9, 8, 9, 9, 17, 9]
    assert gm.page.editor.character.in_hand.name == "Sling"


def test_ticking_gear_twice_takes_it_off_again(guided):
    gm = guided("tor")
    gm.press("Ctrl+Enter Ctrl+Enter Ctrl+Enter Space Space Esc")
    assert made(gm).hero.weapons == ()


def test_a_space_inside_a_name_ticks_nothing(guided):
    gm = guided("tor")
    gm.press("Ctrl+Enter Ctrl+Enter Ctrl+Enter")
    gm.type("short sp great bow ")
    gm.press("Esc")
    assert [weapon.name for weapon in made(gm).hero.weapons] == ["Short spear", "Great bow"]


def test_an_overspent_hobbit_is_warned_of_and_made(guided):
    gm = guided("tor")
    gm.type("Daisy\t\tho\t33\t3")
    gm.press("Ctrl+Enter Ctrl+Enter 4 Enter")
    # Awe from 0 to 4 costs 1 + 2 + 3 + 5.
    assert gm.dialog.warnings.text() == "! Starting points: 1 over."
    gm.press("Esc")
    hero = made(gm).hero
    assert (hero.culture, hero.strength, hero.heart, hero.rank("Awe")) == ("Hobbits", 2, 7, 4)
    assert hero.age == 33


def test_a_barding_is_made_by_key_and_what_was_left_is_picked_on_the_sheet(guided):
    gm = guided("tor")
    gm.type("Bard")
    gm.press("Ctrl+Enter")
    gm.type("cap\tath \tbat per \tbold ")
    gm.press("Ctrl+Enter Ctrl+Enter")
    gm.type("sword \tshield ")
    gm.press("Ctrl+Enter")
    gm.type("rei\t\t\t\tBill\tRope\tath")
    gm.press("Ctrl+Enter")
    hero = made(gm).hero
    assert hero.favoured == ("Athletics", "Battle", "Persuade")
    assert (hero.features, hero.owed) == ("Bold, Leadership", ("Virtue", "Distinctive Feature"))
    assert (hero.gear[0].name, hero.gear[0].skill) == ("Rope", "Athletics")
    assert (made(gm).mount, hero.mount_vigour) == ("Bill", 2)
    assert [holding.name for holding in hero.armour[0].traits] == ["Reinforced"]
    for mark, typed in (
        ("1 Virtue…", "mast"),
        ("2 Favoured Skills…", "awe"),
        ("1 Favoured Skill…", "take none"),
        ("1 Distinctive Feature…", "tall"),
        ("10 starting points…", "swords"),
        ("6 starting points…", "take none"),
    ):
        gm.button(mark)
        gm.type(typed)
        gm.press("Enter")
    hero = made(gm).hero
    assert (hero.features, hero.favoured[-1], hero.owed) == ("Bold, Leadership, Tall", "Awe", ())
    assert hero.proficiencies["Swords"] == 2
    assert not gm.page.editor.hero.owed.isVisible()

    for button, typed in (("Bardings…", "beorn"), ("Captain…", "ward")):
        gm.button(button)
        gm.type(typed)
        gm.press("Enter")
    gm.fill(gm.page.editor.hero.fields["wisdom"], "2")
    gm.button("1 Virtue…")
    gm.type("beorn")
    gm.press("Enter")
    gm.type("awe song ")
    gm.press("Enter")
    assert (made(gm).traits[-1].params, made(gm).hero.calling) == (
        {"skills": ("Awe", "Song")},
        "Warden",
    )


def test_ranks_become_ratings_and_skipping_keeps_what_was_chosen(guided):
    gm = guided("fall")
    gm.fill(gm.dialog.fields["Vigour"], "8")
    gm.press("Ctrl+Enter 2 Enter Up Tab 1 Enter Esc")
    sheet = made(gm)
    ratings = {skill.name: str(skill.rating) for skill in sheet.skills}
    assert (ratings["Heavy swords"], ratings["Dodge"], sheet.wyrd) == ("6/75", "4/50", 16)


def test_a_score_that_is_no_number_is_pointed_out_before_going_on(guided):
    gm = guided("brp")
    field = gm.dialog.fields["STR"]
    gm.fill(field, "x")
    gm.press("Ctrl+Enter")
    assert (gm.dialog.step, field.hasFocus()) == (0, True)
    assert gm.dialog.complaint.text()


@pytest.mark.parametrize("game", GAMES)
def test_tab_reaches_every_field_by_name_and_cancel_makes_nobody(guided, game):
    gm = guided(game)
    for step in range(gm.dialog.findChild(QTabBar).count()):
        gm.dialog.go_to(step)
        reached = []
        while (focused := QApplication.focusWidget()) not in reached:
            reached.append(focused)
            gm.press("Tab")
        assert all(field in reached for field in gm.dialog.fields.values() if field.isVisible())
        assert all(stop.accessibleName() or stop.text() for stop in reached)
    gm.button("Cancel")
    assert (gm.dialog, gm.session.undo_label) == (None, "")


def test_tab_goes_through_every_weapons_figures_and_then_leaves(guided):
    gm = guided("brp")
    gm.press("Ctrl+Enter Ctrl+Enter Ctrl+Enter")
    gm.type("battle axe longsword \t\t")
    gm.type("61\t52\t43\t34\t")
    assert QApplication.focusWidget().text() == "Make the hero"
    # Back into the last cell, and without typing, to the first weapon's Parry.
    gm.press("Shift+Tab Shift+Tab Shift+Tab 5 5 Enter Ctrl+Enter")
    assert [(w.attack, w.parry) for w in made(gm).weapons] == [(61, 55), (43, 34)]


def test_tab_goes_down_a_list_of_ranks_past_its_ticks(guided):
    gm = guided("tor")
    gm.press("Ctrl+Enter Ctrl+Enter 1 Tab 2 Tab 4 Backtab 3 Enter Esc")
    assert [made(gm).hero.rank(name) for name in ("Awe", "Athletics", "Awareness")] == [1, 3, 4]


def test_tab_goes_from_a_generic_skill_to_its_own_particular_skills(guided):
    gm = guided("fall")
    gm.press("Ctrl+Enter 2 Tab 1 Enter")
    assert gm.dialog.plan.ranks == {"Melee": 2, "Heavy swords": 1}


@pytest.mark.parametrize("game", GAMES)
def test_the_gear_stays_where_it_is_when_ticked(guided, game):
    gm = guided(game)
    for _ in range(gm.dialog.findChild(QTabBar).count() - 1 - (game == "tor")):
        gm.press("Ctrl+Enter")
    lists = [ticks for ticks in gm.dialog.findChildren(Ticks) if ticks.isVisible()]
    assert lists
    for ticks in lists:
        second = ticks.visualItemRect(ticks.item(1))
        gm.click(ticks.viewport(), ticks.visualItemRect(ticks.item(0)).center())
        assert ticks.visualItemRect(ticks.item(1)).top() == second.top()
