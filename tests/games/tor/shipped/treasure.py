"""The enchanted Rewards, the curses and the rarer fell abilities, in play."""

from tests.games.tor.camp import Camp
from tests.games.tor.cast import (
    EYE,
    HIT,
    ONE_ICON,
    PIERCING,
    Skirmish,
    alone,
    foe,
    hero,
    orcs,
)
from tests.games.tor.shipped.moves import (
    behind,
    blow,
    famous,
    fight,
    having,
    in_council,
    incoming,
    loss,
    magical,
    played_on,
    protection,
    settings,
    struck,
    tallied,
)
from weregild.games.tor.rules.commands.care import RollAbility
from weregild.games.tor.rules.commands.combat import Attack, CombatTask
from weregild.games.tor.rules.commands.ground import SetGround, Surprise

TROLL = foe("Orc", family="Trolls")


def cleaving(key):
    played = Skirmish(famous(key), *orcs(2, endurance=4)).next_round()
    played.attack("Hild", "Orc 1", HIT, HIT)
    return [played[name].state.dead for name in ("Orc 1", "Orc 2")]


def luminescence(key):
    played = Skirmish(famous(key, make="Elven", banes="Orcs"), foe()).until("opening")
    played.play(Surprise(), "ambushed")
    return played["Hild"].barred("act")


def hammering(key):
    """Twice Attribute Level 4 is 8, which the sword reaches only with a Heavy Blow."""
    fights = struck(fight(famous(key)), HIT), struck(fight(famous(key)), ONE_ICON, "heavy")
    return ["is staggered" in played.log and played.acting != "Orc" for played in fights]


def calm(test):
    return test.weary, test.miserable


def worn_down(entry, stance="Open"):
    return tallied(fight(entry, None, stance), endurance=2, points=1, shadow=1)


def fell(key):
    return fight(hero(), foe("Orc", {"trait": key}))


# By id: how it is played, and what must come of it.
PLAYS = {
    "ancient-close-fitting": (lambda k: protection(Camp(famous(k, "Mail-shirt"))).bonus, 4),
    "ancient-cunning-make": (
        lambda k: alone(famous(k, "Mail-shirt", valour=1)).burden.value,
        2 + 9 - 3,
    ),
    "superior-fell": (
        lambda k: [
            blow(fight(famous(k, make=make, banes="Orcs"), other), PIERCING).number.value
            for make, other in (("Elven", None), ("Númenórean", TROLL), ("Númenórean", None))
        ],
        [20, 18, 20],
    ),
    "superior-grievous": (
        lambda k: [
            loss(fight(famous(k, make=make, banes="Orcs"), other), HIT)
            for make, other in (("Dwarven", None), ("Númenórean", TROLL), ("Númenórean", None))
        ],
        [6, 5, 8],
    ),
    "superior-keen": (
        lambda k: (
            [alone(famous(k, make=make)).arms[0].pierces_on for make in ("Dwarven", "Elven")],
            blow(fight(famous(k, make="Elven", banes="Orcs")), (6, 5, 5)).what,
        ),
        ([8, 9], "for Protection"),
    ),
    "superior-reinforced": (
        lambda k: [
            incoming(fight(famous(k, "Shield", make, "Orcs"), other)).number.value
            for make, other in (("Dwarven", None), ("Elven", TROLL), ("Elven", None))
        ],
        [18, 17, 20],
    ),
    "biting-dart": (
        lambda k: [
            struck(behind(famous(k, "Bow", "Elven", "Orcs"), other), HIT)["Orc"].points
            for other in (TROLL, None)
        ],
        [3, 1],
    ),
    "cleaving": (cleaving, [True, True]),
    "flame-of-hope": (
        lambda k: (
            struck(tallied(fight(famous(k)), endurance=20), ONE_ICON, "heavy")["Hild"].endurance
        ),
        22,
    ),
    "foe-slaying": (
        lambda k: (
            blow(fight(famous(k, make="Elven", banes="Orcs")), PIERCING).feat.lean,
            struck(
                fight(famous(k, make="Elven", banes="Orcs", virtues=["Splitting Blow"])), PIERCING
            )["Orc"].state.dead,
        ),
        (-1, True),
    ),
    "gleam-of-terror": (lambda k: struck(fight(famous(k)), HIT)["Orc"].points, 2),
    "hammering": (hammering, [False, True]),
    "luminescence": (luminescence, ""),
    "mithril-armour": (
        lambda k: [
            alone(famous(k, mail)).burden.value - 2 for mail in ("Mail-shirt", "Coat of mail")
        ],
        [3, 6],
    ),
    "rune-scored-armour": (
        lambda k: calm(protection(worn_down(famous(k, "Mail-shirt")))),
        (False, False),
    ),
    "rune-scored-helm": (
        lambda k: (
            calm(
                (played := worn_down(famous(k, "Helm"))).peek(CombatTask(who="Hild"), "advantage")
            ),
            calm(blow(played)),
        ),
        ((False, False), (True, True)),
    ),
    "rune-scored-shield": (lambda k: incoming(fight(famous(k, "Shield"))).weary, True),
    "rune-scored-weapon": (lambda k: calm(blow(worn_down(famous(k)))), (False, False)),
    "straight-flight": (
        lambda k: blow(played_on(behind(famous(k, "Bow")), SetGround(dice=-2))).count,
        2,
    ),
    "marvellous-artefact": (
        lambda k: (
            (camp := Camp(having(k, {"skills": ["Awe"]}))).skill("Hild", "Awe").count,
            magical(camp, "Marvellous Artefact", "Awe", "Scan"),
        ),
        (4, ["Awe"]),
    ),
    "wondrous-item": (
        lambda k: Camp(having(k, {"skills": ["Awe", "Scan"]})).skill("Hild", "Scan").count,
        4,
    ),
    "ill-luck": (lambda k: loss(fight(famous(k), foe(parry=-5)), (EYE, 5, 5)), 0),
    "ill-omen": (lambda k: in_council(famous(k)), (4, 1)),
    "malice": (
        lambda k: [
            any(key.endswith("/spend") for key in settings(played, command))
            for played in [fight(famous(k))]
            for command in (Attack(who="Hild"), RollAbility(who="Hild", name="Awe"))
        ],
        [False, True],
    ),
    "weakening": (
        lambda k: alone(having(k, {"attribute": ["Heart"]})).target_numbers,
        {"strength": 15, "heart": 15, "wits": 18},
    ),
    "shadow-taint": (
        lambda k: [
            alone(entry).shadow
            for entry in (having(k), hero(weapons=[{"name": "Sword", "traits": ["cleaving", k]}]))
        ],
        [1, 2],
    ),
    "thick-armour": (lambda k: blow(fell(k), PIERCING).count, 4),
    "wind-like-speed": (lambda k: blow(fell(k)).feat.lean, -1),
    "ghastly-wings": (
        lambda k: "Hild" in behind(hero(weapons=["Bow"]), foe("Orc", {"trait": k})).choices("Orc"),
        True,
    ),
    "flame-of-udun": (lambda k: struck(fell(k), HIT, (3, 6))["Hild"].endurance, 25 - 6),
    "aquatic": (
        lambda k: (
            incoming(played := fell(k)).feat.lean,
            incoming(played_on(played, SetGround(water=True))).feat.lean,
        ),
        (-1, 0),
    ),
}
