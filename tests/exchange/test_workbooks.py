"""Merged cells, formulas and the three kinds of workbook."""

from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import pytest
from openpyxl import Workbook

from weregild.core.errors import Refusal
from weregild.core.state.game import load_game
from weregild.core.state.world import World
from weregild.exchange.roster.spreadsheet import read_csv, read_workbook
from weregild.exchange.sources import read_files

BRP = World(load_game("brp"))
# LibreOffice saved these. Kind and STR are merged over three rows, Dodge is shown as 40%, 100% and
# 36%, a formula and a tick box run on to row 29, and a second worksheet is hidden.
SAVED = Path(__file__).with_name("workbooks")


def merged(rows, *areas):
    book = Workbook()
    for row in rows:
        book.active.append(row)
    for area in areas:
        book.active.merge_cells(area)
    book.save(data := BytesIO())
    return read_workbook(BRP, data.getvalue())


def flags(reading):
    return [str(flag) for flag in reading.flags]


@pytest.mark.parametrize("suffix", ["xlsx", "ods", "xls"])
def test_each_kind_of_workbook_reads_as_it_is_shown(suffix):
    readings = read_files(BRP, [SAVED / f"crew.{suffix}"]).readings
    typed = "name,kind,STR,CON,SIZ,max HP,Dodge,weapons,notes\n" + "".join(
        f'{name},foe,16,12,13,13,{dodge},Scimitar 50/45 1D8+1,"two\nlines  here"\n'
        for name, dodge in (("Grishnâkh", 40), ("Ufthak", 100), ("Lagduf", 36))
    )
    assert [one.sheet for one in readings] == [one.sheet for one in read_csv(BRP, typed)]
    assert flags(readings[1]) == ["max HP is 12.5, taken as 13."]


def test_the_rows_that_a_name_is_merged_over_are_one_character_or_one_header():
    rows = (
        ["name", "kind", "Attributes", None, "weapons"],
        [None, None, "STR", "CON"],
        ["Foes"],
        ["Orc", None, 15, None, "Scimitar 50"],
        [None, None, None, None, "Sling 35"],
    )
    (orc,) = merged(rows, "A1:A2", "B1:B2", "C1:D1", "E1:E2", "A3:E3", "A4:A5", "C4:D5")
    assert (orc.sheet.kind, orc.sheet.attributes.STR, orc.sheet.attributes.CON) == ("foe", 15, 15)
    assert [weapon.name for weapon in orc.sheet.weapons] == ["Scimitar", "Sling"]


@pytest.mark.parametrize(
    ("stored", "chances", "doubted"),
    [((1.2, 1), [120, 100], False), ((45, 1), [45, 1], False), ((1, 1), [100, 100], True)],
)
def test_the_rest_of_its_column_says_whether_1_is_100_per_cent(stored, chances, doubted):
    readings = merged([["name", "Dodge"], *zip(("Odo", "Ada"), stored, strict=True)])
    assert [one.sheet.skills["Dodge"].chance for one in readings] == chances
    assert bool(readings[1].flags) == doubted


@pytest.mark.parametrize(
    ("typed", "whole"), [("12.5", 13), ('"12,5"', 13), ("13.5", 14), ("9.3333333333", 9)]
)
def test_a_fraction_is_rounded_as_a_spreadsheet_shows_it_and_flagged(typed, whole):
    (odo,) = read_csv(BRP, f"name,STR\nOdo,{typed}")
    assert whole == odo.sheet.attributes.STR
    assert flags(odo)[0].endswith(f"taken as {whole}.")


def test_formulas_and_tick_boxes_that_are_filled_down_are_no_one():
    idle = ",0,FALSE,#DIV/0!\n"
    text = f"name,HP,automatic,notes\nOdo,9,,\n{idle}Foes{idle}Orc,8,,\n{idle * 40}"
    found = [(one.sheet.name, one.sheet.kind, one.flags) for one in read_csv(BRP, text)]
    assert found == [("Odo", "hero", []), ("Orc", "foe", [])]


def test_a_row_past_the_last_name_that_holds_more_is_flagged():
    (odo,) = read_csv(BRP, "No.,name,HP\n1,Odo,9\n2,,20\n3,,20\n")
    assert flags(odo) == ["Row 3 holds “2” but no name, so it is left out, with 1 more below it."]


def test_an_ods_file_that_repeats_a_cell_without_end_is_refused():
    with ZipFile(SAVED / "crew.ods") as source, ZipFile(out := BytesIO(), "w") as target:
        for name in source.namelist():
            cell = b'<table:table-cell office:value-type="string"'
            many = cell + b' table:number-columns-repeated="900000"'
            target.writestr(name, source.read(name).replace(cell, many, 1))
    with pytest.raises(Refusal, match="far more than a roster needs"):
        read_workbook(BRP, out.getvalue())


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-8-sig", "utf-16"])
def test_text_that_was_not_unicode_says_so_beside_the_names_that_it_may_garble(tmp_path, encoding):
    (path := tmp_path / "crew.csv").write_text("name,STR\nOdo,9\nNáli,14\n", encoding=encoding)
    odo, nali = read_files(BRP, [path]).readings
    said = [flag for flag in flags(nali) if "Windows-1252" in flag and "CSV UTF-8" in flag]
    assert (nali.sheet.name, odo.flags, len(said)) == ("Náli", [], encoding == "cp1252")
