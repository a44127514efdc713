"""One trait: its name and description, its sentences, and its odds."""

from collections.abc import Callable
from functools import partial

from pydantic import JsonValue
from PySide6.QtWidgets import QWidget

from weregild.core.commands.house_rules import SaveTrait
from weregild.core.state.house_rules import OWN
from weregild.core.state.scene import NO_ENCOUNTER
from weregild.core.state.trait import Trait
from weregild.core.state.vocabulary import CONDITION
from weregild.core.traits.description import describe_fully
from weregild.core.traits.holders import affected
from weregild.ui.library.draft import Draft, Part
from weregild.ui.library.paragraphs import paragraphs
from weregild.ui.library.prose import Choice, Drop, Prose
from weregild.ui.library.sentence import picks
from weregild.ui.library.steps import new_id
from weregild.ui.library.trial import Trial
from weregild.ui.session import Session
from weregild.ui.sheets.trait_settings import give_trait
from weregild.ui.theme import font
from weregild.ui.widgets.basics import Button, Card, Label, column, holder, row, scrolling
from weregild.ui.widgets.fields import Complaint, LineField
from weregild.ui.widgets.forms import Pick, Picker, matching


class TraitEditor(QWidget):
    def __init__(self, session: Session, edited: Callable[[], object]) -> None:
        """`edited` is called for an edit that could not be saved, as well as for one that was."""
        super().__init__()
        self._session, self._edited, self.key = session, edited, ""
        self._drafts: dict[str, Draft] = {}
        self.complaint = Complaint()
        self.name = LineField("Name", partial(self._put, "name"), self.complaint, quiet=True)
        self.name.setFont(font(1.8, serif=True))
        self.name.setMaxLength(80)
        self.about = LineField("About", partial(self._put, "about"), self.complaint, quiet=True)
        self.about.setPlaceholderText(
            "Any words of your own, for sheets to show after what it does"
        )
        self.kind = Drop(session.host, Choice((), "Kind", ""))
        self.description, self.holders = Label(wrap=True), Label("", "muted", 0.9, wrap=True)
        self._put_back = Button("Put back", self._as_shipped)
        self._delete = Button("Delete", self._archive)
        self.fault = Label("", "warn", wrap=True)
        discard = Button("Discard the changes", self._discard, look="link")
        self._half_made = holder(row(self.fault, discard))
        self._give = Button("Give to…", self._offer)
        tools = (
            self.kind,
            self._give,
            Button("Duplicate", self._copy),
            self._put_back,
            self._delete,
        )
        for tool in tools:
            tool.setProperty("aside", True)
        for label in (self.description, self.holders, self.fault):
            label.setIndent(5)
        top = row(self.name, *tools)
        about = row(5, Label("About", "muted"), self.about, gap=4)
        parts = (self.description, about, self.holders, self._half_made, self.complaint)
        self.prose = Prose(session.host, self.complaint, self.about)
        self.trial = Trial(session, self.about)
        body = column(self.prose, self.trial, gap=0)
        body.setStretch(1, 1)
        self._body = scrolling(body)
        layout = column(Card(column(top, *parts, gap=3, margin=9)), self._body)
        layout.setStretch(1, 1)
        self.setLayout(layout)

    @property
    def trait(self) -> Trait:
        return self._session.campaign.world.traits[self.key]

    def show_trait(self, key: str) -> None:
        if key != self.key:
            self._body.verticalScrollBar().setValue(0)
            self.complaint.forget()
        self.key = key
        world, trait = self._session.campaign.world, self.trait
        draft = Draft(self._session, key, self._edited)
        self._drafts, whole = {key: draft}, Part(draft, Trait)
        self.name.show_value(str(whole["name"] or ""))
        self.about.show_value(str(whole["about"]))
        kinds = world.game.words.all_kinds
        label = kinds.get(str(whole["kind"]), "Kind")
        self.kind.show_piece(Choice((), "Kind", label, picks(kinds, self._set_kind)))
        nothing = "It does nothing yet. Add a use, a change or a reaction below."
        self.description.setText(describe_fully(world, trait) or nothing)
        shipped = world.game.traits.get(key)
        origin = {"book": "the book’s", "house": "a house stand-in"}.get(trait.origin, trait.origin)
        origin = "No longer offered." if trait.archived else f"Origin: {origin}."
        self.holders.setText(f"{origin} {affected(world, key) or 'Nobody holds it.'}")
        self._put_back.setVisible(shipped is not None and trait != shipped and not trait.archived)
        self._give.setVisible(trait.kind != CONDITION and not trait.archived)
        self._delete.dress("Bring back" if trait.archived else "Delete")
        # Each puts its controls straight after the head, so the lower goes first.
        self.trial.show_trait(trait)
        self.prose.show_paragraphs(paragraphs(draft, self._drafts))
        faults = [
            f"{world.traits[other].name}. " * (other != key) + each.fault
            for other, each in self._drafts.items()
            if each.fault
        ]
        self.fault.setText(f"Half made, so play goes on with it as it last was. {' '.join(faults)}")
        self._half_made.setVisible(bool(faults))

    def _put(self, field: str, text: str) -> None:
        Part(self._drafts[self.key], Trait).put(field, text)

    def _set_kind(self, kind: JsonValue) -> None:
        only_a_conditions = {} if kind == CONDITION else dict.fromkeys(("secret", "rounds"))
        Part(self._drafts[self.key], Trait).update({"kind": kind, **only_a_conditions})

    def _discard(self) -> None:
        self.name.setFocus()
        for draft in list(self._drafts.values()):
            draft.discard()

    def _save(self, trait: Trait) -> bool:
        save = partial(self._session.submit, SaveTrait(trait=trait), NO_ENCOUNTER)
        return self.complaint.attempt(save)

    def start(self, trait: Trait) -> None:
        """Makes a new one like this, and turns to it with its name ready to be typed over."""
        made = trait.model_copy(update={"id": new_id(), "origin": OWN, "archived": False})
        if self._session.do(SaveTrait(trait=made), NO_ENCOUNTER):
            self._session.sent_to.emit("traits", made.id)
            self.name.setFocus()
            self.name.selectAll()

    def _offer(self) -> None:
        session, trait = self._session, self.trait
        world = session.campaign.world
        sheets = world.sheets() | world.templates()
        people = [
            Pick(
                sheet.name,
                "Bestiary" * (sheet.kind == "template"),
                partial(give_trait, session, who, ("traits",), trait),
            )
            for who, sheet in sorted(sheets.items(), key=lambda each: each[1].kind != "hero")
            if trait.stacks or all(held.trait != trait.id for held in sheet.traits)
        ]
        people.sort(key=lambda pick: pick.hint)
        Picker(session.host, f"Give {trait.name} to whom?", partial(matching, picks=people))

    def _copy(self) -> None:
        self.start(self.trait.model_copy(update={"name": f"{self.trait.name[:70]} (copy)"}))

    def _as_shipped(self) -> None:
        self.name.setFocus()
        if self._save(self._session.game.traits[self.key]):
            self._session.noticed.emit("It is as it shipped. Ctrl+Z brings yours back.", False)

    def _archive(self) -> None:
        trait = self.trait
        if (
            self._save(trait.model_copy(update={"archived": not trait.archived}))
            and not trait.archived
        ):
            whose = affected(self._session.campaign.world, trait.id)
            kept = f" {whose} They keep it." * bool(whose)
            self._session.noticed.emit(
                f"{trait.name} is no longer offered.{kept} Ctrl+Z undoes it.", False
            )
