"""The forms of a council and of a Skill endeavour."""

from typing import get_args

from weregild.games.tor.rules.combat.engagement import TorScene
from weregild.games.tor.rules.councils.council import ATTITUDES, FOLKS, Council
from weregild.games.tor.rules.councils.endeavour import SkillEndeavour, Time
from weregild.games.tor.rules.rulebook import Rulebook
from weregild.games.tor.ui.company import THE_EYE, board_keys, eye_span, singing
from weregild.ui.board.verbs import Verb
from weregild.ui.endeavours.parts import endeavour_parts, skills_ask, task_asks
from weregild.ui.game_parts import Cue, EpisodeParts
from weregild.ui.widgets.forms import Ask


def _council(scene: TorScene) -> list[Ask]:
    terms = scene.world.episode_as(Council, scene.encounter_id).terms
    return [
        Ask("needed", "Resistance (3, 6 or 9)", terms.needed, number=True),
        Ask("attitude", "The audience is", terms.attitude, choices={a: a for a in ATTITUDES}),
        Ask("folk", "They are", terms.folk, choices={None: "Of mixed or other folk", **FOLKS}),
        skills_ask(scene, Rulebook.of(scene.world).councils.skills),
        Ask("attempts", "Attempts allowed", terms.attempts, "By the introduction", number=True),
    ]


def _endeavour(scene: TorScene) -> list[Ask]:
    terms = scene.world.episode_as(SkillEndeavour, scene.encounter_id).terms
    times = {time: time.capitalize() for time in get_args(Time)} | {None: "No limit"}
    return [
        Ask("needed", "Resistance (3, 6 or 9)", terms.needed, number=True),
        Ask("time", "The time is", terms.time, choices=times),
        *task_asks(scene),
        Ask("attempts", "Attempts allowed", terms.attempts, "By the time", number=True),
    ]


def _with_company(parts: EpisodeParts, sing: Verb | None = None) -> EpisodeParts:
    def cue(scene: TorScene) -> Cue:
        heading, hint, keys = parts.cue(scene)
        return heading, hint, (*keys, *board_keys(scene, sing))

    verbs = (*parts.verbs, *filter(None, (sing, THE_EYE)))
    return parts._replace(cue=cue, verbs=verbs, chips=eye_span)


ENDEAVOURS = {
    Council.kind: _with_company(endeavour_parts(_council), singing("S")),
    SkillEndeavour.kind: _with_company(endeavour_parts(_endeavour)),
}
