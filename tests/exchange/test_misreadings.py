"""The ways in which a pasted block can be misread, each in several shapes."""

import re
from contextlib import suppress
from random import Random

import pytest

from tests.exchange.examples import BRP, TOR, read, shown, world_of
from weregild.core.errors import Refusal
from weregild.exchange.importing import Import
from weregild.exchange.sources import read_text

HEADS = {
    "brp": "Imp\nSTR 12 CON 12 SIZ 12 INT 10 POW 10 DEX 11 CHA 9\n",
    "tor": "Imp\nAL 4, End 18, Might 1, Hate 3, Parry +1, Armour 2\n",
}
CLAW, FIRST = "Claw 35 1D6", "more than one figure"
# What follows the figures, the cells that it gives, and a piece of each flag.
TAILS = {
    "brp": [
        ("Armour: 6-point ring and light helmet", {"armour": "Ring and light helmet 6"}),
        ("Armour: Chain mail with heavy helmet (9)", {"armour": "Chain mail with heavy helmet 9"}),
        ("Armour: Ring mail (5), light helmet (1)", {"armour": "Ring mail 5; Light helmet 1"}),
        ("Armour: Hard leather, light helmet", {"armour": "Hard leather 2; Light helmet 1"}),
        ("Armour: 1-point fur + 4-point barding", {"armour": "Fur 1; Barding 4"}),
        ("Armor 2-pt. hide plus 1D4 rags (5 total)", {"armour": "Hide 2; Rags 1D4"}),
        ("Armour: jerkin 2 & cap 1 = 4", {"armour": "Armour 4"}, "add up to 3"),
        ("Armour: 5 (3 skin + 2 leather)", {"armour": "Armour 5"}),
        ("Armour: 6-point scales, 2 on the belly", {"armour": "Scales 6"}, "not counted"),
        ("Armour: none or 2-point coat", {"armour": None}, "not counted"),
        ("ARMOUR Wet Clay - 1d4", {"armour": "Wet Clay 1D4"}),
        ("Armour: Scale armour (6) with cap", {"armour": "Scale armour with cap 6"}),
        ("Hit Points: 3, 3, 4, 5, 3, 3, 4", {"max HP": "12"}, "hit locations"),
        ("Young ones\nHalf size, SIZ 6, HP 9.", {"SIZ": "12"}, "could not be read"),
        ("Armour Chain mail", {"armour": "Chain mail 7"}),
        ("Armour: thicker than it looks", {"armour": None}, "no points could be read"),
        ("HP 15 (flees when hurt) Armour 2 (hide) Claw 35% 1D6", {"HP": "15", "weapons": CLAW}),
        ("Hit Points 5/5/5/6/4/4/5", {"max HP": "12"}, "hit locations"),
        ("HP 13\nRight Leg: HP 4, AP 2\nHead 4 HP", {"max HP": "13", "armour": None}, "location"),
        ("Hit Points: varies", {"max HP": "12"}, "not “varies”"),
        ("Hit points unknown", {"max HP": "12"}, "could not be read"),
        ("HP 12", {"max HP": "12", "fixed": None}),
        ("HP 12/20", {"HP": "12", "max HP": "12"}, FIRST),
        ("HP 12/12", {"HP": "12", "max HP": "12"}),
        ("Skills: Heal 40%", {"skills": "Heal 40 [category=Knowledge]", "traits": None}),
        ("Spells: Heal 60%\nClaw 35% 1D6\nDodge 9%", {"weapons": CLAW, "traits": "Heal"}),
        ("HP 5/14", {"HP": "5", "max HP": "14"}),
        ("Musket 30% 1D10", {"weapons": "Musket 30 1D10 [kind=missile, bonus=none]"}),
        ("Handgun 30%, 1D8", {"weapons": "Handgun 30 1D8 [kind=missile, bonus=none]"}),
        ("Axe 4000% 1D6\nClaw 35% 1D6", {"weapons": CLAW}, "Attack must be"),
        ("Claw 35%. 1D3×2", {"weapons": "Claw 35 2D3"}),
        ("Claw 35% 1D6\nThe second bite 2 rounds later tears free.", {"weapons": CLAW}),
        ("Claw 35% 1D6\nA kick from behind deals 1D8 damage.", {"weapons": CLAW}, "not read"),
        ("Claw 35% 1D6\nIt calls up a wolf, Bite 30%", {"weapons": CLAW}, "not read"),
        ("In bear form he has STR 24, CON 18 and SIZ 22.\nClaw 35% 1D6", {"weapons": CLAW}),
        ("Enraged: STR 18, DEX 14\nClaw 35% 1D6", {"STR": "12", "weapons": CLAW}, "not read"),
        ("HP 12\nPowers:\nRegeneration 2 HP\nSkills: Hide 9%", {"skills": "Hide 9"}, "not read"),
        ("Attacks: Bite 30%, 1D4+poison\nClaw 35%, 1D6", {"weapons": f"Bite 30 1D4; {CLAW}"}),
        ("Bite 30% 1D4 plus disease, Claw 35% 1D6", {"weapons": f"Bite 30 1D4; {CLAW}"}),
        ("Attacks:\nSpecial: it spits\nClaw 35%, 1D6", {"weapons": CLAW}),
        (
            "Attacks: Gaze 60%, special: petrifies; Claw 35%, 1D6",
            {"weapons": f"Gaze 60 [damage=0, bonus=none]; {CLAW}"},
            "no damage",
        ),
        (
            "HP AP Move Weapon\n14 3 8 Claw 35% 1D6",
            {"HP": "14", "armour": "Armour 3", "weapons": CLAW},
        ),
        ("Fate Points: 3  Power Points: 7/10", {"Fate Points": "3", "pools": "Power 7/10"}),
        ("2 Fate Points, MP 14", {"Fate Points": "2", "pools": None}, "no more than POW"),
        (
            "Spells: Heal 60%, Befuddle 30%",
            {"skills": "Heal 60", "traits": "Heal"},
            "no such spell",
        ),
        ("Spells:\n- Light", {"traits": "Light"}, "no chance"),
        ("Gear: rope (15 m), 3 torches, a lamp", {"gear": "Rope (15 m); Torches x3; Lamp"}),
        ("Money: 1,200 sp, 3 gold", {"money": "1200", "gear": "Gold x3"}),
        ("Money: 2D6 sp", {"money": None}, "not read"),
    ],
    "tor": [
        ("Axe 3d, Damage 5, Injury 18, Pierce", {"weapons": "Axe 3 (5/18, Pierce)"}),
        ("Axe (3d): Dmg 5, Inj 18", {"weapons": "Axe 3 (5/18)"}),
        (
            "• Axe — rating 3, damage 5, injury 18, special: Seize",
            {"weapons": "Axe 3 (5/18, Seize)"},
        ),
        ("Net 2 (no damage, Seize), Axe 3 [5/18]", {"weapons": "Net 2 (0/-, Seize); Axe 3 (5/18)"}),
        ("Its young have Endurance 6, Might 1, Hate 1.", {"endurance": "18"}, "not read"),
        (
            "Fell Abilities: Howl. It calls a wolf (AL 3, End 9, Might 1).",
            {"abilities": 'Howl [note="It calls a wolf (AL 3, End 9, Might 1)."]'},
        ),
        ("Axe: three dice, 5 damage, 18 injury", {"weapons": "Axe 3 (5/18)"}),
        ("Attacks: Net 2 (—), Web 3 (Seize)", {"weapons": "Net 2 (0/-); Web 3 (0/-, Seize)"}),
        ("Attacks: Hook – 3 (4/16), Kick 2 - 3/12", {"weapons": "Hook 3 (4/16); Kick 2 (3/12)"}),
        ("|Weapon|Rating|Damage|Injury|\n|Axe|3|5|18|", {"weapons": "Axe 3 (5/18)"}),
        (
            "If it is cornered it rolls 2 (3/4 of the time).",
            {"weapons": None},
            "not read",
            "No attack",
        ),
        ("Axe 2 (300/12), Kick 2 (3/12)", {"weapons": "Kick 2 (3/12)"}, "The Damage of Axe"),
        (
            "Fell Abilities:\n1. Stink - It reeks\n2. Ooze: It drips",
            {"abilities": "Stink (It reeks); Ooze (It drips)"},
        ),
        (
            "#### Fell Abilities\n- **Stink** It reeks\n+ _Ooze._ It drips",
            {"abilities": "Stink (It reeks); Ooze (It drips)"},
        ),
        (
            "Distinctive Features: Sly, Thin\nTreasure: 5",
            {"description": "Sly, Thin", "money": "5"},
        ),
    ],
}
RUN = "End 18, Might 1, Hate 3"
YAML = """Met in the quarry.
```tor2e-adversary
name: "[[Imps|Big Imp]]"
distinctive_features: [Cruel, Loud]
attribute_level: 5
endurance: 20
resolve: 4
parry: +3
armor: 4d
combat_proficiencies:
  - {name: Axe, rating: 3d, damage: 5, injury: 18, special: [Break Shield, Pierce]}
fell_abilities:
  - name: Stink
    description: It reeks.
```
## And a friend
```tor2e
name: Wee Imp
level: 1
abilities:
- "Ooze: It drips"
- Stink: It reeks
```
"""
# A whole paste, some columns, and what they hold for each character.
PASTES = {
    "brp": [
        (
            "Name STR CON SIZ HP Armour Attacks\nWolf 12 11 9 10 1-pt. fur Bite 40%, 1D8\n"
            "Bees - - - - - Sting 90%, 1D2\nBear 20 15 22 19 3-pt. thick fur Claw 35%, 1D6+db",
            ("STR", "armour", "weapons"),
            {
                "Wolf": ("12", "Fur 1", "Bite 40 1D8"),
                "Bees": ("10", None, "Sting 90 1D2"),
                "Bear": ("20", "Thick fur 3", CLAW),
            },
        ),
        (
            "Name\tSTR\tCON\tArmor\tAttack\nElk\t3D6+6 17\t3D6 11\t4 pt. hide\tClaw 35%, 1D6+dm",
            ("STR", "armour", "weapons"),
            {"Elk": ("3D6+6", "Hide 4", CLAW)},
        ),
        (
            "Ox 3D6 11 3D6 11 3D6 11 2D6 7 2D6 7 Walk 9 none 11 — Gore 35%, 1D8 Listen 40%\n"
            "Gnats — — — — — Fly 8 — — — Track 70%",
            ("skills",),
            {"Ox": ("Listen 40",), "Gnats": ("Track 70",)},
        ),
        (
            "||STR|CON|HP|Weapon|Attack|Parry|Damage|Dodge|\n|Orc 1|12|12|11|Pike|45%|35%|1D8|20%|",
            ("weapons", "skills"),
            {"Orc 1": ("Pike 45/35 1D8", "Dodge 20")},
        ),
        ("Thrall\nSTR 3D6 x 1.5 16\nSIZ 2D6 7", ("STR",), {"Thrall": ("16",)}),
        (
            "Imp 1: STR 9, HP 9\nImp 2: STR 8, HP 8\nThe Thing That Is STR 20 CON 20",
            ("STR",),
            {"Imp 1": ("9",), "Imp 2": ("8",), "The Thing That Is": ("20",)},
        ),
        ("GUARDS\nCON 12 SIZ 12\nHP 4/4/5/6/3/3/4", ("max HP",), {"Guards": ("12",)}),
        ("Clerk STR 60 CON 50 SIZ 65 HP 11", ("STR", "max HP"), {"Clerk": ("12", "11")}),
        ("Clerk STR 60 DEX 55 INT 70 POW 60", ("STR", "INT"), {"Clerk": ("12", "14")}),
        ("name,STR,SIZ,EDU\nClerk,40,45,85", ("STR", "SIZ"), {"Clerk": ("8", "9")}),
        ("Drake STR 70 CON 35 SIZ 70 INT 40 POW 45 HP 53", ("STR",), {"Drake": ("70",)}),
        ("name,STR,CON,SIZ,HP\nGiant,70,35,70,5", ("STR",), {"Giant": ("70",)}),
        (
            "Ent STR 3D6×2 (21) CON (2D6+6)x2 SIZ 2x3D6",
            ("STR", "CON", "SIZ"),
            {"Ent": ("6D6", "4D6+12", "6D6")},
        ),
        (
            "Werewolf\nSTR 12/24 CON 12/18\nHP 9/17",
            ("STR", "HP", "max HP"),
            {"Werewolf": ("12", "9", "9")},
        ),
        ("Werebear\nSTR 3D6 / 3D6×2 10-11 / 21\nCON 3D6 10-11", ("STR",), {"Werebear": ("3D6",)}),
        (
            "Old Willow\nType: Plant\nHabitat: river banks\nSTR 30 CON 9\n\n"
            "Tomb Rat\nDescription: Small and mean.\nSTR 3 CON 9",
            ("STR",),
            {"Old Willow": ("30",), "Tomb Rat": ("3",)},
        ),
    ],
    "tor": [
        (
            "Imp\nLevel 5 (6 at night)\nEndurance 26 - flees at 1 Hate\nMight 2 [two heads]\n"
            "Hate 7, regains 1 a round\nParry +1 (+3 with a shield (rare))\nArmour 4 (mail)",
            ("attribute level", "endurance", "might", "hate", "parry", "armour", "weapons"),
            {"Imp": ("5", "26", "2", "7", "+1", "4", None)},
        ),
        (
            "Imp AL 5, End 9, Might 2 when fresh, Parry 0 (1/2), Armour 3",
            ("armour", "weapons"),
            {"Imp": ("3", None)},
        ),
        *(
            (f"{heading}\n{RUN}", ("attribute level", "description"), {"Pit Imp": wanted})
            for heading, wanted in {
                "Pit Imp (Wary, Sly)": ("3", "Wary, Sly"),
                "Pit Imp — Wary, Sly": ("3", "Wary, Sly"),
                "**Pit Imp** *Wary, Sly*": ("3", "Wary, Sly"),
                "PIT IMP Wary": ("3", "Wary"),
                "Pit Imp, Level 6\nWary, Sly": ("6", "Wary, Sly"),
                "## Pit Imp [AL 4]": ("4", None),
                "Level 7 Pit Imp": ("7", None),
                "Pit Imp (AL 2, Wary, Sly)": ("2", "Wary, Sly"),
                "Pit Imp\nSource: a fanzine\nDescription: Thin, Grey": ("3", None),
            }.items()
        ),
        (
            "| Foe | Level | Endurance | Might | Hate/Resolve | Attacks | Abilities |\n|---|---|\n"
            "| Imp | 2 | 9 | 1 | 2 | Knife 2 (2/14) | Craven |\n"
            "| Imp 2 | 5 | 22 (tires) | 1 | 4 | | |",
            ("endurance", "weapons", "abilities"),
            {"Imp": ("9", "Knife 2 (2/14)", "Craven"), "Imp 2": ("22", None, None)},
        ),
        (
            "AL End Might Parry\nSneak 2 9 1 - Knife 2 (2/14)\nBully 5 22 1 +2\nBoss 6 30 2 +2\n\n"
            "Bully: Club 3 (4/12)\nSpear 2 (4/14)",
            ("parry", "weapons"),
            {
                "Sneak": ("0", "Knife 2 (2/14)"),
                "Bully": ("+2", "Club 3 (4/12)"),
                "Boss": ("+2", None),
            },
        ),
        (
            "| | Sneak | Bully |\n|---|---|---|\n| Level | 2 | 5 |\n| End | 9 | 22 |\n"
            "| Hate | 2 | 2 |",
            ("attribute level", "endurance"),
            {"Sneak": ("2", "9"), "Bully": ("5", "22")},
        ),
        (
            "FOE  FEATURES  AL  END  MIGHT\nCave Sneak  Sly, Quick  2  9  1",
            ("description", "endurance"),
            {"Cave Sneak": ("Sly, Quick", "9")},
        ),
        (
            "Imp\n| Level | Endurance | Might |\n| 5 | 26 (flees at 1) | 2 |",
            ("endurance", "might"),
            {"Imp": ("26", "2")},
        ),
        (
            YAML,
            ("attribute level", "resolve", "description", "weapons", "abilities"),
            {
                "Big Imp": (
                    "5",
                    "4",
                    "Cruel, Loud",
                    "Axe 3 (5/18, Break Shield, Pierce)",
                    "Stink (It reeks.)",
                ),
                "Wee Imp": ("1", None, None, None, "Ooze (It drips); Stink (It reeks)"),
            },
        ),
        (
            "name: Imp\nlevel: 3\nendurance: 17\narmour: '2'",
            ("endurance", "armour"),
            {"Imp": ("17", "2")},
        ),
    ],
}


def cases(table):
    return [pytest.param(game, case, id=case[0][:30]) for game in table for case in table[game]]


@pytest.mark.parametrize(("game", "case"), cases(TAILS))
def test_what_follows_the_figures_is_read_or_flagged(game, case):
    tail, cells, *flags = case
    (reading,) = read(game, HEADS[game] + tail)
    row, told = shown(game, reading), "\n".join(map(str, reading.flags))
    assert {column: row.get(column) for column in cells} == cells
    assert (len(reading.flags), [flag for flag in flags if flag not in told]) == (len(flags), [])


@pytest.mark.parametrize(("game", "case"), cases(PASTES))
def test_each_character_is_found_and_no_other(game, case):
    text, columns, wanted = case
    rows = [shown(game, reading) for reading in read(game, text)]
    assert [(row["name"], tuple(map(row.get, columns))) for row in rows] == [*wanted.items()]


@pytest.mark.parametrize(
    ("game", "text", "label"),
    [
        ("brp", "Imp STR lots CON 12 SIZ 9", "STR"),
        ("brp", "Imp\nSTR 12 [or so] CON ? SIZ 9", "CON"),
        ("brp", "Imp\nSTR CON SIZ\n10 11", "STR"),
        ("brp", "IMPS STR 9/10/11, CON 8/9", "CON"),
        ("tor", "Imp AL 2, End many, Might 1, Hate 2", "Endurance"),
        ("tor", "Imp\nLevel: 2\nEndurance: as many as its heads\nMight: 1", "Endurance"),
        ("tor", "Imp\nLevel Endurance Might Hate\n1 4 1", "Might"),
        ("tor", f"Imp\n{RUN}\nArmour varies with the moon", "Armour"),
        ("tor", "```tor2e\nname: Imp\nlevel: high\nmight: 1\n```", "Attribute Level"),
    ],
)
def test_a_label_that_was_seen_is_flagged_and_never_called_not_given(game, text, label):
    report = Import(world_of(game), read_text(world_of(game), text)).report()
    assert re.search(f"To check: .*{label}", report)
    assert not re.search(rf"{label}[A-Z, ]*: not given", report)


@pytest.mark.parametrize("game", HEADS)
def test_no_number_is_lost_silently(game):
    """A number that is put anywhere, or in place of any other, turns up in what the GM sees."""
    rng = Random(0)
    texts = [
        *(text for text in {"brp": BRP, "tor": TOR}[game].values() if "Order" not in text),
        *(HEADS[game] + case[0] for case in TAILS[game]),
        *(case[0] for case in PASTES[game] if not case[0].startswith(("name", "Met"))),
    ]
    for _ in range(150):
        text = rng.choice(texts)
        start, end = rng.choice([found.span() for found in re.finditer(r"\d+| ", text)])
        gap = " " * (text[start] == " ")
        one, other = (f"{text[:start]}{gap}{number}{gap}{text[end:]}" for number in (835, 470))
        with suppress(Refusal):
            assert read(game, one) != read(game, other), one
