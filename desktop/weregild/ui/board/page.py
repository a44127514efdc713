"""The board: the combatants, the prompt, the side cards, and every key."""

from collections.abc import Callable
from functools import partial
from textwrap import shorten
from typing import TYPE_CHECKING

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QMenu, QSizePolicy, QStackedLayout

from weregild.core.asking.questions import Choice
from weregild.core.episodes.kinds import kind_of
from weregild.core.state.character import Character
from weregild.core.state.records import Encounter
from weregild.core.state.scene import Scene
from weregild.core.text import Span, Spans
from weregild.core.views.status_text import verdict
from weregild.ui.board import verbs
from weregild.ui.board.field import Field
from weregild.ui.board.leftovers import Leftovers, interrupted
from weregild.ui.board.palette import name_new_encounter
from weregild.ui.board.selecting import Selecting
from weregild.ui.board.side_panel import SidePanel
from weregild.ui.board.verbs import Verb
from weregild.ui.game_parts import SET_UP_KEY, EpisodeParts, board_parts, episode_parts, own_verbs
from weregild.ui.keyboard import as_meant, chord, menu_label
from weregild.ui.page import Page, empty_state
from weregild.ui.prompt.parts import Offer
from weregild.ui.prompt.prompt import Prompt
from weregild.ui.session import Session
from weregild.ui.widgets import paint
from weregild.ui.widgets.basics import Button, Card, Chips, Label, column, holder, row, title
from weregild.ui.widgets.dock import Dock, GrowingDock

if TYPE_CHECKING:
    from weregild.ui.loot.panels import LootPanel

_Mod = Qt.KeyboardModifier
_BARE = (Qt.Key.Key_Shift, Qt.Key.Key_Control, Qt.Key.Key_Alt, Qt.Key.Key_AltGr, Qt.Key.Key_Meta)
_FOR_SEVERAL = (
    ("D", "Damage"),
    ("H", "Heal"),
    ("C", "Condition"),
    ("V", "Reveal or hide"),
    ("T", "Dice"),
)
_MOST_NAMED = 200


def _phases(scene: Scene) -> Spans:
    if not scene.running:
        return ()
    now = scene.encounter.phase
    return tuple(
        Span(f"▸ {phase.label}", "warn") if phase.id == now else Span(phase.label, "muted")
        for phase in scene.game.phases
        if not phase.rare or phase.id == now
    )


def _circumstances(scene: Scene) -> Spans:
    """What holds for the whole field, such as darkness."""
    family = scene.game.words.families.get("field")
    if not (family and family.values and scene.is_fight):
        return ()
    labels = (family.values.get(word, "") for word in scene.encounter.circumstances)
    return tuple(Span(label.removeprefix("a ").capitalize(), "info") for label in labels if label)


def _heading(scene: Scene) -> Spans:
    """Several circumstances take the room of the phases that are not under way."""
    field = _circumstances(scene)
    return (*(chip for chip in _phases(scene) if chip.tone != "muted" or not field[1:]), *field)


class BoardPage(Page):
    def __init__(self, session: Session, commands: dict[str, Callable[[], object]]) -> None:
        """`commands` are the window's own: "palette", "print" and "keys"."""
        super().__init__(session)
        self._commands = commands
        self._parts = board_parts(session.game)
        fight = EpisodeParts(self._parts.field, self._parts.cue, chips=_heading)
        self._kinds = {Encounter.kind: fight, **self._parts.episodes}
        self._fields: dict[str, Field] = {}
        self._field_place = column()
        self._selecting = Selecting(session, self._in_reading_order)
        self.prompt = Prompt(session, lambda: session.encounter)
        self._prompt_dock = GrowingDock(self.prompt, paint.metrics().height() * 12 + 12)
        self._round: object = None
        self._field_shown: Field | None = None
        self.prompt.stirred.connect(self._show_field)
        self.side = SidePanel(
            session,
            [
                self._offer(key, label)
                for key, label in (("D", "Damage"), ("H", "Heal"), ("W", "Wounds"))
                if key in self._verbs
            ],
        )
        self.title, self.round, self.phases = title(), Label("", "muted"), Chips()
        self.phases.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self._undo = Button("Undo", session.undo, "Ctrl+Z", focus=False)
        self._next = Button("Next", partial(verbs.NEXT, session), "N", "primary", focus=False)
        printing = Button("Print", commands["print"], focus=False)
        # A long name gives way before the round and the buttons do.
        for part in (self.round, self._undo, printing, self._next):
            part.setSizePolicy(QSizePolicy.Policy.Fixed, part.sizePolicy().verticalPolicy())
        header = row(self.title, self.round, self.phases, None, self._undo, printing, self._next)
        search = Button(
            "Add combatants, roll dice or find a command: “5 orc”, “2d6”",
            commands["palette"],
            "Ctrl+K",
            "tab",
            focus=False,
        )
        foot = row(search, None, Button("Keys", commands["keys"], "?", "tab", focus=False))
        self.leftovers = Leftovers(session)
        self.recap = Label("", "plain", wrap=True)
        recalled = row(Label("Where things stand", "accent", bold=True), self.recap, gap=12)
        recalled.setStretch(1, 1)
        recalled.setContentsMargins(12, 8, 12, 8)
        self._recap = Card(recalled)
        self._ending = column(self.leftovers)
        self.loot: LootPanel | None = None
        middle = self._field_place
        main = column(header, self._recap, middle, self._ending, self._prompt_dock, foot, gap=8)
        main.setStretchFactor(middle, 1)
        side = Dock(self.side)
        side.setFixedWidth(self.side.maximumWidth())
        layout = row(main, side, gap=12)
        self._board = holder(layout)
        self._empty = empty_state(
            "No encounter yet",
            "An encounter starts with your heroes in it. Add foes with Ctrl+K, as in “5 orc”.",
            Button("New encounter", partial(name_new_encounter, session), look="primary"),
            Button("Make the heroes first", partial(session.sent_to.emit, "characters", "")),
        )
        self._stack = QStackedLayout(self)
        self._stack.addWidget(self._board)
        self._stack.addWidget(self._empty)
        self.field.show()

    @property
    def field(self) -> Field:
        session = self.session
        kind = session.scene.episode.kind if session.encounter else Encounter.kind
        if kind not in self._fields:
            field = self._fields[kind] = self._kinds[kind].field(session)
            field.clicked.connect(self._clicked)
            field.opened.connect(self._opened)
            field.menu_wanted.connect(self._menu)
            self._field_place.addWidget(field, 1)
        return self._fields[kind]

    @property
    def _verbs(self) -> dict[str, Verb]:
        every = self._parts.verbs
        if episode_parts(self.session):
            usual = (verbs.refused(v) if verbs.needs_a_fight(v) else v for v in every)
            every = (*usual, *own_verbs(self.session))
        return {verb.key: verb for verb in every if verb.key}

    def _in_reading_order(self) -> list[Character]:
        return [self.session.scene.character(who) for who in self.field.reading_order()]

    def _offer(self, key: str, label: str) -> Offer:
        return Offer(label, key, lambda: self._verbs[key](self.session))

    def take_focus(self) -> None:
        (self.field if self.session.encounter else self).setFocus()

    def refresh(self) -> None:
        session = self.session
        shown = self._board if session.encounter else self._empty
        if shown is not self._stack.currentWidget() or self.field is not self._field_shown:
            focused = self.isAncestorOf(self.window().focusWidget() or self)
            self._stack.setCurrentWidget(shown)
            self._field_shown = self.field
            for field in self._fields.values():
                field.setVisible(field is self.field)
            if focused:
                self.take_focus()
        if not session.encounter:
            return
        episode = session.scene.episode
        if session.pending or not session.selected:
            self._selecting.picked = None
        self.title.setText(episode.name)
        self.round.setText(episode.status)
        parts = self._kinds[episode.kind]
        self.phases.show_chips(parts.chips(session.scene))
        self._undo.setEnabled(bool(session.undo_label))
        self._undo.setToolTip(paint.tooltip(session.undo_label))
        self._next.dress("Start" if episode.stage == "prepared" else parts.next, "N")
        self._next.setEnabled(episode.stage != "finished" and not session.pending)
        self.recap.setText(session.recap)
        self._recap.setVisible(bool(session.recap))
        self.side.refresh()
        self.leftovers.refresh()
        self._show_loot()
        if session.pending:
            self.prompt.refresh()
        else:
            self._rest()
            if self._round != (now := (session.encounter, episode.progress)):
                self._round = now
                self._prompt_dock.shrink()
        self._show_field()

    def _show_loot(self) -> None:
        if not self.loot and self.session.scene.episode.stage == "finished":
            from weregild.ui.loot.panels import LootPanel  # Launch does not need it.

            self.loot = LootPanel(self.session)
            self._ending.addWidget(self.loot)
        if self.loot and not (self.loot.isHidden() and self.session.scene.running):
            self.loot.refresh()

    def _show_field(self) -> None:
        answering = self.prompt.answering
        pointed = None
        if question := answering.question:
            option = answering.pointed(question)
            picking = isinstance(question.ask, Choice) and question.ask.of_combatants
            pointed = option.id if option and picking else question.who
        self.field.show_scene(self.session.scene, self.session.selection, pointed)

    def _rest(self) -> None:
        session = self.session
        scene = session.scene
        episode, noun, latest = scene.episode, kind_of(scene).noun, self.side.log.latest
        add = Offer("Add combatants", "Ctrl+K", self._commands["palette"])
        if self._selecting.picked is not None or session.others:
            self._several()
        elif episode.stage == "finished":
            offers = [
                *interrupted(session),
                Offer("Print the summary", "Ctrl+P", self._commands["print"]),
                Offer("The party", "Ctrl+2", partial(session.sent_to.emit, "party", "")),
                Offer("New encounter", "", partial(name_new_encounter, session)),
                Offer(f"Take up the {noun} again", "", partial(verbs.RESUME, session)),
            ]
            detail = "This is how it ended. Wounds stay on the sheets."
            detail = detail if scene.is_fight else kind_of(scene).outcome(scene)
            self.prompt.rest((), f"The {noun} is over", detail, offers)
        elif episode.stage == "prepared":
            start = self._offer("N", f"Start the {noun}")
            if not scene.is_fight:
                parts = self._kinds[episode.kind]
                own = [self._offer(SET_UP_KEY, "Set it up")] if parts.set_up else []
                self.prompt.rest((), "Ready when you are", parts.ready(scene), [start, *own])
                return
            foes = any(character.fight.side == "foes" for character in scene.members())
            detail = (
                "B benches an absent hero, and V hides a foe."
                if foes
                else "Press Ctrl+K and type “5 orc”."
            )
            heading = "Ready when you are" if foes else "Add the foes"
            self.prompt.rest((), heading, detail, [add, start])
        elif decided := scene.is_fight and verdict(scene):
            offers = [Offer("End the fight", "", partial(verbs.END, session)), add]
            detail = "Ending the fight can be undone. N plays on."
            self.prompt.rest(latest.across, decided, detail, offers, latest.sentences)
        else:
            heading, detail, keys = self._kinds[episode.kind].cue(scene)
            offers = [self._offer(*pair) for pair in keys]
            self.prompt.rest(latest.across, heading, detail, offers, latest.sentences)

    def _several(self) -> None:
        session, picked, latest = self.session, self._selecting.picked, self.side.log.latest
        chosen = session.selection if picked is None else picked
        named = ", ".join(f.name for f in self._in_reading_order() if f.id in chosen)
        if picked is None:
            heading = f"{len(chosen)} are selected"
            offers = [self._offer(*pair) for pair in _FOR_SEVERAL if pair[0] in self._verbs]
        else:
            heading = "Press the key of each one to select, or click them"
            offers = [Offer("Done", "Enter", self._selecting.stop_picking)]
        offers.append(Offer("Just one", "Esc", partial(self._selecting.stop_picking, keep=False)))
        detail = shorten(named, _MOST_NAMED, placeholder=" …") or "Nobody yet"
        self.prompt.rest(latest.across, heading, detail, offers, latest.sentences)

    def focusNextPrevChild(self, forward: bool) -> bool:
        return not self.session.pending and super().focusNextPrevChild(forward)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        session, answering = self.session, self.prompt.answering
        original, event = event, as_meant(event)
        # AltGr arrives as Ctrl with Alt on Windows, and types ordinary characters.
        control = (
            event.modifiers() & (_Mod.ControlModifier | _Mod.AltModifier) == _Mod.ControlModifier
        )
        selects = not session.pending and (self._selecting.picked is not None or control)
        if event.key() in _BARE:
            original.ignore()
        elif selects or control:
            original.setAccepted(selects and self._selecting.press(event))
        elif event.text() == "?":
            self._commands["keys"]()
        elif (verb := self._verb(event)) is verbs.AMEND and not answering.takes(verb.key):
            verbs.AMEND(session)
        elif session.encounter and self.prompt.press(event):
            pass
        elif verb:
            if not event.isAutoRepeat():
                verb(session)
        elif not self._selecting.press(event):
            original.ignore()

    def _verb(self, event: QKeyEvent) -> Verb | None:
        session, key = self.session, chord(event)
        own = self._verbs.get(key)
        if own or not session.encounter or session.scene.episode.stage != "finished":
            return own
        from weregild.ui.party.verbs import party_verbs  # Launch does not need it.

        return next((verb for verb in party_verbs(session.game) if verb.key == key != ""), None)

    def _clicked(self, who: str, on_health: bool, held: Qt.KeyboardModifier) -> None:
        answering = self.prompt.answering
        question, run = answering.question, answering.run
        if question and isinstance(question.ask, Choice) and (option := question.ask.find(who)):
            answering.choose(option)
        elif run and len(run.questions) > 1:
            answering.point_at(
                next((q for q in run.questions if q.who == who), question or run.questions[0])
            )
        elif not self._selecting.click(who, held):
            self.session.select(who)
            if on_health and not run and self._parts.damage:
                self.session.do(self._parts.damage(who))
        self.refresh()

    def _opened(self, who: str) -> None:
        if not self.session.pending:
            verbs.OPEN_SHEET.run(self.session, who)

    def _menu(self, who: str, point: QPoint) -> None:
        selection = self.session.selection
        self.session.select(who, *selection * (who in selection))
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        fighting = self.session.scene.is_fight
        usable = [v for v in self._parts.verbs if fighting or not verbs.needs_a_fight(v)]
        for group in ("act", "standing"):
            for verb in (*own_verbs(self.session), *usable):
                if verb.menu == group and (
                    verb.subject != "actor" or self.session.acting in (who, None)
                ):
                    menu.addAction(menu_label(verb.label, verb.key), partial(verb, self.session))
            menu.addSeparator()
        menu.popup(point)
