"""What the Library's three pages share: their head, and the list down their left."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QRect
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import QHBoxLayout, QLineEdit, QWidget

from weregild.ui.page import Listed, Listing, Page, search_key
from weregild.ui.session import Session
from weregild.ui.widgets import paint
from weregild.ui.widgets.basics import Button, Card, Label, column, row, title
from weregild.ui.widgets.forms import closeness

_SHELVES = {"bestiary": "Bestiary", "traits": "Traits", "gear": "Gear"}


def _import(session: Session) -> None:
    from weregild.ui.sheets.importing import import_pack  # Its readers are slow to import.

    import_pack(session)


def _export(session: Session) -> None:
    from weregild.ui.sheets import exporting

    exporting.pack(session)


def head(session: Session, shelf: str, new: str, make: Callable[[], object]) -> QHBoxLayout:
    tabs = []
    for name, label in _SHELVES.items():
        tabs.append(Button(label, partial(session.sent_to.emit, name, ""), look="tab"))
        tabs[-1].mark(name == shelf)
    return row(
        title("Library"),
        6,
        row(*tabs, gap=2),
        None,
        Button("Import a pack…", partial(_import, session)),
        Button("Export mine…", partial(_export, session)),
        Button(new, make, look="primary"),
    )


def origin_word(origin: str) -> str:
    """As short as a list has room for."""
    return (
        "borrowed"
        if origin.startswith("borrowed")
        else origin.partition(",")[0].removesuffix(" by you")
    )


class _Shelf(Listing):
    """One line to an entry, with its origin on the right."""

    def row_height(self, row: Listed) -> int:
        return (paint.metrics().height() + 12) * (2 if row.group else 1)

    def paint_row(self, painter: QPainter, rect: QRect, row: Listed, current: bool) -> None:
        if row.group:
            above = rect.adjusted(0, 6, 0, -rect.height() // 2)
            paint.text(painter, above, row.group.upper(), "muted", scale=0.8, bold=True)
            rect = rect.adjusted(0, rect.height() // 2, 0, 0)
        if current:
            paint.box(painter, rect, "acting", "accent" if self.hasFocus() else None)
        inner = rect.adjusted(8, 0, -8, 0)
        note = QRect(inner.center().x(), inner.top(), inner.width() // 2, inner.height())
        used = paint.text(painter, note, row.note, "muted", scale=0.85, align=paint.RIGHT)
        paint.text(painter, inner.adjusted(0, 0, -used - 6, 0), row.name)


class ShelfPage(Page):
    """A list that can be searched, beside the entry that is picked."""

    shelf: str

    def __init__(self, session: Session, new: str, editor: QWidget) -> None:
        super().__init__(session)
        self.key = session.campaign.bookmark(self.shelf)
        self.search = QLineEdit(placeholderText="Search", clearButtonEnabled=True)
        self.search.setAccessibleName("Search")
        self.search.textChanged.connect(self._seek)
        self.list = _Shelf(_SHELVES[self.shelf])
        self.list.picked.connect(self.go_to)
        self._none = Label("Nothing matches.", "muted")
        left = Card(column(self.search, self._none, self.list, gap=4, margin=11))
        left.setFixedWidth(paint.width_of("0") * 31)
        self.setLayout(column(head(session, self.shelf, new, self.make_new), row(left, editor)))

    def entries(self) -> list[Listed]:
        raise NotImplementedError

    def show_entry(self) -> None:
        raise NotImplementedError

    def take_focus(self) -> None:
        (self.list if self.key else self.search).setFocus()

    def go_to(self, subject: str) -> None:
        if subject and subject != self.key:
            self.key = subject
            self.session.remember(self.shelf, subject)
            if all(entry.id != subject for entry in self.list.rows):
                self.search.clear()
            self.refresh()

    def _seek(self) -> None:
        self._fill()
        if self.search.text() and self.list.rows and not self.list.current:
            self.go_to(self.list.rows[0].id)

    def refresh(self) -> None:
        """A search that an edit has stopped matching would hide what is being edited."""
        listed = bool(self.list.current)
        self._fill()
        if listed and not self.list.current:
            self.search.clear()

    def _fill(self) -> None:
        entries, wanted = self.entries(), self.search.text().split()
        if all(entry.id != self.key for entry in entries):
            self.key = entries[0].id if entries else ""
        found = [
            entry
            for entry in entries
            if all(
                closeness(w, f"{entry.name} {entry.group} {entry.note}") is not None for w in wanted
            )
        ]
        self.list.fill(found, self.key)
        self.list.setEnabled(bool(entries))
        self._none.setVisible(bool(entries) and not found)
        self.show_entry()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        search_key(event, self.search, self.list)
