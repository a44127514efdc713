"""What a game says of a character, for the board and the printed page."""

from typing import Any, Generic

from weregild.core.registry import Part
from weregild.core.state.records import Turn
from weregild.core.state.scene import C, Scene
from weregild.core.text import Spans
from weregild.core.traits.description import described_traits


class CardText(Generic[C]):
    def arms(self, scene: Scene[C], character: C) -> Spans:
        """The figures in a combatant's row."""
        return ()

    def chips(self, scene: Scene[C], character: C) -> Spans:
        """Those that do not come from an effect."""
        return ()

    def arms_on(self, scene: Scene[C], character: C, turn: Turn) -> Spans | None:
        """For a turn that will be fought at other figures than its row shows."""
        return None

    def facts(self, character: C) -> tuple[Spans, ...]:
        """The lines of the selected combatant's card."""
        return ()

    def traits(self, scene: Scene[C], character: C) -> list[tuple[str, str]]:
        """What the card calls each trait, and what it does."""
        return described_traits(scene.world, character)


card_text = Part[CardText[Any]]("card_text", CardText())
