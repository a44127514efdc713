"""The House rules page: each section of the rulebook, its origin, and the GM's changes."""

from functools import partial

from PySide6.QtWidgets import QLineEdit, QStackedWidget

from weregild.core.state.house_rules import Section, sections
from weregild.exchange.rule_fields import entries
from weregild.ui.house_rules.editor import RuleEditor
from weregild.ui.page import Listed, Listing, Page
from weregild.ui.session import Session
from weregild.ui.sheets import exporting
from weregild.ui.sheets.importing import import_pack
from weregild.ui.widgets import paint
from weregild.ui.widgets.basics import Button, Label, column, holder, row, tab_in_reading_order
from weregild.ui.widgets.forms import closeness

_NO_MATCH = "No table, row or setting has that name. Clear the search to see them all."


class HouseRulesPage(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._shipped = sections(session.game.rulebook)
        marked = session.campaign.bookmark("rules")
        self.key = marked if marked in self._shipped else next(iter(self._shipped))
        self.search = QLineEdit(placeholderText="Search", clearButtonEnabled=True)
        self.search.setAccessibleName("Search")
        self.search.textChanged.connect(self.refresh)
        self.list = Listing("Rules")
        self.list.picked.connect(self.go_to)
        files = row(
            Button("Import…", partial(import_pack, session)),
            Button("Export…", partial(exporting.pack, session)),
            None,
            gap=6,
        )
        self.no_match = Label(_NO_MATCH, "muted", wrap=True)
        left = holder(column(self.search, self.no_match, self.list, files))
        left.setFixedWidth(paint.width_of("0") * 27)
        self._editors: dict[str, RuleEditor] = {}
        self._stack = QStackedWidget()
        self.setLayout(row(left, self._stack, gap=14))

    @property
    def editor(self) -> RuleEditor:
        if self.key not in self._editors:
            self._editors[self.key] = RuleEditor(self.session, self.key)
            self._stack.addWidget(self._editors[self.key])
            tab_in_reading_order(self)
        return self._editors[self.key]

    def take_focus(self) -> None:
        self.list.setFocus()

    def go_to(self, subject: str) -> None:
        if subject in self._shipped and subject != self.key:
            self.key = subject
            self.session.remember("rules", subject)
            self.refresh()

    def resume(self, subject: str) -> None:
        self.go_to(subject)
        if subject == self.key and self.editor.rows:
            self.editor.rows.paste()

    def refresh(self) -> None:
        world = self.session.campaign.world
        changed, wanted = world.house_rules(), self.search.text()
        listed = [
            Listed(key, section.title, note=_note(key, section, changed=key in changed))
            for key, section in sections(world.rules).items()
            if any(closeness(wanted, words) is not None for words in _words(section))
        ]
        self.list.fill(listed, self.key)
        self.no_match.setVisible(not listed)
        self._stack.setCurrentWidget(self.editor)
        self.editor.refresh()


def _note(key: str, section: Section, *, changed: bool) -> str:
    origin = section.table.provenance
    if changed:
        return "Changed by you"
    if key == "switches":
        return "Options and readings"
    return "Borrowed" if origin.startswith("borrowed") else origin[0].upper() + origin[1:]


def _words(section: Section) -> list[str]:
    rows = getattr(section.table, "rows", ())
    names = (getattr(row, "name", None) or getattr(row, "label", "") for row in rows)
    return [section.title, *(entry.title for entry in entries(type(section.table))), *names]
