"""Weapons as printed, filled in from the campaign's tables."""

import re
from contextlib import suppress
from dataclasses import dataclass

from weregild.core.dice import Dice, Handful, parse_dice
from weregild.core.errors import Refusal
from weregild.core.state.model import Fields
from weregild.core.state.world import World
from weregild.core.validation import checked
from weregild.exchange.accounting import Account
from weregild.exchange.pasted_text import whole
from weregild.exchange.roster.cells import by_name, squashed
from weregild.games.brp.readers import patterns
from weregild.games.brp.readers.patterns import BONUS_TERM, NOTHING, Fact, pattern
from weregild.games.brp.rules import figures
from weregild.games.brp.rules.downtime.creation import spells_of
from weregild.games.brp.rules.records import MOST, Attribute, Attributes, Bonus, Weapon
from weregild.games.brp.rules.rulebook import Rulebook

SKILL_ALIASES = {
    **dict.fromkeys(("spot", "spothidden", "scan"), "See"),
    **dict.fromkeys(("medicine", "physik"), "Healing"),
    **dict.fromkeys(("strategy", "battle"), "Warcraft"),
    **dict.fromkeys(("brawl", "fist", "unarmed"), "Brawl"),
    **dict.fromkeys(("sneak", "stealth"), "Move Quietly"),
    "tumble": "Acrobatics",
    "evade": "Dodge",
}
_MARKED = pattern(rf" ?[+-] ?({BONUS_TERM})")
_MULTIPLIED = pattern(r"(?:(\d\d?)[x×*])?\(?([^()x×*]+)\)?(?:[x×*](\d\d?)(.*))?")
_UNLISTED_DAMAGE = {"natural": "1D3", "shield": "1D2"}


class Tables:
    """The campaign's gear and skills, by names in which spaces and word order may vary."""

    def __init__(self, world: World) -> None:
        self.rules = rules = Rulebook.of(world)
        self.weapons = by_name(rules.weapons.rows)
        self.armour = by_name(rules.armour.rows)
        self.skills = by_name(rules.skills.rows)
        self.spells = by_name(spells_of(world).values())

    def weapon(self, name: str) -> Weapon | None:
        head, _, tail = name.partition(",")
        bare = re.sub(r"(?i)^1H |\(.*", "", name) if not patterns.THROWN.search(name) else name
        keys = (squashed(form) for form in (name, tail + head, bare))
        return next((self.weapons[key] for key in keys if key in self.weapons), None)

    def is_weapon(self, entry: Fact) -> bool:
        key = squashed(entry.name)
        if entry.damage:
            return True
        if key in self.skills or (key in SKILL_ALIASES and entry.section == "skills"):
            return False
        if entry.parry or self.weapon(entry.name):
            return True
        if key in SKILL_ALIASES or (
            entry.section == "skills" and patterns.NATURAL.search(entry.name)
        ):
            return False
        armed = patterns.is_weapon(entry.name) and not re.search(r"(?i)craft|lore|mak", entry.name)
        return armed or entry.section == "weapons"


def dice_of(text: str, field: str) -> Dice:
    """Multiplied dice become that many dice, which have the same least, average and most."""
    found = _MULTIPLIED.fullmatch(text := text.replace(" ", ""))
    before, roll, after, rest = found.groups("") if found else ("", text, "", "")
    times = int(before or after or 1)
    try:
        parts = parse_dice(roll).parts
        more = (
            p * times if isinstance(p, int) else p._replace(number=p.number * times) for p in parts
        )
        return parse_dice(f"{Dice(tuple(more))}{rest}")
    except ValueError as error:
        raise Refusal(f"{field}: {error}.") from None


def percent(text: str, field: str) -> int:
    return whole(text.strip(" %"), field, 0, MOST)


@dataclass
class Wielder:
    tables: Tables
    attributes: Attributes
    # The least that an individual can roll.
    lowest: dict[Attribute, int]
    computed: Dice
    bonus: Dice
    account: Account

    def shows_bonus(self, entry: Fact) -> bool:
        with suppress(Refusal):
            return self._damage(entry.damage)[1] is not None
        return False

    def _damage(self, text: str) -> tuple[Dice, Bonus | None]:
        """The weapon's own dice, and the share of the bonus that was printed with them."""
        if marked := _MARKED.search(text):
            half = re.search(r"(?i)½|2|half", marked[1])
            return dice_of(_MARKED.sub("", text), "Damage"), "half" if half else "full"
        dice = Dice() if re.fullmatch(NOTHING, text) else dice_of(text, "Damage")
        count = len(self.bonus.parts)
        if self.bonus and len(dice.parts) > count:
            own, last = Dice(dice.parts[:-count]), dice.parts[-count:]
            smaller = tuple(
                part._replace(sides=part.sides // 2) if isinstance(part, Handful) else None
                for part in self.bonus.parts
            )
            if last == self.bonus.parts:
                return own, "full"
            if last in (smaller, self.bonus.halved().parts):
                return own, "half"
        return dice, None

    def weapon(self, entry: Fact, name: str, *, bonus_shown: bool) -> Weapon:
        known = self.tables.weapon(entry.name)
        data: Fields = dict(vars(known)) if known else _guessed(entry.name)
        data["name"] = name
        if entry.chance:
            data["attack"] = percent(entry.chance, "Attack")
        elif entry.parry.strip("-"):
            data["attack"] = percent(entry.parry, "Parry")
            self.account.assumed.append(f"{name}: attack copied from parry")
        else:
            listed = known.name if known else name
            data["attack"] = figures.new_weapon(self.tables.rules, self.attributes, listed).attack
            self.account.assumed.append(f"{name}: no chance given, so {data['attack']}%")
        if entry.parry:
            data["parry"] = percent(entry.parry, "Parry") if entry.parry.strip("-") else None
        elif data["kind"] in ("melee", "shield"):
            data["parry"] = data["attack"]
            self.account.assumed.append(f"{name}: parry copied from attack")
        else:
            data["parry"] = None
            self.account.assumed.append(f"{name}: no parry")
        if entry.damage == "special":
            data.update(damage="0", bonus="none", parry=(entry.parry and data["parry"]) or None)
            self.account.flag(
                entry.text, entry.line, "It does no damage. Its effect is yours to apply."
            )
        elif entry.damage.strip("-"):
            dice, share = self._damage(entry.damage)
            second_die = any(isinstance(part, Handful) for part in dice.parts[1:])
            if share is None and (bonus_shown or second_die):
                share = "none"
                self.account.assumed.append(f"{name}: damage as printed, with no bonus added")
            data.update(damage=str(dice), bonus=share or data["bonus"])
        elif known:
            self.account.assumed.append(f"{name}: damage {data['damage']}, from the table")
        else:
            self.account.warn(f"{name} has no damage, so {data['damage']} is a guess.")
        self._fold_bonus(data)
        self._lower_needs(data)
        return checked(Weapon, data)

    def _fold_bonus(self, data: Fields) -> None:
        """A sheet computes its bonus, so a printed one that differs goes into the dice."""
        if self.bonus == self.computed or data["bonus"] == "none":
            return
        whole_penalty = self.tables.rules.switches.missile_penalty == "whole"
        halved = data["bonus"] == "half" and not (whole_penalty and self.bonus.highest < 0)
        extra = self.bonus.halved() if halved else self.bonus
        data.update(damage=str(dice_of(data["damage"], "Damage") + extra), bonus="none")

    def _lower_needs(self, data: Fields) -> None:
        lowered = {
            str(key): least for key, least in self.lowest.items() if data.get(key, 0) > least
        }
        if lowered:
            needs = " and ".join(f"{key} {data[key]}" for key in lowered)
            self.account.assumed.append(f"{data['name']}: the table’s need for {needs} is waived")
        data.update(lowered)


def _guessed(name: str) -> dict[str, object]:
    kinds = {
        "missile": patterns.MISSILE,
        "thrown": patterns.THROWN,
        "shield": patterns.SHIELD,
        "melee": patterns.MELEE,
        "natural": patterns.NATURAL,
    }
    kind = next((kind for kind, words in kinds.items() if words.search(name)), "melee")
    ranged = kind in ("missile", "thrown")
    return {
        "kind": kind,
        "damage": _UNLISTED_DAMAGE.get(kind, "1D6"),
        "bonus": "none"
        if re.search(f"(?i)crossbow|{patterns.FIREARM}", name)
        else "half"
        if ranged
        else "full",
        "hands": 2 if re.search(r"(?i)\b(?:2H|(?:2|two)-hand)", name) else 1,
        "blunt": bool(
            re.search(r"(?i)butt|club|mace|hammer|staff|cudgel|maul|fist|brawl|kick", name)
        ),
    }
