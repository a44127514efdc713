"""The one page builder behind the preview, the printer and PDF files."""

import os
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QBuffer, QIODevice, QLocale, QMarginsF, QRectF, Qt
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QColor,
    QFont,
    QGuiApplication,
    QPagedPaintDevice,
    QPageLayout,
    QPageSize,
    QPainter,
    QPdfWriter,
    QPen,
    QTextDocument,
    QTextOption,
)

from weregild.core.errors import WeregildError
from weregild.core.resources import read_text
from weregild.reports.report import Report
from weregild.reports.summary import summary
from weregild.service.campaign import Campaign

PAPERS = {"a4": QPageSize.PageSizeId.A4, "letter": QPageSize.PageSizeId.Letter}
_MARGIN_MM = 14
_FOOT_POINTS = 16


def usual_paper() -> str:
    letter = (QLocale.Country.UnitedStates, QLocale.Country.Canada, QLocale.Country.Mexico)
    return "letter" if QLocale.system().territory() in letter else "a4"


def page_layout(paper: str) -> QPageLayout:
    margins = QMarginsF(*[_MARGIN_MM] * 4)
    upright = QPageLayout.Orientation.Portrait
    return QPageLayout(QPageSize(PAPERS[paper]), upright, margins, QPageLayout.Unit.Millimeter)


def encounter_report(campaign: Campaign, encounter: str, *, players: bool) -> Report:
    log = [logged.line for logged in campaign.journal.log(encounter) if not logged.undone]
    run = campaign.pending(encounter)
    if run is None:
        return summary(campaign.scene(encounter), log, players=players)
    steps = [run.label, *(step.text for step in run.table.steps)]
    return summary(
        run.table, log + run.table.lines, players=players, steps=steps, questions=run.questions
    )


class _Placed(NamedTuple):
    document: QTextDocument
    top: float
    scale: float
    # The thickness of the line above it, in points.
    rule: float


class _Pages:
    """Lays each block out alone and places it whole, since Qt would split a table's rows."""

    def __init__(self, device: QPagedPaintDevice) -> None:
        self._device = device
        self._css = read_text("templates/page.css")
        self.point = device.logicalDpiY() / 72
        self.height = device.height() - _FOOT_POINTS * self.point
        self.font = QFont(QGuiApplication.font().family(), 9)
        # Hinting spoils the spacing of printed letters.
        self.font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)

    def _block(self, html: str) -> QTextDocument:
        document = QTextDocument()
        document.documentLayout().setPaintDevice(self._device)
        document.setDefaultFont(self.font)
        document.setDocumentMargin(0)
        wrapping = QTextOption()
        wrapping.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        document.setDefaultTextOption(wrapping)
        document.setDefaultStyleSheet(self._css)
        document.setHtml(html)
        document.setTextWidth(self._device.width())
        return document

    def of(self, report: Report) -> Iterator[list[_Placed]]:
        page: list[_Placed] = []
        top, gap = 0.0, 2.5 * self.point
        for section in report.sections:
            heading = self._block(section.heading) if section.heading else None
            above = heading.size().height() + 4 * gap if heading else 0
            for number, html in enumerate(section.rows):
                block = self._block(html)
                # A block taller than a page is shrunk to fit one.
                scale = min(1, (self.height - above - 2 * gap) / block.size().height())
                height = block.size().height() * scale + 2 * gap
                opening = number == 0
                if page and top + height + (above if opening else 0) > self.height:
                    yield page
                    page, top, opening = [], 0, True
                if opening and heading:
                    page.append(_Placed(heading, top + 3 * gap, 1, 0))
                    top += above
                rule = (0.8 if opening else 0.25 * section.ruled) if heading else 0
                page.append(_Placed(block, top + gap, scale, rule))
                top += height if section.ruled else height - gap
        yield page


def draw(report: Report, device: QPagedPaintDevice) -> None:
    pages = _Pages(device)
    laid_out = list(pages.of(report))
    context = QAbstractTextDocumentLayout.PaintContext()
    painter = QPainter()
    if not painter.begin(device):
        raise WeregildError(
            "The page could not be printed. Check the printer, or the file’s folder."
        )
    with painter:
        for number, page in enumerate(laid_out, 1):
            if number > 1:
                device.newPage()
            for document, top, scale, rule in page:
                painter.save()
                painter.translate(0, top)
                if rule:
                    painter.setPen(QPen(QColor("black"), rule * pages.point))
                    line = round(-2.5 * pages.point)
                    painter.drawLine(0, line, device.width(), line)
                painter.scale(scale, scale)
                document.documentLayout().draw(painter, context)
                painter.restore()
            foot = QFont(pages.font)
            foot.setPointSize(7)
            painter.setFont(foot)
            painter.setPen(QColor("black"))
            corner = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignBottom
            whole = QRectF(0, 0, device.width(), device.height())
            painter.drawText(whole, corner, f"{report.title} · page {number} of {len(laid_out)}")


def write_pdf(report: Report, path: Path, paper: str) -> None:
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setPageLayout(page_layout(paper))
    writer.setTitle(report.title)
    writer.setCreator("Weregild")
    draw(report, writer)
    try:
        path.write_bytes(buffer.data().data())
    except OSError as error:
        raise WeregildError(f"“{path}” cannot be written: {error.strerror}.") from error


def print_headless(
    campaign: Campaign, encounter: str, path: Path, paper: str | None, players: bool
) -> None:
    if sys.platform.startswith("linux"):
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    application = QGuiApplication.instance() or QGuiApplication(["weregild"])
    write_pdf(encounter_report(campaign, encounter, players=players), path, paper or usual_paper())
    del application  # Qt's fonts need it until the page is drawn.
