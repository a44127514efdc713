"""How an episode ended: in a sentence or two, and for each who was in it."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from weregild.core.analysis.tactics import tactics_of
from weregild.core.episodes.fight import fate_of, rounds_fought, victor
from weregild.core.episodes.fight_rules import fight_rules
from weregild.core.episodes.kinds import kind_of
from weregild.core.numbers import plural
from weregild.core.state.character import Character
from weregild.core.text import Spans, natural_order, plain
from weregild.core.views.deeds import Deed
from weregild.core.views.status_text import finished
from weregild.reports.handout import Row, Table, Text, spans, strong
from weregild.reports.layout import paper_layout
from weregild.reports.pieces import Hurt, all_of, capital, listed
from weregild.reports.summary.account import Account
from weregild.reports.summary.story import names_in_brief

# For one foe, and for several.
_FATES = {
    "Dead": ("was slain", "were slain"),
    "Eliminated": ("was put out of the fight", "were put out of the fight"),
    "Down": ("was left lying", "were left lying"),
    "Surrendered": ("surrendered", "surrendered"),
    "Fled": ("fled", "fled"),
    "Still standing": ("still stood", "still stood"),
}
_COUNTS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_MOST_HURTS, _LONG = 8, 120
_NO_BREAK = "\N{NO-BREAK SPACE}"


def _fought(account: Account) -> list[Character]:
    return [foe for foe in account.side("foes") if foe.fight.standing != "bench"]


def outcome(account: Account) -> tuple[str, str]:
    """The result, and what more there is to say."""
    scene, party = account.scene, paper_layout(account.scene.game).party
    if not scene.is_fight:
        first, stop, rest = kind_of(scene).outcome(scene).partition(". ")
        # A long list, as of a journey's events, reads better in the tables.
        return first + stop.strip(), listed(rest * (len(rest) < _LONG), _dead(account), between=" ")
    result = {
        "party": f"{party} won in",
        "foes": f"{party} was beaten in",
        None: "The fight was broken off after",
    }[victor(scene)]
    more = (_dead(account), _wounded(account), _foes(account), _hardest(account.deeds))
    return f"{result} {plural(rounds_fought(scene), 'round')}.", listed(*more, between=" ")


def _dead(account: Account) -> str:
    dead = [account.short(one.name) for one in account.side("party") if one.state.dead]
    return f"{all_of(dead)} died." * bool(dead)


def _wounded(account: Account) -> str:
    game, by_state = account.scene.game, defaultdict(list)
    for one in (one for one in account.side("party") if not one.state.dead):
        if tactics_of(game).dying(one):
            by_state["dying"].append(account.short(one.name))
        elif paper_layout(game).lasting_wounds(one):
            by_state[paper_layout(game).badly_hurt].append(account.short(one.name))
    return " ".join(
        f"{all_of(names)} {'are' if names[1:] else 'is'} {how}." for how, names in by_state.items()
    )


def _foes(account: Account) -> str:
    clauses: list[str] = []
    for fate, (one, several) in _FATES.items():
        names = [foe.name for foe in _fought(account) if fate_of(foe) == fate]
        if len(names) > 1:
            count = _COUNTS[len(names) - 2] if len(names) - 2 < len(_COUNTS) else len(names)
            clauses.append(f"{count}{' others' if clauses else ' foes'} {several}")
        elif names:
            clauses.append(f"{account.short(names[0])} {one}")
    return capital(all_of(clauses)) + "." * bool(clauses)


def _hardest(deeds: Sequence[Deed]) -> str:
    blows = [(harm.points, d.who) for d in deeds if d.blow for harm in d.harms if harm.points]
    points, who = max(blows, key=lambda blow: blow[0], default=(0, ""))
    return f"The hardest blow was {who}’s, for {points}." * bool(points)


def hurts(account: Account, one: Character, *, every_cause: bool = False) -> list[Spans]:
    """A wound's round is given only if it was this fight's."""
    struck = {d.round for d in account.deeds if d.target and d.target.id == one.id}
    struck |= {d.round for d in account.deeds for harm in d.harms if harm.to.id == one.id}

    def told(hurt: Hurt, count: int) -> Spans:
        known = hurt.round in struck and hurt.round > 0
        how = listed(
            hurt.cause and f"from {account.short(hurt.cause)}",
            f"round{_NO_BREAK}{hurt.round}" * known,
        )
        text = hurt.text + f" ×{count}" * (count > 1)
        return spans(strong(text) if hurt.grave else text, how, between=", ")

    found = paper_layout(account.scene.game).hurts(one)
    found = [hurt if hurt.grave or every_cause else Hurt(hurt.text) for hurt in found]
    counted = sorted(Counter(found).items(), key=lambda pair: not pair[0].grave)
    more = len(counted) - _MOST_HURTS
    shown = [told(*pair) for pair in counted[:_MOST_HURTS]]
    return shown + [spans(f"{more} more")] * (more > 0)


def broken(account: Account, one: Character) -> str:
    gear = paper_layout(account.scene.game).broken(one)
    return f"broken: {', '.join(gear)}" * bool(gear)


def carried_away(account: Account, one: Character) -> Spans:
    if one.state.dead:
        return spans(strong(one.fate), felled(account, one), between=", ")
    wounds = hurts(account, one)
    # The wounds and the gear are told in full, and need no chips.
    told = ("broken", "wound") if wounds else ("broken",)
    chips = [c.text for c in account.chips(one) if not any(w in c.text.lower() for w in told)]
    chips = chips[:_MOST_HURTS]
    first, *rest = spans(*wounds, broken(account, one), *chips, between="; ") or spans(" ")
    return (first._replace(text=capital(first.text).strip()), *rest)


def felled(account: Account, one: Character) -> str:
    """By whom and when, if it was the last harm that the log has for them."""
    own = (d for d in reversed(account.deeds) if any(h.to.id == one.id for h in d.harms))
    last = next(own, None)
    by_another = last and last.grave and last.doer and last.doer.id != one.id
    return f"by {last.who} in round {last.round}" if last and by_another and last.round else ""


def company_table(account: Account) -> Table:
    """Each of the party, before and after."""
    scene, party = account.scene, account.side("party")
    layout, kind = paper_layout(scene.game), kind_of(scene)
    now = {one.id: fight_rules(scene.game).gauges(one) for one in party}

    def gauge(one: Character, key: str) -> Text:
        after = now[one.id].get(key)
        before = dict(one.fight.began_with).get(key, after)
        if after is None or before == after:
            return "–" if after is None else str(after)
        return spans(f"{before} → ", strong(str(after)))

    columns: dict[str, list[Text]] = {"Hero": [strong(one.name) for one in party]}
    if any(roles := [kind.role(scene, one) for one in party]):
        columns["Part"] = [*roles]
    for key, label in layout.gauges.items():
        if any(now[one.id].get(key) or dict(one.fight.began_with).get(key) for one in party):
            columns[label] = [gauge(one, key) for one in party]
    if scene.is_fight and any(d.harms for d in account.deeds) and not _has_prose(account):
        dealt, took = _tallies(account.deeds)
        columns["Dealt"] = [str(dealt[one.id]) for one in party]
        # The players' log lacks any blow from hiding, and so would not add up.
        if not account.for_players:
            columns["Took"] = [str(took[one.id]) for one in party]
    borne = [carried_away(account, one) for one in party]
    last = "Carries away" if finished(scene) else "Bears"
    columns[last * any(map(plain, borne))] = [*borne]
    rows = [Row(cells) for cells in zip(*columns.values(), strict=True)]
    note = "As it left them" * (finished(scene) and _has_prose(account))
    return Table(layout.party, list(columns), rows, note=note)


def _has_prose(account: Account) -> bool:
    """A fight begun in format 0001 has harm that no tally could count."""
    return not any(one.fight.began_with for one in account.side("party"))


def _tallies(deeds: Sequence[Deed]) -> tuple[Counter[str], Counter[str]]:
    dealt, took = Counter[str](), Counter[str]()
    for deed in deeds:
        for victim, points in deed.harms:
            amount = 1 if points is None else points
            took[victim.id] += amount
            if deed.doer and deed.doer.side != victim.side:
                dealt[deed.doer.id] += amount
    return dealt, took


def foes_table(account: Account) -> Table:
    """A row for each fate. One who lives has its health beside its name."""
    foes = sorted(_fought(account), key=lambda foe: natural_order(foe.name))
    rows = []
    for fate in dict.fromkeys((*_FATES, *map(fate_of, foes))):
        by_state: dict[str, list[str]] = {}
        for foe in (foe for foe in foes if fate_of(foe) == fate):
            hurt = not foe.state.dead and foe.health.words not in ("unhurt", "down")
            health = foe.health.words if account.veils(foe) else str(foe.health)
            state = listed(health * hurt, "unseen" * foe.fight.hidden).replace(" ", _NO_BREAK)
            by_state.setdefault(state, []).append(foe.name)
        told = (names_in_brief(own) + f" ({how})" * bool(how) for how, own in by_state.items())
        rows += [Row((strong(fate), "; ".join(told)))] * bool(by_state)
    return Table("The foes", ("", ""), rows)
