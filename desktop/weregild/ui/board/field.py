"""The part of the board that shows the combatants, which each game lays out its own way."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, replace
from typing import Any, NamedTuple, TypeVar

from PySide6.QtCore import QPoint, QRect, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QMouseEvent

from weregild.core.asking.table import Table
from weregild.core.memo import quick_value
from weregild.core.state.character import Character, Health
from weregild.core.state.records import Turn
from weregild.core.state.scene import Scene
from weregild.core.text import Spans, plain
from weregild.core.traits.amounts import surroundings
from weregild.core.views.card_text import card_text
from weregild.core.views.status_text import chips
from weregild.ui.widgets import paint
from weregild.ui.widgets.basics import Card
from weregild.ui.widgets.lists import RowView


@dataclass(frozen=True)
class Look:
    """How a combatant shows, wherever in the order it stands."""

    who: str
    key: str
    name: str
    side: str
    present: bool
    health: Health
    arms: Spans
    chips: Spans


@quick_value
class Row:
    look: Look
    turn: Turn | None
    acting: bool
    pointed: bool
    _: KW_ONLY
    # One of several who are selected.
    among: bool = False

    @property
    def tip(self) -> str:
        look = self.look
        why = f"Turn: {self.turn.why}" if self.turn else ""
        shown = map(paint.chip_in_full, look.chips)
        return paint.tooltip(look.name, why, *(span.tip for span in look.arms), *shown)

    def __str__(self) -> str:
        look = self.look
        parts: tuple[str, ...] = (look.name, "acting" * self.acting, "selected" * self.among)
        parts += (str(look.health), plain(look.arms))
        return ", ".join(filter(None, (*parts, *(chip.text for chip in look.chips))))


class Looks:
    """Works a combatant's look out again only when its records or its surroundings change."""

    def __init__(self) -> None:
        self._known: dict[str, tuple[tuple[object, ...], Look]] = {}
        self._scene: Scene | None = None
        self._setting: object = None

    def of(self, scene: Scene, character: Character) -> Look:
        if scene is not self._scene:
            self._scene = scene
            if (setting := _setting(scene)) != self._setting:
                self._setting, self._known = setting, {}
        records = (character.sheet, character.state, character.fight)
        known = self._known.get(character.id)
        if known and known[0] == records:
            return known[1]
        look = _look(scene, character)
        # Halfway through an action, more can bear on a figure than the records tell.
        if not isinstance(scene, Table):
            self._known[character.id] = records, look
        return look


def _setting(scene: Scene) -> object:
    """A chip may name a mount, and a figure may follow a trait, the darkness or the round."""
    names = [member.name for member in scene.members()]
    return scene.world.traits, scene.encounter_id, scene.episode.stage, surroundings(scene), names


def _look(scene: Scene, character: Character) -> Look:
    fight = character.fight
    return Look(
        character.id,
        fight.key,
        character.name,
        fight.side,
        character.present,
        character.health,
        () if character.state.dead else card_text(scene.game).arms(scene, character),
        chips(scene, character),
    )


class Field(Card):
    # Who was clicked, whether on the health bar, and with which keys held.
    clicked = Signal(str, bool, Qt.KeyboardModifier)
    opened = Signal(str)
    menu_wanted = Signal(str, QPoint)

    def show_scene(self, scene: Scene[Any], selection: Sequence[str], pointed: str | None) -> None:
        """`pointed` is the combatant that Enter would pick, or whose die is being typed."""
        raise NotImplementedError

    def reading_order(self) -> list[str]:
        """The order in which the arrow keys go through the combatants."""
        raise NotImplementedError


T = TypeVar("T")
R = TypeVar("R", bound=Row)


class Hit(NamedTuple):
    who: str
    on_health: bool


class FieldList(RowView[T]):
    """Passes clicks on to its field, and keys on to the board."""

    def __init__(self, name: str, field: Field) -> None:
        super().__init__(name)
        self.field = field

    def hit(self, point: QPoint) -> Hit | None:
        raise NotImplementedError

    def selected_spot(self) -> QPoint:
        return self.visualRect(self.currentIndex()).center()

    def row_at(self, point: QPoint) -> T | None:
        index = self.indexAt(point)
        return self.rows[index.row()] if index.isValid() else None

    def click(self, point: QPoint, held: Qt.KeyboardModifier) -> None:
        if hit := self.hit(point):
            self.field.clicked.emit(*hit, held)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.ignore()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.click(event.position().toPoint(), event.modifiers())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        pass  # Dragging would move Qt's idea of the selection away from the board's.

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if hit := self.hit(event.position().toPoint()):
            self.field.opened.emit(hit.who)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        by_key = event.reason() == QContextMenuEvent.Reason.Keyboard
        point = self.selected_spot() if by_key else event.pos()
        if hit := self.hit(point):
            self.field.menu_wanted.emit(hit.who, self.viewport().mapToGlobal(point))


class CombatantList(FieldList[R]):
    """One combatant to a row."""

    def health_bar(self, rect: QRect) -> QRect:
        raise NotImplementedError

    def show_rows(self, rows: Sequence[R], selection: Sequence[str]) -> None:
        if selection[1:]:
            rows = [replace(row, among=row.look.who in selection) for row in rows]
        self.source.show_rows(rows)
        mine = [number for number, row in enumerate(rows) if row.look.who in selection[:1]]
        self.select(next((n for n in mine if rows[n].acting), mine[0] if mine else None))
        for number, row in enumerate(rows):
            if row.pointed:
                self.scrollTo(self.source.index(number))

    def hit(self, point: QPoint) -> Hit | None:
        if row := self.row_at(point):
            bar = self.health_bar(self.visualRect(self.indexAt(point)))
            return Hit(row.look.who, bar.contains(point))
        return None
