"""What the prompt says while no question is open."""

from weregild.core.state.records import Turn
from weregild.games.tor.rules.combat.attack import in_volley, usual_arm, usual_dice
from weregild.games.tor.rules.combat.engagement import (
    TorScene,
    active,
    engaged_with,
    rearward_barred,
)
from weregild.games.tor.rules.combat.order import may_go_now
from weregild.games.tor.rules.steps import usable
from weregild.ui.game_parts import Cue


def cue(scene: TorScene) -> Cue:
    encounter = scene.encounter
    if turn := encounter.turn:
        return _turn(scene, turn)
    if encounter.phase == "opening":
        return (
            "The opening",
            "Settle any surprise and loose any volleys, or go straight to the stances.",
            (("N", "Stances"), ("U", "Surprise"), ("Shift+V", "A volley"), ("G", "The ground")),
        )
    if encounter.phase == "stances":
        exposed = [
            f"{hero.name} should leave Rearward: {reason}."
            for hero in active(scene, party=True)
            if hero.rearward and (reason := rearward_barred(scene, hero))
        ]
        usual = "A digit sets the selected hero and moves to the next; or drag a hero to the left."
        keys = (("1", "Forward"), ("2", "Open"), ("3", "Defensive"), ("4", "Rearward"))
        return f"Round {scene.round}: stances", next(iter(exposed), usual), (*keys, ("N", "Done"))
    return (
        f"Round {scene.round}: who faces whom",
        "These pairings are a proposal. Drag a foe onto a hero, or press E, to change one.",
        (("N", "To the fight"), ("E", "Engage")),
    )


def _turn(scene: TorScene, turn: Turn) -> Cue:
    character = scene.character(turn.who)
    arm = usual_arm(scene, character)
    keys = [("A", "Attack"), ("M", "Missed")]
    if not in_volley(scene):
        keys += [("K", "Task or escape")] * character.is_hero
        keys += [("L", "Use a trait" if character.is_hero else "Fell ability")] * bool(
            usable(character)
        )
        keys += [("X", "Pick up" if character.thrown else "Change weapon")] * character.is_hero
    hints = [turn.why, f"{arm.name} {usual_dice(scene, character, arm)}d"]
    if not (arm.ranged or engaged_with(scene, character)):
        hints.append("not engaged")
        keys += [("E", "Engage")] * (not character.of_the_party)
    tied = [f.name for f in scene.members() if f is not character and may_go_now(scene, f.id)]
    if tied:
        hints.append(f"select {' or '.join(tied[:3])} to go first")
    heading = f"{character.name}’s {turn.note or ('volley' if in_volley(scene) else 'turn')}"
    return heading, " · ".join(hints), [*keys, ("N", "Pass")]
