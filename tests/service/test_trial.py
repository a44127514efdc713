"""“Try it”: a trait's odds between two characters."""

from fractions import Fraction

import pytest

from weregild.core.registry import GAMES
from weregild.core.state.game import load_game
from weregild.core.state.trait import Trait
from weregild.core.state.world import World
from weregild.service.trial import try_trait


def findings(world, trait, user, target):
    world.put(("trait", trait.id), trait)
    return list(filter(None, try_trait(world, trait, user, target, 1)))


def test_one_who_has_just_learnt_a_spell_casts_it_at_their_int():
    world = World(load_game("brp"))
    for name, scores in {"Mage": {"INT": 15, "POW": 18}, "Orc": {"POW": 10}}.items():
        world.put(("sheet", name), world.game.read_sheet({"name": name, "attributes": scores}))
    held = {"test": "pow", "against": "pow", "pass": [{"apply": {"name": "Held", "bars": ["act"]}}]}
    spell = Trait(id="hold", name="Hold", kind="spell", use={"roll": "own", "steps": [held]})
    first, _, rolls = findings(world, spell, "Mage", "Orc")
    assert first[:2] == ("that Orc is under “Held”", Fraction(15, 100) * Fraction(90, 100))
    assert "15 or less" in rolls.words
    assert "90 or less" in rolls.words


@pytest.mark.parametrize("game", GAMES)
def test_a_toggle_on_the_attack_is_tried_switched_on(game):
    world = World(load_game(game))
    change = {"id": "1", "to": "attack", "add": 3, "ask": "At dusk"}
    trait = Trait(id="keen", name="Keen", kind="virtue", changes=[change])
    who = next(iter(world.game.bestiary))
    blow, remark = findings(world, trait, who, list(world.game.bestiary)[1])
    assert blow.chance > blow.without
    assert remark.words == "That is with its toggles switched on."


def test_a_rolled_grade_is_counted_without_the_dice_of_each_wounds_aftermath():
    world = World(load_game("fall"))
    shot = Trait(id="shot", name="Elf-shot", kind="power", use={"steps": [{"harm": "2D6"}]})
    world.put(("trait", shot.id), shot)
    user, target, *_ = world.templates()
    found = [finding for finding in try_trait(world, shot, user, target, 1) if finding]
    assert {finding.words.rpartition(" ")[2] for finding in found} == {"hurt", "killed"}
    assert sum(finding.chance for finding in found) == 1
