"""What is converted in The One Ring alone."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from typing import Self

from weregild.store.migrations.convert.common import Change, Converter, Json, Key
from weregild.store.migrations.convert.tor_traits import (
    ABILITIES,
    ORDINARY,
    REWARDS,
    SHIPPED_ABILITIES,
    ability_id,
    ability_trait,
    blessing,
    gear_row,
    gear_traits,
    reward_traits,
    slug,
    virtue_id,
    virtue_trait,
)

_SCOPES: dict[str, Json] = {
    "all": {"to": ["any"]},
    "attack": {"to": ["attack"]},
    "ranged": {"to": ["attack"], "when": ["ranged"]},
    "Forward": {"to": ["attack"], "when": ["melee", "stance:forward"]},
    "Open": {"to": ["attack"], "when": ["melee", "stance:open"]},
    "Defensive": {"to": ["attack"], "when": ["melee", "stance:defensive"]},
    "incoming": {"to": ["attack"], "whose": "foe"},
    "parry": {"to": ["parry"]},
}
# By its old name, the ability that a toggle stood for and what is now filed after its id.
_TOGGLES = {
    "speed": ("Snake-like Speed", "1/attack", "1/assault"),
    "fierce": ("Fierce", "1/attack"),
    "hide": ("Thick Hide", "1/Protection", "1/second Protection"),
    "strength": ("Horrible Strength", "1/Protection", "1/second Protection"),
    "deathless": ("Deathless", "deathless"),
    "assault": ("Savage Assault", "second_attack"),
}
_TASKS = ("Intimidate Foe", "Rally Comrades", "Protect Companion", "Prepare Shot")
_SECONDS = {"week": 604_800, "day": 86_400, "hour": 3600, "minute": 60, "round": 30}
_FOLK = (
    "bardings dwarves durins elves lindon hobbits men bree rangers beornings mirkwood woodmen "
    "nogrod belegost high rivendell lorien undead orcs trolls spiders wolves ruffians"
)
# The release left these blank, so a table that the GM had edited holds them blank too.
_BEGINNINGS = {
    "Beornings": "322201 113101 011010 Axes Spears",
    "Elves of Mirkwood": "122221 000101 032102 Bows Spears",
    "Woodmen": "023311 100201 020210 Axes Bows",
    "Dwarves of Nogrod and Belegost": "200013 020000 013222 Axes Swords",
    "High Elves of Rivendell": "222022 010212 000003 Spears Swords",
    "Elves of Lórien": "122122 000101 032102 Bows Spears",
}
_SHUNS = {"Dwarves of Nogrod and Belegost": ["Great bow", "Great spear", "Great shield"]}
_ALL_ROLLS = re.compile(r"(?i)\ball (?:its )?rolls\b")


def _words(text: str) -> list[str]:
    bare = re.sub("['’\u0300-\u036f]", "", unicodedata.normalize("NFD", text.casefold()))
    return re.findall(r"\w+", bare)


def _filled_in(section: str, row: Json) -> Json:
    known: Json = {}
    if section == "cultures" and row["name"] in _SHUNS:
        known = {"shuns": _SHUNS[row["name"]]}
    elif section == "beginnings" and row["name"] in _BEGINNINGS:
        parts = _BEGINNINGS[row["name"]].split()
        ranks = zip(("strength", "heart", "wits"), parts, strict=False)
        known = {key: [*map(int, digits)] for key, digits in ranks} | {"proficiencies": parts[3:]}
    return row | {key: value for key, value in known.items() if not row.get(key)}


def _in_treasure(sheet: Json) -> Json:
    """Money is Treasure left at home. A coin that the GM had named is remembered in the notes."""
    coin, notes = sheet.get("coin", ""), sheet.get("notes", "")
    if sheet.get("money") and coin.casefold() not in ("", "silver pennies", "treasure"):
        sheet = {**sheet, "notes": f"{notes}\n\nTreasure was counted in {coin}.".lstrip()[:50_000]}
    return {**sheet, "coin": "Treasure"}


class TorConverter(Converter):
    def __init__(self, records: Mapping[Key, Json] = {}) -> None:
        self._records = records

    def within(self, records: Mapping[Key, Json]) -> Self:
        return type(self)(records)

    def _rows(self, section: str) -> list[Json]:
        return list(self._records.get(("rule", section), {}).get("changes", {}).get("rows", ()))

    def _row(self, section: str, name: str) -> Json:
        rows = (row for row in self._rows(section) if row["name"].casefold() == name.casefold())
        return next(rows, {})

    def sheet(self, sheet: Json) -> Json:
        sheet = _in_treasure(sheet)
        if hero := dict(sheet.get("hero") or {}):
            virtues = hero.pop("virtues", ())
            for field in ("weapons", "armour"):
                hero[field] = [gear_traits(piece) for piece in hero.get(field, ())]
            traits = [self._virtue(virtue) for virtue in virtues]
            return {**sheet, "hero": hero, "traits": traits}
        if foe := dict(sheet.get("adversary") or {}):
            attacks = [attack["name"] for attack in foe.get("attacks", ())]
            traits = [self._ability(ability, attacks) for ability in foe.pop("abilities", ())]
            return {**sheet, "adversary": foe, "traits": traits}
        return sheet

    def _virtue(self, virtue: Json) -> Json:
        """A typed figure had every Virtue in it."""
        key = virtue_id(virtue["name"])
        known = key in ORDINARY or self._row("virtues", virtue["name"]) or not self._records
        return {
            "name": virtue["name"],
            "trait": key if known else "",
            "note": virtue.get("note", ""),
            "counted": bool(known) and key not in ORDINARY,
        }

    def _works_as(self, name: str) -> str:
        return str(
            self._row("abilities", name).get("works_as") or SHIPPED_ABILITIES.get(slug(name), "")
        )

    def _ability(self, ability: Json, attacks: Sequence[str]) -> Json:
        """The last time that a note is searched."""
        name, _, inside = (part.strip(" )") for part in ability["name"].partition("("))
        params = {key: n for key in ("cost", "amount") if (n := ability.get(key)) is not None}
        note = ability.get("note", "")
        if not (works_as := self._works_as(name)):
            # A file of characters does not say which abilities its house rules had.
            key = "" if self._records else ability_id(name)
            return {"name": ability["name"], "trait": key, "params": params, "note": note}
        note = ". ".join(filter(None, (inside, note)))
        params |= self._parameters(note, attacks)
        params = {key: v for key, v in params.items() if key in ABILITIES[works_as]["params"]}
        folk = ", ".join(params.get("folk", ())) + ", all rolls" * ("protection" in params)
        said = (folk, *(params.get(key) for key in ("restores", "peril", "attack", "label")))
        return {
            "name": name,
            "trait": ability_id(name),
            "params": params,
            "note": "" if note in said else note[:200],
        }

    def _parameters(self, note: str, attacks: Sequence[str]) -> Json:
        lower, folk = note.casefold(), self._hated(note)
        helpless = re.search(r"\b(unconscious|asleep|paraly[sz]ed)\b", lower)
        lost = re.search(r"\bloses? \(?([1-6])d\b", lower)
        named = [name for name in attacks if name.casefold() in lower]
        found = {
            "folk": folk,
            "protection": _ALL_ROLLS.search(note) and folk,
            "restores": "half" * ("half" in _words(note)),
            "peril": next((p for p in ("grievous", "severe", "moderate") if p in _words(note)), ""),
            "attack": max(
                named, key=lambda n: (lower.rfind(n.casefold()) + len(n), len(n)), default=""
            ),
            "label": note if len(note) <= 30 else helpless and helpless[1].capitalize(),
            "dice": lost and -int(lost[1]),
            "helpless": helpless and "yes",
            "miserable": re.search(r"\bor (?:who )?(?:are |is )?miserable", lower) and "yes",
        }
        return {key: value for key, value in found.items() if value}

    def _hated(self, note: str) -> list[str]:
        own = (word for row in self._rows("cultures") for word in _words(row["name"]))
        folk, found = {*_FOLK.split(), *own} - {"of", "and", "folk"}, []
        for part in map(str.strip, re.split(r"[.,;/&]| and | or ", _ALL_ROLLS.sub("", note))):
            known = [word for word in part.split() if folk.intersection(_words(word))]
            a_name = part.istitle() or len(part.split()) == 1 or part.split()[::2] == known
            found.append(part if a_name else " ".join(known))
        return list(dict.fromkeys(name[:80] for name in found if name))[:20]

    def effect(self, effect: Json) -> Json:
        new = dict(super().effect(effect))
        new["changes"] = [
            {**_SCOPES[scope], "add" if scope == "parry" else "dice": amount}
            for scope, amount in new.pop("modifiers", ())
        ]
        if new.get("kind") == "daunted":
            new |= {"kind": "", "trait": "daunted", "bars": ["hope"], "tone": "warn"}
        return new

    def house_rule(self, section: str, changes: Json) -> dict[Key, Json]:
        if "rows" in changes:
            changes = {**changes, "rows": [_filled_in(section, row) for row in changes["rows"]]}
        origin, rows = changes.get("origin", "your own"), changes.get("rows", ())
        traits: list[Json | None] = []
        kept: dict[Key, Json] = {}
        if section == "rewards":
            traits += reward_traits(changes)
        elif section in ("virtues", "abilities"):
            traits += map(virtue_trait if section == "virtues" else ability_trait, rows)
        elif section in ("cultures", "weapons", "armour") and rows:
            pairs = [blessing(row) if section == "cultures" else gear_row(row) for row in rows]
            traits += (trait for _, own in pairs for trait in own)
            kept = super().house_rule(section, {**changes, "rows": [row for row, _ in pairs]})
        else:
            return super().house_rule(section, changes)
        return {("trait", t["id"]): {**t, "origin": origin} for t in traits if t} | kept

    def command(self, command: str, arguments: Json) -> tuple[str, Json]:
        if command in ("SetField", "AddItem", "RemoveItem"):
            return command, self._edit(command, arguments)
        return super().command(command, arguments)

    def _edit(self, command: str, arguments: Json) -> Json:
        """An edit of a sheet, so that it can be made again when an earlier action is amended."""
        path, value = arguments["path"], arguments.get("value", {})
        foe = self._records.get(("sheet", arguments["who"]), {}).get("adversary") or {}
        attacks = [attack["name"] for attack in foe.get("attacks", ())]
        if path[1:2] in (["virtues"], ["abilities"]):
            path = ["traits", *path[2:]]
            if command == "AddItem":
                value = self._ability(value, attacks) if foe else self._virtue(value)
            elif path[-1] in ("cost", "amount") and value is not None:
                path.insert(-1, "params")
        elif path[:2] in (["hero", "weapons"], ["hero", "armour"]):
            if command == "AddItem":
                value = gear_traits(value)
            elif path[-1] in REWARDS:
                path, value = [*path[:-1], "traits"], self._rewards_after(arguments)
        return {**arguments, "path": path, **({"value": value} if "value" in arguments else {})}

    def _rewards_after(self, arguments: Json) -> object:
        _, field, number, tick = arguments["path"]
        hero = self._records.get(("sheet", arguments["who"]), {}).get("hero") or {}
        piece: Json = next(iter(hero.get(field, [])[number:]), {})
        return gear_traits({**piece, tick: arguments["value"]})["traits"]

    def action(self, draft: Json, encounter: str, changes: Sequence[Change] | None) -> Json:
        after = {(shelf, name): new for shelf, name, _, new in changes or () if new}
        new = (self.within({**self._records, **after}) if after else self).draft(draft)
        answers = new["script"]["answers"]
        if draft["command"] in ("Attack", "Miss") and "toggle/weapon" not in answers:
            who = draft["arguments"]["who"]
            used = (
                _wielded(f"{encounter}/{who}", changes) if changes else self._first(encounter, who)
            )
            if used and draft["command"] == "Miss":
                new["arguments"] = {**new["arguments"], "weapon": used}
            elif used:
                new["script"]["answers"] = {"toggle/weapon": {"option": used}, **answers}
        return new

    def _first(self, encounter: str, who: str) -> str:
        """The weapon that an open attack had, unless it is the last used, as it still is."""
        hero = self._records.get(("sheet", who), {}).get("hero") or {}
        place = self._records.get(("place", f"{encounter}/{who}"), {})
        volley = self._records.get(("encounter", encounter), {}).get("phase") == "opening"
        ranged = volley or place.get("stance") == "Rearward"
        effects = self._records.get(("condition", who), {}).get("effects", ())
        weapons = [weapon for weapon in hero.get("weapons", ()) if weapon.get("carried", True)]
        if not weapons or place.get("ranged_arm" if ranged else "close_arm"):
            return ""
        if any(effect.get("kind") == "seized" for effect in effects):
            weapons = [weapon for weapon in weapons if weapon["proficiency"] == "Brawling"]
        for weapon in weapons:
            if (weapon["proficiency"] == "Bows") == ranged:
                return str(weapon["name"])
            if ranged and weapon.get("thrown"):
                return f"{weapon['name']} (thrown)"
        return ""

    def draft(self, draft: Json) -> Json:
        new = super().draft(draft)
        answers: Json = {}
        for key, answer in new["script"]["answers"].items():
            if found := re.fullmatch(rf"((?:\d+:)?toggle/([^/]+))/({'|'.join(_TOGGLES)})", key):
                works_as, *parts = _TOGGLES[found[3]]
                trait = self._held(found[2], works_as)
                answers |= {f"{found[1]}/{trait}/{part}": answer for part in parts}
            elif re.search(r"gm/task/\d+$", key):
                renamed = dict(
                    zip((row["task"] for row in self._rows("stances")), _TASKS, strict=False)
                )
                answers[key] = {
                    **answer,
                    "option": renamed.get(answer.get("option"), answer.get("option")),
                }
            else:
                answers[key] = answer
        return {**new, "script": {**new["script"], "answers": answers}}

    def _held(self, who: str, works_as: str) -> str:
        foe = self._records.get(("sheet", who), {}).get("adversary") or {}
        names = (ability["name"].partition("(")[0].strip() for ability in foe.get("abilities", ()))
        return ability_id(
            next((name for name in names if self._works_as(name) == works_as), works_as)
        )

    def question(self, key: str) -> str:
        """Three rolls were filed under a hero's name."""
        if found := re.fullmatch(r"([^/]+)/(.+)’s Travel/(.*)", key):
            who = self._hero_called(found[2]) if found[1] == "toggle" else found[1]
            return f"{found[1]}/{who}/journey/{found[3]}"
        if found := re.fullmatch(r"([^/]+)/(Curing|Saving) of (.+), after ([^/]+)/(.*)", key):
            spans = re.findall(rf"(\d+) ({'|'.join(_SECONDS)})", found[4])
            seconds = sum(int(count) * _SECONDS[unit] for count, unit in spans)
            what = "cure" if found[2] == "Curing" else "save"
            return f"{found[1]}/{what}/{self._hero_called(found[3])}/after {seconds}s/{found[5]}"
        return key

    def _hero_called(self, name: str) -> str:
        sheets = ((who, sheet) for (shelf, who), sheet in self._records.items() if shelf == "sheet")
        return next((who for who, sheet in sheets if sheet["name"] == name), name)


def _wielded(place: str, changes: Sequence[Change]) -> str:
    """An attack noted its weapon as the last used. If that was no change, it is still the usual."""
    for shelf, name, old, new in changes:
        for field in ("close_arm", "ranged_arm") if (shelf, name) == ("place", place) else ():
            if old and new and old.get(field) != new.get(field):
                return str(new[field])
    return ""
