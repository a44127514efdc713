"""Figures that follow from a sheet and its traits, in a fight or out of one."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import Literal

from weregild.core.memo import remembered
from weregild.core.numbers import Number
from weregild.core.state.character import Character, Health
from weregild.core.state.effects import Effect
from weregild.core.state.held import Held
from weregild.core.state.trait import Change, Holding, Holdings, Trait
from weregild.core.state.world import World
from weregild.core.traits.changes import Changes, Occasion, changes_to
from weregild.games.tor.rules import families
from weregild.games.tor.rules.dice import BEST
from weregild.games.tor.rules.families import words
from weregild.games.tor.rules.oddities import BareInjury, OwnPierce, PiercesOn, Taints, hook, hooks
from weregild.games.tor.rules.records import (
    ATTRIBUTE_OF,
    STANCES,
    Armour,
    Attribute,
    FoeAttack,
    Hero,
    Stance,
    TorFightState,
    TorSheet,
    TorState,
    Weapon,
)
from weregild.games.tor.rules.rulebook import UNARMED, Culture, Rulebook, StanceRow, with_holdings
from weregild.games.tor.rules.traits import famous
from weregild.games.tor.rules.weapons import Arm, best, foe_arm, gear_words, grips

Typed = Literal["max_endurance", "max_hope", "parry"]
# The book's six. A figure that is typed on a sheet has these in it already.
ORDINARY_VIRTUES = (
    *("confidence", "dour-handed", "hardiness", "mastery", "nimbleness"),
    *("prowess-strength", "prowess-heart", "prowess-wits"),
)
_LIGHTEST_MAIL = 3
_WEARING: dict[str, Callable[[Armour], bool]] = {
    "in mail": lambda p: (
        p.kind == "armour" and p.rating >= _LIGHTEST_MAIL and "leather" not in p.name.casefold()
    ),
    "in a helm": lambda p: p.kind == "helm",
    "with a shield": lambda p: p.kind == "shield",
}

_at_work = remembered(famous.at_work)


def beyond_the_ordinary(changes: Changes, *, wanted: bool = True) -> Changes:
    """What a typed figure lacks, which includes whatever holds only at times."""

    if not changes.found:
        return changes

    def in_it(held: Held, change: Change) -> bool:
        ordinary = held.trait and held.trait.id in ORDINARY_VIRTUES and not held.effect
        return bool(ordinary or held.counted) and not (change.when or change.unless)

    return Changes(tuple(one for one in changes.found if in_it(one.held, one.change) != wanted))


def culture(rules: Rulebook, hero: Hero) -> Culture:
    """A culture that the table lacks has the first one's figures, and none of its traits."""
    if known := rules.cultures.named(hero.culture):
        return known
    wanted, first = words(hero.culture), rules.cultures.rows[0]
    return next((row for row in rules.cultures.rows if words(row.name) == wanted), None) or Culture(
        name="assumed", endurance=first.endurance, hope=first.hope, parry=first.parry
    )


class Figures(Character):
    """A character apart from any fight and any hurt.

    Weariness follows from these figures, so a trait cannot make them follow from Weariness.
    """

    rules: Rulebook
    sheet: TorSheet

    def __init__(
        self,
        rules: Rulebook,
        traits: Mapping[str, Trait],
        sheet: TorSheet,
        effects: tuple[Effect, ...] = (),
    ) -> None:
        self.rules, self.traits, self.sheet = rules, traits, sheet
        self.id, self.name = "", sheet.name
        self.state, self.fight = TorState(effects=effects), TorFightState()
        self._words: dict[str, bool] = {}
        self._target_numbers: dict[Attribute, Number] = {}
        self._gear: dict[tuple[str | None, bool], list[Held]] = {}

    @property
    def health(self) -> Health:
        return Health(self.max_endurance.value, self.max_endurance.value)

    @property
    def hero(self) -> Hero:
        assert self.sheet.hero
        return self.sheet.hero

    @cached_property
    def culture(self) -> Culture:
        return culture(self.rules, self.hero)

    @cached_property
    def stances(self) -> dict[Stance, StanceRow]:
        return {name: row for name in STANCES if (row := self.rules.stances.named(name))}

    @cached_property
    def holdings(self) -> Holdings:
        inborn = self.culture.traits if self.sheet.hero else ()
        return (*(Holding(name=key, trait=key) for key in inborn), *self.sheet.traits)

    def is_(self, word: str) -> bool:
        if word not in self._words:
            self._words[word] = self._is(word)
        return self._words[word]

    def _is(self, word: str) -> bool:
        """A folk is named broadly (Elves) or in full."""
        hero, foe = self.sheet.hero, self.sheet.adversary
        if word in ("hero", "adversary", "large"):
            return bool({"hero": hero, "adversary": foe, "large": foe and foe.large}[word])
        if word == "might 2 or more":
            return self.score("might") >= 2
        if word in _WEARING:
            pieces = hero.armour if hero else ()
            return any(p.carried and not p.broken and _WEARING[word](p) for p in pieces)
        if word == "evil men" and self.is_("ruffians"):
            return True
        named = set(words(word)) - {"of", "and", "the", "folk"}
        folk = words(hero.culture if hero else families.family(self.sheet))
        return bool(named and named.issubset(folk)) or super().is_(word)

    def score(self, name: str) -> int:
        if foe := self.sheet.adversary:
            return {"might": foe.might, "attribute_level": foe.level}.get(name, 0)
        if name in ("strength", "heart", "wits", "valour", "wisdom"):
            return int(getattr(self.hero, name))
        if "_or_" in name:
            return max(map(self.score, name.split("_or_")))
        return 0

    def rewards(self, piece: Weapon | Armour) -> list[Held]:
        return _at_work(self.traits, piece)

    @cached_property
    def taint(self) -> int:
        """The Shadow that goes with a cursed thing."""
        return sum(curse.params.shadow for curse in hooks(self, Taints, self.gear()))

    def worn(self, kind: str) -> Armour | None:
        return self._worn.get(kind)

    @cached_property
    def shield_has_traits(self) -> bool:
        shield = self.worn("shield")
        return bool(shield and shield.traits)

    @cached_property
    def _worn(self) -> dict[str, Armour]:
        """Only the best piece of each kind counts."""
        pieces = self.hero.armour if self.sheet.hero else ()
        whole = (piece for piece in reversed(pieces) if piece.carried and not piece.broken)
        ranked = sorted(whole, key=lambda p: p.rating + self.on_piece(p, "parry").total)
        return {piece.kind: piece for piece in ranked}

    def on_piece(self, piece: Weapon | Armour, target: str) -> Changes:
        """What its own Rewards do."""
        rewards = self.rewards(piece)
        found = changes_to(Occasion(self, gear=rewards), target).found
        return Changes(tuple(one for one in found if one.held in rewards))

    def gear(self, arm: Arm | None = None, *, shield: bool = True) -> list[Held]:
        """The traits of what is worn, and of this weapon or else of all that are carried."""
        key = (arm.weapon if arm else None, shield)
        if key not in self._gear:
            pieces: list[Weapon | Armour] = [
                piece for piece in self._worn.values() if shield or piece.kind != "shield"
            ]
            if self.sheet.hero:
                carried = (weapon for weapon in self.hero.weapons if weapon.carried)
                pieces += [weapon for weapon in carried if arm is None or arm.weapon == weapon.name]
            self._gear[key] = [held for piece in pieces for held in self.rewards(piece)]
        return self._gear[key]

    def changes(self, target: str, *circumstances: str) -> Changes:
        gear = self.gear(shield=target != "parry")
        return changes_to(Occasion(self, None, circumstances, gear), target)

    def derived(self, figure: Typed) -> Number:
        """From an Attribute, the culture and the ordinary Virtues."""
        attribute, bonus = {
            "max_endurance": ("strength", self.culture.endurance),
            "max_hope": ("heart", self.culture.hope),
            "parry": ("wits", self.culture.parry),
        }[figure]
        number = Number.of(self.score(attribute), attribute.capitalize()).plus(bonus, "culture")
        return beyond_the_ordinary(self.changes(figure), wanted=False).added(number)

    def base(self, figure: Typed) -> Number:
        typed: int | None = getattr(self.hero, figure)
        return Number.of(typed, "as typed") if typed else self.derived(figure)

    @cached_property
    def max_endurance(self) -> Number:
        changes = self.changes("max_endurance")
        if foe := self.sheet.adversary:
            return at_least(1, changes.added(Number.of(foe.endurance, "Endurance")))
        return at_least(1, beyond_the_ordinary(changes).added(self.base("max_endurance")))

    @cached_property
    def max_hope(self) -> Number:
        changes = beyond_the_ordinary(self.changes("max_hope"))
        return at_least(0, changes.added(self.base("max_hope")))

    @cached_property
    def max_points(self) -> int:
        foe = self.sheet.adversary
        return foe.hate if foe else self.max_hope.value

    @cached_property
    def base_parry(self) -> Number:
        foe = self.sheet.adversary
        return Number.of(foe.parry if foe else self.base("parry").value, "Parry")

    @cached_property
    def bare_parry(self) -> Number:
        """With no shield."""
        return beyond_the_ordinary(self.changes("parry")).added(self.base("parry"))

    def shield_parry(self, shield: Armour) -> int:
        return shield.rating + self.on_piece(shield, "parry").total

    def target_number(self, attribute: Attribute) -> Number:
        if attribute not in self._target_numbers:
            number = Number.of(self.rules.target_base, "")
            number = number.plus(-self.hero.score(attribute), attribute.capitalize())
            changes = self.changes("tn", f"attribute:{attribute}")
            self._target_numbers[attribute] = changes.added(number)
        return self._target_numbers[attribute]

    def favours(self, name: str) -> bool:
        """Whether rolls of a Skill, Valour or Wisdom are always Favoured."""
        occasion = Occasion(self, None, ability_words(name), self.gear())
        changes = changes_to(occasion, *ability_targets(name))
        return name in self.hero.favoured or bool(changes.favoured)

    def allows_magic(self, skill: str) -> bool:
        changes = changes_to(
            Occasion(self, None, ability_words(skill), self.gear()), "any", "skill"
        )
        return any(one.change.magical for one in changes.found)

    def item_load(self, piece: Weapon | Armour) -> int:
        kind = piece.kind if isinstance(piece, Armour) else piece.proficiency
        changes = changes_to(
            Occasion(self, None, gear_words(piece.name, kind), self.rewards(piece)), "load"
        )
        load = Number.of(max(0, piece.load + changes.total), "")
        return changes.divided(changes.multiplied(load)).value

    @cached_property
    def load(self) -> Number:
        hero = self.hero
        pieces: tuple[Weapon | Armour, ...] = (*hero.weapons, *hero.armour)
        gear = Number.of(sum(self.item_load(p) for p in pieces if p.carried), "war gear")
        return gear.plus(hero.treasure, "Treasure").plus(hero.artefacts, "artefacts")

    def thrown(self, state: TorState) -> list[Weapon]:
        """The weapons that have yet to be picked up."""
        if not (state.dropped and self.sheet.hero):
            return []
        return [w for w in self.hero.weapons if w.name in state.dropped and w.carried]

    def burden(self, state: TorState) -> Number:
        """Load as it is shown, and as it counts towards Weariness."""
        number = self.load.plus(state.fatigue, "Fatigue")
        for weapon in self.thrown(state):
            number = number.plus(-self.item_load(weapon), f"thrown {weapon.name.lower()}")
        return number

    @cached_property
    def arms(self) -> list[Arm]:
        """An adversary's attacks, or each carried weapon in each grip and bare hands last."""
        if foe := self.sheet.adversary:
            attacks = foe.attacks or (FoeAttack(name=UNARMED, dice=1, damage=1),)
            return [self._changed(foe_arm(self.rules, attack), []) for attack in attacks]
        weapons = [weapon for weapon in self.hero.weapons if weapon.carried]
        fists = self.rules.weapons.named(UNARMED)
        if fists and all(weapon.name != fists.name for weapon in weapons):
            weapons.append(Weapon.model_validate(with_holdings(self.traits, vars(fists))))
        return [arm for weapon in weapons for arm in self.grips(weapon)]

    def grips(self, weapon: Weapon) -> list[Arm]:
        """Whether it is carried or not."""
        worn = [held for piece in self._worn.values() for held in self.rewards(piece)]
        gear = worn + self.rewards(weapon)
        return [self._changed(arm, gear) for arm in grips(self.rules, self.hero, weapon)]

    def _changed(self, arm: Arm, gear: list[Held]) -> Arm:
        """With the traits that count against any foe, as sheets and cards show it."""
        occasion = Occasion(self, None, arm.words, gear)
        edges = (edge.params.feat for edge in hooks(self, PiercesOn, gear))
        own = hook(self, OwnPierce, gear)
        arm = replace(
            arm,
            pierces_on=min(edges, default=arm.pierces_on),
            pierce=own.params.amount if own else arm.pierce,
        )
        for _, bare in hooks(self, BareInjury) if arm.weapon == UNARMED else ():
            if bare.thrown == arm.ranged and not arm.injury:
                arm = replace(arm, injury=bare.injury, pierces_on=BEST)
        injury = injury_of(arm, occasion)
        return replace(
            arm,
            dice=changes_to(occasion, "any", "attack").diced(arm.dice),
            damage=damage_of(arm, occasion).value,
            injury=injury.value if injury else None,
            pierces_on=piercing_of(arm, occasion),
            rated=arm,
        )


figures_of = remembered(Figures)


@lru_cache(maxsize=512)
def arms_in_hand(figures: Figures, dropped: tuple[str, ...]) -> list[Arm]:
    return [arm for arm in figures.arms if arm.weapon not in dropped]


@lru_cache(maxsize=512)
def arm_for(
    figures: Figures, dropped: tuple[str, ...], ranged: bool, last: str, seized: bool
) -> Arm:
    """The one last used at this range, or else a hero's best or an adversary's first."""
    arms = arms_in_hand(figures, dropped)
    suited = [arm for arm in arms if arm.ranged == ranged] or arms
    if seized:
        suited = [arm for arm in suited if arm.brawling] or suited
    for arm in suited:
        if arm.name == last:
            return arm
    return best(suited, shielded=bool(figures.worn("shield"))) if figures.sheet.hero else suited[0]


def figures_in(world: World, sheet: TorSheet) -> Figures:
    """For a sheet that is not yet in the campaign."""
    return Figures(Rulebook.of(world), world.traits, sheet)


def at_least(least: int, number: Number) -> Number:
    short = least - number.value
    return number.plus(short, f"(at least {least})") if short > 0 else number


def ability_words(name: str) -> tuple[str, ...]:
    return f"skill:{name.lower()}", f"attribute:{ATTRIBUTE_OF[name]}"


def ability_targets(name: str) -> tuple[str, ...]:
    return ("any",) if name in ("Valour", "Wisdom") else ("any", "skill")


def damage_of(arm: Arm, blow: Occasion) -> Number:
    rating = Number.of((arm.rated or arm).damage, arm.name.lower())
    return at_least(0, changes_to(blow, "damage").added(rating))


def piercing_of(arm: Arm, blow: Occasion) -> int:
    """The least Feat die that makes a Piercing Blow."""
    return min(BEST, max(1, (arm.rated or arm).pierces_on + changes_to(blow, "pierces_on").total))


def injury_of(arm: Arm, blow: Occasion) -> Number | None:
    """No trait raises a rating that the weapon lacks."""
    if not (rating := (arm.rated or arm).injury):
        return None
    return at_least(1, changes_to(blow, "injury").added(Number.of(rating, "Injury")))
