"""Which circumstances can ever hold for a change or a reaction."""

from collections.abc import Iterator, Sequence

from weregild.core.state.trait import Circumstantial
from weregild.core.state.vocabulary import NO_BLOW, Vocabulary

# Nobody strikes or is struck in these.
_OF_THE_CLOCK = ("start", "end", "round_start", "round_end", "stances")


def unseen_by(words: Vocabulary, targets: Sequence[str] = (), event: str = "") -> set[str]:
    """Circumstances, and families by their prefix, that one of these never meets."""
    blind = {word for to in targets if to in words.targets for word in words.targets[to].blind_to}
    return blind | set(NO_BLOW if event in _OF_THE_CLOCK else ())


def family_of(word: str) -> str:
    prefix, colon, _ = word.partition(":")
    return prefix + colon


def contradicts_itself(words: Vocabulary, part: Circumstantial) -> bool:
    """Whether what it asks for can never all hold at once."""
    barred = {one for word in part.unless for one in _alternatives(word)}
    possible = [set(_alternatives(word)) - barred for word in part.when]
    for prefix in (f"{key}:" for key, family in words.families.items() if family.exclusive):
        alike = [left for left in possible if all(word.startswith(prefix) for word in left)]
        if alike and "$" not in "".join(part.when) and not set.intersection(*alike):
            return True
    return not all(possible) or {"melee", "ranged"} <= {*part.when}


def _alternatives(word: str) -> Iterator[str]:
    family = family_of(word) * (":" in word)
    return (family + value.strip() for value in word.removeprefix(family).split(","))
