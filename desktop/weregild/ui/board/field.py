"""The part of the board that shows the combatants, which each game lays out its own way."""

from typing import Any

from PySide6.QtCore import QPoint, Signal

from weregild.core.scene import Scene
from weregild.ui.widgets.basics import Card


class Field(Card):
    # Who was clicked, and whether on the health bar.
    clicked = Signal(str, bool)
    opened = Signal(str)
    menu_wanted = Signal(str, QPoint)

    def show_scene(self, scene: Scene[Any], selected: str | None, pointed: str | None) -> None:
        """`pointed` is the combatant that Enter would pick, or whose die is being typed."""
        raise NotImplementedError

    def reading_order(self) -> list[str]:
        """The order in which the arrow keys go through the combatants."""
        raise NotImplementedError
