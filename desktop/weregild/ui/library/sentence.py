"""One sentence of the trait editor, and the control that each type of field has in it."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import partial
from typing import get_origin

from pydantic import JsonValue

from weregild.core.state.trait import ITEM, LEVEL, OWN, Scaled
from weregild.core.text import folded_name
from weregild.core.traits.settings import setting_label
from weregild.exchange.rule_fields import Entry
from weregild.ui.library.draft import Data, Part
from weregild.ui.library.prose import Blank, Choice, Key, Line, Piece
from weregild.ui.widgets.forms import Pick

Labels = Mapping[str, str]
Put = Callable[[JsonValue], object]
LEAVE_OUT = "Leave this out"


def picks(labels: Labels, put: Put) -> list[Pick]:
    return [Pick(label, "", partial(put, value)) for value, label in labels.items()]


def figure(text: str) -> JsonValue:
    """What is no number is passed on as typed: dice, or something for the model to refuse."""
    tidy = text.replace("−", "-").replace(" ", "").removesuffix("%")
    if re.fullmatch(r"[+-]?[0-9]{1,9}", tidy):
        return int(tidy)
    return text.strip() or None


def _factor(text: str) -> JsonValue:
    tidy = text.strip().replace(",", ".").replace("½", "1/2")
    found = re.fullmatch(r"([0-9]{0,6}\.?[0-9]{1,20})(?: ?/ ?([1-9][0-9]{0,2}))?", tidy)
    return float(found[1]) / int(found[2] or 1) if found else tidy or None


def shown(value: JsonValue) -> str:
    if isinstance(value, list):
        return ", ".join(map(shown, value))
    if isinstance(value, float):
        return (
            f"{value:g}"
            if value == round(value, 4)
            else str(Fraction(value).limit_denominator(100))
        )
    return "" if value is None else str(value)


def listed(text: str) -> list[JsonValue]:
    return [word.strip() for word in text.split(",") if word.strip()]


class Sentence:
    def __init__(self, part: Part, depth: int = 0, *, levels: bool = False) -> None:
        """With `levels`, its amounts can go by the level at which a use is made."""
        self.part, self.line, self._levels = part, Line(depth=depth), levels
        self.world = part.draft.session.campaign.world
        self.words = self.world.game.words
        # What could be added to it, by the field that each would set.
        self.offers: list[tuple[str, Pick]] = []

    def say(self, *pieces: Piece) -> "Sentence":
        self.line.pieces += pieces
        return self

    def offer(self, field: str, label: str, value: JsonValue) -> None:
        self.offers.append((field, Pick(label, "", partial(self.part.put, field, value))))

    def wants(self, field: str, label: str, start: JsonValue) -> bool:
        """Whether the field is set. If it is not, it is offered."""
        if not self.part.has(field):
            self.offer(field, label, start)
        return self.part.has(field)

    def end(self, remove: Callable[[], object] | None = None, more: str = "more ▾") -> Line:
        controls = (piece.key for piece in self.line.pieces if not isinstance(piece, str))
        key = next(controls, self.part.key(more))
        if offers := [pick for _, pick in self.offers]:
            self.say(Choice((*key, "more"), "Add to it", more, offers, look="link"))
        if remove:
            self.say(Choice((*key, "remove"), "Remove", "×", look="tab", run=remove))
        return self.line

    @property
    def settings(self) -> dict[str, str]:
        """The trait's parameters, as a step or a change names them."""
        params = self.part.draft.data.get("params")
        names = params if isinstance(params, dict) else {}
        return {f"${name}": f"its “{setting_label(name).lower()}”" for name in names}

    def one(
        self,
        field: str,
        name: str,
        labels: Labels,
        *,
        none: str = "",
        any_word: bool = False,
        put: Put | None = None,
    ) -> "Sentence":
        """`none` is the label for leaving it unset."""
        value, put = self.part[field], put or partial(self.part.put, field)
        options = [Pick(none, "", partial(put, None))] * bool(none) + picks(labels, put)
        label = none if value is None else labels.get(str(value), str(value).capitalize())
        typed = (lambda text: [Pick(text, "As typed", partial(put, text))]) if any_word else None
        return self.say(Choice(self.part.key(field), name, label, options, typed))

    def several(
        self, field: str, name: str, labels: Labels, between: str, *, least: int = 0
    ) -> "Sentence":
        part, values = self.part, self.part.items(field)
        others = {word: label for word, label in labels.items() if word not in values}
        for place, value in enumerate(values):
            put = partial(part.replace, field, place)
            options = picks(others, put)
            options += [Pick(LEAVE_OUT, "", partial(put, None))] * (len(values) > least)
            label = labels.get(str(value), str(value))
            self.say(between * bool(place), Choice(part.key(field, place), name, label, options))
        if others:
            adding = picks(others, partial(part.append, field))
            self.say(Choice(part.key(field, "+"), f"{name}: another", "+", adding, look="link"))
        return self

    def flag(self, field: str, words: str) -> None:
        """For a yes or no, whose `words` say the one that is not usual."""
        if self.wants(field, words[:1].upper() + words[1:], not self.part.default(field)):
            options = [Pick(LEAVE_OUT, "", partial(self.part.put, field, None))]
            self.say(Choice(self.part.key(field), words, words, options))

    def blank(
        self, field: str, name: str, hint: str = "", read: Callable[[str], JsonValue] = str.strip
    ) -> "Sentence":
        part = self.part
        return self.say(
            Blank(
                part.key(field), name, shown(part[field]), lambda t: part.put(field, read(t)), hint
            )
        )

    def amount(
        self, field: str, name: str, unit: Sequence[Piece] = (), hint: str = ""
    ) -> "Sentence":
        put = partial(self.part.put, field)
        return self._amount(self.part.key(field), name, self.part[field], put, unit, hint)

    def _amount(
        self, key: Key, name: str, value: JsonValue, put: Put, unit: Sequence[Piece], hint: str = ""
    ) -> "Sentence":
        scaled: Data = value if isinstance(value, dict) else {"each": value}
        each, per = scaled.get("each", 1), scaled.get("per")
        named = {**self.words.scores, **self.settings}
        named |= {LEVEL: "the level"} if self._levels or LEVEL in (each, per) else {}
        # A parameter may be written without its sign.
        labels = {word.removeprefix("$"): label for word, label in named.items()} | named

        def put_each(new: JsonValue) -> None:
            put(scaled | {"each": new} if per and new is not None else new)

        def put_per(new: JsonValue) -> None:
            itself = each == 1 and new in self.settings  # It may be dice, which cannot multiply.
            put(each if new is None else new if itself else scaled | {"per": new})

        if str(each) in labels:
            options = [*picks(named, put_each), Pick("a number", "", partial(put_each, 1))]
            self.say(Choice(key, name, labels[str(each)], options))
        else:
            text = re.sub(r"(?<![a-z])d(?=\d)", "D", shown(each))
            self.say(
                Blank(key, name, text, lambda typed: put_each(figure(typed)), hint * (not text))
            )
        times = {w: "a level" if w == LEVEL else f"× {label}" for w, label in labels.items()}
        options = picks({word: times[word] for word in sorted(named, key=LEVEL.__ne__)}, put_per)
        if per:
            floor = partial(put, scaled | {"least": 1})
            options += [Pick("counting it as at least…", "", floor)] * ("least" not in scaled)
            options += [Pick(LEAVE_OUT, "", partial(put_per, None))]
        self.say(*unit)
        if options and value is not None:
            label = times.get(str(per), str(per or ""))
            self.say(Choice((*key, "per"), f"What multiplies the {name.lower()}", label, options))
        if "least" in scaled:
            rest = {k: v for k, v in scaled.items() if k != "least"}

            def put_least(text: str) -> None:
                put(rest | {"least": least} if (least := figure(text)) else rest)

            least = Blank((*key, "least"), "At least", shown(scaled["least"]), put_least)
            self.say("counted as at least", least)
        return self

    @property
    def pools(self) -> dict[str, str]:
        root = self.part.draft.data
        own = {OWN: "of these" if root.get("kind") == ITEM else "of its own points"}
        return {
            **self.words.pools,
            **self.world.rules.pool_names,
            **(own if root.get("pool") or root["kind"] == ITEM else {}),
        }

    def cost(self, lead: str) -> "Sentence":
        part, prices = self.part, self.part.table("cost")
        free = {pool: label for pool, label in self.pools.items() if pool not in prices}

        def put(pool: str, price: JsonValue) -> None:
            left: Data = {k: v for k, v in (prices | {pool: price}).items() if v is not None}
            part.put("cost", left)

        def move(pool: str, to: JsonValue) -> None:
            moved = {str(to if k == pool else k): v for k, v in prices.items() if to or k != pool}
            part.put("cost", moved)

        for place, (pool, price) in enumerate(prices.items()):
            options = picks(free, partial(move, pool))
            options.append(Pick(LEAVE_OUT, "", partial(move, pool, None)))
            label = self.pools.get(pool, "of its own points")
            unit = Choice(part.key("cost", place, "pool"), "Paid from", label, options)
            self.say("and" if place else lead)
            self._amount(part.key("cost", place), "Cost", price, partial(put, pool), [unit])
        for pool, label in free.items():
            self.offer("cost", f"It costs {'some ' * (pool == OWN)}{label}", prices | {pool: 1})
        return self

    def by_type(self, field: str) -> "Sentence":
        """For a field that needs no wording of its own, such as an oddity's."""
        entry = Entry(self.part.model, field)
        kinds, value = entry.kinds, self.part[field]
        labels = {word: word.replace("_", " ") for word in entry.choices if word}
        if Scaled in kinds:
            return self.amount(field, entry.title)
        if get_origin(kinds[0]) is tuple and entry.items and value not in (*self.settings,):
            return self.several(field, entry.title, {w: w for w in entry.items}, "and")
        if get_origin(kinds[0]) is dict:
            return self._as_if(field, entry.title)
        if bool in kinds:
            answers: Data = {"yes": True, "no": False, **{v: k for k, v in self.settings.items()}}
            options = [Pick(k, "", partial(self.part.put, field, v)) for k, v in answers.items()]
            label = next((k for k, v in answers.items() if v == value), shown(value))
            return self.say(Choice(self.part.key(field), entry.title, label, options))
        if labels:
            none = "none" * ("" in entry.choices)
            return self.one(field, entry.title, labels | self.settings, none=none)
        if str(value) in self.settings:
            return self.one(field, entry.title, self.settings, none="what you type")
        reads: dict[object, Callable[[str], JsonValue]]
        reads = {int: figure, float: _factor, str: str.strip, tuple: listed}
        if read := reads.get(get_origin(kinds[0]) or kinds[0]):
            self.blank(field, entry.title, read=read)
        return self

    def _as_if(self, field: str, name: str) -> "Sentence":
        """States, each of which is taken to hold or not to."""
        part, given = self.part, self.part.table(field)

        def options(old: str) -> list[Pick]:
            rest = {state: so for state, so in given.items() if state != old}
            return [
                Pick(
                    f"{'not ' * (not so)}{label}", "", partial(part.put, field, rest | {state: so})
                )
                for state, label in self.words.states.items()
                for so in (False, True)
                if state not in rest
            ] + [Pick(LEAVE_OUT, "", partial(part.put, field, rest))] * bool(old)

        for place, (state, so) in enumerate(given.items()):
            label = f"{'not ' * (not so)}{self.words.states.get(state, state)}"
            self.say(
                "and" * bool(place), Choice(part.key(field, place), name, label, options(state))
            )
        return self.say(Choice(part.key(field, "+"), name, "+", options(""), look="link"))

    def rest(self, worded: Iterable[str]) -> "Sentence":
        """Gives a control to each field that the sentence has no words for."""
        for field in (name for name in self.part.model.model_fields if name not in worded):
            entry = Entry(self.part.model, field)
            if bool in entry.kinds:
                self.flag(field, entry.title[:1].lower() + entry.title[1:])
            elif self.wants(field, f"{entry.title}…", start_of(entry)):
                self.say(entry.title.lower()).by_type(field)
        return self


def start_of(entry: Entry) -> JsonValue:
    """A first value, for the GM to change."""
    kinds = entry.kinds
    if choices := [word for word in entry.choices if word and word != entry.default]:
        return choices[0]
    if get_origin(kinds[0]) is tuple:
        return list(entry.items[:1]) or [folded_name(entry.title)]
    if get_origin(kinds[0]) is dict:
        return {"weary": False}
    starts: dict[object, JsonValue] = {bool: True, int: 1, float: 0.5}
    return starts.get(kinds[0], entry.title)
