"""Harm that no weapon deals: a fall, fire, cold, or a day of poison."""

from weregild.core.asking.questions import Rolled
from weregild.core.numbers import Number
from weregild.core.state.effects import Effect
from weregild.core.text import DAY
from weregild.core.traits.changes import toggled
from weregild.games.tor.rules.character import POISON, TorCharacter, TorTable
from weregild.games.tor.rules.company import eye
from weregild.games.tor.rules.dice import BEST, WORST, Feat, FeatRoll
from weregild.games.tor.rules.harm import poison, wounds
from weregild.games.tor.rules.oddities import Hardy, hook
from weregild.games.tor.rules.records import Peril
from weregild.games.tor.rules.rolls import feat_of


def _roll(
    table: TorTable, victim: TorCharacter, level: Peril, what: str, spared: str
) -> Rolled[int]:
    feat = feat_of(victim, Feat((level,) * (level == "moderate"), (level,) * (level == "grievous")))
    best, worst = ("Eye", "Gandalf") if feat.swapped else ("Gandalf", "Eye")
    meaning = f"{best}: {spared} · 1 to 10: that much Endurance · {worst}: all of it"
    roll = FeatRoll(f"{level} {what}", feat, meaning, ("All Endurance", spared.capitalize()))
    rolled = table.roll(victim, what, roll)
    eye.note_roll(table, victim, rolled)
    return rolled


def _lose(table: TorTable, victim: TorCharacter, feat: int) -> None:
    loss = {BEST: 0, WORST: victim.endurance}.get(feat, feat)
    wounds.hurt(table, victim, wounds.Harm(Number.of(loss, ""), struck=False))


def meet_harm(table: TorTable, victim: TorCharacter, level: Peril, *, fiery: bool = False) -> None:
    """Unless it is known to be `fiery`, the GM says whether a trait eases it."""
    hardy = hook(victim, Hardy)
    if fiery or (
        hardy and toggled(table, victim, hardy.held, Hardy.id, {}, "cold or fire", usual=False)
    ):
        if not (eased := poison.milder(table, victim, level)):
            return
        level = eased
    with table.wounding(victim):
        rolled = _roll(table, victim, level, "harm", "no loss")
    table.log("meets_harm", victim, level=level, roll=rolled)
    _lose(table, victim, rolled.outcome)


def endure_poison(table: TorTable, victim: TorCharacter, dose: Effect) -> None:
    # Put back first, so that the board shows it while the die is asked for.
    victim.suffer(dose.with_time(DAY))
    rolled = _roll(table, victim, poison.level_of(dose), "poison", "it ends")
    if rolled.outcome == BEST:
        victim.shed(POISON)
        victim.break_rest()
        table.log("shakes_off_poison", victim, roll=rolled)
        return
    table.log("poison_works", victim, roll=rolled)
    _lose(table, victim, rolled.outcome)
    if victim.is_hero and not victim.endurance:
        wounds.start_dying(table, victim)
