"""This game's buttons on Party."""

from functools import partial
from typing import Literal

from weregild.core.commands.command import Command
from weregild.core.episodes.downtime import at_large
from weregild.core.errors import Refusal
from weregild.core.state.model import Fields
from weregild.core.state.scene import NO_ENCOUNTER
from weregild.games.tor.rules.combat.engagement import TorScene
from weregild.games.tor.rules.commands import care, rest
from weregild.games.tor.rules.harm import healing
from weregild.games.tor.rules.records import PERILS
from weregild.games.tor.ui import company as company_forms
from weregild.games.tor.ui.deeds import Ticked, deed_form, ticked_heroes
from weregild.games.tor.ui.phase import parts as phase
from weregild.games.tor.ui.wounds import TorWounds
from weregild.ui.game_parts import DowntimeButton
from weregild.ui.session import Session
from weregild.ui.widgets.forms import Ask, Form


def _rest(length: Literal["short", "night"], session: Session, ticked: Ticked, _: str) -> None:
    session.submit(rest.Rest(company=ticked, length=length), NO_ENCOUNTER)


def _heal(session: Session, _: Ticked, picked: str) -> None:
    scene: TorScene = session.campaign.scene()
    living = (f for f in at_large(scene) if not f.state.dead)
    ailing = {f.id: f"{f.name} ({ailment})" for f in living if (ailment := healing.ailment(f))}
    if not ailing:
        raise Refusal("Nobody is Dying, poisoned, or mending from a Wound.")
    patient = picked if picked in ailing else next(iter(ailing))
    if scene.world.running_fight_of(patient):
        TorWounds(session, patient)
        return
    healers = {f.id: f"{f.name} · {figures}" for f, figures in healing.healers(scene).items()}
    if not healers:
        raise Refusal("No hero is fit to roll Healing.")
    free = {who: words for who, words in ailing.items() if not scene.world.running_fight_of(who)}
    asks = (
        Ask("who", "For", patient, choices=free),
        Ask("healer", "Rolled by", next(iter(healers)), choices=healers),
    )
    about = "It saves the Dying, cures poison, or shortens a Wound’s mending."
    deed_form(session, "A Healing roll", about, asks, "Roll", lambda values: care.Tend(**values))


def _poison(session: Session, _: Ticked, picked: str) -> None:
    scene: TorScene = session.campaign.scene()
    living = {f.id: f.name for f in at_large(scene) if not f.state.dead}
    examples = {"severe": ", as an orc’s is", "grievous": ", as a spider’s is"}
    levels = {level: level.capitalize() + examples.get(level, "") for level in PERILS}
    asks = (
        Ask("who", "Who", picked, choices=living),
        Ask("level", "How bad", "severe", choices=levels),
    )

    def submit(values: Fields) -> None:
        where = scene.world.running_fight_of(values["who"]) or NO_ENCOUNTER
        session.submit(care.Poison(**values), where)

    Form(session.host, "Poison", asks, "Poison", submit)


def _fatigue(session: Session, ticked: Ticked, _: str) -> None:
    heroes = {f.id: f.name for f in ticked_heroes(session, ticked)}
    asks = (
        Ask("fatigue", "Fatigue", 1, number=True),
        Ask("company", "For", tuple(heroes), choices=heroes),
    )
    about = "It adds to Load until the journey ends and the heroes rest somewhere safe."
    deed_form(session, "Journey Fatigue", about, asks, "Gain it", lambda v: rest.GainFatigue(**v))


def _end_journey(session: Session, ticked: Ticked, _: str) -> None:
    tired = [hero for hero in ticked_heroes(session, ticked) if hero.state.fatigue]
    if not tired:
        raise Refusal("No hero who is ticked has any Fatigue.")
    asks = [
        Ask(
            f.id,
            f"{f.name} (Fatigue {f.state.fatigue})",
            f.hero.mount_vigour or "",
            "No mount",
            number=True,
        )
        for f in tired
    ]

    def command(values: Fields) -> Command:
        riders = (rest.Rider(who=who, vigour=vigour or 0) for who, vigour in values.items())
        return rest.EndJourney(riders=tuple(riders))

    about = "Give each mount’s Vigour, which comes off first. Then each hero rolls Travel."
    deed_form(session, "Journey’s end", about, asks, "Roll Travel", command)


DEEDS = (
    DowntimeButton("Short rest", partial(_rest, "short")),
    DowntimeButton("A day and night’s rest", partial(_rest, "night")),
    DowntimeButton("Healing roll…", _heal, "Shift+H"),
    DowntimeButton("Poison…", _poison),
    DowntimeButton("Fatigue…", _fatigue),
    DowntimeButton("Journey’s end…", _end_journey),
    *company_forms.DEEDS,
    DowntimeButton("Fellowship Phase…", phase.begin),
)
