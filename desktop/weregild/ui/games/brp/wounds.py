"""The wound dialog: each wound, and what a new one would bring."""

from collections import Counter
from functools import partial
from typing import Any, cast, get_args

from PySide6.QtWidgets import QCheckBox, QGridLayout, QLineEdit

from weregild.core.questions import Band
from weregild.core.text import Span, Spans, Tone
from weregild.games.brp import actions
from weregild.games.brp.aftermath import aftermath
from weregild.games.brp.fighter import BrpFighter
from weregild.games.brp.records import Area, Wound
from weregild.games.brp.wounds import armour_note
from weregild.ui.board.conditions import effect_rows
from weregild.ui.board.prompt_parts import BandBar
from weregild.ui.session import Session
from weregild.ui.theme import font
from weregild.ui.widgets.basics import (
    Button,
    Label,
    SpanLabel,
    clear,
    column,
    heading,
    holder,
    row,
    scrolling,
    tab_in_reading_order,
    title,
)
from weregild.ui.widgets.fields import Complaint
from weregild.ui.widgets.figure import Figure
from weregild.ui.widgets.forms import Ask, Form
from weregild.ui.wounds import WoundDialog


def wound_spans(wound: Wound) -> Spans:
    tone: Tone = "muted" if not wound.unhealed else "warn" if wound.severity == "minor" else "harm"
    points = (
        f"{wound.unhealed} of {wound.damage}" if wound.unhealed != wound.damage else wound.damage
    )
    about = (wound.area, wound.cause, f"round {wound.round}" if wound.round else "")
    return (
        Span(f"{wound.severity.capitalize()} {points}", tone, wound.workings),
        *(Span(f" · {part}", "muted") for part in about if part),
    )


class BrpWounds(WoundDialog):
    def __init__(self, session: Session, who: str) -> None:
        super().__init__(session, who)
        self._area: Area = ""
        self.title, self._cause = title(), Label("", "muted")
        self.figure = Figure()
        self.figure.setToolTip(
            "Click to say where a new wound falls. The rules take no account of it."
        )
        self.figure.clicked.connect(self._pick_area)
        self._wounds = column(gap=6)
        left = holder(
            column(
                row(None, self.figure, None),
                4,
                heading("Wounds"),
                scrolling(column(self._wounds, None)),
            )
        )
        left.setFixedWidth(300)

        self.entry = self.damage = QLineEdit(placeholderText="0", maxLength=4)
        self.damage.setAccessibleName("Damage")
        self.damage.setFont(font(1.7))
        self.damage.setFixedWidth(84)
        self.cause = QLineEdit(
            placeholderText="Cause: a fall, an arrow from the dark…", maxLength=200
        )
        self.cause.setAccessibleName("Cause")
        self.critical, self.ignore = QCheckBox("&Critical"), QCheckBox("&Ignore armour")
        self.sum = Label("", "strong", 1.1, bold=True)
        self.complaint = Complaint()
        entering = row(self.damage, self.sum, self.critical, self.ignore, gap=12)
        entering.setStretch(1, 1)
        self._entry = holder(column(entering, self.cause, self.complaint))
        for signal in (self.damage.textChanged, self.critical.toggled, self.ignore.toggled):
            signal.connect(self.refresh)
        for field in (self.damage, self.cause):
            field.returnPressed.connect(self._apply)
        self.bar = BandBar()
        self._heading = heading("What follows")
        self.follows = QGridLayout()
        self.follows.setVerticalSpacing(9)
        self.follows.setColumnStretch(0, 1)
        self._effects = column(gap=6)
        self._apply_button = Button("Apply the wound", self._apply, "Enter", "primary")
        self._buttons = holder(row(None, Button("Close", self.dismiss, "Esc"), self._apply_button))
        middle = scrolling(column(self._heading, self.follows, 6, self._effects, None))
        middle.setMinimumHeight(190)
        right = column(self._entry, self.bar, 2, middle, self.prompt, self._buttons, gap=10)
        right.setStretchFactor(middle, 1)
        self.card.setMinimumHeight(min(560, session.host.height() - 30))
        self.open(
            column(row(self.title, None, self._cause), row(left, right, gap=24), gap=14, margin=22),
            self.prompt if self.asking else self.damage,
        )
        self.refresh()

    def _pick_area(self, area: str) -> None:
        self._area = "" if area == self._area else cast(Area, area)
        self.refresh()

    def _command(self) -> actions.Hurt:
        text = self.damage.text().strip()
        return actions.Hurt(
            who=self.who,
            damage=cast(int, text.removeprefix("!")),
            cause=self.cause.text(),
            critical=self.critical.isChecked(),
            ignores_armour=self.ignore.isChecked() or text.startswith("!"),
            area=self._area,
        )

    def _apply(self) -> None:
        def hurt() -> None:
            self.session.submit(self._command(), self.encounter)

        if self.damage.text() and self.complaint.attempt(hurt):
            self._area = ""
            self.critical.setChecked(False)
            self.ignore.setChecked(False)
            self.cause.clear()
            self.damage.clear()

    def refresh(self) -> None:
        campaign, asking = self.session.campaign, self.asking
        before: BrpFighter = self.saved.fighter(self.who)
        after = campaign.scene(self.encounter).fighter(self.who) if asking else before
        self.sum.setText("Type the damage of a new wound")
        self.complaint.say("")
        if not asking and self.damage.text().strip("! "):
            after = self._previewed(before)
        new = after.condition.wounds[len(before.condition.wounds) :]
        run = campaign.pending(self.encounter)
        dying = bool(
            new
            and (not after.hit_points or (new[-1].severity != "minor" and before.open_major_wound))
        )
        dying = dying and (not asking or bool(run and "/death/" in run.questions[0].key))
        kind = "fatal" if dying else new[-1].severity if new else ""
        verb = "takes" if asking else "would take"
        self.title.setText(
            f"{before.name} {verb} a {kind} wound" if new else f"{before.name}’s wounds"
        )
        self._cause.setText(
            " · ".join(filter(None, (new[-1].cause, new[-1].workings))) if new and asking else ""
        )
        for part in (self._entry, self._buttons):
            part.setVisible(not asking)
        self._apply_button.setEnabled(bool(new))
        self.prompt.setVisible(asking)
        self.prompt.refresh()
        self._show_bar(before, after)
        self._show_wounds(after, len(before.condition.wounds), editable=not asking)
        self._heading.setText("WHAT FOLLOWS" if new else "AS THINGS STAND")
        clear(self.follows)
        nothing = [
            (
                (Span("No penalties.", "muted"),),
                f"a blow of {after.major_wound_level} is a major wound",
            )
        ]
        for number, (spans, remark) in enumerate(aftermath(before, after, dying=dying) or nothing):
            self.follows.addWidget(SpanLabel(spans), number, 0)
            self.follows.addWidget(Label(remark, "muted"), number, 1)
        clear(self._effects)
        if not new and not asking and before.condition.effects:
            self._effects.addWidget(heading("Clocks and conditions"))
            self._effects.addLayout(effect_rows(self.saved, self.who, self.do))
        if before.sheet.injuries and not asking:
            self._effects.addWidget(heading("Lasting injuries"))
            for injury in before.sheet.injuries[-10:]:
                self._effects.addWidget(
                    SpanLabel(
                        (
                            Span(injury.name),
                            Span(f" · {injury.effect}" * bool(injury.effect), "muted"),
                        )
                    )
                )
        tab_in_reading_order(self.card)

    def _previewed(self, before: BrpFighter) -> BrpFighter:
        after = [before]

        def preview() -> None:
            command = self._command()
            after[0] = self.session.campaign.preview(command, self.encounter).fighter(self.who)
            note = armour_note(before, command.damage, critical=command.critical)
            self.sum.setText("Armour is ignored" if command.ignores_armour else note)

        self.complaint.attempt(preview)
        return after[0]

    def _show_bar(self, before: BrpFighter, after: BrpFighter) -> None:
        blow = sum(w.damage for w in after.condition.wounds[len(before.condition.wounds) :])
        earlier = before.max_hit_points - before.hit_points
        bands = (
            Band(f"{after.hit_points} left", after.hit_points, "good"),
            Band(f"{blow} this blow (major at {before.major_wound_level} or more)", blow, "harm"),
            Band(f"{earlier} {'earlier' if blow else 'lost'}", earlier, "warn"),
        )
        self.bar.show_bands(tuple(band for band in bands if band.width))

    def _show_wounds(self, fighter: BrpFighter, saved: int, *, editable: bool) -> None:
        wounds = fighter.condition.wounds
        marks = {
            injury.area: Span("×", "muted") for injury in fighter.sheet.injuries if injury.area
        }
        points: Counter[Area] = Counter()
        for wound in sorted(wounds, key=lambda w: w.severity != "minor"):
            if wound.unhealed:
                # A blow that nobody placed is shown on the trunk.
                area = wound.area or ("abdomen" if wound.severity == "minor" else "chest")
                points[area] += wound.unhealed
                marks[area] = Span(
                    str(points[area]), "warn" if wound.severity == "minor" else "harm"
                )
        self.figure.show_marks({str(area): mark for area, mark in marks.items()}, self._area)
        clear(self._wounds)
        for index, wound in reversed(list(enumerate(wounds))):
            label = SpanLabel((*wound_spans(wound), Span(" · new" * (index >= saved))), 0.95)
            links = row(gap=2)
            if editable and index < saved:
                remove = partial(self.do, actions.RemoveWound(who=self.who, index=index))
                for text, action in (
                    ("Heal…", partial(self._heal, index)),
                    ("Edit…", partial(self._edit, index, wound)),
                    ("Remove", remove),
                ):
                    links.addWidget(Button(text, action, look="link", scale=0.9))
                links.addStretch()
            self._wounds.addWidget(holder(column(label, links if links.count() else 0, gap=0)))
        if not wounds:
            self._wounds.addWidget(Label("None.", "muted"))

    def _heal(self, index: int) -> None:
        def heal(values: dict[str, Any]) -> None:
            points = values["hit_points"] or 0
            self.session.submit(
                actions.TreatWound(who=self.who, index=index, hit_points=points), self.encounter
            )

        asks = (
            Ask(
                "hit_points",
                "Hit points regained",
                hint="Even 0 counts as treating a major wound",
                number=True,
            ),
        )
        Form(self.session.host, "Heal this wound", asks, "Heal", heal)

    def _edit(self, index: int, wound: Wound) -> None:
        def edit(values: dict[str, Any]) -> None:
            self.session.submit(
                actions.EditWound(who=self.who, index=index, **values), self.encounter
            )

        areas = {area: area.capitalize() or "Not placed" for area in get_args(Area)}
        asks = (
            Ask("unhealed", "Points unhealed", wound.unhealed, number=True),
            Ask(
                "severity",
                "Severity",
                wound.severity,
                choices={s: s.capitalize() for s in ("minor", "major", "fatal")},
            ),
            Ask("cause", "Cause", wound.cause),
            Ask("area", "Where", wound.area, choices=areas),
        )
        Form(self.session.host, "Edit this wound", asks, "Change", edit)
