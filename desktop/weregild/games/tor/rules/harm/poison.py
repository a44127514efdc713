"""Being poisoned: an effect that falls due each day, with its level as its strength."""

from weregild.core.state.effects import Clock, Effect, Recurrence
from weregild.core.text import DAY
from weregild.games.tor.rules.character import POISON, TorCharacter, TorTable
from weregild.games.tor.rules.oddities import Hardy, hook
from weregild.games.tor.rules.records import PERILS, Peril


def level_of(effect: Effect) -> Peril:
    return PERILS[effect.recurrence.strength]


def dose(level: Peril, seconds: int = DAY) -> Effect:
    return Effect(
        f"Poisoned ({level})",
        POISON,
        clock=Clock(seconds, f"rolls against {level} poison"),
        recurrence=Recurrence(strength=PERILS.index(level)),
        outlasts_fight=True,
        tone="harm",
    )


def milder(table: TorTable, victim: TorCharacter, level: Peril) -> Peril | None:
    """What cold, fire or poison of this level comes to for the victim."""
    if not (hardy := hook(victim, Hardy)):
        return level
    less = PERILS[PERILS.index(level) - 1] if level != PERILS[0] else None
    table.log("harm_eased", victim, trait=hardy.held.name, level=less or "")
    return less


def poison(table: TorTable, victim: TorCharacter, level: Peril) -> None:
    """A further dose keeps the worse level, and does not put off the next roll."""
    if not (dosed := milder(table, victim, level)):
        return
    level = dosed
    if earlier := victim.effect(POISON):
        worse = max(level, level_of(earlier), key=PERILS.index)
        victim.suffer(dose(worse, earlier.clock.seconds or DAY))
    else:
        victim.break_rest()
        victim.suffer(dose(level))
    table.log("poisoned", victim, level=level)


def cure_dice(victim: TorCharacter, level: Peril) -> int:
    known = victim.rules.recovery
    return {"severe": known.severe_poison, "grievous": known.grievous_poison}.get(level, 0)
