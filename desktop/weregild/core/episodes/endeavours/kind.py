"""How an endeavour is played. The game's party rules supply the roll."""

from collections.abc import Sequence
from typing import Any, ClassVar, NamedTuple

from weregild.core.asking.questions import Choice, Option, Roll
from weregild.core.asking.table import Table
from weregild.core.episodes.endeavours.odds import Spread, chance_of, spread_of
from weregild.core.episodes.endeavours.record import RISKS, Attempt, Endeavour, Verdict
from weregild.core.episodes.kind import Billing, C, EpisodeKind, Hex
from weregild.core.episodes.kinds import kind_of
from weregild.core.episodes.party import party_rules
from weregild.core.errors import Refusal
from weregild.core.numbers import Number, plural
from weregild.core.state.records import Episode
from weregild.core.state.scene import Scene
from weregild.core.text import Span, Spans, plain


class LongTask(EpisodeKind[C]):
    """As it is here, it is our own rule, for a game that has none."""

    record: ClassVar[type[Endeavour]] = Endeavour
    noun = "long task"
    house: ClassVar[bool] = True
    verdicts: ClassVar[dict[Verdict, str]] = {
        "won": "Done",
        "failed": "Not done",
        "disaster": "Ended in disaster",
    }

    def of(self, scene: Scene[C]) -> Endeavour:
        return scene.world.episode_as(self.record, scene.encounter_id)

    def heroes(self, scene: Scene[C]) -> list[C]:
        """Those who can make an attempt."""
        party = party_rules(scene.game)
        return [one for one in scene.members() if party.belongs(one) and not one.barred("act")]

    def skills(self, scene: Scene[C]) -> Sequence[str]:
        """Those that fit the next roll."""
        return self.of(scene).terms.skills or party_rules(scene.game).usual_skills

    def difficulty(self, scene: Scene[C]) -> str:
        """A house rule may have taken away the one that was chosen."""
        known = party_rules(scene.game).difficulties(scene.world)
        chosen = self.of(scene).terms.difficulty
        return chosen if chosen in known else next(iter(known))

    def limit(self, scene: Scene[C]) -> Number | None:
        """How many attempts there are in all."""
        attempts = self.of(scene).terms.attempts
        return Number.of(attempts, "set by the GM") if attempts else None

    def left(self, scene: Scene[C]) -> int | None:
        limit = self.limit(scene)
        return max(0, limit.value - len(self.of(scene).made)) if limit else None

    def fatal(self, scene: Scene[C]) -> bool:
        """Whether one failure loses all."""
        return self.of(scene).terms.risk == "foolish"

    def decided(self, scene: Scene[C]) -> bool:
        return not self.of(scene).lacking or self.left(scene) == 0

    def prospect(self, scene: Scene[C], hero: C, skill: str) -> Spread:
        """What an attempt would score, with nothing spent on it."""
        party = party_rules(scene.game)
        return spread_of(party.successes(hero, skill, self.difficulty(scene)))

    def chance_text(self, scene: Scene[C], hero: C, skill: str) -> Spans:
        """Of that attempt passing."""
        return party_rules(scene.game).chance(hero, skill, self.difficulty(scene))

    def chance(self, scene: Scene[C], asked: Roll[Any] | None = None) -> float:
        """Of succeeding from here. `asked` is the next attempt's roll, as it has been set."""
        heroes, skills = self.heroes(scene), self.skills(scene)
        rolls = {self.prospect(scene, hero, skill) for hero in heroes for skill in skills}
        scores = list(party_rules(scene.game).successes_of(asked)) if asked else []
        first = spread_of(scores) if scores else None
        lacking, fatal = self.of(scene).lacking, self.fatal(scene)
        return chance_of(lacking, self.left(scene), rolls, fatal=fatal, first=first)

    def next_label(self, scene: Scene[C]) -> str:
        made = len(self.of(scene).made)
        return f"End the {self.noun}" if self.decided(scene) else f"Attempt {made + 1}"

    def start(self, table: Table[C]) -> None:
        if not self.heroes(table):
            raise Refusal("No hero is here to try it. Add one with Ctrl+K.")
        super().start(table)

    def advance(self, table: Table[C]) -> None:
        if self.decided(table):
            self.finish(table)
        else:
            self.attempt(table)

    def attempt(self, table: Table[C], who: str | None = None, skill: str | None = None) -> None:
        """Asks for whichever of the hero and the skill is not given."""
        endeavour = self.of(table)
        if self.left(table) == 0:
            table.insist("No attempt is left")
        hero, skill = self.pick_roll(table, "Who makes the attempt?", who, skill)
        successes = self.roll(table, hero, skill)
        endeavour.made += (Attempt(hero.id, hero.name, skill, successes),)
        setback = not successes and endeavour.terms.risk == "hazardous"
        table.log("attempt_made", hero, successes=successes, setback=setback)
        if not successes and self.fatal(table):
            endeavour.verdict = "disaster"
        if endeavour.verdict or self.decided(table):
            self.finish(table)

    def pick_roll(
        self, table: Table[C], title: str, who: str | None, skill: str | None
    ) -> tuple[C, str]:
        skills = (skill,) if skill else self.skills(table)
        if who:
            hero = table.living(who)
            if not party_rules(table.game).belongs(hero):
                raise Refusal(f"{hero.name} is not a hero.")
            if why := hero.barred("act"):
                table.insist(f"{hero.name} is {why}")
        elif heroes := self.heroes(table):
            best = max(heroes, key=lambda one: self._best(table, one, skills).chance)
            hero = table.pick(title, heroes, best, "attempter")
        else:
            raise Refusal(f"No hero is fit to go on. Bring one in, or end the {self.noun}.")
        if skill:
            return hero, skill
        options = tuple(Option(s, s, s, plain(self.chance_text(table, hero, s))) for s in skills)
        usual = self._best(table, hero, skills).skill
        return hero, table.choose(None, "approach", Choice(f"{hero.name} uses", options, usual))

    def _best(self, scene: Scene[C], hero: C, skills: Sequence[str]) -> "_Best":
        found = (_Best(1 - self.prospect(scene, hero, skill)[0], skill) for skill in skills)
        return max(found, key=lambda best: best.chance)

    def roll(self, table: Table[C], hero: C, skill: str) -> int:
        """Gives the successes."""
        return party_rules(table.game).roll_openly(table, hero, skill, self.difficulty(table))

    def shortfall(self, table: Table[C]) -> Verdict:
        """What comes of ending it with too few successes."""
        spent = self.left(table) == 0
        return "disaster" if spent and self.of(table).terms.risk == "foolish" else "failed"

    def finish(self, table: Table[C]) -> None:
        endeavour = self.of(table)
        if not endeavour.verdict:
            endeavour.verdict = self.shortfall(table) if endeavour.lacking else "won"
        table.beat += 1
        self.log_end(table, endeavour.verdict)
        super().finish(table)

    def log_end(self, table: Table[C], verdict: Verdict) -> None:
        table.log("endeavour_ends", verdict=verdict)

    def resume(self, table: Table[C]) -> None:
        self.of(table).verdict = None
        super().resume(table)

    def tally(self, scene: Scene[C]) -> str:
        """Blank in the players' scene, unless they may know it."""
        endeavour = self.of(scene)
        needed = endeavour.terms.needed
        noun = "success" if needed == 1 else "successes"
        return f"{endeavour.successes} of {needed} {noun}" if needed else ""

    def attempts_left(self, scene: Scene[C]) -> str:
        left = self.left(scene)
        return "No limit on attempts" if left is None else f"{plural(left, 'attempt')} left"

    def house_note(self, scene: Scene[C]) -> str:
        return f"This is a house rule, and not the book’s. {party_rules(scene.game).scoring}"

    def conditions(self, scene: Scene[C]) -> Spans:
        """Its terms, but for the figures of the tally."""
        house = Span("House rule", "info", self.house_note(scene))
        shown = self.of(scene).terms.shown
        seen = Span(f"The players {'see' if shown else 'do not see'} the tally", "muted")
        return (*(house,) * self.house, *self.hardships(scene), seen)

    def hardships(self, scene: Scene[C]) -> Spans:
        risk = self.of(scene).terms.risk
        difficulty = party_rules(scene.game).difficulties(scene.world)[self.difficulty(scene)]
        danger = Span(
            f"{risk.capitalize()}: {RISKS[risk]}", "plain" if risk == "standard" else "warn"
        )
        return Span(f"Difficulty · {difficulty}"), danger

    def _standing(self, scene: Scene[C]) -> tuple[str, ...]:
        tally = self.tally(scene)
        return (tally, self.attempts_left(scene)) if tally else (scene.episode.status,)

    def recap(self, scene: Scene[C]) -> str:
        return f"{'. '.join(self._standing(scene))}."

    def outcome(self, scene: Scene[C]) -> str:
        endeavour, tally = self.of(scene), self.tally(scene)
        verdict = self.verdicts[endeavour.verdict or "failed"]
        after = f", after {plural(len(endeavour.made), 'attempt')}" * bool(endeavour.made)
        return f"{verdict}{after}{f': {tally}' * bool(tally and after)}."

    def afresh(self, old: Episode, new: Episode) -> None:
        assert isinstance(old, Endeavour)
        assert isinstance(new, Endeavour)
        new.terms = old.terms

    def veil(self, episode: Episode) -> None:
        assert isinstance(episode, Endeavour)
        if not episode.terms.shown:
            # No real endeavour needs none, so that is how the rest knows to say nothing.
            episode.terms = type(episode.terms)().model_copy(update={"needed": 0})

    def track(self, scene: Scene[C]) -> tuple[Hex, ...]:
        """A place for each success that is needed."""
        endeavour = self.of(scene)
        won = [f"{one.name}, {one.skill}" for one in endeavour.made for _ in range(one.successes)]
        places = [Hex("good", "✓", reached=True, tip=whose) for whose in won]
        return (*places, *[Hex()] * endeavour.lacking)[: endeavour.terms.needed]

    def on_screen(self, scene: Scene[C]) -> Billing:
        above = " · ".join((self.noun.capitalize(), *self._standing(scene)))
        return Billing(scene.episode.name, above, track=self.track(scene))


class _Best(NamedTuple):
    chance: float
    skill: str


def endeavour_kind(scene: Scene) -> LongTask:
    kind = kind_of(scene)
    if not isinstance(kind, LongTask):
        raise Refusal(f"That cannot be done in “{scene.episode.name}”.")
    return kind
