import multiprocessing
import subprocess
import sys
import time
from collections import Counter, deque
from dataclasses import replace
from pathlib import Path

import pytest

from tests.games.brp.cast import BEREGAR, ORC, Skirmish, like
from tests.games.fall import cast as fall
from tests.games.tor import cast as tor
from tests.support import Fight
from weregild.core.analysis import forecast as forecasting
from weregild.core.analysis.tally import Chance, Tally
from weregild.core.asking.log import Line, fact
from weregild.core.commands.board import HideOrReveal, SetStanding
from weregild.core.commands.house_rules import SetRules
from weregild.core.errors import WeregildError
from weregild.core.text import plain
from weregild.games.brp.rules.commands.combat import Attack
from weregild.games.fall.rules.commands.combat import SetGap
from weregild.games.tor.rules.commands.care import SetTally
from weregild.games.tor.rules.commands.positions import SetStance
from weregild.service import forecasts
from weregild.service.forecasts import job_for, play_out

HARMLESS = [{"name": "Fist", "attack": 0, "damage": "0", "bonus": "none"}]
PAW = {"name": "Paw", "dice": 0, "damage": 0}
TOR_WALL = {"level": 1, "endurance": 60, "armour": 9, "attacks": [PAW]}


@pytest.fixture
def muster(campaign_file, open_campaign):
    def muster(game, *entries):
        return (Skirmish if game == "brp" else Fight)(open_campaign(campaign_file(game)), *entries)

    return muster


@pytest.fixture
def job(muster):
    fight = muster("brp", BEREGAR, ORC)
    return job_for(fight.campaign, fight.id)


@pytest.fixture
def log(monkeypatch):
    """The lines of the forecast's fights, as play would write them but for the dice."""
    lines = []

    def log(table, event, who=None, whom=None, /, *, secret=False, **details):
        facts = {name: fact(name, d) for name, d in {"who": who, "whom": whom, **details}.items()}
        lines.append(plain(Line("", 0, game=table.game.id, event=event, facts=facts).spans))

    monkeypatch.setattr(forecasting._ForecastTable, "log", log)
    return lines


def played(fight, fights, sparing=False, **numbers):
    job = job_for(fight.campaign, fight.id)
    job = job._replace(lineup=replace(job.lineup, numbers=numbers), sparing=sparing)
    return job.forecaster().play(range(fights))


def test_margins_are_wilsons_intervals():
    assert Chance.of(50, 100) == pytest.approx((0.5, 0.4038, 0.5962), abs=1e-4)
    assert Chance.of(0, 100) == pytest.approx((0, 0, 0.0370), abs=1e-4)
    assert str(Chance.of(100, 100)) == "100.0% ± 3.7"


def test_length_leaves_out_stalemates():
    tally = Tally(Counter(party_wins=4, stalemates=6), Counter({2: 2, 4: 2}))
    # The deviation is the root of 4/3, and the margin 1.96 times half of that.
    assert tally.length == "3.0 ± 1.1 rounds on average; nine in ten are over within 4."


def test_workers_reach_the_same_tally_as_one_process_and_then_end(job, monkeypatch):
    monkeypatch.setattr(forecasts, "CORES", 0)  # So that the workers play every fight.
    monkeypatch.setattr(forecasts, "_HAND", 10)
    shared = deque(play_out(job, range(24), 2), maxlen=1).pop()
    assert shared == job.forecaster().play(range(24))
    assert shared != job._replace(seed=1).forecaster().play(range(24))
    assert not multiprocessing.active_children()


def test_a_worker_that_is_killed_is_reported(job):
    run = play_out(job, range(100_000), 1)
    next(run)
    multiprocessing.active_children()[0].kill()
    with pytest.raises(WeregildError, match="ended one of the forecast’s processes"):
        deque(run, maxlen=0)


def _alive(process):
    try:
        return Path(f"/proc/{process}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except OSError:
        return False


@pytest.mark.skipif(sys.platform != "linux", reason="looks into /proc")
def test_a_worker_has_no_qt_sql_or_socket_and_ends_when_its_parent_is_killed(sample):
    script = """
import multiprocessing, pathlib, sys
import tests.support
from weregild.service import forecasts
from weregild.service.campaign import Campaign
campaign = Campaign.open(pathlib.Path(sys.argv[1]))
forecasts.CORES = 0
job = forecasts.job_for(campaign, campaign.current_encounter)
for tally in forecasts.play_out(job, range(99), 1):
    if tally.fights:
        print(multiprocessing.active_children()[0].pid, flush=True)
        input()
"""
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-c", script, sample], **pipes) as parent:
        worker = int(parent.stdout.readline())
        loaded = Path(f"/proc/{worker}/maps").read_text()
        opened = " ".join(str(fd.readlink()) for fd in Path(f"/proc/{worker}/fd").iterdir())
        parent.kill()
        assert parent.stderr.read() == b""
    assert "pydantic" in loaded
    assert [word for word in ("PySide", "sql") if word in loaded] == []
    assert [word for word in ("socket", ".weregild") if word in opened] == []
    for _ in range(200):
        time.sleep(0.05 * _alive(worker))
    assert not _alive(worker)


def test_other_numbers_of_foes_change_the_odds_and_not_the_campaign(muster):
    fight = muster("brp", BEREGAR, like(ORC, name="Snaga 1"), like(ORC, name="Snaga 2"))
    before = fight.campaign.path.read_bytes()
    one, two, five = (played(fight, 30, Snaga=number).endings["party_wins"] for number in (1, 2, 5))
    assert one > two > five
    assert (fight.campaign.path.read_bytes(), len(fight.scene.members())) == (before, 3)


def test_the_dice_already_called_in_an_open_action_stand(muster):
    """A critical that cannot be met puts the orc out, whatever the damage that is still asked."""
    fight = muster("brp", BEREGAR, ORC).start(9, 5)
    fight.open_attack("Beregar", "Orc", 1, "none")
    tally = played(fight, 20)
    assert (tally.endings["party_wins"], tally.lengths) == (20, {1: 20})
    assert "damage" in fight.question.title


def test_an_action_that_waits_for_a_ruling_is_left_out(muster):
    fight = muster("brp", BEREGAR, ORC).start(9, 5)
    before = played(fight, 5)
    fight.begin(Attack(who="Orc"))
    assert (fight.question.title, played(fight, 5)) == ("It is not Orc’s turn.", before)


def test_house_rules_apply(muster):
    """With Near Death nobody dies at once, and the dying still count among the dead."""
    fight = muster("brp", like(BEREGAR, CON=1, SIZ=1, weapons=HARMLESS, armour=[]), ORC)
    assert played(fight, 10).risk("Beregar", "dies").share == 1
    fight.campaign.perform(SetRules(changes={"switches": {"near_death": True}}))
    job = job_for(fight.campaign, fight.id)
    assert job.lineup.world(fight.campaign.game).rules.switches.near_death
    assert played(fight, 10).toll(1).share == 1


def test_the_hidden_fight_and_the_benched_do_not(muster):
    fight = muster("tor", tor.hero(), tor.hero("Ivar"), tor.foe())
    fight.play(HideOrReveal(who="Orc"))
    fight.play(SetStanding(who="Ivar", standing="bench"))
    assert list(job_for(fight.campaign, fight.id).lineup.party) == ["Hild"]
    assert played(fight, 3).endings["stalemates"] == 0


def test_brp_archers_draw_when_pressed_and_masters_attack_while_it_is_worth_it(muster, log):
    arms = [{"name": "Shortbow", "attack": 45}, {"name": "Longsword", "attack": 92, "parry": 90}]
    wall = like(ORC, CON=900, SIZ=900, DEX=1, weapons=HARMLESS)
    played(muster("brp", like(BEREGAR, weapons=arms), wall), 1)
    blows = [line for line in log if line.startswith("Beregar") and " Orc with " in line]
    assert ("shortbow" in blows[0], "longsword" in blows[1]) == (True, True)
    assert max(line.count("Beregar") for line in log if "Initiative" in line) == 3  # 92, 72, 52


def test_brp_foes_with_no_room_do_not_turn_on_the_fallen(muster, log):
    frail = like(BEREGAR, name="Frail", CON=30, SIZ=30, weapons=HARMLESS)
    orcs = [like(ORC, name=f"Orc {number}") for number in range(1, 8)]
    fight = muster("brp", BEREGAR, frail, *orcs)
    fight.wound("Frail", 1, 10, critical=True)
    assert played(fight, 3).risk("Frail", "falls").share == 1
    assert not [line for line in log if " Frail with " in line]


def test_a_one_ring_archer_is_rearward_only_behind_two_others(muster, log):
    archer = tor.hero("Lif", weapons=("Bow", "Dagger"))
    played(muster("tor", *tor.heroes(2), archer, tor.foe(endurance=200, might=3)), 1)
    blows = [line for line in log if line.startswith("Lif") and " Orc with " in line]
    assert ("with bow" in blows[0], "with dagger" in blows[-1]) == (True, True)


def test_in_the_fall_distances_close_and_wyrd_turns_mortal_wounds(muster, log):
    victim = fall.armed("A", {"Knife": 0}, wyrd=999, skills={"Dodge": 0})
    fight = muster("fall", victim, fall.foe("B", {"Great axe": 12}))
    fight.play(SetGap(who="A", feet=100))
    tally = played(fight, 5)
    assert (tally.endings, tally.toll(1).share) == ({"foes_win": 5}, 0)
    assert tally.risk("A", "injured").share == 1
    spent = sum(int(line.split()[2]) for line in log if line.startswith("A spends"))
    assert any(line.startswith("A spends 10 Wyrd") for line in log)
    assert tally.costs == {"Wyrd": {"A": spent / 5}}
    assert played(fight, 1, sparing=True).costs == {}


def test_hope_buys_attacks_until_a_third_is_gone_and_never_makes_a_hero_miserable(muster, log):
    fight = muster("tor", tor.hero(weapons=("Dagger",)), tor.foe(**TOR_WALL))
    # Of 15, a point goes at each of 15 to 11. With 12 Shadow, only those at 15 and 14.
    assert played(fight, 1).costs == {"Hope": {"Hild": 5}}
    fight.play(SetTally(who="Hild", tally="shadow", value=12))
    assert played(fight, 1).costs == {"Hope": {"Hild": 2}}
    assert played(fight, 1, sparing=True).costs == {}


def test_virtues_that_run_out_are_used_unless_the_party_spends_nothing(muster, log):
    virtues = [{"name": key, "trait": key} for key in ("baruk-khazad", "elbereth-gilthoniel")]
    fight = muster("tor", tor.hero(virtues=virtues, wisdom=2), tor.foe(**TOR_WALL))
    fight.play(SetStance(who="Hild", stance="Forward"))
    assert played(fight, 1).costs["Elbereth Gilthoniel!"] == {"Hild": 2}
    assert sum("Baruk Khazâd!" in line for line in log) == 1
    log.clear()
    played(fight, 1, sparing=True)
    assert not [line for line in log if "Baruk" in line or "Elbereth" in line]


def test_a_knockback_is_taken_only_to_stay_conscious(muster, log):
    def knockbacks(damage, **how):
        log.clear()
        club = {"name": "Club", "dice": 6, "damage": damage}
        played(muster("tor", tor.hero(), tor.foe(level=1, endurance=200, attacks=[club])), 1, **how)
        return sum("gives ground" in line for line in log)

    # Hild has 25 Endurance: half of 30 leaves her 10, and half of 60 nothing.
    assert [knockbacks(30), knockbacks(60), knockbacks(30, sparing=True)] == [1, 0, 0]


def test_hate_goes_on_dice_and_fell_abilities_but_for_the_last_point(muster, log):
    def spent(*abilities):
        log.clear()
        played(muster("tor", tor.hero(), tor.foe("Orc", *abilities, **TOR_WALL)), 1)
        paid = [line for line in log if line.startswith("Orc") and "1 Hate" in line]
        return len(paid), sum("Fierce" in line for line in paid)

    # Of 4, a die leaves half at least, so only the first attack has one beside Fierce.
    assert [spent(), spent("Fierce")] == [(3, 0), (3, 2)]


def test_a_brp_caster_wards_first_and_drinks_when_badly_hurt(muster, log):
    held = [{"name": "Protection", "trait": "protection"}]
    held += [{"name": "Healing draught", "trait": "healing-draught", "count": 1}]
    caster = like(BEREGAR, traits=held, skills={"Protection": 95}, weapons=HARMLESS)
    fight = muster("brp", caster, like(ORC, weapons=HARMLESS, CON=1, SIZ=1))
    assert played(fight, 1).costs == {"Power points": {"Beregar": 3}}
    for _ in range(2):
        fight.wound("Beregar", 5)
    assert played(fight, 1).costs == {"Healing draught": {"Beregar": 1}}
    assert played(fight, 1, sparing=True).costs == {}


def test_in_the_fall_the_bleeding_are_counted_apart_from_the_dying(muster):
    victim = fall.armed("A", {"Knife": 0}, wyrd=0, skills={"Dodge": 0})
    tally = played(muster("fall", victim, fall.foe("B", {"Long sword": 3})), 12)
    bleeding, dying = tally.fates["A", "bleeds"], tally.fates["A", "dies"]
    assert 0 < bleeding <= 12 - dying
    assert tally.someone_bleeds.share == tally.mean_bleeding == bleeding / 12
