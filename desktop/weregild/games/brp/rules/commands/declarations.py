"""Declarations, positions and ambushes."""

from dataclasses import replace
from typing import Annotated, ClassVar

from pydantic import Field

from weregild.core.commands.board import OnCombatant
from weregild.core.errors import Refusal
from weregild.core.state.model import Phrase
from weregild.core.state.records import Using
from weregild.games.brp.rules.body import PRONE
from weregild.games.brp.rules.character import BrpCharacter, BrpTable
from weregild.games.brp.rules.combat import initiative, mastery, surprise
from weregild.games.brp.rules.records import Aim, Count, Score


class Declare(OnCombatant, id="Declare"):
    caption: ClassVar[str] = "{}’s declaration"
    allowed_mid_action: ClassVar[bool] = True
    intent: Phrase
    apart: bool = False
    aim: Aim = ""
    attacks: Annotated[int, Field(ge=1, le=200)] = 1
    # The key of a spell that is held, and the level at which it will be cast.
    spell: Phrase = ""
    level: Annotated[int, Field(ge=1, le=20)] = 1

    def run(self, table: BrpTable) -> None:
        character = table.character(self.who)
        fight = character.fight
        rolled = table.running and table.encounter.phase != "declare"
        if self.attacks > mastery.most_attacks(character):
            table.insist(f"{character.name} has not the mastery for {self.attacks} attacks")
        if rolled and (self.attacks > fight.attacks_declared or (self.aim and not fight.aim)):
            table.insist("That should have been declared before initiative")
        if rolled:
            self._reorder(table, character)
        fight.intent, fight.apart = self.intent, self.apart
        fight.aim, fight.attacks_declared = self.aim, self.attacks
        fight.spell = Using(self.spell, self.level) if self.spell else None

    def _reorder(self, table: BrpTable, character: BrpCharacter) -> None:
        order = table.encounter.turns
        own = [turn for turn in order if turn.who == self.who and turn.phase == "act"]
        waiting = [turn for turn in own if not turn.done]
        if self.apart and waiting:
            last = replace(waiting[0], phase="move", note="", score=None, why="Not engaged")
            table.encounter.turns = (*(t for t in order if t not in waiting), last)
        elif own and table.encounter.phase == "act":
            halve = bool(self.aim and not character.fight.aim and not own[0].done)
            was = character.fight.spell.level if character.fight.spell else 0
            later = 0 if own[0].done else self.level * bool(self.spell) - was
            initiative.reschedule(table, character, own, self.attacks, halve=halve, later=later)


class CorrectPlace(OnCombatant, id="CorrectPlace"):
    allowed_mid_action: ClassVar[bool] = True
    caption: ClassVar[str] = "Set {}’s position"
    parries: Count
    dodges: Count
    attacks_made: Count = 0
    cover: Annotated[int, Field(ge=-200, le=200)] = 0
    room_for: Score | None = None
    mounted: bool = False
    prone: bool
    off_hand: Phrase | None = None

    def run(self, table: BrpTable) -> None:
        character = table.character(self.who)
        fight = character.fight
        fight.parries, fight.dodges, fight.attacks_made = (
            self.parries,
            self.dodges,
            self.attacks_made,
        )
        fight.cover, fight.room_for, fight.mounted = -abs(self.cover), self.room_for, self.mounted
        fight.off_hand = self.off_hand
        if self.prone and not character.prone:
            character.suffer(PRONE)
        elif not self.prone:
            character.shed(PRONE.kind)


class Ambush(OnCombatant, id="Ambush"):
    """`who` leads it, against everyone on the other side."""

    caption: ClassVar[str] = "{}’s ambush"
    alone: bool = False
    watchers: tuple[str, ...] = ()

    def run(self, table: BrpTable) -> None:
        leader = table.character(self.who)
        if not table.enemies_of(leader):
            raise Refusal(f"{leader.name} has nobody to ambush. Add combatants with Ctrl+K.")
        alone = self.alone or not table.allies_of(leader)
        surprise.ambush(table, leader, [table.character(who) for who in self.watchers], alone=alone)
