"""What a holder can do to a victim, one thing a round, and the victim's escape."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from weregild.core.asking.questions import Choice, Option
from weregild.core.dice import parse_dice
from weregild.core.numbers import Number
from weregild.games.brp.rules import figures
from weregild.games.brp.rules.body import PRONE
from weregild.games.brp.rules.character import BrpCharacter, BrpTable
from weregild.games.brp.rules.grappling import holds
from weregild.games.brp.rules.harm.damage import Harm
from weregild.games.brp.rules.harm.wounds import drain, hurt
from weregild.games.brp.rules.records import Area, Attribute, Hold
from weregild.games.brp.rules.resistance import chance_against, overcomes, saves

_PAIRS: dict[Area, Area] = {
    "right arm": "left arm",
    "left arm": "right arm",
    "right leg": "left leg",
    "left leg": "right leg",
}
_ARMS: tuple[Area, ...] = ("right arm", "left arm")
_BODY: tuple[Area, ...] = ("head", "chest", "abdomen")
Scores = tuple[Attribute, ...]


class Clinch(NamedTuple):
    table: BrpTable
    holder: BrpCharacter
    victim: BrpCharacter
    hold: Hold

    def tighten(self, hold: Hold) -> None:
        holds.set_hold(self.holder, self.victim, hold)

    def harm(self, points: int, deed: str, *, armour: bool) -> None:
        harm = Harm(
            Number.of(points, ""),
            f"{self.holder.name}’s {deed}",
            ignores_armour=not armour,
            secret=self.holder.fight.hidden,
            by=self.holder if armour else None,
            words=("melee", "source:weapon") if armour else ("source:fall",),
        )
        hurt(self.table, self.victim, harm)

    def allow_escape(self) -> None:
        if not self.victim.barred("act"):
            escape(self.table, self.victim)

    def lands_badly(self) -> bool:
        what = "in Agility to land well"
        well, roll = saves(self.table, self.victim, what, self.victim.times("DEX", 5))
        self.table.log("lands_from_hold", self.victim, well=well, roll=roll)
        return not well


class HoldEffect(NamedTuple):
    label: str
    areas: tuple[Area, ...]
    result: str
    then: Callable[[Clinch], None]
    # The holder's scores and the victim's, if there is a contest.
    contest: tuple[Scores, Scores] | None = None


def _second_hold(clinch: Clinch) -> None:
    (area, *_) = clinch.hold.areas
    clinch.tighten(replace(clinch.hold, areas=(area, _PAIRS[area])))


def _disarm(clinch: Clinch) -> None:
    weapon = clinch.victim.held_in(clinch.hold.areas)[0]
    clinch.victim.alter(weapon, state="dropped")
    clinch.table.log("wrenched_away", clinch.victim, weapon=weapon.name)


def _pin_limb(clinch: Clinch) -> None:
    hold = clinch.hold
    clinch.tighten(replace(hold, pinned=hold.areas[: len(hold.pinned) + 1]))


def _pin_victim(clinch: Clinch) -> None:
    clinch.tighten(replace(clinch.hold, pins_victim=True))


def _hurt(clinch: Clinch) -> None:
    holder = clinch.holder
    dice = parse_dice(holder.rules.grappling.hurt)
    dice += figures.damage_bonus(holder.rules, holder.attributes)
    clinch.harm(clinch.table.total(holder, "damage", dice), "hold", armour=True)
    clinch.allow_escape()


def _bring_down(clinch: Clinch) -> None:
    clinch.holder.suffer(PRONE)
    clinch.victim.suffer(PRONE)
    if clinch.lands_badly():
        clinch.harm(clinch.holder.rules.grappling.brought_down, "tackle", armour=False)


def _strangle(clinch: Clinch) -> None:
    table, holder, victim, hold = clinch
    clinch.tighten(replace(hold, strangles=True))
    breathes, roll = saves(table, victim, "to breathe", victim.times("CON", 1))
    table.log("gasps_in_hold", victim, breathes=breathes, roll=roll)
    if not breathes:
        points = table.total(holder, "damage", parse_dice(holder.rules.grappling.strangle))
        drain(table, victim, points, "Strangling")
    clinch.allow_escape()


def _throw(clinch: Clinch) -> None:
    table, holder, victim, _ = clinch
    rules = holder.rules.grappling
    for hold in victim.fight.holds:
        holds.release(table, victim, hold)
    victim.suffer(PRONE)
    table.log("thrown_down", victim, yards=table.total(holder, "yards", parse_dice(rules.yards)))
    if clinch.lands_badly():
        clinch.harm(table.total(holder, "damage", parse_dice(rules.thrown)), "throw", armour=False)


_LIMBS = tuple(_PAIRS)
_EFFECTS = {
    "second": HoldEffect(
        "Second hold", _LIMBS, "both are held", _second_hold, (("DEX",), ("DEX", "SIZ"))
    ),
    "disarm": HoldEffect("Disarm", _ARMS, "it is dropped", _disarm, (("STR", "SIZ"), ("STR",))),
    "pin limb": HoldEffect(
        "Pin the limb", _LIMBS, "it is useless", _pin_limb, (("STR",), ("STR",))
    ),
    "pin": HoldEffect("Pin", _BODY, "no actions", _pin_victim, (("STR",), ("STR",))),
    "hurt": HoldEffect("Hurt", _BODY, "damage; allows an escape", _hurt),
    "down": HoldEffect("Bring down", _BODY, "both are prone", _bring_down),
    "strangle": HoldEffect("Strangle", ("head",), "no more rolls; allows an escape", _strangle),
    "throw": HoldEffect(
        "Throw", _LIMBS, "prone; the hold ends", _throw, (("STR", "DEX"), ("SIZ", "DEX"))
    ),
}


def _sides(clinch: Clinch, own: Scores, theirs: Scores) -> tuple[Number, Number]:
    """The holder's figure and the victim's. Everyone who has hold adds their STR."""
    table, holder, victim, _ = clinch
    active = sum(holder.attributes[key] for key in own)
    passive = Number.of(sum(victim.attributes[key] for key in theirs), " + ".join(theirs))
    if "STR" in own:
        helpers = (hold.holder for hold in victim.fight.holds if hold.holder != holder.id)
        active += sum(table.character(who).attributes.STR for who in helpers)
    grips = {hold.grip for hold in victim.fight.holds if hold.round == table.round}
    active += holder.rules.grappling.special_bonus * ("special" in grips)
    passive = passive.halved("critical hold") if "critical" in grips else passive
    return Number.of(active, " + ".join(own)), passive


def _pointless(clinch: Clinch, name: str) -> bool:
    _, _, victim, hold = clinch
    return {
        "second": len(hold.areas) > 1,
        "disarm": not victim.held_in(hold.areas),
        "pin limb": hold.pinned == hold.areas,
        "pin": hold.pins_victim,
        "down": victim.prone,
    }.get(name, False)


def work(table: BrpTable, holder: BrpCharacter, victim: BrpCharacter, hold: Hold) -> None:
    """Asks for this round's effect, among those that the part held allows."""
    clinch = Clinch(table, holder, victim, hold)
    options: list[Option[HoldEffect | None]] = []
    odds: dict[str, int] = {}
    for name, way in _EFFECTS.items():
        if hold.areas[0] in way.areas and not _pointless(clinch, name):
            if way.contest:
                odds[name] = chance_against(holder, *_sides(clinch, *way.contest))
            detail = f"{odds[name]}%: {way.result}" if way.contest else way.result.capitalize()
            options.append(Option(way, name, way.label, detail))
    options.append(Option(None, "hold", "Just hold on"))
    title = f"{holder.name} has {victim.name}’s {victim.part(hold.areas[0])}"
    usual = "strangle" if hold.strangles else max(odds, key=odds.__getitem__, default=options[0].id)
    origin = f"Grappling is {holder.rules.grappling.provenance}"
    effect = table.choose(None, "hold", Choice(title, tuple(options), usual, origin))
    if hold.strangles and effect is not _EFFECTS["strangle"]:
        clinch = clinch._replace(hold=replace(hold, strangles=False))
        clinch.tighten(clinch.hold)
    if effect is None:
        table.log("works_hold", holder, victim, effect="hold", wins=True, roll="")
        return
    name = next(name for name, way in _EFFECTS.items() if way is effect)
    wins, roll = True, ""
    if effect.contest:
        what = f"for “{effect.label}” on {victim.name}"
        wins, roll = overcomes(table, holder, what, *_sides(clinch, *effect.contest))
    table.log("works_hold", holder, victim, effect=name, wins=wins, roll=roll)
    if wins:
        effect.then(clinch)
    elif name == "second":
        clinch.allow_escape()


def _struggle(table: BrpTable, victim: BrpCharacter) -> tuple[Number, Number]:
    hold = victim.fight.holds[0]
    theirs, own = _sides(
        Clinch(table, table.character(hold.holder), victim, hold), ("STR",), ("STR",)
    )
    return own, theirs


def escape_odds(table: BrpTable, victim: BrpCharacter) -> str:
    return f"{chance_against(victim, *_struggle(table, victim))}%: STR against STR"


def escape(table: BrpTable, victim: BrpCharacter) -> None:
    """One struggle frees the victim of everyone."""
    free, roll = overcomes(table, victim, "to break free", *_struggle(table, victim))
    table.log("struggles_in_hold", victim, free=free, roll=roll)
    for hold in victim.fight.holds if free else ():
        holds.release(table, victim, hold)
