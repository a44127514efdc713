"""The lasting injury that a major wound leaves."""

from dataclasses import replace

from weregild.core.dice import parse_dice
from weregild.core.numbers import half
from weregild.core.questions import Choice, Option
from weregild.core.tables import TableRoll
from weregild.core.text import harm
from weregild.games.brp import figures
from weregild.games.brp.fighter import BrpFighter, BrpTable
from weregild.games.brp.records import Area, Attribute, Injury
from weregild.games.brp.rulebook import InjuryRow


def roll_injury(table: BrpTable, victim: BrpFighter) -> None:
    rolled = table.roll(victim, "lasting injury", TableRoll(victim.rules.major_wounds))
    row = rolled.outcome
    *earlier, wound = victim.condition.wounds
    victim.condition.wounds = (*earlier, replace(wound, area=row.area or wound.area))
    table.say("{}: {}[ ({})].", victim, harm(row.label.lower()), rolled)
    cause = "" if wound.secret else wound.cause
    if not row.losses:
        _record(victim, Injury(name=row.label, area=wound.area, cause=cause))
    elif _only_a_scar(table, victim, row):
        table.say("{} has had that before, and gains only a scar.", victim)
        _record(victim, Injury(name="A scar", area=row.area, cause=cause))
    elif _fate_steps_in(table, victim, row):
        victim.rewrite(victim.sheet.but(fate_points=victim.sheet.fate_points - 1))
        table.say("{} spends a Fate Point, and nothing lasts.", victim)
    else:
        scores = victim.sheet.attributes
        losses = {key: scores[key] - half(scores[key]) for key in row.halves}
        for key, dice in row.loses.items():
            losses[key] = table.total(victim, f"{key} lost", parse_dice(dice))
        lose_attributes(table, victim, row.label, losses, row, cause)


def _only_a_scar(table: BrpTable, victim: BrpFighter, row: InjuryRow) -> bool:
    if all(injury.name != row.label for injury in victim.sheet.injuries):
        return False
    options = (
        Option(True, "scar", "Only a scar", "S"),
        Option(False, "again", "It adds up", "A", row.losses),
    )
    title = f"{row.label}: {victim.name} has had this before"
    return not row.adds_up or table.choose(victim, "repeat", Choice(title, options, "scar"))


def _fate_steps_in(table: BrpTable, victim: BrpFighter, row: InjuryRow) -> bool:
    points = victim.sheet.fate_points
    if not points:
        return False
    options = (
        Option(False, "bear", "Bear it", "B", row.losses),
        Option(True, "fate", f"Spend a Fate Point ({points} left)", "F", "The damage stands"),
    )
    return table.choose(
        victim, "fate", Choice(f"{victim.name}: {row.label.lower()}", options, "bear")
    )


def lose_attributes(
    table: BrpTable,
    victim: BrpFighter,
    name: str,
    losses: dict[Attribute, int],
    row: InjuryRow | None = None,
    cause: str = "",
) -> None:
    """Takes the points off the sheet, and works out afresh all that hangs on them."""
    sheet = victim.sheet
    scores = {key: max(1, sheet.attributes[key] - loss) for key, loss in losses.items()}
    after = sheet.attributes.but(scores)
    changes = [f"{key} {sheet.attributes[key]} to {score}" for key, score in scores.items()]
    if any(sheet.attributes[key] <= loss for key, loss in losses.items()):
        changes.append("no attribute falls below 1")
    if row and row.note:
        changes.append(row.note)
    given = sheet.max_hit_points
    if given:
        fall = figures.derived_hit_points(sheet.attributes) - figures.derived_hit_points(after)
        given = max(1, given - fall)
    effect = ", ".join(changes)
    follows = victim.revise(sheet.but(attributes=after, max_hit_points=given))
    area: Area = row.area if row else ""
    perception = row.perception if row else 0
    _record(victim, Injury(name=name, area=area, effect=effect, perception=perception, cause=cause))
    ending = f"; {follows.removesuffix('.')}" * bool(follows)
    table.say("{}: {}[{}].", victim, effect, ending, secret=victim.place.side == "foes")


def _record(victim: BrpFighter, injury: Injury) -> None:
    victim.rewrite(victim.sheet.but(injuries=(*victim.sheet.injuries, injury)))
