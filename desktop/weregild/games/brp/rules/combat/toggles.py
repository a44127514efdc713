"""The toggles that stand beside an attack: the weapon, the ground and other circumstances."""

from typing import Literal

from weregild.core.asking.questions import Option, Toggle
from weregild.core.numbers import signed
from weregild.games.brp.rules.character import BrpCharacter, BrpTable
from weregild.games.brp.rules.powers.hooks import weapon_due
from weregild.games.brp.rules.records import Weapon
from weregild.games.brp.rules.rulebook import Situation

Height = Literal["level", "below", "above"]
_MODIFIER = Toggle(
    "Modifier",
    tuple(Option(n, str(n), signed(n) if n else "0") for n in range(-100, 101, 5)),
    "0",
    neutral="0",
)
_HEIGHTS: tuple[Option[Height], ...] = (
    Option("level", "level", "level"),
    Option("below", "below", "attacker lower"),
    Option("above", "above", "target lower"),
)
_BLIND_SIDE = Toggle(
    "Target",
    (Option(False, "aware", "aware"), Option(True, "unaware", "blind side")),
    "aware",
    neutral="aware",
)


def free_modifier(table: BrpTable, purpose: str = "modifier") -> int:
    return table.toggle(purpose, _MODIFIER)


def pick_weapon(table: BrpTable, attacker: BrpCharacter) -> Weapon:
    options = tuple(Option(w, w.name, w.name.lower()) for w in attacker.weapons)
    usual = weapon_due(table, attacker).name
    return table.toggle("weapon", Toggle("Weapon", options, usual, neutral=usual))


def from_blind_side(table: BrpTable) -> bool:
    return table.toggle("blind side", _BLIND_SIDE)


def pick_situations(
    table: BrpTable, attacker: BrpCharacter, weapon: Weapon
) -> tuple[Situation, ...]:
    """Once one situation is picked, a second is offered beside it, and so on."""
    rules = attacker.rules
    if not rules.switches.attack_modifiers:
        return ()

    def pick(purpose: str, title: str, rows: list[Situation], none: str) -> Situation | None:
        options: list[Option[Situation | None]] = [Option(None, "none", none)]
        options += [Option(row, row.name, row.term) for row in rows]
        toggle = Toggle(title, tuple(options), "none", neutral="none")
        return table.toggle(purpose, toggle) if rows else None

    ranges = [row for row in rules.ranges.rows if row.suits(weapon)]
    listed = f"to {weapon.range} yd" if weapon.range else "as listed"
    found = [_as_range(row)] if (row := pick("range", "Range", ranges, listed)) else []
    for number, title in enumerate(("Situation", "And", "And"), 1):
        taken = {row.degree_of for row in found if row.degree_of}
        rows = [row for row in rules.situations.rows if row.suits(weapon) and row not in found]
        rows = [row for row in rows if row.degree_of not in taken]
        if not (row := pick(f"situation {number}", title, rows, "none")):
            break
        found.append(row)
    return tuple(found)


def _as_range(row: Situation) -> Situation:
    """Away from its toggle, “up to double” would not say of what."""
    return (
        row if "range" in row.name.lower() else row.model_copy(update={"name": f"Range {row.term}"})
    )


def set_ground(table: BrpTable, attacker: BrpCharacter, target: BrpCharacter | None) -> None:
    """Offers cover and height. Both are remembered, and show as such until there is a target."""
    rows = attacker.rules.cover.rows
    named = tuple((row.modifier, row.name.lower()) for row in rows)
    most = min(row.modifier for row in rows) + attacker.rules.cover.most_for_amount
    covers = _covers(named, most, target.fight.cover if target else 0)
    if target is None:
        table.toggle("cover", _remembered("Cover", covers))
        table.toggle("height", _remembered("Height", _HEIGHTS))
        return
    cover = Toggle("Cover", covers, str(target.fight.cover), neutral="0")
    target.fight.cover = table.toggle("cover", cover)
    was = (
        "below" if attacker.is_below(target) else "above" if target.is_below(attacker) else "level"
    )
    toggle = Toggle("Height", _HEIGHTS, was, neutral="level")
    height = table.toggle("height", toggle)
    if height != was:
        for lower, upper, when in ((attacker, target, "below"), (target, attacker, "above")):
            others = tuple(who for who in lower.fight.below if who != upper.id)
            lower.fight.below = (*others, upper.id) if height == when else others
            others = tuple(who for who in lower.fight.level_with if who != upper.id)
            level = height == "level" and upper.fight.mounted
            lower.fight.level_with = (*others, upper.id) if level else others


def _covers(named: tuple[tuple[int, str], ...], most: int, now: int) -> tuple[Option[int], ...]:
    """The kind of cover and the amount covered add up to one number. `now` may be any figure."""
    names = {0: "none", **{amount: f"{name} {signed(amount)}" for amount, name in named}}
    amounts = sorted({*range(0, most - 1, -10), *names, now}, reverse=True)
    return tuple(Option(n, str(n), names.get(n, signed(n))) for n in amounts)


def _remembered(
    title: str, options: tuple[Option[int], ...] | tuple[Option[Height], ...]
) -> Toggle[object]:
    # The first press then gives the first real setting, and "none" comes last.
    first, *rest = (Option[object](o.value, o.id, o.label) for o in options)
    every = (Option[object](None, "kept", "as before"), *rest, first)
    return Toggle(title, every, "kept", neutral="kept")
