"""What this game puts on the summary, and what it keeps from the players."""

import html
import re

import pytest

from tests.games.brp.cast import BEREGAR, ITHILWEN, ORC, Camp, like
from weregild.core.asking.questions import Answer
from weregild.core.commands.board import EndEffect, HideOrReveal
from weregild.core.commands.encounters import EndFight, ResumeFight
from weregild.core.commands.house_rules import SetRules
from weregild.core.text import plain
from weregild.core.views.card_text import card_text
from weregild.core.views.secrecy import known_fight
from weregild.games.brp.rules.commands.care import Tend
from weregild.games.brp.rules.commands.declarations import Ambush, Declare
from weregild.games.brp.rules.commands.hazards import Disease, Fall, Poison
from weregild.reports.chat import chat_summary
from weregild.reports.sheet import character_sheet
from weregild.ui.printing.document import encounter_report

# On the Major Wounds table.
HAND = 80


def printed(fight, heading="", *, players=False):
    sections = encounter_report(fight.campaign, fight.id, players=players).sections
    rows = [row for section in sections if heading in section.heading for row in section.rows]
    return [" ".join(html.unescape(re.sub("<[^>]*>", " ", row)).split()) for row in rows]


def text(fight, heading="", **copy):
    return " ".join(printed(fight, heading, **copy))


def test_a_masters_further_turns_give_only_their_place_and_chance(muster):
    fight = muster(ITHILWEN, ORC)
    fight.next()
    fight.play(Declare(who="Ithilwen", intent="3 attacks", attacks=3))
    fight.next(10, 9)
    first, _, second, third = printed(fight, "ORDER")
    assert "Longsword 92 / 90" in first
    assert second == "8 Ithilwen 2nd: Longsword 72, 1D10+1+1D4"
    assert third == "3 Ithilwen 3rd: Longsword 52, 1D10+1+1D4"
    fight.next()
    assert re.findall(r"[a-z]: Longsword (\d+)", text(fight, "ORDER")) == ["92", "72"]


def test_a_called_shot_explains_its_halving_but_a_foes_is_not_given_away(muster):
    fight = muster(BEREGAR, like(ORC, weapons=[{"name": "Scimitar", "attack": 94, "parry": 90}]))
    fight.next()
    fight.play(Declare(who="Beregar", intent="Aim", aim="break"))
    fight.play(Declare(who="Orc", intent="Trick", aim="disarm", attacks=2))
    fight.next(9, 10)
    assert "Longsword 30 / 60" in text(fight)
    for words in ("Called shot to disarm", "Trick", "Scimitar 47", "Scimitar 74"):
        assert words in text(fight)
        assert words not in text(fight, players=True)
    assert "Called shot to break an object" in text(fight, players=True)


@pytest.mark.parametrize(
    ("section", "changes", "was", "now"),
    [
        ("switches", {"critical_doubles": "weapon and bonus"}, "dice doubled", "and bonus doubled"),
        ("switches", {"minor_wounds_count": "by wound"}, "Every 4 points", "Each unhealed"),
        ("switches", {"second_major_kills": "in one fight"}, "has healed", "the same fight"),
        ("constants", {"further_attack": -10}, "ripostes, −20", "ripostes, −10"),
    ],
)
def test_the_reminders_follow_the_house_rules(fight, section, changes, was, now):
    before = text(fight, "BY HAND")
    fight.campaign.perform(SetRules(changes={section: changes}))
    after = text(fight, "BY HAND")
    assert (was in before, now in before, was in after, now in after) == (True, False, False, True)


def test_the_reminders_name_only_the_optional_rules_in_use(fight):
    words = ("Near Death", "Gruesome", "unless the chance", "lowest DEX", "prone")
    assert [word for word in words if word in text(fight, "BY HAND")] == ["prone"]
    fight.switch(
        near_death=True,
        gruesome_injuries=True,
        mishaps_at_any_skill=False,
        declaration="lowest DEX first",
        attack_modifiers=False,
    )
    assert [word for word in words if word in text(fight, "BY HAND")] == list(words[:-1])


def test_a_secret_poison_stays_secret_through_botched_care_and_its_onset(fight):
    poison = Poison(victims=("Beregar",), name="Cobra", potency=16, onset=1, unit="rounds")
    fight.play(poison)
    assert "Cobra" in text(fight)
    assert not re.search("cobra|poison", text(fight, players=True), re.IGNORECASE)
    fight.play(Tend(who="Beregar"), "Beregar Healing", 100)
    fight.end_round()
    fight.end_round(56)
    assert "−8, poison" in text(fight)
    assert not re.search("cobra|poison|healing|breath", text(fight, players=True), re.IGNORECASE)


def test_a_secret_disease_is_not_named_even_by_a_ruling(fight):
    fight.play(Disease(victims=("Beregar",), name="Plague", virulence=15, secret=True), 50)
    fight.play(EndEffect(who="Beregar", index=0, falls_due=True), Answer((5,), "1D3", ruled=True))
    assert "loses 5 hit points to plague" in text(fight)
    assert "plague" not in text(fight, players=True).lower()


def test_a_hidden_foe_leaves_no_trace_but_the_harm_that_it_does(muster):
    fight = muster(BEREGAR, like(ORC, name="Lurker", skills={"Ambush": 45}))
    fight.play(HideOrReveal(who="Lurker"))
    fight.play(Ambush(who="Lurker", watchers=("Beregar",)), 90, 45, 1)
    fight.play(Fall(victims=("Lurker",), feet=5))
    fight.start(5).attack("Lurker", {"weapon": "Shortbow"}, "Beregar", 4, 2, 80)
    copy = text(fight, players=True)
    assert "takes" not in copy
    assert ("right hand lost" in copy, "Lurker’s shortbow" in text(fight)) == (True, True)
    assert not re.search("Lurker|shortbow[ ,]|too little|POW", copy)


def test_the_day_in_which_a_limb_can_be_saved_is_on_the_summary_and_the_sheet(fight):
    fight.wound("Beregar", 8, HAND)
    assert "Beregar is maimed for good: right hand lost" in text(fight, "COMING DUE")
    sheet = character_sheet(fight.campaign.world, "Beregar")
    assert "Healing could save the limb" in " ".join(r for s in sheet.sections for r in s.rows)


def test_a_foes_penalty_would_give_its_hit_points_away(fight):
    fight.wound("Orc", 4)
    fight.wound("Beregar", 4)
    assert (text(fight).count("Hurt −5"), text(fight, players=True).count("Hurt −5")) == (2, 1)


def test_a_finished_fight_shows_nothing_of_its_last_round_until_it_is_taken_up(muster):
    fight = muster(BEREGAR, ORC)
    fight.next()
    fight.play(Declare(who="Beregar", intent="Trick", aim="disarm"))
    fight.next(1, 10)
    fight.attack("Orc", "Beregar", 30, "parry Longsword", 50)
    leavings = ("Trick", "Parried once", "Called shot", "Longsword 30")
    fight.play(EndFight())
    assert [words for words in leavings if words in text(fight)] == []
    assert (
        plain(card_text(fight.scene.game).arms(fight.scene, fight["Beregar"]))
        == "Longsword 60 / 60"
    )
    fight.play(ResumeFight())
    assert [words for words in leavings if words not in text(fight, "ORDER")] == []


def test_a_heros_sheet_has_a_box_for_each_experience_tick(fight):
    fight.attack("Beregar", "Orc", 50, "parry Scimitar", 20)
    hero, foe = (
        " ".join(r for s in character_sheet(fight.campaign.world, who).sections for r in s.rows)
        for who in ("Beregar", "Orc")
    )
    assert (hero.count("☒ 60"), hero.count("☐ 60"), "☐ See" in hero) == (1, 1, True)
    assert "☐ See" not in foe


@pytest.mark.parametrize("afterwards", [False, True])
def test_a_saved_limb_is_no_lasting_injury_even_if_saved_after_the_fight(muster, afterwards):
    fight = muster(BEREGAR, like(ITHILWEN, skills={"Healing": 60}), ORC).start(9, 7, 5)

    def papers():
        return [text(fight), text(fight, players=True), chat_summary(known_fight(fight.scene))]

    fight.wound("Beregar", 8, HAND)
    assert all("lasting" in paper.lower() for paper in papers())
    if afterwards:
        fight.play(EndFight())
    where = Camp(fight.campaign) if afterwards else fight
    where.play(Tend(who="Beregar", ailment="limb 0"), "Ithilwen Healing", 50)
    assert all("A scar" in paper and "lasting" not in paper.lower() for paper in papers())
