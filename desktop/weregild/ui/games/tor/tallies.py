"""A box on the sheet for one of the figures that change in play."""

from collections.abc import Callable
from typing import cast

from weregild.games.tor.commands.care import SetTally, Tally
from weregild.games.tor.fighter import TorFighter
from weregild.ui.pages.editor import SheetEditor
from weregild.ui.widgets.fields import LineField, number_or_none

_READ: dict[Tally, Callable[[TorFighter], int]] = {
    "endurance": lambda fighter: fighter.endurance,
    "points": lambda fighter: fighter.points,
    "shadow": lambda fighter: fighter.condition.shadow,
    "scars": lambda fighter: fighter.condition.scars,
    "fatigue": lambda fighter: fighter.condition.fatigue,
}


def tally_field(editor: SheetEditor, name: str, tally: Tally) -> LineField:
    def save(text: str) -> None:
        session, who = editor.session, editor.who
        value = cast(int, number_or_none(text) or 0)
        session.submit(SetTally(who=who, tally=tally, value=value), session.whereabouts(who))

    return editor.bind(LineField(name, save, editor.complaint), _READ[tally])
