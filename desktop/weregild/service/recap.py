"""Where a paused episode stands, in a few sentences."""

from weregild.core.asking.questions import Roll
from weregild.core.episodes.kinds import kind_of
from weregild.core.state.scene import Scene
from weregild.core.views.status_text import chips
from weregild.service.amendment import AMENDMENT
from weregild.service.campaign import Campaign, Run

_MOST_NAMED = 5


def recap(campaign: Campaign, encounter: str) -> str:
    scene = campaign.scene(encounter)
    if not encounter or scene.episode.stage != "running":
        return ""
    sentences = [kind_of(scene).recap(scene)]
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
    what = run.table.named(first.purpose)
    return f"{who} the {what}." if what.endswith("roll") else f"{who} a roll for {what}."


def _troubles(scene: Scene) -> list[str]:
    found = []
    for character in scene.members():
        state = character.state
        unwell = state.dead or state.effects or character.health.words != "unhurt"
        if unwell and character.fight.side == "party":
            ills = [chip.text for chip in chips(scene, character) if chip.tone in ("warn", "harm")]
            if ills := [character.fate] if state.dead else ills[:3]:
                found.append(f"{character.name}: {', '.join(ills)}.")
    return found
