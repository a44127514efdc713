"""When each of a foe's attacks is made: with the stance of the hero that it is aimed at."""

from functools import lru_cache
from itertools import cycle, islice

from weregild.core.asking.questions import Choice, Option
from weregild.core.memo import altered
from weregild.core.numbers import ordinal
from weregild.core.state.records import Turn
from weregild.games.tor.rules.character import TorCharacter, TorTable
from weregild.games.tor.rules.combat.engagement import (
    TorScene,
    engaged_with,
    in_close_combat,
    stance_rank,
)
from weregild.games.tor.rules.records import STANCES

# A foe's turn has its target's stance as its score, or else this.
STANDING_BACK = len(STANCES)


def _at(turn: Turn, score: int) -> Turn:
    why = "Standing back" if score == STANDING_BACK else f"Against {STANCES[score]}"
    return altered(turn, score=score, why=why)


def notes(character: TorCharacter) -> tuple[str, ...]:
    """What tells apart the turns that Might gives."""
    count = 1 if character.is_hero else character.adversary.might
    return ("", *[f"{ordinal(number)} attack" for number in range(2, count + 1)])


def plan(foe: TorCharacter, facing: list[TorCharacter]) -> tuple[Turn, ...]:
    """One attack stays with its last target, and several go round the heroes that it faces."""
    attacks = notes(foe)
    if len(attacks) == 1:
        facing = [hero for hero in facing if hero.id == foe.fight.target] or facing
    return _spread(foe.id, attacks, *map(stance_rank, facing))


@lru_cache(maxsize=512)
def _spread(who: str, attacks: tuple[str, ...], *stances: int) -> tuple[Turn, ...]:
    scores = sorted(islice(cycle(sorted(stances) or [STANDING_BACK]), len(attacks)))
    return tuple(map(_at, [Turn(who, "foes", note) for note in attacks], scores))


def _to_come(scene: TorScene) -> list[Turn]:
    if not scene.running or scene.encounter.phase != "foes":
        return []
    return [turn for turn in scene.encounter.turns if turn.phase == "foes" and not turn.done]


def stance_under_attack(scene: TorScene, foe: TorCharacter) -> int | None:
    """The score of the turn being taken, if it is this foe's."""
    turn = scene.encounter.turn if scene.running and scene.encounter.phase == "foes" else None
    return turn.score if turn and turn.who == foe.id else None


def brought_forward(scene: TorScene, turn: Turn, now: Turn) -> Turn | None:
    """A foe need not wait if it faces a hero whose stance has already come up."""
    if turn.phase != "foes" or now.score is None:
        return None
    facing = engaged_with(scene, scene.character(turn.who))
    return _at(turn, now.score) if any(stance_rank(h) <= now.score for h in facing) else None


def _reschedule(table: TorTable, own: list[Turn], scores: list[int]) -> None:
    """Moves one foe's turns, and leaves the rest as the GM may have ordered them."""
    order = [turn for turn in table.encounter.turns if turn not in own]
    for turn, score in zip(own, sorted(scores), strict=True):
        ahead = [n for n, t in enumerate(order, 1) if t.done or (t.score or 0) <= score]
        order.insert(max(ahead, default=0), _at(turn, score))
    table.encounter.turns = tuple(order)


def retime(table: TorTable) -> None:
    """Puts off the attacks that were meant for a hero who is no longer there to be attacked."""
    turns = _to_come(table)
    for foe in map(table.character, dict.fromkeys(turn.who for turn in turns)):
        alone = 0 if in_close_combat(foe) else STANDING_BACK
        earliest = min(map(stance_rank, engaged_with(table, foe)), default=alone)
        own = [turn for turn in turns if turn.who == foe.id]
        if any((turn.score or 0) < earliest for turn in own):
            _reschedule(table, own, [max(earliest, turn.score or 0) for turn in own])


def waits_for_stance(table: TorTable, foe: TorCharacter, target: TorCharacter) -> bool:
    """Puts the turn off, if other attacks come before those on this target's stance."""
    now, rank = stance_under_attack(table, foe), stance_rank(target)
    if now is None or rank <= now or not target.of_the_party:
        return False
    turns = _to_come(table)
    sooner = (table.character(t.who) for t in turns if t.who != foe.id and (t.score or 0) < rank)
    first = next((other for other in sooner if not other.barred("act")), None)
    if first is None:
        return False
    stance = target.fight.stance
    options = (
        Option(True, "wait", "Wait", detail=f"It attacks with those against {stance}"),
        Option(False, "now", "Attack now", detail="The log records a ruling"),
    )
    title = f"{target.name} is {stance}, so {first.name} attacks before {foe.name} does"
    if not table.choose(None, "too early", Choice(title, options, "wait")):
        table.log("attacks_early", foe)
        return False
    own = [turn for turn in turns if turn.who == foe.id]
    _reschedule(table, own, [rank, *(turn.score or 0 for turn in own[1:])])
    foe.fight.target = target.id
    table.log("waits_to_attack", foe, target, secret=True)
    return True
