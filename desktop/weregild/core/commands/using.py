"""Using something: what, at which level and on whom. And setting how much is left."""

from textwrap import shorten
from typing import Annotated, ClassVar

from pydantic import Field

from weregild.core.asking.questions import Choice, Option
from weregild.core.asking.table import Table
from weregild.core.commands.board import OnCombatant
from weregild.core.episodes.using import (
    Attempt,
    at_level,
    carry_out,
    gist,
    priced,
    shortfall,
    titled,
    use_of,
    use_rules,
    with_price,
)
from weregild.core.errors import Refusal
from weregild.core.state.character import Character
from weregild.core.state.held import Held
from weregild.core.state.records import Using
from weregild.core.state.trait import MOST_ITEMS
from weregild.core.traits.amounts import fixed
from weregild.core.traits.description import describe_held
from weregild.core.traits.pools import pools_of, set_left
from weregild.core.traits.steps import step_rules
from weregild.core.traits.targets import is_hostile, pick_targets, side_of

# As many as have a digit for a key are listed, for a ruling to go past the user's highest.
_LEAST_LISTED, _MOST_LISTED = 9, 20
# A trait, and whatever else is already settled of its use.
_Picked = tuple[Held, Using | None]


class UseTrait(OnCombatant, id="UseAbility"):
    caption: ClassVar[str] = "{}’s spell, ability or item"

    def run(self, table: Table) -> None:
        user, rules = table.living(self.who), use_rules(table.game)
        if (picked := _pick(table, user)) is None:
            return
        held, settled = picked
        held = at_level(held, settled.level) if settled else _pick_level(table, user, held)
        if objection := rules.objection(user, held):
            table.insist(objection)
        takes_turn = use_of(held).action == "turn" and table.running
        if takes_turn:
            rules.take_turn(table, user)
        named = [table.character(who) for who in settled.targets] if settled else []
        if not (targets := named or _pick_targets(table, user, held)) and use_of(held).is_aimed:
            return
        if is_hostile(use_of(held)) and use_of(held).is_aimed and rules.engages(held):
            user.fight.target = user.fight.target or targets[0].id
        carry_out(table, Attempt(user, held, targets))
        if takes_turn:
            rules.end_turn(table, user)


class SetPool(OnCombatant, id="SetPool"):
    allowed_mid_action: ClassVar[bool] = True
    caption: ClassVar[str] = "Set what {} has left"
    pool: str
    left: Annotated[int, Field(ge=0, le=MOST_ITEMS)]

    def run(self, table: Table) -> None:
        character = table.character(self.who)
        supply = next((own for own in pools_of(character) if own.key == self.pool), None)
        if supply is None:
            raise Refusal(f"That is no longer counted for {character.name}.")
        if self.left > supply.most and not supply.is_item:
            raise Refusal(f"{supply.name} is at most {supply.most} for {character.name}.")
        set_left(character, supply, self.left)


def _short(user: Character, held: Held, table: Table) -> str:
    return shortfall(user, held, use_rules(table.game).price(user, held))


def _pick(table: Table, user: Character) -> _Picked | None:
    rules = use_rules(table.game)
    usable = rules.usable(user)
    if not usable:
        raise Refusal(
            f"{user.name} has no spell, ability or item to use. Add one on the sheet, with O."
        )
    if barred := user.barred("act"):
        table.insist(f"{user.name} cannot act ({barred})")
    short = [_short(user, at_level(held, 1), table) for held in usable]
    # Were every one forbidden, there would be no question in which to overrule that.
    if all(short):
        table.insist(short[0])
        short = [""] * len(usable)
    options: list[Option[_Picked | None]] = []
    for number, held in enumerate(usable):
        about = held.remark or (gist(held.trait) if held.trait else "")
        detail = shorten(about or describe_held(table.world, held), 60, placeholder="…")
        label = with_price(table.game, user, held)
        options.append(Option((held, None), str(number), label, detail, short[number]))
    last = user.state.last_use
    allowed = [option for option in options if not option.forbidden]
    usual = next(
        (o for o in allowed if last and o.value and o.value[0].key == last.key), allowed[0]
    )
    if ready := _ready(table, user, usable):
        options.insert(0, usual := ready)
    options.append(Option(None, "none", "None"))
    choice = Choice(f"What does {user.name} use?", tuple(options), usual.id)
    return table.choose(None, "ability", choice)


def _ready(table: Table, user: Character, usable: list[Held]) -> Option[_Picked | None] | None:
    """What was declared, or else the last use over again, if that would save a question."""
    declared = use_rules(table.game).declared(user)
    using = declared or user.state.last_use
    held = next((held for held in usable if using and held.key == using.key), None)
    if not (using and held) or held.is_item or using.level > _MOST_LISTED:
        return None
    held = at_level(held, using.level)
    if _short(user, held, table):
        return None
    price = priced(table.game, user, held)
    if declared:
        return Option((held, using), "again", f"{titled(held)}, as declared", price)
    if not use_of(held).is_aimed:
        again = Option(
            (held, Using(using.key, using.level)), "again", f"Again: {titled(held)}", price
        )
        return again if use_of(held).levelled else None
    within = {one.id: one for one in _within_reach(table, user, held)}
    targets = [within[who] for who in using.targets if who in within]
    targets = [one for one in targets if not (one.beaten and is_hostile(use_of(held)))]
    if not targets and is_hostile(use_of(held)) and not table.encounter_id:
        # What ended the last fight is no likely thing to do in camp.
        return None
    settled = Using(using.key, using.level, tuple(one.id for one in targets))
    names = ", ".join(one.name for one in targets)
    label = f"Again: {titled(held)}" + f" on {shorten(names, 40, placeholder='…')}" * bool(names)
    return Option((held, settled), "again", label, price)


def _pick_level(table: Table, user: Character, held: Held) -> Held:
    if not use_of(held).levelled:
        return held
    highest, last = use_rules(table.game).highest_level(user), user.state.last_use
    options = []
    for level in range(1, min(max(highest, _LEAST_LISTED), _MOST_LISTED) + 1):
        raised = at_level(held, level)
        beyond = f"{user.name}’s highest level is {highest}" * (level > highest)
        # The first was allowed, or insisted on, with the trait itself.
        forbidden = (beyond or _short(user, raised, table)) * (level > 1)
        options.append(
            Option(
                raised, str(level), f"Level {level}", priced(table.game, user, raised), forbidden
            )
        )
    usual = last.level if last and last.key == held.key else held.level
    usual = max(n for n, o in enumerate(options, 1) if n <= max(1, usual) and not o.forbidden)
    choice = Choice(
        f"At which level does {user.name} use {held.title}?", tuple(options), str(usual)
    )
    return table.choose(None, "level of use", choice)


def _within_reach(table: Table, user: Character, held: Held) -> list[Character]:
    reaches, steps = step_rules(table.game).reaches, use_of(held).steps
    found = [one for one in side_of(table, user, "anyone") if all(reaches(s, one) for s in steps)]
    return found + use_rules(table.game).beyond_the_living(table, held)


def _is_hurt(character: Character) -> bool:
    health = character.health
    return health.now < health.most or bool(health.wounded)


def _pick_targets(table: Table, user: Character, held: Held) -> list[Character]:
    use, among = use_of(held), _within_reach(table, user, held)
    if use.who == "self":
        return [user]
    foes = side_of(table, user, "foes")
    if not use.is_aimed:
        return [one for one in among if one is not user and (one in foes) == (use.who == "foes")]

    def forbidden(one: Character) -> str:
        # Outside an episode, nobody's side is known for sure.
        wrong = (
            table.encounter_id and use.among != "anyone" and (one in foes) != (use.among == "foes")
        )
        return f"{held.title} is for {use.among}" if wrong else ""

    usual = table.usual_target(user) if is_hostile(use) else user
    if any(step.heal for step in use.steps) and not _is_hurt(user):
        friends = (one for one in among if one not in foes and _is_hurt(one))
        usual = min(friends, key=lambda one: one.health.now, default=user)
    most = (
        1 if use.who == "one" else len(among) if use.most is None else fixed(use.most, user, held)
    )
    return pick_targets(table, titled(held), among, usual, max(1, most), forbidden)
