"""The traits that bear on the Eye and the Fellowship Phase, each with what must come of it."""

from tests.games.tor.camp import Camp
from tests.games.tor.cast import duel, foe, hero
from tests.games.tor.shipped.moves import having
from tests.games.tor.test_company import awareness, watched
from tests.games.tor.test_phase import Rest
from weregild.core.commands.using import UseTrait
from weregild.games.tor.rules.commands.care import RollAbility


def drums(key):
    fight = watched(duel(other=foe("Orc", {"trait": key}))).until("foes")
    fight.play(UseTrait(who="Orc"), "0")
    return awareness(fight), fight["Orc"].points


def favour_of_the_lady(key):
    found = []
    for where in ("away", "home", "shadow"):
        rest = Rest(having(key))
        rest.set("Hild", points=0)
        hild = rest.start().on(where)["Hild"]
        found.append((hild.points, hild.shadow))
    return found


def once(key, *answers, **gear):
    """Hild after two Phases at Yule, the second of which asks nothing."""
    rest = Rest(having(key, **gear)).undertake("none", *answers, yule=True).on()
    return rest.undertake("none", yule=True)["Hild"]


def heir_of_arnor(key):
    hild = once(
        key,
        "weapon",
        "Long sword",
        "Númenórean",
        "superior-fell",
        "Orcs",
        "none",
        "keen",
        "grievous",
    )
    arm = next(arm for arm in hild.arms if arm.weapon == "Númenórean long sword")
    return arm.damage, arm.injury, hild.hero.weapons[-1].banes


def telchar(key):
    assert Rest(having(key)).undertake("none")["Hild"].hero.artefacts == 0
    return once(key, "piece Mail-shirt", "mithril-armour", armour=["Mail-shirt"]).burden.value


def artificer(key):
    hild = once(key, "artefact", "Song")
    return hild.sheet.traits[-1].params, hild.burden.value


def foresight(key):
    """At Wisdom 1 it has one use, which a success does not take."""
    camp, results = Camp(having(key, wisdom=1), hero("Ivar")), []
    roll, passes, fails = RollAbility(who="Ivar", name="Battle"), (10, 6, 6), (1, 1, 1)
    on = {"Battle/foresight/Hild": "on"}
    for answers in ([on, passes], [on, fails, passes], [fails]):
        camp.play(roll, *answers)
        results.append(camp.lines[-1].facts["success"])
    camp.begin(roll)
    return results, any("foresight" in setting for setting in camp.run.table.settings)


PLAYS = {
    "foresight-of-their-kindred": (foresight, ([True, True, False], False)),
    "drums-in-the-deep": (drums, (3, 3)),
    "favour-of-the-lady": (favour_of_the_lady, [(7, 0), (14, 0), (14, 1)]),
    "heir-of-arnor": (heir_of_arnor, (5 + 1, 16 + 2, "Orcs")),
    "telchars-secrets": (telchar, 2 + 3),
    "artificer-of-eregion": (artificer, ({"skills": ("Song",)}, 8 + 1)),
}
