"""A combatant's weapons, and what is in each hand."""

from collections.abc import Sequence
from typing import NamedTuple

from weregild.core.memo import remembered
from weregild.games.brp.rules import figures
from weregild.games.brp.rules.records import Attributes, BrpFightState, Weapon
from weregild.games.brp.rules.rulebook import Rulebook


class Grip(NamedTuple):
    # The weapon last used, or else the first that can be.
    in_hand: Weapon
    # What the weapon hand took up last, though it may since have been dropped or broken.
    drawn: Weapon | None
    # The weapon, and then what is in the other hand.
    held: tuple[Weapon, ...]
    # All that can parry, the readiest first, each with whether it is stowed.
    guards: list[tuple[Weapon, bool]]


class Kit:
    """What follows from a sheet's weapons and the attributes behind them, so it never changes."""

    def __init__(self, rules: Rulebook, own: tuple[Weapon, ...], attributes: Attributes) -> None:
        bare = any(weapon.kind == "natural" or weapon.name.casefold() == "fist" for weapon in own)
        self.weapons = own if bare else (*own, figures.fists(rules, attributes))
        self.guards = tuple([weapon for weapon in own if weapon.parry is not None])
        self.dropped = tuple([weapon.name for weapon in own if weapon.state == "dropped"])
        self.strength, self.dexterity = attributes.STR, attributes.DEX
        self._mastery = rules.constants.mastery
        self.masters_any = any(map(self.masters, own))
        self._ready = [weapon for weapon in own if weapon.state == "ready"]
        self._grips: dict[tuple[str, str, str | None], Grip] = {}

    def suits(self, weapon: Weapon) -> bool:
        return self.strength >= weapon.STR and self.dexterity >= weapon.DEX

    def masters(self, weapon: Weapon) -> bool:
        return min(weapon.attack, weapon.parry or 0) >= self._mastery and self.suits(weapon)

    def grip(self, fight: BrpFightState) -> Grip:
        key = fight.drawn, fight.weapon, fight.off_hand
        return self._grips.get(key) or self._grips.setdefault(key, self._grip(*key))

    def _grip(self, drawn: str, used: str, off_hand: str | None) -> Grip:
        last, held = _hands(self.weapons, drawn, used, off_hand)
        guards = [(guard, not is_among(guard, held)) for guard in self.guards]
        guards.sort(key=lambda pair: (pair[1], pair[0].state != "ready", pair[0].kind != "shield"))
        usable = [weapon for weapon in self._ready if weapon.name == used]
        if used != "Fist":
            usable += [weapon for weapon in self._ready if weapon.kind != "shield"]
        return Grip(usable[0] if usable else self.weapons[-1], last, held, guards)


kit_of = remembered(Kit)


def is_among(weapon: Weapon, held: Sequence[Weapon]) -> bool:
    """Claws and fists always are."""
    return weapon.kind == "natural" or weapon.name in [one.name for one in held]


def _hands(
    weapons: Sequence[Weapon], drawn: str, used: str, off_hand: str | None
) -> tuple[Weapon | None, tuple[Weapon, ...]]:
    ready = [w for w in weapons if w.state == "ready" and w.kind != "natural"]
    carried = [weapon for weapon in ready if weapon.carried]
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
    held = [w for w in (main, other) if w and w.state == "ready" and w.kind != "natural"]
    return last, tuple(held)
