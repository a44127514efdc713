"""Choosing a character's mount."""

from functools import partial

from weregild.core.commands.sheets import SetField
from weregild.core.state.scene import NO_ENCOUNTER
from weregild.ui.session import Session
from weregild.ui.widgets.forms import Pick, Picker, matching


def pick_mount(session: Session, who: str) -> None:
    """Beasts are listed, and anyone else is found by typing."""
    world, scene = session.campaign.world, session.campaign.scene()
    rider = world.sheet(who)

    def pick(label: str, about: str, name: str) -> Pick:
        command = SetField(who=who, path=("mount",), value=name)
        return Pick(label, about, partial(session.do, command, NO_ENCOUNTER))

    one = "One comes with each rider" if rider.kind == "template" else "Gets a sheet of its own"
    known = {key: pick(sheet.name, one, sheet.name) for key, sheet in world.templates().items()}
    for key, sheet in world.sheets().items() if rider.kind != "template" else ():
        if sheet.kind == "foe" and sheet.home in (None, rider.home) and not world.state(key).dead:
            known[key] = pick(sheet.name, "Already in the campaign", sheet.name)
    known.pop(who, None)
    usual = [known[key] for key in known if scene.character(key).is_("beast")]
    usual.sort(key=lambda found: found.label != "Horse")
    usual += [pick("No mount", "", "")] * bool(rider.mount)

    def search(text: str) -> list[Pick]:
        return matching(text, usual) or matching(text, list(known.values()))

    Picker(session.host, f"What does {rider.name} ride?", search)
