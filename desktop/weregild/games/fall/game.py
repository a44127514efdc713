"""The manifest of Heroes of the Fall."""

from weregild.core import resources
from weregild.core.registry import Manifest

MANIFEST = Manifest(
    id="fall",
    name="Heroes of the Fall",
    package="weregild.games.fall",
    folder=resources.FOLDER / "games" / "fall",
    parts={
        "game": "rules.setup:GAME",
        "character": "rules.character:FallCharacter",
        "commands": "rules.commands",
        "fight": "rules.combat.fight:FIGHT",
        "episodes": "rules.downtime.party:EPISODES",
        "blows": "rules.combat.odds:BLOWS",
        "tactics": "rules.combat.tactics:TACTICS",
        "steps": "rules.steps:STEPS",
        "downtime": "rules.downtime.rest:DOWNTIME",
        "party": "rules.downtime.party:PARTY_RULES",
        "belongings": "rules.belongings:BELONGINGS",
        "card_text": "paper.card_text:CARD_TEXT",
        "paper": "paper.layout:LAYOUT",
        "roster": "readers.roster:FallColumns",
        "board": "ui.board:PARTS",
        "keys": "ui.keys:KEYS",
        "pages": "ui.pages:PAGES",
    },
)
