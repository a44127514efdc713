"""First Aid and Healing, one ailment at a time."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal

from weregild.core import turns
from weregild.core.dice import parse_dice
from weregild.core.downtime import at_large
from weregild.core.effects import Effect
from weregild.core.errors import Refusal
from weregild.core.numbers import Number
from weregild.core.questions import Choice, Option
from weregild.core.text import DAY, Span
from weregild.games.brp import wounds
from weregild.games.brp.checks import Level
from weregild.games.brp.dying import COLLAPSED, DYING
from weregild.games.brp.fighter import BrpFighter, BrpTable
from weregild.games.brp.hazards import DISEASE, POISON
from weregild.games.brp.injuries import BLEEDING, settle_limb
from weregild.games.brp.settings import free_modifier

Art = Literal["First Aid", "Healing"]
EITHER: tuple[Art, ...] = ("First Aid", "Healing")
NURSED = Effect("In a healer’s care", "nursed", outlasts_fight=True, tone="good")
_SENSELESS = (wounds.STUNNED, wounds.KNOCKED_OUT, COLLAPSED.kind)


@dataclass(frozen=True)
class Ailment:
    id: str
    label: str
    detail: str
    arts: tuple[Art, ...]
    cure: Callable[[BrpTable, BrpFighter, Art, Level], None]
    # The skills that have had their one try.
    spent: tuple[str, ...] = ()
    fail: Callable[[Art], None] = lambda _: None


def ailments(patient: BrpFighter) -> list[Ailment]:
    """The most pressing first."""
    return list(_ailments(patient))


def _ailments(patient: BrpFighter) -> Iterator[Ailment]:
    marks = sorted(
        enumerate(patient.condition.wounds), key=lambda pair: pair[1].severity == "minor"
    )
    for index, wound in marks:
        if wound.unhealed or (wound.severity == "major" and patient.effect(wounds.TREATMENT)):
            yield Ailment(
                f"wound {index}",
                f"{wound.severity.capitalize()} wound, {wound.unhealed}",
                wound.cause or wound.area,
                EITHER,
                partial(_dress, patient, index),
                wound.tended,
                partial(_botch, patient, index),
            )
    if patient.ailments(BLEEDING):
        stop = [effect.kind for effect in patient.ailments(BLEEDING)]
        yield Ailment(
            "bleeding", "Stop the bleeding", "", EITHER, _ends(patient, "stops bleeding", *stop)
        )
    if patient.effect(DYING):
        yield Ailment(
            "dying", "Stabilise", "Stays at 0", EITHER, _ends(patient, "is stable", DYING)
        )
    for index, injury in enumerate(patient.sheet.injuries):
        if injury.at_stake is not None:
            yield Ailment(
                f"limb {index}",
                "Save the limb",
                f"{injury.name}, if help is prompt",
                ("Healing",),
                partial(_save_limb, patient, index),
                fail=lambda _, index=index: settle_limb(patient, index, saved=False),  # type: ignore[misc]
            )
    for effect in patient.ailments(POISON):
        cure = _ends(patient, "is rid of the poison", effect.kind, secret=effect.secret)
        yield Ailment(effect.kind, "Draw the poison", effect.label, EITHER, cure)
    for effect in patient.ailments(DISEASE):
        cure = _ends(
            patient, f"is over the {effect.label.lower()}", effect.kind, secret=effect.secret
        )
        yield Ailment(effect.kind, "Halt the disease", effect.label, ("Healing",), cure)
    if patient.hit_points and any(map(patient.effect, _SENSELESS)):
        yield Ailment("senseless", "Revive", "", EITHER, partial(_revive, patient))
    if patient.condition.lost and not patient.effect(NURSED.kind):
        dice = patient.rules.care.nursed_week
        yield Ailment(
            "week", "A week’s care", f"Heals {dice}", ("Healing",), partial(_nurse, patient)
        )


def _ends(
    patient: BrpFighter, news: str, *kinds: str, secret: bool = False
) -> Callable[[BrpTable, BrpFighter, Art, Level], None]:
    def cure(table: BrpTable, healer: BrpFighter, art: Art, level: Level) -> None:
        patient.shed(*kinds)
        table.say("{} {}.", patient, Span(news, "good"), secret=secret)

    return cure


def _mark(patient: BrpFighter, index: int, art: Art) -> None:
    marks = list(patient.condition.wounds)
    marks[index] = replace(marks[index], tended=(*marks[index].tended, art))
    patient.condition.wounds = tuple(marks)


def _botch(patient: BrpFighter, index: int, art: Art) -> None:
    if art == "First Aid":
        _mark(patient, index, art)


def _dress(
    patient: BrpFighter, index: int, table: BrpTable, healer: BrpFighter, art: Art, level: Level
) -> None:
    rules = patient.rules.care
    dice = {Level.CRITICAL: rules.critical, Level.SPECIAL: rules.special}.get(level, rules.normal)
    _mark(patient, index, art)
    wounds.heal(table, patient, table.total(healer, "hit points healed", parse_dice(dice)), index)


def _save_limb(patient: BrpFighter, index: int, table: BrpTable, *_: object) -> None:
    settle_limb(patient, index, saved=True)
    table.say("{} {}.", patient, Span("keeps the limb whole", "good"))


def _revive(patient: BrpFighter, table: BrpTable, *_: object) -> None:
    asleep = patient.effect(wounds.KNOCKED_OUT)
    patient.shed(*_SENSELESS)
    if asleep:
        wounds.wake(table, patient, asleep)
    else:
        table.say("{} {}.", patient, Span("comes round", "good"))


def _nurse(patient: BrpFighter, table: BrpTable, *_: object) -> None:
    patient.suffer(NURSED)
    table.say("{} will heal {} this week.", patient, patient.rules.care.nursed_week)


def tend(table: BrpTable, patient: BrpFighter, wanted: str = "") -> None:
    ailment = _pick_ailment(table, patient, wanted)
    healer, art = table.choose(None, "healer", _healers(table, patient, ailment))
    chance = healer.skill_chance(art).plus(free_modifier(table), "modifier")
    check = healer.check(f"in {art}", chance)
    rolled = table.roll(healer, art, check)
    table.close_toggles()
    level = rolled.outcome
    secret = any(e.secret and e.kind == ailment.id for e in patient.condition.effects)
    table.say(
        "{} tries {} on {}[ ({})]: {}.",
        healer,
        art,
        patient,
        rolled,
        check.word(level),
        secret=secret,
    )
    if level.succeeds:
        ailment.cure(table, healer, art, level)
    else:
        ailment.fail(art)
        if art == "Healing":
            label = f"Healing failed: {ailment.label.lower()}"
            patient.suffer(
                Effect(
                    label,
                    _tried(ailment),
                    seconds=DAY,
                    outlasts_fight=True,
                    quiet=True,
                    secret=secret,
                )
            )
    if level is Level.FUMBLE:
        damage = Number.of(patient.rules.care.fumble, "")
        wounds.hurt(table, patient, wounds.Harm(damage, f"Botched {art}", ignores_armour=True))
    turns.finish_turn(table, healer)


def _tried(ailment: Ailment) -> str:
    return f"tried:{ailment.id}"


def _pick_ailment(table: BrpTable, patient: BrpFighter, wanted: str) -> Ailment:
    found = ailments(patient)
    if not found:
        raise Refusal(f"{patient.name} has nothing to treat.")
    keys = iter("123456789")
    options = tuple(
        Option(
            a,
            a.id,
            a.label,
            next(keys, ""),
            f"{' and '.join(a.spent)} tried" if a.spent else a.detail,
        )
        for a in found
    )
    usual = next((a for a in found if not a.spent), found[0])
    choice = Choice(f"What is done for {patient.name}?", options, usual.id)
    named = choice.find(wanted)
    return named.value if named else table.choose(None, "ailment", choice)


def _healers(
    table: BrpTable, patient: BrpFighter, ailment: Ailment
) -> Choice[tuple[BrpFighter, Art]]:
    near = [*table.allies_of(patient), patient] if table.running else at_large(table)
    able = [f for f in near if not f.barred("act")]
    pairs = [(healer, art) for healer in able for art in ailment.arts]
    if not pairs:
        raise Refusal(f"Nobody is fit to tend {patient.name}.")
    acting = table.encounter.acting if table.running else None

    def bar(art: Art) -> str:
        if art in ailment.spent:
            return f"{art} has had its one try at this wound"
        waits = art == "Healing" and patient.effect(_tried(ailment))
        return "Healing has failed, and can be tried again tomorrow" if waits else ""

    pairs.sort(key=lambda p: (bool(bar(p[1])), p[0].id != acting, -p[0].skill_chance(p[1]).value))
    keys = iter("ABCDEFGHIJKLMOPQRSTUVWXYZ")
    options = tuple(
        Option(
            (healer, art),
            f"{healer.id} {art}",
            f"{healer.name}, {art} {max(0, healer.skill_chance(art).value)}",
            next(keys, ""),
            forbidden=bar(art),
        )
        for healer, art in pairs[:12]
    )
    spent = options[0].forbidden
    detail = f"{spent}; = overrules that" if spent else "Type the dice to take the marked one"
    return Choice(f"Who tends {patient.name}?", options, options[0].id, detail, leads_to_roll=True)
