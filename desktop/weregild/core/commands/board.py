"""What the GM does to one combatant on the board, whatever the game."""

from dataclasses import replace
from typing import Annotated, Any, ClassVar, Literal

from pydantic import Field

from weregild.core.asking.log import is_unseen
from weregild.core.asking.table import Table
from weregild.core.commands.combatants import enter
from weregild.core.commands.command import Command
from weregild.core.commands.several import OnSeveral, in_turn
from weregild.core.commands.sheets import SetField
from weregild.core.episodes import turns
from weregild.core.episodes.mounts import with_mount
from weregild.core.errors import Refusal
from weregild.core.state.character import Character
from weregild.core.state.effects import HELPLESS, Clock, Effect
from weregild.core.state.model import Name, Phrase
from weregild.core.state.records import Standing
from weregild.core.traits.conditions import remembered

_NEWS = {
    "fighting": ("is back in the fight", "are back in the fight"),
    "bench": ("goes to the bench", "go to the bench"),
    "fled": ("flees", "flee"),
    "surrendered": ("surrenders", "surrender"),
}


class OnCombatant(Command):
    """A command about one character, whose undo step is `caption` with the name filled in."""

    caption: ClassVar[str]
    who: str

    def label(self, table: Table[Any]) -> str:
        return self.caption.format(table.character(self.who).name)


class SetStanding(OnSeveral, id="SetStanding"):
    allowed_mid_action: ClassVar[bool] = True
    standing: Standing

    def label(self, table: Table) -> str:
        return f"{self.named(table)} {_NEWS[self.standing][bool(self.others)]}"

    def run(self, table: Table) -> None:
        going = (one for rider in self.living(table) for one in with_mount(table, rider))
        for character in in_turn(table, list(going)):
            if character.fight.standing != self.standing:
                self._stand(table, character)

    def _stand(self, table: Table, character: Character) -> None:
        from_wings = is_unseen(character) and self.standing == "fighting"
        # The players see one go to the bench, and one come from it.
        if self.standing != "bench":
            character.fight.standing = self.standing
        if table.running:
            table.log("changes_standing", character, standing=self.standing, from_wings=from_wings)
        character.fight.standing = self.standing
        if table.running and character.present:
            enter(table, character)


class SetDead(OnSeveral, id="SetDead"):
    allowed_mid_action: ClassVar[bool] = True
    dead: bool

    def label(self, table: Table) -> str:
        return f"{self.named(table)} {'die' if self.dead else 'live'}{'s' * (not self.others)}"

    def run(self, table: Table) -> None:
        for character in in_turn(table, self.group(table)):
            if self.dead == character.state.dead:
                continue
            if self.dead:
                character.die()
                table.log("ruled_dead", character)
            else:
                character.revive()
                table.log("ruled_alive", character)
                if table.running:
                    enter(table, character)


class ChangeSide(OnSeveral, id="ChangeSide"):
    allowed_mid_action: ClassVar[bool] = True

    def label(self, table: Table) -> str:
        return f"{self.named(table)} change{'s' * (not self.others)} sides"

    def run(self, table: Table) -> None:
        for character in in_turn(table, self.with_mounts(table)):
            character.fight.side = "foes" if character.fight.side == "party" else "party"
            character.fight.target = None
            table.log("changes_side", character, side=character.fight.side)


class HideOrReveal(OnSeveral, id="HideOrReveal"):
    """Several are all revealed if any is hidden."""

    allowed_mid_action: ClassVar[bool] = True

    def _hides(self, table: Table) -> bool:
        return not any(character.fight.hidden for character in self.group(table))

    def label(self, table: Table) -> str:
        return f"{'Hide' if self._hides(table) else 'Reveal'} {self.named(table)}"

    def run(self, table: Table) -> None:
        hidden = self._hides(table)
        changing = [f for f in self.with_mounts(table) if f.fight.hidden != hidden]
        for character in changing:
            character.fight.hidden = hidden
        for character in in_turn(table, changing) if table.running else ():
            table.log("hidden_or_revealed", character, hidden=hidden)


class SetDice(OnSeveral, id="SetDice"):
    allowed_mid_action: ClassVar[bool] = True
    automatic: bool

    def label(self, table: Table) -> str:
        return f"{'Automatic' if self.automatic else 'Typed'} dice for {self.named(table)}"

    def run(self, table: Table) -> None:
        for character in self.group(table):
            SetField(who=character.id, path=("automatic",), value=self.automatic).run(table)


class ToggleSquad(OnCombatant, id="ToggleSquad"):
    """Bands together everyone of this kind and side, or breaks up the squad."""

    allowed_mid_action: ClassVar[bool] = True
    caption: ClassVar[str] = "Form or break up {}’s squad"

    def run(self, table: Table) -> None:
        leader = table.character(self.who)
        if squad := leader.fight.squad:
            for character in table.members():
                if character.fight.squad == squad:
                    character.fight.squad = ""
            return
        kin = [
            character
            for character in table.allies_of(leader)
            if character.sheet.origin == leader.sheet.origin and not character.fight.squad
        ]
        if not kin:
            raise Refusal(f"{leader.name} has nobody of the same kind to form a squad with.")
        for character in (leader, *kin):
            character.fight.squad = f"{leader.name}’s squad"


class MoveTurn(OnCombatant, id="MoveTurn"):
    """Swaps a turn with its neighbour. Moving the acting combatant down is a delay."""

    step: Literal[-1, 1]

    def label(self, table: Table) -> str:
        return f"{table.character(self.who).name} acts {'later' if self.step > 0 else 'sooner'}"

    def run(self, table: Table) -> None:
        encounter = table.encounter
        order = list(encounter.turns)
        waiting = [
            index
            for index, turn in enumerate(order)
            if turn.phase == encounter.phase
            and not turn.done
            and not table.character(turn.who).barred("act")
        ]
        character = table.character(self.who)
        mine = next((n for n, index in enumerate(waiting) if order[index].who == self.who), None)
        if mine is None:
            raise Refusal(f"{character.name} has no turn to come in this phase.")
        if not 0 <= mine + self.step < len(waiting):
            raise Refusal(f"{character.name} is already {'last' if self.step > 0 else 'first'}.")
        here, there = waiting[mine], waiting[mine + self.step]
        other = table.character(order[there].who)
        order[here], order[there] = order[there], order[here]
        encounter.turns = tuple(order)
        table.log("changes_place", character, later=self.step > 0, other=other)


class AddCondition(OnSeveral, id="AddCondition"):
    allowed_mid_action: ClassVar[bool] = True
    name: Name
    # Whole rounds after this one, so that 0 ends with this round.
    rounds: Annotated[int, Field(ge=0, le=100_000)] | None = None
    # In their place, between fights.
    seconds: Annotated[int, Field(ge=1, le=10**9, title="Its length in seconds")] | None = None
    ends_on_turn_of: str | None = None
    # A kind of episode, whose next start ends it if nothing has before.
    until: Phrase = ""
    scope: Phrase = ""
    modifier: Annotated[int, Field(ge=-200, le=200)] = 0
    helpless: bool = False
    secret: bool = False
    lasting: bool = False
    # It ends when this character is out of the fight.
    source: str | None = None
    # Whether it is one of the campaign's traits, or becomes one.
    remembered: bool = False

    def label(self, table: Table) -> str:
        return f"{self.named(table)}: {self.name}"

    def run(self, table: Table) -> None:
        timed = self.rounds is not None
        scope = table.game.words.scopes.get(self.scope)
        effect = Effect(
            self.name,
            changes=(scope.change(self.modifier),) if scope and self.modifier else (),
            bars=HELPLESS if self.helpless else (),
            clock=Clock(
                ((self.rounds or 0) + 1) * table.game.round_seconds if timed else None,
                ends_on_turn_of=self.ends_on_turn_of if timed else None,
            ),
            outlasts_fight=True,
            lasting=self.lasting or bool(self.until) or not table.is_fight,
            secret=self.secret,
            source=self.source,
            tone="info",
        )
        source = table.character(self.source) if self.source else None
        if source and source.beaten:
            raise Refusal(f"{source.name} is out of the fight, so it would end at once.")
        for character in self.group(table):
            own = remembered(table.world, effect, character, source) if self.remembered else effect
            clock = Clock(self.seconds) if self.seconds else own.clock
            character.suffer(replace(own, clock=replace(clock, until=self.until)))
            table.log("condition_given", character, name=self.name, secret=self.secret)


class EndEffect(OnCombatant, id="EndEffect"):
    allowed_mid_action: ClassVar[bool] = True
    index: int
    # Whether its time runs out, with whatever follows, or it is simply lifted.
    falls_due: bool = False

    def _effect(self, table: Table) -> Effect:
        effects: tuple[Effect, ...] = table.character(self.who).state.effects
        if self.index >= len(effects):
            raise Refusal("That condition has already ended.")
        return effects[self.index]

    def label(self, table: Table) -> str:
        return f"End {table.character(self.who).name}’s “{self._effect(table).label}”"

    def run(self, table: Table) -> None:
        character, effect = table.character(self.who), self._effect(table)
        if self.falls_due:
            turns.expire(table, character, effect)
            return
        effects = character.state.effects
        character.state.effects = effects[: self.index] + effects[self.index + 1 :]
        table.log("condition_lifted", character, name=effect.label, secret=effect.secret)
