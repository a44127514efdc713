"""The selected combatant's card, and the notes that stay in view beside it."""

from collections.abc import Mapping, Sequence
from functools import lru_cache, partial
from textwrap import fill, shorten

from PySide6.QtGui import QPainter, QPaintEvent, QTextDocument
from PySide6.QtWidgets import QWidget

from weregild.core.episodes.fight_rules import fight_rules
from weregild.core.state.character import Character
from weregild.core.state.scene import Scene
from weregild.core.text import Span, Spans, joined, plain
from weregild.core.traits.description import summed_up
from weregild.core.traits.pools import pools_of
from weregild.core.views.card_text import card_text
from weregild.core.views.status_text import chips
from weregild.ui.board.log import document
from weregild.ui.prompt.parts import Offer, Offers
from weregild.ui.widgets import paint
from weregild.ui.widgets.basics import Card, Chips, HealthBar, Item, Label, column, row, scrolling

_SCALE = 0.92
_GAP = 4
_TIP_WIDTH = 90
# The lines that traits may take. Past that their descriptions are cut, and then left out.
_TRAIT_LINES = 10
_NOTE_LINES = 4
_SCROLL_BAR = 12
# The same descriptions come round with each turn, and textwrap is slow.
_fill, _shorten = lru_cache(maxsize=240)(fill), lru_cache(maxsize=240)(shorten)


class Facts(QWidget):
    """A combatant's lines are laid out once, and not each time that the turn comes round."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.setFixedWidth(width)
        self.lines: tuple[Spans, ...] = ()
        self._documents: list[QTextDocument] = []
        self._document = lru_cache(maxsize=120)(document)
        self.hide()

    def show_lines(self, lines: tuple[Spans, ...]) -> None:
        if lines != self.lines:
            self.lines = lines
            self._documents = [self._document(line, False, self.width(), _SCALE) for line in lines]
            heights = (round(laid.size().height()) + _GAP for laid in self._documents)
            self.setFixedHeight(max(0, sum(heights) - _GAP))
            self.setAccessibleName(". ".join(map(plain, lines)))
            self.setToolTip(paint.tooltip(*(tip for line in lines for tip in paint.tips(line))))
            self.setVisible(bool(lines))
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            for laid in self._documents:
                laid.drawContents(painter)
                painter.translate(0, round(laid.size().height()) + _GAP)


class Notes(QWidget):
    """The GM's own words, of which a few lines show and the rest scroll."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.text = ""
        self._lines = Facts(width - _SCROLL_BAR)
        self._area = scrolling(column(self._lines))
        self.setLayout(column(self._area))
        self.hide()

    def show_text(self, text: str) -> None:
        if text != self.text:
            self.text = text
            paragraphs = filter(None, map(str.strip, text.splitlines()))
            self._lines.show_lines(tuple((Span(words),) for words in paragraphs))
            most = _NOTE_LINES * (paint.metrics(_SCALE).lineSpacing() + 2)
            self._area.setFixedHeight(min(most, self._lines.height() + 2))
            self.setVisible(bool(self._lines.lines))


def trait_lines(
    traits: Sequence[tuple[str, str]],
    letters: int,
    summaries: Mapping[str, str] = {},
    most: int = _TRAIT_LINES,
) -> tuple[Spans, ...]:
    """As much of each description as leaves every name in view, at so many letters to a line."""
    names = [Span(name, "info", _fill(does, _TIP_WIDTH)) for name, does in traits]
    traits = [(name, min(does, summaries.get(name) or does, key=len)) for name, does in traits]
    if len(traits) > most:
        return (joined([(name,) for name in names], " · "),)
    taken = [-(-len(f"{name} {does}") // letters) for name, does in traits]
    while sum(taken) > most:
        taken[taken.index(max(taken))] -= 1
    rooms = (max(2, n * letters - len(name.text) - 1) for n, name in zip(taken, names, strict=True))
    return tuple(
        (name, Span(f" {_shorten(does, room, placeholder='…')}", "muted"))
        for name, (_, does), room in zip(names, traits, rooms, strict=True)
    )


class CombatantCard(Card):
    def __init__(self, offers: Sequence[Offer]) -> None:
        super().__init__()
        buttons = Offers(0.88)
        buttons.setParent(self)  # Or showing its buttons would open it as a window.
        buttons.show_offers(offers)
        self.inner_width = max(paint.width_of("0") * 38 - 24, buttons.sizeHint().width())
        self.name = Label("", "strong", 1.25, bold=True)
        self._about = Label("", "muted", 0.95)
        self._health, self._chips = HealthBar(), Chips()
        self._dice = Label("", "muted", 0.9)
        self.facts, self.traits = Facts(self.inner_width), Facts(self.inner_width)
        self._trait_lines = partial(trait_lines, (), 1, {})
        self.notes = Notes(self.inner_width)
        naming = row(self.name, self._about)
        naming.setStretch(1, 1)
        details: tuple[Item, ...] = (row(self._health, None, self._dice), self.facts, self._chips)
        self.setLayout(column(naming, *details, self.traits, self.notes, buttons, gap=5, margin=12))

    def show_character(self, scene: Scene, character: Character) -> None:
        sheet, text = character.sheet, card_text(scene.game)
        self.name.setText(character.name)
        self._about.setText(sheet.description)
        self._health.show_health(character.health)
        self._dice.setText("Automatic dice" if sheet.automatic else "Typed dice")
        self._chips.show_chips(chips(scene, character))
        facts = list(text.facts(character))
        pools = [(Span(str(p), "warn" if p.low else "plain"),) for p in pools_of(character)]
        facts += [joined(pools, " · ")] * bool(pools)
        if faced := ", ".join(f.name for f in fight_rules(scene.game).opponents(scene, character)):
            facts.append((Span(f"Facing {faced}", "muted"),))
        self.facts.show_lines(tuple(facts))
        letters = int(self.inner_width / paint.metrics(_SCALE).averageCharWidth())
        summaries = {held.title: summed_up(scene.world, held) for held in character.held}
        self._trait_lines = partial(trait_lines, text.traits(scene, character), letters, summaries)
        self.traits.show_lines(self._trait_lines())
        # A hero's notes are a history, and a creature's are how to play it.
        self.notes.show_text("" if sheet.kind == "hero" else sheet.notes)

    def give_way(self, pixels: int) -> None:
        """Cuts the traits' descriptions until it is so much shorter, or only names are left."""
        wanted = self.traits.height() - pixels
        for most in reversed(range(_TRAIT_LINES)):
            if self.traits.height() <= wanted:
                return
            self.traits.show_lines(self._trait_lines(most))
