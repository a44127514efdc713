"""The one page builder behind the preview, the printer and PDF files."""

import os
import sys
from dataclasses import replace
from functools import cache
from pathlib import Path

from PySide6.QtCore import QBuffer, QIODevice, QLineF, QLocale, QMarginsF, QRectF, Qt
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QColor,
    QFont,
    QFontMetricsF,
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
from PySide6.QtPrintSupport import QPrinterInfo

from weregild.core.errors import Refusal, WeregildError
from weregild.core.resources import read_text
from weregild.core.state.scene import Scene
from weregild.core.views.secrecy import KnownFight, known_fight
from weregild.reports.chat import chat_summary
from weregild.reports.chronicle.copies import chronicle_report
from weregild.reports.chronicle.telling import Chronicler
from weregild.reports.paging import Page, paginate
from weregild.reports.report import Report
from weregild.reports.sheet import character_sheet
from weregild.reports.summary.account import (
    EVERYTHING,
    Account,
    Options,
    known_account,
    whole_account,
)
from weregild.reports.summary.pages import summary
from weregild.service.campaign import Campaign
from weregild.service.kept_forecast import kept_forecast
from weregild.service.recovery import refuse_campaign

PAPERS = {"a4": QPageSize.PageSizeId.A4, "letter": QPageSize.PageSizeId.Letter}
_MARGIN_MM = 14
_FOOT_POINTS = 16
_LEADING = 1.17
_PENS = {
    "heavy": ("black", 0.8, Qt.PenStyle.SolidLine),
    "writing": ("#aaaaaa", 0.5, Qt.PenStyle.SolidLine),
    "cut": ("black", 0.6, Qt.PenStyle.DashLine),
}


def usual_paper() -> str:
    """The default printer's. Without one, all that Qt knows is whether the system uses inches."""
    printer = QPrinterInfo.defaultPrinter()
    if printer.isNull():
        letter = QLocale.system().measurementSystem() == QLocale.MeasurementSystem.ImperialUSSystem
    else:
        letter = printer.defaultPageSize().isEquivalentTo(QPageSize(PAPERS["letter"]))
    return "letter" if letter else "a4"


def page_layout(paper: str) -> QPageLayout:
    margins = QMarginsF(*[_MARGIN_MM] * 4)
    upright = QPageLayout.Orientation.Portrait
    return QPageLayout(QPageSize(PAPERS[paper]), upright, margins, QPageLayout.Unit.Millimeter)


def _known(campaign: Campaign, encounter: str) -> KnownFight:
    """The saved state: an unfinished action may yet be taken back, or ruled otherwise."""
    return known_fight(Scene(campaign.world, encounter), campaign.actions(encounter), whole=True)


def _account(campaign: Campaign, encounter: str) -> Account:
    log, run = campaign.actions(encounter), campaign.pending(encounter)
    if run is None:
        account = whole_account(campaign.scene(encounter), log)
        return replace(account, forecast=kept_forecast(campaign, encounter))
    return replace(
        whole_account(run.table, [*log, run.table.lines]),
        steps=[run.label, *(step.text for step in run.table.steps)],
        questions=[question.title for question in run.questions],
    )


def encounter_report(
    campaign: Campaign, encounter: str, *, players: bool, options: Options = EVERYTHING
) -> Report:
    if players:
        return summary(known_account(_known(campaign, encounter)), options)
    return summary(_account(campaign, encounter), options)


def encounter_text(campaign: Campaign, encounter: str) -> str:
    return chat_summary(_known(campaign, encounter))


def chronicler(campaign: Campaign, *, players: bool) -> Chronicler:
    return Chronicler(campaign.world, campaign.actions if players else None)


class _Press:
    """Measures and paints blocks of HTML on one device. Its callers count in points."""

    def __init__(self, device: QPagedPaintDevice) -> None:
        self._device = device
        self._point = device.logicalDpiY() / 72
        self.width = device.width() / self._point
        self.height = device.height() / self._point - _FOOT_POINTS
        self._font = QFont(QGuiApplication.font().family(), 9)
        # Hinting spoils the spacing of printed letters.
        self._font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
        # Some systems' fonts leave much more room between lines, and would take more pages.
        spacing = QFontMetricsF(self._font, device).lineSpacing() / self._point
        share = min(100, round(100 * _LEADING * self._font.pointSize() / spacing))
        self._css = f"{read_text('templates/page.css')} p, td {{ line-height: {share}%; }}"
        self._documents: dict[str, QTextDocument] = {}
        self._height_of = cache(lambda html, width: self._document(html, width).size().height())

    def _document(self, html: str, width: float) -> QTextDocument:
        document = self._documents.get(html)
        if document is None:
            document = self._documents[html] = QTextDocument()
            document.setUndoRedoEnabled(False)
            document.documentLayout().setPaintDevice(self._device)
            document.setDefaultFont(self._font)
            document.setDocumentMargin(0)
            wrapping = QTextOption()
            wrapping.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
            # A name in Arabic or Hebrew must not turn its whole line round.
            wrapping.setTextDirection(Qt.LayoutDirection.LeftToRight)
            document.setDefaultTextOption(wrapping)
            document.setDefaultStyleSheet(self._css)
            document.setHtml(html)
        if document.textWidth() != (dots := round(width * self._point)):
            document.setTextWidth(dots)
        return document

    def measure(self, html: str, width: float) -> float:
        return self._height_of(html, width) / self._point

    def lines(self, html: str, width: float) -> list[tuple[float, float]]:
        document, found = self._document(html, width), []
        for block in map(document.findBlockByNumber, range(document.blockCount())):
            top = document.documentLayout().blockBoundingRect(block).top()
            for line in map(block.layout().lineAt, range(block.layout().lineCount())):
                edges = line.rect().translated(0, top)
                found.append((edges.top() / self._point, edges.bottom() / self._point))
        return found

    def paint(self, painter: QPainter, page: Page) -> None:
        point = self._point * page.scale
        for shown, left, top, width in page.blocks:
            context = QAbstractTextDocumentLayout.PaintContext()
            painter.save()
            painter.translate(left * point, (top - shown.start) * point)
            painter.scale(page.scale, page.scale)
            if shown.tall < self.measure(shown.html, width):
                edges = (0, shown.start, width, shown.tall)
                context.clip = QRectF(*(edge * self._point for edge in edges))
                painter.setClipRect(context.clip)
            self._document(shown.html, width).documentLayout().draw(painter, context)
            painter.restore()
        for kind, *ends in page.rules:
            colour, thickness, style = _PENS[kind]
            painter.setPen(QPen(QColor(colour), thickness * self._point, style))
            painter.drawLine(QLineF(*(end * point for end in ends)))
        foot = QFont(self._font)
        foot.setPointSize(8)
        painter.setFont(foot)
        painter.setPen(QColor("black"))
        whole = QRectF(0, 0, self._device.width(), self._device.height())
        # A long title gives way before the page number does.
        text = painter.fontMetrics().elidedText(
            page.foot, Qt.TextElideMode.ElideMiddle, self._device.width()
        )
        painter.drawText(whole, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignBottom, text)


def draw(report: Report, device: QPagedPaintDevice) -> None:
    press = _Press(device)
    pages = paginate(report, press)
    if not (asked := device.pageRanges()).isEmpty():
        total = len(pages)
        pages = [page for number, page in enumerate(pages, 1) if asked.contains(number)]
        if not pages:
            raise Refusal(f"There is no page {asked.firstPage()}: the last is page {total}.")
    painter = QPainter()
    if not painter.begin(device):
        raise WeregildError(
            "The page could not be printed. Check the printer, or the file’s folder."
        )
    with painter:
        for number, page in enumerate(pages):
            if number:
                device.newPage()
            press.paint(painter, page)


def write_pdf(report: Report, path: Path, paper: str) -> None:
    refuse_campaign(path)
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


def _write_headless(report: Report, path: Path, paper: str | None) -> None:
    if sys.platform.startswith("linux"):
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    application = QGuiApplication.instance() or QGuiApplication(["weregild"])
    write_pdf(report, path, paper or usual_paper())
    del application  # Qt's fonts need it until the page is drawn.


def print_headless(
    campaign: Campaign,
    encounter: str,
    path: Path,
    paper: str | None,
    players: bool,
    options: Options,
) -> None:
    report = encounter_report(campaign, encounter, players=players, options=options)
    _write_headless(report, path, paper)


def print_chronicle_headless(
    campaign: Campaign, path: Path, paper: str | None, players: bool
) -> None:
    _write_headless(chronicle_report(chronicler(campaign, players=players)), path, paper)


def print_character_headless(
    campaign: Campaign, who: str, path: Path, paper: str | None, players: bool
) -> None:
    """`who` is the id of a character or a template. The players' copy has no notes."""
    _write_headless(character_sheet(campaign.world, who, players=players), path, paper)
