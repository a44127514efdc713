"""The main window: the welcome page or one campaign, with the menus over both."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QIcon

from weregild.ui import theme
from weregild.ui.board.palette import open_palette
from weregild.ui.keyboard import Shortcuts
from weregild.ui.players.control import Players
from weregild.ui.session import Session
from weregild.ui.shell import files
from weregild.ui.shell.campaign_view import CampaignView
from weregild.ui.shell.frame import Frame
from weregild.ui.shell.menus import Menus
from weregild.ui.shell.opening import Opening
from weregild.ui.widgets.basics import column, holder
from weregild.ui.widgets.overlay import open_overlay


class Window(Frame):
    def __init__(self) -> None:
        super().__init__()
        self._holder = column()
        self.host.setLayout(self._holder)
        self.players = Players(self)
        whole = column(self.host, self.players.strip, gap=0)
        whole.setStretch(0, 1)
        self.setCentralWidget(holder(whole))
        self.opening = Opening(self)
        self.setWindowIcon(QIcon(str(theme.ICONS / "weregild.svg")))
        self.setAcceptDrops(True)
        Shortcuts(self)
        self.appearance.changed.connect(self._restyle)
        self.players.changed.connect(self._refresh_menus)

    def _restyle(self) -> None:
        if self.view:
            self.show_view()
            self.players.restyle()

    def attend(self, session: Session | None) -> None:
        super().attend(session)
        if session:
            session.changed.connect(self._refresh_menus)
        self.players.attend(session)

    def start(self, path: Path | None = None) -> None:
        self.opening.start(path)

    def open_campaign(self, path: Path) -> None:
        self.opening.open(path)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if event.mimeData().hasUrls() or event.mimeData().hasText():
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        from weregild.ui.sheets.paste_box import dropped_files

        paths = dropped_files(event.mimeData())
        # Never a move, or the program that it came from would delete its own text.
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        if paths and paths[0].suffix.casefold() == files.SUFFIX:
            self.open_campaign(paths[0])
        elif not self.session:
            self.toast.tell("Open or make a campaign first, and then drop this on it.", True)
        elif dialog := self.import_characters():
            if paths:
                dialog.take_files(paths)
            else:
                dialog.take_text(event.mimeData().text())

    def show_view(self) -> None:
        self.drop_view()
        if self.session:
            commands: dict[str, Callable[[], object]] = {
                "palette": self.palette_of_commands,
                "print": self.preview,
                "keys": self.show_keys,
            }
            self.view = CampaignView(self.session, commands, self.opening.others())
            self.setWindowTitle(f"{self.session.campaign.path.stem} – Weregild")
        else:
            self.view = self.opening.welcome()
            self.setWindowTitle("Weregild")
        self._holder.addWidget(self.view)
        self.view.show()
        self.host.setFocusProxy(self.view)
        self.menus = Menus(self, self.opening, self.players, self.palette_of_commands)
        if isinstance(self.view, CampaignView):
            self.view.page.take_focus()
            # At launch a dialog must wait until the window has its size.
            QTimer.singleShot(0, self.view, self.reopen_dialog)
        else:
            self.view.setFocus()

    def _refresh_menus(self) -> None:
        self.menus.refresh()

    def palette_of_commands(self) -> None:
        from weregild.ui.shell.finding import findable  # Launch does not need it.

        if isinstance(self.view, CampaignView) and not open_overlay(self.host):
            self.save_typing()
            open_palette(self.view.session, self.menus.picks(), partial(findable, self.view))

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self.opening.may_quit():
            event.ignore()
            return
        self.preferences.set("geometry", bytes(self.saveGeometry().toHex().data()).decode())
        self.players.close()
        super().closeEvent(event)
