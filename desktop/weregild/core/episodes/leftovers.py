"""What a fight leaves behind: conditions, dropped weapons and allies."""

from dataclasses import replace

from weregild.core.errors import Refusal
from weregild.core.state.character import Character
from weregild.core.state.effects import SUMMONED, Effect
from weregild.core.state.records import CharacterState, Leftover
from weregild.core.state.scene import C, Scene
from weregild.core.state.world import fight_state_id


def leave_the_fight(scene: Scene[C], character: C) -> list[Leftover]:
    """Picks weapons up and ends conditions, and lists what the GM could have otherwise."""
    if scene.world.running_fight_of(character.id, scene.encounter_id):
        return []
    who, state = character.id, character.state
    effects = [effect for effect in state.effects if not effect.clock.counts_down]
    # A spell that was about to take hold does so.
    effects = [
        replace(e, clock=replace(e.clock, waits_for=None)) if e.level else e for e in effects
    ]
    state.effects = tuple(effect for effect in effects if effect.outlasts_fight)
    passing = [Leftover(who, "passing", e.label, False, e) for e in effects if not e.outlasts_fight]
    if state.dead or (character.sheet.home and character.fight.side != "party"):
        return passing
    found = [Leftover(who, "weapon", weapon, False) for weapon in character.dropped]
    found += [
        Leftover(who, "effect", effect.label, bool(effect.kind) or effect.lasting, effect)
        for effect in state.effects
        if not effect.quiet
    ]
    for leftover in found:
        if not leftover.kept:
            settle(scene, character, leftover)
    return found + passing


def stay_or_part(scene: Scene[C], character: C) -> list[Leftover]:
    """Whoever ends the fight on the party's side goes on with it."""
    ally = character.fight.side == "party" and character.sheet.kind != "hero"
    ally &= not character.effect(SUMMONED)
    character.state.with_party &= ally
    if character.state.dead or not ally:
        return []
    # One whom the players never saw would be given away by joining them.
    stays = character.state.with_party or not character.fight.hidden
    leftover = Leftover(
        character.id, "ally", character.name, stays, newcomer=bool(character.sheet.home)
    )
    settle(scene, character, leftover)
    return [leftover]


def settle(scene: Scene[C], character: C, leftover: Leftover) -> None:
    """Has the character carry it away from this fight, or not, as it says."""
    if is_overtaken(scene, leftover, character.state):
        raise Refusal(f"Play has gone on for {character.name}. Change that under Wounds.")
    if leftover.effect:
        _carry_effect(character, leftover.effect, leftover.kept)
    elif leftover.kind == "weapon":
        character.set_dropped(leftover.name, leftover.kept)
    else:
        character.state.with_party = leftover.kept
        episodes = scene.world.episodes().values()
        if leftover.newcomer and sum(character.id in e.members for e in episodes) == 1:
            home = None if leftover.kept else scene.encounter_id
            character.rewrite(character.sheet.model_copy(update={"home": home}))


def is_overtaken(scene: Scene, leftover: Leftover, state: CharacterState) -> bool:
    """Once its character has been treated or has rested, a line can only tell how things were."""
    left = scene.world.peek(("final_condition", fight_state_id(scene.encounter_id, leftover.who)))
    return leftover.kind != "ally" and left is not None and left != state


def _carry_effect(character: Character, effect: Effect, kept: bool) -> None:
    alike = (e for e in character.state.effects if (e.label, e.kind) == (effect.label, effect.kind))
    if kept:
        # The GM has said that it goes on, whatever became of its source.
        character.suffer(replace(effect, lasting=not effect.kind, source=None))
    elif (held := next(alike, None)) is not None:
        character.drop(held)


def take_up_again(scene: Scene[C]) -> None:
    """Brings back what only the end of the fight had cleared away."""
    for left in scene.encounter.leftovers:
        cleared = left.kind in ("weapon", "passing") or (left.effect and not left.effect.kind)
        if cleared and not left.kept and left.who in scene.encounter.members:
            character = scene.character(left.who)
            if left.effect and not character.state.dead:
                character.suffer(left.effect)
            elif left.kind == "weapon":
                character.set_dropped(left.name, True)
    scene.encounter.leftovers = ()


def told(name: str, leftover: Leftover) -> str:
    """What carrying it over means, in a few words."""
    if leftover.kind == "ally":
        return f"{name} stays with the party"
    if leftover.kind == "weapon":
        return f"{name} leaves the {leftover.name.lower()} behind"
    return f"{name}: {leftover.name}"
