"""What creature powers do that changes and steps cannot say."""

from typing import Annotated

from pydantic import Field

from weregild.core.dice import DiceText
from weregild.core.state.model import Phrase
from weregild.core.state.vocabulary import OddRule

REGROWS, VENOM, LATER_ATTACK, SHAKEN_OFF = "regrows", "venom", "later_attack", "shaken_off"


class Regrows(OddRule):
    dice: DiceText = Field("1D3", title="regains")

    def wording(self) -> str:
        return f"Regains {self.dice} hit points a round, but none lost to fire, nor in sunlight."


class Venom(OddRule):
    weapon: Phrase = Field("Bite", title="delivered by")
    resisted: DiceText = Field("1D3", title="dose if resisted")

    def wording(self) -> str:
        return (
            f"A wound from its {self.weapon.lower()} gives a dose equal to its CON, or "
            f"{self.resisted} if resisted. Doses that add up to the victim’s CON paralyse."
        )


class LaterAttack(OddRule):
    weapon: Phrase = Field("Claw", title="attacks with")
    after: Annotated[int, Field(ge=1, le=20, title="points of initiative later")] = 5

    def wording(self) -> str:
        return f"A second turn {self.after} initiative later, for its {self.weapon.lower()}."


class ShakenOff(OddRule):
    """Each round, half the sufferer’s POW against its giver’s POW ends it."""


POWERS: dict[str, type[OddRule]] = {
    REGROWS: Regrows,
    VENOM: Venom,
    LATER_ATTACK: LaterAttack,
    SHAKEN_OFF: ShakenOff,
}
