"""Each shipped trait is applied, or else reminds the Loremaster."""

import pytest

from tests.games.tor.camp import Camp
from tests.games.tor.cast import (
    FAILS,
    PIERCING,
    alone,
    foe,
    hero,
)
from tests.games.tor.shipped import company, treasure, virtues
from tests.games.tor.shipped.moves import famous, fight, offered, settings, struck
from weregild.core.resources import read_toml
from weregild.games.tor.rules.commands.care import RollAbility
from weregild.games.tor.rules.commands.phase import HopeAndShadow
from weregild.games.tor.rules.setup import GAME

PLAYS = company.PLAYS | virtues.PLAYS | treasure.PLAYS
LISTED = [
    entry["id"]
    for name in ("blessings", "core_cultures", "further_cultures", "treasure", "fell")
    for entry in read_toml(GAME.folder / f"traits/{name}.toml")["traits"]
    if not entry.get("archived")
]
# By id: the roll or event at which it reminds the Loremaster, and the circumstances.
REMINDERS = {
    "art-of-disappearing": ("skill", "skill:stealth"),
    "might-of-the-firstborn": ("protection",),
    "hollow-steel": ("attack", "in:volley"),
    "combat-sorcerer": ("attack",),
}
# The guide gives the point.
AT_CREATION = {"kings-of-men"}


@pytest.mark.parametrize("key", PLAYS)
def test_it_is_applied(key):
    play, expected = PLAYS[key]
    assert play(key) == expected


def test_four_in_five_are_applied_and_the_rest_remind():
    assert sorted(LISTED) == sorted((*PLAYS, *REMINDERS, *AT_CREATION))
    assert len(PLAYS) * 5 >= len(LISTED) * 4
    for key, (at, *when) in REMINDERS.items():
        (reminder,) = GAME.traits[key].reminders
        assert (at in reminder.at, list(reminder.when)) == (True, when), key


def test_a_reminder_comes_only_where_it_matters():
    camp = Camp(hero(virtues=["The Art of Disappearing", "Strange as News from Bree"]))
    for skill, count in (("Awe", 0), ("Stealth", 1)):
        camp.begin(RollAbility(who="Hild", name=skill))
        assert len(camp.run.table.reminders) == count
        camp.abandon()
    lines = camp.campaign.perform(HopeAndShadow(company=camp.company), "").lines
    assert [line.facts["text"] for line in lines[1:]] == ["The hero hears a rumour."]


def test_every_culture_has_six_virtues_or_more_and_a_blessing():
    rules = GAME.rulebook
    for culture in rules.cultures.rows:
        virtues = rules.cultural_virtues.named(culture.name).traits
        assert {GAME.traits[key].kind for key in virtues} == {"virtue"}
        assert len(set(virtues)) >= 6
        assert culture.traits


@pytest.mark.parametrize(("typed", "most"), [(None, 26), (30, 30)])
def test_an_imported_virtue_is_not_counted_twice(typed, most):
    assert alone(hero(virtues=["Stone-hard"], max_endurance=typed)).max_endurance == most


def test_features_items_and_flaws_are_offered_and_the_loremaster_can_grant_the_rest():
    gear = [{"name": "Rope", "skill": "Athletics"}]
    entry = hero(features="Bold, proud", flaws="Idle", gear=gear)
    camp = Camp(entry)
    assert offered(camp, "Athletics") == ["Inspired +2d (if Bold or proud)"]
    assert offered(camp, "Valour") == []
    toggles = {"Athletics/spend": "inspired", "Athletics/item": "1", "Athletics/flaw": "1"}
    test = camp.skill("Hild", "Athletics", toggles)
    assert (test.count, test.feat.ill_favoured) == (2 + 2 + 1, ("Idle",))
    assert camp.skill("Hild", "Awe", {"Awe/spend": "magical"}).magical
    for played, skill in ((camp, "Awe"), (fight(entry), "Athletics")):
        assert f"toggle/{skill}/item" not in settings(played, RollAbility(who="Hild", name=skill))
    granted = struck(fight(entry), {"attack/spend": "inspired"}, (1, 1, 1, 1, 1))
    assert "Hild spends 1 Hope, Inspired by a ruling." in granted.log


@pytest.mark.parametrize(("awake", "figures"), [(1, (5, 16)), (2, (5, 18)), (3, (6, 18))])
def test_qualities_wake_in_turn_and_a_superior_one_outdoes_its_namesake(awake, figures):
    traits = ["weakening", "grievous", "fell", "superior-grievous"]
    hild = alone(
        hero(weapons=[{"name": "Sword", "make": "Dwarven", "awake": awake, "traits": traits}])
    )
    assert (hild.arms[0].damage, hild.arms[0].injury) == figures
    assert hild.target_numbers["strength"] == 17


def test_a_bane_of_the_undead_defeats_the_deathless():
    sword = famous("cleaving", make="Númenórean", banes="Trolls, Undead")
    assert struck(fight(sword, foe("Orc", "Deathless")), PIERCING, FAILS)["Orc"].state.dead
