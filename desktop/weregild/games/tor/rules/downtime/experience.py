"""Skill points and Adventure points: gaining them, and the ranks that they buy."""

from typing import Literal, NamedTuple

from weregild.core.errors import Refusal
from weregild.core.numbers import plural
from weregild.games.tor.rules.character import TorCharacter, TorTable
from weregild.games.tor.rules.downtime.owed import BRINGS, more
from weregild.games.tor.rules.records import ATTRIBUTE_OF, PROFICIENCIES, Hero
from weregild.games.tor.rules.rulebook import Rulebook

ABILITIES = (*ATTRIBUTE_OF, *PROFICIENCIES)
_MOST_POINTS = 999


class Price(NamedTuple):
    """Of an ability's next rank."""

    rank: int
    cost: int
    purse: Literal["Skill", "Adventure"]
    held: int

    def __str__(self) -> str:
        return plural(self.cost, f"{self.purse} point")


def price(rules: Rulebook, hero: Hero, name: str) -> Price | None:
    """None at the highest rank."""
    rank, costs = hero.rank(name), rules.experience.costs
    if rank >= len(costs):
        return None
    if name in PROFICIENCIES or name in BRINGS:
        return Price(rank + 1, costs[rank], "Adventure", hero.adventure_points)
    return Price(rank + 1, costs[rank], "Skill", hero.skill_points)


def _hero(character: TorCharacter) -> Hero:
    if not character.is_hero:
        raise Refusal(f"{character.name} is an adversary, and gains no experience.")
    return character.hero


def award(
    table: TorTable, character: TorCharacter, skill: int, adventure: int, *, named: bool
) -> None:
    """At a night's end the log has a heading for each hero, so the line names nobody."""
    hero = _hero(character)
    character.alter_hero(
        skill_points=min(_MOST_POINTS, hero.skill_points + skill),
        adventure_points=min(_MOST_POINTS, hero.adventure_points + adventure),
    )
    now = character.hero
    skill, adventure = (
        now.skill_points - hero.skill_points,
        now.adventure_points - hero.adventure_points,
    )
    table.log(
        "points_awarded",
        character,
        named=named,
        gained="both"
        if skill and adventure
        else "skill"
        if skill
        else "adventure"
        if adventure
        else "none",
        skill_was=hero.skill_points,
        skill=now.skill_points,
        adventure_was=hero.adventure_points,
        adventure=now.adventure_points,
    )


def over_limit(hero: TorCharacter, name: str) -> str:
    """Ranks bought on the sheet count against the Phase that was last begun."""
    raised = hero.state.raised
    if name in raised:
        return f"{hero.name}’s {name} has risen already, and one Fellowship Phase allows one rank"
    other = next((one for one in BRINGS if one in raised and name in BRINGS), "")
    return (
        other
        and f"{hero.name}’s {other} has risen, and one Fellowship Phase allows Valour or Wisdom"
    )


def improve(table: TorTable, character: TorCharacter, name: str) -> None:
    hero = _hero(character)
    if name not in ABILITIES:
        raise Refusal(f"“{name}” is not a Skill, a Proficiency, Valour or Wisdom.")
    due = price(character.rules, hero, name)
    if due is None:
        raise Refusal(f"{character.name}’s {name} is at the highest rank.")
    if limit := over_limit(character, name):
        table.insist(limit)
    if due.cost > due.held:
        table.insist(f"{name} {due.rank} costs {due}, and {character.name} has {due.held}")
    character.state.raised += (name,)
    left = max(0, due.held - due.cost)
    character.alter_hero(**{f"{due.purse.lower()}_points": left})
    if name in BRINGS:
        character.alter_hero(**{name.lower(): due.rank}, owed=more(hero, BRINGS[name]))
    else:
        field = "proficiencies" if name in PROFICIENCIES else "skills"
        character.alter_hero(**{field: {**getattr(hero, field), name: due.rank}})
    table.log(
        "rank_bought",
        character,
        skill=name,
        rank=due.rank,
        cost=due.cost,
        purse=due.purse,
        left=left,
    )
    if name in BRINGS:
        table.log("rank_brings", character, skill=name)
