"""The manual, read inside the window."""

import re
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QRect, Qt, QUrl
from PySide6.QtGui import (
    QImage,
    QKeyEvent,
    QPainter,
    QTextBlock,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFormat,
    QTextFrameFormat,
    QTextTable,
)
from PySide6.QtWidgets import QApplication, QTextBrowser, QWidget

from weregild.core.registry import GAMES
from weregild.ui.keyboard import key_name
from weregild.ui.theme import colour, font
from weregild.ui.widgets import paint
from weregild.ui.widgets.basics import Button, Label, column, row, title
from weregild.ui.widgets.lists import RowView
from weregild.ui.widgets.overlay import PAGING, Overlay, turn_page

_RESOURCES = Path(str(files("weregild_resources"))).resolve()
# A checkout has docs/ beside resources/, and a wheel packs it inside.
FOLDER = _RESOURCES.with_name("docs") if _RESOURCES.name == "resources" else _RESOURCES / "manual"
# The pages in the order in which they are listed. {game} stands for each game's own.
_PARTS = {
    "At the table": "first-evening playing amending party players-screen councils chronicle",
    "Your game": "{game} journeys tor-company",
    "Before and after": "characters importing forecast library house-rules printing",
    "Your computer": "safety window install",
    "Reference": "{game}-rules stat-blocks rosters traits command-line limits NOTICE",
}
_HEADINGS = {1: 1.9, 2: 1.35}


class Chapter(NamedTuple):
    title: str
    path: Path
    opens: str  # The part of the manual that starts with this page, if any.

    def __str__(self) -> str:
        return self.title


def chapters() -> list[Chapter]:
    paths = {path.stem: path for path in (*FOLDER.glob("*.md"), _RESOURCES / "NOTICE.md")}
    listed = []
    for part, pages in _PARTS.items():
        names = dict.fromkeys(page.format(game=game) for page in pages.split() for game in GAMES)
        for number, path in enumerate(paths[name] for name in names if name in paths):
            listed.append(Chapter(_title(path), path, "" if number else part))
    return listed


def _title(path: Path) -> str:
    return path.read_text(encoding="utf-8").partition("\n")[0].lstrip("# ")


def anchor(heading: str) -> str:
    """The name that a link gives a heading, as GitHub makes it."""
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


class _Contents(RowView[Chapter]):
    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in PAGING:
            event.ignore()
        else:
            super().keyPressEvent(event)

    def row_height(self, row: Chapter) -> int:
        return (paint.metrics().height() + 9) * (2 if row.opens else 1)

    def paint_row(self, painter: QPainter, rect: QRect, row: Chapter, current: bool) -> None:
        if row.opens:
            half = rect.height() // 2
            paint.text(
                painter,
                rect.adjusted(2, 6, 0, -half),
                row.opens.upper(),
                "muted",
                scale=0.8,
                bold=True,
            )
            rect = rect.adjusted(0, half, 0, 0)
        if current:
            paint.box(painter, rect, "acting", "accent" if self.hasFocus() else None)
        paint.text(painter, rect.adjusted(10, 0, -6, 0), row.title)


class _Page(QTextBrowser):
    def __init__(self) -> None:
        super().__init__(openLinks=False)
        self.setAccessibleName("Page of the manual")
        self.setFont(font(1.05))
        self.document().setDocumentMargin(14)
        self.headings: dict[str, QTextBlock] = {}

    def read(self, chapter: Chapter) -> None:
        text = chapter.path.read_text(encoding="utf-8")
        self.setMarkdown(re.sub(r"`([^`\n]+)`", lambda key: f"`{key_name(key[1])}`", text))
        self.headings = {}
        whole = QTextCursor(self.document())
        whole.beginEditBlock()
        for number in range(self.document().blockCount()):
            self._dress(self.document().findBlockByNumber(number))
        for frame in self.document().rootFrame().childFrames():
            if isinstance(frame, QTextTable):
                look = frame.format()
                look.setBorderBrush(colour("edge"))
                look.setBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
                look.setCellPadding(5)
                look.setBottomMargin(10)
                frame.setFormat(look)
        whole.endEditBlock()

    def _dress(self, block: QTextBlock) -> None:
        cursor, look = QTextCursor(block), block.blockFormat()
        look.setNonBreakableLines(False)
        if level := look.headingLevel():
            self.headings[anchor(block.text())] = block
            look.setTopMargin(0 if level == 1 else 20)
        if look.hasProperty(QTextFormat.Property.BlockCodeLanguage):
            look.setBackground(colour("hover"))
        cursor.setBlockFormat(look)
        for run in block.textFormats():
            cursor.setPosition(block.position() + run.start)
            cursor.setPosition(cursor.position() + run.length, QTextCursor.MoveMode.KeepAnchor)
            cursor.setCharFormat(self._dressed(QTextCharFormat(run.format), level))

    def _dressed(self, look: QTextCharFormat, level: int) -> QTextCharFormat:
        if look.isImageFormat():
            picture = look.toImageFormat()
            whole = QImage(str(FOLDER / picture.name()))
            picture.setWidth(min(whole.width(), self.width() - 64))
            # Left to shrink it as it paints, Qt drops pixels and breaks up the lettering.
            pixels = round(picture.width() * self.devicePixelRatio())
            fitted = whole.scaledToWidth(pixels, Qt.TransformationMode.SmoothTransformation)
            kind = QTextDocument.ResourceType.ImageResource
            self.document().addResource(kind, QUrl(picture.name()), fitted)
            return picture
        if level:
            look.clearProperty(QTextFormat.Property.FontSizeAdjustment)
            look.setFont(font(_HEADINGS.get(level, 1.1), bold=level > 2, serif=level <= 2))
        elif look.fontFixedPitch():
            look.setFontPointSize(font(0.95).pointSizeF())
        return look

    def go_to(self, heading: str) -> None:
        block = self.headings.get(heading)
        top = self.document().documentLayout().blockBoundingRect(block).top() if block else 0
        self.document().size()  # Finishes the layout, so that the scroll bar reaches that far.
        self.verticalScrollBar().setValue(round(top))


class Manual(Overlay):
    def __init__(self, host: QWidget) -> None:
        super().__init__(host, "Manual", 1240)
        self.contents, self.page = _Contents("Pages of the manual"), _Page()
        self.contents.source.show_rows(chapters())
        self.contents.setFixedWidth(paint.width_of("0") * 33)
        self.contents.selectionModel().currentChanged.connect(self._turned)
        self.page.anchorClicked.connect(self.follow)
        self.note = Label("↑ ↓ to turn the page · Page Down to read on · Tab to its links", "muted")
        top = row(title("Manual"), 12, self.note, None, Button("Close", self.dismiss, "Esc"))
        self.card.setMinimumHeight(host.height() - 30)
        self.open(column(top, row(self.contents, self.page, gap=14), margin=18), self.contents)
        self.contents.select(0)

    def _turned(self) -> None:
        if chapter := self.contents.current:
            self.page.read(chapter)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        turn_page(self.page, event)
        super().keyPressEvent(event)

    def follow(self, link: QUrl) -> None:
        names = [chapter.path.name for chapter in self.contents.rows]
        if link.scheme() or (link.path() and link.fileName() not in names):
            QApplication.clipboard().setText(link.toString())
            self.note.setText("That link leads out of the manual, so its address has been copied.")
            return
        if link.path():
            self.contents.select(names.index(link.fileName()))
        self.page.go_to(link.fragment())
