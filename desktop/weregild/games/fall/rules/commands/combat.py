"""What a character does: attacks, feats, and the handling of weapons and distance."""

from typing import Annotated, ClassVar

from pydantic import Field

from weregild.core.asking.questions import Amount, Choice, Option
from weregild.core.commands.board import OnCombatant
from weregild.core.commands.command import Command
from weregild.core.dice import Dice
from weregild.core.errors import Refusal
from weregild.core.state.model import Name
from weregild.core.traits.ammunition import run_out, take_shot
from weregild.core.traits.steps import react_to_blow
from weregild.games.fall.rules import feats
from weregild.games.fall.rules.character import FALLEN, FallCharacter, FallTable
from weregild.games.fall.rules.combat import distance
from weregild.games.fall.rules.combat.attack import attack, targets, weapon_due
from weregild.games.fall.rules.combat.limits import cannot_defend
from weregild.games.fall.rules.combat.melee import parry
from weregild.games.fall.rules.combat.order import offer_first_blow, reschedule
from weregild.games.fall.rules.hands import DODGING
from weregild.games.fall.rules.records import Feet, Stroke, Weapon


class Attack(OnCombatant, id="Attack"):
    caption: ClassVar[str] = "{}’s attack"

    def run(self, table: FallTable) -> None:
        table.require_running()
        # The turn passes by itself, once its weapon has attacked.
        attack(table, table.character(self.who))


class Miss(OnCombatant, id="Miss"):
    """A shot that misses, or a blow that is parried."""

    with_dice: ClassVar[str] = Attack.id
    caption: ClassVar[str] = "{}’s miss"

    def run(self, table: FallTable) -> None:
        character = table.character(self.who)
        weapon = weapon_due(table, character)
        if weapon is None:
            raise Refusal(f"It is not {character.name}’s turn to attack.")
        usual = targets(table, character, weapon).usual
        target = usual.value
        if not distance.reaches(character, target, weapon) and usual.forbidden:
            raise Refusal(f"{character.name} has nobody in reach: {usual.forbidden}.")
        if weapon.kind != "missile":
            distance.come_to_blows(character, target)
        character.fight.target = target.id
        if weapon.kind == "missile" and (empty := run_out(character, weapon.name)):
            table.insist(empty)
        character.fight.strokes += (Stroke(weapon.name, target.id),)
        if weapon.kind == "missile" or target.barred("defend"):
            table.log("misses", character)
        else:
            armed = any(not cannot_defend(target, w, character) for w in target.weapons)
            defence = None if armed else DODGING
            if character.rules.switches.attack_or_defend:
                defence = table.choose(target, "defence", _parried_with(target, character))
                target.defend_with(defence)
            parry(table, character, target, defence)
        react_to_blow(table, character.wielding(weapon, foe=target), hit=False)
        take_shot(table, character, weapon.name)


def _parried_with(defender: FallCharacter, attacker: FallCharacter) -> Choice[Weapon]:
    options = tuple(
        Option(w, w.name, w.name, forbidden=cannot_defend(defender, w, attacker))
        for w in (*defender.weapons, DODGING)
    )
    allowed = (option for option in options if not option.forbidden)
    usual = max(allowed, key=lambda option: defender.defence_skill(option.value).value)
    title = f"With what does {defender.name} parry?"
    return Choice(title, options, usual.id, "It cannot attack this round, by house rule")


def take_up(table: FallTable, character: FallCharacter, weapon: Weapon) -> None:
    for other in character.sheet.weapons:
        if other.state == "ready" and character.hands_for(other) & character.hands_for(weapon):
            character.set_state(other, "stowed")
    character.set_state(weapon, "ready")
    table.log("takes_up", character, weapon=weapon.name)
    reschedule(table, character, [w for w in character.weapons if w.name == weapon.name])


def spare_weapons(character: FallCharacter) -> list[Weapon]:
    held = {weapon.name for weapon in character.in_hands}
    spare = (w for w in character.sheet.weapons if w.state != "broken" and w.name not in held)
    return sorted(filter(character.can_hold, spare), key=lambda weapon: weapon.state)


class ChangeWeapon(OnCombatant, id="ChangeWeapon"):
    caption: ClassVar[str] = "{} changes weapon"

    def run(self, table: FallTable) -> None:
        character = table.character(self.who)
        options = tuple(
            Option(
                w,
                w.name,
                w.name,
                detail=f"{'Dropped' if w.state == 'dropped' else 'Stowed'}; "
                f"skill {character.rating_shown(w)}",
            )
            for w in spare_weapons(character)
        )
        if not options:
            raise Refusal(f"{character.name} has nothing else to take up. O opens the sheet.")
        choice = Choice(f"What does {character.name} take up?", options, options[0].id)
        take_up(table, character, table.choose(None, "weapon", choice))


class StandUp(OnCombatant, id="StandUp"):
    caption: ClassVar[str] = "{} gets up"

    def run(self, table: FallTable) -> None:
        character = table.character(self.who)
        if not character.effect(FALLEN):
            raise Refusal(f"{character.name} has not fallen.")
        if character.lame:
            table.insist(f"{character.name} has lost a leg or a foot")
        character.shed(FALLEN)
        table.log("gets_up", character)


class Engage(OnCombatant, id="Engage"):
    caption: ClassVar[str] = "{}’s opponent"

    def run(self, table: FallTable) -> None:
        character = table.character(self.who)
        title = f"Whom does {character.name} face?"
        other = table.pick(title, table.enemies_of(character), table.usual_target(character))
        character.fight.target = other.id
        other.fight.target = other.fight.target or character.id


class SetGap(OnCombatant, id="SetGap"):
    """The distance to one opponent, or to them all. None leaves reach out of account."""

    allowed_mid_action: ClassVar[bool] = True
    caption: ClassVar[str] = "{}’s distance"
    other: str | None = None
    feet: Feet | None = None
    # For the character's allies too.
    whole_side: bool = False

    def run(self, table: FallTable) -> None:
        character = table.character(self.who)
        others = [table.character(self.other)] if self.other else table.enemies_of(character)
        for one in (character, *(table.allies_of(character) if self.whole_side else ())):
            for other in others:
                distance.set_gap(one, other, self.feet)


class CloseIn(OnCombatant, id="CloseIn"):
    """On whoever is faced, or else on the nearest."""

    caption: ClassVar[str] = "{} closes in"

    def run(self, table: FallTable) -> None:
        table.require_running()
        character = table.character(self.who)
        quarry = table.target_of(character)
        if not quarry or quarry.beaten or character.feet_from(quarry) is None:
            quarry = distance.nearest_apart(table, character)
        if quarry is None:
            raise Refusal(f"{character.name} has no distance to close. G gives one.")
        if reason := distance.cannot_move(character):
            table.insist(f"{character.name} is {reason}")
        pace, apart = character.rules.constants.closing_feet, character.feet_from(quarry) or 0
        needed = apart - distance.striking_distance(character)

        def note(typed: int | None) -> str:
            feet = pace if typed is None else typed
            end = "hand to hand" if feet >= needed else f"{apart - feet} ft left"
            again = f". {character.name} has moved this round already" * character.fight.moved
            return (f"Enter takes {pace} ft: {end}" if typed is None else end.capitalize()) + again

        title = f"How many feet does {character.name} close on {quarry.name}, {apart} ft away?"
        feet = table.roll(None, "feet", Amount("feet", Dice((pace,)), note, title)).outcome
        waiting = distance.stands_off(table, quarry)
        distance.close_in(table, character, quarry, feet)
        if waiting:
            offer_first_blow(table, quarry, character)


class AllCloseIn(Command, id="AllCloseIn"):
    def label(self, table: FallTable) -> str:
        return "Everyone closes in"

    def run(self, table: FallTable) -> None:
        table.require_running()
        if not distance.yet_to_close(table):
            raise Refusal("Everyone has someone in reach, has moved this round, or cannot move.")
        waiting = [f for f in table.members() if distance.stands_off(table, f)]
        distance.all_close_in(table)
        for character in waiting:
            if comer := table.usual_target(character):
                offer_first_blow(table, character, comer)


class RollFeat(OnCombatant, id="RollFeat"):
    """Against `difficulty`, unless there is an `opponent`."""

    allowed_mid_action: ClassVar[bool] = True
    name: Name
    difficulty: Annotated[int, Field(ge=0, le=40)] = 0
    opponent: str | None = None
    opposed_by: Name | None = None

    def label(self, table: FallTable) -> str:
        return f"{table.character(self.who).name}’s {self.name} feat"

    def run(self, table: FallTable) -> None:
        rival = (
            (table.character(self.opponent), self.opposed_by or self.name)
            if self.opponent
            else None
        )
        feats.feat(table, table.character(self.who), self.name, rival or self.difficulty)
