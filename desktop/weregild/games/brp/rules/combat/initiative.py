"""Who acts when: initiative with its tie-breaks, then those who are not engaged."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from itertools import filterfalse, groupby
from operator import attrgetter, neg

from weregild.core.asking.questions import Total
from weregild.core.dice import parse_dice
from weregild.core.numbers import Number, ordinal
from weregild.core.state.effects import Effect
from weregild.core.state.records import Turn
from weregild.core.state.scene import Scene
from weregild.core.traits.changes import NO_CHANGES, Changes, Occasion, changes_in_play
from weregild.games.brp.rules.character import BrpCharacter, BrpTable
from weregild.games.brp.rules.powers.hooks import later_attack
from weregild.games.brp.rules.rulebook import Rulebook

_D10 = parse_dice("1D10")
NO_ATTACK = "no attack"


@dataclass(eq=False)
class InitiativeSlot:
    """One place in the order. A Master may have several."""

    character: BrpCharacter
    attack: int
    score: Number
    # The lowest goes first: whether it must come last, then its score and DEX, negated.
    standing: tuple[bool, int, int]
    roll_off: tuple[int, ...] = ()


_STANDING = attrgetter("standing")
Squad = list[InitiativeSlot]


def undeclared(scene: Scene[BrpCharacter]) -> list[BrpCharacter]:
    """Those still to declare, in their order. It is empty where the campaign keeps no order."""
    order = Rulebook.of(scene.world).switches.declaration
    waiting = [f for f in scene.members() if not (f.fight.intent or f.fight.led or f.barred("act"))]
    if order == "lowest DEX first":
        return sorted(waiting, key=lambda f: f.attributes.DEX)
    first = "foes" if scene.round % 2 else "party"
    return [] if order == "in any order" else sorted(waiting, key=lambda f: f.fight.side != first)


def roll_initiative(table: BrpTable) -> None:
    # Someone held until a turn begins needs a place in the order to be freed at.
    able = [
        character
        for character in table.members()
        if character.present
        and not character.holds_back
        and (
            not character.barred("act")
            or any(effect.clock.ends_on_turn_of for effect in character.state.effects)
        )
    ]
    slots = _slots(table, [character for character in able if not character.fight.apart])
    slots.sort(key=_STANDING)
    ties = [list(tied) for _, tied in groupby(slots, _STANDING)]
    if contested := [sides for tie in ties if len(tie) > 1 and len(sides := _sides(tie)) > 1]:
        _roll_off(table, contested)
        slots.sort(key=lambda slot: (slot.standing, *map(neg, slot.roll_off)))
    turns = [
        _turn(slot.character.id, slot.attack, slot.score.value, why)
        for slot, why in zip(slots, _explain(slots), strict=True)
    ]
    turns += [Turn(f.id, "move", why="Not engaged") for f in able if f.fight.apart]
    table.encounter.turns = tuple(turns)
    if seen := [(s.character, s.score.value) for s in slots if not s.character.fight.hidden]:
        table.log("initiative", order=seen)
    for character in table.members():
        if not character.state.effects:
            continue
        if character in able:
            forfeit_attack(table, character)
        if character not in able or character.fight.apart:
            # What was to tell on this roll does not wait for a later one.
            character.state.effects = tuple(
                filterfalse(_for_one_initiative, character.state.effects)
            )


def _for_one_initiative(effect: Effect) -> bool:
    ready = effect.once and not effect.clock.waits_for
    return ready and any("initiative" in change.to for change in effect.changes)


def _explain(slots: list[InitiativeSlot]) -> list[str]:
    level = Counter([slot.standing[:2] for slot in slots])
    whys = []
    for slot in slots:
        why = str(slot.score)
        if slot.standing[0]:
            why += f"; last, for lack of STR for the {slot.character.in_hand.name.lower()}"
        if level[slot.standing[:2]] > 1:
            why += f"; tied, so DEX {slot.character.attributes.DEX} counts"
        if slot.roll_off:
            why += f", then a roll-off: {', '.join(map(str, slot.roll_off))}"
        whys.append(why)
    return whys


def _strikes_last(character: BrpCharacter) -> bool:
    return character.too_weak_for(character.in_hand) and not character.fight.spell


def forfeit_attack(table: BrpTable, character: BrpCharacter) -> None:
    """One lost attack costs a Master one of the turns to come, and not the whole round."""
    if not (table.running and character.effect(NO_ATTACK)):
        return
    order = table.encounter.turns
    coming = [turn for turn in order if turn.who == character.id and not (turn.begun or turn.done)]
    if len(coming) > 1:
        character.shed(NO_ATTACK)
        table.encounter.turns = tuple(turn for turn in order if turn is not coming[0])
        table.log("loses_attack", character)


def _slots(table: BrpTable, engaged: list[BrpCharacter]) -> list[InitiativeSlot]:
    squads: dict[str, list[BrpCharacter]] = {}
    for character in engaged:
        squads.setdefault(character.fight.squad or character.id, []).append(character)
    changes = {
        one.id: changes_in_play(table, Occasion(one), "initiative") if one.held else NO_CHANGES
        for one in engaged
    }
    rolls = [(squad[0], _roll(squad, changes[squad[0].id])) for squad in squads.values()]
    slots = []
    for squad, rolled in zip(squads.values(), table.roll_all("initiative", rolls), strict=True):
        for character in squad:
            first = score = character.initiative(rolled.outcome, changes[character.id])
            if spell := character.fight.spell:
                first = score = first.plus(-spell.level, "for the spell’s level")
            last, dexterity = _strikes_last(character), character.kit.dexterity
            for made in range(character.fight.attacks_declared):
                if made:
                    delay = character.rules.constants.further_attack_initiative
                    score = first.plus(made * delay, f"{ordinal(made + 1)} attack")
                slots.append(
                    InitiativeSlot(character, made + 1, score, (last, -score.value, -dexterity))
                )
            if character.fight.attacks_declared == 1 and (rule := later_attack(character)):
                score = first.plus(-rule.after, rule.weapon.lower())
                slots.append(InitiativeSlot(character, 2, score, (last, -score.value, -dexterity)))
    return slots


def _roll(squad: list[BrpCharacter], changes: Changes) -> Total:
    what = "the squad’s initiative" if len(squad) > 1 else "initiative"
    return Total(what, _D10, lambda _: squad[0].initiative_terms(changes))


def _sides(tie: list[InitiativeSlot]) -> list[Squad]:
    squads: dict[str, Squad] = {}
    for slot in tie:
        squads.setdefault(slot.character.fight.squad or slot.character.id, []).append(slot)
    return list(squads.values())


def _roll_off(table: BrpTable, ties: list[list[Squad]]) -> None:
    """Rolls a D10 for each side of each tie, again and again for those still level."""
    while ties:
        rolls = [
            (squad[0].character, Total("a roll-off", _D10, _tied_with(tie, squad)))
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
                    slot.roll_off += (die,)
            still_level += [level for level in by_die.values() if len(level) > 1]
        ties = still_level


def _tied_with(tie: list[Squad], own: Squad) -> Callable[[int | None], str]:
    return lambda _: (
        "Level on initiative and DEX with "
        + ", ".join(squad[0].character.name for squad in tie if squad is not own)
    )


def reschedule(
    table: BrpTable,
    character: BrpCharacter,
    own: list[Turn],
    attacks: int,
    *,
    halve: bool,
    later: int = 0,
) -> None:
    """Fits a late declaration into the order. A moved turn goes after any that it ties with."""
    first = Number.of(own[0].score or 0, "").plus(-later, "for the spell’s level")
    first = first.halved("called shot") if halve and first.value > 0 else first
    spent = sum(turn.done for turn in own)
    kept = spent if halve or later else max(spent, min(attacks, len(own)))
    order = [turn for turn in table.encounter.turns if turn not in own[kept:]]
    delay = character.rules.constants.further_attack_initiative

    def rank(who: str, score: int | None) -> tuple[bool, int]:
        return _strikes_last(table.character(who)), -(score or 0)

    for made in range(kept, attacks):
        score = first.plus(made * delay, f"{ordinal(made + 1)} attack")
        ahead = (
            index + 1
            for index, turn in enumerate(order)
            if turn.phase == "act"
            and (turn.done or rank(turn.who, turn.score) <= rank(character.id, score.value))
        )
        turn = _turn(character.id, made + 1, score.value, str(score))
        order.insert(max(ahead, default=0), turn)
    table.encounter.turns = tuple(order)


def _turn(who: str, attack: int, score: int, why: str) -> Turn:
    note = ("", "2nd", "3rd")[attack - 1] if attack <= 3 else f"{attack}th"
    return Turn(who, "act", note, score, why)


def arrive(table: BrpTable, character: BrpCharacter) -> None:
    """Before initiative a latecomer joins in; after it, they come on last and fight next round."""
    if table.encounter.phase != "declare":
        why = "Arrives now, and fights from the next round"
        table.encounter.turns += (Turn(character.id, "move", "arrives", why=why),)
