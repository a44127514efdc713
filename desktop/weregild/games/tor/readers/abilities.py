"""Turns what is written of a Virtue or a fell ability into a trait and its parameters, once."""

import re
from collections.abc import Iterable, Mapping
from typing import Literal, get_args

from weregild.core.state.model import Model, Name, Phrase
from weregild.core.state.trait import Holding, Parameter, Trait
from weregild.core.state.world import World
from weregild.exchange.pasted_text import clipped, in_title_case, titled
from weregild.exchange.roster.cells import by_name, squashed
from weregild.games.tor.rules.families import FAMILIES, words
from weregild.games.tor.rules.figures import ORDINARY_VIRTUES
from weregild.games.tor.rules.records import ATTRIBUTE_OF, PERILS, Small
from weregild.games.tor.rules.rulebook import Rulebook

_ALL_ROLLS = re.compile(r"(?i)\ball (?:its )?rolls\b")
_HELPLESS = re.compile(r"(?i)\b(unconscious|asleep|paraly[sz]ed)\b")
_LOST_DICE = re.compile(r"(?i)\bloses? \(?([1-6])d\b")
_ARTICLE = re.compile(r"(?i)^\s*(?:the|an?) ")
_LONGEST_LABEL = 30
# A hero's, and an adversary's. One of either may share its name with any other trait.
AbilityKind = Literal["virtue", "fell"]


class Ability(Model):
    """As a roster or a stat block gives one."""

    name: Name
    cost: Small | None = None
    amount: Small | None = None
    note: Phrase = ""


class Abilities:
    def __init__(self, world: World) -> None:
        self._traits = world.traits
        # Those still offered outrank the rest.
        ranked = sorted(world.traits.values(), key=lambda trait: not trait.archived)
        self._by_name = {
            kind: by_name(trait for trait in ranked if trait.kind == kind)
            for kind in get_args(AbilityKind)
        }
        folks = (*(row.name for row in Rulebook.of(world).cultures.rows), *FAMILIES)
        self._folk = {word for name in folks for word in words(name)} - {"of", "and", "folk"}

    def named(self, kind: AbilityKind, name: str) -> Trait | None:
        """Books and players differ on the “The” or “A” before a name."""
        bare = _ARTICLE.sub("", name)
        forms = map(squashed, (name, bare, f"a {bare}"))
        return next(filter(None, map(self._by_name[kind].get, forms)), None)

    def read(
        self, kind: AbilityKind, written: Ability, attacks: Iterable[str] = (), text: str = ""
    ) -> Holding:
        """`text` is the whole of a note that had to be cut short."""
        trait, inside = self.named(kind, written.name), ""
        if not trait and (trait := self.named(kind, written.name.partition("(")[0])):
            inside = written.name.partition("(")[2].strip(" )")
        figures = {"cost": written.cost, "amount": written.amount}
        params: dict[str, Parameter] = {key: n for key, n in figures.items() if n is not None}
        if trait is None:
            return Holding(name=written.name, params=params, note=written.note)
        note = ". ".join(filter(None, (inside, text or written.note)))
        params |= self._parameters(note, attacks)
        params = {key: value for key, value in params.items() if key in trait.params}
        note = "" if note == _spelled(params) else clipped(note)
        counted = kind == "virtue" and trait.id not in ORDINARY_VIRTUES
        return Holding(name=trait.name, trait=trait.id, params=params, note=note, counted=counted)

    def written(self, holding: Holding) -> Ability:
        cost, amount = (holding.params.get(key) for key in ("cost", "amount"))
        trait = self._traits.get(holding.trait)
        return Ability(
            name=trait.name if trait else holding.name,
            cost=cost if isinstance(cost, int) and 0 <= cost < 100 else None,
            amount=amount if isinstance(amount, int) and 0 <= amount < 100 else None,
            note=holding.note or clipped(_spelled(holding.params)),
        )

    def _parameters(self, note: str, attacks: Iterable[str]) -> dict[str, Parameter]:
        """Whatever the note could mean. Its trait says which of them it does."""
        lower, helpless, lost = note.casefold(), _HELPLESS.search(note), _LOST_DICE.search(note)
        folk = self._hated(note)
        named = [name for name in attacks if name.casefold() in lower]
        found: dict[str, Parameter] = {
            "folk": folk,
            "skills": tuple(w.title() for w in words(note) if w.title() in ATTRIBUTE_OF)[:20],
            "protection": folk if _ALL_ROLLS.search(note) else (),
            "restores": "half" * ("half" in words(note)),
            "peril": next((level for level in reversed(PERILS) if level in words(note)), ""),
            # In “After a Bite, roll Rend”, the second attack is named last.
            "attack": max(
                named, key=lambda n: (lower.rfind(n.casefold()) + len(n), len(n)), default=""
            ),
            "label": _label(note) or (helpless[1].capitalize() if helpless else ""),
            "dice": -int(lost[1]) if lost else 0,
            "helpless": "yes" * bool(helpless),
            "miserable": "yes" * bool(re.search(r"\bor (?:who )?(?:are |is )?miserable", lower)),
        }
        return {key: value for key, value in found.items() if value}

    def _hated(self, note: str) -> tuple[str, ...]:
        """A few words are a folk's name. In a sentence, only a name that the tables know is."""
        found = []
        for part in map(str.strip, re.split(r"[.,;/&]| and | or ", _ALL_ROLLS.sub("", note))):
            known = [word for word in part.split() if self._folk.intersection(words(word))]
            a_name = part.istitle() or len(part.split()) == 1 or part.split()[::2] == known
            found.append(part if a_name else " ".join(known))
        return tuple(dict.fromkeys(name[:80] for name in found if name))[:20]


def _label(note: str) -> str:
    """All of a short note, or the name that opens a long one: “Black Sleep. Spend 2 Hate…”."""
    if len(note) <= _LONGEST_LABEL:
        return note
    name = re.split(r"[.:!]", note)[0].strip()
    is_name = len(name) <= _LONGEST_LABEL and in_title_case(name) and not re.search(r"\d", name)
    return titled(name) * is_name


def _spelled(params: Mapping[str, Parameter]) -> str:
    """The shortest note that gives these."""
    if isinstance(folk := params.get("folk"), tuple):
        return ", ".join(folk) + ", all rolls" * bool(params.get("protection"))
    if isinstance(skills := params.get("skills"), tuple):
        return ", ".join(skills)
    keys = ("restores", "peril", "attack", "label")
    return next((str(params[key]) for key in keys if key in params), "")
