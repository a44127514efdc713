"""What a combatant has in each hand."""

from collections.abc import Sequence
from typing import NamedTuple

from weregild.core.memo import remembered
from weregild.games.brp.rules.records import BrpFightState, Weapon


class _Hands(NamedTuple):
    drawn: Weapon | None
    held: tuple[Weapon, ...]


def drawn(weapons: Sequence[Weapon], fight: BrpFightState) -> Weapon | None:
    """What the weapon hand took up last, though it may since have been dropped or broken."""
    return _hands(weapons, fight.drawn, fight.weapon, fight.off_hand).drawn


def held(weapons: Sequence[Weapon], fight: BrpFightState) -> tuple[Weapon, ...]:
    """The weapon, and then what is in the other hand."""
    return _hands(weapons, fight.drawn, fight.weapon, fight.off_hand).held


@remembered
def _hands(weapons: Sequence[Weapon], drawn: str, used: str, off_hand: str | None) -> _Hands:
    ready = [w for w in weapons if w.state == "ready" and w.kind != "natural"]
    carried = [weapon for weapon in weapons if weapon.carried and weapon.state == "ready"]
    named = [w for w in weapons if w.name == drawn] + [w for w in carried if w.name == used]
    main = last = next(iter(named or carried), None)
    shields = [weapon for weapon in ready if weapon.kind == "shield"]
    both = main is not None and main.two_handed
    if off_hand is not None:
        other = next((w for w in ready if w.name == off_hand and w is not main), None)
    elif other := next((w for w in shields if w.name == used), None):
        main = None if both else main
    elif not both:
        other = max(shields, key=lambda shield: shield.parry or 0, default=None)
    return _Hands(last, tuple(weapon for weapon in (main, other) if weapon and weapon in ready))
