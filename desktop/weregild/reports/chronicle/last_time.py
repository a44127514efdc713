"""“Last time”: half a page to read aloud, and so with nothing in it that is secret."""

from collections.abc import Sequence
from dataclasses import replace
from textwrap import shorten

from weregild.core.chronicle.nights import last_night
from weregild.core.episodes.downtime import at_large
from weregild.core.state.character import Character
from weregild.core.state.reckoning import Reckoning, date_words
from weregild.core.state.scene import Scene
from weregild.core.state.world import World
from weregild.core.views.secrecy import known_party
from weregild.core.views.status_text import all_due
from weregild.reports.chronicle.telling import Chronicler, Logs, Paragraph, Told, uncapital
from weregild.reports.known import conditions
from weregild.reports.pieces import listed

# In characters, for what happened and for each of the other two parts.
_STORY, _PART, _LONGEST = 1100, 380, 400
_MOST_PARAGRAPHS, _MOST_DUE = 8, 4
# The first of these is the first to go when there is too much to tell.
_SPARED = ("advancement", "time", "loot", "note", "episode", "harm")


def last_time(world: World, logs: Logs) -> Told | None:
    """Of the newest night that is over, or else of the only one."""
    chronicler = Chronicler(world, logs)
    if not chronicler.keys:
        return None
    told = chronicler.tell(last_night(world) or chronicler.keys[0])
    known = known_party(world)
    living = [one for one in at_large(Scene(known)) if not one.state.dead]
    standings = [_standing(known, living, most) for most in (3, 1, 0)]
    parts = {
        "Today": f"{today}." if (today := date_words(world)) else "",
        "How everyone stands": next((t for t in standings if len(t) <= _PART), standings[-1]),
        "Coming due": _coming(known),
    }
    now = [Paragraph(0, "end", lead, _cut(text, _PART)) for lead, text in parts.items() if text]
    when = listed(told.title, told.when, between=" · ")
    return replace(told, title="Last time", when=when, paragraphs=[*_story(told.paragraphs), *now])


def _cut(text: str, most: int) -> str:
    return shorten(text, most, placeholder=" …")


def _story(paragraphs: Sequence[Paragraph]) -> list[Paragraph]:
    kept = [replace(p, text=_cut(p.text, _LONGEST)) for p in paragraphs]
    if _is_too_long(kept):
        kept = _loot_in_brief(kept)
    while _is_too_long(kept):
        kept.remove(min(kept, key=lambda paragraph: _SPARED.index(paragraph.topic)))
    return _run_on(kept)


def _is_too_long(story: Sequence[Paragraph]) -> bool:
    return len(_run_on(story)) > _MOST_PARAGRAPHS or sum(len(str(p)) for p in story) > _STORY


def _loot_in_brief(story: Sequence[Paragraph]) -> list[Paragraph]:
    """The whole night's in one list, without who took what."""
    things = "; ".join(dict.fromkeys(thing for p in story for thing in p.things))
    brief = Paragraph(0, "loot", "Loot", _cut(f"{things}.", _LONGEST))
    return [p for p in story if p.topic != "loot"] + [brief] * bool(things)


def _run_on(paragraphs: Sequence[Paragraph]) -> list[Paragraph]:
    """The GM's lines that follow one another are read as one paragraph."""
    joined: list[Paragraph] = []
    for paragraph in paragraphs:
        if joined and paragraph.topic == joined[-1].topic == "note":
            before = joined[-1].text
            stop = "." * before[-1:].isalnum()
            joined[-1] = replace(paragraph, text=f"{before}{stop} {paragraph.text}")
        else:
            joined.append(paragraph)
    return joined


def _coming(known: World) -> str:
    """The players' reminders and what threatens come before mere healing."""
    calendar, reckoning = known.calendar(), Reckoning.of(known)
    reminders = [
        f"{reckoning.day_words(reminder.date, year=False)}: {reminder.text.rstrip('.')}."
        for reminder in calendar.reminders
        if calendar.now
    ]
    clocks = [due for due, _ in all_due(known) if not due.secret]
    gravest = sorted(clocks, key=lambda due: (due.tone != "harm", due.tone == "good"))
    room = max(_MOST_DUE - len(reminders), _MOST_DUE // 2)
    told = [f"{due}." for due in clocks if due in gravest[:room]]
    return " ".join((*told, *reminders[: _MOST_DUE - len(told)]))


def _standing(world: World, party: Sequence[Character], most_ills: int) -> str:
    sentences, well = [], []
    for one in party:
        ills = [chip.text for chip in conditions(world, one) if chip.tone in ("warn", "harm")]
        if one.health.words != "unhurt" or ills[:most_ills]:
            health = str(one.health) * (one.health.now < one.health.most)
            more = listed(health, *map(uncapital, ills[:most_ills]), between="; ")
            sentences.append(f"{one.name} is {one.health.words}{f' ({more})' * bool(more)}.")
        else:
            well.append(one.name)
    if well and not sentences:
        return "Everyone is unhurt."
    return listed(*sentences, f"Unhurt: {', '.join(well)}." * bool(well), between=" ")
