"""Treasure, and the Standard of Living that it sets."""

from weregild.core.numbers import minus
from weregild.games.tor.rules.records import TorSheet
from weregild.games.tor.rules.rulebook import Living, Rulebook

_POOR = Living(name="Poor")


def living(rules: Rulebook, treasure: int) -> Living:
    """Whoever owns less than any row asks for is Poor."""
    reached = (row for row in rules.livings.rows if row.treasure <= treasure)
    return max(reached, key=lambda row: row.treasure, default=_POOR)


def described(rules: Rulebook, sheet: TorSheet) -> str:
    """Such as “93 (3 carried), Prosperous”."""
    if not sheet.hero:
        return minus(sheet.treasure)
    carried = f" ({sheet.hero.treasure} carried)" * bool(sheet.hero.treasure)
    return f"{minus(sheet.treasure)}{carried}, {living(rules, sheet.treasure).name}"
