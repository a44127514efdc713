"""The round: movement, each weapon's D100, and a turn for each weapon by its initiative."""

from collections.abc import Iterable

from weregild.core.asking.questions import Rolled
from weregild.core.memo import altered
from weregild.core.numbers import Number
from weregild.core.state.records import Turn
from weregild.core.traits.amounts import surroundings
from weregild.games.fall.rules.character import STUNNED, FallCharacter, FallScene, FallTable
from weregild.games.fall.rules.combat.distance import reaches, stands_off
from weregild.games.fall.rules.combat.limits import cannot_attack, out_of_reach
from weregild.games.fall.rules.dice import SkillDie
from weregild.games.fall.rules.records import Rating, SkillRoll, Weapon

ATTACKS = "attacks"
_Wielded = tuple[FallCharacter, Weapon]


def open_phase(table: FallTable) -> bool:
    phase = table.encounter.phase
    if phase == "move":
        for character in table.members():
            fight = character.fight
            fight.rolls, fight.strokes, fight.defended, fight.checked = (), (), (), ""
            fight.moved = fight.recalled = False
        return True
    characters = [character for character in table.members() if not character.beaten]
    if phase == ATTACKS:
        turns = [
            _turn(table, character, weapon)
            for character in characters
            for weapon in character.weapons
        ]
        table.encounter.turns = tuple(sorted(turns, key=lambda turn: _rank(table, turn)))
    else:
        roll_skills(
            table, [character for character in characters if not stands_off(table, character)]
        )
    return False


def _initiative(scene: FallScene, character: FallCharacter, weapon: Weapon) -> Number:
    return character.initiative(weapon, *surroundings(scene))


def _cannot_come_first(scene: FallScene, character: FallCharacter) -> list[str]:
    """The names of the weapons that even a raised skill would leave behind another."""
    if character.sheet.automatic or len(character.weapons) < 2:
        return []
    scores = {w.name: _initiative(scene, character, w).value for w in character.weapons}
    return [name for name, score in scores.items() if score + 1 < max(scores.values())]


def _die(character: FallCharacter, weapon: Weapon, *, optional: bool = False) -> SkillDie:
    rating = Rating(character.shown_skill(weapon).value, character.rating(weapon).modifier)
    return SkillDie(weapon.name.lower(), rating, optional)


def _note(table: FallTable, made: list[tuple[_Wielded, Rolled[bool | None]]]) -> None:
    for (who, weapon), rolled in made:
        who.fight.rolls += (SkillRoll(weapon.name, bool(rolled.outcome), sum(rolled.faces)),)
    if made:
        rolls = [(who, rolled, rolled.outcome) for (who, _), rolled in made]
        table.log("skill_rolls", rolls=rolls, several=len(made) > 1)


def roll_skills(table: FallTable, characters: list[FallCharacter]) -> None:
    leading: list[_Wielded] = []
    lesser: list[_Wielded] = []
    for character in characters:
        owed = [weapon for weapon in character.weapons if character.owes_roll(weapon)]
        slow = _cannot_come_first(table, character) if owed else []
        for weapon in owed:
            (lesser if weapon.name in slow else leading).append((character, weapon))
    results = table.roll_all("skill", [(f, _die(f, w)) for f, w in leading])
    made = list(zip(leading, results, strict=True))
    for character, weapon in lesser:
        rolled = table.roll(character, "lesser skill", _die(character, weapon, optional=True))
        if rolled.outcome is None:
            break
        made.append(((character, weapon), rolled))
    _note(table, made)


def make_sure_of(table: FallTable, character: FallCharacter, weapon: Weapon) -> None:
    """Makes the D100 that was put off, now that the weapon is used."""
    if character.owes_roll(weapon):
        rolled = table.roll(character, f"skill with {weapon.name}", _die(character, weapon))
        _note(table, [((character, weapon), rolled)])
        if rolled.outcome:
            reschedule(table, character, [weapon])


def _turn(scene: FallScene, character: FallCharacter, weapon: Weapon) -> Turn:
    initiative = _initiative(scene, character, weapon)
    return Turn(character.id, ATTACKS, weapon.name, initiative.value, str(initiative))


def _rank(scene: FallScene, turn: Turn) -> tuple[bool, int, int]:
    stunned = scene.character(turn.who).effect(STUNNED) is not None
    return stunned, -(turn.score or 0), scene.encounter.members.index(turn.who)


def reschedule(table: FallTable, character: FallCharacter, weapons: list[Weapon]) -> None:
    """Moves these weapons' turns to where they now belong, and leaves everyone else's be."""
    if not table.running or table.encounter.phase != ATTACKS:
        return
    now, turns = table.encounter.turn, list(table.encounter.turns)
    moving = []
    for weapon in weapons:
        if character.weapon(weapon.name) is not weapon:
            continue
        new = _turn(table, character, weapon)
        old = next((t for t in turns if t.who == new.who and t.note == new.note), None)
        if old and (old.done or old is now):
            turns[turns.index(old)] = altered(old, score=new.score, why=new.why)
        else:
            turns = [turn for turn in turns if turn is not old]
            moving.append(new)
    # All are taken out first, or one would find its place by another that has yet to move.
    for new in moving:
        rank = _rank(table, new)
        later = (
            n for n, t in enumerate(turns) if not (t.done or t.begun) and _rank(table, t) > rank
        )
        turns.insert(next(later, len(turns)), new)
    table.encounter.turns = tuple(turns)


def held_back(scene: FallScene, character: FallCharacter, weapon: Weapon) -> Turn | None:
    """The weapon's turn, if that has gone by and the weapon could still attack."""
    turns = scene.encounter.turns if scene.running and not cannot_attack(character, weapon) else ()
    return next(
        (t for t in turns if t.done and (t.who, t.note) == (character.id, weapon.name)), None
    )


def _bring_back(
    table: FallTable, character: FallCharacter, weapons: Iterable[Weapon], *, at_once: bool = False
) -> bool:
    """The quickest of them that can attack comes next, if it was held back."""
    turns = table.encounter.turns if table.running else ()
    if not any(turn.done and turn.who == character.id for turn in turns):
        return False
    unused = (weapon for weapon in weapons if not cannot_attack(character, weapon))
    best = max(unused, key=lambda w: _initiative(table, character, w).value, default=None)
    passed = held_back(table, character, best) if best else None
    if not (passed and (now := table.encounter.turn)):
        return False
    rest = [turn for turn in turns if turn is not passed]
    rest.insert(rest.index(now) + (not at_once), altered(passed, done=False))
    table.encounter.turns = tuple(rest)
    return True


def _blades(character: FallCharacter, enemy: FallCharacter) -> list[Weapon]:
    return [w for w in character.weapons if w.kind != "shield" and reaches(character, enemy, w)]


def offer_follow_up(table: FallTable, attacker: FallCharacter) -> None:
    _bring_back(table, attacker, attacker.weapons)


def offer_counterattack(table: FallTable, defender: FallCharacter, attacker: FallCharacter) -> None:
    """Once, to one who has yet to strike. A shield or a second weapon was kept for defence."""
    if not (defender.fight.strokes or defender.fight.recalled):
        defender.fight.recalled = _bring_back(table, defender, _blades(defender, attacker))


def offer_first_blow(table: FallTable, waiting: FallCharacter, comer: FallCharacter) -> None:
    """To one whose turn went by for want of anyone in reach, and so has the higher initiative."""
    _bring_back(table, waiting, _blades(waiting, comer), at_once=True)


def idle(scene: FallScene, turn: Turn) -> bool:
    character = scene.character(turn.who)
    weapon = character.weapon(turn.note)
    if weapon is None or cannot_attack(character, weapon):
        return True
    fit = [enemy for enemy in scene.enemies_of(character) if not enemy.beaten]
    for enemy in fit:
        if not out_of_reach(character, enemy, weapon):
            return False
    # With nobody in reach, one turn is kept for closing in.
    had_one = any(other.done and other.who == turn.who for other in scene.encounter.turns)
    return bool(character.fight.strokes or (fit and (character.fight.moved or had_one)))


def holds_initiative(scene: FallScene, character: FallCharacter) -> bool:
    """Against whoever they face, or else against every enemy."""
    facing = scene.target_of(character)
    rivals = {enemy.id for enemy in ([facing] if facing else scene.enemies_of(character))}
    turns = scene.encounter.turns if scene.running and character.present else ()
    first = next((turn.who for turn in turns if turn.who in {character.id, *rivals}), None)
    return first == character.id and not character.effect(STUNNED) and not character.beaten
