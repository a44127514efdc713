"""The things that an episode is prepared with."""

from weregild.core.commands.loot import RemoveLoot
from weregild.core.state.loot import Things, stacked
from weregild.ui.loot.adding import add_thing
from weregild.ui.session import Session
from weregild.ui.widgets.basics import Button, Card, Label, column, heading, row, scrolling
from weregild.ui.widgets.fields import Complaint
from weregild.ui.widgets.grid import Column, Grid, cell

_COLUMNS = (Column("Thing", "name", "fixed"), Column("How many", "count", "fixed", 10))


class PreparedLoot(Card):
    def __init__(self, session: Session, complaint: Complaint) -> None:
        super().__init__()
        self._session = session
        self._things: Things = ()
        self.grid = Grid("Loot", _COLUMNS, complaint, lambda *_: None, self._remove)
        self._add = Button("Add loot…", self._ask, look="link")
        self._hint = Label("", "muted", 0.85, wrap=True)
        listed = scrolling(column(self.grid, self._hint, None))
        self.setLayout(column(row(heading("Loot"), None, self._add), listed, gap=4, margin=12))

    def _ask(self) -> None:
        add_thing(self._session, self._session.encounter)

    def refresh(self) -> None:
        episode = self._session.scene.episode
        over = episode.stage == "finished"
        self._things = () if over else stacked(episode.spoils.prepared, by_name=True)
        self.grid.show_rows([(cell(t.name), cell(f"{t.count:,}")) for t in self._things])
        self.grid.setVisible(bool(self._things))
        self._add.setVisible(not over)
        found = f"Found: {'; '.join(episode.spoils.found) or 'nothing'}."
        hint = "It can be shared out when this is over."
        hint = "The fallen add their own gear and coin." if episode.kind == "fight" else hint
        self._hint.setText(found if over else hint)

    def _remove(self, number: int) -> None:
        thing = self._things[number]
        self._session.submit(RemoveLoot(kind=thing.kind, name=thing.name, count=thing.count))
