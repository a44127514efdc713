"""The board as rows, on which dragging changes stances and pairings."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QEvent, QPoint, QRect, Qt
from PySide6.QtGui import QHelpEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QApplication, QToolTip

from weregild.core.commands.command import Command
from weregild.games.tor.rules.character import TorCharacter
from weregild.games.tor.rules.combat.engagement import TorScene
from weregild.games.tor.rules.commands.positions import Engage, SetStance, StandBack
from weregild.games.tor.rules.records import STANCES, Stance
from weregild.games.tor.ui.battle_drawing import Grid, draw_line, health_bar
from weregild.games.tor.ui.battle_lines import OUT, STANDING_BACK, Line, Token, lines_of
from weregild.ui.board.field import Field, FieldList, Hit, Looks
from weregild.ui.board.order import Header
from weregild.ui.session import Session
from weregild.ui.theme import colour
from weregild.ui.widgets import paint
from weregild.ui.widgets.basics import column


class _Lines(FieldList[Line]):
    steady = True

    def __init__(self, field: Field, session: Session) -> None:
        super().__init__("Stances and engagements", field)
        self._session = session
        self.grid = Grid(self.width())
        self._pressed: QPoint | None = None
        self._dragged: TorCharacter | None = None
        # The combatant or the place on which the drag would land.
        self._aim: str | None = None

    def cells(self, rect: QRect) -> list[QRect]:
        stance, pitch = self.grid.stance_width, self.grid.pitch
        lefts = (8, stance + 9, stance + pitch + 9)
        return [QRect(left, rect.top(), pitch, rect.height()) for left in lefts]

    def show_lines(self, lines: Sequence[Line]) -> None:
        heights = list(map(self.row_height, self.rows))
        self.source.show_rows(lines)
        self._fit(heights)
        current = (n for n, line in enumerate(lines) if any(t.current for t in line.tokens))
        self.select(next(current, None))
        for number, line in enumerate(lines):
            if any(token.pointed for token in line.tokens):
                self.scrollTo(self.source.index(number))

    def _fit(self, heights: list[int]) -> None:
        was = self.grid
        self.grid = Grid(self.viewport().width()).fitted(self.rows, self.viewport().height())
        if self.grid != was or heights != list(map(self.row_height, self.rows)):
            self.doItemsLayout()
            self.field.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit(list(map(self.row_height, self.rows)))

    def row_height(self, row: Line) -> int:
        return self.grid.height(row)

    def paint_row(self, painter: QPainter, rect: QRect, row: Line, current: bool) -> None:
        draw = partial(draw_line, line=row, grid=self.grid, aim=self._aim)
        paint.kept(painter, rect, (row, self.grid.width, self._aim), draw)

    def placed(self) -> list[tuple[Token, QRect]]:
        return [
            (token, place.translated(self.visualRect(self.source.index(number)).topLeft()))
            for number, line in enumerate(self.rows)
            for token, place in zip(line.tokens, self.grid.places(line), strict=True)
        ]

    def _token_at(self, point: QPoint) -> tuple[Token, QRect] | None:
        return next((pair for pair in self.placed() if pair[1].contains(point)), None)

    def hit(self, point: QPoint) -> Hit | None:
        if found := self._token_at(point):
            return Hit(found[0].look.who, health_bar(found[1]).contains(point))
        return None

    def selected_spot(self) -> QPoint:
        return next((place.center() for token, place in self.placed() if token.current), QPoint())

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            found = self._token_at(event.pos())
            QToolTip.showText(event.globalPos(), found[0].tip if found else "", self)
            return True
        return super().viewportEvent(event)

    def stance_zones(self) -> dict[Stance, QRect]:
        """While a hero is dragged, these cover the first column: a stance may have no line."""
        height = self.viewport().height() // len(STANCES)
        return {
            stance: QRect(0, number * height, self.grid.stance_width - 2, height - 3)
            for number, stance in enumerate(STANCES)
        }

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not (self._dragged and self._dragged.of_the_party):
            return
        with QPainter(self.viewport()) as painter:
            painter.fillRect(0, 0, self.grid.stance_width, self.height(), colour("card"))
            for stance, zone in self.stance_zones().items():
                aimed = stance == self._aim
                paint.box(
                    painter, zone, "acting" if aimed else "hover", "accent" if aimed else None
                )
                paint.text(painter, zone, stance, scale=0.95, bold=True, align=paint.CENTRE)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._pressed = event.position().toPoint()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pressed is None:
            return
        moved = (event.position().toPoint() - self._pressed).manhattanLength()
        hit = self.hit(self._pressed)
        if not self._dragged and hit and moved >= QApplication.startDragDistance():
            self._dragged = self._session.scene.character(hit.who)
            self.setCursor(Qt.CursorShape.ClosedHandCursor)
        if self._dragged:
            match self._drop(self._dragged, event):
                case Engage(other=aim) | SetStance(stance=aim):
                    self._aim = aim
                case command:
                    self._aim = STANDING_BACK if command else None
            self.viewport().update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pressed, dragged = self._pressed, self._dragged
        self._pressed = self._dragged = self._aim = None
        self.unsetCursor()
        if dragged:
            self.viewport().update()
            command = self._drop(dragged, event)
            self._session.select(dragged.id)
            if command:
                self._session.do(command)
        elif pressed:
            self.click(pressed, event.modifiers())

    def _drop(self, dragged: TorCharacter, event: QMouseEvent) -> Command | None:
        """What letting go here would do. With Shift, a new pairing is added to the old."""
        who, point = dragged.id, event.position().toPoint()
        if not (dragged.present and self.viewport().rect().contains(point)):
            return None
        line, found = self.row_at(point), self._token_at(point)
        instead = not event.modifiers() & Qt.KeyboardModifier.ShiftModifier
        if not dragged.of_the_party:
            if line and line.hero:
                # A slip within its own line must not part it from the others whom it faces.
                stays = any(token.look.who == who for token in line.others)
                return None if stays else Engage(who=who, other=line.hero.look.who, instead=instead)
            return StandBack(who=who)
        zones = (stance for stance, zone in self.stance_zones().items() if zone.contains(point))
        stance = next(zones, None)
        if not stance and line and line.place != OUT:
            if found and found[0].look.side == "foes":
                other = found[0].look.who
                faces = who in self._session.scene.character(other).fight.engaged
                return None if faces else Engage(who=who, other=other, instead=instead)
            stance = next((s for s in STANCES if s == line.place), None)
        return SetStance(who=who, stance=stance) if stance else None


class BattleRows(Field):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._looks = Looks()
        self._order: list[str] = []
        self.list = _Lines(self, session)
        header = Header(("Stance", "Hero", "Engaged with"), self.list, self.list.cells)
        self.setLayout(column(header, self.list, gap=0, margin=6))
        self.setFocusProxy(self.list)

    def show_scene(self, scene: TorScene, selection: Sequence[str], pointed: str | None) -> None:
        lines = lines_of(scene, self._looks, selection, pointed)
        self.list.show_lines(lines)
        heroes = [line.hero.look.who for line in lines if line.hero]
        if scene.encounter.phase == "stances":
            # A change of stance must not change who comes next.
            heroes.sort(key=scene.encounter.members.index)
        others = (token.look.who for line in lines for token in line.others)
        self._order = list(dict.fromkeys((*heroes, *others)))

    def reading_order(self) -> list[str]:
        return self._order
