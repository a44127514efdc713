"""A Company on a journey. Every TN is 14."""

from tests.games.tor.camp import Camp
from tests.games.tor.cast import hero
from weregild.core.commands.encounters import NewEncounter, Next
from weregild.games.tor.rules.commands.journey import PlanJourney
from weregild.games.tor.rules.journey.record import TITLES
from weregild.games.tor.rules.journey.roles import crew_of

# With two Success dice.
FAILS, PASSES = (2, 1, 4), (8, 4, 4)
SCOUTS, LOOKOUTS, HUNTERS = 1, 3, 5
MISFORTUNE, DESPAIR, ILL_CHOICES, MISHAP, SHORT_CUT, MEETING, JOY = 11, 1, 2, 5, 9, 10, 12


def traveller(name, *virtues, vigour=0, **skills):
    scores = dict.fromkeys(("strength", "heart", "wits"), 6)
    skills = {"Travel": 1} | skills
    return hero(name, virtues=virtues, skills=skills, mount_vigour=vigour, valour=1, **scores)


def company():
    return [
        traveller("Osric", Travel=2),
        traveller("Frár", Explore=3),
        traveller("Lindir", Awareness=2, vigour=2),
        traveller("Hild", Hunting=2),
    ]


class Road(Camp):
    def __init__(self, route, *entries, start=True, **plan):
        super().__init__(*entries or company())
        self.prepare(route, **plan)
        if start:
            self.next()

    def prepare(self, route, **plan):
        made = self.campaign.perform(NewEncounter(kind="journey")).created
        self.id = next(key for shelf, key in made if shelf == "encounter")
        self.play(PlanJourney(route=route, **{"season": "autumn"} | plan))

    @property
    def journey(self):
        return self.scene.episode

    @property
    def roles(self):
        return {TITLES[role]: [h.name for h in held] for role, held in crew_of(self.scene).items()}

    def each(self, figure):
        return {member.name: getattr(member.state, figure) for member in self.scene.members()}

    def march(self, travel, *event, then=()):
        """`event` is the Loremaster's dice, which the program throws, and `then` the heroes'."""
        self.dice.load(*event)
        self.play(Next(), *filter(None, (travel,)), *then)
        assert not self.dice.faces
        return self.campaign.journal.undoable.id


def event_die(entry, land):
    """For one who travels alone."""
    road = Road(f"9 {land}", entry, automatic=False)
    road.begin(Next(), (1,), SCOUTS)
    return road.question.ask
