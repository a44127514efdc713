"""The list of keys that ? shows."""

from collections.abc import Sequence

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QGridLayout, QVBoxLayout, QWidget

from weregild.ui.board import selecting
from weregild.ui.board.verbs import Verb
from weregild.ui.chronicle.offer import LINE_KEY, RECAP_KEY
from weregild.ui.game_parts import BoardParts
from weregild.ui.keyboard import BLANK_KEY, SHOW_KEY, key_name
from weregild.ui.widgets.basics import Button, Label, column, heading, row, title
from weregild.ui.widgets.overlay import Overlay

_IN_A_QUESTION = (
    ("digits", "The dice, with spaces or none: 07, 00, 10"),
    ("Space", "Roll it for me"),
    ("Alt+1, 2…", "Turn the first setting, the second…"),
    ("Home", "Change the target"),
    ("Enter", "Take the marked option"),
    ("a letter", "That option or combatant"),
    ("=", "Make a ruling"),
    ("Backspace", "Erase a digit, then step back"),
    ("Shift+Backspace", "Step back into an automatic roll"),
    ("Esc", "Abandon the action"),
)
_ON_PARTY = (
    ("8h Enter", "Let time pass"),
    ("Space", "Tick or untick"),
    ("Alt+1, 2…", "Roll a column’s skill in secret"),
)
_ANYWHERE = (
    ("Ctrl+K", "Add combatants, roll dice or find a command"),
    (LINE_KEY, "Write a line of your own"),
    (RECAP_KEY, "Read “Last time”"),
    ("Ctrl+Z", "Undo"),
    ("Ctrl+Shift+Z", "Redo"),
    ("Ctrl+P", "Print"),
    (SHOW_KEY, "Show or close the players’ screen"),
    (BLANK_KEY, "Blank the players’ screen"),
    ("Ctrl + − 0", "Text larger, smaller, as usual"),
    ("Shift+F1", "The manual"),
)


class KeysDialog(Overlay):
    closes_on_click = True

    def __init__(
        self, host: QWidget, parts: BoardParts, party: Sequence[Verb], last_page: str
    ) -> None:
        super().__init__(host, "Keys", 1300)

        def keyed(menu: str) -> list[tuple[str, str]]:
            return [
                (v.key, v.label.rstrip("…"))
                for v in (*parts.verbs, *party)
                if v.key and v.menu == menu
            ]

        lists = row(
            column(_listing("Actions", keyed("act")), None),
            column(
                _listing("The board", keyed("fight")),
                _listing("Those who are selected", (*selecting.KEYS, *keyed("standing"))),
                None,
                gap=16,
            ),
            column(_listing("On Party", (*_ON_PARTY, *keyed("party"))), None),
            column(
                _listing("In a question", (*parts.dice_keys, *_IN_A_QUESTION)),
                _listing("Anywhere", (*_ANYWHERE, (f"Ctrl+1 to {last_page}", "Go to a page"))),
                None,
                gap=16,
            ),
            gap=26,
        )
        for number in range(lists.count()):
            lists.setStretch(number, 1)
        close = Button("Close", self.dismiss, "Esc")
        self.open(column(row(title("Keys"), None, close), lists, gap=12, margin=22))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text():
            self.dismiss()
        else:
            super().keyPressEvent(event)


def _listing(name: str, keys: Sequence[tuple[str, str]]) -> QVBoxLayout:
    grid = QGridLayout()
    grid.setHorizontalSpacing(12)
    grid.setVerticalSpacing(5)
    grid.setColumnStretch(1, 1)
    for number, (key, meaning) in enumerate(keys):
        cap = Label(key_name(key), "accent", 0.9, bold=True)
        cap.setMinimumWidth(cap.sizeHint().width())
        grid.addWidget(cap, number, 0)
        grid.addWidget(Label(meaning, scale=0.95, wrap=True), number, 1)
    return column(heading(name), grid, gap=6)
