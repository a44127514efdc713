"""War gear as a roster or Foundry gives it, with each of the book's Rewards as a quality."""

from typing import Annotated

from pydantic import Field

from weregild.core.state.model import Model
from weregild.core.state.trait import Holding
from weregild.core.state.world import World
from weregild.core.traits.checking import check_holding
from weregild.core.traits.parameters import params_text, read_params
from weregild.core.validation import checked
from weregild.exchange.roster.lists import bracketed
from weregild.games.tor.rules.records import Armour, Famed, PlainArmour, PlainWeapon, Small, Weapon
from weregild.games.tor.rules.rulebook import ArmourRow, WeaponRow, with_holdings

# By quality, the trait's id and the parameter that the quality's figure sets.
QUALITIES = {
    "keen": ("keen", ""),
    "fell": ("fell", ""),
    "grievous": ("grievous", ""),
    "pierces_on": ("enchanted-edge", "feat"),
    "pierce": ("enchanted-point", "amount"),
    "bane_of_undead": ("bane-of-the-undead", ""),
    "close_fitting": ("close-fitting", ""),
    "cunning_make": ("cunning-make", ""),
    "reinforced": ("reinforced", ""),
    "magical": ("magical", ""),
}


class WrittenWeapon(Famed, PlainWeapon):
    keen: bool = Field(False, title="Keen")
    fell: bool = Field(False, title="Fell")
    grievous: bool = Field(False, title="Grievous")
    pierces_on: Annotated[int, Field(ge=1, le=10)] | None = Field(None, title="Piercing Blow on")
    pierce: Small | None = Field(None, title="A Pierce adds")
    bane_of_undead: bool = Field(False, title="Bane of the Undead")
    # Any others, with “ + ” between.
    rewards: str = ""


class WrittenArmour(Famed, PlainArmour):
    close_fitting: bool = Field(False, title="Close-fitting")
    cunning_make: bool = Field(False, title="Cunning Make")
    reinforced: bool = Field(False, title="Reinforced")
    magical: bool = Field(False, title="Magical")
    rewards: str = ""


class Rewards:
    def __init__(self, world: World) -> None:
        self._world = world

    def weapon(self, written: WrittenWeapon) -> Weapon:
        return checked(Weapon, self._read(written, PlainWeapon))

    def armour(self, written: WrittenArmour) -> Armour:
        return checked(Armour, self._read(written, PlainArmour))

    def _read(
        self, written: WrittenWeapon | WrittenArmour, plain: type[Model]
    ) -> dict[str, object]:
        traits: list[object] = []
        for quality, (key, parameter) in QUALITIES.items():
            value = getattr(written, quality, None)
            if value is not None and value is not False:
                params = {parameter: value} if parameter else {}
                traits.append(Holding(name=self._world.traits[key].name, trait=key, params=params))
        traits += [
            self._other(text.strip()) for text in written.rewards.split(" + ") if text.strip()
        ]
        fields = (*plain.model_fields, *Famed.model_fields)
        return {**{name: getattr(written, name) for name in fields}, "traits": traits}

    def _other(self, text: str) -> Holding:
        world = self._world
        name, inside = (text, "") if world.trait_named(text) else bracketed(text)
        trait = world.trait_named(name)
        if not (trait and "=" in inside):
            return checked(
                Holding, {"name": name, "trait": trait.id if trait else "", "note": inside}
            )
        holding = checked(
            Holding, {"name": name, "trait": trait.id, "params": read_params(trait, inside)}
        )
        check_holding(world.game.words, world.traits, holding)
        return holding

    def written(self, piece: Weapon | Armour | WeaponRow | ArmourRow) -> dict[str, object]:
        """The fields of its written form."""
        form = WrittenWeapon if isinstance(piece, PlainWeapon) else WrittenArmour
        if isinstance(piece, WeaponRow | ArmourRow):
            whole = with_holdings(self._world.traits, vars(piece))
            piece = (Weapon if isinstance(piece, WeaponRow) else Armour).model_validate(whole)
        fields = {name: value for name, value in piece if name != "traits"}
        qualities = {key: (q, p) for q, (key, p) in QUALITIES.items() if q in form.model_fields}
        others = []
        for holding in piece.traits:
            trait = self._world.traits.get(holding.trait)
            quality, parameter = qualities.get(holding.trait, ("", ""))
            # A famous piece's wake in turn, so they must keep their order.
            if trait and quality and not (holding.note or piece.make):
                fields[quality] = (trait.params | holding.params).get(parameter, True)
            else:
                inside = params_text(holding.params) or holding.note
                others.append((trait or holding).name + f" ({inside})" * bool(inside))
        return fields | {"rewards": " + ".join(others)}
