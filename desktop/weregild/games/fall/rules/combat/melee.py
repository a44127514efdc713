"""A blow in close combat: the defence, and the parry, block or wound that comes of it."""

from collections.abc import Callable
from dataclasses import replace

from weregild.core.asking.questions import Choice, Option
from weregild.core.memo import quick_value
from weregild.core.numbers import Number, minus
from weregild.core.traits.amounts import surroundings
from weregild.core.traits.changes import Changes, Occasion, changes_in_play, offer_toggles
from weregild.core.traits.steps import react_to_blow
from weregild.games.fall.rules.character import (
    ATTACK,
    DEFENCE,
    DODGING,
    FallCharacter,
    FallScene,
    FallTable,
)
from weregild.games.fall.rules.combat.aiming import ArmourEffect, Kind, bite, with_area
from weregild.games.fall.rules.combat.limits import cannot_defend, presses_on
from weregild.games.fall.rules.combat.order import (
    make_sure_of,
    offer_counterattack,
    offer_follow_up,
)
from weregild.games.fall.rules.dice import Feat, Ladder
from weregild.games.fall.rules.feats import attempt, less, plain_feat
from weregild.games.fall.rules.harm.wounds import wound
from weregild.games.fall.rules.records import SEVERITIES, Stroke, Weapon
from weregild.games.fall.rules.rulebook import Rulebook

_VERBS = {"slash": "slashes", "pierce": "thrusts", "crush": "strikes", "barge": "barges"}
# `offer_toggles` for a level that is only shown, and `changes_in_play` for one that is rolled.
Gather = Callable[..., Changes]


@quick_value
class Strike:
    """An attack as it is declared."""

    attacker: FallCharacter
    target: FallCharacter
    weapon: Weapon
    area: str
    aimed: bool = True
    kind: Kind = "best"
    modifier: int = 0

    def bite(self, defence: Weapon | None = None) -> ArmourEffect:
        lesser = defence is DODGING and self.attacker.rules.weapon(self.weapon.if_dodged)
        return bite(lesser or self.weapon, self.kind, self.target, self.area)

    def words(self, scene: FallScene, defence: Weapon | None = None) -> tuple[str, ...]:
        return _words(scene, self.bite(defence))

    def occasion(self, scene: FallScene, defence: Weapon | None = None) -> Occasion:
        return self.attacker.wielding(self.weapon, *self.words(scene, defence), foe=self.target)

    def level(
        self, table: FallTable, gather: Gather, against: Number, defence: Weapon | None = None
    ) -> Number:
        attacker, found = self.attacker, self.bite(defence)
        occasion = attacker.wielding(self.weapon, *_words(table, found), foe=self.target)
        level = less(against, attacker.attack_skill(self.weapon, gather(table, occasion, *ATTACK)))
        level = with_area(level, attacker.rules, self.area, found, aimed=self.aimed)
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


def _words(scene: FallScene, found: ArmourEffect) -> tuple[str, ...]:
    return (f"source:{found.damage_type}", *surroundings(scene))


def wound_levels(rules: Rulebook, level: int) -> dict[str, int]:
    serious = level + rules.constants.serious_above
    return {"mortal": level + rules.mortal_above, "serious": serious, "minor": level}


def _level(table: FallTable, gather: Gather, strike: Strike, defence: Weapon | None) -> Number:
    against = Number.of(0, "no defence")
    if defence:
        words = strike.words(table, defence)
        occasion = strike.target.defending(defence, *words, foe=strike.attacker)
        against = strike.target.defence_skill(defence, gather(table, occasion, *DEFENCE))
    return strike.level(table, gather, against, defence)


def offer_early(
    table: FallTable, attacker: FallCharacter, weapon: Weapon, targets: Choice[FallCharacter]
) -> None:
    """The toggles of an automatic attack, against each target who may not be asked anything."""
    for target in (option.value for option in targets.options if not option.forbidden):
        offer_toggles(table, attacker.wielding(weapon, *surroundings(table), foe=target), *ATTACK)
        if weapon.kind != "missile" and (target.sheet.automatic or target is targets.usual.value):
            for defence in (*target.weapons, DODGING):
                occasion = target.defending(defence, *surroundings(table), foe=attacker)
                offer_toggles(table, occasion, *DEFENCE)


def defences(table: FallTable, strike: Strike) -> Choice[Weapon | None]:
    defender = strike.target
    options: list[Option[Weapon | None]] = []
    worth: dict[str, float] = {}
    for weapon in (*defender.weapons, DODGING):
        level = _level(table, offer_toggles, strike, weapon).value
        open_roll = defender.owes_roll(weapon)
        detail = f"Feat level {minus(level)}{f' or {minus(level + 1)}' * open_roll}"
        reason = cannot_defend(defender, weapon, strike.attacker)
        options.append(Option(weapon, weapon.name, weapon.name, detail=detail, forbidden=reason))
        if not reason:
            worth[weapon.name] = level + open_roll * defender.rating(weapon).chance
    # The rules have no figure for someone who cannot defend, so this one is ours.
    able = f"{defender.name} can defend" * bool(worth)
    detail = "A skill of 0, by house rule"
    options.append(Option(None, "none", "No defence", detail=detail, forbidden=able))
    title = f"How does {defender.name} defend the {strike.area}?"
    usual = max(worth, key=lambda name: worth[name], default="none")
    return Choice(title, tuple(options), usual, "A higher level is harder for the attacker")


def exchange(table: FallTable, strike: Strike, defence: Weapon | None) -> str:
    attacker, defender, rules = strike.attacker, strike.target, strike.attacker.rules
    if defence:
        make_sure_of(table, defender, defence)
        defender.defend_with(defence)
    level = _level(table, changes_in_play, strike, defence)
    levels = {
        **wound_levels(rules, level.value),
        "block": level.value - rules.constants.block_below,
    }
    how = "barge" if strike.weapon.kind == "shield" else strike.bite(defence).damage_type
    doing = f"{_VERBS[how]} at {defender.name}’s {strike.area}"
    rolled = attempt(
        table, attacker, "attack", Feat(doing, level, Ladder.of(rules, levels, "parry"))
    )
    outcome = rolled.outcome
    table.log("blow", attacker, defender, how=how, area=strike.area, roll=rolled)
    # Taken now, since a wound ruins the armour that decided its damage type.
    occasion = strike.occasion(table, defence)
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
    rolled = attempt(table, attacker, "break", replace(feat, optional=True))
    if rolled.outcome == "breaks":
        defender.set_state(defence, "broken")
        table.log("item_breaks", attacker, defender, item=defence.name, roll=rolled)
    else:
        table.log("item_holds", attacker, defender, item=defence.name, roll=rolled)
