"""The import dialog: a paste or some files, and what would come of them."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import QMimeData, Qt, QTimer
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QCheckBox, QFileDialog, QPlainTextEdit

from weregild.core.scene import NO_ENCOUNTER
from weregild.exchange.importing import Arrival, Import
from weregild.exchange.sources import Haul, read_files, read_text
from weregild.ui import exporting
from weregild.ui.pages.page import Listed, Listing
from weregild.ui.session import Session
from weregild.ui.widgets.basics import (
    Button,
    Label,
    clear,
    column,
    heading,
    holder,
    row,
    scrolling,
    title,
)
from weregild.ui.widgets.fields import Complaint
from weregild.ui.widgets.lists import Ticks
from weregild.ui.widgets.overlay import Overlay

_FILES = "Characters (*.txt *.csv *.tsv *.xlsx *.json);;All files (*)"
_HINT = (
    "Paste stat blocks, or cells from a spreadsheet with their headings. "
    "Or drop files here: .txt, .csv, .xlsx, or .json from Weregild or Foundry."
)
_READ_AFTER_MS = 250
_MOST_LINES = 60


def dropped_files(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]


class _PasteBox(QPlainTextEdit):
    def __init__(self, take_files: Callable[[Sequence[Path]], object]) -> None:
        super().__init__(placeholderText=_HINT, tabChangesFocus=True)
        self.setAccessibleName("Text to import")
        self.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        self._take_files = take_files

    def insertFromMimeData(self, source: QMimeData) -> None:
        if files := dropped_files(source):
            self._take_files(files)
        else:
            super().insertFromMimeData(source)


class ImportDialog(Overlay):
    def __init__(self, session: Session) -> None:
        super().__init__(session.host, "Import characters", 1120)
        self._session = session
        self.plan: Import | None = None
        self._chosen = 0
        self.text = _PasteBox(self.take_files)
        self.text.setFixedHeight(max(70, session.host.height() // 6))
        self._timer = QTimer(self, singleShot=True, interval=_READ_AFTER_MS)
        self._timer.timeout.connect(self._read_paste)
        self.text.textChanged.connect(self._timer.start)
        self.complaint = Complaint()
        self.list = Listing("Characters found")
        self.list.setFixedWidth(250)
        self.list.picked.connect(self._pick)
        self._details = column(gap=4)
        self._found = holder(row(self.list, scrolling(column(self._details, None)), gap=16))
        self._found.setFixedHeight(max(120, session.host.height() - self.text.height() - 240))
        self.tally = Label("", "muted")
        self._go = Button("Import", self.submit, "Ctrl+Enter", "primary")
        for keys in ("Ctrl+Return", "Ctrl+Enter"):
            QShortcut(QKeySequence(keys), self, self.submit)
        top = row(
            title("Import characters"),
            None,
            Button("Choose files…", self._browse),
            Button("Save a blank roster…", lambda: exporting.blank_roster(session)),
        )
        foot = row(self.tally, Button("Cancel", self.dismiss, "Esc"), self._go)
        foot.setStretch(0, 1)
        self.open(
            column(top, self.text, self.complaint, self._found, foot, gap=10, margin=22), self.text
        )
        self._show()

    def _browse(self) -> None:
        folder = str(self._session.campaign.path.parent)
        chosen, _ = QFileDialog.getOpenFileNames(self, "Import characters", folder, _FILES)
        if chosen:
            self.take_files([Path(name) for name in chosen])

    def take_files(self, paths: Sequence[Path]) -> None:
        self._timer.stop()
        self._take(lambda: read_files(self._session.campaign.world, paths))
        self.list.setFocus()

    def take_text(self, text: str) -> None:
        self.text.setPlainText(text)
        self._read_paste()

    def _read_paste(self) -> None:
        self._timer.stop()
        text, world = self.text.toPlainText(), self._session.campaign.world
        self._take(lambda: read_text(world, text) if text.strip() else Haul())

    def _take(self, read: Callable[[], Haul]) -> None:
        def plan() -> None:
            self.plan = Import(self._session.campaign.world, read())

        self.plan, self._chosen = None, 0
        self.complaint.attempt(plan)
        self._show()
        self._show_details()

    def _pick(self, number: str) -> None:
        self._chosen = int(number)
        self._show_details()

    def _show(self) -> None:
        arrivals = self.plan.arrivals if self.plan else []
        self._found.setVisible(bool(arrivals))
        listed = [Listed(str(n), a.sheet.name, note=_note(a)) for n, a in enumerate(arrivals)]
        self.list.fill(listed, str(self._chosen))
        self.tally.setText(self.plan.tally if self.plan else "")
        self._go.setEnabled(any(arrival.changes_anything for arrival in arrivals))

    def _show_details(self) -> None:
        clear(self._details)
        if not (self.plan and self.plan.arrivals):
            return
        arrival = self.plan.arrivals[self._chosen]

        def want(on: bool) -> None:
            arrival.wanted = on
            self._show()

        def take() -> None:
            arrival.taken = set(self.ticks.ticked)
            self._show()

        if not arrival.known:
            wanted = QCheckBox("Import this one")
            wanted.setChecked(arrival.wanted)
            wanted.toggled.connect(want)
            self._details.addWidget(wanted)
        elif arrival.differences:
            self.ticks = Ticks(dict(enumerate(map(str, arrival.differences))), arrival.taken)
            self.ticks.setAccessibleName("Differences to take")
            self.ticks.changed.connect(take)
            self._details.addWidget(heading("Differences from your copy, whose wounds stay"))
            self._details.addWidget(self.ticks)
        for name, lines in self.plan.details(arrival).items():
            more = [f"and {len(lines) - _MOST_LINES} more"] * (len(lines) > _MOST_LINES)
            text = (" · " if name == "Read" else "\n").join(
                line[:400] for line in (*lines[:_MOST_LINES], *more)
            )
            words = Label(text, "warn" if name.startswith("Not") else "plain", wrap=True)
            words.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
            self._details.addSpacing(6)
            self._details.addWidget(heading(name))
            self._details.addWidget(words)

    def submit(self) -> None:
        if self._timer.isActive():  # Nothing is imported that has not been shown.
            self._read_paste()
            return
        if self.plan and self._go.isEnabled():
            self.complaint.attempt(self._import)

    def _import(self) -> None:
        assert self.plan
        command, tally = self.plan.command(), self.plan.tally
        assert command
        outcome = self._session.submit(command, NO_ENCOUNTER)
        self.dismiss()
        if first := next((who for shelf, who in outcome.changed if shelf == "sheet"), None):
            self._session.show_sheet(first)
        self._session.noticed.emit(f"Imported: {tally}. Ctrl+Z undoes it.", False)


def _note(arrival: Arrival) -> str:
    if not arrival.wanted:
        return "Left out"
    status = arrival.status[0].upper() + arrival.status[1:]
    return status + " · part not read" * bool(arrival.reading.unread)
