"""Adding a thing to some loot or to the purse, by typing “84 silver” or “2 dagger”."""

import re
from collections import Counter
from functools import partial

from weregild.core.commands.loot import MOST, AddLoot
from weregild.core.loot.belongings import belongings
from weregild.core.state.loot import Thing
from weregild.core.state.trait import ITEM
from weregild.core.state.world import World
from weregild.core.text import folded_name
from weregild.ui.session import Session
from weregild.ui.widgets.forms import Pick, Picker, closeness

_COUNTED = re.compile(r"([0-9][0-9,]*)(?:$|\s*×\s*|\s+x\s+|\s+)(.*)|(.*?)\s+[×x]?([0-9][0-9,]*)")
_KINDS = {"coin": "Coin", "weapon": "Weapon", "armour": "Armour", "item": "Item", "plain": "Gear"}


def known_things(world: World) -> list[Thing]:
    coins = Counter(s.coin for s in world.sheets().values() if s.kind == "hero" and s.coin)
    usual = world.game.sheet_type.model_fields["coin"].default
    items = (trait for trait in world.traits.values() if trait.kind == ITEM and not trait.archived)
    return [
        *(Thing("coin", name) for name, _ in coins.most_common() or [(usual, 1)]),
        *(Thing("item", t.name, 1, {"trait": t.id, "params": {}, "note": ""}) for t in items),
        *belongings(world.game).table(world),
    ]


def readings(known: list[Thing], text: str) -> list[Thing]:
    """What the text may mean, the likeliest first."""
    count, name = 1, text
    if counted := _COUNTED.fullmatch(text):
        count = int((counted[1] or counted[4]).replace(",", ""))
        name = counted[2] or counted[3] or ""
    if not 1 <= count <= MOST:
        return []
    # One “silver penny” is of the silver pennies, and no new kind of coin.
    coins = (thing for thing in known if thing.kind == "coin")
    one = folded_name(f"1 {name}")
    name = next((coin.name for coin in coins if folded_name(str(coin)) == one), name)
    ranks = ((closeness(name.removesuffix("s"), thing.name), thing) for thing in known)
    # Part of a word is more likely another thing: a ring is no bowstring.
    near = sorted((pair for pair in ranks if pair[0] in (0, 1, 2)), key=lambda pair: pair[0] or 0)
    found = [thing for _, thing in near] if name else known
    if name and all(folded_name(thing.name) != folded_name(name) for thing in found):
        plain = Thing("plain", name[0].upper() + name[1:])
        found = [*found, plain, *[Thing("coin", name)] * bool(counted)]
    return [thing.times(count) for thing in found]


def add_thing(session: Session, where: str, *, to_purse: bool = False) -> None:
    known = known_things(session.campaign.world)

    def add(thing: Thing) -> None:
        session.do(AddLoot(**vars(thing), to_purse=to_purse), where)

    def search(text: str) -> list[Pick]:
        return [Pick(str(t), _KINDS[t.kind], partial(add, t)) for t in readings(known, text)]

    Picker(session.host, "How many of what: “84”, “2 daggers”, “A bone whistle”", search)
