"""This game's buttons on Party, and its warning of clocks that are not yet set."""

from collections.abc import Callable, Iterable

from weregild.core.episodes.downtime import at_large
from weregild.core.errors import Refusal
from weregild.core.numbers import plural
from weregild.core.state.effects import Effect
from weregild.core.state.scene import NO_ENCOUNTER
from weregild.core.text import Span, Spans
from weregild.games.fall.rules.character import FallCharacter, FallScene
from weregild.games.fall.rules.commands import care
from weregild.games.fall.rules.downtime.rest import needing_a_length
from weregild.games.fall.rules.harm import staunching, wounds
from weregild.games.fall.rules.rulebook import Rulebook
from weregild.games.fall.ui.wounds import LENGTH
from weregild.ui.game_parts import DowntimeButton
from weregild.ui.session import Session
from weregild.ui.widgets.basics import Label, column
from weregild.ui.widgets.forms import Ask, Form, Values

_MOST_NAMED = 3


def _living(scene: FallScene) -> list[FallCharacter]:
    return [character for character in at_large(scene) if not character.state.dead]


def _effects(
    scene: FallScene, of: Callable[[FallCharacter], Iterable[Effect]], first: str = ""
) -> dict[tuple[str, str], str]:
    """By owner and kind, with those that need a length at the top, and then `first`'s."""
    pairs = [(character, effect) for character in _living(scene) for effect in of(character)]
    pairs.sort(key=lambda pair: (pair[1] not in needing_a_length(pair[0]), pair[0].id != first))
    return {(f.id, effect.kind): f"{f.name}’s {effect.label.lower()}" for f, effect in pairs}


def party(scene: FallScene) -> Spans:
    names = list(_effects(scene, needing_a_length).values())
    if not names:
        return ()
    more = f", and {len(names) - _MOST_NAMED} more" * (len(names) > _MOST_NAMED)
    tip = "No rule says how long these take, so no clock runs until you set one"
    return Span("Needs a length: ", "harm", tip), Span(", ".join(names[:_MOST_NAMED]) + more)


def _set_length(session: Session, _: tuple[str, ...], picked: str) -> None:
    scene: FallScene = session.campaign.scene()
    effects = _effects(scene, lambda f: filter(wounds.of_a_wound, f.state.effects), picked)
    if not effects:
        raise Refusal("No wound has an effect whose length is yours to set.")

    def submit(values: Values) -> None:
        who, kind = values.pop("effect")
        where = scene.world.running_fight_of(who) or NO_ENCOUNTER
        session.submit(care.SetLength(who=who, kind=kind, **values), where)

    asks = (*LENGTH, Ask("effect", "For", next(iter(effects)), choices=effects))
    Form(session.host, "How long does it last?", asks, "Set", submit)


def _staunch(session: Session, ticked: tuple[str, ...], picked: str) -> None:
    scene: FallScene = session.campaign.scene()
    bleeds = _effects(scene, staunching.bleeds, picked)
    if not bleeds:
        raise Refusal("Nobody has serious bleeding.")
    bleeding = next((key for key in bleeds if key[0] == picked), next(iter(bleeds)))
    skills = {character: staunching.medical_skill(character) for character in _living(scene)}

    def unfitness(character: FallCharacter) -> tuple[bool, float, bool]:
        skill = skills[character]
        worth = skill.rating.worth if skill else -1
        return bool(character.barred("act")), -worth, character.id == bleeding[0]

    def described(character: FallCharacter) -> str:
        skill = skills[character]
        return f"{character.name} · " + (f"{skill.source} {skill.rating}" if skill else "untrained")

    healers = {character.id: described(character) for character in sorted(skills, key=unfitness)}
    asks = (
        Ask("level", "Feat level", hint="Your difficulty, less the healer’s skill", number=True),
        Ask("bleeding", "For", bleeding, choices=bleeds),
        Ask("healer", "Tried by", next(iter(healers)), choices=healers),
    )

    def submit(values: Values) -> None:
        who, kind = values.pop("bleeding")
        session.submit(care.Staunch(who=who, kind=kind, company=ticked, **values), NO_ENCOUNTER)

    minutes = plural(Rulebook.of(scene.world).constants.minutes_staunching, "minute")
    about = f"It takes {minutes}, for everyone ticked. Level 0 is an even chance."
    Form(
        session.host,
        "Staunch serious bleeding",
        asks,
        "Try",
        submit,
        column(Label(about, "muted", wrap=True)),
    )


DEEDS = (
    DowntimeButton("Staunch bleeding…", _staunch, "Shift+H"),
    DowntimeButton("Set a length…", _set_length),
)
