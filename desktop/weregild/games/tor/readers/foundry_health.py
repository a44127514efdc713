"""How hurt a Foundry actor is. Its `dead` status means only that it is out of the fight."""

from weregild.core.state.effects import Effect
from weregild.exchange.reading import Flag, Reading
from weregild.games.tor.readers.foundry_actor import Actor, AdversaryActor, Gauge, HeroActor
from weregild.games.tor.rules.figures import Figures
from weregild.games.tor.rules.harm.clocks import dying_effect, waking_effect
from weregild.games.tor.rules.harm.poison import dose
from weregild.games.tor.rules.records import Adversary, TorState, Wound

# Foundry keeps the Feat die of the severity roll as the Injury, with these for its two icons.
_EYE, _GANDALF = 11, 12


def _unfilled(actor: Actor, endurance: Gauge, points: Gauge, most: int) -> bool:
    """Many GMs fill in only the maximums, and leave the current figures at their defaults."""
    blank = 1 if isinstance(actor, HeroActor) else 0
    untouched = endurance.value == blank and (points.value or 0) <= 1 < most
    return untouched and not actor.has_status("dead")


def _lost(gauge: Gauge, most: int) -> int:
    return 0 if gauge.value is None else most - min(most, max(0, gauge.value))


def hero_state(figures: Figures, actor: HeroActor, reading: Reading) -> TorState:
    its, most, assumed = actor.system, figures.max_endurance.value, reading.assumed
    state = TorState(fatigue=its.fatigue, scars=its.scars, shadow=its.shadow + its.taint)
    assumed += [f"Taint {its.taint}: counted as Shadow"] * bool(its.taint)
    if _unfilled(actor, its.endurance, its.hope, most):
        assumed.append("Endurance is at Foundry’s default of 1, so taken as unhurt")
    else:
        state.endurance_lost = _lost(its.endurance, most)
        state.points_spent = _lost(its.hope, figures.max_hope.value)
    out, spent = actor.has_status("dead"), state.endurance_lost == most
    if actor.has_status("wounded"):
        # With Endurance left, only a grievous Wound or a second one puts a hero out.
        dying = (out or spent) if its.injury_days == _EYE else out and not spent
        days = 0 if dying else figures.rules.recovery.days_after_dying
        state.wounds = (_wound(its.injury_days, days),)
        if dying:
            state.endurance_lost = most
            state.effects += (dying_effect(figures.rules),)
            why = "Wounded and out of the fight, so Dying. Lift that if Healing has saved them."
            reading.flags.append(Flag(why))
        elif its.injury_days == _EYE:
            assumed.append(f"A grievous Wound, but not Dying: {days} days to mend")
        elif out:
            why = "Wounded at 0 Endurance, so unconscious. After a second Wound it would be Dying."
            reading.flags.append(Flag(why))
    else:
        assumed += [f"Not Wounded, although Injury is at {its.injury_days}"] * bool(its.injury_days)
        if spent:
            state.effects += (waking_effect(figures.rules),)
            assumed.append("Unconscious, at 0 Endurance")
        elif out:
            why = "Out of the fight in Foundry, but with Endurance left and no Wound, so able here."
            reading.flags.append(Flag(why))
    if actor.has_status("poisoned"):
        state.effects += (dose("severe"),)
        assumed.append("Poisoned: taken as severe")
    if actor.has_status("daunted"):
        state.effects += (Effect("Daunted", trait="daunted", bars=("hope",)),)
    return state


def _wound(injury: int, days_if_grievous: int) -> Wound:
    if injury == _EYE:
        return Wound("grievous", days_if_grievous)
    return Wound("moderate") if injury in (0, _GANDALF) else Wound("severe", injury)


def adversary_state(foe: Adversary, actor: AdversaryActor, assumed: list[str]) -> TorState:
    its = actor.system
    if _unfilled(actor, its.endurance, its.hate, foe.endurance):
        assumed.append("Endurance is at Foundry’s default of 0, so taken as unhurt")
        return TorState()
    # Its current Might counts down with its Wounds.
    wounds = _lost(its.might, its.might.max) or int(actor.has_status("wounded") and foe.might > 1)
    assumed += [f"Wounds: {wounds} taken, of the {foe.might} that slay it"] * bool(wounds)
    lost = _lost(its.endurance, foe.endurance)
    return TorState(
        dead=actor.has_status("dead") or lost == foe.endurance or wounds >= foe.might,
        endurance_lost=lost,
        points_spent=_lost(its.hate, foe.hate),
        wounds=(Wound(),) * wounds,
    )
