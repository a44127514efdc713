"""A new hero: culture, calling, previous experience, gear, a Reward and a Virtue."""

from collections import Counter
from typing import Annotated

from pydantic import Field

from weregild.core.state.creation import Figure, HeroPlan, budget, overspent
from weregild.core.state.model import Fields, Name, Phrase
from weregild.core.state.world import World
from weregild.games.tor.rules import treasure
from weregild.games.tor.rules.downtime import owed
from weregild.games.tor.rules.figures import Figures, figures_in
from weregild.games.tor.rules.records import (
    MOST_YEARS,
    PROFICIENCIES,
    SKILLS,
    Attribute,
    Hero,
    Owed,
    Proficiency,
    Rank,
    Score,
    SkillName,
    TorSheet,
)
from weregild.games.tor.rules.rulebook import (
    Beginning,
    Calling,
    Custom,
    Living,
    Rulebook,
    read_sheet,
)

ENEMY_LORE = "Enemy-lore"
_POINTS = "Starting points"
_FROM_CULTURE, _FROM_CALLING, _FEATURES = 1, 2, 2
_Gear = Annotated[tuple[Name, ...], Field(max_length=20)]


class TorPlan(HeroPlan):
    # Blank is the table's first.
    culture: Phrase = ""
    calling: Phrase = ""
    age: Annotated[int, Field(ge=0, le=MOST_YEARS, title="Age")] = 0
    # The face of the die that picks an attribute set.
    face: Annotated[int, Field(ge=1, le=6)] = 1
    # Where a culture's own bonus goes.
    raised: Attribute = "strength"
    # Typed over the set's.
    scores: dict[Attribute, Score] = Field(default_factory=dict)
    # The culture's Proficiency, and the one more that every hero has.
    first: Proficiency | None = None
    second: Proficiency | None = None
    # Skills and Proficiencies, typed over those that the hero starts with.
    ranks: dict[Name, Rank] = Field(default_factory=dict)
    favoured: tuple[Name, ...] = ()
    features: tuple[Name, ...] = ()
    # The kind that a Champion's Enemy-lore is of.
    enemy: Phrase = ""
    weapons: _Gear = ()
    armour: _Gear = ()
    # The Virtue's id, and the Reward's with the name of the piece that it goes on.
    virtue: Phrase = ""
    reward: tuple[Phrase, Phrase] = ("", "")
    # Blank is the culture's.
    living: Phrase = ""
    # Useful items and their Skills, by their place in the list, from "1".
    items: dict[str, Phrase] = Field(default_factory=dict)
    item_skills: dict[str, SkillName] = Field(default_factory=dict)
    on_foot: bool = False
    mount: Phrase = ""

    def folk(self, rules: Rulebook) -> str:
        return self.culture or rules.cultures.rows[0].name

    def beginning(self, rules: Rulebook) -> Beginning:
        return rules.beginnings.named(self.folk(rules)) or Beginning(name=self.folk(rules))

    def custom(self, rules: Rulebook) -> Custom:
        return rules.customs.named(self.folk(rules)) or Custom(name=self.folk(rules))

    def called(self, rules: Rulebook) -> Calling:
        return rules.callings.named(self.calling) or Calling(name="None")

    def means(self, rules: Rulebook) -> Living:
        named = rules.livings.named(self.living or self.custom(rules).living)
        return named or treasure.living(rules, 0)

    def most_items(self, rules: Rulebook) -> int:
        return self.means(rules).items + self.custom(rules).items

    def useful_items(self, rules: Rulebook) -> list[Fields]:
        places = map(str, range(1, self.most_items(rules) + 1))
        pairs = ((self.items.get(n, ""), self.item_skills.get(n, "")) for n in places)
        return [
            {"name": name[:80] or f"Gear for {skill}", "skill": skill}
            for name, skill in pairs
            if name or skill
        ]

    @property
    def most_favoured(self) -> int:
        return _FROM_CULTURE + _FROM_CALLING + owed.MASTERED * (self.virtue == owed.MASTERY)

    def _favours_amiss(self, rules: Rulebook) -> bool:
        """A Skill that both the culture and the calling offer counts for one of them."""
        marked, custom, calling = set(self.favoured), self.custom(rules), self.called(rules)
        # Where there is no list, any Skill will do.
        inborn, learnt = (marked & set(its or marked) for its in (custom.favoured, calling.skills))
        allowed = min(len(inborn), _FROM_CULTURE) + min(len(learnt), _FROM_CALLING)
        free = self.most_favoured - _FROM_CULTURE - _FROM_CALLING
        return len(marked) > min(allowed, len(inborn | learnt)) + free

    @property
    def _rewarded(self) -> bool:
        return self.reward[1] in (*self.weapons, *self.armour)

    def _owed(self) -> list[Owed]:
        left: Counter[Owed] = Counter(
            {
                "Reward": not self._rewarded,
                "Virtue": not self.virtue,
                "Favoured Skill": self.most_favoured - len(self.favoured),
                "Distinctive Feature": _FEATURES - len(self.features),
            }
        )
        return list(left.elements())

    def _pieces(self, names: _Gear) -> list[Fields]:
        reward, rewarded = self.reward
        return [{"name": n} | ({"traits": [reward]} if n == rewarded else {}) for n in names]

    def sets(self, rules: Rulebook) -> list[dict[Attribute, int]]:
        """One for each face, or none where the culture's are not known."""
        row = rules.attribute_sets.named(self.beginning(rules).attributes)
        return [{key: getattr(row, key)[n] for key in SKILLS} for n in range(6)] if row else []

    def given_scores(self, rules: Rulebook) -> dict[Attribute, int]:
        sets = self.sets(rules)
        scores = sets[self.face - 1] if sets else {key: Hero().score(key) for key in SKILLS}
        return scores | {self.raised: min(20, scores[self.raised] + self.beginning(rules).raises)}

    def offered(self, rules: Rulebook) -> tuple[Proficiency, ...]:
        return self.beginning(rules).proficiencies or PROFICIENCIES

    def chosen(self, rules: Rulebook) -> tuple[Proficiency, Proficiency]:
        offered = self.offered(rules)
        first = self.first if self.first and self.first in offered else offered[0]
        others = [name for name in (*offered, *PROFICIENCIES) if name != first]
        return first, self.second if self.second and self.second != first else others[0]

    def given_ranks(self, rules: Rulebook) -> dict[str, int]:
        """Before any points are spent."""
        start = self.beginning(rules)
        ranks: dict[str, int] = {}
        for attribute, names in SKILLS.items():
            ranks |= zip(names, getattr(start, attribute) or (0,) * 6, strict=True)
        first, second = self.chosen(rules)
        combat = {first: rules.making.first_proficiency, second: rules.making.second_proficiency}
        return ranks | {name: combat.get(name, 0) for name in PROFICIENCIES}

    def cost(self, rules: Rulebook, name: str) -> int:
        """Each rank is paid for in turn. A rank given up brings nothing back."""
        given = self.given_ranks(rules)[name]
        return sum(owed.starting_costs(rules, name)[given : self.ranks.get(name, given)])

    def spent(self, rules: Rulebook) -> int | None:
        """None where the starting ranks are not known, so that nothing can be priced."""
        if not self.beginning(rules).strength:
            return None
        return sum(self.cost(rules, name) for name in self.ranks)

    def sheet(self, world: World) -> TorSheet:
        rules = Rulebook.of(world)
        ranks = {name: n for name, n in (self.given_ranks(rules) | self.ranks).items() if n}
        lore, means = self.called(rules).feature, self.means(rules)
        lore += f" ({self.enemy})" * bool(self.enemy and lore == ENEMY_LORE)
        spent = self.spent(rules)
        hero = {
            "culture": self.folk(rules),
            "calling": self.calling,
            "age": self.age,
            **{str(key): n for key, n in (self.given_scores(rules) | self.scores).items()},
            "skills": {name: n for name, n in ranks.items() if name not in PROFICIENCIES},
            "proficiencies": {name: n for name, n in ranks.items() if name in PROFICIENCIES},
            "favoured": sorted(self.favoured),
            "features": ", ".join(filter(None, (*self.features, lore)))[:200],
            "weapons": self._pieces(self.weapons),
            "armour": self._pieces(self.armour),
            "gear": self.useful_items(rules),
            "mount_vigour": means.vigour * (not self.on_foot),
            "owed": self._owed(),
            "starting_points": 0 if spent is None else max(0, rules.making.points - spent),
        }
        virtues = [self.virtue] * bool(self.virtue)
        entry = {**self.heading, "hero": hero, "traits": virtues, "money": means.treasure}
        mount = self.mount if hero["mount_vigour"] else ""
        return read_sheet(rules, world.traits, entry | {"mount": mount})

    def figures(self, world: World) -> list[Figure]:
        rules, its = Rulebook.of(world), figures_in(world, self.sheet(world))
        spent, parry, means = self.spent(rules), its.bare_parry, self.means(rules)
        if shield := its.worn("shield"):
            parry = parry.plus(its.shield_parry(shield), shield.name.lower())
        derived = {
            "Endurance": its.max_endurance,
            "Hope": its.max_hope,
            "Parry": parry,
            **{f"{k.capitalize()} TN": its.target_number(k) for k in SKILLS},
            "Load": its.load,
        }
        found = [
            budget("Favoured Skills", len(self.favoured), self.most_favoured),
            budget("Features", len(self.features), _FEATURES),
            budget("Useful items", len(its.hero.gear), self.most_items(rules)),
            *(Figure(name, str(n.value), n.explain() * n.modified) for name, n in derived.items()),
            Figure("Treasure", str(means.treasure), means.name),
            Figure("Mount’s Vigour", str(its.hero.mount_vigour or "–")),
        ]
        return found if spent is None else [budget(_POINTS, spent, rules.making.points), *found]

    def warnings(self, world: World) -> list[str]:
        rules, its = Rulebook.of(world), figures_in(world, self.sheet(world))
        hero, spent, given = its.hero, self.spent(rules), self.given_ranks(rules)
        found = overspent(_POINTS, spent or 0, rules.making.points)
        for name, rank in self.ranks.items():
            most = len(owed.starting_costs(rules, name))
            if rank < given[name]:
                found.append(f"{name} starts at {given[name]}, and less gives nothing back.")
            elif rank > max(most, given[name]):
                found.append(f"Points buy {name} only as far as rank {most}.")
        scores = self.given_scores(rules)
        if self.sets(rules) and scores | self.scores != scores:
            found.append(f"The set gives {'/'.join(map(str, scores.values()))}.")
        favours = "One Favoured Skill comes from the culture’s list, and two from the calling’s."
        found += [favours] * self._favours_amiss(rules)
        found += overspent("Distinctive Features", len(self.features), _FEATURES)
        usual = self.custom(rules).living
        found += [f"{hero.culture} start {usual}."] * bool(usual and self.living not in ("", usual))
        return found + self._gear_warnings(rules, its)

    def _gear_warnings(self, rules: Rulebook, its: Figures) -> list[str]:
        hero, means = its.hero, self.means(rules)
        richer = (row for row in rules.livings.rows if row.treasure > means.treasure)
        barred = {
            f"Not for {hero.culture}": its.culture.shuns,
            f"Too dear for a {means.name} hero": [name for row in richer for name in row.affords],
        }
        found = []
        for why, names in barred.items():
            folded = [name.casefold() for name in names]
            gear = [name for name in (*self.weapons, *self.armour) if name.casefold() in folded]
            found += [f"{why}: {', '.join(gear).lower()}."] * bool(gear)
        for art in PROFICIENCIES:
            if sum(w.proficiency == art for w in hero.weapons) > (art in hero.proficiencies):
                found.append(f"{art}: a hero starts with one weapon, if they have a rank.")
        found += [
            f"{item.name} is useful for no Skill yet." for item in hero.gear if not item.skill
        ]
        weary = its.load.value >= its.max_endurance.value
        return found + ["That Load makes the hero Weary from the start."] * weary
