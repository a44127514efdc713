"""Who acts when: initiative with its tie-breaks, then those who are not engaged."""

from collections.abc import Callable, Iterable
from itertools import groupby
from typing import NamedTuple

from weregild.core.dice import parse_dice
from weregild.core.numbers import Number, minus, ordinal
from weregild.core.questions import Total
from weregild.core.records import Turn
from weregild.core.scene import Scene
from weregild.games.brp.fighter import BrpFighter, BrpTable

_D10 = parse_dice("1D10")
NO_ATTACK = "no attack"


class Slot(NamedTuple):
    """One place in the order. A Master may have several."""

    fighter: BrpFighter
    attack: int = 1


Squad = list[Slot]


def undeclared(scene: Scene[BrpFighter]) -> list[BrpFighter]:
    """Those still to declare, in their order. It is empty where the campaign keeps no order."""
    order = scene.world.rules.switches.declaration
    waiting = [f for f in scene.members() if not (f.place.intent or f.barred("act"))]
    if order == "lowest DEX first":
        return sorted(waiting, key=lambda f: f.sheet.attributes.DEX)
    first = "foes" if scene.round % 2 else "party"
    return [] if order == "in any order" else sorted(waiting, key=lambda f: f.place.side != first)


def roll_initiative(table: BrpTable) -> None:
    # Someone held until a turn begins needs a place in the order to be freed at.
    able = [
        fighter
        for fighter in table.members()
        if fighter.present
        and (not fighter.barred("act") or any(e.ends_on_turn_of for e in fighter.condition.effects))
    ]
    scores = _scores(table, [fighter for fighter in able if not fighter.place.apart])
    last = {slot for slot in scores if _strikes_last(slot.fighter)}

    def standing(slot: Slot) -> tuple[bool, int, int]:
        return slot in last, -scores[slot].value, -slot.fighter.sheet.attributes.DEX

    ties = [_squads(tied) for _, tied in groupby(sorted(scores, key=standing), standing)]
    roll_offs = _roll_off(table, [tie for tie in ties if len(tie) > 1])
    order = sorted(scores, key=lambda s: (standing(s), [-die for die in roll_offs.get(s, [])]))
    values = [standing(slot)[:2] for slot in scores]
    turns = []
    for slot in order:
        fighter, score = slot.fighter, scores[slot]
        why = str(score)
        if slot in last:
            why += f"; last, for lack of STR for the {fighter.in_hand.name.lower()}"
        if values.count(standing(slot)[:2]) > 1:
            why += f"; tied, so DEX {fighter.sheet.attributes.DEX} counts"
        if slot in roll_offs:
            why += f", then a roll-off: {', '.join(map(str, roll_offs[slot]))}"
        turns.append(Turn(fighter.id, "act", _note(slot.attack), score.value, why))
    for fighter in table.members():
        fighter.spend("initiative")
    turns += [Turn(f.id, "move", why="Not engaged") for f in able if f.place.apart]
    table.encounter.turns = tuple(turns)
    seen = [slot for slot in order if not slot.fighter.place.hidden]
    if named := [f"{slot.fighter.name} ({minus(scores[slot].value)})" for slot in seen]:
        table.say("[Initiative: {}.]", ", ".join(named))
    for fighter in able:
        forfeit_attack(table, fighter)


def _strikes_last(fighter: BrpFighter) -> bool:
    return fighter.too_weak_for(fighter.in_hand)


def forfeit_attack(table: BrpTable, fighter: BrpFighter) -> None:
    """One lost attack costs a Master one of the turns to come, and not the whole round."""
    if not (table.running and fighter.effect(NO_ATTACK)):
        return
    order = table.encounter.turns
    coming = [turn for turn in order if turn.who == fighter.id and not (turn.begun or turn.done)]
    if len(coming) > 1:
        fighter.shed(NO_ATTACK)
        table.encounter.turns = tuple(turn for turn in order if turn is not coming[0])
        table.say("{} loses one attack.", fighter)


def _scores(table: BrpTable, engaged: list[BrpFighter]) -> dict[Slot, Number]:
    squads = _squads(map(Slot, engaged))
    leaders = [(squad[0].fighter, squad) for squad in squads]
    rolls = [(leader, Total(_purpose(squad), _D10, _terms(leader))) for leader, squad in leaders]
    scores = {}
    for squad, rolled in zip(squads, table.roll_all("initiative", rolls), strict=True):
        for fighter, _ in squad:
            first = fighter.initiative(rolled.outcome)
            delay = fighter.rules.constants.further_attack_initiative
            for made in range(fighter.place.attacks_declared):
                scores[Slot(fighter, made + 1)] = first.plus(
                    made * delay, f"{ordinal(made + 1)} attack"
                )
    return scores


def _squads(slots: Iterable[Slot]) -> list[Squad]:
    squads: dict[str, Squad] = {}
    for slot in slots:
        squads.setdefault(slot.fighter.place.squad or slot.fighter.id, []).append(slot)
    return list(squads.values())


def _purpose(squad: Squad) -> str:
    return "the squad’s initiative" if len(squad) > 1 else "initiative"


def _terms(fighter: BrpFighter) -> Callable[[int | None], str]:
    return lambda _: f"{fighter.initiative_terms}. Type 0 for ten"


def _roll_off(table: BrpTable, ties: list[list[Squad]]) -> dict[Slot, list[int]]:
    """Rolls a D10 for each side of each tie, again and again for those still level."""
    dice: dict[Slot, list[int]] = {}
    while ties:
        rolls = [
            (squad[0].fighter, Total("a roll-off", _D10, _tied_with(tie, squad)))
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
                for slot in squad:
                    dice.setdefault(slot, []).append(die)
            still_level += [level for level in by_die.values() if len(level) > 1]
        ties = still_level
    return dice


def _tied_with(tie: list[Squad], own: Squad) -> Callable[[int | None], str]:
    return lambda _: (
        "Level on initiative and DEX with "
        + ", ".join(squad[0].fighter.name for squad in tie if squad is not own)
    )


def reschedule(
    table: BrpTable, fighter: BrpFighter, own: list[Turn], attacks: int, *, halve: bool
) -> None:
    """Fits a late declaration into the order. A moved turn goes after any that it ties with."""
    first = Number.of(own[0].score or 0, "")
    first = first.halved("called shot") if halve and first.value > 0 else first
    spent = sum(turn.done for turn in own)
    kept = spent if halve else max(spent, min(attacks, len(own)))
    order = [turn for turn in table.encounter.turns if turn not in own[kept:]]
    delay = fighter.rules.constants.further_attack_initiative

    def rank(who: str, score: int | None) -> tuple[bool, int]:
        return _strikes_last(table.fighter(who)), -(score or 0)

    for made in range(kept, attacks):
        score = first.plus(made * delay, f"{ordinal(made + 1)} attack")
        ahead = (
            index + 1
            for index, turn in enumerate(order)
            if turn.phase == "act"
            and (turn.done or rank(turn.who, turn.score) <= rank(fighter.id, score.value))
        )
        turn = Turn(fighter.id, "act", _note(made + 1), score.value, str(score))
        order.insert(max(ahead, default=0), turn)
    table.encounter.turns = tuple(order)


def _note(attack: int) -> str:
    return {1: "", 2: "2nd", 3: "3rd"}.get(attack, f"{attack}th")


def arrive(table: BrpTable, fighter: BrpFighter) -> None:
    """Before initiative a latecomer joins in; after it, they come on last and fight next round."""
    if table.encounter.phase != "declare":
        why = "Arrives now, and fights from the next round"
        table.encounter.turns += (Turn(fighter.id, "move", "arrives", why=why),)
