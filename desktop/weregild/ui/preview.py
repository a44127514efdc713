"""The print preview, with the way on to the system's print dialog or a PDF."""

import re
from pathlib import Path

from PySide6.QtPrintSupport import QPrintDialog, QPrinter, QPrintPreviewWidget
from PySide6.QtWidgets import QCheckBox, QComboBox, QFileDialog

from weregild.reports.report import Report
from weregild.ui import printing
from weregild.ui.preferences import Preferences
from weregild.ui.session import Session
from weregild.ui.widgets.basics import Button, Label, column, heading, holder, row, title
from weregild.ui.widgets.fields import Complaint
from weregild.ui.widgets.overlay import Overlay


class Preview(Overlay):
    def __init__(self, session: Session, preferences: Preferences) -> None:
        super().__init__(session.host, "Print the summary", 1100)
        self._session, self._preferences = session, preferences
        self._printer = QPrinter(QPrinter.PrinterMode.HighResolution)
        self.paper = QComboBox()
        self.paper.setAccessibleName("Paper")
        self.paper.addItems([name.capitalize() for name in printing.PAPERS])
        self.paper.setCurrentText(preferences.get("paper", printing.usual_paper()).capitalize())
        self.players = QCheckBox("Players’ copy")
        self._complaint = Complaint()
        self._printer.setPageLayout(printing.page_layout(self._paper))
        self.pages = QPrintPreviewWidget(self._printer)
        self.pages.setAccessibleName("Preview")
        self.pages.paintRequested.connect(self._draw)
        self.pages.fitToWidth()
        self.paper.currentTextChanged.connect(self._repaper)
        self.players.toggled.connect(self.pages.updatePreview)
        printer = Button("Print…", self.to_printer, "Enter", "primary")
        hint = Label(
            "Leaves out hidden foes, foes’ figures, secret conditions and your notes.",
            "muted",
            0.9,
            wrap=True,
        )
        controls = holder(
            column(
                title("Summary"),
                8,
                heading("Paper"),
                self.paper,
                8,
                self.players,
                hint,
                None,
                self._complaint,
                printer,
                Button("Save as PDF…", self.to_pdf),
                Button("Close", self.dismiss, "Esc"),
            )
        )
        controls.setFixedWidth(220)
        self.open(row(self.pages, controls, gap=18, margin=18), printer)
        self.card.setMinimumHeight(session.host.height() - 60)

    @property
    def _paper(self) -> str:
        return self.paper.currentText().lower()

    def _report(self) -> Report:
        session = self._session
        return printing.encounter_report(
            session.campaign, session.encounter, players=self.players.isChecked()
        )

    def _draw(self, printer: QPrinter) -> None:
        self._complaint.attempt(lambda: printing.draw(self._report(), printer))

    def _repaper(self) -> None:
        self._preferences.set("paper", self._paper)
        self._printer.setPageLayout(printing.page_layout(self._paper))
        self.pages.updatePreview()

    def to_printer(self) -> None:
        self._printer.setDocName(self._report().title)
        dialog = QPrintDialog(self._printer, self.window())
        accepted = dialog.exec()
        dialog.deleteLater()
        if accepted and self._complaint.attempt(
            lambda: printing.draw(self._report(), self._printer)
        ):
            self.dismiss()

    def to_pdf(self) -> None:
        campaign = self._session.campaign.path
        name = re.sub(r'[\\/:*?"<>|]', " ", self._report().title)
        suggested = campaign.with_name(f"{name}{' (players)' * self.players.isChecked()}.pdf")
        chosen, _ = QFileDialog.getSaveFileName(
            self.window(), "Save as PDF", str(suggested), "PDF (*.pdf)"
        )
        if not chosen:
            return
        path = Path(chosen if chosen.lower().endswith(".pdf") else f"{chosen}.pdf")
        if self._complaint.attempt(lambda: printing.write_pdf(self._report(), path, self._paper)):
            self.dismiss()
            self._session.noticed.emit(f"Saved as {path}", False)
