"""How a combatant reads on the board and on the side card."""

from weregild.core.game import Glance
from weregild.core.numbers import minus
from weregild.core.text import Span, Spans
from weregild.games.fall.fighter import FallFighter
from weregild.games.fall.records import ATTRIBUTES

_GAP = "\N{NO-BREAK SPACE}"


def glance(fighter: FallFighter) -> Glance:
    arms = tuple(
        Span(
            f"{', ' * bool(number)}{weapon.name} {minus(fighter.shown_skill(weapon).value)}",
            tip=f"{weapon.name}: {fighter.shown_skill(weapon)}; "
            f"initiative {fighter.initiative(weapon)}",
        )
        for number, weapon in enumerate(fighter.weapons)
    )
    chips = []
    if checked := fighter.place.checked:
        chips.append(Span(checked.capitalize(), "warn", "Makes no further attack this round"))
    lost = (weapon for weapon in fighter.sheet.weapons if weapon.state in ("dropped", "broken"))
    chips += [Span(f"{weapon.name} {weapon.state}", "warn") for weapon in lost]
    return Glance(arms, tuple(chips))


def facts(fighter: FallFighter) -> tuple[Spans, ...]:
    sheet = fighter.sheet
    scores = " · ".join(f"{name.capitalize()}{_GAP}{sheet.score(name)}" for name in ATTRIBUTES[:3])
    dodge = f"Dodge {fighter.dodge}{f' · Wyrd {sheet.wyrd}' * bool(sheet.wyrd)}"
    worn = ", ".join(piece.name for piece in sheet.armour if piece.worn) or "No armour"
    wounds = ", ".join(f"{mark.area} {mark.severity}" for mark in fighter.condition.wounds[-6:])
    lines = (
        (Span(scores, "muted"),),
        (Span(dodge),),
        (Span(worn, tip="; ".join(fighter.armour_by_area)),),
        (Span(wounds.capitalize(), "harm"),),
    )
    return tuple(line for line in lines if line[0].text)
