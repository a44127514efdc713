"""Getting out of the way of a spell, or of something that fills an area."""

from weregild.core.asking.questions import Choice, Option
from weregild.core.numbers import Number, minus
from weregild.core.state.held import Held
from weregild.games.brp.rules.body import PRONE
from weregild.games.brp.rules.character import DODGE, BrpCharacter, BrpTable
from weregild.games.brp.rules.downtime import experience
from weregild.games.brp.rules.occasions import in_play
from weregild.games.brp.rules.resistance import saves

# Among a use's parameters, for the target in hand. No parameter of a GM's has a capital.
HALVED = "Halved"


def _can_dodge(target: BrpCharacter) -> bool:
    return not (target.barred("dodge") or target.barred("defend"))


def _dodge(table: BrpTable, target: BrpCharacter, held: Held, chance: Number) -> bool:
    check = target.check(f"to dodge {held.name}", chance, ("dodged", "failed"))
    rolled = table.roll(target, "dodge", check)
    experience.note(target, "skill", DODGE, rolled.outcome)
    target.fight.dodges += 1
    dodged = rolled.outcome.succeeds
    table.log("dodges" if dodged else "fails_to_dodge", target, level=rolled.outcome, roll=rolled)
    return dodged


def dodges_spell(
    table: BrpTable, caster: BrpCharacter, held: Held, target: BrpCharacter, *, lightning: bool
) -> bool:
    """Nobody dodges their own spell as it rebounds."""
    if target is caster or not _can_dodge(target):
        return False
    chance = target.dodge_chance(caster, gather=in_play(table))
    if lightning and any(piece.all_metal or piece.plate for piece in target.protection()):
        chance = chance.halved("metal armour")
    if held.trait and held.trait.about:
        table.remind(f"{held.name}: {held.trait.about}")
    return chance.value > 0 and _dodge(table, target, held, chance)


def dive(table: BrpTable, user: BrpCharacter, held: Held, target: BrpCharacter) -> Held | None:
    """The use as it reaches the target, if it does."""
    if not _can_dodge(target):
        return held
    dodge, agility = target.dodge_chance(user), target.times("DEX", 5)
    options = (
        Option(True, "dodge", "Dodge", f"{minus(dodge.value)}%: no damage"),
        Option(False, "agility", "Agility", f"{agility.value}%: half damage"),
    )
    usual = "dodge" if 2 * dodge.value >= min(100, agility.value) else "agility"
    title = f"How does {target.name} meet {held.name}?"
    choice = Choice(title, options, usual, "Either, if it works, ends prone", leads_to_roll=True)
    if dodges := table.choose(target, "area", choice):
        clear = _dodge(table, target, held, target.dodge_chance(user, gather=in_play(table)))
    else:
        clear, roll = saves(table, target, f"in Agility to halve {held.name}", agility)
        table.log("trait_test", target, trait=held.name, passed=clear, roll=roll)
    if not clear:
        return held
    target.suffer(PRONE)
    table.log("condition_given", target, name=PRONE.label)
    return None if dodges else held._replace(params={**held.params, HALVED: 1})
