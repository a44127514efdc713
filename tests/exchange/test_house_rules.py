import pytest

from weregild.core.commands.house_rules import ResetRule, SetRules
from weregild.core.errors import Refusal
from weregild.core.registry import GAMES
from weregild.core.state.house_rules import sections
from weregild.exchange.packs import export_pack
from weregild.exchange.rule_tables import TableColumns, rows_of
from weregild.exchange.sources import read_files


@pytest.fixture
def campaign(campaign_file, open_campaign):
    return open_campaign(campaign_file())


def paste(campaign, key, text):
    rows = TableColumns(sections(campaign.game.rulebook)[key].table).parse(text)
    campaign.perform(SetRules(changes={key: {"rows": rows}}))
    return sections(campaign.world.rules)[key].table.rows


def load(campaign, tmp_path, data):
    path = tmp_path / "rules.toml"
    path.write_bytes(data if isinstance(data, bytes) else data.encode())
    campaign.perform(read_files(campaign.world, [path]).rules)
    return campaign.world.rules


@pytest.mark.parametrize(
    "text",
    [
        "1-60 | Slips | Prone\n61-100 | Drops it | Weapon dropped",
        "01–60\tSlips\tprone\r\n\r\n61 – 00\tDrops it\tWEAPON: Dropped\r\n",
        "Table 8.2\n\nD100;Result;Effects\n61-00;Drops it;weapon dropped\n;;\n01-60;Slips;Prone",
        "ROLL,RESULT,PRONE,WEAPON\n1 to 60,Slips,yes,\n61 to 100,Drops it,,dropped",
        "| Roll | Result | Effects |\n|---|---|---|\n| 1-60 | Slips | Prone |\n"
        "| 61-00 | Drops it | Weapon dropped |",
        "Mishaps\n01-60: Slips | Prone\n61-00. Drops it | Weapon dropped",
    ],
)
def test_a_table_reads_the_same_however_it_was_typed(campaign, text):
    rows = [(r.low, r.high, r.label, r.prone, r.weapon) for r in paste(campaign, "mishaps", text)]
    assert rows == [(1, 60, "Slips", True, None), (61, 100, "Drops it", False, "dropped")]


def test_wrapped_lines_off_a_page_join_their_row_even_when_they_start_with_a_figure(campaign):
    rows = paste(
        campaign,
        "mishaps",
        "01-60 You reel, and lose\n1D3 rounds; or\n20% more, and\n2 points\n61-00 Ouch\n88",
    )
    assert [row.label for row in rows] == [
        "You reel, and lose 1D3 rounds; or 20% more, and 2 points",
        "Ouch",
    ]


def test_an_injury_table_takes_its_losses(campaign):
    effects = "Where Head; Loses cha 1, CON 1d4; Skill penalty 5%; To skills Listen"
    text = f"1-99 | A scar\n00 | Ear gone | {effects}"
    row = paste(campaign, "major_wounds", text)[1]
    assert (row.area, row.loses) == ("head", {"CHA": "1", "CON": "1D4"})
    assert (row.penalty, row.hampers) == (5, ("Listen",))


def test_a_weapon_table_takes_columns_in_any_order_and_defaults_the_rest(campaign):
    text = "Weapons\nWeapon\tDamage\tSTR\tattack\tParry\nFlail\t2d4\t11\t10%\t-\n"
    (flail,) = paste(campaign, "weapons", text)
    assert (flail.name, flail.damage, flail.STR, flail.attack) == ("Flail", "2D4", 11, 10)
    assert (flail.parry, flail.kind) == (None, "melee")


@pytest.mark.parametrize(
    ("key", "text", "cause"),
    [
        ("mishaps", "1-50 A\n50-00 B", "“1–50 A” and “50–100 B” overlap at 50"),
        ("mishaps", "1-40 A\n50-00 B", "No row covers 41–49, between “1–40 A” and “50–100 B”"),
        ("mishaps", "5-00 A", "No row covers 1–4, before “5–100 A”"),
        ("mishaps", "1-95 A", "No row covers 96–100, after “1–95 A”"),
        ("mishaps", "60-40 A", "A D100 cannot roll “60–40 A”"),
        ("gruesome.arm", "1-8 A", "A D6 cannot roll “1–8 A”"),
        ("mishaps", "1-00 | A | Explodes", "Line 1: “Explodes” is not an effect here"),
        ("mishaps", "1-00 | A | Rounds lots", "row 1: Rounds: “lots” is not dice"),
        ("mishaps", "1-00 | A | Modifier -10", "needs “Modifies”"),
        ("mishaps", "Roll|Result\nlow|A", "Line 2: “low” is not a roll"),
        ("mishaps", "1-00 | A | Prone | B", "it has 4 cells, and the table 3 columns"),
        ("mishaps", "Nothing here", "No rows were found"),
        ("mishaps", "x" * 200_001, "at most 200,000 characters"),
        ("weapons", "Name\tDamage\nAxe\t1D6\naxe\t1D8", "Two rows are called “axe”"),
        ("categories", "Agility | DEX 1", "must stay Agility, Perception"),
        ("skills", "Name|Category\nDance|Arts", "Dance’s category must be one of"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_table_is_refused_with_its_cause_and_changes_nothing(campaign, key, text, cause):
    with pytest.raises(Refusal) as refusal:
        paste(campaign, key, text)
    assert cause in str(refusal.value)
    assert campaign.world.rules == campaign.game.rulebook


def test_a_column_with_no_use_is_left_out_and_named_and_a_cell_may_hold_a_line_break(campaign):
    left_out = []
    text = 'Name\tCost\tDamage\n"Great\naxe"\t5\t2D6'
    rows = TableColumns(campaign.world.rules.weapons).parse(text, left_out)
    assert (rows, left_out) == ([{"name": "Great axe", "damage": "2D6"}], ["Cost"])


def test_only_what_differs_is_stored_and_a_reset_is_by_field(campaign):
    changes = {"lower_ground": -10, "mastery": 80, "stun_hours": 21}
    campaign.perform(SetRules(changes={"constants": changes}))
    campaign.perform(ResetRule(section="constants", field="mastery"))
    assert campaign.world.house_rules()["constants"].changes == {"lower_ground": -10}


def test_a_changed_table_no_longer_passes_for_the_books(campaign):
    paste(campaign, "acids", "Vinegar | 1")
    assert campaign.world.rules.acids.origin == "your own"


@pytest.mark.parametrize("game", GAMES)
def test_every_table_survives_export_and_import(campaign_file, open_campaign, tmp_path, game):
    campaign = open_campaign(campaign_file(game))
    for key, section in sections(campaign.world.rules).items():
        rows = rows_of(section.table)
        if rows and (field := next((f for f in ("label", "name") if rows[-1].get(f)), None)):
            rows[-1][field] += " “é”"
            try:
                campaign.perform(SetRules(changes={key: {"rows": rows}}))
            except Refusal:  # Its rows are looked up by name.
                continue
    ours = campaign.world.rules
    assert len(campaign.world.house_rules()) >= 4
    export_pack(campaign.world, tmp_path / "ours.toml")
    while campaign.undo_label(""):
        campaign.undo()
    assert load(campaign, tmp_path, (tmp_path / "ours.toml").read_bytes()) == ours


def test_a_file_typed_by_hand_is_read_whatever_its_case_and_keeps_other_changes(campaign, tmp_path):
    campaign.perform(SetRules(changes={"constants": {"mastery": 80}}))
    text = '\ufeffGame = "BRP"\r\n\r\n[Switches]\r\n"Near Death" = "yes"\r\n'
    text += 'DECLARATION = "Lowest dex first"\r\n'
    rules = load(campaign, tmp_path, text)
    assert (rules.switches.near_death, rules.switches.declaration) == (True, "lowest DEX first")
    assert rules.constants.mastery == 80


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ('game = "tor"', "is for the game “tor”"),
        ("format = 3", "is in format 3"),
        ("# None", "holds no house rules"),
        ("[switches\n", "is not TOML"),
        ("[spells]\ncost = 1", "no table “spells"),
        ("[constants]\nluck = 1", "Constants has no “luck”"),
        ("[switches]\nnear_death = true\n[constants]\nmastery = -1", "must be at least 1"),
        ("[mishaps]\nrows = [{low = 1, high = 99, label = 'A'}]", "No row covers 100"),
        ("[mishaps]\nrows = 3", "Rows"),
        ("[constants]\nmastery = 2026-01-01", "Mastery"),
        ("#" * 1_000_001, "is over 1 MB"),
        ("a = " + "[" * 5000, "more than 20 levels"),
        ("b = " + "[" * 300 + "]" * 300, "more than 20 levels"),
        ("a." * 20_000 + "a = 1", "more than 20 levels"),
        ("[" + '"=" . ' * 20_000 + "a]", "more than 20 levels"),
        ("a = {" + "'#'." * 20_000 + "a = 1}", "more than 20 levels"),
        ("".join(f"a{n}.b.c = 1\n" for n in range(5001)), "over 10,000 dots"),
    ],
    ids=lambda value: str(value[:20]),
)
def test_a_bad_file_is_refused_with_its_cause_and_nothing_is_half_imported(
    campaign, tmp_path, data, cause
):
    with pytest.raises(Refusal) as refusal:
        load(campaign, tmp_path, data)
    assert cause in str(refusal.value)
    assert campaign.world.rules == campaign.game.rulebook


@pytest.mark.parametrize("quote", ['"', "'", '"""', "'''"])
def test_dots_in_text_and_comments_are_no_nesting(campaign, tmp_path, quote):
    label = "Wait" + "." * 20
    text = f"# {label}\n[mishaps]\nrows = [{{low = 1, high = 100, label = {quote}{label}{quote}}}]"
    assert load(campaign, tmp_path, text).mishaps.rows[0].label == label
