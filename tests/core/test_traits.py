"""The trait engine, played in Heroes of the Fall, where a blow is one sum.

A and B are alike: a club at 5 against a club at 5, on a bare chest, is Feat level 0.
"""

import pytest

from tests.games.fall.cast import Bout, armed, define, foe, holding
from weregild.core.commands.board import AddCondition, HideOrReveal, SetStanding
from weregild.core.commands.encounters import EndFight
from weregild.core.commands.using import UseTrait
from weregild.core.text import plain
from weregild.core.traits.steps import react
from weregild.core.views.secrecy import known_fight
from weregild.games.fall.rules.commands.combat import Miss
from weregild.service.journal import standing_actions

A, B = armed("A", {"Club": 5}), foe("B", {"Club": 5})
ORC = foe("Orc", {"Club": 5}, tags=["Orcs"])
# At level 0 a 1 is parried, and a 5 is a minor wound: a bruise.
PARRIED, HIT = 1, 5


@pytest.fixture
def fight(campaign_file, open_campaign):
    def start(traits, *entries):
        campaign = open_campaign(campaign_file("fall"))
        define(campaign, *traits)
        return Bout(campaign, *entries).start()

    return start


def gift(*changes, name="Gift", **more):
    return {"name": name, "changes": changes, **more}


def on(event, *steps, name="Gift", **circumstances):
    return {"name": name, "reactions": [{"on": event, "steps": steps, **circumstances}]}


def weakening(add=-1, **more):
    return {"name": "Weak", "changes": [{"to": "attack", "add": add}], **more}


def swing(bout, target="B"):
    """Up to the Feat dice, and gives their level."""
    bout.open_attack(target, "chest", "Club")
    return bout.level


def toggles(bout):
    """Those of traits, by title."""
    settings = bout.run.table.settings.values()
    return {s.toggle.title: s.purpose for s in settings if s.purpose.count("/") > 1}


def skill(bout, name):
    return bout[name].attack_skill(bout[name].weapon("Club")).value


def told(bout):
    known = known_fight(
        bout.scene, standing_actions(bout.campaign.journal.log(bout.id)), whole=True
    )
    return " ".join(plain(line.spans) for lines in known.log for line in lines)


@pytest.mark.parametrize(
    ("circumstances", "counts"),
    [
        ({"when": ["melee"]}, True),
        ({"when": ["ranged"]}, False),
        ({"when": ["melee", "foe:orcs"]}, True),
        ({"when": ["melee", "foe:trolls"]}, False),
        ({"when": ["foe:trolls, orcs"]}, True),
        ({"when": ["self:orcs"]}, False),
        ({"when": ["in:first_round", "skill:concussion weapons"]}, True),
        ({"when": ["melee"], "unless": ["ranged", "foe:orcs"]}, False),
        ({"unless": ["foe:trolls,wolves"]}, True),
    ],
)
def test_all_of_when_must_hold_and_none_of_unless(fight, circumstances, counts):
    bout = fight([gift({"to": "attack", "add": 2, **circumstances})], holding(A, "Gift"), ORC)
    assert swing(bout, "Orc") == (-2 if counts else 0)


@pytest.mark.parametrize(
    ("params", "level"),
    [({}, 0), ({"bane": ["Wolves", "ORCS"]}, -1), ({"bane": ["orcs"], "amount": 3}, -3)],
)
def test_a_holding_gives_its_own_parameters(fight, params, level):
    change = {"to": "attack", "when": "foe:$bane", "add": "$amount"}
    trait = gift(change, params={"bane": ["trolls"], "amount": 1})
    assert swing(fight([trait], holding(A, "Gift", **params), ORC), "Orc") == level


@pytest.mark.parametrize(
    ("add", "level"),
    [("wit", -3), ({"each": 2, "per": "wit"}, -6), ({"per": "spirit", "least": 2}, -2)],
)
def test_an_amount_may_be_a_score(fight, add, level):
    assert swing(fight([gift({"to": "attack", "add": add})], holding(A, "Gift"), B)) == level


def test_a_change_to_the_foe_is_read_from_its_holders_side(fight):
    dread = gift(
        {"to": "attack", "whose": "foe", "when": "self:orcs", "add": -2},
        {"to": "attack", "whose": "foe", "when": "foe:orcs", "add": -4},
    )
    bout = fight([dread], A, holding(ORC, "Gift"))
    swing(bout, "Orc")
    assert str(bout.question.ask.level) == "5 club − 5 club + 2 Gift = 2"
    bout.answer(PARRIED)
    # Only Dodge is left to A, at 3.
    bout.open_attack("A", "chest")
    assert str(bout.question.ask.level) == "3 dodge − 5 club = −2"


@pytest.mark.parametrize(("stacks", "level"), [(False, -3), (True, -6)])
def test_a_trait_counts_once_at_its_highest_level_unless_it_stacks(fight, stacks, level):
    trait, entry = gift({"to": "attack", "add": "level"}, params={"level": 1}, stacks=stacks), A
    for held in (1, 3, 2):
        entry = holding(entry, "Gift", level=held)
    assert swing(fight([trait], entry, B)) == level


def test_a_weaker_dose_waits_with_its_own_clock(fight):
    doses = [{"apply": weakening(-1), "rounds": 2}, {"apply": weakening(-3), "rounds": 0}]
    bout = fight([on("start", *doses)], holding(A, "Gift"), B)
    seen = []
    for _ in range(4):
        seen.append(skill(bout, "A"))
        bout.new_round()
    assert seen == [2, 4, 4, 5]


@pytest.mark.parametrize(("stacks", "left"), [(False, 4), (True, 2)])
def test_doses_of_a_trait_that_is_held_anyway(fight, stacks, left):
    traits = [weakening(stacks=stacks), on("start", {"apply": "weak"}, {"apply": "weak"})]
    assert skill(fight(traits, holding(A, "Gift", "Weak"), B), "A") == left


def test_the_gms_judgement_is_a_toggle(fight):
    bout = fight([gift({"to": "attack", "ask": "From above", "add": 2})], holding(A, "Gift"), B)
    assert swing(bout) == 0
    bout.answer({toggles(bout)["Gift (From above)"]: "on"})
    assert bout.level == -2


def test_a_cost_is_paid_once_and_only_with_the_roll(fight):
    trait = gift({"to": "attack", "cost": {"wyrd": 2}, "usual": True, "add": 1})
    bout = fight([trait], holding({**A, "wyrd": 3}, "Gift"), B)
    assert (swing(bout), bout.campaign.world.sheet("A").wyrd) == (-1, 3)
    bout.answer(1)
    assert bout["A"].sheet.wyrd == 1
    bout.new_round()
    assert (swing(bout), toggles(bout)) == (0, {})


def test_two_toggles_cannot_spend_the_same_points(fight):
    change = {"to": "attack", "cost": {"wyrd": 2}, "usual": True}
    trait = gift({**change, "add": 1}, {**change, "add": 2})
    assert swing(fight([trait], holding({**A, "wyrd": 3}, "Gift"), B)) == -1


def test_a_second_roll_in_one_action_has_its_own_toggle(fight):
    luck = gift({"to": "any", "cost": {"wyrd": 1}, "add": 1})
    after = on("attacked", {"test": "wit", "who": "self"}, name="Dizzy")
    bout = fight([luck, after], holding({**A, "wyrd": 4}, "Gift", "Dizzy"), B)
    swing(bout)
    bout.answer({toggles(bout)["Gift"]: "on"}, 1)
    # Difficulty 6, less Wit 3.
    assert bout.level == 3
    bout.answer(1)
    assert bout["A"].sheet.wyrd == 3


def test_each_toggle_of_an_applied_trait_is_its_own(fight):
    changes = [{"to": "attack", "ask": why, "add": add} for why, add in (("Up", 1), ("On", 2))]
    bout = fight([on("start", {"apply": {"changes": changes}})], holding(A, "Gift"), B)
    swing(bout)
    bout.answer({toggles(bout)["gift (On)"]: "on"})
    assert bout.level == -2


@pytest.mark.parametrize(
    ("event", "whose", "face", "fires"),
    [
        ("attacked", "own", PARRIED, True),
        ("hit", "own", PARRIED, False),
        ("hit", "own", HIT, True),
        ("hit", "foe", HIT, False),
    ],
)
def test_a_reaction_follows_its_event(fight, event, whose, face, fires):
    bout = fight([on(event, {"apply": weakening()}, whose=whose)], holding(A, "Gift"), B)
    bout.attack("B", "chest", "Club", face)
    assert (skill(bout, "A"), skill(bout, "B")) == (5, 4 if fires else 5)


def test_harm_from_a_step_sets_off_nothing(fight):
    thorns = on("hit", {"harm": 1}, whose="foe")
    bout = fight([thorns], holding(A, "Gift"), holding(B, "Gift"))
    bout.attack("B", "chest", "Club", HIT, 50)
    assert bout.wounds("A") == bout.wounds("B") == [("chest", "crush", "minor")]


def test_a_holding_reacts_once_for_an_action_and_a_target(fight, monkeypatch):
    def flurry(self, table):
        for target in ("B", "Orc", "B"):
            react(table, "hit", table.character("A"), table.character(target))

    monkeypatch.setattr(Miss, "run", flurry)
    sap = on("hit", {"drain": 1, "pool": "wyrd"})
    bout = fight([sap], holding(A, "Gift"), {**B, "wyrd": 4}, {**ORC, "wyrd": 4})
    for left in (3, 2):
        bout.play(Miss(who="A"))
        assert [bout[name].sheet.wyrd for name in ("B", "Orc")] == [left, left]


def test_what_is_applied_keeps_its_givers_amounts_and_parameters(fight):
    curse = {"changes": [{"to": "attack", "when": "foe:$bane", "add": "wit"}]}
    trait = {**on("start", {"apply": curse, "who": "allies"}), "params": {"bane": []}}
    giver = holding(armed("C", {"Great axe": 0}, wit=2), "Gift", bane=["orcs"])
    assert swing(fight([trait], A, giver, ORC), "Orc") == -2


def test_a_trait_lifts_another(fight):
    traits = [weakening(), on("start", {"apply": "weak"}, name="Ill"), on("hit", {"lift": "weak"})]
    bout = fight(traits, holding(A, "Gift"), holding(B, "Ill"))
    assert skill(bout, "B") == 4
    bout.attack("B", "chest", "Club", HIT)
    assert skill(bout, "B") == 5


def test_a_trait_lifts_itself_from_whoever_holds_it(fight):
    once = {**on("attacked", {"lift": "this"}, name="Weak"), **weakening()}
    bout = fight([once, on("start", {"apply": "weak"})], holding(A, "Gift"), B)
    assert swing(bout) == 1
    bout.answer(PARRIED)
    assert bout.effects("A") == []


@pytest.mark.parametrize("bound", [False, True])
def test_what_is_bound_ends_with_its_giver(fight, bound):
    aura = on("start", {"apply": weakening(bound=bound), "who": "foes"})
    bout = fight([aura], A, holding(B, "Gift"), ORC)
    bout.play(SetStanding(who="B", standing="fled"))
    assert bout.effects("A") == ["Weak"] * (not bound)


@pytest.mark.parametrize("lasting", [False, True])
def test_only_what_is_lasting_outlives_the_fight(fight, lasting):
    bout = fight([on("start", {"apply": weakening(lasting=lasting)})], holding(A, "Gift"), B)
    bout.play(EndFight())
    assert len(bout.campaign.world.state("A").effects) == lasting


def test_rounds_may_be_rolled_and_follow_the_one_under_way(fight):
    bout = fight([on("hit", {"apply": weakening(), "rounds": "1D4"})], holding(A, "Gift"), B)
    bout.attack("B", "chest", "Club", HIT, 2)
    seen = []
    for _ in range(3):
        bout.new_round()
        seen.append(skill(bout, "B"))
    assert seen == [4, 4, 5]


@pytest.mark.parametrize("applied", [False, True])
def test_a_trait_bars_whether_it_is_held_or_applied(fight, applied):
    traits = [{"name": "Meek", "bars": ["attack"]}, on("start", {"apply": "meek"})]
    bout = fight(traits, holding(A, "Gift" if applied else "Meek"), B)
    assert (bout["A"].barred("attack"), bout.due) == ("meek", "B Club")


def test_a_test_may_be_of_a_skill_that_the_holding_names(fight):
    trait = {**on("attacked", {"test": "$skill"}), "params": {"skill": "wit"}}
    bout = fight([trait], holding(A, "Gift", skill="Dodge"), B)
    bout.begin(Miss(who="A"))
    assert bout.question.title == "B tries Dodge: Feat level 3"


def test_a_secret_effect_counts_but_only_the_gm_reads_its_term(fight):
    bout = fight([], A, B)
    bout.play(AddCondition(who="A", name="Omen", scope="attack", modifier=-1, secret=True))
    bout.attack("B", "chest", "Club", PARRIED)
    assert "at level 1 = 5 club − 5 club + 1 omen" in bout.log
    assert "omen" not in told(bout).lower()
    seen = known_fight(bout.scene).scene.character("A")
    assert str(seen.attack_skill(seen.weapon("Club"))) == "5 club"


def test_what_a_hidden_giver_applies_is_secret_with_all_that_it_does(fight):
    leech = {**on("round_end", {"drain": 1, "pool": "wyrd"}, name="Weak"), **weakening()}
    aura = on("round_start", {"apply": "weak", "who": "foes"})
    bout = fight([leech, aura], {**A, "wyrd": 3}, B)
    bout.add(holding(ORC, "Gift"))
    bout.play(HideOrReveal(who="Orc"))
    bout.new_round()
    bout.new_round()
    assert (skill(bout, "A"), bout["A"].sheet.wyrd) == (4, 2)
    assert "weak" not in told(bout).lower()
    assert known_fight(bout.scene).scene.character("A").state.effects == ()


def test_a_reminder_stands_beside_its_roll(fight):
    notes = [{"at": "attack", "text": "It glows."}, {"at": "feat", "text": "It hums."}]
    bout = fight([{"name": "Gift", "reminders": notes}], holding(A, "Gift"), B)
    swing(bout)
    assert list(bout.run.table.reminders) == ["Gift: It glows."]


def test_a_use_logs_its_reminder_for_the_gm(fight):
    trait = {"name": "Gift", "use": {"who": "self"}, "reminders": [{"at": "use", "text": "Dark."}]}
    bout = fight([trait], holding(A, "Gift"), B)
    bout.play(UseTrait(who="A"), "0")
    assert ("Gift: Dark." in bout.log, "Dark." in told(bout)) == (True, False)


def test_an_unknown_trait_is_a_reminder_and_nothing_more(fight):
    bout = fight([], holding(A, "Lost lore"), B)
    assert swing(bout) == 0
    assert [text.partition(":")[0] for text in bout.run.table.reminders] == ["Lost lore"]
    bout.answer(PARRIED)
    assert (bout.wounds("A"), bout.wounds("B"), bout.effects("A")) == ([], [], [])
