"""What holds for the whole field: surprise, volleys, light and footing."""

from typing import Annotated, ClassVar

from pydantic import Field

from weregild.core.asking.questions import Choice, Option, Toggle
from weregild.core.commands.command import Command
from weregild.core.errors import Refusal
from weregild.core.state.effects import Clock, Effect
from weregild.core.state.model import Phrase
from weregild.core.text import folded_name
from weregild.games.tor.rules.character import (
    ADVANTAGE,
    COMPLICATION,
    ROUND,
    SURPRISED,
    TorCharacter,
    TorTable,
)
from weregild.games.tor.rules.combat import engagement, order
from weregild.games.tor.rules.combat.attack import in_volley
from weregild.games.tor.rules.oddities import WarnsOf, hooks
from weregild.games.tor.rules.rolls import roll_ability
from weregild.games.tor.rules.vocabulary import FIELD, SCOPES

HINDRANCES = {
    -2: "Severely hindered",
    -1: "Hindered",
    0: "None",
    1: "Advantage",
    2: "Greater advantage",
}


class Volley(Command, id="Volley"):
    def label(self, table: TorTable) -> str:
        return "An opening volley"

    def run(self, table: TorTable) -> None:
        if not in_volley(table) or table.encounter.turn:
            raise Refusal("Volleys come at the opening of a fight, one after another.")
        order.start_volley(table)
        if not table.encounter.turns:
            raise Refusal("Nobody has a bow, or anything to throw.")
        table.log("volley")


def _forewarned(table: TorTable) -> bool:
    foes = engagement.active(table, party=False)
    for hero in engagement.active(table, party=True):
        for held, warning in hooks(hero, WarnsOf, hero.gear()):
            if any(foe.is_(folded_name(folk)) for foe in foes for folk in warning.folk):
                table.log("trait_used", hero, name=held.name, paid=[])
                return True
    return False


class Surprise(Command, id="Surprise"):
    def label(self, table: TorTable) -> str:
        return "Surprise"

    def run(self, table: TorTable) -> None:
        if not in_volley(table):
            raise Refusal("Surprise is settled at the opening of a fight.")
        options = (
            Option(
                ("party", True), "ambushed", "Company ambushed", detail="Each hero rolls Awareness"
            ),
            Option(
                ("foes", True), "ambushing", "Company ambushing", detail="All must pass Stealth"
            ),
            Option(("party", False), "party", "Company surprised", detail="With no roll"),
            Option(("foes", False), "foes", "Foes surprised", detail="With no roll"),
        )
        side, rolled = table.choose(
            None, "surprise", Choice("Who is surprised?", options, "ambushed")
        )
        victims = engagement.active(table, party=side == "party")
        if rolled and side == "party" and _forewarned(table):
            victims = []
        elif rolled:
            heroes = [f for f in engagement.active(table, party=True) if f.is_hero]
            passed = [
                h
                for h in heroes
                if self._passes(table, h, "Awareness" if side == "party" else "Stealth")
            ]
            if side == "party":
                victims = [hero for hero in heroes if hero not in passed]
            elif passed != heroes:
                victims = []
        for victim in victims:
            victim.suffer(
                Effect("Surprised", SURPRISED, bars=("act", "attack"), clock=Clock(ROUND))
            )
            table.log("surprised", victim)
        if not victims:
            table.log("nobody_surprised")

    def _passes(self, table: TorTable, hero: TorCharacter, usual: str) -> bool:
        skills = tuple(Option(name, name, name) for name in (usual, "Battle", "Hunting"))
        skill = table.toggle(f"{hero.id}/skill", Toggle("Skill", skills, usual, neutral=usual))
        return roll_ability(table, hero, skill, f"{hero.id}/surprise").outcome.success


class SetGround(Command, id="SetGround"):
    """The light and the land, and a complication or advantage for one hero or for all."""

    allowed_mid_action: ClassVar[bool] = True
    darkness: bool = False
    sunlight: bool = False
    forest: bool = False
    underground: bool = False
    cramped: bool = False
    water: bool = False
    who: str | None = None
    dice: Annotated[int, Field(ge=-2, le=2)] | None = None
    reason: Phrase = ""

    def label(self, table: TorTable) -> str:
        return "Change the ground"

    def run(self, table: TorTable) -> None:
        encounter = table.encounter
        for name, words in FIELD.items():
            if (holds := getattr(self, name)) != (name in encounter.circumstances):
                table.log("circumstance", name=words, holds=holds)
        others = (name for name in encounter.circumstances if name not in FIELD)
        encounter.circumstances = (*others, *(name for name in FIELD if getattr(self, name)))
        if self.dice is None:
            return
        heroes = (
            [table.character(self.who)]
            if self.who
            else [f for f in table.members() if f.of_the_party]
        )
        label = self.reason[:40] or HINDRANCES[self.dice]
        table.log("ground_given", heroes=heroes, dice=self.dice, reason=self.reason[:40])
        for hero in heroes:
            if not self.dice:
                hero.shed(COMPLICATION, ADVANTAGE)
                continue
            kind = ADVANTAGE if self.dice > 0 else COMPLICATION
            hero.suffer(
                Effect(
                    label,
                    kind,
                    changes=(SCOPES["all"].change(self.dice),),
                    tone="info" if self.dice > 0 else "warn",
                )
            )
