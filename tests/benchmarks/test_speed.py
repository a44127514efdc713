"""Run with `./test tests/benchmarks --benchmark-enable`. In a plain run each goes once, untimed."""

import gc
import json
from random import Random

import pytest

from tests.exchange.examples import BRP, TOR, foundry_hero
from tests.ui.conftest import launch  # noqa: F401
from weregild.core.forecast import forecast
from weregild.core.game import Blow
from weregild.core.questions import Choice
from weregild.exchange.importing import Import
from weregild.exchange.own_json import export_json
from weregild.exchange.roster import write_csv
from weregild.exchange.sources import read_files
from weregild.games import GAMES
from weregild.service.campaign import Campaign
from weregild.service.chances import blow_odds
from weregild.service.lookup import find_character
from weregild.ui.printing import encounter_report, write_pdf


@pytest.fixture
def crowd(launch, sample):  # noqa: F811
    """The sample fight, with orcs added up to the given number of combatants."""

    def crowd(size):
        gm = launch(sample)
        gm.session.campaign.thrower = Random(1)
        gm.command(f"{size - len(gm.scene.members())} orc")
        gc.freeze()
        return gm

    yield crowd
    gc.unfreeze()


@pytest.mark.parametrize("size", [20, 200])
def test_a_key_that_finishes_an_action(benchmark, crowd, size):
    """M logs a miss and passes the turn: one transaction, then the repaint."""
    gm = crowd(size)

    def reach_a_turn():
        while not gm.acting or gm.session.pending:
            gm.press("Shift+Space" if gm.session.pending else "N")

    benchmark.pedantic(gm.press, ("M",), setup=reach_a_turn, rounds=200)
    assert " misses." in gm.log


def test_every_key_of_ordinary_play(benchmark, crowd):
    """Attacks, targets, dice and new rounds as they come, with 20 combatants."""
    gm = crowd(20)

    def next_key():
        gm.pause()
        if run := gm.session.pending:
            return ("Enter" if isinstance(run.questions[0].ask, Choice) else "Space",), {}
        while gm.scene.round > 3:
            gm.press("Ctrl+Z")
        return ("A" if gm.acting and gm.scene.encounter.phase == "act" else "N",), {}

    benchmark.pedantic(gm.press, setup=next_key, rounds=150)
    assert gm.session.undo_label


def test_a_summary_of_20_as_a_pdf(benchmark, crowd, tmp_path):
    session = crowd(20).session
    path = tmp_path / "summary.pdf"
    benchmark(
        lambda: write_pdf(
            encounter_report(session.campaign, session.encounter, players=False), path, "a4"
        )
    )
    assert path.read_bytes().startswith(b"%PDF")


def test_the_odds_of_one_blow(benchmark, sample, open_campaign):
    campaign = open_campaign(sample)
    blow = Blow(*(find_character(campaign, name) for name in ("Beregar", "Orc chief")))
    assert sum(benchmark(blow_odds, campaign.world, blow).values()) == 1


def test_a_forecast_of_20_fights(benchmark, sample, open_campaign):
    campaign = open_campaign(sample)
    assert benchmark(forecast, campaign.world, campaign.current_encounter, 20, 0).fights == 20


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("form", ["csv", "json"])
def test_importing_1000_sheets(benchmark, campaign_file, open_campaign, tmp_path, game, form):
    """From the file to the saved campaign, with the report."""
    world = open_campaign(campaign_file(game, sample=True)).world.fork()
    models = list(world.sheets().values())
    for number in range(len(models), many(benchmark)):
        sheet = models[number % len(models)].model_copy(update={"name": f"Extra {number}"})
        world.put(("sheet", f"extra-{number}"), sheet)
    file = tmp_path / f"many.{form}"
    file.write_bytes(write_csv(world) if form == "csv" else export_json(world).encode())
    time_import(benchmark, game, file)


@pytest.mark.parametrize(
    ("game", "one"),
    [
        ("brp", BRP["averages"]),
        ("tor", TOR["book"]),
        ("tor", foundry_hero()),
    ],
    ids=["brp blocks", "tor blocks", "Foundry heroes"],
)
def test_importing_1000_from_elsewhere(benchmark, tmp_path, game, one):
    file = tmp_path / "many.txt"
    copies = [one] * many(benchmark)
    file.write_text("".join(copies) if isinstance(one, str) else json.dumps(copies), "utf-8")
    time_import(benchmark, game, file)


def many(benchmark):
    """A plain run only has to show that the benchmark still works."""
    return 1000 if benchmark.enabled else 30


def time_import(benchmark, game, file):
    campaigns = []

    def fresh():
        campaigns.append(Campaign.create(file.with_name(f"{len(campaigns)}.weregild"), game))

    def bring_in():
        plan = Import(campaigns[-1].world, read_files(campaigns[-1].world, [file]))
        plan.report()
        campaigns[-1].perform(plan.command())

    benchmark.pedantic(bring_in, setup=fresh, rounds=3)
    assert len(campaigns[-1].world.sheets()) == many(benchmark)
    for campaign in campaigns:
        campaign.close()
