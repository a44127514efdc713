"""What the players' screen shows, which is nothing that the players could not know."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from weregild.core.fighter import Fighter, Health
from weregild.core.log import Line
from weregild.core.notices import chips
from weregild.core.records import Side, Turn
from weregild.core.scene import Scene
from weregild.core.table import RULING
from weregild.core.text import Span, Spans, plain
from weregild.core.world import World
from weregild.reports.aliases import Aliases
from weregild.reports.known import apart, as_players_know_it, conditions, heroes

_MOST_SENTENCES = 7
_MODIFIER = re.compile(r" [+−][0-9]+d?")


@dataclass(frozen=True)
class Tile:
    """One combatant."""

    name: str
    side: Side
    # Only the party's health is given in figures.
    health: Health | None
    words: str
    chips: Spans = ()
    acting: bool = False
    # Has had every turn of this round.
    spent: bool = False
    # Dead, fled or surrendered.
    out: bool = False

    def __str__(self) -> str:
        parts = (self.name, self.words, *(chip.text for chip in self.chips))
        return ", ".join(parts)


class Spot(NamedTuple):
    """A turn, known by what stays the same when it is taken or moved."""

    round: int
    who: str
    phase: str
    note: str


@dataclass(frozen=True)
class Showing:
    heading: str = ""
    above: str = ""
    coming: str = ""
    tiles: tuple[Tile, ...] = ()
    result: Spans = ()
    spot: Spot | None = None

    def __str__(self) -> str:
        parts = (self.above, self.heading, self.coming, *map(str, self.tiles), plain(self.result))
        return "\n".join(filter(None, parts))


def aliases(scene: Scene[Any]) -> Aliases:
    members = scene.members() if scene.running else []
    return Aliases(
        [fighter for fighter in members if _in_sight(fighter)],
        [fighter for fighter in members if not _in_sight(fighter)],
        scene.encounter.labels if members else (),
    )


def showing(
    scene: Scene[Any], actions: Iterable[Sequence[Line]], held: Spot | None = None
) -> Showing:
    """`actions` are the lines of those that stand, newest first; `held` is the last `spot`."""
    if not scene.running:
        # Even the name of a prepared encounter would tell what is coming.
        return _party(scene.world)
    called = aliases(scene)
    known = _without_the_unseen(scene)
    encounter, phases = known.encounter, {phase.id: phase for phase in scene.game.phases}
    now = encounter.turn
    if scene.encounter.acting not in (None, *encounter.members):
        now = _stand_in(known, held)
        # With nobody else to act, a phase of turns would tell of its one hidden actor.
        idle = encounter.phase if phases[encounter.phase].rare else _first_phase(scene)
        encounter.phase = now.phase if now else idle
    reached = list(phases)[: list(phases).index(encounter.phase) + 1]
    encounter.turns = tuple(turn for turn in encounter.turns if turn.phase in reached)
    # Told by position, since the turn that stands in for a hidden one may be over already.
    left = encounter.turns[encounter.turns.index(now) :] if now else ()
    spent = {turn.who for turn in encounter.turns} - {turn.who for turn in left}
    tiles = tuple(
        _tile(
            fighter,
            called.names[fighter.name],
            _told((*_stance(fighter), *chips(known, fighter)), called),
            acting=bool(now and now.who == fighter.id),
            spent=fighter.id in spent,
        )
        for fighter in dict.fromkeys(fighter for fighter, _ in known.order())
    )
    result = next(filter(None, (_public(lines, called) for lines in actions)), ())
    above, phase = f"Round {encounter.round}", phases[encounter.phase].label
    if now is None:
        return Showing(phase, above, "", tiles, result)
    following = next((known.fighter(turn.who) for turn in left[1:] if _usable(known, turn)), None)
    return Showing(
        f"{called.names[known.fighter(now.who).name]}’s turn",
        " · ".join(filter(None, (above, phase, now.note))),
        f"Next: {called.names[following.name]}" if following else "",
        tiles,
        result,
        _spot(known, now),
    )


def _in_sight(fighter: Fighter) -> bool:
    return not fighter.place.hidden and fighter.place.standing != "bench"


def _without_the_unseen(scene: Scene[Any]) -> Scene[Any]:
    known = as_players_know_it(scene)
    encounter = known.encounter
    seen = {fighter.id: fighter for fighter in known.members() if _in_sight(fighter)}
    encounter.members = tuple(seen)
    encounter.turns = tuple(t for t in encounter.turns if t.who in seen and seen[t.who].present)
    return known


def _first_phase(scene: Scene[Any]) -> str:
    return next(phase.id for phase in scene.game.phases if not phase.rare)


def _spot(scene: Scene[Any], turn: Turn) -> Spot:
    return Spot(scene.round, turn.who, turn.phase, turn.note)


def _usable(scene: Scene[Any], turn: Turn) -> bool:
    return not (scene.fighter(turn.who).barred("act") or scene.game.idle(scene, turn))


def _stand_in(known: Scene[Any], held: Spot | None) -> Turn | None:
    """The turn to show during a hidden one: that already showing, or the last, or the next."""
    turns = known.encounter.turns
    able = [turn for turn in turns if not known.fighter(turn.who).barred("act")]
    choices = (
        *(turn for turn in turns if _spot(known, turn) == held),
        *(turn for turn in reversed(able) if turn.done),
        *(turn for turn in able if _usable(known, turn)),
    )
    return next(iter(choices), None)


def _party(world: World) -> Showing:
    scene: Scene[Any] = Scene(world)
    party = [apart(scene, who) for who in heroes(world)]
    tiles = tuple(_tile(hero, hero.name, conditions(world, hero)) for hero in party)
    return Showing("The party" if tiles else "", tiles=tiles)


def _stance(fighter: Fighter) -> Spans:
    """Where a game has stances, they are the party's order."""
    stance = getattr(fighter.place, "stance", "") if fighter.place.side == "party" else ""
    return (Span(stance, "plain"),) * bool(stance)


def _told(found: Spans, called: Aliases) -> Spans:
    """The GM may have named a combatant in a condition or a declaration."""
    return called.retold(tuple(chip for chip in found if False not in called.named_in((chip,))))


def _tile(
    fighter: Fighter, name: str, found: Iterable[Span], *, acting: bool = False, spent: bool = False
) -> Tile:
    side, health = fighter.place.side, fighter.health
    if not fighter.present:
        fate = fighter.fate if fighter.condition.dead else fighter.place.standing.capitalize()
        return Tile(name, side, None, fate, out=True)
    # A muted chip is the GM's bookkeeping, such as the parries made this round.
    shown = [Span(c.text, c.tone) for c in found if not c.secret and c.tone != "muted"]
    if side == "party":
        words = health.caption or f"{health.now} / {health.most}"
        return Tile(name, side, health, words, tuple(shown), acting, spent)
    # From a foe's penalty the players could work out the figures.
    shown = [chip._replace(text=_MODIFIER.sub("", chip.text)) for chip in shown]
    shown = [chip for chip in shown if chip.text.lower() not in health.words.split()]
    return Tile(name, side, None, health.words.capitalize(), tuple(shown), acting, spent)


def _public(lines: Sequence[Line], called: Aliases) -> Spans:
    """An action as the players saw it."""
    named = [called.named_in(tuple(s for s in line.spans if not s.secret)) for line in lines]
    if {True, False} in named:
        return ()  # Even “Beregar takes 4” would tell of a blow from hiding.
    sentences = []
    for line, seen in zip(lines, named, strict=True):
        if False in seen:
            break  # What follows may be that combatant's doing.
        spans = tuple(Span(span.text, span.tone) for span in line.spans if not span.secret)
        if plain(spans).strip() and not (line.secret or plain(spans).startswith(RULING.text)):
            sentences.append(called.retold(spans))
    return tuple(span for spans in sentences[-_MOST_SENTENCES:] for span in (Span(" "), *spans))[1:]
