"""What this game's small forms on Party have in common."""

from collections.abc import Callable, Sequence

from weregild.core.commands.command import Command
from weregild.core.errors import Refusal
from weregild.core.state.model import Fields
from weregild.core.state.scene import NO_ENCOUNTER
from weregild.games.tor.rules.character import TorCharacter
from weregild.games.tor.rules.combat.engagement import living_heroes
from weregild.games.tor.rules.commands import rest
from weregild.ui.session import Session
from weregild.ui.widgets.basics import Label, column
from weregild.ui.widgets.forms import Ask, Form

Ticked = tuple[str, ...]


def deed_form(
    session: Session,
    heading: str,
    about: str,
    asks: Sequence[Ask],
    verb: str,
    command: Callable[[Fields], Command],
) -> None:
    def submit(values: Fields) -> None:
        session.submit(command(values), NO_ENCOUNTER)

    Form(session.host, heading, asks, verb, submit, column(Label(about, "muted", wrap=True)))


def ticked_heroes(session: Session, ticked: Ticked) -> list[TorCharacter]:
    heroes = [hero for hero in living_heroes(session.campaign.scene()) if hero.id in ticked]
    if not heroes:
        raise Refusal(rest.NO_HERO)
    return heroes
