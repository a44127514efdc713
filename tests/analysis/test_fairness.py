"""A forecast heeds who fights, and not what they are called or where they are listed."""

from dataclasses import replace

import pytest

from tests.games.brp.cast import BEREGAR, ORC
from tests.games.fall import cast as fall
from tests.games.tor import cast as tor
from tests.support import Fight
from weregild.core.analysis.forecast import Forecaster
from weregild.core.analysis.lineup import line_up

FIGHTS = 40
# Short, even fights, in which striking first or being struck first counts for much.
PAIRS = {
    "brp": ({**BEREGAR, "armour": [], "skills": {}}, {**ORC, "armour": [], "skills": {}}),
    "tor": (
        tor.hero(armour=()),
        tor.foe(endurance=9, attacks=[{**tor.SCIMITAR, "dice": 3, "damage": 14}]),
    ),
    "fall": (fall.armed("A", {"Great axe": 7}), fall.foe("B", {"Great axe": 7})),
}


def overlap(one, other):
    return one.low <= other.high and other.low <= one.high


@pytest.mark.parametrize("game", PAIRS)
def test_names_and_order_count_for_nothing_and_a_foe_never_helps(
    game, campaign_file, open_campaign
):
    hero, foe = PAIRS[game]
    cast = [{**hero, "name": "Ann"}, {**hero, "name": "Zoe"}]
    cast += [{**foe, "name": f"Foe {number}"} for number in (1, 2)]
    fight = Fight(open_campaign(campaign_file(game)), *cast)
    lineup = line_up(fight.campaign.world, fight.id)

    def played(fights, records=(), **changes):
        changed = replace(lineup, records={**lineup.records, **dict(records)}, **changes)
        return Forecaster(fight.campaign.game, changed, 1).play(range(fights))

    names = zip(fight.scene.members(), ("Zoe", "Ann", "Zed", "Abe"), strict=True)
    renamed = {("sheet", f.id): f.sheet.model_copy(update={"name": name}) for f, name in names}
    assert played(4, renamed) == played(4)

    encounter = fight.scene.encounter
    backwards = {("encounter", fight.id): replace(encounter, members=encounter.members[::-1])}
    usual, reordered = played(FIGHTS), played(FIGHTS, backwards)
    assert overlap(usual.chance("party_wins"), reordered.chance("party_wins"))
    assert overlap(usual.toll(1), reordered.toll(1))
    # Identical heroes share the risk, whichever is listed first.
    assert overlap(*(usual.risk(who, "falls") for who in lineup.party))
    assert overlap(usual.risk("Ann", "falls"), reordered.risk("Ann", "falls"))

    fewer, more = (played(FIGHTS // 2, numbers={"Foe": number}) for number in (1, 3))
    wins = [tally.chance("party_wins").share for tally in (fewer, usual, more)]
    assert wins[0] > wins[1] > wins[2]
