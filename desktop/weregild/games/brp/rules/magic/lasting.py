"""Spells that last: how they arrive in the round's last step, and how they end."""

from dataclasses import replace

from weregild.core.asking.questions import Choice, Option
from weregild.core.commands.combatants import AddFromTemplate
from weregild.core.numbers import Number, signed
from weregild.core.state.effects import SUMMONED, Clock, Effect, Recurrence
from weregild.core.state.held import Held
from weregild.core.state.world import World
from weregild.core.text import folded_name
from weregild.games.brp.rules.body import ROUND, SHIFT
from weregild.games.brp.rules.character import BrpCharacter, BrpTable
from weregild.games.brp.rules.harm.dying import meet_fate
from weregild.games.brp.rules.magic.oddities import ShiftAttribute, odd
from weregild.games.brp.rules.records import Attribute
from weregild.games.brp.rules.resistance import overcomes, score

_SUMMONS = "summons"
_OF_THE_BODY: tuple[Attribute, ...] = ("STR", "CON", "SIZ", "DEX")


def _must_wait(table: BrpTable) -> bool:
    return table.running and table.encounter.phase != "move"


def as_cast(table: BrpTable, held: Held, effect: Effect) -> Effect:
    """It knows its level, and lies dormant until the round's last step."""
    waits = replace(effect.clock, waits_for="round") if _must_wait(table) else effect.clock
    effect = replace(effect, level=max(1, held.level), clock=waits, tone="info")
    if shift := odd(held.trait, ShiftAttribute):
        options = tuple(Option(name, name, name) for name in _OF_THE_BODY)
        name = table.choose(
            None, "attribute", Choice(f"What does {held.name} change?", options, "STR")
        )
        points = shift.sign * effect.level
        return replace(
            effect,
            label=f"{name} {signed(points)} ({held.name})",
            kind=f"{SHIFT}:{name}:{points}",
            recurrence=Recurrence(strength=points),
            clock=replace(effect.clock, due=f"is no longer under {held.name}"),
        )
    return effect


def shift_ends(table: BrpTable, character: BrpCharacter, effect: Effect) -> None:
    table.log("condition_ends", character, name=effect.label, secret=effect.secret)
    if character.state.lost and not (character.hit_points or character.beaten):
        meet_fate(table, character, "The end of the spell", "no hit points left")


def template_named(world: World, name: str) -> str | None:
    found = (k for k, t in reversed(world.templates().items()) if name in (k, folded_name(t.name)))
    return next(found, None)


def summon(table: BrpTable, caster: BrpCharacter, name: str, rounds: int | None) -> None:
    template = template_named(table.world, name)
    if not (template and table.running):
        table.log("summons_nothing", caster, name=name, known=bool(template), secret=True)
        return
    call = Effect(
        f"Summoning: {table.world.sheet(template).name}",
        f"{_SUMMONS}:{len(caster.state.effects)}:{template}",
        clock=Clock(waits_for="round"),
        recurrence=Recurrence(strength=0 if rounds is None else rounds + 1),
        secret=caster.fight.side == "foes",
        tone="info",
    )
    caster.suffer(call)
    if table.rolls_aftermath and not _must_wait(table):
        _appear(table, caster, call)


def last_step(table: BrpTable) -> None:
    for character in table.members():
        for effect in character.state.effects:
            if not effect.clock.waits_for:
                continue
            if effect.kind.startswith(_SUMMONS):
                _appear(table, character, effect)
            elif effect.level:
                table.beat += 1
                character.drop(effect)
                character.suffer(replace(effect, clock=replace(effect.clock, waits_for=None)))
                table.log("spell_starts", character, name=effect.label, secret=effect.secret)


def _appear(table: BrpTable, caster: BrpCharacter, call: Effect) -> None:
    caster.drop(call)
    template = call.kind.split(":", 2)[2]
    if table.world.has_sheet(template):
        table.beat += 1
        AddFromTemplate(template=template, side=caster.fight.side).run(table)
        clock = Clock(call.recurrence.strength * ROUND or None, "vanishes")
        table.members()[-1].suffer(Effect("Summoned", SUMMONED, clock=clock, tone="info"))


def vanish(table: BrpTable, creature: BrpCharacter, effect: Effect) -> None:
    table.log("vanishes", creature)
    creature.suffer(replace(effect, label="Vanished", clock=Clock(), tone="muted"))
    creature.fight.standing = "fled"


def dispel(table: BrpTable, caster: BrpCharacter, held: Held, target: BrpCharacter) -> bool:
    spells = [e for e in target.state.effects if e.level or e.kind == SUMMONED]
    if not spells:
        table.log("nothing_to_dispel", target)
        return False
    options = tuple(Option(e, str(number), e.label) for number, e in enumerate(spells))
    spell = table.choose(None, "spell", Choice(f"What does {held.name} undo?", options, "0"))
    passive = Number.of(spell.level, "level") if spell.level else score(target, "POW")
    what = f"to undo {spell.label}"
    ends, roll = overcomes(table, caster, what, Number.of(held.level, "level"), passive)
    table.log("dispels", target, name=spell.label, ends=ends, roll=roll, secret=spell.secret)
    if ends:
        target.drop(spell)
        if spell.kind == SUMMONED:
            vanish(table, target, spell)
    return ends
