"""A trait on a weapon bears on that weapon alone, and one on armour while it is worn."""

import pytest

from weregild.core.errors import Refusal
from weregild.core.state.game import load_game
from weregild.core.state.scene import Scene
from weregild.core.state.trait import Trait
from weregild.core.state.world import World
from weregild.core.traits.description import described_traits
from weregild.exchange.roster.spreadsheet import read_csv, write_csv

KEEN = [{"name": "Keen", "trait": "keen"}]
WARDED = [{"name": "Warded", "trait": "warded"}]


def armed(game, weapon, *, worn=True):
    world = World(load_game(game))
    for name, to in (("Keen", "attack"), ("Warded", "any")):
        changes = [{"to": to, "add": 3 if name == "Keen" else 1}]
        trait = Trait(id=name.lower(), name=name, kind="virtue", changes=changes)
        world.put(("trait", trait.id), trait)
    sheet = {
        "name": "Hild",
        "weapons": [weapon | {"name": "Sting", "traits": KEEN}, weapon | {"name": "Stick"}],
        "armour": [{"name": "Coat", "traits": WARDED, "worn": worn}],
    }
    world.put(("sheet", "hild"), world.game.sheet_type.model_validate(sheet))
    return world, Scene(world).character("hild")


@pytest.mark.parametrize(("worn", "chances"), [(True, [54, 51]), (False, [53, 50])])
def test_in_brp(worn, chances):
    world, hild = armed("brp", {"attack": 50}, worn=worn)
    assert [hild.attack_chance(weapon).value for weapon in hild.sheet.weapons] == chances
    assert "Keen (Sting)" in dict(described_traits(world, hild))


def test_in_heroes_of_the_fall():
    _, hild = armed("fall", {"skill": "4", "crush": 0})
    assert [hild.attack_skill(weapon).value for weapon in hild.sheet.weapons] == [8, 5]


@pytest.mark.parametrize(("game", "weapon"), [("brp", {"attack": 50}), ("fall", {"crush": 0})])
def test_a_roster_names_them(game, weapon):
    world, hild = armed(game, weapon)
    text = write_csv(world).decode("utf-8-sig")
    assert "traits=Keen" in text
    (back,) = read_csv(world, text)
    assert (back.sheet.weapons, back.sheet.armour) == (hild.sheet.weapons, hild.sheet.armour)
    with pytest.raises(Refusal, match=r"no trait “Kean”\. Did you mean “Keen”"):
        read_csv(world, text.replace("=Keen", "=Kean"))
