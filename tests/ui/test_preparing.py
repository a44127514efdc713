"""Portraits, parts to play and duplicates, in the window."""

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QColor, QDragEnterEvent, QDropEvent, QImage
from PySide6.QtWidgets import QApplication

from tests.games.tor.cast import foe, hero
from weregild.core.errors import Refusal
from weregild.ui.sheets.portrait import portrait_from


def drop(path, widget):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path)])
    how = (Qt.CopyAction, data, Qt.LeftButton, Qt.NoModifier)
    QApplication.sendEvent(widget, QDragEnterEvent(QPointF(widget.rect().center()), *how))
    QApplication.sendEvent(widget, QDropEvent(QPointF(widget.rect().center()), *how))


def picture(path, width, height, form=QImage.Format_RGB32):
    image = QImage(width, height, form)
    image.fill(QColor("red"))
    assert image.save(str(path))
    return path


def test_a_foe_gets_a_portrait_becomes_a_hero_and_the_encounter_is_duplicated(table, tmp_path):
    gm = table("tor", hero(), foe("Bill"))
    gm.press("Ctrl+4 Down")
    editor = gm.page.editor
    drop(picture(tmp_path / "bill.png", 900, 1200), editor.name)
    kept = QImage.fromData(editor.portrait.picture)
    assert (kept.width(), kept.height(), editor.name.text()) == (320, 320, "Bill")
    (letter := tmp_path / "letter.pdf").write_text("%PDF-1.4")
    drop(letter, editor)
    assert gm.notice == "“letter.pdf” is not a PNG, JPEG, WebP, GIF or BMP picture."
    gm.button("More…")
    gm.type("make a hero")
    gm.press("Enter")
    gm.button("Give a hero’s sheet")
    assert [row.group for row in gm.page.list.rows] == ["Party", ""]
    assert (editor.character.is_hero, bool(editor.portrait.picture)) == (True, True)
    gm.click(editor.portrait)
    gm.press("Down Enter")
    assert not editor.portrait.picture
    gm.press("Ctrl+5")
    gm.button("Duplicate")
    gm.type("The bridge")
    gm.press("Enter")
    assert [row.name for row in gm.page.list.rows] == ["The bridge", "The ford"]


def test_a_bad_picture_is_refused_with_the_reason(qapp, tmp_path):
    whole = picture(tmp_path / "whole.png", 50, 50).read_bytes()
    (tmp_path / "cut.png").write_bytes(whole[:70])
    photograph = picture(tmp_path / "whole.jpg", 400, 400).read_bytes()
    (tmp_path / "cut.jpg").write_bytes(photograph[: len(photograph) // 2])
    (tmp_path / "empty.jpg").touch()
    with (tmp_path / "heavy.png").open("wb") as file:
        file.truncate(20_000_001)
    picture(tmp_path / "vast.png", 8000, 7000, QImage.Format_Mono)
    for name, why in {
        "cut.png": "may be damaged",
        "cut.jpg": "may be damaged",
        "empty.jpg": "is not a PNG",
        "heavy.png": "20 MB at most",
        "vast.png": "8,000 by 7,000 pixels",
        "gone.png": "is not a file",
    }.items():
        with pytest.raises(Refusal, match=why):
            portrait_from(tmp_path / name)


def test_enter_prepares_the_first_encounter(launch, campaign_file):
    gm = launch(campaign_file())
    gm.press("Ctrl+5 Enter")
    gm.type("The ford")
    gm.press("Enter")
    assert [e.name for e in gm.session.campaign.world.episodes().values()] == ["The ford"]
