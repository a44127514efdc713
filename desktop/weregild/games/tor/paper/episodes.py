"""The tables of a journey's page, and of a Fellowship Phase's."""

from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter

from weregild.games.tor.rules.combat.engagement import TorScene
from weregild.games.tor.rules.dice import BEST
from weregild.games.tor.rules.journey import events, march
from weregild.games.tor.rules.journey.record import Journey, season_of
from weregild.games.tor.rules.journey.route import with_starts
from weregild.games.tor.rules.phase.record import FellowshipPhase, heroes_in
from weregild.games.tor.rules.rulebook import Rulebook
from weregild.reports.handout import Row, Table, boxes, strong
from weregild.reports.pieces import Track, listed


def tables(scene: TorScene) -> Iterator[Table]:
    episode = scene.episode
    if isinstance(episode, FellowshipPhase):
        yield _points(scene, episode)
    elif isinstance(episode, Journey):
        yield _route(scene, episode)
        if episode.stage != "finished":
            yield _events(scene)


def _points(scene: TorScene, phase: FellowshipPhase) -> Table:
    rows = [
        Row((strong(one.name), str(one.hero.skill_points), str(one.hero.adventure_points)))
        for one in heroes_in(scene)
    ]
    title = "Points left" if phase.stage == "finished" else "Points to spend"
    return Table(title, ("Hero", "Skill points", "Adventure points"), rows)


def _route(scene: TorScene, journey: Journey) -> Table:
    """With a box for each hex, for as long as any may be still to cross."""
    rows = []
    for first, leg in with_starts(journey.legs):
        last = first + leg.hexes - 1
        crossed = Track("", min(leg.hexes, max(0, journey.hex - first + 1)), leg.hexes, rising=True)
        stops = (stop for stop in journey.stops if first <= stop.hex <= last)
        met = (f"{stop.event} ({'passed' if stop.passed else 'failed'})" for stop in stops)
        hexes = strong(f"{first}{f'–{last}' * (last > first)}")
        ahead = [boxes(crossed)] * (journey.stage != "finished")
        rows.append(Row((hexes, *ahead, leg.words, listed(*met))))
    columns = (
        "Hexes",
        *[""] * (journey.stage != "finished"),
        "Land",
        "Events" * bool(journey.stops),
    )
    pace = listed(season_of(scene), "mounted" * journey.mounted, "forced march" * journey.forced)
    return Table("The route", columns, rows, note=pace.capitalize())


def _events(scene: TorScene) -> Table:
    names, rows = {0: "Eye", BEST: "Gandalf"}, []
    for event, run in groupby(enumerate(events.by_feat(Rulebook.of(scene.world))), itemgetter(1)):
        own = [names.get(face, str(face)) for face, _ in run]
        faces = dict.fromkeys((own[0], own[-1]))
        follows = events.stakes(event, "the hero").removeprefix(f"{event.name}. ")
        rows.append(Row(("–".join(faces), strong(event.name), follows)))
    return Table("On the road", ("Feat", "Event", ""), rows, (10, 22, 68), march.stakes(scene))
