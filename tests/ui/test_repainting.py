"""A key repaints only what it changes, and that must leave nothing stale."""

from random import Random

from PySide6.QtGui import QImage, QPixmapCache
from PySide6.QtWidgets import QApplication

from tests.games.tor.road import company
from tests.support import put_sheet
from weregild.ui.preferences import Preferences


def press_and_compare(gm, keys):
    for key in keys.split():
        gm.pause()
        gm.press(key)
        QApplication.processEvents()
        shown = gm.window.screen().grabWindow(gm.window.winId())
        QPixmapCache.clear()
        pictures = (
            p.toImage().convertToFormat(QImage.Format_RGB32) for p in (shown, gm.window.grab())
        )
        assert next(pictures) == next(pictures), key


def test_the_screen_is_as_if_drawn_afresh(campaign_file, open_campaign, launch):
    Preferences().set("odds", "off")  # They come when they are ready, and not with a key.
    campaign = open_campaign(campaign_file("tor"))
    for entry in company():
        put_sheet(campaign, entry)
    campaign.close()
    gm = launch(campaign.path)
    gm.session.campaign.thrower = Random(2)
    gm.command("new journey")
    gm.type("9 wild")
    press_and_compare(gm, "Enter N N Space Space Down Escape")
    gm.command("2 ditch")
    press_and_compare(gm, "N N Down N N N A Enter Space Escape Ctrl+Z")
    gm.command("end the fight")
    press_and_compare(gm, "Down Space R Enter Space Ctrl+Z")
