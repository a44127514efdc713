"""The “only when” and “but not” of a change or a reaction."""

from collections.abc import Collection, Sequence
from functools import partial

from weregild.core.episodes.party import party_rules
from weregild.core.state.gear import gear_tables
from weregild.core.state.world import World
from weregild.core.text import folded_name, natural_order
from weregild.core.traits.description import describe_circumstance
from weregild.ui.library.prose import Choice
from weregild.ui.library.sentence import LEAVE_OUT, Put, Sentence
from weregild.ui.widgets.forms import Pick


def skills(world: World) -> dict[str, str]:
    return {name.lower(): name for name in party_rules(world.game).skills(world, ())}


def _suggested(world: World, family: str) -> list[str]:
    """For a family in which any word will do."""
    if family == "skill":
        return list(skills(world))
    if family == "gear":
        tables = gear_tables(world.rules).values()
        return [row.name.lower() for each in tables for row in getattr(each.table, "rows", ())]
    sheets = (world.templates() | world.sheets()).values()
    tags = {folded_name(tag) for sheet in sheets for tag in sheet.tags}
    return ["down", *world.game.words.tags, *sorted(tags, key=natural_order)]


def add_circumstances(sentence: Sentence, unseen: Collection[str]) -> None:
    """What is `unseen` could never hold there, so it is not offered."""
    part, world, words = sentence.part, sentence.world, sentence.words
    families = {
        key: family for key, family in words.all_families.items() if f"{key}:" not in unseen
    }
    lists = [f"${name}" for name, v in _params(sentence).items() if isinstance(v, list)]

    def every(put: Put, old: str) -> list[Pick]:
        known = [word for word in words.circumstances if word not in unseen]
        for key, family in families.items():
            values = family.values or (*lists, *_suggested(world, key))
            known += [f"{key}:{value}" for value in dict.fromkeys(values) if "," not in value]
        return [Pick(LEAVE_OUT, "", partial(put, None))] * bool(old) + picks(known, put, old)

    def label(word: str) -> str:
        return describe_circumstance(world, word, sentence.settings)

    def picks(among: Sequence[str], put: Put, old: str) -> list[Pick]:
        family = old.partition(":")[0] + ":"
        widened = [f"{old},{w.removeprefix(family)}" for w in among if w.startswith(family)]
        fresh = (w for w in widened if w.rpartition(",")[2] not in old.partition(":")[2].split(","))
        return [Pick(label(word), "", partial(put, word)) for word in (*among, *fresh)]

    def typed(put: Put, old: str, text: str) -> list[Pick]:
        word = text.lower().replace(":", " ").lstrip("$")
        return picks([f"{key}:{word}" for key, f in families.items() if not f.values], put, old)

    for field, lead, between in (("when", "only", "and"), ("unless", "but not", "or")):
        if field not in part.model.model_fields:
            continue
        for place, word in enumerate(map(str, part.items(field))):
            put = partial(part.replace, field, place)
            options = partial(every, put, word)
            choice = Choice(
                part.key(field, place), "When?", label(word), options, partial(typed, put, word)
            )
            sentence.say(between if place else lead, choice)
        add = partial(part.append, field)
        title = "Only when…" if field == "when" else "But not when…"
        adding = Choice(
            part.key(field), title, "", partial(every, add, ""), partial(typed, add, "")
        )
        sentence.offers.append(
            (field, Pick(title, "", partial(adding.search, part.draft.session.host)))
        )


def _params(sentence: Sentence) -> dict[str, object]:
    params = sentence.part.draft.data.get("params")
    return dict(params) if isinstance(params, dict) else {}
