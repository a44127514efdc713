"""What a character's hands hold, with or without one that has been lost."""

from weregild.core.memo import remembered
from weregild.games.fall.rules.gear import BOTH_HANDS, hands_of
from weregild.games.fall.rules.records import FallSheet, Weapon
from weregild.games.fall.rules.rulebook import FIST, Rulebook


class Hands:
    def __init__(self, rules: Rulebook, sheet: FallSheet, *lost: str) -> None:
        self._lost = frozenset(lost)
        ready = [weapon for weapon in sheet.weapons if weapon.state == "ready"]
        self.held = held = [weapon for weapon in ready if not hands_of(weapon) & self._lost]
        for weapon in ready:
            if weapon not in held and self.have_room_for(weapon, held):
                held.append(weapon)
        fist = rules.weapons.named(FIST)
        needless = (sheet.body != "human" and held) or any(weapon.name == FIST for weapon in held)
        punches = fist and not needless and self.have_room_for(fist, held)
        self.weapons = [*held, fist] if fist and punches else held
        self.named = {weapon.name: weapon for weapon in reversed(self.weapons)}

    def holding(self, weapon: Weapon) -> frozenset[str]:
        """What was meant for a lost hand goes to the other."""
        hands = hands_of(weapon)
        return BOTH_HANDS - hands if len(hands) == 1 and hands & self._lost else hands

    def can_hold(self, weapon: Weapon) -> bool:
        return not self.holding(weapon) & self._lost

    def have_room_for(self, weapon: Weapon, beside: list[Weapon]) -> bool:
        hands = self.holding(weapon)
        return self.can_hold(weapon) and not any(hands & self.holding(w) for w in beside)


hands_with = remembered(Hands)
