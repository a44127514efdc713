"""What the party's table says of each character, and what the prompt says is most urgent."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from weregild.core.commands.party import SecretRoll, verdicts
from weregild.core.episodes.downtime import downtime_rules
from weregild.core.episodes.party import party_rules
from weregild.core.state.character import Character
from weregild.core.state.scene import NO_ENCOUNTER, Scene
from weregild.core.text import Span, Spans, duration
from weregild.core.traits.pools import pools_of
from weregild.core.views.status_text import chips, in_force
from weregild.service import codec
from weregild.ui.party import everyone
from weregild.ui.party.company import is_ticked, listed
from weregild.ui.party.passing import usual_activity
from weregild.ui.party.table import Heading, PartyRow
from weregild.ui.session import Session


class _Rolled(NamedTuple):
    entry: int
    results: dict[str, Span]


class SecretResults:
    """Each skill's last secret roll, which shows for as long as its undo step stands."""

    def __init__(self, session: Session) -> None:
        self._campaign = session.campaign
        self.by_skill: dict[str, _Rolled] = {}
        self._seen = session.campaign.journal.undoable

    def refresh(self) -> None:
        journal = self._campaign.journal
        if (last := journal.undoable) == self._seen:
            return
        self._seen = last
        self.by_skill = {s: r for s, r in self.by_skill.items() if last and r.entry <= last.id}
        if (
            last
            and last.action
            and (draft := codec.load_draft(last.action)).command == SecretRoll.id
        ):
            command = SecretRoll.model_validate(draft.arguments)
            lines = (logged.line for logged in journal.log(NO_ENCOUNTER, len(command.company)))
            results = dict(zip(command.company, verdicts(lines), strict=False))
            self.by_skill[command.skill] = _Rolled(last.id, results)

    def mark(self, skill: str, who: str) -> Span | None:
        rolled = self.by_skill.get(skill)
        if not (result := rolled and rolled.results.get(who)):
            return None
        sign = " ✓" if result.tone == "good" else " ✗"
        return Span(sign, result.tone, f"{skill}, {result.text}: {result.tip}")


def _timed(scene: Scene, character: Character) -> Spans:
    """Its chips, each with the time that it has left."""
    left = {
        effect.label: duration(effect.clock.seconds, scene.game.round_seconds)
        for effect in in_force(scene, character)
        if effect.clock.seconds and not (effect.clock.counts_down or effect.recurrence.until_lifted)
    }
    return tuple(
        chip._replace(text=f"{chip.text}: {time}") if time else chip
        for chip in chips(scene, character)
        for time in [next((t for label, t in left.items() if chip.text.startswith(label)), "")]
    )


def _supplies(character: Character) -> Spans:
    """The scarcest first, since the column may be cut short."""
    lasting = (pool for pool in pools_of(character) if pool.refill not in ("round", "episode"))
    pools = sorted(lasting, key=lambda pool: not pool.low)
    words = ", ".join(map(str, pools))
    return (Span(words, "warn" if pools[0].low else "plain", words),) if pools else ()


def party_rows(
    session: Session, results: SecretResults, pointed: str | None
) -> tuple[Sequence[Heading], list[PartyRow]]:
    rules, scene = party_rules(session.game), session.campaign.scene()
    world, skills = scene.world, everyone.shown_skills(session)
    keys: Mapping[str, str] = scene.keys()
    difficulty, usual = everyone.difficulty(session)[0], usual_activity(session)
    rows, everybody = [], listed(session)
    supplies = {character.id: _supplies(character) for character in everybody}
    counted = any(supplies.values())
    for character in everybody:
        who, ticked = character.id, is_ticked(session, character)
        marks: list[Span] = []
        here = scene
        # Shown as their running fight has them, which is how they would roll.
        if fight := world.running_fight_of(who):
            here = Scene(world, fight)
            character = here.character(who)
            name = world.encounter(fight).name
            marks.append(Span(f"Still in “{name}”", "warn", "End that fight, or bench them there"))
        marks += _timed(here, character)
        activity = downtime_rules(session.game).activity(character)
        if ticked and activity != usual:
            marks.append(Span(activity.label, "info", activity.about))
        if character.sheet.kind != "hero":
            marks.append(
                Span("Companion" if character.travels_with_party else "Elsewhere", "muted")
            )
        figures = () if character.state.dead else rules.figures(character)
        cells: list[Spans] = [(span,) for span in figures] or [()] * len(rules.figure_titles)
        for skill in skills:
            chance = rules.chance(character, skill, difficulty) if rules.belongs(character) else ()
            mark = results.mark(skill, who)
            cells.append((chance[0], mark) if mark and chance else chance)
        cells += [supplies[who]] * counted
        rows.append(
            PartyRow(
                who,
                keys.get(who, ""),
                character.name,
                ticked,
                character.health,
                tuple(cells),
                tuple(marks),
                who in session.selection,
                who == pointed,
            )
        )
    headings = [*map(Heading, rules.figure_titles), *(Heading(s, skill=True) for s in skills)]
    return headings + [Heading("Runs out")] * counted, rows


class Urgent(NamedTuple):
    who: str
    heading: str
    advice: str
    # Whether a clock is running on it.
    pressing: bool


def most_urgent(session: Session) -> Urgent | None:
    """The care that can wait least, and among the rest that of whoever is worst off."""
    rules, scene = party_rules(session.game), session.campaign.scene()
    patients = (f for f in scene.at_hand() if f.travels_with_party and not f.state.dead)
    needs = [(f, need) for f in patients if (need := rules.need(scene, f))]
    if not needs:
        return None
    patient, need = min(
        needs,
        key=lambda pair: (
            pair[1].seconds is None,
            pair[1].seconds,
            pair[0].health.now / max(1, pair[0].health.most),
        ),
    )
    within = f" within {duration(need.seconds, scene.game.round_seconds)}" if need.seconds else ""
    return Urgent(patient.id, f"{patient.name} {need.what}{within}", need.advice, bool(within))
