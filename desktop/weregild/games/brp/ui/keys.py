"""The keys that answer this game's questions."""

from weregild.core.asking.questions import Option
from weregild.games.brp.rules.records import Weapon
from weregild.ui.prompt.keymap import DIGITS, LETTERS, Keymap

_SPARE = "QWERUIOAFGHJKLZXCVBM"
_LEVELS = {
    "critical": "C",
    "special": "S",
    "normal": "H",
    "failure": "F",
    "mishap": "M",
    "fumble": "U",
}


def _name_of(option: Option[object]) -> str:
    """A weapon's name does not say whether it is a shield."""
    shield = isinstance(option.value, Weapon) and option.value.kind == "shield"
    return "shield" if shield else option.id


KEYS = Keymap(
    options={
        "defence": {
            "dodge": "D",
            "none": "T",
            "grapple": "G",
            "shield": f"S{_SPARE}",
            "*": f"P{_SPARE}",
        },
        "area": {"dodge": "D", "agility": "A"},
        "held": {"escape": "E", "grapple": "G"},
        "hold": {
            "second": "S",
            "disarm": "D",
            "pin*": "P",
            "hurt": "H",
            "down": "B",
            "strangle": "S",
            "throw": "T",
            "hold": "J",
        },
        "riposte": {"riposte": "R", "hold": "H"},
        "sure": {"sure": "S", "unsure": "U"},
        "ally": {"none": "-"},
        "struggle": {"STR": "S", "DEX": "D"},
        "fumbled disarm": {"table": "R", "disarmed": "D"},
        "object": {"other": "O", **DIGITS},
        "point": {"other": "0", **DIGITS},
        "warning": {"all": "E", "none": "O"},
        "death": {"dies": "D", "lives": "L", "dying": "Y"},
        "injury table": {"major": "M", "gruesome": "G"},
        "repeat": {"scar": "S", "again": "A"},
        "fate": {"bear": "B", "fate": "F"},
        "healer": LETTERS,
    },
    rulings={"*": {**_LEVELS, "improves": "I", "stays": "S", **LETTERS}},
    toggles={
        "weapon": "Tab",
        "modifier": "+ -",
        "defence modifier": "+ -",
        "cover": ", <",
        "height": ". >",
        "blind side": ";",
        "range": "'",
        "situation 1": "/",
        "situation 2": "*",
        "situation 3": "#",
        "waking": "!",
        "charge": "!",
        "armour": "!",
        "treating": "!",
        "times": "Tab",
        "experience": ",",
    },
    name_of=_name_of,
)
