"""Which key picks each option and turns each setting. The rules know nothing of keys."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from typing import TypeVar

from weregild.core.asking.play import Setting
from weregild.core.asking.questions import Choice, Given, Option, Question
from weregild.core.registry import Part
from weregild.core.state.scene import Scene

T = TypeVar("T")
# By an option's id, the keys that those which match it take in turn. The first match counts.
Keys = Mapping[str, str]

DIGITS: Keys = {"*": "123456789"}
# N is always Next.
LETTERS: Keys = {"*": "ABCDEFGHIJKLMOPQRSTUVWXYZ"}
# For the toggles of traits, which no keymap can know of.
_SPARE = "[]';#*"


@dataclass(frozen=True)
class Keymap:
    """Each table goes by a question's purpose. In purposes and ids alike, * matches anything."""

    # With none, options are numbered, and a combatant has its own key.
    options: Mapping[str, Keys] = field(default_factory=dict)
    # The outcomes that the GM can decree. With none, they are lettered.
    rulings: Mapping[str, Keys] = field(default_factory=dict)
    # The key that turns a setting on to its next option, then a space and one that turns it back.
    toggles: Mapping[str, str] = field(default_factory=dict)
    # What an option is matched by, where its id does not say enough.
    name_of: Callable[[Option[object]], str] = lambda option: option.id


_SHARED = Keymap(
    options={
        "insist": {"yes": "Y", "no": "L"},
        "two fights": {"move": "F", "stay": "S"},
        "take up": {"yes": "Y", "no": "L"},
        "escape": {"ends": "E", "stays": "G"},
        "ability": {"again": "L", "none": "-", **DIGITS},
        "result": {"Miss": "M", "*": "A"},
    },
    toggles={"roll all": "*"},
)
keymap = Part[Keymap]("keys", Keymap())


def _find(name: str, *tables: Mapping[str, T]) -> T | None:
    return next((v for table in tables for k, v in table.items() if fnmatchcase(name, k)), None)


def option_keys(scene: Scene, question: Question) -> dict[str, str]:
    """By option id: a choice's, or the rulings' of a roll."""
    own, ask = keymap(scene.game), question.ask
    if isinstance(ask, Choice):
        options = ask.options
        numbered = isinstance(ask, Given)
        keys = DIGITS if numbered else _find(question.purpose, own.options, _SHARED.options)
        if ask.of_combatants:
            members = scene.keys()
            usual = {o.id: (keys or {}).get(o.id, "Enter") for o in options if o.value is None}
            return {option.id: (usual | members).get(option.id, "") for option in options}
    else:
        options, keys = ask.rulings(), _find(question.purpose, own.rulings) or LETTERS
    found: dict[str, str] = {}
    for option in options:
        its = _find(own.name_of(option), keys or DIGITS) or ""
        free = (key for key in its if key not in found.values())
        found[option.id] = next(free, "")
    return found


def own_key(scene: Scene, setting: Setting) -> str:
    return _find(setting.purpose, keymap(scene.game).toggles, _SHARED.toggles) or ""


def setting_keys(scene: Scene, settings: Sequence[Setting]) -> list[list[str]]:
    """For each, the key that turns it on and perhaps one that turns it back."""
    found = [own_key(scene, setting).split() for setting in settings]
    spare = (key for key in _SPARE if not any(key in keys for keys in found))
    taken: set[str] = set()
    for number, keys in enumerate(found):
        if not keys or keys[0] in taken:
            found[number] = next(spare, "").split()
        taken.update(found[number])
    return found
