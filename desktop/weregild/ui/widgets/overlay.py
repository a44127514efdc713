"""Dialogs, drawn over the window instead of in windows of their own so that no key goes astray."""

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QShortcutEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractScrollArea,
    QLayout,
    QMenuBar,
    QScrollArea,
    QWidget,
)
from shiboken6 import isValid

from weregild.ui.theme import font, sized
from weregild.ui.widgets import paint
from weregild.ui.widgets.basics import Card, Label, announce, column, row
from weregild.ui.widgets.unfinished import Kept, kept

PAGING = {Qt.Key.Key_PageUp: -1, Qt.Key.Key_PageDown: 1}
# Under this is kept the key of the dialog that was put away with something typed in it.
PUT_AWAY = "dialog"


def turn_page(area: QAbstractScrollArea, event: QKeyEvent) -> None:
    bar = area.verticalScrollBar()
    bar.setValue(bar.value() + PAGING.get(Qt.Key(event.key()), 0) * bar.pageStep() * 9 // 10)


class _Backing(QWidget):
    def heightForWidth(self, width: int) -> int:
        """The least that will do, or a dialog that could shrink to fit would scroll instead."""
        layout = self.layout()
        return layout.minimumHeightForWidth(width) if layout else -1


class _Scroller(QScrollArea):
    """Scrolls a dialog that is too big for the window, and leaves the keys to it."""

    def __init__(self, layout: QLayout) -> None:
        super().__init__(widgetResizable=True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        backing = _Backing()
        backing.setLayout(layout)
        self.setWidget(backing)
        backing.setAutoFillBackground(False)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.ignore()


class Overlay(QWidget):
    dismissed = Signal()
    # A click outside closes only a dialog in which nothing typed would be lost.
    closes_on_click = False
    # Whether cancelling throws away what was typed.
    forgets = True
    # It was filled in from the campaign as it stood, so nothing may be undone behind it.
    bars_undo = False

    def __init__(self, host: QWidget, name: str, width: int, *, top: bool = False) -> None:
        super().__init__(host)
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.card = Card(edge="edge")
        self.card.setMaximumWidth(sized(width))
        middle = row(None, self.card, None)
        middle.setStretch(1, 1000)
        above = max(0, min(70, host.height() - sized(490))) if top else None
        self.scroller = _Scroller(column(above, middle, None, margin=12))
        self.setLayout(column(self.scroller))
        self._host = host
        self._kept: Kept | None = None
        self._came_from = host.window().focusWidget()
        host.installEventFilter(self)

    def open(self, content: QLayout, focus: QWidget | None = None) -> None:
        self.card.setLayout(content)
        if lettered := self._lettered():
            for rival in (*lettered, *self.window().findChildren(QMenuBar)):
                rival.installEventFilter(self)
        self.setGeometry(self._host.rect())
        self.show()
        self.raise_()
        (focus or self).setFocus()

    def _lettered(self) -> list[QAbstractButton]:
        return [b for b in self.findChildren(QAbstractButton) if not b.shortcut().isEmpty()]

    def keep(self, key: str) -> Kept:
        """Where what is typed here waits, until the dialog is dismissed."""
        self._kept = kept(self._host, key)
        return self._kept

    def put_away(self) -> None:
        """Closes a dialog that the GM has not finished with."""
        if self._kept and self._kept.get():
            kept(self._host, PUT_AWAY).put(self._kept.key)
        self._kept = None
        self.dismiss()

    def dismiss(self) -> None:
        if not self.isVisible():
            return
        if self._kept and self.forgets:
            self._kept.forget()
        self._host.removeEventFilter(self)
        if self._came_from and isValid(self._came_from) and self._came_from.isVisible():
            self._came_from.setFocus()
        else:
            (open_overlay(self._host, below=self) or self._host).setFocus()
        self.hide()
        self.dismissed.emit()
        self.deleteLater()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self.setGeometry(self._host.rect())
        if isinstance(event, QShortcutEvent):
            # Qt would give a letter that a menu has too to each in turn, and press neither.
            for button in self._lettered():
                if button.shortcut() == event.key() and button.isVisible():
                    button.click()
                    return True
        return False

    def focusNextPrevChild(self, forward: bool) -> bool:
        """Keeps Tab inside the dialog."""
        start = widget = self.focusWidget() or self
        while (
            widget := (widget.nextInFocusChain() if forward else widget.previousInFocusChain())
            or start
        ):
            if widget is start:
                break
            takes_tab = widget.focusPolicy().value & Qt.FocusPolicy.TabFocus.value
            if (
                takes_tab
                and self.isAncestorOf(widget)
                and widget.isVisible()
                and widget.isEnabled()
            ):
                widget.setFocus(Qt.FocusReason.TabFocusReason)
                break
        return True

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.dismiss()
        turn_page(self.scroller, event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = self.card.mapFrom(self, event.position().toPoint())
        if self.closes_on_click and not self.card.rect().contains(point):
            self.dismiss()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(event.rect(), QColor(8, 9, 11, 150))


def open_overlay(host: QWidget, below: Overlay | None = None) -> Overlay | None:
    """The dialog on top, if any is open."""
    found = [child for child in host.children() if isinstance(child, Overlay)]
    return next((o for o in reversed(found) if o.isVisible() and o is not below), None)


class Toast(QWidget):
    """A passing notice at the foot of the window."""

    def __init__(self, host: QWidget) -> None:
        super().__init__(host)
        self._host = host
        self._fill = "info_fill"
        self.label = Label(wrap=True)
        layout = row(self.label)
        layout.setContentsMargins(16, 8, 16, 8)
        self.setLayout(layout)
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.hide)
        self.hide()
        host.installEventFilter(self)

    def tell(self, text: str, trouble: bool) -> None:
        if not text:
            self.hide()
            return
        tone = "harm" if trouble else "info"
        self._fill = f"{tone}_fill"
        self.label.set_tone(tone)
        self.label.setFont(font())
        self.label.setText(text)
        announce(self, text)
        width = min(self._host.width() - 200, paint.width_of(text) + 40)
        self.resize(width, self.label.heightForWidth(width - 32) + 16)
        self._place()
        self.show()
        self.raise_()
        self.update()
        self._timer.start(4000 + 50 * len(text))

    def _place(self) -> None:
        spare = self._host.size() - self.size()
        self.move(spare.width() // 2, spare.height() - 10)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._place()
        return False

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.hide()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint.box(painter, self.rect(), self._fill, "edge", 8)
