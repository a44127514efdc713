import pytest

from tests.exchange.examples import BRP, TOR, read, shown
from weregild.core.errors import Refusal
from weregild.games.brp.rules.figures import max_hit_points
from weregild.games.brp.rules.records import ATTRIBUTES

# The attributes and hit points, then the armour, the weapons, the skills and the notes.
READ_AS = {
    "averages": (
        "2D6+1 3D6+1 1D6+4 2D6+4 2D6 3D6+3 1D6 10",
        "Scales 1",
        "Flint Cleaver 35/35 1D6+1; Sling 45 1D8 [STR=3, DEX=6]",
        "Climb 70; Dodge 40; Language (Impish) 60",
        "Move 7",
    ),
    "one row": (
        "2D6+1 2D6+4 1D6+2 10 3D6 3D6+6 10 9",
        "Pelt 2",
        # STR + SIZ of 14 gives no bonus in this game, so the printed one goes into the dice.
        "Bite 45 1D4-1D4/2 [bonus=none]; Claw 20 1D3-1D4 [bonus=none]",
        "Dodge 55; Hide 35",
        "Damage bonus −1D4, already in the weapons’ damage\nMove Walk 6 Swim 12",
    ),
    "inline": (
        "14 15 12 13 8 9 11 14",
        "Tarred coat 1D4-1",
        "Boat Hook 55/55 1D6+2",
        "Dodge 20; First Aid 40; Swim 75",
        "ferrywoman, age 51",
    ),
    "columns": (
        "11 13 12 10 12 14 9 13",
        "Ring mail 4",
        "Broadsword 58/47 1D8+1; Shortbow 33 1D6+1; Heater Shield 52/52 1D3 [name=Heater Shield]",
        "Listen 45; See 60",
        None,
    ),
    "forum": (
        "16 13 15 10 10 10 10 14",
        None,
        "H Axe 70/70 1D8+2 [name=1H Axe]",
        "Jump 45; Scan 55 [name=Scan]; Search 30; See 55",
        None,
    ),
    "web": (
        "4D6+4 3D6+3 4D6+6 1D6+2 2D6 2D6+2 1D6 (3) 17",
        "Matted fur 3",
        "Claw 55 1D6; Bite 55 1D8",
        "Dodge 15; Resilience 50",
        None,
    ),
    "down the side": ("3D6+12 2D6+9 4D6+10 10 10 10 10 20", None, None, None, "Move 11"),
}
THUG = "Thug STR 14 CON 12 SIZ 13\n"


def one(text):
    (reading,) = read("brp", text)
    return reading


@pytest.mark.parametrize("layout", READ_AS)
@pytest.mark.parametrize("newline", ["\n", " \r\n"])
def test_each_layout(layout, newline):
    row = shown("brp", one(BRP[layout].replace("\n", newline)))
    figures = " ".join(row[column] for column in (*ATTRIBUTES, "max HP"))
    assert (figures, *map(row.get, ("armour", "weapons", "skills", "notes"))) == READ_AS[layout]


@pytest.mark.parametrize("gap", ["", "\n"])
def test_many_blocks_read_as_each_does_alone(gap):
    together = read("brp", gap.join(BRP.values()))
    alone = [reading for text in BRP.values() for reading in read("brp", text)]
    assert together == alone
    assert [(r.sheet.name, r.sheet.kind) for r in together[:4]] == [
        ("Scree Imp", "template"),
        ("Tarn Otter", "template"),
        ("Wilburga", "foe"),
        ("Gate Warden", "foe"),
    ]


def test_slashes_list_the_members_of_a_group():
    boss, *drovers = (reading.sheet for reading in read("brp", BRP["shorthand"]))
    assert (boss.name, max_hit_points(boss), boss.armour[0].points) == ("Drover Boss", 14, "3")
    assert [(w.name, w.attack, w.parry) for w in boss.weapons] == [
        ("Cudgel", 55, 55),
        ("Sm Shield", 35, 35),
    ]
    assert [
        (d.name, d.attributes.POW, max_hit_points(d), d.weapons[0].attack) for d in drovers
    ] == [
        ("Drover 1", 8, 13, 30),
        ("Drover 2", 12, 9, 30),
    ]


@pytest.mark.parametrize(
    ("layout", "kept"),
    [
        ("averages", ["bleeding"]),
        ("forum", ["Left Arm", "Head", "SR 7", "Pts 8", "Perception +10%"]),
        ("web", ["MR 12m"]),
        ("formulas", ["Left leg 2", "Swim STR+CON+20", "River PirateSTR+DEX+30"]),
    ],
)
def test_what_has_no_place_on_a_sheet_is_kept_as_text(layout, kept):
    unread = "\n".join(one(BRP[layout]).unread)
    assert [text for text in kept if text not in unread] == []


def test_what_was_assumed_is_said():
    assert one("STR 9 CON 8 SIZ 10 DEX 12 INT — HP 12\nBroadsword 40%").assumed == [
        "INT, POW, CHA: not given, so 10",
        "Hit points: 12 as printed; CON and SIZ give 9",
        "Damage bonus: none, computed",
        "Broadsword: parry copied from attack",
        "Broadsword: damage 1D8+1, from the table",
    ]


@pytest.mark.parametrize(
    ("printed", "weapon"),
    [
        ("Falchion 50/30 1D8+2", ("Falchion", 50, 30, "1D8+2", "full")),
        ("Axe, Battle 05%, 1d8 + 2 + db", ("Axe, Battle", 5, 5, "1D8+2", "full")),
        ("Javelin 30%, D10+1/2dm", ("Javelin", 30, None, "1D10", "half")),
        ("**Dagger** 30% 1D4+2\\+1D4", ("Dagger", 30, 30, "1D4+2", "full")),
        ("Club 30% 1D6+1D8", ("Club", 30, 30, "1D6+1D8", "none")),
        ("DB +1 D6, Club 30% 1D8+1D6", ("Club", 30, 30, "1D8+1D6", "none")),
        ("armour 2 axe 45% 1d8", ("Axe", 45, 45, "1D8", "full")),
    ],
)
def test_the_damage_bonus_is_counted_once(printed, weapon):
    (own,) = one(THUG + printed).sheet.weapons
    assert (own.name, own.attack, own.parry, own.damage, own.bonus) == weapon


def test_attributes_are_divided_by_five_only_with_the_marks_of_cthulhu():
    clerk = one("Clerk\nSTR 45 CON 60 SIZ 55\nBuild: 0\nBrawl 35% (17/7), damage 1D3").sheet
    giant = one("Giant STR 130 CON 60 SIZ 120 HP 90").sheet
    assert (clerk.attributes.STR, giant.attributes.STR) == (9, 130)
    assert (clerk.weapons[0].attack, clerk.weapons[0].parry) == (35, None)


@pytest.mark.parametrize(
    ("game", "text", "cause"),
    [
        ("brp", "Dear Ann, see you on Friday.", "No stat block for Middle-earth BRP"),
        ("brp", TOR["book"], "looks like a stat block for The One Ring"),
        ("tor", BRP["inline"], "looks like a stat block for Middle-earth BRP"),
        ("fall", BRP["inline"], "not read for Heroes of the Fall. Paste or import a roster"),
    ],
    ids=lambda value: value[:16],
)
def test_refusals_say_where_and_why(game, text, cause):
    with pytest.raises(Refusal, match=cause):
        read(game, text)


@pytest.mark.parametrize(
    ("joined", "apart"),
    [
        ("STR/CON/SIZ: 13/12/14", "STR 13 CON 12 SIZ 14"),
        ("STR / CON / SIZ 13 / 12 / 14, HP/Move 15/8", "STR 13 CON 12 SIZ 14, HP 15, Move 8"),
        ("str/siz/dex = 3D6/2D6+6/9", "STR 3D6 SIZ 2D6+6 DEX 9"),
    ],
)
def test_labels_joined_by_slashes_take_their_figures_in_order(joined, apart):
    (one,), (other,) = (read("brp", f"Bandit\n{text}\nSword 45% 1D8") for text in (joined, apart))
    assert (one.sheet, one.flags) == (other.sheet, [])


def test_joined_labels_with_a_figure_missing_are_not_guessed():
    (one,) = read("brp", "Bandit\nSTR/CON/SIZ: 13/12\nDEX 11 POW 9 INT 8")
    assert one.unread == ["STR/CON/SIZ: 13/12"]
