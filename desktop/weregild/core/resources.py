"""Reads the data files that ship with the program."""

import tomllib
from importlib.resources import files
from typing import Any


def read_text(name: str) -> str:
    return files("weregild_resources").joinpath(name).read_text(encoding="utf-8")


def exists(name: str) -> bool:
    return files("weregild_resources").joinpath(name).is_file()


def read_toml(name: str) -> dict[str, Any]:
    return tomllib.loads(read_text(name))
