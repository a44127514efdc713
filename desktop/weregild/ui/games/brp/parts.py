"""This game's keys, cues and small dialogs."""

from functools import partial
from typing import Any, Literal

from weregild.core.dice import DiceText
from weregild.core.records import Model, Name
from weregild.core.scene import Scene
from weregild.games.brp import actions, figures
from weregild.games.brp.fighter import BrpFighter
from weregild.games.brp.records import ATTRIBUTES, Armour, BrpSheet, Count, Score, Skill, Weapon
from weregild.ui.board.order import OrderField
from weregild.ui.board.verbs import SHARED, SQUAD, Verb, doing
from weregild.ui.games import Cue, GameParts
from weregild.ui.games.brp.sheet import BrpEditor
from weregild.ui.games.brp.wounds import BrpWounds
from weregild.ui.session import Session
from weregild.ui.widgets.forms import Ask, Form, Pick, Picker, matching

_INTENTS = {
    "Attack": False,
    "Defend": False,
    "Withdraw": False,
    "Cast a spell": False,
    "Move": True,
    "Help a comrade": True,
}
_NAMED_ROLLS = {"POW": "Luck", "INT": "Idea"}
_APART = "Not engaged: acts last, with no initiative"


def _cue(scene: Scene[BrpFighter]) -> Cue:
    turn = scene.encounter.turn
    if turn is None:
        hint = "Note anyone’s intent, or skip straight to initiative."
        return (
            f"Round {scene.round}: declarations",
            hint,
            (("N", "Roll initiative"), ("I", "Declare for the selected")),
        )
    fighter = scene.fighter(turn.who)
    if turn.phase == "move":
        return (
            f"{fighter.name} moves",
            turn.why,
            (("N", "Done"), ("R", "Roll a skill"), ("E", "Engage")),
        )
    keys = [("A", "Attack"), ("M", "Missed")]
    keys += [("U", "Stand up")] * fighter.prone
    keys += [("G", "Pick up")] * any(w.state == "dropped" for w in fighter.sheet.weapons)
    keys += [("X", "Change weapon"), ("Y", "Delay"), ("N", "Pass")]
    declared = f"Declared: {fighter.place.intent} · " * bool(fighter.place.intent)
    return f"{fighter.name}’s turn", f"{declared}Initiative {turn.why}", keys


def _roll(session: Session, who: str, encounter: str) -> None:
    fighter: BrpFighter = session.campaign.scene(encounter).fighter(who)

    def pick(label: str, kind: Literal["skill", "attribute", "attack", "parry"], name: str) -> Pick:
        command = actions.RollSkill(who=who, kind=kind, name=name)
        chance = actions.lone_chance(fighter, kind, name)
        return Pick(label, f"{chance.value}%", partial(session.do, command, encounter))

    picks = [pick(name, "skill", name) for name in figures.skills(fighter.rules, fighter.sheet)]
    picks += [pick(f"{key} × 5", "attribute", key) for key in ATTRIBUTES]
    picks += [pick(label, "attribute", key) for key, label in _NAMED_ROLLS.items()]
    for weapon in fighter.weapons:
        picks.append(pick(f"{weapon.name} attack", "attack", weapon.name))
        if weapon.parry is not None:
            picks.append(pick(f"{weapon.name} parry", "parry", weapon.name))
    Picker(session.host, f"What does {fighter.name} roll?", partial(matching, picks=picks))


def _declare(session: Session, who: str) -> None:
    def pick(label: str, intent: str, apart: bool) -> Pick:
        command = actions.Declare(who=who, intent=intent, apart=apart)
        return Pick(label, _APART * apart, partial(session.do, command))

    usual = [pick(intent, intent, apart) for intent, apart in _INTENTS.items()]
    usual.append(pick("Nothing declared", "", False))

    def search(text: str) -> list[Pick]:
        own = [pick(f"“{text}”", text, apart) for apart in (False, True) if text]
        return matching(text, usual) + own

    Picker(session.host, f"What will {session.scene.fighter(who).name} do this round?", search)


def _correct(session: Session, who: str) -> None:
    fighter: BrpFighter = session.scene.fighter(who)
    asks = (
        Ask("parries", "Parries made", fighter.place.parries, number=True),
        Ask("dodges", "Dodges made", fighter.place.dodges, number=True),
        Ask("prone", "Prone", fighter.prone),
    )

    def correct(values: dict[str, Any]) -> None:
        session.submit(actions.CorrectPlace(who=who, **values))

    Form(session.host, f"{fighter.name}, this round", asks, "Correct", correct)


class _Figures(Model):
    name: Name
    hit_points: Score
    skill: Count
    damage: DiceText
    armour: DiceText
    DEX: Score


def _improvise(session: Session, values: dict[str, Any]) -> BrpSheet:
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


PARTS = GameParts(
    verbs=(
        Verb("Attack", "A", "act", doing(actions.Attack), "actor"),
        Verb("The attack missed", "M", "act", doing(actions.Miss), "actor"),
        Verb("Attack out of turn", "Shift+A", "act", doing(actions.Attack)),
        Verb("Damage", "D", "act", doing(actions.Damage)),
        Verb("Heal", "H", "act", doing(actions.Heal)),
        Verb("Wounds…", "W", "act", BrpWounds),
        Verb(
            "Roll a skill…", "R", "act", lambda session, who: _roll(session, who, session.encounter)
        ),
        Verb("Declare intent…", "I", "act", _declare),
        Verb("Engage a foe", "E", "act", doing(actions.Engage)),
        Verb("Change weapon", "X", "act", doing(actions.ChangeWeapon)),
        Verb("Stand up", "U", "act", doing(actions.StandUp)),
        Verb("Pick up a weapon", "G", "act", doing(actions.PickUp)),
        Verb("Correct parries, dodges, prone…", "P", "act", _correct),
        SQUAD,
        *SHARED,
    ),
    field=lambda _: OrderField("Init", "Hit points", "Attack / parry now"),
    cue=_cue,
    damage=lambda who: actions.Damage(who=who, ask=False),
    roll=_roll,
    wounds=BrpWounds,
    sheet_editor=BrpEditor,
    improvised=(
        Ask("hit_points", "Hit points", 12, number=True),
        Ask("skill", "Attack and parry", 40, number=True),
        Ask("damage", "Damage", "1D6+1"),
        Ask("armour", "Armour", "", "Points or dice; blank for none"),
        Ask("DEX", "DEX", 10, number=True),
    ),
    improvise=_improvise,
)
