"""How a combatant reads on the board and on the side card."""

from weregild.core.numbers import minus, signed
from weregild.core.text import Span, Spans
from weregild.core.traits.amounts import surroundings
from weregild.core.views.card_text import CardText
from weregild.games.fall.rules.character import FallCharacter, FallScene
from weregild.games.fall.rules.records import ATTRIBUTES, Weapon

_GAP = "\N{NO-BREAK SPACE}"


def _tip(scene: FallScene, character: FallCharacter, weapon: Weapon) -> str:
    initiative = character.initiative(weapon, *surroundings(scene))
    figures = [f"{weapon.name}: {character.shown_skill(weapon)}", f"initiative {initiative}"]
    return "; ".join((*figures, *changed_skills(character, weapon)))


def changed_skills(character: FallCharacter, weapon: Weapon) -> list[str]:
    """The weapon's attack and defence, where traits and conditions change them against any foe."""
    skills = {"attack": character.attack_skill(weapon)}
    if weapon.defence is not None:
        skills["defence"] = character.defence_skill(weapon)
    return [
        f"{use} {term.operator}{term.amount} {term.why}"
        for use, skill in skills.items()
        for term in skill.terms[1:]
    ]


def initiative_words(character: FallCharacter, weapon: Weapon) -> tuple[str, str]:
    """On a sheet: what the weapon adds, and what that comes to."""
    return signed(weapon.initiative), f"→ {minus(character.initiative(weapon).value)}"


def _arms(scene: FallScene, character: FallCharacter) -> Spans:
    return tuple(
        Span(
            f"{', ' * bool(number)}{weapon.name} {minus(character.shown_skill(weapon).value)}",
            tip=_tip(scene, character, weapon),
        )
        for number, weapon in enumerate(character.weapons)
    )


def _chips(character: FallCharacter) -> Spans:
    chips = []
    if checked := character.fight.checked:
        chips.append(Span(checked.capitalize(), "warn", "Makes no further attack this round"))
    lost = (weapon for weapon in character.sheet.weapons if weapon.state in ("dropped", "broken"))
    chips += [Span(f"{weapon.name} {weapon.state}", "warn") for weapon in lost]
    return tuple(chips)


def facts(character: FallCharacter) -> tuple[Spans, ...]:
    sheet = character.sheet
    scores = " · ".join(f"{name.capitalize()}{_GAP}{sheet.score(name)}" for name in ATTRIBUTES[:3])
    dodge = f"Dodge {character.dodge}{f' · Wyrd {sheet.wyrd}' * bool(sheet.wyrd)}"
    worn = ", ".join(piece.name for piece in sheet.armour if piece.worn) or "No armour"
    wounds = ", ".join(f"{mark.area} {mark.severity}" for mark in character.state.wounds[-6:])
    lines = (
        (Span(scores, "muted"),),
        (Span(dodge),),
        (Span(worn, tip="; ".join(character.armour_by_area)),),
        (Span(wounds.capitalize(), "harm"),),
    )
    return tuple(line for line in lines if line[0].text)


class FallCardText(CardText[FallCharacter]):
    def arms(self, scene: FallScene, character: FallCharacter) -> Spans:
        return _arms(scene, character)

    def chips(self, scene: FallScene, character: FallCharacter) -> Spans:
        return _chips(character)

    def facts(self, character: FallCharacter) -> tuple[Spans, ...]:
        return facts(character)


CARD_TEXT = FallCardText()
