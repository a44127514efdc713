"""Copying an encounter, and giving a character another part to play."""

from collections.abc import Mapping
from dataclasses import is_dataclass, replace
from typing import ClassVar, Literal, TypeVar, cast

from weregild.core.asking.table import Table
from weregild.core.commands.board import OnCombatant
from weregild.core.commands.combatants import bring_mount, dismiss, enlist
from weregild.core.commands.command import Command
from weregild.core.commands.encounters import prepare
from weregild.core.episodes.kinds import kind_of
from weregild.core.errors import Refusal
from weregild.core.state.character import Character
from weregild.core.state.effects import SUMMONED
from weregild.core.state.records import Kind, Side
from weregild.core.state.scene import Scene
from weregild.core.state.world import fight_state_id

T = TypeVar("T")
Role = Literal["hero", "companion", "npc", "template"]
ROLES: dict[Role, str] = {
    "hero": "a hero",
    "companion": "a companion",
    "npc": "an NPC",
    "template": "a bestiary entry",
}
_KINDS: dict[Role, Kind] = {"hero": "hero", "template": "template"}


def role_of(character: Character) -> Role:
    if character.sheet.kind == "foe":
        return "companion" if character.state.with_party else "npc"
    return character.sheet.kind


class Recast(OnCombatant, id="Recast"):
    """The sheet, wounds and history stay. A shipped bestiary entry stays too, so it is copied."""

    allowed_mid_action: ClassVar[bool] = True
    role: Role

    def label(self, table: Table) -> str:
        return f"Make {table.character(self.who).name} {ROLES[self.role]}"

    def run(self, table: Table) -> None:
        world, old = table.world, Scene(table.world).character(self.who)
        was, who = role_of(old), self.who
        if was == self.role and not old.sheet.home:
            raise Refusal(f"{old.name} is {ROLES[was]} already.")
        if who in table.game.bestiary:
            who = table.new_id()
        self._take_new_side(table, old)
        kind = _KINDS.get(self.role, "foe")
        # Players roll for heroes, and the program for the rest.
        automatic = kind != "hero" if "hero" in (was, kind) else old.sheet.automatic
        fields = {"kind": kind, "automatic": automatic, "home": None, "archived": False}
        world.put(("sheet", who), old.sheet.model_copy(update=fields))
        world.state(who).with_party = self.role == "companion"
        table.forget(who)

    def _take_new_side(self, table: Table, old: Character) -> None:
        side: Side = "party" if self.role in ("hero", "companion") else "foes"
        for key, episode in table.world.episodes().items():
            if episode.stage == "finished" or not (fight := table.world.fight_state(key, old.id)):
                continue
            leaves = self.role == "template" or (side == "foes" and old.travels_with_party)
            if episode.stage == "running":
                if self.role == "template":
                    raise Refusal(
                        f"{old.name} is still in “{episode.name}”. End it, or save a copy."
                    )
            elif leaves:
                with table.visiting(key):
                    dismiss(table, old.id)
            elif side != fight.side == "foes":
                joined = table.game.fight_state_type(key=fight.key, standing=fight.standing)
                table.world.put(("place", fight_state_id(key, old.id)), joined)


class DuplicateEncounter(Command, id="DuplicateEncounter"):
    """One that is prepared is copied as it is. One that was played is set up afresh."""

    allowed_mid_action: ClassVar[bool] = True
    encounter: str

    def label(self, table: Table) -> str:
        return f"Duplicate {table.world.episode(self.encounter).name}"

    def run(self, table: Table) -> None:
        world, old = table.world, table.world.episode(self.encounter)
        key = prepare(table, f"{old.name[:70]} (copy)", old.kind)
        members = Scene(world.fork(), self.encounter).members()
        with table.visiting(key):
            if old.stage == "prepared":
                self._copy_whole(table, members)
            else:
                self._set_up_afresh(table, members)

    def _twin(self, table: Table, model: Character) -> str:
        """A new id for a foe who was made for the encounter. Anyone else is in both."""
        return table.new_id() if model.sheet.home == self.encounter else model.id

    def _copy_whole(self, table: Table, members: list[Character]) -> None:
        world, key, blank = table.world, table.encounter_id, table.episode
        for who in blank.members:
            dismiss(table, who)
        twins = {model.id: self._twin(table, model) for model in members}
        for model in members:
            who = twins[model.id]
            if who != model.id:
                world.put(("sheet", who), model.sheet.model_copy(update={"home": key}))
                world.put(("condition", who), _among(twins, model.state))
            world.put(("place", fight_state_id(key, who)), _among(twins, model.fight))
        whole = _among(twins, world.episode(self.encounter))
        world.put(("encounter", key), replace(whole, name=blank.name, number=blank.number))

    def _set_up_afresh(self, table: Table, members: list[Character]) -> None:
        world, old = table.world, table.world.episode(self.encounter)
        table.episode.spoils, table.episode.tactics = old.spoils.afresh(), old.tactics
        kind_of(table).afresh(old, table.episode)
        party = len(table.episode.members)
        for model in (member for member in members if not member.effect(SUMMONED)):
            who, fight = self._twin(table, model), model.fight
            if who != model.id:
                sheet = model.sheet.unspoilt().model_copy(update={"home": table.encounter_id})
                world.put(("sheet", who), sheet)
            elif who in table.episode.members or not _available(table, who):
                continue
            standing = "bench" if fight.standing == "bench" else "fighting"
            enlist(
                table, who, fight.side, hidden=fight.hidden, squad=fight.squad, standing=standing
            )
        for who in table.episode.members[party:]:
            bring_mount(table, table.character(who))


def _available(table: Table, who: str) -> bool:
    if not table.world.has_sheet(who):
        return False
    sheet = table.world.sheet(who)
    return not (sheet.archived or sheet.kind == "template" or table.world.state(who).dead)


def _among(twins: Mapping[str, str], value: T) -> T:
    """A copy of a record that names each foe's twin, wherever it named the foe."""
    if isinstance(value, str):
        return cast(T, twins.get(value, value))
    if isinstance(value, tuple) and type(value) is tuple:
        return cast(T, tuple(_among(twins, item) for item in value))
    if is_dataclass(value) and not isinstance(value, type):
        return replace(value, **{name: _among(twins, v) for name, v in vars(value).items()})
    return value
