"""Bringing characters in, putting them away, and keeping foes beyond their encounter."""

import re
from typing import ClassVar

from pydantic import JsonValue, TypeAdapter

from weregild.core.asking.table import Table
from weregild.core.commands.board import OnCombatant
from weregild.core.commands.combatants import dismiss
from weregild.core.commands.command import Command
from weregild.core.commands.house_rules import SetRules
from weregild.core.commands.mounts import tie
from weregild.core.episodes.mounts import mount_id
from weregild.core.errors import Refusal
from weregild.core.numbers import plural
from weregild.core.state.model import Model
from weregild.core.state.records import Lineage
from weregild.core.state.world import PARTY
from weregild.core.validation import checked


class Incoming(Model):
    sheet: dict[str, JsonValue]
    # The character to replace, or the id that a new one had elsewhere. Blank makes one up.
    id: str = ""
    # None leaves the character's wounds as they are.
    condition: dict[str, JsonValue] | None = None
    lineage: Lineage | None = None


class ImportSheets(Command, id="ImportSheets"):
    allowed_mid_action: ClassVar[bool] = True
    characters: tuple[Incoming, ...]
    party: dict[str, JsonValue] | None = None
    # The traits and house rules that came with them.
    rules: SetRules | None = None

    def label(self, table: Table) -> str:
        if len(self.characters) == 1:
            return f"Import {self.characters[0].sheet.get('name')}"
        return f"Import {plural(len(self.characters), 'character')}"

    def run(self, table: Table) -> None:
        if self.rules:
            self.rules.run(table)
        conditions = TypeAdapter(table.game.state_type)
        riders = []
        for incoming in self.characters:
            who = incoming.id or table.new_id()
            was = table.world.sheet(who).mount if table.world.has_sheet(who) else ""
            riders += [who] * (incoming.sheet.get("mount", "") != was)
            table.world.put(("sheet", who), checked(table.game.sheet_type, incoming.sheet))
            if incoming.condition is not None:
                table.world.put(("condition", who), conditions.validate_python(incoming.condition))
            if incoming.lineage:
                table.world.put(("lineage", who), incoming.lineage)
        for who in riders:
            table.forget(who)
            tie(table, table.character(who))
        if self.party:
            table.world.put(PARTY, checked(table.game.party_type, self.party))


class KeepFoe(OnCombatant, id="KeepFoe"):
    """The foe outlasts its encounter, wounds and all, and can be added to another by name."""

    allowed_mid_action: ClassVar[bool] = True
    caption: ClassVar[str] = "Keep {} as a recurring character"

    def run(self, table: Table) -> None:
        character = table.character(self.who)
        if not (home := character.sheet.home):
            raise Refusal(f"{character.name} is kept already, under Characters.")
        mount = mount_id(table.world, character.sheet)
        character.rewrite(character.sheet.model_copy(update={"home": None}))
        world = table.world
        fight = world.fight_state(home, self.who) if world.has_episode(home) else None
        character.state.with_party = bool(fight and fight.side == "party")
        table.log("kept", character, secret=True)
        if mount and table.world.sheet(mount).home == home:
            KeepFoe(who=mount).run(table)


class SaveAsTemplate(OnCombatant, id="SaveAsTemplate"):
    allowed_mid_action: ClassVar[bool] = True
    caption: ClassVar[str] = "Save {} as a template"

    def run(self, table: Table) -> None:
        model = table.world.sheet(self.who)
        taken = {sheet.name.casefold() for sheet in table.world.templates().values()}
        stem = re.sub(r"(?<=\S) \d+$", "", model.name)
        names = (
            stem,
            *(f"{stem[:66]} (yours{f' {n}' * (n > 1)})" for n in range(1, len(taken) + 2)),
        )
        mount = mount_id(table.world, model)
        fields = {
            "name": next(name for name in names if name.casefold() not in taken),
            "origin": f"Copied from {model.name}",
            "kind": "template",
            "home": None,
            "automatic": True,
            "archived": False,
            "mount": table.world.sheet(mount).origin if mount else "",
        }
        table.world.put(("sheet", table.new_id()), model.model_copy(update=fields))


class Archive(OnCombatant, id="Archive"):
    allowed_mid_action: ClassVar[bool] = True
    archived: bool

    def label(self, table: Table) -> str:
        return f"{'Archive' if self.archived else 'Bring back'} {table.character(self.who).name}"

    def run(self, table: Table) -> None:
        character = table.character(self.who)
        if character.sheet.home or character.sheet.kind == "template":
            raise Refusal("Only heroes and recurring characters are archived.")
        for key, episode in table.world.episodes().items():
            if self.archived and self.who in episode.members:
                if table.world.running_fight_of(self.who) == key:
                    raise Refusal(
                        f"{character.name} is still in “{episode.name}”. End it, or bench them."
                    )
                if episode.stage == "prepared":
                    with table.visiting(key):
                        dismiss(table, self.who)
        character.rewrite(character.sheet.model_copy(update={"archived": self.archived}))
