"""What the board says of an action in The One Ring."""

from tests.games.fall.cast import define, holding
from tests.games.tor.cast import FAILS, Skirmish, duel, foe, hero, heroes
from weregild.core.text import plain
from weregild.core.views.headlines import headlines
from weregild.service.journal import standing_actions


def short(fight):
    actions = standing_actions(fight.campaign.journal.log(fight.id))
    return [plain(row) for lines in actions for row in headlines(lines)]


def test_a_reaction_at_the_end_of_the_round_is_named_and_told_only_if_it_did_something():
    fight = Skirmish(*(holding(each, "Grit") for each in heroes(2)), foe())
    mending = {"on": "round_end", "steps": [{"heal": 1}]}
    define(fight.campaign, {"name": "Grit", "reactions": [mending]})
    fight.next_round().set("Ivar", endurance=20)
    fight.next_round()
    told = [row for row in short(fight) if "Grit" in row or "regained" in row]
    assert told == ["1 regained, Grit · Ivar"]


def test_the_damage_is_told_however_much_else_befalls():
    fight = duel(hero(), foe(special="Seize")).until("foes")
    fight.attack("Orc", "Hild", (10, 6, 4), "seize", "firm", FAILS, 5)
    assert "Seized, severe Wound, 4 damage · Orc → Hild" in short(fight)


def test_a_knockback_is_told_beside_the_damage_that_it_halved():
    fight = duel(hero(), foe(special="Seize")).until("foes")
    fight.attack("Orc", "Hild", (10, 6, 4), "seize", "knockback", FAILS, 5)
    assert "Seized, severe Wound, 2 damage, knocked back · Orc → Hild" in short(fight)
