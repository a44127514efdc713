"""The commands that a GM gives in this game."""

from dataclasses import replace
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from weregild.core import turns
from weregild.core.actions.board import OnCombatant
from weregild.core.command import Command
from weregild.core.dice import Dice
from weregild.core.errors import Refusal
from weregild.core.numbers import Number
from weregild.core.questions import Amount, Choice, Option, Toggle
from weregild.core.records import Phrase
from weregild.games.brp import wounds
from weregild.games.brp.attack import attack, end_attack, insist_on_attacking
from weregild.games.brp.checks import Check
from weregild.games.brp.fighter import PRONE, BrpFighter, BrpTable
from weregild.games.brp.records import ATTRIBUTES, Area, Count, Wound
from weregild.games.brp.settings import free_modifier

_ARMOUR = Toggle(
    "Armour",
    (Option(False, "counts", "counts"), Option(True, "ignored", "ignored")),
    "counts",
    next_key="!",
    neutral="counts",
)
_MULTIPLIER = Toggle(
    "Times",
    tuple(Option(n, str(n), f"×{n}") for n in range(1, 11)),
    "5",
    next_key="Tab",
    neutral="5",
)


class Attack(OnCombatant):
    caption: ClassVar[str] = "{}’s attack"

    def run(self, table: BrpTable) -> None:
        attacker = table.fighter(self.who)
        turn = table.encounter.turn
        if not table.running:
            raise Refusal("The fight is not running. Press N to start it.")
        if turn is None or turn.who != self.who:
            table.insist(f"It is not {attacker.name}’s turn")
        elif turn.phase == "move":
            table.insist(f"{attacker.name} is not engaged until the next round")
        attack(table, attacker)


class Miss(OnCombatant):
    caption: ClassVar[str] = "{}’s miss"

    def run(self, table: BrpTable) -> None:
        attacker = table.fighter(self.who)
        if table.encounter.acting != self.who:
            raise Refusal("Nobody is acting yet. Press N to go on.")
        insist_on_attacking(table, attacker)
        if unusable := attacker.unusable(attacker.in_hand):
            table.insist(unusable.capitalize())
        table.say("{} misses.", attacker)
        attacker.spend("attack")
        end_attack(table, attacker, attacker.in_hand)


class Damage(OnCombatant):
    """The quick key, which asks for whom and how much. `who` is the one that Enter picks."""

    ask: bool = True

    def label(self, table: BrpTable) -> str:
        return "Damage"

    def run(self, table: BrpTable) -> None:
        victim = table.pick_living("Who takes damage?", self.who, ask=self.ask)
        ignored = table.toggle("armour", _ARMOUR)
        amount = Amount(
            "damage",
            Dice(),
            lambda total: "Armour is ignored" if ignored else wounds.armour_note(victim, total),
            f"How much damage to {victim.name}?",
        )
        damage = Number.of(table.roll(None, "damage", amount).outcome, "")
        table.close_toggles()
        wounds.hurt(table, victim, wounds.Harm(damage, ignores_armour=ignored))


class Heal(OnCombatant):
    def label(self, table: BrpTable) -> str:
        return "Healing"

    def run(self, table: BrpTable) -> None:
        patient = table.pick_living("Who is healed?", self.who)
        if not patient.condition.wounds and not patient.condition.lost:
            raise Refusal(f"{patient.name} is unhurt.")
        amount = Amount(
            "healing",
            Dice(),
            lambda _: f"Down {patient.condition.lost}; spread over all wounds. W treats just one",
            f"How many hit points does {patient.name} regain?",
        )
        wounds.heal(table, patient, table.roll(None, "healing", amount).outcome)


class Hurt(OnCombatant):
    """Damage that is given whole, as the wound dialog gives it."""

    caption: ClassVar[str] = "{}’s wound"
    damage: Count
    cause: Phrase = ""
    critical: bool = False
    ignores_armour: bool = False
    area: Area = ""

    def run(self, table: BrpTable) -> None:
        victim = _living(table, self.who)
        damage = Number.of(self.damage, "")
        harm = wounds.Harm(damage, self.cause, self.critical, self.ignores_armour, self.area)
        wounds.hurt(table, victim, harm)


class _OnWound(OnCombatant):
    aside: ClassVar[bool] = True
    index: Annotated[int, Field(ge=0)]

    def wound(self, table: BrpTable) -> Wound:
        found = table.fighter(self.who).condition.wounds
        if self.index >= len(found):
            raise Refusal("That wound is gone.")
        return found[self.index]


class TreatWound(_OnWound):
    caption: ClassVar[str] = "Treat {}’s wound"
    hit_points: Count

    def run(self, table: BrpTable) -> None:
        self.wound(table)
        wounds.heal(table, _living(table, self.who), self.hit_points, self.index)


class EditWound(_OnWound):
    caption: ClassVar[str] = "Edit {}’s wound"
    unhealed: Count
    severity: Literal["minor", "major", "fatal"]
    cause: Phrase
    area: Area

    def run(self, table: BrpTable) -> None:
        old = self.wound(table)
        damage = old.damage + self.unhealed - old.unhealed
        wound = Wound(damage, self.unhealed, self.severity, self.cause, old.round, self.area)
        wound = replace(wound, secret=old.secret and old.cause == self.cause)
        if wound != old:
            victim = table.fighter(self.who)
            table.say("{}’s wound is now {}[, {} points].", victim, self.severity, self.unhealed)
            wounds.amend_wound(table, victim, self.index, wound)


class RemoveWound(_OnWound):
    caption: ClassVar[str] = "Remove {}’s wound"

    def run(self, table: BrpTable) -> None:
        victim, wound = table.fighter(self.who), self.wound(table)
        table.say("{}’s {} wound is struck out.", victim, wound.severity)
        wounds.amend_wound(table, victim, self.index, None)


class RollSkill(OnCombatant):
    aside: ClassVar[bool] = True
    kind: Literal["skill", "attribute", "attack", "parry"]
    name: Phrase

    def label(self, table: BrpTable) -> str:
        return f"{table.fighter(self.who).name}’s {self.name} roll"

    def run(self, table: BrpTable) -> None:
        fighter = table.fighter(self.who)
        times = table.toggle("times", _MULTIPLIER) if self.kind == "attribute" else 0
        chance = lone_chance(fighter, self.kind, self.name, times)
        chance = chance.plus(free_modifier(table), "modifier")
        what = f"{self.name} {self.kind}" if self.kind in ("attack", "parry") else self.name
        check = Check(f"for {what}", chance, graded=self.kind != "attribute")
        rolled = table.roll(fighter, "roll", check)
        table.say("{} rolls {}[ ({})]: {}.", fighter, what, rolled, check.word(rolled.outcome))


def lone_chance(fighter: BrpFighter, kind: str, name: str, times: int = 5) -> Number:
    for attribute in ATTRIBUTES:
        if (kind, name) == ("attribute", attribute):
            return Number.of(fighter.sheet.attributes[attribute], attribute).times(times, "")
    for weapon in fighter.weapons:
        if name == weapon.name and kind in ("attack", "parry"):
            return (fighter.attack_chance if kind == "attack" else fighter.parry_chance)(weapon)
    return fighter.dodge_chance() if name == "Dodge" else fighter.skill_chance(name)


class Declare(OnCombatant):
    aside: ClassVar[bool] = True
    caption: ClassVar[str] = "{}’s declaration"
    intent: Phrase
    apart: bool = False

    def run(self, table: BrpTable) -> None:
        place = table.fighter(self.who).place
        place.intent, place.apart = self.intent, self.apart
        order = table.encounter.turns
        for turn in order:
            if self.apart and turn.who == self.who and turn.phase == "act" and not turn.done:
                last = replace(turn, phase="move", score=None, why="Not engaged")
                table.encounter.turns = (*(t for t in order if t is not turn), last)


class Engage(OnCombatant):
    caption: ClassVar[str] = "{} engages"

    def run(self, table: BrpTable) -> None:
        fighter = table.fighter(self.who)
        title = f"Whom does {fighter.name} engage?"
        target = table.pick(title, table.enemies_of(fighter), table.usual_target(fighter))
        fighter.place.target = target.id


class ChangeWeapon(OnCombatant):
    caption: ClassVar[str] = "{} changes weapon"

    def run(self, table: BrpTable) -> None:
        fighter = table.fighter(self.who)
        keys = iter("123456789")
        options = tuple(
            Option(
                w, w.name, w.name, next(keys, ""), f"{fighter.attack_chance(w).value}%, {w.damage}"
            )
            for w in fighter.weapons
            if w.state == "ready"
        )
        if len(options) < 2:
            raise Refusal(f"{fighter.name} has no other weapon to hand.")
        other = next(option for option in options if option.id != fighter.in_hand.name)
        choice = Choice(f"What does {fighter.name} take up?", options, other.id)
        weapon = table.choose(None, "weapon", choice)
        fighter.place.weapon = weapon.name
        table.say("{} changes to {}.", fighter, weapon.name.lower())


class StandUp(OnCombatant):
    caption: ClassVar[str] = "{} stands up"

    def run(self, table: BrpTable) -> None:
        fighter = table.fighter(self.who)
        if not fighter.prone:
            raise Refusal(f"{fighter.name} is not prone.")
        _insist_on_turn(table, fighter, "Standing up")
        fighter.shed(PRONE.kind)
        table.say("{} stands up.", fighter)
        turns.finish_turn(table, fighter)


class PickUp(OnCombatant):
    caption: ClassVar[str] = "{} picks up a weapon"

    def run(self, table: BrpTable) -> None:
        fighter = table.fighter(self.who)
        weapon = next((w for w in fighter.sheet.weapons if w.state == "dropped"), None)
        if weapon is None:
            raise Refusal(f"{fighter.name} has dropped nothing.")
        _insist_on_turn(table, fighter, "Picking up a weapon")
        fighter.alter(weapon, state="ready")
        if weapon.kind != "shield":
            fighter.place.weapon = weapon.name
        table.say("{} picks up the {}.", fighter, weapon.name.lower())
        turns.finish_turn(table, fighter)


class CorrectPlace(OnCombatant):
    aside: ClassVar[bool] = True
    caption: ClassVar[str] = "Correct {}’s round"
    parries: Count
    dodges: Count
    prone: bool

    def run(self, table: BrpTable) -> None:
        fighter = table.fighter(self.who)
        fighter.place.parries, fighter.place.dodges = self.parries, self.dodges
        if self.prone and not fighter.prone:
            fighter.suffer(PRONE)
        elif not self.prone:
            fighter.shed(PRONE.kind)


def _insist_on_turn(table: BrpTable, fighter: BrpFighter, deed: str) -> None:
    if table.running and table.encounter.acting != fighter.id:
        table.insist(f"{deed} takes an action, and it is not {fighter.name}’s turn")


def _living(table: BrpTable, who: str) -> BrpFighter:
    fighter = table.fighter(who)
    if fighter.condition.dead:
        raise Refusal(f"{fighter.name} is dead. Edit or remove the fatal wound to change that.")
    return fighter


COMMANDS: tuple[type[Command], ...] = (
    *(Attack, Miss, Damage, Heal, Hurt, TreatWound, EditWound, RemoveWound, RollSkill),
    *(Declare, Engage, ChangeWeapon, StandUp, PickUp, CorrectPlace),
)
