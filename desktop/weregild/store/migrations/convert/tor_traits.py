"""The rows and ticks that The One Ring had in place of traits, and the traits that they become."""

import json
import re
import zlib

from weregild.store.migrations.convert.common import Json

ORDINARY = (
    *("confidence", "dour-handed", "hardiness", "mastery", "nimbleness"),
    *("prowess-strength", "prowess-heart", "prowess-wits"),
)
# By its tick or column: a Reward's name, and the parameter that a figure sets.
REWARDS = {
    "keen": ("Keen", ""),
    "fell": ("Fell", ""),
    "grievous": ("Grievous", ""),
    "pierces_on": ("Enchanted edge", "feat"),
    "pierce": ("Enchanted point", "amount"),
    "bane_of_undead": ("Bane of the Undead", ""),
    "close_fitting": ("Close-fitting", ""),
    "cunning_make": ("Cunning Make", ""),
    "reinforced": ("Reinforced", ""),
    "magical": ("Magical", ""),
}
# What each “works as” is made of.
ABILITIES: dict[str, Json] = {
    "Snake-like Speed": {
        "params": {"cost": 1},
        "changes": [
            {
                "to": "attack",
                "whose": "foe",
                "cost": {"hate": "$cost"},
                "ill_favoured": True,
                "id": "1",
            }
        ],
    },
    "Horrible Strength": {
        "params": {"cost": 1},
        "changes": [
            {
                "to": "protection",
                "whose": "foe",
                "when": ["melee"],
                "cost": {"hate": "$cost"},
                "usual": True,
                "ill_favoured": True,
                "id": "1",
            }
        ],
    },
    "Thick Hide": {
        "params": {"cost": 1, "amount": 2},
        "changes": [
            {
                "to": "protection",
                "cost": {"hate": "$cost"},
                "usual": True,
                "dice": "$amount",
                "id": "1",
            }
        ],
    },
    "Fierce": {
        "params": {"cost": 1, "amount": 1},
        "changes": [
            {
                "to": "attack",
                "cost": {"hate": "$cost"},
                "dice": "$amount",
                "favoured": True,
                "id": "1",
            }
        ],
    },
    "Great Leap": {
        "params": {"cost": 1},
        "oddities": [{"id": "reach_any_stance", "cost": "$cost"}],
    },
    "Yell of Triumph": {
        "params": {"cost": 1, "amount": 1},
        "use": {"action": "free", "cost": {"hate": "$cost"}, "who": "self"},
        "oddities": [{"id": "rouse_kin", "amount": "$amount"}],
    },
    "Hideous Toughness": {
        "params": {"restores": "all"},
        "oddities": [{"id": "will_not_fall", "restores": "$restores"}],
    },
    "Deathless": {"params": {"cost": 1}, "oddities": [{"id": "deathless", "cost": "$cost"}]},
    "Heartless": {"params": {}, "oddities": [{"id": "meets_intimidation", "needs_magic": True}]},
    "Fearless": {
        "params": {"amount": 1},
        "oddities": [{"id": "meets_intimidation", "might": "$amount"}],
    },
    "Craven": {
        "params": {"amount": 1},
        "oddities": [{"id": "meets_intimidation", "loses": "$amount"}],
    },
    "Strike Fear": {
        "params": {"cost": 1, "amount": 2},
        "use": {
            "action": "free",
            "cost": {"hate": "$cost"},
            "who": "foes",
            "steps": [{"shadow": "$amount", "source": ["dread"], "fail": [{"apply": "daunted"}]}],
        },
    },
    "Thing of Terror": {
        "params": {"amount": 3},
        "reactions": [
            {
                "on": "stances",
                "when": ["in:first_round"],
                "unless": ["self:hidden"],
                "steps": [
                    {
                        "who": "foes",
                        "shadow": "$amount",
                        "source": ["dread"],
                        "fail": [{"apply": "daunted"}],
                    }
                ],
            }
        ],
    },
    "Dreadful Spells": {
        "params": {
            "cost": 1,
            "amount": 2,
            "label": "Under a spell",
            "dice": 0,
            "helpless": "no",
            "miserable": "no",
        },
        "stacks": True,
        "use": {
            "action": "free",
            "cost": {"hate": "$cost"},
            "steps": [{"shadow": "$amount", "source": ["sorcery"]}],
        },
        "oddities": [
            {
                "id": "enspells",
                "label": "$label",
                "dice": "$dice",
                "helpless": "$helpless",
                "miserable": "$miserable",
            }
        ],
    },
    "Denizen of the Dark": {
        "params": {},
        "changes": [{"to": "attack", "when": ["field:darkness"], "favoured": True, "id": "1"}],
    },
    "Hatred": {
        "params": {"folk": [], "protection": []},
        "stacks": True,
        "changes": [
            {"to": "attack", "when": ["foe:$folk"], "favoured": True, "id": "1"},
            {"to": "protection", "when": ["foe:$protection"], "favoured": True, "id": "2"},
        ],
    },
    "Hate Sunlight": {
        "params": {"amount": 1},
        "reactions": [
            {
                "on": "stances",
                "when": ["field:sunlight"],
                "steps": [{"drain": "$amount", "pool": "hate"}],
            }
        ],
    },
    "Fear of Fire": {
        "params": {"amount": 1},
        "reactions": [
            {
                "on": "stances",
                "when": ["facing_fire"],
                "steps": [{"drain": "$amount", "pool": "hate"}],
            }
        ],
    },
    "Dull-witted": {"params": {}, "oddities": [{"id": "dull_witted"}]},
    "Deadly Wound": {
        "params": {},
        "changes": [{"to": "severity", "whose": "foe", "ill_favoured": True, "id": "1"}],
    },
    "Poison": {"params": {"peril": "severe"}, "oddities": [{"id": "poisons", "level": "$peril"}]},
    "Savage Assault": {
        "params": {"cost": 1, "attack": ""},
        "oddities": [{"id": "second_attack", "cost": "$cost", "attack": "$attack"}],
    },
}
_BLESSINGS: dict[str, Json] = {
    "stout-hearted": {"favoured": "Valour"},
    "redoubtable": {"halves_armour_load": True},
    "long-defeat": {"most_shed": 1},
    "hobbit-sense": {"favoured": "Wisdom", "against_greed": 1},
    "bree-blood": {"fellowship": 1},
    "ever-watchful": {"half_heart": True},
    "furious": {"furious": True},
    "wood-goer": {"forest_parry": 2},
    "beset-by-woe": {"sheds_at_yule": True},
}
# The blessings that the table had no column for.
_UNCOUNTED = {
    "Elves of Lindon": "elven-skill",
    "Rangers": "kings-of-men",
    "Elves of Mirkwood": "folk-of-the-dusk",
    "Dwarves of Nogrod and Belegost": "close-kin",
    "High Elves of Rivendell": "elven-wise",
    "Elves of Lórien": "tree-people",
}
# The checksums of the Virtues' and abilities' rows as they shipped. Those need no trait.
_AS_SHIPPED = (
    3248831458, 3605614940, 1493543139, 1407358558, 945096035, 2583457610, 3192607829, 2203405977,
    605997871, 267859665, 3024980938, 2560670313, 4097596596, 186008582, 261101738, 699181263,
    3759216345, 2476019026, 3471876440, 1336579941, 3180047833, 1938600408, 1752833582,
    3678603897, 3336445162, 2413227026, 3412922195, 3380729824, 1716619720, 3333975998,
    1487322173, 3532572644, 1647924675,
)  # fmt: skip


def slug(name: str) -> str:
    return "-".join(re.findall(r"\w+", name.casefold()))[:70] or f"t{zlib.crc32(name.encode())}"


SHIPPED_ABILITIES = {slug(name): name for name in ABILITIES} | {
    "fierce-folk": "Fierce",
    "howl-of-triumph": "Yell of Triumph",
    "orc-poison": "Poison",
}


def virtue_id(name: str) -> str:
    """Each table had names of its own, and a Virtue called Fell is not the Reward."""
    return slug(name) + "-virtue" * (slug(name) not in ORDINARY)


def ability_id(name: str) -> str:
    return slug(name) + "-ability" * (slug(name) not in SHIPPED_ABILITIES)


def _trait(name: str, kind: str, changes: list[Json], **more: object) -> Json:
    """Without the changes that come to nothing."""
    real = (change for change in changes if list(change.values())[-1])
    numbered = [{**change, "id": str(number)} for number, change in enumerate(real, 1)]
    return {"id": slug(name), "name": name, "kind": kind, "changes": numbered, **more}


def _as_shipped(row: Json) -> bool:
    given = {name: value for name, value in row.items() if value}
    return zlib.crc32(json.dumps(given, sort_keys=True).encode()) in _AS_SHIPPED


def gear_traits(piece: Json) -> Json:
    """A shield's Close-fitting and any other piece's Reinforced never did anything."""
    idle = "close_fitting" if piece.get("kind") == "shield" else "reinforced"
    traits = [
        {"name": name, "trait": slug(name), "params": {parameter: value} if parameter else {}}
        for tick, (name, parameter) in REWARDS.items()
        if (value := piece.get(tick)) is not None and value is not False and tick != idle
    ]
    return {**{k: value for k, value in piece.items() if k not in REWARDS}, "traits": traits}


def gear_row(row: Json) -> tuple[Json, list[Json]]:
    """A row names its Rewards by id alone, so an enchantment with a figure becomes a trait."""
    new, own, ids = gear_traits(row), [], []
    for holding in new["traits"]:
        for parameter, value in holding["params"].items():
            oddity = {"id": "pierces_on" if parameter == "feat" else "own_pierce", parameter: value}
            own.append(_trait(f"{holding['name']} {value}", "reward", [], oddities=[oddity]))
        ids.append(own[-1]["id"] if holding["params"] else holding["trait"])
    return {**new, "traits": ids}, own


def reward_traits(changes: Json) -> list[Json]:
    targets = {"fell": "injury", "grievous": "damage", "close_fitting": "protection"}
    targets |= {"cunning_make": "load", "reinforced": "parry"}
    found = [
        _trait(REWARDS[tick][0], "reward", [{"to": [to], "add": changes[tick]}])
        for tick, to in targets.items()
        if tick in changes
    ]
    if "keen" in changes:
        keen = {"id": "pierces_on", "feat": changes["keen"]}
        found.append(_trait("Keen", "reward", [], oddities=[keen]))
    return found


def virtue_trait(row: Json) -> Json | None:
    changes = [
        {"to": ["max_endurance"], "add": row.get("endurance")},
        {"to": ["max_hope"], "add": row.get("hope")},
        {"to": ["parry"], "add": row.get("parry")},
        {"to": ["heavy_blow", "pierce"], "add": row.get("blows")},
        {"to": ["tn"], "when": [f"attribute:{row.get('eases')}"], "add": -bool(row.get("eases"))},
    ]
    trait = _trait(row["name"], "virtue", changes, about=row.get("about", ""), stacks=True)
    return None if _as_shipped(row) else trait | {"id": virtue_id(row["name"])}


def ability_trait(row: Json) -> Json | None:
    like = ABILITIES[row["works_as"]]
    figures = {key: row.get(key, 0) for key in ("cost", "amount") if key in like["params"]}
    trait = _trait(row["name"], "fell", [], about=row.get("about", "")) | like
    own = {"id": ability_id(row["name"]), "params": like["params"] | figures}
    return None if _as_shipped(row) else trait | own


def blessing(row: Json) -> tuple[Json, list[Json]]:
    """A culture's row, and the trait that it needs if none that ships will do."""
    kept = {k: v for k, v in row.items() if k in ("name", "endurance", "hope", "parry", "shuns")}
    rest = {k: v for k, v in row.items() if k not in kept and (v or (k, v) == ("most_shed", 0))}
    shipped = [key for key, columns in _BLESSINGS.items() if columns == rest]
    added = [key for name, key in _UNCOUNTED.items() if name == row["name"]]
    if shipped or not rest:
        return {**kept, "traits": added + shipped}, []
    favoured = rest.get("favoured", "").lower()
    changes = [
        {"to": ["any"], "when": [f"skill:{favoured}"], "favoured": bool(favoured)},
        {"to": ["shadow_test"], "when": ["source:greed"], "dice": rest.get("against_greed")},
        {
            "to": ["load"],
            "when": ["gear:armour,helm"],
            "times": rest.get("halves_armour_load", 0) / 2,
        },
        {"to": ["attack", "protection"], "when": ["self:wounded"], "favoured": rest.get("furious")},
        {"to": ["parry"], "when": ["field:forest"], "add": rest.get("forest_parry")},
        {"to": ["fellowship"], "add": rest.get("fellowship")},
        {"to": ["hope_gain"], "times": rest.get("half_heart", 0) / 2},
    ]
    sheds = {"most": rest.get("most_shed"), "only_at_yule": rest.get("sheds_at_yule", False)}
    slow = "most_shed" in rest or "sheds_at_yule" in rest
    oddities = [{"id": "sheds_slowly", **{k: v for k, v in sheds.items() if v is not None}}] * slow
    trait = _trait(f"Ways of the {row['name']}"[:80], "blessing", changes, oddities=oddities)
    return {**kept, "traits": [*added, trait["id"]]}, [trait]
