"""The board's right-hand side: the selected combatant, the notes, what is due, and the log."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QPainter, QResizeEvent
from PySide6.QtWidgets import QWidget

from weregild.core.views.status_text import Due, coming_due
from weregild.ui.board.card import CombatantCard, Notes
from weregild.ui.board.log import LogView
from weregild.ui.board.verbs import amend
from weregild.ui.prompt.parts import Offer
from weregild.ui.session import Session
from weregild.ui.theme import colour, font
from weregild.ui.widgets import paint
from weregild.ui.widgets.basics import Button, Card, column, heading, row
from weregild.ui.widgets.lists import RowView

_DUE_ROWS, _GAP = 3, 8
_WRAPPED = Qt.TextFlag.TextWordWrap


class _DueList(RowView[Due]):
    def _words(self, row: Due, rect: QRect) -> QRect:
        return rect.adjusted(paint.chip_width(row.when) + 8, 4, 0, 0)

    def row_height(self, row: Due) -> int:
        room = self._words(row, QRect(0, 0, self.width() - 14, 999))
        return paint.metrics(0.95).boundingRect(room, _WRAPPED, row.text).height() + 9

    def paint_row(self, painter: QPainter, rect: QRect, row: Due, current: bool) -> None:
        middle = rect.top() + 4 + paint.metrics(0.95).height() // 2
        paint.chip(painter, rect.left(), middle, row.when, row.tone)
        painter.setFont(font(0.95))
        painter.setPen(colour("plain"))
        painter.drawText(self._words(row, rect), _WRAPPED, row.text)


class SidePanel(QWidget):
    def __init__(self, session: Session, offers: Sequence[Offer]) -> None:
        super().__init__()
        self._session = session
        self.card = CombatantCard(offers)
        self.notes = Notes(self.card.inner_width)
        self.due = _DueList("Coming due")
        self.due.setFixedWidth(self.card.inner_width)
        self.log = LogView(session, lambda: session.encounter)
        for view in (self.due, self.log):
            view.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._notes = Card(column(heading("Your notes"), self.notes, gap=4, margin=12))
        self._due = Card(column(heading("Coming due"), self.due, gap=4, margin=12))
        self.log.clicked.connect(self._amend)
        amending = Button("Amend", partial(amend, session), "J", "link", focus=False, scale=0.88)
        log = Card(column(row(heading("Log"), None, amending), self.log, gap=4, margin=12))
        self._cards = (self.card, self._notes, self._due, log)
        layout = column(*self._cards, gap=_GAP)
        layout.setStretchFactor(log, 1)
        self.setLayout(layout)
        self.setFixedWidth(self.card.inner_width + 24)

    def _amend(self) -> None:
        paragraph = self.log.current
        if paragraph and paragraph.entry and not paragraph.undone:
            amend(self._session, paragraph.entry)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        if self.testAttribute(Qt.WidgetAttribute.WA_Resized) and self.card.traits.lines:
            # The panel's own layout hears of a change within a card only later.
            shown = (card.layout() for card in self._cards if not card.isHidden())
            least = (
                max(inner.minimumSize().height(), inner.minimumHeightForWidth(self.width()))
                for inner in shown
                if inner
            )
            self.card.give_way(sum(height + _GAP for height in least) - _GAP - self.height())

    def refresh(self) -> None:
        session = self._session
        scene = session.scene
        # Its figures are for a fight, and elsewhere the log needs the room.
        self.card.setVisible(session.selected is not None and scene.is_fight)
        if session.selected and scene.is_fight:
            self.card.show_character(scene, scene.character(session.selected))
        self.notes.show_text(scene.episode.tactics.strip())
        self._notes.setVisible(bool(self.notes.text))
        due = coming_due(scene)
        if due != self.due.rows:
            self.due.source.show_rows(due)
            self.due.doItemsLayout()
            self.due.setFixedHeight(sum(map(self.due.row_height, due[:_DUE_ROWS])) + 2)
        self._due.setVisible(bool(due))
        self._fit()
        self.log.refresh()
