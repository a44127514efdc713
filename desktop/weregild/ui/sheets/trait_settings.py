"""The form for a holding's settings, such as the Skills that a Virtue is for."""

import re
from collections.abc import Callable

from weregild.core.commands.sheets import AddItem, FieldPath
from weregild.core.errors import Refusal
from weregild.core.state.scene import NO_ENCOUNTER
from weregild.core.state.trait import ITEM, Holding, Parameter, Trait
from weregild.core.state.vocabulary import Vocabulary
from weregild.core.traits.checking import BadTrait, check_holding
from weregild.core.traits.settings import oddity_field, setting_choices, setting_label
from weregild.core.validation import checked
from weregild.exchange.rule_fields import Entry
from weregild.ui.session import Session
from weregild.ui.widgets.basics import Label, column
from weregild.ui.widgets.forms import Ask, Form, Values

# No parameter has a capital in its name.
_COUNT = "Count"


def _ask(words: Vocabulary, trait: Trait, name: str, value: Parameter) -> Ask:
    filled = oddity_field(words, trait, name)
    entry = Entry(*filled) if filled else None
    titled = filled and filled[0].model_fields[filled[1]].title
    label, usual = titled or setting_label(name), trait.params[name]
    if usual in ("yes", "no"):
        return Ask(name, label, str(value).lower() in ("yes", "true", "1"))
    if entry and value in entry.choices:
        return Ask(name, label, value, choices={word: word.capitalize() for word in entry.choices})
    if isinstance(usual, tuple):
        given = value if isinstance(value, tuple) else (str(value),)
        if known := setting_choices(words, trait, name):
            ticked = tuple(one for one in known if one.casefold() in map(str.casefold, given))
            return Ask(name, label, ticked, choices={one: one for one in known})
        return Ask(name, label, ", ".join(given), "With commas between")
    return Ask(name, label, value, str(usual))


def count_of(item: Trait, holding: Holding) -> int:
    together = item.pool.max if item.pool and isinstance(item.pool.max, int) else 1
    return together if holding.count is None else holding.count


def _setting(usual: Parameter, given: object) -> object:
    if isinstance(given, bool):
        return "yes" if given else "no"
    if isinstance(given, tuple):
        return given
    text = str(given).strip()
    if isinstance(usual, tuple):
        return tuple(filter(None, map(str.strip, text.split(","))))
    number = re.fullmatch(r"[+-]?[0-9]{1,9}", text.replace("−", "-"))
    return int(number[0]) if number else text or usual


def ask_settings(
    session: Session, trait: Trait, holding: Holding, save: Callable[[Holding], object]
) -> None:
    """Nothing is asked of a trait that has none."""
    world = session.campaign.world
    words = world.game.words
    asks = [_ask(words, trait, k, holding.params.get(k, v)) for k, v in trait.params.items()]
    if trait.kind == ITEM:
        asks.insert(0, Ask(_COUNT, "How many", count_of(trait, holding), number=True))

    def take(values: Values) -> None:
        count = values.pop(_COUNT, None)
        given = holding.params | {k: _setting(trait.params[k], v) for k, v in values.items()}
        own = {name: value for name, value in given.items() if value != trait.params.get(name)}
        fields = {"params": own, "count": count and _setting(0, count)}
        changed = checked(Holding, {**dict(holding), **fields})
        try:
            check_holding(words, world.traits, changed)
        except BadTrait as bad:
            raise Refusal(f"{bad.why[0].upper()}{bad.why[1:]}.") from None
        save(changed)

    if asks:
        about = column(Label(trait.about, "muted", wrap=True)) if trait.about else None
        Form(session.host, trait.name, asks, "Set", take, about)


def is_unset(trait: Trait) -> bool:
    """It does little or nothing until a holder fills in a blank."""
    return any(value in ((), "") for value in trait.params.values())


def give_trait(session: Session, who: str, path: FieldPath, trait: Trait) -> None:
    def addition(holding: Holding) -> AddItem:
        return AddItem(who=who, path=path, value=holding.model_dump(mode="json"))

    plain = Holding(name=trait.name, trait=trait.id)
    if is_unset(trait):
        ask_settings(session, trait, plain, lambda it: session.submit(addition(it), NO_ENCOUNTER))
    else:
        session.do(addition(plain), NO_ENCOUNTER)
