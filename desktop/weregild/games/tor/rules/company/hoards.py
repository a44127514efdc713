"""A hoard: its worth, the finds in it, and the Greed that they stir."""

from collections.abc import Sequence
from functools import partial

from weregild.core.asking.questions import Choice, Option, Total
from weregild.core.commands.loot import add_loot
from weregild.core.dice import parse_dice
from weregild.core.state.loot import Thing
from weregild.games.tor.rules.belongings import artefact_thing
from weregild.games.tor.rules.character import TorCharacter, TorTable
from weregild.games.tor.rules.company import finds
from weregild.games.tor.rules.company.tables import Find, Hoard
from weregild.games.tor.rules.dice import BEST, WORST, Feat, FeatRoll
from weregild.games.tor.rules.harm.shadow import shadow_test
from weregild.games.tor.rules.records import TREASURE
from weregild.games.tor.rules.rulebook import Rulebook


def open_hoard(
    table: TorTable, hoard: Hoard, heroes: Sequence[TorCharacter], *, tainted: bool
) -> None:
    rules = Rulebook.of(table.world)
    each = f"Each of the {len(heroes)} heroes counts for that much Treasure"
    worth = table.roll(
        None, "hoard", Total("the hoard", parse_dice(f"{hoard.dice}d6"), lambda _: each)
    )
    treasure = worth.outcome * len(heroes)
    table.log("hoard", size=hoard.name, treasure=treasure, each=worth.outcome, heroes=len(heroes))
    meaning, ends = "The Eye or Gandalf is a find", ("A find, on the Eye", "A find")
    feats = [
        table.roll(
            None, "finds", FeatRoll(f"finds ({n} of {hoard.feat_dice})", Feat(), meaning, ends)
        )
        for n in range(1, hoard.feat_dice + 1)
    ]
    things, tempting = [Thing("coin", TREASURE, treasure)], []
    for rolled in (rolled for rolled in feats if rolled.outcome in (WORST, BEST)):
        find, thing = _find(table, rules.finds.rows)
        things.append(thing)
        on_eye = rules.hoard_rules.greed == "found on an Eye"
        if find.greed and (rolled.outcome == WORST if on_eye else tainted):
            tempting.append((thing, find.greed))
    add_loot(table, things)
    for number, (thing, greed) in enumerate(tempting, 1):
        # Each test needs toggles of its own.
        test = partial(shadow_test, table, source="Greed", points=greed, foe=f"find {number}")
        table.for_each(_tempted(table, heroes, thing, greed), test)


def _find(table: TorTable, rows: Sequence[Find]) -> tuple[Find, Thing]:
    meaning = " · ".join(f"up to {row.highest}: {row.name}" for row in rows)
    face = table.roll(None, "find", Total("a find", parse_dice("1d6"), lambda _: meaning)).outcome
    place = next((n for n, row in enumerate(rows) if face <= row.highest), len(rows) - 1)
    if place < len(rows) - 1:
        return rows[place], artefact_thing(finds.artefact(table, place + 1))
    piece = finds.plain_piece(table, "What is the famous piece?", armour_too=True)
    return rows[place], finds.as_thing(finds.enchanted(table, piece))


def _tempted(
    table: TorTable, heroes: Sequence[TorCharacter], thing: Thing, greed: int
) -> list[TorCharacter]:
    options = (
        *(Option([hero], hero.id, hero.name) for hero in heroes),
        Option(list(heroes), "all", "Everyone"),
        Option(list[TorCharacter](), "none", "Nobody"),
    )
    title = f"Who faces {greed} Shadow (Greed) for the {thing.name}?"
    return table.choose(None, "tempted", Choice(title, options, options[0].id))
