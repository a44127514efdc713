"""Puts a summary together."""

from itertools import groupby

from weregild.core.analysis.tally import Tally, fates
from weregild.core.episodes.kinds import kind_of
from weregild.core.state.records import Encounter
from weregild.core.text import unnumbered
from weregild.core.views.status_text import finished
from weregild.reports.handout import Handout, Row, Table, spans, strong
from weregild.reports.layout import paper_layout
from weregild.reports.pieces import Fact, capital
from weregild.reports.report import Report, batches, macros
from weregild.reports.summary import combatants
from weregild.reports.summary.account import EVERYTHING, Account, Options
from weregild.reports.summary.endeavours import endeavour_tables
from weregild.reports.summary.outcome import company_table, foes_table, outcome
from weregild.reports.summary.story import log_table, names_in_brief, retold, that_mattered

_MOST_DUE_IN_A_ROW = 6


def summary(account: Account, options: Options = EVERYTHING) -> Report:
    """A record gives up the air between its rows, and then its misses' rows, to save a page."""
    scene = account.scene
    if scene.is_fight and not finished(scene):
        return _laid_out(account, options)
    report = _laid_out(account, options, airy=True)
    report.tighter = _laid_out(account, options)
    if scene.is_fight and options.log:
        report.tighter.tighter = _laid_out(account, options, tight=True)
    return report


def _laid_out(
    account: Account, options: Options, *, airy: bool = False, tight: bool = False
) -> Report:
    scene = account.scene
    # At any other time the first sentence says it.
    status = account.status * (scene.running or scene.episode.stage == "prepared")
    copy = paper_layout(scene.game).copy(players=account.for_players)
    page = Handout(scene.episode.name, status, *account.when, copy, airy=airy)
    if finished(scene):
        page.lead(*outcome(account))
    elif not scene.is_fight and scene.under_way:
        page.lead(kind_of(scene).recap(scene))
    if account.questions:
        waiting = strong("; ".join(account.questions))
        asked = spans(*account.steps, waiting, between=" › ")
        page.table(Table("Open question", ("",), [Row([asked])]))
    if finished(scene) or not scene.is_fight:
        _record(page, account, options, tight=tight)
    elif scene.running:
        _running(page, account, options)
    else:
        _prepared(page, account)
    return page.report


def _prepared(page: Handout, account: Account) -> None:
    if not account.scene.members():
        page.lead("", "Nobody is in this encounter yet.")
    page.notes("Your notes", _notes(account))
    order = combatants.still_in(account)
    if not account.for_players:
        for block in combatants.foe_blocks(account):
            page.table(block)
        order = [(one, turn) for one, turn in order if one.fight.side == "party"]
    page.table(combatants.order_table(account, order))
    page.table(_due(account))
    page.table(combatants.traits_table(account))
    if account.forecast:
        page.table(_forecast(account, account.forecast))
    _by_hand(page, account)


def _running(page: Handout, account: Account, options: Options) -> None:
    page.table(combatants.order_table(account, combatants.still_in(account)))
    page.table(_due(account))
    page.notes("Wounds and losses", combatants.losses(account))
    if options.log:
        page.notes("Round by round", retold(account.scene, that_mattered(account.deeds)), " ")
    page.notes("Your notes", _notes(account))
    page.table(combatants.traits_table(account))
    _by_hand(page, account)


def _record(page: Handout, account: Account, options: Options, *, tight: bool) -> None:
    """Of a finished fight, or of any other kind of episode at any stage."""
    scene = account.scene
    for table in (*endeavour_tables(account), *paper_layout(scene.game).episode_tables(scene)):
        page.table(table)
    page.table(company_table(account))
    foes, due = foes_table(account), _due(account)
    spoils = scene.episode.spoils
    if found := "; ".join(spoils.found or map(str, spoils.shared)) * finished(scene):
        loot = Row((spans(strong("Found: "), found), None))
        if foes.rows and len(foes.rows) < len(due.rows):
            foes = foes._replace(rows=[*foes.rows, loot])
        else:
            due = due._replace(title=due.title if due.rows else "Loot", rows=[*due.rows, loot])
    page.side_by_side(foes, due)
    if options.log:
        page.table(log_table(scene, account.deeds, dice=options.dice, tight=tight))
    page.notes("Your notes", _notes(account))


def _due(account: Account) -> Table:
    together = groupby(account.due, lambda due: due.when)
    rows = [
        Row((f"☐ {when}", "; ".join(account.short(due.text) for due in some)))
        for when, own in together
        for some in batches(list(own), _MOST_DUE_IN_A_ROW)
    ]
    return Table("Coming due", ("", ""), rows)


def _notes(account: Account) -> list[Fact]:
    """Heroes' notes are their life stories, and belong on their sheets."""
    episode, over = account.scene.episode, finished(account.scene)
    notes = [Fact("", episode.tactics)]
    if isinstance(episode, Encounter):
        notes.append(Fact("Loot", episode.loot))
    if not over:
        notes.append(Fact("To be found", "; ".join(map(str, episode.spoils.prepared))))
        by_note: dict[str, list[str]] = {}
        for one in account.scene.members():
            if one.sheet.kind != "hero" and not one.state.dead:
                by_note.setdefault(one.sheet.notes, []).append(unnumbered(one.name))
        notes += [Fact(names_in_brief(names)[:200], text) for text, names in by_note.items()]
    return notes


def _forecast(account: Account, tally: Tally) -> Table:
    risks = fates(bleeding=bool(tally.bleeding))
    wins, dies = tally.chance("party_wins").in_brief, tally.toll(1).in_brief
    told = spans(strong(f"The party wins {wins}; a hero dies {dies}. "), tally.length)
    rows = [
        Row([strong(one.name), *(tally.risk(one.id, fate).in_brief for fate in risks)])
        for one in account.side("party")
        if one.present and not one.fight.led
    ]
    columns = ["Hero", *map(capital, risks.values())]
    return Table(
        "Forecast",
        columns,
        [*rows, Row([told])],
        (2, *[1] * len(risks)),
        f"{tally.fights:,} fights",
    )


def _by_hand(page: Handout, account: Account) -> None:
    if not account.for_players:
        scene = account.scene
        rules = macros(str(scene.game.folder / "summary.html")).reminders(scene.world.rules)
        page.markup("To go on by hand", [block for block in rules.split("\n\n") if block.strip()])
