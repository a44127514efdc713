"""Summaries of fights: what each says, and how many pages it takes."""

import shutil
from pathlib import Path
from random import Random

import pytest
from pypdf import PdfReader

from tests.benchmarks.campaigns import act
from tests.games.brp.cast import BEREGAR, ITHILWEN, ORC, Skirmish, like
from tests.games.fall import cast as fall
from tests.reports.battles import begin, go_on, play, prepare
from tests.ui.paper import pages_of, smallest_type, words_of
from weregild.core.analysis.forecast import Forecaster
from weregild.core.analysis.lineup import line_up
from weregild.core.asking.log import Line
from weregild.core.commands.board import AddCondition, SetStanding
from weregild.core.commands.chronicle import WriteLine
from weregild.core.commands.combatants import AddFromTemplate
from weregild.core.commands.encounters import EndFight, WriteEncounter
from weregild.core.commands.endeavours import SetTerms
from weregild.core.commands.loot import AddLoot
from weregild.core.commands.sheets import SetField
from weregild.core.text import Span, plain
from weregild.core.views.deeds import deeds
from weregild.games.fall.rules.commands.care import Hurt
from weregild.games.tor.rules.commands.journey import PlanJourney
from weregild.reports.chat import LONGEST
from weregild.reports.chronicle.copies import night_report
from weregild.reports.handout import boxes
from weregild.reports.known import heroes
from weregild.reports.pieces import Track, short_names
from weregild.reports.report import Report, Section
from weregild.reports.summary.account import Options
from weregild.reports.summary.story import names_in_brief
from weregild.service.kept_forecast import as_bookmark
from weregild.ui.printing.document import chronicler, encounter_report, encounter_text, write_pdf

every_game = pytest.mark.parametrize("game", ["brp", "tor", "fall"])


@pytest.fixture
def game():
    return "tor"


@pytest.fixture
def campaign(game, campaign_file, open_campaign):
    opened = open_campaign(campaign_file(game, sample=True))
    opened.thrower.otherwise = Random(1)
    return opened


@pytest.fixture
def pages(qapp, tmp_path):
    """How many the GM's copy takes on A4 and on Letter."""

    def pages(campaign, fight):
        report, counts = encounter_report(campaign, fight, players=False), []
        for paper in ("a4", "letter"):
            write_pdf(report, tmp_path / "out.pdf", paper)
            counts.append(len(PdfReader(tmp_path / "out.pdf").pages))
            assert smallest_type(tmp_path / "out.pdf") >= 8
        return counts

    return pages


def rows(campaign, fight, heading="", *, players=False, **options):
    report = encounter_report(campaign, fight, players=players, options=Options(**options))
    return [words_of(row) for s in report.sections if heading in s.heading for row in s.rows]


@every_game
def test_four_against_eight_for_three_rounds_takes_two_pages_and_then_one(campaign, pages):
    fight = prepare(campaign)
    campaign.perform(WriteEncounter(field="tactics", text="They flee at dawn."), fight)
    assert max(pages(campaign, fight)) <= 2
    play(campaign, fight, 3, seed=5)
    scene = campaign.scene(fight)
    assert (len(scene.members()), scene.round) == (12, 4)
    assert max(pages(campaign, fight)) <= 2
    campaign.perform(EndFight(), fight)
    assert pages(campaign, fight) == [1, 1]
    assert not any("☐☐" in row.replace("\N{WORD JOINER}", "") for row in rows(campaign, fight))


@every_game
def test_a_fight_of_format_0001_fits_one_page(game, open_campaign, tmp_path, pages):
    old = Path(__file__).parents[1] / "formats" / "0001" / f"{game}.weregild"
    campaign = open_campaign(Path(shutil.copy(old, tmp_path)))
    fight = next(iter(campaign.world.episodes()))
    assert pages(campaign, fight) == [1, 1]
    told = rows(campaign, fight)
    wanted = {
        "brp": "Ithilwen Hits Orc 2 with longsword −12, no hit points left, dies",
        "tor": "Bróin Hits Ditch orc 1 with long-hafted axe −13, slain",
        "fall": "Aldric Slashes at Hunter’s head mortal wound to the head, dies",
    }
    assert wanted[game] in told
    assert not any(word in row for row in told for word in ("→", " against 1", " at level "))


def test_in_format_0001_a_riposte_has_its_own_row_and_a_parried_blow_is_in_vain():
    def action(*sentences):
        parts = (sentence.split("|") for sentence in sentences)
        return [
            Line("f", 1, tuple(Span(t, "plain" if n % 2 else "strong") for n, t in enumerate(own)))
            for own in parts
        ]

    log = [
        action(
            "Orc| hits |Beregar| with scimitar.",
            "Beregar| parries with longsword.",
            "Beregar| ripostes and hits |Orc| with longsword.",
            "Orc| takes 4: a minor wound.",
        ),
        action("Bandit| slashes at |Wren|’s chest.", "Wren| barely dodges, and is driven back."),
    ]
    assert [(d.who, d.does, plain(d.told()), d.in_vain) for d in deeds(log)] == [
        ("Orc", "Scimitar at Beregar", "parried", True),
        ("Beregar", "Ripostes and hits Orc with longsword", "−4", False),
        ("Bandit", "Slashes at Wren", "barely dodged", True),
    ]


@pytest.fixture
def won(qapp, campaign_file, open_campaign):
    """Three orcs miss, Beregar takes 4 and kills one, and the other two run."""
    orcs = [like(ORC, name=f"Orc {number}") for number in (1, 2, 3, 4)]
    fight = Skirmish(open_campaign(campaign_file()), BEREGAR, *orcs).start(1, 10, 9, 8, 7)
    for orc in ("Orc 1", "Orc 2", "Orc 3"):
        fight.attack(orc, "Beregar", 80)
    fight.attack("Orc 4", "Beregar", 30, "none", 6)
    fight.attack("Beregar", "Orc 1", 30, "none", 15, "dies")
    fight.play(WriteLine(text="A horn sounds."))
    fight.play(AddLoot(kind="plain", name="A bone whistle"))
    for orc in ("Orc 2", "Orc 3", "Orc 4"):
        fight.play(SetStanding(who=orc, standing="fled"))
    fight.play(EndFight())
    return fight


def test_a_finished_fight_says_who_won_and_what_it_cost(won):
    told = rows(won.campaign, won.id)
    # Armour stops 2 of each blow.
    for wanted in (
        "The party won in 1 round. Orc 1 was slain and three others fled. "
        "The hardest blow was Beregar’s, for 13.",
        "Beregar 15 → 11 13 4 Minor wound (4 points); Hurt −5",
        "1 Orc 1–3 Scimitar at Beregar all miss",
        "Orc 4 Scimitar at Beregar −4 30 against 45",
        "Beregar Longsword at Orc 1 −13, dead 30 against 55",
        "2 A horn sounds.",
        "Orc 2–4: each flees",
    ):
        assert wanted in told
    fates = " ".join(rows(won.campaign, won.id, "THE FOES"))
    for wanted in ("Dead Orc 1", "Fled Orc 2–4", "Beregar heals 1D3", "Found: A bone whistle"):
        assert wanted in fates


def test_the_dice_and_the_log_can_be_left_out_and_the_players_never_get_dice(won):
    def has(words, **copy):
        return words in " ".join(rows(won.campaign, won.id, **copy))

    assert (has("against"), has("against", dice=False), has("Longsword at", dice=False)) == (
        True,
        False,
        True,
    )
    assert (has("Longsword at", log=False), has("won in", log=False)) == (False, True)
    assert [has(words, players=True) for words in ("against", "whistle", "−13")] == [0, 0, 1]


def test_the_chat_text_says_who_struck(won):
    assert encounter_text(won.campaign, won.id).splitlines() == [
        "The ford",
        "The party won in 1 round. Orc 1 was slain and three others fled. "
        "The hardest blow was Beregar’s, for 13.",
        "",
        "Round 1: Orc 4 hits Beregar for 4. Beregar hits Orc 1 for 13: dead.",
        "Round 2: A horn sounds. Orc 2–4: each flees.",
        "",
        "Beregar: 11 of 15. Minor wound (4 points); Hurt −5.",
    ]


def test_a_long_fight_is_cut_down_to_one_message(campaign):
    fight = prepare(campaign, {"ditch-orc": 9, "reed-archer": 4}, party=7)
    play(campaign, fight, 10)
    text = encounter_text(campaign, fight)
    assert len(text) <= LONGEST
    assert (": slain." in text, "Foes dead: Ditch orc" in text) == (True, True)
    for _ in range(30):
        campaign.perform(WriteLine(text="The marsh is silent, and nobody moves. " * 3), fight)
    campaign.perform(WriteLine(text="Dawn."), fight)
    text = encounter_text(campaign, fight)
    assert (len(text) <= LONGEST, "…\n" in text, "Dawn.\n" in text) == (True, True, True)


def test_one_who_comes_late_is_measured_from_then(qapp, campaign_file, open_campaign):
    fight = Skirmish(open_campaign(campaign_file()), BEREGAR, ORC)
    fight.next()
    fight.add(ITHILWEN)
    fight.wound("Ithilwen", 2)
    fight.play(EndFight())
    assert rows(fight.campaign, fight.id, "THE PARTY")[1].startswith("Ithilwen 15 → 13")


def test_a_dropped_weapon_has_no_turn_and_a_slow_death_is_told(qapp, campaign_file, open_campaign):
    fight = fall.Bout(open_campaign(campaign_file("fall")), fall.A, fall.B).start()
    fight.campaign.thrower.otherwise = Random(1)

    def turns():
        return [row.split(" Minor")[0] for row in rows(fight.campaign, fight.id, "ORDER")]

    assert turns() == ["9 ▸ A", "7 B", "5 A Medium shield", "5 B Medium shield"]
    act(fight.campaign, fight.id, wound("B", "left hand", "serious"))
    assert (len(turns()), "5 B Medium shield" in turns()) == (3, False)
    act(fight.campaign, fight.id, wound("A", "abdomen", "mortal"))
    fight.play(EndFight())
    assert "A is dying." in encounter_text(fight.campaign, fight.id)


def wound(who, area, severity):
    return Hurt(who=who, area=area, damage_type="slash", severity=severity)


def test_a_prepared_fight_has_a_block_for_each_kind_and_each_ability_once(qapp, campaign):
    fight = prepare(campaign)
    campaign.perform(SetField(who=heroes(campaign.world)[0], path=("notes",), value="Born in Dale"))
    whole = " ".join(rows(campaign, fight))
    shared, *each = rows(campaign, fight, "DITCH ORC × 5")
    assert shared.startswith("Rusty hook 2d (4/14, Seize) Parry +1 · Armour 1d · Level 3")
    assert [row.count("☐") for row in each] == [13 + 3] * 5
    assert [row.split()[0] for row in rows(campaign, fight, "TRAITS")].count("Craven") == 1
    assert whole.count("Drags down whoever") == 1
    assert "Keen, pierces on 9" in whole
    assert "Born in" not in whole


def test_a_forecast_is_printed_until_the_fight_changes(qapp, campaign):
    fight = prepare(campaign, {"ditch-orc": 1})
    lineup = line_up(campaign.world, fight)
    assert rows(campaign, fight, "FORECAST") == []
    campaign.set_bookmark(
        *as_bookmark(lineup, Forecaster(campaign.game, lineup, 0).play(range(30)))
    )
    campaign.perform(WriteEncounter(field="tactics", text="Alone."), fight)
    assert rows(campaign, fight, "FORECAST")[-1].startswith("The party wins >99%")
    assert rows(campaign, fight, "FORECAST", players=True) == []
    campaign.perform(AddFromTemplate(template="bestiary-bog-brute"), fight)
    assert rows(campaign, fight, "FORECAST") == []


def test_a_condition_in_play_is_explained_once(qapp, campaign):
    fight = campaign.current_encounter
    scope = next(iter(campaign.game.words.scopes))
    for one in campaign.scene(fight).members()[:2]:
        campaign.perform(AddCondition(who=one.id, name="Mud", scope=scope, modifier=-1), fight)
    assert sum(row.startswith("Mud") for row in rows(campaign, fight, "TRAITS")) == 1


def test_a_journey_a_council_and_their_night_have_pages(campaign, pages):
    def told(episode, **copy):
        return " ".join(rows(campaign, episode, **copy)).replace("\N{WORD JOINER}", "")

    campaign.perform(EndFight(), campaign.current_encounter)
    road = begin(campaign, "journey", "To the ford")
    campaign.perform(PlanJourney(route="7 wild road, 1 dark peril 2, 10 wild"), road)
    assert "1–7 ☐☐☐☐☐ ☐☐ Wild Land, road" in told(road)
    assert "Eye Terrible Misfortune On a failure, the hero is Wounded" in told(road)
    assert ("Perilous" in told(road), "Perilous" in told(road, players=True)) == (True, False)
    go_on(campaign, road)
    assert len(campaign.world.episode(road).stops) >= 7
    assert pages(campaign, road) == [1, 1]
    assert "everyone +2 Fatigue" in told(road)
    assert all(words in told(road) for words in ("Arrived after", "Guide", "Rolls Travel", "0 → "))
    council = begin(campaign, "council", "An audience")
    campaign.perform(SetTerms(terms={"needed": 9}), council)
    assert "☐☐☐☐☐ ☐☐☐☐ 0 of 9 successes" in told(council)
    go_on(campaign, council)
    assert ("of 9" in told(council), "of 9" in told(council, players=True)) == (True, False)
    assert "of 9" not in encounter_text(campaign, council)
    nights = chronicler(campaign, players=False)
    night = night_report(campaign.game, nights.tell(nights.keys[-1]), players=False)
    assert words_of(night.sections[1].rows[0]) == "A fight, a journey and a council."
    assert words_of(night.sections[0].rows[0]).endswith("Loremaster’s copy")


@pytest.mark.parametrize(
    ("track", "marks"),
    [
        (Track("", 5, 7), "☒☒☐☐☐ ☐☐"),
        (Track("", 1, 2, rising=True), "☒☐"),
        (Track("", 54, 65), "☒☒☐☐☐ ☐☐☐☐☐ ☐☐☐ (5 a box)"),
    ],
)
def test_boxes_come_in_fives(track, marks):
    assert boxes(track).replace("\N{WORD JOINER}", "") == marks


def test_a_row_or_a_card_taller_than_a_page_flows_on_at_its_full_size(qapp, tmp_path):
    words = [f"w{number}" for number in range(3000)]
    tall = f"<table><tr><td>Notes</td><td>{' '.join(words)}</td></tr></table>"
    for report in (Report("T", [Section("Head", ("First", tall))]), Report("T", cards=[tall])):
        write_pdf(report, tmp_path / "out.pdf", "a4")
        pages = [
            [w for w in page.split() if w[0] == "w"] for page in pages_of(tmp_path / "out.pdf")
        ]
        assert all(pages)
        assert len(pages) > 1
        assert list(dict.fromkeys(word for page in pages for word in page)) == words
        assert smallest_type(tmp_path / "out.pdf") >= 8


def test_long_names_are_cut_down_and_no_two_come_out_alike():
    wanted = {
        "Beregond son of Baranor": "Beregond",
        "Hild": "Hild",
        "Hild of the Seven Rivers": "Hild of the Seven…",
        "Uruk of the Misty Mountains 1": "Uruk… Mountains 1",
        "Uruk of the Misty Marshes 1": "Uruk… Marshes 1",
    }
    assert short_names(wanted) == wanted


def test_those_who_arrive_together_share_a_sentence(qapp, campaign):
    fight = campaign.current_encounter
    campaign.perform(AddFromTemplate(template="bestiary-reed-archer", count=2), fight)
    campaign.perform(EndFight(), fight)
    assert rows(campaign, fight, "ROUND")[-1].endswith("Reed archer 1 and Reed archer 2 arrive")


def test_names_of_one_kind_are_run_together():
    names = ["Orc 1", "Orc 2", "Orc 3", "Orc 5", "Orc chief", "Wolf", "Wolf 2"]
    assert names_in_brief(names) == "Orc 1–3, 5, Orc chief, Wolf, Wolf 2"
