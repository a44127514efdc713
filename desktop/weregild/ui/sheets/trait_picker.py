"""A searchable list of the campaign's traits, by kind, each with what it does."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import partial
from textwrap import wrap

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter

from weregild.core.state.trait import Trait
from weregild.core.text import folded_name, natural_order
from weregild.core.traits.description import describe
from weregild.ui.session import Session
from weregild.ui.widgets import paint
from weregild.ui.widgets.forms import Pick, Picker, closeness
from weregild.ui.widgets.lists import RowView


@dataclass(frozen=True)
class _Offer(Pick):
    # Shown above the first of each kind.
    group: str = ""

    @property
    def tip(self) -> str:
        return paint.tooltip(*wrap(self.hint, 90))


class _Offers(RowView[Pick]):
    def row_height(self, row: Pick) -> int:
        return paint.metrics().height() * (3 if getattr(row, "group", "") else 2) + 14

    def paint_row(self, painter: QPainter, rect: QRect, row: Pick, current: bool) -> None:
        height = paint.metrics().height()
        if group := getattr(row, "group", ""):
            above = QRect(rect.left() + 2, rect.top(), rect.width(), height)
            paint.text(painter, above, group.upper(), "muted", scale=0.8, bold=True)
            rect = rect.adjusted(0, height, 0, 0)
        if current:
            paint.box(painter, rect, "acting", "accent")
        line = QRect(rect.left() + 10, rect.top() + 6, rect.width() - 20, height)
        paint.text(painter, line, row.label)
        paint.text(painter, line.translated(0, height + 1), row.hint, "muted", scale=0.9)


def pick_trait(
    session: Session,
    hint: str,
    kinds: Collection[str],
    take: Callable[[str, Trait | None], object],
    *,
    first: str = "",
    made_up: bool = False,
    suits: Callable[[Trait], bool] = lambda _: True,
) -> Picker:
    """The kind `first` heads the list. With `made_up`, any name will do, with no trait.

    One that `suits` turns down is found only by typing.
    """
    world = session.campaign.world
    labels = world.game.words.all_kinds
    order = sorted(labels, key=lambda kind: kind != first)
    traits = [
        trait for trait in world.traits.values() if trait.kind in kinds and not trait.archived
    ]
    traits.sort(key=lambda trait: (order.index(trait.kind), natural_order(trait.name)))
    does = {trait.id: describe(world, trait) for trait in traits}

    def rank(text: str, trait: Trait) -> int | None:
        """A name comes before a word in the description."""
        if not (text or suits(trait)):
            return None
        if (by_name := closeness(text, trait.name)) is not None:
            return by_name
        return None if closeness(text, f"{labels[trait.kind]} {does[trait.id]}") is None else 9

    def search(text: str) -> list[Pick]:
        ranks = {trait.id: rank(text, trait) for trait in traits}
        found = sorted(
            (t for t in traits if ranks[t.id] is not None), key=lambda t: ranks[t.id] or 0
        )
        picks: list[Pick] = [
            _Offer(t.name, does[t.id], partial(take, t.name, t), labels[t.kind] * (t.kind != above))
            for t, above in zip(found, ("", *(t.kind for t in found)), strict=False)
        ]
        name = text[:80]
        if made_up and name and all(folded_name(t.name) != folded_name(name) for t in found):
            about = "Only a name and a note. The Library makes one that counts"
            named = sum(ranks[trait.id] != 9 for trait in found)
            picks.insert(named, Pick(f"Make up “{name}”", about, partial(take, name, None)))
        return picks

    return Picker(session.host, hint, search, _Offers("Traits"))
