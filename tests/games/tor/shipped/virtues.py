"""The cultural Virtues and the blessings, in play."""

from tests.games.tor.camp import Camp
from tests.games.tor.cast import (
    EYE,
    GANDALF,
    MISS,
    ONE_ICON,
    PIERCING,
    Skirmish,
    foe,
    hero,
)
from tests.games.tor.road import event_die
from tests.games.tor.shipped.moves import (
    behind,
    blow,
    fatigue,
    fight,
    having,
    in_council,
    incoming,
    loss,
    magical,
    offered,
    played_on,
    protection,
    rested,
    shadow,
    struck,
    tallied,
    tasked,
    tired,
    used,
    wounded,
)
from weregild.core.commands.encounters import EndFight
from weregild.core.commands.using import UseTrait
from weregild.games.tor.rules.combat.engagement import rearward_barred
from weregild.games.tor.rules.commands.care import Hazard, RollAbility, Tend
from weregild.games.tor.rules.commands.company import SetFocus
from weregild.games.tor.rules.commands.ground import Volley
from weregild.games.tor.rules.commands.phase import HopeAndShadow
from weregild.games.tor.rules.commands.rest import EndJourney, Rider
from weregild.games.tor.rules.downtime import fellowship

DWARF = "Dwarves of Durin’s Folk"


def language_of_birds(key):
    played, spend = fight(having(key)), {"Awe/spend": f"inspired/{key}/1"}
    dice = played.skill("Hild", "Awe", spend).count
    played.play(RollAbility(who="Hild", name="Awe"), spend, (5, 1, 1, 1, 1))
    return dice, played["Hild"].points, offered(played, "Awe")


def elbereth(key):
    camp = Camp(having(key))
    camp.play(
        RollAbility(who="Hild", name="Awe"), {"Awe/spend": f"inspired/{key}/2"}, (5, *[1] * 4)
    )
    after_one = offered(camp, "Awe")
    camp.play(HopeAndShadow(company=camp.company))
    return camp["Hild"].max_points, *after_one, *offered(camp, "Awe")


def desperate_courage(key):
    camp, spend = Camp(having(key)), {"Awe/spend": f"inspired/{key}"}
    camp.play(RollAbility(who="Hild", name="Awe"), spend, (5, 1, 1, 1, 1))
    return camp["Hild"].points, camp["Hild"].shadow


def dwarf_friend(key):
    played = Skirmish(having(key, focus="Ivar"), hero("Ivar", culture=DWARF), foe())
    played.next_round(Hild="Defensive", Ivar="Defensive")
    played.task("Hild", "Protect Companion", "Ivar", MISS)
    first = played.acting
    played.task("Ivar", "Protect Companion", "Hild", MISS)
    return first, played.acting


def royalty_revealed(key):
    played = fight(having(key))
    played.task("Hild", "Rally Comrades", {f"Hild/{key}/1/Enhearten": "on"}, MISS)
    now = played.acting, offered(played, "Awe")
    return *now, offered(played.next_round(), "Awe")


def high_destiny(key):
    played = wounded(fight(having(key)), EYE, "saved")
    saved = played["Hild"].dying, played["Hild"].max_points, played["Hild"].max_endurance
    return *saved, wounded(played, "dying")["Hild"].dying


def hound(key):
    played = fight(having(key))
    first = incoming(played).count
    played.attack("Orc", "Hild", (1, 1))
    dice = first, incoming(played).count, played.skill("Hild", "Awareness").count
    return *dice, incoming(played.next_round()).count


def defiance(key):
    played = tallied(fight(having(key)), endurance=10)
    played.play(EndFight())
    return played.campaign.scene("").character("Hild").endurance


def forest_harrier(key):
    played = Skirmish(having(key, weapons=["Sword", "Bow"]), foe()).until("opening")
    volley = blow(played_on(played, Volley())).feat.lean
    first = blow(played.next_round()).feat.lean
    return volley, first, blow(played.next_round()).feat.lean


def staunching_song(key):
    camp = wounded(Camp(having(key, skills={"Song": 3})), 8)
    camp.play(Tend(who="Hild", healer="Hild"), (9, 6, 1, 1))
    return camp.days("Hild")


def close_kin(key):
    camp = Camp(having(key), hero("Ivar"))
    return camp.peek(SetFocus(chosen={"Hild": "Ivar"})).title


def three_is_company(key):
    camp = Camp(having(key, {"focus": "Ivar"}), hero("Ivar"))
    camp.wound("Ivar", 3)
    return fellowship.most(camp.scene), camp["Hild"].shadow


def skill_of_the_eldar(key):
    played = fight(having(key), foe("Orc", "Heartless"), "Forward")
    return bool(tasked(played, "Intimidate Foe", (GANDALF, 1, 1))["Orc"].effect("intimidated"))


# By id: how it is played, and what must come of it.
PLAYS = {
    "cram": (
        lambda k: (fatigue(camp := tired(having(k))), rested(camp, "short")["Ivar"].endurance),
        ([2, 3], 5 + 5 + 3),
    ),
    "dragon-slayer": (
        lambda k: [blow(fight(having(k), foe(might=n))).feat.lean for n in (1, 2)],
        [0, 1],
    ),
    "dwarf-friend": (dwarf_friend, ("Hild", "Ivar")),
    "fierce-shot": (lambda k: blow(behind(having(k, weapons=["Bow"])), PIERCING).feat.lean, -1),
    "high-destiny": (high_destiny, (False, 16, 26, True)),
    "language-of-birds": (language_of_birds, (4, 14, [])),
    "baruk-khazad": (
        lambda k: (
            tasked(
                played := used(fight(having(k), None, "Forward")), "Intimidate Foe", MISS
            ).acting,
            blow(played).feat.lean,
            blow(played.next_round()).feat.lean,
        ),
        ("Hild", 1, 0),
    ),
    "broken-spells": (
        lambda k: magical(Camp(having(k, {"skills": ["Scan"]})), "Broken Spells", "Awe", "Scan"),
        ["Scan"],
    ),
    "dark-for-dark-business": (
        lambda k: [offered(fight(having(k), underground=on), "Awe") for on in (False, True)],
        [[], ["Inspired +2d (Dark for Dark Business)"]],
    ),
    "durins-way": (lambda k: incoming(fight(having(k), cramped=True)).number.value, 16),
    "stone-hard": (
        lambda k: (
            protection(camp := Camp(having(k))).feat.lean,
            protection(tallied(camp, points=0)).feat.lean,
            camp["Hild"].max_endurance,
        ),
        (1, 0, 26),
    ),
    "untameable-spirit": (
        lambda k: [shadow(Camp(having(k)), source).count for source in ("Sorcery", "Greed")],
        [4, 3],
    ),
    "against-the-unseen": (
        lambda k: (
            (
                test := shadow(
                    fight(having(k, culture="Rangers")), "Dread", {f"Hild/{k}/2/Shadow test": "on"}
                )
            ).count,
            test.feat.lean,
        ),
        (5, 1),
    ),
    "deadly-archery": (
        lambda k: [
            tasked(behind(having(k, weapons=[bow])), "Prepare Shot", MISS).acting
            for bow in ("Bow", "Great bow")
        ],
        ["Hild", "Orc"],
    ),
    "elbereth-gilthoniel": (
        elbereth,
        (16, *(f"Inspired +2d (Elbereth Gilthoniel!, {n} left)" for n in (2, 3))),
    ),
    "elvish-dreams": (lambda k: rested(Camp(having(k)), "short")["Hild"].endurance, 25),
    "gleam-of-wrath": (lambda k: struck(fight(having(k)), ONE_ICON, "heavy")["Orc"].points, 2),
    "brave-at-a-pinch": (
        lambda k: (offered(camp := Camp(having(k)), "Awe"), offered(wounded(camp, 3), "Awe")),
        ([], ["Inspired +2d (Brave at a Pinch)"]),
    ),
    "small-folk": (
        lambda k: (
            incoming(fight(having(k))).number.value,
            rearward_barred((two := Skirmish(having(k), hero("Ivar"), foe())).scene, two["Hild"]),
        ),
        (16, ""),
    ),
    "sure-at-the-mark": (
        lambda k: (
            blow(played := behind(having(k, weapons=[])), (GANDALF, 1, 1)).number.value,
            loss(played, (10, 1, 6), "heavy"),
        ),
        (12, 1 + 5),
    ),
    "three-is-company": (three_is_company, (3, 1)),
    "tough-as-old-tree-roots": (
        lambda k: (
            rested(camp := Camp(having(k)), "short")["Hild"].endurance,
            wounded(camp, (9, 2)).days("Hild"),
        ),
        (15, [2]),
    ),
    "memory-of-ancient-days": (
        lambda k: [event_die(having(k), land).feat.lean for land in ("border", "wild", "dark")],
        [1, 1, 0],
    ),
    "bree-pony": (
        lambda k: fatigue(played_on(tired(having(k), 4), EndJourney(riders=(Rider(who="Hild"),)))),
        [0, 4],
    ),
    "defiance": (defiance, 17),
    "desperate-courage": (desperate_courage, (14, 1)),
    "friendly-and-familiar": (lambda k: in_council(having(k), attitude="Reluctant"), (5, 3)),
    "beauty-of-the-stars": (lambda k: in_council(having(k)), (5, 2)),
    "strange-as-news-from-bree": (
        lambda k: Camp(having(k)).skill("Hild", "Riddle", {f"Hild/{k}/1/Riddle": "on"}).count,
        3,
    ),
    "art-of-smoking": (
        lambda k: (
            played_on(tallied(Camp(having(k)), points=1), HopeAndShadow(company=("Hild",)))[
                "Hild"
            ].points
        ),
        1 + 7 + 1,
    ),
    "endurance-of-the-ranger": (
        lambda k: [fatigue(tired(having(k, armour=[a])))[0] for a in ("Leather shirt", "Helm")],
        [0, 3],
    ),
    "royalty-revealed": (royalty_revealed, ("Hild", [], ["Inspired +2d (royalty revealed)"])),
    "strength-of-will": (lambda k: shadow(Camp(having(k)), "Dread").count, 5),
    "ways-of-the-wild": (
        lambda k: magical(Camp(having(k)), "Ways of the Wild", "Awe", "Travel"),
        ["Travel"],
    ),
    "beorns-enchantment": (
        lambda k: magical(
            Camp(having(k, {"skills": ["Awe", "Lore"]})), "Beorn’s Enchantment", "Awe", "Lore"
        ),
        ["Awe"],
    ),
    "brother-to-bears": (
        lambda k: blow(fight(having(k, weapons=[])), (GANDALF, 1, 1)).number.value,
        12,
    ),
    "great-strength": (lambda k: loss(fight(having(k)), ONE_ICON, "heavy"), 4 + 5 + 2),
    "skin-coat": (
        lambda k: [
            protection(Camp(having(k, armour=[a]))).count for a in ("Leather shirt", "Coat of mail")
        ],
        [2, 4],
    ),
    "splitting-blow": (lambda k: blow(fight(having(k)), PIERCING).feat.lean, -1),
    "twice-baked-honey-cakes": (
        lambda k: (fatigue(camp := tired(having(k))), fellowship.most(camp.scene)),
        ([2, 3], 3),
    ),
    "hunters-resolve": (
        lambda k: (
            (hild := used(camp := tallied(Camp(having(k)), endurance=10))["Hild"]).endurance,
            hild.points,
            wounded(camp, 3).peek(UseTrait(who="Hild"), "0").title,
        ),
        (17, 14, "A Hunter’s Resolve is used only while neither Wounded nor Miserable."),
    ),
    "forest-harrier": (forest_harrier, (1, 1, 0)),
    "herbal-remedies": (lambda k: Camp(having(k)).skill("Hild", "Healing").count, 3),
    "hound-of-mirkwood": (hound, (1, 2, 3, 1)),
    "natural-watchfulness": (
        lambda k: magical(Camp(having(k)), "Natural Watchfulness", "Awe", "Scan"),
        ["Scan"],
    ),
    "staunching-song": (staunching_song, [8 - 2]),
    "elf-lights": (
        lambda k: (
            (played := used(fight(having(k)), "Orc", "none"))["Orc"].barred("act"),
            incoming(played.next_round()).weary,
            incoming(played.next_round()).weary,
        ),
        ("surprised", True, False),
    ),
    "shots-in-the-dark": (
        lambda k: blow(fight(having(k), forest=True), {"attack/spend": "inspired"}).pool.explain(),
        "2 Swords + 2 Inspired (Shots in the Dark)",
    ),
    "ancient-fire": (
        lambda k: (
            Camp(having(k)).peek(Hazard(who="Hild", level="severe"), {f"Hild/{k}/hardy": "on"}).what
        ),
        "moderate harm",
    ),
    "skill-of-the-eldar": (skill_of_the_eldar, True),
    "lembas": (lambda k: fatigue(rested(tired(having(k)), "night")), [0, 1]),
    "elven-skill": (
        lambda k: (
            magical(camp := Camp(hero(culture="Elves of Lindon")), "Elven-skill", "Awe", "Valour"),
            offered(tallied(camp, points=1, shadow=1), "Awe"),
        ),
        (["Awe"], []),
    ),
    "elven-wise": (
        lambda k: magical(Camp(hero(culture="High Elves of Rivendell")), "Elven-wise", "Awe"),
        ["Awe"],
    ),
    "folk-of-the-dusk": (
        lambda k: [
            offered(fight(hero(culture="Elves of Mirkwood"), darkness=on), "Awe")
            for on in (False, True)
        ],
        [[], ["Magical success (Folk of the Dusk)"]],
    ),
    "tree-people": (
        lambda k: (
            Camp(hero(culture="Elves of Lórien", gear=[{"name": "Rope", "skill": "Athletics"}]))
            .skill("Hild", "Athletics", {"Athletics/item": "1"}, {"Athletics/spend": "magical"})
            .detail(())
        ),
        "TN 20 − 5 Strength · dice 2 Athletics + 1 Rope · Magical",
    ),
    "close-kin": (close_kin, "Close Kin: Hild’s Focus must be one of the Dwarves."),
}
