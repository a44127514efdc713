"""Short ways to give Hild a trait and play it.

Hild has Strength 5, Heart 7, Endurance 25, Hope 15, Parry 14 and two dice, and needs 16 to hit.
Her sword is 4/16. The orc has Attribute Level 4, Endurance 20, Hate 4 and two dice.
"""

from tests.endeavours import Task
from tests.games.tor.camp import Camp
from tests.games.tor.cast import (
    Skirmish,
    foe,
    hero,
)
from weregild.core.asking.questions import Answer
from weregild.core.commands.using import UseTrait
from weregild.games.tor.rules.commands.care import Hurt, RollAbility, ShadowTest
from weregild.games.tor.rules.commands.ground import SetGround
from weregild.games.tor.rules.commands.rest import GainFatigue
from weregild.games.tor.rules.setup import GAME

VALOUR = {"valour": 4, "wisdom": 3}


def having(key, params=None, **changes):
    return hero(virtues=[{"trait": key, "params": params or {}}], **VALOUR | changes)


def famous(key, name="Sword", make="Dwarven", banes="", **changes):
    piece = {"name": name, "make": make, "banes": banes, "traits": [key]}
    field = "weapons" if GAME.rulebook.weapons.named(name) else "armour"
    return hero(**{field: [piece]}, **VALOUR | changes)


def fight(entry, other=None, stance="Open", **field):
    played = Skirmish(entry, other or foe())
    if field:
        played.play(SetGround(**field))
    return played.next_round(Hild=stance)


def behind(entry, other=None):
    """Hild is to shoot from Rearward."""
    played = Skirmish(entry, hero("Ivar"), hero("Jora"), other or foe()).next_round(Hild="Rearward")
    while played.acting != "Hild":
        played.next()
    return played


def struck(played, *answers):
    played.attack("Hild", "Orc", *answers)
    return played


def loss(played, *answers):
    return 20 - struck(played, *answers)["Orc"].endurance


def blow(played, *answers):
    return played.aim("Hild", "Orc", *answers)


def incoming(played, *answers):
    return played.aim("Orc", "Hild", *answers)


def protection(played):
    return played.peek(Hurt(who="Hild", injury=16))


def tallied(played, **tallies):
    played.set("Hild", **tallies)
    return played


def settings(played, command):
    played.begin(command)
    keys = list(played.run.table.settings)
    played.abandon()
    return keys


def offered(played, skill, purpose="spend"):
    """The options that are not there for every hero."""
    played.begin(RollAbility(who="Hild", name=skill))
    setting = played.run.table.settings.get(f"toggle/{skill}/{purpose}")
    played.abandon()
    labels = (option.label for option in (setting.toggle.options if setting else ()))
    return [label for label in labels if "(" in label and "ruling" not in label]


def magical(played, name, *skills):
    """Those of these Skills on which it allows a Magical success."""
    return [skill for skill in skills if f"Magical success ({name})" in offered(played, skill)]


def shadow(played, source, *answers):
    return played.peek(ShadowTest(who="Hild", source=source), 2, *answers)


def in_council(entry, **terms):
    """The attempts after Hild's plain introduction, and the dice of her Enhearten 2."""
    council = Task("tor", entry, kind="council", **terms)
    council.attempt("Hild", "Awe", Answer(option="S"))
    return council.left, council.asks("Hild", "Enhearten").count


def tired(entry, fatigue=3):
    camp = Camp(entry, hero("Ivar"))
    camp.play(GainFatigue(company=camp.company, fatigue=fatigue))
    return camp


def fatigue(camp):
    return [camp[name].state.fatigue for name in ("Hild", "Ivar")]


def rested(camp, length, endurance=5):
    for name in camp.company:
        camp.set(name, endurance=endurance)
    camp.rest(length)
    return camp


def used(played, *answers):
    played.play(UseTrait(who="Hild"), "0", *answers)
    return played


def played_on(played, command, *answers):
    played.play(command, *answers)
    return played


def tasked(played, *answers):
    played.task("Hild", *answers)
    return played


def wounded(played, *answers):
    played.wound("Hild", *answers)
    return played
