"""A character as wounds and effects leave it: hit points, chances and weapons to hand."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from weregild.core.dice import Dice, parse_dice
from weregild.core.effects import Effect
from weregild.core.fighter import Fighter, Health
from weregild.core.numbers import Number, half, ordinal, signed
from weregild.core.records import Turn
from weregild.core.table import Table
from weregild.games.brp import figures
from weregild.games.brp.checks import Check
from weregild.games.brp.records import (
    ATTRIBUTES,
    Armour,
    Attribute,
    BrpCondition,
    BrpPlace,
    BrpSheet,
    Weapon,
)
from weregild.games.brp.rulebook import Rulebook, Situation

ROUND = 12
PRONE = Effect("Prone", "prone")


class BrpFighter(Fighter):
    rules: Rulebook
    sheet: BrpSheet
    condition: BrpCondition
    place: BrpPlace

    @property
    def max_hit_points(self) -> int:
        return figures.max_hit_points(self.sheet)

    @property
    def hit_points(self) -> int:
        return max(0, self.max_hit_points - self.condition.lost)

    @property
    def major_wound_level(self) -> int:
        return half(self.max_hit_points)

    @property
    def health(self) -> Health:
        return Health(self.hit_points, self.max_hit_points)

    @property
    def minor_steps(self) -> int:
        open_ = [w.unhealed for w in self.condition.wounds if w.severity == "minor" and w.unhealed]
        if self.rules.switches.minor_wounds_count == "by wound":
            return len(open_)
        return sum(open_) // self.rules.constants.minor_wound_step

    @property
    def halved(self) -> bool:
        """A major wound's halvings last until hit points are full."""
        return any(wound.severity != "minor" for wound in self.condition.wounds)

    @property
    def open_major_wound(self) -> bool:
        return any(
            w.severity != "minor" and (w.unhealed or w.capped) for w in self.condition.wounds
        )

    @property
    def prone(self) -> bool:
        return self.effect(PRONE.kind) is not None

    @property
    def helpless(self) -> bool:
        """Unable to defend through some effect, and not just by being out of the fight."""
        return any("defend" in e.bars and not e.waits_for for e in self.condition.effects)

    @property
    def floored(self) -> bool:
        """Prone, where that makes a difference to rolls."""
        return self.prone and self.rules.switches.attack_modifiers

    def check(
        self, what: str, chance: Number, words: tuple[str, str] = ("success", "failure")
    ) -> Check:
        return Check(what, chance, words, sure_footed=not self.rules.switches.mishaps_at_any_skill)

    def times(self, attribute: Attribute, factor: int) -> Number:
        return Number.of(self.sheet.attributes[attribute], attribute).times(factor, "")

    def revise(self, sheet: BrpSheet) -> str:
        before, hit_points = self.sheet, self.hit_points
        scores = {key: sheet.attributes[key] for key in ATTRIBUTES}
        for key, dice in sheet.dice.items():
            if dice != before.dice.get(key):
                scores[key] = parse_dice(dice).typical
        if any(before.attributes[key] != scores[key] for key in ATTRIBUTES):
            unmoved = sheet.but(attributes=before.attributes)
            sheet = figures.with_attributes(self.rules, unmoved, scores)
        self.rewrite(sheet)
        self._follow_renaming(before.weapons)
        if self.max_hit_points != figures.max_hit_points(before):
            self._cap(self.condition.lost - max(0, self.max_hit_points - hit_points))
        shifts = figures.bonus_shifts(self.rules, before.attributes, sheet.attributes)
        moved = ", ".join(f"{category} {signed(shift)}" for category, shift in shifts.items())
        return f"skills move with their bonuses: {moved}." if moved else ""

    def _follow_renaming(self, before: Sequence[Weapon]) -> None:
        """Ticks know a weapon by its name."""
        old, new = ({weapon.name for weapon in own} for own in (before, self.sheet.weapons))
        if len(old - new) == len(new - old) == 1:
            (was,), (now,) = old - new, new - old
            self.condition.ticks = tuple(
                replace(tick, name=now) if tick.name == was and tick.kind != "skill" else tick
                for tick in self.condition.ticks
            )

    def _cap(self, points: int) -> None:
        """A lower maximum takes no current hit points, so this many stop counting as lost."""
        wounds = []
        for wound in reversed(self.condition.wounds):
            moved = max(-wound.capped, min(points, wound.unhealed))
            wounds.append(
                replace(wound, unhealed=wound.unhealed - moved, capped=wound.capped + moved)
            )
            self.condition.lost -= moved
            points -= moved
        self.condition.lost -= max(0, points)
        self.condition.wounds = tuple(reversed(wounds))

    def revive(self) -> None:
        """Leaves at least one hit point, and a fatal wound as a major one."""
        super().revive()
        self.set_hit_points(max(1, self.hit_points))
        self.condition.wounds = tuple(
            replace(w, severity="major") if w.severity == "fatal" else w
            for w in self.condition.wounds
        )

    def set_hit_points(self, points: int) -> None:
        """Damage beyond what was left comes off the newest wounds."""
        excess = self.condition.lost - (self.max_hit_points - points)
        self.condition.lost -= excess
        wounds = []
        for wound in reversed(self.condition.wounds):
            spared = max(0, min(excess, wound.unhealed))
            wounds.append(replace(wound, unhealed=wound.unhealed - spared))
            excess -= spared
        self.condition.wounds = tuple(reversed(wounds))

    def ailments(self, family: str) -> list[Effect]:
        """The effects of one family, such as “poison”, of which several can run at once."""
        return [e for e in self.condition.effects if e.kind.partition(":")[0] == family]

    def hampered(self, chance: Number, *, prone: bool = False) -> Number:
        """A physical skill under wounds: the halvings first, then the flat penalties."""
        if self.halved:
            chance = chance.halved("major wound")
        if prone:
            chance = chance.halved("prone")
        penalty = self.minor_steps * self.rules.constants.minor_wound_skill
        return chance.plus(penalty, "minor wounds")

    def _maimed(self, chance: Number, *names: str) -> Number:
        for injury in self.sheet.injuries:
            if injury.penalty and injury.hinders(*names):
                chance = chance.plus(-injury.penalty, injury.name.lower())
        return chance

    @staticmethod
    def graded(chance: Number, grade: str) -> Number:
        if grade == "easy":
            return chance.times(2, grade)
        return chance.halved(grade) if grade == "difficult" else chance

    def skill_chance(self, name: str, *, defending: bool = False, grade: str = "") -> Number:
        skill = figures.skill(self.rules, self.sheet, name)
        chance = self.graded(Number.of(skill.chance, "skill"), grade)
        category = self.rules.categories.named(skill.category)
        if category and category.physical and not skill.exempt:
            chance = self.hampered(chance, prone=defending and self.floored)
        elif defending and self.floored:
            chance = chance.halved("prone")
        chance = self._maimed(chance, name, skill.category)
        return self.modified(chance, "all", *(("defence",) if defending else ()))

    def too_weak_for(self, weapon: Weapon) -> bool:
        return self.sheet.attributes.STR < weapon.STR

    def too_clumsy_for(self, weapon: Weapon) -> bool:
        return self.sheet.attributes.DEX < weapon.DEX

    def master_of(self, weapon: Weapon) -> bool:
        skilled = min(weapon.attack, weapon.parry or 0) >= self.rules.constants.mastery
        return skilled and not (self.too_weak_for(weapon) or self.too_clumsy_for(weapon))

    @property
    def is_master(self) -> bool:
        return any(map(self.master_of, self.sheet.weapons))

    def turns_before(self, turn: Turn) -> int:
        """How many of the fighter's own turns are still to come ahead of this one."""
        fight = self._world.running_fight_of(self.id)
        order = self._world.encounter(fight).turns if fight else ()
        coming = [own for own in order if own.who == self.id and not own.done]
        return coming.index(turn) if turn in coming else 0

    def _skill_with(self, weapon: Weapon, skill: int, category: str) -> Number:
        if not (self.too_weak_for(weapon) or self.too_clumsy_for(weapon)):
            return Number.of(skill, "skill")
        bonus = figures.category_bonus(self.rules, self.sheet.attributes, category)
        lack = f"STR {weapon.STR}" if self.too_weak_for(weapon) else f"DEX {weapon.DEX}"
        return Number.of(max(self.rules.constants.unsuitable_skill, bonus), f"for lack of {lack}")

    def attack_chance(
        self,
        weapon: Weapon,
        target: "BrpFighter | None" = None,
        situations: Sequence[Situation] = (),
        *,
        later: int = 0,
        aimed: bool = True,
    ) -> Number:
        """`later` counts attacks to come before this one; a riposte is never `aimed`."""
        chance = skill = self._skill_with(weapon, weapon.attack, "Attack")
        if target and target.floored and not weapon.ranged:
            chance = chance.times(2, "prone target")
        for row in situations:
            chance = chance.times(row.times, row.name.lower()) if row.times > 1 else chance
        for row in situations:
            chance = chance.divided(row.divide, row.name.lower()) if row.divide > 1 else chance
        if target and target.floored and any(row.long for row in situations):
            chance = chance.halved("prone target")
        if self.place.aim and aimed and not later:
            chance = chance.halved("called shot")
        chance = self._maimed(self.hampered(chance, prone=self.floored), "Attack")
        chance = self.modified(chance, "all", "attack")
        made = self.place.attacks_made + later
        # Anyone else attacks twice only by a ruling, which sets its own terms.
        if made and (self.place.attacks_declared > 1 or self.is_master):
            penalty = made * self.rules.constants.further_attack
            chance = chance.plus(penalty, f"{ordinal(made + 1)} attack")
        for row in situations:
            chance = chance.plus(row.modifier + skill.value * row.tenths // 10, row.name.lower())
        if target:
            chance = self._uphill(chance.plus(target.place.cover, "cover"), target)
        return chance

    def parry_chance(
        self, weapon: Weapon, attacker: "BrpFighter | None" = None, *, fresh: bool = False
    ) -> Number:
        """`fresh` gives the chance of a round's first parry."""
        made = 0 if fresh else self.place.parries
        chance = self._skill_with(weapon, weapon.parry or 0, "Parry")
        chance = self._maimed(self.hampered(chance, prone=self.floored), "Parry")
        chance = self.modified(self._again(chance, made, "parry"), "all", "defence")
        return self._uphill(chance, attacker) if attacker else chance

    def dodge_chance(self, *, fresh: bool = False) -> Number:
        made = 0 if fresh else self.place.dodges
        return self._again(self.skill_chance("Dodge", defending=True), made, "dodge")

    def initiative(self, die: int) -> Number:
        score = self._quickness(die)
        for why, applies in (("major wound", self.halved), ("called shot", self.place.aim)):
            if applies and score.value > 0:
                score = score.halved(why)
        return score

    @property
    def initiative_formula(self) -> str:
        total = self._quickness(0).value
        return f"D10{signed(total) if total else ''}{', halved' if self.halved else ''}"

    @property
    def initiative_terms(self) -> str:
        terms = self._quickness(0).explain().replace("0 rolled", "D10", 1)
        terms += ", halved for a major wound" * self.halved
        return terms + ", halved for a called shot" * bool(self.place.aim)

    def _quickness(self, die: int) -> Number:
        penalty = self.minor_steps * self.rules.constants.minor_wound_initiative
        score = Number.of(die, "rolled").plus(figures.modifier(self.sheet.attributes.DEX), "DEX")
        return self.modified(score.plus(penalty, "minor wounds"), "initiative")

    def damage_dice(self, weapon: Weapon) -> Dice:
        return parse_dice(weapon.damage) + self.damage_bonus(weapon)

    def damage_bonus(self, weapon: Weapon) -> Dice:
        bonus = figures.weapon_bonus(self.rules, self.sheet.attributes, weapon)
        return Dice() if self.floored and bonus.highest > 0 else bonus

    def protection(self, *, critical: bool = False) -> list[Armour]:
        return [a for a in self.sheet.armour if a.worn and (a.mithril or not critical)]

    @property
    def weapons(self) -> tuple[Weapon, ...]:
        """The sheet's weapons, and fists for whoever has no claws or teeth."""
        own = self.sheet.weapons
        if any(weapon.kind == "natural" or weapon.name.casefold() == "fist" for weapon in own):
            return own
        return (*own, figures.fists(self.rules, self.sheet.attributes))

    @property
    def in_hand(self) -> Weapon:
        """The weapon last used, or else the first that can be."""
        ready = [weapon for weapon in self.sheet.weapons if weapon.state == "ready"]
        for weapon in ready:
            if weapon.name == self.place.weapon:
                return weapon
        proper = [weapon for weapon in ready if weapon.kind != "shield"]
        if proper and self.place.weapon != "Fist":
            return proper[0]
        return self.weapons[-1]

    def unusable(self, weapon: Weapon) -> str:
        if weapon.state != "ready":
            return f"the {weapon.name.lower()} is {weapon.state}"
        return f"the {weapon.name.lower()} is not loaded" * bool(self.effect(reloading(weapon)))

    def alter(self, weapon: Weapon, **changes: Any) -> None:
        weapons = tuple(
            own.model_copy(update=changes) if own.name == weapon.name else own
            for own in self.sheet.weapons
        )
        self.rewrite(self.sheet.but(weapons=weapons))

    def _again(self, chance: Number, made: int, what: str) -> Number:
        if not made:
            return chance
        penalty = made * self.rules.constants.further_defence
        return chance.plus(penalty, f"{ordinal(made + 1)} {what}")

    def _uphill(self, chance: Number, other: "BrpFighter") -> Number:
        lower = other.id in self.place.below
        return chance.plus(self.rules.constants.lower_ground * lower, "lower ground")


def reloading(weapon: Weapon) -> str:
    return f"reloading {weapon.name}"


BrpTable = Table[BrpFighter]


def between_rounds(table: BrpTable) -> bool:
    """Whether the round's time has been counted, and what falls due is being settled."""
    return table.running and table.encounter.phase == "move" and table.encounter.turn is None


def this_round(table: BrpTable) -> int:
    """What a clock must add if the round under way is not to count."""
    return ROUND if table.running and not between_rounds(table) else 0


def next_round(table: BrpTable) -> int:
    """The seconds until the end of the round after this one."""
    return this_round(table) + ROUND
