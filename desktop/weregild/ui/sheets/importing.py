"""The import dialog: a paste or some files, and what would come of them."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QKeySequence, QResizeEvent, QShortcut
from PySide6.QtWidgets import QCheckBox, QFileDialog, QWidget

from weregild.core.state.records import Kind
from weregild.core.state.scene import NO_ENCOUNTER
from weregild.exchange.importing import Arrival, Import
from weregild.exchange.pasted_text import clipped
from weregild.exchange.reading import SUFFIXES, Flag
from weregild.exchange.sources import ImportBatch, invitation, read_files, read_text
from weregild.service.lookup import sheet_history
from weregild.ui.page import Listed, Listing
from weregild.ui.session import Session
from weregild.ui.sheets import exporting
from weregild.ui.sheets.arrival import KINDS, ArrivalEditor, rules_of
from weregild.ui.sheets.flags import FlagLink
from weregild.ui.sheets.paste_box import PasteBox
from weregild.ui.theme import sized
from weregild.ui.widgets.basics import (
    Button,
    Label,
    clear,
    column,
    heading,
    holder,
    row,
    save_typing,
    scrolling,
    tab_in_reading_order,
    title,
)
from weregild.ui.widgets.fields import Complaint
from weregild.ui.widgets.overlay import Overlay
from weregild.ui.widgets.ticks import Ticks

_FILES = f"Characters and packs (*{' *'.join(SUFFIXES)});;All files (*)"
_READ_AFTER_MS = 250
# Whatever the size of text, since the sheet needs all the rest.
_SOURCE_WIDTH = 340
_MOST_LINES = 60
# Stands among the arrivals' numbers for the traits and house rules.
_RULES = -1
# What those who are imported from each page become, where their source does not say.
_PAGE_KINDS: dict[str, Kind] = {
    "party": "hero",
    "characters": "foe",
    **dict.fromkeys(("bestiary", "traits", "gear"), "template"),
}


class ImportDialog(Overlay):
    forgets = False  # So that a stray Esc loses nothing.
    bars_undo = True

    def __init__(self, session: Session) -> None:
        super().__init__(session.host, "Import", 1600)
        self._session = session
        self.plan: Import | None = None
        self.sheet: ArrivalEditor | None = None
        self.flags: list[FlagLink] = []
        self._chosen = 0
        # Those that the GM has changed, which stay so while their own text does.
        self._changed: list[Arrival] = []
        self.text = PasteBox(invitation(session.campaign.world), self.take_files)
        self._files = Label("", "muted")
        self._legend = Label(
            "Green: read. Grey: in the notes. Amber: to check.",
            "muted",
            0.85,
            wrap=True,
        )
        self._timer = QTimer(self, singleShot=True, interval=_READ_AFTER_MS)
        self._timer.timeout.connect(self._read_paste)
        self.text.textChanged.connect(self._timer.start)
        self.complaint = Complaint()
        self.list = Listing("Characters found")
        self.list.picked.connect(self._pick)
        self._details = column(gap=4)
        self._remarks = scrolling(column(self._details, None, gap=0))
        self._remarks.setAccessibleName("What to check")
        self._remarks.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._source = holder(column(self.list, self._files, self._legend, self.text, gap=6))
        self.switch = QCheckBox()
        self.switch.clicked.connect(self._flip)
        self.kinds = {
            kind: Button(name, partial(self._recast, kind)) for kind, name in KINDS.items()
        }
        self._all = Button("The same for all", partial(self._recast, None), look="link")
        choices = row(self.switch, None, self._all, *self.kinds.values(), gap=6)
        self._right = column(choices, self._remarks, gap=6)
        self._found = holder(self._right)
        body = column(self.complaint, row(self._source, self._found, gap=14), gap=6)
        body.setStretch(1, 1)
        self._body = holder(body)
        self.tally = Label("", "muted")
        self._go = Button("Import", self.submit, "Ctrl+Enter", "primary")
        for keys in ("Ctrl+Return", "Ctrl+Enter"):
            QShortcut(QKeySequence(keys), self, self.submit)
        top = row(
            title("Import"),
            self.tally,
            Button("Choose files…", self._browse),
            Button("Save a blank roster…", lambda: exporting.blank_roster(session)),
            Button("Cancel", self.dismiss, "Esc"),
            self._go,
        )
        top.setStretch(1, 1)
        self.open(column(top, self._body, gap=8, margin=12), self.text)
        self.dismissed.connect(self._drop_sheet)
        self._files.hide()
        self._show()
        self._pasted = self.keep("import")
        self._pasted.follow(self.text)
        if self._pasted.get():
            self._read_paste()
            self.text.selectAll()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._body.setFixedHeight(max(200, self.height() - 58 - sized(40)))

    def _browse(self) -> None:
        folder = str(self._session.campaign.path.parent)
        chosen, _ = QFileDialog.getOpenFileNames(self, "Import characters", folder, _FILES)
        if chosen:
            self.take_files([Path(name) for name in chosen])

    def take_files(self, paths: Sequence[Path]) -> None:
        self.text.replace("")
        self._timer.stop()
        self._files.setText(f"From {', '.join(path.name for path in paths[:20])}")
        self._files.show()
        self._take(lambda: read_files(self._session.campaign.world, paths))
        self._files.setVisible(bool(self.plan))
        (self.list if self.plan else self.text).setFocus()

    def take_text(self, text: str) -> None:
        self.text.setPlainText(text)
        self._read_paste()

    def _read_paste(self) -> None:
        self._timer.stop()
        text, world = self.text.toPlainText(), self._session.campaign.world
        self._files.hide()
        self._take(lambda: read_text(world, text) if text.strip() else ImportBatch())
        if not self.plan:
            self.text.mark_line(self.complaint.text())

    def _take(self, read: Callable[[], ImportBatch]) -> None:
        def plan() -> None:
            campaign = self._session.campaign
            kind = _PAGE_KINDS.get(campaign.bookmark("page"))
            self.plan = Import(campaign.world, read(), partial(sheet_history, campaign), kind)

        self.plan = None
        self.complaint.attempt(plan)
        arrivals, earlier = self._arrivals, [*self._changed]
        for number, arrival in enumerate(arrivals):
            if same := next((old for old in earlier if old.reading == arrival.reading), None):
                earlier.remove(same)
                same.reading, arrivals[number] = arrival.reading, same
        # While the text is mended, the one that is being mended stays on show.
        caret = self.text.textCursor().position()
        begun = [
            n
            for n, a in enumerate(arrivals)
            if any(s.start < caret for s in a.reading.stretches[:1])
        ]
        typed = begun and caret < self.text.document().characterCount() - 1
        self._chosen = _RULES if self.plan and self.plan.rule_news else begun[-1] if typed else 0
        self._show()
        self._show_details(scroll=not typed)

    @property
    def _arrivals(self) -> list[Arrival]:
        return self.plan.arrivals if self.plan else []

    def _pick(self, number: str) -> None:
        self._chosen = int(number)
        self._show_details()

    def _show(self) -> None:
        listed = [Listed(str(n), a.sheet.name, note=_note(a)) for n, a in enumerate(self._arrivals)]
        if self.plan and self.plan.rule_news:
            note = self.plan.rule_tally.capitalize()
            listed.insert(0, Listed(str(_RULES), "Traits, gear and rules", note=note))
        self.list.fill(listed, str(self._chosen))
        for part in (self.list, self._found):
            part.setVisible(bool(listed))
        self.list.setFixedHeight(self.list.sizeHintForRow(0) * min(len(listed), 5) + 6)
        self._source.setMaximumWidth(_SOURCE_WIDTH if listed else self.maximumWidth())
        self._source.setMinimumWidth(min(_SOURCE_WIDTH, self.width() // 4))
        self._legend.setVisible(any(arrival.reading.text for arrival in self._arrivals))
        self.tally.setText(self.plan.tally if self.plan else "")
        self._go.setEnabled(bool(self.plan and self.plan.changes_anything))

    def _show_details(self, *, scroll: bool = True) -> None:
        clear(self._details)
        self.flags = []
        arrival = self._arrivals[self._chosen] if self._arrivals and self._chosen >= 0 else None
        editable = bool(arrival and arrival.is_new and arrival.wanted)
        for kind, button in self.kinds.items():
            button.setVisible(editable)
            button.mark(bool(arrival and arrival.sheet.kind == kind))
        self._all.setVisible(editable and len(self._arrivals) > 1)
        self.switch.setVisible(bool(arrival and not (arrival.known and arrival.reading.id)))
        if arrival:
            self._show_source(arrival, scroll=scroll)
            self._show_remarks(arrival)
        elif self.plan:
            news = [f"{name}: {text}" for name, text in self.plan.rule_news.items()]
            self._details.addWidget(_words(news, "strong"))
        self._show_sheet(arrival if editable else None)
        tab_in_reading_order(self.card)

    def _show_source(self, arrival: Arrival, *, scroll: bool) -> None:
        if arrival.reading.text and not self._files.isHidden():
            self.text.replace(arrival.reading.text)
            self._timer.stop()
        self.text.mark(arrival.reading, scroll=scroll)

    def _show_remarks(self, arrival: Arrival) -> None:
        def take() -> None:
            arrival.taken = set(self.ticks.ticked)
            self._show()

        self.switch.setText(
            "Not the one that I have: add as another" if arrival.known else "Import this one"
        )
        self.switch.setChecked(arrival.apart if arrival.known else arrival.wanted)
        flags = arrival.reading.flags
        self.flags = [FlagLink(flag, self._go_to) for flag in flags[:_MOST_LINES]]
        if flags:
            title = "To check" + f": {_MOST_LINES} of {len(flags)}" * (len(flags) > _MOST_LINES)
            self._add_section(title, holder(column(*self.flags, gap=0)))
            self._show_mended()
        if arrival.conflicts:
            warning = (
                "Where both sides changed one thing, yours stays unless you tick the conflict."
            )
            self._details.addWidget(Label(warning, "warn", wrap=True))
        if arrival.offers and not arrival.apart:
            self.ticks = Ticks(dict(enumerate(map(str, arrival.offers))), arrival.taken).fit()
            self.ticks.setAccessibleName("Differences to take")
            self.ticks.flipped.connect(take)
            self._add_section("Tick the differences to take. Wounds stay as they are", self.ticks)
        for name, lines in arrival.remarks.items():
            self._add_section(name, _words(lines, "plain", " · "))

    def _show_mended(self) -> None:
        left = self._arrivals[self._chosen].flags if self.flags else []
        for link in self.flags:
            link.show_mended(link.flag not in left)

    def _go_to(self, flag: Flag) -> None:
        """To its field on the sheet, or else to its line in the text."""
        if flag.line and self._arrivals[self._chosen].reading.text:
            self.text.go_to_line(flag.line)
        editor = self.sheet.editor if self.sheet and self.sheet.isVisible() else None
        if editor and (field := editor.fields.get(flag.part)):
            editor.go_to(field)

    def _show_sheet(self, arrival: Arrival | None) -> None:
        if self.sheet and not (self.plan and self.sheet.rules == rules_of(self.plan.world)):
            self._drop_sheet()
        if arrival and self.plan:
            if not self.sheet:
                self.sheet = ArrivalEditor(self._session, self.plan.world, self._edited)
                self._right.addWidget(self.sheet, 1)
            self.sheet.show_arrival(arrival)
        if self.sheet:
            self.sheet.setVisible(bool(arrival))
        # Over a sheet, the remarks take only the room that they need, and scroll if that is much.
        parts = (self._details.itemAt(n) for n in range(self._details.count()))
        widgets = [widget for part in parts if part and (widget := part.widget())]
        width = self.card.width() - self._source.minimumWidth() - 70
        needed = sum(
            max(w.heightForWidth(width), w.minimumSizeHint().height()) + 4 for w in widgets
        )
        self._remarks.setMinimumHeight(min(needed, self.height() // 4) if arrival else 0)
        self._remarks.setMaximumHeight(
            self._remarks.minimumHeight() if arrival else self.maximumHeight()
        )

    def _drop_sheet(self) -> None:
        if self.sheet:
            self.sheet.retire()
        self.sheet = None

    def _edited(self) -> None:
        every = {id(arrival): arrival for arrival in (*self._changed, *self._arrivals)}
        self._changed = [arrival for arrival in every.values() if arrival.is_edited]
        self._show_mended()
        self._show()

    def _recast(self, kind: Kind | None) -> None:
        """None makes them all what the chosen one is."""
        chosen = self._arrivals[self._chosen]
        for arrival in [chosen] if kind else self._arrivals:
            if arrival.is_new:
                arrival.recast(kind or chosen.sheet.kind)
        self._edited()
        self._show_details(scroll=False)

    def _flip(self, on: bool) -> None:
        assert self.plan
        arrival = self.plan.arrivals[self._chosen]
        if arrival.known:
            arrival.apart = on
        else:
            arrival.wanted = on
        self._edited()
        self._show_details()

    def _add_section(self, name: str, content: QWidget) -> None:
        self._details.addWidget(heading(name))
        self._details.addWidget(content)

    def submit(self) -> None:
        save_typing(self)
        if self.sheet and self.sheet.is_refusing():
            return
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
        self._pasted.forget()
        if first := next((who for shelf, who in outcome.changed if shelf == "sheet"), None):
            self._session.show_sheet(first)
        self._session.noticed.emit(f"Imported: {tally}. Ctrl+Z undoes it.", False)


def import_pack(session: Session) -> None:
    folder, kinds = str(session.campaign.path.parent), "Weregild packs (*.toml);;All files (*)"
    chosen, _ = QFileDialog.getOpenFileName(session.host, "Import a pack", folder, kinds)
    if chosen:
        ImportDialog(session).take_files([Path(chosen)])


def _words(lines: Sequence[str], tone: str, between: str = "\n") -> Label:
    more = [f"and {len(lines) - _MOST_LINES} more"] * (len(lines) > _MOST_LINES)
    text = between.join(clipped(line, 1000) for line in (*lines[:_MOST_LINES], *more))
    words = Label(re.sub(r" (?=[\d·])", "\u00a0", text), tone, wrap=True)
    words.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    return words


def _note(arrival: Arrival) -> str:
    if not arrival.wanted:
        return "Left out"
    status = arrival.status[0].upper() + arrival.status[1:]
    return status + (f" · {len(arrival.flags)} to check" if arrival.flags else " ✓")
