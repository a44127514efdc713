"""The sentences for a use's or a reaction's steps."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from uuid import uuid4

from weregild.core.commands.house_rules import SaveTrait
from weregild.core.state.scene import NO_ENCOUNTER
from weregild.core.state.trait import Step, Trait, Traitlike
from weregild.core.state.vocabulary import CONDITION
from weregild.core.text import folded_name, natural_order
from weregild.core.traits.checking import VERBS, verbs_of
from weregild.core.traits.description import describe
from weregild.core.traits.steps import step_rules
from weregild.exchange.rule_fields import Entry
from weregild.ui.library.changes import held_lines
from weregild.ui.library.circumstances import skills
from weregild.ui.library.draft import Data, Draft, Part
from weregild.ui.library.prose import Choice, Line
from weregild.ui.library.sentence import Sentence, start_of
from weregild.ui.widgets.forms import Pick

WHOM = {
    "self": "the holder",
    "allies": "each ally",
    "foes": "each foe",
    "one": "one who is picked",
    "chosen": "any who are picked",
}
_RESIST = "resist"
_INLINE = "an effect of its own"
_VERBS = {
    "harm": "deal",
    "heal": "heal",
    "drain": "drain",
    "apply": "apply",
    "lift": "lift",
    "test": "call for a test",
    _RESIST: "must resist",
    "shadow": "cast Shadow",
    "attack": "attack",
    "summon": "summon",
}
_OFFERED = {
    "harm": "deal harm",
    "drain": "drain or restore points",
    _RESIST: "resist, score against score",
}
_WORDED = (*VERBS, "who", "source", "armour", "pool", "rounds", "against", "passed", "fail")


def new_id() -> str:
    """Not made from the name, which comes later, so that no two packs clash."""
    return f"own-{uuid4().hex[:12]}"


class Steps:
    def __init__(self, about: str, drafts: dict[str, Draft], *, levels: bool = False) -> None:
        """`about` is whom a step is done to unless it says. `drafts` gains those shown within."""
        self._about, self._drafts, self._levels = about, drafts, levels

    def lines(self, owner: Part, depth: int = 0) -> Iterator[Line]:
        yield from self._listed(owner, "steps", "Then", depth)
        yield Line([self._adder(owner, "steps", "Add a step")], depth)

    def _listed(self, owner: Part, field: str, lead: str, depth: int) -> Iterator[Line]:
        for place, step in enumerate(owner.parts(field, Step)):
            yield from self._step(step, lead, depth, partial(owner.replace, field, place))

    def _adder(self, owner: Part, field: str, label: str) -> Choice:
        options = self._verb_picks(Sentence(owner), partial(owner.append, field))
        return Choice(owner.key(field, "+"), label, label, options, look="link")

    def _verb_picks(self, sentence: Sentence, put: Callable[[Data], object]) -> list[Pick]:
        words, host = sentence.words, sentence.part.draft.session.host
        score, pool = next(iter(words.scores), ""), next(iter(sentence.pools), "")
        score = "pow" if "pow" in words.scores else score
        starts: dict[str, Data | None] = {
            "drain": {"drain": 1, "pool": pool} if pool else None,
            "lift": {"lift": "this"},
            "attack": {"attack": "same"},
            "summon": {"summon": next(iter(sentence.world.game.bestiary), None)},
            "test": {"test": next(iter(words.tests or words.scores or ("dodge",)))},
            _RESIST: {"test": score, "against": score} if score and not words.tests else None,
        }
        found = []
        for verb in (*verbs_of(words), *[_RESIST] * ("test" in words.steps)):
            label = (_OFFERED.get(verb) or _verb(verb)).capitalize()
            if verb == "apply":
                choice = self._applied(sentence, lambda what: put({"apply": what}))
                found.append(Pick("Apply a condition", "", partial(choice.search, host)))
            elif start := starts.get(verb, verb in VERBS and {verb: start_of(Entry(Step, verb))}):
                found.append(Pick(label, "", partial(put, start)))
        return found

    def _step(
        self, step: Part, lead: str, depth: int, put: Callable[[Data | None], object]
    ) -> Iterator[Line]:
        sentence = Sentence(step, depth, levels=self._levels)
        # A figure that was left blank leaves a step with no verb.
        verb = next((verb for verb in VERBS if step.has(verb)), "")
        verb = _RESIST if step.has("against") else verb

        def change(start: Data) -> None:
            """The steps that hang on a test stay for as long as there is one."""
            stays = ("who", *(("pass", "fail") if {"test", "shadow"} & start.keys() else ()))
            put({field: value for field, value in step.data.items() if field in stays} | start)

        options = self._verb_picks(sentence, change)
        sentence.say(lead)
        if verb == _RESIST:
            sentence.one("who", "To whom", WHOM, none=self._about.replace("them", "they"))
        sentence.say(Choice(step.key("verb"), "What is done", _verb(verb), options))
        self._deed(sentence, verb)
        yield sentence.rest(_WORDED).end(partial(put, None))
        if verb == "apply":
            yield from self._within(step, depth + 1)
        results = {"fail": "they fail", "passed": "they pass"}
        if verb == _RESIST:
            results = {"passed": "they fail to resist", "fail": "they resist"}
        if verb in ("test", "shadow", _RESIST):
            inner = Steps("them", self._drafts, levels=self._levels)
            for field, result in results.items():
                yield from inner._listed(step, field, f"If {result},", depth + 1)
            adders = (self._adder(step, f, f"Add a step if {r}") for f, r in results.items())
            yield Line(list(adders), depth + 1)

    def _deed(self, s: Sentence, verb: str) -> None:
        step, words = s.part, s.words

        def whom(lead: str) -> None:
            s.say(lead).one("who", "To whom", WHOM, none=self._about)

        match verb:
            case "harm" | "heal" if wounds := step_rules(s.world.game).grades:
                grades = ", ".join(f"{n} {grade}" for n, grade in enumerate(wounds, 1))
                s.say("a wound of grade").amount(verb, "Grade", [f"({grades})"])
                whom("to" if verb == "harm" else "on")
            case "harm":
                s.amount(verb, "Harm", ["harm"])
                whom("to")
                s.flag("armour", "past armour")
            case "heal" | "shadow":
                s.amount(verb, "Points")
                whom("on")
            case "drain":
                s.amount(verb, "Points (below 0, they are restored)").one("pool", "Pool", s.pools)
                whom("from")
            case "apply":
                s.say(self._applied(s, partial(step.put, verb)))
                whom("to")
                s.say("for").amount("rounds", "Rounds", ["rounds after this one"], hint="unlimited")
            case "lift":
                named = {t.id: t.name for t in self._others(s)} | dict(words.liftable)
                s.one(verb, "What is lifted", {"this": "this trait", **named})
                whom("from")
            case "test":
                known = words.tests or {**words.scores, **skills(s.world)}
                s.say("of").one(verb, "Test", {**known, **s.settings}, any_word=not words.tests)
                whom("from")
            case "resist":
                s.say("with").one("against", "They resist with", words.scores)
                s.say("against the holder’s").one("test", "The holder strives with", words.scores)
            case "attack":
                whom("")
                s.say("with").one(verb, "Weapon", {"same": "the same weapon"}, any_word=True)
            case "summon":
                creatures = {key: sheet.name for key, sheet in s.world.templates().items()}
                # A file gives a creature's name.
                by_name = {folded_name(name): name for name in creatures.values()}
                named = (
                    {str(step[verb]): by_name[str(step[verb])]} if step[verb] in (*by_name,) else {}
                )
                s.one(verb, "Creature", creatures | named)
                s.say("for").amount("rounds", "Rounds", ["rounds"], hint="unlimited")
                if step.has("who"):
                    whom("once for")
            case _ if verb:
                s.by_type(verb)
                whom("for")
        sources = getattr(words.families.get("source"), "values", None) or {}
        sourced = sources and verb in ("harm", "shadow", "test", _RESIST)
        if sourced and s.wants("source", "Its source…", [next(iter(sources))]):
            s.say("from").several("source", "Source", sources, "and")

    def _others(self, sentence: Sentence) -> list[Trait]:
        """Conditions first."""
        traits, own = sentence.world.traits.values(), sentence.part.draft.key
        named = [sentence.part.data.get(verb) for verb in ("apply", "lift")]
        found = (t for t in traits if t.id in named or not (t.archived or t.id == own))
        return sorted(found, key=lambda t: (t.kind != CONDITION, natural_order(t.name)))

    def _applied(self, sentence: Sentence, put: Callable[[str | Data], object]) -> Choice:
        step, world = sentence.part, sentence.world

        def make(name: str) -> None:
            condition = Trait(id=new_id(), name=name, kind=CONDITION)
            if step.draft.session.do(SaveTrait(trait=condition), NO_ENCOUNTER):
                put(condition.id)

        def options() -> list[Pick]:
            others = self._others(sentence)
            found = [Pick(t.name, describe(world, t), partial(put, t.id)) for t in others]
            return [*found, Pick(_INLINE, "Written here, and listed nowhere", partial(put, {}))]

        applied = world.traits.get(str(step.data.get("apply")))
        return Choice(
            step.key("apply"),
            "Pick a condition, or type the name of a new one",
            applied.name if applied else _INLINE,
            options,
            lambda name: [Pick(f"Make the condition “{name}”", "", partial(make, name))],
        )

    def _within(self, step: Part, depth: int) -> Iterator[Line]:
        """What is applied can be written on the spot, unless it ships."""
        value, draft = step["apply"], step.draft
        world = draft.session.campaign.world
        if isinstance(value, dict):
            yield from held_lines(step.part("apply", Traitlike), depth, levels=self._levels)
        elif isinstance(value, str) and value in world.traits.keys() - world.game.traits.keys():
            inner = self._drafts.setdefault(value, Draft(draft.session, value, draft.edited))
            yield from held_lines(replace(Part(inner, Trait), within=step.key()), depth)


def _verb(verb: str) -> str:
    return _VERBS.get(verb) or (Entry(Step, verb).title.lower() if verb else "do what?")
