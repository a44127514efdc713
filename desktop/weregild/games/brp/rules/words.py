"""The words that this game's traits use, and the questions that its rules ask."""

from weregild.core.state.trait import Change
from weregild.core.state.vocabulary import NO_BLOW, Family, Scope, Target, Vocabulary
from weregild.core.traits.ammunition import AMMUNITION, Ammunition
from weregild.games.brp.rules.magic.oddities import SPELL, SPELL_ODDITIES
from weregild.games.brp.rules.powers.oddities import POWERS
from weregild.games.brp.rules.records import ATTRIBUTES, SCORES

SCOPES = {
    "all": Scope("every skill", Change(to=("any",), add=1)),
    "attack": Scope("attack", Change(to=("attack",), add=1)),
    "defence": Scope("parry or dodge", Change(to=("parry", "dodge"), add=1)),
    "initiative": Scope("initiative roll", Change(to=("initiative",), add=1)),
}
# Purposes whose label is their id. Ids are stored, so to reword one, give it a label below.
_ASKED_BY_NAME = (
    "attack", "defence", "parry", "dodge", "riposte", "riposte roll", "damage", "damage bonus",
    "damage penalty", "armour", "weapon", "initiative", "roll-off", "roll", "resistance",
    "saving roll", "mishap", "fumble", "ally", "yards", "yards of knockback", "weapon damage",
    "five-minute spells of limping", "struggle", "fumbled disarm", "object", "point", "warning",
    "rounds of surprise", "death", "injury table", "lasting injury", "location", "side",
    "gruesome injury", "repeat", "fate", "how many", "blood lost", "survival", "ailment", "healer",
    "hit points healed", "a week’s healing", "fire damage", "attribute points lost",
    "burnt attribute", "suffocation", "gasp", "the fall", "rounds of protection", "acid damage",
    "hit points lost", "test", "grapple", "part held", "parting blow", "mount",
    "venom", "Ride", "Luck", "Acrobatics", "Ambush", "Warcraft", "See", "First Aid", "Healing",
    *(f"{attribute} lost" for attribute in ATTRIBUTES),
)  # fmt: skip

_ALONE = (*NO_BLOW, "skill:", "source:")

WORDS = Vocabulary(
    kinds={
        "virtue": "Virtue",
        SPELL: "Spell",
        "power": "Creature power",
        "injury": "Lasting injury",
    },
    targets={
        "any": Target("every skill", ("add", "times")),
        "attack": Target("attack", ("add", "times")),
        "parry": Target("parry", ("add", "times")),
        "dodge": Target("dodge", ("add", "times")),
        "initiative": Target("initiative roll", blind_to=_ALONE),
        "damage": Target("damage", ("add", "times"), blind_to=("skill:",)),
        "armour": Target("armour", ("add", "times"), blind_to=("skill:",)),
        "movement": Target("movement", ("times",), is_roll=False, blind_to=_ALONE),
    },
    scopes=SCOPES,
    families={
        # A skill or a category, of which the GM may have any.
        "skill": Family("for {}"),
        "in": Family("in {}", {"fight": "a fight", "first_round": "the first round"}),
        "source": Family(
            "from {}",
            {
                "weapon": "a weapon",
                "magic": "magic",
                "fire": "fire",
                "cold": "cold",
                "lightning": "lightning",
                "force": "a blast",
                "touch": "a wounding touch",
                "acid": "acid",
                "fall": "a fall",
            },
        ),
    },
    scores=SCORES,
    pools={"power": "power"},
    steps=("harm", "heal", "test", "attack", "summon"),
    oddities={AMMUNITION: Ammunition, **POWERS, **SPELL_ODDITIES},
    tags=("prone", "mounted", "wounded", "beast"),
    liftable={
        "bleeding": "bleeding",
        "burning": "burning",
        "poison": "poison",
        "disease": "disease",
        "stunned": "being stunned",
        "prone": "being prone",
    },
    bars=("act", "attack", "defend", "parry", "dodge"),
    questions={
        **{purpose: purpose for purpose in _ASKED_BY_NAME},
        "hold": "use of the hold",
        "held": "answer to the hold",
        "casting": "casting",
        "attribute": "attribute",
        "spell": "spell to undo",
        "sure": "sureness of the blow",
        "skill *": "{}",
        "disease *": "{}",
        "training *": "training in {}",
        "experience in *": "experience in {}",
        "the gain in *": "the gain in {}",
    },
)
