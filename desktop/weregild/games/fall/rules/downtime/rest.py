"""Time outside a fight. No healing is known but that of bleeding, which its own clock counts."""

from weregild.core.asking.questions import Choice, Option
from weregild.core.episodes.downtime import Activity, Downtime
from weregild.core.state.effects import Effect
from weregild.games.fall.rules.character import FallCharacter, FallTable
from weregild.games.fall.rules.harm import wounds


def needing_a_length(character: FallCharacter) -> list[Effect]:
    """What would kill in time, had the GM said in how long."""
    return [e for e in character.state.effects if wounds.grave(e) and e.clock.seconds is None]


def ask_what_follows(table: FallTable, victim: FallCharacter, effect: Effect) -> None:
    """Otherwise a long advance would go straight past it, and leave the victim well."""
    options = (
        Option("stays", "stays", "It goes on", detail="Until you give it a new length"),
        Option("dies", "dies", "Dies", detail="The log records a ruling"),
        Option("ends", "ends", "It ends", detail="The wound stays until you heal it"),
    )
    title = f"{victim.name}’s time is up: {effect.label.lower()}"
    choice = Choice(title, options, "stays", "No rule is known for what follows")
    follows = table.choose(None, f"time is up/{victim.id}", choice)
    if follows == "dies":
        victim.die()
        table.log("ruled_dead", victim)
    elif follows == "stays":
        victim.suffer(wounds.timed(effect, None))
        table.log("time_is_up_stays", victim)
    else:
        table.log("time_is_up_ends", victim)


class FallDowntime(Downtime[FallCharacter]):
    activities = (Activity("pass", "Passing the time", "No rule is known that makes rest count"),)

    def hindrance(self, character: FallCharacter) -> str:
        clocks = any(wounds.of_a_wound(e) and e.clock.seconds for e in character.state.effects)
        lasting = bool(character.state.wounds) and not clocks
        return "Time will not heal {}: no rule for it is known, so use Heal." * lasting

    def spend(self, table: FallTable, character: FallCharacter, seconds: int, elapsed: int) -> None:
        if elapsed == seconds:  # Once for each advance.
            for effect in needing_a_length(character):
                table.log("has_no_length", character, effect=effect.label)


DOWNTIME = FallDowntime()
