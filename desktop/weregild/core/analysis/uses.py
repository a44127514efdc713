"""The exact odds of using a trait, which need not be saved or held."""

from collections.abc import Generator

from weregild.core.analysis.odds import Odds, OddsTable, counting
from weregild.core.episodes.using import Attempt, at_level, carry_out, use_of
from weregild.core.state.held import Held
from weregild.core.state.trait import Holding, Trait
from weregild.core.state.world import World
from weregild.core.traits.targets import is_hostile


def counting_use(
    world: World, trait: Trait, user: str, target: str, level: int = 1
) -> Generator[None, None, tuple[Odds, list[str]]]:
    """The odds of what comes of it for the target, the likeliest first, and the rolls on the way.

    Its price is taken to be at hand, and a user who lacks it has just learnt it.
    """
    world, sheet = world.fork(), world.sheet(user)
    if not (holding := next((h for h in sheet.traits if h.trait == trait.id), None)):
        holding = Holding(name=trait.name, trait=trait.id)
        world.put(("sheet", user), sheet.model_copy(update={"traits": (*sheet.traits, holding)}))
    params = trait.params | holding.params
    held = at_level(Held(trait.id, trait.name, trait.changes, params, trait), level)
    rolls: dict[str, None] = {}
    use = use_of(held)
    if use.who == "self":
        target = user
    elif target == user and is_hostile(use):
        # One of a kind against its like.
        target = f"{user}-twin"
        world.put(("sheet", target), world.sheet(user))
    if target != user:
        # Outside a fight, sides go by who travels with the party.
        world.state(user).with_party, world.state(target).with_party = True, not is_hostile(use)
        world.put(("sheet", target), world.sheet(target).model_copy(update={"kind": "foe"}))

    def rule(table: OddsTable) -> str:
        caster, other = table.character(user), table.character(target)
        other.fight.side = "foes" if is_hostile(use) else "party"
        outcome = carry_out(table, Attempt(caster, held, [other]))
        rolls.update(
            {roll.title(who.name): None for who, roll in table.rolls if who and roll.target}
        )
        return outcome

    odds = yield from counting(world, rule)
    return dict(sorted(odds.items(), key=lambda pair: -pair[1])), list(rolls)
