"""What the board shows: a line for each hero in stance order, with the foes that they face."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from weregild.core.memo import quick_value
from weregild.core.state.records import Turn
from weregild.core.text import Span
from weregild.games.tor.rules.character import TorCharacter
from weregild.games.tor.rules.combat.engagement import TorScene, engaged_with, stance_rank
from weregild.games.tor.rules.rulebook import describe_stance
from weregild.ui.board.field import Looks, Row

STANDING_BACK, OUT = "Standing back", "Out"
_SHARED = Span("shared", "muted", "It faces more than one hero")


@quick_value
class Token(Row):
    # Hope, Hate or Resolve.
    points: str
    current: bool


@dataclass(frozen=True)
class Line:
    # A stance, STANDING_BACK or OUT.
    place: str
    # What the stance does. It is blank where the line above has the same stance.
    about: str
    hero: Token | None
    others: tuple[Token, ...]
    # For a line with no others.
    remark: str = ""

    @property
    def id(self) -> str:
        return self.hero.look.who if self.hero else self.place

    @property
    def tokens(self) -> tuple[Token, ...]:
        return (self.hero, *self.others) if self.hero else self.others

    def __str__(self) -> str:
        parts = (self.place, str(self.hero or ""), "; ".join(map(str, self.others)) or self.remark)
        return ": ".join(filter(None, parts))


def lines_of(
    scene: TorScene, looks: Looks, selection: Sequence[str], pointed: str | None
) -> list[Line]:
    members, acting = scene.members(), scene.encounter.acting
    turns: dict[str, Turn] = {}
    for turn in scene.encounter.turns if scene.running else ():
        if turn.who not in turns or turns[turn.who].done:
            turns[turn.who] = turn
    heroes = sorted((f for f in members if f.of_the_party and f.present), key=stance_rank)
    faced = {hero.id: engaged_with(scene, hero) for hero in heroes}
    placed = [foe.id for foes in faced.values() for foe in foes]

    def token(character: TorCharacter) -> Token:
        who, look = character.id, looks.of(scene, character)
        if placed.count(who) > 1:
            look = replace(look, chips=(*look.chips, _SHARED))
        return Token(
            look,
            turns.get(who),
            who == acting,
            who == pointed,
            f"{character.pool_name} {character.points}",
            who in selection[:1],
            among=who in selection and len(selection) > 1,
        )

    lines: list[Line] = []
    for hero in heroes:
        stance = hero.fight.stance
        about = "" if lines and lines[-1].place == stance else describe_stance(hero.rules, stance)
        foes = tuple(map(token, faced[hero.id]))
        lines.append(Line(stance, about, token(hero), foes, _remark(scene, hero)))
    loose = [f for f in members if f.present and not f.of_the_party and f.id not in placed]
    lines.append(Line(STANDING_BACK, "", None, tuple(map(token, loose)), "Nobody"))
    if out := tuple(token(f) for f in members if not f.present):
        lines.append(Line(OUT, "", None, out))
    return lines


def _remark(scene: TorScene, hero: TorCharacter) -> str:
    if not hero.rearward:
        return "Not engaged"
    target = scene.target_of(hero)
    return "Out of reach" + (f" · shooting at {target.name}" if target else "")
