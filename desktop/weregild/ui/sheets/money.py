"""Sums of money, as they are typed."""

import re

from weregild.core.errors import Refusal

_SUM = re.compile(r"[+-]?\d{1,9}(?:[+-]\d{1,9}){0,20}", re.ASCII)


def counted(name: str, text: str, held: int) -> int:
    """“+5” and “-3” are added to what is held, and “12+5” is worked out."""
    typed = re.sub(r"\s|,(?=\d{3}(?!\d))", "", text).replace("−", "-") or "0"
    if not _SUM.fullmatch(typed):
        raise Refusal(f"{name} is a whole number. +5 adds to it, and -3 takes from it.")
    # A debt is shown with its minus, and adding to that text must not count it twice.
    relative = typed[0] in "+-" and not re.match(rf"{held}[+-]", typed)
    return held * relative + sum(map(int, re.findall(r"[+-]?\d+", typed)))
