"""This game's keys and small dialogs."""

from collections.abc import Callable
from functools import partial
from typing import get_args

from weregild.core.commands.command import Command
from weregild.core.commands.using import UseTrait
from weregild.core.state.model import Fields, Model, Name
from weregild.games.tor.rules.character import TorCharacter
from weregild.games.tor.rules.combat.order import may_go_now
from weregild.games.tor.rules.commands import care, combat, company, ground, positions
from weregild.games.tor.rules.company.record import company_of
from weregild.games.tor.rules.harm.shadow import Source
from weregild.games.tor.rules.records import (
    ATTRIBUTE_OF,
    PERILS,
    STANCES,
    Adversary,
    FoeAttack,
    Most,
    Pool,
    Score,
    Small,
    Stance,
    TorSheet,
)
from weregild.games.tor.rules.rolls import usual_test
from weregild.games.tor.ui.battle_rows import BattleRows
from weregild.games.tor.ui.company import choose_focus, revelation
from weregild.games.tor.ui.councils import ENDEAVOURS
from weregild.games.tor.ui.cues import cue
from weregild.games.tor.ui.journey.parts import JOURNEY
from weregild.games.tor.ui.phase.parts import PHASE_PARTS
from weregild.ui.board.verbs import SHARED, Anywhere, Both, Verb, doing, for_all, to_each
from weregild.ui.game_parts import BoardParts, open_wounds
from weregild.ui.session import Session
from weregild.ui.widgets.forms import Ask, Form, Pick, Picker, matching


def _in_turn(command: Callable[..., Command]) -> Callable[[Session, str], object]:
    """For whoever is acting, unless someone who may go first is selected."""

    def run(session: Session, who: str) -> None:
        chosen = session.selected
        session.do(command(who=chosen if chosen and may_go_now(session.scene, chosen) else who))

    return run


def _take_stance(stance: Stance, session: Session, who: str) -> None:
    if session.do(positions.SetStance(who=who, stance=stance)) and not session.acting:
        heroes = [f.id for f in session.scene.members() if f.of_the_party and not f.beaten]
        if who in heroes and not session.pending:
            session.select(heroes[(heroes.index(who) + 1) % len(heroes)])


def _roll(session: Session, who: str, encounter: str) -> None:
    character: TorCharacter = session.campaign.scene(encounter).character(who)

    def pick(label: str, hint: str, command: Command) -> Pick:
        return Pick(label, hint, partial(session.do, command, encounter))

    picks = []
    if character.is_hero:
        for name in sorted(ATTRIBUTE_OF):
            test = usual_test(character, name)
            hint = f"{'Favoured · ' * (test.feat.lean > 0)}{test.count}d · TN {test.number.value}"
            picks.append(pick(name, hint, care.RollAbility(who=who, name=name)))
        for source in get_args(Source):
            hint = {"Dread": "Valour", "Misdeed": "No test is allowed"}.get(source, "Wisdom")
            picks.append(pick(f"Shadow: {source}", hint, care.ShadowTest(who=who, source=source)))
        shed = "Bout of madness" if character.overshadowed else "Harden will"
        hint = "Clears Shadow, for a Flaw" if character.overshadowed else "Trades Shadow for a scar"
        picks.append(pick(shed, hint, care.ShedShadow(who=who)))
        hint = "Shadow for whoever has them as Fellowship Focus"
        if encounter and company_of(session.campaign.scene()).songs:
            picks.append(pick("Sing a song", "Everyone rolls Song", company.Sing()))
        picks.append(pick("Badly harmed", hint, company.FocusHarmed(who=who)))
    for level in PERILS:
        hazard = care.Hazard(who=who, level=level)
        picks.append(pick(f"{level.capitalize()} harm", "A fall, fire, cold or the like", hazard))
    for level in PERILS:
        dose = care.Poison(who=who, level=level)
        picks.append(pick(f"Poison: {level}", "No rest, and harm each day", dose))
    Picker(session.host, f"What does {character.name} roll?", partial(matching, picks=picks))


def _ground(session: Session, _: str) -> None:
    scene = session.scene
    now = scene.encounter.circumstances
    heroes: dict[str | None, str] = {None: "The whole Company"}
    heroes |= {f.id: f.name for f in scene.members() if f.of_the_party}
    dice: dict[int | None, str] = {None: "Leave as it is"}
    dice |= {
        n: f"{words} ({n:+}d)".replace("-", "−") if n else words
        for n, words in ground.HINDRANCES.items()
    }
    asks = (
        Ask("dice", "Complication or advantage", None, choices=dice),
        Ask("who", "For", None, choices=heroes),
        Ask("reason", "Because of", hint="Deep mud, long range, high ground…"),
        Ask("darkness", "Darkness: Denizens of the Dark are Favoured", "darkness" in now),
        Ask("sunlight", "Full sun: foes that hate it lose Hate", "sunlight" in now),
        Ask("forest", "Forest: Woodmen gain Parry", "forest" in now),
        Ask("underground", "Caves or tunnels: some Dwarves are at home", "underground" in now),
        Ask("cramped", "A cramped place: Durin’s Way gives Parry", "cramped" in now),
        Ask("water", "Water: Aquatic foes are in their element", "water" in now),
    )

    def change(values: Fields) -> None:
        session.submit(ground.SetGround(**values))

    Form(session.host, "The ground", asks, "Change", change)


class _Figures(Model):
    name: Name
    level: Score
    endurance: Most
    dice: Pool
    damage: Small
    injury: Small | None


def _improvise(session: Session, values: Fields) -> TorSheet:
    """It has as much Hate as Attribute Level, as most adversaries do."""
    given = _Figures.model_validate({name: values[name] for name in _Figures.model_fields})
    weapon = FoeAttack(name="Weapon", dice=given.dice, damage=given.damage, injury=given.injury)
    adversary = Adversary(
        level=given.level,
        hate=given.level,
        endurance=given.endurance,
        might=values["might"] or 1,
        parry=values["parry"] or 0,
        armour=values["armour"] or 0,
        attacks=(weapon,),
    )
    return TorSheet(
        name=given.name, kind="foe", automatic=True, description="Improvised", adversary=adversary
    )


PARTS = BoardParts(
    verbs=(
        Verb("Attack", "A", "act", _in_turn(combat.Attack), "actor"),
        Verb("The attack missed", "M", "act", _in_turn(combat.Miss), "actor"),
        Verb("Attack out of turn", "Shift+A", "act", doing(combat.Attack)),
        Verb("Combat task or escape", "K", "act", _in_turn(combat.CombatTask), "actor"),
        Both("Use a fell ability, trait or item", "L", "act", doing(UseTrait)),
        Both("Lose Endurance", "D", "act", to_each(care.Damage)),
        Both("Regain Endurance", "H", "act", to_each(care.Heal)),
        Anywhere("Wounds…", "W", "act", open_wounds),
        Both("Roll a skill or test…", "R", "act", lambda s, who: _roll(s, who, s.where)),
        Verb("Choose a stance", "S", "act", doing(positions.SetStance)),
        *(
            Verb(f"{stance} stance", str(number), "act", partial(_take_stance, stance))
            for number, stance in enumerate(STANCES, 1)
        ),
        Verb("Engage, part or stand back", "E", "act", doing(positions.Engage)),
        Verb("Change or pick up a weapon", "X", "act", doing(positions.ChangeWeapon)),
        Verb("Take up or put down a torch", "I", "standing", doing(positions.HoldFire)),
        Verb("Take prisoner", "P", "standing", doing(positions.Spare)),
        Verb("Sing one of the Company’s songs", "", "act", for_all(company.Sing), "nobody"),
        Anywhere("Fellowship Focus…", "", "act", choose_focus, "nobody"),
        Anywhere("Spring a Revelation…", "", "act", revelation, "nobody"),
        *SHARED,
        Verb("Surprise", "U", "fight", for_all(ground.Surprise), "nobody"),
        Verb("Opening volley", "Shift+V", "fight", for_all(ground.Volley), "nobody"),
        Verb("Darkness, ground, complications…", "G", "fight", _ground, "nobody"),
    ),
    episodes={"journey": JOURNEY, **ENDEAVOURS, "fellowship": PHASE_PARTS},
    field=BattleRows,
    cue=cue,
    damage=lambda who: care.Damage(who=who, ask=False),
    roll=_roll,
    improvised=(
        Ask("level", "Attribute Level", 3, number=True),
        Ask("endurance", "Endurance", 12, number=True),
        Ask("might", "Might", 1, number=True),
        Ask("parry", "Parry", 1, number=True),
        Ask("armour", "Armour dice", 1, number=True),
        Ask("dice", "Attack dice", 2, number=True),
        Ask("damage", "Damage", 3, number=True),
        Ask("injury", "Injury", 14, number=True),
    ),
    improvise=_improvise,
    dice_keys=(("E, G", "The Eye, Gandalf; 0 is ten on a Feat die"),),
)
