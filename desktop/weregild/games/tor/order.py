"""The round: volleys, stances, engagement, the Company's turns and then the foes'."""

from dataclasses import replace

from weregild.core.numbers import ordinal
from weregild.core.records import Turn
from weregild.core.text import Span
from weregild.games.tor.attack import holds
from weregild.games.tor.engagement import TorScene, active, engaged_with, loosen_holds, pair_off
from weregild.games.tor.fighter import FIRE, KNOCKBACK, TorFighter, TorTable
from weregild.games.tor.records import STANCES
from weregild.games.tor.shadow import terrify

RALLIED = "rallied"
_STANDING_BACK = len(STANCES)


def open_phase(table: TorTable) -> bool:
    encounter = table.encounter
    if encounter.phase == "opening":
        return encounter.round == 1
    if encounter.phase == "stances":
        _begin_round(table)
        return True
    if encounter.phase == "engage":
        return pair_off(table)
    party = encounter.phase == "company"
    fighters = [
        f for f in _due_a_turn(table, party=party) if party or _has_something_to_do(table, f)
    ]
    encounter.turns += tuple(
        turn for f in sorted(fighters, key=lambda f: rank(table, f)) for turn in _turns(table, f)
    )
    return False


def _due_a_turn(scene: TorScene, *, party: bool) -> list[TorFighter]:
    """A turn that is lost anyway, as to surprise, must not pay for a Knockback."""
    return [f for f in active(scene, party=party) if not (f.effect(KNOCKBACK) and f.barred("act"))]


def rank(scene: TorScene, fighter: TorFighter) -> int:
    """A hero acts by stance, and a foe by the earliest stance among its targets."""
    if fighter.of_the_party:
        return STANCES.index(fighter.place.stance)
    facing = engaged_with(scene, fighter)
    if fighter.is_hero or fighter.adversary.might == 1:
        facing = [hero for hero in facing if hero.id == fighter.place.target] or facing
    return min((STANCES.index(hero.place.stance) for hero in facing), default=_STANDING_BACK)


def _has_something_to_do(scene: TorScene, foe: TorFighter) -> bool:
    abilities = any(
        known.mechanic in ("leap", "triumph", "fear", "spells", None) for known in foe.powers
    )
    return bool(engaged_with(scene, foe)) or abilities or any(arm.ranged for arm in foe.arms)


def _turns(scene: TorScene, fighter: TorFighter) -> list[Turn]:
    place = rank(scene, fighter)
    why: str = "Standing back" if place == _STANDING_BACK else STANCES[place]
    why = why if fighter.of_the_party or place == _STANDING_BACK else f"Against {why}"
    count = 1 if fighter.is_hero else fighter.adversary.might
    notes = ("", *(f"{ordinal(number)} attack" for number in range(2, count + 1)))
    return [Turn(fighter.id, scene.encounter.phase, note, place, why) for note in notes]


def resort(table: TorTable) -> None:
    """Puts the Company's remaining turns back in order after a change of stance."""
    encounter = table.encounter
    if encounter.phase == "company":
        turns = [
            turn
            if turn.done
            else replace(turn, score=rank(table, f := table.fighter(turn.who)), why=f.place.stance)
            for turn in encounter.turns
        ]
        encounter.turns = tuple(sorted(turns, key=lambda turn: (not turn.done, turn.score or 0)))


def may_go_now(scene: TorScene, who: str) -> Turn | None:
    """This combatant's turn, if it ties with the one being taken: such ties are a free choice."""
    encounter = scene.encounter
    now = encounter.turn if scene.running else None
    for turn in encounter.turns if now else ():
        if (
            now
            and turn.who == who
            and not turn.done
            and (turn.phase, turn.score) == (now.phase, now.score)
        ):
            return None if scene.fighter(who).barred("act") or _owes_recovery(scene, turn) else turn
    return None


def _owes_recovery(scene: TorScene, turn: Turn) -> bool:
    return not turn.begun and any(
        e.kind == KNOCKBACK and e.waits_for for e in scene.fighter(turn.who).condition.effects
    )


def take_turn(table: TorTable, fighter: TorFighter) -> None:
    """Brings the fighter's turn to the front, or has the GM insist."""
    mine = may_go_now(table, fighter.id)
    if mine is None:
        table.insist(f"It is not {fighter.name}’s turn")
        return
    turns = [turn for turn in table.encounter.turns if turn is not mine]
    done = [turn for turn in turns if turn.done]
    table.encounter.turns = (*done, mine, *(turn for turn in turns if not turn.done))


def start_volley(table: TorTable) -> None:
    _new_breath(table)
    shooters = [
        (fighter, party)
        for party in (True, False)
        for fighter in _due_a_turn(table, party=party)
        if any(arm.ranged and arm.name != "Thrown stone" for arm in fighter.arms)
    ]
    table.encounter.turns = tuple(
        Turn(f.id, "opening", "", int(not party), "Opening volley") for f, party in shooters
    )


def _new_breath(table: TorTable) -> None:
    """Clears what lasts for one round or one volley."""
    for fighter in table.members():
        fighter.place.knocked_back = fighter.place.shot = False
        fighter.place.spent_out = not fighter.points
        if fighter.present:
            fighter.break_rest()
        effects = fighter.condition.effects
        fighter.condition.effects = tuple(e for e in effects if e.kind != KNOCKBACK or e.waits_for)


def _begin_round(table: TorTable) -> None:
    encounter = table.encounter
    encounter.turns = ()
    encounter.circumstances = tuple(c for c in encounter.circumstances if c != RALLIED)
    _new_breath(table)
    loosen_holds(table)
    for fighter in table.members():
        if fighter.beaten or fighter.is_hero:
            continue
        torch = (
            any(other.effect(FIRE) for other in engaged_with(table, fighter))
            if fighter.power("fire")
            else False
        )
        for known, bites in (
            (fighter.power("sunlight"), holds(table, "sunlight")),
            (fighter.power("fire"), torch),
        ):
            if known and bites and fighter.points:
                fighter.lose_points(known.amount)
                table.say(
                    "{} loses {} {}: {}.",
                    fighter,
                    known.amount,
                    fighter.pool_name,
                    known.name,
                    secret=True,
                )
        fighter.place.spent_out = not fighter.points
        if (
            encounter.round == 1
            and not fighter.place.hidden
            and (terror := fighter.power("terror"))
        ):
            table.say("{}: {}.", fighter, Span(terror.name, "warn"))
            terrify(table, fighter, terror)
