"""Being poisoned: an effect that falls due each day, with its level as its strength."""

from weregild.core.effects import Effect
from weregild.core.text import DAY, harm
from weregild.games.tor.fighter import POISON, TorFighter, TorTable
from weregild.games.tor.records import PERILS, Peril


def level_of(effect: Effect) -> Peril:
    return PERILS[effect.strength]


def dose(level: Peril, seconds: int = DAY) -> Effect:
    return Effect(
        f"Poisoned ({level})",
        POISON,
        seconds=seconds,
        due=f"rolls against {level} poison",
        outlasts_fight=True,
        tone="harm",
        strength=PERILS.index(level),
    )


def poison(table: TorTable, victim: TorFighter, level: Peril) -> None:
    """A further dose keeps the worse level, and does not put off the next roll."""
    if earlier := victim.effect(POISON):
        worse = max(level, level_of(earlier), key=PERILS.index)
        victim.suffer(dose(worse, earlier.seconds or DAY))
    else:
        victim.break_rest()
        victim.suffer(dose(level))
    table.say("{} is {} ({}).", victim, harm("poisoned"), level)


def cure_dice(victim: TorFighter, level: Peril) -> int:
    known = victim.rules.recovery
    return {"severe": known.severe_poison, "grievous": known.grievous_poison}.get(level, 0)
