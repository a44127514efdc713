"""Who acts when: initiative with its tie-breaks, then those who are not engaged."""

from collections.abc import Callable, Iterable
from itertools import groupby

from weregild.core.dice import parse_dice
from weregild.core.numbers import minus
from weregild.core.questions import Total
from weregild.core.records import Turn
from weregild.games.brp.fighter import BrpFighter, BrpTable

_D10 = parse_dice("1D10")
Squad = list[BrpFighter]


def roll_initiative(table: BrpTable) -> None:
    # Someone held until a turn begins needs a place in the order to be freed at.
    able = [
        fighter
        for fighter in table.members()
        if fighter.present
        and (not fighter.barred("act") or any(e.ends_on_turn_of for e in fighter.condition.effects))
    ]
    squads = _squads(fighter for fighter in able if not fighter.place.apart)
    rolls = [(squad[0], Total(_purpose(squad), _D10, _terms(squad[0]))) for squad in squads]
    scores = {
        fighter: fighter.initiative(rolled.outcome)
        for squad, rolled in zip(squads, table.roll_all("initiative", rolls), strict=True)
        for fighter in squad
    }

    def standing(fighter: BrpFighter) -> tuple[int, int]:
        return -scores[fighter].value, -fighter.sheet.attributes.DEX

    ties = [_squads(tied) for _, tied in groupby(sorted(scores, key=standing), standing)]
    roll_offs = _roll_off(table, [tie for tie in ties if len(tie) > 1])
    order = sorted(scores, key=lambda f: (standing(f), [-die for die in roll_offs.get(f, [])]))
    values = [score.value for score in scores.values()]
    turns = []
    for fighter in order:
        score = scores[fighter]
        why = str(score)
        if values.count(score.value) > 1:
            why += f"; tied, so DEX {fighter.sheet.attributes.DEX} counts"
        if fighter in roll_offs:
            why += f", then a roll-off: {', '.join(map(str, roll_offs[fighter]))}"
        turns.append(Turn(fighter.id, "act", score=score.value, why=why))
    for fighter in table.members():
        fighter.spend("initiative")
    turns += [Turn(f.id, "move", why="Not engaged") for f in able if f.place.apart]
    table.encounter.turns = tuple(turns)
    if seen := [f"{f.name} ({minus(scores[f].value)})" for f in order if not f.place.hidden]:
        table.say("[Initiative: {}.]", ", ".join(seen))


def _squads(fighters: Iterable[BrpFighter]) -> list[Squad]:
    squads: dict[str, Squad] = {}
    for fighter in fighters:
        squads.setdefault(fighter.place.squad or fighter.id, []).append(fighter)
    return list(squads.values())


def _purpose(squad: Squad) -> str:
    return "the squad’s initiative" if len(squad) > 1 else "initiative"


def _terms(fighter: BrpFighter) -> Callable[[int | None], str]:
    return lambda _: f"{fighter.initiative_terms}. Type 0 for ten"


def _roll_off(table: BrpTable, ties: list[list[Squad]]) -> dict[BrpFighter, list[int]]:
    """Rolls a D10 for each side of each tie, again and again for those still level."""
    dice: dict[BrpFighter, list[int]] = {}
    while ties:
        rolls = [
            (squad[0], Total("a roll-off", _D10, _tied_with(tie, squad)))
            for tie in ties
            for squad in tie
        ]
        results = iter(table.roll_all("roll-off", rolls))
        still_level = []
        for tie in ties:
            by_die: dict[int, list[Squad]] = {}
            for squad in tie:
                die = next(results).outcome
                by_die.setdefault(die, []).append(squad)
                for fighter in squad:
                    dice.setdefault(fighter, []).append(die)
            still_level += [level for level in by_die.values() if len(level) > 1]
        ties = still_level
    return dice


def _tied_with(tie: list[Squad], own: Squad) -> Callable[[int | None], str]:
    return lambda _: (
        "Level on initiative and DEX with "
        + ", ".join(squad[0].name for squad in tie if squad is not own)
    )


def arrive(table: BrpTable, fighter: BrpFighter) -> None:
    """Before initiative a latecomer joins in; after it, they come on last and fight next round."""
    if table.encounter.phase != "declare":
        why = "Arrives now, and fights from the next round"
        table.encounter.turns += (Turn(fighter.id, "move", "arrives", why=why),)
