"""The Encounters page: episodes prepared ahead, running and finished, with their notes."""

from collections.abc import Callable
from functools import partial
from typing import Literal

from PySide6.QtWidgets import QStackedWidget

from weregild.core.commands.combatants import RemoveCombatant
from weregild.core.commands.encounters import DeleteEncounter, WriteEncounter
from weregild.core.commands.preparing import DuplicateEncounter
from weregild.core.episodes.kinds import kind_of, kinds_of
from weregild.core.numbers import plural
from weregild.core.state.records import Encounter, Episode
from weregild.core.state.scene import NO_ENCOUNTER
from weregild.core.views.status_text import chips
from weregild.ui.board.palette import begin_episode, new_encounter
from weregild.ui.game_parts import Panel, episode_parts
from weregild.ui.loot.prepared import PreparedLoot
from weregild.ui.page import Listed, Listing, Page, empty_state, tell_of_removal
from weregild.ui.session import Session
from weregild.ui.theme import font
from weregild.ui.widgets import paint
from weregild.ui.widgets.basics import Button, Card, Label, column, heading, holder, row, scrolling
from weregild.ui.widgets.fields import Complaint, LineField, NotesField
from weregild.ui.widgets.grid import Column, Grid, cell
from weregild.ui.widgets.unfinished import kept

_STAGES = ("running", "prepared", "finished")
_TACTICS = "How the foes fight, and when they run"
_COLUMNS = (
    Column("Name", "name", "fixed", 22),
    Column("Part", "side", "fixed", 14),
    Column("Health", "health", "fixed", 18),
    Column("Condition", "condition", "fixed"),
)


class EncountersPage(Page):
    def __init__(self, session: Session, commands: dict[str, Callable[[], object]]) -> None:
        super().__init__(session)
        self._shown = ""
        self.list = Listing("Encounters")
        self.list.picked.connect(self.go_to)
        self._delete = Button("Delete", self._remove, look="link")
        fight, *others = (
            Button(f"New {kind.prepared_as}", partial(self.make_new, key))
            for key, kind in kinds_of(session.game).items()
        )
        duplicate = Button("Duplicate", self._duplicate, look="link")
        self._tools = holder(row(duplicate, self._delete, None, gap=2))
        left = holder(column(self.list, self._tools, *others, row(fight, None)))
        left.setFixedWidth(paint.metrics().horizontalAdvance("0") * 28)
        self._complaint = complaint = Complaint()
        self.name = LineField("Name", partial(self._write, "name"), complaint, quiet=True)
        self.name.setFont(font(1.8, serif=True))
        self.tactics = NotesField(
            "Tactics",
            _TACTICS,
            partial(self._write, "tactics"),
            complaint,
        )
        self.loot = NotesField(
            "Notes on the loot",
            "For your eyes only, when the fight ends",
            partial(self._write, "loot"),
            complaint,
        )
        self.spoils = PreparedLoot(session, complaint)
        self.roster = Grid("Combatants", _COLUMNS, complaint, lambda *_: None, self._dismiss)
        self._add = Button("Add combatants…", commands["palette"], "Ctrl+K", "link")
        board = Button(
            "Open on the board", partial(session.sent_to.emit, "board", ""), look="primary"
        )
        self._forecast = Button("Forecast", partial(session.sent_to.emit, "forecast", ""))
        hint = Label("Hide and bench them on the board", "muted", 0.85)
        roster = Card(
            column(scrolling(column(self.roster, None)), row(self._add, None, hint, 6), margin=8)
        )
        self._notes_title = heading("Tactics")
        tactics = Card(column(self._notes_title, self.tactics, margin=12))
        self._loot_notes = Card(column(heading(self.loot.accessibleName()), self.loot, margin=12))
        self._set_up = Button("Set it up…", self._open_form)
        self._plans: dict[str, Panel] = {}
        self._plan_place = column()
        notes = row(tactics, self.spoils, self._loot_notes, gap=10)
        for number in range(notes.count()):
            notes.setStretch(number, 1)
        details = column(
            row(self.name, self._set_up, self._forecast, Button("Print", commands["print"]), board),
            complaint,
            self._plan_place,
            roster,
            notes,
            gap=10,
        )
        details.setStretchFactor(roster, 3)
        details.setStretchFactor(notes, 2)
        self._first = Button("New encounter", self.make_new, look="primary")
        self._stack = QStackedWidget()
        self._stack.addWidget(holder(details))
        self._stack.addWidget(
            empty_state(
                "No encounters yet",
                "Prepare as many as you like. Each keeps its own foes, notes and turn.",
                self._first,
            )
        )
        self.setLayout(row(left, self._stack, gap=14))

    def take_focus(self) -> None:
        (self.list if self.list.rows else self._first).setFocus()

    def go_to(self, subject: str) -> None:
        if subject and subject != self.session.encounter:
            self.session.open_encounter(subject)

    def make_new(self, kind: str = Encounter.kind) -> None:
        if kind != Encounter.kind:
            begin_episode(self.session, kind)
        elif new_encounter(self.session):
            self.name.setFocus()
            self.name.selectAll()

    def refresh(self) -> None:
        session = self.session
        encounters = session.campaign.world.episodes()
        kinds = kinds_of(session.game)
        entries = [
            Listed(key, e.name, e.stage, _note(e, kinds[e.kind].noun))
            for key, e in reversed(encounters.items())
        ]
        self.list.fill(sorted(entries, key=lambda e: _STAGES.index(e.group)), session.encounter)
        self._stack.setCurrentIndex(0 if session.encounter else 1)
        self._tools.setVisible(bool(session.encounter))
        if not session.encounter:
            return
        self._shown = session.encounter
        scene = session.scene
        episode = scene.episode
        fields: dict[LineField | NotesField, str] = {self.name: episode.name}
        fields[self.tactics] = episode.tactics
        if isinstance(episode, Encounter):
            fields[self.loot] = episode.loot
        self._fit_to_kind()
        self.spoils.refresh()
        for field, text in fields.items():
            key = f"field/{self._shown}/{field.accessibleName()}"
            field.show_value(text, kept(session.host, key))
        for button in (self._add, self._forecast):
            button.setEnabled(episode.stage != "finished")
        self.roster.show_rows(
            [
                (
                    cell(character.name),
                    cell(
                        kind_of(scene).role(scene, character) or character.fight.side.capitalize()
                    ),
                    cell(str(character.health)),
                    cell(", ".join(chip.text for chip in chips(scene, character))),
                )
                for character in scene.members()
            ]
        )

    def _fit_to_kind(self) -> None:
        scene, parts = self.session.scene, episode_parts(self.session)
        kind, fight = scene.episode.kind, scene.is_fight
        for part in (self._loot_notes, self._forecast):
            part.setVisible(fight)
        self._add.dress("Add combatants…" if fight else "Add someone…", "Ctrl+K")
        self._notes_title.setText("TACTICS" if fight else "YOUR NOTES")
        self.tactics.setPlaceholderText(_TACTICS if fight else "They are shown on the board")
        self._set_up.setVisible(bool(parts and parts.set_up) and scene.episode.stage != "finished")
        if parts and parts.plan and kind not in self._plans:
            self._plans[kind] = parts.plan(self.session)
            self._plan_place.addWidget(self._plans[kind])
        for other, plan in self._plans.items():
            plan.setVisible(other == kind)
        if kind in self._plans:
            self._plans[kind].refresh()

    def _open_form(self) -> None:
        if (parts := episode_parts(self.session)) and parts.set_up:
            parts.set_up(self.session)

    def _write(self, field: Literal["name", "tactics", "loot"], text: str) -> None:
        typing = "" if field == "name" else f"{self._shown}/{field}"
        self.session.submit(WriteEncounter(field=field, text=text), self._shown, typing)

    def _dismiss(self, number: int) -> None:
        self.session.submit(RemoveCombatant(who=self.session.scene.episode.members[number]))

    def _duplicate(self) -> None:
        session = self.session
        if outcome := session.do(DuplicateEncounter(encounter=session.encounter), NO_ENCOUNTER):
            self.go_to(next(key for shelf, key in outcome.created if shelf == "encounter"))
            self.name.setFocus()
            self.name.selectAll()

    def _remove(self) -> None:
        if outcome := self.session.do(
            DeleteEncounter(encounter=self.session.encounter), NO_ENCOUNTER
        ):
            tell_of_removal(self.session, outcome.label)


def _note(episode: Episode, noun: str) -> str:
    fight = isinstance(episode, Encounter)
    what = plural(len(episode.members), "combatant") if fight else noun[0].upper() + noun[1:]
    return ", ".join(filter(None, (what, episode.progress)))
