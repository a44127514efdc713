"""Format 0001 kept no times, so its fights are sorted into game nights by what its logs show."""

from collections.abc import Iterable, Mapping

from weregild.store.migrations.convert.common import Json

_ENDS = "The game night ends."


def nights(fights: Mapping[str, Json], lines: Iterable[tuple[str, Json]]) -> dict[str, Json]:
    """By id. `lines` are all that stand, oldest first, each with the log that it is in.

    A night ends where the GM ended it. It has ended too if, since its last fight was played,
    sheets were changed on two different days.
    """
    found: list[dict[str, None]] = [{}]
    played = {key for key, fight in fights.items() if fight["stage"] != "prepared"}
    days: set[str] = set()
    for where, line in lines:
        if where.startswith("sheet/"):
            days.add(line.get("moment", ""))
        elif not where and "".join(span[0] for span in line["spans"]) == _ENDS:
            found += [{}] * bool(found[-1])
        elif where in played:
            found += [{}] * (len(days) > 1 and bool(found[-1]))
            found[-1][where], days = None, set()
    unlogged = played.difference(*found)
    found[-1] |= dict.fromkeys(sorted(unlogged, key=lambda key: fights[key]["number"]))
    records, at = {}, 1
    for number, keys in enumerate(filter(None, found), 1):
        later = {key for night in found[number:] for key in night}
        marks = [
            {"at": at + n, "topic": "episode", "episode": key, "goes_on": key in later}
            for n, key in enumerate(keys)
        ]
        records[f"{at:014}"] = {"played": at, "marks": marks}
        at += len(marks)
    return records
