"""Each game's parts of the window. Launch loads only those of the board."""

import dataclasses
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from weregild.core.commands.command import Command
from weregild.core.episodes.kinds import kind_of
from weregild.core.registry import Part
from weregild.core.state.records import Sheet
from weregild.core.state.scene import Scene
from weregild.core.text import Spans
from weregild.core.validation import checked
from weregild.ui.board.field import Field
from weregild.ui.board.verbs import Verb
from weregild.ui.session import Session
from weregild.ui.widgets.basics import Button, Card
from weregild.ui.widgets.forms import Ask, Values

if TYPE_CHECKING:
    from weregild.ui.sheets.editor import SheetEditor

SET_UP_KEY = "G"
# A heading, a hint, and the keys to offer with their labels.
Cue = tuple[str, str, Sequence[tuple[str, str]]]


class DowntimeButton(NamedTuple):
    """Something that a game does between fights, with a button on Party."""

    label: str
    # Gets those who are ticked, and the one who is picked. It may refuse.
    run: Callable[[Session, tuple[str, ...], str], object]
    key: str = ""


class Panel(Card):
    """What Prepare shows of the open episode, above its members."""

    def refresh(self) -> None:
        raise NotImplementedError


class EpisodeParts(NamedTuple):
    """What the window shows for one kind of episode. Its widgets are made when first wanted."""

    field: Callable[[Session], Field]
    # What the prompt says while it runs and no question is open.
    cue: Callable[[Scene[Any]], Cue]
    # Its own, whose keys outrank the game's.
    verbs: Sequence[Verb] = ()
    # Opens the form that says what the open one is.
    set_up: Callable[[Session], object] | None = None
    plan: Callable[[Session], Panel] | None = None
    # Beside its name on the board.
    chips: Callable[[Scene[Any]], Spans] = lambda _: ()
    # The label of the button for N.
    next: str = "Next"
    # What the prompt says before it starts.
    ready: Callable[[Scene[Any]], str] = lambda _: "B benches an absent hero."


def _as_asked(session: Session, values: Mapping[str, object]) -> Sheet:
    """For answers that are named as the sheet's fields are."""
    entry = {name: value for name, value in values.items() if name != "count"}
    return checked(session.game.sheet_type, {**entry, "kind": "foe", "automatic": True})


@dataclass(frozen=True)
class BoardParts:
    verbs: Sequence[Verb]
    # Those of a fight.
    field: Callable[[Session], Field]
    cue: Callable[[Scene[Any]], Cue]
    # Those of each other kind of episode, by its id.
    episodes: Mapping[str, EpisodeParts] = dataclasses.field(default_factory=dict)
    # What a click on a health bar starts.
    damage: Callable[[str], Command] | None = None
    # Offers a character's rolls, to be made in the given encounter.
    roll: Callable[[Session, str, str], object] | None = None
    # The figures asked for an improvised foe, and the sheet made from the answers.
    improvised: Sequence[Ask] = ()
    improvise: Callable[[Session, Values], Sheet] = _as_asked
    # The keys, with their meanings, for faces that are not digits.
    dice_keys: Sequence[tuple[str, str]] = ()


@dataclass(frozen=True)
class PageParts:
    wounds: Callable[[Session, str], object] | None
    sheet_editor: Callable[[Session, Sequence[Button]], "SheetEditor"]
    # The guided start for a new hero. Its callback gets the id of the character that it made.
    guide: Callable[[Session, Callable[[str], object]], object] | None = None
    downtime: Sequence[DowntimeButton] = ()
    # What Party says of the party as a whole.
    party: Callable[[Scene[Any]], Spans] = lambda _: ()
    # The labels of the buttons on a hero's sheet that Ctrl+K finds.
    on_sheet: Sequence[str] = ()


board_parts = Part[BoardParts]("board")
page_parts = Part[PageParts]("pages")


def episode_parts(session: Session) -> EpisodeParts | None:
    """Those of the open episode, unless it is a fight."""
    kind = session.scene.episode.kind if session.encounter else ""
    return board_parts(session.game).episodes.get(kind)


def own_verbs(session: Session) -> list[Verb]:
    """Those that only the open episode's kind has."""
    if not (parts := episode_parts(session)):
        return []
    set_up, noun = parts.set_up, kind_of(session.scene).noun
    if not set_up:
        return list(parts.verbs)
    form = Verb(f"Set up the {noun}…", SET_UP_KEY, "fight", lambda s, _: set_up(s), "nobody")
    return [form, *parts.verbs]


def open_wounds(session: Session, who: str) -> None:
    if dialog := page_parts(session.game).wounds:
        dialog(session, who)
