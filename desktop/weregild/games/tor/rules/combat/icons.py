"""Spending a hit's Success icons on special damage."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from weregild.core.asking.questions import Choice, Option
from weregild.core.memo import remembered
from weregild.core.numbers import Number, ordinal
from weregild.core.state.effects import Clock, Effect
from weregild.core.traits.changes import Occasion, changes_to
from weregild.games.tor.rules.character import ROUND, SEIZED, TorCharacter, TorTable
from weregild.games.tor.rules.combat.engagement import engaged_with, pair, sides
from weregild.games.tor.rules.dice import BEST, WORST
from weregild.games.tor.rules.records import Armour, TorSheet
from weregild.games.tor.rules.vocabulary import SCOPES
from weregild.games.tor.rules.weapons import Arm

Spending = Option[Callable[[], None] | None]
_KNOWN = ("Heavy Blow", "Pierce", "Break Shield", "Seize")
_FENDING, _PUSHED = "fending off", "pushed back"


@dataclass
class Hit:
    table: TorTable
    attacker: TorCharacter
    target: TorCharacter
    arm: Arm
    blow: Occasion
    feat: int
    loss: Number

    def __post_init__(self) -> None:
        # Pierce changes neither icon face, and never makes one of a number.
        self._face = self.feat if self.feat in (WORST, BEST) else None

    @property
    def piercing(self) -> bool:
        return self._pierces(self.feat)

    def _pierces(self, feat: int) -> bool:
        if self.arm.injury is None or self._face == WORST:
            return False
        return self._face == BEST or feat >= self.arm.pierces_on

    def spend_icons(self, icons: int) -> None:
        for spent in range(icons):
            keener = changes_to(self.blow, "pierce").total
            step = self.arm.pierce + keener
            reaches = not self.piercing and self._pierces(self.feat + step * (icons - spent))
            options = [self._pierce(keener, reaches=reaches), self._heavy_blow()]
            options += self._hero_options() if self.attacker.is_hero else self._foe_options()
            options.append(Option(None, "leave", "Leave the rest", detail="Spend no more"))
            allowed = {option.id for option in options if not option.forbidden}
            wanted = ("pierce",) * reaches + ("free", "seize", "break", "heavy")
            which = "the icon" if icons == 1 else f"the {ordinal(spent + 1)} of {icons} icons"
            choice = Choice(
                f"{self.attacker.name} spends {which}",
                tuple(options),
                next(w for w in wanted if w in allowed),
            )
            effect = self.table.choose(self.attacker, "icon", choice)
            if effect is None:
                return
            effect()

    def _pierce(self, keener: int, *, reaches: bool) -> Spending:
        """`reaches` is whether the icons that are left can make a Piercing Blow of it."""
        raised = self.feat + (self.arm.pierce or 1) + keener
        forbidden = ""
        if not self.arm.pierce or self.arm.injury is None:
            forbidden = f"the {self.arm.name.lower()} cannot Pierce"
        elif self._face is not None:
            forbidden = "Pierce changes only a number on the Feat die"
        if not reaches:
            detail = "Not needed" if self.piercing else f"Cannot reach {self.arm.pierces_on}"
        else:
            note = "Piercing Blow" if self._pierces(raised) else f"short of {self.arm.pierces_on}"
            detail = f"{self.feat} becomes {raised}: {note}"

        def pierce() -> None:
            self.table.log("pierce", self.attacker, feat=self.feat, raised=raised)
            self.feat = raised

        return Option(pierce, "pierce", "Pierce", detail=detail, forbidden=forbidden)

    def _heavy_blow(self) -> Spending:
        attacker = self.attacker
        bows_too = attacker.rules.switches.bows_are_two_handed
        two_handed = self.arm.two_handed and (bows_too or not self.arm.ranged)
        more = attacker.hero.strength + two_handed if attacker.is_hero else attacker.adversary.level
        loss = changes_to(self.blow, "heavy_blow").added(self.loss.plus(more, "Heavy Blow"))

        def heavy_blow() -> None:
            self.table.log("heavy_blow", attacker)
            self.loss = loss

        after = loss.value
        fells = ", which fells" * (self.loss.value < self.target.endurance <= after)
        return Option(
            heavy_blow,
            "heavy",
            "Heavy Blow",
            detail=f"Loss {self.loss.value} becomes {after}{fells}",
        )

    def _hero_options(self) -> list[Spending]:
        hero, table = self.attacker, self.table
        parry = hero.parry().value
        detail = f"Parry {parry} becomes {parry + self.arm.fend_off}"
        ranged = "only a close weapon can Fend Off" * self.arm.ranged
        options: list[Spending] = [
            Option(self._fend_off, "fend", "Fend Off", detail=detail, forbidden=ranged)
        ]
        foes = [
            foe
            for foe in dict.fromkeys((self.target, *engaged_with(table, hero)))
            if not foe.is_hero
        ]
        for foe in foes:
            label = "Shield Thrust" if foe is self.target else f"Thrust at {foe.name}"
            thrust = partial(self._thrust, foe)
            options.append(
                Option(
                    thrust,
                    f"thrust {foe.id}",
                    label,
                    detail="It loses 1d this round",
                    forbidden=self._no_thrust(foe),
                )
            )
        if hero.effect(SEIZED):
            options.append(
                Option(self._break_free, "free", "Break free", detail="No longer Seized")
            )
        return options

    def _no_thrust(self, foe: TorCharacter) -> str:
        hero = self.attacker
        if hero.shield is None or self.arm.ranged or self.arm.two_handed:
            return f"{hero.name} has no shield in hand"
        if hero.hero.strength <= foe.adversary.level:
            return (
                f"Strength {hero.hero.strength} is not above Attribute Level {foe.adversary.level}"
            )
        return f"{foe.name} is already pushed back" * bool(foe.effect(_PUSHED))

    def _fend_off(self) -> None:
        earlier = self.attacker.effect(_FENDING)
        before = earlier.changes[0].add if earlier else 0
        assert isinstance(before, int)
        self.attacker.suffer(
            Effect(
                "Fending off",
                _FENDING,
                changes=(SCOPES["parry"].change(before + (self.arm.fend_off or 1)),),
                clock=Clock(ROUND),
                tone="info",
            )
        )
        self.table.log("fend_off", self.attacker)

    def _thrust(self, foe: TorCharacter) -> None:
        foe.suffer(
            Effect(
                "Pushed back",
                _PUSHED,
                changes=(SCOPES["all"].change(-1),),
                clock=Clock(ROUND),
                tone="info",
            )
        )
        self.table.log("shield_thrust", self.attacker, foe)

    def _break_free(self) -> None:
        self.attacker.shed(SEIZED)
        self.table.log("breaks_free", self.attacker)

    def _foe_options(self) -> list[Spending]:
        target, listed = self.target, self.arm.specials
        unlisted = f"the {self.arm.name.lower()} does not list it"
        shield = target.shield
        if "Break Shield" not in listed or shield is None:
            whole = (
                unlisted if "Break Shield" not in listed else f"{target.name} has no shield in hand"
            )
        else:
            whole = "a shield with a Reward or magic cannot be broken" * bool(shield.traits)
        free = (
            unlisted
            if "Seize" not in listed
            else f"{target.name} is already held" * bool(target.effect(SEIZED))
        )
        options: list[Spending] = [
            Option(
                self._break_shield,
                "break",
                "Break Shield",
                detail="Its Parry bonus is lost",
                forbidden=whole,
            ),
            Option(
                self._seize, "seize", "Seize", detail="Held to Forward and Brawling", forbidden=free
            ),
        ]
        for name in listed:
            if name not in _KNOWN:
                options.append(
                    Option(
                        partial(self._other, name),
                        name,
                        name,
                        detail="For you to apply",
                    )
                )
        return options

    def _other(self, name: str) -> None:
        self.table.log("special_damage", self.attacker, name=name)

    def _break_shield(self) -> None:
        target = self.target
        if shield := target.shield:
            target.rewrite(_with_broken(target.sheet, shield))
        self.table.log("break_shield", self.attacker, target)

    def _seize(self) -> None:
        self.target.suffer(Effect("Seized", SEIZED, tone="harm", secret=self.attacker.fight.hidden))
        self.target.fight.stance, self.target.fight.held_by = "Forward", self.attacker.id
        if not self.arm.ranged and self.target.of_the_party != self.attacker.of_the_party:
            pair(*sides(self.attacker, self.target))
        self.table.log("seize", self.attacker, self.target)


@remembered
def _with_broken(sheet: TorSheet, shield: Armour) -> TorSheet:
    """The same sheet each time, so that a forecast works out its figures only once."""
    assert sheet.hero
    broken = shield.model_copy(update={"broken": True})
    armour = tuple(broken if piece is shield else piece for piece in sheet.hero.armour)
    return sheet.model_copy(update={"hero": sheet.hero.model_copy(update={"armour": armour})})
