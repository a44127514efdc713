"""The columns of a roster for The One Ring, which heroes and adversaries share."""

from collections.abc import Callable, Mapping
from typing import ClassVar

from weregild.core.errors import Refusal
from weregild.core.state.differences import Steps
from weregild.core.state.model import Fields
from weregild.core.state.records import Kind, Sheet
from weregild.core.state.trait import Holding, Holdings
from weregild.core.state.world import World
from weregild.exchange.roster.cells import Signed, squashed, whole_number
from weregild.exchange.roster.lists import M, Notation
from weregild.exchange.roster.rows import (
    FIXED,
    Cells,
    RosterColumns,
    Row,
    changed,
    common_cells,
    fixed_cell,
)
from weregild.games.tor.readers.abilities import AbilityKind
from weregild.games.tor.readers.rewards import QUALITIES, WrittenArmour, WrittenWeapon
from weregild.games.tor.readers.roster_lists import GEAR, RANKED, RANKS, Lists, Ranked
from weregild.games.tor.rules.figures import Typed, figures_in
from weregild.games.tor.rules.records import (
    ATTRIBUTE_OF,
    PROFICIENCIES,
    SKILLS,
    Adversary,
    Hero,
    TorSheet,
    TorState,
)
from weregild.games.tor.rules.rulebook import Rulebook

_ATTRIBUTES = {str(key): str(key) for key in SKILLS}
_HERO = {
    key.replace("_", " "): key
    for key in (
        *("calling", "valour", "wisdom", "treasure", "artefacts", "skill_points"),
        *("adventure_points", "mount_vigour", "focus", "features", "flaws", "owed"),
        *("age", "heir", "starting_points"),
    )
}
_BURDENS = ("shadow", "scars", "fatigue")
_RATINGS = {"attribute level": "level", "might": "might", "parry": "parry"}
_ADVERSARY = {"family": "family", "large": "large", "swaps icons": "swaps_icons"}
_TYPED: dict[str, Typed] = {
    "max endurance": "max_endurance",
    "max hope": "max_hope",
    "parry": "parry",
}
_LEFT = "hate or resolve left"


class TorColumns(RosterColumns):
    columns = (
        *("name", "kind", *_ATTRIBUTES, "attribute level", "endurance", "max endurance"),
        *("hope", "max hope", "might", "hate", "resolve", "parry"),
        *("armour", "weapons", "skills", "abilities", "notes"),
    )
    extras = ("culture", *_HERO, "favoured", "gear", *_BURDENS, *_ADVERSARY, _LEFT, FIXED)
    aliases: ClassVar[Mapping[str, tuple[str, ...]]] = {
        "attribute level": ("level", "AL"),
        "endurance": ("END", "current endurance"),
        "max endurance": ("maximum endurance", "endurance max"),
        "hope": ("current hope",),
        "max hope": ("maximum hope", "hope max"),
        "abilities": ("fell abilities", "virtues"),
        "valour": ("valor",),
        "favoured": ("favored", "favoured skills"),
        "features": ("distinctive features",),
    }
    holds: ClassVar[Mapping[str, tuple[str, ...]]] = {
        "attribute level": ("level",),
        "max endurance": ("max_endurance", "endurance"),
        "hate": ("hate", "pool"),
        "resolve": ("hate", "pool"),
        "weapons": ("weapons", "attacks"),
        "abilities": ("traits",),
        "skills": ("skills", "proficiencies"),
    }
    context = ("kind", *_ATTRIBUTES, "culture", "abilities", "favoured", "attribute level")
    example: ClassVar[Mapping[str, str | int]] = {
        "name": "Example: Runa",
        "kind": "hero",
        "strength": 4,
        "heart": 6,
        "wits": 4,
        "endurance": 20,
        "max endurance": 24,
        "hope": 16,
        "max hope": 16,
        "parry": 16,
        "armour": "Leather corslet; Buckler",
        "weapons": "Spear; Bow (keen)",
        "skills": "Spears 2; Bows 1; Travel 2*",
        "abilities": "Confidence",
        "notes": "Left as it is, this row is skipped.",
    }

    def __init__(self, world: World) -> None:
        self.world, self.rules = world, Rulebook.of(world)
        self.lists = Lists(world)

    def stated(self, row: Row) -> frozenset[Steps]:
        """A quality stands for a Reward, and what goes with an ability for its parameters."""
        found = set(super().stated(row))
        for column, *rest in list(found):
            if len(rest) == 2 and rest[1] in (*QUALITIES, "rewards"):
                key, _ = QUALITIES.get(rest[1], ("", ""))
                found.add(
                    (column, rest[0], "traits", *[self.world.traits[key].name for _ in key[:1]])
                )
            elif column == "traits" and rest[1:] and rest[1] in ("cost", "amount"):
                found.add((column, rest[0], "params", rest[1]))
            elif column == "traits" and rest[1:] == ["note"]:
                found.add((column, rest[0], "params"))
        return frozenset(found)

    def _abilities(self, sheet: TorSheet) -> Holdings:
        """The Virtues or the fell abilities, but for any that their column could not give back."""
        traits = self.lists.traits
        kind: AbilityKind = "virtue" if sheet.hero else "fell"
        attacks = [attack.name for attack in sheet.adversary.attacks] if sheet.adversary else []

        def fits(holding: Holding) -> bool:
            again = traits.read(kind, traits.written(holding), attacks)
            if (again.params, again.note) != (holding.params, holding.note):
                return False
            if holding.trait not in self.world.traits:
                return not again.trait
            return (again.trait, again.counted) == (holding.trait, holding.counted)

        return tuple(filter(fits, sheet.traits))

    def listed_traits(self, sheet: Sheet) -> Holdings:
        assert isinstance(sheet, TorSheet)
        abilities = self._abilities(sheet)
        return tuple(holding for holding in sheet.traits if holding not in abilities)

    def list_for(self, heading: str) -> str | None:
        return "skills" if squashed(heading) in RANKED else None

    def read(self, row: Row) -> tuple[TorSheet, TorState]:
        heroic = row.has(*_ATTRIBUTES)
        fell = row.has("attribute level", "might", "hate", "resolve")
        kind = row.kind("foe" if fell and not heroic else None)
        # Where the figures do not say which sort of sheet it is, the kind does.
        if heroic if heroic != fell else kind == "hero":
            return self._read_hero(row, kind)
        adversary, state = self._read_adversary(row)
        attacks = [attack.name for attack in adversary.attacks]
        written = row.items("abilities", self.lists.abilities)
        traits = [self.lists.traits.read("fell", ability, attacks) for ability in written]
        return row.sheet(TorSheet, kind, {}, {"adversary": adversary, "traits": traits}), state

    def _derived(self, sheet: TorSheet) -> list[int]:
        return [figures_in(self.world, sheet).derived(figure).value for figure in _TYPED.values()]

    def _gear(
        self, row: Row, column: str, notation: Notation[M], read: Callable[[M], object]
    ) -> list[object]:
        written = row.items(column, notation)
        try:
            return [read(piece) for piece in written]
        except Refusal as refusal:
            raise row.refusal(column, refusal) from None

    def _read_hero(self, row: Row, kind: Kind) -> tuple[TorSheet, TorState]:
        hero = row.build(
            Hero,
            {**_ATTRIBUTES, "culture": "culture", **_HERO},
            culture="",
            weapons=self._gear(row, "weapons", self.lists.weapons, self.lists.rewards.weapon),
            armour=self._gear(row, "armour", self.lists.armour, self.lists.rewards.armour),
            gear=row.items("gear", GEAR),
            **_read_ranks(row),
        )
        row.assume_blanks(hero, _ATTRIBUTES)
        written = row.items("abilities", self.lists.virtues)
        virtues = [self.lists.traits.read("virtue", virtue) for virtue in written]
        sheet = row.sheet(TorSheet, kind, {}, {"hero": hero, "traits": virtues})
        if figures_in(self.world, sheet).culture not in self.rules.cultures.rows:
            what = f"{hero.culture} is not in the table" if hero.culture else "none"
            first = self.rules.cultures.rows[0].name
            row.assumed.append(f"Culture: {what}, so figures left out are those of {first}")
        endurance, hope, parry = self._derived(sheet)
        max_endurance, lost = row.gauge("endurance", "max endurance", endurance)
        max_hope, spent = row.gauge("hope", "max hope", hope)
        given = {
            "max_endurance": max_endurance,
            "max_hope": max_hope,
            "parry": row.override("parry", row.number("parry", 1), parry),
        }
        state = TorState(dead=row.dead(False), endurance_lost=lost, points_spent=spent)
        for burden in _BURDENS:
            setattr(state, burden, row.number(burden) or 0)
        return sheet.model_copy(update={"hero": hero.model_copy(update=given)}), state

    def _read_adversary(self, row: Row) -> tuple[Adversary, TorState]:
        hate, resolve = row.number("hate", 0, 99), row.number("resolve", 0, 99)
        if hate and resolve:
            raise row.refusal("resolve", "an adversary has Hate or Resolve, and not both")
        resolute = resolve is not None and not hate and (resolve or hate is None)
        points = resolve if resolute else hate
        most, lost = row.gauge("endurance", "max endurance", None)
        if most is None and row.has("endurance"):
            raise row.refusal("endurance", "with none left, it needs a max endurance")
        given = {"endurance": most, "hate": points, "armour": self._read_protection(row)}
        adversary = row.build(
            Adversary,
            _RATINGS | _ADVERSARY,
            {"attacks": "weapons"},
            pool="Resolve" if resolute else "Hate",
            attacks=row.items("weapons", self.lists.attacks),
            **{key: value for key, value in given.items() if value is not None},
        )
        blank = {key: key for key, value in given.items() if value is None}
        row.assume_blanks(adversary, _RATINGS | blank)
        left = row.number(_LEFT, 0, adversary.hate)
        return adversary, TorState(
            dead=row.dead(lost == adversary.endurance),
            endurance_lost=lost,
            points_spent=0 if left is None else adversary.hate - left,
        )

    def _read_protection(self, row: Row) -> int | None:
        """An adversary's Armour: a number of dice, or pieces from the table."""
        text = row.figures("armour")
        if any(letter.isalpha() for letter in text.casefold().removesuffix("d")):
            pieces = row.items("armour", self.lists.armour)
            row.unread += [f"armour: {piece.name}" for piece in pieces if piece.kind == "shield"]
            return sum(piece.rating for piece in pieces if piece.kind != "shield")
        with row.at("armour"):
            return whole_number(text.casefold().removesuffix("d")) if text else None

    def write(self, sheet: TorSheet, state: TorState) -> Cells:
        if sheet.hero:
            return common_cells(sheet, state) | self._write_hero(sheet, sheet.hero, state)
        foe = sheet.adversary
        assert foe
        endurance = max(0, foe.endurance - state.endurance_lost)
        left = max(0, foe.hate - state.points_spent)
        return {
            **common_cells(sheet, state, down=not endurance),
            "attribute level": foe.level,
            "endurance": endurance,
            "max endurance": foe.endurance,
            "might": foe.might,
            foe.pool.lower(): foe.hate,
            "parry": Signed(foe.parry) if foe.parry else 0,
            "armour": foe.armour,
            "weapons": self.lists.attacks.write(foe.attacks),
            "abilities": self.lists.abilities.write(
                map(self.lists.traits.written, self._abilities(sheet))
            ),
            **changed(foe, _ADVERSARY),
            _LEFT: left if left < foe.hate else None,
        }

    def _write_hero(self, sheet: TorSheet, hero: Hero, state: TorState) -> Cells:
        virtues, written = self._abilities(sheet), self.lists.rewards.written
        derived = self._derived(sheet)
        given = (hero.max_endurance, hero.max_hope, hero.parry)
        endurance, hope, parry = (a or b for a, b in zip(given, derived, strict=True))
        ranks = (*sorted(hero.proficiencies.items()), *sorted(hero.skills.items()))
        return {
            **{key: hero.score(key) for key in SKILLS},
            "endurance": max(0, endurance - state.endurance_lost),
            "max endurance": endurance,
            "hope": max(0, hope - state.points_spent),
            "max hope": hope,
            "parry": parry,
            "armour": self.lists.armour.write(
                WrittenArmour.model_validate(written(p)) for p in hero.armour
            ),
            "weapons": self.lists.weapons.write(
                WrittenWeapon.model_validate(written(w)) for w in hero.weapons
            ),
            "skills": RANKS.write(Ranked(name=name, rank=rank) for name, rank in ranks),
            "abilities": self.lists.virtues.write(map(self.lists.traits.written, virtues)),
            "culture": hero.culture or None,
            **changed(hero, _HERO),
            "favoured": "; ".join(hero.favoured) or None,
            "gear": GEAR.write(hero.gear),
            **{burden: getattr(state, burden) or None for burden in _BURDENS},
            FIXED: fixed_cell(zip(_TYPED, given, derived, strict=True)),
        }


def _read_ranks(row: Row) -> Fields:
    """The skills cell holds Combat Proficiencies, Valour and Wisdom too."""
    favoured = []
    for name in row.words("favoured"):
        if RANKED.get(squashed(name)) not in ATTRIBUTE_OF:
            raise row.refusal("favoured", f"“{name[:40]}” is not a Skill")
        favoured.append(RANKED[squashed(name)])
    fields: Fields = {"skills": {}, "proficiencies": {}}
    seen = set()
    for ranked in row.items("skills", RANKS):
        name = ranked.name
        if name in seen:
            raise row.refusal("skills", f"{name} is given twice")
        seen.add(name)
        if name in PROFICIENCIES:
            fields["proficiencies"][name] = ranked.rank
        elif name in ("Valour", "Wisdom"):
            if not ranked.rank:
                raise row.refusal("skills", f"{name} must be at least 1")
            fields[name.lower()] = ranked.rank
            row.stated.add((name.lower(),))
        elif name in ATTRIBUTE_OF:
            fields["skills"][name] = ranked.rank
            if ranked.favoured:
                favoured.append(name)
                row.stated.add(("favoured",))
        else:
            row.unread.append(f"skills: {name} {ranked.rank}")
    return {**fields, "favoured": tuple(dict.fromkeys(favoured))}
