"""The players' screen, worked from the GM's window."""

from random import Random

import pytest
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QApplication

from tests.ui.test_one_ring import HILD, ORCS
from weregild.core.registry import GAMES
from weregild.core.state.character import Health
from weregild.core.text import Span
from weregild.games.tor.rules.commands.positions import Spare
from weregild.reports.players_screen import ScreenContent, Tile
from weregild.ui.players import drawing
from weregild.ui.players.strip import Strip


class Tv:
    def __init__(self, gm):
        gm.press("F8")
        self.gm, self.screen = gm, gm.window.players.screen
        # The offscreen platform activates whatever is shown, where a real one heeds the flags.
        gm.window.activateWindow()
        QApplication.processEvents()

    @property
    def text(self):
        return self.screen.accessibleDescription()

    @property
    def picture(self):
        return self.screen.grab().toImage()

    @property
    def strip(self):
        shown = [strip for strip in self.gm.window.findChildren(Strip) if strip.isVisible()]
        return " ".join(label.text() for s in shown for label in (s.state, s.names)).strip()


def is_black(picture):
    black = QImage(picture.size(), picture.format())
    black.fill("black")
    return picture == black


def test_players_see_the_order_and_what_is_visible_and_one_key_blanks_it(gm):
    tv = Tv(gm)
    gm.press("D 1 6 Enter C")
    gm.type("Muddy")
    gm.press("Enter")
    assert tv.text.splitlines()[:6] == [
        "Round 1 · Act",
        "Beregar’s turn",
        "Next: Orc 1",
        "Beregar, 15 / 15, Muddy",
        "Orc 1, Hurt",
        "Orc 2, Unhurt",
    ]
    assert tv.strip == "The players’ screen is showing"
    for keys in ("A 1", "Ctrl+4", "Ctrl+K"):
        gm.press(f"{keys} F9")
        assert (is_black(tv.picture), tv.text) == (True, "")
        assert tv.strip == "The players’ screen is blanked"
        gm.press("F9")
        assert not is_black(tv.picture)
    gm.press("Esc Ctrl+1")
    assert gm.asked == "Beregar needs 60 or less to hit Orc 1"
    gm.press("F8")
    assert (tv.screen.isVisible(), tv.strip) == (False, "")


def test_nothing_changes_during_a_hidden_turn(gm):
    gm.select("Orc 1")
    gm.press("V")
    tv = Tv(gm)
    before = tv.picture
    assert "Orc 2 as Orc 1, Orc 3 as Orc 2" in tv.strip
    gm.press("N")
    assert (gm.acting, tv.picture) == ("Orc 1", before)
    gm.dice.load(30, 5)
    gm.press("A B")
    assert (gm.session.pending is not None, tv.picture) == (True, before)
    gm.press("9 0")
    hurt = gm["Beregar"].hit_points
    assert hurt < 15
    assert f"Beregar, {hurt} / 15" in tv.text
    assert (gm.acting, tv.screen.shown.heading) == ("Orc 2", "Orc 1’s turn")
    assert tv.screen.shown.result == ()


def test_put_up_again_in_a_hidden_turn_it_shows_the_turn_before_that(gm):
    gm.select("Orc 3")
    gm.press("V")
    tv = Tv(gm)
    gm.press("F8 N N N F8")
    assert (gm.acting, tv.screen.shown.heading) == ("Orc 3", "Orc 2’s turn")


def test_a_foe_ruled_a_prisoner_shows_as_one_without_the_ruling(table):
    gm = table("tor", HILD, *ORCS)
    tv = Tv(gm)
    gm.dice.otherwise = Random(1)
    gm.press("N D 1 9 9 Enter")
    assert gm["Orc 1"].state.dead
    gm.session.submit(Spare(who="Orc 1"))
    assert "Ruling: Orc 1 is taken prisoner" in gm.log
    assert ("Orc 1, Surrendered" in tv.text, "Ruling" in tv.text) == (True, False)


def test_six_tiles_have_room_for_a_stance_and_two_conditions(qapp, monkeypatch):
    chips = tuple(map(Span, ("Defensive", "Wounded", "Weary")))
    shown = ScreenContent(
        "Wil’s turn", "Round 2", tiles=(Tile("Wil", "party", Health(2, 9), "", chips),) * 6
    )
    written, write = [], drawing._text
    monkeypatch.setattr(drawing, "_text", lambda *a: written.append(a[2]) or write(*a))
    picture = QImage(1280, 720, QImage.Format_RGB32)
    with QPainter(picture) as painter:
        drawing.draw(painter, picture.size(), shown)
    assert written.count("Weary") == 6


def test_what_is_undone_leaves_the_screen(gm):
    tv = Tv(gm)
    before = tv.text
    gm.press("D 2 5 Enter")
    assert tv.text.endswith("Orc 2 takes 3: a minor wound.")
    gm.press("Ctrl+Z")
    assert tv.text == before


def test_the_poison_stays_off_the_screen_in_the_fight_and_after_it(gm):
    tv = Tv(gm)
    gm.press("D B 6 Enter")
    before = tv.picture
    gm.press("Z")
    gm.type("arrow poison")
    gm.press("Enter Enter")
    assert ("Arrow poison" in gm.chips("Beregar"), tv.picture) == (True, before)
    gm.command("end the fight")
    assert tv.text.splitlines()[1:3] == ["The party", "Beregar, 11 / 15, Hurt −5"]
    assert gm.session.campaign.scene().character("Beregar").state.effects[-1].secret
    assert "poison" not in tv.text.lower()


def test_it_follows_the_encounter_and_the_campaign_and_closes_with_the_program(gm, campaign_file):
    tv = Tv(gm)
    gm.command("new encounter")
    gm.dice.otherwise = Random(1)
    gm.command("3 wolf")
    assert tv.text.startswith("2 Yule 2965, morning\nThe party")
    assert "Wolf" not in tv.text
    gm.press("Ctrl+1 N")
    assert (gm.asked.startswith("Still in"), "Wolf" in tv.text) == (True, False)
    gm.press("F")
    assert "Wolf 3" in tv.text
    gm.window.open_campaign(campaign_file("tor", sample=True))
    assert ("Hild" in tv.text, "Beregar" in tv.text) == (True, False)
    gm.command("close campaign")
    assert (tv.screen.isVisible(), tv.text) == (True, "")
    gm.window.close()
    assert not tv.screen.isVisible()


@pytest.mark.parametrize("game", GAMES)
def test_a_host_is_drawn_at_any_size(launch, campaign_file, game):
    gm = launch(campaign_file(game, sample=True))
    tv = Tv(gm)
    gm.dice.otherwise = Random(1)
    before = len(tv.screen.shown.tiles)
    gm.command(f"70 {gm.scene.members()[-1].sheet.origin}")
    assert len(tv.screen.shown.tiles) == before + 70
    for size in ((320, 180), (600, 1000), (1920, 1080)):
        tv.screen.resize(*size)
        assert not is_black(tv.picture)
