import pytest

from tests.exchange.examples import BRP, TOR, read, shown
from weregild.core.errors import Refusal

READ_AS = {
    "averages": {
        "Attributes": "STR 8 (2D6+1) · CON 12 (3D6+1) · SIZ 8 (1D6+4) · INT 11 (2D6+4) · "
        "POW 7 (2D6) · DEX 14 (3D6+3) · CHA 4 (1D6)",
        "Figures": "Hit points 10 · Damage bonus none",
        "Armour": "Scales 1",
        "Weapons": "Flint Cleaver: attack 35%, parry 35%, 1D6+1 + bonus\n"
        "Sling: attack 45%, no parry, 1D8 + ½ bonus",
        "Skills": "Climb 70% · Dodge 40% · Language (Impish) 60%",
        "Notes": "Move 7",
    },
    "one row": {
        "Attributes": "STR 8 (2D6+1) · CON 11 (2D6+4) · SIZ 6 (1D6+2) · INT 10 · "
        "POW 11 (3D6) · DEX 17 (3D6+6) · CHA 10",
        # STR + SIZ of 14 gives no bonus in this game, so the printed one goes into the dice.
        "Figures": "Hit points 9 · Damage bonus none",
        "Armour": "Pelt 2",
        "Weapons": "Bite: attack 45%, no parry, 1D4-1D4/2\nClaw: attack 20%, no parry, 1D3-1D4",
        "Skills": "Dodge 55% · Hide 35%",
        "Notes": "Damage bonus −1D4, already in the weapons’ damage\nMove 6",
    },
    "inline": {
        "Attributes": "STR 14 · CON 15 · SIZ 12 · INT 13 · POW 8 · DEX 9 · CHA 11",
        "Figures": "Hit points 14 · Damage bonus +1D4",
        "Armour": "Tarred coat 1D4-1",
        "Weapons": "Boat Hook: attack 55%, parry 55%, 1D6+2 + bonus",
        "Skills": "Dodge 20% · First Aid 40% · Swim 75%",
        "Notes": "ferrywoman, age 51",
    },
    "columns": {
        "Attributes": "STR 11 · CON 13 · SIZ 12 · INT 10 · POW 12 · DEX 14 · CHA 9",
        "Figures": "Hit points 13 · Damage bonus none",
        "Armour": "Ring mail 4",
        "Weapons": "Broadsword: attack 58%, parry 47%, 1D8+1 + bonus\n"
        "Shortbow: attack 33%, no parry, 1D6+1 + ½ bonus\n"
        "Heater Shield: attack 52%, parry 52%, 1D3 + bonus",
        "Skills": "Listen 45% · See 60%",
    },
    "forum": {
        "Attributes": "STR 16 · CON 13 · SIZ 15 · INT 10 · POW 10 · DEX 10 · CHA 10",
        "Figures": "Hit points 14 · Damage bonus +1D4",
        "Weapons": "1H Axe: attack 70%, parry 70%, 1D8+2 + bonus",
        "Skills": "Jump 45% · Scan 55% · Search 30% · See 55%",
    },
    "web": {
        "Attributes": "STR 18 (4D6+4) · CON 14 (3D6+3) · SIZ 20 (4D6+6) · INT 6 (1D6+2) · "
        "POW 7 (2D6) · DEX 9 (2D6+2) · CHA 3 (1D6)",
        "Figures": "Hit points 17 · Damage bonus +1D6",
        "Armour": "Matted fur 3",
        "Weapons": "Claw: attack 55%, no parry, 1D6 + bonus\n"
        "Bite: attack 55%, no parry, 1D8 + bonus",
        "Skills": "Dodge 15% · Resilience 50%",
    },
    "down the side": {
        "Attributes": "STR 23 (3D6+12) · CON 16 (2D6+9) · SIZ 24 (4D6+10) · INT 10 · POW 10 · "
        "DEX 10 · CHA 10",
        "Figures": "Hit points 20 · Damage bonus +2D6",
        "Notes": "Move 11",
    },
}
THUG = "Thug STR 14 CON 12 SIZ 13\n"


def one(text):
    (reading,) = read("brp", text)
    return reading


@pytest.mark.parametrize("layout", READ_AS)
@pytest.mark.parametrize("newline", ["\n", " \r\n"])
def test_each_layout(layout, newline):
    assert shown("brp", one(BRP[layout].replace("\n", newline))) == READ_AS[layout]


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
    assert (boss.name, boss.max_hit_points, boss.armour[0].points) == ("Drover Boss", 14, "3")
    assert [(w.name, w.attack, w.parry) for w in boss.weapons] == [
        ("Cudgel", 55, 55),
        ("Sm Shield", 35, 35),
    ]
    assert [(d.name, d.attributes.POW, d.max_hit_points, d.weapons[0].attack) for d in drovers] == [
        ("Drover 1", 8, 13, 30),
        ("Drover 2", 12, 9, 30),
    ]


@pytest.mark.parametrize(
    ("layout", "kept"),
    [
        ("averages", ["bleeding"]),
        ("one row", ["Swim 12"]),
        ("forum", ["Left Arm", "Head", "SR 7", "Pts 8", "Perception +10%"]),
        ("web", ["Magic Points 7", "MR 12m"]),
        ("formulas", ["Left leg 2", "Swim STR+CON+20", "River PirateSTR+DEX+30"]),
    ],
)
def test_what_has_no_place_on_a_sheet_is_kept_as_text(layout, kept):
    unread = "\n".join(one(BRP[layout]).unread)
    assert [text for text in kept if text not in unread] == []


def test_what_was_assumed_is_said():
    assert one("STR 9 CON 8 SIZ 10 DEX 12 INT — HP 12\nBroadsword 40%").assumed == [
        "No name is given",
        "INT, POW, CHA: not given, so 10",
        "Hit points: 12 as printed; CON and SIZ give 9",
        "Damage bonus: none, computed",
        "Broadsword: parry copied from attack",
        "Broadsword: damage 1D8+1, from the table",
    ]


@pytest.mark.parametrize(
    ("printed", "weapon"),
    [
        ("Falchion 50/30 1D8+2", "Falchion: attack 50%, parry 30%, 1D8+2 + bonus"),
        ("Axe, Battle 05%, 1d8 + 2 + db", "Axe, Battle: attack 5%, parry 5%, 1D8+2 + bonus"),
        ("Javelin 30%, D10+1/2dm", "Javelin: attack 30%, no parry, 1D10 + ½ bonus"),
        ("**Dagger** 30% 1D4+2\\+1D4", "Dagger: attack 30%, parry 30%, 1D4+2 + bonus"),
        ("Club 30% 1D6+1D8", "Club: attack 30%, parry 30%, 1D6+1D8"),
        ("DB +1 D6, Club 30% 1D8+1D6", "Club: attack 30%, parry 30%, 1D8+1D6"),
        ("armour 2 axe 45% 1d8", "Axe: attack 45%, parry 45%, 1D8 + bonus"),
    ],
)
def test_the_damage_bonus_is_counted_once(printed, weapon):
    assert shown("brp", one(THUG + printed))["Weapons"] == weapon


def test_attributes_are_divided_by_five_only_with_the_marks_of_cthulhu():
    clerk = one("Clerk\nSTR 45 CON 60 SIZ 55\nBuild: 0\nBrawl 35% (17/7), damage 1D3").sheet
    giant = one("Giant STR 130 CON 60 SIZ 120 HP 90").sheet
    assert (clerk.attributes.STR, giant.attributes.STR) == (9, 130)
    assert (clerk.weapons[0].attack, clerk.weapons[0].parry) == (35, None)


@pytest.mark.parametrize(
    ("game", "text", "cause"),
    [
        ("brp", THUG + "\nOrc\nSTR lots CON 12", "Orc, line 4: STR must be a whole number"),
        ("brp", THUG + "Axe 4000% 1D6", "Thug, line 2, Axe: Attack must be"),
        ("brp", "Orc\nSTR CON SIZ\n10 11", "line 3: there are 2 values under the 3 headings"),
        ("brp", "ORCS STR 9/10/11, 8/9 HP", "has 2 figures, but the group has 3"),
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
