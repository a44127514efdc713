"""A blow in close combat: the defence, and the parry, block or wound that comes of it."""

from dataclasses import dataclass
from itertools import product
from typing import Literal

from weregild.core.asking.questions import Choice, Option
from weregild.core.memo import altered, remembered
from weregild.core.numbers import Number, minus
from weregild.core.traits.amounts import surroundings
from weregild.core.traits.changes import Changes, Occasion, changes_in_play, offer_toggles
from weregild.core.traits.steps import react_to_blow
from weregild.games.fall.rules.character import (
    ATTACK,
    DEFENCE,
    FallCharacter,
    FallScene,
    FallTable,
)
from weregild.games.fall.rules.combat.aiming import ArmourEffect, Kind, bite, edges, with_area
from weregild.games.fall.rules.combat.limits import cannot_defend, presses_on
from weregild.games.fall.rules.combat.order import (
    make_sure_of,
    offer_counterattack,
    offer_follow_up,
)
from weregild.games.fall.rules.dice import Feat, Ladder
from weregild.games.fall.rules.feats import attempt, less, plain_feat
from weregild.games.fall.rules.hands import DODGING
from weregild.games.fall.rules.harm.wounds import wound
from weregild.games.fall.rules.records import SEVERITIES, Stroke, Weapon
from weregild.games.fall.rules.rulebook import Rulebook

_VERBS = {"slash": "slashes", "pierce": "thrusts", "crush": "strikes", "barge": "barges"}
_UNDEFENDED = Number.of(0, "no defence")


@dataclass
class Strike:
    """An attack as it is declared, against the armour that is there before it lands."""

    attacker: FallCharacter
    target: FallCharacter
    weapon: Weapon
    area: str
    aimed: bool = True
    kind: Kind = "best"
    modifier: int = 0

    def __post_init__(self) -> None:
        weapon, kind, target, area = self.weapon, self.kind, self.target, self.area
        self._bite = self._dodged = bite(weapon, kind, target, area)
        if weapon.if_dodged and (lesser := self.attacker.rules.weapon(weapon.if_dodged)):
            self._dodged = bite(lesser, kind, target, area)

    def bite(self, defence: Weapon | None = None) -> ArmourEffect:
        return self._dodged if defence is DODGING else self._bite

    def words(self, scene: FallScene, defence: Weapon | None = None) -> tuple[str, ...]:
        return (f"source:{self.bite(defence).damage_type}", *surroundings(scene))

    def occasion(self, scene: FallScene, defence: Weapon | None = None) -> Occasion:
        return self.attacker.wielding(self.weapon, self.words(scene, defence), self.target)

    def level(self, against: Number, changes: Changes, defence: Weapon | None = None) -> Number:
        level = less(against, self.attacker.attack_skill(self.weapon, changes))
        rules, found = self.attacker.rules, self.bite(defence)
        level = with_area(level, rules, self.area, found, aimed=self.aimed)
        return level.plus(self.modifier, "by the GM")

    def land(self, table: FallTable, outcome: str, defence: Weapon | None = None) -> None:
        attacker = self.attacker
        blocked = outcome == "block" and defence is not None
        stroke = Stroke(self.weapon.name, self.target.id, blocked, outcome in SEVERITIES)
        attacker.fight.strokes += (stroke,)
        for severity in SEVERITIES:
            if severity == outcome and table.rolls_aftermath:
                cause = f"{attacker.name}’s {self.weapon.name.lower()}"
                damage_type = self.bite(defence).damage_type
                wound(
                    table,
                    self.target,
                    self.area,
                    damage_type,
                    severity,
                    cause,
                    secret=attacker.fight.hidden,
                )
        if presses_on(attacker) and self.target.present:
            offer_follow_up(table, attacker)


@remembered
def blow_ladder(rules: Rulebook, level: int, otherwise: Literal["parry", "miss"]) -> Ladder:
    """Only what could have been parried can be blocked."""
    serious = level + rules.constants.serious_above
    levels = {"mortal": level + rules.mortal_above, "serious": serious, "minor": level}
    if otherwise == "parry":
        levels["block"] = level - rules.constants.block_below
    return Ladder.of(rules, levels, otherwise)


def offer_early(
    table: FallTable, attacker: FallCharacter, weapon: Weapon, targets: Choice[FallCharacter]
) -> None:
    """The toggles of an automatic attack, against each target who may not be asked anything."""
    # Which damage type it will be depends on the armour where it falls.
    sources = [(f"source:{name}", *surroundings(table)) for name, _ in edges(weapon, "best")]
    reached = [option.value for option in targets.options if not option.forbidden]
    for target, words in product(reached, sources):
        offer_toggles(table, attacker.wielding(weapon, words, target), *ATTACK)
        if weapon.kind != "missile" and (target.sheet.automatic or target is targets.usual.value):
            for defence in (*target.weapons, DODGING):
                offer_toggles(table, target.defending(defence, words, attacker), *DEFENCE)


def defences(table: FallTable, strike: Strike) -> Choice[Weapon | None]:
    defender = strike.target
    options: list[Option[Weapon | None]] = []
    worth: dict[str, float] = {}
    # The attacker's share of the level is the same for all that meet the same edge.
    undefended: dict[ArmourEffect, int] = {}
    for weapon in (*defender.weapons, DODGING):
        occasion = defender.defending(weapon, strike.words(table, weapon), strike.attacker)
        level = defender.defence_skill(weapon, offer_toggles(table, occasion, *DEFENCE)).value
        if (edge := strike.bite(weapon)) not in undefended:
            changes = offer_toggles(table, strike.occasion(table, weapon), *ATTACK)
            undefended[edge] = strike.level(_UNDEFENDED, changes, weapon).value
        level += undefended[edge]
        open_roll = defender.owes_roll(weapon)
        detail = f"Feat level {minus(level)}" + (f" or {minus(level + 1)}" if open_roll else "")
        reason = cannot_defend(defender, weapon, strike.attacker)
        options.append(Option(weapon, weapon.name, weapon.name, detail, reason))
        if not reason:
            worth[weapon.name] = level + defender.rating(weapon).chance if open_roll else level
    # The rules have no figure for someone who cannot defend, so this one is ours.
    able = f"{defender.name} can defend" * bool(worth)
    detail = "A skill of 0, by house rule"
    options.append(Option(None, "none", "No defence", detail=detail, forbidden=able))
    title = f"How does {defender.name} defend the {strike.area}?"
    usual = max(worth, key=lambda name: worth[name], default="none")
    return Choice(title, tuple(options), usual, "A higher level is harder for the attacker")


def exchange(table: FallTable, strike: Strike, defence: Weapon | None) -> str:
    attacker, defender, rules = strike.attacker, strike.target, strike.attacker.rules
    against = _UNDEFENDED
    if defence:
        make_sure_of(table, defender, defence)
        defender.defend_with(defence)
        guard = defender.defending(defence, strike.words(table, defence), attacker)
        against = defender.defence_skill(defence, changes_in_play(table, guard, *DEFENCE))
    occasion = strike.occasion(table, defence)
    level = strike.level(against, changes_in_play(table, occasion, *ATTACK), defence)
    how = "barge" if strike.weapon.kind == "shield" else strike.bite(defence).damage_type
    doing = f"{_VERBS[how]} at {defender.name}’s {strike.area}"
    feat = Feat(doing, level, blow_ladder(rules, level.value, "parry"))
    rolled = attempt(table, attacker, "attack", feat)
    outcome = rolled.outcome
    table.log("blow", attacker, defender, how=how, area=strike.area, roll=rolled)
    strike.land(table, outcome, defence)
    if outcome not in SEVERITIES:
        if defence is None:
            table.log("no_harm", attacker, defender)
        elif outcome == "parry":
            parry(table, attacker, defender, defence)
        else:
            _block(table, strike, defence)
    react_to_blow(table, occasion, hit=outcome in SEVERITIES)
    return outcome


def parry(
    table: FallTable,
    attacker: FallCharacter,
    defender: FallCharacter,
    defence: Weapon | None = None,
) -> None:
    attacker.fight.checked = attacker.fight.checked or "off balance"
    table.log("parries", attacker, defender, dodged=defence is DODGING)
    defender.fight.target = attacker.id
    offer_counterattack(table, defender, attacker)


def _block(table: FallTable, strike: Strike, defence: Weapon) -> None:
    attacker, defender = strike.attacker, strike.target
    defender.fight.checked = "driven back"
    table.log("blocks", attacker, defender, dodged=defence is DODGING)
    offer_follow_up(table, attacker)
    if defence.strength is None or strike.weapon.damage_rating is None or not table.rolls_aftermath:
        return
    item = defence.name.lower()
    level = Number.of(defence.strength, "strength")
    level = level.plus(-strike.weapon.damage_rating, "damage rating")
    feat = plain_feat(attacker, f"tries to break the {item}", level, ("breaks", "holds"))
    rolled = attempt(table, attacker, "break", altered(feat, optional=True))
    if rolled.outcome == "breaks":
        defender.set_state(defence, "broken")
        table.log("item_breaks", attacker, defender, item=defence.name, roll=rolled)
    else:
        table.log("item_holds", attacker, defender, item=defence.name, roll=rolled)
