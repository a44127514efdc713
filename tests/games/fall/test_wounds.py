import pytest

from tests.games.fall.cast import WYRD, B, armed
from weregild.core.asking.play import PreviewTable
from weregild.core.commands.encounters import EndFight
from weregild.core.episodes import turns
from weregild.core.errors import Refusal
from weregild.core.views.status_text import coming_due
from weregild.games.fall.rules.commands.care import Damage, Heal, RemoveWound, SetLength
from weregild.games.fall.rules.commands.combat import ChangeWeapon, StandUp
from weregild.games.fall.rules.harm.results import table_entry

SWORD, SHIELD = "Long sword", "Medium shield"
WEEK = 7 * 24 * 60 * 60
# With Mettle 6, shock is a Feat at level 2.
WITHSTANDS, GIVES_WAY = 8, 7


@pytest.fixture
def victim(muster):
    def make(weapons=None, **more):
        hero = armed("A", weapons or {SWORD: 7, SHIELD: 6}, **{"mettle": 6, **more})
        return muster(hero, B).start()

    return make


def later(fight, seconds):
    """A as they would be after so long."""
    table = PreviewTable(fight.campaign.world.fork(), fight.id)
    turns.pass_time(table, [table.character("A")], seconds)
    return table.character("A")


CODES = {
    "b": "bleeding",
    "B": "serious bleeding",
    "u": "bruising",
    "t": "stun",
    "s": "shock",
    "U": "unconscious",
    "f": "fracture",
    "c": "crushed",
    "m": "fumble",
    "l": "stumble",
    "e": "temporarily blind",
    "E": "blind",
    "d": "slow death",
    "D": "instant death",
    "X": "decapitated",
    "P": "fractured pelvis",
    "S": "fractured spine",
    "A": "severed arm",
    "H": "severed hand",
    "L": "severed leg",
    "F": "severed foot",
}
# Crush, slash and pierce; in each, minor, serious and mortal.
TABLE = {
    "head": ("ut fU d", "b Bs D", "bt Bs D"),
    "face": ("ft fU d", "bt Bs d", "bt Bs d"),
    "eye": ("es fEU d", "bEs EBs d", "bEs EBs D"),
    "throat": ("ut us D", "bt Bs X", "bt Bs D"),
    "neck": ("ut uU D", "b Bs X", "bt Bs D"),
    "chest": ("u fut dc", "b Bs d", "bt Bs D"),
    "abdomen": ("ut us d", "b Bs d", "bt Bs d"),
    "groin": ("ut sl dP", "Bt Bs d", "Bs Bs D"),
    "kidneys": ("u ut dS", "b B d", "b Bs d"),
    "shoulder": ("u fmt cs", "b Btm As", "bm Bt Bs"),
    "arm": ("u fmt cs", "b Btm As", "bm Bt Bs"),
    "hand": ("um fmt cs", "bm Bt Hs", "bm Bt Bs"),
    "buttocks": ("u fls cs", "b Bt Bs", "b Blt Bs"),
    "thigh": ("ul fls cs", "b Bs Ls", "b Blt Bs"),
    "lower leg": ("ul flt cls", "bl B Ls", "b B Bs"),
    "foot": ("ul flt cls", "bl B Fs", "bl Blt Bs"),
}


@pytest.mark.parametrize("row", TABLE)
def test_the_damage_table(rules, row):
    for damage_type, cells in zip(("crush", "slash", "pierce"), TABLE[row], strict=True):
        found = [table_entry(rules, row, damage_type, s) for s in ("minor", "serious", "mortal")]
        assert found == [tuple(CODES[code] for code in cell) for cell in cells.split()]


def test_both_parts_of_the_arm_share_a_row(victim):
    fight = victim()
    for area in ("left upper arm", "left forearm"):
        fight.wound("A", area, "slash", "mortal", WITHSTANDS)
        assert fight["A"].state.wounds[-1].results[:2] == ("severed arm", "shock")


def test_the_gm_picks_the_human_row_for_a_beast(victim):
    fight = victim(body="quadruped")
    fight.wound("A", "belly", "slash", "serious", "kidneys")
    assert fight.effects("A") == ["Serious bleeding (belly)"]


def test_a_wound_needs_an_area_that_the_body_has(victim):
    with pytest.raises(Refusal, match="A has no snout"):
        victim().wound("A", "snout", "slash", "minor")


def test_the_quick_key_can_roll_the_area(victim):
    fight = victim()
    fight.play(Damage(who="A", ask=False), {"type": "crush"}, "random", 46, "minor")
    assert fight.wounds("A") == [("chest", "crush", "minor")]


@pytest.mark.parametrize(("area", "damage_type"), [("chest", "pierce"), ("throat", "slash")])
def test_instant_death_and_beheading_kill(victim, area, damage_type):
    fight = victim()
    fight.wound("A", area, damage_type, "mortal")
    assert (fight["A"].state.dead, fight.due) == (True, "B Long sword")


@pytest.mark.parametrize(
    ("wound", "effects"),
    [
        (
            ("chest", "slash", "mortal", WITHSTANDS),
            ["Slow death (chest)", "Serious bleeding (chest)"],
        ),
        (("kidneys", "crush", "mortal"), ["Slow death (kidneys)", "Fractured spine (kidneys)"]),
        (("kidneys", "slash", "serious"), ["Serious bleeding (kidneys)"]),
        (("chest", "crush", "minor"), ["Bruising (chest)"]),
        (("chest", "burn", "mortal"), ["Burn (chest)"]),
    ],
)
def test_what_has_no_known_rule_is_recorded_with_no_penalty_and_no_end(victim, wound, effects):
    fight = victim()
    fight.wound("A", *wound)
    assert [effect.label for effect in later(fight, 52 * WEEK).state.effects] == effects
    fight.open_attack("B", "face", SHIELD)
    assert fight.level == 1


def test_the_gm_sets_and_clears_a_length_and_is_told_when_it_runs_out(victim):
    fight = victim()
    fight.wound("A", "chest", "slash", "mortal", WITHSTANDS)
    fight.play(SetLength(who="A", kind="slow death#1", length=2, unit="hours"))
    assert fight["A"].effect("slow death#1").clock.seconds == 7200
    fight.play(SetLength(who="A", kind="slow death#1"))
    assert fight["A"].effect("slow death#1").clock.seconds is None
    fight.play(SetLength(who="A", kind="slow death#1", length=1, unit="rounds"))
    fight.new_round()
    assert "runs out of time" not in fight.log
    fight.new_round()
    assert "A runs out of time: slow death (chest)." in fight.log
    assert not fight["A"].state.dead


def test_a_bleeding_wound_heals_in_a_week(victim):
    fight = victim()
    fight.wound("A", "chest", "slash", "minor")
    assert later(fight, WEEK - 1).effect("bleeding#1")
    healed = later(fight, WEEK).state
    assert (healed.effects, healed.wounds) == ((), ())


def test_a_wound_with_more_to_it_than_bleeding_outlasts_the_week(victim):
    fight = victim()
    fight.wound("A", "left eye", "slash", "minor", WITHSTANDS)
    after = later(fight, WEEK).state
    assert ([effect.label for effect in after.effects], len(after.wounds)) == (
        ["Blind (left eye)"],
        1,
    )


@pytest.mark.parametrize(
    ("rolls", "serious"), [([20], True), ([21], False), ([21, 30], True), ([21, 31], False)]
)
def test_each_bleeding_wound_in_an_area_adds_10_to_the_chance_of_serious_bleeding(
    victim, rolls, serious
):
    fight = victim()
    fight.wound("A", "chest", "slash", "minor")
    for d100 in rolls:
        fight.wound("A", "chest", "slash", "minor", d100)
    assert ("Serious bleeding (chest)" in fight.effects("A")) == serious


def test_bleeding_elsewhere_healed_wounds_and_bruises_add_nothing_to_it(victim):
    fight = victim()
    fight.wound("A", "left thigh", "slash", "minor")
    fight.play(RemoveWound(who="A", number=1))
    fight.wound("A", "right thigh", "slash", "minor")
    fight.wound("A", "chest", "crush", "minor")
    for area in ("left thigh", "chest"):
        fight.wound("A", area, "slash", "minor")
    assert sum(label.startswith("Bleeding") for label in fight.effects("A")) == 3


@pytest.mark.parametrize(("mettle", "rounds"), [(7, 3), (9, 1), (10, 0)])
def test_a_stun_lasts_this_round_and_10_less_mettle_more(victim, mettle, rounds):
    fight = victim(mettle=mettle)
    fight.wound("A", "abdomen", "crush", "minor")
    first = []
    for _ in range(4):
        fight.new_round()
        first.append(fight.acting)
    assert first == ["B"] * rounds + ["A"] * (4 - rounds)


def test_the_end_of_a_stun_is_not_awaited_for_someone_who_is_down(victim):
    def stun_is_due():
        return any("initiative again" in due.text for due in coming_due(fight.scene))

    fight = victim()
    fight.wound("A", "abdomen", "crush", "minor")
    assert stun_is_due()
    fight.wound("A", "chest", "slash", "serious", GIVES_WAY, 37)
    assert not stun_is_due()


@pytest.mark.parametrize(("mettle", "level"), [(4, 4), (8, 0), (9, -1)])
def test_shock_is_a_feat_at_8_less_mettle(victim, mettle, level):
    fight = victim(mettle=mettle)
    fight.begin(Damage(who="A", ask=False), "chest", "serious")
    assert (fight.question.who, fight.level) == ("A", level)


def test_withstanding_shock_costs_nothing(victim):
    fight = victim()
    fight.wound("A", "chest", "slash", "serious", WITHSTANDS)
    assert (fight.effects("A"), fight.acting) == (["Serious bleeding (chest)"], "A")


@pytest.mark.parametrize(
    "wound", [("chest", "slash", "serious", GIVES_WAY), ("head", "crush", "serious")]
)
def test_shock_and_unconsciousness_stop_everything_for_d100_minutes(victim, wound):
    fight = victim()
    fight.wound("A", *wound, 37)
    assert fight.due == "B Long sword"
    fight.open_attack("A", "abdomen")
    assert fight.level == 0 - 5 - 1
    fight.campaign.abandon(fight.id)
    assert later(fight, 37 * 60 - 1).barred("act")
    assert not later(fight, 37 * 60).barred("act")


def test_a_second_shock_does_not_shorten_the_first(victim):
    fight = victim()
    for minutes in (50, 5):
        fight.wound("A", "abdomen", "crush", "serious", GIVES_WAY, minutes)
    assert fight["A"].effect("in shock").clock.seconds == 50 * 60


def test_a_stumble_is_a_fall_until_the_victim_gets_up(victim):
    fight = victim()
    fight.wound("A", "left foot", "crush", "minor")
    fight.new_round()
    assert fight.effects("A") == ["Bruising (left foot)", "Fallen"]
    fight.play(StandUp(who="A"))
    assert fight.effects("A") == ["Bruising (left foot)"]


@pytest.mark.parametrize(
    ("handedness", "area", "held"),
    [
        ("right", "right hand", [SHIELD, "Hand strike"]),
        ("right", "left hand", [SWORD]),
        ("left", "right hand", [SWORD]),
        ("left", "left hand", [SHIELD, "Hand strike"]),
    ],
)
def test_a_fumble_drops_what_the_wounded_side_holds(victim, handedness, area, held):
    fight = victim(handedness=handedness)
    fight.wound("A", area, "crush", "minor")
    assert fight.held("A") == held


def test_either_hand_fumbles_a_two_handed_weapon_which_can_be_picked_up(victim):
    fight = victim({"Great axe": 7})
    fight.wound("A", "left hand", "crush", "minor")
    assert fight.held("A") == ["Hand strike"]
    fight.play(ChangeWeapon(who="A"))
    assert fight.held("A") == ["Great axe"]


@pytest.mark.parametrize(
    ("damage_type", "left"), [("slash", "0/0/0"), ("pierce", "0/0/0"), ("crush", "4/1/2")]
)
def test_a_wound_ruins_the_armour_in_its_area_unless_it_crushes_what_is_flexible(
    victim, damage_type, left
):
    fight = victim(armour=["Padding jerkin", "Chain mail shirt", "Plate cuirass"])
    fight.wound("A", "chest", damage_type, "minor")
    fight.play(RemoveWound(who="A", number=1))
    assert (fight["A"].armour_at("chest"), fight["A"].armour_at("abdomen")) == (left, "7/3/5")


@pytest.mark.parametrize(
    ("severity", "answers", "left"),
    [
        ("mortal", ["mortal"], 16),
        ("mortal", ["serious", WITHSTANDS], 6),
        ("mortal", ["minor"], 1),
        ("serious", ["minor"], 11),
    ],
)
def test_wyrd_lessens_a_wound_for_10_and_then_5(victim, severity, answers, left):
    fight = victim(wyrd=16)
    fight.wound("A", "head", "slash", severity, *answers)
    assert (fight.wounds("A"), fight["A"].sheet.wyrd) == ([("head", "slash", answers[0])], left)
    assert fight["A"].state.dead == (answers[0] == "mortal")


def test_wyrd_offers_only_what_can_be_paid_for_and_never_cancels_a_wound(victim):
    fight = victim(wyrd=14)
    fight.wound("A", "abdomen", "slash", "minor")
    fight.begin(Damage(who="A", ask=False), "chest", "mortal")
    assert fight.offered() == ["mortal", "serious"]


def test_wyrd_can_buy_the_die_against_shock(victim):
    fight = victim(wyrd=5)
    fight.wound("A", "chest", "slash", "serious", "serious", WYRD)
    assert (fight.effects("A"), fight["A"].sheet.wyrd) == (["Serious bleeding (chest)"], 0)


def test_an_automatic_victim_rolls_for_itself_and_keeps_its_wyrd(victim):
    fight = victim(automatic=True, wyrd=20)
    fight.dice.load(GIVES_WAY, 8, 8, 8, 12)
    fight.wound("A", "chest", "slash", "serious")
    assert (fight["A"].effect("in shock").clock.seconds, fight["A"].sheet.wyrd) == (12 * 60, 20)


def test_healing_a_wound_ends_its_effects_and_no_others(victim):
    fight = victim()
    fight.wound("A", "chest", "slash", "mortal", WITHSTANDS)
    fight.wound("A", "chest", "crush", "minor")
    fight.play(Heal(who="A"), "A", "1")
    assert (fight.wounds("A"), fight.effects("A")) == (
        [("chest", "crush", "minor")],
        ["Bruising (chest)"],
    )


def test_wounds_outlast_the_fight_but_a_stun_and_a_fall_do_not(victim):
    fight = victim()
    fight.wound("A", "left foot", "crush", "serious")
    fight.play(EndFight())
    effects = fight.campaign.scene().character("A").state.effects
    assert [effect.label for effect in effects] == ["Fracture (left foot)"]
