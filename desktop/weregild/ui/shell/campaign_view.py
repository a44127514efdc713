"""An open campaign in the window: the sidebar and its pages."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QFocusEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QStackedWidget, QWidget

from weregild.core.asking.log import Line
from weregild.core.state.scene import NO_ENCOUNTER
from weregild.ui.board.page import BoardPage
from weregild.ui.chronicle.offer import NewNightNotice
from weregild.ui.game_parts import open_wounds
from weregild.ui.page import Page
from weregild.ui.session import Session
from weregild.ui.shell.copy_banner import MovedNotice
from weregild.ui.theme import colour
from weregild.ui.widgets import paint
from weregild.ui.widgets.basics import (
    Button,
    Item,
    Label,
    column,
    heading,
    holder,
    row,
    tab_in_reading_order,
)
from weregild.ui.widgets.overlay import open_overlay

Commands = dict[str, Callable[[], object]]


class Place(NamedTuple):
    label: str
    key: str
    # The page whose button in the sidebar stands for it, if it has none of its own.
    within: str = ""


# By the id that is bookmarked, in the order of the sidebar.
PAGES = {
    "board": Place("Board", "Ctrl+1"),
    "party": Place("Party", "Ctrl+2"),
    "chronicle": Place("Chronicle", "Ctrl+3"),
    "characters": Place("Characters", "Ctrl+4"),
    "encounters": Place("Prepare", "Ctrl+5"),
    "bestiary": Place("Library", "Ctrl+6"),
    "traits": Place("Library: traits", "Ctrl+Shift+T", within="bestiary"),
    "gear": Place("Library: gear", "Ctrl+Shift+G", within="bestiary"),
    "rules": Place("House rules", "Ctrl+7"),
    "forecast": Place("Forecast", "Ctrl+8", within="encounters"),
}
_EDIT_RULES = ("rules", "gear")


def _make(name: str, session: Session, commands: Commands) -> Page:
    """Each page is imported when it is first shown, so that launch waits for only one."""
    match name:
        case "characters":
            from weregild.ui.sheets.page import CharactersPage

            return CharactersPage(session)
        case "bestiary":
            from weregild.ui.library.bestiary import BestiaryPage

            return BestiaryPage(session)
        case "traits":
            from weregild.ui.library.traits import TraitsPage

            return TraitsPage(session)
        case "gear":
            from weregild.ui.library.gear import GearPage

            return GearPage(session)
        case "chronicle":
            from weregild.ui.chronicle.page import ChroniclePage

            return ChroniclePage(session)
        case "encounters":
            from weregild.ui.prepare.encounters import EncountersPage

            return EncountersPage(session, commands)
        case "rules":
            from weregild.ui.house_rules.page import HouseRulesPage

            return HouseRulesPage(session)
        case "party":
            from weregild.ui.party.page import PartyPage

            return PartyPage(session, commands)
        case "forecast":
            from weregild.ui.prepare.forecast import ForecastPage

            return ForecastPage(session)
    return BoardPage(session, commands)


class CampaignView(QWidget):
    def __init__(self, session: Session, commands: Commands, campaigns: Commands) -> None:
        super().__init__()
        self.session = session
        self._commands = commands
        self._pages: dict[str, Page] = {}
        self._shelf = "bestiary"
        self._buttons = {
            name: Button(place.label, partial(self.turn_to, name), look="tab", focus=False)
            for name, place in PAGES.items()
            if not place.within
        }
        for button in self._buttons.values():
            button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            button.setMinimumHeight(button.sizeHint().height() + 5)
        brand = Label("Weregild", "accent", 1.3, bold=True)
        game = Label(session.game.name, "muted", 0.85, wrap=True)
        others = [
            Button(name, go, look="tab", focus=False, scale=0.9) for name, go in campaigns.items()
        ]
        switch = heading("Switch to")
        for label in (brand, game, switch):
            label.setContentsMargins(11, 0, 0, 0)
        for part in (switch, *others):
            part.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Maximum)
        foot: tuple[Item, ...] = (switch, *others, 10, game) if others else (game,)
        self._sidebar = holder(
            column(6, brand, 8, *self._buttons.values(), None, *foot, 4, gap=2, margin=7)
        )
        self._sidebar.setFixedWidth(paint.metrics().horizontalAdvance("0") * 15)
        self._stack = QStackedWidget()
        self.moved = MovedNotice(session)
        self.new_night = NewNightNotice(session)
        main = column(self.moved, self.new_night, self._stack, margin=10)
        self.setLayout(row(self._sidebar, main, gap=2))
        # A wound that was being asked about on opening waits in the prompt, with no dialog.
        self._wounded = self._wound_in_question()
        self._running = self._running_fight()
        session.changed.connect(self._changed)
        session.sent_to.connect(self.go_to)
        # Queued, so that the form that ended it has closed first.
        session.night_ended.connect(self._show_advancement, Qt.ConnectionType.QueuedConnection)
        outside = session.campaign.pending(NO_ENCOUNTER)
        marked = session.campaign.bookmark("page")
        marked = "party" if marked == "time" or (outside and marked != "characters") else marked
        self.name = marked if marked in PAGES and (outside or not session.pending) else "board"
        self._rules = session.campaign.world.rules
        self.moved.refresh()
        self.new_night.refresh()
        self.go_to(self.name)

    def retire(self) -> None:
        """Stops following the session, which a new desk may go on with."""
        self.session.changed.disconnect(self._changed)
        self.session.sent_to.disconnect(self.go_to)

    def focusInEvent(self, event: QFocusEvent) -> None:
        self.page.take_focus()

    @property
    def page(self) -> Page:
        return self._pages[self.name]

    def turn_to(self, name: str) -> None:
        """The Library opens where it was left."""
        self.go_to(self._shelf if name == "bestiary" else name)

    def go_to(self, name: str, subject: str = "") -> None:
        if name == "fight":
            name = self.name if self.name == "encounters" else "board"
        moved = name != self.name or name not in self._pages
        if moved and (focused := self.focusWidget()):
            focused.clearFocus()
        if name not in self._pages:
            self._pages[name] = _make(name, self.session, self._commands)
            self._stack.addWidget(self._pages[name])
            tab_in_reading_order(self._pages[name])
        self.name = name
        if "bestiary" in (name, PAGES[name].within):
            self._shelf = name
        self.session.go_between(name == "party")
        self._stack.setCurrentWidget(self.page)
        for other, button in self._buttons.items():
            button.mark(other in (name, PAGES[name].within))
        self.page.go_to(subject)
        self.page.refresh()
        self.session.remember("page", name)
        if moved and not open_overlay(self.session.host):
            self.page.take_focus()

    def _wound_in_question(self) -> tuple[str, str] | None:
        run = self.session.pending
        wounded = run.questions[0].wounded if run else None
        return (run.draft.script.stem, wounded) if run and wounded else None

    def _running_fight(self) -> str:
        """The one on the board, whose end leads to Party."""
        session = self.session
        return session.encounter if session.scene.running else NO_ENCOUNTER

    def _follow_rules(self) -> None:
        """Pages are built around the tables, so they are made again when those change."""
        if (rules := self.session.campaign.world.rules) is self._rules:
            return
        self._rules = rules
        for name in [name for name in self._pages if name not in _EDIT_RULES]:
            page = self._pages.pop(name)
            self._stack.removeWidget(page)
            page.deleteLater()
        if self.name not in _EDIT_RULES:
            self.go_to(self.name)

    def _show_advancement(self, lines: list[Line]) -> None:
        from weregild.ui.party.advancement import Advancement

        Advancement(self.session, lines)

    def _changed(self) -> None:
        self._follow_rules()
        self.moved.refresh()
        self.new_night.refresh()
        was, self._running = self._running, self._running_fight()
        world = self.session.campaign.world
        ended = was and world.has_episode(was) and world.episode(was).stage == "finished"
        if ended and self.name == "board":
            self.go_to("party")
        else:
            self.page.refresh()
        before, self._wounded = self._wounded, self._wound_in_question()
        if self._wounded and self._wounded != before and not open_overlay(self.session.host):
            open_wounds(self.session, self._wounded[1])

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self._sidebar.geometry().intersected(event.rect()), colour("sidebar"))
