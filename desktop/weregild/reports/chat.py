"""The players' version of an episode as plain text, short enough for a group's chat."""

from collections.abc import Sequence

from weregild.core.episodes.fight import fate_of
from weregild.core.episodes.kinds import kind_of
from weregild.core.state.character import Character
from weregild.core.state.scene import Scene
from weregild.core.text import plain
from weregild.core.views.deeds import Deed
from weregild.core.views.secrecy import KnownFight
from weregild.core.views.status_text import finished
from weregild.reports.pieces import listed
from weregild.reports.summary.account import Account, known_account
from weregild.reports.summary.outcome import carried_away, outcome
from weregild.reports.summary.story import names_in_brief, retold, that_mattered

# Discord, the strictest of the usual chats, takes 2,000 characters in a message.
LONGEST = 1900
_LONGEST_LINE = 240


def chat_summary(known: KnownFight) -> str:
    account, scene = known_account(known), known.scene
    if finished(scene):
        state = listed(*outcome(account), between=" ")
    else:
        state = account.status if scene.is_fight else kind_of(scene).recap(scene)
    head = f"{scene.episode.name}\n{_cut(state, 2 * _LONGEST_LINE)}"
    lines = (*_party(account), *_foes(account))
    foot = _cut("\n".join(_cut(line, _LONGEST_LINE) for line in lines), LONGEST // 3)
    story = _story(scene, that_mattered(account.deeds), LONGEST - len(head) - len(foot) - 4)
    return listed(head, story, foot, between="\n\n")


def _cut(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[: most - 1].rstrip()}…"


def _party(account: Account) -> list[str]:
    def state(one: Character) -> str:
        borne = plain(carried_away(account, one))
        counted = account.scene.is_fight and not (one.state.dead or (borne and one.health.caption))
        return listed(str(one.health) * counted, borne, between=". ")

    return [f"{one.name}: {told}." for one in account.side("party") if (told := state(one))]


def _foes(account: Account) -> list[str]:
    """Once it is over, the outcome has told of them."""
    by_fate: dict[str, list[str]] = {}
    for foe in account.side("foes") * (not finished(account.scene)):
        if foe.fight.standing != "bench":
            by_fate.setdefault(fate_of(foe).lower(), []).append(foe.name)
    return [
        f"Foes{f' {fate}' * account.scene.running}: {names_in_brief(names)}."
        for fate, names in sorted(by_fate.items())
    ]


def _story(scene: Scene, deeds: Sequence[Deed], room: int) -> str:
    """All of it if it fits, or else only what was grave, or else as much of the end as fits."""

    def told(some: Sequence[Deed]) -> str:
        return "\n".join(
            listed(f"Round {when}" if when.isdigit() else when.strip("–"), text, between=": ")
            for when, text in retold(scene, some)
        )

    if len(whole := told(deeds)) <= room:
        return whole
    worst = [deed for deed in deeds if deed.grave or deed.own] or deeds
    if len(brief := told(worst)) <= room:
        return brief
    ending = ""
    for count in range(1, len(worst)):
        if len(longer := f"…\n{told(worst[-count:])}") > room:
            break
        ending = longer
    return ending
