from tests.games.tor.road import company
from tests.support import put_sheet
from tests.ui.paper import printed
from tests.ui.test_players_screen import Tv


def test_the_worked_example_with_a_fight_and_a_restart(campaign_file, open_campaign, launch):
    campaign = open_campaign(campaign_file("tor"))
    for entry in company():
        put_sheet(campaign, entry)
    campaign.close()
    gm = launch(campaign.path)
    gm.command("new journey")
    gm.type("3 wild, 2 hrad, 4")
    gm.press("Enter")
    assert "“hrad” is not" in gm.dialog.complaint.text()
    gm.dialog.fill("season", "autumn")
    gm.fill(gm.dialog.fields["route"], "3 wild, 2 hard, 4")
    assert "9 HEXES · 11 DAYS" in gm.page.field.road.heading.text()
    tv = Tv(gm)
    gm.press("N N")
    gm.dice.load(3, 5)
    gm.press("7 6 3")
    assert gm.asked == "Lindir needs 14 on Feat + 1d for Awareness"
    gm.press("8 4 … 2")
    assert gm.notice.startswith("That is for a fight")
    assert "5 hexes to go" in tv.text

    gm.command("1 ditch")
    gm.press("N")
    gm.command("end the fight")
    gm.button("Back to “Journey 1”")
    gm.dice.load(1, 9)
    gm.press("N 2 1 4")
    gm.window.close()
    gm = launch(campaign.path)
    assert gm.session.recap.startswith("Hex 5 of 9, on day 8. Frár owes a roll")
    gm.press("6 5 4 N 9 6 2")
    gm.press("2 2 2 2 2 2 2 9 5")
    assert gm.detail.startswith("Arrived after 11 days and 9 hexes.")
    assert gm["Lindir"].state.fatigue == 1
    assert all("Short Cut" in printed(gm, players=players) for players in (False, True))
