"""A name that looks like markup, a template or a shortcut shows as it was typed."""

import re

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import Qt as GuiQt
from PySide6.QtWidgets import QAbstractButton, QAbstractItemView, QApplication, QLabel, QWidget

from tests.ui.paper import words_of
from weregild.core.commands.board import AddCondition
from weregild.core.commands.encounters import WriteEncounter
from weregild.core.commands.sheets import SetField
from weregild.core.registry import GAMES
from weregild.reports.cards import foe_cards
from weregild.reports.party import party_page
from weregild.reports.sheet import character_sheet
from weregild.ui.game_parts import open_wounds
from weregild.ui.printing.document import encounter_report

NAME = "<b>&lt;&{{x}}"


@pytest.fixture(params=GAMES)
def gm(request, launch, campaign_file, open_campaign):
    """Every combatant, a condition and the fight itself have the name."""
    campaign = open_campaign(campaign_file(request.param, sample=True))
    fight = campaign.current_encounter
    for character in campaign.scene(fight).members():
        campaign.perform(SetField(who=character.id, path=("name",), value=NAME))
    acting = campaign.scene(fight).encounter.acting
    campaign.perform(AddCondition(who=acting, name=NAME, rounds=2), fight)
    campaign.perform(WriteEncounter(field="name", text=NAME), fight)
    campaign.close()
    return launch(campaign.path)


def guessed(text):
    return words_of(text) if GuiQt.mightBeRichText(text) else text


def read(widget):
    """What the widget shows, once Qt has taken out whatever it holds to be markup."""
    yield guessed(widget.toolTip())
    if isinstance(widget, QLabel):
        render = {Qt.PlainText: str, Qt.RichText: words_of}.get(widget.textFormat(), guessed)
        yield render(widget.text())
    elif isinstance(widget, QAbstractButton):
        yield re.sub("&(.)", r"\1", widget.text())
    elif isinstance(widget, QAbstractItemView):
        model = widget.model()
        for row in range(model.rowCount()):
            cell = model.index(row, 0)
            while cell.isValid():
                yield cell.data() or ""
                yield guessed(cell.data(Qt.ToolTipRole) or "")
                cell = cell.siblingAtColumn(cell.column() + 1)


def assert_as_typed(texts):
    text = "\n".join(texts).lower()
    assert text.count(NAME) == text.count("{x}") > 0, text


def shown(part):
    QApplication.processEvents()
    return [text for w in part.findChildren(QWidget) if w.isVisible() for text in read(w)]


def test_on_the_pages_in_the_wound_dialog_and_on_paper(gm):
    for page in ("board", "characters", "encounters", "party"):
        gm.window.go_to(page)
        assert_as_typed(shown(gm.page))
    open_wounds(gm.session, gm.session.acting)
    assert_as_typed(shown(gm.dialog))
    campaign = gm.session.campaign
    for report in (
        encounter_report(campaign, gm.session.encounter, players=False),
        encounter_report(campaign, gm.session.encounter, players=True),
        character_sheet(campaign.world, gm.session.acting),
        *party_page(campaign.world).parts,
    ):
        assert_as_typed(words_of(html) for s in report.sections for html in (s.heading, *s.rows))
    assert_as_typed(map(words_of, foe_cards(gm.scene).cards))
