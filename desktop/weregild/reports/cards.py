"""Cards to cut out, one to a foe, each with its own boxes to cross off."""

from weregild.core.episodes.using import with_price
from weregild.core.state.character import Character
from weregild.core.state.held import Held
from weregild.core.state.scene import Scene
from weregild.core.state.world import World
from weregild.core.traits.pools import pools_of
from weregild.core.views.secrecy import known_fight
from weregild.reports.known import apart, as_known, conditions
from weregild.reports.layout import paper_layout
from weregild.reports.pieces import Fact, Track, brief, capital
from weregild.reports.report import Report, macros, notice

# A card is a reminder. The rest is on the sheet.
_LONGEST_NOTE, _LONGEST_FACT = 240, 500


def foe_cards(scene: Scene, *, players: bool = False) -> Report:
    """The dead need no cards, unless there is nobody else to look back on."""
    scene = known_fight(scene).scene if players else scene
    title = f"{scene.episode.name}: foes"
    foes = [f for f in scene.members() if f.fight.side == "foes"]
    foes = [f for f in foes if not f.state.dead] or foes
    if not foes:
        return notice(title, "There are no foes to make cards of.")
    return Report(title, cards=[_card(scene.world, apart(scene, f.id), f.fight.key) for f in foes])


def character_card(world: World, who: str, *, players: bool = False) -> Report:
    """A template stands for any number of its kind, and so gets a pageful."""
    character = as_known(world, who) if players else apart(Scene(world), who)
    copies = character.sheet.kind == "template"
    # Each copy gets room for a key.
    card = _card(world, character, "\N{NO-BREAK SPACE}" * 4 * copies)
    return Report(f"{character.name}: card", cards=[card], copies=copies)


def _card(world: World, character: Character, key: str) -> str:
    """The key that picks a foe on the board ties the card to its row."""
    layout = paper_layout(world.game)
    card, now = layout.card(character), conditions(world, character)
    spells = (with_price(world.game, character, h) for h in character.held if _is_spell(h))
    facts = [
        *card.facts,
        Fact("Spells", ", ".join(spells)),
        Fact("Wounds", capital("; ".join(layout.wounds(character)))),
        Fact("Now", ", ".join(chip.text for chip in now)),
        Fact("Notes", _cut(character.sheet.notes, _LONGEST_NOTE)),
    ]
    facts = [Fact(label, _cut(text, _LONGEST_FACT)) for label, text in facts if text]
    html, card = (
        macros("form.html"),
        card._replace(facts=facts, tracks=[*card.tracks, *pool_tracks(character)]),
    )
    portrait = world.picture(character.sheet.portrait)
    return str(html.card(character.name, layout.about(character), key, card, portrait))


def pool_tracks(character: Character) -> list[Track]:
    """An item has a box for each that there is."""
    return [
        Track(brief(pool.name), pool.left, pool.left if pool.is_item else pool.most, pool.figures)
        for pool in pools_of(character)
        if pool.left or (pool.most and not pool.is_item)
    ]


def _is_spell(held: Held) -> bool:
    return bool(held.trait and held.trait.kind == "spell")


def _cut(text: str, most: int) -> str:
    text = " ".join(text.split())
    return text if len(text) <= most else f"{text[:most].rstrip()}…"
