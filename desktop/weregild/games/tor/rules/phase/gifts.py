"""The Virtues that bring a treasure, once, in a Fellowship Phase."""

from collections.abc import Iterator

from weregild.core.asking.questions import Option
from weregild.core.state.held import Held
from weregild.core.state.loot import Thing
from weregild.games.tor.rules.belongings import BELONGINGS, artefact_thing
from weregild.games.tor.rules.character import TorCharacter, TorTable
from weregild.games.tor.rules.company import finds
from weregild.games.tor.rules.downtime import owed
from weregild.games.tor.rules.oddities import Forges, Inherits, hooks
from weregild.games.tor.rules.records import Armour
from weregild.games.tor.rules.rulebook import UNARMED
from weregild.games.tor.rules.traits import famous
from weregild.games.tor.rules.traits.famous import Piece

_HEIRLOOM_REWARDS = 2
_LATER, _ARTEFACT = (
    Option("later", "later", "Not now"),
    Option("artefact", "artefact", "An artefact"),
)


def pieces_of(hero: TorCharacter) -> tuple[Piece, ...]:
    return (*hero.hero.weapons, *hero.hero.armour)


def swap_piece(hero: TorCharacter, old: Piece, new: Piece) -> None:
    field = "armour" if isinstance(old, Armour) else "weapons"
    hero.alter_hero(**{field: tuple(new if p is old else p for p in getattr(hero.hero, field))})


def offer_gifts(table: TorTable, hero: TorCharacter, *, yule: bool) -> None:
    for held, _ in hooks(hero, Inherits):
        if not hero.state.spent_of(held.key):
            _inherit(table, hero, held)
    for held, craft in hooks(hero, Forges) if yule else ():
        if not hero.state.spent_of(held.key):
            _forge(table, hero, held, craft)


def _receive(table: TorTable, hero: TorCharacter, held: Held, thing: Thing) -> None:
    BELONGINGS.give(hero, thing)
    hero.state.set_spent(held.key, 1)
    table.log("gift_gained", hero, thing=thing.name, trait=held.name)


def _inherit(table: TorTable, hero: TorCharacter, held: Held) -> None:
    options = (_LATER, _ARTEFACT, Option("weapon", "weapon", "A famous weapon"))
    chosen = finds.pick(table, "gift", f"{held.name}: what does {hero.name} inherit?", options)
    if chosen == "artefact":
        _receive(table, hero, held, artefact_thing(finds.artefact(table, 1)))
    elif chosen == "weapon":
        piece = finds.plain_piece(table, "Which weapon?", armour_too=False)
        ordinary = owed.rewards(table.world, piece)
        piece = finds.enchanted(table, piece)
        outdone = {famous.quality_of(hero.traits.get(h.trait)).replaces for h in piece.traits}
        for _ in range(_HEIRLOOM_REWARDS):
            taken = outdone | {holding.trait for holding in piece.traits}
            rewards = (Option(t, t.id, t.name, t.about) for t in ordinary if t.id not in taken)
            title, none = "Has it an ordinary Reward too?", Option(None, "none", "No more")
            if not (reward := finds.pick(table, "reward", title, (none, *rewards))):
                break
            piece = finds.with_trait(piece, reward)
        _receive(table, hero, held, finds.as_thing(piece))


def _workable(table: TorTable, hero: TorCharacter, craft: Forges) -> Iterator[Piece]:
    for piece in pieces_of(hero):
        if isinstance(piece, Armour):
            suits = craft.mail and "mail" in piece.name.casefold()
        else:
            suits = piece.name != UNARMED and (craft.bows or piece.proficiency != "Bows")
        if suits and finds.enchantments(table, piece, craft.make):
            yield piece


def _forge(table: TorTable, hero: TorCharacter, held: Held, craft: Forges) -> None:
    pieces = {f"piece {piece.name}": piece for piece in _workable(table, hero, craft)}
    own = (Option(key, key, f"Enchant the {piece.name.lower()}") for key, piece in pieces.items())
    title = f"{held.name}: what does {hero.name} make?"
    chosen = finds.pick(table, "gift", title, (_LATER, _ARTEFACT, *own))
    if chosen == "artefact":
        _receive(table, hero, held, artefact_thing(finds.artefact(table, 1)))
    elif old := pieces.get(chosen):
        new = finds.enchanted(table, old, craft.make)
        swap_piece(hero, old, new)
        hero.state.set_spent(held.key, 1)
        quality = new.traits[new.awake - 1].name
        table.log("enchants", hero, piece=old.name, quality=quality, trait=held.name)
