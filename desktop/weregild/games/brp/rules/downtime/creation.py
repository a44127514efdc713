"""A new hero, from a race's dice."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from weregild.core.dice import Dice, Thrower, parse_dice
from weregild.core.numbers import Number, half, plural, signed
from weregild.core.state.creation import Figure, HeroPlan
from weregild.core.state.model import Name, Phrase
from weregild.core.state.trait import OWN, Holding, Trait
from weregild.core.state.world import World
from weregild.games.brp.rules import figures
from weregild.games.brp.rules.magic.oddities import SPELL
from weregild.games.brp.rules.records import (
    ATTRIBUTES,
    MAGIC,
    MOST,
    MOST_WEAPONS,
    Attribute,
    Attributes,
    BrpSheet,
    Count,
    Score,
    Skill,
    Weapon,
)
from weregild.games.brp.rules.rulebook import Race, Rulebook


def spells_of(world: World) -> dict[str, Trait]:
    """Those on offer, by name."""
    found = {t.name: t for t in world.traits.values() if t.kind == SPELL and not t.archived}
    return dict(sorted(found.items()))


class BrpPlan(HeroPlan):
    # Blank is the table's first.
    race: Phrase = ""
    # None goes by the race.
    short_legged: bool | None = None
    # One that is left out stands at its dice's average.
    scores: dict[Attribute, Score] = Field(default_factory=dict)
    fate_points: Count = Field(0, title="Fate Points")
    # These three hold final chances, typed over base plus bonus.
    skills: dict[Name, Count] = Field(default_factory=dict)
    attack: dict[Name, Count] = Field(default_factory=dict)
    parry: dict[Name, Count] = Field(default_factory=dict)
    weapons: Annotated[tuple[Name, ...], Field(max_length=MOST_WEAPONS)] = ()
    armour: Annotated[tuple[Name, ...], Field(max_length=10)] = ()
    spells: Annotated[tuple[Name, ...], Field(max_length=40)] = ()
    # Final chances, typed over INT.
    casting: dict[Name, Count] = Field(default_factory=dict)

    def folk(self, rules: Rulebook) -> Race:
        return rules.races.named(self.race) or rules.races.rows[0]

    def dice(self, rules: Rulebook, attribute: Attribute) -> Dice:
        return parse_dice(getattr(self.folk(rules), attribute))

    def rolled(self, rules: Rulebook, thrower: Thrower) -> dict[Attribute, int]:
        """Throws for the scores that are blank, or for all of them if none is."""
        wanted = [key for key in ATTRIBUTES if key not in self.scores] or ATTRIBUTES
        thrown = {key: min(MOST, max(1, self.dice(rules, key).throw(thrower))) for key in wanted}
        return self.scores | thrown

    def attributes(self, rules: Rulebook) -> Attributes:
        averages = {key: self.dice(rules, key).typical for key in ATTRIBUTES}
        return Attributes().but(averages | self.scores)

    def _weapon(self, rules: Rulebook, name: str) -> Weapon:
        typed = {"attack": self.attack.get(name), "parry": self.parry.get(name)}
        weapon = figures.new_weapon(rules, self.attributes(rules), name)
        return weapon.model_copy(update={k: v for k, v in typed.items() if v is not None})

    def sheet(self, world: World) -> BrpSheet:
        rules = Rulebook.of(world)
        race = self.folk(rules)
        # A sheet's first weapon is the one in hand.
        best_first = sorted(self.weapons, key=lambda name: -self.attack.get(name, 0))
        sheet = BrpSheet(
            name=self.heading["name"],
            description=self.description or race.name,
            attributes=self.attributes(rules),
            fate_points=self.fate_points,
            short_legged=race.short_legged if self.short_legged is None else self.short_legged,
            skills={},
            weapons=tuple(self._weapon(rules, name) for name in best_first),
            armour=tuple(figures.new_armour(rules, name) for name in self.armour),
        )
        skills = {
            name: figures.skill(rules, sheet, name).model_copy(update={"chance": chance})
            for name, chance in self.skills.items()
        }
        skills |= {name: Skill(chance=n, category=MAGIC) for name, n in self.chances(world).items()}
        known = spells_of(world)
        traits = (Holding(name=name, trait=known[name].id) for name in self.spells if name in known)
        return sheet.but(skills=skills, traits=tuple(traits))

    def chances(self, world: World) -> dict[str, int]:
        """For each of the spells that is a skill."""
        known, start = spells_of(world), self.attributes(Rulebook.of(world)).INT
        uses = ((name, known[name].use) for name in self.spells if name in known)
        return {
            name: self.casting.get(name, start) for name, use in uses if use and use.roll == OWN
        }

    def _typed(self, world: World) -> Iterator[tuple[str, int, int]]:
        """Each chance that was typed, with the points that it took. A weapon is one skill."""
        rules, scores = Rulebook.of(world), self.attributes(Rulebook.of(world))
        blank = BrpSheet(name="Untrained", attributes=scores, skills={})
        for name, chance in self.skills.items():
            yield name, chance, chance - figures.skill(rules, blank, name).chance
        for name, chance in self.chances(world).items():
            yield name, chance, chance - scores.INT
        for name in self.weapons:
            base, own = figures.new_weapon(rules, scores, name), self._weapon(rules, name)
            if own != base:
                points = max(own.attack - base.attack, (own.parry or 0) - (base.parry or 0))
                yield name, max(own.attack, own.parry or 0), points

    def points_spent(self, world: World) -> int:
        return sum(max(0, points) for _, _, points in self._typed(world))

    def budget(self, rules: Rulebook) -> Number:
        budgets = rules.budgets
        return (
            Number.of(budgets.profession, "for the calling")
            .plus(budgets.personal * self.attributes(rules).INT, f"for INT × {budgets.personal}")
            .plus(
                budgets.temperament * budgets.temperament_skills,
                f"for temperament ({budgets.temperament} on {budgets.temperament_skills} skills)",
            )
        )

    def figures(self, world: World) -> list[Figure]:
        rules = Rulebook.of(world)
        scores = self.attributes(rules)
        most = figures.derived_hit_points(scores)
        pools = rules.pool_names.values() if self.spells else ()
        bonuses = (
            Figure(f"{row.name} bonus", signed(figures.category_bonus(rules, scores, row.name)))
            for row in rules.categories.rows
        )
        return [
            Figure("Hit points", str(most), "(CON + SIZ) ÷ 2"),
            Figure("Major wound", str(half(most))),
            Figure("Damage bonus", figures.damage_bonus(rules, scores).signed() or "None"),
            Figure("Initiative", signed(figures.modifier(scores.DEX))),
            Figure("Skill points", f"{self.points_spent(world)} of {self.budget(rules).value}"),
            *(Figure(name.capitalize(), str(scores.POW), "POW") for name in pools),
            *bonuses,
        ]

    def warnings(self, world: World) -> list[str]:
        rules = Rulebook.of(world)
        found, scores = [], self.attributes(rules)
        for key, score in self.scores.items():
            dice = self.dice(rules, key)
            if not dice.lowest <= score <= dice.highest:
                found.append(f"{key} {score}: {dice} gives {dice.lowest} to {dice.highest}.")
        for weapon in self.sheet(world).weapons:
            needs = (("STR", weapon.STR, scores.STR), ("DEX", weapon.DEX, scores.DEX))
            if lacks := [f"{key} {least}" for key, least, score in needs if score < least]:
                found.append(f"The {weapon.name.lower()} needs {' and '.join(lacks)}.")
        if (over := self.points_spent(world) - self.budget(rules).value) > 0:
            found.append(f"Skills are {plural(over, 'point')} over the borrowed budget.")
        if len(self.spells) > rules.magic.known:
            found.append(f"A new caster is advised to know {plural(rules.magic.known, 'spell')}.")
        most = rules.budgets.most
        if high := [name for name, chance, _ in self._typed(world) if chance > most]:
            found.append(f"Above the advised {most}%: {', '.join(high)}.")
        return found
