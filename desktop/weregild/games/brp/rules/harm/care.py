"""First Aid and Healing, one ailment at a time."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal

from weregild.core.asking.questions import Choice, Option
from weregild.core.dice import parse_dice
from weregild.core.episodes import turns
from weregild.core.episodes.downtime import at_large
from weregild.core.errors import Refusal
from weregild.core.numbers import Number
from weregild.core.state.effects import Clock, Effect
from weregild.core.state.scene import Scene
from weregild.core.text import DAY, duration
from weregild.games.brp.rules.body import COLLAPSE, ROUND
from weregild.games.brp.rules.character import BrpCharacter, BrpTable
from weregild.games.brp.rules.checks import Level
from weregild.games.brp.rules.combat.toggles import free_modifier
from weregild.games.brp.rules.downtime import experience
from weregild.games.brp.rules.harm import wounds
from weregild.games.brp.rules.harm.collapse import COLLAPSED, start_count
from weregild.games.brp.rules.harm.damage import Harm
from weregild.games.brp.rules.harm.dying import DYING
from weregild.games.brp.rules.harm.hazards import DISEASE, POISON
from weregild.games.brp.rules.harm.injuries import BLEEDING, settle_limb
from weregild.games.brp.rules.occasions import in_play

Art = Literal["First Aid", "Healing"]
EITHER: tuple[Art, ...] = ("First Aid", "Healing")
_SENSELESS = (wounds.STUNNED, wounds.KNOCKED_OUT, COLLAPSED.kind)

# Given the healer, the skill and the level of success.
Cure = Callable[[BrpTable, BrpCharacter, Art, Level], None]


@dataclass(frozen=True)
class Ailment:
    id: str
    label: str
    detail: str
    arts: tuple[Art, ...]
    cure: Cure
    # The skills that have had their one try.
    spent: tuple[str, ...] = ()
    fail: Callable[[Art], None] = lambda _: None
    secret: bool = False
    # What the rules have against trying it now.
    objection: str = ""


def ailments(patient: BrpCharacter) -> list[Ailment]:
    """The most pressing first."""
    return list(_ailments(patient))


def _ailments(patient: BrpCharacter) -> Iterator[Ailment]:
    marks = sorted(enumerate(patient.state.wounds), key=lambda pair: pair[1].severity == "minor")
    for index, wound in marks:
        if wound.unhealed or (wound.severity == "major" and patient.effect(wounds.TREATMENT)):
            yield Ailment(
                f"wound {index}",
                f"{wound.severity.capitalize()} wound, {wound.unhealed}",
                wound.cause or patient.part(wound.area),
                EITHER,
                partial(_dress, patient, index),
                wound.tended,
                partial(_botch, patient, index),
            )
    if bleeding := patient.ailments(BLEEDING):
        cure = _ends(patient, bleeding[0], treats=True)
        yield _trouble(patient, "bleeding", "Stop the bleeding", "", cure, bleeding)
    if dying := patient.effect(DYING):
        cure = _ends(patient, dying, treats=True)
        yield _trouble(patient, "dying", "Stabilise", "Stays at 0", cure, [dying])
    for index, injury in enumerate(patient.sheet.injuries):
        if injury.at_stake is not None:
            yield Ailment(
                f"limb {index}",
                "Save the limb",
                f"{injury.name}, if help is prompt",
                ("Healing",),
                partial(_save_limb, patient, index),
                fail=partial(_lose_limb, patient, index),
            )
    for effect in patient.ailments(POISON):
        cure = _ends(patient, effect)
        yield _trouble(patient, effect.kind, "Draw the poison", effect.label, cure, [effect])
    for effect in patient.ailments(DISEASE):
        cure = _ends(patient, effect)
        yield Ailment(
            effect.kind, "Halt the disease", effect.label, ("Healing",), cure, secret=effect.secret
        )
    senseless = [effect for effect in patient.state.effects if effect.kind in _SENSELESS]
    if patient.hit_points and senseless:
        yield _revival(patient, senseless)
    if patient.state.lost and not patient.effect(wounds.NURSED):
        dice = patient.rules.care.nursed_week
        yield Ailment(
            "week", "A week’s care", f"Heals {dice}", ("Healing",), partial(_nurse, patient)
        )


def _revival(patient: BrpCharacter, senseless: list[Effect]) -> Ailment:
    """A critical's stun has its minutes out, unless the GM rules otherwise."""
    stun = patient.effect(wounds.STUNNED)
    left = duration(stun.clock.seconds, ROUND) if stun and stun.clock.seconds else ""
    ended = [effect for effect in senseless if not (left and effect is stun)]
    detail = f"Stunned for {left} yet" * bool(left)
    cure = partial(_revive, patient, ended or senseless)
    revival = _trouble(patient, "senseless", "Revive", detail, cure, ended or senseless)
    too_soon = f"The critical keeps {patient.name} out for another {left}"
    return revival if ended else replace(revival, objection=too_soon)


def _trouble(
    patient: BrpCharacter, key: str, label: str, detail: str, cure: Cure, effects: list[Effect]
) -> Ailment:
    """Effects that either skill can end. Their tally marks that First Aid has failed on them."""

    def fail(art: Art) -> None:
        if art == "First Aid":
            for effect in effects:
                patient.suffer(replace(effect, recurrence=replace(effect.recurrence, tally=1)))

    spent = ("First Aid",) if all(effect.recurrence.tally for effect in effects) else ()
    return Ailment(key, label, detail, EITHER, cure, spent, fail, any(e.secret for e in effects))


def _ends(patient: BrpCharacter, effect: Effect, *, treats: bool = False) -> Cure:
    def cure(table: BrpTable, *_: object) -> None:
        patient.shed(effect.kind)
        table.log(
            "cured",
            patient,
            ailment=effect.kind.partition(":")[0],
            name=effect.label,
            secret=effect.secret,
        )
        if treats:
            wounds.treat(table, patient)

    return cure


def _mark(patient: BrpCharacter, index: int, art: Art) -> None:
    marks = list(patient.state.wounds)
    marks[index] = replace(marks[index], tended=(*marks[index].tended, art))
    patient.state.wounds = tuple(marks)


def _botch(patient: BrpCharacter, index: int, art: Art) -> None:
    if art == "First Aid":
        _mark(patient, index, art)


def _dress(
    patient: BrpCharacter, index: int, table: BrpTable, healer: BrpCharacter, art: Art, level: Level
) -> None:
    rules = patient.rules.care
    dice = {Level.CRITICAL: rules.critical, Level.SPECIAL: rules.special}.get(level, rules.normal)
    _mark(patient, index, art)
    wounds.dress(table, patient, table.total(healer, "hit points healed", parse_dice(dice)), index)


def _save_limb(patient: BrpCharacter, index: int, table: BrpTable, *_: object) -> None:
    settle_limb(patient, index, saved=True)
    table.log("limb_saved", patient)
    wounds.treat(table, patient)


def _lose_limb(patient: BrpCharacter, index: int, art: Art) -> None:
    settle_limb(patient, index, saved=False)


def _revive(patient: BrpCharacter, ended: list[Effect], table: BrpTable, *_: object) -> None:
    asleep = patient.effect(wounds.KNOCKED_OUT)
    patient.shed(*(effect.kind for effect in ended))
    if asleep:
        wounds.wake(table, patient, asleep)
    if patient.effect(wounds.STUNNED):
        table.log("revived", patient, stunned=True)
    elif not asleep:
        table.log("revived", patient, stunned=False)
    # One who was lying senseless starts afresh, whatever was left of the count.
    patient.shed(COLLAPSE)
    start_count(table, patient)


def _nurse(patient: BrpCharacter, table: BrpTable, *_: object) -> None:
    patient.suffer(Effect("In a healer’s care", wounds.NURSED, outlasts_fight=True, tone="good"))
    table.log("nursed", patient, dice=patient.rules.care.nursed_week)


def tend(table: BrpTable, patient: BrpCharacter, wanted: str = "") -> None:
    ailment = _pick_ailment(table, patient, wanted)
    if ailment.objection:
        table.insist(ailment.objection)
    healer, art = table.choose(None, "healer", healers(table, patient, ailment))
    chance = healer.skill_chance(art, gather=in_play(table)).plus(free_modifier(table), "modifier")
    check = healer.check(f"in {art}", chance)
    rolled = table.roll(healer, art, check)
    table.close_toggles()
    level = rolled.outcome
    experience.note(healer, "skill", art, level)
    secret = ailment.secret
    table.log("tends", healer, patient, skill=art, level=level, roll=rolled, secret=secret)
    if level.succeeds:
        ailment.cure(table, healer, art, level)
    else:
        ailment.fail(art)
        if art == "Healing":
            wait = Effect(
                f"Healing failed: {ailment.label.lower()}", _tried(ailment), clock=Clock(DAY)
            )
            patient.suffer(replace(wait, outlasts_fight=True, quiet=True, secret=secret))
    if level is Level.FUMBLE:
        damage = Number.of(patient.rules.care.fumble, "")
        botch = Harm(damage, f"Botched {art}", ignores_armour=True, secret=secret)
        wounds.hurt(table, patient, botch)
    turns.finish_turn(table, healer)


def _tried(ailment: Ailment) -> str:
    return f"{wounds.TRIED}:{ailment.id}"


def _pick_ailment(table: BrpTable, patient: BrpCharacter, wanted: str) -> Ailment:
    found = ailments(patient)
    if not found:
        raise Refusal(f"{patient.name} has nothing to treat.")
    options = tuple(
        Option(
            a,
            a.id,
            a.label,
            detail=f"{' and '.join(a.spent)} tried" if a.spent else a.detail,
        )
        for a in found
    )
    usual = next((a for a in found if not (a.spent or a.objection)), found[0])
    choice = Choice(f"What is done for {patient.name}?", options, usual.id)
    named = choice.find(wanted)
    return named.value if named else table.choose(None, "ailment", choice)


def _at_hand(table: Scene[BrpCharacter], patient: BrpCharacter) -> list[BrpCharacter]:
    if table.running:
        return [*table.allies_of(patient), patient]
    return [f for f in at_large(table) if not table.world.running_fight_of(f.id)]


def healers(
    table: Scene[BrpCharacter], patient: BrpCharacter, ailment: Ailment
) -> Choice[tuple[BrpCharacter, Art]]:
    able = [f for f in _at_hand(table, patient) if not f.barred("act")]
    pairs = [(healer, art) for healer in able for art in ailment.arts]
    if not pairs:
        raise Refusal(f"Nobody is fit to tend {patient.name}.")
    acting = table.encounter.acting if table.running else None

    def bar(art: Art) -> str:
        if art in ailment.spent:
            return f"{art} has had its one try at this" + " wound" * ailment.id.startswith("wound")
        waits = art == "Healing" and patient.effect(_tried(ailment))
        return "Healing has failed, and can be tried again tomorrow" if waits else ""

    def rank(pair: tuple[BrpCharacter, Art]) -> tuple[bool, bool, bool, int]:
        healer, art = pair
        # Between fights there are no sides, and a recurring enemy is at large too.
        stranger = not table.running and healer.sheet.kind != patient.sheet.kind
        return bool(bar(art)), healer.id != acting, stranger, -healer.skill_chance(art).value

    pairs.sort(key=rank)
    options = tuple(
        Option(
            (healer, art),
            f"{healer.id} {art}",
            f"{healer.name}, {art} {max(0, healer.skill_chance(art).value)}",
            forbidden=bar(art),
        )
        for healer, art in pairs[:12]
    )
    spent = options[0].forbidden
    detail = f"{spent}; = overrules that" if spent else "Type the dice to take the marked one"
    return Choice(f"Who tends {patient.name}?", options, options[0].id, detail, leads_to_roll=True)
