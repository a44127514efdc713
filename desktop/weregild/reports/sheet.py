"""Character sheets, filled in or blank. They are for handing over, so they hold no secrets."""

from weregild.core.state.character import Character, character_type
from weregild.core.state.world import World
from weregild.core.traits.description import described_traits
from weregild.reports.cards import pool_tracks
from weregild.reports.form import Form
from weregild.reports.known import as_known, conditions, heroes
from weregild.reports.layout import paper_layout
from weregild.reports.pieces import Cell
from weregild.reports.report import Report, notice

_KINDS = {"hero": "Character sheet", "foe": "Game master’s character", "template": "Bestiary"}


def character_sheet(world: World, who: str, *, players: bool = False) -> Report:
    """The players' copy leaves out the notes, which the GM may have written for no one else."""
    character = as_known(world, who)
    form = Form(character.name, blank=False, conditions=conditions(world, character))
    return _filled(form, world, character, "" if players else world.sheet(who).notes)


def hero_sheets(world: World, *, players: bool = False) -> Report:
    sheets = [character_sheet(world, who, players=players) for who in heroes(world)]
    title = "Character sheets"
    return Report(title, parts=sheets) if sheets else notice(title, "There are no heroes yet.")


def blank_sheet(world: World) -> Report:
    game, title = world.game, "Character sheet"
    nobody = character_type(game)(
        world, "", game.read_sheet({"name": title}), game.state_type(), game.fight_state_type()
    )
    return _filled(Form(title, blank=True), world, nobody, "")


def _filled(form: Form, world: World, character: Character, notes: str) -> Report:
    layout = paper_layout(world.game)
    about = layout.asks if form.blank else layout.about(character)
    kind = _KINDS[character.sheet.kind]
    form.masthead(
        character.name, about, layout.title, kind, world.picture(character.sheet.portrait)
    )
    layout.sheet(form, character)
    form.tracks(*pool_tracks(character))
    if traits := described_traits(world, character) * (not form.blank):
        form.entries("Traits", [Cell(*trait, strong=True) for trait in traits], 2, room=False)
    form.notes(notes)
    form.reminders(layout.reminders(character))
    return form.finish()
