from tests.games.tor.cast import duel
from weregild.games.tor.rules.combat import order
from weregild.games.tor.rules.combat.fight import TorFight
from weregild.service.amendment import AMENDMENT


def test_a_fight_that_skipped_engage_and_logged_no_passing_is_amended_unchanged(monkeypatch):
    """As the first release played it."""
    fight = duel(Hild="Forward")
    with monkeypatch.context() as old:
        opens = order.open_phase
        old.setattr(order, "open_phase", lambda t: opens(t) and t.encounter.phase != "engage")
        old.setattr(TorFight, "logs_passing", False)
        first = fight.campaign.journal.undoable.id + 1
        for _ in range(6):
            fight.next()
    assert (fight.scene.round, fight.acting) == (3, "Hild")
    fight.campaign.amend(first)
    amendment = fight.campaign.pending(AMENDMENT).amendment
    assert (len(amendment.parts), len(amendment.results), amendment.idle) == (6, 1, True)
