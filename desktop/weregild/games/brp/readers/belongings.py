"""Armour, gear and money as printed."""

import re

from weregild.core.dice import Dice, parse_dice
from weregild.core.errors import Refusal
from weregild.core.state.model import Fields
from weregild.core.validation import checked
from weregild.exchange.accounting import Account
from weregild.exchange.pasted_text import is_prose, titled
from weregild.exchange.roster.cells import squashed
from weregild.games.brp.readers.gear import Tables
from weregild.games.brp.readers.patterns import BODY_PART, BRACKET, NOTHING, ROLL, Fact, pattern
from weregild.games.brp.rules.records import Armour, Gear

_POINTS = pattern(
    rf"(?:\bAP ?)?(?<![\w.])({ROLL}|\d+(?:[/.]\d+)*)(?:[ -]?(?:points?|pts?|AP)\b\.?)?(?: of\b)?"
)
_JOINS = pattern(
    rf"{BRACKET}|(,? ?\bor\b|,? ?(?:\b(?:and|plus|with|over|under)\b|&|(?<=[a-z) ])\+)"
    r"|[,;]|(?<=[a-z] )/|(?<=[a-z])/)"
)
_WHEN = r"\b(?:on|vs|versus|against|if|when|in|as|except|but|only)\b"
_EXCEPTION = pattern(
    rf"{_WHEN}|^incl|belly|\d/\d|\b{BODY_PART}\b|^(?=.*\d).*(?:shield|buckler|\bHP)"
)
_OTHERWISE = pattern(rf" ?\((?=[^()]{{0,60}}\d)[^()]{{0,60}}(?:{_WHEN}|\bwith)[^()]{{0,60}}\)")
_TOTAL = pattern(
    r"[ ,;(]{0,4}(?:(?:\btotal:?|=) ?(\d{1,3})\b(?: p\w+)?"
    r"|\b(\d{1,3})(?: p\w+)? (?:total|in all))\)?|^(\d{1,3})(?: p\w+)?(?::| -) (?=.*\d)"
)
_COINS = pattern(
    r"(\d{1,9})(?: ?((?:(?:silver|gold|copper|bronze|pieces?|coins?|penn(?:y|ies)|pence|of|[sgcb]p|"
    r"crowns?|shillings?|marks?|lunars?)\b\.? ?)+))?"
)
_COUNTED = pattern(
    r"(\d{1,6})(?: ?[x×])? (?!(?:m|ft|feet|days?|lbs?|kg)\b)(.+)|(.+?) ?[x×(] ?(\d{1,6})\)?"
)


def armour_of(tables: Tables, account: Account, fact: Fact, text: str) -> list[Armour]:
    """Layers with a figure each add up. A single figure is the total of all that is named."""
    if (stated := _TOTAL.search(text)) and _POINTS.search(rest := _TOTAL.sub("", text)):
        account.read(stated[0], fact.line)
        text, total = rest, int("".join(stated.groups("")))
    else:
        total = 0
    if (other := _OTHERWISE.search(text)) and _POINTS.search(text, 0, other.start()):
        account.flag(other[0].strip(), fact.line, "This part of the armour is not counted.")
        text = text.replace(other[0], "")
    joins = [found for found in _JOINS.finditer(text) if found[1] is not None]
    ends = [*(join.start() for join in joins), len(text)]
    parts = [("", text[: ends[0]].strip())]
    parts += [
        (j[1].strip(", "), text[j.end() : e].strip()) for j, e in zip(joins, ends[1:], strict=True)
    ]
    layers = [parts[0][1]]
    for at, (join, part) in enumerate(parts[1:], 1):
        if join.lower() in ("or", "/") or _EXCEPTION.search(part) or is_prose(part) or at > 9:
            rest = text[ends[at - 1] :].strip(" ,;")
            account.flag(rest, fact.line, "This part of the armour is not counted.")
            break
        if part:
            layers.append(part)
    figured = [layer for layer in layers if _POINTS.search(layer)]
    if len(figured) == 1 < len(layers):
        layers = [text[: ends[len(layers) - 1]]]
        account.assumed.append(f"Armour: “{layers[0]}” has one figure, taken as the total")
    pieces = []
    for layer in layers:
        with account.trying(fact.printed if len(layers) == 1 else layer, fact.line):
            if not re.fullmatch(f"(?i){NOTHING}|no armou?r", layer):
                pieces.append(_piece(tables, account, layer, fact.line))
    added = sum((parse_dice(piece.points) for piece in pieces), Dice())
    if total and added.typical != total:
        account.flag(
            fact.printed, fact.line, f"Its parts add up to {added.typical}. The total stands."
        )
        return [checked(Armour, {"name": "Armour", "points": str(total)})]
    return [piece for piece in pieces if piece.points != "0"]


def _piece(tables: Tables, account: Account, text: str, line: int) -> Armour:
    if len(text) > 200:
        raise Refusal("This is too long to be read as armour.")
    if _POINTS.search(re.sub(BRACKET, "", text)):
        for remark in re.findall(r"\([^()]*\d[^()]*\)", text):
            account.set_aside(f"Armour {remark}", line)
            text = text.replace(remark, "")
    points = _POINTS.search(text)
    name = text[: points.start()] + text[points.end() :] if points else text
    name = titled(re.sub(r"\( ?\)|^\W*\((.*)\)\W*$", r"\1", name).strip(" ,:.-"))
    key = squashed(re.sub(r"(?i)\barmou?r\b|\bmithril\b", "", name))
    forms = (squashed(name), key, f"{key}mail", f"{key}met")
    known = next((tables.armour[form] for form in forms if form in tables.armour), None)
    if not (points or known):
        raise Refusal("The block gives armour, but no points could be read.")
    if points and (re.search(r"\d", name) or "/" in points[1]):
        account.flag(text, line, "Only the first figure of this armour is counted.")
        name = re.split(r"\W*\d", name)[0]
    data: Fields = dict(vars(known)) if known else {}
    if not known or "mithril" in name.casefold():
        data["name"] = (name[:1].upper() + name[1:80]).strip() or "Armour"
        data["mithril"] = "mithril" in name.casefold()
    if points:
        data["points"] = points[1].replace(" ", "").partition("/")[0]
    else:
        account.assumed.append(f"{data['name']}: {data['points']} points, from the table")
    piece = checked(Armour, data)
    account.read(text, line)
    return piece


def gear_of(account: Account, facts: list[Fact]) -> Fields:
    """A sheet has one sum of money, so any further kind of coin is gear."""
    fields: Fields = {}
    gear: list[Gear] = []
    for fact in facts:
        text = re.sub(r" and (?=\d|an? )|, and ", ", ", fact.text)
        for printed in re.findall(rf"(?:{BRACKET}|\d,\d{{3}}\b|[^,;•])+", text):
            item = re.sub(r"(?<=\d),(?=\d)", "", printed.strip(" ."))
            coins, counted = _COINS.fullmatch(item), _COUNTED.fullmatch(item)
            if re.fullmatch(f"(?i){NOTHING}|", item):
                continue
            if (
                is_prose(re.sub(BRACKET, "", item))
                or len(item) > 80
                or re.match(r"\d*[Dd]\d", item)
            ):
                account.keep(item, fact.line)
                continue
            with account.trying(item, fact.line):
                if coins and not fields:
                    fields["money"] = int(coins[1])
                    if coins[2] and coins[2].lower().strip(". ") not in ("sp", "silver"):
                        fields["coin"] = coins[2].strip()
                else:
                    name, _, note = ((counted[2] or counted[3]) if counted else item).partition("(")
                    count = (counted[1] or counted[4]) if counted else 1
                    name = re.sub(r"(?i)^an? ", "", name.strip())
                    name = name[:1].upper() + name[1:]
                    gear.append(
                        checked(Gear, {"name": name, "count": int(count), "note": note.rstrip(")")})
                    )
                account.read(printed, fact.line)
    return fields | {"gear": gear}
