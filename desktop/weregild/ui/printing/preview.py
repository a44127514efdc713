"""The print preview, with the way on to the system's print dialog or a PDF."""

from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QGuiApplication, QKeyEvent, QPageRanges
from PySide6.QtPrintSupport import QPrintDialog, QPrinter, QPrintPreviewWidget
from PySide6.QtWidgets import QCheckBox, QComboBox, QFileDialog, QGraphicsView

from weregild.core.numbers import plural
from weregild.reports.cards import character_card, foe_cards
from weregild.reports.chronicle.copies import chronicle_report, night_report
from weregild.reports.chronicle.last_time import last_time
from weregild.reports.known import heroes
from weregild.reports.party import party_page
from weregild.reports.report import Report
from weregild.reports.sheet import blank_sheet, character_sheet, hero_sheets
from weregild.reports.summary.account import Options
from weregild.service.recovery import refuse_campaign
from weregild.ui.chronicle.offer import FOR_PLAYERS
from weregild.ui.preferences import Preferences
from weregild.ui.printing import document
from weregild.ui.session import Session
from weregild.ui.shell import files
from weregild.ui.theme import colour, sized
from weregild.ui.widgets.basics import Button, Label, column, heading, holder, row, title
from weregild.ui.widgets.fields import Complaint
from weregild.ui.widgets.overlay import Overlay


class _Choice(NamedTuple):
    label: str
    # What the campaign must have for it to be offered.
    needs: str
    # What the players' copy leaves out. With nothing, there is only one copy.
    hint: str = ""


_NO_NOTES = "Leaves out your notes. Neither copy shows a secret condition."
_NO_SECRETS = "Leaves out unseen foes, secret lines and your notes."
_CHOICES = {
    "summary": _Choice(
        "Summary",
        "encounter",
        "Leaves out unseen foes, foes’ figures, rulings, secret conditions and your notes.",
    ),
    "sheet": _Choice("Character sheet", "character", _NO_NOTES),
    "sheets": _Choice("Every hero’s sheet", "hero", _NO_NOTES),
    "blank": _Choice("Blank sheet", ""),
    "party": _Choice("The party on a page", "hero"),
    "cards": _Choice(
        "Cards for the encounter’s foes",
        "foe",
        "Leaves out unseen foes, secret conditions and your notes.",
    ),
    "card": _Choice("Card for one character", "character", "Leaves out secrets and your notes."),
    "night": _Choice("A game night", "night", _NO_SECRETS),
    "chronicle": _Choice("The whole chronicle", "", _NO_SECRETS),
    "last time": _Choice("“Last time”", "night"),
}


def _picker(name: str, labels: dict[str, str], chosen: str | None) -> QComboBox:
    box = QComboBox()
    box.setAccessibleName(name)
    box.setMaxVisibleItems(20)
    # A long name must not widen the column.
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    for key, label in labels.items():
        box.addItem(label, key)
    box.setCurrentIndex(max(0, box.findData(chosen)))
    return box


def _name_and_ring(pages: QPrintPreviewWidget) -> None:
    """It is the view inside that takes the focus, and Qt neither names nor marks it."""
    for view in pages.findChildren(QGraphicsView):
        view.setAccessibleName("Preview")
        view.setStyleSheet(
            "QGraphicsView { border: 2px solid transparent }"
            f"QGraphicsView:focus {{ border-color: {colour('accent').name()} }}"
        )
        view.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        view.viewport().setFocusPolicy(Qt.FocusPolicy.NoFocus)
        view.setFocusPolicy(Qt.FocusPolicy.StrongFocus)


def _characters(session: Session, who: str | None) -> dict[str, str]:
    """Heroes first, then those of this encounter or of none, then the bestiary."""
    world = session.campaign.world
    sheets = world.sheets(foes_of=session.encounter)
    near = {k: s for k, s in sheets.items() if s.home in (None, session.encounter)}
    found = {key: sheet for key, sheet in near.items() if sheet.kind == "hero"}
    found |= {key: sheet for key, sheet in near.items() if sheet.kind == "foe"}
    found |= world.templates()
    if who and world.has_sheet(who):
        found[who] = world.sheet(who)
    return {key: s.name + " (bestiary)" * (s.kind == "template") for key, s in found.items()}


class Preview(Overlay):
    def __init__(
        self,
        session: Session,
        preferences: Preferences,
        what: str = "summary",
        who: str | None = None,
    ) -> None:
        """Opens on `what` if there is any to print. With `who`, “cards” is that one's card.

        For “night”, `who` is the night.
        """
        super().__init__(session.host, "Print", 1100)
        self._session, self._preferences = session, preferences
        self._printer = QPrinter(QPrinter.PrinterMode.HighResolution)
        characters = _characters(session, who)
        chronicler = document.chronicler(session.campaign, players=False)
        nights = {key: chronicler.title(key) for key in reversed(chronicler.keys)}
        self.night = _picker("Game night", nights, who)
        self.night.currentIndexChanged.connect(self._rechoose)
        self.who = _picker("Character", characters, who or session.selected)
        self.what = self._chooser(what, who, bool(characters))
        papers = {name: name.capitalize() for name in document.PAPERS}
        self.paper = _picker("Paper", papers, preferences.get("paper") or document.usual_paper())
        self.players = QCheckBox("Players’ copy")
        # The tick is kept apart for what is usually handed out, and for what is not.
        self._ticked = {True: True, False: False}
        if what in ("night", "chronicle"):
            self._ticked[False] = bool(session.campaign.bookmark(FOR_PLAYERS))
        self.players.setChecked(self._ticked[self._handout])
        self._hint = Label("", "muted", 0.9, wrap=True)
        self.log = self._option("The log", "summary log")
        self.dice = self._option("The dice in it", "summary dice")
        self._whose = holder(column(8, heading("Character"), self.who))
        self._copy = Button("Copy as text", self.to_clipboard)
        self._copy.setToolTip("The players’ version, short enough for the group’s chat")
        self.copied = Label("", "good", 0.9, wrap=True)
        self._length = Label("", "muted", 0.9)
        self._complaint = Complaint()
        self._printer.setPageLayout(document.page_layout(self._paper))
        self.pages = QPrintPreviewWidget(self._printer)
        _name_and_ring(self.pages)
        self.pages.paintRequested.connect(self._draw)
        self.pages.previewChanged.connect(self._count)
        self.pages.fitToWidth()
        self.what.currentIndexChanged.connect(self._rechoose)
        self.who.currentIndexChanged.connect(self._rechoose)
        self.paper.currentIndexChanged.connect(self._repaper)
        self.players.toggled.connect(self._recopy)
        printer = Button("Print…", self.to_printer, "Enter", "primary")
        controls = holder(
            column(
                title("Print"),
                8,
                heading("What"),
                self.what,
                self._whose,
                self.night,
                8,
                heading("Paper"),
                self.paper,
                self._length,
                8,
                self.players,
                self._hint,
                self.log,
                self.dice,
                None,
                self._complaint,
                self.copied,
                printer,
                Button("Save as PDF…", self.to_pdf),
                self._copy,
                Button("Close", self.dismiss, "Esc"),
            )
        )
        controls.setFixedWidth(sized(250))
        self.open(row(self.pages, controls, gap=18, margin=18), printer)
        self._show_options()
        self.card.setMinimumHeight(session.host.height() - 60)

    def _option(self, label: str, preference: str) -> QCheckBox:
        box = QCheckBox(label)
        box.setChecked(self._preferences.get(preference) != "no")
        box.toggled.connect(partial(self._reoption, preference))
        return box

    def _reoption(self, preference: str, ticked: bool) -> None:
        self._preferences.set(preference, "yes" if ticked else "no")
        self._show_options()
        self.pages.updatePreview()

    def _chooser(self, what: str, who: str | None, anyone: bool) -> QComboBox:
        session = self._session
        has = {
            "": True,
            "encounter": bool(session.encounter),
            "foe": any(character.fight.side == "foes" for character in session.scene.members()),
            "hero": bool(heroes(session.campaign.world)),
            "character": anyone,
            "night": bool(self.night.count()),
        }
        offered = {key: choice.label for key, choice in _CHOICES.items() if has[choice.needs]}
        if what == "cards" and (who or what not in offered):
            what = "card"
        elif what not in offered or (what == "sheet" and not (who or has["hero"])):
            what = "party" if has["hero"] else "blank"
        return _picker("What to print", offered, what)

    @property
    def _paper(self) -> str:
        return str(self.paper.currentData())

    @property
    def _handout(self) -> bool:
        what, who = self.what.currentData(), self.who.currentData()
        if _CHOICES[what].needs == "character":
            return self._session.campaign.world.sheet(who).kind == "hero"
        return _CHOICES[what].needs == "hero"

    @property
    def _for_players(self) -> bool:
        return self.players.isChecked() and bool(_CHOICES[self.what.currentData()].hint)

    def _report(self) -> Report:
        session, who, players = self._session, self.who.currentData(), self._for_players
        campaign, world = session.campaign, session.campaign.world
        match self.what.currentData():
            case "summary":
                options = Options(self.log.isChecked(), self.dice.isChecked())
                return document.encounter_report(
                    campaign, session.encounter, players=players, options=options
                )
            case "sheet":
                return character_sheet(world, who, players=players)
            case "sheets":
                return hero_sheets(world, players=players)
            case "party":
                return party_page(world)
            case "cards":
                return foe_cards(session.scene, players=players)
            case "card":
                return character_card(world, who, players=players)
            case "night":
                told = document.chronicler(campaign, players=players).tell(self.night.currentData())
                return night_report(world.game, told, players=players)
            case "chronicle":
                return chronicle_report(document.chronicler(campaign, players=players))
            case "last time" if recap := last_time(world, campaign.actions):
                return night_report(world.game, recap, players=True)
        return blank_sheet(world)

    def _show_options(self) -> None:
        what = self.what.currentData()
        choice = _CHOICES[what]
        self._whose.setVisible(choice.needs == "character")
        self.night.setVisible(what == "night")
        self._hint.setText(choice.hint)
        self._hint.setVisible(bool(choice.hint))
        self.players.setVisible(bool(choice.hint))
        with QSignalBlocker(self.players):
            self.players.setChecked(self._ticked[self._handout])
        self._copy.setVisible(what == "summary")
        scene = self._session.scene
        played = what == "summary" and scene.episode.stage != "prepared"
        self.log.setVisible(played)
        # A running fight's log is told without them, and the players are never shown them.
        self.dice.setVisible(played and not scene.running)
        self.dice.setEnabled(self.log.isChecked() and not self._for_players)
        self.copied.hide()

    def _rechoose(self) -> None:
        self._show_options()
        self.pages.updatePreview()
        for view in self.pages.findChildren(QGraphicsView):
            view.verticalScrollBar().setValue(view.verticalScrollBar().minimum())

    def _recopy(self, ticked: bool) -> None:
        self._ticked[self._handout] = ticked
        self._show_options()
        self.pages.updatePreview()

    def _count(self) -> None:
        self._length.setText(plural(self.pages.pageCount(), "page"))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter prints from the choosers too."""
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.to_printer()
        else:
            super().keyPressEvent(event)

    def to_clipboard(self) -> None:
        session = self._session
        text = document.encounter_text(session.campaign, session.encounter)
        QGuiApplication.clipboard().setText(text)
        self.copied.setText("Copied the players’ version. Paste it into your chat.")
        self.copied.show()

    def _draw(self, printer: QPrinter) -> None:
        self._complaint.attempt(lambda: document.draw(self._report(), printer))

    def _repaper(self) -> None:
        self._preferences.set("paper", self._paper)
        self._printer.setPageLayout(document.page_layout(self._paper))
        self.pages.updatePreview()

    def to_printer(self) -> None:
        self._printer.setDocName(self._report().title)
        dialog = QPrintDialog(self._printer, self.window())
        dialog.setMinMax(1, self.pages.pageCount())
        accepted = dialog.exec()
        dialog.deleteLater()
        if accepted and self._complaint.attempt(self._print):
            self.dismiss()
        # The preview draws through this printer too, and must go on showing every page.
        self._printer.setPageRanges(QPageRanges())

    def _print(self) -> None:
        refuse_campaign(Path(self._printer.outputFileName()))  # The dialog can print to a file.
        document.draw(self._report(), self._printer)

    def to_pdf(self) -> None:
        campaign = self._session.campaign.path
        name = files.stem_for(self._report().title) or "Weregild"
        suggested = campaign.with_name(f"{name}{' (players)' * self._for_players}.pdf")
        chosen, _ = QFileDialog.getSaveFileName(
            self.window(), "Save as PDF", str(suggested), "PDF (*.pdf)"
        )
        if not chosen:
            return
        path = Path(chosen if chosen.lower().endswith(".pdf") else f"{chosen}.pdf")
        if self._complaint.attempt(lambda: document.write_pdf(self._report(), path, self._paper)):
            self.dismiss()
            self._session.noticed.emit(f"Saved as {path}", False)
