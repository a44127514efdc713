"""Rosters as spreadsheets save them."""

from datetime import date
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from openpyxl import Workbook, load_workbook

from weregild.core.errors import Refusal
from weregild.core.registry import GAMES
from weregild.core.state.game import load_game
from weregild.core.state.world import World
from weregild.exchange.reading import text_of
from weregild.exchange.roster.spreadsheet import is_roster, read_csv, read_workbook, write_blank

BRP, FALL = World(load_game("brp")), World(load_game("fall"))
PLAIN = 'name,STR,skills\nOdo,14,"Dodge 40; Swim 60"\n'
SHEET = "xl/worksheets/sheet1.xml"


def saved(book):
    book.save(data := BytesIO())
    return data.getvalue()


def workbook(*rows, **formats):
    book = Workbook()
    for row in rows:
        book.active.append(row)
    for cell, shown in formats.items():
        book.active[cell].number_format = shown
    return saved(book)


def edited(data, old, new):
    with ZipFile(BytesIO(data)) as source, ZipFile(out := BytesIO(), "w", ZIP_DEFLATED) as target:
        assert old in source.read(SHEET)
        for name in source.namelist():
            part = source.read(name)
            target.writestr(name, part.replace(old, new) if name == SHEET else part)
    return out.getvalue()


@pytest.mark.parametrize(
    "text",
    [
        'name;STR;skills\r\nOdo;14,0;"Dodge 40; Swim 60"\r\n',
        "name\tSTR\tskills\nOdo\t14\tDodge 40; Swim 60",
        'sep=;\nname;STR;skills\nOdo;14;"Dodge 40; Swim 60"\n',
        'SKILLS, Strength , Character Name\r "dodge 40%, SWIM 60 %", 14.0 , Odo \r',
        'The ferry; its crew\n\n,name,,STR,skills,\n,,,,,\n,Odo,,14,"Dodge 40\nSwim 60",\n',
        "```csv\nname,STR,Dodge,Swim\nOdo,1.4E+01,40.0,60,\nTotal,14\n```",
        "name,STR,Dodge,swim\nname,STR,Dodge,swim\nOdo,14,40%,60\n-,-,-,-\n",
    ],
)
def test_the_way_that_it_was_saved_makes_no_difference(text):
    assert is_roster(text)
    assert read_csv(BRP, text) == read_csv(BRP, PLAIN)


@pytest.mark.parametrize("text", ["", "name\nOdo", "Odo\nSTR 14, DEX 9", '{"name": 1, "kind": 2}'])
def test_other_text_is_no_roster(text):
    assert not is_roster(text)


def test_a_name_is_enough():
    (odo,) = read_csv(BRP, "Name\nOdo\n")
    assert (odo.sheet.name, odo.sheet.automatic, odo.state) == ("Odo", False, None)
    assert "Kind: hero" in odo.assumed
    assert any("STR 10" in phrase for phrase in odo.assumed)


def test_a_section_heading_gives_the_kind_of_those_under_it():
    readings = read_csv(BRP, "name,kind\nHeroes,\nOdo,\nNPCs:,\nOrc,\nAda,hero\nTotal,foe")
    assert {r.sheet.name: r.sheet.kind for r in readings} == {
        "Odo": "hero", "Orc": "foe", "Ada": "hero", "Total": "foe",
    }  # fmt: skip


def test_unknown_columns_are_kept_under_their_headings():
    (odo,) = read_csv(BRP, "name,STR,Player,\nOdo,14,Sam,owes 3\n")
    assert (odo.unread, odo.sheet.notes) == (["Player: Sam", "Column D: owes 3"], "")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("who,STR\nOdo,14", "no header row"),
        ("Crew\n\nname,STR\nOdo,strong", r"Row 4, column B \(STR\): “strong” is not a whole"),
        ('sep=;\nname;notes;STR\nA;"x\ny";9\nB;;0', r"Row 3, column C \(STR\).*at least 1"),
        ("name,STR\nOdo,14\n,9\nAda,11", r"Row 3, column A \(name\).*“9”, but no name"),
        ("name,money\nOdo,1.234", "not a whole number"),
        ("name,STR\n,14", r"Row 2, column A \(name\).*no name"),
        ("name,STR,str\nOdo,1,2", "Row 1, column C.*column B already holds STR"),
        ("name,kind\nOdo,ally", "column B.*hero, foe or template"),
        ("name,notes,STR\nOdo,tall, 6,14", "Row 2, column D.*more cells than the header"),
        ('name,notes\nOdo,"tall\nAda,short', "Row 2.*quotation mark"),
        ("name,weapons\nOdo,#REF!", "formula gives #REF!"),
        ("name;weapons;skills\nOdo;Knife 30; Sling 40;", "more cells than the header"),
        ("name,weapons\nOdo,Jun-34", "is a date"),
        ("name,HP\nOdo,11-Dec", "is a date"),
        ("name,strength,heart,wits\nOdo,4,5,6", "Row 1, column C.*for The One Ring"),
        ("name,vigour,weapons\nOdo,4,", "for Heroes of the Fall"),
        pytest.param(("name" + ",x" * 301 + "\nOdo" + ",y" * 301), "300 col", id="wide"),
        pytest.param(
            "name,armour\nOdo,a 1D6" + "+1111" * 40 + "x", "write it like", id="long dice"
        ),
        pytest.param("name\n" + "Odo\n" * 5001, "more than 5,000", id="too many"),
    ],
)
def test_a_refusal_says_where_and_why(text, message):
    with pytest.raises(Refusal, match=message):
        read_csv(BRP, text)


def test_a_workbook_reads_as_its_cells_are_shown():
    rows = (["Crew"], [], ["name", "STR", "Dodge", "Swim"], ["Odo", 14.0, 0.4, 60.0])
    assert read_workbook(BRP, workbook(*rows, C4="0%")) == read_csv(BRP, PLAIN)


def test_a_rating_that_became_a_month_is_recovered():
    data = workbook(["name", "Long sword"], ["Odo", date(1934, 6, 1)], B2="mmm-yy")
    for (odo,) in (read_workbook(FALL, data), read_csv(FALL, "name,Long sword\nOdo,Jun-34")):
        assert odo.sheet.weapons[0].skill == "6/34"
        assert any("6/34" in phrase for phrase in odo.assumed)


@pytest.mark.parametrize("heading", ["Dodge", "skills", "vigour"])
def test_a_day_and_month_could_have_been_typed_either_way_round(heading):
    data = workbook(["name", heading], ["Odo", date(2024, 6, 1)], B2="d-mmm")
    with pytest.raises(Refusal, match=r"Row 2, column B.*is a date"):
        read_workbook(FALL, data)


def test_a_formula_is_read_as_its_result_and_refused_without_one():
    data = workbook(["name", "STR"], ["Odo", "=7*2"])
    with pytest.raises(Refusal, match="cell B2 has no result"):
        read_workbook(BRP, data)
    (odo,) = read_workbook(BRP, edited(data, b"</f><v />", b"</f><v>14</v>"))
    assert odo.sheet.attributes.STR == 14


def test_each_visible_worksheet_with_a_header_is_read():
    book = Workbook()
    book.active.append(["Read me first"])
    for title, heading in (("Party", "STR"), ("Loot", "worth"), ("Old", "STR"), ("Foes", "STR")):
        book.create_sheet(title).append(["name", heading])
        book[title].append([f"In {title}", 9])
    book["Old"].sheet_state = "hidden"
    found = [(r.sheet.name, r.sheet.kind) for r in read_workbook(BRP, saved(book))]
    assert found == [("In Party", "hero"), ("In Foes", "foe")]
    book["Foes"]["B2"] = "huge"
    with pytest.raises(Refusal, match="“Foes”, row 2, column B"):
        read_workbook(BRP, saved(book))


@pytest.mark.parametrize(
    ("old", "new", "times", "message"),
    [
        (b'<c r="A2"', b'<c r="XFD6000"', 1, "unpacks to far more"),
        (b'<c r="A2"', b'<c r="A1000000"', 1, "20,000 rows"),
        (b"<sheetData>", b" " * 1000, 17_000, "unpacks to far more"),
        (b"<worksheet", b'<!DOCTYPE a [<!ENTITY a "b">]><worksheet', 1, "unpacks to far more"),
        (b"</sheetData>", b"<", 1, "It is damaged"),
    ],
    ids=["a far cell", "a far row", "huge", "entities", "bad XML"],
)
def test_an_outsize_or_damaged_workbook_is_refused(old, new, times, message):
    with pytest.raises(Refusal, match=message):
        read_workbook(BRP, edited(workbook(["name"], ["Odo"]), old, new * times))


@pytest.mark.parametrize("game", GAMES)
def test_a_blank_roster_holds_no_one_until_its_example_is_changed(game):
    world = World(load_game(game))
    text, data = text_of(write_blank(world, ".csv")), write_blank(world, ".xlsx")
    assert read_csv(world, text) == read_workbook(world, data) == []
    book = load_workbook(BytesIO(data))
    name, book.active["A2"] = book.active["A2"].value, "Odo"
    (odo,) = read_workbook(world, saved(book))
    assert [odo] == read_csv(world, text.replace(name, "Odo"))
    assert not odo.unread
