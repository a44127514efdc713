"""How an imported sheet differs from the campaign's, and which differences start ticked."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, cast, get_args

from weregild.core.asking.log import Line
from weregild.core.state.differences import Difference, Steps, differences, shown, value_at
from weregild.core.state.records import Sheet

LONGEST_NOTES = 50_000
# These say how the GM runs a character, so a player's copy has no say in them.
_THE_GMS_OWN = ("home", "automatic", "origin", "archived", "portrait")
_NOT_IN_A_STAT_BLOCK = ("tags",)
# Parts of a sheet that a roster's columns look straight into.
_GROUPS = ("hero", "adversary", "attributes", "dice")
# In the order that they are listed, so that a long list hides only what is left as it is.
Whose = Literal["both", "theirs", "ours", "unsaid"]


class Offer(NamedTuple):
    difference: Difference
    # Who made the difference, as far as can be told. Only “theirs” starts ticked.
    whose: Whose
    # What both sides changed it from.
    was: object = None

    @property
    def rank(self) -> int:
        return get_args(Whose).index(self.whose)

    def __str__(self) -> str:
        steps, before, after, _ = self.difference
        words = str(self.difference)
        # Notes only ever grow, so what is added to them says more than before and after.
        if steps == ("notes",) and after.startswith(before):
            words = f"Notes: “{shown(after.removeprefix(before))}” added"
        if self.whose == "both":
            was = f" from {shown(self.was)}" * (not self.difference.is_entry)
            return f"Conflict: {words} (both sides changed it{was})"
        return words + " (would undo a change made here)" * (self.whose == "ours")


def _with_notes(old: Sheet, new: Sheet, since: str = "") -> Sheet:
    """No import erases notes. What the other side has written `since` goes after ours."""
    added = new.notes.removeprefix(since).strip()
    if added in old.notes:
        notes = old.notes
    elif old.notes in new.notes and since in old.notes:
        notes = new.notes
    else:
        notes = "\n\n".join(filter(None, (old.notes, added)))[:LONGEST_NOTES]
    return new.model_copy(update={"notes": notes})


def _with_tags(old: Sheet, new: Sheet, since: Sequence[str] = ()) -> Sheet:
    """A player's file has none of the GM's tags, so a file only adds to them."""
    added = (tag for tag in new.tags if tag not in (*old.tags, *since))
    return new.model_copy(update={"tags": (*old.tags, *added)})


def from_roster(old: Sheet, new: Sheet, stated: frozenset[Steps]) -> list[Offer]:
    """What the row leaves out is no difference, except an entry missing from a list that it has."""
    parts = {steps[:length] for steps in stated for length in range(len(steps) + 1)}
    offers = []
    for difference in differences(old, _with_notes(old, new), "home"):
        first, *rest = difference.steps
        steps = tuple(rest) if first in _GROUPS else difference.steps
        steps = (*(step.lower() for step in steps[:1]), *steps[1:])
        # What a row holds that no column takes goes into the notes.
        if steps in parts or stated & {steps[:1], steps[:3]} or steps == ("notes",):
            offers.append(Offer(difference, "theirs"))
        elif len(steps) == 2 and steps[:1] in parts:
            offers.append(Offer(difference, "unsaid"))
    return offers


def from_stat_block(old: Sheet, new: Sheet, blank: Sheet) -> list[Offer]:
    found = differences(old, _with_notes(old, new), *_THE_GMS_OWN, *_NOT_IN_A_STAT_BLOCK)
    return [Offer(each, "theirs" if _is_given(each, blank) else "unsaid") for each in found]


def _is_given(difference: Difference, blank: Sheet | None) -> bool:
    """A source that has only some of our fields leaves the rest as on a `blank` sheet."""
    if blank is None:
        return difference.after is not None
    usual = value_at(blank.model_dump(mode="json"), difference.steps)
    return difference.after not in (None, "", usual)


def three_way(old: Sheet, new: Sheet, base: Sheet) -> list[Offer]:
    """For a file and a character that both come from `base`."""
    new = _with_tags(old, _with_notes(old, new, base.notes), base.tags)
    data, offers = base.model_dump(mode="json"), []
    for difference in differences(old, new, *_THE_GMS_OWN):
        was = value_at(data, difference.steps)
        if difference.steps in (("notes",), ("tags",)) or difference.before == was:
            offers.append(Offer(difference, "theirs"))
        else:
            offers.append(Offer(difference, "ours" if difference.after == was else "both", was))
    return offers


def _replaced(line: Line) -> list[str]:
    """Each part of the sheet that a line of its history changed, with the value that it had."""
    changes = cast(Sequence[Sequence[str]], line.facts.get("changes", ()))
    return [f"{topic} {before}".rstrip() + " " for _, topic, before, _ in changes]


def by_history(
    old: Sheet, new: Sheet, history: Sequence[Line], blank: Sheet | None = None
) -> list[Offer]:
    """For JSON with no baseline, where only the sheet's history tells what play has changed."""
    ever = [part for line in history for part in _replaced(line)]
    in_play = [line for line in history if line.facts.get("command") != "ImportSheets"]
    played = [part for line in in_play for part in _replaced(line)]
    # One fight's foe has no history, and a long line of it is cut short.
    unknown = old.home or any(line.facts.get("more") for line in in_play)

    def offer(difference: Difference) -> Offer:
        if difference.steps in (("notes",), ("tags",)):
            return Offer(difference, "theirs")
        topic = f"{difference.topic} "
        # An earlier import is not play, but a value that it replaced is still an old one.
        outdated = f"{topic}{shown(difference.after)} " in ever
        if (
            unknown
            or outdated
            or any(p.startswith(topic) for p in (ever if difference.is_entry else played))
        ):
            return Offer(difference, "ours")
        return Offer(difference, "theirs" if _is_given(difference, blank) else "unsaid")

    found = differences(old, _with_tags(old, _with_notes(old, new)), *_THE_GMS_OWN)
    return list(map(offer, found))
