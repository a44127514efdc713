"""A character that is about to be imported, in its game's own sheet editor."""

from collections.abc import Callable
from functools import partial
from itertools import count

from PySide6.QtWidgets import QWidget

from weregild.core.state.records import Kind, Record
from weregild.core.state.world import Key, Shelf, World
from weregild.exchange.importing import Arrival
from weregild.service.campaign import Campaign
from weregild.ui.game_parts import page_parts
from weregild.ui.session import Session
from weregild.ui.widgets.basics import column, tab_in_reading_order
from weregild.ui.widgets.paint import tooltip

KINDS: dict[Kind, str] = {"hero": "Hero", "foe": "NPC", "template": "Bestiary"}
_MOST_MARKED = 60
_NUMBERS = count()


class ArrivalEditor(QWidget):
    """It edits a campaign that is only in memory, so the GM's own is untouched until the import."""

    def __init__(self, session: Session, rules: World, edited: Callable[[], object]) -> None:
        super().__init__()
        campaign = Campaign.in_memory(session.game.id)
        self.rules = rules_of(rules)
        for key, record in self.rules.items():
            campaign.world.put(key, record)
        self._arrival: Arrival | None = None
        self._edited = edited
        self._session = Session(campaign, session.host)
        self._session.setParent(self)
        self._session.changed.connect(self._take)
        self._session.noticed.connect(partial(_tell_of_trouble, session))
        self.editor = page_parts(session.game).sheet_editor(self._session, [])
        self.editor.keep_to_the_sheet()
        self.setLayout(column(self.editor))
        tab_in_reading_order(self.editor)

    def show_arrival(self, arrival: Arrival) -> None:
        self.finish_typing()
        # A new id each time, so that nothing half typed for one turns up in another.
        self._arrival, who, world = arrival, f"new{next(_NUMBERS)}", self._session.campaign.world
        world.put(("sheet", who), arrival.sheet)
        world.put(("condition", who), arrival.state)
        self.editor.show_sheet(who)
        self._mark(arrival)

    def _mark(self, arrival: Arrival) -> None:
        flags = arrival.flags
        for part, field in self.editor.fields.items():
            reasons = "\n".join(str(flag) for flag in flags[:_MOST_MARKED] if flag.part == part)
            if reasons or field.property("flagged"):
                field.setProperty("flagged", bool(reasons))
                field.setToolTip(tooltip(reasons))
                field.setAccessibleDescription(reasons)
                field.style().polish(field)

    def finish_typing(self) -> None:
        if self._arrival:
            self.editor.notes.flush()

    def is_refusing(self) -> bool:
        """Whether something that was typed has been refused, and would be lost by importing now."""
        self.finish_typing()
        refused = [part for part in self.findChildren(QWidget) if part.property("refused")]
        for field in refused:
            field.setFocus()
        return any(field.isVisible() for field in refused)

    def _take(self) -> None:
        if self._arrival:
            world, who = self._session.campaign.world, self.editor.who
            state = world.state(who)
            self._arrival.sheet = world.sheet(who)
            self._arrival.state = None if state == world.game.state_type() else state
            self.editor.show_sheet(who)
            self._mark(self._arrival)
            self._edited()

    def retire(self) -> None:
        self._session.stage = "closed"
        self._session.campaign.close()
        self.hide()
        self.deleteLater()


def rules_of(world: World) -> dict[Key, Record | None]:
    shelves: tuple[Shelf, ...] = ("rule", "trait")
    return {(shelf, key): world.peek((shelf, key)) for shelf in shelves for key in world.ids(shelf)}


def _tell_of_trouble(session: Session, text: str, trouble: bool) -> None:
    if trouble:
        session.noticed.emit(text, True)
