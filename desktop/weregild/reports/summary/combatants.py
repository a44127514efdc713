"""Those who are still to fight, with their figures and with boxes to cross off."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from weregild.core.episodes.fight import fate_of
from weregild.core.episodes.fight_rules import fight_rules
from weregild.core.state.character import Character
from weregild.core.state.records import Turn
from weregild.core.text import Spans, natural_order, plain, unnumbered
from weregild.core.traits.pools import pools_of
from weregild.core.views.card_text import card_text
from weregild.core.views.status_text import effect_chip, in_force
from weregild.reports.cards import pool_tracks
from weregild.reports.handout import Row, Table, Text, boxes, labelled, quiet, spans, strong
from weregild.reports.layout import paper_layout
from weregild.reports.pieces import Column, Fact, Figures, Track, brief, capital, listed
from weregild.reports.report import paragraphs
from weregild.reports.summary.account import Account
from weregild.reports.summary.outcome import broken, felled, hurts
from weregild.reports.summary.story import names_in_brief

_MOST_CHIPS, _MOST_ARMS, _MOST_POOLS = 12, 8, 8
_SHORT_TRACK, _SHORT_STATE = 5, 30
_NEXT = Column("Next", 6)


def _figures(account: Account, one: Character) -> Figures:
    scene, pools = account.scene, {pool.name for pool in pools_of(one)}
    figures = paper_layout(scene.game).figures(one)
    traits = (name for name, _ in card_text(scene.game).traits(scene, one) if name not in pools)
    more = [*figures.more, Fact("", ", ".join(traits))]
    return figures._replace(arms=figures.arms[:_MOST_ARMS], more=more)


def _tracks(tracks: Sequence[Track], *, narrow: bool = False) -> Spans:
    """One with no label is the health, whose note follows its boxes."""
    parts: list[Text] = []
    for track in (track for track in tracks[:_MOST_POOLS] if track.most):
        label, note = (
            quiet(text.replace(" ", "\N{NO-BREAK SPACE}"))
            for text in (f"{track.label} " * bool(track.label), track.note * (not track.label))
        )
        gap = "\n" if narrow and track.most > _SHORT_TRACK else "  "
        parts += [gap * bool(parts), label, spans(boxes(track), note, between=" ")]
    return spans(*parts)


def _state(account: Account, one: Character, *, acted: bool = False) -> str:
    chips = [chip.text for chip in account.chips(one)[:_MOST_CHIPS]]
    return capital(listed("has acted" * acted, *chips, between="; "))


def order_table(account: Account, order: Sequence[tuple[Character, Turn | None]]) -> Table:
    """A combatant's first turn has its figures, and any further one only its place."""
    scene, layout = account.scene, paper_layout(account.scene.game)
    place, *columns = layout.order
    placed = any(layout.place(one, turn).strip("–") for one, turn in order) and scene.running
    blank = _NEXT if placed else place
    lead = [place] * placed + [blank] * (layout.rolls_order and not account.for_players)
    first_turns = {one.id: turn for one, turn in reversed(order)}
    waiting = {one.id for one, turn in order if not (turn and turn.done)}
    rows = []
    for one, turn in order:
        again, acting = first_turns[one.id] is not turn, bool(turn) and turn is account.turn
        name = strong("▸ " * acting + (account.short(one.name) if again else one.name))
        before: list[Text | None] = [
            layout.place(one, turn) if placed and column is place else "___" * (not again)
            for column in lead
        ]
        facing = [account.short(f.name) for f in fight_rules(scene.game).opponents(scene, one)]
        faces = Fact("Facing", names_in_brief(facing))
        if account.veils(one):
            # How many attacks a foe has is one of its figures.
            if acting or not again:
                held = listed(layout.in_hand(one, turn), labelled([faces]), between=" · ")
                # Nor is it said that a foe has further turns to come.
                state = _state(account, one, acted=bool(turn and turn.done))
                state = listed(capital(one.health.words), state, between="; ")
                rows.append(Row([*before, name, spans(state, quiet(held), between=" · ")]))
        elif turn and again:
            if not turn.done:
                rows.append(Row([*before, name, "", capital(layout.further_turn(one, turn))]))
        else:
            figures = _figures(account, one)
            state = _state(account, one, acted=one.id not in waiting)
            # Many conditions would run down the name's narrow column.
            short = len(state) <= _SHORT_STATE
            cells: list[Text] = [
                spans(name, state * short, between="\n"),
                _tracks(figures.tracks, narrow=True),
                labelled(figures.arms, "\n"),
                *(guard.text for guard in figures.guards),
            ]
            pools, more = _tracks(pool_tracks(one)), quiet(labelled([faces, *figures.more]))
            under = spans(state * (not short), pools, more, between="\n")
            rows.append(Row([*before, *cells], under, len(lead) + 1))
    title = "Order of battle" if scene.running or account.for_players else layout.party
    titles, widths, _ = zip(*lead, *columns, strict=True)
    return Table(title, titles, rows, widths)


def foe_blocks(account: Account) -> Iterator[Table]:
    """For each kind of foe, what they have in common, and then a row for each."""
    layout = paper_layout(account.scene.game)
    foes = sorted(account.side("foes"), key=lambda foe: natural_order(foe.name))
    for kind, group in groupby(foes, lambda foe: unnumbered(foe.name)):
        each = {foe: _figures(account, foe) for foe in group}
        facts = {foe: [*own.arms, *own.guards, *own.more] for foe, own in each.items()}
        first, figures = next(iter(each.items()))
        shared = [fact for fact in facts[first] if all(fact in own for own in facts.values())]
        arms = (spans(strong(a.label), a.text, between=" ") for a in figures.arms if a in shared)
        rest = labelled([fact for fact in shared if fact not in figures.arms])
        rows = [Row([spans(spans(*arms, between=" · "), rest, between="\n")])] * bool(shared)
        for foe, own in each.items():
            key = quiet(f"[{foe.fight.key.upper()}] " * bool(foe.fight.key))
            name = spans(spans(key, strong(foe.name)), quiet(_state(account, foe)), between="\n")
            differs = labelled([fact for fact in facts[foe] if fact not in shared])
            rows.append(Row([name, _tracks([*own.tracks, *pool_tracks(foe)])], differs, 1))
        title = kind + f" × {len(each)}" * (len(each) > 1)
        yield Table(title, ("", ""), rows, (20, 80), brief(layout.about(first), 70))


def traits_table(account: Account) -> Table:
    """Each once, however many hold it: the foes', the party's, and then conditions."""
    scene = account.scene
    shown = [*account.side("foes"), *account.side("party")]
    holders: dict[Fact, list[str]] = {}
    for one in (one for one in shown if _in_it(one) and not account.veils(one)):
        for trait in card_text(scene.game).traits(scene, one):
            holders.setdefault(Fact(*trait), []).append(one.name)
    for one in (one for one in shown if _in_it(one) and not account.veils(one)):
        for effect in in_force(scene, one):
            if (effect.changes or effect.bars) and not effect.quiet:
                chip = effect_chip(scene, effect)
                holders.setdefault(Fact(chip.text, f"{capital(chip.tip)}."), []).append(one.name)
    labels = [fact.label for fact in holders]
    rows = [
        Row((spans(strong(label), f" ({names_in_brief(names)})" * (labels.count(label) > 1)), part))
        for (label, text), names in holders.items()
        for part in paragraphs(text)[:1]
    ]
    note = "The figures above already count what always holds"
    return Table("Traits in play", ("", ""), rows, (24, 76), note)


def _in_it(one: Character) -> bool:
    """One of the party who is down is still to be looked after."""
    if one.state.dead or one.fight.standing in ("fled", "surrendered"):
        return False
    return one.fight.side == "party" or one.fight.standing == "bench" or not one.beaten


def still_in(account: Account) -> list[tuple[Character, Turn | None]]:
    """Without the turns that will be passed over, such as a dropped weapon's."""
    scene, idle = account.scene, fight_rules(account.scene.game).idle
    order = [(one, turn) for one, turn in scene.order() if _in_it(one)]
    kept = [
        (one, turn)
        for one, turn in order
        if not turn or turn.done or turn is account.turn or not idle(scene, turn)
    ]
    placed = {one.id for one, _ in kept}
    return [*kept, *{one.id: (one, None) for one, _ in order if one.id not in placed}.values()]


def losses(account: Account) -> list[Fact]:
    names: dict[str, list[str]] = {}
    for one in account.scene.members():
        out = listed(fate_of(one).lower(), felled(account, one) * one.state.dead)
        wounds = hurts(account, one, every_cause=one.fight.side == "party")
        borne = listed(*map(plain, wounds), broken(account, one), between="; ")
        known = not (one.state.dead or account.veils(one))
        told = listed(out * (not _in_it(one)), borne * known, between="; ")
        names.setdefault(told, []).append(one.name)
    return [Fact(names_in_brief(alike), told) for told, alike in names.items()]
