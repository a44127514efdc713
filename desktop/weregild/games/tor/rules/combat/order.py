"""The round: volleys, stances, engagement, the Company's turns and then the foes'."""

from dataclasses import replace

from weregild.core.episodes.turns import finish_turn
from weregild.core.state.records import Turn
from weregild.core.traits.steps import react
from weregild.games.tor.rules.character import FIRE, KNOCKBACK, TorCharacter, TorTable
from weregild.games.tor.rules.combat import foe_turns, knockback
from weregild.games.tor.rules.combat.engagement import (
    TorScene,
    active,
    engaged_with,
    in_close_combat,
    loosen_holds,
    pair_off,
    stance_rank,
)
from weregild.games.tor.rules.oddities import ReachAnyStance, hook
from weregild.games.tor.rules.steps import usable

RALLIED = "rallied"


def open_phase(table: TorTable) -> bool:
    encounter = table.encounter
    if encounter.phase == "opening":
        return encounter.round == 1
    if encounter.phase == "stances":
        _begin_round(table)
        return True
    if encounter.phase == "engage":
        # It waits even with nobody to pair, so that the same presses lead into every round.
        pair_off(table)
        return True
    if encounter.phase == "company":
        turns = [
            Turn(hero.id, "company", note, stance_rank(hero), hero.fight.stance)
            for hero in _due_a_turn(table, party=True)
            for note in foe_turns.notes(hero)
        ]
    else:
        turns = _foes_turns(table)
    encounter.turns += tuple(sorted(turns, key=lambda turn: turn.score or 0))
    return False


def _foes_turns(table: TorTable) -> list[Turn]:
    """The GM hears of a foe that can do nothing, but not again in each round that it lasts."""
    turns: list[Turn] = []
    untold = []
    for foe in _due_a_turn(table, party=False):
        if (facing := engaged_with(table, foe)) or _acts_unengaged(foe):
            turns += foe_turns.plan(foe, facing)
            foe.fight.idle = False
        elif not (foe.fight.idle or foe.fight.hidden or foe.barred("act")):
            untold.append(foe)
            foe.fight.idle = True
    if untold and active(table, party=True):
        table.log("foes_idle", foes=untold, secret=True)
    return turns


def _due_a_turn(scene: TorScene, *, party: bool) -> list[TorCharacter]:
    """A turn that is lost anyway, as to surprise, must not pay for a Knockback."""
    return [f for f in active(scene, party=party) if not (f.effect(KNOCKBACK) and f.barred("act"))]


def _acts_unengaged(foe: TorCharacter) -> bool:
    if usable(foe) or hook(foe, ReachAnyStance):
        return True
    return not in_close_combat(foe) and any(arm.ranged for arm in foe.arms)


def resort(table: TorTable) -> None:
    """Puts the remaining turns back in order after a change of stance or of pairing."""
    foe_turns.retime(table)
    encounter = table.encounter
    if encounter.phase == "company":
        turns = [
            turn
            if turn.done
            else replace(
                turn, score=stance_rank(f := table.character(turn.who)), why=f.fight.stance
            )
            for turn in encounter.turns
        ]
        encounter.turns = tuple(sorted(turns, key=lambda turn: (not turn.done, turn.score or 0)))


def may_go_now(scene: TorScene, who: str) -> Turn | None:
    """This combatant's turn, if it ties with the one being taken: such ties are a free choice."""
    now = scene.encounter.turn if scene.running else None
    turn = _next_turn(scene, who) if now else None
    if not (now and turn) or scene.character(who).barred("act") or _owes_recovery(scene, turn):
        return None
    return turn if turn.score == now.score else foe_turns.brought_forward(scene, turn, now)


def _next_turn(scene: TorScene, who: str) -> Turn | None:
    phase = scene.encounter.phase
    own = (t for t in scene.encounter.turns if t.who == who and t.phase == phase and not t.done)
    return next(own, None)


def _owes_recovery(scene: TorScene, turn: Turn) -> bool:
    return not turn.begun and any(
        e.kind == KNOCKBACK and e.clock.waits_for for e in scene.character(turn.who).state.effects
    )


def take_turn(table: TorTable, character: TorCharacter) -> None:
    """Brings the character's turn to the front, or has the GM insist."""
    mine = may_go_now(table, character.id)
    if mine is None:
        table.insist(f"It is not {character.name}’s turn")
        return
    taken = _next_turn(table, character.id)
    turns = [turn for turn in table.encounter.turns if turn is not taken]
    done = [turn for turn in turns if turn.done]
    table.encounter.turns = (*done, mine, *(turn for turn in turns if not turn.done))


def end_turn(table: TorTable, character: TorCharacter) -> None:
    finish_turn(table, character)
    foe_turns.retime(table)


def start_volley(table: TorTable) -> None:
    _new_breath(table)
    shooters = [
        (character, party)
        for party in (True, False)
        for character in _due_a_turn(table, party=party)
        if any(arm.ranged and arm.name != "Thrown stone" for arm in character.arms)
    ]
    table.encounter.turns = tuple(
        Turn(f.id, "opening", "", int(not party), "Opening volley") for f, party in shooters
    )


def _new_breath(table: TorTable) -> None:
    """Clears what lasts for one round or one volley."""
    for character in table.members():
        character.fight.knocked_back = character.fight.shot = False
        character.fight.spent_out = not character.points
        if character.present:
            character.break_rest()
        if character.effect(KNOCKBACK):
            knockback.carry_over(table, character)


def _begin_round(table: TorTable) -> None:
    encounter = table.encounter
    encounter.turns = ()
    encounter.circumstances = tuple(c for c in encounter.circumstances if c != RALLIED)
    _new_breath(table)
    loosen_holds(table)
    for character in table.members():
        if character.beaten:
            continue
        gear = character.gear()
        held = character.held_with(gear)
        if "stances" in held.events or "stances" in held.reminders:
            torch = any(other.effect(FIRE) for other in engaged_with(table, character))
            react(table, "stances", character, words=("facing_fire",) * torch, gear=gear)
        character.fight.spent_out = not character.points
