"""Characters as the players know them."""

from typing import Any

from weregild.core.fighter import Fighter
from weregild.core.notices import chips, effect_chip, looms
from weregild.core.scene import Scene
from weregild.core.text import Span
from weregild.core.world import World


def as_players_know_it(scene: Scene[Any]) -> Scene[Any]:
    """Without secret conditions, which would show in the figures, or foes' countdowns."""
    known: Scene[Any] = Scene(scene.world.fork(), scene.encounter_id)
    for fighter in known.members():
        foe = fighter.place.side == "foes"
        fighter.condition.effects = tuple(
            e for e in fighter.condition.effects if not (e.secret or (foe and e.counts_down))
        )
    return known


def apart(scene: Scene[Any], who: str, *, secrets: bool = False) -> Fighter:
    """A copy without the passing tactics of any fight, which paper would outlast."""
    fighter: Fighter = Scene[Any](scene.world.fork(), scene.encounter_id).fighter(who)
    fighter.place = scene.game.place_type()
    fighter.condition.effects = tuple(
        effect for effect in fighter.condition.effects if secrets or not effect.secret
    )
    return fighter


def heroes(world: World) -> list[str]:
    """Those still in play."""
    return [
        who
        for who, sheet in world.sheets().items()
        if sheet.kind == "hero" and not world.condition(who).dead
    ]


def conditions(world: World, fighter: Fighter, *, secrets: bool = False) -> list[Span]:
    scene: Scene[Any] = Scene(world)
    # A plain chip repeats a figure that is on the page already.
    found = [chip for chip in chips(scene, fighter) if chip.tone != "plain"]
    # The board leaves a quiet deadline to Coming due, which these pages lack.
    found += [effect_chip(scene, e) for e in fighter.condition.effects if e.quiet and looms(e)]
    return [chip for chip in found if secrets or not chip.secret]
