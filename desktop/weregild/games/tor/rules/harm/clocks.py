"""What lies ahead of a hero who has fallen: waking, or death."""

from weregild.core.state.effects import HELPLESS, Clock, Effect
from weregild.games.tor.rules.character import DYING, WAKING
from weregild.games.tor.rules.rulebook import Rulebook


def waking_effect(rules: Rulebook) -> Effect:
    clock = Clock(rules.recovery.minutes_unconscious * 60, "wakes")
    return Effect("Will wake", WAKING, clock=clock, outlasts_fight=True, tone="info")


def dying_effect(rules: Rulebook) -> Effect:
    clock = Clock(rules.recovery.minutes_dying * 60, "dies untended")
    return Effect("Dying", DYING, bars=HELPLESS, clock=clock, outlasts_fight=True, tone="harm")
