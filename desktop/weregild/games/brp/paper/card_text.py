"""How a combatant reads on the board and on the side card."""

from copy import copy
from dataclasses import replace

from weregild.core.episodes.mounts import mount_in
from weregild.core.episodes.using import gist
from weregild.core.numbers import Number, signed
from weregild.core.state.records import Turn
from weregild.core.state.scene import Scene
from weregild.core.text import Span, Spans
from weregild.core.views.card_text import CardText
from weregild.core.views.status_text import finished
from weregild.games.brp.rules import figures, movement
from weregild.games.brp.rules.character import RIDE, BrpCharacter
from weregild.games.brp.rules.magic.casting import skill_for
from weregild.games.brp.rules.powers.hooks import weapon_for


def chance(number: Number) -> Span:
    return Span(str(max(0, number.value)), "warn" if number.modified else "plain", str(number))


def armour(character: BrpCharacter) -> str:
    worn = ", ".join(f"{piece.name} {piece.points}" for piece in character.protection())
    return f"{worn or 'No armour'} {character.armour_traits}".strip()


def stood_down(character: BrpCharacter) -> BrpCharacter:
    """A copy without what the round has used up."""
    fresh = copy(character)
    fresh.fight = replace(character.fight, parries=0, dodges=0, attacks_made=0, aim="")
    return fresh


def arms(character: BrpCharacter, later: int = 0, *, further: bool = False) -> Spans:
    if character.present and character.barred("defend") and character.barred("attack"):
        return (Span("Helpless", "muted"),)
    weapon = weapon_for(character, later=further)
    shown = [
        Span(f"{weapon.name} "),
        chance(character.attack_chance(weapon, later=later, shown=True)),
    ]
    guards = [w for w in character.guards if character.holds(w) and not character.unusable(w)]
    if guards:
        guard = max(guards, key=lambda w: w.parry or 0)
        shown += [Span(" / ", "muted"), chance(character.parry_chance(guard))]
        other = "shield" if guard.kind == "shield" else guard.name.lower()
        shown += [Span(f" {other}", "muted")] if guard is not weapon else []
    return tuple(shown)


def _chips(scene: Scene[BrpCharacter], character: BrpCharacter) -> Spans:
    constants, fight = character.rules.constants, character.fight
    # The players are not told what gives a foe's figures away.
    foe = fight.side == "foes"
    chips = []
    if character.halved:
        tip = "Initiative and physical skills are halved until hit points are full"
        chips.append(Span("Major wound", "harm", tip))
    if steps := character.minor_steps:
        skill = signed(steps * constants.minor_wound_skill)
        initiative = signed(steps * constants.minor_wound_initiative)
        tip = f"Minor wounds: {skill} to physical skills, {initiative} to initiative"
        chips.append(Span(f"Hurt {skill}", "warn", tip, foe))
    for weapon in character.sheet.weapons:
        if weapon.state != "ready":
            chips.append(Span(f"{weapon.name} {weapon.state}", "warn"))
    for count, verb in ((fight.parries, "Parried"), (fight.dodges, "Dodged")):
        if count:
            times = {1: "once", 2: "twice"}.get(count, f"{count} times")
            tip = f"The next is at {signed(count * constants.further_defence)}"
            chips.append(Span(f"{verb} {times}", "muted", tip))
    if character.too_weak_for(held := character.in_hand):
        tip = f"Strikes last, at next to no skill: {held.name}"
        chips.append(Span("Too little STR for weapon", "warn", tip, foe))
    if character.too_clumsy_for(held):
        tip = f"Half damage, at next to no skill: {held.name}"
        chips.append(Span("Too little DEX for weapon", "warn", tip, foe))
    if fight.mounted:
        tip = (
            f"Moves twice as far; foes on foot attack and parry at {signed(constants.lower_ground)}"
        )
        tip += "; no weapon skill is above Ride, and Dodge is halved" * character.astride
        mount = mount_in(scene, character)
        chips.append(Span(f"On {mount.name}" if mount else "Mounted", "muted", tip))
    if character.holds_back:
        chips.append(Span("Mount", "muted", "It takes no turn unless you declare one with I"))
    if fight.room_for:
        chips.append(Span(f"Room for {fight.room_for}", "info", "No more can attack in one round"))
    if fight.cover:
        chips.append(Span(f"Cover {signed(fight.cover)}", "info", "To attacks on this combatant"))
    if fight.below:
        tip = f"{signed(constants.lower_ground)} to attack and parry against those above"
        chips.append(Span("Lower ground", "info", tip))
    return tuple(chips)


def facts(character: BrpCharacter) -> tuple[Spans, ...]:
    scores = character.attributes
    shown = " · ".join(
        f"{key}\N{NO-BREAK SPACE}{scores[key]}" for key in ("STR", "CON", "SIZ", "DEX", "POW")
    )
    bonus = figures.damage_bonus(character.rules, scores).signed() or "none"
    traits = character.damage_traits(character.in_hand)
    return (
        (Span(shown, "muted"),),
        (
            Span(f"{armour(character)} · Dodge "),
            chance(character.dodge_chance()),
        ),
        (Span(f"Bonus {bonus} · Major wound at {character.major_wound_level}"),),
        *[(Span(f"Damage {traits}"),)] * bool(traits),
        (movement.describe(character),),
        *[_mount(character)] * bool(character.sheet.mount),
        *[(_in_hand(character),)] * (not character.is_beast),
    )


def _mount(rider: BrpCharacter) -> Spans:
    seat = figures.skill(rider.rules, rider.sheet, RIDE).chance
    caps = rider.astride and seat < rider.in_hand.attack
    tip = "In the saddle no weapon skill is above Ride"
    return Span(f"Mount: {rider.sheet.mount} · "), Span(
        f"Ride {seat}", "warn" if caps else "plain", tip
    )


def _in_hand(character: BrpCharacter) -> Span:
    held = " and ".join(weapon.name.lower() for weapon in character.hands) or "nothing"
    tip = "Only what is in hand parries. X changes weapon, and P sets the other hand"
    return Span(f"In hand: {held}", "plain", tip)


class BrpCardText(CardText[BrpCharacter]):
    def arms(self, scene: Scene[BrpCharacter], character: BrpCharacter) -> Spans:
        return arms(stood_down(character) if finished(scene) else character)

    def chips(self, scene: Scene[BrpCharacter], character: BrpCharacter) -> Spans:
        return _chips(scene, stood_down(character) if finished(scene) else character)

    def arms_on(
        self, scene: Scene[BrpCharacter], character: BrpCharacter, turn: Turn
    ) -> Spans | None:
        if not turn.note or turn.done:
            return None
        return arms(character, character.turns_before(turn), further=True)

    def facts(self, character: BrpCharacter) -> tuple[Spans, ...]:
        return facts(character)

    def traits(self, scene: Scene[BrpCharacter], character: BrpCharacter) -> list[tuple[str, str]]:
        """What is used has its chance, and its gist: a few whole spells would fill the card."""
        briefly = {}
        for held in character.held:
            if held.trait and held.trait.use and held.trait.about:
                skill = skill_for(character, held)
                odds = f" {max(0, character.skill_chance(skill).value)}%" if skill else ""
                briefly[held.title] = (held.title + odds, held.remark or gist(held.trait))
        return [briefly.get(name, (name, does)) for name, does in super().traits(scene, character)]


CARD_TEXT = BrpCardText()
