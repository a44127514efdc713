"""Choosing the undertakings of a Fellowship Phase, and what each does."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from weregild.core.asking.questions import Amount, Choice, Option
from weregild.core.dice import Dice
from weregild.core.errors import Refusal
from weregild.core.numbers import plural
from weregild.games.tor.rules.belongings import artefact_thing, artefacts_of
from weregild.games.tor.rules.character import TorCharacter, TorTable
from weregild.games.tor.rules.combat.engagement import TorScene
from weregild.games.tor.rules.company import finds
from weregild.games.tor.rules.company.record import (
    MEET_PATRON,
    MOST_SONGS,
    PONDER_MAPS,
    SONG_KINDS,
    STRENGTHEN,
    Song,
    alter_company,
    company_of,
)
from weregild.games.tor.rules.company.tables import Undertaking
from weregild.games.tor.rules.downtime import fellowship, owed
from weregild.games.tor.rules.phase.gifts import pieces_of, swap_piece
from weregild.games.tor.rules.phase.record import Undertaken, heroes_in, phase_of
from weregild.games.tor.rules.records import names_in
from weregild.games.tor.rules.rulebook import Rulebook
from weregild.games.tor.rules.traits import famous
from weregild.games.tor.rules.traits.famous import Piece


class Allowance(NamedTuple):
    """One undertaking that is still to be chosen."""

    hero: TorCharacter | None = None
    free: bool = False


class _Personal(NamedTuple):
    """An undertaking that is about one hero."""

    objection: Callable[[TorCharacter], str]
    carry_out: Callable[[TorTable, TorCharacter], None]


def _with_calling(scene: TorScene, row: Undertaking) -> TorCharacter | None:
    calling = row.free_for.casefold()
    return next(
        (h for h in heroes_in(scene) if calling and h.hero.calling.casefold() == calling), None
    )


def allowances(scene: TorScene) -> list[Allowance]:
    """The free one comes first, so that no other is spent on what would have been free."""
    phase, rows = phase_of(scene), Rulebook.of(scene.world).undertakings.rows
    found = [Allowance(free=True)] * any(_with_calling(scene, row) for row in rows)
    found += [Allowance(hero) for hero in heroes_in(scene)] if phase.yule else [Allowance()]
    taken = {(one.who, one.free) for one in phase.undertaken}
    return [due for due in found if (due.hero.id if due.hero else "", due.free) not in taken]


def _objection(table: TorTable, row: Undertaking, due: Allowance) -> str:
    phase = phase_of(table)
    if due.free and not _with_calling(table, row):
        return "No calling in the Company makes it free"
    if row.yule and not phase.yule:
        return "It is done only at Yule"
    if not row.yule and any(one.name == row.name for one in phase.undertaken):
        return "It has been chosen already"
    if personal := _PERSONAL.get(row.name):
        reasons = map(personal.objection, [due.hero] if due.hero else heroes_in(table))
        return min(reasons, default="", key=bool)
    return "The Company has no Patron" * (row.name == MEET_PATRON and not company_of(table).patron)


def choose(table: TorTable, due: Allowance) -> None:
    def option(row: Undertaking) -> Option[Undertaking | None]:
        by = _with_calling(table, row) if due.free else None
        detail = row.about + f" ({by.name} is a {row.free_for})" if by else row.about
        return Option(row, row.name, row.name, detail, _objection(table, row, due))

    rows = Rulebook.of(table.world).undertakings.rows
    options = (*map(option, rows), Option(None, "none", "None"))
    title = f"What does {due.hero.name if due.hero else 'the Company'} undertake?"
    title = "Which undertaking does a calling make free?" if due.free else title
    purpose = f"{due.hero.id if due.hero else 'free' if due.free else 'company'}/undertaking"
    if not (row := table.choose(None, purpose, Choice(title, options, "none"))):
        return
    phase = phase_of(table)
    phase.undertaken += (Undertaken(row.name, due.hero.id if due.hero else "", due.free),)
    table.log("undertakes", due.hero, name=row.name, free=due.free)
    if personal := _PERSONAL.get(row.name):
        heroes = heroes_in(table)
        able = [hero for hero in heroes if not personal.objection(hero)] or heroes
        hero = due.hero or (table.pick("For whom?", able, None) if able[1:] else able[0])
        personal.carry_out(table, hero)
    elif shared := _SHARED.get(row.name):
        shared(table)
    elif row.name in (PONDER_MAPS, STRENGTHEN) or (row.name == MEET_PATRON and _hosts(table)):
        lasting = dict.fromkeys((*company_of(table).undertaken, row.name))
        alter_company(table, undertaken=tuple(lasting))
        if row.name != PONDER_MAPS:
            table.log("fellowship_size", most=fellowship.most(table), size=fellowship.size(table))


def _hosts(table: TorTable) -> bool:
    patron = fellowship.patron(table)
    return patron is not None and patron.benefit == "visit"


def _write_song(table: TorTable) -> None:
    songs = company_of(table).songs
    if len(songs) >= MOST_SONGS:
        raise Refusal(f"The Company can keep at most {MOST_SONGS} songs.")
    options = (Option(v, v, kind.capitalize(), f"For a {v}") for v, kind in SONG_KINDS.items())
    venture = finds.pick(table, "song kind", "What kind of song?", options)
    place = phase_of(table).place
    name = f"{SONG_KINDS[venture].capitalize()} {f'from {place}'[:50] if place else len(songs) + 1}"
    alter_company(table, songs=(*songs, Song(name=name, venture=venture)))
    table.log("song_written", name=name)


def _study(table: TorTable) -> None:
    for hero in heroes_in(table):
        for held in artefacts_of(hero):
            table.log("studied", hero, thing=artefact_thing(held).name, powers=[])
        for piece in (piece for piece in pieces_of(hero) if piece.make):
            powers = [famous.renown(piece), *(held.name for held in piece.traits)]
            table.log("studied", hero, thing=piece.name, powers=powers)


def _rewarded(hero: TorCharacter) -> list[Piece]:
    return [p for p in pieces_of(hero) if not p.make and famous.qualities(hero.traits, p)]


def _sleeping(hero: TorCharacter) -> list[Piece]:
    return [piece for piece in pieces_of(hero) if famous.asleep(hero.traits, piece)]


def _no_trade(hero: TorCharacter) -> str:
    able = _rewarded(hero) and _sleeping(hero)
    return "" if able else "It takes gear with a Reward, and famous gear with a quality asleep"


def _pick_piece(table: TorTable, title: str, pieces: Sequence[Piece]) -> Piece:
    options = (
        Option(piece, f"{n} {piece.name}", piece.name, ", ".join(h.name for h in piece.traits))
        for n, piece in enumerate(pieces)
    )
    return finds.pick(table, "treasury", title, options)


def _visit_treasury(table: TorTable, hero: TorCharacter) -> None:
    """The piece is kept, without its Rewards."""
    if _no_trade(hero):
        return
    given = _pick_piece(table, "Whose Rewards are given up?", _rewarded(hero))
    woken = _pick_piece(table, "Whose qualities wake?", _sleeping(hero))
    rewards = famous.qualities(hero.traits, given)
    waking = famous.asleep(hero.traits, woken)[: len(rewards)]
    curses = tuple(held for held in given.traits if held not in rewards)
    swap_piece(hero, given, given.model_copy(update={"traits": curses}))
    swap_piece(hero, woken, woken.model_copy(update={"awake": woken.awake + len(waking)}))
    names = [held.name for held in waking]
    table.log("qualities_woken", hero, given=given.name, piece=woken.name, qualities=names)


def _no_healing(hero: TorCharacter) -> str:
    cost, held = hero.rules.phase.scar_cost, hero.hero.adventure_points
    if not hero.state.scars:
        return f"{hero.name} has no scar"
    return f"It costs {plural(cost, 'Adventure point')}, and {hero.name} has {held}" * (held < cost)


def _heal_scar(table: TorTable, hero: TorCharacter) -> None:
    if hero.state.scars:
        paid = min(hero.rules.phase.scar_cost, hero.hero.adventure_points)
        hero.alter_hero(adventure_points=hero.hero.adventure_points - paid)
        hero.state.scars -= 1
        table.log("scar_healed", hero, cost=paid)


def _for_heir(hero: TorCharacter) -> int:
    rules, own = hero.rules.phase, hero.hero
    limits = (rules.most_for_heir, rules.heir_most - own.heir, own.adventure_points, hero.coins)
    return max(0, min(limits))


def _no_heir(hero: TorCharacter) -> str:
    if hero.hero.heir >= hero.rules.phase.heir_most:
        return f"{hero.name}’s heir has all the points that one can"
    return "It takes Treasure and Adventure points" * (not _for_heir(hero))


def _raise_heir(table: TorTable, hero: TorCharacter) -> None:
    rules, most = hero.rules.phase, _for_heir(hero)
    note = f"Each costs 1 Treasure and 1 Adventure point. At most {most}"
    title = f"How many points does {hero.name} give the heir?"
    points = table.roll(
        None, "heir", Amount("points", Dice((most,)), lambda _: note, title)
    ).outcome
    if points > most:
        table.insist(f"{hero.name} can give the heir at most {most}")
    total = min(99, hero.hero.heir + points)
    hero.add_coins(-min(points, max(0, hero.coins)))
    hero.alter_hero(heir=total, adventure_points=max(0, hero.hero.adventure_points - points))
    heirlooms = (total >= rules.heirloom) + (total >= rules.heir_most)
    ready = total >= rules.heir_ready
    table.log("heir_raised", hero, points=points, total=total, ready=ready, heirlooms=heirlooms)


def _no_story(hero: TorCharacter) -> str:
    return f"{hero.name} has no Distinctive Feature" * (not names_in(hero.hero.features))


def _recount_story(table: TorTable, hero: TorCharacter) -> None:
    if features := tuple(dict.fromkeys(names_in(hero.hero.features))):
        title = f"Which Distinctive Feature does {hero.name} give up?"
        gone = finds.pick(table, "feature", title, finds.named(features))
        kept = ", ".join(feature for feature in features if feature != gone)
        hero.alter_hero(features=kept[:200], owed=owed.more(hero.hero, "Distinctive Feature"))
        table.log("feature_given_up", hero, name=gone)


_SHARED = {"Write a Song": _write_song, "Study Magical Items": _study}
_PERSONAL = {
    "Visit the Treasury": _Personal(_no_trade, _visit_treasury),
    "Heal Scars": _Personal(_no_healing, _heal_scar),
    "Raise an Heir": _Personal(_no_heir, _raise_heir),
    "Recount a Story": _Personal(_no_story, _recount_story),
}
