"""Ctrl+K: add combatants, or find any command, character, trait or page."""

import re
from collections.abc import Callable, Container, Sequence
from functools import cache, partial
from typing import NamedTuple

from weregild.core.commands.combatants import (
    MOST_COMBATANTS,
    AddCharacter,
    AddFromTemplate,
    AddImprovised,
)
from weregild.core.commands.command import Command
from weregild.core.commands.encounters import EndFight, NewEncounter, ResumeFight
from weregild.core.episodes.kinds import kind_of
from weregild.core.state.model import Fields
from weregild.core.state.records import Encounter, Side
from weregild.core.state.scene import NO_ENCOUNTER
from weregild.core.text import folded_name
from weregild.service.campaign import Outcome
from weregild.ui.board.roller import dice_picks
from weregild.ui.game_parts import board_parts, episode_parts, own_verbs
from weregild.ui.keyboard import CountFirst
from weregild.ui.session import Session
from weregild.ui.widgets.forms import Ask, Form, Pick, Picker, Values, closeness, matching

HINT = "Add (5 orc, 2 wolf hidden, 3 bandit ally), roll (2d6+1) or find anything"
_FLAGS = {"hidden", "ally", "allies", "squad"}
_PLURALS = (("s$", ""), ("ves$", "f"), ("ies$", "y"))
_COUNT = re.compile(r"(\d{1,9})\s*(?:[x×](?=\s))?\s*(.*)", re.ASCII)


class Reinforcement(NamedTuple):
    """What "5 orc hidden" asks for."""

    number: int | None
    name: str
    side: Side
    hidden: bool
    squad: bool

    @classmethod
    def read(cls, text: str, names: Container[str] = ()) -> "Reinforcement":
        """One of the folded `names` keeps its count or keyword, as “Death squad” does."""
        words, flags = text.split(), set[str]()
        while True:
            side: Side = "party" if flags & {"ally", "allies"} else "foes"
            order = cls(None, " ".join(words), side, "hidden" in flags, "squad" in flags)
            if not order.is_one_of(names) and (counted := _COUNT.fullmatch(order.name)):
                order = order._replace(number=int(counted[1]), name=counted[2])
            if order.is_one_of(names) or len(words) < 2 or words[-1].casefold() not in _FLAGS:
                return order
            flags.add(words.pop().casefold())

    def fields(self) -> Fields:
        return {
            "count": self.number or 1,
            "side": self.side,
            "hidden": self.hidden,
            "squad": self.squad,
        }

    def label(self, name: str) -> str:
        flags = (
            ("as allies", self.side == "party"),
            ("hidden", self.hidden),
            ("as a squad", self.squad),
        )
        count = f"{self.number} × " if self.number else ""
        return ", ".join((f"Add {count}{name}", *(words for words, on in flags if on)))

    def _singulars(self) -> set[str]:
        name = folded_name(self.name)
        return {name, *(re.sub(end, new, name) for end, new in _PLURALS)}

    def is_one_of(self, names: Container[str]) -> bool:
        return any(word in names for word in self._singulars())

    def closeness(self, name: str) -> int | None:
        found = (closeness(word, name) for word in self._singulars())
        return min((n for n in found if n is not None), default=None)


def _open_made(session: Session, outcome: Outcome) -> None:
    session.open_encounter(next(key for shelf, key in outcome.created if shelf == "encounter"))


def new_encounter(session: Session, kind: str = Encounter.kind) -> bool:
    if outcome := session.do(NewEncounter(kind=kind), NO_ENCOUNTER):
        _open_made(session, outcome)
    return outcome is not None


def begin_episode(session: Session, kind: str) -> None:
    """On the spot, for a kind that is no fight."""
    if new_encounter(session, kind):
        session.sent_to.emit("fight", session.encounter)
        if (parts := episode_parts(session)) and parts.set_up:
            parts.set_up(session)


def _episode_picks(session: Session) -> list[Pick]:
    """The menus are worded for a fight."""
    if not episode_parts(session):
        return []

    def on_board(run: Callable[[], object]) -> None:
        session.sent_to.emit("board", "")
        run()

    noun, stage = kind_of(session.scene).noun, session.scene.episode.stage
    if stage == "finished":
        resume = partial(session.do, ResumeFight())
        return [Pick(f"Take up the {noun} again", "", partial(on_board, resume))]
    picks = [
        Pick(v.label, v.key, partial(on_board, partial(v, session))) for v in own_verbs(session)
    ]
    end = Pick(f"End the {noun}", "", partial(on_board, partial(session.do, EndFight())))
    return picks + [end] * (stage == "running")


def name_new_encounter(session: Session) -> None:
    """For the board, where a name that was typed straight away would run as keys."""

    def make(values: Values) -> None:
        command = NewEncounter(name=values["name"].strip() or None)
        _open_made(session, session.submit(command, NO_ENCOUNTER))

    name = Ask("name", "Name", hint="Blank gives it a number")
    Form(session.host, "New encounter", (name,), "Make it", make)


def add_to_board(session: Session, command: Command) -> None:
    """Starts a new encounter for them if the board has none that can take them."""
    fits = session.scene.is_fight or isinstance(command, AddCharacter)
    if (fits and _has_room(session)) or new_encounter(session):
        session.sent_to.emit("fight", session.encounter)
        joins = (
            not isinstance(command, AddCharacter)
            or command.who not in session.scene.episode.members
        )
        if joins:
            session.do(command)


def _has_room(session: Session) -> bool:
    return bool(session.encounter) and session.scene.episode.stage != "finished"


def improvise(session: Session, order: Reinforcement) -> None:
    parts = board_parts(session.game)

    def add(values: Values) -> None:
        sheet = parts.improvise(session, values).model_dump(mode="json")
        command = AddImprovised(sheet=sheet, **{**order.fields(), "count": values["count"]})
        add_to_board(session, command)

    name = Ask("name", "Name", order.name[:1].upper() + order.name[1:])
    count = Ask("count", "How many", order.number or 1, number=True)
    Form(session.host, "Improvise a foe", (name, *parts.improvised, count), "Add", add)


def open_palette(
    session: Session, known: Sequence[Pick], findable: Callable[[], Sequence[Pick]]
) -> Picker:
    """What is `findable` is listed only once something is typed."""
    world = session.campaign.world
    templates = world.templates()
    here = session.scene.episode.members if _has_room(session) else ()
    absent = {
        who: sheet
        for who, sheet in world.sheets().items()
        if sheet.kind != "template" and sheet.home is None and who not in here
    }
    known, further = [*_episode_picks(session), *known], cache(findable)
    names = {folded_name(sheet.name) for sheet in (world.sheets() | templates).values()} - {""}

    def search(text: str) -> list[Pick]:
        order = Reinforcement.read(text, names)
        if not order.is_one_of(names) and (dice := dice_picks(session, text)):
            return [*dice, *matching(text, known)]
        if order.number is not None and not 1 <= order.number <= MOST_COMBATANTS:
            limit = f"An encounter holds from 1 to {MOST_COMBATANTS} combatants"
            refuse = Pick(limit, "", partial(session.noticed.emit, f"{limit}.", True))
            return [*matching(text, further()), refuse]
        ranked: list[tuple[int | None, Pick]] = []
        for who, sheet in absent.items() if order.number is None else ():
            joining = AddCharacter(who=who, hidden=order.hidden, ally=order.side == "party")
            add = partial(add_to_board, session, joining)
            pick = Pick(order._replace(squad=False).label(sheet.name), sheet.description, add)
            ranked.append((closeness(order.name, sheet.name), pick))
        for who, sheet in templates.items():
            add = partial(add_to_board, session, AddFromTemplate(template=who, **order.fields()))
            ranked.append(
                (order.closeness(sheet.name), Pick(order.label(sheet.name), sheet.description, add))
            )
        ranked += [(closeness(text, pick.label), pick) for pick in known]
        for pick in further() if text else ():
            # “troll” adds a Cave troll sooner than it looks up Troll flesh.
            rank = closeness(text, pick.label)
            ranked.append((2 if rank == 1 else rank, pick))
        found = [pick for rank, pick in sorted(ranked, key=lambda p: p[0] or 0) if rank is not None]
        label = f"Improvise “{order.name}”…" if order.name else "Improvise a foe…"
        made_up = Pick(label, "From a name and a few figures", partial(improvise, session, order))
        return [*found, made_up] if text else [made_up, *found]

    picker = Picker(session.host, HINT, search)
    CountFirst(picker.field)
    return picker
