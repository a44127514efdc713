"""What a combatant's hurts mean, in words for the wound dialog."""

from weregild.core.numbers import plural
from weregild.core.text import Consequence, Span, Tone
from weregild.games.tor.fighter import TorFighter


def _row(word: str, tone: Tone, rest: str, remark: str = "") -> Consequence:
    return (Span(word, tone), Span(f": {rest}")), remark


def aftermath(fighter: TorFighter, injury: int | None = None) -> list[Consequence]:
    """`injury` is that of a Piercing Blow whose Protection roll is still to come."""
    if fighter.condition.dead:
        return [_row(fighter.fate, "harm", "out of the fight", "Ctrl+Z undoes it")]
    rows = []
    if injury:
        roll = f"Feat + {fighter.protection.value}d against {injury}, or a Wound"
        rows.append(_row("Protection", "warn", roll, "before any new Weariness"))
    if not fighter.is_hero:
        might = fighter.adversary.might
        taken = f"{len(fighter.condition.wounds)} taken; {plural(might, 'Wound')} will kill it"
        return [*rows, _row("Wounds", "warn", taken, f"Might {might}")]
    if fighter.poisoned:
        rows.append(_row("Poisoned", "harm", "no rest, and harm each day", "Healing cures it"))
    return rows + _endurance(fighter) + _wound(fighter)


def _endurance(hero: TorFighter) -> list[Consequence]:
    load = f"Load {hero.burden.value}"
    if hero.dying:
        return [_row("Dying", "harm", "dies unless a Healing roll succeeds", "within the hour")]
    if not hero.endurance:
        wakes = "until some Endurance returns" if hero.wounded else "wakes with 1 Endurance"
        return [_row("Unconscious", "harm", wakes, "" if hero.wounded else "after an hour")]
    if hero.weary:
        return [_row("Weary", "warn", "Success dice of 1 to 3 count 0", f"at or below {load}")]
    margin = f"Weary after losing {hero.endurance - hero.burden.value} more"
    return [_row("Not Weary", "good", margin, load)]


def _wound(hero: TorFighter) -> list[Consequence]:
    if not hero.wounded:
        return []
    wound = hero.condition.wounds[0]
    if not wound.severity:
        return [
            _row("Moderate", "good", "clears a few hours after the fight", "Gandalf"),
            _row("Severe", "warn", "that many days to mend", "1 to 10"),
            _row("Grievous", "harm", "Endurance 0, unconscious and Dying", "the Eye"),
        ]
    rows = []
    if wound.days:
        aid = {"": "first aid can shorten it", "failed": "first aid failed; try again in a day"}
        remark = aid.get(wound.first_aid, "first aid was given")
        rows.append(_row("Mending", "warn", plural(wound.days, "day"), remark))
    rest = f"a short rest restores nothing, and a night {hero.hero.strength} Endurance"
    rows.append(_row("Wounded", "harm", rest))
    if not hero.dying:
        rows.append(_row("A second Wound", "warn", "Endurance 0, unconscious and Dying"))
    return rows
