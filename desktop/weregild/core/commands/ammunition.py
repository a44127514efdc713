"""Tying a missile weapon to its ammunition."""

from typing import Annotated, ClassVar

from pydantic import Field

from weregild.core.asking.table import Table
from weregild.core.commands.board import OnCombatant
from weregild.core.errors import Refusal
from weregild.core.state.character import Character
from weregild.core.state.model import Name
from weregild.core.state.trait import MOST_ITEMS, Holding, Trait
from weregild.core.state.world import World
from weregild.core.traits.ammunition import AMMUNITION, Ammunition
from weregild.core.validation import checked

# The parameter by which a holding names its weapons.
_WEAPONS = "weapons"


def kinds_of_ammunition(world: World) -> dict[str, Trait]:
    return {
        key: trait
        for key, trait in world.traits.items()
        if _WEAPONS in trait.params and any(odd.id == AMMUNITION for odd in trait.oddities)
    }


def shoots(trait: Trait, holding: Holding | None, weapon: str) -> bool:
    named = (holding.params if holding else {}).get(_WEAPONS, trait.params[_WEAPONS])
    return isinstance(named, tuple) and Ammunition(weapons=named).fits(weapon)


class TieAmmunition(OnCombatant, id="TieAmmunition"):
    """The weapon then draws on this and nothing else. With no `item`, it is not counted."""

    allowed_mid_action: ClassVar[bool] = True
    caption: ClassVar[str] = "Set {}’s ammunition"
    weapon: Name
    item: str = ""
    count: Annotated[int, Field(ge=0, le=MOST_ITEMS, title="How many")] = 0

    def run(self, table: Table) -> None:
        character, kinds = table.character(self.who), kinds_of_ammunition(table.world)
        holdings = list(character.sheet.traits)
        if self.item and self.item not in kinds:
            raise Refusal("The campaign has no such ammunition.")
        if self.item and all(holding.trait != self.item for holding in holdings):
            holdings.append(Holding(name=kinds[self.item].name, trait=self.item))
        tied = [
            self._tied(character, kinds[h.trait], h) if h.trait in kinds else h for h in holdings
        ]
        character.rewrite(checked(type(character.sheet), {**dict(character.sheet), "traits": tied}))

    def _tied(self, character: Character, trait: Trait, holding: Holding) -> Holding:
        wanted = trait.id == self.item
        changes: dict[str, object] = {"count": self.count} if wanted else {}
        if shoots(trait, holding, self.weapon) != wanted:
            others = [
                w for w in character.missiles if w != self.weapon and shoots(trait, holding, w)
            ]
            changes["params"] = {
                **holding.params,
                _WEAPONS: (*others, *[self.weapon] * wanted)[-20:],
            }
        return holding.model_copy(update=changes)
