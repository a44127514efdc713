"""The Company's record."""

from typing import Annotated, Literal, Self, get_args

from pydantic import Field

from weregild.core.state.model import Model, Name, Phrase
from weregild.core.state.records import Party
from weregild.core.state.scene import Scene
from weregild.core.state.world import PARTY

Land = Literal["border", "wild", "dark"]
LANDS: tuple[Land, ...] = get_args(Land)
# The kind of episode that a song is for.
Venture = Literal["council", "fight", "journey"]
SONG_KINDS: dict[Venture, str] = {
    "council": "lay",
    "fight": "song of victory",
    "journey": "walking-song",
}
MOST_SONGS = 60
# The undertakings that go on helping until the next Fellowship Phase.
PONDER_MAPS, STRENGTHEN, MEET_PATRON = "Ponder Maps", "Strengthen Fellowship", "Meet Patron"


class Song(Model):
    name: Name = Field(title="Song")
    venture: Venture = "journey"
    # In this Adventuring Phase.
    sung: bool = False


class Eye(Model):
    # How far Eye Awareness is above its starting value, which follows from the heroes.
    risen: Annotated[int, Field(ge=-999, le=999)] = 0
    land: Land = "wild"
    # The names of those that bear on the Hunt threshold.
    modifiers: Annotated[tuple[Name, ...], Field(max_length=50)] = ()


class Company(Party):
    # The pool's size follows from the heroes, so only what differs from it is kept.
    bonus: int = 0
    spent: int = 0
    patron: Phrase = ""
    haven: Phrase = ""
    songs: Annotated[tuple[Song, ...], Field(max_length=MOST_SONGS)] = ()
    undertaken: tuple[Name, ...] = ()
    eye: Eye = Eye()

    def known(self) -> Self:
        return self.model_copy(update={"eye": Eye()})


def company_of(scene: Scene) -> Company:
    party = scene.world.party()
    assert isinstance(party, Company)
    return party


def alter_company(scene: Scene, **changes: object) -> None:
    if (new := company_of(scene).model_copy(update=changes)) != company_of(scene):
        scene.world.put(PARTY, new)
