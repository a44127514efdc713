"""What a character can do as wounds and effects leave it: chances, and weapons to hand."""

from collections.abc import Sequence

from weregild.core.asking.table import Table
from weregild.core.dice import Dice, parse_dice
from weregild.core.numbers import Number, ordinal, signed
from weregild.core.state.character import with_armour
from weregild.core.state.effects import Effect
from weregild.core.state.records import Turn
from weregild.core.state.trait import Holdings
from weregild.core.text import folded_name
from weregild.core.traits.ammunition import run_out
from weregild.core.traits.changes import NO_CHANGES, Changes, Occasion, changes_to
from weregild.games.brp.rules import figures
from weregild.games.brp.rules.body import Body
from weregild.games.brp.rules.checks import Check
from weregild.games.brp.rules.kit import Kit, is_among, kit_of
from weregild.games.brp.rules.occasions import Gather, blow_with, scaled, terms
from weregild.games.brp.rules.records import (
    SCORES,
    Area,
    Armour,
    Attribute,
    BrpFightState,
    BrpSheet,
    BrpState,
    Weapon,
)
from weregild.games.brp.rules.rulebook import Situation

DODGE, RIDE = "Dodge", "Ride"
_NOBODY = BrpSheet(name="Nobody", skills={})
_NO_BONUS = Dice()


class BrpCharacter(Body):
    # From an attack's roll until its turn is over, during which it is already counted as made.
    mid_attack = False
    # The damage bonus of the blow in hand, if a charge has put a mount's weight behind it.
    impetus: Dice | None = None
    # The effects for which `kit` was last looked up, since a spell may change the attributes.
    _kit_under: tuple[Effect, ...] | None = None

    def rewrite(self, sheet: BrpSheet) -> None:
        super().rewrite(sheet)
        self._kit_under = None

    @property
    def kit(self) -> Kit:
        if self._kit_under is not self.state.effects:
            self._kit = kit_of(self.rules, self.sheet.weapons, self.attributes)
            self._kit_under = self.state.effects
        return self._kit

    @property
    def nobody(self) -> "BrpCharacter":
        """The other party to harm that no one deals, as a fire's."""
        return BrpCharacter(self._world, "", _NOBODY, BrpState(), BrpFightState())

    def is_(self, word: str) -> bool:
        match word:
            case "prone":
                return self.prone
            case "mounted":
                return self.fight.mounted
            case "wounded":
                return bool(self.state.lost)
            case "in:fight":
                return self.in_a_fight
            case "in:first_round":
                fight = self._world.running_fight_of(self.id)
                return fight is not None and self._world.encounter(fight).round <= 1
        return super().is_(word) or (word == "beast" and self.is_beast)

    @property
    def holdings(self) -> Holdings:
        return with_armour(self.sheet.traits, self.sheet.armour)

    def score(self, name: str) -> int:
        return self.attributes[SCORES[name]] if name in SCORES else 0

    def check(
        self, what: str, chance: Number, words: tuple[str, str] = ("success", "failure")
    ) -> Check:
        return Check(what, chance, words, True, not self.rules.switches.mishaps_at_any_skill)

    def times(self, attribute: Attribute, factor: int) -> Number:
        return Number.of(self.attributes[attribute], attribute).times(factor, "")

    def hampered(self, chance: Number, *, prone: bool = False) -> Number:
        """A physical skill under wounds: the halvings first, then the flat penalties."""
        wounds = self.state.wounds
        if wounds and self.halved:
            chance = chance.halved("major wound")
        if prone:
            chance = chance.halved("prone")
        if wounds and (steps := self.minor_steps):
            chance = chance.plus(steps * self.rules.constants.minor_wound_skill, "minor wounds")
        return chance

    def any_traits(self, foe: "BrpCharacter | None", using: Weapon | None) -> bool:
        """In most blows nobody has one, and there is nothing to gather."""
        return bool(self.held or (foe and foe.held) or (using and using.traits))

    def _bearing_on(
        self,
        roll: str,
        gather: Gather,
        foe: "BrpCharacter | None",
        blow: Weapon | None,
        *skills: str,
        using: Weapon | None = None,
    ) -> Changes:
        """`roll` is blank for a skill that has no part in a blow."""
        if not self.any_traits(foe, using):
            return NO_CHANGES
        words = (*(blow_with(blow) if roll else ()), *(f"skill:{folded_name(s)}" for s in skills))
        return gather(Occasion(self, foe, words, self.traits_of(using)), "any", roll)

    def striking(self, target: "BrpCharacter | None", weapon: Weapon) -> Occasion:
        return Occasion(self, target, blow_with(weapon), self.traits_of(weapon))

    @staticmethod
    def graded(chance: Number, grade: str) -> Number:
        if grade == "easy":
            return chance.times(2, grade)
        return chance.halved(grade) if grade == "difficult" else chance

    def skill_chance(
        self,
        name: str,
        *,
        grade: str = "",
        defending: bool = False,
        foe: "BrpCharacter | None" = None,
        blow: Weapon | None = None,
        gather: Gather = changes_to,
    ) -> Number:
        skill = self.skill(name)
        roll, category = "dodge" if name == DODGE else "", skill.category
        changes = self._bearing_on(roll, gather, foe, blow, name, category)
        chance = changes.multiplied(self._as_shifted(skill.chance, category))
        chance = changes.divided(self.graded(chance, grade))
        chance = chance.halved("mounted") if roll and self.astride else chance
        prone = defending and self.floored
        row = self.rules.categories.named(category) if self.state.wounds else None
        if row and row.physical and not skill.exempt:
            return changes.added(self.hampered(chance, prone=prone))
        return changes.added(chance.halved("prone") if prone else chance)

    def _as_shifted(self, skill: int, category: str) -> Number:
        chance = Number.of(skill, "skill")
        if not self.state.effects or (now := self.attributes) is (own := self.sheet.attributes):
            return chance
        return chance.plus(figures.bonus_shifts(self.rules, own, now).get(category, 0), "magic")

    def too_weak_for(self, weapon: Weapon) -> bool:
        return self.kit.strength < weapon.STR

    def too_clumsy_for(self, weapon: Weapon) -> bool:
        return self.kit.dexterity < weapon.DEX

    def master_of(self, weapon: Weapon) -> bool:
        return self.kit.masters(weapon)

    @property
    def is_master(self) -> bool:
        return self.kit.masters_any

    def _skill_with(self, weapon: Weapon, skill: int, category: str) -> Number:
        if self.kit.suits(weapon):
            chance = self._as_shifted(skill, category)
            if not self.astride:
                return chance
            seat = figures.skill(self.rules, self.sheet, RIDE).chance
            return chance.plus(min(0, seat - chance.value), f"for Ride {seat}")
        bonus = figures.category_bonus(self.rules, self.attributes, category)
        lack = f"STR {weapon.STR}" if self.too_weak_for(weapon) else f"DEX {weapon.DEX}"
        return Number.of(max(self.rules.constants.unsuitable_skill, bonus), f"for lack of {lack}")

    def turns_before(self, turn: Turn) -> int:
        """How many of the character's own turns are still to come ahead of this one."""
        fight = self._world.running_fight_of(self.id)
        order = self._world.encounter(fight).turns if fight else ()
        coming = [own for own in order if own.who == self.id and not own.done]
        return coming.index(turn) if turn in coming else 0

    def attack_chance(
        self,
        weapon: Weapon,
        target: "BrpCharacter | None" = None,
        situations: Sequence[Situation] = (),
        *,
        later: int = 0,
        aimed: bool = True,
        shown: bool = False,
        placed: bool = True,
        gather: Gather = changes_to,
    ) -> Number:
        """`later` counts attacks to come before this one; a riposte is never `aimed`.

        A chance that is `shown` on the board counts from the turn being taken. Unless the target is
        `placed`, its posture, cover and height are left out.
        """
        fight = self.fight
        changes = self._bearing_on("attack", gather, target, weapon, "Attack", using=weapon)
        target = target if placed else None
        chance = skill = self._skill_with(weapon, weapon.attack, "Attack")
        for factor, why in easings(weapon, target, situations):
            chance = chance.times(factor, why)
        chance = scaled(chance, changes)
        for row in situations:
            chance = chance.divided(row.divide, row.term) if row.divide > 1 else chance
        if situations and target and target.floored and any(row.long for row in situations):
            chance = chance.halved("prone target")
        if fight.aim and aimed and not later:
            chance = chance.halved("called shot")
        chance = changes.added(self.hampered(chance, prone=self.floored))
        made = fight.attacks_made + later - (shown and self.mid_attack)
        # Anyone else attacks twice only by a ruling, which sets its own terms.
        if made and (fight.attacks_declared > 1 or self.is_master):
            penalty = made * self.rules.constants.further_attack
            chance = chance.plus(penalty, f"{ordinal(made + 1)} attack")
        for row in situations:
            chance = chance.plus(row.modifier + skill.value * row.tenths // 10, row.term)
        if target:
            chance = self._uphill(chance.plus(target.fight.cover, "cover"), target)
        return chance

    def parry_chance(
        self,
        weapon: Weapon,
        attacker: "BrpCharacter | None" = None,
        blow: Weapon | None = None,
        *,
        fresh: bool = False,
        gather: Gather = changes_to,
    ) -> Number:
        """`fresh` gives the chance of a round's first parry."""
        changes = self._bearing_on("parry", gather, attacker, blow, "Parry", using=weapon)
        chance = scaled(self._skill_with(weapon, weapon.parry or 0, "Parry"), changes)
        chance = changes.added(self.hampered(chance, prone=self.floored))
        if self.fight.parries and not fresh:
            chance = self._again(chance, self.fight.parries, "parry")
        return self._uphill(chance, attacker) if attacker else chance

    def dodge_chance(
        self,
        attacker: "BrpCharacter | None" = None,
        blow: Weapon | None = None,
        *,
        fresh: bool = False,
        gather: Gather = changes_to,
    ) -> Number:
        chance = self.skill_chance(DODGE, defending=True, foe=attacker, blow=blow, gather=gather)
        made = 0 if fresh else self.fight.dodges
        return self._again(chance, made, "dodge") if made else chance

    def initiative(self, die: int, changes: Changes | None = None) -> Number:
        score = self._quickness(die, changes)
        if self.halved and score.value > 0:
            score = score.halved("major wound")
        return score.halved("called shot") if self.fight.aim and score.value > 0 else score

    @property
    def initiative_formula(self) -> str:
        total = self._quickness(0, None).value
        roll = f"D10{signed(total) if total else ''}"
        if not self.halved:
            return roll
        return f"({roll}) ÷ 2" if total else f"{roll} ÷ 2"

    def initiative_terms(self, changes: Changes) -> str:
        said = self._quickness(0, changes).explain().replace("0 rolled", "D10", 1)
        said += ", halved for a major wound" * self.halved
        return said + ", halved for a called shot" * bool(self.fight.aim)

    def _quickness(self, die: int, changes: Changes | None) -> Number:
        changes = changes or changes_to(Occasion(self), "initiative")
        score = Number.of(die, "rolled").plus(figures.modifier(self.kit.dexterity), "DEX")
        if steps := self.minor_steps:
            score = score.plus(steps * self.rules.constants.minor_wound_initiative, "minor wounds")
        return changes.added(score)

    def damage_dice(self, weapon: Weapon) -> Dice:
        return parse_dice(weapon.damage) + self.damage_bonus(weapon)

    def damage_traits(self, weapon: Weapon) -> str:
        return terms(changes_to(self.striking(None, weapon), "damage"))

    @property
    def armour_traits(self) -> str:
        return terms(changes_to(Occasion(self, None, blow_with(None)), "armour"))

    def damage_bonus(self, weapon: Weapon) -> Dice:
        if self.impetus is not None:
            return self.impetus
        bonus = figures.weapon_bonus(self.rules, self.attributes, weapon)
        return _NO_BONUS if self.floored and bonus.highest > 0 else bonus

    def protection(self, *, critical: bool = False) -> list[Armour]:
        return [a for a in self.sheet.armour if a.worn and (a.mithril or not critical)]

    @property
    def weapons(self) -> tuple[Weapon, ...]:
        """The sheet's weapons, and fists for whoever has no claws or teeth."""
        return self.kit.weapons

    @property
    def missiles(self) -> tuple[str, ...]:
        return tuple(weapon.name for weapon in self.sheet.weapons if weapon.ranged)

    @property
    def guards(self) -> tuple[Weapon, ...]:
        return self.kit.guards

    @property
    def in_hand(self) -> Weapon:
        return self.kit.grip(self.fight).in_hand

    @property
    def drawn(self) -> Weapon | None:
        return self.kit.grip(self.fight).drawn

    @property
    def hands(self) -> tuple[Weapon, ...]:
        return self.kit.grip(self.fight).held

    def holds(self, weapon: Weapon) -> bool:
        return is_among(weapon, self.hands)

    def arm_with(self, weapon: Weapon) -> Area:
        """Everyone is taken to be right-handed."""
        other = weapon.kind == "shield" or weapon.name == self.fight.off_hand
        return "left arm" if other else "right arm"

    def held_in(self, arms: Sequence[Area]) -> list[Weapon]:
        either = any("arm" in area for area in arms)
        return [w for w in self.hands if self.arm_with(w) in arms or (w.two_handed and either)]

    def take_up(self, weapon: Weapon) -> None:
        """Puts away whatever must make room for it."""
        fight, drawn = self.fight, self.drawn
        if (weapon.two_handed or weapon.kind == "shield") and not self.holds(weapon):
            fight.off_hand = None
        if weapon.carried and weapon.name != fight.off_hand:
            drawn = weapon
        fight.weapon, fight.drawn = weapon.name, drawn.name if drawn else ""

    def is_below(self, other: "BrpCharacter") -> bool:
        """As the GM has set it, and otherwise on foot against a rider."""
        fight = self.fight
        if other.id in fight.below:
            return True
        afoot = other.fight.mounted and not fight.mounted
        return afoot and other.id not in fight.level_with and self.id not in other.fight.below

    def unusable(self, weapon: Weapon) -> str:
        if weapon.state != "ready":
            return f"the {weapon.name.lower()} is {weapon.state}"
        if self.state.effects and self.effect(reloading(weapon)):
            return f"the {weapon.name.lower()} is not loaded"
        if weapon.ranged and (empty := run_out(self, weapon.name)):
            return empty
        if self.astride and weapon.name in self.rules.riding.unwieldy:
            return f"the {weapon.name.lower()} is too large for a rider"
        for hold in self.fight.holds:
            if weapon in self.held_in(hold.pinned):
                return f"the arm with the {weapon.name.lower()} is pinned"
        return ""

    @property
    def dropped(self) -> tuple[str, ...]:
        return self.kit.dropped

    def set_dropped(self, weapon: str, dropped: bool) -> None:
        for own in self.sheet.weapons:
            if own.name == weapon and own.state != "broken":
                self.alter(own, state="dropped" if dropped else "ready")

    def alter(self, weapon: Weapon, **changes: int | str) -> None:
        if "state" in changes and (drawn := self.drawn):
            # An emptied hand stays empty until something else is taken up.
            self.fight.drawn = drawn.name
        weapons = tuple(
            own.model_copy(update=changes) if own.name == weapon.name else own
            for own in self.sheet.weapons
        )
        self.rewrite(self.sheet.but(weapons=weapons))

    def _again(self, chance: Number, made: int, what: str) -> Number:
        penalty = made * self.rules.constants.further_defence
        return chance.plus(penalty, f"{ordinal(made + 1)} {what}")

    def _uphill(self, chance: Number, other: "BrpCharacter") -> Number:
        if not self.is_below(other):
            return chance
        why = "lower ground" if other.id in self.fight.below else "against a rider"
        return chance.plus(self.rules.constants.lower_ground, why)


def easings(
    weapon: Weapon, target: BrpCharacter | None, situations: Sequence[Situation]
) -> list[tuple[int, str]]:
    """What makes an attack Easy, each with its factor."""
    found = [(2, "prone target")] if target and target.floored and not weapon.ranged else []
    for row in situations:
        if row.times > 1:
            found.append((row.times, row.term))
    return found


def reloading(weapon: Weapon) -> str:
    return f"reloading {weapon.name}"


BrpTable = Table[BrpCharacter]
