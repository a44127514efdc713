"""A combatant's figures, for going on from paper."""

from collections import Counter

from weregild.core.numbers import minus, signed
from weregild.games.fall.paper.card_text import changed_skills
from weregild.games.fall.rules.character import FallCharacter
from weregild.games.fall.rules.records import SEVERITIES, Weapon
from weregild.reports.pieces import Fact, Figures, Track, capital, listed

_BOXES = {"minor": 5, "serious": 3, "mortal": 1}


def figure(value: int | None) -> str:
    return "–" if value is None else minus(value)


def harms(weapon: Weapon) -> list[str]:
    return [*map(figure, (weapon.slash, weapon.crush, weapon.pierce))]


def tracks(f: FallCharacter) -> list[Track]:
    counts = Counter(wound.severity for wound in f.state.wounds)
    return [
        Track(capital(how), counts[how], max(_BOXES[how], counts[how]), rising=True)
        for how in SEVERITIES
    ]


def _arm(f: FallCharacter, w: Weapon) -> Fact:
    skill = f.shown_skill(w).value
    return Fact(
        w.name,
        listed(
            f.rating_shown(w) + f" (now {minus(skill)})" * bool(f.rolled(w)),
            f"init. {signed(f.initiative(w).value - skill)}",
            f"def. {signed(w.defence)}" if w.defence and w.kind != "shield" else "",
            f"damage\N{NO-BREAK SPACE}{'/'.join(harms(w))}",
            f"{w.nearest}–{w.furthest}\N{NO-BREAK SPACE}ft",
            *changed_skills(f, w),
            "has attacked" * f.has_attacked(w),
            w.state * (w.state != "ready"),
        ),
    )


def figures(f: FallCharacter) -> Figures:
    arms = [*f.weapons, *(w for w in f.sheet.weapons if w.state in ("stowed", "dropped"))]
    toughness = (
        f"{w.name.lower()} {figure(w.damage_rating)}/{figure(w.strength)}"
        for w in arms
        if (w.damage_rating, w.strength) != (None, None)
    )
    return Figures(
        tracks(f),
        [_arm(f, weapon) for weapon in arms],
        [Fact("Dodge", str(f.dodge))],
        [
            Fact("Mettle", str(f.sheet.mettle)),
            Fact("Wyrd", str(f.sheet.wyrd or "")),
            Fact("Armour:", "; ".join(f.armour_by_area) or "none"),
            Fact("Rating/strength:", listed(*toughness)),
        ],
    )
