"""The encounter summary, for the GM or with the secrets left out for the players."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

from weregild.core.fighter import Fighter
from weregild.core.log import Line
from weregild.core.notices import chips, coming_due, finished
from weregild.core.questions import Question
from weregild.core.scene import Scene
from weregild.core.text import Span
from weregild.reports.aliases import on_paper
from weregild.reports.known import as_players_know_it
from weregild.reports.layout import layout_for
from weregild.reports.pieces import brief
from weregild.reports.report import SNUG, Report, macros, paragraphs

_LINES_IN_A_ROW = 12


def summary(
    scene: Scene[Any],
    log: Sequence[Line],
    *,
    players: bool = False,
    steps: Sequence[str] = (),
    questions: Sequence[Question] = (),
) -> Report:
    """`steps` and `questions` are those of an action that is not finished."""
    scene = as_players_know_it(scene) if players else scene
    page, own = macros("page.html"), macros(f"{scene.game.id}.html")
    encounter = scene.encounter
    report = Report(encounter.name, scales=SNUG)
    copy = "Players’ copy" if players else "Game master’s copy"
    report.add("", [page.title(encounter.name, f"{status(scene, players)} · {copy}")])
    if questions and not players:
        waiting = "; ".join(question.title for question in questions)
        report.add(page.heading("Open question"), [page.question(" › ".join(steps), waiting)])

    order = [(f, turn) for f, turn in scene.order() if not (players and f.place.hidden)]
    if finished(scene):
        order = [(layout_for(scene.game.id).after_the_fight(f), turn) for f, turn in order]
    first_turns = {fighter.id: turn for fighter, turn in reversed(order)}
    acting = encounter.turn if scene.running else None
    report.add(
        page.heading("Order of battle") + own.columns(players),
        [
            own.combatant(
                fighter,
                turn,
                turn is not None and turn is acting,
                [c for c in chips(scene, fighter) if not (players and c.secret)],
                players and fighter.place.side == "foes",
                _facing(scene, fighter, players),
                first_turns[fighter.id] is not turn,
            )
            for fighter, turn in order
        ]
        or [page.note("Nobody is in this encounter yet.")],
        ruled=True,
    )
    due = [d for d in coming_due(scene) if not (players and d.secret)]
    report.add(page.heading("Coming due"), [page.due(item) for item in due])
    fighters = list({fighter.id: fighter for fighter, _ in order}.values())
    losses = [own.losses(f, players) for f in fighters if not (players and f.place.side == "foes")]
    report.add(page.heading("Wounds and losses"), [row for row in losses if row.strip()])
    if not players:
        notes = [("Tactics", encounter.tactics), ("Loot", encounter.loot)]
        # Five orcs carry one and the same note.
        by_note: dict[str, list[str]] = {}
        for fighter in fighters:
            by_note.setdefault(fighter.sheet.notes, []).append(fighter.name)
        notes += [(", ".join(names)[:200], text) for text, names in by_note.items()]
        rows = [
            page.note(part, "" if index else about)
            for about, text in notes
            for index, part in enumerate(paragraphs(text))
        ]
        report.add(page.heading("Notes"), rows)
    report.add(page.heading("Round by round"), _rounds(log, players))
    if not players and not finished(scene):
        report.add(page.heading("To go on by hand"), [own.reminders(scene.world.rules)])
    if players:
        report.reword(on_paper(scene, log).reworded_html)
    return report


def _facing(scene: Scene[Any], fighter: Fighter, players: bool) -> str:
    opponents = scene.game.opponents(scene, fighter)
    return ", ".join(brief(f.name) for f in opponents if not (players and f.place.hidden))


def status(scene: Scene[Any], players: bool) -> str:
    encounter = scene.encounter
    if encounter.stage == "prepared":
        return "Prepared"
    if encounter.stage == "finished":
        return f"Finished in round {encounter.round}"
    acting = scene.fighter(encounter.acting) if encounter.acting else None
    if acting and not (players and acting.place.hidden):
        return f"Round {encounter.round}, {acting.name} to act"
    phase = next(phase for phase in scene.game.phases if phase.id == encounter.phase)
    return f"Round {encounter.round}, {phase.label} phase"


def _rounds(log: Sequence[Line], players: bool) -> list[str]:
    page = macros("page.html")
    rows = []
    shown = (line for line in log if not (players and line.secret))
    for number, lines in groupby(shown, lambda line: line.round):
        sentences: list[list[Span]] = [
            kept
            for line in lines
            if (kept := [span for span in line.spans if not (players and span.secret)])
        ]
        for start in range(0, len(sentences), _LINES_IN_A_ROW):
            label = f"{number or '–'}{'…' * bool(start)}"
            rows.append(page.round(label, sentences[start : start + _LINES_IN_A_ROW]))
    return rows
