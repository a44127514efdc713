"""How a forecast's combatants use their spells, abilities and draughts."""

from weregild.core.analysis.tactics import Aim, Tactics
from weregild.core.asking.table import Table
from weregild.core.episodes.using import Attempt, at_level, carry_out, shortfall, use_of, use_rules
from weregild.core.memo import remembered
from weregild.core.state.held import Held
from weregild.core.state.scene import C
from weregild.core.state.trait import OWN, Change, Traitlike, Use
from weregild.core.traits.amounts import fixed
from weregild.core.traits.steps import step_rules
from weregild.core.traits.targets import flattened, is_hostile

HIGHEST_LEVEL = 3
_URGENCY: dict[Aim, int] = {"heal": 2, "harm": 1, "hinder": 1, "strengthen": 0, "other": 0}
_IN_A_BLOW = {"any", "attack", "parry", "dodge", "defence", "damage", "armour", "protection"}


@remembered
def _aim(use: Use) -> Aim:
    steps = list(flattened(use.steps))
    if is_hostile(use):
        return "harm" if any(step.harm or step.attack for step in steps) else "hinder"
    if any(step.heal for step in steps):
        return "heal"
    return "strengthen" if _changes(use) else "other"


@remembered
def _changes(use: Use) -> list[Change]:
    """Those that it makes to every blow that its target gives or takes."""
    applied = (step.apply for step in use.steps if isinstance(step.apply, Traitlike))
    own = (change for trait in applied for change in trait.changes if change.whose == "own")
    return [change for change in own if not change.when and _IN_A_BLOW.intersection(change.to)]


def use_powers(tactics: Tactics[C], table: Table[C], user: C, *, has_action: bool = True) -> bool:
    """Says whether that has taken the turn."""
    if not _usable(tactics, table, user) or user.barred("act"):
        return False
    if free := best_use(tactics, table, user, "free"):
        carry_out(table, free)
    if not (plan := best_use(tactics, table, user, "turn") if has_action else None):
        return False
    carry_out(table, plan)
    use_rules(table.game).end_turn(table, user)
    return True


def _usable(tactics: Tactics[C], table: Table[C], user: C) -> list[Held]:
    able = user.sheet.traits and tactics.spends(user)
    return use_rules(table.game).usable(user) if able else []


def best_use(tactics: Tactics[C], table: Table[C], user: C, action: str) -> Attempt[C] | None:
    """The most urgent, and then the worthiest, of those that take this kind of action."""
    found = []
    for held in _usable(tactics, table, user):
        use = use_of(held)
        if use.action != action:
            continue
        aim = _aim(use)
        # The cheapest questions come first, since nearly every turn ends in none.
        worth = tactics.worth(table, user, held, aim)
        targets = _targets(tactics, table, user, held) if worth else []
        ready = targets and _affords(tactics, table, user, held, 1)
        if ready and not use_rules(table.game).objection(user, held):
            found.append((_URGENCY[aim], worth, _plan(tactics, table, user, held, targets)))
    return max(found, key=lambda one: one[:2])[2] if found else None


def _affords(tactics: Tactics[C], table: Table[C], user: C, held: Held, level: int) -> bool:
    raised = at_level(held, level)
    price = use_rules(table.game).price(user, raised)
    points = sum(price.values()) - price.get(OWN, 0)
    return tactics.can_spare(user, points) and not shortfall(user, raised, price)


def _targets(tactics: Tactics[C], table: Table[C], user: C, held: Held) -> list[C]:
    """Those whom it is worth using on, the likeliest first."""
    use = use_of(held)
    match _aim(use):
        case "harm" | "hinder":
            return _foes(table, user, held)
        case "heal":
            amount = sum(fixed(step.heal, user, held) for step in flattened(use.steps))
            near = [user] if use.who == "self" else [user, *table.allies_of(user)]
            hurt = [one for one in near if tactics.needs_healing(one, amount)]
            return sorted(hurt, key=lambda one: one.health.now)
        case "strengthen":
            late = use.action == "turn" and table.round > 1
            if late or _under(user, held) or not _helps(user, held):
                return []
            return [user, *table.allies_of(user)] if use.who == "allies" else [user]
    return [user] if use.who == "self" else []


def _helps(user: C, held: Held) -> bool:
    raised = at_level(held, 1)
    return any(
        change.favoured or max(fixed(n, user, raised) for n in (change.add, change.dice)) > 0
        for change in _changes(use_of(held))
    )


def _under(character: C, held: Held) -> bool:
    named = (step.apply for step in flattened(use_of(held).steps) if isinstance(step.apply, str))
    marks = {held.key, *named}
    return any(effect.trait.partition("/")[0] in marks for effect in character.state.effects)


def _foes(table: Table[C], user: C, held: Held) -> list[C]:
    use, usual, reaches = use_of(held), table.usual_target(user), step_rules(table.game).reaches
    standing = [
        foe
        for foe in sorted(table.enemies_of(user), key=lambda foe: foe is not usual)
        if not foe.beaten and all(reaches(step, foe) for step in use.steps)
    ]
    foes = [foe for foe in standing if _aim(use) == "harm" or not _under(foe, held)]
    # What is cast over all foes at once is not tried again for the sake of those who resisted.
    return [] if use.who == "foes" and len(foes) < len(standing) else foes


def _plan(
    tactics: Tactics[C], table: Table[C], user: C, held: Held, targets: list[C]
) -> Attempt[C]:
    rules, use = use_rules(table.game), use_of(held)
    highest = min(HIGHEST_LEVEL, rules.highest_level(user)) if use.levelled else 1
    if use.who == "chosen" and _aim(use) == "hinder":
        highest = min(highest, len(targets))
    levels = (n for n in range(highest, 1, -1) if _affords(tactics, table, user, held, n))
    raised = at_level(held, next(levels, 1))
    single = use.who == "one" or rules.is_shared(held)
    most = 1 if single else fixed(use.most, user, raised) or len(targets)
    return Attempt(user, raised, targets[:most])
