"""A whole trait as the paragraphs of the editor."""

from collections.abc import Iterator
from functools import partial
from typing import get_args

from pydantic import JsonValue

from weregild.core.state.trait import (
    ITEM,
    LEVEL,
    OWN,
    Among,
    Oddity,
    Pool,
    Reaction,
    Reminder,
    Trait,
    Use,
)
from weregild.core.state.vocabulary import CONDITION, OddRule
from weregild.core.traits.description import describe
from weregild.core.traits.reach import unseen_by
from weregild.core.traits.settings import setting_label
from weregild.exchange.rule_fields import entries
from weregild.ui.library.changes import APPLIED_FLAGS, change_lines, change_picks
from weregild.ui.library.circumstances import add_circumstances, skills
from weregild.ui.library.draft import Data, Draft, Part
from weregild.ui.library.prose import Blank, Choice, Line, Paragraph
from weregild.ui.library.sentence import Sentence, figure, listed, picks, shown, start_of
from weregild.ui.library.steps import Steps
from weregild.ui.widgets.forms import Pick

# The head of the page has these, or they are not the GM's to type.
ABOVE = ("id", "name", "kind", "about", "origin", "archived")
_PARTS = ("use", "changes", "bars", "reactions", "reminders", "oddities", "params", "pool")
_AMONG = {"anyone": "person", "foes": "foe", "allies": "ally"}
_AIMS: dict[str, Data] = {
    "only themselves": {"who": "self"},
    **{f"one {_AMONG[a]}": {"who": "one", "among": a} for a in get_args(Among)},
    **{
        f"one {_AMONG[a]} a level": {"who": "chosen", "among": a, "most": LEVEL}
        for a in get_args(Among)
    },
    **{
        f"several {a.replace('anyone', 'people')}": {"who": "chosen", "among": a}
        for a in get_args(Among)
    },
    "every foe": {"who": "foes"},
    "every ally": {"who": "allies"},
}


def paragraphs(draft: Draft, drafts: dict[str, Draft]) -> list[Paragraph]:
    """`drafts` gains the conditions that are shown within it."""
    trait = Part(draft, Trait)
    details = _details(trait)
    found = {
        "When it is used": _use(trait, drafts),
        "While someone has it": change_lines(trait),
        "When something happens": _reactions(trait, drafts),
        "Special rules": _oddities(trait),
        "Reminders": _reminders(trait),
        "Besides": (*_pool(trait), *_settings(trait), *[details.line] * bool(details.line.pieces)),
    }
    cards = [Paragraph(heading, list(lines)) for heading, lines in found.items()]
    return [*(card for card in cards if card.lines), Paragraph("", [_adders(trait, details)])]


def _adders(trait: Part, details: Sentence) -> Line:
    words, host = details.words, trait.draft.session.host

    def react(event: JsonValue) -> None:
        trait.append("reactions", {"on": event, "steps": []})

    def set_up(name: str) -> list[Pick]:
        kinds: dict[str, JsonValue] = {"a number or dice": 1, "a list of words": []}
        params = trait.table("params")
        return [
            Pick(f"{name}: {kind}", "", partial(trait.put, "params", {name.lower(): v} | params))
            for kind, v in kinds.items()
        ]

    setting = Choice((), "Name something that each holder can set", "", typed=set_up)

    def rules() -> list[Pick]:
        add = partial(trait.append, "oddities")
        return [
            Pick(_gist(rule), "", partial(add, {"id": key, **_required(rule)}))
            for key, rule in words.oddities.items()
        ]

    special = Choice((), "A special rule of the game’s", "", rules)
    more = [pick for _, pick in details.offers]
    more.append(Pick("A setting for each holder…", "", partial(setting.search, host)))
    if words.oddities:
        more.append(Pick("A special rule…", "", partial(special.search, host)))
    if not trait.has("pool"):
        pool = "Several come together" if trait["kind"] == ITEM else "Points or uses of its own"
        more.insert(0, Pick(pool, "", partial(trait.put, "pool", {})))
    events = {key: label.capitalize() for key, label in words.events.items()}
    remind = picks(_occasions(details), lambda at: trait.append("reminders", {"at": [at]}))
    use = Choice(
        trait.key("use"), "", "Add a use", run=partial(trait.put, "use", {}), look="button"
    )
    adders = {
        "changes": ("Add a change", "While someone has it", change_picks(trait)),
        "reactions": ("Add a reaction", "When something happens", picks(events, react)),
        "reminders": ("Add a reminder", "What it is shown beside", remind),
        "more": ("More", "Add to the trait", more),
    }
    choices = (
        Choice(trait.key(field, "+"), name, label, options, look="button")
        for field, (label, name, options) in adders.items()
    )
    return Line([*[use] * (not trait.has("use")), *choices])


def _use(trait: Part, drafts: dict[str, Draft]) -> Iterator[Line]:
    if not trait.has("use"):
        return
    use = trait.part("use", Use)
    s = Sentence(use, levels=True).say("It takes")
    s.one("action", "Time", {"turn": "a turn", "free": "no time"}).cost("and costs")
    s.rest(("action", "cost", "roll", "who", "among", "most", "steps"))
    yield s.end(partial(trait.put, "use", None), "more ▾" if use.has("cost") else "add a cost ▾")

    s = Sentence(use, levels=True).say("The user rolls")
    known = s.words.tests or {OWN: "its own skill", **skills(s.world)}
    s.one("roll", "The skill that is rolled", known, none="nothing", any_word=not s.words.tests)
    blank: Data = dict.fromkeys(("who", "among", "most"))
    now = {"who": use["who"], "among": use["among"]} | (
        {"most": LEVEL} if use["most"] == LEVEL else {}
    )
    alike = (label for label, aim in _AIMS.items() if now in (aim, aim | {"among": now["among"]}))
    exact = (label for label, aim in _AIMS.items() if aim == now)
    options = [Pick(label, "", partial(use.update, blank | aim)) for label, aim in _AIMS.items()]
    label = next(exact, None) or next(alike, "whom?")
    s.say("and aims it at", Choice(use.key("who"), "Targets", label, options))
    if use["who"] == "chosen" and use["most"] != LEVEL:
        s.say("up to").amount("most", "How many", hint="any number")
    yield s.line

    about = {"self": "the user", "one": "the target"}.get(str(use["who"]), "each target")
    levels = f'"{LEVEL}"' in str(use.data).replace("'", '"')
    yield from Steps(about, drafts, levels=levels).lines(use)


def _reactions(trait: Part, drafts: dict[str, Draft]) -> Iterator[Line]:
    for place, reaction in enumerate(trait.parts("reactions", Reaction)):
        s = Sentence(reaction)
        s.one("on", "When", {key: label.capitalize() for key, label in s.words.events.items()})
        unseen = unseen_by(s.words, event=str(reaction["on"]))
        if "foe:" not in unseen or reaction.has("whose"):
            s.one("whose", "Whose", {"own": "by the holder", "foe": "by a foe, on the holder"})
        add_circumstances(s, unseen)
        s.rest(("on", "whose", "when", "unless", "steps"))
        yield s.end(partial(trait.replace, "reactions", place, None))
        about = "the foe" if reaction["on"] in ("attacked", "hit") else "whom it befalls"
        yield from Steps(about, drafts).lines(reaction, 1)


def _occasions(sentence: Sentence) -> dict[str, str]:
    words = sentence.words
    targets = {key: f"beside {target.label}" for key, target in words.targets.items()}
    return {"use": "when it is used", **targets, **words.events}


def _reminders(trait: Part) -> Iterator[Line]:
    for place, reminder in enumerate(trait.parts("reminders", Reminder)):
        s = Sentence(reminder).say("Show").blank("text", "The reminder", "what you must remember")
        s.several("at", "Where it is shown", _occasions(s), "and", least=1)
        add_circumstances(s, ())
        s.rest(("text", "at", "when"))
        yield s.end(partial(trait.replace, "reminders", place, None))


def _required(rule: type[OddRule]) -> Data:
    return {entry.name: start_of(entry) for entry in entries(rule) if entry.required}


def _gist(rule: type[OddRule]) -> str:
    """What an oddity does, with figures that are only an example."""
    usual = rule.model_construct(None, **_required(rule)).wording()
    return (
        usual
        or rule.model_construct(None, **{e.name: start_of(e) for e in entries(rule)}).wording()
    )


def _oddities(trait: Part) -> Iterator[Line]:
    world = trait.draft.session.campaign.world
    words, saved = world.game.words, world.traits[trait.draft.key]
    for place, given in enumerate(trait.items("oddities")):
        rule = words.oddities[str(given["id"] if isinstance(given, dict) else given)]
        s = Sentence(trait.part("oddities", rule, place))
        alone = {"oddities": (Oddity.model_validate(given),), "params": saved.params}
        s.say(describe(s.world, Trait(name=saved.name, kind=saved.kind).model_copy(update=alone)))
        for entry in entries(rule):
            s.say(f"{entry.title}:").by_type(entry.name)
            for word, label in s.settings.items():
                s.offer(entry.name, f"{entry.title} is {label}", word)
        yield s.end(partial(trait.replace, "oddities", place, None))


def _pool(trait: Part) -> Iterator[Line]:
    if not trait.has("pool"):
        return
    s = Sentence(trait.part("pool", Pool))
    if trait["kind"] == ITEM and not s.part.has("refill"):
        s.amount("max", "How many").say("come together")
    else:
        s.say("It has").amount("max", "Points", ["points of its own"]).say("which come back")
        s.one("refill", "When they come back", s.words.refills)
    yield s.rest(("max", "refill")).end(partial(trait.put, "pool", None))


def _settings(trait: Part) -> Iterator[Line]:
    params = trait.table("params")

    def put(name: str, text: str) -> None:
        value = listed(text) if isinstance(params[name], list) else figure(text)
        trait.put("params", params | {name: "" if value is None else value})

    for name, value in params.items():
        label = setting_label(name).lower()
        hint = "words, with commas between" if isinstance(value, list) else "blank"
        blank = Blank(
            trait.key("params", name), label, shown(value), partial(put, name), hint * (not value)
        )
        s = Sentence(trait).say(f"Each holder can set its “{label}”, which is usually", blank)
        yield s.end(partial(trait.put, "params", {k: v for k, v in params.items() if k != name}))


def _details(trait: Part) -> Sentence:
    s = Sentence(trait)
    s.flag("stacks", "held twice, it counts twice")
    for field, words in APPLIED_FLAGS.items():
        s.flag(field, f"once applied, {words}")
    if trait["kind"] == CONDITION or trait.has("secret") or trait.has("rounds"):
        s.flag("secret", "it is usually a secret")
        if s.wants("rounds", "How long it usually lasts…", 3):
            s.say("It is usually given for").blank("rounds", "Rounds", read=figure).say("rounds")
    return s.rest((*ABOVE, *_PARTS, *APPLIED_FLAGS, "stacks", "secret", "rounds"))
