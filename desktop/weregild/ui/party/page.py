"""The Party page: the board between fights."""

from collections.abc import Callable
from functools import partial
from itertools import accumulate
from time import monotonic

from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QCheckBox, QMenu, QSizePolicy, QStackedLayout, QVBoxLayout

from weregild.core.asking.questions import Choice
from weregild.core.episodes.downtime import downtime_rules
from weregild.core.episodes.party import party_rules
from weregild.core.state.calendar import Reminder
from weregild.core.state.reckoning import Reckoning
from weregild.core.state.scene import NO_ENCOUNTER
from weregild.core.text import Span, Spans, plain
from weregild.ui.board import verbs as board
from weregild.ui.board.leftovers import Leftovers, interrupted
from weregild.ui.board.selecting import Selecting
from weregild.ui.board.verbs import Verb
from weregild.ui.game_parts import board_parts, page_parts
from weregild.ui.keyboard import as_meant, chord, menu_label
from weregild.ui.loot.panels import LootPanel, PursePanel
from weregild.ui.page import Page, empty_state
from weregild.ui.party import dates, everyone, passing, verbs
from weregild.ui.party.company import is_ticked, listed
from weregild.ui.party.log import PartyLog, Result
from weregild.ui.party.rows import SecretResults, Urgent, most_urgent, party_rows
from weregild.ui.party.table import PartyTable
from weregild.ui.prompt.parts import Offer, Offers
from weregild.ui.prompt.prompt import Prompt
from weregild.ui.session import Session
from weregild.ui.widgets import paint
from weregild.ui.widgets.basics import (
    ENTER,
    Button,
    Card,
    Label,
    SpanLabel,
    column,
    heading,
    holder,
    row,
    title,
)
from weregild.ui.widgets.dock import GrowingDock
from weregild.ui.widgets.fields import Complaint

_Key, _Mod = Qt.Key, Qt.KeyboardModifier
_BARE = (_Key.Key_Shift, _Key.Key_Control, _Key.Key_Alt, _Key.Key_AltGr, _Key.Key_Meta)
_TREAT = "Shift+H"
_OFFERED = {
    _TREAT: "Treat",
    "R": "Roll",
    "Shift+E": "Everyone rolls",
    "L": "Use",
    "D": "Damage",
    "H": "Heal",
    "W": "Wounds",
    "C": "Condition",
}
_MOST_NEWS = 220
_HABIT_SECONDS = 1.0
# What puts a fight behind the party: one of these events, or so many lines of the log.
_MOVING_ON, _LONG_AFTER = ("time_passes", "game_night_ends"), 60


class PartyPage(Page):
    def __init__(self, session: Session, commands: dict[str, Callable[[], object]]) -> None:
        """`commands` are the window's own: "palette", "print" and "keys"."""
        super().__init__(session)
        self._commands, game = commands, session.game
        self._shared = [verb for verb in board_parts(game).verbs if verb.between]
        self._verbs = {v.key: v for v in (*verbs.party_verbs(game), *self._shared) if v.key}
        self._selecting = Selecting(session, partial(listed, session))
        self._results = SecretResults(session)
        self._urgent: Urgent | None = None

        self.table = PartyTable(party_rules(game).health_title)
        self.table.picked.connect(self._clicked)
        self.table.ticked.connect(self._tick)
        self.table.opened.connect(session.show_sheet)
        self.table.rolled.connect(partial(everyone.roll, session, secret=True))
        self.table.menu_wanted.connect(self._menu)
        self._about = SpanLabel(scale=0.95)
        self._difficulty = self._link("", partial(everyone.turn_difficulty, session))
        foot = row(self._about, self._difficulty, self._link("Skills…", verbs.SKILLS))
        foot.setStretch(0, 1)
        table = Card(column(self.table.header, self.table, foot, gap=0, margin=10))

        self.prompt = Prompt(session, lambda: NO_ENCOUNTER)
        self.prompt.stirred.connect(self._show_table)
        self._controls = holder(self._time_controls())
        self.prompt.add_foot(self._controls)
        self._dock = GrowingDock(self.prompt, paint.metrics().height() * 12)
        self.leftovers = Leftovers(session, rows=4)

        self.date = Button("", partial(verbs.SET_DATE, session), look="tab", focus=False)
        self._undo = Button("Undo", session.undo, "Ctrl+Z", focus=False)
        printing = Button("Print", commands["print"], focus=False)
        self._end = Button("End the night", partial(verbs.END_NIGHT, session), focus=False)
        self.date.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        top = row(title("The party"), self.date, None, self._undo, printing, self._end)

        self.due = dates.FallingDue(session, self._link("Remind", verbs.REMIND, verbs.REMIND.key))
        self.log = PartyLog(session)
        self.log.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.log.clicked.connect(self._log_clicked)
        told = row(heading("What happened"), None, self._link("Amend", board.AMEND, "J"))
        log = Card(column(told, self.log, gap=4, margin=12))
        self.purse, self.loot = PursePanel(session), LootPanel(session)
        # Each has a `refresh`, and hides itself when it has nothing to show.
        self._side_panels = (self.due, self.purse)
        side = column(*self._side_panels, log, gap=10)
        side.setStretchFactor(log, 1)
        self._aside = holder(side)
        main = column(top, table, self.leftovers, self.loot, self._dock, gap=8)
        main.setStretchFactor(table, 1)

        self._stack = QStackedLayout(self)
        self._stack.addWidget(holder(row(main, self._aside, gap=12)))
        making = partial(session.sent_to.emit, "characters", "")
        self._make = Button("Make the heroes", making, look="primary")
        hint = "Between fights the heroes roll, rest and heal here, and the days go by."
        self._stack.addWidget(empty_state("No party yet", hint, self._make))

    def _link(self, label: str, does: Verb | Callable[[], object], key: str = "") -> Button:
        action = partial(does, self.session) if isinstance(does, Verb) else does
        return Button(label, action, key, "link", focus=False, scale=0.88)

    def _time_controls(self) -> QVBoxLayout:
        session = self.session
        self.length, self.complaint = passing.LengthField(), Complaint()
        self._activity = Button("", partial(verbs.ACTIVITY, session), focus=False)
        if not downtime_rules(session.game).activities[1:]:
            self._activity.hide()
        self._next = Button(
            "Until next due", partial(verbs.NEXT_DUE, session), verbs.NEXT_DUE.key, focus=False
        )
        self.roll_all = QCheckBox("Roll for me")
        self.roll_all.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.roll_all.setChecked(bool(session.campaign.bookmark(passing.ROLLS_ALL)))
        self.roll_all.toggled.connect(self._keep_roll_all)
        self.roll_all.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        label = Label("Let time pass", "muted")
        label.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        time = row(label, self.length, self._activity, self._next, self.roll_all, gap=6)
        time.setStretchFactor(self.roll_all, 1)
        self.deeds = Offers(0.92, in_columns=False)
        self.hindrances = Label("", "warn", 0.92, wrap=True)
        return column(self.deeds, time, self.complaint, self.hindrances, gap=7)

    def _keep_roll_all(self, on: bool) -> None:
        self.session.remember(passing.ROLLS_ALL, "yes" * on)

    @property
    def _asking(self) -> bool:
        return self.session.campaign.pending(NO_ENCOUNTER) is not None

    def take_focus(self) -> None:
        (self._make if self._stack.currentIndex() else self.table).setFocus()

    def go_to(self, subject: str) -> None:
        if any(character.id == subject for character in listed(self.session)):
            self.session.selected, self.session.others = subject, ()
        elif subject == verbs.LENGTH:
            self.length.setFocus()

    def refresh(self) -> None:
        session, asking = self.session, self._asking
        world, everybody = session.campaign.world, listed(session)
        shown = 0 if everybody or asking or world.calendar().reminders else 1
        if shown != self._stack.currentIndex():
            self._stack.setCurrentIndex(shown)
            self.take_focus()
        self._urgent = most_urgent(session)
        present = [character.id for character in everybody]
        if session.selected not in present:
            session.selected = self._urgent.who if self._urgent else next(iter(present), None)
        session.others = tuple(who for who in session.others if who in present)
        if asking:
            self._selecting.picked = None
        self._results.refresh()
        self._show_date()
        self._undo.setEnabled(bool(session.undo_label))
        self._undo.setToolTip(paint.tooltip(session.undo_label))
        self._end.setEnabled(not asking)
        self._about.show_spans(page_parts(session.game).party(session.campaign.scene()))
        self._difficulty.dress(f"Chances: {everyone.difficulty(session)[1]}")
        self.log.refresh()
        for panel in self._side_panels:
            panel.refresh()
        # An open question needs their room.
        just_fought = not asking and self._just_fought()
        self.leftovers.refresh(wanted=just_fought)
        if asking:
            self.loot.hide()
        else:
            self.loot.refresh()
        if asking and self._controls.isAncestorOf(self.window().focusWidget() or self):
            self.take_focus()
        self._controls.setVisible(not asking)
        if asking:
            self.prompt.refresh()
        else:
            self._rest(just_fought=just_fought)
            self._dock.shrink()
        self._show_table()

    def _just_fought(self) -> bool:
        """Whether the fight on the board is over, and no time has passed since."""
        session, journal = self.session, self.session.campaign.journal
        if not (session.scene.is_fight and session.scene.episode.stage == "finished"):
            return False
        ended = max((logged.entry for logged in journal.log(session.encounter, 1)), default=0)
        since = [x for x in journal.log(NO_ENCOUNTER, _LONG_AFTER) if x.entry > ended]
        moved_on = any(x.line.event in _MOVING_ON and not x.undone for x in since)
        return len(since) < _LONG_AFTER and not moved_on

    def _show_date(self) -> None:
        world = self.session.campaign.world
        reckoning, now = Reckoning.of(world), world.calendar().now
        self.date.dress(reckoning.words(now) if now else "Set the date", verbs.SET_DATE.key)
        tips = (reckoning.exact_words(now), (reckoning.season(now) or "").title()) if now else ()
        self.date.setToolTip(paint.tooltip(*tips))

    def _show_table(self) -> None:
        answering, pointed = self.prompt.answering, None
        if question := answering.question:
            option = answering.pointed(question)
            picking = isinstance(question.ask, Choice) and question.ask.of_combatants
            pointed = option.id if option and picking else question.who
        headings, rows = party_rows(self.session, self._results, pointed)
        self.table.show_rows(headings, rows)
        wanted = pointed or self.session.selected
        self.table.select(next((n for n, each in enumerate(rows) if each.who == wanted), None))

    def _rest(self, *, just_fought: bool) -> None:
        session, urgent = self.session, self._urgent
        offers = [
            Offer(label, key, partial(self._do, self._verbs[key]))
            for key, label in _OFFERED.items()
            if key in self._verbs
        ]
        more = [
            Offer(v.label, "", partial(v, session)) for v in verbs.deeds(session.game) if not v.key
        ]
        if self._selecting.picked is not None:
            words = "Press the key of each one to select, or click them", "Enter ends selecting."
        elif come := self._reminder:
            date = Reckoning.of(session.campaign.world).words(come.date)
            words = come.text, f"Your reminder for {date}."
            done = partial(dates.clear_reminder, session, come)
            more.insert(0, Offer("Clear the reminder", "Del", done, marked=True))
        elif urgent:
            words = urgent.heading, urgent.advice
            offers = [offer._replace(marked=offer.key == _TREAT) for offer in offers]
        elif fight := session.campaign.world.running_fight_of(session.selected or ""):
            name = session.campaign.world.encounter(fight).name
            words = f"“{name}” is still going on", "Those in it cannot rest until it ends."
        else:
            words = (
                "Between fights",
                "↑ ↓ select, Space ticks, and a number starts a length of time.",
            )
        if just_fought:
            more[:0] = (
                Offer("See how it ended", "Ctrl+1", partial(session.sent_to.emit, "board", "")),
                Offer("Print the summary", "", partial(session.print_wanted.emit, "summary", "")),
            )
        more[:0] = interrupted(session)
        news = self._news(just_fought=just_fought)
        self.prompt.rest(news, *words, offers, self.log.whole_latest.sentences)
        self.deeds.show_offers(more, 99, self.prompt.width() - 24 if self.isVisible() else 0)
        self._activity.dress(passing.usual_activity(session).label, verbs.ACTIVITY.key)
        self._next.setEnabled(passing.until_next(session) is not None)
        self.hindrances.setText(" ".join(passing.hindrances(session)))
        self.hindrances.setVisible(bool(self.hindrances.text()))

    @property
    def _reminder(self) -> Reminder | None:
        """The one whose day has come, unless someone's life cannot wait."""
        calendar = self.session.campaign.world.calendar()
        come = (r for r in calendar.reminders if calendar.now and r.date <= calendar.now)
        return None if self._urgent and self._urgent.pressing else next(come, None)

    def _news(self, *, just_fought: bool) -> Spans:
        """The last thing done, unless a fight has come between."""
        latest, last = self.log.whole_latest, self.session.campaign.journal.undoable
        if just_fought and last and last.encounter == self.session.encounter:
            return (Span(f"“{self.session.scene.episode.name}” is over.", "warn"),)
        if not last or latest.entry != last.id:
            return ()
        spans = latest.across
        if len(plain(spans)) <= _MOST_NEWS:
            return spans
        lengths = accumulate(len(span.text) for span in spans)
        kept = tuple(span for span, n in zip(spans, lengths, strict=True) if n <= _MOST_NEWS)
        return (*kept, Span(" …")) if kept else (Span(f"{plain(spans)[:_MOST_NEWS]} …"),)

    def _do(self, verb: Verb) -> None:
        """Treating starts with whoever the prompt says needs it."""
        if verb.key == _TREAT and self._urgent:
            self.session.select(self._urgent.who)
        verb(self.session)

    def _pass_typed(self) -> None:
        def let_pass() -> None:
            seconds = passing.seconds_in(self.length.text(), self.session.game.round_seconds)
            passing.let_pass(self.session, seconds)

        if self.complaint.attempt(let_pass):
            self._leave_length()
        else:
            self.length.setFocus()
            self.length.selectAll()

    def _leave_length(self) -> None:
        self.length.clear()
        self.complaint.forget()
        self.take_focus()

    def _tick(self, who: str) -> None:
        session = self.session
        character = session.campaign.scene().character(who)
        if character.state.dead:
            advice = "Archive the sheet to take it off this list."
            session.noticed.emit(f"{character.name} is dead. {advice}", True)
            return
        on = not is_ticked(session, character)
        session.ticks |= dict.fromkeys(session.selection if who == session.selected else [who], on)
        self.refresh()

    def _clicked(self, who: str, on_health: bool, held: Qt.KeyboardModifier) -> None:
        session, answering = self.session, self.prompt.answering
        question, run = answering.question, answering.run
        if question and isinstance(question.ask, Choice) and (option := question.ask.find(who)):
            answering.choose(option)
        elif run:
            if theirs := next((q for q in run.questions if q.who == who), None):
                answering.point_at(theirs)
        elif not self._selecting.click(who, held):
            session.select(who)
            damage = board_parts(session.game).damage
            if on_health and damage and not session.campaign.world.running_fight_of(who):
                session.do(damage(who))
        self.refresh()

    def _menu(self, who: str, point: QPoint) -> None:
        if who not in self.session.selection:
            self.session.select(who)
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for verb in (*(v for v in self._shared if v.subject != "nobody"), verbs.ACTIVITY):
            menu.addAction(menu_label(verb.label, verb.key), partial(verb, self.session))
        menu.popup(point)

    def _log_clicked(self) -> None:
        if isinstance(paragraph := self.log.current, Result):
            self.session.open_encounter(paragraph.episode)
            self.session.sent_to.emit("board", "")
        elif paragraph and paragraph.entry and not paragraph.undone:
            board.amend(self.session, paragraph.entry)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Large text leaves the side less room, and may need a second row of buttons."""
        self._aside.setFixedWidth(min(paint.width_of("0") * 36, self.width() // 4))
        if event.size().width() != event.oldSize().width():
            QTimer.singleShot(0, self, self._refit)

    def _refit(self) -> None:
        if self.isVisible() and not self._asking:
            self._rest(just_fought=self._just_fought())

    def focusNextPrevChild(self, forward: bool) -> bool:
        return not self._asking and super().focusNextPrevChild(forward)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        original, event = event, as_meant(event)
        # AltGr arrives as Ctrl with Alt on Windows, and types ordinary characters.
        held = event.modifiers() & (_Mod.ControlModifier | _Mod.AltModifier)
        if event.key() in _BARE or self._stack.currentIndex():
            original.ignore()
        elif self.length.hasFocus():
            original.setAccepted(self._press_in_length(event))
        elif held == _Mod.ControlModifier or self._selecting.picked is not None:
            original.setAccepted(not self._asking and self._selecting.press(event))
        elif not self.prompt.press(event):
            original.setAccepted(self._selecting.press(event) or self._press(event))
        elif event.key() == _Key.Key_Space and not self._asking:
            # It has rolled the last dice, and one more by habit would untick somebody.
            self.session.die_completed_at, self.session.breath = monotonic(), _HABIT_SECONDS

    def _press_in_length(self, event: QKeyEvent) -> bool:
        if event.key() in ENTER and not event.isAutoRepeat():
            self._pass_typed()
        elif event.key() == _Key.Key_Escape:
            self._leave_length()
        return event.key() in (*ENTER, _Key.Key_Escape)

    def _press(self, event: QKeyEvent) -> bool:
        session, key = self.session, chord(event)
        secretly = {f"Alt+{n}": s for n, s in enumerate(everyone.shown_skills(session), 1)}
        if event.isAutoRepeat():
            return False
        if event.text() == "?":
            self._commands["keys"]()
        elif key in self._verbs:
            self._do(self._verbs[key])
        elif key in secretly:
            everyone.roll(session, secretly[key], secret=True)
        elif key.isdigit():
            self.length.setFocus()
            self.length.setText(key)
        elif key == "Space" and session.selected:
            self._tick(session.selected)
        elif event.key() == _Key.Key_Delete and self._reminder:
            dates.clear_reminder(session, self._reminder)
        elif event.key() == _Key.Key_Escape:
            self._results.by_skill = {}
            self.refresh()
        else:
            return False
        return True
