"""The world as seen from one episode, or from none."""

from typing import Generic, cast

from typing_extensions import TypeVar

from weregild.core.state.character import Character, character_type
from weregild.core.state.keys import free_key
from weregild.core.state.records import CharacterState, Encounter, Episode, Sheet, Turn
from weregild.core.state.world import World, fight_state_id

C = TypeVar("C", bound=Character)
C_co = TypeVar("C_co", bound=Character, covariant=True, default=Character)
NO_ENCOUNTER = ""


class Scene(Generic[C_co]):
    def __init__(self, world: World, encounter_id: str = NO_ENCOUNTER) -> None:
        self.world = world
        self.game = world.game
        self.encounter_id = encounter_id
        self._characters: dict[str, C_co] = {}

    @property
    def episode(self) -> Episode:
        return self.world.episode(self.encounter_id)

    @property
    def encounter(self) -> Encounter:
        """Refuses unless it is a fight."""
        return self.world.encounter(self.encounter_id)

    @property
    def is_fight(self) -> bool:
        return bool(self.encounter_id) and isinstance(self.episode, Encounter)

    @property
    def round(self) -> int:
        return self.encounter.round if self.is_fight else 0

    @property
    def running(self) -> bool:
        """Whether a fight is. On a journey the rules are those for outside one."""
        return self.is_fight and self.episode.stage == "running"

    @property
    def under_way(self) -> bool:
        """Whether an episode of any kind is running."""
        return bool(self.encounter_id) and self.episode.stage == "running"

    def character(self, who: str) -> C_co:
        if character := self._characters.get(who):
            return character
        world = self.world
        here = fight_state_id(self.encounter_id, who)
        sheet = world.peek(("final_sheet", here)) or world.sheet(who)
        state = world.get(("final_condition", here)) or world.state(who)
        fight = world.fight_state(self.encounter_id, who) or self.game.fight_state_type()
        self._characters[who] = cast(
            C_co,
            character_type(self.game)(
                world, who, cast(Sheet, sheet), cast(CharacterState, state), fight
            ),
        )
        return self._characters[who]

    def forget(self, who: str) -> None:
        """To be called when one of the character's records has been swapped for another."""
        self._characters.pop(who, None)

    def members(self) -> list[C_co]:
        return [self.character(who) for who in self.episode.members] if self.encounter_id else []

    def at_hand(self) -> list[C_co]:
        """The members. Outside an episode, all who outlast one and whom no fight holds."""
        if self.encounter_id:
            return self.members()
        world = self.world
        lasting = (who for who, s in world.sheets().items() if s.kind != "template" and not s.home)
        free = [self.character(who) for who in lasting if not world.running_fight_of(who)]
        return sorted(free, key=lambda f: (f.sheet.kind != "hero", not f.travels_with_party))

    def keys(self) -> dict[str, str]:
        """The key that picks each of those at hand."""
        keys: dict[str, str] = {}
        for character in self.at_hand():
            own = character.fight.key if self.encounter_id else None
            keys[character.id] = (
                free_key("".join(keys.values()), character.name) if own is None else own
            )
        return keys

    def enemies_of(self, character: Character) -> list[C_co]:
        side = character.fight.side
        return [f for f in self.members() if f.fight.side != side and f.present]

    def allies_of(self, character: Character) -> list[C_co]:
        side = character.fight.side
        return [
            f for f in self.members() if f.fight.side == side and f.present and f is not character
        ]

    def target_of(self, character: Character) -> C_co | None:
        """Whom the character last faced, if they are still in the fight."""
        who = character.fight.target
        target = self.character(who) if who and who in self.episode.members else None
        return target if target and target.present else None

    def usual_target(self, character: Character) -> C_co | None:
        """The last target, or else an enemy who is attacking, or else the least beset."""
        last = self.target_of(character)
        if last and last.fight.side != character.fight.side and not last.beaten:
            return last
        fit, beset, side = [], [], character.fight.side
        for other in self.members():
            if other.fight.side != side:
                if not other.beaten:
                    fit.append(other)
            elif other is not character and other.present:
                beset.append(other.fight.target)
        if len(fit) == 1:
            return fit[0]
        return min(
            fit or self.enemies_of(character),
            key=lambda enemy: (
                enemy is not last,
                enemy.fight.hidden,
                enemy.fight.led,
                enemy.fight.target != character.id,
                beset.count(enemy.id),
            ),
            default=None,
        )

    def order(self) -> list[tuple[C_co, Turn | None]]:
        """Each turn in order, then those with no turn, then those who are out of the fight."""
        turns = self.encounter.turns if self.running else ()
        rows: list[tuple[C_co, Turn | None]] = [
            (character, turn) for turn in turns if (character := self.character(turn.who)).present
        ]
        listed = {character.id for character, _ in rows}
        rest = [character for character in self.members() if character.id not in listed]
        rest.sort(key=lambda character: (not character.present, character.fight.side != "party"))
        return rows + [(character, None) for character in rest]
