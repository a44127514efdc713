import re
from random import Random

import pytest
from pypdf import PdfReader
from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import QApplication, QFileDialog

from tests.games.brp.cast import BEREGAR, ORC, Skirmish, like
from tests.ui.paper import pages_of
from weregild.core.commands.board import AddCondition, HideOrReveal
from weregild.core.commands.encounters import EndFight, WriteEncounter
from weregild.core.commands.sheets import SetField
from weregild.games.brp.rules.commands.declarations import Declare
from weregild.ui.printing.document import encounter_report, encounter_text, write_pdf
from weregild.ui.printing.preview import Preview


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
        "Initiative D10+2 · DEX 15",
        "Beregar: minor wound (4 points)",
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
    assert ("hits Beregar" in public, "Beregar: minor wound (4 points)" in public) == (False, True)


def test_no_gap_in_the_players_numbering_tells_of_a_hidden_foe(gm, printed):
    gm.session.submit(HideOrReveal(who="Orc 7"))
    gm.press("D 8 3 Enter")
    assert "Orc 8 takes" in " ".join(printed())
    chat = encounter_text(gm.session.campaign, gm.session.encounter)
    for text in (" ".join(printed(players=True)), chat):
        assert "Orc 8" not in text
        assert "Orc 7 takes" in text
    assert "Foes still standing: Orc 1–7" in chat


def test_a_foe_who_hides_after_the_log_has_named_it_keeps_its_number(gm, printed):
    gm.press("D 7 3 Enter")
    gm.session.submit(HideOrReveal(who="Orc 7"))
    assert "Orc 8" in " ".join(printed(players=True))


@pytest.mark.parametrize(
    ("aim", "answers", "told", "secret"),
    [
        ("stun", (7, 40), "knocked out", "9 h"),
        ("break", ("0 Scimitar", 12), "scimitar struck", "7 hit points"),
    ],
)
def test_the_players_copy_keeps_back_what_a_called_shot_would_tell_of_a_foe(
    qapp, campaign_file, open_campaign, tmp_path, aim, answers, told, secret
):
    hero = like(BEREGAR, weapons=[{"name": "Light mace", "attack": 60}])
    fight = Skirmish(open_campaign(campaign_file()), hero if aim == "stun" else BEREGAR, ORC)
    fight.next()
    fight.play(Declare(who="Beregar", intent="Called shot", aim=aim))
    fight.next(9, 5)
    fight.attack("Beregar", "Orc", 30, "none", *answers)
    for players in (False, True):
        write_pdf(encounter_report(fight.campaign, fight.id, players=players), tmp_path / "o", "a4")
        text = " ".join(pages_of(tmp_path / "o"))
        assert told in text
        assert not players or secret not in text
    assert secret not in encounter_text(fight.campaign, fight.id)


def test_no_row_is_split_and_each_page_has_the_headings(gm, printed, tmp_path):
    gm.dice.otherwise = Random(1)
    gm.command("45 uruk")
    gm.session.submit(WriteEncounter(field="loot", text="gold " * 9000 + "ENDS"))
    pages = printed("letter")
    listing = [page for page in pages if "major at" in page]
    assert len(listing) > 2
    for page in listing:
        assert "Hit points" in page
        assert page.count("major at") == len(re.findall(r"Acrobatics −?\d", page))
    assert sum(page.count("major at") for page in listing) == 57
    assert "ENDS" in " ".join(pages)
    assert round(PdfReader(tmp_path / "out.pdf").pages[0].mediabox.width) == 612


def test_prepared_and_finished_fights_print_too(gm, printed, tmp_path):
    gm.command("end the fight")
    assert "broken off after 1 round" in printed()[0]
    gm.command("new encounter")
    assert "Prepared" in printed()[0]
    assert round(PdfReader(tmp_path / "out.pdf").pages[0].mediabox.width) == 595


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
    gm.press("Ctrl+P")
    gm.dialog.paper.setFocus()
    gm.press("Enter")
    saved = pages_of(tmp_path / "saved.pdf")
    assert (len(saved), gm.dialog) == (previewed, None)
    assert pages_of(tmp_path / "printer.pdf") == saved


def offered(preview):
    return [preview.what.itemData(n) for n in range(preview.what.count())]


def test_the_preview_opens_on_what_was_asked_and_offers_the_rest(gm, tmp_path, monkeypatch):
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "saved"), ""))
    preview = Preview(gm.session, gm.window.preferences, "cards", "Orc 3")
    assert (preview.what.currentData(), preview.who.currentText()) == ("card", "Orc 3")
    preview.dismiss()
    preview = Preview(gm.session, gm.window.preferences, "sheet", "Poppy")
    assert (preview.what.currentData(), preview.who.currentText()) == ("sheet", "Poppy")
    counts = {}
    for number, what in enumerate(offered(preview)):
        preview.what.setCurrentIndex(number)
        counts[what] = preview.pages.pageCount()
    assert counts.pop("summary") >= 1
    assert counts.pop("sheets") == 4
    others = ("sheet", "blank", "party", "cards", "card", "night", "chronicle", "last time")
    assert counts == dict.fromkeys(others, 1)
    preview.what.setCurrentIndex(1)
    preview.who.setCurrentText("Dori")
    gm.button("Save as PDF…")
    assert pages_of(tmp_path / "saved.pdf")[0].startswith("Dori")


def test_an_empty_campaign_previews_a_blank_sheet_or_the_bestiary(launch, campaign_file):
    gm = launch(campaign_file("tor"))
    opened = {}
    for what in ("summary", "sheet", "blank", "party", "cards"):
        preview = Preview(gm.session, gm.window.preferences, what)
        QApplication.processEvents()
        opened[what] = preview.what.currentData()
        assert offered(preview) == ["sheet", "blank", "card", "chronicle"]
        assert preview.pages.pageCount() == 1
        preview.dismiss()
    assert opened == dict.fromkeys(opened, "blank") | {"cards": "card"}


def test_the_log_and_its_dice_can_be_left_out_and_that_is_remembered(gm, tmp_path, monkeypatch):
    def saved(*unticked):
        gm.button("Print the summary")
        for name in unticked:
            getattr(gm.dialog, name).click()
        gm.button("Save as PDF…")
        (page,) = pages_of(tmp_path / "saved.pdf")
        return "ROUND BY ROUND" in page, "77 against 60" in page

    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "saved"), ""))
    gm.press("A 1 7 7")
    gm.session.submit(EndFight())
    assert [saved(), saved("dice"), saved()] == [(True, True), (True, False), (True, False)]
    assert [saved("log"), saved()] == [(False, False)] * 2


def test_copying_as_text_gives_the_players_version_and_says_so(gm):
    gm.session.submit(AddCondition(who="Beregar", name="Curse", secret=True))
    gm.press("D B 6 Enter Ctrl+P")
    assert not gm.dialog.copied.isVisible()
    gm.button("Copy as text")
    text = QApplication.clipboard().text()
    assert "Beregar: 11 of 15. Minor wound (4 points)" in text
    assert "Curse" not in text
    assert gm.dialog.copied.isVisible()


def test_what_is_for_handing_out_starts_as_the_players_copy(gm, tmp_path, monkeypatch):
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "saved"), ""))
    gm.session.submit(SetField(who="Poppy", path=("notes",), value="A spy"))
    preview = Preview(gm.session, gm.window.preferences, "sheet", "Poppy")
    ticked = {"Poppy": preview.players.isChecked()}
    preview.who.setCurrentText("Orc 1")
    ticked["Orc 1"] = preview.players.isChecked()
    for what in ("summary", "cards", "sheets"):
        preview.what.setCurrentIndex(offered(preview).index(what))
        ticked[what] = preview.players.isChecked()
    assert [what for what in ticked if ticked[what]] == ["Poppy", "sheets"]
    gm.button("Save as PDF…")
    assert "A spy" not in " ".join(pages_of(tmp_path / "saved.pdf"))
    Preview(gm.session, gm.window.preferences, "sheet", "Poppy").players.click()
    gm.button("Save as PDF…")
    assert "A spy" in pages_of(tmp_path / "saved.pdf")[0]
