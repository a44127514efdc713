"""How a forecast fights."""

from typing import TypeVar

from weregild.core.analysis.powers import use_powers
from weregild.core.analysis.tactics import Aim, Tactics
from weregild.core.asking.questions import Choice, Offer, Option
from weregild.core.episodes.using import use_of
from weregild.core.memo import remembered
from weregild.core.state.held import Held, HeldTraits
from weregild.core.traits.ammunition import run_out
from weregild.games.tor.rules import families
from weregild.games.tor.rules.character import SEIZED, TorCharacter, TorTable
from weregild.games.tor.rules.combat.attack import attack, unsuitable, usual_arm
from weregild.games.tor.rules.combat.engagement import active, rearward_barred
from weregild.games.tor.rules.commands.positions import pick_up
from weregild.games.tor.rules.oddities import RouseKin, hooks
from weregild.games.tor.rules.rulebook import UNARMED
from weregild.games.tor.rules.traits.spending import Spend
from weregild.games.tor.rules.weapons import Arm

T = TypeVar("T")


class TorTactics(Tactics[TorCharacter]):
    habits = (
        "Hope buys a die for every Protection roll, and for attacks until a third is gone. "
        "Nobody spends so much as to be Miserable.",
        "A hero takes a Knockback to stay conscious.",
        "Virtues that help a blow are used when they can be. Healing goes to anyone down to a "
        "third of their Endurance.",
        "Foes spend Hate on dice, keep half for any fell abilities, and try to keep the last "
        "point. An ability that does no harm is used once.",
        "Heroes keep their stances, but an archer in Open goes Rearward while that is allowed.",
        "There are no opening volleys or combat tasks. Everyone attacks whoever they face.",
        "Icons go to Pierce when that makes a Piercing Blow, and otherwise to Heavy Blow. "
        "Foes Seize and Break Shield if they can.",
    )
    injury = "a Wound that takes days to mend"
    spared = "Hope, Knockback, draughts or Virtues that run out"

    def declare(self, table: TorTable) -> None:
        if table.encounter.phase != "stances":
            return
        for hero in active(table, party=True):
            ablest = _ablest(hero.arms)
            archer = ablest.ranged and hero.fight.stance == "Open"
            if run_out(hero, ablest.name):
                hero.fight.stance = "Open" if hero.rearward else hero.fight.stance
            elif hero.rearward or (archer and not hero.effect(SEIZED)):
                hero.fight.stance = "Open" if rearward_barred(table, hero) else "Rearward"

    def take_turn(self, table: TorTable, character: TorCharacter) -> None:
        if use_powers(self, table, character):
            return
        arm = usual_arm(table, character)
        if arm.weapon == UNARMED and (thrown := character.thrown):
            pick_up(table, character, thrown[0])
            return
        unable = character.barred("attack") or character.barred("act")
        if not (unable or unsuitable(table, character, arm)) and table.enemies_of(character):
            attack(table, character)

    def choose(self, who: TorCharacter, purpose: str, choice: Choice[T]) -> T:
        if purpose == "knockback" and self.spends(who):
            firm, halved = choice.options
            if _fells(who, firm.value) and not _fells(who, halved.value):
                return halved.value
        return choice.usual.value

    def take_up(self, who: TorCharacter, purpose: str, offer: Offer[T]) -> T:
        roll, _, what = purpose.rpartition("/")
        if what != "spend":
            return super().take_up(who, purpose, offer)
        if not (self.spends(who) and self._buys_a_die(who, roll)):
            return offer.usual.value
        return next(filter(_surely_inspired, offer.options), offer.options[1]).value

    def _buys_a_die(self, who: TorCharacter, roll: str) -> bool:
        protects = roll.endswith("Protection")
        if not (protects or roll in ("attack", "assault")):
            return False
        if who.is_hero:
            wanted = protects or who.points * 3 > who.max_points * 2
        else:
            wanted = who.points * 2 > who.max_points + 1 or not _has_a_price(who.held)
        return wanted and self.can_spare(who, 1)

    def points(self, character: TorCharacter) -> int:
        """A hero is Miserable once no more than their Shadow is left."""
        return character.points - (character.shadow if character.is_hero else 0)

    def worth(self, table: TorTable, user: TorCharacter, held: Held, aim: Aim) -> int:
        if aim == "other":
            rouses = any(source.key == held.key for source, _ in hooks(user, RouseKin))
            spent = [one for one in table.allies_of(user) if rouses and one.state.points_spent]
            return int(sum(families.kindred(user.sheet, one.sheet) for one in spent) > 1)
        last = user.state.last_use
        return int(not (aim == "hinder" and last and last.key == held.key))

    def stock(self, character: TorCharacter) -> dict[str, int]:
        return {character.pool_name: character.points} | super().stock(character)

    def dying(self, character: TorCharacter) -> bool:
        return character.dying

    def injuries(self, character: TorCharacter) -> int:
        return sum(wound.severity != "moderate" for wound in character.state.wounds)


@remembered
def _ablest(arms: list[Arm]) -> Arm:
    return max(arms, key=lambda arm: (arm.weapon != UNARMED, arm.dice.value))


def _fells(hero: TorCharacter, loss: object) -> bool:
    return isinstance(loss, int) and loss >= hero.endurance


def _surely_inspired(option: Option[object]) -> bool:
    """By right, and for neither Shadow nor the GM's judgement."""
    spend = option.value
    if not isinstance(spend, Spend) or spend.boon != "inspired":
        return False
    return bool(spend.why) and not (spend.shadow or (spend.paid_by and spend.paid_by.change.ask))


@remembered
def _has_a_price(traits: HeldTraits) -> bool:
    """Whether there is anything among them to keep Hate for."""
    return any(
        "cost" in held.params or use_of(held).cost or any(change.cost for change in held.changes)
        for held in traits
    )


TACTICS = TorTactics()
