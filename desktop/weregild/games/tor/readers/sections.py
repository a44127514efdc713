"""Reads the attacks and fell abilities that go with an adversary's figures."""

import re
from collections.abc import Sized
from dataclasses import dataclass, field

from weregild.core.errors import Refusal
from weregild.core.state.trait import Holding
from weregild.core.state.world import World
from weregild.core.traits.checking import steps_of
from weregild.core.validation import checked
from weregild.exchange.accounting import Account
from weregild.exchange.pasted_text import (
    clipped,
    in_title_case,
    is_prose,
    rejoined,
    titled,
    unique,
    whole,
)
from weregild.exchange.roster.cells import by_name, squashed
from weregild.games.tor.readers.abilities import Ability
from weregild.games.tor.readers.roster_lists import Lists
from weregild.games.tor.rules.records import FoeAttack

MOST_ENTRIES = 20

_ATTACK = re.compile(
    r"\(\s?([^\s()/]{1,12})\s?/\s?([^\s(),;]{1,12})\s?"
    r"(?:[,;]?\s?((?:[^()]|\([^()]{0,40}+\)){1,400}+))?\)"
)
_FIGURE = r"(\d{1,3}+|-++|no(?:ne| damage))"
_GAP = r"[ ,:;|-]{0,4}(?:\n(?=rating|skill|dam|dmg))?"
_RATING = (
    rf"{_GAP}\(?(?:(?:rating|skill|rank|with|at):? ?)?"
    rf"(?:(\d\d?+) ?(?:d\b|dice)?\)?(?!/|\d| dam))?{_GAP}"
)
# Up to the end of the attack, which in a list may be only the next one's name.
_SPECIAL = (
    r"(?:[ ,;|/]{0,3}(?:\n?special(?: damage)?:? )?"
    r"\(?((?:(?!,? ?[\w -]+:? \(?\d)[^()\n;•|.])*+)\)?)"
)
# Other ways to write an attack. Each gives its rating, Damage, Injury and special damage.
_SPELLINGS = [
    re.compile(rf"(?i)(?<=[^\W\d]){source}{_SPECIAL}")
    for source in (
        rf"{_RATING}\(?\b(?:damage|dmg|dam)[.:]? ?{_FIGURE}"
        rf"(?:[ ,;|/\n]{{1,3}}(?:and )?inj(?:ury)?[.:]? ?{_FIGURE}"
        r"|(?=\)|, (?-i:[A-Z])|, no inj|\n|$))",
        rf"{_RATING}\(?{_FIGURE} (?:damage|dmg)[ ,;|/]{{1,3}}{_FIGURE} inj(?:ury)?",
        rf"{_GAP}\(?(\d\d?+)d?\)?{_GAP} {_FIGURE} ?/ ?{_FIGURE}",
        rf"{_GAP}(\d\d?+)d? ?\({_FIGURE}(?:(?:, ?| ?- ?)(\d\d?+))?(?= ?[,;)])",
    )
]
_COLUMNS = re.compile(r"(?im)^[^\d\n]{0,60}\b(?:damage|dmg)[ |]+inj[^\d\n]{0,40}$")
_ROW = re.compile(
    rf"(?m)^[ |]*([^\d\n|]{{1,60}}?)[ |]+(\d\d?)d?[ |]+{_FIGURE}[ |]+{_FIGURE}([^\n()]*)$"
)
# A name that opens a line is a new ability's, however the line before it ended.
_NAMED = re.compile(r"(?m)^(• )?([^\W\d][^\n.:•]{2,60}?)(?::| -) ")
_RATED = re.compile(r"(.*?)[ :,-]*?(?: -(?= \d))?[ :]*(?:(?<![^ :])(-?\d\S*|-))?")
_BARE_ATTACK = re.compile(r"[^\W\d][^\d.()]{0,40} \dd?(?: \(([^\d()]{1,60})\))?")
_SENTENCE = re.compile(r"(?:\([^()]{0,200}+\)|[^.:!?•]|[.:](?=\d))++[.:!?]*+[”’\"]?|•")
_COST = re.compile(
    r"(?ai)\bspend(?:s|ing)? (\d\d?|one|two|three|a) (?:points? of )?(?:hate|resolve)"
)
_SHADOW = re.compile(r"(?ai)\bgains? (\d\d?|one|two|three|a) (?:points? of )?shadow")
_WORDS = {"a": "1", "one": "1", "two": "2", "three": "3", "four": "4"}
_EDGES = " \n,;.•|"


@dataclass
class Body(Account):
    attacks: list[FoeAttack] = field(default_factory=list)
    # Each with the whole of its text.
    abilities: list[tuple[Ability, str]] = field(default_factory=list)

    def keep(self, text: str, line: int) -> None:
        if text.strip(_EDGES + "-_=").casefold() not in ("", "none", "and", "or"):
            line += text[: len(text) - len(text.lstrip(_EDGES))].count("\n")
            super().keep(
                rejoined(map(str.strip, text.lstrip(_EDGES).rstrip(" \n,;•|").split("\n"))), line
            )


class Sections:
    def __init__(self, world: World) -> None:
        self._lists = Lists(world)
        self._abilities = by_name(t for t in world.traits.values() if t.kind == "fell")

    def read(self, body: Body, kind: str, text: str, line: int) -> None:
        if kind == "lead":
            body.keep(text, line)
            return
        if kind != "abilities":
            text, line = self._attacks(body, _as_printed(text), line, labelled=kind == "attacks")
        self._read_abilities(body, text, line, labelled=kind == "abilities")

    def _attacks(self, body: Body, text: str, line: int, *, labelled: bool) -> tuple[str, int]:
        """Gives back the text after the last attack, and the line that it starts on."""
        done = 0
        for found in _ATTACK.finditer(text):
            # A name may wrap, but in shorthand each attack has a line or a bullet of its own.
            lead = text[done : found.start()].rstrip()
            cut = max(map(lead.rfind, ",;•.|" if labelled else ",;•.|\n")) + 1
            rated = rejoined(lead[cut:].split("\n"))
            if (
                not re.search(r"[\d-]", found[1] + found[2])
                or is_prose(rated)
                or len(rated.split()) > 7
            ):
                continue
            self._bare_attacks(body, lead[:cut], line, labelled=labelled)
            line += text.count("\n", done, done + cut)
            self._attack(body, line, rated, *found.groups(""))
            line += text.count("\n", done + cut, done := found.end())
        rest = text[done:]
        if labelled and all(_BARE_ATTACK.fullmatch(piece) for piece in _pieces(rest)):
            self._bare_attacks(body, rest, line, labelled=True)
            return "", line
        return rest, line

    def _bare_attacks(self, body: Body, text: str, line: int, *, labelled: bool) -> None:
        """Those with a rating but no Damage."""
        found = [_BARE_ATTACK.fullmatch(piece) for piece in _pieces(text)]
        if not (labelled and all(found)):
            body.keep(text, line)
            return
        for bare in filter(None, found):
            dash = "-" * bool(bare[1])
            self._attack(body, line, bare[0].partition(" (")[0], dash, dash, bare[1] or "")

    def _attack(self, body: Body, line: int, rated: str, *figures: str) -> None:
        _check_room(body.attacks, "attacks")
        damage, injury, special = figures
        printed = f"{rated} ({damage}/{injury}{f', {special}' * bool(special)})".strip()
        body.filling = ("adversary", "attacks")
        with body.trying(printed, line):
            if not re.search(r"[^\W\d]", rated):
                body.warn("This attack has no name.", printed, line)
            self._add_attack(body, rated, damage, injury, special)
            body.read(printed, line)
        body.filling = ()

    def _add_attack(self, body: Body, rated: str, damage: str, injury: str, special: str) -> None:
        found = _RATED.fullmatch(
            re.sub(r"^(?:and |or |[):\s-]+)", "", " ".join(rated.split()))[-200:]
        )
        assert found
        name = unique(titled(found[1]) or "Attack", (attack.name for attack in body.attacks))
        rating = (found[2] or "").rstrip("dD") if found[2] != "-" else ""
        dice = f" {whole(rating, f'The rating of {name}', 0, 20)}" if rating else ""
        figures = ""
        if damage:
            harm = whole(damage, f"The Damage of {name}", 0, 99) if damage.strip("-") else 0
            wound = whole(injury, f"The Injury of {name}", 0, 99) if injury.strip("-") else "-"
            figures = f" ({harm}/{wound})"
        # The roster's notation would take a figure or a bracket in the name for a slip.
        plain = " ".join(re.findall(r"[^\W\d]+", name))[:80].strip() or "Attack"
        guesses: list[str] = []
        stated, usual = self._lists.attacks.parse(f"{plain}{dice}{figures}", (), guesses)
        body.assumed += [name + guess.removeprefix(plain) for guess in guesses]
        special = rejoined(special.strip().split("\n"))
        body.notes += [f"{name}: {special}"] * (special != clipped(special))
        stated |= {"name": name, "special": clipped(special) if special.strip("-") else ""}
        body.attacks.append(checked(FoeAttack, {**usual, **stated}))

    def _read_abilities(self, body: Body, text: str, line: int, *, labelled: bool) -> None:
        text = _NAMED.sub(_bulleted, text) if labelled else text
        entries: list[tuple[str, list[str]]] = []
        stray: list[str] = []
        for paragraph in re.split(r"(?<=[.!?)])\n *\n\s*", text.strip(" \n|")):
            # A paragraph that opens with no name is no part of the ability before it.
            words, first = stray, labelled and not entries
            introduced = False
            for sentence in _SENTENCE.findall(rejoined(paragraph.split("\n"))):
                if sentence == "•":
                    words, first, introduced = stray, labelled, False
                elif not introduced and (
                    names := self._names(
                        sentence,
                        first,
                        labelled=labelled or bool(entries and sentence.endswith(":")),
                    )
                ):
                    entries += [(name, []) for name in names]
                    _check_room(entries[1:], "abilities")
                    words, first, introduced = entries[-1][1], False, sentence.endswith(":")
                else:
                    words.append(sentence if words is not stray else f" {sentence.strip()}")
                    first = introduced = False
        body.keep("".join(stray), line)
        for name, words in entries:
            body.read(name + "".join(words), line)
            self.ability(body, name, "".join(words).strip())

    def _names(self, sentence: str, first: bool, *, labelled: bool) -> list[str]:
        """The abilities that a sentence names, if that is all that it does."""
        text = sentence.strip().rstrip(".:")
        if not 2 < len(text) < 200 or text.casefold() == "none":
            return []
        names = [name.strip() for name in re.findall(r"(?:\([^()]*\)|[^,;])+", text)]
        for name in names:
            bare = name.partition("(")[0].strip(" !")
            if squashed(bare) in self._abilities and (bare[0].isupper() or first):
                continue
            ended = sentence.endswith((".", ":", "!"))
            if len(name) > 80 or len(bare.split()) > 6 or re.search(r"\d", bare) or not labelled:
                return []
            if not (in_title_case(bare) and (ended or first)) and not (
                first
                and len(bare.split()) < 5
                and (bare[:1].isupper() or sentence.endswith(":"))
                and len(names) == 1
            ):
                return []
        return names

    def ability(self, body: Body, name: str, text: str, cost: int | None = None) -> None:
        _check_room(body.abilities, "abilities")
        ability, colon, spell = name.partition(":")
        if colon and spell.strip() and squashed(ability) in self._abilities:
            name = f"{ability} ({spell.strip()})"
        bare, bracket, inside = titled(name).partition("(")
        known = self._abilities.get(squashed(bare))
        name = f"{known.name if known else bare.strip()} {bracket}{inside}".strip()
        if not known:
            body.assumed.append(f"{name}: no such trait, so shown but not applied")
        frightens = known and any(step.shadow for step in steps_of(known))
        body.notes += [f"{name}: {text}"] * (text != clipped(text))
        fields = {
            "name": name,
            "cost": cost or _count(_COST, text),
            "amount": _count(_SHADOW, text) if frightens else None,
            "note": clipped(text),
        }
        body.abilities.append((checked(Ability, fields), text))

    def traits(self, body: Body) -> list[Holding]:
        """Only once the attacks have been read, since an ability may name one."""
        attacks = [attack.name for attack in body.attacks]
        return [
            self._lists.traits.read("fell", ability, attacks, text)
            for ability, text in body.abilities
        ]


def _as_printed(text: str) -> str:
    """With every attack as the books have it: Axe 3 (5/18, Break Shield)."""

    def printed(rating: str, damage: str, injury: str, special: str) -> str:
        figures = f"{damage}/{injury or '-'}".lower().replace("none", "-").replace("no damage", "-")
        special = re.sub(r"(?i)^no injury,? ?", "", special.strip(" |,"))
        return f" {rating} ({figures}{f', {special}' * bool(special)})"

    text = re.sub(r"\[([\d -]{1,4}/[^\[\]]{1,60})\]", r"(\1)", text)
    text = re.sub(r"\b(one|two|three|four)(?= dice\b)", lambda word: _WORDS[word[0]], text)
    # The rating may come before the name, or after the figures.
    text = re.sub(r"\b(\d)d ([A-Z][^\d(),;\n]{1,40})(?=\(\d)", r"\2\1 ", text)
    text = re.sub(r"(?<=[a-z] )(\([\d-]+/[^()]{1,60}\)) (\d)d\b(?! [A-Z])", r"\2 \1", text)
    if _COLUMNS.search(text):
        text = _ROW.sub(
            lambda row: f"• {row[1]}{printed(*row.groups('')[1:])}", _COLUMNS.sub("", text)
        )
    for spelling in _SPELLINGS:
        text = spelling.sub(lambda found: _unless_prose(found, printed(*found.groups(""))), text)
    return text


def _unless_prose(found: re.Match[str], printed: str) -> str:
    lead = re.split(r"[\n.•;)]", found.string[max(0, found.start() - 80) : found.start()])[-1]
    return found[0] if is_prose(lead) else printed


def _bulleted(named: re.Match[str]) -> str:
    bare = named[2].partition("(")[0]
    return f"• {named[2]}: " if named[1] or in_title_case(bare) else named[0]


def _pieces(text: str) -> list[str]:
    return [piece.strip() for piece in re.split(r"[,;•\n]", text.strip(_EDGES)) if piece.strip()]


def _count(pattern: re.Pattern[str], text: str) -> int | None:
    found = pattern.search(text)
    return int(_WORDS.get(found[1].casefold(), found[1])) if found else None


def _check_room(entries: Sized, what: str) -> None:
    if len(entries) >= MOST_ENTRIES:
        raise Refusal(f"An adversary can have at most {MOST_ENTRIES} {what}.")
