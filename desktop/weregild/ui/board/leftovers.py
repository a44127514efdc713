"""The list of what a finished fight leaves behind, each line with a tick to change it."""

from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from weregild.core.commands.encounters import CarryOver
from weregild.core.episodes.kinds import kinds_of
from weregild.core.episodes.leftovers import is_overtaken, told
from weregild.core.state.character import Character
from weregild.core.state.scene import Scene
from weregild.ui.prompt.parts import Offer
from weregild.ui.session import Session
from weregild.ui.widgets import paint
from weregild.ui.widgets.basics import Card, Label, column, heading, row

_ROWS_SHOWN = 6
_OWN_KEYS = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_Space)


class _Line(NamedTuple):
    words: str
    # Its place among the fight's leftovers. Wounds have none, since they always carry over.
    place: int | None = None
    kept: bool = True
    overtaken: bool = False


def _lines(scene: Scene, *, as_now: bool) -> list[_Line]:
    listed, lines = list(enumerate(scene.encounter.leftovers)), []
    for character in scene.members():
        state = scene.world.state(character.id)
        lines += [
            _Line(told(character.name, left), place, left.kept, is_overtaken(scene, left, state))
            for place, left in listed
            if left.who == character.id and left.kind != "passing"
        ]
        gone = character.sheet.home or character.state.dead or (as_now and state != character.state)
        if not gone and (ills := _ills(scene, character)):
            lines.append(_Line(f"{character.name}: {ills}"))
    return lines


def _ills(scene: Scene, character: Character) -> str:
    from weregild.reports.layout import paper_layout  # Launch does not need it.

    layout = paper_layout(scene.game)
    hurt = [str(character.health)] * (character.health.words != "unhurt")
    broken = (f"{name.lower()} broken" for name in layout.broken(character))
    return "; ".join((*hurt, *layout.wounds(character), *broken))


def interrupted(session: Session) -> list[Offer]:
    """The way back to the episode that a fight broke into."""

    def go_back(key: str) -> None:
        session.open_encounter(key)
        session.sent_to.emit("board", "")

    kinds = kinds_of(session.game)
    return [
        Offer(f"Back to “{episode.name}”", "", partial(go_back, key))
        for key, episode in session.campaign.world.episodes().items()
        if episode.stage == "running" and kinds[episode.kind].interruptible
    ][-1:]


class _List(QListWidget):
    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Every other key is still the board's."""
        if event.key() in _OWN_KEYS:
            super().keyPressEvent(event)
        else:
            event.ignore()


class Leftovers(Card):
    def __init__(self, session: Session, rows: int = _ROWS_SHOWN) -> None:
        super().__init__()
        self._session, self._rows = session, rows
        self._shown: list[_Line] = []
        self.list = _List()
        self.list.setAccessibleName("What carries over")
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.itemChanged.connect(self._ticked, Qt.ConnectionType.QueuedConnection)
        hint = Label("What is ticked goes on. Click, or Tab here and press Space.", "muted", 0.9)
        top = row(heading("What carries over"), hint, None, gap=12)
        self.setLayout(column(top, self.list, gap=4, margin=12))
        self.hide()

    def refresh(self, *, wanted: bool = True) -> None:
        scene = self._session.scene
        over = wanted and scene.is_fight and scene.encounter.stage == "finished"
        lines = _lines(scene, as_now=self._session.between) if over else []
        if self._session.between:
            # Party shows everyone as they are now, so there the list needs something to decide.
            lines = [line for line in lines if not line.overtaken]
            lines *= any(line.place is not None for line in lines)
        self.setVisible(bool(lines))
        if lines == self._shown:
            return
        self._shown, current = lines, max(0, self.list.currentRow())
        scrolled = self.list.verticalScrollBar().value()
        self.list.clear()
        for line in lines:
            item = QListWidgetItem(line.words)
            item.setToolTip(paint.tooltip(line.words))
            if line.place is not None:
                item.setCheckState(Qt.CheckState.Checked if line.kept else Qt.CheckState.Unchecked)
            if line.overtaken:
                item.setText(f"{line.words} (play has gone on since)")
                item.setFlags(Qt.ItemFlag.NoItemFlags)
            self.list.addItem(item)
        self.list.setCurrentRow(min(current, len(lines) - 1))
        # It gives way before the prompt under it does.
        self.list.setMinimumHeight((one := max(0, self.list.sizeHintForRow(0))) + 4)
        self.list.setMaximumHeight(min(len(lines), self._rows) * one + 4)
        self.list.verticalScrollBar().setValue(scrolled)

    def _ticked(self) -> None:
        for number, line in enumerate(self._shown):
            ticked = self.list.item(number).checkState() == Qt.CheckState.Checked
            if line.place is not None and ticked != line.kept:
                # If it is refused, the tick must go back.
                self._shown = []
                self._session.do(CarryOver(index=line.place, kept=ticked), self._session.encounter)
                self.refresh()
                return
