"""This game's keys, cues and small dialogs."""

from collections.abc import Callable
from functools import partial
from typing import Any

from weregild.core.commands.using import UseTrait
from weregild.core.episodes.using import use_rules
from weregild.core.errors import Refusal
from weregild.core.text import natural_order
from weregild.games.fall.rules.character import FALLEN, FallCharacter, FallScene
from weregild.games.fall.rules.combat import distance
from weregild.games.fall.rules.combat.attack import weapon_due
from weregild.games.fall.rules.combat.limits import follows_up_on, presses_on
from weregild.games.fall.rules.commands import care, combat
from weregild.games.fall.rules.feats import rating_of
from weregild.games.fall.rules.gear import new_piece, read_sheet
from weregild.games.fall.rules.records import ATTRIBUTES, FallSheet
from weregild.games.fall.rules.rulebook import Rulebook
from weregild.games.fall.rules.skills import DODGE, particulars
from weregild.games.fall.ui.weapon_rows import WeaponRows
from weregild.ui.board.verbs import SHARED, Anywhere, Both, Verb, doing, for_all, to_each
from weregild.ui.endeavours.parts import LONG_TASK
from weregild.ui.game_parts import BoardParts, Cue, open_wounds
from weregild.ui.session import Session
from weregild.ui.widgets.forms import Ask, Form, Pick, Picker, Values, matching

_DISTANCE = ("G", "Distance")


def _cue(scene: FallScene) -> Cue:
    turn = scene.encounter.turn
    if turn is None:
        keys = [("N", "Skill rolls"), _DISTANCE, ("E", "Engage"), ("X", "Change weapon")]
        hint = "Reach counts once you give a distance or a range. Weapons can be changed now."
        if far := distance.yet_to_close(scene):
            keys[1:1] = [("Shift+Z", "All close in"), ("Z", "Close in")]
            names = ", ".join(character.name for character in far[:4])
            hint = f"With nobody in reach: {names}{f' and {len(far) - 4} more' * (len(far) > 4)}"
        return f"Round {scene.round}: movement", hint, keys
    character = scene.character(turn.who)
    weapon = weapon_due(scene, character)
    spare = [("U", "Get up")] * bool(character.effect(FALLEN))
    spare += [("X", "Change weapon")] * bool(combat.spare_weapons(character))
    spare += [("L", "Use")] * bool(use_rules(scene.game).usable(character))
    if distance.stands_off(scene, character) and (near := distance.nearest_apart(scene, character)):
        return (
            f"{character.name} has nobody in reach",
            f"{near.name} is {character.feet_from(near)} ft away",
            [("Z", "Close in"), ("Shift+Z", "All close in"), *spare, _DISTANCE, ("N", "Stay")],
        )
    hints = [f"Initiative {turn.why}"]
    other = follows_up_on(character) or presses_on(character)
    if other and other in scene.encounter.members and scene.character(other).present:
        hints.append(f"may follow up on {scene.character(other).name}")
    elif character.fight.strokes:
        hints.append("a second attack, at another opponent")
    if weapon and weapon.defence is not None:
        hints.append("if it attacks, it cannot defend this round")
    keys = [("A", "Attack"), ("M", "Missed" if weapon and weapon.kind == "missile" else "Parried")]
    keys += [*spare, _DISTANCE, ("N", "Hold it back")]
    return f"{character.name}’s {turn.note.lower()}", " · ".join(hints), keys


def _pick_ability(
    session: Session,
    character: FallCharacter,
    hint: str,
    take: Callable[[str], object],
    first: str = "",
) -> None:
    own = (skill.name for skill in character.sheet.skills)
    names = (
        first,
        *map(str.capitalize, ATTRIBUTES),
        *own,
        *sorted(particulars(character.rules), key=natural_order),
    )
    picks = [
        Pick(name, str(rating_of(character, name)), partial(take, name))
        for name in dict.fromkeys(filter(None, names))
    ]
    Picker(session.host, hint, partial(matching, picks=picks))


def _roll(session: Session, who: str, encounter: str) -> None:
    scene: FallScene = session.campaign.scene(encounter)
    character = scene.character(who)
    lasting = (
        key for key, s in scene.world.sheets().items() if s.kind != "template" and not s.home
    )
    others = [f for f in scene.members() or map(scene.character, lasting) if f is not character]

    def against(name: str) -> None:
        def roll(**fields: Any) -> None:
            session.do(combat.RollFeat(who=who, name=name, **fields), encounter)

        def contest(other: FallCharacter) -> None:
            hint = f"What does {other.name} oppose it with?"
            _pick_ability(
                session, other, hint, lambda s: roll(opponent=other.id, opposed_by=s), name
            )

        guide = {row.level: row.name for row in character.rules.difficulties.rows}
        levels = {
            n: Pick(f"Difficulty {n}", guide.get(n, ""), partial(roll, difficulty=n))
            for n in range(41)
        }
        picks = [levels[n] for n in guide if n in levels]
        picks += [Pick(f"Contest with {f.name}", "", partial(contest, f)) for f in others]

        def search(text: str) -> list[Pick]:
            typed = [pick for n, pick in levels.items() if str(n) == text]
            return typed or matching(text, picks)

        Picker(session.host, f"{name}: type a difficulty, or name an opponent", search)

    _pick_ability(session, character, f"What does {character.name} try?", against)


def _distance(session: Session, who: str) -> None:
    scene: FallScene = session.scene
    character = scene.character(who)
    facing = scene.usual_target(character)
    # Each choice is the other party, if only one, and whether it is for the whole side.
    others: dict[tuple[str | None, bool], str] = {
        **{(enemy.id, False): enemy.name for enemy in scene.enemies_of(character)},
        (None, False): "Every enemy",
        (None, True): "Side to side: everyone from every enemy",
    }
    feet = character.feet_from(facing) if facing else None
    asks = (
        Ask("feet", "Feet", feet, "Blank leaves reach out of it", number=True),
        Ask("other", "From", (facing.id if facing else None, False), choices=others),
    )

    def give(values: Values) -> None:
        other, side = values["other"]
        session.submit(combat.SetGap(who=who, feet=values["feet"], other=other, whole_side=side))

    Form(session.host, f"How far is {character.name}?", asks, "Set", give)


def _improvise(session: Session, values: Values) -> FallSheet:
    rules = Rulebook.of(session.campaign.world)
    weapons = []
    for field in ("weapon", "second"):
        if name := values[field].strip():
            known = rules.weapon(name)
            if known is None:
                near = [
                    w.name
                    for w in (*rules.weapons.rows, *rules.missiles.rows)
                    if name.casefold() in w.name.casefold()
                ]
                advice = (
                    f"There is: {', '.join(near)}" if near else "Make it up on the sheet afterwards"
                )
                raise Refusal(f"No weapon in the tables is called “{name[:40]}”. {advice}.")
            weapons.append({"name": known.name, "skill": values[f"{field}_skill"]})
    armour = [new_piece(rules, text) for text in values["armour"].split(";") if text.strip()]
    if unknown := [p.name for p in armour if not (p.slash or p.crush or p.pierce)]:
        listed = ", ".join(material.name.lower() for material in rules.materials.rows)
        raise Refusal(f"What is the {unknown[0].lower()} made of? Name one of: {listed}.")
    entry = {"name": values["name"], "kind": "foe", "automatic": True, "description": "Improvised"}
    skills = {DODGE: values["dodge"]} if values["dodge"].strip() else {}
    return read_sheet(rules, {**entry, "weapons": weapons, "armour": armour, "skills": skills})


PARTS = BoardParts(
    verbs=(
        Verb("Attack", "A", "act", doing(combat.Attack), "actor"),
        Verb("The attack missed, or was parried", "M", "act", doing(combat.Miss), "actor"),
        Verb("Attack out of turn", "Shift+A", "act", doing(combat.Attack)),
        Both("Give a wound", "D", "act", to_each(care.Damage)),
        Both("Heal a wound", "H", "act", to_each(care.Heal)),
        Anywhere("Wounds…", "W", "act", open_wounds),
        Both("Roll a feat or contest…", "R", "act", lambda s, who: _roll(s, who, s.where)),
        Verb("Engage a foe", "E", "act", doing(combat.Engage)),
        Verb("Give a distance…", "G", "act", _distance),
        Verb("Close in", "Z", "act", doing(combat.CloseIn), "actor"),
        Verb(
            "All who are out of reach close in",
            "Shift+Z",
            "act",
            for_all(combat.AllCloseIn),
            "nobody",
        ),
        Verb("Change or pick up a weapon", "X", "act", doing(combat.ChangeWeapon)),
        Both("Use a spell, ability or item", "L", "act", doing(UseTrait)),
        Verb("Get up", "U", "act", doing(combat.StandUp)),
        *SHARED,
    ),
    episodes=LONG_TASK,
    field=lambda _: WeaponRows(),
    cue=_cue,
    damage=lambda who: care.Damage(who=who, ask=False),
    roll=_roll,
    improvised=(
        Ask("weapon", "Weapon", "Long sword"),
        Ask("weapon_skill", "Its skill", hint="6/34, or a bare level; blank is untrained"),
        Ask("second", "Shield or second weapon", hint="Medium shield"),
        Ask("second_skill", "Its skill", hint="Before the shield’s and off hand’s modifiers"),
        Ask("dodge", "Dodge", hint="Blank is untrained"),
        Ask("armour", "Armour", hint="Ring mail hauberk; Leather (arms and legs)"),
    ),
    improvise=_improvise,
    dice_keys=(("W", "Buy an 8 with Wyrd"), ("S", "Skip a roll that can wait")),
)
