"""The sentences for what a trait does while someone has it."""

from collections.abc import Iterator
from functools import partial
from typing import get_args

from pydantic import JsonValue

from weregild.core.state.trait import Change, Trait, Traitlike
from weregild.core.state.vocabulary import Operation, Vocabulary
from weregild.core.traits.reach import unseen_by
from weregild.exchange.rule_fields import Entry
from weregild.ui.library.circumstances import add_circumstances
from weregild.ui.library.draft import Data, Part
from weregild.ui.library.prose import Choice, Line
from weregild.ui.library.sentence import LEAVE_OUT, Sentence, picks, start_of
from weregild.ui.widgets.forms import Pick

_OPERATIONS = {
    "add": "changes by",
    "times": "is multiplied by",
    "dice": "has its dice changed by",
    "favoured": "is Favoured",
    "ill_favoured": "is Ill-favoured",
    "inspired": "is Inspired",
    "magical": "can be a Magical success",
    "secondary": "is a secondary action",
    "treat": "is rolled as if",
}
_WORDED = (*get_args(Operation), "id", "to", "whose", "when", "unless", "cost", "ask", "usual")
APPLIED_FLAGS = {"lasting": "it outlives the fight", "bound": "it ends when its giver is out"}


def bar_labels(words: Vocabulary) -> dict[str, str]:
    return {bar: "spend Hope" if bar == "hope" else bar for bar in words.bars}


def change_picks(part: Part) -> list[Pick]:
    """A change to each roll or figure, and a bar on each thing that can be barred."""
    words = part.draft.session.game.words
    barred = {bar: f"Cannot {label}" for bar, label in bar_labels(words).items()}
    free = {bar: label for bar, label in barred.items() if bar not in part.items("bars")}
    return [
        *(
            Pick(
                target.label[0].upper() + target.label[1:],
                "",
                partial(part.append, "changes", {"to": [to], **_start(target.takes[0])}),
            )
            for to, target in words.targets.items()
        ),
        *picks(free, partial(part.append, "bars")),
    ]


def _start(operation: str) -> Data:
    return {operation: start_of(Entry(Change, operation))}


def change_lines(part: Part, depth: int = 0, *, levels: bool = False) -> Iterator[Line]:
    if part.has("bars"):
        sentence = Sentence(part, depth).say("They cannot")
        yield sentence.several("bars", "What is barred", bar_labels(sentence.words), "or").line
    for place, change in enumerate(part.parts("changes", Change)):
        sentence = _change(Sentence(change, depth, levels=levels))
        yield sentence.end(partial(part.replace, "changes", place, None))


def held_lines(part: Part, depth: int, *, levels: bool = False) -> Iterator[Line]:
    """For what a step applies."""
    yield from change_lines(part, depth, levels=levels)
    sentence, label = Sentence(part, depth), "Add what it does to them"
    sentence.say(Choice(part.key("changes", "+"), label, label, change_picks(part), look="link"))
    if part.model is not Trait and sentence.wants("name", "Its name…", "Under a spell"):
        sentence.say("It is called").blank("name", "Its name")
    for field, words in APPLIED_FLAGS.items():
        sentence.flag(field, words)
    worded = {*part.model.model_fields} - {*Traitlike.model_fields}
    yield sentence.rest((*worded, "name", "changes", "bars", *APPLIED_FLAGS)).end()


def _change(s: Sentence) -> Sentence:
    change, words = s.part, s.words
    to = [str(word) for word in change.items("to")]
    targets = [words.targets[word] for word in to if word in words.targets]
    takes = [op for op in get_args(Operation) if all(op in target.takes for target in targets)]
    done = [op for op in get_args(Operation) if change.has(op)]
    unseen = unseen_by(words, to)
    if "foe:" not in unseen or change.has("whose"):
        s.one("whose", "Whose", {"own": "Their", "foe": "Their foe’s"})
    else:
        s.say("Their")
    labels = {
        key: t.label.removeprefix("a ").removeprefix("the ") for key, t in words.targets.items()
    }
    s.several("to", "Which roll or figure", labels, "and", least=1)

    def swap(old: str, new: JsonValue) -> None:
        change.update({old: None} | (_start(str(new)) if new else {}))

    free = {op: _operation(op) for op in takes if op not in done}
    if not done:
        options = picks(free, partial(swap, "add"))
        s.say(Choice(change.key("does", 0), "What it does", "does what?", options))
    for place, op in enumerate(done):
        options = picks(free, partial(swap, op))
        options += [Pick(LEAVE_OUT, "", partial(swap, op, None))] * (len(done) > 1)
        s.say("and" * bool(place))
        s.say(Choice(change.key("does", place), "What it does", _operation(op), options))
        if bool not in Entry(Change, op).kinds:
            s.by_type(op)
    add_circumstances(s, unseen)
    for op, label in free.items():
        s.offer(op, f"It also {label}", _start(op)[op])
    if all(target.is_roll for target in targets) or change.has("cost") or change.has("ask"):
        s.cost("for")
        if s.wants("ask", "You judge when…", "It applies"):
            s.say("if you judge:").blank("ask", "What you judge")
    if any(map(change.has, ("cost", "ask", "usual"))):
        s.flag("usual", "switched on at first")
    return s.rest(_WORDED)


def _operation(name: str) -> str:
    title = Entry(Change, name).title
    return _OPERATIONS.get(name) or title[:1].lower() + title[1:]
