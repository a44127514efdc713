"""The table that a rule asks for every die and decision. Subclasses differ in who answers."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

from weregild.core.asking.log import Detail
from weregild.core.asking.questions import Choice, Given, Option, Roll, Rolled, Toggle, Total
from weregild.core.dice import Dice
from weregild.core.errors import Refusal
from weregild.core.state.character import Character
from weregild.core.state.scene import C, C_co, Scene

T = TypeVar("T")
W = TypeVar("W", bound=str)
NOT_A_FIGHT = "That is for a fight. To begin one, press Ctrl+K and type “5 orc”."


class Table(Scene[C_co], ABC):
    # False while odds are counted: they stop at the blow, short of fumble and injury tables.
    rolls_aftermath = True
    # False for the odds of a blow outside any fight, in which no special ability is paid for.
    spends_points = True
    # The character whose wound the questions now being asked will settle.
    wounded: str | None = None
    # Whether the program answers for everyone, and not just for those set to automatic.
    unattended = False
    # Whether all that is logged is kept from the players.
    in_secret = False
    # While time passes outside a fight, when it is.
    moment = ""
    # The same in seconds, to file that moment's answers under.
    elapsed = 0
    # Goes up as play moves on from a deed to whatever falls due after it.
    beat = 0
    # The reactions that this action has set off, each with its round and whom it was about.
    reacted: frozenset[tuple[object, ...]] = frozenset()

    @abstractmethod
    def roll(self, who: Character | None, purpose: str, roll: Roll[T]) -> Rolled[T]:
        """Asks `who` for a roll; None is the GM, who is never automatic."""

    def roll_all(self, purpose: str, rolls: Sequence[tuple[Character, Roll[T]]]) -> list[Rolled[T]]:
        """Asks for several rolls, which may be answered in any order."""
        return [self.roll(who, purpose, roll) for who, roll in rolls]

    def for_each(self, characters: Sequence[C], rule: Callable[[C], T]) -> list[T]:
        """Plays a rule for each, with toggles of their own. They may answer in any order."""
        return [rule(character) for character in characters]

    def total(self, who: Character, purpose: str, dice: Dice) -> int:
        if dice.fixed:
            return max(0, dice.lowest)
        return self.roll(who, purpose, Total(purpose, dice)).outcome

    def choose(self, who: Character | None, purpose: str, choice: Choice[T]) -> T:
        return choice.usual.value

    def given(self, purpose: str, word: W, among: Sequence[W]) -> W:
        """An argument of a command, unless an amendment has put another in its place."""
        options = tuple(Option(w, w, w.capitalize()) for w in among)
        return self.choose(None, purpose, Given(f"Which {purpose}?", options, word))

    def toggle(self, purpose: str, toggle: Toggle[T]) -> T:
        """Reads a setting. Offering it again replaces the earlier offer but keeps its answer."""
        return toggle.usual.value

    def remind(self, text: str) -> None:
        """Shows the GM what a trait says of the roll in hand, which the program cannot apply."""

    def close_toggles(self) -> None:
        """Stops showing the settings offered so far."""

    def secret_total(self, purpose: str, dice: Dice) -> int:
        """A roll that the program always makes itself, such as a new foe's attributes."""
        raise NotImplementedError

    def new_id(self) -> str:
        raise NotImplementedError

    def log(
        self,
        event: str,
        who: Character | None = None,
        whom: Character | None = None,
        /,
        *,
        secret: bool = False,
        **facts: Detail,
    ) -> None:
        """Records an event. Its wording is under the same id in a `log.toml`."""

    @contextmanager
    def crediting(self, who: Character, trait: str, *, secret: bool) -> Iterator[None]:
        """Names a trait ahead of whatever is logged within, unless that is nothing or names it."""
        yield

    def conclude(self, outcome: str) -> None:
        """Names what a blow has come to, which is as far as its odds need to go."""

    def note_shot(self, who: Character) -> None:
        """Hears of a shot that no quiver has counted."""

    def followed(self, targets: Sequence[C]) -> Sequence[C]:
        """Those of an action's targets whose fate is played out. Odds may ask after just one."""
        return targets

    def insist(self, reason: str) -> None:
        """Lets the GM do what the rules forbid, after saying why they do."""
        options = (
            Option(True, "yes", "Do it anyway", detail="The log records a ruling"),
            Option(False, "no", "Leave it"),
        )
        if not self.choose(None, "insist", Choice(f"{reason}.", options, "no")):
            raise Dropped(f"{reason}.")
        self.log("ruled_allowed", reason=reason)

    def pick(self, title: str, among: Sequence[C], usual: C | None, purpose: str = "target") -> C:
        """Has the GM pick a combatant."""
        if not among:
            raise Refusal("There is nobody to pick. Add combatants with Ctrl+K.")
        options = tuple(Option(f, f.id, f.name) for f in among)
        default = (usual or among[0]).id
        return self.choose(None, purpose, Choice(title, options, default, of_combatants=True))

    def pick_target(self, attacker: Character, targets: Choice[C]) -> C | None:
        """With nobody in reach the attacker passes, unless the GM insists on someone."""
        choice: Choice[C | None] = targets
        if targets.usual.forbidden:
            passing = Option(None, "none", "Pass the turn")
            detail = f"Nobody is in reach: {targets.usual.forbidden}. = offers everyone anyway"
            options = (passing, *targets.options)
            choice = Choice(targets.title, options, passing.id, detail, of_combatants=True)
        target = self.choose(None, "target", choice)
        if target is None:
            self.log("nobody_in_reach", attacker)
        return target

    def living(self, who: str) -> C_co:
        character = self.character(who)
        if character.state.dead:
            raise Refusal(f"{character.name} is dead.")
        return character

    def pick_living(self, title: str, usual: str, *, ask: bool = True) -> C_co:
        if not ask:
            return self.living(usual)
        living = [character for character in self.at_hand() if not character.state.dead]
        selected = self.character(usual)
        return self.pick(title, living, selected if selected in living else None)

    def require_running(self) -> None:
        if self.encounter_id and not self.is_fight:
            raise Refusal(NOT_A_FIGHT)
        if not self.running:
            raise Refusal("The fight is not running. Press N to start it.")

    @contextmanager
    def wounding(self, victim: Character) -> Iterator[None]:
        self.wounded = victim.id
        yield
        self.wounded = None

    @contextmanager
    def visiting(self, encounter_id: str) -> Iterator[None]:
        """Acts in another encounter for a while."""
        home, characters = self.encounter_id, self._characters
        self.encounter_id, self._characters = encounter_id, {}
        try:
            yield
        finally:
            self.encounter_id, self._characters = home, characters


class Dropped(Refusal):
    """The GM chose not to go on with the action."""
