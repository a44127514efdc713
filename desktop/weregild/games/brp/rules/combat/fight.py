"""Who acts when, and what follows as time passes in a fight."""

from weregild.core.dice import parse_dice
from weregild.core.episodes import mounts
from weregild.core.episodes.fight_rules import FightRules
from weregild.core.state.effects import Effect
from weregild.core.state.records import Sheet
from weregild.core.state.scene import Scene
from weregild.core.traits.pools import pools_of
from weregild.games.brp.rules import figures
from weregild.games.brp.rules.character import BrpCharacter, BrpTable
from weregild.games.brp.rules.clocks import falls_due
from weregild.games.brp.rules.combat import initiative
from weregild.games.brp.rules.grappling import holds
from weregild.games.brp.rules.harm import collapse
from weregild.games.brp.rules.magic import lasting
from weregild.games.brp.rules.powers.hooks import between_rounds
from weregild.games.brp.rules.records import Attribute, BrpSheet
from weregild.games.brp.rules.rulebook import Rulebook


class BrpFight(FightRules[BrpCharacter]):
    mounts_fight = True

    def from_template(self, table: BrpTable, template: Sheet) -> BrpSheet:
        assert isinstance(template, BrpSheet)
        scores = {
            attribute: table.secret_total(attribute, parse_dice(dice))
            for attribute, dice in template.dice.items()
        }
        # An individual is never rolled too weak or clumsy for the weapons of its kind.
        for weapon in template.weapons:
            needs: dict[Attribute, int] = {"STR": weapon.STR, "DEX": weapon.DEX}
            for key in needs.keys() & scores.keys():
                scores[key] = max(scores[key], min(needs[key], template.attributes[key]))
        return figures.with_attributes(Rulebook.of(table.world), template, scores).but(dice={})

    def open_phase(self, table: BrpTable) -> bool:
        if table.encounter.phase == "declare":
            for character in table.members():
                _begin_round(character)
                affected = character.sheet.traits or character.state.effects
                if affected and table.round > 1 and character.present:
                    between_rounds(table, character)
                if character.state.wounds and character.present:
                    collapse.face_round(table, character)
        elif table.encounter.phase == "initiative":
            initiative.roll_initiative(table)
        elif table.encounter.phase == "move":
            lasting.last_step(table)
        return table.encounter.phase == "declare"

    def arrive(self, table: BrpTable, character: BrpCharacter) -> None:
        initiative.arrive(table, character)
        collapse.join_fight(table, character)

    def resume(self, table: BrpTable) -> None:
        for character in table.members():
            if character.present:
                collapse.join_fight(table, character)

    def untangle(self, table: BrpTable) -> None:
        for character in table.members():
            if character.fight.holds:
                holds.loosen(table, character)
            riding = character.fight.mounted and character.astride
            if riding and (character.prone or not mounts.can_ride(table, character)):
                character.fight.mounted = False
                if table.running and not character.state.dead:
                    table.log("on_foot", character)

    def next_up(self, scene: Scene[BrpCharacter]) -> BrpCharacter | None:
        declaring = scene.running and scene.encounter.phase == "declare"
        return next(iter(initiative.undeclared(scene)), None) if declaring else None

    def falls_due(self, table: BrpTable, character: BrpCharacter, effect: Effect) -> None:
        falls_due(table, character, effect)

    def gauges(self, character: BrpCharacter) -> dict[str, int]:
        casts = any(pool.key == "power" for pool in pools_of(character))
        return {
            "health": character.health.now,
            **({"power": character.points_in("power")} if casts else {}),
            "fate": character.sheet.fate_points,
        }


def _begin_round(character: BrpCharacter) -> None:
    fight = character.fight
    fight.parries = fight.dodges = fight.attacks_made = 0
    fight.beset_by = ()
    # What was declared before the fight began holds for its first round.
    if not fight.intent:
        fight.apart, fight.aim, fight.attacks_declared = False, "", 1
        fight.spell = None
    if character.present and character.state.mending:
        character.state.strenuous = True


FIGHT = BrpFight()
