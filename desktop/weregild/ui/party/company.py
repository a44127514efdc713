"""Who is listed on the Party page, and which of them are ticked."""

from weregild.core.episodes.downtime import at_large
from weregild.core.episodes.party import party_rules
from weregild.core.state.character import Character
from weregild.ui.session import Session


def listed(session: Session) -> list[Character]:
    """Heroes, their companions, and then whoever else time could pass for."""
    everyone = at_large(session.campaign.scene())
    shown = (f for f in everyone if f.sheet.kind == "hero" or not f.state.dead)
    return sorted(shown, key=lambda character: not character.travels_with_party)


def is_ticked(session: Session, character: Character) -> bool:
    usual = character.travels_with_party
    return session.ticks.get(character.id, usual) and not character.state.dead


def resting(session: Session) -> list[Character]:
    """Those for whom time passes."""
    world = session.campaign.world
    return [
        f for f in listed(session) if is_ticked(session, f) and not world.running_fight_of(f.id)
    ]


def heroes(session: Session) -> list[Character]:
    """Those who roll and are rewarded: the ticked on Party, and on the board those in play."""
    rules = party_rules(session.game)
    if session.between:
        return [f for f in listed(session) if is_ticked(session, f) and rules.belongs(f)]
    return [f for f in session.scene.members() if f.present and rules.belongs(f)]


def ids(characters: list[Character]) -> tuple[str, ...]:
    return tuple(character.id for character in characters)
