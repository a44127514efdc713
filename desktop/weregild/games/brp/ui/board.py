"""This game's keys and cues."""

from collections.abc import Callable
from dataclasses import replace

from weregild.core.commands.using import UseTrait
from weregild.core.dice import DiceText
from weregild.core.episodes.using import use_rules
from weregild.core.state.model import Model, Name
from weregild.core.state.scene import Scene
from weregild.games.brp.rules import movement
from weregild.games.brp.rules.character import BrpCharacter
from weregild.games.brp.rules.combat import initiative, mastery
from weregild.games.brp.rules.combat.flight import engaged_with
from weregild.games.brp.rules.commands import care, combat
from weregild.games.brp.rules.commands.grappling import Grapple
from weregild.games.brp.rules.commands.riding import Mount
from weregild.games.brp.rules.grappling import holds
from weregild.games.brp.rules.records import Armour, BrpSheet, Count, Score, Skill, Weapon
from weregild.games.brp.rules.rulebook import Rulebook
from weregild.games.brp.ui import dialogs
from weregild.games.brp.ui.field import BrpField
from weregild.games.brp.ui.hazards import hazard
from weregild.ui.board.verbs import FLEE, SHARED, SQUAD, Anywhere, Both, Verb, doing, to_each
from weregild.ui.endeavours.parts import LONG_TASK
from weregild.ui.game_parts import BoardParts, Cue, open_wounds
from weregild.ui.session import Session
from weregild.ui.widgets.forms import Ask, Values


def _declaring(scene: Scene[BrpCharacter]) -> Cue:
    hint = "Note anyone’s intent or called shot, or skip straight to initiative."
    masters = [f for f in scene.members() if not f.barred("attack") and not f.fight.intent]
    if named := ", ".join(f.name for f in masters if mastery.most_attacks(f) > 1):
        hint = f"Several attacks must be declared now, by: {named}."
    if waiting := initiative.undeclared(scene):
        order = Rulebook.of(scene.world).switches.declaration.replace(
            "sides take turns", "in this order"
        )
        hint = f"To declare, {order}: {', '.join(character.name for character in waiting)}."
    keys = [("N", "Roll initiative"), ("I", "Declare for the selected")]
    keys += [("Shift+B", "Ambush")] * (scene.round == 1)
    return f"Round {scene.round}: declarations", hint, keys


def _cue(scene: Scene[BrpCharacter]) -> Cue:
    turn = scene.encounter.turn
    if turn is None:
        return _declaring(scene)
    character = scene.character(turn.who)
    using = [("L", "Cast or use")] * bool(use_rules(scene.game).usable(character))
    if turn.phase == "move":
        return (
            f"{character.name} moves",
            f"{turn.why} · {movement.describe(character).text}",
            (
                ("N", "Done"),
                ("R", "Roll a skill"),
                ("Shift+H", "First Aid"),
                ("E", "Engage"),
                *using,
            ),
        )
    victim = holds.victim_of(scene, character)
    wrestling = "Escape" if character.fight.holds else "Work the hold" if victim else ""
    keys = [("Shift+W", wrestling)] * bool(wrestling) + [("A", "Attack"), ("M", "Missed")]
    keys = [("L", character.fight.intent), *keys] if character.fight.spell else keys + using
    keys += [("U", "Stand up")] * character.prone
    keys += [("G", "Pick up")] * any(w.state == "dropped" for w in character.sheet.weapons)
    keys += [("X", "Change weapon"), ("Y", "Delay"), ("N", "Let go" if victim else "Pass")]
    declared = f"Declared: {character.fight.intent} · " * bool(character.fight.intent)
    heading = f"{character.name}’s {f'{turn.note} attack' if turn.note else 'turn'}"
    return heading, f"{declared}Initiative {turn.why}", keys


def _here(ask: Callable[[Session, str, str], object]) -> Callable[[Session, str], object]:
    return lambda session, who: ask(session, who, session.where)


def _flee(session: Session, who: str) -> None:
    """With nobody engaged there is nothing to ask, so it can be done in the middle of an action."""
    scene = session.scene
    runners = [scene.character(one) for one in session.selection]
    if scene.running and any(one.present and engaged_with(scene, one) for one in runners):
        to_each(combat.Flee)(session, who)
    else:
        FLEE.run(session, who)


class _Figures(Model):
    name: Name
    hit_points: Score
    skill: Count
    damage: DiceText
    armour: DiceText
    DEX: Score


def _improvise(session: Session, values: Values) -> BrpSheet:
    """The one skill serves to attack and parry, and half of it to dodge."""
    given = _Figures.model_validate(
        {k: v for k, v in values.items() if k != "count"} | {"armour": values["armour"] or "0"}
    )
    weapon = Weapon(
        name="Weapon", attack=given.skill, parry=given.skill, damage=given.damage, bonus="none"
    )
    nimble = Skill(chance=given.skill // 2, category="Agility")
    sheet = BrpSheet(
        name=given.name,
        kind="foe",
        automatic=True,
        description="Improvised",
        max_hit_points=given.hit_points,
        weapons=(weapon,),
        armour=() if given.armour == "0" else (Armour(name="Armour", points=given.armour),),
        skills={"Dodge": nimble, "Acrobatics": nimble},
    )
    return sheet.but(attributes=sheet.attributes.but({"DEX": given.DEX}))


PARTS = BoardParts(
    verbs=(
        Verb("Attack", "A", "act", doing(combat.Attack), "actor"),
        Verb("The attack missed", "M", "act", doing(combat.Miss), "actor"),
        Both("Use a spell, power or item", "L", "act", doing(UseTrait), "actor"),
        Verb("Use one out of turn", "Shift+L", "act", doing(UseTrait)),
        Verb("Attack out of turn", "Shift+A", "act", doing(combat.Attack)),
        Verb("Strike a helpless enemy", "K", "act", doing(combat.StrikeHelpless), "actor"),
        Verb("Grapple, work a hold or escape", "Shift+W", "act", doing(Grapple), "actor"),
        Both("Damage", "D", "act", to_each(care.Damage)),
        Both("Heal", "H", "act", to_each(care.Heal)),
        Both("First Aid or Healing", "Shift+H", "act", doing(care.Tend, ask=True)),
        Anywhere("Wounds…", "W", "act", open_wounds),
        Both("Hazard: fall, fire, drowning, acid, poison, disease…", "Z", "act", _here(hazard)),
        Both("Roll a skill…", "R", "act", _here(dialogs.roll)),
        Both("Resistance Table…", "Shift+R", "act", _here(dialogs.resist)),
        Verb("Declare intent, a called shot or several attacks…", "I", "act", dialogs.declare),
        Verb("Engage a foe", "E", "act", doing(combat.Engage)),
        Verb("Change weapon", "X", "act", doing(combat.ChangeWeapon)),
        Verb("Mount or dismount", "Shift+M", "act", doing(Mount)),
        Verb("Stand up", "U", "act", doing(combat.StandUp)),
        Verb("Pick up a weapon", "G", "act", doing(combat.PickUp)),
        Verb(
            "Position: cover, narrow place, mounted, prone, other hand…",
            "P",
            "act",
            dialogs.position,
        ),
        Verb("Ambush…", "Shift+B", "fight", dialogs.ambush, "nobody"),
        SQUAD,
        *(replace(verb, run=_flee) if verb is FLEE else verb for verb in SHARED),
    ),
    episodes=LONG_TASK,
    field=lambda _: BrpField(),
    cue=_cue,
    damage=lambda who: care.Damage(who=who, ask=False),
    roll=dialogs.roll,
    improvised=(
        Ask("hit_points", "Hit points", 12, number=True),
        Ask("skill", "Attack and parry", 40, number=True),
        Ask("damage", "Damage", "1D6+1"),
        Ask("armour", "Armour", "", "Points or dice; blank for none"),
        Ask("DEX", "DEX", 10, number=True),
    ),
    improvise=_improvise,
)
