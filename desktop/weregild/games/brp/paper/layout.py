"""Middle-earth BRP on paper."""

from typing import ClassVar

from weregild.core.numbers import Number, plural, signed
from weregild.core.state.records import Turn
from weregild.core.text import natural_order
from weregild.games.brp.paper import summary
from weregild.games.brp.paper.sheet_text import BURDEN, as_it_stands, derived, stops
from weregild.games.brp.rules import figures, movement
from weregild.games.brp.rules.character import RIDE, BrpCharacter
from weregild.games.brp.rules.records import (
    ATTRIBUTES,
    Armour,
    Attribute,
    Tick,
    TickKind,
    Weapon,
    Wound,
)
from weregild.reports.form import Form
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
    Tile,
    Track,
    capital,
    line,
    listed,
)

_WEAPONS = (
    Column("Weapons", 24, "left"),
    Column("Attack", 10),
    Column("Parry", 10),
    Column("Damage", 17),
    Column("Range", 8),
    Column("HP", 5),
    Column("Needs and notes", 26, "left"),
)
_ARMOUR = (Column("Armour", 24, "left"), Column("Stops", 10), Column("Notes", 66, "left"))
_WOUNDS = (
    Column("Wounds and injuries", 24, "left"),
    Column("Damage", 10),
    Column("Unhealed", 10),
    Column("Where, how and to what effect", 56, "left"),
)
_ATTACKS = (
    Column("Weapon", 37, "left"),
    Column("Attack", 17),
    Column("Parry", 17),
    Column("Damage", 29),
)
_ROLLS: dict[Attribute, str] = {"INT": "Idea", "POW": "Luck"}
_MOST_FATE_BOXES = 7
_FOR_WEAPONS = ("Attack", "Parry")


def _chance(written: int | None, now: Number) -> Cell:
    if written is None:
        return Cell("–")
    return Cell(str(written), as_it_stands(written, now))


def _skill(f: BrpCharacter, name: str) -> Cell:
    return _chance(figures.skill(f.rules, f.sheet, name).chance, f.skill_chance(name))


def _blow(f: BrpCharacter, weapon: Weapon) -> list[Cell]:
    traits = f.damage_traits(weapon)
    return [
        Cell(weapon.name, weapon.state * (weapon.state != "ready")),
        _chance(weapon.attack, f.attack_chance(weapon)),
        _chance(weapon.parry, f.parry_chance(weapon)),
        Cell(str(f.damage_dice(weapon)), traits and f"then {traits}"),
    ]


def _ticked(f: BrpCharacter, kind: TickKind, name: str, cell: Cell) -> Cell:
    """With a box for a hero's experience tick."""
    if f.sheet.kind != "hero" or cell.text == "–":
        return cell
    box = "☒" if Tick(kind, name) in f.state.ticks else "☐"
    return cell._replace(text=f"{box} {cell.text}")


def _weapon_notes(f: BrpCharacter, weapon: Weapon) -> str:
    notes = listed(
        f"STR {weapon.STR}{' (lacking)' * f.too_weak_for(weapon)}" * bool(weapon.STR),
        f"DEX {weapon.DEX}{' (lacking)' * f.too_clumsy_for(weapon)}" * bool(weapon.DEX),
        "two hands" * (weapon.hands == 2),
        "thrown" * (weapon.kind == "thrown"),
        "blunt" * weapon.blunt,
        f"{plural(weapon.rounds_per_shot, 'round')} a shot" * (weapon.rounds_per_shot > 1),
        "Master" * f.master_of(weapon),
    )
    return capital(notes)


def _armour_notes(piece: Armour) -> str:
    marks = {
        "not worn": not piece.worn,
        "mithril": piece.mithril,
        "plate": piece.plate,
        "all metal": piece.all_metal,
    }
    burden = f"{BURDEN}: {piece.burden}" * bool(piece.burden)
    held = capital(listed(*(mark for mark, holds in marks.items() if holds)))
    return listed(held, burden, between=". ")


def _breakable(dice: str) -> str:
    """So that a narrow column parts them between two terms."""
    return dice.replace("+", "\N{ZERO WIDTH SPACE}+")


def _fate_boxes(f: BrpCharacter) -> str:
    """None at all, sooner than too few."""
    return "☐ " * f.sheet.fate_points * (f.sheet.fate_points <= _MOST_FATE_BOXES)


def _gaits(f: BrpCharacter) -> str:
    return listed(*(f"{gait.lower()} {yards}" for gait, yards in movement.rates(f).items()))


def _mount(f: BrpCharacter) -> str:
    seat = f.skill_chance(RIDE).value
    return f.sheet.mount and f"{f.sheet.mount} (Ride {max(0, seat)})"


def _open_wounds(f: BrpCharacter) -> list[Wound]:
    """A major wound still tells after it has closed."""
    return [w for w in f.state.wounds if w.unhealed or w.severity != "minor"]


class BrpPaper(PaperLayout[BrpCharacter]):
    title = "Middle-earth BRP"
    gauges: ClassVar = {"health": "Hit points", "power": "Power", "fate": "Fate"}
    order = (
        Column("Init", 4.5),
        Column("Name", 18),
        Column("Hit points", 27),
        Column("Attack / parry, damage", 34),
        Column("Arm.", 7.5),
        Column("Dodge", 7.5),
    )
    rolls_order = True

    def sheet(self, form: Form, f: BrpCharacter) -> None:
        sheet = f.sheet
        form.tiles(*(self._attribute(f, key) for key in ATTRIBUTES))
        (gait, yards), *_ = movement.rates(f).items() or [("Walk", 0)]
        worked = derived(f)
        form.tiles(
            Tile("Hit points", worked["Hit points"].value, "", "(CON + SIZ) ÷ 2"),
            Tile("Major wound", *worked["Major wound"], "half hit points"),
            Tile("Damage bonus", *worked["Damage bonus"], "from STR + SIZ"),
            Tile("Initiative", f.initiative_formula, "each round", "D10 and DEX"),
            Tile("Armour", *worked["Armour"], "off each blow"),
            Tile(gait, yards, f"yards, {movement.pace(f)}", "yards a round"),
            Tile("Fate Points", sheet.fate_points, _fate_boxes(f), "☐ " * 5),
        )
        form.tracks(Track("Hit points", *f.health[:2], f"{f.health}", blank=32))
        weapons = [
            [
                name,
                _ticked(f, "attack", w.name, attack),
                _ticked(f, "parry", w.name, parry),
                damage,
                Cell(f"{w.range} yd" if w.range else "–"),
                Cell("–" if w.hit_points is None else str(w.hit_points)),
                Cell("", _weapon_notes(f, w)),
            ]
            for w in f.weapons
            for name, attack, parry, damage in [_blow(f, w)]
        ]
        form.table(_WEAPONS, weapons, least=4)
        form.table(_ARMOUR, [(a.name, a.points, Cell("", _armour_notes(a))) for a in sheet.armour])
        self._skills(form, f)
        form.wounds(_WOUNDS, self._wound_rows(f))
        form.gear(
            f,
            [
                Cell(
                    item.name + f" × {item.count:,}" * (item.count != 1),
                    listed(item.note, f"{item.hit_points} HP" * (item.hit_points is not None)),
                )
                for item in sheet.gear
            ],
        )
        weeks = [
            Cell(
                f"{week.weapon}, under {week.master}",
                f"attack {signed(week.attack)}, parry {signed(week.parry)}"
                + ", not yet fought with" * (not week.tested),
            )
            for week in sheet.trainings
        ]
        form.entries("Mount", [Cell(_mount(f))] * bool(sheet.mount), 1, room=False)
        form.entries("Training", weeks, 2, room=False)

    def _attribute(self, f: BrpCharacter, key: Attribute) -> Tile:
        score, roll = f.sheet.attributes[key], _ROLLS.get(key)
        note = f"{roll} {score * 5}%" if roll else ""
        if f.sheet.kind == "template":
            note = f.sheet.dice.get(key, note)
        return Tile(key, score, note, f"× 5 is {roll}" if roll else "")

    def _skills(self, form: Form, f: BrpCharacter) -> None:
        rules, sheet = f.rules, f.sheet
        by_category: dict[str, list[Entry]] = {
            row.name: [] for row in rules.categories.rows if row.name not in _FOR_WEAPONS
        }
        every = figures.skills(rules, sheet) | f.spell_skills
        for name, skill in every.items():
            entry = Entry(
                Cell(name, "*" * skill.exempt),
                _skill(f, name)._replace(strong=name in sheet.skills),
            )
            if form.blank:
                row = rules.skills.named(name)
                entry = Entry(Cell(name, f"({row.base})" if row and row.base else ""))
            by_category.setdefault(skill.category, []).append(
                entry._replace(name=_ticked(f, "skill", name, entry.name))
            )
        groups = [
            Group(name, entries, signed(bonus) if bonus else "")
            for name, entries in by_category.items()
            for bonus in [figures.category_bonus(rules, sheet.attributes, name)]
        ]
        hampered = any(entry.value.note for group in groups for entry in group.entries)
        note = listed(
            "Trained in bold; the bonuses are already counted",
            "after an arrow, the chance as things stand" * hampered,
            "* never hampered by wounds" * any(skill.exempt for skill in every.values()),
            between="; ",
        )
        form.groups("Skills", "Base chances in brackets" if form.blank else note, groups, 4)

    def _wound_rows(self, f: BrpCharacter) -> list[list[str | Cell]]:
        rows: list[list[str | Cell]] = [
            [
                f"{w.severity.capitalize()} wound",
                str(w.damage),
                str(w.unhealed),
                capital(listed(f.part(w.area), w.cause, between="; ")),
            ]
            for w in _open_wounds(f)
        ]
        for injury in f.injuries:
            penalty = f"−{injury.penalty}% to {injury.hampers}" * bool(injury.penalty)
            penalty *= str(injury.penalty) + "%" not in injury.effect
            about = listed(f.part(injury.area), injury.cause, injury.effect, penalty, between="; ")
            rows.append([Cell(injury.name, "lasting" * injury.lasting), "–", "–", capital(about)])
        return rows

    def reminders(self, f: BrpCharacter) -> list[Fact]:
        c, on = f.rules.constants, f.rules.switches
        step = f"Every {c.minor_wound_step} points give"
        doubled = "weapon’s dice" if on.critical_doubles == "the weapon" else "dice and bonus"
        again = "before it heals" if on.second_major_kills == "until healed" else "in one fight"
        return [
            Fact(
                "Rolls",
                "D100, at or under the chance. A fifth of it is a special, and a tenth a critical, "
                f"which doubles the {doubled} and passes all armour but mithril.",
            ),
            Fact(
                "Defence",
                f"Each parry or dodge after a round’s first is at {signed(c.further_defence)}.",
            ),
            Fact("Yards a round", f"{capital(_gaits(f))}."),
            Fact(
                "Minor wounds",
                f"{'Each gives' if on.minor_wounds_count == 'by wound' else step} "
                f"{signed(c.minor_wound_skill)} to physical skills and "
                f"{signed(c.minor_wound_initiative)} to initiative.",
            ),
            Fact(
                "A major wound",
                "Halves both, and you collapse after a round for each hit point left. It needs "
                f"treating within {plural(c.treatment_minutes, 'minute')}; a second {again} "
                f"{'leaves you dying' if on.near_death else 'kills'}.",
            ),
            Fact("A Fate Point", "Cancels a lasting injury, but not the damage."),
            *[Fact("Experience", "Cross a skill’s box on a success.")] * (f.sheet.kind == "hero"),
        ]

    def card(self, f: BrpCharacter) -> Card:
        sheet = f.sheet
        worn = listed(*(piece.name for piece in f.protection()))
        dodge = _skill(f, "Dodge")
        known = sheet.skills | f.spell_skills
        skills = (listed(name, *_skill(f, name)[:2], between=" ") for name in known)
        return Card(
            [Tile(key, sheet.attributes[key]) for key in ATTRIBUTES],
            [
                Track(
                    "Hit points", *f.health[:2], f"{f.health}, major wound at {f.major_wound_level}"
                )
            ],
            _ATTACKS,
            [_blow(f, weapon) for weapon in sheet.weapons or f.weapons],
            [
                Fact(
                    "Armour",
                    listed(stops(f), f"({worn})" * bool(worn), f.armour_traits, between=" "),
                ),
                Fact("Dodge", listed(dodge.text, dodge.note, between=" ")),
                Fact("Initiative", f.initiative_formula),
                Fact("Mount", _mount(f)),
                Fact("Skills", listed(*(s for s in skills if not s.startswith("Dodge ")))),
                Fact(
                    "Fate Points", f"{sheet.fate_points} {_fate_boxes(f)}" * bool(sheet.fate_points)
                ),
            ],
        )

    def column(self, f: BrpCharacter, party: list[BrpCharacter]) -> dict[str, list[Line]]:
        scores = f.sheet.attributes
        trained = sorted({name for hero in party for name in hero.sheet.skills}, key=natural_order)
        arms = [
            Cell(
                name.text,
                listed(
                    f"{attack.text}/{parry.text}",
                    _breakable(f"{damage.text} {damage.note}".strip()),
                    name.note,
                ),
            )
            for name, attack, parry, damage in (_blow(f, w) for w in f.sheet.weapons)
        ]
        return {
            "In a fight": [
                line("Hit points", f.health, f"major at {f.major_wound_level}"),
                line("Initiative", f.initiative_formula),
                line(
                    "Armour",
                    stops(f),
                    listed(*(piece.name for piece in f.protection()), f.armour_traits),
                ),
                Line("Weapons", arms),
                line("Fate Points", f.sheet.fate_points),
                *[line("Mount", f.sheet.mount or "–")] * any(hero.sheet.mount for hero in party),
            ],
            "Attributes": [
                line(key, scores[key], self._attribute(f, key).note, scores[key])
                for key in ATTRIBUTES
            ],
            "Skills": [
                Line(name, [_skill(f, name)], f.skill_chance(name).value) for name in trained
            ],
        }

    def hurts(self, f: BrpCharacter) -> list[Hurt]:
        return [
            Hurt(
                f"{w.severity} wound ({listed(f.part(w.area), plural(w.unhealed, 'point'))})",
                w.severity != "minor",
                w.cause,
                w.round,
            )
            for w in _open_wounds(f)
        ] + [Hurt(injury.name + " (lasting)" * injury.lasting, True) for injury in f.injuries]

    def figures(self, f: BrpCharacter) -> Figures:
        return summary.figures(f)

    def in_hand(self, f: BrpCharacter, turn: Turn | None) -> str:
        return f.in_hand.name

    def further_turn(self, f: BrpCharacter, turn: Turn) -> str:
        weapon = f.in_hand
        chance = max(0, f.attack_chance(weapon, later=f.turns_before(turn)).value)
        return f"{turn.note}: {weapon.name} {chance}, {summary.damage(f, weapon)}"

    def broken(self, f: BrpCharacter) -> list[str]:
        return [weapon.name for weapon in f.sheet.weapons if weapon.state == "broken"]


LAYOUT = BrpPaper()
