"""The commands that change several parts of a sheet at once."""

from typing import ClassVar

from weregild.core.commands.board import OnCombatant
from weregild.core.errors import Refusal
from weregild.core.numbers import signed
from weregild.core.validation import checked
from weregild.games.tor.rules.character import TorTable
from weregild.games.tor.rules.records import (
    SKILLS,
    Adversary,
    Armour,
    Hero,
    Proficiency,
    TorSheet,
    Weapon,
    Wound,
)
from weregild.games.tor.rules.rulebook import Rulebook

_HIGHEST_RANK, _BEST_ARMOUR = 6, 10


class TakeTreasureHome(OnCombatant, id="TakeTreasureHome"):
    allowed_mid_action: ClassVar[bool] = True
    caption: ClassVar[str] = "{} leaves Treasure at home"

    def run(self, table: TorTable) -> None:
        owner = table.character(self.who)
        if not (owner.is_hero and owner.hero.treasure):
            raise Refusal(f"{owner.name} carries no Treasure.")
        owner.rewrite(checked(TorSheet, {**vars(owner.sheet), "money": owner.coins}))
        owner.alter_hero(treasure=0)


class TakeHeroSheet(OnCombatant, id="TakeHeroSheet"):
    """The book has no rule for it, so the figures are only a start. The notes keep the old ones."""

    allowed_mid_action: ClassVar[bool] = True
    caption: ClassVar[str] = "Give {} a hero’s sheet"

    def run(self, table: TorTable) -> None:
        character = table.character(self.who)
        if character.is_hero:
            raise Refusal(f"{character.name} has a hero’s sheet already.")
        if fight := table.world.running_fight_of(self.who):
            raise Refusal(f"{character.name} is still in “{table.world.episode(fight).name}”.")
        sheet, foe, state = character.sheet, character.adversary, character.state
        notes = f"{sheet.notes}\n\n{_in_words(foe)}".lstrip()
        fields = {"hero": _as_hero(character.rules, foe), "adversary": None, "notes": notes}
        character.rewrite(checked(TorSheet, vars(sheet) | fields))
        # A hero bears one Wound at most, and it has a severity.
        state.wounds = tuple(
            Wound("severe", 1, wound.cause, secret=wound.secret) for wound in state.wounds[:1]
        )


def _as_hero(rules: Rulebook, foe: Adversary) -> Hero:
    weapons, ranks = [], dict[Proficiency, int]()
    for attack in foe.attacks:
        known = rules.weapons.named(attack.name)
        art = "Bows" if attack.ranged else known.proficiency if known else "Swords"
        grip = "injury_two_handed" if attack.ranged else "injury"
        figures = {"damage": attack.damage, grip: attack.injury, "load": known.load if known else 0}
        weapons.append(checked(Weapon, {"name": attack.name, "proficiency": art, **figures}))
        if art != "Brawling":
            ranks[art] = min(_HIGHEST_RANK, max(ranks.get(art, 0), attack.dice))
    armour = [Armour(name="Armour", rating=min(_BEST_ARMOUR, foe.armour))] * bool(foe.armour)
    scores = {str(attribute): foe.level for attribute in SKILLS}
    gear = {"weapons": weapons, "proficiencies": ranks, "armour": armour}
    return checked(Hero, {"culture": "", "max_endurance": foe.endurance, **scores, **gear})


def _in_words(foe: Adversary) -> str:
    figures = (
        f"As an adversary: Attribute Level {foe.level}, Endurance {foe.endurance}, "
        f"Might {foe.might}, {foe.pool} {foe.hate}, Parry {signed(foe.parry)}, Armour {foe.armour}"
    )
    attacks = (
        f"{a.name} {a.dice} ({a.damage}/{a.injury or '–'}{f', {a.special}' * bool(a.special)})"
        for a in foe.attacks
    )
    return ". ".join(filter(None, (figures, foe.family, "Large" * foe.large, *attacks))) + "."
