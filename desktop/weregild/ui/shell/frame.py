"""The window as its parts know it: what it shows, and the dialogs that open over that."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Literal

from PySide6.QtCore import QByteArray, QSize
from PySide6.QtWidgets import QMainWindow, QWidget

from weregild.ui.board.keys_dialog import KeysDialog
from weregild.ui.board.verbs import needs_a_fight
from weregild.ui.game_parts import board_parts, episode_parts, own_verbs
from weregild.ui.preferences import Preferences
from weregild.ui.session import Session
from weregild.ui.shell.appearance import Appearance, room_on
from weregild.ui.shell.campaign_view import PAGES, CampaignView
from weregild.ui.shell.welcome import Welcome
from weregild.ui.widgets.basics import save_typing
from weregild.ui.widgets.overlay import PUT_AWAY, Toast, open_overlay
from weregild.ui.widgets.unfinished import Unfinished, kept

if TYPE_CHECKING:
    from weregild.ui.sheets.importing import ImportDialog

_UNFINISHED = "unfinished"
_USUAL = QSize(1366, 768)


class Frame(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.preferences = Preferences()
        self.resize(room_on(self.screen()).boundedTo(_USUAL))
        last = QByteArray.fromHex(self.preferences.get("geometry").encode())
        self._placed = self.restoreGeometry(last)
        self.session: Session | None = None
        self.view: CampaignView | Welcome | None = None
        self.host = QWidget()
        self.appearance = Appearance(self, self.host, self.preferences)
        self._unfinished = Unfinished(self.host)
        self.toast = Toast(self.host)
        self.appearance.noticed.connect(self.toast.tell)

    def show_view(self) -> None:
        """Shows the campaign that is open, or else the welcome page."""
        raise NotImplementedError

    def appear(self) -> None:
        """Where it last was. At first it fills a small screen, which the system does exactly."""
        if self._placed or self.size() == _USUAL:
            self.show()
        else:
            self.showMaximized()
        self.activateWindow()

    def attend(self, session: Session | None) -> None:
        """Called whenever the campaign is swapped, while there is no view."""
        self.session = session
        if session:
            session.noticed.connect(self.toast.tell)
            session.print_wanted.connect(self.preview)
            session.import_wanted.connect(self.import_characters)
            stored = session.campaign.bookmark(_UNFINISHED)
            self._unfinished.attend(stored, partial(session.remember, _UNFINISHED))
        else:
            self._unfinished.attend()

    def import_characters(self) -> "ImportDialog | None":
        from weregild.ui.sheets.importing import ImportDialog  # Its readers are slow to import.

        shown = open_overlay(self.host)
        if self.session and not shown:
            save_typing(self)
            return ImportDialog(self.session)
        return shown if isinstance(shown, ImportDialog) else None

    def export(self, what: Literal["everyone", "blank_roster", "campaign_copy"]) -> None:
        from weregild.ui.sheets import exporting

        if self.session:
            save_typing(self)
            getattr(exporting, what)(self.session)

    def save_typing(self) -> None:
        save_typing(self)
        self._unfinished.write()

    def drop_view(self) -> None:
        save_typing(self)
        while overlay := open_overlay(self.host):
            overlay.put_away()
        # A field that lost the focus later would try to save in a campaign that is closed.
        if focused := self.focusWidget():
            focused.clearFocus()
        if isinstance(self.view, CampaignView):
            self.view.retire()
        if self.view:
            self.view.hide()
            self.view.deleteLater()
        self.view = None
        self._unfinished.write()

    def go_to(self, page: str) -> bool:
        if isinstance(self.view, CampaignView) and not open_overlay(self.host):
            self.view.go_to(page)
            return True
        return False

    def turn_to(self, page: str) -> None:
        if isinstance(self.view, CampaignView) and not open_overlay(self.host):
            self.view.turn_to(page)

    def make_new(self, page: str) -> None:
        save_typing(self)
        if self.go_to(page) and isinstance(self.view, CampaignView):
            self.view.page.make_new()

    def preview(self, what: str = "", who: str = "") -> None:
        """With nothing named, it opens on whatever the page is about."""
        from weregild.ui.printing.preview import Preview  # Printing is slow to import.

        if self.session and isinstance(self.view, CampaignView) and not open_overlay(self.host):
            save_typing(self)
            if not what and self.view.page.printed:
                what, who = self.view.page.printed
            shown = self.view.page.who
            what = what or (
                "sheet" if shown else "party" if self.view.name == "party" else "summary"
            )
            Preview(self.session, self.preferences, what, who or shown)

    def show_keys(self) -> None:
        from weregild.ui.party.verbs import party_verbs  # Launch does not need it.

        if self.session and not open_overlay(self.host):
            last = max(place.key for place in PAGES.values() if place.key[-1].isdigit())
            game = self.session.game
            parts = board_parts(game)
            if episode_parts(self.session):
                usable = (verb for verb in parts.verbs if not needs_a_fight(verb))
                parts = replace(parts, verbs=(*own_verbs(self.session), *usable))
            KeysDialog(self.host, parts, party_verbs(game), last[-1])

    def show_manual(self) -> None:
        from weregild.ui.shell.manual import Manual

        if not open_overlay(self.host):
            save_typing(self)
            Manual(self.host)

    def about(self) -> None:
        from weregild.ui.shell.about import About

        if not open_overlay(self.host):
            About(self.host)

    def toggle_odds(self) -> None:
        self.preferences.set("odds", "off" if self.preferences.get("odds", "on") == "on" else "on")
        if self.session:
            self.session.changed.emit()

    def reopen_dialog(self) -> None:
        """The one that was being typed in at closing. A small form waits for the GM to open it."""
        mark = kept(self.host, PUT_AWAY)
        kind, _, subject = "".join(mark.get()).partition("/")
        mark.forget()
        if kind == "hero":
            self.make_new("characters")
        elif kind == "import":
            self.import_characters()
        elif kind == "table" and self.go_to("rules") and isinstance(self.view, CampaignView):
            self.view.page.resume(subject)
