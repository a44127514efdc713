"""The window that the players see."""

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QGuiApplication, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from weregild.core.state.scene import Scene
from weregild.reports.players_screen import ScreenContent, showing
from weregild.service.journal import standing_actions
from weregild.ui.players.drawing import draw
from weregild.ui.session import Session
from weregild.ui.theme import colour

# Enough of the log to find the last public result behind many secret ones.
_TAIL = 120
_LATER_MS = 30


class PlayersWindow(QWidget):
    # It was put up, closed or blanked, or names someone otherwise.
    changed = Signal()

    def __init__(self, main: QWidget) -> None:
        # With a parent it would lie over the GM's window, and be minimised with it.
        super().__init__(None, Qt.WindowType.Window | Qt.WindowType.WindowDoesNotAcceptFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.setWindowTitle("Weregild – Players’ screen")
        self.setAccessibleName("Players’ screen")
        self.setWindowIcon(main.windowIcon())
        self.setMinimumSize(320, 180)
        self._main = main
        self._state: object = None
        self.shown = ScreenContent()
        self.blank = False
        app = QGuiApplication.instance()
        assert isinstance(app, QGuiApplication)
        for plugged in (app.screenAdded, app.screenRemoved):
            plugged.connect(self._screens_changed, Qt.ConnectionType.QueuedConnection)

    def put_up(self) -> None:
        """Fills a second monitor if there is one, and is otherwise a window to drag."""
        here = self._main.screen()
        other = next((screen for screen in QGuiApplication.screens() if screen is not here), None)
        self.hide()
        self.setWindowState(Qt.WindowState.WindowNoState)
        self.setScreen(other or here)
        if other:
            self.setGeometry(other.geometry())
            # Not showFullScreen, which also takes the keyboard.
            self.setWindowState(Qt.WindowState.WindowFullScreen)
        else:
            room = here.availableGeometry()
            self.resize(room.width() * 2 // 5, room.width() * 9 // 40)
            self.move(room.right() - self.width(), room.center().y() - self.height() // 4)
        self.show()
        self.changed.emit()

    def _screens_changed(self) -> None:
        if self.isVisible():
            self.put_up()

    def follow(self, session: Session | None) -> None:
        """Shows the saved state: an unfinished action may yet be taken back."""
        journal = session.campaign.journal if session else None
        state = (
            session and journal and (journal, session.encounter, journal.undoable, journal.redoable)
        )
        if state == self._state:
            return
        self._state = state
        shown = ScreenContent()
        if session and journal:
            scene = Scene(journal.world, session.encounter)
            log = journal.log(session.encounter, _TAIL) if scene.under_way else []
            # The oldest may have lost its start, and with it the sign that it was secret.
            whole = standing_actions(log)[len(log) == _TAIL :]
            shown = showing(scene, reversed(whole), self.shown.spot)
        if (shown, shown.aliases) != (self.shown, self.shown.aliases):
            self.shown = shown
            # The GM's own window is painted first.
            QTimer.singleShot(_LATER_MS, self, self.update)
            self._tell()

    def toggle_blank(self) -> None:
        self.blank = not self.blank
        self.update()
        self._tell()

    def _tell(self) -> None:
        self.setAccessibleDescription("" if self.blank else str(self.shown))
        self.changed.emit()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def closeEvent(self, event: QCloseEvent) -> None:
        self.hide()
        # Play goes on unwatched, so the turn that was showing must not stand in for a hidden one.
        self._state, self.shown = None, ScreenContent()
        self.changed.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), Qt.GlobalColor.black if self.blank else colour("window"))
            if not self.blank:
                draw(painter, self.size(), self.shown)
