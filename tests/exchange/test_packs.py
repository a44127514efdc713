"""A GM's creatures, traits, gear and house rules, from one campaign to another."""

import json
import shutil

import pytest
import tomli_w

from weregild.cli import main
from weregild.core.commands.house_rules import SaveTrait, SetRules
from weregild.core.commands.sheets import AddItem, NewSheet, SetField
from weregild.core.errors import Refusal
from weregild.core.registry import GAMES
from weregild.core.state.game import load_game
from weregild.core.state.trait import Trait
from weregild.core.state.world import World
from weregild.core.traits.holders import affected
from weregild.exchange.character_json import export_json
from weregild.exchange.importing import Import
from weregild.exchange.packs import export_pack, own_pack
from weregild.exchange.rule_tables import rows_of
from weregild.exchange.sources import read_files, read_text

NUMB = Trait(id="own-numb", name="Numb", kind="condition", bars=("attack",))
DAZED = Trait(id="own-dazed", name="Dazed", kind="condition", bars=("act",))
CHILL = Trait(
    id="own-chill",
    name="Chill",
    kind="virtue",
    reactions=[{"on": "hit", "steps": [{"apply": "own-numb"}, {"lift": "own-dazed"}]}],
)


def add_weapon(campaign, name):
    rows = rows_of(campaign.world.rules.weapons)
    campaign.perform(SetRules(changes={"weapons": {"rows": [*rows, rows[-1] | {"name": name}]}}))


def add_wight(campaign):
    for trait in (NUMB, DAZED, CHILL):
        campaign.perform(SaveTrait(trait=trait))
    like = next(iter(campaign.game.bestiary))
    ((_, who),) = campaign.perform(NewSheet(kind="template", like=like)).created
    campaign.perform(SetField(who=who, path=("name",), value="Wight of mine"))
    campaign.perform(AddItem(who=who, path=("traits",), value={"name": "C", "trait": CHILL.id}))
    return who


@pytest.mark.parametrize("game", GAMES)
def test_a_pack_joins_another_campaign_in_one_step(game, campaign_file, open_campaign, tmp_path):
    other = shutil.copy(campaign_file(game), tmp_path / "other.weregild")
    ours, theirs = open_campaign(campaign_file(game)), open_campaign(other)
    wight = add_wight(ours)
    shipped = list(ours.game.bestiary)[-1]
    ours.perform(SetField(who=shipped, path=("description",), value="Ours are taller"))
    add_weapon(ours, "Our glaive")
    add_weapon(theirs, "Their flail")
    export_pack(ours.world, pack := tmp_path / "pack.toml")
    before = own_pack(theirs.world)

    plan = Import(theirs.world, read_files(theirs.world, [pack]))
    assert "adds Our glaive" in plan.report()
    theirs.perform(plan.command())
    assert theirs.world.sheet(wight) == ours.world.sheet(wight)
    assert theirs.world.traits == ours.world.traits
    assert theirs.world.templates().keys() == ours.world.templates().keys()
    assert theirs.world.sheet(shipped).description == "Ours are taller"
    assert [w.name for w in theirs.world.rules.weapons.rows[-2:]] == ["Their flail", "Our glaive"]
    assert not Import(theirs.world, read_files(theirs.world, [pack])).changes_anything
    theirs.undo()
    assert own_pack(theirs.world) == before


@pytest.mark.parametrize("game", GAMES)
def test_every_shipped_creature_travels_whole(game, tmp_path):
    world = World(load_game(game))
    for number, sheet in enumerate(world.game.bestiary.values()):
        world.put(("sheet", f"mine-{number}"), sheet)
    export_pack(world, pack := tmp_path / "pack.toml")
    readings = read_files(World(world.game), [pack]).readings
    assert {r.id: r.sheet for r in readings} == world.sheets()


@pytest.mark.parametrize("game", GAMES)
def test_gear_takes_a_trait_by_name_and_travels_with_it(
    game, campaign_file, open_campaign, tmp_path
):
    ours = open_campaign(campaign_file(game))
    row = {key: value for key, value in rows_of(ours.world.rules.weapons)[0].items() if value}
    gear = {"weapons": [row | {"name": "Sting", "traits": ["very keen"]}]}
    typed = tomli_w.dumps({"traits": [{"name": "Very keen", "kind": "virtue"}], "gear": gear})
    ours.perform(Import(ours.world, read_text(ours.world, typed, ".toml")).command())
    assert affected(ours.world, ours.world.trait_named("Very keen").id) == "Comes with Sting."
    export_pack(ours.world, pack := tmp_path / "pack.toml")
    sent = ours.world.rules.weapons
    ours.undo()
    ours.perform(Import(ours.world, read_files(ours.world, [pack])).command())
    assert ours.world.rules.weapons == sent


GOOD = '[[traits]]\nname = "Keen"\nkind = "virtue"\n'


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('[[creatures]]\nname = "Imp"\nweapons = [{name = "Claw", hands = 9}]',
         "The creature “Imp”, at weapons 1, hands: it must be at most 2"),
        ('[[creatures]]\nname = "Imp"\nwings = 2', "“Imp”, at wings: there is no such field"),
        ("[[creatures]]\nnotes = 'x'", "The creature “number 1”, at name: it is missing"),
        ("[creatures]\nname = 'Imp'", "under a line that says [[creatures]]"),
        ('[[gear.weapons]]\nname = "Flail"\ndamage = "lots"', "The gear “Flail”, at damage:"),
        ('[[gear.weapons]]\nname = "Flail"\nweight = 2', "The gear “Flail” has no “weight”"),
        ('[[gear.weapons]]\nname = "Flail"\ntraits = ["Kean"]', "there is no trait “Kean”"),
        ('[[gear.hats]]\nname = "Cap"', "[[gear.weapons]], [[gear.armour]]"),
        ("[[gear]]\nname = 'Cap'", "[[gear.weapons]], [[gear.armour]]"),
    ],
)  # fmt: skip
def test_a_bad_pack_is_refused_with_its_entry_and_field(text, cause):
    world = World(load_game("brp"))
    with pytest.raises(Refusal) as refusal:
        read_text(world, GOOD + text, ".toml")
    assert cause in str(refusal.value)
    assert not own_pack(world)


def test_the_command_line_imports_a_pack(campaign_file, open_campaign, tmp_path, capsys):
    (pack := tmp_path / "pack.toml").write_text(
        f'{GOOD}[[creatures]]\nname = "Imp"\ntraits = [{{name = "Keen"}}]\n'
        '[[gear.armour]]\nname = "Bark"\npoints = "2"'
    )
    path = campaign_file()
    assert main(["import", str(path), str(pack)]) == 0
    assert "In all: 1 trait and 1 table; 1 new." in capsys.readouterr().out
    world = open_campaign(path).world
    assert world.rules.armour.named("Bark").points == "2"
    assert affected(world, "own-keen") == "Held by Imp."


def test_a_deleted_trait_stays_with_its_holder_and_in_their_export(campaign_file, open_campaign):
    campaign = open_campaign(campaign_file())
    wight = add_wight(campaign)
    deletion = SaveTrait(
        trait=campaign.world.traits[CHILL.id].model_copy(update={"archived": True})
    )
    assert affected(campaign.world, NUMB.id) == "Used by Chill."
    assert campaign.perform(deletion).label == "Delete Chill"
    assert affected(campaign.world, CHILL.id) == "Held by Wight of mine."
    assert "Chill" in [held.name for held in campaign.scene("").character(wight).held]
    carried = json.loads(export_json(campaign.world, wight))["traits"]
    assert sorted(trait["name"] for trait in carried) == ["Chill", "Dazed", "Numb"]


def test_a_changed_shipped_trait_says_so_and_can_be_put_back(campaign_file, open_campaign):
    campaign = open_campaign(campaign_file("tor"))
    shipped = next(iter(campaign.game.traits.values()))
    campaign.perform(SaveTrait(trait=shipped.model_copy(update={"about": "Ours"})))
    assert campaign.world.traits[shipped.id].origin == "changed by you"
    assert campaign.perform(SaveTrait(trait=shipped)).label == f"Put back {shipped.name}"
    assert not campaign.world.ids("trait")
