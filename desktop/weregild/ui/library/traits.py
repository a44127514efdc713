"""The Library's traits, by kind, beside the editor."""

from functools import partial

from PySide6.QtWidgets import QStackedWidget

from weregild.core.state.trait import ITEM, OWN, Trait, Use
from weregild.core.state.world import World
from weregild.core.text import natural_order
from weregild.ui.library.draft import half_made
from weregild.ui.library.editor import TraitEditor
from weregild.ui.library.shelves import ShelfPage, origin_word
from weregild.ui.page import Listed, empty_state
from weregild.ui.session import Session
from weregild.ui.widgets.basics import Button
from weregild.ui.widgets.forms import Pick, Picker, matching

_DELETED = "No longer offered"


def _usual_use(world: World, kind: str) -> Use | None:
    """A spell or an item starts with what nearly every one has."""
    words = world.game.words
    if kind == ITEM:
        return Use(cost={OWN: 1})
    if kind != "spell":
        return None
    cast = next((t.use for t in world.game.traits.values() if t.kind == kind and t.use), Use())
    return Use(cost=dict.fromkeys(cast.cost.keys() & words.pools.keys(), 1), roll=cast.roll)


class TraitsPage(ShelfPage):
    shelf = "traits"

    def __init__(self, session: Session) -> None:
        self._stack = QStackedWidget()
        super().__init__(session, "New trait…", self._stack)
        self.editor = TraitEditor(session, self.refresh)
        hint = "A trait is a Virtue, a power, a spell, an item or a condition."
        self._stack.addWidget(self.editor)
        self._stack.addWidget(
            empty_state("No traits yet", hint, Button("New trait…", self.make_new))
        )

    def entries(self) -> list[Listed]:
        world = self.session.campaign.world
        kinds = world.game.words.all_kinds
        groups = [*kinds.values(), _DELETED]
        entries = [
            Listed(
                trait.id,
                trait.name,
                _DELETED if trait.archived else kinds[trait.kind],
                "half made" if half_made(self.session, trait) else origin_word(trait.origin),
            )
            for trait in world.traits.values()
        ]
        return sorted(entries, key=lambda e: (groups.index(e.group), natural_order(e.name)))

    def show_entry(self) -> None:
        self._stack.setCurrentIndex(0 if self.key else 1)
        if self.key:
            self.editor.show_trait(self.key)

    def make_new(self) -> None:
        world = self.session.campaign.world

        def make(kind: str, label: str) -> None:
            name = f"New {label if kind == 'virtue' else label.lower()}"
            self.editor.start(Trait(name=name, kind=kind, use=_usual_use(world, kind)))

        kinds = world.game.words.all_kinds
        picks = [Pick(label, "", partial(make, kind, label)) for kind, label in kinds.items()]
        Picker(self.session.host, "What kind of trait?", partial(matching, picks=picks))
