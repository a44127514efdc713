"""Counting the shots of a character's missile weapon."""

from functools import partial

from weregild.core.commands.ammunition import TieAmmunition, kinds_of_ammunition, shoots
from weregild.core.state.character import Character
from weregild.core.state.scene import NO_ENCOUNTER
from weregild.core.traits.ammunition import quivers
from weregild.ui.session import Session
from weregild.ui.widgets.forms import Ask, Form, Pick, Picker, Values, matching

_QUIVERFUL = 20


def set_ammunition(session: Session, character: Character) -> None:
    picks = [
        Pick(
            weapon,
            ", ".join(map(str, quivers(character, weapon))) or "Not counted",
            partial(_ask, session, character, weapon),
        )
        for weapon in character.missiles
    ]
    if picks[1:]:
        Picker(session.host, "Ammunition for which weapon?", partial(matching, picks=picks))
    else:
        _ask(session, character, character.missiles[0])


def _ask(session: Session, character: Character, weapon: str) -> None:
    kinds = kinds_of_ammunition(session.campaign.world)
    own = next((supply for supply in quivers(character, weapon) if supply.key in kinds), None)
    offered = {k: t.name for k, t in kinds.items() if not t.archived or (own and own.key == k)}
    likely = own.key if own else next((k for k in offered if shoots(kinds[k], None, weapon)), "")
    asks = (
        Ask("count", "How many", own.left if own else _QUIVERFUL, number=True),
        Ask(
            "item", "Of", likely or next(iter(offered), ""), choices={**offered, "": "Not counted"}
        ),
    )

    def submit(values: Values) -> None:
        session.submit(TieAmmunition(who=character.id, weapon=weapon, **values), NO_ENCOUNTER)

    Form(session.host, f"Ammunition for {character.name}’s {weapon.lower()}", asks, "Set", submit)
