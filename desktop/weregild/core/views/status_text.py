"""What the board and the printout say about standing, effects and what is coming due."""

from collections.abc import Iterator
from typing import NamedTuple

from weregild.core.episodes.downtime import at_large, downtime_rules
from weregild.core.episodes.fight_rules import fight_rules
from weregild.core.episodes.kinds import kinds_of
from weregild.core.numbers import plural, signed
from weregild.core.state.character import Character
from weregild.core.state.effects import Effect
from weregild.core.state.scene import Scene
from weregild.core.state.trait import Change, Trait
from weregild.core.state.world import World
from weregild.core.text import DAY, Span, Spans, Tone, duration, natural_order
from weregild.core.traits import ammunition
from weregild.core.traits.description import describe
from weregild.core.views.card_text import card_text

_STANDINGS = {"bench": "On the bench", "fled": "Fled", "surrendered": "Surrendered"}
_URGENCY = {"harm": 0, "warn": 1, "info": 2}
_WAITS = {"round": "next round", "turn": "next turn", None: ""}


class Due(NamedTuple):
    seconds: int
    when: str
    text: str
    tone: Tone
    secret: bool
    # Whose it is, for a clock that runs between fights.
    who: str = ""

    def __str__(self) -> str:
        return f"{self.when}: {self.text}"

    def order(self) -> tuple[int, str, object]:
        """The soonest first, and then by name, with which the text begins."""
        return self.seconds, self.when, natural_order(self.text)


def _worth(change: Change) -> str:
    """Blank for one that takes more than a figure to say."""
    amounts = ((change.add, ""), (change.dice, "d"))
    figures = [signed(n) + unit for n, unit in amounts if n and isinstance(n, int)]
    return figures[0] if len(figures) == 1 and not change.is_toggle else ""


def _changed(scene: Scene, change: Change, *, once: bool) -> str:
    words, bare = scene.game.words, change.model_copy(update={"id": ""})
    amount = change.add or change.dice
    for scope in words.scopes.values():
        if isinstance(amount, int) and scope.change(amount) == bare:
            return f"{_worth(change)} to {'the next ' * once}{scope.label}"
    alone = Trait(name="it", kind="condition", changes=(change,))
    return describe(scene.world, alone).removesuffix(".") + ", once" * once


def effect_chip(scene: Scene, effect: Effect) -> Span:
    """The effect in a few words, with the whole of it as the tip."""
    # A spell's label has its level, which says how much.
    amounts = dict.fromkeys(map(_worth, () if effect.level else effect.changes))
    text = " ".join(filter(None, (effect.label, *amounts, _WAITS[effect.clock.waits_for])))
    if effect.clock.counts_down and effect.clock.seconds:
        rounds = effect.clock.seconds // scene.game.round_seconds - 1
        text += f" in {plural(rounds, 'round')}" if rounds else " this round"
    details = [_changed(scene, change, once=effect.once) for change in effect.changes]
    if effect.bars:
        barred = ("spend Hope" if bar == "hope" else bar for bar in effect.bars)
        details.append(f"cannot {' or '.join(barred)}")
    if effect.source and scene.encounter_id and effect.source in scene.episode.members:
        details.append(f"until {scene.character(effect.source).name} is out of the fight")
    if kind := kinds_of(scene.game).get(effect.clock.until):
        details.append(f"until the next {kind.noun}")
    if effect.recurrence.until_lifted:
        details.append("each round, until you lift it")
    elif effect.clock.seconds is not None and not (
        effect.clock.waits_for or effect.clock.counts_down
    ):
        details.append(f"{duration(effect.clock.seconds, scene.game.round_seconds)} left")
    return Span(text, effect.tone, "; ".join(details), effect.secret)


def finished(scene: Scene) -> bool:
    """The last round's tallies are kept in case the fight is taken up again, but not shown."""
    return bool(scene.encounter_id) and scene.episode.stage == "finished"


def in_force(scene: Scene, character: Character) -> list[Effect]:
    """A countdown is of rounds spent fighting, so it is no news of anyone who is out of a fight."""
    effects = character.state.effects
    if any(effect.clock.counts_down for effect in effects) and (
        finished(scene) or not scene.world.running_fight_of(character.id)
    ):
        return [effect for effect in effects if not effect.clock.counts_down]
    return list(effects)


def chips(scene: Scene, character: Character) -> Spans:
    fight = character.fight
    hidden = (Span("Hidden", "info", "Players cannot see this combatant", True),) * fight.hidden
    if character.state.dead:
        return (Span(character.fate, "muted"), *hidden)
    found = [Span(_STANDINGS[fight.standing], "muted")] if fight.standing in _STANDINGS else []
    found += hidden
    effects = [effect for effect in in_force(scene, character) if not effect.quiet]
    # A row has room for few, so harm comes first, and then what stops or will stop a combatant.
    pressing = [
        effect
        for effect in effects
        if effect.recurrence.dice or effect.bars or effect.clock.counts_down
    ]
    pressing.sort(key=lambda effect: not (effect.bars or effect.recurrence.dice))
    rest = list(card_text(scene.game).chips(scene, character))
    rest += [effect_chip(scene, effect) for effect in effects if effect not in pressing]
    rest += ammunition.warnings(character)
    rest.sort(key=lambda chip: _URGENCY.get(chip.tone, len(_URGENCY)))
    shown = [*(effect_chip(scene, effect) for effect in pressing), *rest]
    found += sorted(shown, key=lambda chip: chip.tone != "harm")
    if fight.intent and not finished(scene):
        found.append(Span(fight.intent, "info", "Declared this round", fight.side == "foes"))
    if fight.squad:
        found.append(Span(fight.squad, "muted", "A squad, which shares one roll", True))
    return tuple(found)


def coming_due(scene: Scene) -> list[Due]:
    found = (due for character in scene.members() for due in _due_for(scene, character))
    return sorted(found, key=Due.order)


def all_due(world: World) -> list[tuple[Due, str]]:
    """Every clock in the campaign, with the name of the fight whose time it keeps, if any."""
    found = []
    for key in world.running_fights():
        fight = Scene(world, key)
        engaged = (f for f in fight.members() if f.fight.standing == "fighting")
        found += [(due, fight.episode.name) for f in engaged for due in _due_for(fight, f)]
    scene = Scene(world)
    for character in at_large(scene):
        if not (character.state.dead or world.running_fight_of(character.id)):
            own = (*_due_for(scene, character, quiet_too=True), *_slow_clocks(character, world))
            found += [(due._replace(who=character.id), "") for due in own]
    return sorted(found, key=lambda pair: pair[0].order())


def still_due(scene: Scene) -> list[Due]:
    """Once the episode is over, it is what was left ticking for the party, mending included."""
    if not finished(scene):
        return coming_due(scene)
    party = [f for f in scene.members() if f.fight.side == "party" and not f.state.dead]
    found = [due for one in party for due in _due_for(scene, one, quiet_too=True)]
    found += [due for one in party for due in _slow_clocks(one, scene.world, routine=False)]
    return sorted(found, key=Due.order)


def _slow_clocks(character: Character, world: World, *, routine: bool = True) -> Iterator[Due]:
    clocks = downtime_rules(world.game).clocks(character)
    for seconds, due, tone, _ in (clock for clock in clocks if routine or not clock.routine):
        when = f"In {duration(seconds, world.game.round_seconds)}" if seconds > 0 else "Now"
        yield Due(seconds, when, f"{character.name} {due}", tone, False)


def looms(effect: Effect) -> bool:
    """A quiet effect has no chip, but its deadline must not be missed once it is a day away."""
    return (
        bool(effect.clock.due) and effect.clock.seconds is not None and effect.clock.seconds <= DAY
    )


def _due_for(scene: Scene, character: Character, *, quiet_too: bool = False) -> Iterator[Due]:
    length = scene.game.round_seconds
    # A clock is told in the rounds of the fight whose time it keeps, whichever page shows it.
    effects = in_force(scene, character)
    away = effects and not (finished(scene) or (scene.running and character.present))
    elsewhere = away and scene.world.running_fight_of(character.id)
    clock = Scene(scene.world, elsewhere) if elsewhere else scene
    for effect in effects:
        passing = effect.kind and not effect.clock.due and not effect.bars
        unheeded = effect.quiet and not (quiet_too or looms(effect))
        seconds = (
            None
            if passing or unheeded
            else fight_rules(scene.game).time_left(clock, character, effect)
        )
        if seconds is None:
            continue
        if clock.running and (effect.clock.counts_down or seconds <= 30 * length):
            which = "Round" if effect.clock.ends_on_turn_of else "After round"
            when = f"{which} {clock.round - 1 - (-seconds // length)}"
            when += " of another fight" * (clock is not scene)
        else:
            when = f"In {duration(seconds, length)}"
        text = f"{character.name} {effect.clock.due}"
        if not effect.clock.due:
            text = f"{character.name}: {effect.label.lower()} ends"
        if scene.encounter_id and effect.clock.ends_on_turn_of in scene.episode.members:
            text += f" on {scene.character(effect.clock.ends_on_turn_of or '').name}’s turn"
        secret = effect.secret or character.fight.hidden or character.fight.side == "foes"
        yield Due(seconds, when, text, effect.tone, secret)


def verdict(scene: Scene) -> str:
    """Says so when a side has nobody left fit to fight."""
    members = scene.members()
    fallen = {f.fight.side for f in members} - {
        f.fight.side for f in members if not (f.beaten or f.fight.led)
    }
    if "party" in fallen:
        return "Nobody in the party is fit to fight."
    return "No foe is fit to fight." if fallen else ""
