"""A combatant's figures, for going on from paper."""

from weregild.core.numbers import signed
from weregild.games.tor.paper.card_text import marks_of, protection
from weregild.games.tor.rules.character import TorCharacter
from weregild.games.tor.rules.rulebook import UNARMED
from weregild.reports.pieces import Fact, Figures, Track, listed


def _arms(f: TorCharacter) -> list[Fact]:
    armed = [arm for arm in f.arms if arm.weapon != UNARMED] or f.arms
    # A weapon's Rewards are named with its first grip.
    first = {arm.weapon: arm for arm in reversed(armed)}
    return [
        Fact(arm.name, listed(str(arm).removeprefix(f"{arm.name} "), *marks))
        for arm in armed
        for marks in [marks_of(f, arm) if first[arm.weapon] is arm else ()]
    ]


def figures(f: TorCharacter) -> Figures:
    weary = f" · Weary at {f.burden.value}" if f.is_hero else ""
    tracks = [
        Track("", *f.health[:2], f"{f.health}{weary}"),
        Track(f.pool_name, f.points, f.max_points),
    ]
    parry = str(f.parry().value) if f.is_hero else signed(f.parry().value)
    guards = [Fact("Parry", parry), Fact("Armour", protection(f))]
    if not f.is_hero:
        foe = f.adversary
        tracks += [Track("Wounds", len(f.state.wounds), foe.might, rising=True)] * (foe.might > 1)
        more = [Fact("Level", str(foe.level)), Fact("Might", str(foe.might))]
        return Figures(tracks, _arms(f), guards, [*more, Fact("", "Large" * f.large)])
    skills = dict.fromkeys(map(f.rules.task_skill, f.rules.stances.rows))
    more = [
        Fact("", "Knockback used" * f.fight.knocked_back),
        Fact("Strength", str(f.hero.strength)),
        Fact("TN", " / ".join(map(str, f.target_numbers.values()))),
        Fact("Shadow", str(f.shadow)),
        *(Fact(skill, str(f.hero.rank(skill))) for skill in skills),
    ]
    return Figures(tracks, _arms(f), guards, more)
