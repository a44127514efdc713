"""The box that text is pasted into, which shows what became of each part of it."""

import re
from bisect import bisect_left
from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QTextCursor, QTextFormat
from PySide6.QtWidgets import QPlainTextEdit, QTextEdit

from weregild.exchange.reading import Reading
from weregild.ui.theme import colour

_FILLS = {"read": "good_fill", "kept": "muted_fill", "flagged": "warn_fill"}


def dropped_files(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]


class PasteBox(QPlainTextEdit):
    def __init__(self, hint: str, take_files: Callable[[Sequence[Path]], object]) -> None:
        super().__init__(placeholderText=hint, tabChangesFocus=True)
        self.setAccessibleName("Text to import")
        self._take_files = take_files
        self.textChanged.connect(self._wrap)

    def _wrap(self) -> None:
        """A spreadsheet's rows cannot be read once they are wrapped."""
        is_table = "\t" in self.document().firstBlock().text().strip()
        ways = QPlainTextEdit.LineWrapMode
        self.setLineWrapMode(ways.NoWrap if is_table else ways.WidgetWidth)

    def insertFromMimeData(self, source: QMimeData) -> None:
        if files := dropped_files(source):
            self._take_files(files)
        else:
            super().insertFromMimeData(source)

    def replace(self, text: str) -> None:
        """Unlike setPlainText(), this lets Ctrl+Z bring back what was typed."""
        if text != self.toPlainText():
            self.selectAll()
            self.textCursor().insertText(text)

    def mark(self, reading: Reading, *, scroll: bool) -> None:
        # Qt counts a character beyond the basic plane as two.
        wide = [found.start() for found in re.finditer("[\U00010000-\U0010ffff]", reading.text)]
        marks = []
        for start, end, use in reading.stretches:
            mark = QTextEdit.ExtraSelection()
            cursor = QTextCursor(self.document())
            cursor.setPosition(start + bisect_left(wide, start))
            cursor.setPosition(end + bisect_left(wide, end), QTextCursor.MoveMode.KeepAnchor)
            mark.cursor = cursor
            mark.format.setBackground(colour(_FILLS[use]))
            mark.format.setFontUnderline(use == "flagged")
            marks.append(mark)
        self.setExtraSelections(marks)
        if marks and scroll:
            self.verticalScrollBar().setValue(marks[0].cursor.block().firstLineNumber())

    def go_to_line(self, line: int) -> None:
        self.setTextCursor(QTextCursor(self.document().findBlockByNumber(line - 1)))
        self.setFocus()

    def mark_line(self, complaint: str) -> None:
        """Tints the line or row that a refusal names, since the box has no line numbers."""
        named = re.search(r"^(?:Row|Line) (\d+)", complaint)
        block = self.document().findBlockByNumber(int(named[1]) - 1 if named else -1)
        mark = QTextEdit.ExtraSelection()
        mark.cursor = QTextCursor(block)
        mark.format.setBackground(colour("harm_fill"))
        mark.format.setProperty(QTextFormat.Property.FullWidthSelection, True)
        self.setExtraSelections([mark] if named else [])
        if named:
            self.verticalScrollBar().setValue(block.firstLineNumber() - 3)
