"""The guided start: a race's dice, then skills, spells and gear."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QLayout

from weregild.core.episodes.using import gist
from weregild.core.text import Span
from weregild.games.brp.rules import figures
from weregild.games.brp.rules.downtime.creation import BrpPlan, spells_of
from weregild.games.brp.rules.records import ATTRIBUTES
from weregild.games.brp.rules.rulebook import Rulebook
from weregild.ui.session import Session
from weregild.ui.sheets.guide import Guide, hint
from weregild.ui.sheets.guide_parts import GEAR_HINT
from weregild.ui.sheets.layout import captioned, tile
from weregild.ui.theme import sized
from weregild.ui.widgets.basics import Button, Label, column, row, scrolling
from weregild.ui.widgets.grid import Cell, Column, cell

_ACROSS = 3
_WEAPONS = (
    Column("Carried", "name", "fixed"),
    Column("Attack", "attack", "number", 7),
    Column("Parry", "parry", "number", 7),
)


def _chance(value: int | None, typed: bool, tip: str = "") -> Cell:
    return Cell(
        value, (Span("–" if value is None else str(value), "strong" if typed else "muted", tip),)
    )


class BrpGuide(Guide[BrpPlan]):
    rules: Rulebook
    _has_rolled = False

    def __init__(self, session: Session, made: Callable[[str], object]) -> None:
        super().__init__(session, made, BrpPlan())
        self.lay_out(
            {
                "Race and attributes": self._attributes(),
                "Skills": self._skills(),
                "Spells": self._spells(),
                "Weapons and armour": self._gear(),
            }
        )

    def _attributes(self) -> QLayout:
        rules, naming = self.rules, self.naming("Folk and calling")
        race = self.choice(
            "Race",
            lambda: {race.name: race.name for race in rules.races.rows},
            lambda: self.plan.folk(rules).name,
            lambda name: self.change(race=name, short_legged=None),
        )
        scores = {key: self.line(key, "scores", key, number=True) for key in ATTRIBUTES}
        dice = {key: Label("", "muted", 0.9) for key in ATTRIBUTES}
        roll = self._roller = Button("", self._roll)

        def show() -> None:
            averages = self.plan.attributes(rules)
            for key in ATTRIBUTES:
                dice[key].setText(str(self.plan.dice(rules, key)))
                scores[key].setPlaceholderText(str(averages[key]))
            blank = len(ATTRIBUTES) - len(self.plan.scores)
            words = {0: "Roll again", len(ATTRIBUTES): "Roll them all"}
            roll.dress(words.get(blank, "Roll the rest"))
            # It follows the last field, so a stray Enter would throw away seven typed dice.
            roll.setEnabled(bool(blank) or self._has_rolled)

        self.watch(show)
        mark = self.tick(
            "Dwarf or Hobbit: moves more slowly",
            "short_legged",
            lambda: self.plan.sheet(self.world).short_legged,
        )
        fate = self.line("Fate Points", "fate_points", number=True)
        fate.setPlaceholderText("0")
        fate.setFixedWidth(sized(90))
        return column(
            naming,
            row(captioned("Race", race), None),
            row(*(tile(key, scores[key], dice[key]) for key in ATTRIBUTES), gap=0),
            row(roll, None),
            hint(
                "Type totals from real dice, or have them rolled. A blank stays at its average. "
                f"The dice are {rules.races.provenance}."
            ),
            row(captioned("Fate Points", fate), column(None, mark), None, gap=18),
            None,
            gap=12,
        )

    def _roll(self) -> None:
        # A field keeps its own text for as long as it has the focus.
        self._roller.setFocus()
        self._has_rolled = True
        self.change(scores=self.plan.rolled(self.rules, self.session.campaign.thrower))

    def _skill_rows(self, category: str) -> list[tuple[Cell, ...]]:
        sheet = self.plan.sheet(self.world)
        return [
            (
                cell(name),
                _chance(
                    skill.chance,
                    name in sheet.skills,
                    f"Untrained: {figures.untrained(self.rules, sheet.attributes, name)}",
                ),
            )
            for name, skill in figures.skills(self.rules, sheet).items()
            if skill.category == category
        ]

    def _skills(self) -> QLayout:
        stacks: list[list[str]] = [[] for _ in range(_ACROSS)]
        listed = [skill.category for skill in self.rules.skills.rows]
        # The longest lists are placed first, each in the column that has most room.
        for category in sorted(dict.fromkeys(listed), key=listed.count, reverse=True):
            min(stacks, key=lambda stack: sum(map(listed.count, stack))).append(category)
        columns = [
            column(
                *(
                    self.table(
                        category,
                        (Column(category, "name", "fixed"), Column("%", "chance", "number", 5)),
                        partial(self._skill_rows, category),
                        lambda name, _, chance: self.put("skills", name, chance),
                    )
                    for category in stack
                ),
                None,
                gap=4,
            )
            for stack in stacks
        ]
        about = "Grey is base plus bonus. Type the final chance over any that the hero has learnt."
        advice, budgets = hint(""), self.rules.budgets
        self.watch(
            lambda: advice.setText(
                f"{about} Advice, {budgets.provenance}: spend {self.plan.budget(self.rules)} "
                f"points on skills and weapons, with none above {budgets.most}%."
            )
        )
        return column(scrolling(row(*columns, gap=16)), advice)

    def _spells(self) -> QLayout:
        magic = self.rules.magic
        known = self.gear(
            "Spells", "spells", {n: gist(t) for n, t in spells_of(self.world).items()}
        )
        chances = self.table(
            "To cast",
            (Column("To cast", "name", "fixed"), Column("%", "chance", "number", 5)),
            lambda: [
                (cell(name), _chance(chance, name in self.plan.casting))
                for name, chance in self.plan.chances(self.world).items()
            ],
            lambda name, _, chance: self.put("casting", name, chance),
        )
        self.watch(lambda: chances.setVisible(bool(self.plan.spells)))
        both = row(known, scrolling(column(chances, None)), gap=16)
        both.setStretch(0, 7)
        both.setStretch(1, 3)
        about = (
            f"{GEAR_HINT} Most heroes have none. A new caster knows {magic.known}, each starting "
            f"at INT. This magic is {magic.provenance}, and the Library can change or replace it."
        )
        return column(both, hint(about))

    def _weapon_rows(self) -> list[tuple[Cell, ...]]:
        plan = self.plan
        weapons = {weapon.name: weapon for weapon in plan.sheet(self.world).weapons}
        return [
            (
                cell(weapon.name),
                _chance(weapon.attack, weapon.name in plan.attack),
                _chance(weapon.parry, weapon.name in plan.parry),
            )
            for weapon in map(weapons.__getitem__, plan.weapons)
        ]

    def _gear(self) -> QLayout:
        rules = self.rules
        known = {
            w.name: w.damage + f" · STR {w.STR}" * bool(w.STR) + f" · DEX {w.DEX}" * bool(w.DEX)
            for w in rules.weapons.rows
        }
        weapons = self.gear("Weapons and shields", "weapons", known)
        armour = self.gear(
            "Armour", "armour", {a.name: f"Stops {a.points}" for a in rules.armour.rows}
        )
        carried = self.table(
            "Carried", _WEAPONS, self._weapon_rows, lambda name, field, n: self.put(field, name, n)
        )
        self.watch(lambda: carried.setVisible(bool(self.plan.weapons)))
        chances = scrolling(column(carried, None))
        right = column(armour, chances)
        right.setStretch(0, 3)
        right.setStretch(1, 2)
        about = f"{GEAR_HINT} Chances start at base plus bonus, and can be typed over."
        return column(row(weapons, right, gap=16), hint(about))
