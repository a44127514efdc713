"""Main actions other than attacking: the combat tasks, Battle, Riddle and escape."""

from collections.abc import Callable
from dataclasses import dataclass

from weregild.core.asking.questions import Choice, Option, Rolled
from weregild.core.errors import Refusal
from weregild.core.state.effects import Clock, Effect
from weregild.core.state.held import Held
from weregild.core.state.trait import Change
from weregild.core.text import folded_name
from weregild.core.traits.changes import Changes, changes_to
from weregild.games.tor.rules.character import (
    COMPLICATION,
    COWED,
    INTIMIDATED,
    ROUND,
    SEIZED,
    TorCharacter,
    TorTable,
)
from weregild.games.tor.rules.combat.attack import roll_attack
from weregild.games.tor.rules.combat.engagement import active, engaged_with
from weregild.games.tor.rules.combat.order import RALLIED
from weregild.games.tor.rules.dice import Result
from weregild.games.tor.rules.oddities import (
    DullWitted,
    GuardsFocus,
    InspiresCompany,
    MeetsIntimidation,
    hook,
    hooks,
)
from weregild.games.tor.rules.records import STANCES
from weregild.games.tor.rules.rolls import ability_occasion, roll_with_traits, was_magical
from weregild.games.tor.rules.vocabulary import SCOPES

_SECONDARY = "secondary"


@dataclass
class Attempt:
    """One task, as one hero would roll for it."""

    table: TorTable
    hero: TorCharacter
    skill: str
    # As a trait's “task:” names it.
    word: str = "other"
    # The trait that has made it a secondary action.
    eased_by: Held | None = None

    @property
    def words(self) -> tuple[str, ...]:
        gear = self.hero.arm(ranged=self.hero.rearward).words[1:]
        return f"task:{self.word}", *gear

    @property
    def note(self) -> str:
        """For the list of tasks."""
        occasion = ability_occasion(self.table, self.hero, self.skill, *self.words)
        easer = None if self.hero.effect(_SECONDARY) else _easer(changes_to(occasion, "task"))
        return f" · a secondary action ({easer.name})" if easer else ""

    def roll(self) -> Rolled[Result]:
        rolled, changes = roll_with_traits(self.table, self.hero, self.skill, words=self.words)
        self.eased_by = self.eased_by or _easer(changes)
        return rolled


Task = Callable[[TorTable, TorCharacter, Attempt], None]


def _easer(changes: Changes) -> Held | None:
    return next((one.held for one in changes.found if one.change.secondary), None)


def _intimidate(table: TorTable, hero: TorCharacter, attempt: Attempt) -> None:
    rolled = attempt.roll()
    result = rolled.outcome
    for foe in table.enemies_of(hero) if result.success else ():
        traits = hooks(foe, MeetsIntimidation)
        if foe.is_hero or (any(t.params.needs_magic for t in traits) and not was_magical(rolled)):
            continue
        might = foe.adversary.might + sum(trait.params.might for trait in traits)
        if result.icons >= 2 or might <= 1 + result.icons:
            if hero.rules.switches.intimidation_lasts == "the round":
                foe.suffer(Effect("Intimidated", COWED, clock=Clock(ROUND), tone="info"))
                table.log("intimidated", foe, whole_round=True)
            else:
                foe.suffer(Effect("Intimidated", INTIMIDATED, tone="info"))
                table.log("intimidated", foe, whole_round=False)
            for held, craven in traits:
                if craven.loses:
                    foe.lose_points(craven.loses)
                    table.log(
                        "quails",
                        foe,
                        points=craven.loses,
                        pool=foe.pool_name,
                        trait=held.name,
                        secret=True,
                    )


def _rally(table: TorTable, hero: TorCharacter, attempt: Attempt) -> None:
    if RALLIED in table.encounter.circumstances:
        table.insist("Only one hero can Rally Comrades in a round")
    table.encounter.circumstances += (RALLIED,)
    result = attempt.roll().outcome
    if result.success:
        stances = STANCES[: 1 + min(2, result.icons)]
        changes = tuple(SCOPES[stance].change(1) for stance in stances)
        for comrade in active(table, party=hero.of_the_party):
            comrade.suffer(
                Effect(
                    "Rallied",
                    "rally",
                    changes=changes,
                    clock=Clock(ROUND, waits_for="round"),
                    tone="info",
                )
            )
        table.log("rallied", hero, stances=list(stances))


def _protect(table: TorTable, hero: TorCharacter, attempt: Attempt) -> None:
    close = [ally for ally in table.allies_of(hero) if not ally.rearward]
    if not close:
        raise Refusal(f"{hero.name} has no companion in a close stance to protect.")
    weakest = min(close, key=lambda ally: (ally.beaten, ally.endurance))
    ward = table.pick(f"Whom does {hero.name} protect?", close, weakest)
    for one, other in ((hero, ward), (ward, hero)):
        for held, bond in hooks(one, GuardsFocus):
            if one.focused_on(other) and other.is_(folded_name(bond.folk)):
                attempt.eased_by = held
    result = attempt.roll().outcome
    if result.success:
        ward.suffer(
            Effect(
                "Protected",
                f"protected by {hero.id}",
                changes=(SCOPES["incoming"].change(-1 - result.icons),),
                once=True,
                tone="info",
            )
        )
        table.log("protected", hero, ward, dice=1 + result.icons)


def _prepare(table: TorTable, hero: TorCharacter, attempt: Attempt) -> None:
    result = attempt.roll().outcome
    if result.success:
        hero.suffer(
            Effect(
                "Prepared shot",
                "prepared",
                changes=(SCOPES["ranged"].change(1 + result.icons),),
                once=True,
                tone="info",
            )
        )
        table.log("prepared_shot", hero, dice=1 + result.icons)


def _gain_advantage(table: TorTable, hero: TorCharacter, attempt: Attempt) -> None:
    result = attempt.roll().outcome
    if result.icons:
        hero.suffer(
            Effect("Advantage", "won advantage", changes=(SCOPES["all"].change(1),), tone="info")
        )
    elif result.success:
        hero.suffer(
            Effect(
                "Advantage",
                "brief advantage",
                changes=(SCOPES["attack"].change(1),),
                once=True,
                tone="info",
            )
        )
    if result.success:
        table.log("advantage", hero, whole_fight=bool(result.icons))


def _overcome(table: TorTable, hero: TorCharacter, attempt: Attempt) -> None:
    complication = hero.effect(COMPLICATION)
    result = attempt.roll().outcome
    if not (result.success and complication):
        return
    if result.icons:
        hero.shed(COMPLICATION)
    else:
        lost = complication.changes[0].dice
        assert isinstance(lost, int)
        relief = SCOPES["attack"].change(-lost)
        hero.suffer(Effect("Unhindered", "unhindered", changes=(relief,), once=True, tone="info"))
    table.log("unhindered", hero, whole_fight=bool(result.icons))


def _riddle(table: TorTable, hero: TorCharacter, attempt: Attempt) -> None:
    dull = [foe for foe in table.enemies_of(hero) if hook(foe, DullWitted)] or table.enemies_of(
        hero
    )
    foe = dull[0] if len(dull) == 1 else table.pick(f"Whom does {hero.name} outwit?", dull, None)
    result = attempt.roll().outcome
    if result.success:
        foe.lose_points(1 + result.icons)
        table.log("outwitted", hero, foe, points=1 + result.icons, pool=foe.pool_name)


def _escape(table: TorTable, hero: TorCharacter, _: Attempt) -> None:
    facing = engaged_with(table, hero)
    if facing:
        foe = (
            facing[0]
            if len(facing) == 1
            else table.pick(f"Whom does {hero.name} break from?", facing, table.target_of(hero))
        )
        rolled = roll_attack(table, hero, foe, hero.arm(ranged=False), "escape")
        if not rolled.outcome.success:
            table.log("breaks_away", hero, foe=foe, success=False, roll=rolled)
            return
        table.log("breaks_away", hero, foe=foe, success=True, roll=rolled)
    hero.fight.standing = "fled"
    table.log("escapes", hero)


# Each with its id, which stays when a house rule renames the task.
_STANCE_TASKS: dict[str, tuple[Task, str, str]] = {
    "Forward": (_intimidate, "Intimidate Foe", "Foes are Weary for a while"),
    "Open": (_rally, "Rally Comrades", "Comrades gain 1d next round"),
    "Defensive": (_protect, "Protect Companion", "An attack on a companion loses dice"),
    "Rearward": (_prepare, "Prepare Shot", "The next shot gains dice"),
}


def do_task(table: TorTable, hero: TorCharacter) -> bool:
    """Says whether the main action is spent."""
    stance = hero.fight.stance
    options: list[Option[tuple[Task, Attempt]]] = []
    for row in hero.rules.stances.rows:
        task, task_id, about = _STANCE_TASKS[row.name]
        skill = hero.rules.task_skill(row)
        attempt = Attempt(table, hero, skill, task_id.split()[0].lower())
        elsewhere = f"{row.task} is a task for {row.name} stance" * (row.name != stance)
        options.append(
            Option(
                (task, attempt),
                task_id,
                row.task,
                detail=f"{skill}: {about.lower()}{attempt.note}",
                forbidden=elsewhere,
            )
        )
    options.append(
        Option(
            (_gain_advantage, Attempt(table, hero, "Battle")),
            "advantage",
            "Gain an advantage",
            detail="Battle: +1d",
        )
    )
    if complication := hero.effect(COMPLICATION):
        options.append(
            Option(
                (_overcome, Attempt(table, hero, "Battle")),
                "overcome",
                "Overcome",
                detail=f"Battle: {complication.label.lower()}",
            )
        )
    if any(hook(foe, DullWitted) for foe in table.enemies_of(hero)):
        behind = "only a Forward hero can outwit a foe" * (stance != "Forward")
        options.append(
            Option(
                (_riddle, Attempt(table, hero, "Riddle")),
                "riddle",
                "Outwit",
                detail="Riddle: drains a dull wit",
                forbidden=behind,
            )
        )
    held = "escape needs Rearward or Defensive stance" * (stance not in ("Rearward", "Defensive"))
    held = f"{hero.name} is Seized" if hero.effect(SEIZED) else held
    options.append(
        Option(
            (_escape, Attempt(table, hero, "")),
            "escape",
            "Escape",
            detail="An attack roll" if engaged_with(table, hero) else "No roll",
            forbidden=held,
        )
    )
    _, usual, _ = _STANCE_TASKS[hero.stance.name]
    task, attempt = table.choose(
        None, "task", Choice(f"What does {hero.name} do?", tuple(options), usual)
    )
    task(table, hero, attempt)
    if attempt.eased_by:
        _inspire(table, hero, attempt.eased_by)
    if not attempt.eased_by or hero.effect(_SECONDARY):
        return True
    # A hero has one secondary action in a round.
    hero.suffer(Effect("Secondary action taken", _SECONDARY, clock=Clock(ROUND), quiet=True))
    table.log("secondary_action", hero, trait=attempt.eased_by.name)
    return False


def _inspire(table: TorTable, hero: TorCharacter, held: Held) -> None:
    if any(found.held.key == held.key for found in hooks(hero, InspiresCompany)):
        inspired, clock = Change(to=("any",), inspired=True), Clock(ROUND, waits_for="round")
        for comrade in active(table, party=hero.of_the_party):
            comrade.suffer(
                Effect(held.name, "inspired", changes=(inspired,), clock=clock, tone="info")
            )
        table.log("company_inspired", hero)
