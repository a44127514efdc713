"""Everyone rolls: picking the skill or test, and the skills whose chances the page shows."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from weregild.core.commands.party import EveryoneRolls, SecretRoll
from weregild.core.episodes.party import party_rules
from weregild.core.errors import Refusal
from weregild.core.state.character import Character
from weregild.core.state.effects import HELPLESS
from weregild.core.state.scene import NO_ENCOUNTER
from weregild.ui.party.company import heroes, ids
from weregild.ui.session import Session
from weregild.ui.widgets.basics import ENTER, Button, Label, column, row
from weregild.ui.widgets.forms import Ask, Form, Pick, Picker, Values, matching

MOST_SKILLS = 8
_SKILLS, _DIFFICULTY = "party skills", "party difficulty"


def _offered(session: Session) -> list[str]:
    rules, scene = party_rules(session.game), session.campaign.scene()
    return rules.skills(scene.world, rules.heroes(scene))


def shown_skills(session: Session) -> tuple[str, ...]:
    offered, marked = _offered(session), session.campaign.bookmark(_SKILLS)
    lists = (marked.splitlines(), party_rules(session.game).usual_skills, offered[:1])
    known = (tuple(name for name in names if name in offered) for names in lists)
    return next(filter(None, known), ())[:MOST_SKILLS]


def choose_skills(session: Session) -> None:
    def keep(values: Values) -> None:
        wanted = values["skills"]
        if not 1 <= len(wanted) <= MOST_SKILLS:
            raise Refusal(f"Tick 1 to {MOST_SKILLS} skills; that is {len(wanted)}.")
        session.remember(_SKILLS, "\n".join(wanted))
        session.changed.emit()

    if not (shown := shown_skills(session)):
        raise Refusal("This game has no skills to show.")
    # Those that show already come first, and so keep their keys.
    names = {name: name for name in (*shown, *_offered(session))}
    asks = [Ask("skills", "Skills", shown, choices=names)]
    about = Label("Click or press Space to tick; type a name to go to it.", "muted")
    Form(session.host, "Skills on the page", asks, "Show them", keep, column(about))


def difficulty(session: Session) -> tuple[str, str]:
    """The id and label of the one that was chosen last."""
    known = party_rules(session.game).difficulties(session.campaign.world)
    marked = session.campaign.bookmark(_DIFFICULTY)
    return (marked, known[marked]) if marked in known else next(iter(known.items()))


def turn_difficulty(session: Session, step: int = 1) -> None:
    known = list(party_rules(session.game).difficulties(session.campaign.world))
    place = known.index(difficulty(session)[0]) + step
    session.remember(_DIFFICULTY, known[place % len(known)])
    session.changed.emit()


def _is_out(hero: Character) -> bool:
    return hero.beaten or all(map(hero.barred, HELPLESS))


def _rollers(session: Session) -> tuple[str, ...]:
    """Someone who is out cold notices nothing, unless nobody else is ticked."""
    present = heroes(session)
    return ids([hero for hero in present if not _is_out(hero)] or present)


def roll(session: Session, skill: str, *, secret: bool) -> None:
    company, level = _rollers(session), difficulty(session)[0]
    if secret and session.between and skill not in party_rules(session.game).tests:
        session.do(SecretRoll(company=company, skill=skill, difficulty=level), NO_ENCOUNTER)
        return
    fights = map(session.campaign.world.running_fight_of, company)
    if session.between and (fight := next(filter(None, fights), None)):
        session.open_encounter(fight)
        session.sent_to.emit("board", "")
    session.do(EveryoneRolls(company=company, skill=skill, difficulty=level, secret=secret))


class EveryonePicker(Picker):
    def __init__(self, session: Session) -> None:
        self._session, self._secret = session, False
        rules = party_rules(session.game)
        # A test is found by its own name first: “Dread”, of “Shadow: Dread”.
        tests = {label.rpartition(": ")[2]: (key, label) for key, label in rules.tests.items()}
        skills = dict.fromkeys((*shown_skills(session), *_offered(session)))
        picks = [
            Pick(name, label, partial(self._roll, key)) for name, (key, label) in tests.items()
        ]
        named = [Pick(name, "", partial(self._roll, name)) for name in skills]

        def search(text: str) -> list[Pick]:
            found = matching(text, [*picks, *named] if text else [*named, *picks])
            kinds = [p for p in picks if p.hint.casefold().startswith(text.casefold())]
            return list(dict.fromkeys((*found, *kinds)))

        super().__init__(session.host, "What does everyone roll?", search)
        self._difficulty = Button("", partial(self._turn, 1), focus=False, scale=0.95)
        secretly = Button("In secret", self._take_in_secret, "Shift+Enter", focus=False)
        openly = Button("Openly", self._take_current, "Enter", "primary", focus=False)
        self.add_buttons(row(self._difficulty, None, secretly, openly))
        self._turn(0)

    def _turn(self, step: int) -> None:
        if step:
            turn_difficulty(self._session, step)
        self._difficulty.dress(difficulty(self._session)[1], "Tab")

    def _roll(self, skill: str) -> None:
        roll(self._session, skill, secret=self._secret)

    def _take_current(self) -> None:
        self._take(self.list.currentIndex())

    def _take_in_secret(self) -> None:
        self._secret = self.list.currentIndex().isValid()
        self._take_current()

    def focusNextPrevChild(self, forward: bool) -> bool:
        self._turn(1 if forward else -1)
        return True

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER and event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self._take_in_secret()
        else:
            super().keyPressEvent(event)


def everyone_rolls(session: Session) -> None:
    if not heroes(session):
        raise Refusal("Tick at least one hero." if session.between else "No hero is here to roll.")
    EveryonePicker(session)
