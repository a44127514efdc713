import json

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit

from tests.games.brp.cast import BEREGAR, like
from weregild.core.text import plain

BLOCK = """Marsh Reaver
STR 13 CON 12 SIZ 14 INT 9 POW 8 DEX 11 CHA 6
Weapon Attack Damage Parry
Scimitar 45% 1D8+1 35%
Skills: Dodge 25%
Sings to the reeds at dusk.
"""


@pytest.fixture
def gm(table):
    return table("brp", BEREGAR, like(BEREGAR, name="Dori"))


def names(gm):
    return [sheet.name for sheet in gm.session.campaign.world.sheets().values()]


def field(gm, name):
    return next(f for f in gm.page.editor.findChildren(QLineEdit) if f.accessibleName() == name)


def more(gm, words):
    gm.button("More…")
    gm.type(words)
    gm.press("Enter")


def drop(gm, path):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path))])
    gm.window.dropEvent(QDropEvent(QPointF(), Qt.CopyAction, data, Qt.LeftButton, Qt.NoModifier))
    QApplication.processEvents()


def offered(gm):
    ticks = gm.dialog.ticks
    return [(ticks.item(n).text(), n in ticks.ticked) for n in range(ticks.count())]


def test_a_pasted_stat_block_is_previewed_and_imported_in_one_undo_step(gm, qtbot):
    QApplication.clipboard().setText(BLOCK)
    gm.press("Ctrl+I Ctrl+V")
    qtbot.waitUntil(lambda: gm.dialog.tally.text() == "1 new")
    assert names(gm) == ["Beregar", "Dori"]
    gm.press("Ctrl+Enter")
    assert gm.page.editor.name.text() == "Marsh Reaver"
    assert "Sings to the reeds" in gm.page.editor.character.sheet.notes
    gm.press("Ctrl+Z")
    assert names(gm) == ["Beregar", "Dori"]


def test_blocks_are_put_right_in_the_preview_and_become_what_the_page_lists(gm):
    text = "🐸 Bog Imp\nSTR 9 CON lots SIZ 7\n\nReed Imp\nSTR 8 CON 8\n\nMud Imp\nSTR 7 CON 7"
    gm.press("Ctrl+6 Ctrl+I")
    dialog = gm.dialog
    dialog.take_text(text)
    assert dialog.tally.text() == "3 new; 1 to check"
    doubtful = [m for m in dialog.text.extraSelections() if m.format.fontUnderline()]
    assert [mark.cursor.selectedText() for mark in doubtful] == ["CON lots"]
    dialog.list.setFocus()
    gm.press("Down")
    dialog.kinds["foe"].click()
    gm.press("Up")
    dialog.sheet.editor.name.setFocus()
    gm.press("Ctrl+A")
    gm.type("Bog Imp Two")
    gm.press("Enter")
    # Mending one block's text leaves what was changed in the others.
    dialog.take_text(text.replace("STR 7", "STR 6"))
    marked = [key for key, f in dialog.sheet.editor.attributes.items() if f.property("flagged")]
    assert marked == ["CON"]
    dialog.flags[0].setFocus()
    gm.press("Space Ctrl+A")
    gm.type("many")
    gm.press("Ctrl+Enter Ctrl+A")
    assert names(gm) == ["Beregar", "Dori"]
    gm.type("15")
    gm.press("Enter")
    assert (dialog.tally.text(), dialog.flags[0].text()[0]) == ("3 new", "✓")
    gm.press("Ctrl+Enter")
    imps = [s for s in gm.session.campaign.world.sheets().values() if "Imp" in s.name]
    assert [(s.name, s.kind, s.attributes.STR, s.attributes.CON) for s in imps] == [
        ("Bog Imp Two", "template", 9, 15),
        ("Mud Imp", "template", 6, 7),
        ("Reed Imp", "foe", 8, 8),
    ]
    gm.press("Ctrl+Z")
    assert names(gm) == ["Beregar", "Dori"]


def test_a_players_copy_goes_out_and_is_dropped_back_with_one_change_taken(
    gm, tmp_path, monkeypatch
):
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "stick"), ""))
    gm.press("Ctrl+4")
    more(gm, "export")
    path = tmp_path / "stick.json"
    document = json.loads(path.read_text("utf-8"))
    sheet = document["characters"][0]["sheet"]
    sheet["skills"]["See"]["chance"], sheet["fate_points"] = 60, 9
    path.write_text(json.dumps(document))
    gm.press("Ctrl+1 D B ! 3 Enter")
    drop(gm, path)
    assert [name for name, _ in offered(gm)] == ["Fate points 0 → 9", "See 55 → 60"]
    gm.dialog.ticks.setFocus()
    gm.press("Space Ctrl+Enter")
    hero = gm["Beregar"]
    assert (hero.sheet.fate_points, hero.sheet.skills["See"].chance, hero.hit_points) == (0, 60, 12)
    assert names(gm) == ["Beregar", "Dori"]


def test_a_refused_line_is_marked_and_a_stray_esc_loses_no_text(gm):
    text = "name,STR\nOri,9\nNori,lots"
    QApplication.clipboard().setText(text)
    gm.press("Ctrl+I Ctrl+V Esc Ctrl+I")
    assert gm.dialog.text.toPlainText() == text
    assert gm.dialog.complaint.text().startswith("Row 3")
    (mark,) = gm.dialog.text.extraSelections()
    assert mark.cursor.block().text() == "Nori,lots"
    gm.dialog.take_text("Bandit STR 13 CON 12")
    gm.press("Ctrl+Enter Ctrl+I")
    assert (names(gm)[0], gm.dialog.text.toPlainText()) == ("Bandit", "")


def test_a_bad_file_is_refused_in_the_dialog(gm, tmp_path):
    (tmp_path / "party.csv").write_text("name,STR\nOri,9\nNori,lots")
    drop(gm, tmp_path / "party.csv")
    assert "“party.csv”" in gm.dialog.complaint.text()
    gm.press("Ctrl+Enter")
    assert names(gm) == ["Beregar", "Dori"]


def test_money_is_counted_and_the_history_says_what_changed_and_why(gm):
    gm.press("Ctrl+4")
    for typed in ("1,200", "-50", "+5"):
        gm.fill(field(gm, "Money"), typed)
    gm.press("Ctrl+Z")
    assert field(gm, "Money").text() == "1150"
    gm.button("History")
    told = [
        (plain(row.spans).partition(": ")[2], row.undone) for row in gm.page.editor.history.rows
    ]
    assert told[:2] == [
        ("Money 1150 → 1155. (Change Beregar’s money)", True),
        ("Money 1200 → 1150. (Change Beregar’s money)", False),
    ]


def test_tags_are_searched_and_the_archived_leave_play(gm):
    gm.press("Ctrl+4")
    gm.fill(field(gm, "Tags"), "Gondor; guest, gondor")
    gm.page.search.setText("GUEST")
    assert [row.name for row in gm.page.list.rows] == ["Beregar"]
    gm.page.search.clear()
    more(gm, "archive")
    assert [(row.name, row.group) for row in gm.page.list.rows] == [
        ("Dori", "Party"),
        ("Beregar", "Archived"),
    ]
    assert [character.name for character in gm.scene.members()] == ["Dori"]
    more(gm, "bring back")
    assert names(gm) == ["Beregar", "Dori"]


def test_a_foe_is_kept_with_its_wounds_and_saved_as_a_template(gm):
    gm.dice.load(*[4] * 30)
    gm.command("orc chief")
    gm.press("D C ! 3 Enter")
    gm.select("Orc chief")
    hurt = gm["Orc chief"].hit_points
    gm.command("keep as")
    gm.press("Ctrl+5")
    gm.button("Delete")
    gm.button("New encounter")
    gm.press("Ctrl+1")
    gm.command("orc chief")
    assert gm["Orc chief"].hit_points == hurt == gm["Orc chief"].max_hit_points - 3
    gm.select("Orc chief")
    gm.press("O")
    more(gm, "template")
    assert (gm.window.view.name, gm.page.editor.name.text()) == ("bestiary", "Orc chief (yours)")


def test_a_backup_is_restored_and_what_it_replaced_can_be_had_back(gm):
    gm.press("D B ! 3 Enter")
    gm.command("restore")
    assert [entry.holds for entry in gm.dialog.list.rows] == [
        "Beregar, Dori · 1 encounter · last: Add Dori"
    ]
    gm.press("Enter")
    assert gm["Beregar"].hit_points == 15
    gm.command("restore")
    entries = gm.dialog.list.rows
    gm.dialog.list.select(next(n for n, e in enumerate(entries) if e.backup.occasion == "restore"))
    gm.press("Enter")
    assert gm["Beregar"].hit_points == 12


def test_a_conflict_is_shown_and_left_until_it_is_ticked(gm, tmp_path, monkeypatch):
    path = tmp_path / "stick.json"
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(path), ""))
    gm.press("Ctrl+4")
    gm.fill(field(gm, "Tags"), "traitor")
    more(gm, "export")
    text = path.read_text("utf-8")
    assert "traitor" not in text
    path.write_text(text.replace('"money": 0', '"money": 7'), "utf-8")
    gm.fill(field(gm, "Money"), "20")
    drop(gm, path)
    assert offered(gm) == [("Conflict: Money 20 → 7 (both sides changed it from 0)", False)]
    gm.dialog.ticks.setFocus()
    gm.press("Space Ctrl+Enter")
    assert (gm["Beregar"].sheet.money, gm["Beregar"].sheet.tags) == (7, ("traitor",))


def test_a_namesakes_stat_block_is_another_until_the_gm_says_otherwise(gm):
    gm.press("Ctrl+I")
    gm.dialog.take_text("Beregar STR 5 CON 15")
    assert gm.dialog.tally.text() == "1 new"
    gm.dialog.switch.setFocus()
    for tally in ("1 changed", "1 new", "1 changed"):
        gm.press("Space")
        assert gm.dialog.tally.text() == tally
    gm.press("Ctrl+Enter")
    assert (names(gm), gm["Beregar"].sheet.attributes.STR) == (["Beregar", "Dori"], 5)
