"""Heroes between fights."""

from tests.games.tor.cast import Skirmish, Unsaved, hero, world_of
from weregild.core.actions.downtime import PassTime, SetActivity
from weregild.core.downtime import at_large
from weregild.core.notices import all_due
from weregild.games.tor.commands.camp import Rest

# With two Success dice, against a Heart TN of 13.
FAILURE, SUCCESS, GREAT = (1, 6, 1), (9, 2, 2), (9, 6, 2)


class Camp(Skirmish):
    def __init__(self, *entries):
        self.campaign, self.id = Unsaved(), ""
        self.campaign.world = world_of(*(entries or (hero(), hero("Ivar"))))
        self.dice = self.campaign.thrower

    def __getitem__(self, name):
        return self.scene.fighter(name)

    @property
    def company(self):
        return tuple(f.id for f in at_large(self.scene) if not f.condition.dead)

    @property
    def due(self):
        return [str(due) for due, _ in all_due(self.campaign.world)]

    def time(self, seconds, **more):
        return PassTime(company=self.company, seconds=seconds, **more)

    def wait(self, seconds, *answers):
        self.play(self.time(seconds), *answers)

    def rest(self, length, *answers):
        self.play(Rest(company=self.company, length=length), *answers)

    def spend_it(self, activity):
        for who in self.company:
            self.play(SetActivity(who=who, activity=activity))

    def days(self, name):
        return [wound.days for wound in self[name].condition.wounds]
