"""What the prompt and the header say at each step of a Fellowship Phase."""

from weregild.core.numbers import plural
from weregild.core.state.reckoning import Reckoning
from weregild.core.text import DAY, Span, Spans
from weregild.games.tor.rules.combat.engagement import TorScene
from weregild.games.tor.rules.phase.kind import days_left_in_year
from weregild.games.tor.rules.phase.record import heroes_in, phase_of
from weregild.games.tor.rules.phase.undertakings import allowances
from weregild.ui.game_parts import Cue

_CHIPS = {"points": "Points", "undertakings": "Undertakings", "weeks": "Time"}


def dates(scene: TorScene) -> str:
    """Of one whose weeks are still to pass."""
    phase, now, reckoning = phase_of(scene), scene.world.calendar().now, Reckoning.of(scene.world)
    if not now or phase.stage == "finished" or phase.step == "over":
        return ""
    end = reckoning.after(now, phase.days * DAY)
    return f"{reckoning.day_words(now, year=now.year != end.year)} to {reckoning.day_words(end)}"


def chips(scene: TorScene) -> Spans:
    phase = phase_of(scene)
    return tuple(
        Span(f"▸ {label}", "warn") if step == phase.step else Span(label, "muted")
        for step, label in _CHIPS.items()
        if phase.stage == "running"
    )


def ready(scene: TorScene) -> str:
    phase, left = phase_of(scene), days_left_in_year(scene.world)
    if phase.yule and left is not None and left > phase.days:
        return f"It is marked as Yule, but the year has {plural(left, 'day')} to run."
    if phase.yule:
        return "At Yule all Hope returns, and each hero gains their Wits in Skill points."
    if left is not None and left <= phase.days:
        return "It runs into the new year, but is not marked as Yule."
    return "Points come first, then Hope and Shadow, undertakings, and the weeks."


def cue(scene: TorScene) -> Cue:
    phase = phase_of(scene)
    owing = ", ".join(hero.name for hero in heroes_in(scene) if hero.hero.owed)
    spend, pick = [("S", "Spend points")], [("P", "Pick what is owed")] * bool(owing)
    pick += [("Shift+T", "Store Treasure")] * any(hero.hero.treasure for hero in heroes_in(scene))
    if phase.step == "points":
        limits = "↑ ↓ pick a hero. One rank in each thing, and Valour or Wisdom but not both."
        return "Spend points", limits, [*spend, *pick, ("N", "Hope and Shadow")]
    if phase.step == "undertakings":
        free = any(due.free for due in allowances(scene))
        share = "One for each hero" if phase.yule else "One for the Company"
        detail = f"{share}{', and one more that a calling makes free' * free}."
        return "Undertakings", detail, [("N", "Choose them"), *spend, *pick]
    if phase.step == "over":
        return "Its weeks have passed", "", [("N", "End the Phase"), *spend, *pick]
    detail = f"Still to pick: {owing}." if owing else "Everyone rests somewhere safe."
    more = ("U", "An undertaking" if allowances(scene) else "One more undertaking")
    return f"Let {phase.length} pass", detail, [("N", "Pass the time"), more, *spend, *pick]
