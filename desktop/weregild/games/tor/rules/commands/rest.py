"""The commands for rests, and for the Fatigue of a journey that is not played out."""

from typing import Annotated, Literal

from pydantic import Field

from weregild.core.commands.command import Command
from weregild.core.commands.downtime import PassTime
from weregild.core.episodes.downtime import at_leisure
from weregild.core.errors import Refusal
from weregild.core.state.model import Model
from weregild.core.text import DAY
from weregild.core.traits.steps import react
from weregild.games.tor.rules.character import TorCharacter, TorTable
from weregild.games.tor.rules.downtime import rest
from weregild.games.tor.rules.journey.fatigue import AT_AN_EVENT, gain_fatigue, shed_fatigue
from weregild.games.tor.rules.records import Small
from weregild.games.tor.rules.rulebook import Rulebook
from weregild.games.tor.rules.rulings import overruled

NO_HERO = "Tick at least one hero. Those still in a fight cannot be ticked."


def heroes_among(table: TorTable, company: tuple[str, ...]) -> list[TorCharacter]:
    heroes = [f for who in dict.fromkeys(company) if (f := at_leisure(table, who)).is_hero]
    if not heroes:
        raise Refusal(NO_HERO)
    return heroes


class Rest(Command, id="Rest"):
    """Lets a short rest pass from now, or a whole day, in which each has a prolonged one."""

    company: tuple[str, ...]
    length: Literal["short", "night"]

    def label(self, table: TorTable) -> str:
        return "A short rest" if self.length == "short" else "A day and night’s rest"

    def run(self, table: TorTable) -> None:
        characters = [at_leisure(table, who) for who in dict.fromkeys(self.company)]
        if not characters:
            raise Refusal(NO_HERO)
        if all(character.state.activity == rest.NO_REST.id for character in characters):
            raise Refusal(f"Everyone ticked is set to “{rest.NO_REST.label}”. Change that first.")
        if self.length == "night":
            PassTime(company=self.company, seconds=DAY).run(table)
            return
        seconds = rest.short_length(Rulebook.of(table.world))
        again = [
            f for f in characters if any(rest.short_gains(f)) and f.state.short_rest_wait > seconds
        ]
        if again and self._allowed_again(table, again):
            for character in again:
                character.state.short_rest_wait = 0
            again = []
        reasons = {f: "rested" if f in again else _no_good(f) for f in characters}
        for character in characters:
            character.break_rest()
        PassTime(company=self.company, seconds=seconds).run(table)
        for character, reason in reasons.items():
            if reason and not character.state.dead:
                table.log("rest_in_vain", character, reason=reason)

    def _allowed_again(self, table: TorTable, again: list[TorCharacter]) -> bool:
        names = ", ".join(character.name for character in again)
        reason = f"{names} already had a short rest today"
        return overruled(table, "second rest", reason, "The time passes, for no Endurance")


def _no_good(character: TorCharacter) -> str:
    whole = character.endurance == character.max_endurance
    if not character.is_hero or whole or any(rest.short_gains(character)):
        return ""
    return rest.restless(character) or "Wounded" * character.wounded or character.barred("act")


class GainFatigue(Command, id="GainFatigue"):
    company: tuple[str, ...]
    fatigue: Annotated[int, Field(ge=1, le=99)]

    def label(self, table: TorTable) -> str:
        return f"Gain {self.fatigue} Fatigue"

    def run(self, table: TorTable) -> None:
        for hero in heroes_among(table, self.company):
            gain_fatigue(table, hero, self.fatigue)
            react(table, "journey_event", hero, words=AT_AN_EVENT, gear=hero.gear(), alone=True)


class Rider(Model):
    who: str
    # That of the mount, or 0 on foot.
    vigour: Small = 0


class EndJourney(Command, id="EndJourney"):
    riders: tuple[Rider, ...]

    def label(self, table: TorTable) -> str:
        return "Journey’s end"

    def run(self, table: TorTable) -> None:
        mounts = {rider.who: rider.vigour for rider in self.riders}
        heroes = heroes_among(table, tuple(mounts))
        table.log("journey_ends")
        for hero in heroes:
            if hero.hero.mount_vigour != mounts[hero.id]:
                hero.alter_hero(mount_vigour=mounts[hero.id])
            shed_fatigue(table, hero)
