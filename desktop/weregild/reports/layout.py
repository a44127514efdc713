"""What a game must provide to be printed."""

from abc import ABC, abstractmethod
from functools import cache
from importlib import import_module
from typing import Any, ClassVar, Generic

from weregild.core.scene import F, Scene
from weregild.reports.form import Form
from weregild.reports.pieces import Card, Fact, Line


class Layout(ABC, Generic[F]):
    title: ClassVar[str]
    # What a blank sheet asks for beside the name.
    asks: ClassVar[str] = "Description"

    def about(self, f: F) -> str:
        """The line under the name."""
        return f.sheet.description

    def after_the_fight(self, f: F) -> F:
        """As the summary of a finished fight shows the character."""
        return f

    @abstractmethod
    def sheet(self, form: Form, f: F) -> None:
        """Everything between the name and the reminders."""

    @abstractmethod
    def reminders(self, f: F) -> list[Fact]:
        """The few rules that this character needs most, as the campaign plays them."""

    @abstractmethod
    def card(self, f: F) -> Card: ...

    @abstractmethod
    def column(self, f: F, party: list[F]) -> dict[str, list[Line]]:
        """A hero's part of the party's page, by section."""

    def in_common(self, scene: Scene[F]) -> str:
        """What the party holds together."""
        return ""

    @abstractmethod
    def wounds(self, f: F) -> list[str]:
        """Wounds and lasting injuries in a few words each, without their causes."""

    @abstractmethod
    def broken(self, f: F) -> list[str]:
        """The gear that is broken or ruined."""


@cache
def layout_for(game_id: str) -> Layout[Any]:
    layout: Layout[Any] = import_module(f"weregild.reports.games.{game_id}").LAYOUT
    return layout
