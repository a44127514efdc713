import json
import multiprocessing
from copy import deepcopy
from random import Random

import pytest

from tests.games.brp.cast import BEREGAR
from tests.ui import paper
from weregild.cli import main
from weregild.core.commands.encounters import EndFight
from weregild.core.registry import GAMES
from weregild.ui.prepare import forecast as page


@pytest.fixture(autouse=True)
def brief(monkeypatch):
    monkeypatch.setattr(page, "FIGHTS", 4)
    monkeypatch.setattr(page, "SHARPER", 2)
    monkeypatch.setattr(page, "CORES", 0)


@pytest.fixture
def finish(qtbot):
    def finish(gm):
        qtbot.waitUntil(lambda: not gm.page.playing, timeout=60_000)
        gm.window.grab()
        return gm.page.tally

    return finish


@pytest.mark.parametrize("game", GAMES)
def test_the_page_shows_what_the_command_prints(launch, campaign_file, finish, capsys, game):
    path = campaign_file(game, sample=True)
    gm = launch(path)
    gm.press("Ctrl+8")
    finish(gm)
    main(["forecast", str(path), "--fights", "4", "--json", "--compare"])
    printed = json.loads(capsys.readouterr().out)
    wins = f"Party wins: {printed['party_wins']:.1%} ± {100 * printed['margins']['party_wins']:.1f}"
    assert gm.page.endings.accessibleDescription().startswith(wins)
    for hero in printed["party"]:
        risk = f"{hero['name']}: Dead or dying {hero['dies']:.1%}"
        assert risk in gm.page.heroes.accessibleDescription()
    assert gm.page.sparing.chance("party_wins").share == printed["spending_nothing"]["party_wins"]
    assert gm.page.headlines[0].sparing.text().endswith("% if the party spends nothing")
    for what, mean in printed["costs"].items():
        assert f"{what}: {mean:.1f} (" in gm.page.costs.text()
    assert ("Left bleeding" in gm.page.heroes.accessibleDescription()) == (game == "fall")
    assert gm.page.length.text().startswith(f"{printed['mean_rounds']:.1f} ± ")


def test_a_tougher_template_and_a_forecast_leave_the_paused_fight_alone(launch, sample, finish):
    gm = launch(sample)
    gm.press("A Enter")
    question = gm.asked

    def fight():
        return [(f.sheet, f.state, f.fight) for f in gm.scene.members()], gm.scene.encounter

    def with_five_orcs():
        gm.command("forecast")
        gm.fill(gm.page.numbers.fields["Orc"], "5")
        return finish(gm)

    before = deepcopy(fight())
    usual = with_five_orcs()
    gm.session.show_sheet("bestiary-orc")
    gm.fill(gm.page.editor.most, "300")
    steps = gm.session.campaign.journal.undoable
    assert with_five_orcs().mean_rounds > usual.mean_rounds
    gm.press("Ctrl+1")
    assert (fight(), gm.asked, gm.session.campaign.journal.undoable) == (before, question, steps)


def test_the_keys_change_the_numbers_and_bad_ones_are_refused(gm, finish):
    gm.press("Ctrl+5")
    gm.button("Forecast")
    eight, numbers = finish(gm), gm.page.numbers
    gm.press("Down Down Down Down Down Down Down")
    assert (numbers.tried, finish(gm).endings["party_wins"]) == ({"Orc": 1}, 4)
    gm.press("Down")
    assert numbers.complaint.text() == "A fight needs at least one foe."
    gm.fill(numbers.fields["Orc"], "many")
    assert numbers.complaint.text() == "Orc: give a whole number from 0 to 500."
    gm.fill(numbers.fields["Orc"], "500")
    finish(gm)
    assert gm.notice == "An encounter holds at most 500 combatants."
    gm.button("Back to the encounter’s numbers")
    assert finish(gm) == eight
    gm.press("Ctrl+5")
    gm.button("Duplicate")
    assert "The party wins" not in paper.printed(gm)
    gm.button("Forecast")
    wins = finish(gm).chance("party_wins").in_brief
    assert f"The party wins {wins};" in paper.printed(gm)
    assert "The party wins" not in paper.printed(gm, players=True)
    gm.button("Sharpen to 8")
    assert (finish(gm).fights, gm.page.sparing.fights, gm.page.status.text()) == (8, 8, "8 fights")


def test_cancelling_leaving_and_closing_each_end_the_workers(gm, qtbot, monkeypatch):
    monkeypatch.setattr(page, "FIGHTS", 50_000)
    monkeypatch.setattr(page, "CORES", 1)

    def under_way():
        qtbot.waitUntil(lambda: bool(gm.page.tally.fights and multiprocessing.active_children()))

    gm.press("Ctrl+8")
    under_way()
    gm.press("Esc")
    assert gm.page.status.text().startswith(f"Stopped at {gm.page.tally.fights:,} of 50,000")
    assert not gm.page.headlines[0].sparing.text()
    assert not multiprocessing.active_children()
    gm.button("Play again")
    under_way()
    gm.press("Ctrl+1")
    assert not multiprocessing.active_children()
    gm.press("Ctrl+8")
    under_way()
    gm.window.close()
    assert not multiprocessing.active_children()


def test_page_down_brings_the_heroes_into_a_small_window(gm, finish):
    gm.window.resize(940, 520)
    gm.press("Ctrl+8")
    finish(gm)
    heroes = gm.page.heroes
    assert heroes.visibleRegion().boundingRect() != heroes.rect()
    gm.press("PageDown")
    assert heroes.visibleRegion().boundingRect() == heroes.rect()


def test_with_nothing_to_forecast_the_page_says_what_is_lacking(table, finish):
    gm = table("brp", BEREGAR)
    gm.press("Ctrl+8")
    assert gm.page.lack.isVisible()
    assert gm.page.lack.text().endswith("has no such foe. Ctrl+K adds combatants.")
    gm.dice.otherwise = Random(1)
    gm.command("2 wolf")
    gm.press("Ctrl+8")
    assert (finish(gm).fights, gm.page.lack.isVisible()) == (4, False)
    gm.press("Ctrl+1 N")
    gm.session.do(EndFight())
    gm.press("Ctrl+8")
    assert gm.page.lack.text() == "“The ford” is finished, so there is nothing to forecast."


def test_undo_on_arriving_is_the_campaigns(gm):
    gm.press("D B ! 4 Enter Ctrl+8 Ctrl+Z")
    assert gm["Beregar"].hit_points == 15
