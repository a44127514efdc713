"""The marks on a hero's sheet for what is owed, and the lists that it is picked from."""

from collections.abc import Callable
from functools import partial
from typing import get_args

from pydantic import JsonValue
from PySide6.QtWidgets import QWidget

from weregild.core.commands.sheets import AddItem, FieldPath, RemoveItem, SetField
from weregild.core.numbers import plural
from weregild.core.state.scene import NO_ENCOUNTER
from weregild.core.state.trait import Trait
from weregild.core.traits.description import describe
from weregild.games.tor.rules.character import TorCharacter
from weregild.games.tor.rules.downtime import owed
from weregild.games.tor.rules.records import PROFICIENCIES, SKILLS, Armour, Owed, Weapon, names_in
from weregild.games.tor.rules.traits import famous
from weregild.ui.session import Session
from weregild.ui.sheets.trait_settings import give_trait
from weregild.ui.widgets.basics import Button, Card, Label, row
from weregild.ui.widgets.forms import Pick, Picker, matching


class _Choosing:
    """Each pick is an ordinary edit of the sheet, which clears the mark."""

    def __init__(self, session: Session, who: str) -> None:
        self._session, self._who, self._world = session, who, session.campaign.world
        self._its: TorCharacter = session.campaign.scene().character(who)
        self._hero, self._rules = self._its.hero, self._its.rules

    def offer(self, kind: Owed) -> None:
        lists: dict[Owed, Callable[[], list[Pick]]] = {
            "Reward": self._rewards,
            "Virtue": self._virtues,
            "Flaw": self._flaws,
            "Favoured Skill": self._skills,
            "Distinctive Feature": self._features,
        }
        picks = lists[kind]()
        waive = RemoveItem(who=self._who, path=("hero", "owed", self._hero.owed.index(kind)))
        none = Pick("Take none", "Clears the mark", partial(self._session.do, waive, NO_ENCOUNTER))
        field = {"Flaw": "flaws", "Distinctive Feature": "features"}.get(kind)

        def search(text: str) -> list[Pick]:
            found = matching(text, [*picks, none])
            return found or ([self._word(field, text[:80], "Your own")] if field else [])

        bare = kind == "Reward" and not picks
        hint = "Add war gear first, for the Reward to go on" if bare else f"Which {kind}?"
        # With nothing to pick, a stray Enter must not throw the mark away.
        Picker(self._session.host, hint, lambda text: search(text) if text or picks else [])

    def offer_ranks(self) -> None:
        points, picks = self._hero.starting_points, list[Pick]()
        for name in owed.STARTING_RANKS:
            rank, costs = self._hero.rank(name), owed.starting_costs(self._rules, name)
            if rank < len(costs) and costs[rank] <= points:
                path = ("hero", "proficiencies" if name in PROFICIENCIES else "skills", name)
                label, cost = f"{name} {rank} → {rank + 1}", plural(costs[rank], "point")
                picks.append(self._setting(label, cost, path, rank + 1))
        picks.append(self._setting("Take none", "Clears the mark", ("hero", "starting_points"), 0))
        hint = f"What rises? {self._its.name} has {plural(points, 'starting point')}"
        Picker(self._session.host, hint, partial(matching, picks=picks))

    def _adding(self, label: str, hint: str, path: FieldPath, value: JsonValue) -> Pick:
        addition = AddItem(who=self._who, path=path, value=value)
        return Pick(label, hint, partial(self._session.do, addition, NO_ENCOUNTER))

    def _setting(self, label: str, hint: str, path: FieldPath, value: JsonValue) -> Pick:
        change = SetField(who=self._who, path=path, value=value)
        return Pick(label, hint, partial(self._session.do, change, NO_ENCOUNTER))

    def _trait(self, label: str, trait: Trait, *holder: str | int) -> Pick:
        about = trait.about or describe(self._world, trait)
        give = partial(give_trait, self._session, self._who, (*holder, "traits"), trait)
        return Pick(label, about, give)

    def _word(self, field: str, name: str, hint: str) -> Pick:
        text = ", ".join((*names_in(getattr(self._hero, field)), name))
        return self._setting(name, hint, ("hero", field), text)

    def _words(self, field: str, hints: dict[str, str]) -> list[Pick]:
        held = names_in(getattr(self._hero, field).casefold())
        return [self._word(field, n, hint) for n, hint in hints.items() if n.casefold() not in held]

    def _virtues(self) -> list[Pick]:
        return [self._trait(t.name, t) for t in owed.virtues(self._world, self._its.sheet)]

    def _rewards(self) -> list[Pick]:
        picks: list[Pick] = []
        for field in ("weapons", "armour"):
            pieces: tuple[Weapon | Armour, ...] = getattr(self._hero, field)
            for number, piece in enumerate(pieces):
                if sleeping := famous.asleep(self._world.traits, piece):
                    label, path = f"Wake {sleeping[0].name}: {piece.name}", ("hero", field, number)
                    hint = "In place of a new Reward"
                    picks.insert(0, self._setting(label, hint, (*path, "awake"), piece.awake + 1))
                picks += [
                    self._trait(f"{trait.name}: {piece.name}", trait, "hero", field, number)
                    for trait in owed.rewards(self._world, piece)
                ]
        return picks

    def _flaws(self) -> list[Pick]:
        own = self._rules.callings.named(self._hero.calling)
        callings = sorted(self._rules.callings.rows, key=lambda calling: calling is not own)
        return self._words("flaws", {flaw: its.path for its in callings for flaw in its.flaws})

    def _features(self) -> list[Pick]:
        own = self._rules.customs.named(self._its.figures.culture.name)
        customs = [own] if own else self._rules.customs.rows
        return self._words("features", {name: "" for its in customs for name in its.features})

    def _skills(self) -> list[Pick]:
        hero, hints = self._hero, dict[str, str]()
        if custom := self._rules.customs.named(self._its.figures.culture.name):
            hints |= dict.fromkeys(custom.favoured, f"{custom.name} favour one of these")
        if calling := self._rules.callings.named(hero.calling):
            hints |= dict.fromkeys(calling.skills, f"A {calling.name} favours two of these")
        names = dict.fromkeys((*hints, *sorted(name for its in SKILLS.values() for name in its)))
        return [
            self._adding(name, hints.get(name, ""), ("hero", "favoured"), name)
            for name in names
            if name not in hero.favoured
        ]


def pick_owed(session: Session, who: str, kind: Owed) -> None:
    _Choosing(session, who).offer(kind)


class OwedMarks(Card):
    def __init__(self, session: Session, then: QWidget) -> None:
        """`then` takes the focus from a mark that is cleared."""
        self._session, self._then, self._who = session, then, ""
        self._buttons: dict[Owed, Button] = {
            kind: Button("", partial(self._pick, kind), look="link") for kind in get_args(Owed)
        }
        self._points = Button("", lambda: _Choosing(session, self._who).offer_ranks(), look="link")
        caption = Label("! Still to pick", "warn", bold=True)
        marks = row(6, caption, *self._buttons.values(), self._points, None, margin=3)
        super().__init__(marks, "warn")

    def _pick(self, kind: Owed) -> None:
        pick_owed(self._session, self._who, kind)

    def show_character(self, character: TorCharacter) -> None:
        self._who, hero = character.id, character.hero
        for kind, button in self._buttons.items():
            self._mark(button, hero.owed.count(kind), kind)
        self._mark(self._points, hero.starting_points, "starting point")
        self.setVisible(bool(hero.to_pick))

    def _mark(self, button: Button, count: int, noun: str) -> None:
        if button.hasFocus() and not count:
            self._then.setFocus()
        button.dress(f"{plural(count, noun)}…")
        button.setVisible(bool(count))
