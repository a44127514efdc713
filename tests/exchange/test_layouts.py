"""Invented blocks as sites, forums, PDFs and notebooks lay them out, each with its right values.

In blocks/GAME.txt a case opens with “== title”, and ends with a “> Name | …” line for each
character. There `column=text` is a roster's whole cell, `column~text` is a piece of it, and
`column!text` is not in it. BRP's `armour=` is the sum of the points. A case raises no flag unless
it says so.
"""

import re
from pathlib import Path

import pytest

from tests.exchange.examples import read, shown

FIGURES = {
    "brp": "STR 12 CON 12 SIZ 12 INT 10 POW 10 DEX 11 CHA 9",
    "tor": "Attribute Level 4, Endurance 20, Might 1, Hate 4, Parry +1, Armour 2",
}


def cases():
    for game, figures in FIGURES.items():
        text = (Path(__file__).parent / "blocks" / f"{game}.txt").read_text("utf-8")
        for case in re.split(r"(?m)^== ", text.replace("{FIGURES}", figures))[1:]:
            title, _, rest = case.partition("\n")
            block, *wanted = rest.rstrip().split("\n> ")
            yield pytest.param(game, block, [w.split(" | ") for w in wanted], id=f"{game} {title}")


@pytest.mark.parametrize(("game", "block", "wanted"), [*cases()])
def test_a_block_gives_its_right_values(game, block, wanted):
    readings = read(game, block)
    assert [reading.sheet.name for reading in readings] == [name for name, *_ in wanted]
    for reading, (_, *cells) in zip(readings, wanted, strict=True):
        row = shown(game, reading)
        for column, sign, text in re.findall(r"(?m)^(.+?)([=~!])(.*)", "\n".join(cells)):
            cell = row.get(column, "")
            if (game, column, sign) == ("brp", "armour", "="):
                cell = str(sum(int(piece.points) for piece in reading.sheet.armour))
            assert {"=": text == cell, "~": text in cell, "!": text not in cell}[sign], row
    said = {cell for cells in wanted for cell in cells}
    flags = [flag for reading in readings for flag in reading.flags]
    assert "perhaps flagged" in said or bool(flags) == ("flagged" in said), flags


def test_every_row_of_a_table_shows_the_lines_under_it_as_read():
    text = "Name STR CON SIZ\nHob 12 11 13\nWat 14 13 12\nClub 35%, 1D6"
    for reading in read("brp", text):
        assert "Club 35%, 1D6" in [text[start:end] for start, end, _ in reading.stretches]
