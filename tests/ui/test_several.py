from random import Random

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tests.support import Fight
from weregild.core.commands.board import HideOrReveal
from weregild.core.commands.combatants import AddFromTemplate
from weregild.core.commands.command import commands_of
from weregild.core.text import plain
from weregild.core.views.witness import witnessed
from weregild.service.campaign import Campaign


def chosen(gm):
    return sorted(gm.scene.character(who).name for who in gm.session.selection)


def test_several_are_selected_and_served_in_one_step(gm):
    orcs = ["Orc 1", "Orc 3", "Orc 4"]
    whole = gm["Orc 1"].health.now
    gm.press("+ 1 2 3 4 2 Enter")
    assert (chosen(gm), gm.asked) == (orcs, "3 are selected")
    gm.press("D")
    assert gm.asked == "How much damage to each of these 3?"
    gm.press("5 Enter")
    # Each wears two points of armour.
    assert [gm[name].health.now for name in (*orcs, "Orc 2")] == [whole - 3] * 3 + [whole]
    gm.press("H 1 Enter")
    assert [gm[name].health.now for name in orcs] == [whole - 2] * 3
    gm.press("Ctrl+Z Ctrl+Z")
    assert [gm[name].health.now for name in orcs] == [whole] * 3

    gm.press("V T C")
    gm.type("Blinded")
    gm.press("Enter")
    assert all(gm.chips(name) == ["Hidden", "Blinded"] for name in orcs)
    assert [gm[name].sheet.automatic for name in (*orcs, "Orc 2")] == [False] * 3 + [True]
    gm.press("Ctrl+A V")
    assert len(chosen(gm)) == 8
    assert not any(f.fight.hidden for f in gm.scene.members())
    gm.press("Ctrl+A")
    assert len(chosen(gm)) == 12
    gm.press("C")
    gm.type("Muddy")
    gm.press("Enter")
    assert plain(gm.page.side.log.latest.across) == "Muddy · Beregar and 11 more"

    gm.press("Esc")
    gm.select("Orc 1")
    gm.press("Shift+Down Shift+Down Shift+Up")
    assert chosen(gm) == ["Orc 1", "Orc 2"]
    rows = gm.page.field.list

    def click(number, held):
        middle = rows.visualRect(rows.source.index(number)).center()
        QTest.mouseClick(rows.viewport(), Qt.LeftButton, held, middle)

    click(1, Qt.ControlModifier)
    click(4, Qt.ControlModifier)
    assert chosen(gm) == ["Orc 2", "Orc 4"]
    click(6, Qt.ShiftModifier)
    assert chosen(gm) == ["Orc 2", "Orc 4", "Orc 5", "Orc 6"]
    gm.press("N")
    assert chosen(gm) == ["Orc 1"]


@pytest.mark.parametrize(("game", "answers"), [("tor", [2]), ("fall", ["chest", "minor"])])
def test_each_game_harms_and_heals_several(game, answers):
    campaign = Campaign.in_memory(game, Random(1))
    fight = Fight(campaign)
    fight.play(AddFromTemplate(template=next(iter(campaign.game.bestiary)), count=3))
    who, hidden, other = fight.scene.episode.members
    commands = commands_of(campaign.game)

    def hurt():
        return [fight.scene.character(f).health.words != "unhurt" for f in (who, hidden, other)]

    fight.play(HideOrReveal(who=hidden))
    fight.play(commands["Damage"](who=who, others=(hidden, other)), *answers)
    assert hurt() == [True] * 3
    last = campaign.journal.undoable.id
    lines = [logged.line for logged in campaign.journal.log(fight.id) if logged.entry == last]
    assert {f.id for line in witnessed([lines], ())[0] for f in line.people} == {who, other}
    fight.play(commands["Heal"](who=who, others=(hidden, other)), *answers * (game == "tor"))
    assert hurt() == [False] * 3
    campaign.undo()
    assert hurt() == [True] * 3
