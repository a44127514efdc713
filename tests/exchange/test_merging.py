"""Importing over a character that the campaign has."""

import json
from base64 import b64decode
from functools import partial

import pytest

from tests.games.brp.cast import BEREGAR, ORC, SCAR, Skirmish, like
from weregild.core.commands.characters import ImportSheets, Incoming
from weregild.core.commands.sheets import SetField
from weregild.core.errors import Refusal
from weregild.core.registry import GAMES
from weregild.core.state.differences import value_at
from weregild.exchange.character_json import export_json
from weregild.exchange.importing import Import
from weregild.exchange.roster.spreadsheet import write_csv
from weregild.exchange.sources import read_text
from weregild.service.campaign import Campaign
from weregild.service.lookup import sheet_history

# Two figures of a hero in each game.
FIGURES = {
    "brp": (("attributes", "DEX"), ("fate_points",)),
    "tor": (("hero", "wits"), ("hero", "skill_points")),
    "fall": (("mettle",), ("wyrd",)),
}
MONEY = ("money",)
ODO = "name,kind\nOdo,hero"


class Keeper:
    """Someone with a campaign, and one character in it."""

    def __init__(self, campaign):
        self.campaign, self.world = campaign, campaign.world

    @property
    def who(self):
        return next(iter(self.world.sheets()))

    @property
    def sheet(self):
        return self.world.sheet(self.who)

    def plan(self, text):
        return Import(
            self.world, read_text(self.world, text), partial(sheet_history, self.campaign)
        )

    def take(self, text):
        plan = self.plan(text)
        if command := plan.command():
            self.campaign.perform(command)
        return plan

    def export(self, for_players=False):
        return export_json(self.world, self.who, for_players=for_players)

    def __getitem__(self, path):
        return value_at(self.sheet.model_dump(mode="json"), path)

    def __setitem__(self, path, value):
        self.campaign.perform(SetField(who=self.who, path=path, value=value))


@pytest.fixture
def keeper(tmp_path):
    made = []

    def make(game, text):
        made.append(Campaign.create(tmp_path / f"{len(made)}.weregild", game))
        found = Keeper(made[-1])
        found.take(text)
        return found

    yield make
    for campaign in made:
        campaign.close()


def by_hand(text, changes):
    document = json.loads(text)
    for path, value in changes.items():
        value_at(document["characters"][0]["sheet"], path[:-1])[path[-1]] = value
    return json.dumps(document)


def as_version_1(text):
    document = json.loads(text) | {"version": 1}
    del document["characters"][0]["baseline"]
    return json.dumps(document)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("way", ["by hand", "in their own Weregild"])
@pytest.mark.parametrize("imported", [False, True])
def test_only_what_the_player_changed_is_taken_and_a_conflict_is_shown(keeper, game, way, imported):
    ours, theirs = FIGURES[game]
    gm = keeper(game, "name,money\nOdo,5")
    if imported:
        gm = keeper(game, gm.export())
        gm[MONEY] = 10
    gm[MONEY], gm[ours] = 10, 7
    sent = gm.export(for_players=True)
    gm[MONEY], gm[ours] = 50, 6
    assert gm.take(sent).command() is None
    if way == "by hand":
        back = by_hand(sent, {MONEY: 3, theirs: 4})
    else:
        player = keeper(game, sent)
        player[MONEY], player[theirs] = 3, 4
        back = player.export()
    report = gm.take(back).report()
    assert (gm[MONEY], gm[ours], gm[theirs]) == (50, 6, 4)
    money = "Treasure at home" if game == "tor" else "Money"
    assert f"Not taken: Conflict: {money} 50 → 3 (both sides changed it from 10)" in report
    assert "6 → 7 (would undo a change made here)" in report
    assert report.endswith("1 changed, with 1 conflict.")


def test_files_go_to_and_fro_week_after_week_and_an_old_one_undoes_nothing(keeper):
    dex, fate = FIGURES["brp"]
    gm = keeper("brp", ODO)
    player = keeper("brp", gm.export())
    player[fate], player[MONEY] = 1, 40
    first = player.export()
    gm.take(first)
    gm[MONEY], gm[dex] = 0, 8
    player[fate] = 2
    assert gm.take(player.export()).tally == "1 changed"
    assert (gm[fate], gm[MONEY], gm[dex]) == (2, 0, 8)
    assert gm.take(first).command() is None
    player[fate] = 3
    assert player.take(gm.export()).tally == "1 changed"
    assert (player[fate], player[MONEY], player[dex]) == (3, 0, 8)
    gm[dex] = 9
    assert gm.take(player.export()).tally == "1 changed"
    assert (gm[fate], gm[MONEY], gm[dex]) == (3, 0, 9)


def test_a_player_who_changes_nothing_gets_each_of_the_gms_files(keeper):
    gm = keeper("fall", ODO)
    player = keeper("fall", gm.export())
    for money in (5, 9):
        gm[MONEY] = money
        player.take(gm.export(for_players=True))
        assert player[MONEY] == money


def test_the_same_file_gives_the_same_export_in_any_campaign(keeper):
    text = as_version_1(keeper("tor", ODO).export())
    one, other = keeper("tor", text), keeper("tor", text)
    assert one.export() == other.export()
    other[MONEY] = 4
    one.take(other.export())
    assert one[MONEY] == 4


def test_what_the_player_gave_up_goes_and_what_play_brought_stays(campaign_file, open_campaign):
    fight = Skirmish(open_campaign(campaign_file()), like(BEREGAR, notes="Owes the warden."), ORC)
    gm = Keeper(fight.campaign)
    changes = {("name",): "Beregar the Bold", ("notes",): "Learnt to cook.", ("armour",): []}
    text = by_hand(gm.export(), changes)
    fight.wound("Beregar", 8, SCAR)
    report = gm.take(text).report()
    hero = fight["Beregar the Bold"]
    assert (hero.hit_points, len(hero.sheet.injuries), hero.sheet.armour) == (7, 1, ())
    assert hero.sheet.notes == "Owes the warden.\n\nLearnt to cook."
    assert "Not taken: Injuries: A scar removed" in report
    assert len(gm.world.sheets()) == 2


def test_a_damaged_baseline_is_named(keeper):
    gm = keeper("brp", ODO)
    with pytest.raises(Refusal, match=r"Odo.*“baseline” is damaged"):
        gm.plan(gm.export().replace('"baseline": "', '"baseline": "AAAA'))


@pytest.mark.parametrize("game", GAMES)
def test_without_a_baseline_what_play_has_changed_starts_unticked(keeper, game):
    ours, theirs = FIGURES[game]
    gm = keeper(game, ODO)
    sent = as_version_1(gm.export())
    gm[ours] = 2
    gm.take("name,money\nOdo,30")
    gm.take(by_hand(sent, {ours: 9, theirs: 4}))
    assert (gm[MONEY], gm[ours], gm[theirs]) == (30, 2, 4)
    gm.take(by_hand(sent, {theirs: 5}))
    assert gm[theirs] == 5


@pytest.mark.parametrize("game", GAMES)
def test_a_players_file_holds_no_secret_and_erases_none(keeper, game):
    gm = keeper(game, keeper(game, "name,notes,tags\nOdo,A traitor,traitor").export())
    curse = {"effects": [{"label": "Traitor’s curse", "secret": True}, {"label": "Tired"}]}
    cursed = Incoming(id=gm.who, sheet=gm[()] | {"money": 2}, condition=curse)
    gm.campaign.perform(ImportSheets(characters=(cursed,)))
    sent = gm.export(for_players=True)
    hidden = b64decode(json.loads(sent)["characters"][0]["baseline"]).decode()
    assert "Odo" in hidden
    assert "Tired" in sent
    assert "raitor" not in sent + hidden
    assert gm.export().count("raitor") == 3
    assert gm.plan(sent).arrivals[0].status == "already here"
    player = keeper(game, sent)
    player[("tags",)] = ["cook"]
    for notes in ("Cooks.", "Cooks. Swims."):
        player[("notes",)] = notes
        gm.take(player.export())
    assert (gm.sheet.notes, gm.sheet.tags) == ("A traitor\n\nCooks.\n\nSwims.", ("traitor", "cook"))
    assert len(gm.world.state(gm.who).effects) == 2


@pytest.mark.parametrize(
    ("game", "had", "roster", "taken"),
    [
        (
            "brp",
            "STR,CON,money,fate,weapons,tags\nOdo,14,14,50,2,Knife 40,a",
            "STR,CON,money,fate\nOdo,10,,0,0",
            ["Money 50 → 0", "STR 14 → 10", "Fate points 2 → 0"],
        ),
        ("brp", "CON,SIZ\nOdo,16,14", "max HP\nOdo,10", ["Max hit points none → 10"]),
        ("brp", "CON,SIZ,max HP\nOdo,16,14,20", "HP\nOdo,9/15", ["Max hit points 20 → none"]),
        ("brp", "CON,SIZ\nOdo,16,14", "HP\nOdo,14", []),
        (
            "brp",
            "weapons\nOdo,Dagger 40/35 1D6 [state=broken]; Sling 30",
            "weapons\nOdo,Dagger 0",
            ["Dagger attack 40 → 0"],
        ),
        ("brp", "armour\nOdo,Hide 2", "armour\nOdo,none", ["Armour: Hide removed"]),
        ("brp", "gear\nOdo,Torch x3 (wet)", "gear\nOdo,Torch x1", ["Torch count 3 → 1"]),
        ("brp", "kind,automatic\nOdo,foe,yes", "automatic\nOdo,no", ["Automatic yes → no"]),
        (
            "tor",
            "strength,heart,treasure,skills\nOdo,7,3,9,Awe 2*; Song 1; Valour 3",
            "strength,treasure,skills\nOdo,5,0,Song 0*; Valour 1",
            [
                "Strength 7 → 5",
                "Song 1 → 0",
                "Favoured Awe → Awe, Song",
                "Valour 3 → 1",
                "Treasure 9 → 0",
            ],
        ),
        (
            "tor",
            "level,might,max endurance,parry,armour\nOdo,5,2,30,2,3",
            "max endurance,parry,armour\nOdo,12,1,1",
            ["Endurance 30 → 12", "Parry 2 → 1", "Armour 3 → 1"],
        ),
        (
            "fall",
            "vigour,wit,wyrd,weapons\nOdo,7,7,9,Short sword 5/60; Targe 4",
            "vigour,wyrd,weapons\nOdo,4,0,Targe 3; Short sword",
            ["Vigour 7 → 4", "Wyrd 9 → 0", "Targe skill 4 → 3"],
        ),
    ],
)
def test_a_roster_changes_what_it_states_and_nothing_else(keeper, game, had, roster, taken):
    gm = keeper(game, f"name,{had}")
    (arrival,) = gm.take(f"name,{roster}").arrivals
    assert arrival.taken == set(range(len(taken)))
    assert list(map(str, arrival.offers[: len(taken)])) == taken
    assert gm.plan(f"name,{roster}").command() is None


@pytest.mark.parametrize("game", GAMES)
def test_a_campaigns_own_roster_has_no_differences(campaign_file, open_campaign, game):
    gm = Keeper(open_campaign(campaign_file(game, sample=True)))
    plan = gm.plan(write_csv(gm.world).decode("utf-8-sig"))
    assert {arrival.status for arrival in plan.arrivals} == {"already here"}


@pytest.mark.parametrize(
    ("game", "block"),
    [
        ("brp", "Guard STR 12 CON 12, {} 45/35 1D8"),
        ("tor", "Guard AL 3, End 12, Might 1, Resolve 3, Parry 1, Armour 2\n• {} 3 (4/14)"),
    ],
)
def test_a_stat_block_that_differs_from_its_namesake_is_another(keeper, game, block):
    gm = keeper(game, block.format("Axe"))
    gm[("tags",)] = ["gate"]
    assert gm.take(block.format("Spear")).tally == "1 new"
    for weapon in ("Axe", "Spear"):
        assert gm.plan(block.format(weapon)).arrivals[0].status == "already here"
    plan = gm.plan(block.format("Club"))
    plan.arrivals[0].apart = False
    gm.campaign.perform(plan.command())
    assert [sheet.name for sheet in gm.world.sheets().values()] == ["Guard", "Guard"]


def test_the_unnamed_are_always_others(keeper):
    gm = keeper("brp", "STR 7 CON 9")
    assert gm.take("STR 7 CON 9").tally == "1 new; 1 to check"
