"""A hold between two combatants: how it shows on both, and how it ends."""

from dataclasses import replace

from weregild.core.state.effects import HELPLESS, Effect
from weregild.core.state.scene import Scene
from weregild.core.state.trait import Bar
from weregild.games.brp.rules.character import BrpCharacter, BrpTable
from weregild.games.brp.rules.records import Hold

HOLDING = "holding"


def _held_by(holder: str) -> str:
    return f"held:{holder}"


def victim_of(scene: Scene[BrpCharacter], holder: BrpCharacter) -> BrpCharacter | None:
    effect = holder.effect(HOLDING)
    held = effect and effect.source and scene.character(effect.source)
    return held if held and hold_on(held, holder) else None


def hold_on(victim: BrpCharacter, holder: BrpCharacter) -> Hold | None:
    return next((hold for hold in victim.fight.holds if hold.holder == holder.id), None)


def set_hold(holder: BrpCharacter, victim: BrpCharacter, hold: Hold) -> None:
    """Each gets an effect that ends when the other is out of the fight."""
    others = (other for other in victim.fight.holds if other.holder != holder.id)
    victim.fight.holds = (*others, hold)
    parts = " and ".join(victim.part(a) + " pinned" * (a in hold.pinned) for a in hold.areas)
    word = "Pinned" if hold.pins_victim else "Strangled" if hold.strangles else "Held"
    lamed: tuple[Bar, ...] = ("dodge",) if any("leg" in area for area in hold.pinned) else ()
    victim.suffer(
        Effect(
            f"{word} by {holder.name}: {parts}",
            _held_by(holder.id),
            bars=HELPLESS if hold.pins_victim else lamed,
            source=holder.id,
            tone="harm",
        )
    )
    holder.suffer(Effect(f"Holds {victim.name}", HOLDING, source=victim.id, tone="info"))


def renewed(table: BrpTable, holder: BrpCharacter, hold: Hold) -> Hold:
    return replace(hold, round=table.round, attacks=holder.fight.attacks_made)


def release(table: BrpTable, victim: BrpCharacter, hold: Hold) -> None:
    victim.fight.holds = tuple(h for h in victim.fight.holds if h.holder != hold.holder)
    victim.shed(_held_by(hold.holder))
    if hold.holder in table.encounter.members:
        holder = table.character(hold.holder)
        if (effect := holder.effect(HOLDING)) and effect.source == victim.id:
            holder.drop(effect)


def loosen(table: BrpTable, victim: BrpCharacter) -> None:
    """Ends each hold that one of its two has lost, or whose holder has done something else."""
    for hold in victim.fight.holds:
        holder = table.character(hold.holder) if victim.effect(_held_by(hold.holder)) else None
        if holder is None or victim_of(table, holder) is not victim:
            release(table, victim, hold)
        elif holder.barred("act") or _has_moved_on(table, holder, hold):
            release(table, victim, hold)
            table.log("lets_go", holder, victim)


def _has_moved_on(table: BrpTable, holder: BrpCharacter, hold: Hold) -> bool:
    if hold.round == table.round:
        return holder.fight.attacks_made > hold.attacks
    spent = any(turn.who == holder.id and turn.done for turn in table.encounter.turns)
    return spent or bool(holder.fight.attacks_made)
