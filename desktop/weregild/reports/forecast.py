"""A forecast in words, for the command and the window, and as JSON."""

import json
from collections.abc import Callable, Mapping
from textwrap import fill
from typing import Any

from weregild.core.analysis.tactics import Tactics
from weregild.core.analysis.tally import ENDINGS, Chance, Tally, fates

Party = Mapping[str, str]
_MOST_NAMED = 6
# Any less would be printed as 0.0.
_LEAST = 0.05


def headlines(*, bleeding: bool) -> dict[str, Callable[[Tally], Chance]]:
    found: dict[str, Callable[[Tally], Chance]] = {
        "the party wins": lambda tally: tally.chance("party_wins"),
        "a hero is dead or dying": lambda tally: tally.toll(1),
    }
    if bleeding:
        found["a hero is left bleeding"] = lambda tally: tally.someone_bleeds
    return found


def cost_lines(tally: Tally, party: Party) -> list[str]:
    lines = []
    for what, shares in tally.costs.items():
        named = [f"{party[who]} {share:.1f}" for who, share in shares.items() if share >= _LEAST]
        named = named[:_MOST_NAMED] if len(shares) > 1 else [party[who] for who in shares]
        whose = f" ({', '.join(named)}{', …' * (len(named) < len(shares))})" if named else ""
        total = sum(shares.values())
        lines.append(f"{what}: {total:.1f}{whose}" if total >= _LEAST else f"{what}: under 0.1")
    return lines or ["The party uses nothing up."]


def bleeders(tally: Tally) -> list[str]:
    return [f"Heroes left bleeding: {tally.mean_bleeding:.1f}"] if tally.bleeding else []


def key(tactics: Tactics[Any], *, sparing: bool) -> str:
    return (
        f"A lasting injury is {tactics.injury}. A hero falls who ends the fight unfit to go on, "
        "dead or alive. "
        + "Only serious bleeding counts, which must be treated. " * tactics.bleeds
        + f"A party that spends nothing uses no {tactics.spared}. " * sparing
        + "Each margin holds 19 times in 20, if the tactics are right."
    )


def _figures(party: Party, tally: Tally) -> dict[str, object]:
    heroes, costs = [], tally.costs
    for who, name in party.items():
        risks = {fate: tally.risk(who, fate) for fate in fates(bleeding=bool(tally.bleeding))}
        shares: dict[str, float] = {fate: risk.share for fate, risk in risks.items()}
        margins = {fate: risk.margin for fate, risk in risks.items()}
        own = {what: by[who] for what, by in costs.items() if who in by}
        heroes.append({"name": name, **shares, "margins": margins, "costs": own})
    chances: dict[str, Chance] = {ending: tally.chance(ending) for ending in ENDINGS}
    chances["someone_dies"] = tally.toll(1)
    if tally.bleeding:
        chances["someone_bleeds"] = tally.someone_bleeds
    return {
        "fights": tally.fights,
        **{ending: chance.share for ending, chance in chances.items()},
        **({"mean_bleeding": tally.mean_bleeding} if tally.bleeding else {}),
        "mean_rounds": tally.mean_rounds,
        "margins": {
            **{ending: chance.margin for ending, chance in chances.items()},
            "mean_rounds": tally.rounds_margin,
        },
        "rounds": dict(sorted(tally.lengths.items())),
        "costs": {what: sum(by.values()) for what, by in costs.items()},
        "party": heroes,
    }


def as_json(party: Party, tally: Tally, sparing: Tally | None = None) -> str:
    beside = {"spending_nothing": _figures(party, sparing)} if sparing else {}
    return json.dumps(_figures(party, tally) | beside)


def _chances(tally: Tally) -> dict[str, Chance]:
    chances = {words: tally.chance(ending) for ending, words in ENDINGS.items()}
    chances["a hero dies"] = tally.toll(1)
    return chances | ({"a hero bleeds": tally.someone_bleeds} if tally.bleeding else {})


def as_text(
    name: str, party: Party, tactics: Tactics[Any], tally: Tally, sparing: Tally | None = None
) -> str:
    lines = [f"{name}, played {tally.fights:,} times.", ""]
    if sparing:
        lines.append(f"{'':<36}If the party spends nothing")
    for words, chance in _chances(tally).items():
        share, margin = chance.figures
        beside = " ".join(f"{f:>6}" for f in _chances(sparing)[words].figures) if sparing else ""
        lines.append(f"{share:>6}  {words:<17}{margin:<11}{beside}".rstrip())
    width, columns = max(map(len, party.values())), fates(bleeding=tactics.bleeds)
    lines += ["", tally.length, "", " " * width + "".join(f"{f:>17}" for f in columns.values())]
    for who, hero in party.items():
        lines.append(f"{hero:<{width}}" + "".join(f"{tally.risk(who, f)!s:>17}" for f in columns))
    lines += ["", "What it costs, on average:"]
    lines += map(_item, (*cost_lines(tally, party), *bleeders(tally)))
    lines += ["", fill(key(tactics, sparing=bool(sparing)), 80), "", "The tactics assumed:"]
    return "\n".join((*lines, *map(_item, tactics.assumptions)))


def _item(text: str) -> str:
    return fill(text, 80, initial_indent="- ", subsequent_indent="  ")
