"""The free roller."""

from typing import ClassVar, NamedTuple

from weregild.core.asking.table import Table
from weregild.core.commands.command import Command
from weregild.core.dice import Dice, Handful
from weregild.core.errors import Refusal
from weregild.core.free_dice import FreeDice, plain_dice
from weregild.core.state.model import Phrase
from weregild.core.state.world import World


def read_dice(world: World, text: str) -> FreeDice | None:
    return world.game.own_dice(world.rules, text.casefold()) or plain_dice(text)


class _Remembered(NamedTuple):
    """Throws through the table, so that an amendment finds the same faces."""

    table: Table

    def randint(self, _: int, sides: int, /) -> int:
        return self.table.secret_total("die", Dice((Handful(1, sides),)))


class RollDice(Command, id="RollDice"):
    allowed_mid_action: ClassVar[bool] = True
    dice: Phrase
    secret: bool = False
    # What the GM says that it is for.
    reason: Phrase = ""

    def _read(self, table: Table) -> FreeDice:
        if dice := read_dice(table.world, self.dice):
            return dice
        raise Refusal(f"“{self.dice}” is not dice. Write them like 2D6+1.")

    def label(self, table: Table) -> str:
        return f"Roll {self._read(table).label}"

    def run(self, table: Table) -> None:
        dice = self._read(table)
        result, faces = dice.throw(_Remembered(table))
        table.log(
            "free_roll",
            dice=dice.label,
            reason=self.reason,
            result=result,
            faces=faces,
            unseen=self.secret,
            secret=self.secret,
        )
