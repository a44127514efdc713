"""Making, editing and deleting characters and templates."""

from typing import Any, ClassVar

from pydantic import JsonValue

from weregild.core.asking.table import Table
from weregild.core.commands.combatants import dismiss
from weregild.core.commands.command import Command
from weregild.core.commands.mounts import follow_edit
from weregild.core.episodes.kinds import kind_of
from weregild.core.errors import Refusal
from weregild.core.state.differences import own_title
from weregild.core.state.records import Kind
from weregild.core.validation import checked

FieldPath = tuple[str | int, ...]
_NEW_NAMES = {"hero": "New hero", "foe": "New foe", "template": "New creature"}


class NewSheet(Command, id="NewSheet"):
    allowed_mid_action: ClassVar[bool] = True
    kind: Kind
    like: str | None = None

    def label(self, table: Table) -> str:
        return f"Copy {table.character(self.like).name}" if self.like else _NEW_NAMES[self.kind]

    def run(self, table: Table) -> None:
        if self.like:
            model = table.world.sheet(self.like)
            origin = f"Copied from {model.name}"
            fields: dict[str, object] = {
                "name": f"{model.name[:70]} (copy)",
                "home": None,
                "origin": origin,
            }
            fields["archived"] = False
            fields["mount"] = model.mount * (self.kind == model.kind == "template")
            sheet = model.model_copy(update={**fields, "kind": self.kind})
        else:
            sheet = table.game.read_sheet(
                {"name": _NEW_NAMES[self.kind], "kind": self.kind, "automatic": self.kind != "hero"}
            )
        table.world.put(("sheet", table.new_id()), sheet)


class AddSheet(Command, id="AddSheet"):
    """A character that was made whole, as the guided start makes one."""

    allowed_mid_action: ClassVar[bool] = True
    sheet: dict[str, JsonValue]

    def label(self, table: Table) -> str:
        return f"Make {self.sheet.get('name')}"

    def run(self, table: Table) -> None:
        table.world.put(("sheet", table.new_id()), checked(table.game.sheet_type, self.sheet))


class DeleteSheet(Command, id="DeleteSheet"):
    """For a shipped template, this drops the GM's changes."""

    allowed_mid_action: ClassVar[bool] = True
    who: str

    def label(self, table: Table) -> str:
        verb = "Reset" if self.who in table.game.bestiary else "Delete"
        return f"{verb} {table.character(self.who).name}"

    def run(self, table: Table) -> None:
        for key, episode in table.world.episodes().items():
            if self.who in episode.members and episode.stage != "finished":
                with table.visiting(key):
                    dismiss(table, self.who)
                    kind_of(table).settle(table)
        table.world.put(("sheet", self.who), None)
        table.world.put(("condition", self.who), None)
        table.world.put(("lineage", self.who), None)


class _SheetEdit(Command):
    allowed_mid_action: ClassVar[bool] = True
    verb: ClassVar[str]
    who: str
    path: FieldPath

    def label(self, table: Table) -> str:
        field = [part for part in self.path if isinstance(part, str)][-1].replace("_", " ")
        sheet = table.character(self.who).sheet
        return f"{self.verb} {sheet.name}’s {own_title(sheet, self.path) or field}"

    def change(self, holder: object, last: str | int) -> None:
        raise NotImplementedError

    def run(self, table: Table) -> None:
        character = table.character(self.who)
        data = character.sheet.model_dump(mode="json")
        holder: Any = data
        try:
            for part in self.path[:-1]:
                holder = holder[part]
            self.change(holder, self.path[-1])
        except LookupError:
            raise Refusal(f"That is no longer on {character.name}’s sheet.") from None
        before, sheet = character.sheet, checked(type(character.sheet), data)
        if sheet != character.sheet and (follows := character.revise(sheet)):
            table.log("sheet_follows", character, follows=follows, secret=True)
        follow_edit(table, character, before)
        for key, episode in table.world.episodes().items():
            if episode.stage == "running" and self.who in episode.members:
                with table.visiting(key):
                    kind_of(table).note_edit(table, table.character(self.who), before)


class SetField(_SheetEdit, id="SetField"):
    verb: ClassVar[str] = "Change"
    value: JsonValue

    def change(self, holder: Any, last: str | int) -> None:
        holder[last] = self.value


class AddItem(_SheetEdit, id="AddItem"):
    verb: ClassVar[str] = "Add to"
    value: JsonValue

    def change(self, holder: Any, last: str | int) -> None:
        holder[last].append(self.value)


class RemoveItem(_SheetEdit, id="RemoveItem"):
    verb: ClassVar[str] = "Remove from"

    def change(self, holder: Any, last: str | int) -> None:
        del holder[last]
