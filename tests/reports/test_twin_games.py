"""Seeded random play of two games that differ only in secrets, which must look the same."""

import os
import secrets
import shutil
from contextlib import suppress
from random import Random

import pytest

from tests.reports.twin_commands import GAMES
from weregild.core.asking.play import Script
from weregild.core.asking.questions import Answer, Choice
from weregild.core.chronicle.nights import night_ids
from weregild.core.commands.board import AddCondition, HideOrReveal, SetDead, SetStanding
from weregild.core.commands.chronicle import WriteLine, WriteNotes
from weregild.core.commands.combatants import AddFromTemplate
from weregild.core.commands.command import commands_of
from weregild.core.commands.encounters import EndFight, NewEncounter, Next, WriteEncounter
from weregild.core.commands.house_rules import SetRules
from weregild.core.commands.loot import AddLoot
from weregild.core.commands.sheets import SetField
from weregild.core.errors import Refusal
from weregild.core.state.scene import Scene
from weregild.core.text import plain
from weregild.core.views.secrecy import known_fight, known_party
from weregild.exchange.character_json import export_json
from weregild.games.tor.rules.commands.care import ShadowTest
from weregild.games.tor.rules.commands.company import Revelation, SetEye
from weregild.reports.cards import character_card, foe_cards
from weregild.reports.chronicle.copies import chronicle_markdown, chronicle_report, night_markdown
from weregild.reports.chronicle.last_time import last_time
from weregild.reports.known import heroes
from weregild.reports.party import party_page
from weregild.reports.players_screen import showing
from weregild.reports.sheet import hero_sheets
from weregild.service.amendment import AMENDMENT
from weregild.service.journal import standing_actions
from weregild.ui.printing.document import chronicler, encounter_report, encounter_text


class Twins:
    """`honest` has no secrets. `sly` is played the same way, with whatever can be planted."""

    def __init__(self, honest, sly, seed, monkeypatch):
        self.honest, self.sly, self.rng = honest, sly, Random(seed)
        self.both, self.step, self.fight = (honest, sly), 0, honest.current_encounter
        throw = Script.throw
        # The same ids and dice in both games, whatever else one of them rolls.
        monkeypatch.setattr(secrets, "token_hex", lambda _: f"step{self.step}")
        monkeypatch.setattr(
            Script,
            "throw",
            lambda script, key, roll, _: throw(
                script, key, roll, Random(f"{seed}{self.step}{key}")
            ),
        )
        self.unseen = []
        kind = next(f for f in self.scene(honest).members() if f.fight.side == "foes").sheet.origin
        template = next(k for k, s in honest.game.bestiary.items() if s.name == kind)
        self.play(EndFight())
        self.play(NewEncounter())
        self.fight = list(honest.world.encounters())[-1]
        for lurking in (False, True, False, True, False):
            if lurking:
                self.plant(AddFromTemplate(template=template))
                self.unseen.append(self.scene(sly).encounter.members[-1])
            else:
                self.play(AddFromTemplate(template=template))
        self.lurker, self.reserve = self.unseen
        self.plant(HideOrReveal(who=self.lurker))
        self.plant(SetStanding(who=self.reserve, standing="bench"))

    def scene(self, campaign):
        return Scene(campaign.world, self.fight)

    def play(self, command):
        """In both games, with the second's rolls decreed wherever a ruling gives the same."""
        self.step += 1
        answers = {}
        try:
            self.honest.perform(command, self.fight)
            while run := self.honest.pending(self.fight):
                question = run.questions[0]
                answers[question.key] = self.any_answer(run, question)
                self.honest.answer(self.fight, question.key, answers[question.key])
        except Refusal:
            if self.honest.pending(self.fight):
                self.honest.abandon(self.fight)
            return
        if (
            self.honest.journal.undoable
            and f"step{self.step}" in self.honest.journal.undoable.action
        ):
            self.finish(command, answers)
        while self.scene(self.sly).episode.acting in self.unseen:
            self.finish(Next(), answers)

    def any_answer(self, run, question):
        ask = question.ask
        if isinstance(ask, Choice):
            option = self.rng.choice([ask.usual] * 3 + [o for o in ask.options if not o.forbidden])
            return Answer(option=option.id, ruled=True)
        if not ask.throwable:
            return Answer((self.rng.randrange(1, 6),), ask.dice)
        return Answer(run.draft.script.throw(question.key, ask, None), ask.dice)

    def finish(self, command, answers):
        self.sly.perform(command, self.fight)
        while run := self.sly.pending(self.fight):
            question = run.questions[0]
            ask, answer = question.ask, answers.get(question.key)
            if isinstance(ask, Choice):
                fair = (o for o in (ask.usual, *ask.options) if o.id not in self.unseen)
                answer = answer or Answer(option=next(fair).id, ruled=True)
            else:
                answer = answer or self.any_answer(run, question)
                same = [o for o in ask.rulings() if o.value == ask.read(answer.faces)]
                answer = Answer(option=same[0].id) if same else answer
            self.sly.answer(self.fight, question.key, answer)

    def plant(self, command, answers=None):
        self.step += 1
        self.finish(command, answers or {})

    def strike_out(self):
        self.sly.amend(self.sly.journal.undoable.id)
        result = self.sly.pending(AMENDMENT).amendment.results[0]
        self.sly.answer(AMENDMENT, result.key, Answer(option="drop"))
        self.sly.accept_amendment()

    def screen(self, campaign):
        actions = standing_actions(campaign.journal.log(self.fight))
        return showing(self.scene(campaign), reversed(actions))

    def story(self, campaign):
        return encounter_report(campaign, self.fight, players=True).sections[-1]

    def chronicle(self, campaign):
        told, recap = (
            chronicler(campaign, players=True),
            last_time(campaign.world, campaign.actions),
        )
        return chronicle_report(told), chronicle_markdown(told), night_markdown(recap)

    def look_alike(self):
        honest, sly = (encounter_text(campaign, self.fight) for campaign in self.both)
        assert sly == honest
        honest, sly = (encounter_report(c, self.fight, players=True) for c in self.both)
        assert sly == honest
        honest, sly = map(self.chronicle, self.both)
        assert sly == honest
        honest, sly = map(self.screen, self.both)
        assert (sly.heading, sly.above, sly.coming) == (honest.heading, honest.above, honest.coming)
        assert sly.tiles == honest.tiles
        # What the round's end brings is an action of its own if a hidden turn came before it.
        assert plain(honest.result).endswith(plain(sly.result))
        for who in heroes(self.honest.world):
            honest, sly = (export_json(c.world, who, for_players=True) for c in self.both)
            assert sly == honest

    def handouts(self, campaign):
        world = campaign.world
        return [
            hero_sheets(world, players=True),
            party_page(world),
            foe_cards(self.scene(campaign), players=True),
            *(character_card(world, who, players=True) for who in heroes(world)),
        ]


def notes_and_tags(twins, who):
    twins.plant(SetField(who=who, path=("notes",), value=f"A spy since {twins.step}"))
    twins.plant(SetField(who=who, path=("tags",), value=["Doomed"]))
    twins.plant(WriteEncounter(field=twins.rng.choice(["tactics", "loot"]), text="In the reeds"))
    twins.plant(AddLoot(kind="plain", name="A ring under the hearth"))


def the_gm_s_own_writing(twins, _):
    lurker = twins.sly.world.sheet(twins.lurker).name
    twins.play(WriteLine(text="A horn sounds in the marsh."))
    twins.plant(WriteLine(text="The ferryman is a spy.", secret=True))
    twins.plant(WriteLine(text=f"{lurker} creeps closer."))
    twins.plant(WriteNotes(text="The king is dead."))
    twins.plant(WriteNotes(night=night_ids(twins.sly.world)[-1], text="They missed the door."))


def a_secret_clock(twins, who):
    twins.plant(AddCondition(who=who, name="Marked", rounds=twins.rng.randrange(3), secret=True))


def a_condition_that_names_the_unseen(twins, who):
    name = twins.sly.world.sheet(twins.rng.choice(twins.unseen)).name
    twins.plant(AddCondition(who=who, name=f"Watched by {name}", rounds=1))


def trouble_in_the_wings(twins, _):
    unseen = twins.rng.choice(twins.unseen)
    twins.plant(AddCondition(who=unseen, name="Enraged", rounds=0))
    twins.plant(SetDead(who=twins.reserve, dead=True))
    twins.plant(SetDead(who=twins.reserve, dead=False))


def an_amendment(twins, who):
    twins.plant(AddCondition(who=who, name="A slip of the hand"))
    twins.strike_out()


# The rest would change the play, so they are undone once they have been looked for.


def a_curse(twins, who):
    scope = twins.rng.choice(list(twins.sly.game.words.scopes))
    twins.plant(AddCondition(who=who, name="Cursed", scope=scope, modifier=-2, secret=True))
    twins.look_alike()
    assert twins.handouts(twins.sly) == twins.handouts(twins.honest)
    twins.sly.undo()


def a_clock_on_the_lurker_s_turn(twins, who):
    twins.honest.perform(AddCondition(who=who, name="Chilled", rounds=1), twins.fight)
    twins.plant(AddCondition(who=who, name="Chilled", rounds=1, ends_on_turn_of=twins.lurker))
    twins.look_alike()
    for campaign in twins.both:
        campaign.undo()


def a_blow_from_hiding(twins, _):
    """The harm is there to see, but there is no word of how it came."""
    sly, last = twins.sly, twins.sly.journal.undoable
    attack = commands_of(sly.game)["Attack"]
    acting, story = twins.scene(sly).encounter.acting, twins.story(sly)
    with suppress(Refusal):
        twins.plant(attack(who=twins.lurker), {"gm/insist/1": Answer(option="yes")})
    if twins.scene(sly).encounter.acting == acting and "ROUND BY" in story.heading:
        assert twins.story(sly) == story
    while sly.pending(twins.fight) or sly.journal.undoable != last:
        sly.undo(twins.fight)


def the_eye_of_mordor(twins):
    """It watches only outside a fight, and in one game it reaches the Hunt threshold."""
    who = heroes(twins.honest.world)[0]
    twins.sly.perform(SetRules(changes={"eye": {"watching": True}}), "")
    twins.sly.perform(SetEye(awareness=13, land="dark", modifiers=("Local fame",), magic=2), "")
    twins.step += 1
    for campaign in twins.both:
        campaign.perform(NewEncounter(kind="fellowship"), "")
    twins.fight = list(twins.honest.world.episodes())[-1]
    twins.play(Next())
    twins.plant(SetEye(awareness=11))
    twins.play(ShadowTest(who=who, source="Misdeed"))
    assert "hunt_reached" in [x.line.event for x in twins.sly.journal.log(twins.fight)]
    twins.look_alike()
    twins.plant(Revelation(what="Wolves pick up the trail"))
    twins.plant(SetEye(awareness=7))
    twins.look_alike()
    assert "Wolves pick up" in chronicle_markdown(chronicler(twins.sly, players=False))
    for known in (known_party, lambda world: known_fight(Scene(world, twins.fight)).scene.world):
        assert known(twins.sly.world).party() == twins.honest.world.party()
    assert '"risen": 0' in export_json(twins.sly.world, for_players=True)


SECRETS = (
    notes_and_tags,
    a_secret_clock,
    a_condition_that_names_the_unseen,
    trouble_in_the_wings,
    an_amendment,
    a_curse,
    a_clock_on_the_lurker_s_turn,
    a_blow_from_hiding,
)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("seed", range(int(os.environ.get("WEREGILD_SEEDS", "1"))))
def test_no_secret_shows(campaign_file, open_campaign, tmp_path, monkeypatch, game, seed):
    path = campaign_file(game, sample=True)
    twin = shutil.copy(path, tmp_path / "twin.weregild")
    twins = Twins(open_campaign(path), open_campaign(twin), seed, monkeypatch)
    rng = twins.rng
    twins.look_alike()
    twins.play(Next())
    for secret in rng.sample(SECRETS, len(SECRETS)):
        for _ in range(3):
            encounter = twins.scene(twins.honest).encounter
            who = rng.choice(encounter.members)
            own = GAMES[game](rng, encounter.acting, who) if encounter.acting else []
            twins.play(rng.choice([*own, *[Next()] * 6]))
        scene = twins.scene(twins.honest)
        if len({character.fight.side for character in scene.members() if not character.beaten}) < 2:
            break
        secret(twins, rng.choice([f.id for f in scene.members() if not f.beaten]))
        twins.look_alike()
    the_gm_s_own_writing(twins, None)
    twins.plant(SetDead(who=twins.lurker, dead=True))
    twins.play(EndFight())
    assert "is a spy" in chronicle_markdown(chronicler(twins.sly, players=False))
    twins.look_alike()
    assert twins.handouts(twins.sly) == twins.handouts(twins.honest)
    assert "Ruling" in str(encounter_report(twins.sly, twins.fight, players=False))
    if game == "tor":
        the_eye_of_mordor(twins)
