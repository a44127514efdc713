"""The One Ring on paper."""

from collections.abc import Iterable
from typing import ClassVar

from weregild.core.numbers import plural, signed
from weregild.core.state.held import Held
from weregild.core.state.records import Turn
from weregild.core.state.scene import Scene
from weregild.games.tor.paper import episodes, summary
from weregild.games.tor.paper.card_text import (
    FOE_FIGURES,
    marks_of,
    parry_in_all,
    pierces,
    protection,
)
from weregild.games.tor.rules import families
from weregild.games.tor.rules.character import TorCharacter
from weregild.games.tor.rules.company.record import company_of
from weregild.games.tor.rules.downtime import fellowship
from weregild.games.tor.rules.records import PROFICIENCIES, SKILLS, STANCES, Armour, Weapon, Wound
from weregild.games.tor.rules.rulebook import describe_stance
from weregild.games.tor.rules.traits import famous
from weregild.games.tor.rules.weapons import Arm
from weregild.reports.form import Form
from weregild.reports.handout import Table
from weregild.reports.layout import PaperLayout
from weregild.reports.pieces import (
    Card,
    Cell,
    Column,
    Entry,
    Fact,
    Figures,
    Group,
    Hurt,
    Line,
    Rows,
    Tile,
    Track,
    brief,
    capital,
    line,
    listed,
)

_WEAPONS = (
    Column("Weapons", 26, "left"),
    Column("Dice", 9),
    Column("Damage", 9),
    Column("Injury", 9),
    Column("Load", 9),
    Column("Rewards and notes", 38, "left"),
)
_ARMOUR = (Column("Armour and shield", 26, "left"), Column("Gives", 27), *_WEAPONS[-2:])
_ATTACKS = (Column("Attacks", 26, "left"), *_WEAPONS[1:4], Column("Special damage", 47, "left"))
_WOUNDS = (Column("Wounds", 26, "left"), Column("Days to mend", 27), Column("How", 47, "left"))
_FOE_WOUNDS = (_WOUNDS[0], Column("How", 74, "left"))
_CARD_ATTACKS = (
    Column("Attack", 52, "left"),
    Column("Dice", 14),
    Column("Damage", 18),
    Column("Injury", 16),
)
_BEST_RANK = 6


def _pips(rank: int) -> Cell:
    return Cell("●" * rank + "○" * (_BEST_RANK - rank))


def _blow(arm: Arm) -> list[str]:
    return [f"{max(0, arm.dice.value)}d", str(arm.damage), str(arm.injury or "–")]


def _rewards(f: TorCharacter, piece: Weapon | Armour) -> list[str]:
    """One that is enchanted, or set to figures of its own, says what it does."""

    def told(held: Held) -> str:
        plain = held.trait is None or (held.trait.kind == "reward" and not held.params)
        return held.name + f" ({f.does(held).removesuffix('.')})" * (not plain)

    return [*map(told, f.figures.rewards(piece)), *famous.told(f.traits, piece)]


def _weapon_row(f: TorCharacter, weapon: Weapon) -> list[str | Cell]:
    first, *others = f.figures.grips(weapon)
    notes = listed(
        "not carried" * (not weapon.carried),
        "thrown, and not picked up" * (weapon in f.thrown),
        "two hands" * first.two_handed,
        *(f"Injury {arm.injury} in two hands" for arm in others if arm.two_handed),
        "can be thrown" * weapon.thrown,
        *_rewards(f, weapon),
        pierces(f, first),
    )
    name = Cell(weapon.name, weapon.proficiency)
    return [name, *_blow(first), str(f.figures.item_load(weapon)), Cell("", capital(notes))]


def _armour_row(f: TorCharacter, piece: Armour) -> list[str | Cell]:
    bonus = f.figures.on_piece(piece, "protection").total
    gives = f"Protection {piece.rating}d" + f" {signed(bonus)}" * bool(bonus)
    notes = listed("not carried" * (not piece.carried), *_rewards(f, piece))
    return [
        Cell(piece.name, "broken" * piece.broken),
        f"Parry +{f.figures.shield_parry(piece)}" if piece.kind == "shield" else gives,
        str(f.figures.item_load(piece)),
        Cell("", capital(notes)),
    ]


def _parry(f: TorCharacter) -> Tile:
    return Tile("Parry", f.figures.bare_parry.value, parry_in_all(f), "add a shield’s")


def _wound(wound: Wound) -> str:
    return listed(wound.severity, "Wound", between=" ")


def _foe_tiles(f: TorCharacter) -> dict[str, Tile]:
    foe = f.adversary
    values = {
        "level": foe.level,
        "endurance": f.max_endurance,
        "might": foe.might,
        "hate": foe.hate,
        "parry": signed(f.parry().value),
        "armour": protection(f),
    }
    return {
        field: Tile(foe.pool if field == "hate" else label, values[field], note)
        for field, (label, note) in FOE_FIGURES.items()
    }


def _tracks(f: TorCharacter) -> list[Track]:
    tracks = [
        Track("Endurance", *f.health[:2], str(f.health), blank=32),
        Track(f.pool_name, f.points, f.max_points, f"{f.points} of {f.max_points}", blank=20),
    ]
    if f.is_hero:
        return tracks
    wounds, might = len(f.state.wounds), f.adversary.might
    return [*tracks, Track("Wounds", wounds, might, f"{might} will kill", rising=True)]


class TorPaper(PaperLayout[TorCharacter]):
    title = "The One Ring"
    asks = "Culture and calling"
    party, gm, badly_hurt = "The Company", "Loremaster", "Wounded"
    gauges: ClassVar = {
        "health": "Endurance",
        "hope": "Hope",
        "shadow": "Shadow",
        "fatigue": "Fatigue",
    }
    order = (
        Column("Stance", 11.5),
        Column("Name", 16),
        Column("Endurance", 41),
        Column("Dice (Damage/Injury)", 30),
        Column("Parry", 6.5),
        Column("Arm.", 7.5),
    )

    def about(self, f: TorCharacter) -> str:
        if f.is_hero:
            kind = (f.hero.culture, f.hero.calling)
        else:
            kind = (families.described(f.sheet), "Large" * f.large)
        return listed(*kind, f.sheet.description, between=" · ")

    def sheet(self, form: Form, f: TorCharacter) -> None:
        if f.is_hero:
            self._figures(form, f)
            self._skills(form, f)
            form.table(_WEAPONS, [_weapon_row(f, weapon) for weapon in f.hero.weapons], least=3)
            form.table(_ARMOUR, [_armour_row(f, piece) for piece in f.hero.armour], least=3)
            self._traits(form, f)
        else:
            form.tiles(*_foe_tiles(f).values())
            form.tracks(*_tracks(f))
            attacks: Rows = [
                [Cell(arm.name, "ranged" * arm.ranged), *_blow(arm), listed(*arm.specials)]
                for arm in f.arms
            ]
            form.table(_ATTACKS, attacks)
        wounds = [
            (
                Cell(capital(_wound(w)), f"first aid {w.first_aid}" * bool(w.first_aid)),
                str(w.days or "–"),
                w.cause,
            )
            for w in f.state.wounds
        ]
        if f.is_hero:
            form.wounds(_WOUNDS, wounds, least=1)
        else:
            form.wounds(_FOE_WOUNDS, [(name, how) for name, _, how in wounds], least=1)
        gear = f.hero.gear if f.is_hero else ()
        items = [Cell(i.name, listed(f"+1d {i.skill}" * bool(i.skill), i.note)) for i in gear]
        form.gear(f, items + [Cell(f.sheet.mount, "mount")] * bool(f.sheet.mount))

    def _figures(self, form: Form, f: TorCharacter) -> None:
        hero, state, base = f.hero, f.state, f.rules.target_base
        form.tiles(
            *(
                Tile(
                    name,
                    hero.score(name),
                    f"TN {f.target_numbers[name]}",
                    f"TN ____ ({base} − this)",
                )
                for name in SKILLS
            ),
            *(
                Tile(name, hero.rank(name), note + ", Favoured" * f.figures.favours(name), note)
                for name, note in (("Valour", "Heart TN"), ("Wisdom", "Wits TN"))
            ),
            _parry(f),
            Tile("Protection", protection(f), "armour and helm", "armour and helm"),
        )
        load = f.burden.value
        artefacts = plural(hero.artefacts, "artefact") * bool(hero.artefacts)
        form.tiles(
            Tile("Load", load, artefacts or f"Weary at {load}", "all told"),
            Tile("Fatigue", state.fatigue, "in the Load", "adds to Load"),
            Tile("Treasure", hero.treasure, "carried", "carried: in Load"),
            Tile("Scars", state.scars, "in the Shadow", "add to Shadow"),
            Tile("Skill points", hero.skill_points, "to spend", "to spend"),
            Tile("Adventure", hero.adventure_points, "points to spend", "points to spend"),
            Tile("Mount", hero.mount_vigour or "–", "its Vigour", "its Vigour"),
        )
        most = max(f.max_points, f.shadow)
        shadow = Track("Shadow", f.shadow, most, str(f.shadow), blank=20, rising=True)
        form.tracks(*_tracks(f), shadow)

    def _skills(self, form: Form, f: TorCharacter) -> None:
        def entry(name: str) -> Entry:
            favoured = not form.blank and f.figures.favours(name)
            label = Cell(f"{'☒' if favoured else '☐'} {name}", strong=favoured)
            return Entry(label, _pips(f.hero.rank(name)))

        groups = [
            Group(name, [*map(entry, skills)], "" if form.blank else f"TN {f.target_numbers[name]}")
            for name, skills in SKILLS.items()
        ]
        combat = [Entry(Cell(n), _pips(f.hero.proficiencies.get(n, 0))) for n in PROFICIENCIES]
        note = "A filled ring is a Success die; a crossed box marks a Favoured Skill"
        form.groups("Skills", note, [*groups, Group("Combat", combat)], 4)

    def _traits(self, form: Form, f: TorCharacter) -> None:
        hero = f.hero
        traits = {"Features": hero.features, "Flaws": hero.flaws, "Fellowship Focus": hero.focus}
        calling = f.rules.callings.named(hero.calling)
        traits["Shadow Path"] = calling.path if calling else ""
        traits |= {"Still to pick": ", ".join(hero.to_pick)} if hero.to_pick else {}
        cells = [Cell(f"{label}: {text}") for label, text in traits.items()]
        form.entries("Traits and Virtues" if form.blank else "Features and Flaws", cells, 3)

    def reminders(self, f: TorCharacter) -> list[Fact]:
        rules = f.rules
        feat = rules.constants.piercing_feat
        piercing = f"A hit with {feat}{' or more' * (feat < 10)} or the best face on the Feat die"
        if not f.is_hero:
            spend = "one point" if rules.switches.hate_for_dice == "one point" else "any number"
            best = "The Eye" if f.adversary.swaps_icons else "Gandalf’s rune"
            return [
                Fact("Attacks", f"Against the hero’s Parry. {best} is its best face."),
                Fact(f.pool_name, f"May spend {spend} on a roll, for 1d a point."),
                Fact("Piercing Blow", f"{piercing}: Protection against the Injury, or a Wound."),
                Fact(
                    "An icon",
                    f"Buys a Heavy Blow (+{f.adversary.level} damage) or special damage. "
                    f"A Pierce adds {rules.constants.foe_pierce} to the Feat die.",
                ),
            ]
        stances = [
            f"{row.name}: {describe_stance(rules, stance).lower()}; "
            f"{row.task} ({rules.task_skill(row)})."
            for stance in STANCES
            if (row := rules.stances.named(stance))
        ]
        return [
            Fact(
                "Rolls",
                "The Feat die and your Success dice must reach the TN; to hit, your Strength TN "
                "plus the foe’s Parry. Favoured: the better of two Feat dice. A Hope buys 1d.",
            ),
            Fact("Weary", "With Endurance down to Load, Success dice of 1–3 count 0."),
            Fact("Miserable", "With Shadow up to your Hope, the Eye fails."),
            Fact("Stances", " ".join(stances)),
            Fact("Piercing Blow", f"{piercing}: Protection against the Injury, or a Wound."),
        ]

    def card(self, f: TorCharacter) -> Card:
        if f.is_hero:
            tiles = [Tile(f"{name} TN", number) for name, number in f.target_numbers.items()]
            tiles += [Tile("Parry", f.parry().value), Tile("Armour", protection(f))]
            facts = [Fact("Weary at", str(f.burden.value)), Fact("Shadow", str(f.shadow))]
        else:
            tiles = [
                tile for key, tile in _foe_tiles(f).items() if key not in ("endurance", "hate")
            ]
            facts = []
        facts += [Fact(name, does) for name, does in f.described]
        pieces: tuple[Weapon | Armour, ...] = (*f.hero.weapons, *f.hero.armour) if f.is_hero else ()
        facts += [Fact(p.name, listed(*_rewards(f, p))) for p in pieces if p.make and p.carried]
        attacks: Rows = [
            [
                Cell(arm.name, listed("ranged" * arm.ranged, *arm.specials, *marks_of(f, arm))),
                *_blow(arm),
            ]
            for arm in f.arms
        ]
        return Card(tiles, _tracks(f), _CARD_ATTACKS, attacks, facts)

    def column(self, f: TorCharacter, party: list[TorCharacter]) -> dict[str, list[Line]]:
        fight = [line("Endurance", f.health), line("Hope", f"{f.points} of {f.max_points}")]
        if not f.is_hero:
            return {"In a fight": [*fight, Line("Weapons", [Cell(str(arm)) for arm in f.arms])]}
        hero, parry = f.hero, _parry(f)
        arms = [f.figures.grips(weapon)[0] for weapon in hero.weapons if weapon.carried]

        def rank(name: str) -> Line:
            dice = hero.rank(name)
            return line(name, dice or "–", "Favoured" * f.figures.favours(name), dice)

        return {
            "In a fight": [
                *fight,
                line("Weary at", f.burden.value),
                line("Shadow", f.shadow),
                line("Parry", parry.value, parry.note and f"({parry.note})"),
                line("Protection", protection(f)),
                Line(
                    "Weapons",
                    [
                        Cell(a.name, listed("{} {}/{}".format(*_blow(a)), *marks_of(f, a)))
                        for a in arms
                    ],
                ),
            ],
            "Attributes": [
                *(
                    line(capital(n), hero.score(n), f"TN {f.target_numbers[n]}", hero.score(n))
                    for n in SKILLS
                ),
                rank("Valour"),
                rank("Wisdom"),
            ],
            "Skills": [rank(name) for skills in SKILLS.values() for name in skills],
        }

    def in_common(self, scene: Scene[TorCharacter]) -> str:
        own = company_of(scene)
        songs = ", ".join(f"“{song.name}”" + " (sung)" * song.sung for song in own.songs)
        parts = (
            f"Fellowship {fellowship.points(scene)} of {fellowship.most(scene)}",
            own.patron and f"Patron: {own.patron}",
            own.haven and f"Safe haven: {own.haven}",
            *own.undertaken,
            songs and f"Songs: {brief(songs, 160)}",
        )
        return " · ".join(filter(None, parts))

    def hurts(self, f: TorCharacter) -> list[Hurt]:
        return [
            Hurt(_wound(w) + mending * bool(w.days), True, w.cause, w.round)
            for w in f.state.wounds
            for mending in [f" ({plural(w.days, 'day')} to mend)"]
        ]

    def figures(self, f: TorCharacter) -> Figures:
        return summary.figures(f)

    def episode_tables(self, scene: Scene[TorCharacter]) -> Iterable[Table]:
        return episodes.tables(scene)

    def place(self, f: TorCharacter, turn: Turn | None) -> str:
        return f.fight.stance if f.of_the_party else "Stands back" * f.stands_back

    def broken(self, f: TorCharacter) -> list[str]:
        return [piece.name for piece in f.hero.armour if piece.broken] if f.is_hero else []


LAYOUT = TorPaper()
