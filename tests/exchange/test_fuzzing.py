"""Whatever is pasted, it is read or refused, and what is read can be shown and saved."""

import json
import re
from contextlib import suppress
from random import Random

import pytest

from tests.exchange.examples import BRP, TOR, foundry_adversary, foundry_hero, read, world_of
from weregild.core.errors import Refusal
from weregild.exchange.importing import Import
from weregild.exchange.roster.spreadsheet import write_blank
from weregild.exchange.sources import read_text

ODD_WORDS = (
    *'\n\t|/-–—+%().,;:•[]"!½²٣ßİ\x00\u00ad\u0301\ud800',
    *("\n\n", "0", "999", "9" * 5000, "1D0", "0D6", "D", "99D99", "1/2", "x5", "none", "w" * 90),
)
ODD_VALUES = (None, -7, 0, 10**30, 1.5, True, "", " ", "(", "x" * 300, "\ud800", [], {}, [[1]])


def garbled_text(rng, samples):
    words = re.findall(r"\w+|\W", "".join(rng.choices(samples, k=rng.randint(1, 2))))
    for _ in range(rng.randint(1, 8)):
        at = rng.randint(0, len(words))
        other = re.findall(r"\w+|\W", rng.choice(samples))
        start = rng.randrange(len(other))
        new = rng.choice(([], [rng.choice(ODD_WORDS)], other[start : start + rng.randint(1, 9)]))
        words[at : at + rng.choice((0, 1, 1, 6))] = new * rng.choice((1, 1, 1, 3))
    return "".join(words)


def garbled_actor(rng):
    holder = actor = rng.choice((foundry_hero, foundry_adversary))()
    while True:
        key = rng.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
        if not (isinstance(holder[key], dict | list) and holder[key] and rng.random() < 0.85):
            break
        holder = holder[key]
    holder[key] = rng.choice(ODD_VALUES)
    return json.dumps(actor)


def garbled_roster(game):
    text = write_blank(world_of(game), ".csv").decode().replace("Example: ", "")
    return lambda rng: garbled_text(rng, [text])


SOURCES = {
    "brp blocks": lambda rng: garbled_text(rng, [*BRP.values()]),
    "tor blocks": lambda rng: garbled_text(rng, [*TOR.values()]),
    "tor foundry": garbled_actor,
    **{f"{game} roster": garbled_roster(game) for game in ("brp", "tor", "fall")},
}


def is_read(game, text):
    with suppress(Refusal):
        plan = Import(world_of(game), read_text(world_of(game), text))
        assert plan.report().encode()
        assert plan.command().model_dump_json()
        return True
    return False


@pytest.mark.parametrize("source", SOURCES)
def test_garbled_text_is_read_or_refused(source):
    rng = Random(0)
    outcomes = {is_read(source.split()[0], SOURCES[source](rng)) for _ in range(100)}
    # A bad figure in a stat block is flagged, so few of those are refused.
    assert outcomes == {True, False} or (outcomes == {True} and "blocks" in source)


@pytest.mark.parametrize(
    ("game", "text", "cause"),
    [
        ("brp", "Orc STR 10 CON 10\n" * 5001, "more than 5,000"),
        ("tor", "Orc AL 2, End 8, Might 1\n" * 5001, "more than 5,000"),
        ("brp", "Orc STR 10 CON 10\n" + "word " * 9000, "more than 40,000 characters"),
        ("tor", "Orc AL 2, End 8, Might 1\n" + "word " * 9000, "more than 40,000 characters"),
        ("brp", "x" * 2_000_001, "up to 2,000,000 characters"),
    ],
    ids=lambda value: value[:12],
)
def test_too_much_is_refused(game, text, cause):
    with pytest.raises(Refusal, match=cause):
        read(game, text)
