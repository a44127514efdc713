"""Puts a game night into paragraphs, for the GM or for the players."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby

from weregild.core.asking.log import Actions, Line
from weregild.core.chronicle.nights import day_of, latest_mark, night, night_ids
from weregild.core.episodes.kinds import kind_of
from weregild.core.facts import Who, within
from weregild.core.state.character import Character
from weregild.core.state.chronicle import Mark, Topic
from weregild.core.state.reckoning import Reckoning
from weregild.core.state.scene import Scene
from weregild.core.state.world import World
from weregild.core.text import exact_duration, folded_name
from weregild.core.views.secrecy import KnownFight, known_fight, known_words
from weregild.reports.layout import paper_layout
from weregild.reports.pieces import listed

# Gives an episode's whole log.
Logs = Callable[[str], Actions]
_LEADS: dict[Topic, str] = {"loot": "Loot", "advancement": "Advancement", "time": "Time"}


@dataclass(frozen=True)
class Paragraph:
    # Its first mark.
    at: int
    topic: Topic
    lead: str
    text: str
    episode: str = ""
    secret: bool = False
    # For loot: what the party came by, which is all that a recap needs of it.
    things: tuple[str, ...] = ()
    # The kind of episode that it tells of, and its day on the campaign's calendar.
    noun: str = ""
    day: str = ""

    def __str__(self) -> str:
        return listed(self.lead, self.text, between=": ")


@dataclass(frozen=True)
class Told:
    key: str
    title: str
    # On the campaign's calendar, and on the real one.
    when: str
    paragraphs: Sequence[Paragraph]
    notes: str


def played_on(key: str) -> str:
    day = day_of(int(key))
    return f"{day.day} {day:%B %Y}" if day else ""


class Chronicler:
    """Given the `logs`, it tells only what the players know."""

    def __init__(self, world: World, logs: Logs | None = None) -> None:
        self.world, self._logs = world, logs
        self.for_players = logs is not None
        self.keys = night_ids(world)
        self._known: dict[str, KnownFight] = {}
        self._told: dict[str, Told] = {}

    def title(self, key: str) -> str:
        return f"Game night {self.keys.index(key) + 1}"

    def tell(self, key: str) -> Told:
        if key not in self._told:
            stored = night(self.world, key)
            marks = [mark for mark in stored.marks if not (mark.secret and self.for_players)]
            played = f"played on {day}" if (day := played_on(key)) else ""
            when = listed(self._dates(marks), played, between=" · ")
            notes = "" if self.for_players else stored.notes
            self._told[key] = Told(key, self.title(key), when, list(self._paragraphs(marks)), notes)
        return self._told[key]

    def search(self, wanted: str) -> list[Told]:
        """Newest first, the paragraphs and notes that hold every word."""
        found = []
        for told in map(self.tell, reversed(self.keys)):
            if has_words(f"{told.title} {told.when}", wanted, together=True):
                found.append(told)
                continue
            paragraphs = [p for p in told.paragraphs if has_words(self._searched(p), wanted)]
            notes = "\n".join(x for x in told.notes.splitlines() if has_words(x, wanted))
            if paragraphs or notes:
                found.append(replace(told, paragraphs=paragraphs, notes=notes))
        return found

    def _searched(self, paragraph: Paragraph) -> str:
        """An episode is found by anyone who was in it."""
        labels = self.world.episode(paragraph.episode).labels if paragraph.episode else ()
        return " ".join((str(paragraph), *labels))

    def appearances(self, who: str) -> Iterator[tuple[str, list[str]]]:
        """Newest first, each night in which a character has part, with its episodes that do."""
        played = self.world.episodes().items()
        theirs = {key for key, e in played if who in e.members and e.stage != "prepared"}
        for key in reversed(self.keys):
            marks = night(self.world, key).marks
            begun = dict.fromkeys(m.episode for m in marks if m.topic == "episode")
            episodes = [episode for episode in begun if episode in theirs]
            facts = (fact for mark in marks for fact in within(mark.facts.values()))
            if episodes or any(isinstance(fact, Who) and fact.id == who for fact in facts):
                yield key, episodes

    def _dates(self, marks: Sequence[Mark]) -> str:
        dated = [mark.dates for mark in marks if mark.dates]
        # Setting the date is how a night may begin, and what it was before is then no part of it.
        dates = [date for own in dated for date in own]
        if marks and marks[0].topic == "time" and not marks[0].event and not marks[0].episode:
            dates = dates[len(marks[0].dates) - 1 :]
        days = (Reckoning.of(self.world).day_words(date) for date in (*dates[:1], *dates[-1:]))
        return " to ".join(dict.fromkeys(days))

    def _paragraphs(self, marks: Sequence[Mark]) -> Iterator[Paragraph]:
        stages = {m.episode: self._stage(m.episode) for m in marks if m.episode}
        ends = {key: latest_mark(marks, key) for key in stages}
        # The result of these tells of the harm that was done in them since any interruption.
        ended = {
            key: end.at
            for key, end in ends.items()
            if end and stages[key] == "finished" and not end.goes_on
        }
        starts = {m.episode: m for m in reversed(marks) if m.topic == "episode"}
        kept = [
            mark
            for mark in marks
            if stages.get(mark.episode) != "prepared"
            and (mark.event or mark in (starts.get(mark.episode), ends.get(mark.episode)))
            and mark.topic != "end"
            # An episode's own paragraph says what it was.
            and not (mark.topic == "time" and mark.episode and mark.event != "time_passes")
            and not (mark.topic == "harm" and mark.at > ended.get(mark.episode, mark.at))
        ]
        apart = ("episode", "note")
        for _, group in groupby(kept, lambda m: (m.topic, m.secret, m.at * (m.topic in apart))):
            first, *_ = run = list(group)
            day = "".join(
                Reckoning.of(self.world).day_words(d, year=False) for d in first.dates[:1]
            )
            if first.topic == "episode":
                yield replace(self._episode(first, marks), day=day)
            elif text := self._time(run) if first.topic == "time" else self._sentences(run):
                lead = _LEADS.get(first.topic, "")
                told = Paragraph(first.at, first.topic, lead, text, secret=first.secret, day=day)
                yield replace(told, things=tuple(t for mark in run for t in self._things(mark)))

    def _stage(self, episode: str) -> str:
        """One that was deleted is left out, as is one whose playing has all been undone."""
        return self.world.episode(episode).stage if self.world.has_episode(episode) else "prepared"

    def _as_known(self, episode: str) -> KnownFight | None:
        if self._logs and episode and episode not in self._known:
            scene = Scene(self.world, episode)
            self._known[episode] = known_fight(scene, self._logs(episode), whole=True)
        return self._known.get(episode)

    def _words(self, mark: Mark) -> str:
        if mark.event == "own_line":
            mark = replace(mark, facts={"text": mark.facts["text"]})
        line = Line(mark.episode, 0, game=self.world.game.id, event=mark.event, facts=mark.facts)
        return known_words(line, self._retell(mark))

    def _retell(self, mark: Mark) -> Callable[[str], str]:
        known = self._as_known(mark.episode)
        return known.retell if known else str

    def _things(self, mark: Mark) -> list[str]:
        """Not what only changed hands within the party."""
        facts = mark.facts
        banked = mark.event == "put_away" and facts["kept"] and "who" not in facts
        taken = mark.event in ("loot_found", "loot_taken", "coin_split") and not facts.get("purse")
        named = within([facts.get("things", facts.get("thing", ()))] if banked or taken else ())
        return [told for thing in named if (told := self._retell(mark)(str(thing)))]

    def _sentences(self, marks: Sequence[Mark]) -> str:
        """Heroes who gained the same share a sentence."""
        parts: list[tuple[str, str]] = []
        for moment, group in groupby(marks, lambda m: m.moment * (m.topic == "advancement")):
            name, words = moment.removeprefix("For "), listed(*map(self._words, group), between=" ")
            if name and parts and parts[-1][0] and parts[-1][1] == words:
                name = f"{parts.pop()[0]}, {name}"
            parts += [(name, words)] * bool(words)
        return " ".join(listed(*part, between=": ") for part in parts)

    def _time(self, marks: Sequence[Mark]) -> str:
        rests = [mark for mark in marks if mark.event == "time_passes"]
        others = self._sentences([mark for mark in marks if mark not in rests])
        length = ", then ".join(mark.moment.lower() for mark in rests)
        until = ""
        if rests and all(len(mark.dates) == 2 for mark in rests):
            reckoning = Reckoning.of(self.world)
            if seconds := sum(reckoning.between(*mark.dates) for mark in rests):
                length = exact_duration(seconds, self.world.game.round_seconds)
            until = f", to {reckoning.words(rests[-1].dates[-1])}"
        return listed(others, f"{length} passed{until}." * bool(rests), between=" ")

    def _episode(self, mark: Mark, marks: Sequence[Mark]) -> Paragraph:
        known = self._as_known(mark.episode)
        scene = known.scene if known else Scene(self.world, mark.episode)
        episode = scene.episode
        paragraph = Paragraph(mark.at, "episode", episode.name, "Under way.", mark.episode)
        if mark is not latest_mark(marks, mark.episode):
            return paragraph
        paragraph = replace(paragraph, noun=kind_of(scene).noun)
        if mark.goes_on:
            return replace(paragraph, text="Left unfinished, to go on another night.")
        if episode.stage != "finished":
            return replace(paragraph, text=f"{listed('Under way', episode.progress)}.")
        found = f"Found: {'; '.join(episode.spoils.found)}." * bool(episode.spoils.found)
        harm = self._stored_harm(scene) if mark.episode in self._stored else self._harm(mark, marks)
        text = listed(kind_of(scene).outcome(scene), *harm, found, between=" ")
        return replace(paragraph, text=text)

    def _harm(self, of: Mark, marks: Sequence[Mark]) -> Iterator[str]:
        """Who of the party died in it, and the lasting wounds that it gave the others."""
        since = (mark for mark in marks if mark.at > of.at)
        harms = [mark for mark in since if (mark.topic, mark.episode) == ("harm", of.episode)]
        for one in _party(Scene(self.world, of.episode)):
            own = [m for m in harms if isinstance(who := m.facts["who"], Who) and who.id == one.id]
            if not one.state.dead:
                yield self._sentences([mark for mark in own if mark.event != "death"])
            elif any(mark.event == "death" for mark in own):
                yield f"{one.name} died."

    def _stored_harm(self, scene: Scene) -> Iterator[str]:
        """Format 0001 logged no events, so this is what the fight before had not left them with."""
        wounds = paper_layout(scene.game).lasting_wounds
        earlier = self._stored[: self._stored.index(scene.encounter_id)]
        for one in _party(scene):
            scenes = (Scene(self.world, key) for key in reversed(earlier))
            was = next((s.character(one.id) for s in scenes if one.id in s.episode.members), None)
            had = [_unhealed(wound) for wound in wounds(was)] if was else []
            if one.state.dead:
                yield f"{one.name} died." * (not (was and was.state.dead))
            elif new := [uncapital(w) for w in wounds(one) if _unhealed(w) not in had]:
                yield f"Harm to {one.name}: {'; '.join(new)}."

    @cached_property
    def _stored(self) -> list[str]:
        """The fights of format 0001 that are over, in order."""
        nights = (night(self.world, key) for key in self.keys if not day_of(int(key)))
        marks = (mark for one in nights for mark in one.marks if mark.topic == "episode")
        begun = (mark.episode for mark in marks if not day_of(mark.at))
        return [key for key in begun if self._stage(key) == "finished"]


def _party(scene: Scene) -> list[Character]:
    return [member for member in scene.members() if member.fight.side == "party"]


def _unhealed(wound: str) -> str:
    """Without the figures in brackets, which change as it heals."""
    return wound.partition(" (")[0]


def uncapital(text: str) -> str:
    return text[:1].lower() + text[1:]


def has_words(text: str, wanted: str, *, together: bool = False) -> bool:
    """Whatever their case and accents."""
    text, wanted = folded_name(text), folded_name(wanted)
    return f" {wanted} " in f" {text} " if together else all(w in text for w in wanted.split())
