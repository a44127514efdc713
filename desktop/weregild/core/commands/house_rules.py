"""Changing and resetting house rules, the campaign’s own traits among them."""

from typing import ClassVar

from pydantic import JsonValue, ValidationError

from weregild.core.asking.table import Table
from weregild.core.commands.command import Command
from weregild.core.errors import Refusal
from weregild.core.numbers import plural
from weregild.core.state.house_rules import OWN, Section, house_rule, overlaid, sections
from weregild.core.state.trait import Trait
from weregild.core.state.world import World
from weregild.core.traits.checking import MOST_TRAITS, check_holding, check_traits, holdings_in
from weregild.core.traits.conditions import TYPED
from weregild.core.traits.identity import keeping_change_ids, new_trait_id
from weregild.core.validation import explain

CHANGED = "changed by you"


def _shipped(world: World, key: str) -> Section:
    known = sections(world.game.rulebook)
    if key not in known:
        raise Refusal(f"This game has no table called “{key[:60]}”. It has: {', '.join(known)}.")
    return known[key]


def _changes(world: World, key: str) -> dict[str, JsonValue]:
    rule = world.house_rules().get(key)
    return dict(rule.changes) if rule else {}


def _put(world: World, changes: dict[str, dict[str, JsonValue]]) -> None:
    for key, fields in changes.items():
        world.put(("rule", key), house_rule(_shipped(world, key), fields))
    try:
        overlaid(world.game.rulebook, world.house_rules())
    except ValidationError as error:  # One table refers to a row that another lacks.
        raise Refusal(explain(error)) from None


class SetRules(Command, id="SetRules"):
    """Changes some fields of some sections, and leaves the rest as they are."""

    allowed_mid_action: ClassVar[bool] = True
    changes: dict[str, dict[str, JsonValue]]
    # Each is new, or takes the place of the one with its id.
    traits: tuple[Trait, ...] = ()

    def label(self, table: Table) -> str:
        if self.traits and not self.changes:
            return f"Import {plural(len(self.traits), 'trait')}"
        titles = [_shipped(table.world, key).title for key in self.changes]
        return f"Change {titles[0]}" if len(titles) == 1 else "Change the house rules"

    def run(self, table: Table) -> None:
        self.lay_over(table.world)

    def lay_over(self, world: World) -> None:
        _put(world, {key: _changes(world, key) | new for key, new in self.changes.items()})
        if not self.traits:
            return
        for trait in self.traits:
            as_shipped = trait == world.game.traits.get(trait.id)
            world.put(("trait", trait.id), None if as_shipped else trait)
        if len(world.ids("trait")) > MOST_TRAITS:
            raise Refusal(f"A campaign can have at most {MOST_TRAITS:,} traits of its own.")
        check_traits(world.game.words, self.traits, world.traits)
        changed = {trait.id for trait in self.traits}
        for sheet in world.sheets(archived_too=True).values():
            try:
                for holding in (h for h in holdings_in(sheet) if h.trait in changed):
                    check_holding(world.game.words, world.traits, holding)
            except Refusal as refusal:
                raise Refusal(f"{refusal} That is as {sheet.name}’s sheet sets it.") from None


class SaveTrait(Command, id="SaveTrait"):
    """Makes or changes one trait. To delete one is to archive it, so its holders lose nothing."""

    allowed_mid_action: ClassVar[bool] = True
    trait: Trait

    def label(self, table: Table) -> str:
        trait, world = self.trait, table.world
        old = world.traits.get(trait.id)
        if old and old.archived != trait.archived:
            return f"{'Delete' if trait.archived else 'Bring back'} {trait.name}"
        if trait == world.game.traits.get(trait.id):
            return f"Put back {trait.name}"
        return f"{'Change' if old else 'Make'} {trait.name}"

    def run(self, table: Table) -> None:
        SetRules(changes={}, traits=(self.saved(table.world),)).lay_over(table.world)

    def saved(self, world: World) -> Trait:
        key = self.trait.id or new_trait_id(self.trait.name, world.traits)
        trait = keeping_change_ids(self.trait.model_copy(update={"id": key}), world.traits.get(key))
        if shipped := world.game.traits.get(key):
            # What the GM has changed must never pass for the book's.
            plain = {"origin": shipped.origin, "archived": shipped.archived}
            origin = shipped.origin if trait.model_copy(update=plain) == shipped else CHANGED
            return trait.model_copy(update={"origin": origin})
        # The board would otherwise go on rewriting a condition that was first typed there.
        return trait.model_copy(update={"origin": OWN}) if trait.origin == TYPED else trait


class ResetRule(Command, id="ResetRule"):
    allowed_mid_action: ClassVar[bool] = True
    section: str
    # With none, the whole section.
    field: str = ""

    def label(self, table: Table) -> str:
        return f"Reset {_shipped(table.world, self.section).title}"

    def run(self, table: Table) -> None:
        kept = _changes(table.world, self.section) if self.field else {}
        kept.pop(self.field, None)
        _put(table.world, {self.section: kept})
