"""Where today's program differs from what saved the files, by reason.

The notes are never edited. Each pattern matches a difference as the tests report it,
"place: then -> now", with * for any text.
"""

# On opening or importing.
NOTED_OTHERWISE = {
    "Daunted is a trait, and says what it bars": (
        "0001-tor*/effects: Daunted -> Daunted | cannot spend Hope",
    ),
    "A fell ability keeps only the parameters that it has a use for": (
        "0001-tor*/fell abilities: *: cost 2, amount 3.* -> *: cost [02], amount [03].*",
        "0001-tor*/roster/*/abilities: * [[]cost=2, amount=3]* -> *",
        "0001-tor*/roster/Half-troll/abilities: *Hatred (Dwarves) [[]name=* -> *Hatred (Dwarves);*",
    ),
    "A note that has a shipped Virtue's name is written as made up, so that it stays a note": (
        "0001-tor-effects/roster/*/abilities: *Stone-hard* -> *",
    ),
    "A limp says what it does": ("0001-brp*: Limping, −1 MOV | * -> Limping, −1 MOV | Movement*",),
    "The count to collapse runs only in a fight, reads alike on every page, and is slept off": (
        "0001-brp*/effects: Collapses in * -> Collapses *",
        "0001-brp/*/Dunlending raider/chips: ?'Collapses in 3 rounds'? -> ??",
        "0001-brp-effects/coming due: *collapses'? -> ?'In 8 h: * slept off the collapse'?",
    ),
    "Whoever has lost an arm or a hand uses the other": (
        "0001-fall-effects/characters/Gunnar (hero)/*/Medium shield: *",
        "0001-fall-effects/characters/Aldric (hero)/attack/*",
        "0001-fall-effects/characters/Aldric (hero)/defence/*",
    ),
    "A hero's usual weapon is the best, and Mikko's leaves no hand for his shield": (
        "0001-tor*/characters/Mikko (hero)/Parry*: 22 -> 18",
        "0001-tor*/characters/Mikko (hero)/Parry*: 25 -> 21",
        "0001-tor-effects/characters/Mikko (hero)/Parry*: 20 -> 17",
        "0001-tor.csv/characters/Mikko (hero)/Parry: 21 -> 17",
        "0001-tor.csv/characters/Mikko (hero)/Parry in a forest: 24 -> 20",
    ),
    "The end of a stun is not awaited for someone who is down": (
        "0001-fall*/coming due: ?'After round ?: * can hold the initiative again'? -> ??",
    ),
    "A prolonged rest can end at any hour": (
        "0001-tor*/coming due: * has had a night’s rest -> * has had a prolonged rest",
    ),
    "A Knockback was shown as ending a round late": (
        "0001-tor-effects/coming due: After round 2: Faelon: knocked back* -> After round 1: *",
    ),
}

# On playing an old action again, as an amendment does.
PLAYED_OTHERWISE = {
    "Each term in The One Ring has its trait's name": (
        "0001-tor*attack: * -> * + ? Grievous*",
        "0001-tor*attack: * -> * Injury + ? Fell)*",
        "0001-tor*: * − ? Prowess)* -> * − 1 Prowess (*",
        "0001-tor*: * − ? Prowess)* -> * − 1 Stone-hard*",
        "0001-tor-commands/Change the Fellowship pool: *Edric’s folk* -> *Edric’s Bree-blood*",
    ),
    "Terror and Daunted are logged as any other trait is": (
        "0001-tor*: * is daunted, and can spend no Hope in this fight.* -> *: Daunted.*",
        "0001-tor-commands/End Jorin’s “Daunted”: ?? -> ?'Jorin: Daunted ends.'?",
        "0001-tor*: Thing of Terror. -> * uses Thing of Terror.",
    ),
    "What made a hero Inspired is told": (
        "*-tor*: * spends 1 Hope. -> * spends 1 Hope, Inspired *",
    ),
    "A ruling names its roll by its label": ("0001-tor*/shadow test: * -> *’s Shadow test: *",),
    "Only the word “half” halves what Hideous Toughness restores": (
        "0001-tor-commands/Harm to Halfling-bane: * with 12 Endurance. -> * with 24 Endurance.",
    ),
    "A Dreadful Spell gives its condition, and not one named by its whole text": (
        "0001-tor-*/Sorcerer’s fell ability: reads the same",
    ),
    "A second Knockback is counted with the first": (
        "0001-tor/Bog brute’s attack: reads the same",
    ),
    "A rider has the height advantage": ("0001-brp*attack: * -> * against a rider*",),
    "Healing treats a major wound": ("0001-brp* -> *, and the major wound is treated.",),
    "Only what is in hand parries without a ruling": (
        "0001-brp*attack: ?? -> ?'Ruling: Parry with *, although the * is not in hand.'?",
    ),
    "A parried arrow does not jar the archer": ("0001-brp*archer*: ?'* is jarred.'? -> ??",),
    "A sleeper who wakes is no longer helpless": ("0001-brp* -> *Sleeper wakes: “Asleep” ends.*",),
    "A worse wound does all that a lighter one would": (
        "0001-fall* takes a serious wound to the * -> * takes a serious wound to the *",
        "0001-fall* takes a mortal wound to the * -> * takes a mortal wound to the *",
        "0001-fall-effects/A wound to *: stops at * resists shock: *",
    ),
    "Whoever is too far off to fight rolls no skill for the round": (
        "0001-fall/Play round [34]: *Skill rolls: *",
    ),
    "The log says when the program rolled for everyone": (
        "0001-*/Pass *: * -> *Weregild rolled the dice that were not typed.*",
        "0001-brp-effects/Pass 1 hour: Ithilwen collapses. -> Time passes for Ithilwen (resting).",
    ),
    "Reviving someone within a critical's five minutes needs a ruling": (
        "0001-brp-effects/First Aid or Healing: ?? -> ?'Ruling: The critical keeps *",
    ),
    "A use names whom it is aimed at": (
        "0001-tor-*/Sorcerer’s fell ability: * -> Sorcerer uses Dreadful Spells on *",
    ),
    "The ground is logged": ("000?-tor*/Change the ground: ?? -> *",),
    "A passed turn is logged": ("000?-tor*/End *’s turn: * -> * passes the turn.*",),
    "A thrown weapon has to be picked up": ("0001-tor*attack: ?? -> ?'* lies on the field.'?",),
}
