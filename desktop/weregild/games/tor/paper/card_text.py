"""How a combatant reads on the board and on the side card."""

from collections.abc import Sequence

from weregild.core.numbers import plural, signed
from weregild.core.text import Span, Spans, joined
from weregild.core.views.card_text import CardText
from weregild.core.views.status_text import finished
from weregild.games.tor.rules import families
from weregild.games.tor.rules.character import TorCharacter
from weregild.games.tor.rules.combat.engagement import TorScene
from weregild.games.tor.rules.combat.knockback import still_owed
from weregild.games.tor.rules.dice import BEST
from weregild.games.tor.rules.records import Armour, Weapon, Wound
from weregild.games.tor.rules.traits import famous
from weregild.games.tor.rules.weapons import Arm

_GAP = "\N{NO-BREAK SPACE}"

# An adversary's figures on a sheet, by field: the label, and what it is for.
FOE_FIGURES = {
    "level": ("Attribute Level", "Adds to a Heavy Blow"),
    "endurance": ("Endurance", "Out of the fight at 0"),
    "might": ("Might", "Attacks, and Wounds to kill"),
    "hate": ("Hate or Resolve", "For dice and abilities"),
    "parry": ("Parry", "Adds to a hero’s TN"),
    "armour": ("Armour", "Protection dice"),
}


def describe_wound(wound: Wound) -> str:
    if wound.days:
        return f"{wound.severity.capitalize()}, {plural(wound.days, 'day')} to mend"
    return (
        "Moderate: clears a few hours after the fight"
        if wound.severity == "moderate"
        else wound.severity.capitalize() or "Wound"
    )


def protection(character: TorCharacter) -> str:
    bonus = character.protection_bonus
    return f"{character.protection.value}d" + f"{_GAP}{signed(bonus)}" * bool(bonus)


def parry_in_all(hero: TorCharacter) -> str:
    """Blank unless a shield in hand, or anything else, adds to it."""
    parry = hero.parry().value
    return f"{parry} in all" * (parry != hero.figures.bare_parry.value)


def pierces(character: TorCharacter, arm: Arm) -> str:
    """Blank for a weapon that pierces on the usual Feat die."""
    feat = "Gandalf’s rune" if arm.pierces_on == BEST else arm.pierces_on
    return f"pierces on {feat}" * (arm.pierces_on != character.rules.constants.piercing_feat)


def marks_of(character: TorCharacter, arm: Arm) -> list[str]:
    """Its Rewards by name, and how it pierces."""
    weapons = character.hero.weapons if character.is_hero else ()
    held = (one for w in weapons if w.name == arm.weapon for one in character.figures.rewards(w))
    return [*(one.title for one in held), *filter(None, [pierces(character, arm)])]


def _arms(character: TorCharacter) -> Spans:
    points = Span(f"{character.pool_name}{_GAP}{character.points}")
    parry = character.parry()
    if character.is_hero:
        return (
            Span(f"Load{_GAP}{character.burden.value}", tip=str(character.burden)),
            points,
            Span(f"Parry{_GAP}{parry.value}", tip=str(parry)),
        )
    return (
        points,
        Span(f"Parry{_GAP}{signed(parry.value)}"),
        Span(f"Arm.{_GAP}{protection(character)}", tip=f"Armour {protection(character)}"),
    )


def _chips(scene: TorScene, character: TorCharacter) -> Spans:
    chips = []
    if not character.endurance and not character.dying:
        chips.append(Span("Unconscious", "harm"))
    if character.wounded and character.is_hero:
        chips.append(Span("Wounded", "harm", describe_wound(character.state.wounds[0])))
    elif character.wounded:
        count = f"{len(character.state.wounds)} of {character.adversary.might}"
        chips.append(Span(f"Wounds {count}", "harm", "As many Wounds as its Might kill it", True))
    if character.fight.heartened and not finished(scene):
        chips.append(Span("Heartened", "good", "By a song: rolls ignore Weariness"))
    elif character.weary and character.endurance:
        chips.append(Span("Weary", "warn", "Success dice of 1 to 3 count 0"))
    if owed := still_owed(character):
        chips.append(Span(f"Owes {plural(owed, 'action')}", "warn", "Each Knockback costs one"))
    if character.miserable:
        chips.append(Span("Miserable", "warn", "The Eye fails a roll"))
    if character.overshadowed:
        chips.append(Span("Ill-favoured", "harm", "Shadow has reached maximum Hope"))
    chips += [Span(f"{w.name} thrown", "warn", "It has to be picked up") for w in character.thrown]
    if character.is_hero:
        chips += [
            Span(f"{piece.name} broken", "warn") for piece in character.hero.armour if piece.broken
        ]
    return tuple(chips)


def _qualities(character: TorCharacter, pieces: Sequence[Weapon | Armour]) -> Spans:
    held = (one for piece in pieces for one in character.figures.rewards(piece))
    names = joined([(Span(one.title, "info", character.does(one)),) for one in held], ", ")
    fame = "; ".join(text for piece in pieces for text in famous.told(character.traits, piece))
    return (Span(" "), *names, *[Span(f" ({fame})", "muted")] * bool(fame)) if names or fame else ()


def facts(character: TorCharacter) -> tuple[Spans, ...]:
    points = f"{character.pool_name} {character.points} / {character.max_points}"
    if character.is_hero:
        arm = character.arm(ranged=character.shoots)
        numbers = (f"{name.capitalize()}{_GAP}{n}" for name, n in character.target_numbers.items())
        in_hand = [weapon for weapon in character.hero.weapons if weapon.name == arm.weapon]
        worn = ((p, _qualities(character, [p])) for p in character.hero.armour if p.carried)
        weary = f"Weary at {character.burden.value}"
        guard = f"Parry {character.parry().value} · Protection {protection(character)}"
        return (
            (Span(f"TN: {' · '.join(numbers)}", "muted"),),
            (Span(f"{points} · Shadow {character.shadow} · {weary}"),),
            (Span(guard),),
            (Span(str(arm)), *_qualities(character, in_hand)),
            *((Span(piece.name), *names) for piece, names in worn if names),
        )
    foe = character.adversary
    figures = (f"Level {foe.level}", f"Might {foe.might}", points, "Large" * foe.large)
    return (
        (Span(" · ".join(filter(None, (*figures, families.described(character.sheet)))), "muted"),),
        (Span(f"Parry {signed(character.parry().value)} · Armour {protection(character)}"),),
        (Span(" · ".join(map(str, character.arms))),),
    )


class TorCardText(CardText[TorCharacter]):
    def arms(self, scene: TorScene, character: TorCharacter) -> Spans:
        return _arms(character)

    def chips(self, scene: TorScene, character: TorCharacter) -> Spans:
        return _chips(scene, character)

    def facts(self, character: TorCharacter) -> tuple[Spans, ...]:
        return facts(character)

    def traits(self, scene: TorScene, character: TorCharacter) -> list[tuple[str, str]]:
        return character.described


CARD_TEXT = TorCardText()
