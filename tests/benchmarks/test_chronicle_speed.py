"""Run with `./test tests/benchmarks --benchmark-enable`. A plain run skips it."""

from random import Random

import pytest
from PySide6.QtWidgets import QApplication

from tests.benchmarks.campaigns import act
from tests.ui.conftest import launch  # noqa: F401
from weregild.core.commands.board import SetDead
from weregild.core.commands.chronicle import WriteLine
from weregild.core.commands.combatants import AddFromTemplate
from weregild.core.commands.downtime import PassTime
from weregild.core.commands.encounters import EndFight, NewEncounter, Next
from weregild.core.commands.party import EndNight
from weregild.core.text import DAY
from weregild.reports.known import heroes
from weregild.service.campaign import Campaign
from weregild.ui.chronicle.page import ChroniclePage


def play_nights(path, count):
    """Each has a fight against four orcs, eight lines of the GM's and a day's rest."""
    with Campaign.open(path, thrower=Random(1)) as campaign, campaign.journal.transaction():
        campaign.perform(EndFight(), campaign.current_encounter)
        party = heroes(campaign.world)
        for number in range(count):
            made = campaign.perform(NewEncounter()).created
            fight = next(key for shelf, key in made if shelf == "encounter")
            campaign.perform(AddFromTemplate(template="bestiary-orc", count=4), fight)
            act(campaign, fight, Next())
            first, *others = campaign.world.episode(fight).members[-4:]
            campaign.perform(SetDead(who=first, others=others, dead=True), fight)
            campaign.perform(EndFight(), fight)
            for line in range(8):
                campaign.perform(WriteLine(text=f"Line {line} of night {number + 1}. " * 4))
            act(campaign, "", PassTime(company=party, seconds=DAY, roll_all=True))
            act(campaign, "", EndNight(company=party, roll_all=True))


@pytest.mark.parametrize("nights", [5, 200])
def test_opening_the_chronicle(benchmark, launch, sample, nights):  # noqa: F811
    if benchmark.disabled:
        pytest.skip("So many nights are only worth playing to time them")
    play_nights(sample, nights)
    session = launch(sample).session

    def show():
        page = ChroniclePage(session)
        page.resize(1200, 720)
        page.refresh()
        page.show()
        QApplication.processEvents()
        page.close()
        page.deleteLater()
        return page.title.text()

    assert benchmark.pedantic(show, rounds=30) == f"Game night {nights}"
