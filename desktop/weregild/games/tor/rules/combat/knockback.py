"""Giving ground, and the main actions that it costs: a round of the effect for each."""

from weregild.core.numbers import Number
from weregild.core.state.effects import Clock, Effect
from weregild.games.tor.rules.character import KNOCKBACK, ROUND, TorCharacter, TorTable
from weregild.games.tor.rules.combat.engagement import TorScene


def _owed(hero: TorCharacter) -> list[Effect]:
    return [effect for effect in hero.state.effects if effect.kind == KNOCKBACK]


def _owe(hero: TorCharacter, seconds: int, *, paying: bool = False) -> None:
    hero.shed(KNOCKBACK)
    if seconds > 0:
        clock = Clock(seconds, waits_for=None if paying else "turn")
        hero.suffer(Effect("Knocked back", KNOCKBACK, bars=("act",), clock=clock))


def still_owed(hero: TorCharacter) -> int:
    """The actions yet to be lost, or 0 for a single Knockback, whose effect says as much."""
    owed = _owed(hero)
    count = sum(effect.clock.seconds or 0 for effect in owed) // ROUND
    return count - any(not effect.clock.waits_for for effect in owed) if count > 1 else 0


def knock_back(table: TorTable, victim: TorCharacter, loss: Number) -> Number:
    victim.fight.knocked_back = True
    owed = _owed(victim)
    seconds = ROUND + sum(effect.clock.seconds or 0 for effect in owed)
    _owe(victim, seconds, paying=any(not effect.clock.waits_for for effect in owed))
    table.log("gives_ground", victim)
    return loss.halved("knockback")


def carry_over(scene: TorScene, hero: TorCharacter) -> None:
    """As a volley or a round begins, what is still owed waits for the hero's next turn."""
    owed = _owed(hero)
    # No time passes in a volley, so an action that was lost in one is taken off here.
    paid = scene.round == 1 and any(not effect.clock.waits_for for effect in owed)
    _owe(hero, sum(effect.clock.seconds or 0 for effect in owed) - ROUND * paid)


def time_left(scene: TorScene, hero: TorCharacter, effect: Effect) -> int | None:
    """To the end of the round in which the last action is lost; None if a volley sees it out."""
    encounter, seconds = scene.encounter, effect.clock.seconds or 0
    to_come = any(turn.who == hero.id and not turn.begun for turn in encounter.turns)
    if encounter.phase == "opening" and (to_come or not effect.clock.waits_for):
        return seconds - ROUND or None
    if not effect.clock.waits_for:
        return seconds
    too_late = encounter.phase in ("company", "foes") and not to_come
    return seconds + ROUND * (too_late or bool(hero.barred("act")))
