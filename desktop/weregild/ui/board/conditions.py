"""The GM's own conditions, and lifting any effect."""

from collections.abc import Callable
from functools import partial
from operator import itemgetter
from typing import cast

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QVBoxLayout

from weregild.core.commands.board import AddCondition, EndEffect
from weregild.core.commands.several import names
from weregild.core.episodes.kinds import kinds_of
from weregild.core.state.effects import Effect
from weregild.core.state.scene import Scene
from weregild.core.state.trait import Trait
from weregild.core.text import Span
from weregild.core.traits.conditions import as_typed, condition_named, conditions, without_source
from weregild.core.traits.description import describe
from weregild.core.views.status_text import effect_chip, in_force
from weregild.ui.party.passing import seconds_in
from weregild.ui.prompt.parts import Offer, Offers
from weregild.ui.session import Session
from weregild.ui.theme import sized
from weregild.ui.widgets.basics import Button, Label, SpanLabel, column, row, scrolling
from weregild.ui.widgets.forms import Ask, Form, Values, closeness

_MOST_LISTED = 12
_MOST_OFFERED = 6
_LIST_HEIGHT = 130
_ROUND = "with the round"
_UNTIL = "until "
_OF_FIGHTS = ("rounds", "ends_on_turn_of", "lasting", "source")


def effect_rows(
    scene: Scene,
    who: str,
    end: Callable[[EndEffect], object],
    timer: Callable[[Effect], Callable[[], object] | None] = lambda _: None,
) -> QVBoxLayout:
    """`timer` gives the way to set an effect's length, where that is the GM's to set."""
    rows = column(gap=2)
    character = scene.character(who)
    shown = in_force(scene, character)
    effects = [pair for pair in enumerate(character.state.effects) if pair[1] in shown]
    for index, effect in effects[-_MOST_LISTED:]:
        chip = effect_chip(scene, effect)
        about = "".join(f" · {part}" for part in ("secret" * chip.secret, chip.tip) if part)
        line = row(SpanLabel((chip, Span(about, "muted")), 0.95), gap=2)
        line.setStretch(0, 1)
        if set_length := timer(effect):
            line.addWidget(Button("Set its length…", set_length, look="link", scale=0.95))
        if effect.clock.due:
            due = EndEffect(who=who, index=index, falls_due=True)
            line.addWidget(Button("Time is up", partial(end, due), look="link", scale=0.95))
        line.addWidget(
            Button("Lift", partial(end, EndEffect(who=who, index=index)), look="link", scale=0.95)
        )
        rows.addLayout(line)
    return rows


class ConditionForm(Form):
    """A name that was given before brings the rest of what was given with it."""

    def __init__(self, session: Session, who: str) -> None:
        self._session, self._who, scene = session, who, session.campaign.scene(session.where)
        self._world, scopes = scene.world, session.game.words.scopes
        present = {f.id: f.name for f in scene.at_hand() if f.present}
        self._others = {key: name for key, name in present.items() if key != who}
        also = tuple(key for key in session.others if key in self._others)
        ends = {key: f"as {name}’s turn begins" for key, name in present.items()}
        self._sources = {k: n for k, n in self._others.items() if not scene.character(k).beaten}
        sources = {key: f"{name}, while in the fight" for key, name in self._sources.items()}
        labels = {key: scope.label for key, scope in scopes.items()} or {"": "nothing"}
        dice = any(scope.unit.dice for scope in scopes.values())
        example = "-1, for one die less" if dice else "-2 or -20"
        asks: tuple[Ask, ...] = (
            Ask("name", "New condition", hint="Blinded, Held by Orc 1…"),
            Ask("rounds", "Rounds after this one", hint="Blank lasts the fight", number=True),
            Ask("modifier", "Modifier", hint=f"Such as {example}", number=True),
            Ask("scope", "Modifies", next(iter(labels)), choices=labels),
            Ask("ends_on_turn_of", "Its last round ends", None, choices={None: _ROUND} | ends),
            Ask("helpless", "Cannot act or defend", False),
            Ask("secret", "Keep it from the players", False),
            Ask("lasting", "It goes on after the fight", False),
            *(
                Ask(f"{_UNTIL}{key}", f"Until the next {kind.noun}", False)
                for key, kind in kinds_of(session.game).items()
                if kind.ends_conditions
            ),
            Ask("source", "Kept up by", None, choices={None: "nobody"} | sources),
            *[Ask("others", "Give it also to", also, choices=self._others)] * bool(self._others),
        )
        if not scene.is_fight:
            length = Ask("length", "It lasts", hint="8h, 3d; blank until it is lifted")
            asks = (asks[0], length, *(ask for ask in asks[1:] if ask.name not in _OF_FIGHTS))
        self.offers, self._about = Offers(0.9), Label("", "muted", 0.9, wrap=True)
        effects = effect_rows(scene, who, self._end)
        listed = scrolling(effects)
        listed.setFixedHeight(min(effects.sizeHint().height(), sized(_LIST_HEIGHT)))
        group = [scene.character(key) for key in (who, *also)]
        heading = f"Conditions for {names(group)}" if also else f"{group[0].name}’s conditions"
        above = column(listed, self.offers, self._about, gap=6)
        super().__init__(session.host, heading, asks, "Add", self._add, above, abreast=2)
        self._name = cast(QLineEdit, self.fields["name"])
        # What the name has filled in, which another name takes back unless the GM has changed it.
        self._filled: dict[str, object] = {}
        self._usual = {ask.name: ask.value for ask in asks}
        self._matches: list[Trait] = []
        self._name.textEdited.connect(self._typed)
        self._offer(self._name.text())

    def _typed(self, text: str) -> None:
        self._offer(text)
        self._recall()

    def _offer(self, text: str) -> None:
        ranks = ((closeness(text, trait.name), trait) for trait in conditions(self._world))
        found = sorted(((rank, t) for rank, t in ranks if rank is not None), key=itemgetter(0))
        self._matches = [trait for _, trait in found]
        self._show_matches()

    def _show_matches(self) -> None:
        """With the key beside the one that it takes."""
        following = self._following(1)
        start = max(0, following - _MOST_OFFERED + 1)
        offers = [
            Offer(t.name[:30], "Down" * (n == following), partial(self._take, t))
            for n, t in enumerate(self._matches)
        ]
        self.offers.show_offers(offers[start : start + _MOST_OFFERED])

    def _following(self, step: int) -> int:
        found, name = [trait.name for trait in self._matches], self._name.text()
        return (found.index(name) + step) % len(found) if name in found else 0

    def _take(self, trait: Trait) -> None:
        self._name.setText(trait.name)
        self._name.setFocus()
        self._show_matches()
        self._recall()

    def _recall(self) -> None:
        name = self._name.text()
        named = (k for k, other in self._sources.items() if without_source(name, other) != name)
        source = next(named, None)
        stem = without_source(name, self._sources[source]) if source else name
        values: Values = {"source": source}
        about = ""
        if trait := condition_named(self._world, stem):
            typed = as_typed(self._world, trait)
            values |= {"rounds": trait.rounds, "secret": trait.secret, "lasting": trait.lasting}
            values["length"] = "" if trait.rounds is None else f"{trait.rounds + 1}r"
            values["source"] = source or (self._likely_source() if trait.bound else None)
            if typed:
                values |= {"scope": typed[0], "modifier": typed[1] or ""}
                values["helpless"] = bool(trait.bars)
            else:
                about = f"{trait.name}. {describe(self._world, trait)}"
        self._about.setText(about)
        for field in {*values, *self._filled} & self.fields.keys():
            usual = self._usual[field]
            if (self.value(field) or "") == _as_read(self._filled.get(field, usual)):
                self.fill(field, values.get(field, usual))
        self._filled = values

    def _likely_source(self) -> str | None:
        """Whoever is acting, or else whoever the sufferer is fighting."""
        target = self._session.campaign.scene(self._session.where).character(self._who).fight.target
        return next((key for key in (self._session.acting, target) if key in self._sources), None)

    def _add(self, values: Values) -> None:
        fields = {**values, "modifier": values["modifier"] or 0}
        for name in (name for name in values if name.startswith(_UNTIL)):
            if fields.pop(name):
                fields["until"] = name.removeprefix(_UNTIL)
        if length := fields.pop("length", "").strip():
            fields["seconds"] = seconds_in(length, self._session.game.round_seconds)
        self._session.submit(AddCondition(who=self._who, remembered=True, **fields))

    def _end(self, command: EndEffect) -> None:
        self.dismiss()
        self._session.do(command)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step = {Qt.Key.Key_Down: 1, Qt.Key.Key_Up: -1}.get(Qt.Key(event.key()))
        if step and self._matches and self._name.hasFocus():
            self._take(self._matches[self._following(step)])
        else:
            super().keyPressEvent(event)


def _as_read(value: object) -> object:
    """As a form gives it back."""
    return (str(value) if type(value) is int else value) or ""
