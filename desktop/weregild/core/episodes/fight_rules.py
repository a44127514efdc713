"""What a game must say about its fights: who acts when, and what its clocks do."""

from abc import ABC, abstractmethod
from typing import Any, ClassVar, Generic

from weregild.core.asking.table import Table
from weregild.core.registry import Part
from weregild.core.state.effects import Effect
from weregild.core.state.records import Sheet, Turn
from weregild.core.state.scene import C, Scene


class FightRules(ABC, Generic[C]):
    # Whether a mount is a combatant, who comes to each fight with its rider.
    mounts_fight: ClassVar[bool] = False

    # Whether Next gives a turn up. Elsewhere it may as well mean “done”, or “hold it back”.
    logs_passing = False

    def from_template(self, table: Table[C], template: Sheet) -> Sheet:
        """One individual of the template's kind."""
        return template

    @abstractmethod
    def open_phase(self, table: Table[C]) -> bool:
        """Schedules the new phase's turns, and says if it waits for the GM when they are done."""

    def arrive(self, table: Table[C], character: C) -> None:
        """Finds a latecomer a turn. With none, they wait until turns are next drawn up."""

    def resume(self, table: Table[C]) -> None:
        """Starts again whatever runs only in a fight, when a finished one is taken up."""

    def untangle(self, table: Table[C]) -> None:
        """Ends whatever ties two combatants and can no longer stand. It asks nothing."""

    def idle(self, scene: Scene[C], turn: Turn) -> bool:
        """Whether there is nothing left that this turn could be used for."""
        return False

    def next_up(self, scene: Scene[C]) -> C | None:
        """Whom the GM should hear from in a phase that has no turns, if the rules say."""
        return None

    def time_left(self, scene: Scene[C], character: C, effect: Effect) -> int | None:
        """Seconds until the effect ends, counting the round under way and any that it waits."""
        # A spell waits only for the end of the round under way, which its time already counts.
        waits = bool(effect.clock.waits_for) and not effect.level
        return effect.clock.seconds and effect.clock.seconds + scene.game.round_seconds * waits

    def falls_due(self, table: Table[C], character: C, effect: Effect) -> None:
        """Does what follows when an effect with a `due` runs out."""

    def follow_maximum(self, table: Table[C], character: C, *, was_up: bool) -> None:
        """Does what follows when their most health has changed, and what is left of it too."""

    def gauges(self, character: C) -> dict[str, int]:
        """The figures that a summary gives before and after. Campaigns hold the ids."""
        return {"health": character.health.now}

    def opponents(self, scene: Scene[C], character: C) -> list[C]:
        """Whom the character is facing. Nobody else may bear on the odds of their blows."""
        target = scene.target_of(character)
        return [target] if target else []


fight_rules = Part[FightRules[Any]]("fight")
