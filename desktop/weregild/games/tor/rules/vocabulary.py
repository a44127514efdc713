"""The words that traits use in The One Ring, and the questions that its rules ask."""

from weregild.core.state.trait import Change
from weregild.core.state.vocabulary import (
    BLOWS,
    EVENTS,
    NO_BLOW,
    REFILLS,
    Family,
    Operation,
    Scope,
    Target,
    Vocabulary,
)
from weregild.core.traits.ammunition import AMMUNITION, Ammunition
from weregild.games.tor.rules.oddities import HOOKS
from weregild.games.tor.rules.records import ATTRIBUTE_OF, SKILLS, STANCES

_FEAT: tuple[Operation, ...] = ("favoured", "ill_favoured")
_TEST: tuple[Operation, ...] = ("dice", "add", *_FEAT, "inspired", "treat")


def _figure(label: str, *more: Operation) -> Target:
    return Target(label, ("add", *more), is_roll=False)


def _standing(label: str, *more: Operation) -> Target:
    """A figure that is the same whoever is faced."""
    return _figure(label, *more)._replace(blind_to=NO_BLOW)


def _attacks(*when: str) -> Change:
    return Change(to=("attack",), when=when, dice=1)


def _named(*names: str) -> dict[str, str]:
    return {name.lower(): name for name in names}


# What the GM can tick for a fight, as the heading and the log name it.
FIELD = {
    "darkness": "darkness",
    "sunlight": "full sun",
    "forest": "a forest",
    "underground": "caves or tunnels",
    "cramped": "a cramped place",
    "water": "water",
}
SCOPES = {
    "all": Scope("dice of every roll", Change(to=("any",), dice=1)),
    "attack": Scope("attack’s dice", _attacks()),
    "ranged": Scope("ranged attack’s dice", _attacks("ranged")),
    "Forward": Scope("dice of a Forward attack", _attacks("melee", "stance:forward")),
    "Open": Scope("dice of an Open attack", _attacks("melee", "stance:open")),
    "Defensive": Scope("dice of a Defensive attack", _attacks("melee", "stance:defensive")),
    "incoming": Scope("incoming attack’s dice", Change(to=("attack",), whose="foe", dice=1)),
    "parry": Scope("Parry", Change(to=("parry",), add=1)),
}

WORDS = Vocabulary(
    kinds={
        "virtue": "Virtue",
        "reward": "Reward",
        "enchanted": "Enchanted Reward",
        "artefact": "Artefact",
        "curse": "Curse",
        "blessing": "Cultural trait",
        "fell": "Fell ability",
        "condition": "Condition",
    },
    targets={
        "any": Target("every roll", _TEST),
        "attack": Target("attack", _TEST),
        "protection": Target("Protection", _TEST),
        "skill": Target("Skill rolls", (*_TEST, "magical"), blind_to=tuple(BLOWS)),
        "task": Target("a combat task", (*_TEST, "magical", "secondary")),
        "shadow_test": Target("Shadow tests", _TEST, blind_to=tuple(BLOWS)),
        "severity": Target("a Wound’s severity", _FEAT),
        "parry": _figure("Parry"),
        "damage": _figure("Damage"),
        "injury": _figure("Injury"),
        "pierces_on": _figure("the Feat die that a Piercing Blow needs"),
        "pierce": _figure("each Pierce"),
        "heavy_blow": _figure("each Heavy Blow"),
        "tn": _figure("TN"),
        "load": _standing("Load", "times"),
        "max_endurance": _standing("maximum Endurance"),
        "max_hope": _standing("maximum Hope"),
        "hope_gain": _standing("Hope from a Fellowship Phase", "times"),
        "hope_regained": _standing("any Hope that is regained"),
        "fellowship": _standing("the Fellowship pool"),
        "fatigue": _standing("Fatigue gained", "times"),
        "event_die": _standing("the Feat die for an event that falls on their role", *_FEAT),
        "rest": _standing("the Strength that a rest gives back", "times"),
        "attempts": Target("the attempts allowed at a council", blind_to=NO_BLOW),
        "attitude": _standing("an audience’s friendliness, in steps"),
        "company_rest": _standing("everyone’s Endurance from a short rest"),
        "company_night": _standing("the Fatigue that everyone sheds in a night, anywhere"),
    },
    scopes=SCOPES,
    circumstances={
        **BLOWS,
        "facing_fire": "while engaged with someone holding fire",
        "useful_item": "with a useful item",
        "spokesperson": "when introducing the Company",
    },
    families={
        "stance": Family("in {} stance", _named(*STANCES), exclusive=True),
        "skill": Family("for {}", _named(*ATTRIBUTE_OF)),
        "attribute": Family("for {}", {name: name.capitalize() for name in SKILLS}, exclusive=True),
        "gear": Family("with {}"),
        "source": Family("against {}", _named("Dread", "Sorcery", "Greed")),
        "task": Family(
            "for {}",
            {
                "intimidate": "Intimidate Foe",
                "rally": "Rally Comrades",
                "protect": "Protect Companion",
                "prepare": "Prepare Shot",
                "other": "any other",
            },
        ),
        "make": Family(
            "on {} work", {"dwarven": "Dwarven", "elven": "Elven", "numenorean": "Númenórean"}
        ),
        "on": Family(
            "on {}",
            {"weapon": "a weapon", "armour": "armour", "helm": "a helm", "shield": "a shield"},
        ),
        "audience": Family(
            "before {}", _named("Dwarves", "Elves", "Hobbits", "Men"), exclusive=True
        ),
        "field": Family("in {}", FIELD),
        "in": Family(
            "in {}",
            {
                "fight": "a fight",
                "first_round": "the first round",
                "volley": "a volley",
                "journey": "a journey",
                "event": "a journey’s event",
                "council": "a council",
                "fellowship": "a Fellowship Phase",
                "yule": "the Yule Phase",
                "home": "a Phase spent at home",
            },
        ),
    },
    events={
        **EVENTS,
        "stances": "as stances are chosen",
        "journey_event": "at a journey’s event",
        "journey_end": "as a journey ends",
        "fellowship_phase": "in each Fellowship Phase",
    },
    scores={
        **_named("Strength", "Heart", "Wits", "Valour", "Wisdom", "Might"),
        "attribute_level": "Attribute Level",
        "heart_or_valour": "the higher of Heart and Valour",
        "heart_or_wisdom": "the higher of Heart and Wisdom",
        "successes": "1 + icons",
    },
    states={
        "weary": "Weary",
        "miserable": "Miserable",
        "daunted": "daunted (no Hope can be spent)",
        "hindered": "hindered by a complication",
    },
    pools={"hope": "Hope", "hate": "Hate or Resolve"},
    steps=("harm", "heal", "test", "shadow", "attack"),
    refills={**REFILLS, "phase": "each Fellowship phase"},
    tests=_named(*ATTRIBUTE_OF),
    tags=("weary", "miserable", "wounded", "poisoned", "daunted", "hero", "adversary", "large"),
    liftable={"poison": "poison", "daunted": "being Daunted", "seized": "being Seized"},
    bars=("act", "attack", "defend", "hope"),
    oddities={hook.id: hook for hook in HOOKS} | {AMMUNITION: Ammunition},
    questions={
        **{name: name for name in ATTRIBUTE_OF},
        "attack": "attack",
        "assault": "second attack",
        "icon": "icon",
        "knockback": "Knockback",
        "Protection": "Protection",
        "second Protection": "second Protection",
        "Injury": "Injury",
        "severity": "severity",
        "second Wound": "second Wound",
        "destiny": "destiny",
        "loss": "Endurance loss",
        "level": "level",
        "poison": "poison",
        "ailment": "ailment",
        "source": "source of Shadow",
        "Shadow": "Shadow",
        "Shadow test": "Shadow test",
        "*/shadow test": "Shadow test",
        "*/test": "test",
        "*/surprise": "roll for surprise",
        "*/healer": "healer",
        "*/shed": "shedding of Shadow",
        "*/journey": "Travel",
        "eases/*": "{}",
        "march": "marching test",
        "event target": "event’s target",
        "event": "event",
        "event roll": "journey event",
        "ending": "ending",
        "cure/*": "Healing against poison",
        "save/*": "Healing for the Dying",
        "stance": "stance",
        "weapon": "weapon",
        "task": "task",
        "ability": "ability",
        "surprise": "surprise",
        "too early": "early attack",
        "second rest": "second rest",
        "hoard": "hoard’s worth",
        "finds": "roll for finds",
        "find": "find",
        "blessing": "blessed Skill",
        "piece": "piece of war gear",
        "make": "make",
        "quality": "quality",
        "bane": "Bane",
        "tempted": "hero who is tempted",
        "song": "song",
        "deeds": "setback to the Enemy",
        "*/home": "place",
        "*/reckoning": "reckoning with Shadow",
        "*/undertaking": "undertaking",
        "song kind": "kind of song",
        "treasury": "piece of war gear",
        "heir": "heir’s points",
        "feature": "Distinctive Feature",
        "gift": "treasure",
        "reward": "Reward",
    },
)
