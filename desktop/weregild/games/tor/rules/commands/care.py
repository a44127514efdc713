"""The commands for harm and its care, and for rolls made alone. They work outside a fight too."""

from dataclasses import replace
from typing import Annotated, ClassVar, Literal, get_args

from pydantic import Field

from weregild.core.asking.questions import Amount, Option, Toggle
from weregild.core.commands.board import OnCombatant
from weregild.core.commands.several import OnSeveral, each_of, in_turn, names
from weregild.core.dice import Dice
from weregild.core.errors import Refusal
from weregild.core.numbers import Number, half
from weregild.core.state.model import Phrase
from weregild.games.tor.rules.character import DYING, TorTable
from weregild.games.tor.rules.combat.knockback import knock_back
from weregild.games.tor.rules.harm import hazards, healing, wounds
from weregild.games.tor.rules.harm.madness import bout_of_madness
from weregild.games.tor.rules.harm.poison import poison
from weregild.games.tor.rules.harm.shadow import Source, shadow_test
from weregild.games.tor.rules.harm.shadow_amounts import ask_stake
from weregild.games.tor.rules.oddities import Deathless
from weregild.games.tor.rules.records import PERILS, Count, Peril
from weregild.games.tor.rules.rolls import offer_hook, roll_ability

Tally = Literal["endurance", "points", "shadow", "scars", "fatigue"]
_KNOCKBACK = Toggle(
    "Knockback",
    (Option(False, "no", "no"), Option(True, "yes", "halves it")),
    "no",
    neutral="no",
)


class Damage(OnSeveral, id="Damage"):
    """The quick key, which asks for whom and how much. `who` is the one that Enter picks."""

    ask: bool = True

    def label(self, table: TorTable) -> str:
        return "Endurance loss" + f" for {self.named(table)}" * bool(self.others)

    def run(self, table: TorTable) -> None:
        victims = self.pick_living(table, "Who loses Endurance?", ask=self.ask)
        may = [f for f in victims if table.running and wounds.can_be_knocked_back(f)]
        # Each hero chooses whether to give ground.
        yielding = [
            f
            for f in may
            if table.toggle(
                f"{f.id}/knockback" if victims[1:] else "knockback",
                replace(_KNOCKBACK, title=f"{f.name}’s Knockback") if victims[1:] else _KNOCKBACK,
            )
        ]
        for victim in victims:
            offer_hook(table, victim, Deathless, usual=True)

        def note(total: int | None) -> str:
            if victims[1:]:
                return ", ".join(victim.name for victim in victims)
            return wounds.loss_note(victims[0], half(total or 0) if yielding else total or 0)

        amount = Amount("loss", Dice(), note, f"How much Endurance does {each_of(victims)} lose?")
        loss = Number.of(table.roll(None, "loss", amount).outcome, "")
        table.close_toggles()
        for victim in in_turn(table, victims):
            taken = knock_back(table, victim, loss) if victim in yielding else loss
            wounds.hurt(table, victim, wounds.Harm(taken))


class Heal(OnSeveral, id="Heal"):
    def label(self, table: TorTable) -> str:
        return "Endurance regained" + f" by {self.named(table)}" * bool(self.others)

    def run(self, table: TorTable) -> None:
        meant = self.pick_living(table, "Who regains Endurance?")
        patients = [f for f in meant if f.endurance < f.max_endurance]
        if not patients:
            raise Refusal(f"{names(meant)} {'have' if meant[1:] else 'has'} lost no Endurance.")
        down = ", ".join(str(f.max_endurance - f.endurance) for f in patients)
        title = f"How much does {each_of(patients)} regain?"
        amount = Amount("Endurance", Dice(), lambda _: f"Down {down}", title)
        points = table.roll(None, "healing", amount).outcome
        for patient in in_turn(table, patients):
            healing.regain(table, patient, points)


class Hurt(OnCombatant, id="Hurt"):
    """Harm given whole, as the wound dialog gives it. An Injury makes it a Piercing Blow."""

    caption: ClassVar[str] = "Harm to {}"
    loss: Count = 0
    injury: Annotated[int, Field(ge=1, le=99)] | None = None
    wound: bool = False
    cause: Phrase = ""

    def run(self, table: TorTable) -> None:
        victim = table.living(self.who)
        piercing = bool(self.injury) and not self.wound
        injury = Number.of(self.injury, "Injury") if self.injury else None
        blow = wounds.Harm(Number.of(self.loss, ""), self.cause, None, piercing, injury)
        wounds.hurt(table, victim, blow)
        if self.wound and not victim.state.dead:
            wounds.wound(table, victim, blow)


class Hazard(OnCombatant, id="Hazard"):
    """Harm from a fall, fire, cold or the like."""

    caption: ClassVar[str] = "A hazard to {}"
    level: Peril

    def run(self, table: TorTable) -> None:
        victim = table.living(self.who)
        hazards.meet_harm(table, victim, table.given("level", self.level, PERILS))


class Poison(OnCombatant, id="Poison"):
    allowed_mid_action: ClassVar[bool] = True
    caption: ClassVar[str] = "Poison {}"
    level: Peril

    def run(self, table: TorTable) -> None:
        victim = table.living(self.who)
        poison(table, victim, table.given("level", self.level, PERILS))


class Tend(OnCombatant, id="Tend"):
    """A Healing roll: first aid, a cure for poison, or a life saved for the Dying."""

    caption: ClassVar[str] = "Healing for {}"
    healer: str

    def run(self, table: TorTable) -> None:
        patient = table.living(self.who)
        with table.wounding(patient):
            healing.tend(table, table.character(self.healer), patient)


class _OnWound(OnCombatant):
    allowed_mid_action: ClassVar[bool] = True
    index: Annotated[int, Field(ge=0)] = 0

    def check(self, table: TorTable) -> None:
        if self.index >= len(table.character(self.who).state.wounds):
            raise Refusal("That Wound is gone.")


class EditWound(_OnWound, id="EditWound"):
    caption: ClassVar[str] = "Edit {}’s Wound"
    severity: Literal["moderate", "severe", "grievous"]
    days: Count
    cause: Phrase

    def run(self, table: TorTable) -> None:
        self.check(table)
        state = table.character(self.who).state
        old = state.wounds[0]
        secret = old.secret and old.cause == self.cause
        new = replace(old, severity=self.severity, days=self.days, cause=self.cause, secret=secret)
        # New days are counted from now.
        state.wounds = (new if new.days == old.days else replace(new, mended=0),)


class RemoveWound(_OnWound, id="RemoveWound"):
    caption: ClassVar[str] = "Clear {}’s Wound"

    def run(self, table: TorTable) -> None:
        self.check(table)
        character = table.character(self.who)
        marks = character.state.wounds
        slain = (
            not character.is_hero
            and character.state.dead
            and len(marks) >= character.adversary.might
        )
        character.state.wounds = marks[: self.index] + marks[self.index + 1 :]
        if slain and character.endurance:
            character.revive()
        character.shed(DYING)
        if not character.state.dead:
            wounds.keep_clocks(character)
        table.log("wound_cleared", character)


class SetTally(OnCombatant, id="SetTally"):
    """Sets one of the running figures outright, as its box on the sheet does."""

    allowed_mid_action: ClassVar[bool] = True
    tally: Tally
    value: Count

    def label(self, table: TorTable) -> str:
        character = table.character(self.who)
        name = character.pool_name if self.tally == "points" else self.tally.capitalize()
        return f"Change {character.name}’s {name}"

    def run(self, table: TorTable) -> None:
        character = table.character(self.who)
        state = character.state
        most = {
            "endurance": character.max_endurance,
            "points": character.max_points,
            "shadow": max(0, character.max_points - state.scars),
            "scars": max(0, character.max_points - state.shadow),
        }.get(self.tally, self.value)
        if self.value > most:
            limit = (
                "Shadow and scars together stop at maximum Hope"
                if self.tally in ("shadow", "scars")
                else "That is above the maximum"
            )
            raise Refusal(f"{limit}, so it can be at most {most}.")
        if self.tally == "points":
            state.points_spent = most - self.value
        elif self.tally != "endurance":
            setattr(state, self.tally, self.value)
        elif self.value < character.endurance and not state.dead:
            wounds.hurt(
                table,
                character,
                wounds.Harm(Number.of(character.endurance - self.value, ""), struck=False),
            )
        elif self.value > character.endurance:
            healing.regain(table, character, self.value - character.endurance)


class RollAbility(OnCombatant, id="RollAbility"):
    allowed_mid_action: ClassVar[bool] = True
    name: Phrase

    def label(self, table: TorTable) -> str:
        return f"{table.character(self.who).name}’s {self.name} roll"

    def run(self, table: TorTable) -> None:
        roll_ability(table, table.character(self.who), self.name)


class ShadowTest(OnCombatant, id="ShadowTest"):
    allowed_mid_action: ClassVar[bool] = True
    caption: ClassVar[str] = "{}’s Shadow test"
    source: Source

    def run(self, table: TorTable) -> None:
        hero = table.character(self.who)
        if not hero.is_hero:
            raise Refusal(f"Only a hero gains Shadow, and {hero.name} is an adversary.")
        source = table.given("source", self.source, get_args(Source))
        points, scar = ask_stake(table, source, hero.name)
        shadow_test(table, hero, source, points, scar=scar)


class ShedShadow(OnCombatant, id="ShedShadow"):
    """Below the maximum this hardens the will; at it, it takes a bout of madness."""

    allowed_mid_action: ClassVar[bool] = True
    caption: ClassVar[str] = "{} sheds Shadow"

    def run(self, table: TorTable) -> None:
        hero = table.character(self.who)
        if not hero.state.shadow:
            raise Refusal(f"{hero.name} has no Shadow to shed.")
        if hero.overshadowed:
            bout_of_madness(table, hero)
        else:
            hero.state.scars += 1
            table.log("hardens_will", hero)
        hero.state.shadow = 0
