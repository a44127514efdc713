from tests.forecasting import forecast
from tests.games.fall.cast import B, armed, house_rule
from weregild.core.commands.house_rules import SetRules
from weregild.exchange.rule_tables import rows_of
from weregild.games.fall.rules.gear import new_piece
from weregild.reports.report import macros


def with_row(campaign, key, table, name, **changes):
    rows = [row | changes if row["name"] == name else row for row in rows_of(table)]
    campaign.perform(SetRules(changes={key: {"rows": rows}}))


def test_a_wound_table_takes_results_as_they_are_typed(duel, rules):
    typed = "Stumble;winded,  Instant Death, shock"
    with_row(duel.campaign, "damage.slash", rules.damage["slash"], "chest", minor=typed)
    duel.wound("B", "chest", "slash", "minor")
    assert duel["B"].state.wounds[0].results == ("stumble", "winded", "instant death", "shock")
    assert (duel["B"].state.dead, duel.effects("B")) == (True, [])


def test_which_materials_are_rigid_is_a_house_rule(duel):
    duel.campaign.perform(SetRules(changes={"rigid": {"materials": ["scale"]}}))
    pieces = [new_piece(duel.campaign.world.rules, name) for name in ("Scale", "Plate")]
    assert [piece.flexible for piece in pieces] == [False, True]


def test_a_forecast_holds_a_shot_that_cannot_reach(muster, rules):
    fight = muster(armed("A", {"Short bow": 5}), B)
    with_row(fight.campaign, "ranges", rules.ranges, "Bow", difficulties=[2])
    assert forecast(fight.campaign.world, fight.id, 1, 0).endings["party_wins"] == 0


def test_the_printed_reminders_follow_the_switches(duel):
    def said():
        text = macros(str(duel.campaign.game.folder / "summary.html")).reminders(
            duel.campaign.world.rules
        )
        marks = ("mortal</b> L+2", "or a wound", "has defended cannot attack", "is read as 8")
        return [mark in text for mark in marks], "8&nbsp;8&nbsp;8&nbsp;5" in text

    assert said() == ([False] * 4, True)
    switches = ("mortal_sooner", "second_attack_after_wound", "attack_or_defend", "feats_stop_at_8")
    house_rule(duel.campaign, **dict.fromkeys(switches, True))
    assert said() == ([True] * 4, False)
