"""What the players call the combatants, so that no gap in the numbering betrays a hidden foe."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from html import escape, unescape
from typing import Any

from weregild.core.fighter import Fighter
from weregild.core.log import Line
from weregild.core.scene import Scene
from weregild.core.text import Spans

_NUMBERED = re.compile(r"(.+?)(?: ([0-9]{1,9}))?")
_BETWEEN_TAGS = re.compile(r"(?<=>)[^<]+")


def _kind_and_number(name: str) -> tuple[str, int]:
    found = _NUMBERED.fullmatch(name)
    assert found
    return found[1], int(found[2] or 1)


class Aliases:
    def __init__(
        self, seen: Sequence[Fighter], unseen: Sequence[Fighter], labels: Iterable[str]
    ) -> None:
        """`labels` are all that the encounter ever gave out, to those since removed too."""
        self.names = {fighter.name: fighter.name for fighter in seen}
        foes = {f.name: _kind_and_number(f.name) for f in seen if f.sheet.kind == "foe"}
        missing = [_kind_and_number(f.name) for f in unseen if f.sheet.kind == "foe"]
        counts = Counter(kind for kind, _ in foes.values())
        for name, (kind, number) in foes.items():
            closed_up = number - len({n for k, n in missing if k == kind and n < number})
            if closed_up == counts[kind] == 1:
                self.names[name] = kind
            elif closed_up != number:
                self.names[name] = f"{kind} {closed_up}"
        every = {*self.names, *(fighter.name for fighter in unseen), *labels}
        # The longest first, or Orc would be found in Orc chief.
        either = "|".join(map(re.escape, sorted(every, key=len, reverse=True))) or "(?!)"
        self._name = re.compile(rf"(?<!\w)(?:{either})(?!\w)")

    def named_in(self, spans: Spans) -> set[bool]:
        """For each combatant who is named, whether the players can see them."""
        return {name in self.names for span in spans for name in self._name.findall(span.text)}

    def retold(self, spans: Spans) -> Spans:
        return tuple(span._replace(text=self.reworded(span.text)) for span in spans)

    def reworded(self, text: str) -> str:
        return self._name.sub(lambda name: self.names.get(name[0], name[0]), text)

    def reworded_html(self, html: str) -> str:
        def words(found: re.Match[str]) -> str:
            text = unescape(found[0])
            return found[0] if (new := self.reworded(text)) == text else escape(new)

        return _BETWEEN_TAGS.sub(words, html)


def on_paper(scene: Scene[Any], log: Sequence[Line]) -> Aliases:
    """A hidden foe keeps its number if the log has told the players of it."""
    members, labels = scene.members(), scene.encounter.labels
    public = [s for line in log if not line.secret for s in line.spans if not s.secret]
    unseen = [
        fighter
        for fighter in members
        if fighter.place.hidden and all(span.text != fighter.name for span in public)
    ]
    seen = [fighter for fighter in members if fighter not in unseen]
    return Aliases(seen if unseen else (), unseen, labels)
