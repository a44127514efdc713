"""The world as seen from one encounter, or from none."""

from typing import Generic, TypeVar, cast

from weregild.core.fighter import Fighter
from weregild.core.records import Condition, Encounter, Sheet, Turn
from weregild.core.world import World, place_id

F = TypeVar("F", bound=Fighter)
NO_ENCOUNTER = ""


class Scene(Generic[F]):
    # False in a forecast, where nobody reads a question or sets a toggle. A rule may then take
    # the usual answer without laying out the others.
    watched = True

    def __init__(self, world: World, encounter_id: str = NO_ENCOUNTER) -> None:
        self.world = world
        self.game = world.game
        self.encounter_id = encounter_id
        self._fighters: dict[str, F] = {}

    @property
    def encounter(self) -> Encounter:
        return self.world.encounter(self.encounter_id)

    @property
    def round(self) -> int:
        return self.encounter.round if self.encounter_id else 0

    @property
    def running(self) -> bool:
        return bool(self.encounter_id) and self.encounter.stage == "running"

    def fighter(self, character: str) -> F:
        if fighter := self._fighters.get(character):
            return fighter
        world = self.world
        here = place_id(self.encounter_id, character)
        sheet = world.peek(("final_sheet", here)) or world.sheet(character)
        condition = world.get(("final_condition", here)) or world.condition(character)
        place = world.place(self.encounter_id, character) or self.game.place_type()
        self._fighters[character] = self.game.fighter_type(
            world, character, cast(Sheet, sheet), cast(Condition, condition), place
        )
        return self._fighters[character]

    def forget(self, character: str) -> None:
        """To be called when one of the character's records has been swapped for another."""
        self._fighters.pop(character, None)

    def members(self) -> list[F]:
        return [self.fighter(who) for who in self.encounter.members] if self.encounter_id else []

    def enemies_of(self, fighter: F) -> list[F]:
        side = fighter.place.side
        return [f for f in self.members() if f.place.side != side and f.present]

    def allies_of(self, fighter: F) -> list[F]:
        side = fighter.place.side
        return [
            f for f in self.members() if f.place.side == side and f.present and f is not fighter
        ]

    def target_of(self, fighter: F) -> F | None:
        """Whom the fighter last faced, if they are still in the fight."""
        who = fighter.place.target
        target = self.fighter(who) if who and who in self.encounter.members else None
        return target if target and target.present else None

    def usual_target(self, fighter: F) -> F | None:
        """The last target, or else an enemy who is attacking, or else the least beset."""
        last = self.target_of(fighter)
        if last and last.place.side != fighter.place.side and not last.beaten:
            return last
        fit, beset, side = [], [], fighter.place.side
        for other in self.members():
            if other.place.side != side:
                if not other.beaten:
                    fit.append(other)
            elif other is not fighter and other.present:
                beset.append(other.place.target)
        if len(fit) == 1:
            return fit[0]
        return min(
            fit or self.enemies_of(fighter),
            key=lambda enemy: (
                enemy is not last,
                enemy.place.hidden,
                enemy.place.target != fighter.id,
                beset.count(enemy.id),
            ),
            default=None,
        )

    def order(self) -> list[tuple[F, Turn | None]]:
        """Each turn in order, then those with no turn, then those who are out of the fight."""
        turns = self.encounter.turns if self.running else ()
        rows: list[tuple[F, Turn | None]] = [
            (fighter, turn) for turn in turns if (fighter := self.fighter(turn.who)).present
        ]
        listed = {fighter.id for fighter, _ in rows}
        rest = [fighter for fighter in self.members() if fighter.id not in listed]
        rest.sort(key=lambda fighter: (not fighter.present, fighter.place.side != "party"))
        return rows + [(fighter, None) for fighter in rest]
