"""The one dialog that moves a thing: from the loot, the purse or a character, to any other."""

from collections.abc import Mapping

from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QComboBox, QFormLayout, QLineEdit

from weregild.core.commands.loot import Give
from weregild.core.episodes.downtime import at_large
from weregild.core.errors import Refusal
from weregild.core.loot import holders
from weregild.core.loot.holders import PURSE
from weregild.core.state.loot import Thing
from weregild.core.state.scene import NO_ENCOUNTER, Scene
from weregild.reports.pieces import capital
from weregild.ui.keyboard import for_numbers
from weregild.ui.session import Session
from weregild.ui.widgets.basics import ENTER, Button, Label, column, row, title
from weregild.ui.widgets.fields import Complaint
from weregild.ui.widgets.overlay import Overlay


def _people(session: Session) -> dict[str, str]:
    """The party first, then those on the board, then everyone else."""
    world = session.campaign.world
    everyone = sorted(
        at_large(Scene(world)), key=lambda c: (c.state.dead, not c.travels_with_party)
    )
    here = session.scene.members() if session.scene.running else []
    party = [one for one in everyone if one.travels_with_party]
    return {one.id: one.name for one in (*party, *here, *everyone)}


def _fill(box: QComboBox, labels: Mapping[str, str], chosen: str | None) -> None:
    with QSignalBlocker(box):
        box.clear()
        for key, label in labels.items():
            box.addItem(label, key)
        box.setCurrentIndex(max(0, box.findData(chosen)))


class Giving(Overlay):
    def __init__(self, session: Session, source: str, to: str = "", thing: Thing | None = None):
        super().__init__(session.host, "Give", 560)
        self._session, world = session, session.campaign.world
        self._things: list[Thing] = []
        self.source, self.thing, self.to = QComboBox(), QComboBox(), QComboBox()
        self.count = for_numbers(QLineEdit())
        self._done, self._complaint = Label("", "good", wrap=True), Complaint()
        form = QFormLayout(horizontalSpacing=14, verticalSpacing=8)
        fields = {"From": self.source, "What": self.thing, "To": self.to, "How many": self.count}
        for name, field in fields.items():
            field.setAccessibleName(name)
            form.addRow(Label(name, "muted"), field)
        for box in (self.source, self.thing, self.to):
            box.setMaxVisibleItems(20)
            box.setSizeAdjustPolicy(box.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        people = _people(session)
        loot = {key: capital(holders.name_of(world, key)) for key in holders.waiting(world)}
        _fill(self.source, {**loot, PURSE: "The purse", **people}, source)
        to = to if to and to != source else next((key for key in people if key != source), PURSE)
        _fill(self.to, {**people, PURSE: "The purse", "": "Nobody: it is spent or lost"}, to)
        self._list(thing)
        self.source.currentIndexChanged.connect(lambda: self._list(None))
        self.thing.currentIndexChanged.connect(self._count)
        buttons = row(
            None,
            Button("Close", self.dismiss, "Esc"),
            Button("Give", self._give, "Enter", "primary"),
        )
        content = column(
            title("Give"), form, self._done, self._complaint, buttons, gap=12, margin=22
        )
        self.open(content, self.to if thing else self.thing)

    def _list(self, chosen: Thing | None) -> None:
        scene: Scene = Scene(self._session.campaign.world.fork())
        self._things = holders.on_show(scene, self.source.currentData())
        labels = {str(number): str(thing) for number, thing in enumerate(self._things)}
        same = (n for n, t in enumerate(self._things) if chosen and t.is_(chosen.kind, chosen.name))
        # Once a thing is all given, the next has its place.
        place = min(max(0, self.thing.currentIndex()), len(labels) - 1) if chosen else 0
        _fill(self.thing, labels or {"": "Nothing"}, str(next(same, place)))
        self._count()

    def _count(self) -> None:
        """A bundle goes whole, but nobody wants three swords."""
        thing = self._things[self.thing.currentIndex()] if self._things else None
        whole = thing.count if thing and thing.kind not in ("weapon", "armour") else 1
        self.count.setText(str(whole))

    def _give(self) -> None:
        if not self._complaint.attempt(self._submit):
            return
        # Sharing out goes on while there is loot left.
        if self.source.currentData() in holders.waiting(self._session.campaign.world):
            self._list(self._things[self.thing.currentIndex()])
            self.thing.setFocus()
        else:
            self.dismiss()

    def _submit(self) -> None:
        if not self._things:
            raise Refusal("There is nothing there to give.")
        thing, typed = self._things[self.thing.currentIndex()], self.count.text().strip()
        count = typed.replace(",", "")
        if not (count.isdecimal() and len(count) < 10 and 1 <= int(count) <= thing.count):
            raise Refusal(f"How many? Type a number from 1 to {thing.count:,}.")
        source, other = self.source.currentData(), self.to.currentData()
        give = Give(source=source, other=other, kind=thing.kind, name=thing.name, count=int(count))
        self._done.setText(f"{self._session.submit(give, NO_ENCOUNTER).label}: done.")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            self._give()
        else:
            super().keyPressEvent(event)


def give(session: Session, who: str) -> None:
    """Loot that waits is for the selected character. Otherwise it is theirs to hand over."""
    waiting = holders.waiting(session.campaign.world)
    if waiting and not session.campaign.world.running_fight_of(who):
        Giving(session, waiting[0], who)
    else:
        Giving(session, who or PURSE)
