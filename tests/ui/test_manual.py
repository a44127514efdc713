"""The manual, inside the window."""

import re

from PySide6.QtCore import QUrl
from PySide6.QtWidgets import QApplication

from weregild.ui.shell.manual import FOLDER, anchor, chapters

LINK = re.compile(r"\]\(([^)#]*)#?([^)]*)\)")


def test_every_page_of_docs_is_listed_and_every_link_and_picture_leads_somewhere(pytestconfig):
    pages = {chapter.path.name: chapter.path.read_text("utf-8") for chapter in chapters()}
    docs = {path.name for path in (pytestconfig.rootpath / "docs").glob("*.md")}
    assert set(pages) == {*docs, "NOTICE.md"}

    def leads_somewhere(page, target, heading):
        if target.startswith("images/"):
            return (FOLDER / target).is_file()
        text = pages.get(target.rpartition("/")[2] or page)
        headings = map(anchor, re.findall(r"^#+ (.*)", text or "", re.MULTILINE))
        return "://" in target or (text and heading in ("", *headings))

    links = [(page, *link) for page, text in pages.items() for link in LINK.findall(text)]
    assert [link for link in links if not leads_somewhere(*link)] == []


def test_it_is_read_by_keyboard_with_no_campaign_open(launch):
    gm = launch()
    gm.press("Shift+F1 Down Up")
    manual = gm.dialog
    assert manual.page.toPlainText().startswith("Your first evening")
    picture = manual.page.document().resource(2, QUrl("images/board.png"))
    assert picture.width() < manual.page.width()
    gm.press("PageDown")
    assert manual.page.verticalScrollBar().value() > 0
    gm.press("Tab Tab Enter")
    assert manual.contents.current.path.name == "tor.md"
    gm.press("Esc")
    assert gm.dialog is None


def test_a_link_goes_to_its_heading_and_one_to_the_web_is_only_copied(launch):
    gm = launch()
    gm.press("Shift+F1")
    manual, page = gm.dialog, gm.dialog.page
    manual.follow(QUrl("brp.md"))
    heading = list(page.headings)[2]
    manual.follow(QUrl("playing.md"))
    manual.follow(QUrl(f"brp.md#{heading}"))
    assert anchor(page.cursorForPosition(page.rect().topLeft()).block().text()) == heading
    manual.follow(QUrl("https://example.org/rules"))
    assert QApplication.clipboard().text() == "https://example.org/rules"
    assert manual.contents.current.path.name == "brp.md"


def test_the_developers_pages_are_left_out():
    assert (FOLDER / "dev" / "development.md").is_file()
    assert {chapter.path.parent.name for chapter in chapters()} == {"docs", "resources"}
