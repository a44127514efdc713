"""Making a roll: the toggles beside it, what they cost, and the roller's condition."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

from weregild.core.asking.questions import Option, Rolled, Toggle
from weregild.core.errors import Refusal
from weregild.core.memo import altered, quick_value
from weregild.core.numbers import Number, signed
from weregild.core.state.held import Held
from weregild.core.state.scene import Scene
from weregild.core.state.trait import OWN
from weregild.core.traits.amounts import surroundings
from weregild.core.traits.changes import (
    Changes,
    Occasion,
    affords,
    changes_in_play,
    changes_to,
    pay,
    toggled,
)
from weregild.core.traits.oddities import HeldOddity
from weregild.games.tor.rules.character import COMPLICATION, TorCharacter, TorTable
from weregild.games.tor.rules.combat.engagement import heroes_at_hand
from weregild.games.tor.rules.company import eye, patrons
from weregild.games.tor.rules.dice import BEST, Feat, Result, Test
from weregild.games.tor.rules.figures import ability_targets, ability_words
from weregild.games.tor.rules.oddities import Foresees, MagicOfTheRune, Paid, hook
from weregild.games.tor.rules.records import ATTRIBUTE_OF
from weregild.games.tor.rules.traits import aids
from weregild.games.tor.rules.traits.spending import Spend, offer_spend, settle

P = TypeVar("P", bound=Paid)
_DICE = Toggle(
    "Dice",
    tuple(Option(n, str(n), f"{signed(n)}d" if n else "±0") for n in range(-6, 7)),
    "0",
    neutral="0",
)
_FAVOUR = Toggle(
    "Feat",
    (
        Option(0, "usual", "usual"),
        Option(1, "favoured", "Favoured"),
        Option(-1, "ill", "Ill-favoured"),
    ),
    "usual",
    neutral="usual",
)
_FORESIGHT = Toggle(
    "Foresight",
    (Option(False, "off", "off"), Option(True, "on", "reroll a failure")),
    "off",
    neutral="off",
)
_WAYS = (Option(False, "faces", "faces"), Option(True, "total", "total"))
_ENTRY = {way.value: Toggle("Type", _WAYS, way.id, neutral="faces") for way in _WAYS}


@quick_value
class Extras:
    """What the GM has set beside a roll."""

    spend: Spend
    dice: int
    favour: int


def offer_extras(
    table: TorTable, purpose: str, occasion: Occasion, targets: Sequence[str], changes: Changes
) -> Extras:
    """An automatic roll never stops, so an attack offers these early, beside its target."""
    spend = offer_spend(table, purpose, occasion, targets, changes)
    return Extras(
        spend, table.toggle(f"{purpose}/dice", _DICE), table.toggle(f"{purpose}/feat", _FAVOUR)
    )


def affordable(who: TorCharacter, kind: type[P]) -> HeldOddity[P] | None:
    found = hook(who, kind, who.gear())
    return found if found and found.params.cost <= who.points else None


def offer_hook(
    table: TorTable, who: TorCharacter, kind: type[P], *, usual: bool = False
) -> HeldOddity[P] | None:
    """The oddity, if it is switched on and can be paid for."""
    found = affordable(who, kind)
    if found is None:
        return None
    on = toggled(table, who, found.held, kind.id, {who.pool: found.params.cost}, usual=usual)
    return found if on else None


def paid(table: TorTable, who: TorCharacter, found: HeldOddity[P] | None) -> bool:
    return found is not None and pay(table, who, found.held, {who.pool: found.params.cost})


def changed(test: Test, changes: Changes) -> Test:
    if not changes.found:
        return test
    if not changes.treats("hindered", True):
        kept = (o for o in changes.found if not o.held.effect or o.held.effect.kind != COMPLICATION)
        changes = Changes(tuple(kept))
    feat, bonus = test.feat, changes.added(Number.of(0, ""))
    return altered(
        test,
        pool=changes.diced(test.pool),
        feat=Feat(feat.favoured + changes.favoured, feat.ill_favoured + changes.ill_favoured),
        weary=changes.treats("weary", test.weary),
        miserable=changes.treats("miserable", test.miserable),
        bonus=bonus.value,
        bonus_from=tuple(term.why for term in bonus.terms[1:]),
    )


def feat_of(who: TorCharacter, feat: Feat) -> Feat:
    """Adds what goes with every Feat die that this combatant rolls."""
    swapped = not who.is_hero and who.adversary.swaps_icons
    ill_favoured = (*feat.ill_favoured, "Shadow") if who.overshadowed else feat.ill_favoured
    return Feat(feat.favoured, ill_favoured, swapped)


def make(
    table: TorTable,
    who: TorCharacter,
    purpose: str,
    test: Test,
    occasion: Occasion,
    *targets: str,
    extras: Extras | None = None,
    changes: Changes | None = None,
    helpers: Sequence[TorCharacter] | None = None,
) -> Rolled[Result]:
    """Rolls a test whose pool, TN and Weariness the caller has worked out, all but its traits.

    A caller that needs the `changes` for itself gathers them, and so pays for them, first.
    """
    skill = "skill" in targets
    changes = changes or changes_in_play(table, occasion, *targets, which=f"/{purpose}")
    # Miserable is judged before this roll's Hope is spent.
    weary, miserable = test.weary and not who.fight.heartened, who.miserable
    if (weary, miserable) != (test.weary, test.miserable):
        test = altered(test, weary=weary, miserable=miserable)
    test = changed(test, changes)
    for change, held, _ in changes.found:
        for state in (state for state, so in change.treat.items() if so):
            table.remind(f"{held.name}: as if {table.game.words.states[state]}")
    # What a hero is entitled to may turn on the target, which is known only now.
    again = extras and who.is_hero
    extras = extras or offer_extras(table, purpose, occasion, targets, changes)
    spend = offer_spend(table, purpose, occasion, targets, changes) if again else extras.spend
    pool = test.pool.plus(extras.dice, "by the GM")
    # An ability may have been paid for since the points were offered.
    if spend.points and spend.points > who.points:
        spend = spend._replace(points=who.points)
    if spend.boon == "inspired":
        pool = pool.plus(2, f"Inspired ({spend.credit})")
    elif not spend.boon:
        pool = pool.plus(spend.points, who.pool_name)
    helper = offer_support(table, who, purpose, helpers) if skill else None
    if helper:
        pool = pool.plus(1 + helper.focused_on(who), f"{helper.name}’s help")
    patron = patrons.offer_favour(table, who, purpose, targets)
    favoured_by = (patron.name,) if patron and patron.benefit != "reroll" else ()
    feat = test.feat
    if favoured_by or extras.favour:
        feat = Feat(
            feat.favoured + favoured_by + ("by the GM",) * (extras.favour > 0),
            feat.ill_favoured + ("by the GM",) * (extras.favour < 0),
        )
    called = False
    if not who.sheet.automatic:
        called = table.toggle(f"{who.id}/entry", _ENTRY[who.fight.calls_totals])
        who.fight.calls_totals = called
    test = test.made_with(pool, feat_of(who, feat), spend.boon == "magical", called)
    foresight = _offer_foresight(table, who, purpose)
    rolled = table.roll(who, purpose, test)
    table.close_toggles()
    if patron and (favoured_by or not rolled.outcome.success):
        patrons.pay_for_favour(table, who, patron)
        if not favoured_by:
            eye.note_roll(table, who, rolled)
            rolled = table.roll(who, purpose, test)
    if foresight and not rolled.outcome.success and pay(table, *foresight, {OWN: 1}):
        eye.note_roll(table, who, rolled)
        rolled = table.roll(who, purpose, test)
    eye.note_roll(table, who, rolled)
    if spend.points:
        settle(table, who, spend)
    if helper:
        helper.lose_points(1)
        table.log("helps", helper)
    return rolled


def _offer_foresight(
    table: TorTable, who: TorCharacter, purpose: str
) -> tuple[TorCharacter, Held] | None:
    """Who would have a failure rolled again. In a fight it is offered on their own rolls only."""
    if not who.is_hero:
        return None
    for seer in [who] if table.is_fight else heroes_at_hand(table):
        found = hook(seer, Foresees)
        if found and affords(seer, found.held, {OWN: 1}):
            toggle = altered(_FORESIGHT, title=f"{seer.name}’s Foresight")
            if table.toggle(
                f"{purpose}/foresight/{seer.id}", _FORESIGHT if seer is who else toggle
            ):
                return seer, found.held
    return None


def offer_support(
    table: TorTable, who: TorCharacter, purpose: str, near: Sequence[TorCharacter] | None
) -> TorCharacter | None:
    """`near` are those who may help, if not everyone may."""
    if near is None:
        near = table.allies_of(who) if table.is_fight else heroes_at_hand(table)
    heroes = [ally for ally in near if ally.is_hero and ally is not who]
    able = [h for h in heroes if h.points and not h.barred("act") and not h.daunted]
    if not able:
        return None
    options: tuple[Option[TorCharacter | None], ...] = (
        Option(None, "none", "none"),
        *(Option(a, a.id, a.name) for a in able),
    )
    return table.toggle(f"{purpose}/help", Toggle("Help", options, "none", neutral="none"))


def ability_test(who: TorCharacter, name: str) -> Test:
    """A Skill, Valour or Wisdom."""
    if not who.is_hero:
        raise Refusal(f"{who.name} is an adversary, and has no {name}.")
    hero = who.hero
    favoured = (name,) * (name in hero.favoured)
    number = who.figures_now.target_number(ATTRIBUTE_OF[name])
    weary = who.weary and not who.fight.heartened
    return Test(f"for {name}", Number.of(hero.rank(name), name), number, Feat(favoured), weary)


def ability_occasion(
    scene: Scene[TorCharacter], who: TorCharacter, name: str, *words: str
) -> Occasion:
    return Occasion(who, None, (*ability_words(name), *surroundings(scene), *words), who.gear())


def usual_test(who: TorCharacter, name: str, *words: str) -> Test:
    """As it is with nothing spent, and no toggle set."""
    occasion = Occasion(who, None, (*ability_words(name), *words), who.gear())
    test = replace(ability_test(who, name), miserable=who.miserable)
    test = changed(test, changes_to(occasion, *ability_targets(name)))
    return replace(test, feat=feat_of(who, test.feat))


def roll_ability(
    table: TorTable,
    who: TorCharacter,
    name: str,
    purpose: str = "",
    test: Test | None = None,
    words: Sequence[str] = (),
) -> Rolled[Result]:
    """`test` is for a roll that differs from the usual one, and `words` for its circumstances."""
    return roll_with_traits(table, who, name, purpose, test, words)[0]


def roll_with_traits(
    table: TorTable,
    who: TorCharacter,
    name: str,
    purpose: str = "",
    test: Test | None = None,
    words: Sequence[str] = (),
    helpers: Sequence[TorCharacter] | None = None,
) -> tuple[Rolled[Result], Changes]:
    """The same, with the changes that counted. A “task:” among the words makes it a combat task."""
    test, purpose = test or ability_test(who, name), purpose or name
    targets = ability_targets(name) + ("task",) * any(word.startswith("task:") for word in words)
    if "skill" in targets:
        if item := aids.offer_item(table, who, name, purpose):
            test, words = replace(test, pool=test.pool.plus(1, item)), (*words, "useful_item")
        if flaw := aids.offer_flaw(table, who, purpose):
            test = replace(test, feat=Feat(test.feat.favoured, (*test.feat.ill_favoured, flaw)))
    occasion = ability_occasion(table, who, name, *words)
    changes = changes_in_play(table, occasion, *targets, which=f"/{purpose}")
    rolled = make(table, who, purpose, test, occasion, *targets, changes=changes, helpers=helpers)
    success, icons, feat = rolled.outcome
    table.log("rolls", who, skill=name, success=success, icons=icons, roll=rolled)
    rune = hook(who, MagicOfTheRune) if feat == BEST and "skill" in targets else None
    if rune and isinstance(rolled.roll, Test) and not rolled.roll.magical:
        table.log("magic_of_the_rune", who, trait=rune.held.name)
        rolled = rolled._replace(roll=replace(rolled.roll, magical=True))
    return rolled, changes


def was_magical(rolled: Rolled[Result]) -> bool:
    return isinstance(rolled.roll, Test) and rolled.roll.magical
