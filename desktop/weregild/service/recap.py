"""Where a paused fight stands, in a few sentences."""

from typing import Any

from weregild.core.notices import chips
from weregild.core.questions import Roll
from weregild.core.scene import Scene
from weregild.service.amendment import AMENDMENT
from weregild.service.campaign import Campaign, Run

_MOST_NAMED = 5


def recap(campaign: Campaign, encounter: str) -> str:
    scene = campaign.scene(encounter)
    if not scene.running:
        return ""
    phase = next(phase for phase in scene.game.phases if phase.id == scene.encounter.phase)
    acting = scene.encounter.acting
    whose = f": {scene.fighter(acting).name}’s turn" if acting else ""
    sentences = [f"Round {scene.round}, {phase.label.lower()}{whose}."]
    if run := campaign.pending(encounter):
        sentences.append(_owed(run))
    if campaign.pending(AMENDMENT):
        sentences.append("An amendment is unfinished, and J takes it up.")
    return " ".join((*sentences, *_troubles(scene)[:_MOST_NAMED]))


def _owed(run: Run) -> str:
    first, *others = run.questions
    if not isinstance(first.ask, Roll):
        return f"{run.label} waits on an answer."
    who = f"{first.name} and {len(others)} more owe" if others else f"{first.name} owes"
    return f"{who} a roll for {first.key.split('/')[1].removesuffix(' roll')}."


def _troubles(scene: Scene[Any]) -> list[str]:
    found = []
    for fighter in scene.members():
        condition = fighter.condition
        unwell = condition.dead or condition.effects or fighter.health.words != "unhurt"
        if unwell and fighter.place.side == "party":
            ills = [chip.text for chip in chips(scene, fighter) if chip.tone in ("warn", "harm")]
            if ills := [fighter.fate] if condition.dead else ills[:3]:
                found.append(f"{fighter.name}: {', '.join(ills)}.")
    return found
