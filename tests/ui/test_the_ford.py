"""A whole BRP fight and the weeks after it, played as one story through the window."""

import pytest

from tests.games.brp.cast import BEREGAR, ORC, like
from tests.support import Fight
from tests.ui.paper import printed
from weregild.core.commands.board import HideOrReveal
from weregild.core.state.world import Change
from weregild.core.text import plain

PARTY = (
    like(BEREGAR, fate_points=1),
    like(
        BEREGAR,
        name="Náli",
        CON=17,
        SIZ=9,
        DEX=11,
        weapons=[
            {"name": "Longsword", "attack": 50, "parry": 40},
            {"name": "Round shield", "attack": 25, "parry": 55},
        ],
        skills={"See": 40, "First Aid": 50},
    ),
    like(BEREGAR, name="Poppy", DEX=17, weapons=[{"name": "Dagger", "attack": 50, "parry": 40}]),
    like(
        BEREGAR, name="Ithilwen", DEX=16, weapons=[{"name": "Longsword", "attack": 92, "parry": 90}]
    ),
)
CHIEF = like(
    ORC,
    name="Orc chief",
    automatic=True,
    STR=14,
    DEX=13,
    weapons=[{"name": "Battle axe", "attack": 60, "parry": 50}],
    skills={"Ambush": 45, "Warcraft": 40},
)
ARCHER = like(
    ORC, name="Orc archer", automatic=True, DEX=12, weapons=[{"name": "Shortbow", "attack": 40}]
)


@pytest.fixture
def gm(launch, campaign_file, open_campaign):
    campaign = open_campaign(campaign_file())
    alike = campaign.game.read_sheet(like(ORC, kind="template", automatic=True))
    with campaign.journal.transaction():
        campaign.journal.commit(
            "Set up", "", "", [Change(("sheet", "bestiary-orc"), None, alike)], []
        )
    Fight(campaign, *PARTY, CHIEF, ARCHER).play(HideOrReveal(who="Orc archer"))
    campaign.close()
    return launch(campaign.path)


def rows(gm, name):
    found = (row for row in gm.page.field.list.rows if row.look.name == name)
    return [(row.turn.score, plain(row.look.arms)) for row in found]


def pass_to(gm, name):
    """None is the next round's declarations."""
    for _ in range(20):
        if gm.acting == name:
            return
        gm.press("N")
    raise AssertionError(f"{name} never acts")


def declare(gm, name, words):
    gm.select(name)
    gm.press("I")
    gm.type(words)
    gm.press("Enter")


def test_the_ford(gm, launch):
    ambush(gm)
    first_round(gm)
    second_round(gm)
    third_round(gm)
    fourth_round(gm)
    gm = power_cut(gm, launch)
    after_the_fight(gm)
    three_weeks(gm)
    training(gm)


def ambush(gm):
    gm.command("5 orc")
    assert [gm[f"Orc {n}"].fight.key for n in range(1, 6)] == list("12345")
    gm.select("Ithilwen")
    gm.press("B N")
    gm.dice.load(90)
    gm.press("Shift+B Enter P 9 0 2 0 2 0")
    surprise = [gm.chips(name) for name in ("Beregar", "Náli", "Poppy")]
    assert surprise == [["Parry only"], ["Parry only"], ["Surprised"]]


def first_round(gm):
    declare(gm, "Orc chief", "bellows")
    # The chief, the archer, then the five orcs.
    gm.dice.load(4, 7, 10, 9, 8, 3, 2)
    gm.press("N")
    gm.dice.load(30, 30, 5, 30)
    gm.press("A B")
    assert gm.offers() == {"Parry with longsword": "60%", "Take the blow": "No defence"}
    gm.press("3 0 A B")
    assert gm.offers()["Parry with longsword"] == "40%"
    gm.press("7 0 A B")
    assert [(w.damage, w.severity) for w in gm["Beregar"].state.wounds] == [(4, "minor")]
    assert gm.offers()["Parry with longsword"] == "15%"
    gm.press("P")
    assert gm.detail == "60 skill − 5 minor wounds − 40 third parry"
    gm.press("0 3")
    assert gm.chips("Orc 3") == ["Jarred −2"]
    gm.dice.load(20, 4)
    gm.press("V A A")
    assert not gm["Orc archer"].fight.hidden
    assert "Dodge" not in gm.offers()
    gm.press("9 0")
    assert gm["Náli"].hit_points == 13 - 3
    pass_to(gm, None)


def second_round(gm):
    assert (gm.chips("Náli"), gm.chips("Poppy")) == ([], ["Parry only"])
    gm.dice.load(1, 1, 6, 5, 10, 4, 3, 4, 2)
    gm.press("N A 8 6")
    assert gm.asked == "Náli rolls 1D10 for a roll-off"
    gm.press("4 7")
    order = [(row.look.name, row.turn.score) for row in gm.page.field.list.rows[:3]]
    assert order == [("Beregar", 8), ("Náli", 8), ("Orc 3", 8)]
    assert gm.chips("Orc 3") == []
    gm.select("Ithilwen")
    gm.press("B")
    assert gm.acting == "Beregar"
    pass_to(gm, "Ithilwen")
    assert gm.asked == "Ithilwen moves"
    pass_to(gm, None)


def third_round(gm):
    declare(gm, "Ithilwen", "3 attacks")
    declare(gm, "Poppy", "disarm")
    gm.dice.load(1, 1, 4, 10, 5, 9, 7)
    gm.press("N 0 2 7 9")
    assert rows(gm, "Ithilwen") == [
        (13, "Longsword 92 / 90"),
        (8, "Longsword 72 / 90"),
        (3, "Longsword 52 / 90"),
    ]
    assert rows(gm, "Poppy") == [(6, "Dagger 25 / 40")]
    gm.dice.load(80, 10, 31, 38)
    gm.press("M A 2 3 0 9")
    assert gm["Orc 2"].state.wounds[0].severity == "major"
    gm.press("A B")
    assert "Orc 2 misses Beregar with scimitar (31 against 23" in gm.log
    gm.press("A I 5 0")
    assert gm.offers()["Riposte"].startswith("72%")
    gm.press("8 0")
    assert [arms for _, arms in rows(gm, "Ithilwen")[1:]] == [
        "Longsword 52 / 70",
        "Longsword 32 / 70",
    ]
    gm.press("N N Ctrl+Z")
    assert gm.acting == "Orc 5"
    pass_to(gm, None)


def fourth_round(gm):
    assert gm["Poppy"].attack_chance(gm["Poppy"].in_hand).value == 50
    gm.dice.load(6, 1, 10, 1, 9, 4, 5)
    gm.press("N 1 2 3 2")
    gm.dice.load(30, 90)
    gm.press("A I 5 0 3 0 1 4")
    assert (gm["Orc 1"].state.dead, gm.acting) == (True, "Orc 3")
    gm.dice.load(4)
    gm.press("A A S 3 0")
    assert "Round shield broken" in gm.chips("Náli")
    gm.dice.load(90, 50)
    assert gm.acting == "Poppy"
    gm.press("A 5 = H 4")
    gm.select("Orc 5")
    gm.press("Z")
    gm.type("drown")
    gm.press("Enter Enter")
    assert "Orc 5 holds out (50 against 120 = 12 CON × 10)" in gm.log
    assert "After round 5: Orc 5 rolls CON × 9 against drowning" in map(str, gm.page.side.due.rows)
    gm.dice.load(30, 8, 1)
    gm.press("A B 9 0")
    assert gm.dialog.title.text() == "Beregar takes a major wound"


def power_cut(gm, launch):
    path = gm.session.campaign.path
    gm.window.close()
    gm = launch(path)
    assert gm.asked == "Beregar rolls D100 on the Major Wounds table"
    gm.press("5 2 F")
    beregar = gm["Beregar"]
    assert (beregar.hit_points, beregar.sheet.injuries, beregar.sheet.fate_points) == (2, (), 0)
    assert "Collapses in 2 rounds" in gm.chips("Beregar")
    return gm


def after_the_fight(gm):
    for name, key in (("Orc chief", "Shift+F"), ("Orc archer", "F")):
        gm.select(name)
        gm.press(key)
    assert [gm.chips(name)[0] for name in ("Orc chief", "Orc archer", "Orc 1")] == [
        "Surrendered",
        "Fled",
        "Dead",
    ]
    gm.select("Náli")
    gm.press("Z")
    gm.type("black widow")
    gm.press("Enter Enter")
    gm.command("end the fight")
    papers = [printed(gm, players=players).lower() for players in (False, True)]
    assert ["widow" in paper for paper in papers] == [True, False]
    gm.press("Ctrl+2")
    due = [line.due.text for line in gm.page.due.list.rows]
    assert due[:2] == [
        "Beregar needs treatment, or rolls CON on D20",
        "Náli resists black widow, POT 7",
    ]
    gm.button("Treat")
    gm.press("Enter Enter 3 0 2")
    assert hit_points(gm, "Beregar") == 4
    assert not any("treatment" in line.due.text for line in gm.page.due.list.rows)


def hit_points(gm, name):
    return gm.session.campaign.scene().character(name).hit_points


def three_weeks(gm):
    gm.press("Shift+T")
    gm.type("nali")
    gm.press("Enter")
    # POT 7 cannot beat CON 17, and does half. Then each week: Beregar's 1D3, and Náli's CON roll.
    gm.press("3 W Enter")
    assert hit_points(gm, "Náli") == 10 - 4
    gm.press("2")
    assert gm.asked == "Náli needs 85 or less to heal in a hard week"
    gm.press("9 1 1 4 0 3 3 4 0 3")
    assert (hit_points(gm, "Beregar"), hit_points(gm, "Náli")) == (10, 12)
    assert gm.session.campaign.scene().character("Beregar").initiative_formula == "(D10+3) ÷ 2"
    gm.press("Ctrl+Z")
    assert (hit_points(gm, "Beregar"), hit_points(gm, "Náli")) == (4, 10)
    gm.press("Ctrl+Shift+Z")


def training(gm):
    gm.select("Náli")
    gm.button("Training…")
    assert gm.dialog.fields["lesson"].currentText() == "Ithilwen: longsword"
    gm.press("Enter 1 9 1 1 4")
    nali = gm.session.campaign.world.sheet("Náli")
    assert (nali.weapons[0].attack, nali.weapons[0].parry) == (50 - 1, 40 + 2)
    assert (nali.trainings[0].master, nali.trainings[0].attack) == ("Ithilwen", -1)
    assert "the Master’s style does not suit" in plain(gm.page.log.rows[0].spans)
