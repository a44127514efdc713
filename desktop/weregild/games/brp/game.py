"""The manifest of Middle-earth BRP."""

from weregild.core import resources
from weregild.core.registry import Manifest

MANIFEST = Manifest(
    id="brp",
    name="Middle-earth BRP",
    block_sign=r"\b(?:STR|CON|SIZ|POW|DEX)\b[\s:|]{1,9}(?:\d|CON|SIZ|DEX)",
    package="weregild.games.brp",
    folder=resources.FOLDER / "games" / "brp",
    parts={
        "game": "rules.setup:GAME",
        "character": "rules.character:BrpCharacter",
        "commands": "rules.commands",
        "fight": "rules.combat.fight:FIGHT",
        "episodes": "rules.downtime.party:EPISODES",
        "blows": "rules.combat.odds:BLOWS",
        "steps": "rules.steps:STEPS",
        "uses": "rules.magic.casting:USES",
        "tactics": "rules.combat.tactics:TACTICS",
        "downtime": "rules.downtime.rest:DOWNTIME",
        "party": "rules.downtime.party:PARTY_RULES",
        "belongings": "rules.belongings:BELONGINGS",
        "card_text": "paper.card_text:CARD_TEXT",
        "paper": "paper.layout:LAYOUT",
        "roster": "readers.roster:BrpColumns",
        "stat_blocks": "readers.blocks",
        "board": "ui.board:PARTS",
        "keys": "ui.keys:KEYS",
        "pages": "ui.pages:PAGES",
    },
)
