"""Using a trait here: it is paid for in Hope, Hate or Resolve, on the user's own turn."""

from weregild.core.episodes.using import Attempt, UseRules
from weregild.core.state.held import Held
from weregild.core.state.trait import OWN
from weregild.core.traits.changes import pay, toggled
from weregild.core.traits.steps import do_steps
from weregild.games.tor.rules import families
from weregild.games.tor.rules.character import TorCharacter, TorTable
from weregild.games.tor.rules.combat import order
from weregild.games.tor.rules.company import eye
from weregild.games.tor.rules.oddities import DrawsTheEye, RouseKin, UsedOnly, hooks
from weregild.games.tor.rules.steps import usable


class TorUses(UseRules[TorCharacter]):
    def usable(self, user: TorCharacter) -> list[Held]:
        return usable(user)

    def price(self, user: TorCharacter, held: Held) -> dict[str, int]:
        """Whichever of the game's pools it names, it comes from the one that the user has."""
        if not held.trait:
            return {user.pool: user.cost_of(held)}
        price = super().price(user, held)
        return {pool if pool == OWN else user.pool: points for pool, points in price.items()}

    def objection(self, user: TorCharacter, held: Held) -> str:
        for source, only in hooks(user, UsedOnly, user.gear()):
            hurt = only.hale and (user.wounded or user.miserable)
            if source.key == held.key and (hurt or only.stance not in (None, user.fight.stance)):
                return f"{held.name} is used only {only.terms}"
        return ""

    def take_turn(self, table: TorTable, user: TorCharacter) -> None:
        order.take_turn(table, user)

    def end_turn(self, table: TorTable, user: TorCharacter) -> None:
        order.end_turn(table, user)

    def afterwards(self, table: TorTable, attempt: Attempt[TorCharacter]) -> None:
        user, held, _ = attempt
        if held.note and not held.trait:
            table.log("ability_note", user, note=held.note)
        for rouser, rousing in hooks(user, RouseKin):
            if rouser.key == held.key:
                _rouse_kin(table, user, rousing.amount)
        for source, draws in hooks(user, DrawsTheEye, user.gear()):
            if source.key == held.key:
                eye.draw(table, draws.amount, "trait", user)


def _rouse_kin(table: TorTable, foe: TorCharacter, amount: int) -> None:
    kin = [ally for ally in table.allies_of(foe) if families.kindred(foe.sheet, ally.sheet)]
    gains = {ally: gain for ally in kin if (gain := min(amount, ally.max_points - ally.points))}
    for ally, gain in gains.items():
        ally.lose_points(-gain)
        table.log("roused", ally, points=gain, pool=ally.pool_name, secret=True)
    if not (family := families.family(foe.sheet)):
        table.log("no_family", foe, secret=True)
    elif not gains:
        table.log("no_kin_roused", family=family, secret=True)


USES = TorUses()


def offer_free_uses(table: TorTable, user: TorCharacter, roll: str) -> None:
    """One that only readies its user for this roll, as a battle-cry does, is a toggle beside it."""
    for held in USES.usable(user):
        use = held.trait.use if held.trait else None
        if not use or (use.action, use.who, use.roll) != ("free", "self", None):
            continue
        applied = (step.apply for step in use.steps if not isinstance(step.apply, str | None))
        bears = any(roll in change.to for trait in applied for change in trait.changes)
        if bears and not USES.objection(user, held):
            on = toggled(table, user, held, "use", use.cost, usual=False)
            if on and pay(table, user, held, use.cost):
                do_steps(table, user, held, use.steps, user)
