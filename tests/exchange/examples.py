"""Invented characters, in each layout that the readers take."""

from functools import cache

from weregild.core.state.game import load_game
from weregild.core.state.world import World
from weregild.exchange.roster.spreadsheet import row_writer
from weregild.exchange.sources import read_text

BRP = {
    "averages": """Scree Imp
STR CON SIZ INT POW DEX CHA
2D6+1 3D6+1 1D6+4 2D6+4 2D6 3D6+3 1D6
8 11–12 7–8 11 7 13–14 3–4
Move 7 Hit Points 10
Damage Modifier None Armor 1-point scales
Attacks:
• Flint Cleaver 35%, 1D6+1+dm (bleeding)
• Sling 45%, 1D8+½dm (crushing)
Skills: Climb 70%, Dodge 40%, Language (Impish) 60%.
""",
    "one row": "Tarn Otter 2D6+1 8 2D6+4 11 1D6+2 5–6 3D6 10–11 3D6+6 16–17 Walk 6 Swim 12 "
    "2-pt. pelt 9 –1D4 Bite 45%,1D4+½dm; Claw 20%, 1D3+dm Dodge 55%, Hide 35%\n",
    "inline": """Wilburga, ferrywoman, age 51
STR 14 CON 15 SIZ 12 INT 13 POW 8
DEX 9 APP 11 HP 14
Damage Bonus: +1D4
Weapons: Boat Hook 55%, damage 1D6+2+db
Armor: 1D4-1 tarred coat
Skills: Swim 75%, Dodge 20%, First
Aid 40%
""",
    "columns": """GATE WARDEN
STR 11  CON 13  SIZ 12  INT 10  POW 12  DEX 14  CHA 9
Hit Points: 13   Major Wound: 7   Armour: Ring mail (4)
Weapon         Attack  Damage   Parry
Broadsword     58%     1D8+1    47%
Shortbow       33%     1D6+1    --
Heater Shield  --      --       52%
Skills: Listen 45%, See 60%
""",
    "forum": """STR 16
CON 13
SIZ 15
Location---|D20----|Armor/HP
Left Arm---|16–18--|2/4
Head.......19–20....5/5
Weapon % Damage SR Pts
1H Axe 70 1D8+2+1D4 7 8
Hit Points: 14
Skills: Agility: Jump 45%. Perception +10%: Search 30%,Scan
55%.
""",
    "web": """STR | DEX | CON | SIZ | INT | POW | CHA |
4D6+4 | 2D6+2 | 3D6+3 | 4D6+6 | 1D6+2 | 2D6 | 1D6 |
18 | 9 | 14 | 20 | 6 | 7 | 3 |
Hit Points | Damage Modifier | Magic Points | MR | Armour |
17 | +1D6 | 7 | 12m | Matted fur (AP 3) |
Resistances: Dodge 15%, Resilience 50%.
Unarmed Combat 55%: Claw (1D6+1D6), Bite (1D8+1D6).
""",
    "shorthand": """DROVER BOSS STR 16 CON 12 SIZ 15 DEX 10. 14 HP, DODGE 20%, \
Bonus +1D4, ARM 3pts. Cudgel 55%, Sm Shield 35%.
DROVERS POW 8/12, 13/9 HP, ARM 1pt. Staff 30%.
""",
    "formulas": """CON 2d6+6
POW 3d6
D20Hit locationArmor
04-06 Left leg 2
Swim STR+CON+20 Stealth INT+DEX+5
River PirateSTR+DEX+30
""",
    "down the side": """Characteristic Roll Average
STR 3D6+12 22-23   Move 11
CON 2D6+9 16       Hit Points 20
SIZ 4D6+10 24      Av. Damage Bonus: +2D6
""",
}

TOR = {
    "book": """Weir Snatcher
It pulls at the ankles of care-
less anglers.
WEIR SNATCHER
Cold, Soft-footed
ATTRIBUTE LEVEL
5
ENDURANCE
22
MIGHT
2
HATE
4
PARRY
–
ARMOUR
1
COMBAT PROFICIENCIES: Webbed grip 3 (3/12, Seize),
Fish spear 2 (4/16)
FELL ABILITIES: Undertow. Spend 2 Hate to drag a
hero into the water.
Strike Fear. Heroes gain 3 Shadow points. Its Parry
counts for nothing on a \uf0a8 result.
""",
    "spaced": """PEAT- CUTTER
Sullen, Tough
ATTRIBUTE LEVEL
2
E N D U R A N C E
11
MIG HT
1
R E S O LV E
2
PA R RY
+2
A R M O U R
0
COMBAT PROFICIENCIES: Long-hafted spade 1 (5/12)
FELL ABILITIES: –
""",
    "figures last": """THE GREY HERON [M]
Watchful, Ancient
Combat Proficiencies: Beak 4 (6/16, Pierce), Shriek 3 (-/-, Deafen)
Fell Abilities: Stilts. It ignores deep water.
Attribute Level
7
Endurance
35
Might
2
Hate
3/7
Parry
+3
Armour
1
""",
    "run together": "CAIRN- CREEPERQuiet, BitterATTRIBUTE LEVEL6ENDURANCE28MIGHT1HATE6PARRY+2"
    "ARMOUR3COMBAT PROFICIENCIES: Bone knife 2 (3/16, Pierce)FELL ABILITIES: Crumble. "
    "Spend 1 Hate to slip between stones.112Ann Reader (Order #7654321)\n",
    "shorthand": """QUARRY GIANT  AL 9, End 70, Might 3, Hate 8, Parry —, Armour 4d
• 2-Handed maul 3 (8/18, Break Shield)
• Kick 2 (5/12)
""",
}


def leaves(**values):
    return {key: {"value": value} for key, value in values.items()}


def effect(name, key, value, how="add"):
    change = {"key": f"system.{key}", "type": how, "value": value}
    return {"name": name, "disabled": False, "statuses": [], "system": {"changes": [change]}}


def item(name, kind, *effects, **values):
    return {"name": name, "type": kind, "system": leaves(**values), "effects": list(effects)}


def foundry_hero():
    keen = effect("Keen", "bonuses.combat.piercingBlow", -1)
    sword = {"group": "swords", "damage": 6}
    return {
        "name": "Sigrún",
        "type": "character",
        "_stats": {"systemId": "tor2e"},
        "system": {
            "attributes": leaves(strength=5, heart=6, wits=3),
            "biography": leaves(culture="Bardings of Dale", calling="warden", age=None),
            "stature": leaves(valour=2, wisdom=3),
            "commonSkills": {
                "awe": {"value": 2, "favoured": {"value": True}},
                "lore": {"value": 1, "magical": {"value": True}},
            },
            "combatProficiencies": leaves(swords=3, bows=1, axes=0),
            "combatAttributes": leaves(parry=16),
            "resources": {
                "endurance": {"value": 19, "max": 25},
                "hope": {"value": 9, "max": 15},
                "travelLoad": {"value": 2},
                "shadow": leaves(temporary=3, shadowScars=1),
            },
            "stateOfHealth": leaves(wounded=4, miserable="0"),
            "history": leaves(notes="<p>Owes <b>Bram</b> a goat &amp; a song.</p><p></p>"),
            **leaves(treasure=40, skillPoints=5),
        },
        "items": [
            item("Long sword (1h)", "weapon", keen, **sword, injury=16, load=3),
            item("Long sword (2h)", "weapon", keen, **sword, injury=18, twoHandWeapon=True),
            item("Bow", "weapon", group="bows", damage=3, injury=14, load=2, ranged=True),
            item("Mail-shirt", "armour", group="mail", protection=3, load=7),
            item("Iron cap", "armour", group="head", protection=1, load=4),
            item("Great shield", "armour", group="shield", protection=3, load=6, dropped=True),
            item("Buckler", "armour", group="shield", protection=1, load=2),
            item("GRIEVOUS (SWORD)", "reward"),
            item("NIMBLENESS", "virtues", effect("", "bonuses.defense.shieldParry", 1)),
            item("PROWESS", "virtues", effect("", "bonuses.tn.wits", -1)),
            item("PROUD", "trait", group="distinctiveFeature"),
            item("Resentful", "trait", group="flaw"),
            item("Horn", "miscellaneous", effect("", "resources.hope.max", 1), load=1),
            item("The Lay of the Lake", "song", skill="song"),
        ],
        "effects": [keen, {"name": "Wounded", "statuses": ["wounded"]}],
    }


def foundry_adversary():
    return {
        "name": "Toll Bully",
        "type": "adversary",
        "_stats": {"systemId": "tor2e"},
        "system": {
            **leaves(attributeLevel=4, parry=1, isHateMode=False, faction=False),
            "endurance": {"value": 11, "max": "18"},
            "might": {"value": 2, "max": 0},
            "hate": {"value": 3, "max": 4},
        },
        "items": [
            item("Flail", "weapon", skill=3, damage=5, injury=14, notes="Break shield"),
            item("Short bow", "weapon", skill=2, damage=3, injury=12, group="bows"),
            item("Hide coat", "armour", group="leather", protection=2, equipped=False),
            item("Pot helm", "armour", group="head", protection=1),
            item("Door", "armour", group="shield", protection=2),
            item("Loud", "trait", group="distinctiveFeature"),
            item("SNAKE-LIKE SPEED", "fell-ability", cost=2, description="<p>Ducks.</p>"),
        ],
    }


@cache
def world_of(game):
    return World(load_game(game))


def read(game, text):
    return read_text(world_of(game), text).readings


@cache
def writer_of(game):
    return row_writer(world_of(game))


def shown(game, reading):
    """Its row in a roster, without the blank cells."""
    state = reading.state or world_of(game).game.state_type()
    cells = writer_of(game)(reading.sheet, state)
    return {column: str(value) for column, value in cells.items() if value not in (None, "")}
