"""The Library's creatures, beside the game's sheet editor."""

from functools import partial

from weregild.core.commands.combatants import AddFromTemplate
from weregild.ui.board.palette import add_to_board
from weregild.ui.board.verbs import SQUAD
from weregild.ui.library.shelves import head
from weregild.ui.page import Listed
from weregild.ui.session import Session
from weregild.ui.sheets.page import SheetsPage
from weregild.ui.widgets.basics import Button
from weregild.ui.widgets.forms import Ask, Form, Values


class BestiaryPage(SheetsPage):
    bookmark = "template"

    def __init__(self, session: Session) -> None:
        make = partial(SheetsPage.make, self, "template")
        empty = (
            "No creatures yet",
            "A creature is a pattern for foes.",
            Button("New creature", make),
        )
        super().__init__(session, [], empty, head(session, "bestiary", "New creature", make))

    def make_new(self) -> None:
        self.make("template")

    def sheet_buttons(self) -> list[Button]:
        return [Button("Add to the board…", self._add)]

    def _add(self) -> None:
        who = self.who
        if who is None:
            return
        asks = [
            Ask("count", "How many", 1, number=True),
            Ask("side", "Side", "foes", choices={"foes": "Foes", "party": "Allies of the party"}),
            Ask("hidden", "Hidden from the players", False),
        ]
        if SQUAD in self._parts.verbs:
            asks.append(Ask("squad", "A squad that shares one roll", False))
        name = self.session.campaign.world.sheet(who).name

        def add(values: Values) -> None:
            add_to_board(self.session, AddFromTemplate(template=who, **values))

        Form(self.session.host, f"Add {name}", asks, "Add", add)

    def entries(self) -> list[Listed]:
        shipped = self.session.game.bestiary
        entries = [
            Listed(
                who,
                sheet.name,
                "Bestiary" if who in shipped else "Your own",
                sheet.description or " ",
            )
            for who, sheet in self.session.campaign.world.templates().items()
        ]
        return sorted(entries, key=lambda entry: entry.id in shipped)
