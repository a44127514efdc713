"""Heroes of the Fall on paper."""

from typing import ClassVar

from weregild.core.numbers import minus, signed
from weregild.core.state.records import Turn
from weregild.core.text import natural_order
from weregild.games.fall.paper import summary
from weregild.games.fall.paper.card_text import changed_skills, initiative_words
from weregild.games.fall.rules.body import AREAS, name_areas
from weregild.games.fall.rules.character import FallCharacter
from weregild.games.fall.rules.gear import hands_of
from weregild.games.fall.rules.records import ATTRIBUTES, SEVERITIES, Piece, Skill, Weapon
from weregild.games.fall.rules.skills import DODGE, UNTRAINED, ability, weapon_ability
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
    Rows,
    Tile,
    Track,
    capital,
    line,
    listed,
)
from weregild.reports.report import batches

_WEAPONS = (
    Column("Weapons", 27, "left"),
    Column("Skill", 9),
    *(Column(title, 7) for title in ("Slash", "Crush", "Pierce")),
    Column("Initiative", 11),
    Column("Defence", 8),
    Column("Feet", 8),
    Column("Rating", 7),
    Column("Strength", 9),
)
_ARMOUR = (
    Column("Armour", 27, "left"),
    Column("Penalty", 9),
    *_WEAPONS[2:5],
    Column("Covers", 43, "left"),
)
_WOUNDS = (
    Column("Wounds", 29, "left"),
    Column("Kind", 16),
    Column("What it did, and who dealt it", 55, "left"),
)
_ATTACKS = (
    Column("Weapon", 36, "left"),
    Column("Skill", 14),
    Column("Init.", 10),
    Column("Def.", 10),
    Column("Sl/Cr/Pi", 17),
    Column("Feet", 13),
)
_HANDS = {"main": "", "off": "off hand", "both": "two hands", "none": ""}
_ACROSS = 3


def _arms(f: FallCharacter) -> list[Weapon]:
    return [*f.sheet.weapons, *(w for w in f.weapons if w not in f.sheet.weapons)]


def _named(f: FallCharacter, weapon: Weapon) -> Cell:
    untrained = weapon_ability(f.rules, f.sheet, weapon).source == UNTRAINED
    state = _HANDS[weapon.hand] if weapon.state == "ready" else weapon.state
    if weapon.state == "ready" and f.hands_for(weapon) != hands_of(weapon):
        state = "other hand"
    if weapon.state == "ready" and weapon not in f.weapons:
        state = "no hand for it"
    weakens = f"weakens at {weapon.optimum} ft" * bool(weapon.optimum)
    return Cell(
        weapon.name, listed(state, UNTRAINED * untrained, weakens, *changed_skills(f, weapon))
    )


def _defence(weapon: Weapon) -> str:
    """A shield's is in brackets, since its skill counts it already."""
    if weapon.defence is None:
        return "–"
    return f"({signed(weapon.defence)})" if weapon.kind == "shield" else signed(weapon.defence)


def _piece_row(piece: Piece) -> list[str | Cell]:
    ruined = f"ruined at {name_areas(piece.ruined)}" * bool(piece.ruined)
    return [
        Cell(piece.name, listed("not worn" * (not piece.worn), "rigid" * (not piece.flexible))),
        *map(str, (piece.penalty, piece.slash, piece.crush, piece.pierce)),
        Cell("", capital(listed(name_areas(piece.covers), ruined, between="; "))),
    ]


def _skill(f: FallCharacter, skill: Skill) -> Cell:
    rating, source = ability(f.rules, f.sheet, skill.name)
    better = f"→ {rating} {source if source == UNTRAINED else f'by {source}'}"
    return Cell(f"{skill.name} {skill.rating}".strip(), better * (source != skill.name))


def _handed(f: FallCharacter) -> str:
    return capital(f.sheet.handedness.replace("ambidextrous", "either"))


class FallPaper(PaperLayout[FallCharacter]):
    title = "Heroes of the Fall"
    asks = "Description and weapon hand"
    gauges: ClassVar = {"wounds": "Wounds", "wyrd": "Wyrd"}
    order = (
        Column("Init", 4.5),
        Column("Name", 15),
        Column("Wounds", 26),
        Column("Weapon and skill", 62),
        Column("Dodge", 7.5),
    )

    def about(self, f: FallCharacter) -> str:
        hand = f.sheet.handedness + "-handed" * (f.sheet.handedness != "ambidextrous")
        usual = f.sheet.handedness == "right" and f.sheet.kind != "hero"
        return listed(f.sheet.description, capital(hand) * (not usual), between=" · ")

    def sheet(self, form: Form, f: FallCharacter) -> None:
        sheet = f.sheet
        form.tiles(
            *(Tile(name, sheet.score(name)) for name in ATTRIBUTES),
            Tile(DODGE, f.dodge),
            Tile("Armour", f.armour_penalty, "off initiative", "off initiative"),
            Tile("Encumbrance", sheet.encumbrance, "off initiative", "off initiative"),
        )
        if sheet.wyrd or sheet.kind == "hero":
            form.tracks(Track("Wyrd", sheet.wyrd, sheet.wyrd, f"{sheet.wyrd} left", blank=32))
        weapons: Rows = [
            [
                _named(f, w),
                f.rating_shown(w),
                *summary.harms(w),
                " ".join(initiative_words(f, w)),
                _defence(w),
                f"{w.nearest}–{w.furthest}",
                summary.figure(w.damage_rating),
                summary.figure(w.strength),
            ]
            for w in _arms(f)
        ]
        form.table(_WEAPONS, weapons, least=4)
        form.table(_ARMOUR, [_piece_row(piece) for piece in sheet.armour], least=3)
        form.entries("Skills", [_skill(f, skill) for skill in sheet.skills], 4)
        self._body(form, f)
        wounds = [
            (
                capital(w.area),
                capital(f"{w.severity} {w.damage_type}"),
                capital(listed(listed(*w.results), w.cause, between="; ")),
            )
            for w in f.state.wounds
        ]
        form.wounds(_WOUNDS, wounds, least=1)
        self._feats(form, f)
        form.gear(f, [Cell(item.name, item.note) for item in sheet.gear])

    def _body(self, form: Form, f: FallCharacter) -> None:
        taken = {(wound.area, wound.severity) for wound in f.state.wounds}
        entries = [
            Entry(
                Cell(capital(area)),
                Cell(f"{f.armour_at(area) * bool(f.layers(area))}\N{NO-BREAK SPACE} {boxes}"),
            )
            for area in AREAS[f.sheet.body]
            for boxes in [" ".join("☒" if (area, how) in taken else "☐" for how in SEVERITIES)]
        ]
        columns = batches(entries, -(-len(entries) // _ACROSS))
        note = "Armour as slash/crush/pierce; boxes for a minor, a serious and a mortal wound"
        form.groups("Body", note, [Group("", column) for column in columns], _ACROSS)

    def _feats(self, form: Form, f: FallCharacter) -> None:
        beyond = () if f.rules.switches.feats_stop_at_8 else f.rules.beyond_feats.rows
        feats = sorted((*f.rules.feats.rows, *beyond), key=lambda feat: feat.level)
        form.strip(
            "Feats",
            "By level, the least on each D8: red, white, blue. Below level 0, any one die will do",
            [Fact(minus(feat.level), " ".join(map(str, feat.faces))) for feat in feats],
        )

    def reminders(self, f: FallCharacter) -> list[Fact]:
        rules, c = f.rules, f.rules.constants
        either = ", nor one that has defended attack" * rules.switches.attack_or_defend
        return [
            Fact(
                "Skills",
                "6/34 is level 6, or 7 on a D100 of 34 or more. A weapon’s figures above count the "
                "off hand and a shield’s defence; a raised skill adds 1 to initiative too.",
            ),
            Fact(
                "Wyrd",
                f"{c.wyrd_for_a_die} buys a die as an 8; {c.wyrd_from_mortal} makes a mortal wound "
                f"serious, and {c.wyrd_from_serious} a serious one minor.",
            ),
            Fact(
                "A blow",
                "Its Feat level is defence − attack + area + armour − damage. Passing that is a "
                f"minor wound, {c.serious_above} above it serious and {rules.mortal_above} above "
                f"mortal. A weapon that has attacked cannot defend{either}.",
            ),
        ]

    def card(self, f: FallCharacter) -> Card:
        sheet = f.sheet
        tracks = summary.tracks(f)
        if sheet.wyrd:
            tracks.append(Track("Wyrd", sheet.wyrd, sheet.wyrd))
        attacks: Rows = [
            [
                Cell(w.name, listed(w.state * (w.state != "ready"), *changed_skills(f, w))),
                f.rating_shown(w),
                minus(f.initiative(w).value),
                _defence(w),
                "/".join(summary.harms(w)),
                f"{w.nearest}–{w.furthest}",
            ]
            for w in _arms(f)
        ]
        skills = (
            f"{skill.name} {ability(f.rules, sheet, skill.name).rating}"
            for skill in sheet.skills
            if skill.name != DODGE
        )
        return Card(
            [*(Tile(name, sheet.score(name)) for name in ATTRIBUTES), Tile(DODGE, f.dodge)],
            tracks,
            _ATTACKS,
            attacks,
            [
                Fact("Armour", capital("; ".join(f.armour_by_area)) or "None"),
                Fact("Skills", listed(*skills)),
            ],
        )

    def column(self, f: FallCharacter, party: list[FallCharacter]) -> dict[str, list[Line]]:
        sheet = f.sheet
        known = {skill.name for hero in party for skill in hero.sheet.skills} - {DODGE}
        arms = [
            Cell(
                w.name,
                listed(f.rating_shown(w), f"init.\N{NO-BREAK SPACE}{minus(f.initiative(w).value)}"),
            )
            for w in _arms(f)
            if w.state != "broken"
        ]
        return {
            "In a fight": [
                line("Wyrd", sheet.wyrd),
                line(DODGE, f.dodge, rank=f.dodge.worth),
                Line("Weapons", arms),
                Line("Armour", [Cell(piece.name) for piece in sheet.armour if piece.worn]),
                *(line(f"On the {area}", f.armour_at(area)) for area in ("head", "chest")),
                line("Weapon hand", _handed(f)),
            ],
            "Attributes": [
                line(capital(name), sheet.score(name), rank=sheet.score(name))
                for name in ATTRIBUTES
            ],
            "Skills": [
                line(name, rating, UNTRAINED * (source == UNTRAINED), rating.worth)
                for name in sorted(known, key=natural_order)
                for rating, source in [ability(f.rules, sheet, name)]
            ],
        }

    def hurts(self, f: FallCharacter) -> list[Hurt]:
        return [
            Hurt(f"{w.severity} {w.damage_type} to the {w.area}", grave, w.cause, w.round)
            for w in f.state.wounds
            for grave in [w.severity != "minor"]
        ]

    def figures(self, f: FallCharacter) -> Figures:
        return summary.figures(f)

    def in_hand(self, f: FallCharacter, turn: Turn | None) -> str:
        return listed(*(weapon.name for weapon in f.in_hands))

    def broken(self, f: FallCharacter) -> list[str]:
        return [weapon.name for weapon in f.sheet.weapons if weapon.state == "broken"] + [
            f"{piece.name} (at the {name_areas(piece.ruined)})"
            for piece in f.sheet.armour
            if piece.ruined
        ]


LAYOUT = FallPaper()
