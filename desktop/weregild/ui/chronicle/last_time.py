"""“Last time”, in type large enough to read aloud from."""

from PySide6.QtGui import QGuiApplication

from weregild.core.chronicle.nights import last_night
from weregild.reports.chronicle.copies import NOTHING, night_markdown
from weregild.reports.chronicle.last_time import last_time
from weregild.reports.chronicle.telling import Told
from weregild.ui.chronicle.reader import Reader, paragraph_html
from weregild.ui.session import Session
from weregild.ui.theme import sized
from weregild.ui.widgets.basics import Button, Label, column, row, title
from weregild.ui.widgets.overlay import Overlay


def open_last_time(session: Session) -> str | None:
    """Gives the night that it tells of, if that is over."""
    campaign = session.campaign
    if told := last_time(campaign.world, campaign.actions):
        LastTime(session, told)
    else:
        session.noticed.emit("No game night has been played yet.", False)
    return last_night(campaign.world)


class LastTime(Overlay):
    closes_on_click = True

    def __init__(self, session: Session, told: Told) -> None:
        super().__init__(session.host, told.title, 860)
        self._session, self._told = session, told
        self.reader = Reader(session, told.title, 1.15)
        self.reader.show_blocks((paragraph_html(p, linked=False) for p in told.paragraphs), NOTHING)
        self.reader.setMinimumHeight(min(sized(420), session.host.height() - sized(220)))
        close = Button("Close", self.dismiss, "Enter", "primary")
        buttons = row(
            Label("Nothing here is secret.", "muted", 0.9),
            None,
            Button("Copy as Markdown", self._copy),
            Button("Print", self._print),
            close,
        )
        top = column(title(told.title), Label(told.when, "muted", wrap=True), gap=2)
        self.open(column(top, self.reader, buttons, gap=12, margin=22), close)

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(night_markdown(self._told))
        self._session.noticed.emit("Copied.", False)

    def _print(self) -> None:
        self.dismiss()
        self._session.print_wanted.emit("last time", "")
