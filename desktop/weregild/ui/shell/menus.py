"""The menu bar. Ctrl+K finds the same commands."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu

from weregild.core.episodes.kinds import kinds_of
from weregild.ui import keyboard
from weregild.ui.board.palette import begin_episode
from weregild.ui.board.verbs import Verb
from weregild.ui.chronicle.offer import LINE_KEY, RECAP_KEY, read_last_time
from weregild.ui.game_parts import board_parts
from weregild.ui.keyboard import BLANK_KEY, SECOND_KEYS, SHOW_KEY, key_name, menu_label
from weregild.ui.players.control import Players
from weregild.ui.shell.campaign_view import PAGES, CampaignView
from weregild.ui.shell.frame import Frame
from weregild.ui.shell.opening import Opening
from weregild.ui.widgets.forms import Pick
from weregild.ui.widgets.overlay import open_overlay

_PRINTED = {
    "summary": "the summary",
    "party": "the party",
    "cards": "foe cards",
    "blank": "a blank sheet",
    "chronicle": "the chronicle",
}


class Menus:
    def __init__(
        self, window: Frame, opening: Opening, players: Players, palette: Callable[[], object]
    ) -> None:
        """Builds the menus for whatever the window has open."""
        self._window, self._screen = window, players
        self._picks: dict[QAction, str] = {}
        bar, session = window.menuBar(), window.session
        for old in bar.findChildren(QMenu):
            old.clear()
            old.deleteLater()
        bar.clear()
        file = bar.addMenu("&File")
        self._add(file, "New campaign…", opening.new, "Ctrl+N")
        self._add(file, "Open campaign…", opening.browse, "Ctrl+O")
        recent = file.addMenu("Open recent")
        for path in window.preferences.recent:
            self._add(recent, f"Open {path.stem}", partial(opening.open, path))
        recent.setEnabled(not recent.isEmpty())
        if session:
            self._add(file, "Close campaign", opening.close)
            file.addSeparator()
            self._add(file, "Import characters…", window.import_characters, "Ctrl+I")
            self._add(file, "Export the characters…", partial(window.export, "everyone"))
            self._add(file, "Save a blank roster…", partial(window.export, "blank_roster"))
            file.addSeparator()
            self._add(file, "Save a copy…", partial(window.export, "campaign_copy"))
            for label, rescue in opening.rescues().items():
                self._add(file, label, rescue)
            file.addSeparator()
            self._add(file, "Print…", window.preview, "Ctrl+P")
            for what, label in _PRINTED.items():
                self._add(file, f"Print {label}…", partial(window.preview, what))
        file.addSeparator()
        self._add(file, "Quit", window.close, "Ctrl+Q")
        if session:
            edit = bar.addMenu("&Edit")
            self.undo = self._add(edit, "Undo", partial(self._travel, session.undo), "Ctrl+Z")
            self.redo = self._add(edit, "Redo", partial(self._travel, session.redo), "Ctrl+Shift+Z")
            self.redo.setShortcuts([QKeySequence("Ctrl+Shift+Z"), QKeySequence("Ctrl+Y")])
            edit.addSeparator()
            self._add(edit, "New hero", partial(window.make_new, "characters"))
            self._add(edit, "New encounter", partial(window.make_new, "encounters"))
            for kind in board_parts(session.game).episodes:
                noun = kinds_of(session.game)[kind].noun
                self._add(edit, f"New {noun}", partial(self._begin, kind))
            self._add(edit, "Write a line of your own…", self._write_line, LINE_KEY)
            self._add(edit, "Read “Last time”", self._last_time, RECAP_KEY)
            edit.addAction(
                "Add combatants or find a command…",
                QKeySequence("Ctrl+K"),
                palette,
            )
            menus = {"fight": "F&ight", "act": "&Action", "standing": "&Combatant"}
            for group, label in menus.items():
                menu = bar.addMenu(label)
                for verb in board_parts(session.game).verbs:
                    if verb.menu == group:
                        # The board reads these keys itself, so here they are only shown.
                        self._add(menu, verb.label, partial(self._on_board, verb), hint=verb.key)
            # Launch does not wait for the Party page's parts.
            self._party = bar.addMenu("&Party")
            self._party.aboutToShow.connect(self._fill_party)
        self._view_menu(bar.addMenu("&View"))
        help_menu = bar.addMenu("&Help")
        if session:
            self._add(help_menu, "Keys", window.show_keys, "F1")
        self._add(help_menu, "Manual", window.show_manual, "Shift+F1")
        self._add(help_menu, "About Weregild", window.about)
        self.refresh()

    def _view_menu(self, view: QMenu) -> None:
        window, looks = self._window, self._window.appearance
        for page, place in PAGES.items() if window.session else ():
            self._add(view, f"Go to {place.label}", partial(window.turn_to, page), place.key)
        view.addSeparator()
        self._players = self._add(view, "Players’ screen", self._screen.toggle, SHOW_KEY)
        self._blank = self._add(
            view, "Blank the players’ screen", self._screen.toggle_blank, BLANK_KEY
        )
        odds = self._add(view, "Show the odds", window.toggle_odds)
        for action in (self._players, self._blank, odds):
            action.setCheckable(True)
            # A key that is held down would flash the screen on and off.
            action.setAutoRepeat(False)
        odds.setChecked(window.preferences.get("odds", "on") == "on")
        view.addSeparator()
        larger = self._add(view, "Larger text", partial(looks.step_text_size, 1))
        # On many keyboards + needs Shift, and = is the same key without it.
        larger.setShortcuts([QKeySequence("Ctrl++"), QKeySequence("Ctrl+=")])
        self._add(view, "Smaller text", partial(looks.step_text_size, -1), "Ctrl+-")
        self._add(view, "Usual text size", partial(looks.step_text_size, 0), "Ctrl+0")
        view.addSeparator()
        themes = QActionGroup(view)
        for name in ("system", "dark", "light"):
            action = self._add(view, f"{name.capitalize()} theme", partial(looks.set_theme, name))
            action.setCheckable(True)
            action.setChecked(looks.theme == name)
            themes.addAction(action)

    def _add(
        self, menu: QMenu, label: str, run: Callable[[], object], keys: str = "", hint: str = ""
    ) -> QAction:
        action = menu.addAction(menu_label(label, hint))
        both = [QKeySequence(key) for key in (keys, SECOND_KEYS.get(keys)) if key]
        # A menu shows the first.
        action.setShortcuts(both[::-1] if keyboard.MAC else both)
        action.triggered.connect(lambda: run())
        self._picks[action] = hint
        return action

    def _travel(self, step: Callable[[], None]) -> None:
        if not ((dialog := open_overlay(self._window.host)) and dialog.bars_undo):
            step()

    def _begin(self, kind: str) -> None:
        if self._window.session and self._is_free():
            begin_episode(self._window.session, kind)

    def _write_line(self) -> None:
        from weregild.ui.chronicle.own_line import OwnLine  # Launch does not need it.

        window = self._window
        if window.session and isinstance(window.view, CampaignView) and self._is_free():
            OwnLine(window.session, window.view.name)

    def _last_time(self) -> None:
        if self._window.session and self._is_free():
            read_last_time(self._window.session)

    def _is_free(self) -> bool:
        self._window.save_typing()
        return not open_overlay(self._window.host)

    def _on_board(self, verb: Verb) -> None:
        session = self._window.session
        if session and self._window.go_to("party" if verb.between and session.between else "board"):
            verb(session)

    def _fill_party(self) -> None:
        from weregild.ui.party.verbs import party_verbs

        session = self._window.session
        if session and self._party.isEmpty():
            for verb in party_verbs(session.game):
                self._add(self._party, verb.label, partial(self._on_party, verb), hint=verb.key)

    def _on_party(self, verb: Verb) -> None:
        if self._window.session and self._window.go_to("party"):
            verb(self._window.session)

    def refresh(self) -> None:
        players = self._screen
        self._players.setChecked(players.up)
        self._blank.setEnabled(players.up)
        self._blank.setChecked(players.blank)
        if session := self._window.session:
            redo = session.campaign.journal.redoable
            steps = (
                (self.undo, "Undo", session.undo_label),
                (self.redo, "Redo", redo and redo.label),
            )
            for action, verb, label in steps:
                action.setText(f"{verb}: {label.replace('&', '&&')}" if label else verb)

    def picks(self) -> list[Pick]:
        self._fill_party()
        picks = []
        for action, hint in self._picks.items():
            label = action.text().removesuffix(menu_label("", hint)).replace("&&", "&")
            key = key_name(hint or action.shortcut().toString())
            if self._window.session and action in (self.undo, self.redo):
                # Or the name of a command that was just used would find its undoing.
                label, _, step = label.partition(": ")
                key = f"{step} · {key}" if step else key
            picks += [Pick(label, key, action.trigger)] * action.isEnabled()
        return picks
