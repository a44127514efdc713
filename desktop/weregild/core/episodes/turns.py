"""Rounds, phases and turns, and the time that passes with them."""

from dataclasses import replace

from weregild.core.asking.table import Table
from weregild.core.episodes.fight_rules import fight_rules
from weregild.core.state.character import Character
from weregild.core.state.effects import Effect
from weregild.core.state.records import Encounter, Turn
from weregild.core.traits.steps import everyone_reacts


def begin_round(table: Table) -> None:
    encounter = table.encounter
    encounter.round += 1
    encounter.turns = ()
    for character in table.members():
        if character.state.effects:
            _wake(character, "round")
    everyone_reacts(table, "round_start")
    _open_phase(table, 0)


def advance(table: Table) -> None:
    """Ends the turn being taken, or the phase if nobody is acting."""
    encounter = table.encounter
    if (index := encounter.turn_index()) is None:
        _next_phase(table)
    else:
        _end(encounter, index)


def finish_turn(table: Table, character: Character) -> None:
    """Passes the turn, if it is this character's."""
    if table.running:
        encounter = table.encounter
        index = encounter.turn_index()
        if index is not None and encounter.turns[index].who == character.id:
            _end(encounter, index)


def settle(table: Table) -> Turn | None:
    """Moves on past the fallen and past empty phases, to the turn that must be taken next."""
    rules = fight_rules(table.game)
    while table.running:
        table.beat += 1
        _release(table)
        rules.untangle(table)
        encounter = table.encounter
        if (index := encounter.turn_index()) is None:
            if encounter.waits:
                break
            _next_phase(table)
            continue
        turn = encounter.turns[index]
        character = table.character(turn.who)
        if not turn.begun:
            _put(encounter, index, turn := turn.marked(begun=True, done=False))
            order = encounter.turns
            _begin_turn(table, character)
            if encounter.turns is not order:  # Something fell due and changed the order.
                continue
        if barred := character.barred("act"):
            if not character.beaten and not turn.note:
                table.log(
                    "loses_turn", character, reason=barred, secret=_secretly_barred(character)
                )
        elif not rules.idle(table, turn):
            return turn
        _end(encounter, index)
    return None


def expire(table: Table, character: Character, effect: Effect) -> None:
    effects = list(character.state.effects)
    if effect not in effects:  # Something that fell due just before has ended it.
        return
    table.beat += 1
    effects.remove(effect)
    character.state.effects = tuple(effects)
    if effect.clock.due:
        fight_rules(table.game).falls_due(table, character, effect)
    elif not effect.kind:
        table.log("condition_ends", character, name=effect.label, secret=effect.secret)


def pass_time(table: Table, characters: list[Character], seconds: int) -> None:
    for character in characters:
        if not character.state.effects:
            continue
        character.state.effects = tuple(
            [
                e
                if e.clock.seconds is None
                or e.clock.waits_for
                or (e.clock.counts_down and not character.present)
                else e.with_time(e.clock.seconds - seconds)
                for e in character.state.effects
            ]
        )
        for effect in character.state.effects:
            if effect.clock.seconds is not None and effect.clock.seconds <= 0:
                expire(table, character, effect)


def _release(table: Table) -> None:
    """Ends what was held in place by someone who is now out of the fight."""
    members = table.encounter.members
    for character in table.members():
        if not character.state.effects:
            continue
        for effect in character.state.effects:
            source = effect.source
            if source and (source not in members or table.character(source).beaten):
                character.drop(effect)
                table.log("condition_ends", character, name=effect.label, secret=effect.secret)


def _secretly_barred(character: Character) -> bool:
    return any(effect.secret and effect.bars for effect in character.state.effects)


def _put(encounter: Encounter, index: int, turn: Turn) -> None:
    order = list(encounter.turns)
    order[index] = turn
    encounter.turns = tuple(order)


def _end(encounter: Encounter, index: int) -> None:
    turn = encounter.turns[index]
    _put(encounter, index, turn.marked(begun=turn.begun, done=True))


def _open_phase(table: Table, index: int) -> None:
    table.beat += 1
    table.encounter.phase = table.game.phases[index].id
    table.encounter.waits = fight_rules(table.game).open_phase(table)


def _next_phase(table: Table) -> None:
    ids = [phase.id for phase in table.game.phases]
    following = ids.index(table.encounter.phase) + 1
    if following < len(ids):
        _open_phase(table, following)
        return
    everyone_reacts(table, "round_end")
    # Someone who left for another fight keeps that fight's time.
    here = [
        character
        for character in table.members()
        if character.fight.standing == "fighting"
        or not table.world.running_fight_of(character.id, table.encounter_id)
    ]
    pass_time(table, here, table.game.round_seconds)
    for character in table.members():
        character.fight.intent = ""
    begin_round(table)


def _wake(character: Character, moment: str) -> None:
    for effect in character.state.effects:
        if effect.clock.waits_for == moment:
            character.drop(effect)
            character.suffer(replace(effect, clock=replace(effect.clock, waits_for=None)))


def _begin_turn(table: Table, character: Character) -> None:
    if character.state.effects:
        _wake(character, "turn")
    for member in table.members():
        if not member.state.effects:
            continue
        for effect in member.state.effects:
            if (
                effect.clock.ends_on_turn_of == character.id
                and (effect.clock.seconds or 0) <= table.game.round_seconds
            ):
                expire(table, member, effect)
