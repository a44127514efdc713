"""Awarding a hero's points, and spending them."""

from functools import partial

from weregild.core.state.model import Fields
from weregild.core.state.scene import NO_ENCOUNTER
from weregild.games.tor.rules.character import TorCharacter
from weregild.games.tor.rules.commands.experience import AwardPoints, BuyRank
from weregild.games.tor.rules.downtime.experience import ABILITIES, Price, over_limit, price
from weregild.ui.session import Session
from weregild.ui.widgets.forms import Ask, Form, Pick, Picker, matching


def award(session: Session, who: str) -> None:
    def give(values: Fields) -> None:
        given = {name: value for name, value in values.items() if value}
        session.submit(AwardPoints(who=who, **given), NO_ENCOUNTER)

    asks = (
        Ask("skill_points", "Skill points", None, "0", number=True),
        Ask("adventure_points", "Adventure points", None, "0", number=True),
        Ask("reason", "For", hint="Kept in the sheet’s history"),
    )
    name = session.campaign.world.sheet(who).name
    Form(session.host, f"Award points to {name}", asks, "Award", give)


def spend(session: Session, who: str, where: str = NO_ENCOUNTER) -> None:
    """What the hero can afford, within the limits of a Phase, comes first."""
    character: TorCharacter = session.campaign.scene().character(who)
    hero = character.hero

    def pick(name: str, due: Price) -> tuple[bool, Pick]:
        short = f" · {due.cost - due.held} short" * (due.cost > due.held)
        limit = " · over this Phase’s limit" * bool(over_limit(character, name))
        buy = partial(session.do, BuyRank(who=who, name=name), where)
        label = f"{name} {due.rank - 1} → {due.rank}"
        return bool(short or limit), Pick(label, f"{due}{short}{limit}", buy)

    found = [pick(n, due) for n in sorted(ABILITIES) if (due := price(character.rules, hero, n))]
    picks = [one for _, one in sorted(found, key=lambda pair: pair[0])]
    held = f"{hero.skill_points} Skill and {hero.adventure_points} Adventure points"
    Picker(session.host, f"What rises? {character.name} has {held}", partial(matching, picks=picks))
