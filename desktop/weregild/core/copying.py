"""A quick `dataclasses.replace`, for the records that every turn and round makes anew."""

from typing import TypeVar

R = TypeVar("R")


def altered(record: R, **changes: object) -> R:
    """Skips `__init__`, so it suits only plain dataclasses."""
    new = object.__new__(type(record))
    # A plain copy would share its keys with the class, and Python reads those more slowly.
    object.__setattr__(new, "__dict__", dict(record.__dict__.items(), **changes))
    return new
