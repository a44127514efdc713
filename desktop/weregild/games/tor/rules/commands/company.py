"""The commands for the Company: its record and pool, each Focus, the Eye, songs and hoards."""

from typing import Annotated, ClassVar, Literal

from pydantic import Field

from weregild.core.commands.board import OnCombatant
from weregild.core.commands.command import Command
from weregild.core.episodes.downtime import at_leisure
from weregild.core.errors import Refusal
from weregild.core.numbers import plural
from weregild.core.state.model import Model, Name, Phrase
from weregild.core.text import folded_name
from weregild.games.tor.rules.character import TorCharacter, TorTable
from weregild.games.tor.rules.combat.engagement import living_heroes
from weregild.games.tor.rules.commands.rest import heroes_among
from weregild.games.tor.rules.company import eye, hoards, songs
from weregild.games.tor.rules.company.record import (
    MOST_SONGS,
    Land,
    Song,
    alter_company,
    company_of,
)
from weregild.games.tor.rules.downtime import fellowship
from weregild.games.tor.rules.harm.shadow import grieve_for, mourners
from weregild.games.tor.rules.oddities import FocusAmong, hooks
from weregild.games.tor.rules.records import Small
from weregild.games.tor.rules.rulebook import Rulebook


class SetCompany(Command, id="SetCompany"):
    """What is left out stays as it is."""

    allowed_mid_action: ClassVar[bool] = True
    patron: Phrase | None = None
    haven: Phrase | None = None
    songs: Annotated[tuple[Song, ...], Field(max_length=MOST_SONGS)] | None = None

    def label(self, table: TorTable) -> str:
        return "Change the Company"

    def run(self, table: TorTable) -> None:
        old = company_of(table)
        alter_company(table, **{name: value for name, value in self if value is not None})
        new = company_of(table)
        if new.patron != old.patron:
            table.log("patron_chosen", name=new.patron, most=fellowship.most(table))
        if new.haven != old.haven:
            table.log("haven_chosen", name=new.haven)


class CallPatron(Command, id="CallPatron"):
    allowed_mid_action: ClassVar[bool] = True

    def label(self, table: TorTable) -> str:
        return "Call on the Patron"

    def run(self, table: TorTable) -> None:
        patron, points = fellowship.patron(table), fellowship.points(table)
        if not (patron and patron.benefit == "intervenes"):
            raise Refusal("The Company has no Patron who comes when called.")
        if not points:
            raise Refusal("The Fellowship pool is empty.")
        fellowship.spend(table, points)
        table.log("patron_called", name=patron.name, points=points)


class Sing(Command, id="Sing"):
    def label(self, table: TorTable) -> str:
        return "Sing a song"

    def run(self, table: TorTable) -> None:
        songs.sing(table)


class RollHoard(Command, id="RollHoard"):
    company: tuple[str, ...]
    size: Name
    tainted: bool = False

    def label(self, table: TorTable) -> str:
        return f"A {self.size.lower()} hoard"

    def run(self, table: TorTable) -> None:
        if not (hoard := Rulebook.of(table.world).hoards.named(self.size)):
            raise Refusal(f"The rules have no hoard called “{self.size}”.")
        hoards.open_hoard(table, hoard, heroes_among(table, self.company), tainted=self.tainted)


class _OnEye(Command):
    allowed_mid_action: ClassVar[bool] = True

    def require_watching(self, table: TorTable) -> None:
        if not eye.is_watching(table):
            raise Refusal("The Eye of Mordor is switched off, under House rules.")


class SetEye(_OnEye, id="SetEye"):
    """What is left out stays as it is. Open magic is added last."""

    awareness: Annotated[int, Field(ge=0, le=999, title="Eye Awareness")] | None = None
    land: Land | None = None
    modifiers: Annotated[tuple[Name, ...], Field(max_length=50)] | None = None
    magic: Literal[0, 1, 2, 3] = 0

    def label(self, table: TorTable) -> str:
        return "Change the Eye"

    def run(self, table: TorTable) -> None:
        self.require_watching(table)
        old = company_of(table).eye
        if self.awareness is not None:
            eye.alter_eye(table, risen=self.awareness - eye.starting_value(table).value)
        modifiers = old.modifiers if self.modifiers is None else self.modifiers
        eye.alter_eye(table, land=self.land or old.land, modifiers=tuple(dict.fromkeys(modifiers)))
        if self.magic:
            eye.draw(table, self.magic, "magic")
        elif company_of(table).eye != old:
            now, limit = eye.awareness(table).value, eye.threshold(table)
            table.log("eye_set", now=now, threshold=limit, secret=True)
            eye.warn_of_hunt(table)


class Revelation(_OnEye, id="Revelation"):
    """The misfortune is the GM's to invent."""

    what: Phrase = ""

    def label(self, table: TorTable) -> str:
        return "A Revelation"

    def run(self, table: TorTable) -> None:
        self.require_watching(table)
        eye.alter_eye(table, risen=0)
        table.log("revelation", what=self.what, now=eye.awareness(table).value, secret=True)


class Share(Model):
    who: str
    points: Small


class UsePool(Command, id="UsePool"):
    """Sets the bonus, then refills the pool, then turns points into Hope."""

    bonus: Annotated[int, Field(ge=-20, le=20)] | None = None
    refill: bool = False
    hope: tuple[Share, ...] = ()

    def label(self, table: TorTable) -> str:
        if any(share.points for share in self.hope):
            return "Turn Fellowship into Hope"
        return "Refill the Fellowship pool" if self.refill else "Change the Fellowship pool"

    def run(self, table: TorTable) -> None:
        if self.bonus is not None and self.bonus != company_of(table).bonus:
            alter_company(table, bonus=self.bonus)
            table.log("fellowship_size", most=fellowship.most(table), size=fellowship.size(table))
        if self.refill:
            fellowship.refill_pool(table)
        wanted, held = sum(share.points for share in self.hope), fellowship.points(table)
        if not wanted:
            return
        if wanted > held:
            raise Refusal(f"That is {plural(wanted, 'point')}, and the pool has {held or 'none'}.")
        for share in (share for share in self.hope if share.points):
            hero = at_leisure(table, share.who)
            room = hero.max_points - hero.points if hero.is_hero else 0
            if share.points > room:
                raise Refusal(f"{hero.name} has room for {room or 'no'} more Hope.")
            fellowship.regain_hope(table, hero, share.points, "pool")
        fellowship.spend(table, wanted)
        table.log("fellowship_left", points=held - wanted)


class FocusHarmed(OnCombatant, id="FocusHarmed"):
    """For harm that the program cannot judge. A Wound or a bout of madness needs no telling."""

    allowed_mid_action: ClassVar[bool] = True
    caption: ClassVar[str] = "{} is badly harmed"

    def run(self, table: TorTable) -> None:
        hurt = table.character(self.who)
        if not mourners(table, hurt):
            raise Refusal(f"{hurt.name} is nobody’s Fellowship Focus.")
        table.log("badly_harmed", hurt)
        grieve_for(table, hurt)


def _keep_to_kin(table: TorTable, hero: TorCharacter) -> None:
    for held, kin in hooks(hero, FocusAmong):
        for focus in filter(hero.focused_on, living_heroes(table)):
            if not focus.is_(folded_name(kin.folk)):
                table.insist(f"{held.name}: {hero.name}’s Focus must be one of the {kin.folk}")


class SetFocus(Command, id="SetFocus"):
    # Each hero's Focus by name, or blank for none.
    chosen: dict[str, Phrase]
    # Someone who has been badly harmed, going by these choices.
    harmed: str | None = None

    def label(self, table: TorTable) -> str:
        return FocusHarmed(who=self.harmed).label(table) if self.harmed else "Fellowship Focus"

    def run(self, table: TorTable) -> None:
        for who, name in self.chosen.items():
            hero = table.character(who)
            if hero.is_hero and hero.hero.focus != name:
                hero.alter_hero(focus=name)
                _keep_to_kin(table, hero)
                table.log("focus", hero, name=name)
        if self.harmed:
            FocusHarmed(who=self.harmed).run(table)
