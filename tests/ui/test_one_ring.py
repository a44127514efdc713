"""The One Ring, played through the window."""

import pytest
from PySide6.QtCore import QPoint, Qt

from tests.ui.paper import pages_of, printed
from weregild.core.text import Span, plain
from weregild.games.tor.rules.commands.care import SetTally
from weregild.games.tor.rules.commands.ground import SetGround
from weregild.games.tor.rules.downtime import fellowship
from weregild.reports.sheet import character_sheet
from weregild.ui.printing.document import write_pdf
from weregild.ui.widgets import paint


def hero(name, strength, weapon, proficiency, **more):
    figures = {"strength": strength, "heart": 5, "wits": 4, "proficiencies": proficiency}
    return {"name": name, "hero": {**figures, "weapons": [{"name": weapon}], **more}}


def foe(name, *, ranged=False, **more):
    arm = {"name": "Bow" if ranged else "Hook", "dice": 2, "damage": 5, "injury": 14}
    figures = {"level": 3, "endurance": 17, "parry": 1, "armour": 1, **more}
    attacks = [{**arm, "ranged": ranged}]
    return {"name": name, "kind": "foe", "adversary": {**figures, "attacks": attacks}}


HILD = hero("Hild", 5, "Sword", {"Swords": 2}, armour=[{"name": "Leather shirt"}])
# Load 2 + 6 + 4 + 1 Treasure = 13, and Parry 16 + 2.
BROIN = hero(
    "Bróin",
    6,
    "Axe",
    {"Axes": 2},
    max_endurance=17,
    treasure=1,
    armour=[{"name": "Leather corslet"}, {"name": "Shield"}],
)
MARIGOLD = hero("Marigold", 4, "Spear", {"Spears": 2}, skills={"Healing": 2, "Enhearten": 1})
LINDIR = hero("Lindir", 4, "Bow", {"Bows": 3})
ORCS = [foe(f"Orc {n}") for n in (1, 2, 3)]


def lanes(gm):
    return [
        [line.place, *(token.look.name for token in line.tokens)]
        for line in gm.page.field.list.rows
    ]


def spot(gm, name):
    rows = gm.page.field.list
    place = next(place for token, place in rows.placed() if token.look.name == name)
    return rows.viewport(), place.topLeft() + QPoint(60, 10)


def stance(gm, name):
    return gm.page.field.list.viewport(), gm.page.field.list.stance_zones()[name].center()


@pytest.fixture
def gm(table):
    """Stances are taken and pairings proposed: each hero but Lindir faces an orc."""
    gm = table("tor", HILD, BROIN, MARIGOLD, LINDIR, *ORCS, foe("Archer", ranged=True))
    gm.press("N N 1 2 2 4 N")
    return gm


def test_the_rows_show_who_faces_whom_and_play_follows_the_stances(gm):
    assert lanes(gm) == [
        ["Forward", "Hild", "Orc 1"],
        ["Open", "Bróin", "Orc 2"],
        ["Open", "Marigold", "Orc 3"],
        ["Rearward", "Lindir"],
        ["Standing back", "Archer"],
    ]
    gm.press("N M")
    gm.select("Marigold")
    gm.press("M")
    assert "Marigold misses." in gm.log
    order = []
    while gm.acting:
        order.append(gm.acting)
        gm.press("M")
    assert order == ["Bróin", "Lindir", "Orc 1", "Orc 2", "Orc 3", "Archer"]
    assert gm.asked == "Round 2: stances"
    # Nobody needs pairing now, and the presses of the first round still serve.
    gm.press("N N")
    assert gm.acting == "Hild"
    gm.press("N")
    assert "Hild passes the turn." in gm.log
    gm.session.submit(SetGround(darkness=True, who="Hild", dice=-1, reason="Mud"))
    assert "The fight is now in darkness. Hild: −1d (Mud)." in gm.log
    assert gm.page.phases.pieces[-1].text == "Darkness"
    gm.session.submit(SetGround(who="Hild", dice=0))
    assert "no longer in darkness. Hild: no complication or advantage." in gm.log


def test_five_heroes_and_twelve_foes_fit_without_scrolling(table):
    orcs = [foe(f"Ditch orc {n}") for n in range(1, 13)]
    gm = table("tor", HILD, BROIN, MARIGOLD, LINDIR, {**HILD, "name": "Osric"}, *orcs)
    rows = gm.page.field.list
    gm.press("Ctrl+A Ctrl+A C")
    gm.type("Choking on smoke")
    for keys in ("Enter", "N N N", "N A Enter"):
        gm.press(keys)
        assert len(rows.placed()) == 17
        assert all(token.look.chips for token, _ in rows.placed())
        assert all(rows.viewport().rect().contains(place) for _, place in rows.placed())


def test_dragging_changes_stances_and_pairings(gm):
    gm.drag(*spot(gm, "Marigold"), *stance(gm, "Defensive"))
    gm.drag(*spot(gm, "Orc 2"), *spot(gm, "Hild"))
    gm.drag(*spot(gm, "Orc 1"), *spot(gm, "Archer"))
    gm.drag(*spot(gm, "Orc 3"), *spot(gm, "Bróin"), Qt.ShiftModifier)
    assert lanes(gm) == [
        ["Forward", "Hild", "Orc 2"],
        ["Open", "Bróin", "Orc 3"],
        ["Defensive", "Marigold", "Orc 3"],
        ["Rearward", "Lindir"],
        ["Standing back", "Orc 1", "Archer"],
    ]


def test_the_limits_on_rearward_and_on_engagement_are_put_to_the_gm(gm):
    gm.drag(*spot(gm, "Marigold"), *spot(gm, "Lindir"))
    assert gm.asked == "2 in Rearward needs 4 in close stances."
    gm.press("Enter")
    assert gm["Marigold"].fight.stance == "Open"
    for name in ("Orc 2", "Orc 3", "Archer"):
        gm.select(name)
        gm.press("E H")
    assert gm.asked == "There is no room for another foe round Hild."


def test_icons_are_previewed_and_protection_follows_the_choice(gm):
    gm.press("N A Enter")
    assert gm.asked == "Hild needs 16 on Feat + 3d to hit Orc 1"
    gm.press("- 9 6 6")
    assert "21 against 16: hit, 2 icons" in gm.page.prompt.trail.text()
    assert gm.offers()["Pierce"] == "9 becomes 10: Piercing Blow"
    assert gm.offers()["Heavy Blow"] == "Loss 4 becomes 9"
    assert gm.session.campaign.world.state(gm["Orc 1"].id).endurance_lost == 0
    gm.press("P H")
    assert gm.asked == "Orc 1 needs 16 on Feat + 1d for Protection"
    gm.press("E 1")
    assert (gm["Orc 1"].endurance, gm["Orc 1"].wounded, gm.acting) == (8, False, "Bróin")


def test_a_call_of_total_feat_and_icons_serves_as_well(gm):
    gm.press("N A Enter / 2 1 9 2 H H")
    assert gm["Orc 1"].endurance == 17 - 4 - 5 - 5


def test_shield_thrust_and_fend_off_last_until_the_round_ends(gm):
    gm.press("N M A Enter 8 6 5 S A Enter 8 6 5 F")
    assert (gm.chips("Orc 2"), gm["Marigold"].parry().value) == (["Pushed back −1d"], 19)
    gm.press("M M M M M")
    assert (gm.chips("Orc 2"), gm["Marigold"].parry().value) == ([], 16)


def hit_broin(gm):
    gm.press("N M M M M M A Enter 0 5 5")


def test_knockback_is_offered_before_the_loss_and_costs_the_next_action(gm):
    hit_broin(gm)
    assert gm.offers() == {
        "Stand firm": "Endurance 12, and Weary",
        "Knockback": "Endurance 14; loses the next main action",
    }
    gm.press("K G 1 1 M M N N M")
    assert (gm["Bróin"].endurance, gm.acting) == (14, "Marigold")


def test_protection_comes_before_weariness_and_load_can_be_edited_mid_fight(gm):
    hit_broin(gm)
    gm.press("S")
    assert gm.asked == "Bróin needs 14 on Feat + 2d for Protection"
    assert "Weary" not in gm.detail
    gm.press("7 3 3")
    assert gm.dialog.title.text() == "Bróin is Wounded"
    gm.press("6")
    assert (gm.dialog, gm["Bróin"].endurance) == (None, 12)
    assert gm.chips("Bróin") == ["Wounded", "Weary"]
    gm.select("Bróin")
    gm.press("O")
    parts = gm.page.editor.hero
    gm.fill(parts.fields["treasure"], "0")
    assert parts.load.text() == "12"
    assert parts.under["load"].text() == "Weary now (limit: Endurance 12)"


def test_a_foe_at_no_endurance_can_be_taken_prisoner(gm):
    gm.press("N D 1 1 7 Enter")
    assert gm.chips("Orc 1") == ["Eliminated"]
    gm.select("Orc 1")
    gm.press("P")
    assert gm.chips("Orc 1") == ["Surrendered"]


def test_a_fight_pauses_on_an_unrolled_protection_test_and_prints_it(gm, launch):
    gm.press("N M M M M A Enter 0 5 5 1 K")
    path, before = gm.session.campaign.path, lanes(gm)
    gm.window.close()
    gm = launch(path)
    assert (gm.asked, lanes(gm)) == ("Hild needs 14 on Feat + 1d for Protection", before)
    assert gm.page.recap.text().startswith(
        "Round 1, foes: Orc 1’s turn. Hild owes a roll for Protection."
    )
    page = printed(gm)
    for words in (
        gm.asked,
        "Forward Hild",
        "Has acted",
        "Facing Orc 1 · Knockback used",
        "Stands back",
    ):
        assert words in page
    # Bróin's player is away this week.
    gm.click(*spot(gm, "Bróin"))
    gm.command("bench")
    assert gm.chips("Bróin") == ["On the bench"]
    assert gm.asked == "Hild needs 14 on Feat + 1d for Protection"


def test_a_foes_miss_takes_two_presses_and_a_hit_with_an_icon_seven(table):
    gm = table("tor", HILD, {**ORCS[0], "automatic": True})
    gm.press("N N 1 N N")
    gm.presses = 0
    gm.press("A Enter 7 6 4 2 H")
    assert (gm.presses, gm["Orc 1"].endurance) == (7, 8)
    gm.dice.load(1, 1, 1, 1)
    gm.press("A Enter")
    assert (gm.presses, gm.asked) == (9, "Round 2: stances")


def test_surprise_volleys_tasks_and_the_ground_are_reached_by_key(table):
    gm = table("tor", MARIGOLD, LINDIR, *ORCS[:1])
    gm.press("N U F Shift+V")
    assert (gm.asked, gm.chips("Orc 1")) == ("Marigold’s volley", ["Surprised"])
    gm.press("M M N G Down Enter N N K R")
    assert gm.chips("Lindir") == ["Severely hindered −2d"]
    assert gm.asked == "Marigold needs 15 on Feat + 0d for Enhearten"


def test_a_spear_thrown_in_the_volley_is_picked_up_with_x(table):
    gm = table("tor", MARIGOLD, ORCS[0])
    gm.press("N Shift+V M N N N")
    assert (gm.acting, gm.chips("Marigold")) == ("Marigold", ["Spear thrown"])
    gm.press("X Enter")
    assert (gm.acting, gm.chips("Marigold")) == ("Orc 1", [])


def test_a_guessed_family_shows_on_the_sheet(gm):
    gm.select("Orc 1")
    gm.press("O")
    assert gm.page.editor.adversary.family.placeholderText() == "Orcs (guessed)"


def test_the_printed_load_counts_fatigue(table, tmp_path):
    gm = table("tor", BROIN)
    gm.session.submit(SetTally(who="Bróin", tally="fatigue", value=4), "")
    write_pdf(character_sheet(gm.session.campaign.world, "Bróin"), tmp_path / "sheet.pdf", "a4")
    assert "17 Weary at 17 4 in the Load" in pages_of(tmp_path / "sheet.pdf")[0]


def test_the_wound_dialog_takes_a_piercing_blow_first_aid_and_a_second_wound(gm):
    gm.select("Hild")
    gm.press("W 3 Tab 1 4 Enter 2 2 8")
    assert (gm["Hild"].endurance, gm["Hild"].state.wounds[0].days) == (22, 8)
    gm.button("First aid…")
    gm.press("Enter 9 6 1")
    assert gm["Hild"].state.wounds[0].days == 6
    gm.click(gm.dialog.wound, QPoint(8, 8))
    gm.button("Apply")
    gm.press("D")
    assert gm.chips("Hild")[0] == "Dying"
    gm.button("Save from Dying…")
    gm.press("Enter G 1 1")
    assert (gm["Hild"].dying, gm["Hild"].state.wounds[0].days) == (False, 15)


def test_a_shadow_test_is_rolled_alone(gm):
    gm.select("Hild")
    gm.press("R")
    gm.type("sorc")
    gm.press("Enter 3 Enter 0 6")
    assert gm["Hild"].shadow == 1


def test_a_hero_is_typed_in_with_the_figures_following(table):
    gm = table("tor")
    gm.command("new hero")
    gm.type("Náli")
    gm.press("Esc Tab Tab 7 Tab 2 Tab 5 Tab")
    parts = gm.page.editor.hero
    gm.button("Bardings…")
    gm.type("durin")
    gm.press("Enter")
    parts.skills["strength"].setFocus()
    gm.press("2 Enter 1 Enter Right Space")
    gm.button("War gear")
    gm.button("Add armour or a shield…")
    gm.type("mail-s")
    gm.press("Enter")
    sheet = gm.page.editor.character.hero
    assert (sheet.skills, sheet.favoured) == ({"Awe": 2, "Athletics": 1}, ("Awareness",))
    assert [parts.under[name].text() for name in ("strength", "endurance")] == [
        "TN 13",
        "7 Strength + 22 culture",
    ]
    assert plain(parts.war_gear.armour.source.rows[0][3].shown) == "9 → 5"
    gm.fill(parts.fields["hope"], "40")
    assert "at most 10" in gm.page.editor.complaint.text()


def test_an_adversary_is_improvised_and_given_an_ability_to_use(table):
    gm = table("tor", HILD)
    gm.command("2 mewlip")
    gm.press("Enter")
    gm.select("Mewlip 2")
    gm.press("O")
    gm.button("Add a fell ability…")
    gm.type("strike fear")
    gm.press("Enter Ctrl+1 L 1")
    assert gm.asked == "Hild needs 15 on 2 Feat + 1d for Valour, against 2 Shadow (Dread)"
    gm.press("1 2 3")
    assert (gm.chips("Hild"), gm["Mewlip 2"].points) == (["Daunted"], 2)


def test_the_summary_names_the_skill_that_protects_a_companion(gm):
    assert "Enhearten 1 · Athletics 0 · Scan 0" in printed(gm)


@pytest.fixture
def camp(table):
    """Party, with Hild down to 10 Endurance and 3 Hope."""
    gm = table("tor", HILD, MARIGOLD)
    for tally, value in (("endurance", 10), ("points", 3)):
        gm.session.submit(SetTally(who="Hild", tally=tally, value=value), "")
    gm.press("Ctrl+2")
    return gm


def test_a_short_rest_and_a_poisoned_day_with_a_cure(camp):
    camp.button("Short rest")
    assert camp["Hild"].endurance == 15
    camp.button("Poison…")
    camp.press("Enter")
    camp.button("A day and night’s rest")
    assert camp.asked == "Who treats Hild’s poison today?"
    camp.press("Enter")
    assert camp.asked == "Marigold needs 15 on Feat + 1d to cure Hild"
    camp.press("G 1")
    # What is left of the day gives another short rest.
    assert (camp["Hild"].poisoned, camp["Hild"].endurance) == (False, 20)
    camp.press("Ctrl+Z")
    assert (camp["Hild"].poisoned, camp["Hild"].endurance) == (True, 15)


def test_a_journey_and_the_fellowship_survive_a_restart(camp, launch):
    camp.button("Fatigue…")
    camp.press("4 Enter")
    camp.button("Journey’s end…")
    camp.press("1 Enter G 2")
    assert [camp[name].state.fatigue for name in ("Hild", "Marigold")] == [2, 4]
    camp.button("Fellowship pool…")
    camp.press("3 Enter")
    assert camp.dialog.complaint.text() == "That is 3 points, and the pool has 2."
    camp.press("Backspace 2 Enter")
    camp.button("The Company…")
    camp.press("Down Enter")
    camp.press("Down Tab Tab Down Enter")
    assert (camp["Marigold"].hero.focus, camp["Marigold"].shadow) == ("Hild", 1)
    path = camp.session.campaign.path
    camp.window.close()
    assert fellowship.points(launch(path).session.campaign.scene()) == 0


def test_a_chip_that_is_too_wide_for_its_place_takes_two_lines(qapp):
    chips, whole = (Span("Knocked back next turn"),), paint.chip_width("Knocked back next turn")
    one, two = (paint.wrapped_chips_height(chips, width) for width in (whole, whole - 1))
    assert two == 2 * one
