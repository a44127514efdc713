"""Experience: the ticks that success earns, and the rolls that turn them into skill."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

from weregild.core.asking.questions import D100, Band, Faces, Option, Roll, Slot
from weregild.core.dice import Thrower, parse_dice
from weregild.core.numbers import Number
from weregild.games.brp.rules.character import BrpCharacter, BrpTable
from weregild.games.brp.rules.checks import Level
from weregild.games.brp.rules.records import MOST, MOST_SKILLS, MOST_WEAPONS, Tick, TickKind, Weapon
from weregild.games.brp.rules.resistance import saves

POW_TICK = Tick("attribute", "POW")


def note(
    character: BrpCharacter, kind: TickKind, name: str, level: Level, *, secret: bool = False
) -> None:
    """A hero's success ticks the skill. An Easy roll is not to be noted."""
    if level.succeeds and character.sheet.kind == "hero":
        mark(character, Tick(kind, name), on=True, secret=secret)


def mark(character: BrpCharacter, tick: Tick, *, on: bool, secret: bool = False) -> None:
    """A tick is secret until it is earned in the open."""
    state = character.state
    if not secret and tick in state.secret_ticks:
        state.secret_ticks = tuple(t for t in state.secret_ticks if t != tick)
    if on != (tick in state.ticks):
        state.ticks = (*state.ticks, tick) if on else tuple(t for t in state.ticks if t != tick)
        state.secret_ticks += (tick,) * secret


def _weapon(character: BrpCharacter, name: str) -> Weapon | None:
    return next((weapon for weapon in character.weapons if weapon.name == name), None)


def written(character: BrpCharacter, tick: Tick) -> int | None:
    """The figure on the sheet, before wounds. None if the sheet has no such skill."""
    if tick.kind == "attribute":
        return character.sheet.attributes.POW
    if tick.kind == "skill":
        known = tick.name in character.sheet.skills or character.rules.skills.named(tick.name)
        is_spell = tick.name in character.spell_skills
        return character.skill(tick.name).chance if known or is_spell else None
    weapon = _weapon(character, tick.name)
    if weapon is None:
        return None
    return weapon.attack if tick.kind == "attack" else weapon.parry


def standing(character: BrpCharacter) -> dict[Tick, int]:
    """The ticks that still have a skill, each with its figure."""
    found = {tick: written(character, tick) for tick in character.state.ticks}
    return {tick: skill for tick, skill in found.items() if skill is not None}


def _write(character: BrpCharacter, tick: Tick, chance: int) -> bool:
    """An untrained skill, or a bare fist, goes on the sheet if there is room."""
    sheet = character.sheet
    if tick.kind == "skill":
        skill = character.skill(tick.name).model_copy(update={"chance": chance})
        sheet = sheet.but(skills={**sheet.skills, tick.name: skill})
    elif weapon := _weapon(character, tick.name):
        better = weapon.model_copy(update={tick.kind: chance})
        sheet = sheet.but(
            weapons=tuple(({w.name: w for w in sheet.weapons} | {tick.name: better}).values())
        )
    fits = len(sheet.skills) <= MOST_SKILLS and len(sheet.weapons) <= MOST_WEAPONS
    if fits:
        character.rewrite(sheet)
    return fits


@dataclass(frozen=True)
class ExperienceRoll(Roll[bool]):
    what: str
    skill: int
    bonus: int
    # The total that teaches something, however high the skill.
    enough: int

    @property
    def dice(self) -> str:
        return D100.label

    @property
    def _least(self) -> int:
        """The lowest face that improves the skill."""
        return max(1, min(self.skill + 1, self.enough) - self.bonus)

    def title(self, name: str) -> str:
        return f"{name} needs {self._least} or more to improve {self.what}"

    def detail(self, faces: Faces) -> str:
        return f"D100 + {self.bonus} for INT must {self._aim}"

    @property
    def _aim(self) -> str:
        return f"reach {self.enough}" if self.skill >= self.enough else f"beat {self.skill}"

    def next_slot(self, faces: Faces) -> Slot | None:
        return None if faces else D100

    def throw(self, thrower: Thrower) -> Faces:
        return (thrower.randint(1, 100),)

    def read(self, faces: Faces) -> bool:
        return faces[0] >= self._least

    def outcomes(self) -> Mapping[bool, Fraction]:
        fails = Fraction(min(100, self._least - 1), 100)
        return {False: fails, True: 1 - fails}

    def describe(self, faces: Faces) -> str:
        return f"{self.what} {D100.show(faces[0])}, {'improves' if self.read(faces) else 'stays'}"

    def workings(self, faces: Faces) -> str:
        return f"{faces[0]} + {self.bonus} for INT, to {self._aim}"

    def bands(self, faces: Faces) -> tuple[Band, ...]:
        fails = min(100, self._least - 1)
        bands = (
            Band(f"01–{D100.show(fails)} stays", fails, "muted"),
            Band(f"{D100.show(fails + 1)}–00 improves", 100 - fails, "good"),
        )
        return tuple(band for band in bands if band.width)

    def rulings(self) -> tuple[Option[bool], ...]:
        return Option(True, "improves", "Improves"), Option(False, "stays", "Stays")


def _roll_for_pow(table: BrpTable, hero: BrpCharacter) -> None:
    rules, old = hero.rules.magic, hero.sheet.attributes.POW
    chance = Number.of(rules.most_pow, "").plus(-old, "POW").times(5, "")
    passed, roll = saves(table, hero, "to improve POW", chance)
    gain = table.total(hero, "the gain in POW", parse_dice(rules.pow_gain)) if passed else 0
    if gain:
        hero.revise(hero.sheet.but(attributes=hero.sheet.attributes.but({"POW": old + gain})))
        new = hero.sheet.attributes.POW
        table.log("skill_rises", skill="POW", kind=POW_TICK.kind, old=old, new=new, roll=roll)
    else:
        table.log("skill_stays", skill="POW", kind=POW_TICK.kind, old=old, roll=roll)


def roll_ticks(table: BrpTable, hero: BrpCharacter) -> None:
    rules, ticks = hero.rules.experience, standing(hero)
    bonus = -(-hero.sheet.attributes.INT // rules.int_divisor)
    if not ticks:
        table.log("no_ticks")
    if ticks.pop(POW_TICK, None):
        _roll_for_pow(table, hero)
    for tick, skill in ticks.items():
        roll = ExperienceRoll(str(tick), skill, bonus, rules.enough)
        rolled = table.roll(hero, f"experience in {tick}", roll)
        gain = (
            table.total(hero, f"the gain in {tick}", parse_dice(rules.gain))
            if rolled.outcome
            else 0
        )
        better = min(MOST, skill + gain)
        if better == skill:
            table.log("skill_stays", skill=tick.name, kind=tick.kind, old=skill, roll=rolled)
        elif _write(hero, tick, better):
            table.log(
                "skill_rises", skill=tick.name, kind=tick.kind, old=skill, new=better, roll=rolled
            )
        else:
            table.log("no_room_for_skill", skill=tick.name, kind=tick.kind, new=better)
    hero.state.ticks = hero.state.secret_ticks = ()
