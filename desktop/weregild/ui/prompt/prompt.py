"""The prompt: the open question, its workings and the ways to answer it."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from html import escape, unescape

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QCursor, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QApplication, QMenu, QWidget

from weregild.core.analysis.blows import blow_rules
from weregild.core.asking.play import Setting
from weregild.core.asking.questions import Answer, Choice, Question, Roll
from weregild.core.text import Spans, joined, plain
from weregild.service.campaign import Run
from weregild.service.odds import has_odds
from weregild.ui.keyboard import Layout, as_meant, key_name
from weregild.ui.preferences import Preferences
from weregild.ui.prompt.answering import TARGET, Answering, numbered_key
from weregild.ui.prompt.odds import BARE, NAMED, Chances, OddsLine, toned
from weregild.ui.prompt.odds_worker import OddsWorker
from weregild.ui.prompt.parts import BandBar, DieField, Offer, Offers, Trail
from weregild.ui.session import Session
from weregild.ui.theme import colour
from weregild.ui.widgets import paint
from weregild.ui.widgets.basics import Card, Label, announce, column, row

_STEPS_SHOWN = 6
_TYPED_SHOWN = 12
_MOST_BUTTONS = 24
_FEW = 4
_TAG = re.compile("<[^>]*>")


class Prompt(Card):
    # Something was typed or pointed at, short of a whole answer.
    stirred = Signal()

    def __init__(
        self, session: Session, encounter: Callable[[], str], *, narrow: bool = False
    ) -> None:
        super().__init__()
        self.setAccessibleName("Prompt")
        self.answering = Answering(session, encounter)
        self._across = 4 if narrow else 6
        self.trail = Trail()
        self.trail.linkActivated.connect(self._reopen)
        self.field = DieField()
        self.title = Label("", "strong", 1.15, bold=True)
        self.detail = Label("", "muted")
        self.reminders = Label("", "warn", 0.92, wrap=True)
        self.tools, self.options, self.toggles = Offers(), Offers(), Offers(0.9)
        self.small_options, self.letters = Offers(0.95), Offers(0.95)
        self.bands = BandBar()
        self.odds, self.odds_worker = OddsLine(), OddsWorker(session.campaign, self)
        self.odds.hide()
        # Counting waits until the question has been drawn, at launch as after a key.
        self.odds.painted.connect(self.odds_worker.start)
        self.odds_worker.counted.connect(self._show_odds)
        self._preferences, self._tones = Preferences(), blow_rules(session.game).blow_outcomes
        # The options that are to show their odds, in the order of their buttons.
        self._weighed: list[Answer] = []
        self._announced = ""
        self._words = column(self.title, self.detail, gap=1)
        asking = row(self.field, self._words, 0 if narrow else self.tools, gap=12)
        asking.setStretch(1, 1)
        foot = row(self.toggles, None, self.tools if narrow else 0)
        faces = row(self.bands, self.letters)
        faces.setStretch(0, 1)
        parts = (self.trail, asking, self.reminders, faces, self.options, self.small_options, None)
        self._parts = column(*parts, self.odds, foot, gap=7, margin=12)
        self.setLayout(self._parts)

    def add_foot(self, controls: QWidget) -> None:
        """Puts a page's own controls under the buttons."""
        self._parts.insertWidget(self._parts.indexOf(self.small_options) + 1, controls)

    @property
    def _room(self) -> int:
        """Until it has been laid out, its width means nothing."""
        return self.width() - 24 if self.isVisible() else 0

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            QTimer.singleShot(0, self, self._refit)

    def _refit(self) -> None:
        if self.isVisible() and self.answering.run:
            self.refresh()

    def press(self, event: QKeyEvent) -> bool:
        """Takes the key if a question is open, or if it only rounds off the dice before."""
        event = as_meant(event)
        if self.answering.is_habit(event):
            return True
        if self.answering.question is None:
            return False
        if self.answering.ends_one(event):
            # The key belongs to whatever comes next, which may be another dialog or the board.
            QApplication.sendEvent(self.window().focusWidget() or self, event.clone())
        else:
            self._after(partial(self.answering.press, event))
        return True

    def _announce(self, news: str, title: str) -> None:
        words = ". ".join(filter(None, (news.rstrip("."), title)))
        if words != self._announced:
            self._announced = words
            announce(self, words)

    def _after(self, action: Callable[[], object]) -> None:
        before = self.answering.run
        action()
        self.answering.keep()
        # An answer has refreshed everything already.
        if self.answering.run and (self.answering.run is before or self.answering.text):
            self.refresh()
            self.stirred.emit()

    def _offer(
        self,
        label: str,
        key: str,
        action: Callable[[], object],
        detail: str = "",
        *,
        marked: bool = False,
    ) -> Offer:
        return Offer(label, key, partial(self._after, action), detail, marked)

    def _reopen(self, number: str) -> None:
        if run := self.answering.run:
            self.answering.reopen(run.table.steps[int(number)].key)

    @contextmanager
    def _rearranging(self) -> Iterator[None]:
        """Lays the prompt out once, and not for each part that is shown."""
        layout = self.layout()
        assert layout
        layout.setEnabled(False)
        try:
            yield
        finally:
            self._wrap_what_must()
            layout.setEnabled(True)
            layout.activate()

    def _wrap_what_must(self) -> None:
        """Wrapping is slow to lay out, and few lines need it."""
        beside = (part for part in (self.field, self.tools) if not part.isHidden())
        room = self._room - sum(part.sizeHint().width() + 12 for part in beside)
        title, detail = (
            label.fontMetrics().horizontalAdvance(label.text()) + 12
            for label in (self.title, self.detail)
        )
        # Long workings go under the die field, where they have the whole width.
        under = detail > 2 * room > 0 and not self.field.isHidden()
        if under != (self._words.indexOf(self.detail) < 0):
            (self._words if under else self._parts).removeWidget(self.detail)
            (self._parts if under else self._words).insertWidget(1 + under, self.detail)
        self.title.setWordWrap(title > room)
        self.detail.setWordWrap(detail > (self._room if under else room))
        # Measured at full size, which leaves room for its bold words.
        words = unescape(_TAG.sub("", self.trail.text()))
        self.trail.setWordWrap(paint.width_of(words) > self._room)

    def rest(
        self,
        news: Spans,
        title: str,
        detail: str,
        offers: Sequence[Offer],
        story: Sequence[Spans] = (),
    ) -> None:
        """What shows while no question is open. The `story` is the news in full, dice and all."""
        with self._rearranging():
            self._rest(news, title, detail, offers)
        self.trail.setToolTip("<br>".join(map(paint.markup, story)))
        self._announce(plain(joined(story) or news), title)

    def _rest(self, news: Spans, title: str, detail: str, offers: Sequence[Offer]) -> None:
        self._frame(None, paint.markup(news), title, detail, "muted")
        self.field.hide()
        self.reminders.hide()
        self.odds.hide()
        self.odds_worker.forget()
        self.bands.show_bands(())
        self.options.show_offers(offers, room=self._room)
        for unused in (self.tools, self.small_options, self.letters, self.toggles):
            unused.show_offers(())

    def _frame(self, edge: str | None, trail: str, title: str, detail: str, tone: str) -> None:
        if edge != self.edge:
            self.edge = edge
            self.update()
        self.trail.setText(trail or "&nbsp;")
        self.title.setText(title)
        self.detail.setText(detail)
        self.detail.set_tone(tone)

    def refresh(self) -> None:
        question, run = self.answering.question, self.answering.run
        if question and run:
            with self._rearranging():
                self._ask(run, question)

    def _ask(self, run: Run, question: Question) -> None:
        state, ask = self.answering, question.ask
        title = f"Your ruling: {question.title}" if state.ruling else question.title
        detail = state.complaint or self._detail(question)
        self._frame(
            "accent", self._trail(run), title, detail, "harm" if state.complaint else "muted"
        )
        self._announce(run.table.steps[-1].text if run.table.steps else "", title)
        self.reminders.setText("  ·  ".join(question.reminders))
        self.reminders.setVisible(bool(question.reminders))
        tools = []
        if isinstance(ask, Roll):
            self._show_field(question, ask)
            if state.may_roll(ask) and not state.ruling:
                key = "Shift+Space" if state.typing else "Space"
                label = "Roll the rest" if state.typing else "Roll"
                tools.append(self._offer(label, key, state.roll_for_me))
        else:
            self.field.hide()
        bands = ask.bands(state.faces) if isinstance(ask, Roll) and not state.ruling else ()
        self.bands.show_bands(bands)
        if state.can_rule(question):
            tools.append(self._offer("Rule it", "=", state.rule, marked=state.ruling))
        self.tools.show_offers([*tools, self._offer("Back", "⌫", state.back)])
        weighing = self._preferences.get("odds", "on") != "off" and has_odds(run, question)
        self._show_options(run, question, weighing=weighing)
        wanted = [state.supposed(question), *self._weighed] if weighing else []
        self.odds_worker.want(run, question, wanted)
        self.odds.setVisible(weighing)
        self._show_odds()
        toggles = self.offer_settings(state.settings)
        self.toggles.show_offers(toggles, self._across - (self._across < 6), self._room)

    def _show_odds(self) -> None:
        state = self.answering
        if self.odds.isHidden() or not (question := state.question):
            return
        pointed = state.pointed(question)
        self.odds.show_odds(
            pointed.label if pointed else "From here",
            self._chances(state.supposed(question)),
            legend=len(self._weighed) > _FEW,
        )
        buttons = (*self.options.shown, *self.small_options.shown)
        for button, answer in zip(buttons, self._weighed, strict=False):
            button.show_odds(self._chances(answer))

    def _chances(self, answer: Answer) -> Chances:
        return toned(self.odds_worker.known.get(answer, {}), self._tones)

    def _detail(self, question: Question) -> str:
        state, ask = self.answering, question.ask
        if isinstance(ask, Choice):
            if state.ruling:
                return "What the rules forbid is offered too, and is logged as a ruling"
            # Small buttons have no room to say what each does.
            pointed = state.pointed(question)
            if pointed and self._too_many(question) and not ask.detail:
                said = f"{pointed.label}: {pointed.detail}" * bool(pointed.detail)
                return said or "← → say what each does, and Enter takes the marked one"
            return ask.detail or (
                "Press a key, click a combatant, or take the marked one with Enter"
                if ask.of_combatants
                else "Enter takes the marked one"
            )
        if state.ruling:
            ways = ["pick the outcome"] if ask.rulings() else []
            if state.slot(ask):
                ways.append(
                    f"type {'a new target number' if ask.target else 'any total'} and Enter"
                )
            return ", or ".join(ways).capitalize()
        if (slot := state.slot(ask)) and slot.highest == 10 and state.text == "1":
            return "0 makes it ten, and any other key leaves it one"
        typed = (int(state.text),) if state.text.isdigit() else ()
        detail = ask.detail(state.faces + typed)
        if state.faces and not state.slot(ask):
            return " · ".join(filter(None, ("Enter takes these dice", detail)))
        if question.earlier and not state.text:
            kept = "Enter keeps this roll" if question.earlier.faces != ask.suggested else ""
            return " · ".join(filter(None, (kept, detail)))
        return detail

    def _trail(self, run: Run) -> str:
        muted = colour("muted").name()
        style = f"color:{colour('plain').name()};text-decoration:none"
        every = list(enumerate(run.table.steps))
        # The foes' initiative would crowd out whatever led up to it.
        latest = [p for p in every if p[1].by_gm or not p[1].among_many][-_STEPS_SHOWN:]
        typed = [p for p in every if p[1].by_gm][-_TYPED_SHOWN:]
        # However long the action, its target stays there to be changed.
        steps = sorted({*latest, *typed, *(p for p in every if p[1].key == TARGET)})
        links = [
            f'<a href="{number}" style="{style}">{escape(step.text)}</a>' for number, step in steps
        ]
        aimed = any(step.key == TARGET for _, step in steps)
        hints = (
            "Click a step to answer it again; later dice are kept",
            f"{key_name('Home')} changes the target" * aimed,
        )
        self.trail.setToolTip(paint.tooltip(*hints) if links else "")
        moment = run.table.moment * (run.table.moment.partition(",")[0] not in run.label)
        label = " · ".join(filter(None, (run.label, moment[:1].lower() + moment[1:])))
        return f'<span style="color:{muted}">{" › ".join((escape(label), *links))}</span>'

    def _show_field(self, question: Question, roll: Roll[object]) -> None:
        state = self.answering
        slot = state.slot(roll)
        self.field.setVisible(bool(slot or state.faces))
        earlier = question.earlier.faces if question.earlier and not state.ruling else ()
        typed = " ".join((*_shown(roll, state.faces), state.text))
        self.field.show_text(
            typed if typed.strip() else "",
            " ".join(_shown(roll, earlier)),
            slot.hint if slot else "",
        )

    def _too_many(self, question: Question) -> bool:
        """Whether options that have details are too many to be shown with them."""
        options = self.answering.options(question)
        return len(options) > max(self._across, _FEW) and any(o.detail for o in options)

    def _show_options(self, run: Run, question: Question, *, weighing: bool) -> None:
        state = self.answering
        options, pointed = state.options(question), state.pointed(question)
        if pointed and options.index(pointed) >= _MOST_BUTTONS:
            options.insert(_MOST_BUTTONS - 1, pointed)
        small = len(options) > self._across or not any(o.detail or o.forbidden for o in options)
        small = small and len(options) > _FEW
        keys = state.keys(question)
        form = BARE if len(options) > _FEW else NAMED
        offers = [
            self._offer(
                o.label,
                keys[o.id],
                partial(state.choose, o),
                "" if small else o.forbidden or o.detail,
                marked=o is pointed,
            )._replace(odds=form * weighing, tip=o.detail * small)
            for o in options[:_MOST_BUTTONS]
        ]
        self._weighed = [Answer(option=o.id) for o in options[:_MOST_BUTTONS] if weighing]
        if not offers and len(run.questions) > 1:
            small, keys = True, run.table.keys()
            face = state.slot(question.ask) if isinstance(question.ask, Roll) else None
            for other in run.questions[:_MOST_BUTTONS]:
                key = keys.get(other.who or "", "")
                # A letter that is a face of the die, as E is the Eye, picks nobody.
                key *= not (face and face.accepts(key))
                turn = partial(state.point_at, other)
                offers.append(
                    self._offer(other.name, key * key.isalpha(), turn, marked=other is question)
                )
            offers.append(
                self._offer(
                    "Roll them all", "Shift+Space", partial(state.roll_for_me, everyone=True)
                )
            )
        slot = state.slot(question.ask) if isinstance(question.ask, Roll) and not offers else None
        letters = slot.letters if slot else ()
        self.letters.show_offers(
            [self._offer(name, key, partial(state.type, key)) for key, _, name in letters]
        )
        self.options.show_offers(() if small else offers, self._across, self._room)
        self.small_options.show_offers(
            offers if small else (), self._across + 1 - (self._across < 6), self._room
        )

    def offer_settings(self, settings: Sequence[Setting]) -> list[Offer]:
        keyed = enumerate(self.answering.keyed(settings), 1)
        return [self._offer_setting(number, *pair) for number, pair in keyed]

    def _offer_setting(self, number: int, setting: Setting, own: list[str]) -> Offer:
        toggle = setting.toggle
        chosen = toggle.find(setting.chosen) or toggle.usual
        keys = " ".join(own if "+" in own else own[:1])
        if not keys or (Layout.unusual and keys != "Tab"):
            keys = numbered_key(number)
        label = f"{toggle.title}: {chosen.label}"
        return self._offer(
            label, keys, partial(self._pick, setting), marked=chosen.id != toggle.neutral
        )

    def _pick(self, setting: Setting) -> None:
        if len(setting.toggle.options) <= 2:
            self.answering.cycle(setting, 1)
            return
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for option in setting.toggle.options:
            menu.addAction(
                option.label.replace("&", "&&"), partial(self.answering.set, setting, option.id)
            )
        menu.popup(QCursor.pos())


def _shown(roll: Roll[object], faces: tuple[int, ...]) -> list[str]:
    slots = (roll.next_slot(faces[:number]) for number in range(len(faces)))
    return [slot.show(face) if slot else str(face) for slot, face in zip(slots, faces, strict=True)]
