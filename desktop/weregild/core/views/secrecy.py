"""What the players may know. Whatever is shown or handed to them is made from this.

The answer is a copy with the secrets taken out, so that a page cannot show one by mistake, even in
a figure or a count.
"""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import TypeVar

from weregild.core.asking.log import Actions, Line, is_unseen
from weregild.core.episodes.fight_rules import fight_rules
from weregild.core.episodes.kinds import kind_of
from weregild.core.facts import Who, within
from weregild.core.state.calendar import Calendar
from weregild.core.state.character import Character
from weregild.core.state.loot import Spoils
from weregild.core.state.records import CharacterState, Encounter, FightState, Sheet, Turn
from weregild.core.state.scene import Scene
from weregild.core.state.world import CALENDAR, PARTY, World, fight_state_id
from weregild.core.text import Names, Span, Spans, plain
from weregild.core.views.aliases import closed_up
from weregild.core.views.deeds import Deed, deeds
from weregild.core.views.status_text import Due, chips, still_due
from weregild.core.views.witness import witnessed

S = TypeVar("S", bound=Sheet)
C = TypeVar("C", bound=CharacterState)
# Gives free text in the players' names, or nothing if it names someone unseen.
_Retell = Callable[[str], str]
_MODIFIER = re.compile(r" [+−][0-9]+d?")


@dataclass(frozen=True)
class KnownFight:
    scene: Scene
    log: Actions
    # The GM's names that the players know otherwise, and what they know.
    aliases: dict[str, str]
    retell: _Retell
    # The ids of those who are left out.
    others: Collection[str]
    # The log as a table, which is made only if it is wanted.
    deeds: Callable[[], list[Deed]]

    def chips(self, character: Character) -> Spans:
        # A muted chip is bookkeeping, such as the parries made, which counts unseen blows too.
        found = (c for c in chips(self.scene, character) if not c.secret)
        found = (c for c in found if c.tone != "muted" or not character.present)
        if character.fight.side == "party":
            return tuple(found)
        # From a foe's penalty the players could work out the figures.
        return tuple(c._replace(text=_MODIFIER.sub("", c.text), tip="") for c in found)

    def due(self) -> list[Due]:
        return [due for due in still_due(self.scene) if not due.secret]

    def usable(self, turn: Turn) -> bool:
        scene = self.scene
        return not (
            scene.character(turn.who).barred("act") or fight_rules(scene.game).idle(scene, turn)
        )

    @property
    def turn(self) -> Turn | None:
        """The turn being taken, or during an unseen one, the next."""
        if not self.scene.running:
            return None
        encounter = self.scene.encounter
        left = (t for t in encounter.turns if not t.done and t.phase == encounter.phase)
        return next((t for t in left if t.begun or self.usable(t)), None)


def known_fight(scene: Scene, log: Actions = (), *, whole: bool = False) -> KnownFight:
    """Given the `whole` log, the players remember those whom it has shown them.

    Otherwise whoever is out of sight now counts as never seen.
    """
    members = scene.members()
    away = {character.id: character.name for character in members if is_unseen(character)}
    logged = {who.name for lines in log for x in lines if not x.trace for who in x.people}
    present = {character.name for character in members}
    names = Names({*present, *scene.episode.labels, *logged})
    account = witnessed(log, () if whole else away)
    met = [who for lines in account for line in lines for who in line.people]
    # Removed, or renamed since.
    gone = logged - present if whole else set()
    # One who has been renamed out of sight is not known by the new name.
    met_ids = {who.id for who in met if away.get(who.id) == who.name}
    unseen = {name for who, name in away.items() if who not in met_ids}
    unseen |= gone - {who.name for who in met}
    # A name that is also that of someone in sight gives nothing away.
    unseen -= {character.name for character in members if character.id not in away}
    foes = {character.name for character in members if character.sheet.kind == "foe"} | gone
    aliases = closed_up(foes - unseen, foes & unseen)

    def retell(text: str) -> str:
        return "" if names.within(text) & unseen else names.changed(text, aliases)

    def say(spans: Spans) -> Spans:
        return tuple(Span(retell(s.text), s.tone) for s in spans if not s.secret)

    def spoken(line: Line) -> Iterator[Line]:
        """Only its public words, since the facts hold the workings."""
        if plain(words := say(line.spans)).strip():
            yield Line(line.encounter, line.round, words)

    heard = [
        [line for line in lines if not any(names.within(text) & unseen for text in line.texts)]
        for lines in account
    ]
    told = [found for lines in heard if (found := [x for line in lines for x in spoken(line)])]
    others = {f.id for f in members if f.fight.hidden} | (away.keys() - met_ids)
    table = partial(deeds, heard, say, workings=False)
    return KnownFight(_without(scene, others, retell), told, aliases, retell, others, table)


def known_character(
    sheet: S, state: C, retell: _Retell = str, others: Collection[str] = ()
) -> tuple[S, C]:
    """Copies without the GM's notes, tags and workings, secret conditions, or secret causes."""
    effects = (
        replace(effect, label=label)
        for effect in state.effects
        if not effect.secret and (label := retell(effect.label))
    )
    effects = (
        replace(effect, clock=replace(effect.clock, ends_on_turn_of=None))
        if effect.clock.ends_on_turn_of in others
        else effect
        for effect in effects
    )
    effects = (replace(e, source=None) if e.source in others else e for e in effects)
    known = replace(state.known(), effects=tuple(effects))
    # Each game has its own kind of wound, but all have a cause that may be secret.
    if wounds := getattr(state, "wounds", ()):
        wounds = (
            replace(w, cause="" if w.secret else retell(w.cause), secret=False) for w in wounds
        )
        wounds = (replace(w, workings="") if hasattr(w, "workings") else w for w in wounds)
        vars(known)["wounds"] = tuple(wounds)
    changes: dict[str, object] = {"notes": "", "tags": (), "mount": retell(sheet.mount)}
    if injuries := getattr(sheet, "injuries", ()):
        changes["injuries"] = tuple(
            i.model_copy(update={"cause": retell(i.cause)}) for i in injuries
        )
    return sheet.model_copy(update=changes), known


def known_apart(world: World, who: str) -> tuple[Sheet, CharacterState]:
    """One character by itself, naming nobody who is unseen in its present or last fight."""
    fights = [
        k for k, e in world.encounters().items() if who in e.members and e.stage != "prepared"
    ]
    fight = world.running_fight_of(who) or next(reversed(fights), None)
    sheet, state = world.sheet(who), world.state(who)
    if fight is None:
        return known_character(sheet, state)
    known = known_fight(Scene(world, fight))
    return known_character(sheet, state, known.retell, known.others)


def known_party(world: World) -> World:
    """Only those who travel with the party, as the players know them, and in no episode."""
    known = world.fork()
    known.put(PARTY, world.party().known())
    for key in world.ids("encounter"):
        known.put(("encounter", key), None)
    for who in world.ids("sheet"):
        ours = world.is_read(("sheet", who)) and _with_party(world, who)
        sheet, state = known_apart(world, who) if ours else (None, None)
        known.put(("sheet", who), sheet)
        known.put(("condition", who), state)
    told = tuple(reminder for reminder in world.calendar().reminders if reminder.known)
    known.put(CALENDAR, Calendar(now=world.calendar().now, reminders=told))
    return known


def _with_party(world: World, who: str) -> bool:
    state = world.peek(("condition", who))
    joined = isinstance(state, CharacterState) and state.with_party
    return world.has_sheet(who) and (joined or world.sheet(who).kind == "hero")


def is_secret_for_good(world: World, line: Line, action: Sequence[Line]) -> bool:
    """For a line that is kept apart from its action. What befalls others offstage is secret."""
    seen = {(x.event, x.beat) for x in witnessed([action], ())[0]}
    named = [fact for fact in within(line.facts.values()) if isinstance(fact, Who)]
    offstage = not line.encounter and not all(_with_party(world, who.id) for who in line.people)
    unseen = any(who.unseen for who in named) or (line.event, line.beat) not in seen
    return line.secret or offstage or unseen


def known_words(line: Line, retell: _Retell = str) -> str:
    """Of a line that is not secret. Blank if it names someone unseen."""
    return retell(plain(span for span in line.spans if not span.secret))


def _without(scene: Scene, others: Collection[str], retell: _Retell) -> Scene:
    world = scene.world.fork()
    world.put(PARTY, world.party().known())
    known = Scene(world, scene.encounter_id)
    shown = [character for character in scene.members() if character.id not in others]
    episode, present = known.episode, {character.id for character in shown if character.present}
    episode.members = tuple(character.id for character in shown)
    episode.name = retell(episode.name) or f"Encounter {episode.number}"
    # They may never have searched, so they know only of what has been shared out.
    episode.spoils, episode.tactics = Spoils(shared=episode.spoils.shared), ""
    kind_of(scene).veil(episode)
    if isinstance(episode, Encounter):
        episode.loot, episode.leftovers = "", ()
        # A score is a foe's figure, or a hero's with the secret modifiers in it.
        episode.turns = tuple(
            replace(turn, score=None, why="") for turn in episode.turns if turn.who in present
        )
    for character in shown:
        sheet, state = known_character(character.sheet, character.state, retell, others)
        if character.fight.side == "foes":
            state.effects = tuple(e for e in state.effects if not e.clock.counts_down)
        # A scene reads these shelves first, whether or not the fight is over.
        here = fight_state_id(scene.encounter_id, character.id)
        world.put(("final_sheet", here), sheet.model_copy(update={"name": retell(sheet.name)}))
        world.put(("final_condition", here), state)
        world.put(("place", here), _known_place(character.fight, others, retell))
    return known


def _known_place(fight: FightState, others: Collection[str], retell: _Retell) -> FightState:
    """A game's own lists of combatants, such as who stands higher, lose the unseen too."""
    lists = {
        name: tuple(item for item in value if item not in others)
        for name, value in vars(fight).items()
        if isinstance(value, tuple)
    }
    intent = retell(fight.intent) if fight.side == "party" else ""
    # A key is a foe's number on the GM's board.
    known = replace(fight, intent=intent, squad="", key="")
    vars(known).update(lists)
    return known
