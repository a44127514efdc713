"""Party's log, with the result of each episode in its place among the lines."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from weregild.core.chronicle.nights import night, night_ids
from weregild.core.episodes.kinds import kind_of
from weregild.core.state.records import Episode
from weregild.core.state.scene import NO_ENCOUNTER, Scene
from weregild.core.text import Span
from weregild.service.journal import LoggedLine
from weregild.ui.board.log import LogView, Paragraph
from weregild.ui.session import Session

# Older episodes are the chronicle's to tell.
_NIGHTS = 2


@dataclass(frozen=True)
class Result(Paragraph):
    episode: str = ""


class PartyLog(LogView):
    def __init__(self, session: Session) -> None:
        super().__init__(session, lambda: NO_ENCOUNTER, dated=True)
        # Each with the record that it was worked out from, since every key would ask again.
        self._told: dict[str, tuple[Episode, int, Result]] = {}

    @property
    def whole_latest(self) -> Paragraph:
        """The newest action from its first moment on, where the log has a row for each."""
        entry = self.latest.entry
        rows = [row for row in reversed(self.rows) if entry and row.entry == entry]
        return replace(
            self.latest,
            brief=tuple(line for row in rows for line in row.brief),
            sentences=tuple(line for row in rows for line in row.sentences),
        )

    def by_moment(self, lines: list[LoggedLine]) -> list[Paragraph]:
        rows = super().by_moment(lines)
        for ended, result in sorted(self._results(), key=lambda pair: -pair[0]):
            older = (n for n, row in enumerate(rows) if row.entry and row.entry <= ended)
            place = next(older, len(rows))
            if place < len(rows) or not self.more:
                rows.insert(place, result)
        return rows

    def _results(self) -> Iterator[tuple[int, Result]]:
        """Each with the journal entry of its last line."""
        world, journal = self._session.campaign.world, self._session.campaign.journal
        marks = (mark for key in night_ids(world)[-_NIGHTS:] for mark in night(world, key).marks)
        for key in {m.episode for m in marks if m.topic == "episode" and not m.goes_on}:
            scene = Scene(world, key)
            if world.has_episode(key) and scene.episode.stage == "finished":
                if self._told.get(key, (None,))[0] is not scene.episode:
                    last = max((logged.entry for logged in journal.log(key, 1)), default=0)
                    self._told[key] = scene.episode, last, _result(scene)
                yield self._told[key][1:]


def _result(scene: Scene) -> Result:
    how, name = kind_of(scene).outcome(scene), Span(f"{scene.episode.name}: ", "warn")
    short = (name, Span(how.partition(". ")[0].rstrip(".") + "."))
    return Result(short, sentences=((name, Span(how)),), episode=scene.encounter_id)
