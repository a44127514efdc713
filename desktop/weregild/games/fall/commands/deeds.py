"""What a character does: attacks, feats, and the handling of weapons and distance."""

from typing import Annotated, ClassVar

from pydantic import Field

from weregild.core.actions.board import OnCombatant
from weregild.core.command import Command
from weregild.core.errors import Refusal
from weregild.core.questions import Choice, Option
from weregild.core.records import Name
from weregild.games.fall import feats
from weregild.games.fall.attack import attack, targets, weapon_due
from weregild.games.fall.fighter import FALLEN, FallFighter, FallTable
from weregild.games.fall.gear import hands_of
from weregild.games.fall.limits import cannot_defend
from weregild.games.fall.melee import keyed_defences, parry
from weregild.games.fall.order import reschedule
from weregild.games.fall.records import Feet, Gap, Stroke, Weapon


class Attack(OnCombatant):
    caption: ClassVar[str] = "{}’s attack"

    def run(self, table: FallTable) -> None:
        table.require_running()
        # The turn passes by itself, once its weapon has attacked.
        attack(table, table.fighter(self.who))


class Miss(OnCombatant):
    """A shot that misses, or a blow that is parried."""

    caption: ClassVar[str] = "{}’s miss"

    def run(self, table: FallTable) -> None:
        fighter = table.fighter(self.who)
        weapon = weapon_due(table, fighter)
        if weapon is None:
            raise Refusal(f"It is not {fighter.name}’s turn to attack.")
        target = targets(table, fighter, weapon).usual.value
        fighter.place.strokes += (Stroke(weapon.name, target.id),)
        fighter.spend("attack")
        if weapon.kind == "missile" or target.barred("defend"):
            table.say("{} misses.", fighter)
            return
        defence = None
        if fighter.rules.switches.attack_or_defend:
            defence = table.choose(target, "defence", _parried_with(target, fighter))
            target.defend_with(defence)
        parry(table, fighter, target, defence)


def _parried_with(defender: FallFighter, attacker: FallFighter) -> Choice[Weapon]:
    options = tuple(
        Option(w, w.name, w.name, key, forbidden=cannot_defend(defender, w, attacker))
        for w, key in keyed_defences(defender)
    )
    allowed = (option for option in options if not option.forbidden)
    usual = max(allowed, key=lambda option: defender.defence_skill(option.value).value)
    title = f"With what does {defender.name} parry?"
    return Choice(title, options, usual.id, "It cannot attack this round, by house rule")


def take_up(table: FallTable, fighter: FallFighter, weapon: Weapon) -> None:
    for other in fighter.sheet.weapons:
        if other.state == "ready" and hands_of(other) & hands_of(weapon):
            fighter.set_state(other, "stowed")
    fighter.set_state(weapon, "ready")
    table.say("{} takes up the {}.", fighter, weapon.name.lower())
    reschedule(table, fighter, [w for w in fighter.weapons if w.name == weapon.name])


def spare_weapons(fighter: FallFighter) -> list[Weapon]:
    spare = (w for w in fighter.sheet.weapons if w.state in ("stowed", "dropped"))
    return sorted(spare, key=lambda weapon: weapon.state)


class ChangeWeapon(OnCombatant):
    caption: ClassVar[str] = "{} changes weapon"

    def run(self, table: FallTable) -> None:
        fighter = table.fighter(self.who)
        keys = iter("123456789")
        options = tuple(
            Option(
                w,
                w.name,
                w.name,
                next(keys, ""),
                f"{w.state.capitalize()}; skill {fighter.rating(w)}",
            )
            for w in spare_weapons(fighter)
        )
        if not options:
            raise Refusal(f"{fighter.name} has nothing else to take up. O opens the sheet.")
        choice = Choice(f"What does {fighter.name} take up?", options, options[0].id)
        take_up(table, fighter, table.choose(None, "weapon", choice))


class StandUp(OnCombatant):
    caption: ClassVar[str] = "{} gets up"

    def run(self, table: FallTable) -> None:
        fighter = table.fighter(self.who)
        if not fighter.effect(FALLEN):
            raise Refusal(f"{fighter.name} has not fallen.")
        fighter.shed(FALLEN)
        table.say("{} gets up.", fighter)


class Engage(OnCombatant):
    caption: ClassVar[str] = "{}’s opponent"

    def run(self, table: FallTable) -> None:
        fighter = table.fighter(self.who)
        title = f"Whom does {fighter.name} face?"
        other = table.pick(title, table.enemies_of(fighter), table.usual_target(fighter))
        fighter.place.target = other.id
        other.place.target = other.place.target or fighter.id


class SetGap(OnCombatant):
    """The distance to one opponent, or to them all. None leaves reach out of account."""

    aside: ClassVar[bool] = True
    caption: ClassVar[str] = "{}’s distance"
    other: str | None = None
    feet: Feet | None = None

    def run(self, table: FallTable) -> None:
        fighter = table.fighter(self.who)
        for other in [table.fighter(self.other)] if self.other else table.enemies_of(fighter):
            for one, two in ((fighter, other), (other, fighter)):
                kept = tuple(gap for gap in one.place.gaps if gap.other != two.id)
                one.place.gaps = kept if self.feet is None else (*kept, Gap(two.id, self.feet))


class RollFeat(OnCombatant):
    """Against `difficulty`, unless there is an `opponent`."""

    aside: ClassVar[bool] = True
    name: Name
    difficulty: Annotated[int, Field(ge=0, le=40)] = 0
    opponent: str | None = None
    opposed_by: Name | None = None

    def label(self, table: FallTable) -> str:
        return f"{table.fighter(self.who).name}’s {self.name} feat"

    def run(self, table: FallTable) -> None:
        rival = (
            (table.fighter(self.opponent), self.opposed_by or self.name) if self.opponent else None
        )
        feats.feat(table, table.fighter(self.who), self.name, rival or self.difficulty)


COMMANDS: tuple[type[Command], ...] = (
    Attack,
    Miss,
    ChangeWeapon,
    StandUp,
    Engage,
    SetGap,
    RollFeat,
)
