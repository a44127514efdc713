"""The words and figures that BRP stat blocks are written in."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from weregild.exchange.reading import Flag
from weregild.games.brp.rules.records import Attribute


def pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.IGNORECASE)


DIE = r"(?:\d ?|\d{2,9})?D\d{1,9}+"
ROLL = rf"{DIE}(?: ?[+-] ?(?:{DIE}|\d{{1,9}}+(?![%/]))){{0,8}}+"
TIMES = r" ?[x×*] ?\d{1,2}+(?:\.5|½)?+(?![%D]|[.,]\d)"
BONUS_WORD = r"(?:d\.?[bm]|(?:damage |dmg )?(?:bonus|mod(?:ifier)?))\b"
BONUS_TERM = rf"(?:(?:½|1/2|half) ?{BONUS_WORD}|{BONUS_WORD}(?: ?/ ?2)?)"
# As in “1D6 - 2 attacks a round”.
REMARK = r" - \d++ ?(?!damage|dmg|p|and\b|or\b|d\d)(?-i:[a-z])"
_TERM = rf"(?!{REMARK}) ?[+-] ?(?:{BONUS_TERM}|{DIE}(?:/2)?|\d{{1,9}}+(?![%/]))"
DAMAGE = rf"{DIE}(?:{TIMES})?(?:{_TERM}){{0,8}}+"
DICE = rf"(?:\d\d?[x×*])?(?:\({ROLL}\)|{ROLL})(?:{TIMES}(?:\+\d++)?)?"
MODES = r"(?:walk|run|swim|fly|crawl|slither|burrow|climb)(?:s|\w?ing)?"
SPAN = r"\d++(?:-\d++)?"
FIGURES = rf"{SPAN}(?: ?/ ?{SPAN}(?!D\d)){{0,99}}+"
NOTHING = r"(?:-{1,3}(?!\d)|n/a\b|none\b|nil\b)"
BRACKET = r"\([^()]{0,200}+\)"

ATTRIBUTE = r"(?a:STR|CON|SIZ|INT|POW|DEX|CHA|APP)"
_AVERAGE = r"(?:(?:Av|Ave|Avg|Average|Total|Max)\.? )?"
LABELS = {
    "HP": rf"{_AVERAGE}(?:Hit ?Points|HPs?|Hits)",
    "bonus": rf"{_AVERAGE}(?:(?:Damage|Dmg\.?) (?:Bonus|Modifier|Mod\.?)|Bonus|DB|DM)",
    "Move": rf"{_AVERAGE}(?:Movement(?: Rate)?|Move|MOV)",
    "major": r"(?:Major Wounds?(?: Level)?|MWL?)",
    "armour": r"(?:Armou?r(?: Points)?|(?-i:ARM|AP)|Arm(?=:? \d{1,3} ?p))",
    "fate": r"Fate(?: Points?)?",
    "power": rf"{_AVERAGE}(?:MP|PP|(?:Magic|Power) (?:Points|Pts))",
    # These have no place on a sheet, but must not be taken for names or skills.
    "other": rf"{_AVERAGE}(?:Build|EDU|SAN|Sanity|FP|MR|SR|"
    r"(?:Luck|Idea|Know|Effort|Stamina|Agility|Charisma)(?: roll)?|"
    r"Fatigue(?: Points)?|Attacks per round|Strike Rank)",
}
SECTIONS = {
    "skills": r"(?:Other )?Skills?|Resistances|Languages",
    "weapons": r"Weapons?|Attacks|Combat|Attack(?!:? ?\d)",
    "spells": r"Spells?(?: Known)?|Magic|Sorcery",
    "gear": r"Equipment|Possessions|Gear|Items|Carries|Carrying|Treasure|Money|Coins?|Purse|Cash",
    "notes": r"Notes?|Special(?: \w+)?|Powers|Sanity Loss|Passions|Runes|Traits|"
    r"Description|Tactics|Poison|Abilities|Gifts|Source|Habitat|Appearance|Background",
}

BODY_PART = (
    r"(?:(?:(?:right|left|[rl]\.?) ?)?(?:fore|hind)? ?(?:leg|arm|wing|limb)s?"
    r"|head|chest|torso|tail|body|abdomen|\w{4} ?quarters)"
)
NAMED = pattern(r"^Name ?[:=] ?")
NATURAL = pattern(
    r"\b(?:bite|claw|fist|punch|kick|brawl|unarmed|grapple|wrestle|butt|headbutt|gore|horn(?! bow)|"
    r"tusk|sting|tail|talon|beak|peck|trample|rush|hoof|hooves|tentacle|constrict|crush|fang|"
    r"stomp|slam|touch|hug|fighting|swallow)s?\b"
)
FIREARM = (
    r"(?:gun\b|\b(?:revolver|pistol|rifle|musket|carbine|arquebus|smg|"
    r"blunderbuss|(?:flint|match|wheel)lock|derringer|automatic|cannon|blaster|laser|firearm|"
    r"magnum|uzi|colt|luger|gauge|\d+ ?mm)s?\b|(?<!\w)\.\d\d)(?!.*\b(?:butt|whip|bayonet))"
)
MISSILE = pattern(rf"bows?\b|\b(?:sling|arbalest|breath|spit)\b|{FIREARM}")
THROWN = pattern(r"\b(?:thrown|throwing|javelin|dart|rock|boulder)s?\b")
SHIELD = pattern(r"\b(?:shield|buckler)\b")
MELEE = pattern(
    r"(?:sword|axe|spear|hammer|staff|knife|blade)s?\b|\b(?:ax|mace|club|cudgel|dagger|dirk|flail|"
    r"lance|maul|scimitar|sabre|saber|rapier|falchion|cutlass|whip|pike|halberd|trident|mattock|"
    r"cleaver|hatchet|scythe|sickle|pitchfork)s?\b"
)
DIVIDED = Flag("The attributes are on the ×5 scale, so they are divided by 5.")


def is_weapon(name: str) -> bool:
    return any(kind.search(name) for kind in (MELEE, MISSILE, SHIELD, THROWN, NATURAL))


def times_five(scores: Mapping[Attribute, int], hit_points: int | None, *, marked: bool) -> bool:
    """Whether these are percentages. A giant is strong, but has the hit points and no more wit."""
    if max(scores.values(), default=0) <= 25 or (min(scores.values()) < 15 and not marked):
        return False
    bulk = [score for key, score in scores.items() if key in ("CON", "SIZ")]
    if hit_points and bulk:
        return hit_points * 3 < sum(bulk) / len(bulk) > 25 or (
            marked and hit_points * 2 < max(bulk)
        )
    wits = sorted(score for key, score in scores.items() if key not in ("STR", "CON", "SIZ"))
    return marked or (len(wits) > 1 and wits[(len(wits) - 1) // 2] > 35)


def attribute_key(label: str) -> str:
    return label.upper().replace("APP", "CHA")


class Fact(NamedTuple):
    """One thing that a block says, as printed."""

    # An attribute, a key of LABELS, "name", "entry", "gear", "text", "prose", "location",
    # "form", "fault", or "row", which only says what table it is from.
    key: str
    text: str
    line: int
    # An entry's name, or a figure with its label.
    name: str = ""
    # The rest are for an entry, which is a skill or a weapon.
    chance: str = ""
    parry: str = ""
    damage: str = ""
    section: str = ""

    @property
    def printed(self) -> str:
        return self.text if self.key == "entry" else self.name or self.text
