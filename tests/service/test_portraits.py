"""A portrait is stored once, apart from the sheet, and reaches nobody who should not see it."""

from base64 import b64encode

import pytest

from tests.support import Fight
from weregild.core.commands.combatants import AddFromTemplate
from weregild.core.commands.encounters import Next
from weregild.core.text import plain
from weregild.exchange.character_json import export_json
from weregild.reports.cards import foe_cards
from weregild.reports.players_screen import showing
from weregild.reports.sheet import character_sheet
from weregild.service.campaign import Campaign
from weregild.service.history import history_of
from weregild.service.portraits import set_portrait

FACE, OTHER = bytes(range(256)) * 100, b"another face"


def test_undo_and_reopening_find_a_picture_that_undo_data_does_not_hold(
    campaign_file, open_campaign
):
    campaign = open_campaign(campaign_file("tor"))
    who = next(iter(campaign.game.bestiary))
    set_portrait(campaign, who, FACE)
    set_portrait(campaign, who, OTHER)
    with campaign.journal.transaction():
        assert len(str(campaign.journal.file.changes(campaign.journal.undoable.id))) < 5000
    last = campaign.journal.log(history_of(who))[-1].line
    assert plain(last.spans).startswith("Portrait a picture → a new one.")
    campaign.close()
    campaign = open_campaign(campaign.path)
    campaign.undo()
    world = campaign.world
    assert world.picture(world.sheet(who).portrait) == FACE
    assert b64encode(FACE).decode() in character_sheet(world, who).sections[0].rows[0]
    assert "portrait" not in export_json(world, who)


@pytest.mark.parametrize("hidden", [False, True])
def test_a_hidden_foes_picture_is_on_nothing_that_the_players_see(hidden):
    campaign = Campaign.in_memory("tor")
    fight, template = Fight(campaign, {"name": "Hild"}), next(iter(campaign.game.bestiary))
    set_portrait(campaign, template, OTHER)
    fight.play(AddFromTemplate(template=template, hidden=hidden))
    fight.begin(Next())
    scene, encoded = campaign.world.scene(fight.id), b64encode(OTHER).decode()
    assert scene.running
    assert (OTHER in [tile.portrait for tile in showing(scene, ()).tiles]) != hidden
    assert (encoded in "".join(foe_cards(scene, players=True).cards)) != hidden
    assert encoded in foe_cards(scene).cards[0]
