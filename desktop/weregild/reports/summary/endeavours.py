"""A council or a long task: its terms, its tally, and everyone's chances."""

from collections.abc import Iterator

from weregild.core.episodes.endeavours.kind import LongTask
from weregild.core.episodes.kinds import kind_of
from weregild.core.views.status_text import finished
from weregild.reports.handout import Row, Table, boxes, quiet, spans, strong
from weregild.reports.pieces import Track, listed
from weregild.reports.summary.account import Account


def endeavour_tables(account: Account) -> Iterator[Table]:
    """The players have none of it unless they are shown the tally."""
    scene, kind = account.scene, kind_of(account.scene)
    if not (isinstance(kind, LongTask) and (tally := kind.tally(scene))):
        return
    record, limit, over = kind.of(scene), kind.limit(scene), finished(scene)
    won = boxes(Track("", record.successes, record.terms.needed, rising=True))
    made = len(record.made)
    tried = boxes(Track("", made, limit.value, rising=True)) if limit else ""
    left = f"{made} of {limit.value}" if over and limit else kind.attempts_left(scene)
    rows = [
        Row((strong("Successes"), spans(won * (not over), tally, between="  "))),
        Row((strong("Attempts"), spans(tried * (not over), left, between="  "))),
        Row((strong("Terms"), listed(*(s.text for s in kind.hardships(scene)), between="; "))),
    ]
    if kind.house:
        rows.append(Row((strong("House rule"), quiet(kind.house_note(scene)))))
    yield Table(f"The {kind.noun}", ("", ""), rows, (14, 86))
    if not over:
        skills = kind.skills(scene)
        rows = [
            Row([strong(hero.name), *(kind.chance_text(scene, hero, s) for s in skills)])
            for hero in kind.heroes(scene)
        ]
        yield Table("The next roll", ["Hero", *skills], rows, (3, *[2] * len(skills)))
