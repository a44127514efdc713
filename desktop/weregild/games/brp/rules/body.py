"""A character's hit points, wounds and injuries."""

from collections.abc import Sequence
from dataclasses import replace
from typing import cast

from weregild.core.dice import parse_dice
from weregild.core.memo import remembered
from weregild.core.numbers import half, signed
from weregild.core.state.character import Character, Health
from weregild.core.state.effects import HELPLESS, Clock, Effect
from weregild.core.state.held import Held, HeldTraits, resolve
from weregild.core.state.trait import OWN
from weregild.games.brp.rules import figures
from weregild.games.brp.rules.harm import beasts
from weregild.games.brp.rules.records import (
    ATTRIBUTES,
    MAGIC,
    MOST,
    Area,
    Attribute,
    Attributes,
    BrpFightState,
    BrpSheet,
    BrpState,
    Injury,
    Skill,
    Weapon,
)
from weregild.games.brp.rules.rulebook import Rulebook

ROUND = 12
PRONE = Effect("Prone", "prone")
COLLAPSE = "collapse"
POWER, SHIFT = "power", "shift"
FAINTED = Effect("Fainted", "fainted", bars=HELPLESS, outlasts_fight=True, tone="harm")
_COUNT = Effect("Collapses", COLLAPSE, clock=Clock(due="collapses", counts_down=True), tone="harm")


@remembered
def _with_injuries(own: HeldTraits, injuries: Sequence[Injury]) -> HeldTraits:
    traits = [injury.trait for injury in injuries if injury.penalty]
    hampering = [
        Held(f"injury:{number}", trait.name.lower(), trait.changes, {}, trait)
        for number, trait in enumerate(traits)
    ]
    return HeldTraits((*hampering, *own))


@remembered
def _shifted(own: Attributes, effects: Sequence[Effect]) -> Attributes:
    """Only the strongest spell each way counts."""
    shifts: dict[Attribute, list[int]] = {}
    for effect in effects:
        if effect.level and effect.kind.startswith(SHIFT) and not effect.clock.waits_for:
            name = cast(Attribute, effect.kind.split(":")[1])
            shifts.setdefault(name, [0]).append(effect.recurrence.strength)
    return own.but({k: own[k] + max(n) + min(n) for k, n in shifts.items()}) if shifts else own


class Body(Character):
    rules: Rulebook
    sheet: BrpSheet
    state: BrpState
    fight: BrpFightState

    @property
    def attributes(self) -> Attributes:
        """The sheet's, as spells have them now."""
        for effect in self.state.effects:
            if effect.level:
                return _shifted(self.sheet.attributes, self.state.effects)
        return self.sheet.attributes

    @property
    def max_hit_points(self) -> int:
        most = figures.max_hit_points(self.sheet)
        if self.state.effects and (now := self.attributes) is not self.sheet.attributes:
            shift = figures.derived_hit_points(now) - figures.derived_hit_points(
                self.sheet.attributes
            )
            # A lower maximum does not take the last hit point.
            return max(most + shift, min(most, self.state.lost + 1))
        return most

    def pool_label(self, pool: str) -> str:
        return self.rules.magic.called

    def points_in(self, pool: str) -> int:
        if not self.rules.magic.counted:
            return MOST
        return max(0, self.sheet.attributes.POW - self.state.spent_of(POWER))

    def drain(self, pool: str, points: int) -> None:
        if not (self.rules.magic.counted and points):
            return
        left = max(0, self.points_in(POWER) - points)
        self.state.set_spent(POWER, self.sheet.attributes.POW - left)
        if left:
            self.shed(FAINTED.kind)
        elif not self.state.dead:
            self.suffer(FAINTED)

    @property
    def spell_skills(self) -> dict[str, Skill]:
        """Each trait's that has a skill of its own, which starts at INT."""
        held = resolve(self.traits, self.sheet.traits)
        own = (h for h in held if h.trait and h.trait.use and h.trait.use.roll == OWN)
        start = Skill(chance=self.sheet.attributes.INT, category=MAGIC)
        return {name: self.sheet.skills.get(name, start) for name in map(self.spell_skill, own)}

    def spell_skill(self, held: Held) -> str:
        """A trait that has been renamed keeps the skill that was earned under its old name."""
        was = (h.name for h in self.sheet.traits if h.trait == held.key)
        return next((name for name in (held.name, *was) if name in self.sheet.skills), held.name)

    def skill(self, name: str) -> Skill:
        if listed := self.sheet.skills.get(name):
            return listed
        spell = None if self.rules.skills.named(name) else self.spell_skills.get(name)
        return spell or figures.skill(self.rules, self.sheet, name)

    @property
    def hit_points(self) -> int:
        return max(0, self.max_hit_points - self.state.lost)

    @property
    def major_wound_level(self) -> int:
        return half(self.max_hit_points)

    @property
    def health(self) -> Health:
        return Health(self.hit_points, self.max_hit_points)

    @property
    def minor_steps(self) -> int:
        count = points = 0
        for wound in self.state.wounds:
            if wound.severity == "minor" and wound.unhealed:
                count, points = count + 1, points + wound.unhealed
        if not count or self.rules.switches.minor_wounds_count == "by wound":
            return count
        return points // self.rules.constants.minor_wound_step

    @property
    def halved(self) -> bool:
        """A major wound's halvings last until hit points are full."""
        for wound in self.state.wounds:  # noqa: SIM110 (`any` takes three times as long)
            if wound.severity != "minor":
                return True
        return False

    @property
    def open_major_wound(self) -> bool:
        return any(w.severity != "minor" and (w.unhealed or w.capped) for w in self.state.wounds)

    @property
    def in_a_fight(self) -> bool:
        return self._world.running_fight_of(self.id) is not None

    @property
    def prone(self) -> bool:
        return self.effect(PRONE.kind) is not None

    @property
    def helpless(self) -> bool:
        """Unable to defend through some effect, and not just by being out of the fight."""
        bars = [effect.bars for effect in self.state.effects if not effect.clock.waits_for]
        bars += [held.trait.bars for held in self.held if held.trait]
        return any("defend" in barred for barred in bars)

    @property
    def floored(self) -> bool:
        """Prone, where that makes a difference to rolls."""
        return bool(self.state.effects) and self.prone and self.rules.switches.attack_modifiers

    @property
    def is_beast(self) -> bool:
        return beasts.is_beast(self.sheet)

    @property
    def own_traits(self) -> HeldTraits:
        own, injuries = super().own_traits, self.sheet.injuries
        return _with_injuries(own, injuries) if injuries else own

    def revise(self, sheet: BrpSheet) -> str:
        before, hit_points, most = self.sheet, self.hit_points, self.max_hit_points
        scores = {key: sheet.attributes[key] for key in ATTRIBUTES}
        for key, dice in sheet.dice.items():
            if dice != before.dice.get(key):
                scores[key] = parse_dice(dice).typical
        if scores != vars(before.attributes):
            unmoved = sheet.but(attributes=before.attributes)
            sheet = figures.with_attributes(self.rules, unmoved, scores)
        self.rewrite(sheet)
        if self.state.ticks:
            self._follow_renaming(before.weapons)
        if self.max_hit_points != most:
            self._cap(self.state.lost - max(0, self.max_hit_points - hit_points))
        shifts = figures.bonus_shifts(self.rules, before.attributes, sheet.attributes)
        moved = ", ".join(f"{category} {signed(shift)}" for category, shift in shifts.items())
        return f"skills move with their bonuses: {moved}." if moved else ""

    def _follow_renaming(self, before: Sequence[Weapon]) -> None:
        """Ticks know a weapon by its name."""
        old, new = ({weapon.name for weapon in own} for own in (before, self.sheet.weapons))
        if len(old - new) == len(new - old) == 1:
            (was,), (now,) = old - new, new - old
            self.state.ticks = tuple(
                replace(tick, name=now) if tick.name == was and tick.kind != "skill" else tick
                for tick in self.state.ticks
            )

    def _cap(self, points: int) -> None:
        """A lower maximum takes no current hit points, so this many stop counting as lost."""
        wounds = []
        for wound in reversed(self.state.wounds):
            moved = max(-wound.capped, min(points, wound.unhealed))
            wounds.append(
                replace(wound, unhealed=wound.unhealed - moved, capped=wound.capped + moved)
            )
            self.state.lost -= moved
            points -= moved
        self.state.lost -= max(0, points)
        self.state.wounds = tuple(reversed(wounds))

    def revive(self) -> None:
        """Leaves at least one hit point, and a fatal wound as a major one."""
        super().revive()
        self.set_hit_points(max(1, self.hit_points))
        self.state.wounds = tuple(
            replace(w, severity="major") if w.severity == "fatal" else w for w in self.state.wounds
        )
        self.fight.counted = False
        if self.open_major_wound and self.in_a_fight:
            self.fight_on(ROUND)

    def fight_on(self, grace: int) -> None:
        """Begins the count to a collapse: these seconds, and then a round for each hit point."""
        self.suffer(_COUNT.with_time(grace + self.hit_points * ROUND))
        self.fight.counted = True

    def set_hit_points(self, points: int) -> None:
        """Damage beyond what was left comes off the newest wounds."""
        excess = self.state.lost - (self.max_hit_points - points)
        self.state.lost -= excess
        wounds = []
        for wound in reversed(self.state.wounds):
            spared = max(0, min(excess, wound.unhealed))
            wounds.append(replace(wound, unhealed=wound.unhealed - spared))
            excess -= spared
        self.state.wounds = tuple(reversed(wounds))

    def part(self, area: Area) -> str:
        """What the area is called on this creature."""
        return beasts.reworded(area) if self.is_beast else area

    @property
    def injuries(self) -> list[Injury]:
        """A finished fight keeps the sheet as it left it, but a limb may have been saved since."""
        kept = self.sheet.injuries
        if all(old.at_stake is None for old in kept) or not self._world.has_sheet(self.id):
            return list(kept)
        now = cast(BrpSheet, self._world.sheet(self.id)).injuries
        scars = {(n, new.area, new.cause) for n, new in enumerate(now) if not new.lasting}
        return [
            old.saved() if old.at_stake is not None and (n, old.area, old.cause) in scars else old
            for n, old in enumerate(kept)
        ]

    def ailments(self, family: str) -> list[Effect]:
        """The effects of one family, such as “poison”, of which several can run at once."""
        return [e for e in self.state.effects if e.kind.partition(":")[0] == family]
