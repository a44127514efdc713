"""A bout of madness, and the Flaw that it brings."""

from weregild.games.tor.rules.character import TorCharacter, TorTable
from weregild.games.tor.rules.downtime import owed
from weregild.games.tor.rules.harm.shadow import grieve_for
from weregild.games.tor.rules.records import names_in

_LONGEST = 200


def bout_of_madness(table: TorTable, who: TorCharacter) -> None:
    """Where the calling does not say which Flaw, one is owed."""
    flaw = owed.next_flaw(who.rules, who.hero)
    flaws = ", ".join((*names_in(who.hero.flaws), flaw))
    if flaw and len(flaws) <= _LONGEST:
        who.alter_hero(flaws=flaws)
        table.log("madness", who, flaw=flaw)
    else:
        who.alter_hero(owed=owed.more(who.hero, "Flaw"))
        table.log("madness", who)
    grieve_for(table, who)
