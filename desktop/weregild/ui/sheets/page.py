"""A list of sheets beside the game's editor, and the Characters page, which is one."""

from functools import partial

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLayout, QLineEdit, QStackedWidget

from weregild.core.commands.characters import Archive, KeepFoe, SaveAsTemplate
from weregild.core.commands.command import Command
from weregild.core.commands.preparing import ROLES, Recast, Role, role_of
from weregild.core.commands.sheets import DeleteSheet, NewSheet
from weregild.core.state.creation import UNNAMED
from weregild.core.state.records import Kind, Sheet
from weregild.core.state.scene import NO_ENCOUNTER, Scene
from weregild.ui.game_parts import board_parts, open_wounds, page_parts
from weregild.ui.keyboard import as_meant, chord
from weregild.ui.page import Listed, Listing, empty_state, search_key, tell_of_removal
from weregild.ui.prompt.asking_page import AskingPage
from weregild.ui.session import Session
from weregild.ui.theme import sized
from weregild.ui.widgets.basics import Button, Label, column, holder, row
from weregild.ui.widgets.forms import Pick, Picker, closeness, matching
from weregild.ui.widgets.overlay import open_overlay

_ROLES: dict[Role, str] = {
    "hero": "A player’s character",
    "companion": "Goes wherever the party does",
    "npc": "Added to an encounter by name",
    "template": "A pattern for any number of foes",
}


def _export(session: Session, who: str, *, for_players: bool) -> None:
    from weregild.ui.sheets import exporting  # Its writers are not needed at start-up.

    exporting.character(session, who, for_players=for_players)


class SheetsPage(AskingPage):
    bookmark: str

    def __init__(
        self,
        session: Session,
        makers: list[Button],
        empty: tuple[str, str, Button],
        above: QLayout | None = None,
    ) -> None:
        super().__init__(session)
        self.who = session.campaign.bookmark(self.bookmark) or None
        self._parts = board_parts(session.game)
        self.search = QLineEdit(placeholderText="Name, tag or folk", clearButtonEnabled=True)
        self.search.setAccessibleName("Search")
        self.search.setToolTip("Ctrl+F")
        self.search.textChanged.connect(self._seek)
        self.none_found = Label("Nobody matches.", "muted")
        self.list = Listing("Sheets")
        self.list.picked.connect(self.go_to)
        self._delete = Button("Delete", self._remove, look="link")
        self._more = Button("More…", self._offer_more, look="link")
        duplicate = Button("Duplicate", self._duplicate, look="link")
        # With large text the sheet needs the width, so the list's buttons stand in a column.
        large = sized(100) > 120
        lesser = row(self._delete, None, self._more, gap=2)
        tools = (column if large else row)(duplicate, lesser, gap=2)
        self._tools = holder(tools)
        making = column(*makers, gap=6) if large else row(*makers, None, gap=6)
        bring_in = Button("Import…", session.import_wanted.emit, "Ctrl+I", "tab")
        left = holder(
            column(
                self.search,
                self.none_found,
                self.list,
                self._tools,
                making,
                bring_in,
                gap=6,
            )
        )
        left.setFixedWidth(
            max(190 * (not large), *(part.sizeHint().width() for part in (tools, making)))
        )
        self.editor = page_parts(session.game).sheet_editor(session, self.sheet_buttons())
        self._stack = QStackedWidget()
        self._stack.addWidget(self.editor)
        self._stack.addWidget(empty_state(*empty, Button("Import…", session.import_wanted.emit)))
        right = column(self._stack, self.prompt)
        right.setStretch(0, 1)
        self.setLayout(column(*[above] if above else [], row(left, right, gap=10)))

    def sheet_buttons(self) -> list[Button]:
        raise NotImplementedError

    def entries(self) -> list[Listed]:
        raise NotImplementedError

    def take_focus(self) -> None:
        (self.prompt if self.prompt.isVisible() else self.list).setFocus()

    def go_to(self, subject: str) -> None:
        if subject and subject != self.who:
            self.who = subject
            self.session.remember(self.bookmark, subject)
            if not self._matches(subject, self.search.text()):
                self.search.clear()
            self.refresh()

    def _seek(self) -> None:
        self.refresh()
        if self.list.rows and not self.list.current:
            self.go_to(self.list.rows[0].id)

    def refresh(self) -> None:
        entries = self.entries()
        if all(entry.id != self.who for entry in entries):
            self.who = entries[0].id if entries else None
        wanted = self.search.text()
        self.list.fill([entry for entry in entries if self._matches(entry.id, wanted)], self.who)
        self.none_found.setVisible(bool(entries) and not self.list.rows)
        self._stack.setCurrentIndex(0 if self.who else 1)
        self._tools.setVisible(self.who is not None)
        if self.who:
            self.editor.show_sheet(self.who)
            shipped = self.who in self.session.game.bestiary
            self._delete.dress("Reset" if shipped else "Delete")
            self._delete.setEnabled(
                self.session.campaign.world.peek(("sheet", self.who)) is not None
            )
        self.refresh_prompt()

    def focus_after_asking(self) -> None:
        self.list.setFocus()

    def _matches(self, who: str, wanted: str) -> bool:
        sheet = self.session.campaign.world.sheet(who)
        known = " ".join((sheet.name, sheet.description, *sheet.tags))
        return all(closeness(word, known) is not None for word in wanted.split())

    def more(self, who: str) -> list[Pick]:
        session, sheet = self.session, self.session.campaign.world.sheet(who)

        def doing(label: str, hint: str, command: Command) -> Pick:
            def run() -> None:
                outcome = session.do(command, NO_ENCOUNTER)
                for _, made in outcome.created if outcome else ():
                    session.show_sheet(made)

            return Pick(label, hint, run)

        picks = [
            Pick("Print the sheet…", "", partial(session.print_wanted.emit, "sheet", who)),
            Pick("Print a card…", "", partial(session.print_wanted.emit, "cards", who)),
            Pick(
                "Export…",
                "A file for a player: no notes, tags or secrets",
                partial(_export, session, who, for_players=True),
            ),
            Pick(
                "Export whole…",
                "For another campaign, or from a player to the GM",
                partial(_export, session, who, for_players=False),
            ),
        ]
        picks += self.editor.portrait.picks()
        now = role_of(Scene(session.campaign.world).character(who))
        picks += [
            Pick(f"Make {ROLES[role]}", hint, partial(self._recast, who, role))
            for role, hint in _ROLES.items()
            if role != now
        ]
        if sheet.kind == "template":
            return picks
        picks.append(
            doing("Save as a template", "A copy for the bestiary", SaveAsTemplate(who=who))
        )
        if sheet.home:
            return [
                *picks,
                doing("Keep as a recurring character", "With its wounds", KeepFoe(who=who)),
            ]
        if sheet.archived:
            return [
                *picks,
                doing("Bring back", "Out of the archive", Archive(who=who, archived=False)),
            ]
        return [*picks, doing("Archive", "Out of play, but kept", Archive(who=who, archived=True))]

    def _recast(self, who: str, role: Role) -> None:
        if outcome := self.session.do(Recast(who=who, role=role), NO_ENCOUNTER):
            made = (key for shelf, key in outcome.created if shelf == "sheet")
            self.session.show_sheet(next(made, who))

    def _offer_more(self) -> None:
        if self.who:
            name = self.session.campaign.world.sheet(self.who).name
            Picker(
                self.session.host,
                f"What is done with {name}?",
                partial(matching, picks=self.more(self.who)),
            )

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.prompt_takes(event):
            return
        search_key(event, self.search, self.list)

    def make(self, kind: Kind, like: str | None = None) -> None:
        if outcome := self.session.do(NewSheet(kind=kind, like=like), NO_ENCOUNTER):
            self._open_new(outcome.created[0][1])

    def make_new(self) -> None:
        if open_overlay(self.session.host):
            return
        if guide := page_parts(self.session.game).guide:
            guide(self.session, self._guided)
        else:
            self.make("hero")

    def _guided(self, who: str) -> None:
        self._open_new(who)
        # A name that was given in the guide must not be typed over by the next key.
        if self.editor.name.text() != UNNAMED:
            self.editor.name.deselect()

    def _open_new(self, who: str) -> None:
        self.search.clear()
        self.go_to(who)
        self.editor.name.setFocus()
        self.editor.name.selectAll()

    def _duplicate(self) -> None:
        if self.who:
            self.make(self.session.campaign.world.sheet(self.who).kind, self.who)

    def _remove(self) -> None:
        if self.who and (outcome := self.session.do(DeleteSheet(who=self.who), NO_ENCOUNTER)):
            tell_of_removal(self.session, outcome.label)


class CharactersPage(SheetsPage):
    bookmark = "character"

    def __init__(self, session: Session) -> None:
        hero, other = partial(SheetsPage.make_new, self), partial(SheetsPage.make, self, "foe")
        hint = "Type in each player’s hero once. Wounds and broken gear carry over between fights."
        super().__init__(
            session,
            [Button("New hero", hero), Button("New NPC", other)],
            ("No characters yet", hint, Button("New hero", hero, look="primary")),
        )
        self.list.installEventFilter(self)

    def sheet_buttons(self) -> list[Button]:
        rolling = [Button("Roll…", self._roll, "R")] if self._parts.roll else []
        wounds = [Button("Wounds", self._wounds, "W")]
        return rolling + wounds * bool(page_parts(self.session.game).wounds)

    def _takes(self, event: QKeyEvent) -> bool:
        """The board's keys for the sheet that is on show."""
        action = {"R": self._roll, "W": self._wounds}.get(chord(as_meant(event)))
        if action and not (self.asking or event.isAutoRepeat()):
            action()
            return True
        return False

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """The list would take them for the start of a name."""
        pressed = event.type() == QEvent.Type.KeyPress
        return pressed and isinstance(event, QKeyEvent) and self._takes(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not self._takes(event):
            super().keyPressEvent(event)

    def _roll(self) -> None:
        if self.who and self._parts.roll:
            self._parts.roll(self.session, self.who, NO_ENCOUNTER)

    def _wounds(self) -> None:
        if self.who:
            open_wounds(self.session, self.who)

    def entries(self) -> list[Listed]:
        session = self.session
        world = session.campaign.world
        scene = Scene(world)
        groups = ["Party", "Companions", "Others", "In this encounter", "Archived"]

        def group(who: str, sheet: Sheet) -> str | None:
            if sheet.archived:
                return groups[4]
            if sheet.home:
                return groups[3] if sheet.home == session.encounter else None
            by_role = dict(zip(ROLES, groups[:3], strict=False))
            return by_role.get(role_of(scene.character(who)))

        entries = []
        for who, sheet in world.sheets(archived_too=True, foes_of=session.encounter).items():
            if name := group(who, sheet):
                character = scene.character(who)
                entries.append(
                    Listed(who, sheet.name, name, "Dead" * character.state.dead, character.health)
                )
        return sorted(entries, key=lambda entry: groups.index(entry.group))
