"""A trait's parameters as the GM sees them: settings, each with a label and a kind of control."""

from collections.abc import Mapping

from weregild.core.state.trait import Parameter, Trait
from weregild.core.state.vocabulary import OddRule, Vocabulary


def setting_label(name: str) -> str:
    return name.replace("_", " ").capitalize()


def settings_text(params: Mapping[str, Parameter]) -> str:
    """As in “cost 1 · folk Orcs, Trolls”, without those that are blank."""
    values = (", ".join(v) if isinstance(v, tuple) else str(v) for v in params.values())
    pairs = zip(params, values, strict=True)
    return " · ".join(f"{setting_label(name).lower()} {value}" for name, value in pairs if value)


def setting_choices(words: Vocabulary, trait: Trait, name: str) -> list[str]:
    """What a list can name, where it fills a circumstance with a closed set of values."""
    parts = (*trait.changes, *trait.reactions)
    tested = (word.partition(":") for part in parts for word in (*part.when, *part.unless))
    families = (words.all_families.get(prefix) for prefix, _, rest in tested if rest == f"${name}")
    return next((sorted(f.values.values()) for f in families if f and f.values), [])


def oddity_field(words: Vocabulary, trait: Trait, name: str) -> tuple[type[OddRule], str] | None:
    """The typed field that this parameter fills, if it fills one."""
    fields = (
        (words.oddities[oddity.id], field)
        for oddity in trait.oddities
        for field, value in (oddity.model_extra or {}).items()
        if value == f"${name}"
    )
    return next(fields, None)
