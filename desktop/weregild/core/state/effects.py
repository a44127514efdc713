"""An effect: a trait, or one of the rules' own states, that a character is under for a time."""

from typing import Literal

from weregild.core.memo import altered, quick_value
from weregild.core.state.trait import Bar, Change
from weregild.core.text import Tone

HELPLESS: tuple[Bar, ...] = ("act", "attack", "defend")
# The kind of effect that marks a creature which is only lent to a fight.
SUMMONED = "summoned"


@quick_value
class Clock:
    # Time left, counting the round under way. None lasts until something ends it.
    seconds: int | None = None
    # What happens when the time runs out, to follow the owner's name.
    due: str = ""
    # Whether the effect's label is followed by the rounds left.
    counts_down: bool = False
    # Dormant until the next round, or until its owner's next turn.
    waits_for: Literal["round", "turn"] | None = None
    # In its last round it ends as this character's turn begins, if that turn comes.
    ends_on_turn_of: str | None = None
    # A kind of episode. It ends as the next of that kind starts.
    until: str = ""


@quick_value
class Recurrence:
    """Harm that comes round again, as bleeding and poison do."""

    dice: str = ""
    # A figure such as a poison's potency, and a running count.
    strength: int = 0
    tally: int = 0
    # It goes on until its victim gets away, which only the GM can say.
    until_lifted: bool = False


@quick_value
class Effect:
    label: str
    # The rules' own handle for it. One that was applied from a trait has that trait's id instead.
    kind: str = ""
    trait: str = ""
    changes: tuple[Change, ...] = ()
    bars: tuple[Bar, ...] = ()
    clock: Clock = Clock()
    recurrence: Recurrence = Recurrence()
    # It ends when this character is out of the fight.
    source: str | None = None
    # Spent by the first roll that it changes.
    once: bool = False
    outlasts_fight: bool = False
    # For one of the GM's own: it is kept when a fight ends, unless they say otherwise.
    lasting: bool = False
    secret: bool = False
    # Too slight to take up room on the board.
    quiet: bool = False
    tone: Tone = "warn"
    # That of the spell that it is from, if it is from one.
    level: int = 0

    def with_time(self, seconds: int | None) -> "Effect":
        return altered(self, clock=altered(self.clock, seconds=seconds))
