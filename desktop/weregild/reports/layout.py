"""What a game must provide to be printed."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import Any, ClassVar, Generic

from weregild.core.numbers import minus
from weregild.core.registry import Part
from weregild.core.state.records import Turn
from weregild.core.state.scene import C, Scene
from weregild.reports.form import Form
from weregild.reports.handout import Table
from weregild.reports.pieces import Card, Column, Fact, Figures, Hurt, Line, Track


class PaperLayout(ABC, Generic[C]):
    title: ClassVar[str]
    # What a blank sheet asks for beside the name.
    asks: ClassVar[str] = "Description"
    # The game's words for the heroes together, for the GM, and for one with a grave wound.
    party: ClassVar[str] = "The party"
    gm: ClassVar[str] = "Game master"
    badly_hurt: ClassVar[str] = "badly wounded"
    # The labels of `FightRules.gauges`.
    gauges: ClassVar[dict[str, str]] = {"health": "Health"}
    # The order of battle: the place, the name, the boxes, the attacks, and then each guard.
    order: ClassVar[Sequence[Column]] = (
        Column("Init", 6),
        Column("Name", 24),
        Column("Health", 35),
        Column("Attacks", 35),
    )
    # Whether it has room to write in the next round's initiative.
    rolls_order: ClassVar[bool] = False

    def copy(self, *, players: bool) -> str:
        return "Players’ copy" if players else f"{self.gm}’s copy"

    def about(self, f: C) -> str:
        """The line under the name."""
        return f.sheet.description

    @abstractmethod
    def sheet(self, form: Form, f: C) -> None:
        """Everything between the name and the reminders."""

    def reminders(self, f: C) -> list[Fact]:
        """The few rules that this character needs most, as the campaign plays them."""
        return []

    @abstractmethod
    def card(self, f: C) -> Card: ...

    def column(self, f: C, party: list[C]) -> dict[str, list[Line]]:
        """A hero's part of the party's page, by section."""
        return {}

    def in_common(self, scene: Scene[C]) -> str:
        """What the party holds together."""
        return ""

    def hurts(self, f: C) -> list[Hurt]:
        return []

    def wounds(self, f: C) -> list[str]:
        return [hurt.text for hurt in self.hurts(f)]

    def lasting_wounds(self, f: C) -> list[str]:
        """Those that the chronicle tells of."""
        return [hurt.text for hurt in self.hurts(f) if hurt.grave]

    def broken(self, f: C) -> list[str]:
        """The gear that is broken or ruined."""
        return []

    def figures(self, f: C) -> Figures:
        return Figures([Track("", *f.health[:2], str(f.health))])

    def place(self, f: C, turn: Turn | None) -> str:
        """What puts a combatant where it is in the order."""
        return minus(turn.score) if turn and turn.score is not None else "–"

    def in_hand(self, f: C, turn: Turn | None) -> str:
        """All that the players are told of a foe's attacks."""
        return ""

    def further_turn(self, f: C, turn: Turn) -> str:
        """For one that is still to be taken."""
        return turn.note

    def episode_tables(self, scene: Scene[C]) -> Iterable[Table]:
        """What is particular to one of the game's own kinds of episode."""
        return ()


paper_layout = Part[PaperLayout[Any]]("paper")
