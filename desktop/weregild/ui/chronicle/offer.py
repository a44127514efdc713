"""Offers “Last time” when a new game night is due, and again as it begins."""

from PySide6.QtCore import QTimer

from weregild.core.chronicle.nights import is_over, night, night_ids, now
from weregild.ui.keyboard import key_name
from weregild.ui.session import Session
from weregild.ui.widgets.basics import Button, Card, Label, row

LINE_KEY, RECAP_KEY = "Ctrl+J", "Ctrl+R"
# Holds the night whose recap was last read or waved away.
_BOOKMARK = "recapped"
# Set while the Chronicle page shows the players' version, which printing then begins with.
FOR_PLAYERS = "chronicle for players"


def read_last_time(session: Session) -> None:
    from weregild.ui.chronicle.last_time import open_last_time  # Launch does not need it.

    if key := open_last_time(session):
        _settle(session, key)


def _settle(session: Session, key: str) -> None:
    session.remember(_BOOKMARK, key)
    session.changed.emit()


class NewNightNotice(Card):
    def __init__(self, session: Session) -> None:
        super().__init__(edge="edge")
        self._session = session
        self._keys = night_ids(session.campaign.world)
        self._was_due = False
        self.label = Label()
        read = Button("Last time", lambda: read_last_time(session), RECAP_KEY, "link", focus=False)
        away = Button("Not now", lambda: _settle(session, self._keys[-1]), look="link", focus=False)
        self.setLayout(row(6, self.label, None, read, away, margin=4))
        self.hide()

    def refresh(self) -> None:
        campaign, before = self._session.campaign, self._keys
        keys = self._keys = night_ids(campaign.world)
        unread = bool(before) and campaign.bookmark(_BOOKMARK) != before[-1]
        if unread and self._was_due and keys[:-1] == before:
            # After the notice of the action that began it.
            QTimer.singleShot(0, self, self._announce)
        self._was_due = bool(keys) and is_over(night(campaign.world, keys[-1]), now())
        offered = self._was_due and campaign.bookmark(_BOOKMARK) != keys[-1]
        if offered:
            self.label.setText(f"Game night {len(keys) + 1} begins with whatever you play next.")
        self.setVisible(offered)

    def _announce(self) -> None:
        words = f"Game night {len(self._keys)} begins. {key_name(RECAP_KEY)} shows “Last time”."
        self._session.noticed.emit(words, False)
