"""The Hope that a Fellowship Phase gives back, and the Shadow that it lifts."""

from weregild.core.asking.questions import Choice, Option
from weregild.core.numbers import Number
from weregild.core.traits.steps import react
from weregild.games.tor.rules.character import TorCharacter, TorTable
from weregild.games.tor.rules.downtime.fellowship import regain_hope
from weregild.games.tor.rules.harm.shadow import gain_shadow
from weregild.games.tor.rules.oddities import HomeForShadow, ShedsSlowly, hook, hooks
from weregild.games.tor.rules.rulings import overruled

_HOME = "in:home"
_DEEDS = ("Not at all", "Hindered a little", "Really damaged", "Alarmed")


def ask_deeds(table: TorTable) -> int:
    """How much Shadow each may shed."""
    options = tuple(
        Option(n, str(n), words, f"Each sheds {f'up to {n}' if n else 'no'} Shadow")
        for n, words in enumerate(_DEEDS)
    )
    return table.choose(None, "deeds", Choice("How far was the Enemy set back?", options, "1"))


def _hope(hero: TorCharacter, *words: str) -> int:
    changes = hero.own_changes("hope_gain", *words)
    heart = changes.divided(changes.multiplied(Number.of(hero.hero.heart, "Heart")))
    return max(0, changes.added(heart).value)


def _hope_where_they_are(table: TorTable, hero: TorCharacter) -> int:
    """Only a hero to whom it makes a difference is asked about home."""
    away, home = _hope(hero, "in:fellowship"), _hope(hero, "in:fellowship", _HOME)
    room = hero.max_points - hero.points
    if min(away, room) == min(home, room):
        return away
    options = [
        Option((away, 0), "away", "Away from home", f"{away} Hope"),
        Option((home, 0), "home", "At home", f"{home} Hope"),
    ]
    if (bargain := hook(hero, HomeForShadow)) and not hero.overshadowed:
        price = bargain.params.shadow
        words = f"{home} Hope, by {bargain.held.name}"
        options.append(Option((home, price), "shadow", f"Away, for {price} Shadow", words))
    choice = Choice(f"Where does {hero.name} spend the Phase?", tuple(options), "away")
    hope, shadow = table.choose(None, f"{hero.id}/home", choice)
    if shadow:
        gain_shadow(table, hero, shadow)
    return hope


def _shedding_limit(hero: TorCharacter, *, yule: bool) -> tuple[int, str] | None:
    """The most Shadow that the rules let this hero shed, and why."""
    if hero.overshadowed:
        return 0, "only a bout of madness lifts Shadow that has reached maximum Hope"
    limits = []
    for held, limit in hooks(hero, ShedsSlowly, hero.gear()):
        if limit.only_at_yule and not yule:
            limits.append((0, f"{held.name} lets Shadow be shed only at Yule"))
        elif limit.most is not None:
            limits.append((limit.most, f"{held.name} lets at most {limit.most} Shadow be shed"))
    return min(limits, default=None)


def _shed_shadow(table: TorTable, hero: TorCharacter, amount: int, *, yule: bool) -> None:
    """Scars stay."""
    amount = min(amount, hero.state.shadow)
    allowed, why = _shedding_limit(hero, yule=yule) or (amount, "")
    if amount > allowed:
        otherwise = f"Sheds {allowed or 'none'}"
        if not overruled(table, f"{hero.id}/shed", f"{hero.name}: {why}", otherwise):
            amount = allowed
    hero.state.shadow -= amount
    if amount:
        table.log("sheds_shadow", hero, points=amount)


def restore(table: TorTable, hero: TorCharacter, shed: int, *, yule: bool) -> None:
    _shed_shadow(table, hero, shed, yule=yule)
    hope = hero.max_points if yule else _hope_where_they_are(table, hero)
    regain_hope(table, hero, hope, "yule" if yule else "phase")
    words = ("in:fellowship", "in:yule")[: 1 + yule]
    react(table, "fellowship_phase", hero, words=words, gear=hero.gear(), alone=True)
