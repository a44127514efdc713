"""The Chronicle page: game nights down the left, and one of them or a search beside them."""

from functools import partial

from PySide6.QtCore import QSignalBlocker, QTimer
from PySide6.QtGui import QGuiApplication, QKeySequence, QShortcut
from PySide6.QtWidgets import QCheckBox, QLineEdit

from weregild.core.chronicle.nights import campaign_notes, night
from weregild.core.commands.chronicle import JoinNight, SplitNight, WriteNotes
from weregild.core.numbers import plural
from weregild.core.state.scene import NO_ENCOUNTER
from weregild.reports.chronicle.copies import NOTHING, chronicle_markdown, night_markdown
from weregild.reports.chronicle.telling import Chronicler, Told, has_words, played_on
from weregild.ui.chronicle.offer import FOR_PLAYERS, LINE_KEY, RECAP_KEY, read_last_time
from weregild.ui.chronicle.own_line import OwnLine
from weregild.ui.chronicle.reader import Reader, found_html, paragraph_html
from weregild.ui.page import Listed, Listing, Page, tell_of_removal
from weregild.ui.session import Session
from weregild.ui.widgets import paint
from weregild.ui.widgets.basics import Button, Card, Label, column, heading, holder, row, title
from weregild.ui.widgets.fields import Complaint, NotesField
from weregild.ui.widgets.forms import Pick, Picker, matching
from weregild.ui.widgets.unfinished import kept

# Stands among the nights for the campaign as a whole.
_CAMPAIGN = "campaign"
_PAUSE_MS, _MOST_FOUND = 200, 50
_HOW = (
    "The chronicle writes itself as you play. A game night begins with the first thing that you "
    "play on a new day, or after you have ended the last one."
)


class ChroniclePage(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._chronicler = Chronicler(session.campaign.world)
        self._newest = max(self._chronicler.keys, default="")
        self._shown = self._newest or _CAMPAIGN
        self.search = QLineEdit(placeholderText="Search", maxLength=200, clearButtonEnabled=True)
        self.search.setAccessibleName("Search the chronicle")
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._show)
        self.search.textChanged.connect(lambda: self._pause.start())
        self.search.returnPressed.connect(self._show)
        QShortcut(QKeySequence.StandardKey.Find, self, self._find)
        self.list = Listing("Game nights")
        self.list.setUniformItemSizes(True)
        self.list.picked.connect(self.go_to)
        left = holder(column(self.search, self.list))
        left.setFixedWidth(paint.width_of("0") * 26)

        self.title, self.when = title(), Label("", "muted")
        top = row(
            self.title,
            None,
            Button("Write a line", partial(OwnLine, session, "chronicle"), LINE_KEY),
            Button("Last time", partial(read_last_time, session), RECAP_KEY),
            Button("Copy as Markdown", self._copy),
            Button("Print", self._print),
        )
        self.players = QCheckBox("Players’ version")
        self.players.setChecked(bool(session.campaign.bookmark(FOR_PLAYERS)))
        self.players.toggled.connect(self._reversion)
        self.reader = Reader(session, "What happened", 1.05)
        self._join = Button("Join to the night before", self._join_up, look="link", scale=0.9)
        self._split = Button("Split this night…", self._split_up, look="link", scale=0.9)
        self._story = Card(
            column(self.reader, row(None, self._join, self._split), gap=2, margin=12)
        )
        complaint = Complaint()
        hint = "For your eyes only. They are saved as you type."
        self.notes = NotesField("Notes", hint, self._write, complaint)
        self._notes = Card(column(heading("Your notes"), self.notes, complaint, margin=12))
        self._right = column(top, row(self.when, None, self.players), self._story, self._notes)
        self._right.setStretchFactor(self._notes, 1)
        self.setLayout(row(left, self._right, gap=14))

    @property
    def night(self) -> str:
        """Blank while the whole campaign is shown."""
        return "" if self._shown == _CAMPAIGN else self._shown

    @property
    def printed(self) -> tuple[str, str]:
        return "night" if self.night else "chronicle", self.night

    def take_focus(self) -> None:
        self.list.setFocus()

    def _reversion(self, for_players: bool) -> None:
        self.session.remember(FOR_PLAYERS, "yes" * for_players)
        self.refresh()

    def _find(self) -> None:
        self.search.setFocus()
        self.search.selectAll()

    def go_to(self, subject: str) -> None:
        if subject:
            self.notes.flush()
            self._shown = subject
            with QSignalBlocker(self.search):
                self.search.clear()
            self.refresh()

    def refresh(self) -> None:
        campaign = self.session.campaign
        logs = campaign.actions if self.players.isChecked() else None
        self._chronicler = Chronicler(campaign.world, logs)
        keys = self._chronicler.keys
        newest = max(keys, default="")
        if newest > self._newest:
            self._shown = newest
        elif self._shown not in (_CAMPAIGN, *keys):
            self._shown = max((key for key in keys if key < self._shown), default=_CAMPAIGN)
        self._newest = newest
        nights = [
            Listed(key, f"Game night {number}", note=played_on(key) or "From before the chronicle")
            for number, key in enumerate(keys, 1)
        ]
        whole = Listed(_CAMPAIGN, "The campaign", note=f"{plural(len(keys), 'night')}, and notes")
        self.list.fill([whole, *reversed(nights)], self._shown)
        self._show()

    def _show(self) -> None:
        self._pause.stop()
        chronicler, world = self._chronicler, self.session.campaign.world
        wanted, key = self.search.text().strip(), self.night
        if wanted:
            self._show_found(wanted)
        elif key:
            told = chronicler.tell(key)
            self.title.setText(told.title)
            self.when.setText(told.when)
            self.reader.show_blocks(map(paragraph_html, told.paragraphs), NOTHING)
        else:
            self.title.setText("The campaign")
            self.when.setText("Print and Copy take the whole chronicle from here.")
            self.reader.show_blocks((), _HOW)
        correctable = bool(key) and not (wanted or chronicler.for_players)
        self._join.setVisible(correctable and key != chronicler.keys[0])
        self._split.setVisible(correctable and len(chronicler.tell(key).paragraphs) > 1)
        self._notes.setVisible(not (wanted or chronicler.for_players))
        self._right.setStretchFactor(self._story, 3 if key or self._notes.isHidden() else 0)
        notes = night(world, key).notes if key else campaign_notes(world)
        self.notes.show_value(notes, kept(self.session.host, f"field/{self._shown}/Notes"))

    def _show_found(self, wanted: str) -> None:
        found = self._chronicler.search(wanted)
        notes = "" if self._chronicler.for_players else campaign_notes(self._chronicler.world)
        lines = [line for line in notes.splitlines() if has_words(line, wanted)]
        own = [Told(_CAMPAIGN, "The campaign", "", (), "\n".join(lines))] * bool(lines)
        self.title.setText("Search")
        newest = f", of which the newest {_MOST_FOUND} are shown" * (len(found) > _MOST_FOUND)
        self.when.setText(f"Found in {plural(len(found), 'night')}{newest}")
        shown = (*own, *found[:_MOST_FOUND])
        self.reader.show_blocks(map(found_html, shown), "Nothing in the chronicle has those words.")

    def _write(self, text: str) -> None:
        command = WriteNotes(night=self.night, text=text)
        self.session.submit(command, NO_ENCOUNTER, typing=f"{self._shown}/notes")

    def _copy(self) -> None:
        chronicler, key = self._chronicler, self.night
        text = night_markdown(chronicler.tell(key)) if key else chronicle_markdown(chronicler)
        QGuiApplication.clipboard().setText(text)
        whose = (
            "the players’ version" if chronicler.for_players else "your version, secrets and all"
        )
        self.session.noticed.emit(f"Copied {whose}.", False)

    def _print(self) -> None:
        self.session.print_wanted.emit(*self.printed)

    def _join_up(self) -> None:
        if outcome := self.session.do(JoinNight(night=self.night), NO_ENCOUNTER):
            tell_of_removal(self.session, outcome.label)

    def _split_up(self) -> None:
        picks = [
            Pick(str(p), "", partial(self.session.do, SplitNight(night=self.night, at=p.at), ""))
            for p in self._chronicler.tell(self.night).paragraphs[1:]
        ]
        hint = "With what did the later night begin?"
        Picker(self.session.host, hint, lambda text: matching(text, picks) if text else picks)
