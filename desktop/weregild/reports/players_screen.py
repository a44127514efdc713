"""What the players' screen shows, which is nothing that the players could not know."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from weregild.core.asking.log import Line
from weregild.core.episodes.kind import Hex
from weregild.core.episodes.kinds import kind_of
from weregild.core.state.character import Character, Health
from weregild.core.state.reckoning import date_words
from weregild.core.state.records import Side, Turn
from weregild.core.state.scene import Scene
from weregild.core.state.world import World
from weregild.core.text import Span, Spans, joined, plain
from weregild.core.views.secrecy import KnownFight, known_fight
from weregild.reports.known import as_known, conditions, heroes

_MOST_SENTENCES = 7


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
    portrait: bytes = field(default=b"", repr=False)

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
class ScreenContent:
    heading: str = ""
    above: str = ""
    coming: str = ""
    tiles: tuple[Tile, ...] = ()
    result: Spans = ()
    spot: Spot | None = None
    # For the GM alone: the names that the players see otherwise, and what they see.
    aliases: dict[str, str] = field(default_factory=dict, compare=False)
    track: tuple[Hex, ...] = ()

    def __str__(self) -> str:
        parts = (self.above, self.heading, self.coming, *map(str, self.tiles), plain(self.result))
        return "\n".join(filter(None, parts))


def showing(
    scene: Scene, actions: Iterable[Sequence[Line]], held: Spot | None = None
) -> ScreenContent:
    """`actions` are the lines of those that stand, newest first; `held` is the last `spot`."""
    if not scene.under_way:
        # Even the name of a prepared encounter would tell what is coming.
        return _party(scene.world)
    fight = known_fight(scene, list(actions)[::-1])
    if not scene.is_fight:
        return _without_turns(fight)
    known = fight.scene
    encounter, phases = known.encounter, {phase.id: phase for phase in scene.game.phases}
    now = encounter.turn
    if scene.encounter.acting not in (None, *encounter.members):
        now = _stand_in(fight, held)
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
            known.world,
            character,
            # Where a game has stances, they are the party's order.
            _with_part(
                fight.chips(character), character.posture * (character.fight.side == "party")
            ),
            acting=bool(now and now.who == character.id),
            spent=character.id in spent,
        )
        for character in dict.fromkeys(character for character, _ in known.order())
        if character.fight.standing != "bench"
    )
    result = _last_result(fight)
    above, phase = f"Round {encounter.round}", phases[encounter.phase].label
    if now is None:
        return ScreenContent(phase, above, "", tiles, result, aliases=fight.aliases)
    following = next((known.character(turn.who) for turn in left[1:] if fight.usable(turn)), None)
    return ScreenContent(
        f"{known.character(now.who).name}’s turn",
        " · ".join(filter(None, (above, phase, now.note))),
        f"Next: {following.name}" if following else "",
        tiles,
        result,
        _spot(known, now),
        fight.aliases,
    )


def _last_result(fight: KnownFight) -> Spans:
    return joined(line.spans for lines in fight.log[-1:] for line in lines[-_MOST_SENTENCES:])


def _without_turns(episode: KnownFight) -> ScreenContent:
    known, kind = episode.scene, kind_of(episode.scene)

    def tile(member: Character) -> Tile:
        found = _with_part(episode.chips(member), kind.role(known, member))
        return _tile(known.world, member, found)

    heading, above, coming, track = kind.on_screen(known)
    tiles = tuple(tile(member) for member in known.members() if member.fight.standing != "bench")
    result = _last_result(episode)
    return ScreenContent(heading, above, coming, tiles, result, None, episode.aliases, track)


def _first_phase(scene: Scene) -> str:
    return next(phase.id for phase in scene.game.phases if not phase.rare)


def _spot(scene: Scene, turn: Turn) -> Spot:
    return Spot(scene.round, turn.who, turn.phase, turn.note)


def _stand_in(fight: KnownFight, held: Spot | None) -> Turn | None:
    """The turn to show during a hidden one: that already showing, or the last, or the next."""
    known = fight.scene
    turns = known.encounter.turns
    able = [turn for turn in turns if not known.character(turn.who).barred("act")]
    choices = (
        *(turn for turn in turns if _spot(known, turn) == held),
        *(turn for turn in reversed(able) if turn.done),
        *(turn for turn in able if fight.usable(turn)),
    )
    return next(iter(choices), None)


def _party(world: World) -> ScreenContent:
    party = [as_known(world, who) for who in heroes(world)]
    tiles = tuple(_tile(world, hero, conditions(world, hero)) for hero in party)
    return ScreenContent("The party", date_words(world), tiles=tiles) if tiles else ScreenContent()


def _with_part(chips: Spans, part: str) -> Spans:
    """A stance or a role goes after whatever ails the character, since a tile has room for few."""
    ills = max((n for n, chip in enumerate(chips, 1) if chip.tone in ("harm", "warn")), default=0)
    return (*chips[:ills], *(Span(part),) * bool(part), *chips[ills:])


def _tile(
    world: World,
    character: Character,
    found: Iterable[Span],
    *,
    acting: bool = False,
    spent: bool = False,
) -> Tile:
    name, side, health = character.name, character.fight.side, character.health
    portrait = world.picture(character.sheet.portrait)
    if not character.present:
        fate = character.fate if character.state.dead else character.fight.standing.capitalize()
        return Tile(name, side, None, fate, out=True, portrait=portrait)
    shown = [Span(chip.text, chip.tone) for chip in found]
    tile = partial(Tile, name, side, acting=acting, spent=spent, portrait=portrait)
    if side == "party":
        return tile(health, health.caption or f"{health.now} / {health.most}", tuple(shown))
    shown = [chip for chip in shown if chip.text.lower() not in health.words.split()]
    return tile(None, health.words.capitalize(), tuple(shown))
