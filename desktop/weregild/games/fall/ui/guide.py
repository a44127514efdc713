"""The guided start: Character Points and attributes, then skill ranks, then gear."""

from collections.abc import Callable
from functools import partial
from typing import get_args

from PySide6.QtWidgets import QLayout

from weregild.core.numbers import minus
from weregild.core.text import Span
from weregild.games.fall.rules.downtime.creation import GRADES, FallPlan
from weregild.games.fall.rules.gear import new_piece, piece_names
from weregild.games.fall.rules.records import ATTRIBUTES, Handedness
from weregild.games.fall.rules.rulebook import Graded, Rulebook
from weregild.ui.session import Session
from weregild.ui.sheets.guide import Guide, hint
from weregild.ui.sheets.guide_parts import GEAR_HINT
from weregild.ui.sheets.layout import captioned, tile
from weregild.ui.widgets.basics import Label, column, row, scrolling
from weregild.ui.widgets.grid import Cell, Column, cell

_ACROSS = 3
_RANKS = Column("Ranks", "ranks", "number", 6)


class FallGuide(Guide[FallPlan]):
    rules: Rulebook

    def __init__(self, session: Session, made: Callable[[str], object]) -> None:
        super().__init__(session, made, FallPlan())
        self.lay_out(
            {
                "Points and attributes": self._attributes(),
                "Skills": self._skills(),
                "Weapons and armour": self._gear(),
            }
        )

    def _grade(self, part: Graded) -> QLayout:
        box = self.choice(
            f"Grade: {part.name}",
            lambda: {grade: f"{grade.capitalize()}: {getattr(part, grade)}" for grade in GRADES},
            lambda: self.plan.grades.get(part.name, "average"),
            partial(self.put, "grades", part.name),
        )
        return captioned(f"Grade for {part.name}", box)

    def _attributes(self) -> QLayout:
        rules, naming = self.rules, self.naming("A few words")
        grades = [self._grade(part) for part in rules.character_points.rows]
        scores = {
            key: self.line(key.capitalize(), "scores", key, number=True) for key in ATTRIBUTES
        }
        costs = {key: Label("", "muted", 0.9) for key in ATTRIBUTES}

        def show() -> None:
            for key in ATTRIBUTES:
                scores[key].setPlaceholderText(str(self.plan.score(key)))
                costs[key].setText(f"costs {minus(self.plan.cost(rules, key))}")

        self.watch(show)
        tier = self.choice(
            "Experience",
            lambda: {tier.name: f"{tier.name}: {tier.ranks} ranks" for tier in rules.tiers.rows},
            lambda: self.plan.experience(rules).name,
            lambda name: self.change(tier=name),
        )
        hand = self.choice(
            "Handedness",
            lambda: {side: side.capitalize() for side in get_args(Handedness)},
            lambda: self.plan.handedness,
            lambda side: self.change(handedness=side),
        )
        steps = column(
            naming,
            *(row(*grades[n : n + _ACROSS], gap=12) for n in range(0, len(grades), _ACROSS)),
            row(*(tile(key, scores[key], costs[key]) for key in ATTRIBUTES), gap=0),
            hint(
                "Grading the player’s written description gives the points that buy attributes. "
                f"The costs are {rules.attribute_costs.provenance}."
            ),
            row(captioned("Experience", tier), captioned("Handedness", hand), None, gap=12),
            None,
            gap=12,
        )
        return column(scrolling(steps))

    def _ranks(self, name: str) -> Cell:
        ranks = self.plan.ranks.get(name)
        return Cell(ranks, (Span(str(ranks), "strong") if ranks else Span("–", "muted"),))

    def _generic_rows(self) -> list[tuple[Cell, ...]]:
        rows: list[tuple[Cell, ...]] = []
        for generic in self.rules.skills.rows:
            held = (name for names in generic.particulars.values() for name in names)
            within = sum(self.plan.ranks.get(name, 0) for name in held)
            more = Span(f"  {within} within" * bool(within), "muted")
            rows.append((cell(generic.name, more), self._ranks(generic.name)))
        return rows

    def _particular_rows(self) -> list[tuple[Cell, ...]]:
        generic = self.rules.skills.rows[max(0, self._generics.currentIndex().row())]
        return [
            (
                cell(name, Span(f"  {attribute.capitalize()}", "muted")),
                self._ranks(name),
                cell(str(self.plan.rating(self.rules, name))),
            )
            for attribute, names in generic.particulars.items()
            for name in names
        ]

    def _skills(self) -> QLayout:
        def edit(name: str, _: str, ranks: object) -> None:
            self.put("ranks", name, ranks)

        columns = (Column("Generic skill", "name", "fixed"), _RANKS)
        self._generics = self.table("Generic skills", columns, self._generic_rows, edit)
        self._generics.marks_row = self._generics.tab_leaves = True
        within = self.table(
            "Particular skills",
            (
                Column("Its particular skills", "name", "fixed"),
                _RANKS,
                Column("Starts at", "rating", "fixed", 9),
            ),
            self._particular_rows,
            edit,
        )
        self._generics.selectionModel().currentRowChanged.connect(
            lambda: within.show_rows(self._particular_rows())
        )
        lists = row(*(scrolling(column(grid, None)) for grid in (self._generics, within)), gap=16)
        lists.setStretch(0, 2)
        lists.setStretch(1, 3)
        tiers = self.rules.tiers
        about = (
            f"Type up to {tiers.most_generic} ranks in a generic skill. Tab goes to its particular "
            f"skills, which take up to {tiers.most_particular} more each."
        )
        return column(lists, hint(about))

    def _gear(self) -> QLayout:
        rules = self.rules
        arms = (*rules.weapons.rows, *rules.missiles.rows)
        weapons = {w.name: w.particular or "no skill of its own" for w in arms}
        pieces = (new_piece(rules, name) for name in piece_names(rules))
        armour = {piece.name: f"{piece.slash}/{piece.crush}/{piece.pierce}" for piece in pieces}
        lists = row(
            self.gear("Weapons and shields", "weapons", weapons),
            self.gear("Armour: slash/crush/pierce", "armour", armour),
            gap=16,
        )
        return column(lists, hint(f"{GEAR_HINT} The first weapon ticked is in the main hand."))
