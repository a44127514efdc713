"""A long task, a Skill endeavour or a council, played through the real service."""

from tests.support import Fight, ScriptedDice, put_sheet
from weregild.core.commands.encounters import NewEncounter
from weregild.core.commands.endeavours import MakeAttempt, SetTerms
from weregild.core.episodes.kinds import kind_of
from weregild.service.campaign import Campaign


class Task(Fight):
    def __init__(self, game, *entries, kind="endeavour", **terms):
        self.campaign = Campaign.in_memory(game, ScriptedDice())
        for entry in entries:
            put_sheet(self.campaign, entry)
        made = self.campaign.perform(NewEncounter(name="The gate", kind=kind)).created
        self.id = next(key for shelf, key in made if shelf == "encounter")
        self.set(**terms)
        self.next()

    def set(self, **terms):
        self.play(SetTerms(terms=terms))

    def attempt(self, who, skill, *answers):
        self.play(MakeAttempt(who=who, skill=skill), *answers)

    def asks(self, who, skill, *answers):
        """What that attempt asks for. Nothing comes of it."""
        self.begin(MakeAttempt(who=who, skill=skill), *answers)
        asked = self.question.ask
        self.campaign.abandon(self.id)
        return asked

    @property
    def record(self):
        return self.scene.episode

    @property
    def left(self):
        return kind_of(self.scene).left(self.scene)

    @property
    def chance(self):
        asked = self.question.ask if self.run else None
        return kind_of(self.scene).chance(self.scene, asked)

    @property
    def outcome(self):
        return kind_of(self.scene).outcome(self.scene)
