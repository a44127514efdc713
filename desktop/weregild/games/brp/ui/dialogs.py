"""The small dialogs for declarations, positions, ambushes, rolls and training."""

from functools import partial
from typing import Literal

from weregild.core.episodes.downtime import at_large
from weregild.core.episodes.using import at_level, titled, use_of, use_rules
from weregild.core.errors import Refusal
from weregild.core.state.held import Held
from weregild.core.state.scene import NO_ENCOUNTER
from weregild.games.brp.rules import figures
from weregild.games.brp.rules.character import BrpCharacter
from weregild.games.brp.rules.combat import mastery
from weregild.games.brp.rules.combat.called_shots import AIMS
from weregild.games.brp.rules.commands.declarations import Ambush, CorrectPlace, Declare
from weregild.games.brp.rules.commands.rolls import Resist, RollSkill, Train, lone_chance
from weregild.games.brp.rules.magic.casting import is_spell, skill_for
from weregild.games.brp.rules.records import ATTRIBUTES
from weregild.ui.session import Session
from weregild.ui.widgets.forms import Ask, Form, Pick, Picker, Values, matching

_CAST = "Cast a spell"
_INTENTS = {
    "Attack": False,
    "Defend": False,
    "Withdraw": False,
    _CAST: False,
    "Move": True,
    "Help a comrade": True,
}
_NAMED_ROLLS = {"POW": "Luck", "INT": "Idea"}
_APART = "Not engaged: acts last, with no initiative"
_SCORES = {key: key for key in ATTRIBUTES}


def roll(session: Session, who: str, encounter: str) -> None:
    character: BrpCharacter = session.campaign.scene(encounter).character(who)

    def pick(label: str, kind: Literal["skill", "attribute", "attack", "parry"], name: str) -> Pick:
        command = RollSkill(who=who, kind=kind, name=name)
        chance = lone_chance(character, kind, name)
        return Pick(label, f"{chance.value}%", partial(session.do, command, encounter))

    picks = [pick(name, "skill", name) for name in figures.skills(character.rules, character.sheet)]
    picks += [pick(f"{key} × 5", "attribute", key) for key in ATTRIBUTES]
    picks += [pick(label, "attribute", key) for key, label in _NAMED_ROLLS.items()]
    for weapon in character.weapons:
        picks.append(pick(f"{weapon.name} attack", "attack", weapon.name))
        if weapon.parry is not None:
            picks.append(pick(f"{weapon.name} parry", "parry", weapon.name))
    resisting = partial(resist, session, who, encounter)
    picks.append(Pick("Resistance Table…", "One figure against another", resisting))
    Picker(session.host, f"What does {character.name} roll?", partial(matching, picks=picks))


def resist(session: Session, who: str, encounter: str) -> None:
    scene = session.campaign.scene(encounter)
    others = [f for f in (scene.members() or at_large(scene)) if f.id != who]
    opponents: dict[str | None, str] = {f.id: f.name for f in others} | {None: "Nobody"}
    faced = scene.character(who).fight.target
    asks = (
        Ask("attribute", "Uses", "STR", choices=_SCORES),
        Ask("active", "Or this number", hint="Blank uses the attribute", number=True),
        Ask("opponent", "Against", faced if faced in opponents else None, choices=opponents),
        Ask("against", "Who uses", "STR", choices=_SCORES),
        Ask("passive", "Or this number", hint="A door’s STR, a boulder’s SIZ", number=True),
    )

    def submit(values: Values) -> None:
        session.submit(Resist(who=who, **values), encounter)

    Form(session.host, f"{scene.character(who).name} on the Resistance Table", asks, "Roll", submit)


def _chance_of(caster: BrpCharacter, held: Held) -> str:
    skill = skill_for(caster, held)
    return f"{caster.skill_chance(skill).value}%, " if skill else ""


def declare(session: Session, who: str) -> None:
    character: BrpCharacter = session.scene.character(who)

    def pick(label: str, hint: str, **declared: object) -> Pick:
        command = Declare(who=who, **{"intent": label} | declared)
        return Pick(label, hint, partial(session.do, command))

    usual = [pick(intent, _APART * apart, apart=apart) for intent, apart in _INTENTS.items()]
    weapon, most = character.in_hand, mastery.most_attacks(character)
    first = -character.fight.attacks_made
    chances = [f"{character.attack_chance(weapon, later=first + n).value}%" for n in range(most)]
    usual[1:1] = [
        pick(f"{count} attacks", ", ".join(chances[:count]), attacks=count)
        for count in range(2, min(most, 12) + 1)
    ]
    halving = "Halves initiative and skill"
    usual += [pick(f"Called shot: {words}", halving, aim=aim) for aim, words in AIMS.items()]
    usual.append(pick("Nothing declared", "", intent=""))

    uses = use_rules(session.game)
    casts = [
        (
            level,
            pick(
                f"Cast {titled(raised)}", f"{skill}initiative −{level}", spell=held.key, level=level
            ),
        )
        for held in filter(is_spell, uses.usable(character))
        for level in range(
            1, min(20, uses.highest_level(character)) + 1 if use_of(held).levelled else 2
        )
        for raised, skill in [(at_level(held, level), _chance_of(character, held))]
    ]

    def search(text: str) -> list[Pick]:
        # Each spell is listed once, until a word is typed.
        spells = [cast for level, cast in casts if text or level == 1]
        listed = [usual[0], *spells, *(p for p in usual[1:] if not casts or p.label != _CAST)]
        own = [
            pick(f"“{text}”", _APART * apart, intent=text, apart=apart) for apart in (False, True)
        ]
        return matching(text, listed) + own * bool(text)

    Picker(session.host, f"What will {character.name} do this round?", search)


def position(session: Session, who: str) -> None:
    character: BrpCharacter = session.scene.character(who)
    fight = character.fight
    drawn = character.drawn
    spare = [
        weapon.name
        for weapon in character.sheet.weapons
        if weapon is not drawn and weapon.kind != "natural" and not weapon.two_handed
    ]
    held: dict[str | None, str] = {None: "A shield, if the weapon allows", "": "Nothing"}
    held |= {name: name for name in spare}
    asks = (
        Ask("parries", "Parries made", fight.parries, number=True),
        Ask("dodges", "Dodges made", fight.dodges, number=True),
        Ask("attacks_made", "Attacks made", fight.attacks_made, number=True),
        Ask("cover", "Cover or fortification", fight.cover, "−20 behind a wall", number=True),
        Ask(
            "room_for",
            "Narrow place",
            fight.room_for,
            "Most attackers; blank in the open",
            number=True,
        ),
        Ask("mounted", "Mounted", fight.mounted),
        Ask("prone", "Prone", character.prone),
        Ask(
            "off_hand",
            "Other hand",
            fight.off_hand if fight.off_hand in held else None,
            choices=held,
        ),
    )

    def correct(values: Values) -> None:
        session.submit(CorrectPlace(who=who, **values | {"cover": values["cover"] or 0}))

    Form(session.host, f"{character.name}’s position", asks, "Set", correct)


def ambush(session: Session, _: str) -> None:
    present: list[BrpCharacter] = [f for f in session.scene.members() if f.present]
    if not present:
        session.noticed.emit("Nobody is here yet. Add combatants with Ctrl+K.", True)
        return
    present.sort(key=lambda f: (f.fight.side == "party", -f.skill_chance("Ambush").value))
    leaders = {
        f.id: f"{f.name}: Ambush {f.skill_chance('Ambush').value}, "
        f"Warcraft {f.skill_chance('Warcraft').value}"
        for f in present
    }
    watchers = {f.id: f.name for f in sorted(present, key=lambda f: f.fight.side != "party")}
    asks = (
        Ask("who", "Led by", present[0].id, choices=leaders),
        Ask("alone", "Springs it alone, with no Warcraft roll", False),
        Ask("watchers", "Watching for one", (), choices=watchers),
    )
    Form(
        session.host, "An ambush", asks, "Spring it", lambda given: session.submit(Ambush(**given))
    )


def train(session: Session, company: tuple[str, ...], pupil: str) -> None:
    everyone: list[BrpCharacter] = [
        f for f in at_large(session.campaign.scene()) if not f.state.dead
    ]
    if not everyone:
        raise Refusal("There is nobody to train.")
    lessons: dict[tuple[str | None, str], str] = {
        (f.id, w.name): f"{f.name}: {w.name.lower()}"
        for f in everyone
        for w in f.weapons
        if f.master_of(w)
    }
    carried = (w for f in everyone for w in f.sheet.weapons)
    for weapon in (*carried, *everyone[0].rules.weapons.rows):
        if weapon.parry is not None:
            lessons[None, weapon.name] = f"A hired Master: {weapon.name.lower()}"
    if not lessons:
        raise Refusal("No weapon has a parry skill, so none has Masters.")
    lesson = next(iter(lessons))
    pupil = (
        next((f.id for f in everyone if f.id != lesson[0]), pupil) if pupil == lesson[0] else pupil
    )
    asks = (
        Ask("pupil", "Pupil", pupil, choices={f.id: f.name for f in everyone}),
        Ask("lesson", "Taught by", lesson, choices=lessons),
        Ask("together", "The week passes for everyone ticked", True),
    )

    def submit(values: Values) -> None:
        master, weapon = values["lesson"]
        others = company if values["together"] else ()
        command = Train(company=others, pupil=values["pupil"], master=master, weapon=weapon)
        session.submit(command, NO_ENCOUNTER)

    Form(session.host, "A week’s training", asks, "Train", submit)
