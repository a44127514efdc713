"""Commands that do the same to each of several characters, as one undo step."""

from collections.abc import Iterator, Sequence

from weregild.core.asking.table import Table
from weregild.core.commands.command import Command
from weregild.core.episodes.mounts import with_mount
from weregild.core.errors import Refusal
from weregild.core.state.character import Character
from weregild.core.state.scene import C


class OnSeveral(Command):
    who: str
    others: tuple[str, ...] = ()

    def named(self, table: Table[C]) -> str:
        return names(self.group(table))

    def group(self, table: Table[C]) -> list[C]:
        """In the episode's order, less any others whom an amendment has taken off the board."""
        here = table.episode.members if table.encounter_id else self.others
        ids = [who for who in dict.fromkeys(here) if who == self.who or who in self.others]
        return [table.character(who) for who in [self.who] * (self.who not in ids) + ids]

    def with_mounts(self, table: Table[C]) -> list[C]:
        """For what a rider's mount does too, such as fleeing or hiding."""
        found = (one for rider in self.group(table) for one in with_mount(table, rider))
        return list(dict.fromkeys(found))

    def living(self, table: Table[C]) -> list[C]:
        group = self.group(table)
        if found := [character for character in group if not character.state.dead]:
            return found
        raise Refusal(f"{names(group)} {'are' if group[1:] else 'is'} dead.")

    def pick_living(self, table: Table[C], title: str, *, ask: bool = True) -> list[C]:
        """One alone is only the usual answer to the question of whom."""
        return self.living(table) if self.others else [table.pick_living(title, self.who, ask=ask)]


def names(group: Sequence[Character]) -> str:
    first, *rest = (character.name for character in group)
    return f"{first} and {len(rest)} more" if rest[1:] else " and ".join((first, *rest))


def each_of(group: Sequence[Character]) -> str:
    return f"each of these {len(group)}" if group[1:] else group[0].name


def in_turn(table: Table[C], group: Sequence[C]) -> Iterator[C]:
    """Each has a beat of its own, so that one who is unseen keeps nothing else from the players."""
    for number, character in enumerate(group):
        table.beat += bool(number)
        yield character
