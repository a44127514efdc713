"""Declaring an attack: the weapon, the target, the kind of blow and the area."""

from functools import cache
from typing import NamedTuple

from weregild.core.asking.questions import Choice, Option, Toggle
from weregild.core.episodes import turns
from weregild.core.errors import Refusal
from weregild.core.memo import remembered
from weregild.core.traits.ammunition import run_out, take_shot
from weregild.core.traits.amounts import surroundings
from weregild.core.traits.changes import offer_toggles
from weregild.games.fall.rules.body import Facing
from weregild.games.fall.rules.character import ATTACK, FallCharacter, FallScene, FallTable
from weregild.games.fall.rules.combat import missiles
from weregild.games.fall.rules.combat.aiming import Kind, aim, kinds_of
from weregild.games.fall.rules.combat.distance import come_to_blows
from weregild.games.fall.rules.combat.limits import cannot_attack, follows_up_on, out_of_reach
from weregild.games.fall.rules.combat.melee import Strike, defences, exchange, offer_early
from weregild.games.fall.rules.combat.order import held_back, make_sure_of
from weregild.games.fall.rules.feats import offer_modifier
from weregild.games.fall.rules.records import Weapon

_KINDS: tuple[Kind, ...] = ("best", "swing", "thrust")
_BLOW = Toggle("Blow", tuple(Option(kind, kind, kind) for kind in _KINDS), "best", neutral="best")
_AIM = Toggle(
    "Aim",
    (Option(False, "usual", "as before"), Option(True, "ask", "ask me")),
    "usual",
    neutral="usual",
)


def weapon_due(scene: FallScene, character: FallCharacter) -> Weapon | None:
    """The weapon whose turn it is, if the turn is this character's."""
    turn = scene.encounter.turn if scene.running else None
    return character.weapon(turn.note) if turn and turn.who == character.id else None


def targets(scene: FallScene, attacker: FallCharacter, weapon: Weapon) -> Choice[FallCharacter]:
    others = [f for f in scene.members() if f is not attacker and not f.state.dead]
    options = [Option(f, f.id, f.name, "", out_of_reach(attacker, f, weapon)) for f in others]
    if not options:
        raise Refusal(f"{attacker.name} has nobody to attack. Add combatants with Ctrl+K.")
    allowed = [option.value for option in options if not option.forbidden] or others
    fit = [other for other in allowed if not other.beaten] or allowed
    usual = fit[0]
    if len(fit) > 1:
        blocker, wanted = follows_up_on(attacker), scene.usual_target(attacker)
        usual = min(fit, key=lambda other: (other.id != blocker, other is not wanted))
    title = f"Whom does {attacker.name} attack with {weapon.name.lower()}?"
    return Choice(title, tuple(options), usual.id, of_combatants=True)


def _pick_weapon(table: FallTable, attacker: FallCharacter) -> Weapon:
    weapons = attacker.weapons
    if not weapons:
        raise Refusal(f"{attacker.name} has no hand left to attack with.")
    if len(weapons) == 1:
        return weapons[0]
    usual = weapon_due(table, attacker) or min(
        weapons, key=lambda weapon: bool(cannot_attack(attacker, weapon))
    )
    return table.toggle("weapon", _weapon_toggle(weapons, usual))


@remembered
def _weapon_toggle(weapons: list[Weapon], usual: Weapon) -> Toggle[Weapon]:
    options = tuple(Option(weapon, weapon.name, weapon.name.lower()) for weapon in weapons)
    return Toggle("Weapon", options, usual.name, neutral=usual.name)


def _pick_kind(table: FallTable, weapon: Weapon) -> Kind:
    return table.toggle("blow", _BLOW) if len(kinds_of(weapon)) > 1 else "best"


@cache
def _facings(beast: bool) -> Toggle[Facing]:
    facings: tuple[Facing, ...] = ("front", "side", "rear") if beast else ("front", "rear")
    options = tuple(Option(facing, facing, facing) for facing in facings)
    return Toggle("From", options, "front", neutral="front")


class _Settings(NamedTuple):
    weapon: Weapon
    kind: Kind
    facing: Facing
    modifier: int
    ask_aim: bool


def _settings(table: FallTable, attacker: FallCharacter, foes: list[FallCharacter]) -> _Settings:
    weapon = _pick_weapon(table, attacker)
    return _Settings(
        weapon,
        _pick_kind(table, weapon),
        table.toggle("facing", _facings(any(foe.sheet.body != "human" for foe in foes))),
        offer_modifier(table),
        attacker.sheet.automatic and table.toggle("aim", _AIM),
    )


def attack(
    table: FallTable, attacker: FallCharacter, choice: Choice[FallCharacter] | None = None
) -> None:
    """`choice` is from `targets`, if the caller has already had to work that out."""
    # An automatic attack never stops after its target, so its settings are offered beside that.
    weapon = _settings(table, attacker, table.enemies_of(attacker)).weapon
    choice = choice or targets(table, attacker, weapon)
    if attacker.sheet.automatic:
        offer_early(table, attacker, weapon, choice)
    target = table.pick_target(attacker, choice)
    if target is None:
        turns.finish_turn(table, attacker)
        return
    # Some of them were for other targets.
    table.close_toggles()
    weapon, kind, facing, modifier, ask_aim = _settings(table, attacker, [target])
    offer_toggles(table, attacker.wielding(weapon, surroundings(table), target), *ATTACK)
    if reason := cannot_attack(attacker, weapon):
        table.insist(reason)
    elif weapon is not weapon_due(table, attacker) and not held_back(table, attacker, weapon):
        table.insist(f"It is not the turn of {attacker.name}’s {weapon.name.lower()}")
    if weapon.kind == "missile" and (empty := run_out(attacker, weapon.name)):
        table.insist(empty)
    attacker.fight.target = target.id
    target.fight.target = target.fight.target or attacker.id

    def declare() -> Strike:
        make_sure_of(table, attacker, weapon)
        area, aimed = aim(table, attacker, target, weapon, kind, facing, ask=ask_aim)
        return Strike(attacker, target, weapon, area, aimed, kind, modifier)

    if weapon.kind != "missile":
        come_to_blows(attacker, target)
        strike = declare()
        exchange(table, strike, table.choose(target, "defence", defences(table, strike)))
        return
    hindrances = missiles.hindrances(table, target, rear=facing == "rear")
    feet = missiles.ask_range(table, attacker, target, weapon)
    missiles.shoot(table, declare(), feet, hindrances)
    take_shot(table, attacker, weapon.name)
