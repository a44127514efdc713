from ctypes import c_float

from pypdfium2 import PdfDocument, raw
from PySide6.QtGui import QTextDocumentFragment

from weregild.ui.printing.document import encounter_report


def printed(gm, *, players=False):
    """The words of the open encounter's summary, in the order of its markup."""
    report = encounter_report(gm.session.campaign, gm.session.encounter, players=players)
    html = "".join(part for section in report.sections for part in (section.heading, *section.rows))
    return words_of(html)


def words_of(html):
    return " ".join(QTextDocumentFragment.fromHtml(html).toPlainText().split())


def pages_of(path):
    """Qt places each letter by itself, which pypdf is slow to read."""
    with PdfDocument(path) as pdf:
        return [" ".join(page.get_textpage().get_text_range().split()) for page in pdf]


def smallest_type(path):
    """In points, as it is printed."""
    size = c_float()
    sizes = []
    with PdfDocument(path) as pdf:
        for page in pdf:
            for text in page.get_objects([raw.FPDF_PAGEOBJ_TEXT]):
                raw.FPDFTextObj_GetFontSize(text.raw, size)
                sizes.append(size.value * abs(text.get_matrix().a))
    return round(min(sizes), 1)
