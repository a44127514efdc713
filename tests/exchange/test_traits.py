"""A file of traits, a roster that names them, and the odds that follow, from the command line."""

import json
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from weregild.cli import main
from weregild.core.registry import GAMES
from weregild.exchange.packs import export_pack
from weregild.service.campaign import Campaign

ASH_BOUND = """format = 2
game = "tor"

[[traits]]
name = "Ash-bound"
kind = "virtue"
about = "Sworn under the grey tree."
changes = [
    { to = "attack", when = ["ranged"], dice = 1 },
    { to = "protection", whose = "foe", when = ["ranged"], ill_favoured = true },
    { to = "parry", add = 2 },
]
"""


def virtue(name, *changes, more=""):
    return (
        f'[[traits]]\nname = "{name}"\nkind = "virtue"\nchanges = [{", ".join(changes)}]\n{more}\n'
    )


STEADY = virtue("Éored’s Hand", '{ to = "attack", add = "$amount" }', more="params.amount = 1")


class Cli:
    def __init__(self, path, capsys):
        self.path, self._capsys = path, capsys

    def run(self, command, *words, status=0):
        found = main([command, str(self.path), *map(str, words)])
        out, err = self._capsys.readouterr()
        assert found == status, err
        return out + err

    def take(self, status=0, **texts):
        """Each keyword is a file's suffix."""
        paths = [self.path.with_name(f"file.{suffix}") for suffix in texts]
        for path, text in zip(paths, texts.values(), strict=True):
            path.write_text(text, "utf-8")
        before = self.path.read_bytes()
        said = self.run("import", *paths, status=status)
        assert not status or self.path.read_bytes() == before
        return said

    def odds(self, *words):
        outcomes = json.loads(self.run("odds", *words, "--json"))["outcomes"]
        return {name: Fraction(text) for name, text in outcomes.items() if Fraction(text)}

    def own(self):
        with Campaign.open(self.path, writing=False) as campaign:
            return {key: campaign.world.traits[key] for key in campaign.world.ids("trait")}


@pytest.fixture
def cli(campaign_file, capsys):
    def fresh(game, name="first"):
        path = campaign_file(game)
        return Cli(path.rename(path.with_stem(name)), capsys)

    return fresh


def shares(ways):
    return {name: Fraction(count) / sum(ways.values()) for name, count in ways.items() if count}


def one_ring_blow(dice, target, injury, pierce, *, ill_favoured=False):
    """Against two dice of Protection. For either side, 11 is its best face and 0 its worst."""
    feats = [min(two) if ill_favoured else two[0] for two in product(range(12), repeat=2)]
    saves = [f == 11 or f + a + b >= injury for f in feats for a, b in product(*[range(1, 7)] * 2)]
    holds, ways = Fraction(sum(saves), len(saves)), Counter()
    for feat, *faces in product(range(12), *[range(1, 7)] * dice):
        if feat != 11 and feat + sum(faces) < target:
            ways["miss"] += 1
        elif feat == 11 or (feat and feat + pierce * faces.count(6) >= 10):
            ways.update(resisted=holds, wound=1 - holds)
        else:
            ways["hit"] += 1
    return shares(ways)


def test_the_one_ring_counts_dice_a_foes_ill_favour_and_parry(cli):
    gm = cli("tor")
    gm.take(toml=ASH_BOUND)
    gm.take(
        csv="name,kind,strength,heart,wits,parry,attribute level,armour,weapons,skills,traits\n"
        "Runa,hero,5,5,5,14,,Leather corslet,Bow; Sword,Bows 2; Swords 2,ash bound\n"
        "Gnash,foe,,,,+1,3,2,Oar 2 (4/12),,\n"
    )
    # Strength 5 is TN 15, and the foe's Parry makes it 16.
    shot = one_ring_blow(3, 16, 14, 2, ill_favoured=True)
    assert gm.odds("Runa", "Gnash", "--weapon", "bow") == shot
    assert gm.odds("Runa", "Gnash", "--weapon", "sword") == one_ring_blow(2, 16, 16, 1)
    assert gm.odds("Gnash", "Runa") == one_ring_blow(2, 14 + 2, 12, 0)


def brp_blow(chance, parry, damage, armour):
    """A weapon of 1D8 against 12 hit points. A critical doubles the die, and ignores armour."""
    ways = Counter()
    for attack, defence, die in product(range(1, 101), range(1, 101), range(1, 9)):
        critical = attack <= -(-chance // 10)
        harm = damage(die * 2) if critical else damage(die) - armour
        if attack > chance or defence <= parry or harm <= 0:
            ways["unhurt"] += 1
        else:
            ways["fatal" if harm >= 12 else "major" if harm >= 6 or critical else "minor"] += 1
    return shares(ways)


def test_brp_multiplies_before_it_adds_and_skips_what_needs_judgement(cli):
    gm = cli("brp")
    fierce = virtue(
        "Fierce Heart",
        '{ to = "attack", add = 10 }',
        '{ to = "attack", when = "melee", times = 1.5 }',
        '{ to = "attack", when = "ranged", add = 30 }',
        '{ to = "attack", ask = "By moonlight", usual = true, add = 20 }',
        '{ to = "parry", whose = "foe", times = 0.5 }',
        '{ to = "damage", add = 2 }',
    )
    gm.take(
        csv="name,STR,CON,SIZ,weapons,traits\n"
        "Odo,10,12,12,Flail 40/40 1D8,FIERCE HEART\n"
        "Gnash,10,12,12,Flail 40/45 1D8,Horny Hide\n",
        toml=fierce + virtue("Horny Hide", '{ to = "armour", add = 3 }'),
    )
    # 40 × 1½ + 10 to hit, against half of 45, rounded up.
    wanted = brp_blow(70, 23, lambda rolled: rolled + 2, 3)
    assert gm.odds("Odo", "Gnash", "--defence", "flail") == wanted


def test_the_fall_adds_skill_levels_to_either_side(cli):
    gm = cli("fall")
    wary = virtue(
        "Wary", '{ to = "defence", add = 3 }', '{ to = "attack", whose = "foe", add = -1 }'
    )
    gm.take(
        toml=STEADY + wary,
        csv="name,weapons,skills,traits\nA,Club 8,,eoreds hand (3)\nB,,Dodge 8,Wary\n",
    )
    # Dodge 8 + 3 against Club 8 + 3 − 1 is Feat level 1.
    wanted = shares({"parry": 256, "block": 128, "minor": 64, "serious": 48, "mortal": 16})
    assert gm.odds("A", "B", "--defence", "dodge") == wanted


@pytest.mark.parametrize("game", GAMES)
def test_traits_and_their_holders_are_one_undo_step(cli, game):
    gm = cli(game)
    said = gm.take(csv="name,traits\nOdo,Éored’s Hand\n", toml=STEADY)
    assert "Éored’s Hand: new virtue." in said
    assert "In all: 1 trait; 1 new." in said
    with Campaign.open(gm.path) as campaign:
        campaign.undo()
        assert (campaign.world.ids("trait"), campaign.world.sheets()) == ([], {})


@pytest.mark.parametrize("game", GAMES)
def test_exports_read_back_as_the_same_bytes(cli, game):
    first, second, third = (cli(game, name) for name in ("first", "second", "third"))
    cell = "Éored’s Hand (amount=3) [note=left]; Second Sight (in dreams) [made up]"
    first.take(toml=STEADY + virtue("Unheld"), csv=f"name,traits\nOdo,{cell}\n")
    whole, roster = first.run("export"), first.run("export", "--format", "csv")
    assert all(part in roster for part in ("Éored’s Hand", "amount=3", "left", "in dreams"))
    assert [trait["name"] for trait in json.loads(whole)["traits"]] == ["Éored’s Hand"]
    second.take(json=whole)
    assert second.run("export") == whole
    with Campaign.open(first.path) as campaign:
        export_pack(campaign.world, rules := first.path.with_suffix(".toml"))
    third.take(toml=rules.read_text("utf-8"), csv=roster)
    assert (third.own(), third.run("export", "--format", "csv")) == (first.own(), roster)


def test_a_trait_is_matched_by_name_and_its_changes_keep_their_ids(cli):
    gm = cli("brp")
    aim, guard = '{ to = "attack", ask = "Aimed", add = 5 }', '{ to = "parry", add = 5 }'
    gm.take(toml=virtue("Old Drill", aim, guard, '{ to = "damage", add = 1 }'))
    ((key, _),) = gm.own().items()
    again = virtue("OLD  drill", '{ to = "dodge", add = 1 }', guard, aim.replace("5", "9"))
    assert "changed virtue" in gm.take(toml=again)
    assert {k: [c.id for c in t.changes] for k, t in gm.own().items()} == {key: ["4", "2", "1"]}
    assert "already here" in gm.take(toml=again)


def test_a_characters_copy_of_a_trait_does_not_replace_the_campaigns(cli):
    gm = cli("brp")
    gm.take(toml=STEADY, csv="name,traits\nOdo,Éored’s Hand\n")
    before, theirs = gm.own(), gm.run("export", "--character", "Odo", "--players")
    gm.take(json=theirs.replace('"$amount"', "99"))
    assert gm.own() == before


def test_a_players_file_has_no_secret_condition_though_their_trait_applies_it(cli):
    gm, player = cli("fall"), cli("fall", "player")
    ring = virtue("Ring", more='use.steps = [{ heal = 1 }, { apply = "Thrall", who = "self" }]')
    thrall = '[[traits]]\nname = "Thrall"\nkind = "condition"\nsecret = true'
    gm.take(toml=ring + thrall, csv="name,traits\nOdo,Ring\n")
    theirs = gm.run("export", "--character", "Odo", "--players")
    assert ("hrall" in theirs, "Thrall" in gm.run("export")) == (False, True)
    assert "Ring: new virtue" in player.take(json=theirs)


def test_a_new_definition_must_suit_the_parameters_that_its_holders_have_set(cli):
    gm = cli("fall")
    gm.take(toml=virtue("Balm", more="params.n = 1"), csv="name,traits\nOdo,Balm (n=1D6)\n")
    said = gm.take(1, toml=virtue("Balm", '{ to = "attack", add = "$n" }', more="params.n = 1"))
    assert "“1D6” is dice, which only a step can roll. That is as Odo’s sheet sets it." in said


def test_a_row_changes_a_known_characters_parameter(cli):
    gm = cli("brp")
    gm.take(toml=STEADY, csv="name,traits\nOdo,Éored’s Hand\n")
    said = gm.take(csv="name,traits\nOdo,Éored’s Hand (4)\n")
    assert "Taken: Éored’s Hand amount as usual → 4" in said


@pytest.mark.parametrize(
    ("cell", "cause"),
    [
        ("Eored Hand", "no trait “Eored Hand”. Did you mean “Éored’s Hand”?"),
        ("Éored’s Hand (size=2)", "no parameter “size”. It has: amount"),
        ("Éored’s Hand (amount=1D6)", "“1D6” is dice"),
    ],
)
def test_a_bad_cell_is_refused_with_its_row_and_takes_its_traits_with_it(cli, cell, cause):
    said = cli("brp").take(1, toml=STEADY, csv=f"name,traits\nOdo,{cell}\n")
    assert "Row 2, column B" in said
    assert cause in said


def test_a_bad_trait_is_refused_with_the_good_ones_before_it(cli):
    said = cli("tor").take(1, toml=ASH_BOUND + virtue("Odd", '{ to = "parry", dice = 1 }'))
    assert "“file.toml”: The trait “Odd”, at changes 1, dice: “parry” takes add" in said


OLD_VIRTUES = """format = 1
game = "tor"
rewards.fell = 3
virtues.rows = [{ name = "Stone-skin", parry = 3 }, { name = "Fell", parry = 1 }]
"""
GNASH = "name,attribute level,armour,weapons,abilities\nGnash,3,2,Oar 2 (4/12),"


@pytest.mark.parametrize("order", [("toml", "json"), ("json", "toml"), ("toml", "csv")])
def test_a_typed_parry_in_an_old_file_has_the_gms_virtues_in_it(cli, order):
    hero = {"strength": 5, "heart": 5, "wits": 5, "parry": 16, "virtues": [{"name": "Stone-skin"}]}
    hero["armour"] = [{"name": "Corslet", "kind": "armour", "rating": 2, "load": 0}]
    characters = [{"sheet": {"name": "Runa", "hero": hero}}]
    files = {
        "toml": OLD_VIRTUES,
        "json": json.dumps(
            {"format": "weregild-characters", "version": 1, "game": "tor", "characters": characters}
        ),
        "csv": "name,strength,heart,wits,parry,armour,abilities\n"
        "Runa,5,5,5,16,Leather corslet,Stone-skin\n",
    }
    gm = cli("tor")
    for suffix in order:
        gm.take(**{suffix: files[suffix]})
    gm.take(csv=GNASH)
    assert gm.odds("Gnash", "Runa") == one_ring_blow(2, 16, 12, 0)


def test_an_old_virtue_does_not_replace_the_reward_of_its_name(cli):
    gm = cli("tor")
    gm.take(toml=OLD_VIRTUES)
    found = {(t.kind, t.changes[0].to, t.changes[0].add) for t in gm.own().values()}
    assert {("reward", ("injury",), 3), ("virtue", ("parry",), 1)} <= found


def test_the_abilities_column_keeps_to_its_own_kind_of_trait(cli):
    gm = cli("tor")
    gm.take(toml=f'format = 2\ngame = "tor"\n{STEADY.replace("Éored’s Hand", "Hatred")}id = "own"')
    gm.take(csv=f"{GNASH}Hatred (Bardings)")
    gm.take(csv="name,strength,heart,wits,abilities\nRuna,5,5,5,Fell; Hatred")
    characters = json.loads(gm.run("export", "--format", "json"))["characters"]
    held = {c["sheet"]["name"]: [h["trait"] for h in c["sheet"]["traits"]] for c in characters}
    assert held == {"Gnash": ["hatred"], "Runa": ["", "own"]}


def test_a_trait_that_is_respelt_is_still_held_once(cli):
    gm = cli("tor")
    for name in ("Ash-bound", "ASH-BOUND"):
        gm.take(toml=ASH_BOUND.replace("Ash-bound", name))
        said = gm.take(csv="name,strength,heart,wits,traits\nRuna,5,5,5,ash-bound")
    assert "Runa: already here" in said


@pytest.mark.parametrize(
    ("change", "field"),
    [
        ('when = ["melee", "ranged"], add = 1', "when"),
        ("times = true", "times"),
        ("times = 0.004", "times"),
    ],
)
def test_a_change_that_could_not_be_meant_is_refused(cli, change, field):
    trait = virtue("Odd", f'{{ to = "damage", {change} }}')
    said = cli("tor").take(toml=f'format = 2\ngame = "tor"\n{trait}', status=1)
    assert "“Odd”" in said
    assert field in said
