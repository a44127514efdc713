from random import Random

import pytest

from tests.support import ScriptedDice
from weregild.core.commands.roller import RollDice
from weregild.core.text import plain
from weregild.core.views.witness import witnessed
from weregild.service.campaign import Campaign


@pytest.mark.parametrize(
    ("game", "typed", "faces", "told"),
    [
        ("brp", "3D6 - 2", (1, 2, 6), "3D6−2: 7 (1, 2, 6)"),
        ("brp", "2 d6", (1, 2), "2D6: 3"),
        ("brp", "d%", (73,), "1D100: 73"),
        ("brp", "d4-3", (1,), "1D4−3: −2 (1)"),
        ("tor", "Feat", (11,), "the Feat die: Eye"),
        (
            "tor",
            "3d",
            (12, 6, 2, 4),
            "Feat + 3d: 12, Gandalf, 1 icon (Feat Gandalf, Success 6 2 4)",
        ),
        ("tor", "2d ill-favoured weary", (9, 4, 3, 5), "Ill-favoured, Weary: 9 (Feat 4 (of 9"),
        ("fall", "feat", (1, 2, 3, 4), "the Feat dice: red 1, white 2, blue 3, fourth 4"),
        ("fall", "feat 3", (8, 8, 8, 8), "Feat level 3: success"),
        ("fall", "feat 3", (1, 8, 8, 8), "Feat level 3: failure"),
    ],
)
def test_each_game_rolls_plain_dice_and_its_own(game, typed, faces, told):

    with Campaign.in_memory(game, ScriptedDice()) as campaign:
        campaign.thrower.load(*faces)
        assert told in plain(campaign.perform(RollDice(dice=typed)).lines[0].spans)


def test_dice_in_the_palette(gm):
    gm.press("A")
    gm.dice.load(3, 4, 5)
    gm.command("2d6 + 1 for the weather")
    assert gm.notice == "Rolled 2D6+1 for the weather: 8 (3, 4)."
    assert gm.session.pending
    gm.command("d100 in secret")
    assert "Rolled 1D100 in secret: 5." in gm.log
    lines = [logged.line for logged in gm.session.campaign.journal.log(gm.session.encounter)]
    assert [line.facts["result"] for line in witnessed([lines[-2:]], ())[0]] == ["8"]
    gm.command("200d6")
    assert gm.notice == "Use 1 to 100 dice, of 1 to 1,000 sides."
    gm.command("2d6 +")
    assert "is not dice" in gm.notice
    gm.press("Esc")
    gm.dice.otherwise = Random(1)
    gm.command("3 goblin")
    assert len(gm.scene.members()) == 15
