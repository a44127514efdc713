"""The loot that waits to be shared, and the party's purse."""

from collections.abc import Callable
from functools import partial
from textwrap import shorten, wrap

from PySide6.QtGui import QResizeEvent

from weregild.core.commands.loot import LeaveLoot, SplitCoin
from weregild.core.loot import holders
from weregild.core.loot.holders import PURSE
from weregild.core.state.loot import Thing
from weregild.core.state.records import Encounter
from weregild.core.state.scene import NO_ENCOUNTER, Scene
from weregild.ui.loot.adding import add_thing
from weregild.ui.loot.giving import Giving
from weregild.ui.page import tell_of_removal
from weregild.ui.party.company import is_ticked, listed
from weregild.ui.prompt.parts import Offer, Offers
from weregild.ui.session import Session
from weregild.ui.widgets import paint
from weregild.ui.widgets.basics import Button, Card, Label, column, heading, row
from weregild.ui.widgets.forms import Ask, Form, Values

_MOST_SHOWN, _LONGEST_NOTE = 10, 240


def _link(label: str, action: Callable[[], object], key: str = "") -> Button:
    return Button(label, action, key, "link", focus=False, scale=0.88)


def _things(session: Session, holder: str) -> list[Thing]:
    return holders.on_show(Scene(session.campaign.world.fork()), holder)


def split_coin(session: Session, source: str = "") -> None:
    """With no source, that of the newest loot that has any, or else the purse's."""
    waiting = holders.waiting(session.campaign.world)
    rich = (key for key in waiting if any(t.kind == "coin" for t in _things(session, key)))
    source = source or next(rich, PURSE)
    coins = ", ".join(str(thing) for thing in _things(session, source) if thing.kind == "coin")
    party = [one for one in listed(session) if one.travels_with_party and not one.state.dead]
    if not (coins and party):
        session.noticed.emit(f"There is {'no party yet' if coins else 'no coin to split'}.", True)
        return

    def submit(values: Values) -> None:
        session.submit(SplitCoin(source=source, company=values["company"]), NO_ENCOUNTER)

    usual = tuple(one.id for one in party if one.sheet.kind == "hero" and is_ticked(session, one))
    asks = [Ask("company", "Among", usual, choices={one.id: one.name for one in party})]
    about = Label(f"{coins}, in equal shares. What is left over goes in the purse.", wrap=True)
    Form(session.host, "Split the coin", asks, "Split", submit, row(about))


class LootPanel(Card):
    """On Party it has whatever waits, and on a finished board that episode's."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.source = ""
        self._waiting: list[str] = []
        self._offers: list[Offer] = []
        self.heading, self.things = heading(""), Offers(0.92, in_columns=False)
        self.note = Label("", "plain", 0.92, wrap=True)
        self._other = _link("Other loot", self._turn)
        self._give = _link("Give…", self._hand_out, "Shift+G")
        self._split = _link("Split the coin", lambda: split_coin(session, self.source))
        self._leave = _link("Leave the rest", self._leave_behind)
        top = row(self.heading, None, self._other, self._give, self._split, self._leave)
        self.setLayout(column(top, self.things, self.note, gap=5, margin=10))
        self.hide()

    def refresh(self) -> None:
        session, world = self._session, self._session.campaign.world
        waiting, last = holders.waiting(world), session.campaign.journal.undoable
        ended = bool(session.encounter) and session.scene.episode.stage == "finished"
        if not session.between:
            self.source = session.encounter * ended
        elif waiting != self._waiting or self.source not in waiting:
            # One that has only the GM's note of its loot shows that until play goes on.
            just = session.encounter * bool(ended and last and last.encounter == session.encounter)
            self.source = next(iter(waiting), just)
        self._waiting = waiting
        episode = world.episode(self.source) if world.has_episode(self.source) else None
        things = _things(session, self.source) if self.source else []
        notes = [episode.loot.strip() if isinstance(episode, Encounter) else ""]
        # The board has little room, so there the things are only named.
        named = list(map(str, things)) or (episode.spoils.found if episode else ())
        if named and not session.between:
            notes.insert(0, f"{'; '.join(named)}.")
        note = " ".join(filter(None, notes))
        self.setVisible(bool(things or note))
        whence = f"From “{episode.name}”" if episode and session.between else "Loot"
        self.heading.setText(f"{whence}{', still to share' * bool(things)}".upper())
        self.note.setText(shorten(note, _LONGEST_NOTE, placeholder=" …"))
        self.note.setToolTip(paint.tooltip(*wrap(note[:3000], 100)))
        self.note.setVisible(bool(note))
        self._other.setVisible(session.between and len(waiting) > 1)
        self._give.setVisible(bool(things))
        self._split.setVisible(any(thing.kind == "coin" for thing in things))
        self._leave.setVisible(self.source in waiting)
        things = things * session.between
        self._offers = [Offer(str(t), "", partial(self._hand_out, t)) for t in things[:_MOST_SHOWN]]
        if more := len(things[_MOST_SHOWN:]):
            self._offers.append(Offer(f"and {more} more", "", self._hand_out))
        self._place()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place()

    def _place(self) -> None:
        self.things.show_offers(self._offers, 99, self.width() - 20 if self.isVisible() else 0)

    def _turn(self) -> None:
        self.source = self._waiting[(self._waiting.index(self.source) + 1) % len(self._waiting)]
        self.refresh()

    def _hand_out(self, thing: Thing | None = None) -> None:
        Giving(self._session, self.source, self._session.selected or "", thing)

    def _leave_behind(self) -> None:
        if outcome := self._session.do(LeaveLoot(source=self.source), NO_ENCOUNTER):
            tell_of_removal(self._session, outcome.label)


class PursePanel(Card):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.contents = Label(wrap=True)
        add = _link("Add", partial(add_thing, session, NO_ENCOUNTER, to_purse=True))
        self._give = _link("Take", lambda: Giving(session, PURSE, session.selected or ""))
        self._split = _link("Split", partial(split_coin, session, PURSE))
        top = row(heading("Purse"), None, add, self._give, self._split, gap=4)
        self.setLayout(column(top, self.contents, gap=2, margin=12))

    def refresh(self) -> None:
        things = _things(self._session, PURSE)
        whole = "; ".join(map(str, things))
        self.contents.setText(shorten(whole, _LONGEST_NOTE // 2, placeholder=" …") or "Empty")
        self.contents.set_tone("plain" if things else "muted")
        self.contents.setToolTip(paint.tooltip(*map(str, things[:40])))
        self._give.setVisible(bool(things))
        self._split.setVisible(any(thing.kind == "coin" for thing in things))
