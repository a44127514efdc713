"""The manifest of The One Ring."""

from weregild.core import resources
from weregild.core.registry import Manifest

MANIFEST = Manifest(
    id="tor",
    name="The One Ring",
    block_sign=(
        r"(?i:attribute level|fell abilities|combat proficiencies)|\b(?:Might|MIGHT)[\s:]{1,3}\d"
    ),
    package="weregild.games.tor",
    folder=resources.FOLDER / "games" / "tor",
    parts={
        "game": "rules.setup:GAME",
        "character": "rules.character:TorCharacter",
        "commands": "rules.commands",
        "fight": "rules.combat.fight:FIGHT",
        "episodes": "rules.episodes:KINDS",
        "blows": "rules.combat.odds:BLOWS",
        "steps": "rules.steps:STEPS",
        "uses": "rules.uses:USES",
        "tactics": "rules.combat.tactics:TACTICS",
        "downtime": "rules.downtime.rest:DOWNTIME",
        "party": "rules.downtime.party:PARTY_RULES",
        "belongings": "rules.belongings:BELONGINGS",
        "card_text": "paper.card_text:CARD_TEXT",
        "paper": "paper.layout:LAYOUT",
        "roster": "readers.roster:TorColumns",
        "stat_blocks": "readers.blocks",
        "foundry": "readers.foundry",
        "board": "ui.board:PARTS",
        "keys": "ui.keys:KEYS",
        "pages": "ui.pages:PAGES",
    },
)
