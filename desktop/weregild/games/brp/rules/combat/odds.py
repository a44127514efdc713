"""One blow, as its odds are counted."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from weregild.core.analysis.blows import Blow, BlowRules, weapon_named
from weregild.core.asking.questions import Choice
from weregild.core.commands.command import Command
from weregild.core.errors import Refusal
from weregild.core.state.scene import Scene
from weregild.core.text import Tone
from weregild.games.brp.rules.character import BrpCharacter, BrpTable
from weregild.games.brp.rules.checks import Level
from weregild.games.brp.rules.combat.attack import Terms, strike
from weregild.games.brp.rules.combat.defence import Defence
from weregild.games.brp.rules.commands.combat import Attack
from weregild.games.brp.rules.commands.grappling import Grapple
from weregild.games.brp.rules.harm.dying import DYING

# What an attack asks on the way to a wound. The rest is fumble tables and what follows a wound.
_BLOW_STEPS = frozenset(
    ("target", "sure", "saving roll", "attack", "defence", "parry", "dodge", "riposte",
     "riposte roll", "point", "damage", "damage bonus", "damage penalty", "armour", "Ride")
)  # fmt: skip
# These differ only in what follows a blow: a roll on a table, knockback, a jarred arm.
_ALIKE = {Level.FUMBLE: Level.FAILURE, Level.MISHAP: Level.FAILURE, Level.SPECIAL: Level.NORMAL}


class BrpBlows(BlowRules[BrpCharacter]):
    blow_outcomes: ClassVar[Mapping[str, Tone]] = {
        "unhurt": "muted",
        "minor": "warn",
        "major": "harm",
        "fatal": "harm",
    }

    def blow(self, table: BrpTable, blow: Blow) -> str:
        attacker, defender = table.character(blow.attacker), table.character(blow.defender)
        if blow.area:
            raise Refusal("This game has no target areas, so --area does not apply.")
        weapon = weapon_named(attacker, attacker.weapons, blow.weapon or attacker.in_hand.name)
        wanted = (blow.defence or "").casefold()
        if wanted not in ("", "dodge", "none"):
            guard = weapon_named(defender, defender.weapons, wanted)
            if guard.parry is None:
                raise Refusal(f"{defender.name} has no parry with the {guard.name.lower()}.")
            defender.take_up(guard)
            wanted = f"parry {guard.name}"

        def pick(choice: Choice[Defence]) -> Defence:
            option = choice.find(wanted) or choice.usual
            if option.forbidden:
                raise Refusal(f"That defence is not allowed: {option.forbidden}.")
            return option.value

        return strike(table, attacker, defender, weapon, Terms(pick_defence=pick))

    def is_striking(
        self, scene: Scene[BrpCharacter], command: Command, asked: Sequence[str]
    ) -> bool:
        return (
            isinstance(command, Attack)
            and not isinstance(command, Grapple)
            and scene.character(command.who).fight.aim not in ("disarm", "break")
            and asked[-1] in _BLOW_STEPS
            and "ally" not in asked
            # Once damage is rolled, these are against what follows: a fall, or catching fire.
            and not (asked[-1] == "saving roll" and "damage" in asked)
        )

    def harm_since(self, before: Scene[BrpCharacter], after: Scene[BrpCharacter]) -> str:
        for character in after.members():
            was, now = before.character(character.id).state, character.state
            if now.dead and not was.dead:
                return "fatal"
            if len(now.wounds) > len(was.wounds):
                return "fatal" if character.effect(DYING) else now.wounds[-1].severity
        return "unhurt"

    def alike(self, purpose: str, outcome: object) -> object:
        return _ALIKE.get(outcome, outcome) if isinstance(outcome, Level) else outcome


BLOWS = BrpBlows()
