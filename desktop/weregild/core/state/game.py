"""What a game's campaigns are made of: its records, its rulebook and its bestiary."""

from abc import ABC, abstractmethod
from functools import cached_property
from pathlib import Path
from typing import ClassVar, NamedTuple

from weregild.core.free_dice import FreeDice
from weregild.core.registry import GAMES, Part
from weregild.core.resources import exists, read_toml
from weregild.core.state.model import Fields
from weregild.core.state.records import CharacterState, FightState, Party, Sheet
from weregild.core.state.rulebook import Rulebook
from weregild.core.state.trait import Trait, with_change_ids
from weregild.core.state.vocabulary import Vocabulary


class Phase(NamedTuple):
    id: str
    label: str
    # A phase that most rounds lack is listed only while it lasts.
    rare: bool = False


class Game(ABC):
    id: ClassVar[str]
    round_seconds: ClassVar[int]
    phases: ClassVar[tuple[Phase, ...]]
    words: ClassVar[Vocabulary] = Vocabulary({"virtue": "Virtue"}, {})
    sheet_type: type[Sheet]
    state_type: type[CharacterState]
    fight_state_type: type[FightState] = FightState
    party_type: type[Party] = Party

    @cached_property
    @abstractmethod
    def rulebook(self) -> Rulebook:
        """The shipped tables, constants and switches."""

    @property
    def name(self) -> str:
        return GAMES[self.id].name

    @property
    def folder(self) -> Path:
        return GAMES[self.id].folder

    @cached_property
    def traits(self) -> dict[str, Trait]:
        """Those that ship, by id."""
        paths = (self.folder / "traits.toml", *sorted(self.folder.glob("traits/*.toml")))
        entries = (entry for path in paths if exists(path) for entry in read_toml(path)["traits"])
        return {trait.id: with_change_ids(trait) for trait in map(Trait.model_validate, entries)}

    @cached_property
    def bestiary(self) -> dict[str, Sheet]:
        entries = read_toml(self.folder / "bestiary.toml")
        return {
            f"bestiary-{key}": self.read_sheet({"kind": "template", "automatic": True, **entry})
            for key, entry in entries.items()
        }

    def read_sheet(self, entry: Fields) -> Sheet:
        """Makes a sheet from a shipped file, where gear may be just a name from the tables."""
        return self.sheet_type.model_validate(entry)

    def own_dice(self, rules: Rulebook, text: str) -> FreeDice | None:
        """For the free roller: the game's own dice, if this lower-case text names them."""
        return None


_game = Part[Game]("game")


def load_game(game_id: str) -> Game:
    return _game(GAMES[game_id])
