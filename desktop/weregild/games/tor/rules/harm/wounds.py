"""The one way to hurt someone: Endurance loss, the Protection roll, and Wounds."""

from dataclasses import replace
from typing import Literal

from weregild.core.asking.questions import Amount, Choice, Faces, Option
from weregild.core.dice import Dice
from weregild.core.memo import quick_value
from weregild.core.numbers import Number, half
from weregild.core.state.trait import Holding
from weregild.core.traits.amounts import surroundings
from weregild.core.traits.changes import Occasion, changes_in_play, changes_to
from weregild.games.tor.rules.character import KNOCKBACK, WAKING, TorCharacter, TorTable
from weregild.games.tor.rules.combat.engagement import loosen_holds
from weregild.games.tor.rules.combat.knockback import knock_back
from weregild.games.tor.rules.company import eye
from weregild.games.tor.rules.dice import BEST, WORST, Feat, FeatRoll, Test
from weregild.games.tor.rules.harm.clocks import dying_effect, waking_effect
from weregild.games.tor.rules.harm.poison import poison
from weregild.games.tor.rules.harm.shadow import grieve_for
from weregild.games.tor.rules.oddities import (
    BaneOfUndead,
    CheatDeath,
    Deathless,
    Poisons,
    WillNotFall,
    WoundOutright,
    hook,
    hooks,
)
from weregild.games.tor.rules.records import Wound
from weregild.games.tor.rules.rolls import feat_of, make, offer_hook, paid
from weregild.games.tor.rules.traits.famous import is_bane_of

Outcome = Literal["hit", "resisted", "wound"]


@quick_value
class Harm:
    loss: Number
    cause: str = ""
    attacker: TorCharacter | None = None
    piercing: bool = False
    injury: Number | None = None
    # The attack, from the attacker's side.
    attack: Occasion | None = None
    # False for a fall, a fire or a corrected figure.
    struck: bool = True
    # The name of the hero's weapon that dealt it.
    weapon: str = ""


class _Severity(Feat):
    """Of two numbers, the better is the fewer days."""

    def kept(self, faces: Faces) -> int:
        numbers = [face for face in faces if self.worth(face) not in (WORST, BEST)]
        return min(numbers) if self.lean > 0 and numbers[1:] else super().kept(faces)


def turned(blow: Occasion) -> Occasion:
    """The same blow, from its target's side."""
    assert blow.foe
    return Occasion(blow.foe, blow.who, blow.words, blow.foe_gear, blow.gear)


def _suffered(table: TorTable, victim: TorCharacter, blow: Harm) -> Occasion:
    if blow.attack:
        return turned(blow.attack)
    return Occasion(victim, None, tuple(surroundings(table)), victim.gear())


def can_be_knocked_back(victim: TorCharacter) -> bool:
    return victim.is_hero and not (victim.fight.knocked_back or victim.barred("defend"))


def loss_note(victim: TorCharacter, loss: int) -> str:
    left = max(0, victim.endurance - loss)
    if not left:
        return f"Endurance 0: {'unconscious' if victim.is_hero else 'out of the fight'}"
    return f"Endurance {left}" + ", and Weary" * (victim.is_hero and left <= victim.burden.value)


def offer_knockback(table: TorTable, victim: TorCharacter, loss: Number) -> Number:
    if not can_be_knocked_back(victim) or loss.value < 2:
        return loss
    cost = "one more main action" if victim.effect(KNOCKBACK) else "the next main action"
    options = (
        Option(loss.value, "firm", "Stand firm", detail=loss_note(victim, loss.value)),
        Option(
            half(loss.value),
            "knockback",
            "Knockback",
            detail=f"{loss_note(victim, half(loss.value))}; loses {cost}",
        ),
    )
    choice = Choice(
        f"{victim.name} is hit for {loss.value}", options, "firm", loss.explain() * loss.modified
    )
    taken = table.choose(victim, "knockback", choice)
    return loss if taken == loss.value else knock_back(table, victim, loss)


def hurt(table: TorTable, victim: TorCharacter, blow: Harm, purpose: str = "Protection") -> Outcome:
    was_weary, piercing, injury = victim.weary, blow.piercing, blow.injury
    felled = 0 < victim.endurance <= blow.loss.value
    tough = hook(victim, WillNotFall, victim.gear()) if felled and blow.struck else None
    if blow.loss.value > 0:
        victim.break_rest()
        victim.state.endurance_lost = min(
            victim.max_endurance, victim.state.endurance_lost + blow.loss.value
        )
        table.log("loses_endurance", victim, points=blow.loss)
    if tough:
        piercing = True
        table.log("will_not_fall", victim, trait=tough.held.name)
        if injury is None and blow.attacker is None:
            asked = Amount(
                "Injury", Dice(), None, f"{tough.held.name}: what is the weapon’s Injury rating?"
            )
            injury = Number.of(table.roll(None, "Injury", asked).outcome, "Injury")

    outcome: Outcome = "hit"
    if piercing and injury and injury.value:
        held = _protection(table, victim, blow, injury, purpose, weary=was_weary)
        outcome = pierced(held=held)
        if not held and table.rolls_aftermath:
            wound(table, victim, blow)
    if victim.state.dead:
        return outcome
    if tough:
        most = victim.max_endurance
        restored = half(most) if tough.params.restores == "half" else most
        victim.state.endurance_lost = victim.max_endurance - restored
        table.log("fights_on", victim, points=restored)
    elif felled:
        _fall(table, victim, blow)
    elif victim.is_hero and not was_weary and victim.weary and victim.endurance:
        table.log("weary", victim)
    return outcome


def pierced(*, held: bool) -> Outcome:
    return "resisted" if held else "wound"


def _deathless(table: TorTable, victim: TorCharacter, blow: Harm) -> bool:
    known = offer_hook(table, victim, Deathless, usual=True)
    if not known:
        return False
    bane = blow.attack and hook(blow.attack.who, BaneOfUndead, blow.attack.gear)
    weapons = blow.attacker.hero.weapons if blow.attacker and blow.weapon else ()
    famed = any(w.name == blow.weapon and is_bane_of(w, "Undead") for w in weapons)
    return not (bane or famed) and paid(table, victim, known)


def _fall(table: TorTable, victim: TorCharacter, blow: Harm) -> None:
    if victim.is_hero:
        table.log("drops_unconscious", victim)
        keep_clocks(victim)
    elif _deathless(table, victim, blow):
        victim.state.endurance_lost = 0
    else:
        _eliminate(table, victim, slain=False)


def _eliminate(table: TorTable, foe: TorCharacter, *, slain: bool) -> None:
    foe.die()
    table.log("eliminated", foe, slain=slain)
    loosen_holds(table)


def keep_clocks(victim: TorCharacter) -> None:
    """The unconscious wake after an hour, unless they are Wounded."""
    if victim.endurance:
        victim.shed(WAKING)
    elif victim.is_hero and not (victim.wounded or victim.dying or victim.effect(WAKING)):
        start_waking(victim)


def follow_maximum(table: TorTable, victim: TorCharacter, *, was_up: bool) -> None:
    """What was lost stays lost, so a lower maximum can leave someone with no Endurance."""
    if victim.state.dead:
        return
    if was_up and not (victim.endurance or victim.dying or victim.effect(WAKING)):
        if not victim.is_hero:
            _eliminate(table, victim, slain=False)
            return
        table.log("drops_unconscious", victim)
    keep_clocks(victim)


def start_waking(victim: TorCharacter) -> None:
    victim.suffer(waking_effect(victim.rules))


def _protection(
    table: TorTable, victim: TorCharacter, blow: Harm, injury: Number, purpose: str, *, weary: bool
) -> bool:
    test = Test("for Protection", victim.armour, injury, weary=weary, words=("holds", "fails"))
    suffered = _suffered(table, victim, blow)
    for held, _ in hooks(blow.attack.who, WoundOutright, blow.attack.gear) if blow.attack else ():
        ills = changes_to(suffered, "any", "protection").ill_favoured
        if held.name in ills and (len(set(ills)) > 1 or victim.overshadowed):
            table.log("wound_outright", victim, trait=held.name)
            return False
    rolled = make(table, victim, purpose, test, suffered, "any", "protection")
    table.log("protection", victim, holds=rolled.outcome.success, roll=rolled)
    return rolled.outcome.success


def wound(table: TorTable, victim: TorCharacter, blow: Harm) -> None:
    attacker = blow.attacker
    mark = Wound(
        cause=blow.cause, round=table.round, secret=bool(attacker and attacker.fight.hidden)
    )
    if victim.is_hero:
        with table.wounding(victim):
            if not (
                _second_wound(table, victim)
                if victim.wounded
                else _first_wound(table, victim, mark, blow)
            ):
                return
        grieve_for(table, victim)
    elif _deathless(table, victim, blow):
        return
    else:
        victim.state.wounds += (mark,)
        count, might = len(victim.state.wounds), victim.adversary.might
        if count >= might:
            _eliminate(table, victim, slain=True)
            return
        table.log("foe_wounded", victim, count=count, might=might)
    if blow.attack and (venom := hook(blow.attack.who, Poisons, blow.attack.gear)):
        poison(table, victim, venom.params.level)


def _first_wound(table: TorTable, victim: TorCharacter, mark: Wound, blow: Harm) -> bool:
    victim.state.wounds = (mark,)
    victim.shed(WAKING)
    changes = changes_in_play(table, _suffered(table, victim, blow), "severity", which="/severity")
    meaning = "Gandalf: moderate · 1 to 10: severe, that many days · Eye: grievous"
    roll = FeatRoll(
        "severity",
        _Severity(**vars(feat_of(victim, Feat(changes.favoured, changes.ill_favoured)))),
        meaning,
        ("Grievous", "Moderate"),
    )
    rolled = table.roll(victim, "severity", roll)
    eye.note_roll(table, victim, rolled)
    feat = rolled.outcome
    if feat == BEST:
        mark = replace(mark, severity="moderate")
    elif feat == WORST:
        mark = replace(mark, severity="grievous")
    else:
        mark = replace(mark, severity="severe", days=feat)
    victim.state.wounds = (mark,)
    table.log("wounded", victim, severity=mark.severity, days=mark.days, roll=rolled)
    if feat == WORST and _cheats_death(table, victim):
        days = victim.rules.recovery.days_after_dying
        victim.state.wounds = (replace(mark, severity="severe", days=days),)
        table.log("will_mend", victim, days=days)
    elif feat == WORST:
        start_dying(table, victim)
    return True


def _cheats_death(table: TorTable, victim: TorCharacter) -> bool:
    fate = hook(victim, CheatDeath)
    then = victim.traits.get(fate.params.then) if fate else None
    if not (fate and then) or any(held.trait == then.id for held in victim.sheet.traits):
        return False
    options = (
        Option(True, "saved", "Saved", detail="Wounded but not Dying; this can happen only once"),
        Option(False, "dying", "Not this time"),
    )
    choice = Choice(f"Does {fate.held.name} save {victim.name}?", options, "saved")
    if not table.choose(victim, "destiny", choice):
        return False
    traits = (*victim.sheet.traits, Holding(name=then.name, trait=then.id))
    victim.rewrite(victim.sheet.model_copy(update={"traits": traits}))
    table.log("cheats_death", victim, trait=fate.held.name)
    return True


def _second_wound(table: TorTable, victim: TorCharacter) -> bool:
    if _cheats_death(table, victim):
        return True
    options = (
        Option(True, "dying", "Falls, Dying", detail="Endurance 0; needs Healing within the hour"),
        Option(False, "spared", "No Wound, by your ruling"),
    )
    if not table.choose(
        victim, "second Wound", Choice(f"{victim.name} takes a second Wound", options, "dying")
    ):
        table.log("spared_wound", victim)
        return False
    table.log("second_wound", victim)
    start_dying(table, victim)
    return True


def start_dying(table: TorTable, victim: TorCharacter) -> None:
    victim.state.endurance_lost = victim.max_endurance
    victim.shed(WAKING)
    if not victim.dying:
        victim.suffer(dying_effect(victim.rules))
        table.log("dying", victim)
