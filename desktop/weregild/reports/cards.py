"""Cards to cut out, one to a foe, each with its own boxes to cross off."""

from typing import Any

from weregild.core.scene import Scene
from weregild.core.world import World
from weregild.reports.known import apart, conditions
from weregild.reports.layout import layout_for
from weregild.reports.pieces import Fact, capital
from weregild.reports.report import Report, macros, notice

# A card is a reminder. The rest is on the sheet.
_LONGEST_NOTE, _LONGEST_FACT = 240, 500


def foe_cards(scene: Scene[Any], *, players: bool = False) -> Report:
    """The dead need no cards, unless there is nobody else to look back on."""
    title = f"{scene.encounter.name}: foes"
    foes = [f for f in scene.members() if f.place.side == "foes"]
    foes = [f for f in foes if not (players and f.place.hidden)]
    foes = [f for f in foes if not f.condition.dead] or foes
    if not foes:
        return notice(title, "There are no foes to make cards of.")
    return Report(title, cards=[_card(scene, foe.id, players) for foe in foes])


def character_card(world: World, who: str, *, players: bool = False) -> Report:
    """A template stands for any number of its kind, and so gets a pageful."""
    sheet = world.sheet(who)
    card = _card(Scene(world), who, players)
    return Report(f"{sheet.name}: card", cards=[card], copies=sheet.kind == "template")


def _card(scene: Scene[Any], who: str, players: bool) -> str:
    layout = layout_for(scene.game.id)
    fighter = apart(scene, who, secrets=not players)
    card = layout.card(fighter)
    now = conditions(scene.world, fighter, secrets=not players)
    facts = [
        *card.facts,
        Fact("Wounds", capital("; ".join(layout.wounds(fighter)))),
        Fact("Now", ", ".join(chip.text for chip in now)),
        Fact("Notes", "" if players else _cut(fighter.sheet.notes, _LONGEST_NOTE)),
    ]
    facts = [Fact(label, _cut(text, _LONGEST_FACT)) for label, text in facts if text]
    # The key that picks the foe on the board ties the card to its row. Copies get room for one.
    key = scene.fighter(who).place.key or "\N{NO-BREAK SPACE}" * 4 * (
        fighter.sheet.kind == "template"
    )
    html = macros("form.html")
    return str(html.card(fighter.name, layout.about(fighter), key, card._replace(facts=facts)))


def _cut(text: str, most: int) -> str:
    text = " ".join(text.split())
    return text if len(text) <= most else f"{text[:most].rstrip()}…"
