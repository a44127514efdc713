"""The Fellowship Phase's keys and its form."""

import re

from PySide6.QtWidgets import QCheckBox

from weregild.core.errors import Refusal
from weregild.core.numbers import plural
from weregild.core.state.model import Fields
from weregild.core.text import DAY
from weregild.games.tor.rules.commands.phase import MOST_DAYS, SetPhase, StoreTreasure, Undertake
from weregild.games.tor.rules.phase.kind import days_left_in_year
from weregild.games.tor.rules.phase.record import FellowshipPhase, heroes_in, phase_of
from weregild.games.tor.rules.rulebook import Rulebook
from weregild.games.tor.ui.phase import wording
from weregild.ui.board.field import Field
from weregild.ui.board.palette import begin_episode
from weregild.ui.board.verbs import Verb, for_all
from weregild.ui.game_parts import EpisodeParts
from weregild.ui.session import Session
from weregild.ui.widgets.forms import Ask, Form

# Every month of the Shire has as many days.
_MONTH, _MONTHS = 30, re.compile(r"\b([0-9]{1,2})\s*months?", re.IGNORECASE)


def begin(session: Session, *_: object) -> None:
    """Goes to the one that is under way or prepared, if there is one."""
    episodes = session.campaign.world.episodes().items()
    waiting = [k for k, e in episodes if isinstance(e, FellowshipPhase) and e.stage != "finished"]
    if waiting:
        session.open_encounter(waiting[0])
        session.sent_to.emit("fight", waiting[0])
    else:
        begin_episode(session, FellowshipPhase.kind)


def _set_up(session: Session) -> None:
    from weregild.ui.party.passing import read_length  # Launch does not need it.

    key, phase = session.encounter, phase_of(session.scene)
    asks = [
        Ask("days", "Length", phase.length, "From a week to a season: 3w, 40 days"),
        Ask("place", "Spent at", phase.place, "Rivendell, Bree…"),
        Ask("name", "Name", phase.name),
    ]
    if phase.stage == "prepared":
        asks.insert(1, Ask("yule", "It is Yule, the year’s end", phase.yule))

    def submit(values: Fields) -> None:
        typed = _MONTHS.sub(lambda found: f"{int(found[1]) * _MONTH}d", values["days"])
        days, rest = divmod(read_length(typed, session.game.round_seconds) or 0, DAY)
        if rest or not 1 <= days <= MOST_DAYS:
            raise Refusal("Type the length in days, weeks or months, up to a year, as in 3w.")
        session.submit(SetPhase(**values | {"days": days}), key)

    form = Form(session.host, "The Fellowship Phase", asks, "Apply", submit)
    left = days_left_in_year(session.campaign.world) or 0
    if phase.days < left <= Rulebook.of(session.campaign.world).phase.most_days and (
        isinstance(yule := form.fields.get("yule"), QCheckBox)
    ):
        # Yule runs to the year's end, unless the GM has typed a length.
        lengths = {False: phase.length, True: plural(left, "day")}

        def follow(ticked: bool) -> None:
            if form.value("days") in lengths.values():
                form.fill("days", lengths[ticked])

        yule.toggled.connect(follow)


def _spend(session: Session, who: str) -> None:
    from weregild.games.tor.ui.experience import spend  # Launch does not need it.

    if phase_of(session.scene).stage == "prepared":
        raise Refusal("Press N to start the Fellowship Phase first.")
    if not (chosen := session.scene.character(who)).is_hero:
        raise Refusal(f"{chosen.name} is no hero, and has no points.")
    spend(session, who, session.encounter)


def _pick_owed(session: Session, who: str) -> None:
    """The selected hero's, or else the next who has any."""
    from weregild.games.tor.ui.owed import pick_owed  # Launch does not need it.

    owing = [hero for hero in heroes_in(session.scene) if hero.hero.owed]
    if not owing:
        raise Refusal("Nobody has anything to pick.")
    hero = next((hero for hero in owing if hero.id == who), owing[0])
    session.select(hero.id)
    pick_owed(session, hero.id, hero.hero.owed[0])


def _field(session: Session) -> Field:
    from weregild.games.tor.ui.phase.field import PhaseField  # Launch does not need it.

    return PhaseField(session)


PHASE_PARTS = EpisodeParts(
    _field,
    wording.cue,
    verbs=(
        Verb("Spend points…", "S", "act", _spend),
        Verb("Pick a Reward, Virtue or Feature…", "P", "act", _pick_owed),
        Verb("An undertaking", "U", "fight", for_all(Undertake), "nobody"),
        Verb("Leave all Treasure at home", "Shift+T", "act", for_all(StoreTreasure), "nobody"),
    ),
    set_up=_set_up,
    chips=wording.chips,
    ready=wording.ready,
)
