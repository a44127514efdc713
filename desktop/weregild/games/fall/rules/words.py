"""The words that this game's traits may use, and the questions that its rules ask."""

from typing import get_args

from weregild.core.state.trait import Change
from weregild.core.state.vocabulary import BLOWS, Family, Scope, Target, Vocabulary
from weregild.core.traits.ammunition import AMMUNITION, Ammunition
from weregild.games.fall.rules.records import ATTRIBUTES, DamageType

_TARGETS = {
    "any": Target("skill in everything"),
    "attack": Target("skill in attack"),
    "defence": Target("skill in defence"),
    # It is no roll, so "any" leaves it alone.
    "initiative": Target("initiative", is_roll=False, blind_to=("foe:", "source:")),
    "feat": Target("skill in other feats", blind_to=(*BLOWS, "source:")),
}

WORDS = Vocabulary(
    kinds={
        "virtue": "Virtue",
        "flaw": "Flaw",
        "power": "Creature power",
        "spell": "Spell",
        "injury": "Lasting injury",
        "condition": "Condition",
    },
    targets=_TARGETS,
    scopes={
        "all" if to == "any" else to: Scope(target.label, Change(to=(to,), add=1))
        for to, target in _TARGETS.items()
    },
    families={
        "in": Family("in {}", {"fight": "a fight", "first_round": "the first round"}),
        "skill": Family("with {}"),
        "source": Family("for {} damage", {name: name for name in get_args(DamageType)}),
    },
    scores={name: name.capitalize() for name in ATTRIBUTES},
    pools={"wyrd": "Wyrd"},
    steps=("harm", "heal", "test"),
    tags=("stunned", "fallen", "wounded"),
    liftable={"stunned": "being stunned", "fallen": "being fallen"},
    oddities={AMMUNITION: Ammunition},
    questions={
        "skill": "skill",
        "lesser skill": "lesser skill",
        "skill with *": "{} skill",
        "area": "area",
        "random area": "random area",
        "named area": "named area",
        "range": "range",
        "feet": "feet",
        "defence": "defence",
        "attack": "attack",
        "break": "break",
        "feat": "feat",
        "weapon": "weapon",
        "trait": "trait",
        "kind of damage": "kind of damage",
        "severity": "severity",
        "damage row": "damage row",
        "Wyrd": "Wyrd",
        "Wound Rating": "Wound Rating",
        "shock": "shock",
        "minutes in shock": "minutes in shock",
        "minutes unconscious": "minutes unconscious",
        "wound": "wound",
        "staunch": "staunch",
        "time is up/*": "end of a wound’s time",
    },
)
