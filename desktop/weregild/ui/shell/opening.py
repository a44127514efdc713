"""Which campaign the window has: making one, opening it, backing it up and letting it go."""

from collections.abc import Callable, Collection
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, Qt, QTimer
from PySide6.QtWidgets import QFileDialog

from weregild.core.crash_log import record_crash
from weregild.core.errors import WeregildError
from weregild.core.registry import GAMES, game_names
from weregild.core.state.scene import NO_ENCOUNTER
from weregild.core.text import natural_order
from weregild.service import recovery
from weregild.service.campaign import Campaign
from weregild.ui.session import Session
from weregild.ui.shell import copy_banner, file_errors, files
from weregild.ui.shell.frame import Frame
from weregild.ui.shell.restoring import RestoreDialog
from weregild.ui.shell.welcome import Welcome
from weregild.ui.widgets.basics import save_typing
from weregild.ui.widgets.fields import Complaint, NotesField
from weregild.ui.widgets.forms import Ask, Form, Values
from weregild.ui.widgets.overlay import open_overlay

_BESIDE = 3
_BACKUP_EVERY_MS = 15 * 60 * 1000


def _stuck(path: Path, campaign: Campaign | None, bug: Exception) -> recovery.Stuck:
    message = record_crash(bug, f"“{path.name}” could not be shown, and has been left as it is.")
    if campaign is None:
        return recovery.Stuck(message)
    shown = (campaign.current_encounter, NO_ENCOUNTER)
    return recovery.Stuck(message, list(filter(campaign.pending, shown)), campaign.bookmark("page"))


class Opening(QObject):
    def __init__(self, window: Frame) -> None:
        super().__init__(window)
        self._window = window
        self._preferences = window.preferences
        self._lock = QLockFile("")
        self.backup_timer = QTimer(self, interval=_BACKUP_EVERY_MS)
        self.backup_timer.timeout.connect(lambda: self._back_up("play"))

    @property
    def _session(self) -> Session:
        assert self._window.session
        return self._window.session

    def start(self, path: Path | None = None) -> None:
        """Opens this campaign, or the one to go straight back to, or else the welcome page."""
        path = path or self._preferences.last
        if path:
            self.open(path)
        else:
            self._window.show_view()

    def known(self) -> list[Path]:
        """The recent campaigns, and then those in the usual folder."""
        listed = recovery.listing(files.campaigns_folder().resolve())
        usual = sorted(
            (path for path in listed if path.suffix == files.SUFFIX),
            key=lambda path: natural_order(path.stem),
        )
        whole = [path for path in usual if " (damaged)" not in path.stem]
        return list(dict.fromkeys((*self._preferences.recent, *whole)))

    def others(self) -> dict[str, Callable[[], object]]:
        """The few campaigns that the sidebar offers beside the open one."""
        paths = [
            p for p in self.known() if p != self._session.campaign.path and recovery.is_file(p)
        ]
        return {path.stem: partial(self.open, path) for path in paths[:_BESIDE]}

    def welcome(self) -> Welcome:
        return Welcome(
            self.known(),
            new=self.new,
            sample=self.open_sample,
            browse=self.browse,
            reopen=self.open,
            forget=self._forget,
            copy_all=self.copy_all,
        )

    def _forget(self, path: Path) -> None:
        self._preferences.forget(path)
        self._window.show_view()

    def rescues(self) -> dict[str, Callable[[], object]]:
        """The File menu's ways out of trouble."""
        return {
            "Copy every campaign to a stick…": self.copy_all,
            "Restore a backup…": self.offer_backups,
        }

    def open(self, path: Path, *, as_it_is: bool = False) -> None:
        self._follow_a_move()
        path, session = path.resolve(), self._window.session
        if session and session.campaign.path == path:
            return
        try:
            self.take(path, as_it_is=as_it_is)
        except WeregildError as error:
            self._explain(path, error)

    def _explain(self, path: Path, error: WeregildError) -> None:
        self._complain(str(error))
        if file_errors.cannot_open(self, self._window.host, path, error):
            self._window.toast.hide()
        elif isinstance(error, recovery.Unreadable):
            self._complain(f"{error} It has no good backup here. Ctrl+O opens another copy.")

    def open_sample(self, game: str) -> None:
        from weregild.service.sample import create_sample  # Most launches make none.

        try:
            path = files.free_path(
                files.made(files.campaigns_folder()), f"{GAMES[game].name} sample"
            )
            create_sample(path, game).close()
        except WeregildError as error:
            self._complain(str(error))
        else:
            self.open(path)

    def new(self) -> None:
        def create(values: Values) -> None:
            path = files.new_path(Path(values["folder"]).expanduser(), values["name"])
            Campaign.create(path, values["game"]).close()
            self.take(path)
            self._window.go_to("characters")

        asks = (
            Ask("name", "Name", hint="The Tuesday company"),
            Ask("game", "Game", next(iter(GAMES)), choices=game_names()),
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

    def take(self, path: Path, *, insist: bool = False, as_it_is: bool = False) -> bool:
        """The campaign in hand is let go only once this one has opened.

        Returns False if the GM has first been asked how to go on.
        """
        lock = files.lock(path, insist=insist)
        campaign, news = None, ""
        try:
            campaign = recovery.open_for_play(path, as_it_is=as_it_is)
            news = self.release()
            self._lock = lock
            self._attend(campaign)
        except Exception as error:
            fault = error if isinstance(error, WeregildError) else _stuck(path, campaign, error)
            if campaign:
                self._forsake()
                campaign.close()
            lock.unlock()
            if not (campaign or isinstance(fault, recovery.Behind | recovery.Stuck)):
                raise
            self._explain(path, fault)
            return False
        self._preferences.remember(path)
        self._warn(news)
        self._back_up("opening")
        self.backup_timer.start()
        return True

    def take_copy(self, copy: Path) -> None:
        if self.take(copy, as_it_is=True):
            copy_banner.announce(self._session)

    def step_back(self, path: Path, drafts: Collection[str]) -> None:
        lock = files.lock(path)
        try:
            recovery.step_back(path, drafts)
        finally:
            lock.unlock()
        self.take(path)

    def _attend(self, campaign: Campaign) -> None:
        session = Session(campaign, self._window.host)
        # Queued, so that whatever was saving has finished moving the focus.
        session.stalled.connect(self._stalled, Qt.ConnectionType.QueuedConnection)
        session.changed.connect(self._lock_if_unlocked)
        self._window.attend(session)
        self._window.show_view()

    def _forsake(self) -> None:
        session = self._window.session
        self._window.drop_view()
        self._window.attend(None)
        if session:
            session.stage = "closed"
            session.keys.drop()
            session.deleteLater()

    def _save_notes(self) -> None:
        """They may have been typed in behind a dialog, where no loss of the focus saves them."""
        for notes in self._window.host.findChildren(NotesField):
            notes.flush()

    def _play_out(self) -> None:
        """Keys that are still held go where the unsaved step does, into the last backup."""
        session = self._window.session
        if session and session.keys:
            with suppress(WeregildError):
                if session.troubles:
                    recovery.take_off_the_file(session.campaign, ())
                    self._resume("")
                if isinstance(dialog := open_overlay(self._window.host), file_errors.FileError):
                    dialog.dismiss()
                session.go_on()

    def release(self) -> str:
        """Returns what the GM should know, if the campaign was not left safe in its own file."""
        self._follow_a_move()
        self._play_out()
        session = self._window.session
        if session is None:
            self._forsake()
            return ""
        session.stage = "closing"
        self._save_notes()
        self._forsake()
        self.backup_timer.stop()
        campaign, name = session.campaign, f"“{session.campaign.path.name}”"
        safe = recovery.is_in_place(campaign) and not session.held
        try:
            if session.held:
                recovery.take_off_the_file(campaign, session.held.values())
            recovery.back_up(campaign, "closing")
            news = f"{name} does not hold all that you played. That version is among its backups."
        except WeregildError as error:
            news = f"{name} does not hold all that you played. {error}"
        finally:
            campaign.close()
            self._lock.unlock()
        return "" if safe else news

    def close(self) -> None:
        news = self.release()
        self._preferences.set("last", "")
        self._window.show_view()
        self._window.toast.tell(news, True)

    def may_quit(self) -> bool:
        """Holds the window open for what is not in the file, unless the GM has been told."""
        self._follow_a_move()
        if (session := self._window.session) and not session.troubles:
            save_typing(self._window)
            if not recovery.is_in_place(session.campaign):
                session.stall(f"“{session.campaign.path.name}” has been moved or replaced.")
                return False
            if session.held:
                return False
        self.release()
        return True

    def _complain(self, why: str) -> None:
        window = self._window
        if window.view is None:
            window.show_view()
        if isinstance(window.view, Welcome):
            window.view.complaint.say(why)
        else:
            window.toast.tell(why, True)

    def _warn(self, news: str) -> None:
        """At launch, not until the window has its size."""
        tell = partial(self._window.toast.tell, news, True)
        if self._window.isVisible():
            tell()
        elif news:
            QTimer.singleShot(0, self, tell)

    def _back_up(self, occasion: recovery.Occasion) -> None:
        try:
            recovery.back_up(self._session.campaign, occasion)
        except WeregildError as error:  # Play need not wait for room for a backup.
            self._warn(str(error))

    def _stalled(self, why: str) -> None:
        session = self._window.session
        if session is None or self.sender() is not session:
            return
        self._follow_a_move()
        if isinstance(open_overlay(self._window.host), file_errors.FileError):
            session.keys.catch(False)
        elif why in session.troubles:
            with suppress(WeregildError):
                recovery.back_up(session.campaign, "play")
            file_errors.cannot_save(self, session, why)
        elif not session.troubles:  # It has been put right since.
            session.go_on()

    def _lock_if_unlocked(self) -> None:
        """A folder that took no lock when the campaign was opened may take one now."""
        if not self._lock.isLocked():
            self._lock.tryLock(0)

    def take_up_again(self) -> None:
        campaign = self._session.campaign
        if elsewhere := recovery.moved_to(campaign):
            self.follow(elsewhere)
            return
        # While its stick is out, the lock on it is still ours.
        locked = self._lock.isLocked() and recovery.is_file(Path(self._lock.fileName()))
        if not locked and recovery.is_folder(campaign.path.parent):
            self._lock.unlock()
            self._lock = files.lock(campaign.path)
        recovery.take_up_again(campaign)
        self._resume(f"“{campaign.path.name}” is being saved again.")

    def _follow_a_move(self) -> None:
        session = self._window.session
        if session and (path := recovery.moved_to(session.campaign)):
            with suppress(WeregildError):  # The next save fails, and says why.
                self.follow(path)

    def follow(self, path: Path) -> None:
        """Goes on in the campaign's own file, under its new name."""
        old = self._session.campaign.path
        if path == old:
            self.take_up_again()
            return
        # A lock that has moved with its folder is our own, and is taken over.
        if carried := not recovery.is_file(Path(self._lock.fileName())):
            self._lock.unlock()
        self._move(path, recovery.reconnect, insist=carried)
        self._preferences.forget(old)
        self._resume(f"The campaign has been moved to {path}, and is being saved there.")

    def carry_on_in(self, copy: Path) -> None:
        self._move(copy, recovery.carry_on_in)
        copy_banner.announce(self._session)
        self._resume("")

    def _move(
        self, path: Path, move: Callable[[Campaign, Path], None], *, insist: bool = False
    ) -> None:
        campaign, lock = self._session.campaign, files.lock(path, insist=insist)
        old = campaign.path
        try:
            move(campaign, path)
        except BaseException:
            lock.unlock()
            raise
        self._lock.unlock()
        self._lock = lock
        self._preferences.remember(path)
        self._window.setWindowTitle(self._window.windowTitle().replace(old.stem, path.stem, 1))
        self._back_up("opening")

    def _resume(self, news: str) -> None:
        window, session = self._window, self._session
        reasons = set(session.troubles)
        self._save_notes()
        session.catch_up()
        for complaint in window.findChildren(Complaint):
            if any(why in complaint.text() for why in reasons):
                complaint.forget()
        window.toast.tell(news, False)

    def reopen(self) -> None:
        path = self._session.campaign.path
        recovery.back_up(
            self._session.campaign, "rescue"
        )  # If there is no room, nothing is let go.
        self.release()
        self.open(path, as_it_is=True)
        if self._window.session:
            self._window.toast.tell("This is the other version. Yours is among its backups.", False)

    def recover(self, path: Path, backup: Path, keep_as: Path) -> None:
        lock = files.lock(path)
        try:
            recovery.restore(path, backup, keep_as)
        finally:
            lock.unlock()
        if self.take(path, as_it_is=True):
            self._window.toast.tell(f"Restored. The other file is kept as “{keep_as.name}”.", False)

    def copy_all(self) -> None:
        window = self._window
        save_typing(window)
        live = window.session.campaign if window.session else None
        window.toast.tell(*file_errors.copy_all(window, self.known(), live))

    def offer_backups(self) -> None:
        window = self._window
        if window.session and not open_overlay(window.host):
            save_typing(window)
            RestoreDialog(window.host, window.session.campaign.path, self._restore)

    def _restore(self, backup: recovery.Backup) -> None:
        campaign = self._session.campaign
        path, ours = campaign.path, recovery.is_in_place(campaign)
        keep_as = None if ours else files.free_path(path.parent, path.stem, "(other version)")
        chosen = recovery.prepare_restore(campaign, backup)
        self.release()
        try:
            recovery.restore(path, chosen, keep_as)
        except WeregildError as error:
            news, trouble = str(error), True
        else:
            news, trouble = "Restored. What you had a moment ago is in the list of backups.", False
        chosen.unlink()
        self.open(path, as_it_is=True)
        self._window.toast.tell(news, trouble)
