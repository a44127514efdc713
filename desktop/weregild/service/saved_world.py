"""The records as the file holds them. Those of finished episodes are parsed only when wanted."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Any, cast

from pydantic_core import from_json

from weregild.core.episodes.kinds import kinds_of
from weregild.core.state.game import Game
from weregild.core.state.records import Episode, Record, Sheet
from weregild.core.state.scene import Scene
from weregild.core.state.world import Key, Shelf, World


class SavedWorld(World):
    def __init__(
        self,
        game: Game,
        rows: Iterable[tuple[str, str, str]],
        parse: Callable[[str, str], Record],
        read_picture: Callable[[str], bytes],
    ) -> None:
        super().__init__(game)
        self._parse, self._read_picture = parse, read_picture
        self._pictures: dict[str, bytes] = {}
        self._scenes: dict[str, Scene[Any]] = {}
        # One key press asks for these many times.
        self._running: list[str] | None = None
        self._sheets: dict[tuple[bool, str], dict[str, Sheet]] = {}
        self._unread = {cast(Key, (shelf, name)): text for shelf, name, text in rows}
        self._shelves: dict[Shelf, dict[str, None]] = defaultdict(dict)
        for shelf, name in self._unread:
            self._shelves[shelf][name] = None
        # Damage to anything that is still in play is found now, and not at the table.
        for who in self.ids("sheet"):
            if not from_json(self._unread["sheet", who], cache_strings="keys")["home"]:
                self.peek(("sheet", who))
                self.peek(("condition", who))
        for key, episode in self.episodes().items():
            self._read_episode(key, episode)
        self.party()
        self.calendar()
        _ = self.rules

    def _read_episode(self, key: str, episode: Episode) -> None:
        for needed in kinds_of(self.game)[episode.kind].in_play(key, episode):
            self.peek(needed)

    def scene(self, encounter: str) -> Scene[Any]:
        """For reading only. One key press asks for it many times."""
        if encounter not in self._scenes:
            self._scenes[encounter] = Scene(self, encounter)
        return self._scenes[encounter]

    def sheets(self, *, archived_too: bool = False, foes_of: str = "") -> dict[str, Sheet]:
        if (key := (archived_too, foes_of)) not in self._sheets:
            self._sheets[key] = super().sheets(archived_too=archived_too, foes_of=foes_of)
        return self._sheets[key].copy()

    def running_fights(self) -> list[str]:
        if self._running is None:
            fights = self.encounters().items()
            self._running = [key for key, fight in fights if fight.stage == "running"]
        return self._running

    def picture(self, digest: str) -> bytes:
        if digest and not self._pictures.get(digest):
            self._pictures[digest] = self._read_picture(digest)
        return self._pictures.get(digest, b"")

    def read_all(self) -> None:
        for key in list(self._unread):
            self.peek(key)

    def holds(self, key: Key) -> bool:
        return key[1] in self._shelves[key[0]]

    def peek(self, key: Key) -> Record | None:
        if key in self._unread:
            self._records[key] = self._parse(key[0], self._unread[key])
            del self._unread[key]
        return self._records.get(key)

    def put(self, key: Key, record: Record | None) -> None:
        super().put(key, record)
        self._scenes.clear()
        if key[0] == "encounter":
            self._running = None
        if key[0] in ("encounter", "sheet"):
            self._sheets.clear()
        self._unread.pop(key, None)
        if record is None:
            self._shelves[key[0]].pop(key[1], None)
        else:
            self._shelves[key[0]][key[1]] = None
        if isinstance(record, Episode):
            self._read_episode(key[1], record)

    def ids(self, shelf: Shelf) -> list[str]:
        return list(self._shelves[shelf])

    def is_read(self, key: Key) -> bool:
        return key not in self._unread
