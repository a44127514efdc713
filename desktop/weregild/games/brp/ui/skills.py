"""The sheet's skills, a table to each category."""

from collections.abc import Callable
from functools import partial

from weregild.core.errors import Refusal
from weregild.core.numbers import Number, signed
from weregild.core.state.scene import NO_ENCOUNTER
from weregild.core.text import Span
from weregild.games.brp.paper.sheet_text import as_it_stands
from weregild.games.brp.rules import figures
from weregild.games.brp.rules.character import BrpCharacter
from weregild.games.brp.rules.commands.rolls import SetTick
from weregild.games.brp.rules.records import Skill, Tick, TickKind
from weregild.games.brp.rules.rulebook import Rulebook
from weregild.ui.sheets.editor import SheetEditor
from weregild.ui.sheets.layout import Abreast
from weregild.ui.theme import sized
from weregild.ui.widgets.basics import Button, Card, Label, column, holder, row
from weregild.ui.widgets.forms import Ask, Form, Values
from weregild.ui.widgets.grid import Cell, Column, Grid, cell

_ACROSS = 4
TICK = Column("✓", "skill", "tick", 2)


def set_tick(editor: SheetEditor, kind: TickKind, name: str, on: bool) -> None:
    editor.session.submit(SetTick(who=editor.who, kind=kind, name=name, on=on), NO_ENCOUNTER)


def chance_cell(
    written: int | None, now: Number | None, tip: str = "", *, own: bool = True
) -> Cell:
    """The figure on the sheet, then what wounds and conditions make of it."""
    if written is None or now is None:
        return Cell(None, (Span("–", "muted"),))
    changed = as_it_stands(written, now)
    shown = [Span(str(written), "plain" if own and not changed else "muted", tip)]
    shown += [Span(f" {changed}", "warn", f"Now {now}")] * bool(changed)
    return Cell(written, tuple(shown))


class SkillsCard(Card):
    def __init__(self, editor: SheetEditor, rules: Rulebook) -> None:
        super().__init__()
        self._editor = editor
        self._categories = [
            c.name for c in rules.categories.rows if c.name not in ("Attack", "Parry")
        ]
        self._skills: dict[str, list[tuple[str, Skill]]] = {}
        complaint = editor.new_complaint()
        self.grids = {
            category: Grid(
                f"{category} skills",
                (Column(category, "name", "fixed"), Column("%", "chance", "number", 7), TICK),
                complaint,
                partial(self._edit, category),
                partial(self._remove, category),
                partial(self._more, category),
            )
            for category in self._categories
        }
        # The two shortest lists go under the two that leave most room.
        stacks = [column(gap=8) for _ in range(_ACROSS)]
        for number, grid in enumerate(self.grids.values()):
            grid.setMinimumWidth(sized(185))
            stacks[number if number < _ACROSS else (number - _ACROSS) * 2 % _ACROSS].addWidget(grid)
        for stack in stacks:
            stack.addStretch()
        hint = Label(
            "Grey is untrained: base plus bonus. Gold is the chance now. ✓ is an experience tick.",
            "muted",
            0.85,
        )
        foot = row(Button("Add a skill…", self._add, look="link"), None, hint, 6)
        lists = Abreast(holder(row(*stacks[:2], gap=16)), holder(row(*stacks[2:], gap=16)), gap=16)
        self.setLayout(column(complaint, lists, None, foot, gap=2, margin=8))

    def show_character(self, character: BrpCharacter) -> None:
        every = figures.skills(character.rules, character.sheet)
        for category, grid in self.grids.items():
            self._skills[category] = [
                pair for pair in every.items() if pair[1].category == category
            ]
            bonus = figures.category_bonus(character.rules, character.sheet.attributes, category)
            grid.horizontalHeader().setToolTip(
                f"{category} bonus {signed(bonus)}, already in each figure"
            )
            rows = []
            for name, skill in self._skills[category]:
                own = name in character.sheet.skills
                base = figures.untrained(character.rules, character.sheet.attributes, name)
                tip = f"Untrained: {base}" if base else ""
                label = (
                    Span(name, "plain" if own else "muted", tip),
                    Span(" *" * skill.exempt, "muted", "Wounds do not hamper it" * skill.exempt),
                )
                rows.append(
                    (
                        Cell(name, label),
                        chance_cell(skill.chance, character.skill_chance(name), tip, own=own),
                        cell(Tick("skill", name) in character.state.ticks),
                    )
                )
            grid.show_rows(rows)
            grid.setColumnHidden(2, character.sheet.kind != "hero")

    def _write(self, category: str, number: int, **changes: int) -> None:
        name, skill = self._skills[category][number]
        self._editor.set(("skills", name), {**skill.model_dump(), **changes})

    def _edit(self, category: str, number: int, field: str, value: int | None) -> None:
        if field == TICK.field:
            set_tick(self._editor, "skill", self._skills[category][number][0], bool(value))
        elif value is None:
            self._remove(category, number)
        else:
            self._write(category, number, chance=value)

    def _remove(self, category: str, number: int) -> None:
        name = self._skills[category][number][0]
        character = self._editor.character
        assert isinstance(character, BrpCharacter)
        if name in character.sheet.skills:
            self._editor.remove(("skills", name))

    def _more(self, category: str, number: int) -> list[tuple[str, Callable[[], object]]]:
        exempt = self._skills[category][number][1].exempt
        label = "Wounds hamper this skill" if exempt else "Wounds do not hamper this skill"
        return [(label, partial(self._write, category, number, exempt=not exempt))]

    def _add(self) -> None:
        def add(values: Values) -> None:
            name = " ".join(values.pop("name").split())
            if not name:
                raise Refusal("The skill needs a name.")
            for category, listed in self._skills.items():
                for number, (known, _) in enumerate(listed):
                    if known.casefold() == name.casefold():
                        self._write(category, number, chance=values["chance"])
                        return
            self._editor.set(("skills", name), values)

        asks = (
            Ask("name", "Name", hint="Sindarin, Boating…"),
            Ask("chance", "Chance", hint="As on the paper sheet", number=True),
            Ask("category", "Category", "Knowledge", choices={c: c for c in self._categories}),
        )
        Form(self._editor.session.host, "Add a skill", asks, "Add", add)
