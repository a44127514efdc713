"""Which campaign the window has: making one, opening it, restoring it and letting it go."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QLockFile
from PySide6.QtWidgets import QFileDialog

from weregild.core.errors import WeregildError
from weregild.games import GAMES
from weregild.service import safety
from weregild.service.campaign import Campaign
from weregild.service.sample import create_sample
from weregild.ui import files
from weregild.ui.pages.welcome import Welcome
from weregild.ui.session import Session
from weregild.ui.widgets.basics import save_typing
from weregild.ui.widgets.forms import Ask, Form
from weregild.ui.widgets.overlay import open_overlay

if TYPE_CHECKING:
    from weregild.ui.window import Window


class Opening:
    def __init__(self, window: "Window") -> None:
        self._window = window
        self._preferences = window.preferences
        self._lock: QLockFile | None = None

    def start(self, path: Path | None = None) -> None:
        """Opens this campaign, or the last one, or else the welcome page."""
        last = self._preferences.get("last")
        if path or last:
            self.open(path or Path(last))
        else:
            self._window.show_view()

    def welcome(self) -> Welcome:
        return Welcome(
            self._preferences.recent,
            new=self.new,
            sample=self.open_sample,
            browse=self.browse,
            reopen=self.open,
        )

    def rescues(self) -> dict[str, Callable[[], object]]:
        """The File menu's ways out of trouble."""
        return {"Restore a backup…": self.offer_backups}

    def open(self, path: Path) -> None:
        path, session = path.resolve(), self._window.session
        if not (session and session.campaign.path == path):
            self._try(lambda: self._take(Campaign.open(path)))

    def open_sample(self, game: str) -> None:
        name = f"{GAMES[game]} sample"
        self._try(
            lambda: self._take(
                create_sample(files.new_path(files.campaigns_folder(), name, numbered=True), game)
            )
        )

    def new(self) -> None:
        def create(values: dict[str, Any]) -> None:
            folder = Path(values["folder"]).expanduser().resolve()
            self._take(Campaign.create(files.new_path(folder, values["name"]), values["game"]))
            self._window.go_to("characters")

        asks = (
            Ask("name", "Name", hint="The Tuesday company"),
            Ask("game", "Game", next(iter(GAMES)), choices=GAMES),
            Ask("folder", "Folder", str(files.campaigns_folder())),
        )
        if not open_overlay(self._window.host):
            Form(self._window.host, "New campaign", asks, "Create", create)

    def browse(self) -> None:
        recent = self._preferences.recent
        folder = recent[0].parent if recent else files.campaigns_folder()
        kinds = f"Campaigns (*{files.SUFFIX});;All files (*)"
        chosen, _ = QFileDialog.getOpenFileName(self._window, "Open a campaign", str(folder), kinds)
        if chosen:
            self.open(Path(chosen))

    def close(self) -> None:
        self.release()
        self._preferences.set("last", "")
        self._window.show_view()

    def may_quit(self) -> bool:
        self.release()
        return True

    def release(self) -> None:
        session = self._window.session
        self._window.drop_view()
        self._window.attend(None)
        if session and self._lock:
            session.campaign.close()
            session.deleteLater()
            self._lock.unlock()
        self._lock = None

    def _try(self, opening: Callable[[], None]) -> None:
        window = self._window
        try:
            opening()
        except WeregildError as error:
            if window.view is None:
                window.show_view()
            if isinstance(window.view, Welcome):
                window.view.complaint.say(str(error))
            else:
                window.toast.tell(str(error), True)

    def _take(self, campaign: Campaign) -> None:
        try:
            lock = files.lock(campaign.path)
        except WeregildError:
            campaign.close()
            raise
        self.release()
        self._lock = lock
        self._window.attend(Session(campaign, self._window.host))
        self._preferences.remember(campaign.path)
        self._preferences.set("last", str(campaign.path))
        self._window.show_view()
        try:
            safety.back_up_on_opening(campaign)
        except WeregildError as error:  # Play need not wait for room for a backup.
            self._window.toast.tell(str(error), True)

    def offer_backups(self) -> None:
        from weregild.ui.restoring import RestoreDialog

        window = self._window
        if window.session and not open_overlay(window.host):
            save_typing(window)
            RestoreDialog(window.host, window.session.campaign.path, self._restore)

    def _restore(self, backup: safety.Backup) -> None:
        session = self._window.session
        assert session
        path = session.campaign.path
        chosen = safety.prepare_restore(session.campaign, backup)
        self.release()
        try:
            safety.restore(path, chosen)
        except WeregildError as error:
            news, trouble = str(error), True
        else:
            news, trouble = "Restored. What you had a moment ago is in the list of backups.", False
        self.open(path)
        self._window.toast.tell(news, trouble)
