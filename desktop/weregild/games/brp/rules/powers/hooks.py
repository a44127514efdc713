"""Where each of the oddities bears on play."""

from dataclasses import replace

from weregild.core.dice import parse_dice
from weregild.core.numbers import Number
from weregild.core.state.effects import HELPLESS, Effect, Recurrence
from weregild.core.state.scene import Scene
from weregild.core.text import folded_name
from weregild.core.traits.oddities import oddities
from weregild.games.brp.rules.character import BrpCharacter, BrpTable
from weregild.games.brp.rules.harm import wounds
from weregild.games.brp.rules.powers import oddities as odd
from weregild.games.brp.rules.records import Weapon
from weregild.games.brp.rules.resistance import overcomes, score

# The id of the condition that the GM gives a troll who is caught by the dawn.
SUNLIGHT = "in-sunlight"
DOSES, PARALYSED = "venom doses", "paralysed"


def between_rounds(table: BrpTable, character: BrpCharacter) -> None:
    sunlit = any(effect.trait == SUNLIGHT for effect in character.state.effects)
    for held, rule in oddities(character, odd.REGROWS, odd.Regrows):
        if not sunlit and wounds.unburnt(character):
            table.beat += 1
            with table.crediting(character, held.name, secret=character.fight.side == "foes"):
                points = table.total(character, "hit points healed", parse_dice(rule.dice))
                wounds.regrow(table, character, points)
    for held, _ in oddities(character, odd.SHAKEN_OFF, odd.ShakenOff):
        if held.effect and held.effect.source:
            table.beat += 1
            _shake_off(table, character, held.effect, table.character(held.effect.source))


def _shake_off(table: BrpTable, victim: BrpCharacter, effect: Effect, giver: BrpCharacter) -> None:
    own = Number.of(score(victim, "POW").halved("").value, "half POW")
    free, roll = overcomes(table, victim, f"to end “{effect.label}”", own, score(giver, "POW"))
    table.log("shakes_off", victim, name=effect.label, free=free, roll=roll, secret=effect.secret)
    if free:
        victim.drop(effect)


def envenom(table: BrpTable, biter: BrpCharacter, victim: BrpCharacter, weapon: Weapon) -> None:
    """After a blow that has drawn blood."""
    for _, rule in oddities(biter, odd.VENOM, odd.Venom):
        spent = victim.state.dead or victim.effect(PARALYSED)
        if spent or folded_name(rule.weapon) != folded_name(weapon.name):
            continue
        potency = Number.of(biter.attributes.CON, "POT")
        what = "The venom takes full hold of"
        full, roll = overcomes(table, victim, what, potency, score(victim, "CON"), menace=True)
        dose = potency.value if full else table.total(victim, "venom", parse_dice(rule.resisted))
        dose += earlier.recurrence.tally if (earlier := victim.effect(DOSES)) else 0
        paralysed = dose >= victim.attributes.CON
        table.log("envenomed", victim, paralysed=paralysed, dose=dose, roll=roll)
        victim.shed(DOSES)
        effect = (
            Effect("Paralysed", PARALYSED, bars=HELPLESS, outlasts_fight=True, tone="harm")
            if paralysed
            else Effect("Numbed by venom", DOSES, recurrence=Recurrence(tally=dose))
        )
        victim.suffer(replace(effect, secret=biter.fight.hidden))


def later_attack(character: BrpCharacter) -> odd.LaterAttack | None:
    found = oddities(character, odd.LATER_ATTACK, odd.LaterAttack) if character.sheet.traits else ()
    return found[0].params if found else None


def weapon_for(character: BrpCharacter, *, later: bool) -> Weapon:
    """A creature with a later attack keeps one weapon for that turn, and leads with another."""
    if rule := later_attack(character):
        kept = folded_name(rule.weapon)
        for weapon in (character.in_hand, *character.weapons):
            if (folded_name(weapon.name) == kept) == later and weapon.state == "ready":
                return weapon
    return character.in_hand


def weapon_due(scene: Scene[BrpCharacter], character: BrpCharacter) -> Weapon:
    turn = scene.encounter.turn if character.sheet.traits and scene.running else None
    return weapon_for(character, later=bool(turn and turn.who == character.id and turn.note))
