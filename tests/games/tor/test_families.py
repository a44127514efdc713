"""Who is of one kind, for a Yell of Triumph."""

import pytest

from tests.games.tor.cast import Skirmish, foe, hero
from weregild.core.commands.using import UseTrait
from weregild.games.tor.rules import families
from weregild.games.tor.rules.setup import GAME


@pytest.mark.parametrize(
    ("name", "family"),
    [
        ("Orc-chieftain", "Orcs"),
        ("GOBLIN ARCHERS 2", "Orcs"),
        ("Goblin warg-rider", "Orcs"),
        ("Barrow-wight", "Undead"),
        ("Marsh-dweller", "Undead"),
        ("Nazgûl", "Undead"),
        ("Stone-troll Robber", "Trolls"),
        ("Chief of the Wolves", "Wolves"),
        ("Great Spider", "Spiders"),
        ("Highway Robber", "Ruffians"),
        ("Sorcerer", ""),
        ("Patroller", ""),
    ],
)
def test_a_blank_family_is_guessed_from_the_name(name, family):
    assert families.family(GAME.read_sheet(foe(name))) == family


def test_a_renamed_foe_is_known_by_its_template_and_a_typed_family_stands():
    assert families.family(GAME.read_sheet(foe("Grub") | {"origin": "Orc Guard"})) == "Orcs"
    assert families.described(GAME.read_sheet(foe("Orc", family="Moria"))) == "Moria"
    assert families.described(GAME.read_sheet(foe("Orc"))) == "Orcs (guessed)"


def yell(name, *others):
    fight = Skirmish(hero(), foe(name, "Yell of Triumph"), *others).next_round()
    for other in others:
        fight.set(other["name"], points=1)
    fight.play(UseTrait(who=name), "0")
    return fight, [fight[other["name"]].points for other in others]


def test_a_yell_reaches_the_orcs_however_they_were_entered_and_says_who_gained():
    others = foe("Goblin Archer"), foe("Grub", family="orc"), foe("Barrow-wight"), foe("Mewlip")
    fight, points = yell("Orc-chieftain", *others)
    assert points == [2, 2, 1, 1]
    assert fight.log.endswith("Goblin Archer regains 1 Hate. Grub regains 1 Hate.")
    assert all(line.secret for line in fight.lines[-2:])


def test_a_blank_family_matches_nothing():
    fight, points = yell("Mewlip", foe("Gorcrow"), foe("Orc"))
    assert points == [1, 1]
    assert "Nobody gains: Mewlip has no family" in fight.log


def test_a_hatred_knows_a_guessed_family():
    fight = Skirmish(hero(), foe("Eagle", "Hatred (Orcs)"), foe()).next_round()
    fight["Eagle"].fight.side = "party"
    assert fight.aim("Eagle", "Orc").feat.favoured == ("Hatred",)
