"""Heroes of the Fall, played through the window."""

import pytest

from tests.games.fall.cast import define, holding
from tests.ui.driver import middle_of
from tests.ui.paper import printed
from weregild.core.text import plain
from weregild.games.fall.rules.commands.care import Hurt
from weregild.games.fall.ui.downtime import party


def swordsman(name, sword, shield, **more):
    weapons = [{"name": "Long sword", "skill": sword}, {"name": "Medium shield", "skill": shield}]
    armour = ["Ring mail hauberk", "Open-face helm"]
    return {"name": name, "weapons": weapons, "armour": armour, "skills": {"Dodge": 3}, **more}


A = swordsman("A", "6/34", "6/46", mettle=6, wyrd=16)
B = swordsman("B", "5/56", "5/12", kind="foe")
ARCHER = {"name": "A", "skills": {"Accuracy": 5}, "weapons": [{"name": "Short bow"}]}
PADDED = swordsman("B", "5", "5", kind="foe", armour=["Padding jerkin"])


def boxes(gm, name):
    row = next(row for row in gm.page.field.list.rows if row.look.name == name)
    return [(box.initiative, box.under.text) for box in row.boxes]


def bands(gm):
    return [band.text for band in gm.page.prompt.bands.bands]


@pytest.fixture
def duel(table):
    gm = table("fall", A, B)
    gm.press("N N 4 7 1 4 3 2 1 8")
    return gm


def test_the_board_shows_each_weapons_skill_and_initiative(duel):
    assert boxes(duel, "A") == [("9", "Skill 7 (rolled 47)"), ("5", "Skill 7 (rolled 32)")]
    assert boxes(duel, "B") == [("7", "Skill 5 (rolled 14)"), ("5", "Skill 7 (rolled 18)")]
    leads = [[chip.text for chip in row.chips] for row in duel.page.field.list.rows]
    assert (leads, duel.asked) == ([["Holds the initiative"], []], "A’s long sword")


def test_three_against_one_shows_who_is_beset_and_what_is_left_to_defend_with(table):
    axeman = {"name": "A", "weapons": [{"name": "Great axe", "skill": "9"}]}
    foes = [swordsman(name, "1", "1", kind="foe") for name in "BCD"]
    gm = table("fall", axeman, *foes)
    gm.press("N N")
    rows = gm.page.field.list
    assert [box.name for row in rows.rows[:2] for box in row.boxes if box.next_up] == ["Long sword"]
    gm.press("M M M")
    assert boxes(gm, "A")[0][1] == "Attacked; cannot defend"
    gm.press("M")
    assert "One against 3" in [chip.text for row in rows.rows for chip in row.chips]
    assert gm.log.count("A dodges") == 3
    assert "A parries" not in gm.log


def test_rolls_that_cannot_matter_wait_until_the_weapon_is_used(table):
    gm = table("fall", A, B)
    gm.press("N N 4 7 1 4 S")
    assert boxes(gm, "B")[1] == ("4–5", "Skill 6 or 7, not rolled")
    gm.press("A Enter F S")
    assert gm.asked == "B rolls D100 for medium shield 6/12"
    gm.press("1 8")
    assert gm.asked.endswith("Feat level 1")


def test_the_slash_at_the_face_shows_its_terms_and_asks_for_a_second_die_only_after_an_8(duel):
    duel.press("A Enter F S")
    assert duel.asked == "A slashes at B’s face: Feat level 1"
    assert duel.detail == "7 medium shield − 7 long sword + 2 face − 1 (armour 0 − slash 1)"
    assert bands(duel) == ["1–4 parry", "5–6 block", "7 minor", "8 serious or mortal: white die"]
    duel.press("8")
    assert bands(duel) == ["1–6 serious", "7–8 mortal"]
    duel.press("Backspace 7")
    assert [(w.area, w.severity) for w in duel["B"].state.wounds] == [("face", "minor")]


def test_a_block_offers_the_break_roll_and_leaves_only_the_barge(duel):
    duel.press("A Enter F S 5")
    assert duel.asked == "A tries to break the medium shield: Feat level 4"
    duel.press("8 7")
    assert duel.chips("B") == ["Driven back", "Medium shield broken"]
    assert duel.asked == "A’s medium shield"
    assert boxes(duel, "A")[0] == ("9", "Attacked; cannot defend")
    duel.press("N")
    assert duel.asked == "Round 2: movement"


def test_a_parry_gives_the_counterattack_and_the_sword_that_attacked_cannot_defend(duel):
    duel.press("A Enter F S 4")
    assert (duel.asked, duel.chips("A")) == ("B’s long sword", ["Off balance"])
    duel.press("A Enter C")
    assert list(duel.offers()) == ["Medium shield", "Dodge"]


@pytest.mark.parametrize(
    ("dice", "wounds"),
    [("7 7", ["serious"]), ("7 6", []), ("8 6", ["minor"]), ("8 8", ["mortal"]), ("6", [])],
)
def test_the_shot_at_69_feet(table, dice, wounds):
    gm = table("fall", ARCHER, PADDED)
    gm.press("N N A Enter ; 6 9 Enter C")
    assert gm.asked == "A shoots at B’s chest: Feat level 2"
    assert gm.detail == (
        "5 for 69 ft + 1 cover + 1 single target + 2 shield − 5 short bow − 2 (armour 0 − pierce 2)"
    )
    gm.press(dice)
    assert [wound.severity for wound in gm["B"].state.wounds] == wounds
    assert not gm.session.pending or gm.session.pending.questions[0].wounded


def test_a_die_is_kept_when_a_changed_level_calls_for_another(duel):
    duel.press("A Enter F S 7 Backspace +")
    assert (duel.asked[-7:], duel.page.prompt.field.text.strip()) == ("level 2", "7")
    duel.press("8")
    assert duel["B"].state.wounds[0].severity == "serious"


def test_wyrd_buys_dice(duel):
    duel.press("A Enter F S W W")
    assert (duel["A"].sheet.wyrd, duel.chips("B")) == (
        6,
        ["Slow death (face)", "Serious bleeding (face)"],
    )


def test_a_heros_wound_opens_the_dialog_where_wyrd_lessens_it(duel):
    duel.press("D A C X")
    assert duel.dialog.title.text() == "A takes a mortal wound to the chest"
    assert duel.offers() == {
        "Take it": "Slow death, serious bleeding, shock",
        "Serious, for 10 Wyrd": "Serious bleeding, shock",
        "Minor, for 15 Wyrd": "Bleeding",
    }
    duel.press("S")
    assert duel.dialog.prompt.title.text() == "A resists shock: Feat level 2"
    duel.press("3 2 0")
    assert duel.chips("A") == ["In shock", "Serious bleeding (chest)"]
    assert (duel["A"].sheet.wyrd, duel["A"].armour("chest", "slash")) == (6, 0)


def test_the_figure_takes_a_wound_and_the_gm_sets_how_long_it_lasts(duel):
    duel.select("B")
    duel.press("W")
    dialog = duel.dialog
    assert dialog.figure.marks["chest"].text == "2"
    duel.click(dialog.figure, middle_of(dialog.figure, "right forearm"))
    duel.click(dialog.cells["crush", "serious"])
    assert dialog.title.text() == "B would take a serious wound to the right forearm"
    duel.press("Enter")
    assert duel.chips("B") == ["Fracture (right forearm)", "Long sword dropped", "Stunned"]
    duel.button("Set its length…")
    duel.press("2 Tab Up Enter Esc")
    due = [str(row) for row in duel.page.side.due.rows]
    assert due[0] == "After round 3: B recovers: fracture (right forearm)"


def test_reach_counts_once_a_distance_is_given(duel):
    duel.press("G 9 Enter A B")
    assert duel.detail.startswith("B is 9 ft away, and the long sword reaches 2 to 6 ft")


def facing(gm):
    return {row.look.name: row.facing for row in gm.page.field.list.rows}


def test_a_shots_range_shows_on_the_board_until_it_is_closed(table):
    gm = table("fall", ARCHER, PADDED)
    gm.press("N N A Enter 6 9 Enter C 1")
    assert facing(gm) == {"A": "69 ft from B", "B": "69 ft from A"}
    assert (gm.asked, gm.detail) == ("B has nobody in reach", "A is 69 ft away")
    gm.press("Z Enter")
    assert (gm.asked, facing(gm)["B"]) == ("Round 2: movement", "63 ft from A")
    gm.press("Shift+Z N M")
    assert (gm.asked, facing(gm)["B"]) == ("Round 3: movement", "57 ft from A")
    gm.press("N M Z 6 0 Enter")
    assert (gm.asked, facing(gm)["B"]) == ("B’s long sword", "fights A")


def test_a_first_range_can_be_kept_to_its_target(table):
    gm = table("fall", ARCHER, PADDED, {**PADDED, "name": "D"})
    gm.press("N N A B \\ 6 9 Enter C 1")
    assert facing(gm) == {"A": "69 ft from B", "B": "69 ft from A", "D": ""}


def test_one_distance_parts_the_two_sides(table):
    gm = table("fall", ARCHER, {**ARCHER, "name": "C"}, PADDED, {**PADDED, "name": "D"})
    gm.press("G 3 0 0 Tab End Enter")
    assert [gm[a].feet_from(gm[b]) for a in "AC" for b in "BD"] == [300] * 4


def test_a_feat_and_a_contest(duel):
    duel.press("R")
    duel.type("mettle")
    duel.press("Enter 8 Enter")
    assert duel.asked == "A tries Mettle: Feat level 2"
    duel.press("8 R")
    duel.type("mettle")
    duel.press("Enter B Enter Enter")
    assert duel.asked == "A tries Mettle: Feat level −2"
    duel.press("1")
    assert "A pits Mettle against B (1 at level −2 = 4 B’s Mettle − 6 Mettle): failure." in duel.log


def test_a_champion_is_made_from_a_few_words_and_blanks_only_warn(table):
    gm = table("fall", A)
    gm.command("champion")
    gm.press("Tab Tab")
    gm.type("6/34")
    gm.press("Tab")
    gm.type("targe")
    gm.press("Tab Tab Tab")
    gm.type("Padding jerkin; Chain mail (chest and left arm)")
    gm.press("Enter")
    champion = gm["Champion"]
    assert [champion.armour_at(a) for a in ("chest", "left forearm", "right forearm")] == [
        "4/1/2",
        "3/0/2",
        "0/0/0",
    ]
    gm.select("Champion")
    gm.press("O")
    editor = gm.page.editor
    assert editor.blanks.text() == "No skill given, so untrained: Targe, Dodge."
    editor.weapons.go_to(1, "skill")
    gm.type("6/x")
    gm.press("Enter")
    assert editor.character.sheet.weapons[1].skill == ""
    gm.press("Backspace 4 6 Enter")
    assert plain(editor.weapons.source.rows[1][1].shown).strip() == "6/46"
    gm.button("Armour and wounds")
    gm.click(editor.figure, middle_of(editor.figure, "throat"))
    assert editor.character.armour_at("throat") == "1/1/0"


def test_the_summary_has_initiative_by_weapon_and_wounds_by_area(duel):
    duel.press("A Enter F S 7")
    page = printed(duel)
    assert "9 A Has acted" in page
    assert "Long sword 6/34 (now 7), init. +2, def. +1, damage 1/1/1, 2–6 ft, has attacked" in page
    assert "5 B Medium shield" in page
    assert "B: minor slash to the face" in page


def test_serious_bleeding_is_given_a_length_and_staunched(table):
    gm = table("fall", ARCHER, {"name": "Leech", "skills": {"Healing": 4}})
    wound = Hurt(who="A", area="left lower leg", damage_type="slash", severity="serious")
    gm.session.submit(wound, "")
    gm.press("Ctrl+2")
    assert plain(party(gm.scene)) == "Needs a length: A’s serious bleeding (left lower leg)"
    gm.button("Set a length…")
    gm.press("3 0 Enter")
    assert (party(gm.scene), gm.page.due.list.rows[0].due.when) == ((), "In 30 min")
    gm.button("Treat")
    gm.press("1 Enter")
    assert gm.asked == "Leech tries to staunch A: Feat level 1"
    gm.press("7")
    assert gm.chips("A") == []


def test_a_trait_is_used_with_its_key(table):
    gm = table("fall", holding(PADDED, "Ward"), {**PADDED, "name": "A", "kind": "hero"})
    ward = {"apply": {"changes": [{"to": "defence", "add": 2}]}}
    define(gm.session.campaign, {"name": "Ward", "use": {"who": "self", "steps": [ward]}})
    gm.press("N N L Enter")
    assert (gm.chips("B")[-1], gm.asked) == ("Ward +2", "A’s long sword")
