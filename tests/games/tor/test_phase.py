"""The Fellowship Phase. Hild has Heart 7, Wits 2 and Hope 15."""

import pytest

from tests.games.tor.camp import Camp
from tests.games.tor.cast import hero
from tests.games.tor.test_company import awareness, pool, watched
from weregild.core.commands.board import AddCondition
from weregild.core.commands.downtime import PassTime, SetDate
from weregild.core.commands.encounters import EndFight, NewEncounter, Next, ResumeFight
from weregild.core.commands.party import EndNight
from weregild.core.commands.sheets import AddItem
from weregild.core.episodes.kinds import kind_of
from weregild.core.errors import Refusal
from weregild.core.state.reckoning import Reckoning, date_words
from weregild.core.text import DAY
from weregild.games.tor.rules.commands.company import SetCompany, SetEye, UsePool
from weregild.games.tor.rules.commands.experience import BuyRank
from weregild.games.tor.rules.commands.phase import SetPhase, StoreTreasure, Undertake
from weregild.games.tor.rules.company.record import company_of
from weregild.reports.chronicle.telling import Chronicler


class Rest(Camp):
    def prepare(self, **fields):
        self.campaign.perform(NewEncounter(kind="fellowship"), "")
        self.id = list(self.campaign.world.episodes())[-1]
        self.play(SetPhase(**fields))
        return self

    def start(self, *answers, **fields):
        return self.prepare(**fields).on(*answers)

    def on(self, *answers):
        self.play(Next(), *answers)
        return self

    def undertake(self, *answers, **fields):
        return self.start(**fields).on().on(*answers)

    def set_date(self, words):
        self.play(SetDate(date=Reckoning.of(self.campaign.world).read(words, None)))

    def allowed(self, *answers):
        return [o.id for o in self.peek(Next(), *answers).options if not o.forbidden]


def test_one_pass_gives_hope_lifts_shadow_rests_everyone_and_moves_the_calendar():
    rest = Rest(hero(), hero("Ivar", culture="Elves of Lindon"))
    rest.set_date("10 Astron 2965")
    rest.set("Hild", points=2, shadow=3, fatigue=9, endurance=5)
    rest.set("Ivar", shadow=3)
    rest.start(days=21, place="Bree").on("2", "keep")
    assert [(rest[n].points, rest[n].shadow) for n in ("Hild", "Ivar")] == [(9, 1), (15, 2)]
    rest.on("Gather Rumours").on()
    assert date_words(rest.campaign.world).startswith("1 Thrimidge 2965")
    hild = rest.campaign.scene().character("Hild")
    assert (hild.state.fatigue, hild.endurance, hild.state.activity) == (0, 25, "")
    rest.play(ResumeFight())
    rest.on()
    assert date_words(rest.campaign.world).startswith("1 Thrimidge 2965")
    assert rest.scene.episode.stage == "finished"


@pytest.mark.parametrize(
    ("first", "second"), [("Awe", "Awe"), ("Bows", "Bows"), ("Valour", "Wisdom")]
)
def test_a_phase_allows_one_rank_and_the_gm_may_overrule_it(first, second):
    rest = Rest(hero(skill_points=99, adventure_points=99)).start()
    for name in (first, "Scan", "Axes"):
        rest.play(BuyRank(who="Hild", name=name))
    again = BuyRank(who="Hild", name=second)
    assert "one Fellowship Phase allows" in rest.peek(again).title
    rest.play(EndFight())
    rest.id = ""
    assert "one Fellowship Phase allows" in rest.peek(again).title
    rest.start().play(again)
    rest.play(again, "yes")
    assert "Ruling:" in rest.log


@pytest.mark.parametrize("days", [6, 93])
def test_a_phase_lasts_from_a_week_to_a_season(days):
    assert "lasts 7 to 92 days" in Rest().prepare(days=days).peek(Next()).title


def test_yule_gives_wits_in_skill_points_all_hope_and_a_year():
    rest = Rest(hero(age=24), hero("Ivar", culture="Rangers", wits=4))
    rest.set_date("11 Foreyule 2965")
    rest.set("Ivar", points=0)
    rest.start()
    assert (rest.scene.episode.yule, rest.scene.episode.days) == (True, 21)
    with pytest.raises(Refusal, match="settled as the Phase starts"):
        rest.play(SetPhase(yule=False))
    rest.on().on("none", "none").on()
    assert [(h.hero.skill_points, h.hero.age) for h in rest.scene.members()] == [(2, 25), (4, 0)]
    assert rest["Ivar"].points == 13
    assert "a year older: Hild (25), Ivar." in rest.log
    assert date_words(rest.campaign.world).startswith("2 Yule 2966")


def test_with_no_date_every_third_phase_is_taken_for_yule():
    rest, yules = Rest(), []
    rest.play(SetDate(date=None))
    for _ in range(4):
        yules.append(rest.start().scene.episode.yule)
        rest.play(EndFight())
    assert yules == [False, False, True, False]


def test_a_calling_makes_one_undertaking_free_and_none_is_done_twice():
    rest = Rest(hero(calling="Captain"), hero("Ivar", calling="scholar")).start().on()
    assert rest.allowed() == ["Ponder Maps", "Strengthen Fellowship", "none"]
    others = ["Gather Rumours", "Strengthen Fellowship", "Study Magical Items", "Write a Song"]
    assert rest.allowed("Ponder Maps") == [*others, "none"]
    rest.on("Ponder Maps", "Strengthen Fellowship")
    assert "has had all its undertakings" in rest.peek(Undertake()).title
    rest.play(Undertake(), "yes", "Write a Song", "council")
    assert [(s.name, s.venture) for s in company_of(rest.scene).songs] == [("Lay 1", "council")]


def test_what_lasts_until_the_next_phase_ends_as_it_begins():
    rest = watched(Rest(hero(calling="Captain")))
    rest.play(SetCompany(patron="Bilbo", songs=[{"name": "The Road", "sung": True}]))
    rest.undertake("Strengthen Fellowship", "Meet Patron").on()
    rest.id = ""
    assert (pool(rest), company_of(rest.scene).songs[0].sung) == ((5, 5), False)
    rest.play(SetEye(awareness=9))
    rest.start()
    assert (pool(rest), awareness(rest)) == ((3, 3), 0)


def test_the_pool_refills_when_the_night_ends(camp):
    camp.set("Hild", points=1)
    camp.play(UsePool(hope=[{"who": "Hild", "points": 2}]))
    camp.play(EndNight(company=camp.company))
    assert pool(camp) == (2, 2)


def test_at_yule_each_hero_has_an_undertaking_and_those_of_yule_may_repeat():
    rich = {"adventure_points": 7, "treasure": 20, "heir": 12, "features": "Bold, proud"}
    rest = Rest(*(hero(name, **rich) for name in ("Hild", "Ivar", "Jora", "Kell")))
    for name in ("Hild", "Ivar"):
        rest.set(name, scars=2)
    rest.start(yule=True).on()
    assert "Heal Scars" not in rest.allowed("Heal Scars", "Heal Scars")
    rest.on("Heal Scars", "Heal Scars", "Raise an Heir", 5, "Recount a Story", "Bold")
    hild, ivar, jora, kell = rest.scene.members()
    assert [(h.state.scars, h.hero.adventure_points) for h in (hild, ivar)] == [(1, 2)] * 2
    assert (jora.hero.heir, jora.hero.adventure_points, jora.coins) == (17, 2, 15)
    assert "The heir can be played. One heirloom" in rest.log
    assert (kell.hero.features, kell.hero.owed) == ("proud", ("Distinctive Feature",))


def test_the_treasury_trades_rewards_for_as_many_woken_qualities():
    axe = {"name": "Axe", "make": "Dwarven", "traits": ["cleaving", "grievous", "fell", "keen"]}
    sword = {"name": "Sword", "traits": ["keen", "fell"]}
    rest = Rest(hero(weapons=[sword, axe])).undertake("Visit the Treasury")
    assert [(len(w.traits), w.awake) for w in rest["Hild"].hero.weapons] == [(0, 1), (4, 3)]


@pytest.mark.parametrize(("choice", "after"), [("madness", (0, False)), ("retire", (15, True))])
def test_shadow_at_its_maximum_is_reckoned_with_first(choice, after):
    rest = Rest()
    rest.set("Hild", shadow=15)
    rest.start(choice)
    assert (rest["Hild"].shadow, rest["Hild"].sheet.archived) == after


def test_the_fatigue_of_its_nights_is_told_once():
    rest = Rest(hero())
    rest.set("Hild", fatigue=9)
    rest.undertake("none", days=7).on()
    told = [line.facts for line in rest.lines if line.event in ("rested", "loses_fatigue")]
    assert [(facts["points"], facts["left"]) for facts in told] == [(7, 2)]
    assert rest.campaign.scene().character("Hild").state.fatigue == 2


def test_the_gms_condition_can_last_until_the_next_phase():
    rest = Rest(hero())
    for name, until in (("Cursed", "fellowship"), ("Lame", "")):
        rest.play(AddCondition(who="Hild", name=name, until=until, remembered=True))
    rest.play(PassTime(company=rest.company, seconds=90 * DAY))
    assert [effect.label for effect in rest.prepare()["Hild"].state.effects] == ["Cursed", "Lame"]
    assert [effect.label for effect in rest.on()["Hild"].state.effects] == ["Lame"]


def test_everyone_leaves_their_treasure_at_home_at_once():
    rest = Rest(hero(treasure=14), hero("Ivar", treasure=3)).start()
    rest.play(StoreTreasure())
    assert [(rest[n].coins, rest[n].burden.value) for n in ("Hild", "Ivar")] == [(14, 8), (3, 8)]


def test_the_log_and_the_chronicle_name_what_was_picked():
    rest = Rest(hero(adventure_points=16, valour=1, wisdom=1)).start(yule=True)
    for rank, path, name in (
        ("Wisdom", ("traits",), "Confidence"),
        ("Valour", ("hero", "weapons", 0, "traits"), "Keen"),
    ):
        rest.campaign.perform(BuyRank(who="Hild", name=rank), rest.id)
        while rest.run:
            rest.answer("yes")
        holding = {"name": name, "trait": name.lower()}
        rest.campaign.perform(AddItem(who="Hild", path=path, value=holding), "")
    chronicler = Chronicler(rest.campaign.world)
    told = " ".join(map(str, chronicler.tell(chronicler.keys[0]).paragraphs))
    for words in ("Hild takes the Virtue Confidence.", "Hild takes the Reward Keen (Sword)."):
        assert words in rest.log
        assert words in told
    assert "Yule for" not in told


def test_a_rank_that_is_bought_is_not_a_heros_part_in_the_phase():
    rest = Rest(hero(skill_points=99)).start()
    rest.play(BuyRank(who="Hild", name="Awe"))
    assert kind_of(rest.scene).role(rest.scene, rest["Hild"]) == ""
