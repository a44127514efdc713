"""Who is engaged with whom, and a parting blow, for which the book has no rule."""

from weregild.core.asking.questions import Choice, Option
from weregild.core.state.scene import Scene
from weregild.games.brp.rules.character import BrpCharacter, BrpTable
from weregild.games.brp.rules.combat import toggles
from weregild.games.brp.rules.combat.attack import Terms, strike


def engaged_with(scene: Scene[BrpCharacter], character: BrpCharacter) -> list[BrpCharacter]:
    """The enemies who are hand to hand with this combatant, whichever of them chose it."""
    faced = None if character.in_hand.ranged else character.fight.target
    return [
        enemy
        for enemy in scene.enemies_of(character)
        if not (enemy.beaten or enemy.in_hand.ranged or enemy.holds_back)
        and (enemy.fight.target == character.id or enemy.id == faced)
    ]


def parting_blows(table: BrpTable, runner: BrpCharacter) -> None:
    """Each is a ruling, and costs its striker no turn."""
    struck: list[BrpCharacter] = []
    while not runner.beaten:
        able = [e for e in engaged_with(table, runner) if not (e in struck or e.barred("attack"))]
        if not able:
            return
        options: list[Option[BrpCharacter | None]] = [Option(e, e.id, e.name) for e in able]
        options.append(Option(None, "none", "Nobody else" if struck else "Nobody"))
        choice = Choice(
            f"Who strikes a parting blow at {runner.name}?",
            tuple(options),
            "none",
            f"Engaged: {', '.join(e.name for e in able)}. The book has no rule, so it is a ruling",
            of_combatants=True,
        )
        if not (enemy := table.choose(None, "parting blow", choice)):
            return
        struck.append(enemy)
        table.log("parting_blow", enemy, runner)
        terms = Terms(toggles.free_modifier(table), parting=len(struck))
        strike(table, enemy, runner, enemy.in_hand, terms)
