"""All that a summary is made from, as the GM knows it or as the players do."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import NamedTuple

from weregild.core.analysis.tally import Tally
from weregild.core.asking.log import Actions
from weregild.core.chronicle.nights import night, night_ids
from weregild.core.state.character import Character
from weregild.core.state.reckoning import Reckoning, date_words
from weregild.core.state.records import Side, Turn
from weregild.core.state.scene import Scene
from weregild.core.text import Names, Spans
from weregild.core.views.deeds import Deed, deeds
from weregild.core.views.secrecy import KnownFight
from weregild.core.views.status_text import Due, chips, finished, still_due
from weregild.reports.pieces import short_names


class Options(NamedTuple):
    log: bool = True
    dice: bool = True


EVERYTHING = Options()


@dataclass(frozen=True)
class Account:
    scene: Scene
    logged: Sequence[Deed]
    chips: Callable[[Character], Spans]
    due: Sequence[Due]
    turn: Turn | None
    for_players: bool = False
    # Of an action that is not finished: its steps so far, and what it waits for.
    steps: Sequence[str] = ()
    questions: Sequence[str] = ()
    forecast: Tally | None = None

    @cached_property
    def short(self) -> Callable[[str], str]:
        """Cuts down the long names in a text."""
        names = {one.name for one in self.scene.members()}
        names |= {name for deed in self.logged for name in (deed.who, deed.whom) if name}
        shorter = {name: short for name, short in short_names(names).items() if short != name}
        return partial(Names(names).changed, aliases=shorter)

    @cached_property
    def deeds(self) -> list[Deed]:
        def words(spans: Spans) -> Spans:
            return tuple(span._replace(text=self.short(span.text)) for span in spans)

        return [
            replace(
                deed,
                who=self.short(deed.who),
                whom=self.short(deed.whom),
                sentence=deed.sentence if deed.own else words(deed.sentence),
                results=[
                    r._replace(of=self.short(r.of), words=words(r.words)) for r in deed.results
                ],
            )
            for deed in self.logged
        ]

    def side(self, side: Side) -> list[Character]:
        return [member for member in self.scene.members() if member.fight.side == side]

    def veils(self, character: Character) -> bool:
        """The players know a foe in words, and not in figures."""
        return self.for_players and character.fight.side == "foes"

    @property
    def status(self) -> str:
        scene = self.scene
        if self.turn:
            return f"{scene.episode.status}, {scene.character(self.turn.who).name} to act"
        if scene.running and not self.for_players:
            phase = next(p for p in scene.game.phases if p.id == scene.encounter.phase)
            return f"{scene.episode.status}, {phase.label} phase"
        return scene.episode.status

    @property
    def when(self) -> tuple[str, str]:
        """Its date in the campaign, and its game night."""
        world = self.scene.world
        keys = night_ids(world) if self.scene.episode.stage != "prepared" else []
        for number, key in reversed(list(enumerate(keys, 1))):
            for mark in night(world, key).marks:
                if (mark.topic, mark.episode) == ("episode", self.scene.encounter_id):
                    dates = map(Reckoning.of(world).day_words, mark.dates)
                    date = next(dates, "") if finished(self.scene) else date_words(world)
                    return date, f"Game night {number}"
        return date_words(world) * self.scene.under_way, ""


def whole_account(scene: Scene, log: Actions) -> Account:
    turn = scene.encounter.turn if scene.running else None
    return Account(scene, deeds(log), lambda member: chips(scene, member), still_due(scene), turn)


def known_account(known: KnownFight) -> Account:
    return Account(
        known.scene, known.deeds(), known.chips, known.due(), known.turn, for_players=True
    )
