import re
from random import Random

import pytest
from pypdf import PdfReader
from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import QFileDialog

from weregild.core.actions.board import AddCondition
from weregild.core.actions.encounters import WriteEncounter
from weregild.core.actions.sheets import SetField
from weregild.ui.printing import encounter_report, write_pdf


def pages_of(path):
    return [" ".join(page.extract_text().split()) for page in PdfReader(path).pages]


@pytest.fixture
def printed(gm, tmp_path):
    def printed(paper="a4", *, players=False):
        report = encounter_report(gm.session.campaign, gm.session.encounter, players=players)
        write_pdf(report, tmp_path / "out.pdf", paper)
        return pages_of(tmp_path / "out.pdf")

    return printed


def test_the_players_copy_shows_no_secret_penalty_and_no_foes_countdown(gm, printed):
    gm.session.submit(
        AddCondition(who="Beregar", name="Curse", scope="all", modifier=-20, secret=True)
    )
    gm.dice.load(10)
    gm.press("D 1 9 Enter")
    assert "Longsword 40 / 40" in " ".join(printed())
    text = " ".join(printed(players=True))
    assert "Longsword 60 / 60" in text
    assert "Collapses" not in text


def test_a_running_fight_can_go_on_from_the_paper(gm, printed):
    gm.session.submit(WriteEncounter(field="tactics", text="Run at <half> & {{x}}"))
    gm.press("D B 6 Enter A 1")
    text = " ".join(printed())
    for needed in (
        "Round 1, Beregar to act",
        "Beregar needs 55 or less to hit Orc 1",
        "11 of 15 · major at 8",
        "Longsword 55 / 55, 1D10+1+1D4",
        "Hard leather 2 · DEX 15, initiative D10+2",
        "Minor wound, 4",
        "Run at <half> & {{x}}",
    ):
        assert needed in text


def test_the_players_copy_keeps_the_secrets(gm, printed):
    gm.session.submit(WriteEncounter(field="loot", text="A cursed torc"))
    gm.session.submit(AddCondition(who="Poppy", name="Poisoned", rounds=3, secret=True))
    gm.session.submit(SetField(who="Orc 1", path=("name",), value="Lurker"))
    gm.dice.load(30, 5)
    gm.press("N V A B 7 7 Ctrl+Z Ctrl+Shift+Z")
    secrets = ("Lurker", "torc", "oisoned", "Scimitar 45", "12 of 12")
    full, public = " ".join(printed()), " ".join(printed(players=True))
    assert [secret for secret in secrets if secret not in full] == []
    assert [secret for secret in secrets if secret in public] == []
    assert "Beregar takes 4" in public


@pytest.mark.parametrize(("paper", "width"), [("a4", 595), ("letter", 612)])
def test_no_row_is_split_and_each_page_has_the_headings(gm, printed, tmp_path, paper, width):
    gm.dice.otherwise = Random(1)
    gm.command("45 uruk")
    gm.session.submit(WriteEncounter(field="loot", text="gold " * 9000 + "ENDS"))
    pages = printed(paper)
    listing = [page for page in pages if "major at" in page]
    assert len(listing) > 2
    for page in listing:
        assert "HIT POINTS" in page
        assert page.count("major at") == len(re.findall(r"Acrobatics −?\d", page))
    assert sum(page.count("major at") for page in listing) == 57
    assert "ENDS" in " ".join(pages)
    assert round(PdfReader(tmp_path / "out.pdf").pages[0].mediabox.width) == width


def test_prepared_and_finished_fights_print_too(gm, printed):
    gm.command("end the fight")
    assert "Finished in round 1" in printed()[0]
    gm.command("new encounter")
    assert "Prepared" in printed()[0]


def test_the_preview_the_pdf_and_the_printer_give_the_same_pages(gm, tmp_path, monkeypatch):
    def pick_a_file(dialog):
        dialog.printer().setOutputFormat(QPrinter.PdfFormat)
        dialog.printer().setOutputFileName(str(tmp_path / "printer.pdf"))
        return 1

    monkeypatch.setattr(QPrintDialog, "exec", pick_a_file)
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "saved"), ""))
    gm.press("Ctrl+P")
    previewed = gm.dialog.pages.pageCount()
    gm.button("Save as PDF…")
    gm.press("Ctrl+P Enter")
    saved = pages_of(tmp_path / "saved.pdf")
    assert (len(saved), gm.dialog) == (previewed, None)
    assert pages_of(tmp_path / "printer.pdf") == saved
