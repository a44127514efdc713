"""Whom a use or a step goes to."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from weregild.core.asking.questions import Choice, Option
from weregild.core.asking.table import Table
from weregild.core.errors import Refusal
from weregild.core.state.character import Character
from weregild.core.state.scene import Scene
from weregild.core.state.trait import Among, Step, Use


def flattened(steps: Iterable[Step]) -> Iterator[Step]:
    for step in steps:
        yield step
        yield from flattened((*step.passed, *step.fail))


def is_hostile(use: Use) -> bool:
    """Whether it is meant for foes."""
    if use.who not in ("one", "chosen") or use.among != "anyone":
        return "foes" in (use.who, use.among)
    return any(s.harm or s.test or s.shadow or s.attack for s in flattened(use.steps))


def opposed(scene: Scene, one: Character, other: Character) -> bool:
    """Outside an episode nobody has a side, so it goes by who travels with the party."""
    if scene.encounter_id:
        return one.fight.side != other.fight.side
    return one.travels_with_party != other.travels_with_party


def side_of(scene: Scene, holder: Character, side: Among) -> list[Character]:
    """Foes come first, then the holder, who is among their own allies."""
    others = [one for one in scene.at_hand() if one.present and one is not holder]
    foes = [one for one in others if opposed(scene, holder, one)]
    allies = [holder, *(one for one in others if one not in foes)]
    return {"foes": foes, "allies": allies, "anyone": foes + allies}[side]


def pick_targets(
    table: Table,
    name: str,
    among: Sequence[Character],
    usual: Character | None,
    most: int,
    forbidden: Callable[[Character], str] = lambda _: "",
    *,
    optional: bool = False,
) -> list[Character]:
    """One at a time, until there are as many as there may be or the GM stops."""
    if not (among or optional):
        raise Refusal(f"{name} has nobody to be used on. Add combatants with Ctrl+K.")
    left: list[Option[Character | None]] = [
        Option(one, one.id, one.name, forbidden=forbidden(one)) for one in among
    ]
    chosen: list[Character] = []
    while len(chosen) < most and (not (chosen or optional) or any(not o.forbidden for o in left)):
        stop = Option(None, "none", "Nobody else" if chosen else "Nobody")
        allowed = [option for option in left if not option.forbidden]
        first = next((o for o in allowed if o.value is usual), allowed[0] if allowed else stop)
        choice = Choice(
            f"On whom {'else ' * bool(chosen)}is {name} used?",
            (*[stop] * bool(chosen or optional or not allowed), *left),
            stop.id if chosen else first.id,
            f"So far: {', '.join(one.name for one in chosen)}" * bool(chosen),
            of_combatants=True,
        )
        if not (picked := table.choose(None, "target", choice)):
            break
        chosen.append(picked)
        left = [option for option in left if option.value is not picked]
    return chosen
