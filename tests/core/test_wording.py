import ast
import re
from functools import cache
from pathlib import Path

import pytest

import weregild
from weregild.core.asking.log import fact
from weregild.core.facts import Who
from weregild.core.numbers import Number
from weregild.core.text import Span, plain
from weregild.core.wording import Wording, worded, wordings

SOURCE = Path(weregild.__file__).parent
FORMS = {"", "lower", "capital", "signed", "terms", "sum", "why", "plain"}
TAGS = {"figure", "strong", "muted", "good", "warn", "harm", "info"}
OWNERS = ["", "brp", "tor", "fall"]


def ids_in(node):
    if isinstance(node, ast.IfExp):
        return ids_in(node.body) + ids_in(node.orelse)
    assert isinstance(node, ast.Constant), f"write the event's id out: {ast.unparse(node)}"
    return [node.value]


@cache
def logged(game):
    """Each event that this game's code logs, or the shared code's, with the facts it is given."""
    folders = [SOURCE / "games" / game] if game else [SOURCE / "core", SOURCE / "service"]
    texts = [path.read_text("utf-8") for folder in folders for path in folder.rglob("*.py")]
    found = {}
    for node in (
        n
        for text in texts
        if re.search(r"\.log\(|event_line", text)
        for n in ast.walk(ast.parse(text))
    ):
        called = isinstance(node, ast.Call) and node.args
        if called and re.search(r"(table|^self)\.log$|^event_line$", ast.unparse(node.func)):
            if ast.unparse(node.args[0]) == "event":  # The table passing it on.
                continue
            people = len(node.args) - 1 if isinstance(node.func, ast.Attribute) else 0
            given = {*("who", "whom")[:people], *(k.arg for k in node.keywords)}
            for event in ids_in(node.args[0]):
                found.setdefault(event, set()).update(given)
    return found


def own(game):
    shared = wordings("") if game else {}
    return {event: w for event, w in wordings(game).items() if shared.get(event) is not w}


@pytest.mark.parametrize("game", OWNERS)
def test_every_event_has_a_wording_and_every_wording_an_event(game):
    assert logged(game).keys() - wordings(game).keys() == set()
    assert own(game).keys() - logged(game).keys() == set()
    assert not game or own(game).keys() & wordings("").keys() == set()


@pytest.mark.parametrize("game", OWNERS)
def test_a_wording_uses_only_the_facts_that_its_event_is_given(game):
    for event, wording in own(game).items():
        phrases = [phrase for table in wording.phrases.values() for phrase in table.values()]
        row = [
            wording.row.blow,
            wording.row.does,
            wording.row.result or "",
            f"{{{wording.row.harm}}}",
        ]
        text = " ".join([wording.text, wording.short or "", *row, *phrases])
        slots = re.findall(r"\{(\w+):?([^{}]*)\}", text)
        given = logged(game).get(event, set())
        assert None in given or {n for n, _ in slots if not n.isdigit()} <= given, event
        forms = {form for _, form in slots if not form.startswith("#")}
        assert forms <= FORMS | wording.phrases.keys(), event
        assert wording.phrases.keys() <= {form or name for name, form in slots}, event
        assert set(re.findall(r"</?(\w+)>", text)) <= TAGS, event


@pytest.mark.parametrize("game", OWNERS)
def test_events_and_their_facts_are_frozen(game):
    """Campaigns hold them. Add a new one to the list, and never rename or remove one."""
    frozen = (Path(__file__).parent / "events" / f"{game or 'shared'}.txt").read_text("utf-8")
    assert listed(game) == frozen.splitlines()


def listed(game):
    facts = logged(game)
    return [" ".join([event, *sorted(filter(None, facts[event]))]) for event in sorted(own(game))]


def told(text, phrases=None, **facts):
    return worded(text, Wording(text=text, **phrases or {}), facts)


def test_a_template_gives_tones_and_marks_workings():
    loss = fact("loss", Number.of(9, "").plus(-2, "armour"))
    assert told("{who} <harm>takes {loss}</harm>[{loss:why}].", who=Who("o", "Orc"), loss=loss) == (
        Span("Orc", "strong"),
        Span(" "),
        Span("takes 7", "harm"),
        Span(" (9 − 2 armour)", "muted", secret=True),
        Span("."),
    )


@pytest.mark.parametrize(
    ("days", "text"), [(0, "Hurt."), (1, "Hurt overnight."), (3, "Hurt for 3 days.")]
)
def test_a_fact_picks_its_phrase(days, text):
    phrases = {"days": {"1": " overnight", "yes": " for {days:#day}"}}
    assert plain(told("Hurt{days}.", phrases, days=days)) == text


def test_what_a_user_typed_is_never_a_template():
    assert told("{name}", name="[{x}] <harm>") == (Span("[{x}] <harm>"),)


@pytest.mark.parametrize(("side", "secret"), [("foes", True), ("party", False)])
def test_only_a_foes_figure_is_secret(side, secret):
    spans = told("<figure>{left}</figure>", who=Who("o", "Orc", side), left=3)
    assert spans == (Span("3", secret=secret),)


@pytest.mark.parametrize("game", OWNERS)
def test_a_printed_row_tells_the_players_no_fact_that_the_sentence_keeps_back(game):
    def public(wording, template):
        shown = re.sub(r"\[.*?\]|<figure>.*?</figure>", "", template)
        slots = re.findall(r"\{(\w+):?([^{}]*)\}", shown)
        tables = {form or name for name, form in slots} & wording.phrases.keys()
        rest = wording.model_copy()
        rest.__pydantic_extra__ = {k: v for k, v in wording.phrases.items() if k not in tables}
        phrases = (phrase for table in tables for phrase in wording.phrases[table].values())
        return {name for name, _ in slots}.union(*(public(rest, phrase) for phrase in phrases))

    for event, wording in own(game).items():
        row = wording.row
        told = f"{wording.short or ''} {row.blow} {row.does} {row.result or ''} {{{row.harm}}}"
        # A condition’s label is on its chip, for all to see.
        assert public(wording, told) - {"label"} <= public(wording, wording.text), event
