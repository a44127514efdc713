"""Scripted dice, and a fight that is played through the real service on a real file."""

from collections import deque

from weregild.core.asking.questions import Answer, Choice
from weregild.core.commands.combatants import AddCharacter
from weregild.core.commands.encounters import NewEncounter, Next
from weregild.core.registry import register
from weregild.core.state.world import Change
from weregild.core.text import plain
from weregild.games import SHIPPED

# As the program does at start-up.
register(*SHIPPED)


class ScriptedDice:
    """Gives the faces it was loaded with, then those of `otherwise`, or fails."""

    def __init__(self):
        self.faces = deque()
        self.otherwise = None

    def load(self, *faces):
        self.faces.extend(faces)

    def randint(self, low, high):
        if not self.faces:
            assert self.otherwise, f"an unscripted D{high} was thrown"
            return self.otherwise.randint(low, high)
        face = self.faces.popleft()
        assert low <= face <= high, f"{face} was scripted for a D{high}"
        return face


def put_sheet(campaign, entry):
    """Adds a character whose id is its name."""
    change = Change(("sheet", entry["name"]), None, campaign.game.read_sheet(entry))
    with campaign.journal.transaction():
        campaign.journal.commit("Set up", "", "", [change], [])
        campaign.journal.forget_history()


class Fight:
    def __init__(self, campaign, *entries):
        self.campaign = campaign
        self.dice = campaign.thrower
        with campaign.journal.transaction():
            made = campaign.perform(NewEncounter(name="The ford")).created
            self.id = next(key for shelf, key in made if shelf == "encounter")
            for entry in entries:
                self.add(entry)

    def add(self, entry):
        put_sheet(self.campaign, entry)
        self.play(AddCharacter(who=entry["name"]))

    def __getitem__(self, name):
        return next(character for character in self.scene.members() if character.name == name)

    @property
    def scene(self):
        return self.campaign.scene(self.id)

    @property
    def run(self):
        return self.campaign.pending(self.id)

    @property
    def question(self):
        return self.run.questions[0]

    @property
    def acting(self):
        who = self.scene.encounter.acting
        return who and self.scene.character(who).name

    @property
    def order(self):
        return [character.name for character, turn in self.scene.order() if turn]

    @property
    def log(self):
        lines = self.campaign.journal.log(self.id)
        return " ".join(plain(logged.line.spans) for logged in lines if not logged.undone)

    def offered(self):
        return [option.id for option in self.question.ask.options if not option.forbidden]

    def begin(self, command, *answers):
        self.campaign.perform(command, self.id)
        self.answer(*answers)

    def answer(self, *answers):
        """A number or a tuple is dice, a string an option, and a dict sets toggles."""
        for given in answers:
            if isinstance(given, dict):
                for name, option in given.items():
                    key = f"toggle/{name}"
                    assert self.run.table.settings[key].toggle.find(option), f"no {option}"
                    self.campaign.answer(self.id, key, Answer(option=option))
                continue
            assert self.run, f"nothing was asked, but {given!r} is left to answer"
            ask = self.question.ask
            if isinstance(given, Answer):
                answer = given
            elif isinstance(ask, Choice):
                assert given in self.offered(), f"{given!r} does not answer “{ask.title}”"
                answer = Answer(option=given)
            else:
                assert not isinstance(given, str), f"“{self.question.title}” wants dice"
                answer = Answer(given if isinstance(given, tuple) else (given,), ask.dice)
            self.campaign.answer(self.id, self.question.key, answer)

    def play(self, command, *answers):
        """Runs an action that these answers, and no more, must finish."""
        self.begin(command, *answers)
        assert self.run is None, f"still asking: {self.question.title}"

    def next(self, *answers):
        self.play(Next(), *answers)
