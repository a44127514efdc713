"""The Company: its Patron and songs, the Eye of Mordor, amounts of Shadow, and hoards."""

import pytest

from tests.games.tor.camp import FAILURE, SUCCESS, Camp
from tests.games.tor.cast import EYE, GANDALF, MISS, duel, foe, hero
from weregild.core.commands.encounters import EndFight
from weregild.core.commands.house_rules import SetRules
from weregild.core.commands.loot import Give
from weregild.core.commands.party import EveryoneRolls
from weregild.core.errors import Refusal
from weregild.core.loot.holders import FOUND, on_show
from weregild.core.traits.holders import holders
from weregild.games.tor.rules.commands.care import Hazard, RollAbility, ShadowTest, ShedShadow
from weregild.games.tor.rules.commands.company import (
    CallPatron,
    Revelation,
    RollHoard,
    SetCompany,
    SetEye,
    Sing,
)
from weregild.games.tor.rules.company import eye
from weregild.games.tor.rules.downtime import fellowship
from weregild.reports.chronicle.telling import Chronicler

DREAD = ShadowTest(who="Hild", source="Dread")


def watched(played):
    played.campaign.perform(SetRules(changes={"eye": {"watching": True}}), "")
    return played


def awareness(played):
    return eye.awareness(played.scene).value


def pool(played):
    return fellowship.points(played.scene), fellowship.most(played.scene)


def example_d():
    camp = watched(Camp(hero(heart=6, max_hope=12, valour=2, culture="Hobbits")))
    camp.set("Hild", points=6, shadow=4)
    camp.play(SetEye(awareness=12, land="wild"))
    return camp


def test_worked_example_d():
    camp = example_d()
    assert camp.peek(DREAD, 3).title("Hild").startswith("Hild needs 14 on Feat + 2d")
    camp.play(DREAD, 3, (EYE, 6, 5))
    assert (camp["Hild"].shadow, camp["Hild"].miserable) == (7, True)
    assert (awareness(camp), eye.threshold(camp.scene).value) == (16, 16)
    assert [line.secret for line in camp.lines if line.event == "hunt_reached"] == [True]
    camp.play(ShedShadow(who="Hild"))
    assert (camp["Hild"].shadow, camp["Hild"].state.scars, awareness(camp)) == (1, 1, 16)
    camp.play(Revelation())
    assert awareness(camp) == 0


def test_worked_example_d_had_the_roll_passed():
    camp = example_d()
    camp.play(DREAD, 3, (4, 6, 5))
    assert (camp["Hild"].shadow, awareness(camp), eye.is_hunting(camp.scene)) == (5, 13, False)
    camp.campaign.undo()
    assert awareness(camp) == 12


@pytest.mark.parametrize(
    ("changes", "start"),
    [
        ({"culture": "Men of Bree"}, 0),
        ({"culture": "Dwarves of Nogrod and Belegost"}, 1),
        ({"culture": "Rangers"}, 2),
        ({"culture": "Elves of Mirkwood", "valour": 4}, 2 + 1),
        ({"culture": "High Elves of Rivendell"}, 3),
        ({"weapons": [{"name": "Sword", "make": "Elven"}]}, 2),
    ],
)
def test_where_eye_awareness_starts(changes, start):
    assert awareness(Camp(hero(**changes), hero("Ivar"))) == start


def test_the_threshold_follows_the_land_and_the_hunt_and_open_magic_draws_the_eye(camp):
    watched(camp).play(SetEye(land="dark", modifiers=("Being hunted", "Discretion"), magic=3))
    assert (awareness(camp), eye.threshold(camp.scene).value) == (3, 14 - 4 + 2)


def test_the_eye_counts_only_when_switched_on_outside_combat_and_on_the_kept_die(camp):
    camp.play(RollAbility(who="Hild", name="Awe"), (EYE, 1, 1))
    assert awareness(watched(camp)) == 0
    camp.play(RollAbility(who="Hild", name="Awe"), {"Awe/feat": "favoured"}, (EYE, 3, 1, 1))
    assert awareness(camp) == 0
    camp.play(RollAbility(who="Hild", name="Awe"), {"Hild/entry": "total"}, (2, EYE))
    camp.play(Hazard(who="Ivar", level="severe"), (EYE,))
    assert awareness(camp) == 2
    fight = watched(duel())
    fight.play(DREAD, 2, (EYE, EYE, 1))
    assert (fight["Hild"].shadow, awareness(fight)) == (2, 0)


@pytest.mark.parametrize(
    ("patron", "bonus"),
    [
        ("Balin", 1),
        ("Bilbo", 2),
        ("Círdan", 1),
        ("Gandalf", 2),
        ("Gilraen", 0),
        ("Tom Bombadil", 2),
    ],
)
def test_a_patron_adds_to_the_pool(camp, patron, bonus):
    camp.play(SetCompany(patron=patron, haven="Bree"))
    assert pool(camp) == (2 + bonus, 2 + bonus)


def test_balin_favours_a_combat_roll_and_gandalf_a_shadow_test():
    fight = duel()
    fight.play(SetCompany(patron="Balin"))
    fight.begin(DREAD, 1)
    assert "toggle/Shadow test/patron" not in fight.run.table.settings
    fight.abandon()
    fight.attack("Hild", "Orc", {"attack/patron": "on"}, (1, *MISS))
    assert pool(fight) == (1, 2)
    fight.play(SetCompany(patron="Gandalf"))
    assert "Gandalf" in fight.peek(DREAD, 1, {"Shadow test/patron": "on"}).feat.favoured


def test_cirdan_is_paid_only_for_a_failure_and_bombadil_takes_the_whole_pool(camp):
    camp.play(SetCompany(patron="Círdan"))
    roll, on = RollAbility(who="Hild", name="Battle"), {"Battle/patron": "on"}
    camp.play(roll, on, SUCCESS)
    assert pool(camp) == (3, 3)
    camp.play(roll, on, FAILURE, SUCCESS)
    assert (pool(camp), camp.lines[-1].facts["success"]) == ((2, 3), True)
    with pytest.raises(Refusal, match="no Patron who comes"):
        camp.play(CallPatron())
    camp.play(SetCompany(patron="Tom Bombadil"))
    camp.play(CallPatron())
    assert pool(camp) == (0, 4)
    camp.play(SetCompany(patron="Círdan"))
    camp.play(roll, on, FAILURE)
    assert camp.lines[-1].facts["success"] is False


def test_a_song_lifts_weariness_for_one_episode_and_is_then_spent():
    fight = duel(hero(skills={"Song": 2}))
    songs = [{"name": "The Road", "venture": "journey"}, {"name": "Red Dawn", "venture": "fight"}]
    fight.play(SetCompany(songs=songs))
    fight.set("Hild", endurance=8)
    assert fight.aim("Hild", "Orc").weary
    fight.play(Sing(), (9, 4, 4))
    assert "sings “Red Dawn”" in fight.log
    assert not fight.aim("Hild", "Orc").weary
    assert "has been sung" in fight.peek(Sing(), "1").title
    fight.play(EndFight())
    fight.campaign.perform(RollAbility(who="Hild", name="Song"), "")
    assert fight.campaign.pending("").questions[0].ask.weary


@pytest.mark.parametrize(
    ("source", "amounts"),
    [("Dread", "1234"), ("Misdeed", "1234"), ("Greed", "123"), ("Sorcery", "2")],
)
def test_a_shadow_test_offers_the_amounts(camp, source, amounts):
    everyone = EveryoneRolls(company=camp.company, skill=f"shadow:{source.lower()}")
    for command in (ShadowTest(who="Hild", source=source), everyone):
        assert "".join(band.text[0] for band in camp.peek(command).bands(())) == amounts


def test_sorcery_offers_the_spells_of_the_foes_who_are_there():
    fight = duel(other=foe("Orc", {"trait": "dreadful-spells", "params": {"amount": 3}}))
    (band,) = fight.peek(ShadowTest(who="Hild", source="Sorcery")).bands(())
    assert band.text == "3: Dreadful Spells"


@pytest.mark.parametrize(("before", "after"), [(0, 5), (15, 15)])
def test_murder_adds_a_scar(camp, before, after):
    camp.set("Hild", shadow=before)
    camp.play(ShadowTest(who="Hild", source="Misdeed"), {"scar": "yes"}, 4)
    assert (camp["Hild"].shadow, camp["Hild"].state.scars) == (after, 1)


def test_a_hoard_and_its_finds_go_to_the_loot(camp):
    feats = [(EYE,), (3,), (GANDALF,), (10,)]
    wondrous, famous = (5, "Scan", "Lore"), (6, "Axe", "Dwarven", "superior-grievous")
    hoard = RollHoard(company=camp.company, size="Greater")
    camp.play(hoard, 7, *feats, *wondrous, *famous, "Ivar", (1, 1))
    item = "Wondrous Item (Scan and Lore)"
    assert list(map(str, on_show(camp.scene, FOUND))) == ["14 Treasure", item, "Dwarven axe"]
    assert (camp["Hild"].shadow, camp["Ivar"].shadow) == (0, 2)
    camp.play(Give(kind="weapon", name="Dwarven axe", source=FOUND, other="Hild"))
    assert next(arm for arm in camp["Hild"].arms if "axe" in arm.name).damage == 5 + 2
    camp.play(Give(kind="item", name=item, source=FOUND, other="Ivar"))
    camp.play(Give(kind="item", name=item, source="Ivar", other="Hild"))
    assert [camp.skill(name, "Scan").count for name in ("Hild", "Ivar")] == [4, 2]
    chronicler = Chronicler(camp.campaign.world, camp.campaign.actions)
    told = " ".join(map(str, chronicler.tell(*chronicler.keys).paragraphs))
    assert (told.count("Wondrous Item"), "Scan" in told) == (3, False)
    assert [camp[name].burden.value for name in ("Hild", "Ivar")] == [8 + 2 + 1, 8]


@pytest.mark.parametrize(
    ("tainted", "answers", "shadow"), [(True, ["Hild", (1, 1)], 1), (False, [], 0)]
)
def test_by_a_switch_greed_comes_from_a_tainted_hoard(camp, tainted, answers, shadow):
    camp.play(SetRules(changes={"hoard_rules": {"greed": "in a tainted hoard"}}))
    hoard = RollHoard(company=camp.company, size="Lesser", tainted=tainted)
    camp.play(hoard, 2, (GANDALF if tainted else EYE,), (1,), 3, "Awe", *answers)
    assert camp["Hild"].shadow == shadow


@pytest.mark.parametrize(
    ("piece", "suiting"),
    [("Sword", {"cleaving"}), ("Bow", {"biting-dart"}), ("Spear", {"cleaving", "biting-dart"})],
)
def test_a_famous_weapon_is_offered_only_what_can_work_on_it(camp, piece, suiting):
    hoard = RollHoard(company=camp.company, size="Lesser")
    offered = camp.peek(hoard, 2, (GANDALF,), (1,), 6, piece, "Elven").options
    assert {option.id for option in offered} & {"cleaving", "biting-dart"} == suiting


def test_a_cultural_virtue_is_offered_to_its_folk_and_a_blessing_comes_with_them(camp):
    world = camp.campaign.world
    assert holders(world, "heir-of-arnor") == {"Offered to": ["Rangers"]}
    assert holders(world, "kings-of-men") == {"Comes with": ["Rangers"]}
