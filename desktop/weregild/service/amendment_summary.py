"""How things would stand after an amendment, beside how it stands now."""

from collections.abc import Iterator

from weregild.core.episodes.kinds import kind_of
from weregild.core.state.scene import Scene
from weregild.core.state.world import World
from weregild.core.text import Span, Spans
from weregild.core.views.status_text import chips, finished
from weregild.service.amendment import Amendment
from weregild.service.replay_action import moment

_MOST_NAMED = 6


def upshot(present: World, amendment: Amendment) -> Spans:
    if amendment.halted:
        return ()
    where, amended = amendment.encounter, amendment.world.fork()
    before, after = Scene(present, where), Scene(amended, where)
    spans = _news(before, after)
    now = moment(amended, where)
    if now and now != moment(present, where):
        who, note = now.turn or ("", "")
        whose = (
            f", and {after.character(who).name}’s turn{f' ({note})' * bool(note)}" if who else ""
        )
        spans += (Span(f" It is {after.episode.progress}{whose}.", "warn"),)
    elif finished(before) and not finished(after):
        spans += (Span(" It is no longer over.", "warn"),)
    lead = "So far:" if amendment.questions else "At its end:" if finished(after) else "Afterwards:"
    # A finished episode's members are only a record, and play may have gone on for them.
    today = _news(Scene(present), Scene(amended)) if finished(after) else ()
    parts = ((lead, spans), (" Today:", today if today != spans else ()))
    return tuple(span for head, news in parts if news for span in (Span(head, "muted"), *news))


def _news(before: Scene, after: Scene) -> Spans:
    news = []
    was, now_here = ({f.id: f.name for f in scene.at_hand()} for scene in (before, after))
    for who, name in (was | now_here).items():
        if changes := ", ".join(_changes(before, after, who, (who in was, who in now_here))):
            news.append((Span(f" {name}", "strong"), Span(f": {changes}.")))
    if more := news[_MOST_NAMED:]:
        news[_MOST_NAMED:] = [(Span(f" And {len(more)} more", "muted"), Span(".", "muted"))]
    return tuple(span for pair in news for span in pair)


def _changes(before: Scene, after: Scene, who: str, here: tuple[bool, bool]) -> Iterator[str]:
    if not all(here):
        noun = kind_of(before).noun if before.encounter_id else "party"
        yield f"{'in' if here[1] else 'not in'} the {noun}"
        return
    old, new = before.character(who), after.character(who)
    if old.health != new.health:
        yield f"{new.health} (was {old.health.caption.lower() or old.health.now})"
    had, has = ([chip.text for chip in chips(s, f)] for s, f in ((before, old), (after, new)))
    yield from (f"“{text}”" for text in has if text not in had)
    if lost := [f"“{text}”" for text in had if text not in has]:
        yield f"no longer {' or '.join(lost)}"
