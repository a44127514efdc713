"""A battle-cry is a toggle beside the rolls that it bears on."""

from tests.games.tor.cast import MISS
from tests.games.tor.shipped.moves import blow, fight, having

CRY = {"Hild/baruk-khazad/use": "on"}


def test_it_is_cried_with_the_attack_once_a_fight():
    played = fight(having("baruk-khazad"), None, "Forward")
    assert (blow(played).feat.lean, blow(played, CRY).feat.lean) == (0, 1)
    played.attack("Hild", "Orc", CRY, (*MISS, 1, 1))
    played.next_round().open_attack("Hild")
    assert not any("baruk" in key for key in played.run.table.settings)


def test_cried_with_intimidate_foe_it_leaves_a_favoured_attack():
    played = fight(having("baruk-khazad"), None, "Forward")
    played.task("Hild", CRY, "Intimidate Foe", MISS)
    assert (played.acting, blow(played).feat.lean) == ("Hild", 1)


def test_it_is_not_offered_in_another_stance():
    played = fight(having("baruk-khazad"), None, "Open")
    played.open_attack("Hild")
    assert not any("baruk" in key for key in played.run.table.settings)
