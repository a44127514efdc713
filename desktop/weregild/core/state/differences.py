"""How one sheet differs from another, field by field: for its history, and for a player's copy."""

from collections.abc import Iterable, Iterator, Sequence
from copy import deepcopy
from typing import Any, NamedTuple

from weregild.core.state.model import Fields
from weregild.core.state.records import Sheet

# A list's entries are known by name where they have names, and otherwise it is one value.
Steps = tuple[str, ...]
# Containers whose names add nothing to those of what is in them.
_SILENT = ("hero", "adversary", "attributes", "skills", "proficiencies", "chance", "rating")
_TRAITS = "traits"


class Difference(NamedTuple):
    steps: Steps
    # None where the field is blank, or the entry is not there.
    before: Any
    after: Any
    # The game's own name for the field, if it has one.
    title: str = ""

    @property
    def subject(self) -> str:
        if self.title:
            return self.title
        steps = [step for step in self.steps if step not in _SILENT] or [self.steps[-1]]
        if _TRAITS in steps[:-2]:
            steps = ["", *(step for step in steps if step not in (_TRAITS, "params"))]
        words = " ".join(steps[1:] if len(steps) > 2 else steps).replace("_", " ")
        return words[:1].upper() + words[1:]

    @property
    def is_entry(self) -> bool:
        """Whether a whole entry, such as a weapon, comes or goes."""
        return isinstance(self.before or self.after, dict)

    @property
    def topic(self) -> str:
        """The words that any difference in this part of a sheet begins with."""
        if not self.is_entry:
            return self.subject
        where = self.steps[-2:][0].replace("_", " ").capitalize()
        if self.steps[-2:][0] == _TRAITS and len(self.steps) > 3:  # It is on a piece of gear.
            where = self.steps[-3]
        return f"{where}: {(self.before or self.after).get('name', self.steps[-1])}"

    @property
    def figures(self) -> str:
        """Those of a whole entry."""
        entry = self.before or self.after
        return " ".join(str(entry[key]) for key in _SILENT if entry.get(key) and key != "skills")

    @property
    def sides(self) -> tuple[str, str]:
        """Its value before and after, in words."""
        before, after = self.before, self.after
        if self.steps[-3:][::2] == (_TRAITS, "trait"):  # An id would tell the GM nothing.
            return "as it was" if before else "made up", "redefined" if after else "made up"
        if self.steps == ("portrait",):  # Nor would a digest.
            return "a picture" if before else "none", "a new one" if after else "none"
        if self.steps[-2:][0] == "params":
            before, after = ("as usual" if side is None else side for side in (before, after))
        return shown(before), shown(after)

    def __str__(self) -> str:
        if self.is_entry:
            words = (self.topic, self.figures, "removed" if self.before else "added")
            return " ".join(filter(None, words))
        return f"{self.topic} {' → '.join(self.sides)}"


def shown(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, dict):
        return " ".join(shown(item) for item in value.values() if not isinstance(item, bool))
    text = ", ".join(map(shown, value)) if isinstance(value, list | tuple) else str(value)
    text = "none" if value is None or not text else " ".join(text.split())
    return text if len(text) <= 90 else f"{text[:60]}…{text[-29:]}"


def numbered(names: Iterable[str]) -> list[str]:
    """A second entry of one name is “Scar (2)”."""
    found: dict[str, None] = {}
    for name in names:
        key, count = name, 1
        while key in found:
            count += 1
            key = f"{name} ({count})"
        found[key] = None
    return list(found)


def _by_name(items: Any) -> Fields | None:
    if not isinstance(items, list) or not all(isinstance(i, dict) and "name" in i for i in items):
        return None
    return dict(zip(numbered(item["name"] for item in items), items, strict=True))


def _as_known(old: list[Fields], new: list[Fields]) -> Iterator[Fields]:
    """A trait that has been renamed is still the one that was held."""
    held = [item for item in old if item.get("trait")]
    for item in new:
        if same := next((was for was in held if was["trait"] == item.get("trait")), None):
            held.remove(same)
        yield {**item, "name": same["name"]} if same else item


def _compare(steps: Steps, old: Any, new: Any) -> Iterator[Difference]:
    if steps[-1:] == (_TRAITS,) and old and new:
        new = list(_as_known(old, new))
    if old == new:
        return
    before, after = (side if isinstance(side, dict) else _by_name(side) for side in (old, new))
    if before is None or after is None:
        yield Difference(steps, old, new)
        return
    for key in {**before, **after}:
        yield from _compare((*steps, key), before.get(key), after.get(key))


def differences(old: Sheet, new: Sheet, *ignored: str) -> list[Difference]:
    before, after = (sheet.model_dump(mode="json", exclude=set(ignored)) for sheet in (old, new))
    return [d._replace(title=own_title(new, d.steps)) for d in _compare((), before, after)]


def own_title(sheet: Sheet, steps: Sequence[str | int]) -> str:
    """Money is the one field that a game may have another word for."""
    return (type(sheet).model_fields["money"].title or "") * (tuple(steps) == ("money",))


def value_at(data: Any, steps: Steps) -> Any:
    for step in steps:
        data = (data if isinstance(data, dict) else _by_name(data) or {}).get(step)
    return data


def with_differences(sheet: Sheet, taken: Iterable[Difference]) -> Fields:
    """The sheet's data with these taken over, still to be checked."""
    data = sheet.model_dump(mode="json")
    # Every place is found first, since a removal would renumber entries that share a name.
    places = []
    for steps, _, after, _ in taken:
        places.append((value_at(data, steps[:-1]), steps, value_at(data, steps), deepcopy(after)))
    for holder, steps, entry, after in places:
        if isinstance(holder, list):
            holder[:] = [item for item in holder if item is not entry] + [after] * bool(after)
        elif after is None and holder is not data and _is_mapping(sheet, steps[:-1]):
            del holder[steps[-1]]
        else:
            holder[steps[-1]] = after
    return data


def _is_mapping(sheet: Sheet, steps: Steps) -> bool:
    """Whether a key there can be absent, as a skill can and a model's field cannot."""
    found: Any = sheet
    for step in steps:
        if isinstance(found, tuple):
            named = _by_name([{"name": item.name, "item": item} for item in found]) or {}
            found = named[step]["item"]
        else:
            found = found[step] if isinstance(found, dict) else getattr(found, step)
    return isinstance(found, dict)
