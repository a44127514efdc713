"""What the players' screen shows, and above all what it does not."""

from dataclasses import replace
from functools import cache
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.forecasting import sides_standing
from tests.games.brp.cast import BEREGAR, ORC, Skirmish, like
from tests.games.tor import cast as tor
from weregild.core.analysis.forecast import play_turn
from weregild.core.asking.log import Line
from weregild.core.asking.play import Script, UnattendedTable
from weregild.core.commands.board import AddCondition, HideOrReveal, SetStanding
from weregild.core.commands.combatants import AddFromTemplate, RemoveCombatant, enlist
from weregild.core.commands.encounters import prepare, start
from weregild.core.commands.using import UseTrait
from weregild.core.episodes import turns
from weregild.core.facts import Who
from weregild.core.registry import GAMES
from weregild.core.resources import read_toml
from weregild.core.state.effects import Clock, Effect
from weregild.core.state.game import load_game
from weregild.core.state.records import Turn
from weregild.core.state.scene import Scene
from weregild.core.state.world import World
from weregild.core.text import Span, plain
from weregild.reports.players_screen import showing


@cache
def moments(game_id):
    """A fight of the sample's heroes against three foes: the state and log after each turn."""
    game, dice = load_game(game_id), Random(3)
    table = UnattendedTable(World(game).fork(), "", Script("s"), dice)
    sample = read_toml(f"games/{game_id}/sample.toml")
    for hero in sample["heroes"]:
        table.world.put(("sheet", table.new_id()), game.read_sheet(hero))
    fight = prepare(table, "The ford")
    table = UnattendedTable(table.world, fight, Script("f"), dice)
    template = f"bestiary-{sample['encounters'][0]['foes'][0]['template']}"
    AddFromTemplate(template=template, count=3).run(table)
    found, actions = [(table.world, fight, ())], ()
    while len(found) < 25 and len(sides_standing(table)) == 2:
        table = UnattendedTable(table.world.fork(), fight, Script(f"t{len(found)}"), dice)
        play_turn(table) if table.running else start(table)
        turns.settle(table)
        actions = (table.lines, *actions)
        found.append((table.world, fight, actions))
    return found


def with_secrets(scene, actions, draw):
    """The same fight, but for things that the players cannot know."""
    table = UnattendedTable(scene.world.fork(), scene.encounter_id, Script("x"), Random(0))
    encounter = table.encounter
    encounter.name, encounter.tactics = "The traitor’s trap", "Wait in the reeds"
    foes = [character for character in table.members() if character.fight.side == "foes"]
    kind, number = foes[0].sheet.origin, draw(st.integers(1, 4))
    names = {f"{kind} {n}": f"{kind} {n + 1}" for n in range(number, 4)}
    for foe in foes:
        foe.rewrite(foe.sheet.model_copy(update={"name": names.get(foe.name, foe.name)}))
        foe.fight.intent, foe.fight.squad = "Flee", "The rearguard"
    name, stage = f"{kind} {number}", encounter.stage
    table.world.put(("sheet", "lurker"), foes[0].sheet.model_copy(update={"name": name}))
    encounter.stage = "prepared"  # So that it takes no turn but the one given it below.
    how = draw(st.sampled_from([{"hidden": True}, {"standing": "bench"}]))
    lurker = enlist(table, "lurker", "foes", **how)
    encounter.stage = stage
    if now := encounter.turn:
        place, acting = draw(st.integers(0, len(encounter.turns))), encounter.turns.index(now)
        turn = Turn("lurker", now.phase, done=place < acting or not lurker.present)
        encounter.turns = (*encounter.turns[:place], turn, *encounter.turns[place:])
    victim = draw(st.sampled_from(table.members()))
    curse = tuple(scope.change(-2) for scope in table.game.words.scopes.values())
    victim.suffer(Effect("Poisoned", changes=curse, clock=Clock(60), secret=True))

    def retold(line):
        spans = [span._replace(text=names.get(span.text, span.text)) for span in line.spans]
        facts = {
            key: replace(who, name=names.get(who.name, who.name))
            for key, who in line.facts.items()
            if isinstance(who, Who)
        }
        return replace(line, words=(*spans, Span(" (12 against 45)", secret=True)), facts=facts)

    secret = Line("", 1, (Span("The poison spreads."),), secret=True)
    log = [[*map(retold, lines), secret] for lines in actions]
    hero = table.members()[0]
    table.log("condition_given", hero, name="Unaware")
    table.log("trait_used", lurker, name="Backstab")
    table.log("pool_drained", hero, points=4, pool="luck", cause="Backstab")
    log.insert(draw(st.integers(0, min(1, len(log)))), table.lines)
    return table, [[secret], *log]


@pytest.mark.parametrize("game", GAMES)
@settings(max_examples=60)
@given(data=st.data())
def test_states_that_differ_only_in_secrets_show_the_same(game, data):
    world, fight, actions = data.draw(st.sampled_from(moments(game)))
    scene = Scene(world, fight)
    honest = showing(scene, actions)
    assert showing(*with_secrets(scene, actions, data.draw), honest.spot) == honest
    assert len(honest.tiles) == len(scene.members()) - 3 * (not scene.running)


@pytest.mark.parametrize("game", GAMES)
def test_the_turn_is_marked_and_only_the_party_has_figures(game):
    for world, fight, actions in moments(game)[1:]:
        scene = Scene(world, fight)
        shown, acting = showing(scene, actions), scene.encounter.acting
        marked = [tile.name for tile in shown.tiles if tile.acting]
        assert marked == ([scene.character(acting).name] if acting else [])
        for tile in shown.tiles:
            assert (tile.health is not None) == (tile.side == "party" and not tile.out)
            assert tile.side == "party" or not any(map(str.isdigit, tile.words))
    assert shown.result


@pytest.fixture
def fight(campaign_file, open_campaign):
    """Beregar, then Orc 1, 2 and 3."""
    orcs = [like(ORC, name=f"Orc {number}") for number in (1, 2, 3)]
    return Skirmish(open_campaign(campaign_file()), BEREGAR, *orcs).start(10, 9, 8, 7)


def seen(fight):
    log = fight.campaign.journal.log(fight.id)
    entries = dict.fromkeys(logged.entry for logged in reversed(log))
    return showing(fight.scene, ([x.line for x in log if x.entry == entry] for entry in entries))


def names(fight):
    return [tile.name for tile in seen(fight).tiles]


def test_the_numbering_closes_up_round_the_unseen_in_the_result_too(fight):
    fight.play(HideOrReveal(who="Orc 2"))
    fight.wound("Orc 3", 2)
    assert names(fight) == ["Beregar", "Orc 1", "Orc 2"]
    assert plain(seen(fight).result) == "Orc 2 takes 2: a minor wound."
    fight.play(SetStanding(who="Orc 1", standing="bench"))
    assert names(fight) == ["Beregar", "Orc"]


def test_a_condition_names_foes_as_the_players_do(fight):
    fight.play(HideOrReveal(who="Orc 2"))
    for name in ("Watched by Orc 2", "Held by Orc 3"):
        fight.play(AddCondition(who="Beregar", name=name))
    assert str(seen(fight).tiles[0]) == "Beregar, 15 / 15, Held by Orc 2"


def test_taking_a_foe_off_the_board_renames_nobody(fight):
    fight.play(RemoveCombatant(who="Orc 1"))
    assert names(fight) == ["Beregar", "Orc 2", "Orc 3"]


def test_a_foe_who_hides_leaves_the_last_result_too(fight):
    fight.wound("Beregar", 1)
    fight.wound("Orc 3", 2)
    fight.play(HideOrReveal(who="Orc 3"))
    assert plain(seen(fight).result) == "Beregar takes 1: a minor wound."


def test_a_foe_s_penalty_is_not_shown(fight):
    for name in ("Beregar", "Orc 1"):
        fight.wound(name, 4)
    assert list(map(str, seen(fight).tiles[:2])) == ["Beregar, 11 / 15, Hurt −5", "Orc 1, Hurt"]


def test_opened_during_a_hidden_turn_it_marks_the_turn_before_or_else_the_one_after(fight):
    fight.play(HideOrReveal(who="Orc 1"))
    fight.next()
    assert (fight.acting, seen(fight).heading) == ("Orc 1", "Beregar’s turn")
    fight.new_round(1, 10, 2, 1)
    assert (fight.acting, seen(fight).heading) == ("Orc 1", "Beregar’s turn")


def test_what_ails_a_hero_comes_before_their_stance():
    fight = tor.duel(Hild="Forward")
    fight.set("Hild", endurance=0)
    shown = [chip.text for chip in showing(fight.scene, ()).tiles[0].chips]
    assert shown.index("Unconscious") < shown.index("Forward")


@pytest.mark.parametrize("hidden", [True, False])
def test_a_spell_shows_only_if_its_caster_does(hidden):
    fight = tor.duel(other=tor.foe("Orc", {"trait": "dreadful-spells"}), Hild="Open")
    if hidden:
        fight.play(HideOrReveal(who="Orc"))
    fight.play(UseTrait(who="Orc"), "0", "Hild", (1, 1))
    assert [effect.label for effect in fight["Hild"].state.effects] == ["Under a spell"]
    assert ("Under a spell" in str(showing(fight.scene, ()))) != hidden


@pytest.mark.parametrize("hidden", [True, False])
def test_a_hold_shows_only_if_its_holder_does(hidden):
    fight = tor.duel(other=tor.foe(special="Seize")).until("foes")
    if hidden:
        fight.play(HideOrReveal(who="Orc"))
    fight.attack("Orc", "Hild", tor.ONE_ICON, "seize", "firm")
    assert fight["Hild"].effect("seized")
    assert ("Seized" in str(showing(fight.scene, ()))) != hidden
