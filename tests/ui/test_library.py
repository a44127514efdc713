"""The Library: making, changing and trying traits and gear, with no file and no id."""

import re

import pytest
from PySide6.QtWidgets import QApplication

from weregild.core.commands.house_rules import SaveTrait
from weregild.core.registry import GAMES
from weregild.core.state.trait import (
    Change,
    Pool,
    Reaction,
    Reminder,
    Scaled,
    Step,
    Trait,
    Traitlike,
    Use,
)
from weregild.core.text import plain
from weregild.ui.library import sentence
from weregild.ui.library.draft import Draft, Part
from weregild.ui.library.paragraphs import ABOVE, paragraphs
from weregild.ui.library.prose import Blank, Choice

# With the game's shipped traits, these use every part of the model.
EVERYTHING = {
    "name": "Everything",
    "kind": "condition",
    "params": {"amount": 2},
    "pool": {"max": {"each": 2, "per": "$amount", "least": 3}},
    "bars": ["act"],
    "changes": [{"to": "attack", "add": 1, "cost": {"own": 1}}],
    "reactions": [{"on": "hit", "steps": [{"harm": 1}, {"apply": {}}, {"heal": 1}]}],
    "use": {
        "who": "chosen",
        "steps": [{"drain": 1, "pool": "own"}, {"lift": "this"}, {"attack": "same"}],
    },
    "reminders": [{"at": "use", "text": "Mind"}],
}


def pieces(session, key):
    found = paragraphs(Draft(session, key, lambda: None), {})
    return [piece for paragraph in found for line in paragraph.lines for piece in line.pieces]


def control(gm, name):
    """The last whose name or label this is."""
    controls = reversed(gm.page.editor.prose.controls.values())
    return next(c for c in controls if name in (c.piece.name, getattr(c.piece, "label", None)))


def pick(gm, name, label):
    gm.click(control(gm, name))
    if menu := QApplication.activePopupWidget():
        action = next(action for action in menu.actions() if action.text() == f"&{label}")
        gm.click(menu, menu.actionGeometry(action).center())
        gm.window.activateWindow()
        QApplication.processEvents()
    else:
        gm.type(label)
        gm.press("Enter")


def test_every_field_has_a_control_and_each_shipped_trait_is_saved_unchanged(
    launch, campaign_file, monkeypatch
):
    written, key_of = set(), Part.key

    def key(part, *more):
        written.update((part.model, field) for field in more[:1])
        return key_of(part, *more)

    def offer(self, field, *_):
        written.add((self.part.model, field))

    monkeypatch.setattr(Part, "key", key)
    monkeypatch.setattr(sentence.Sentence, "offer", offer)
    oddities = set()
    for game in GAMES:
        session = launch(campaign_file(game)).session
        world, words = session.campaign.world, session.game.words
        for trait in session.game.traits.values():
            draft = Draft(session, trait.id, lambda: None)
            assert SaveTrait(trait=Trait.model_validate(draft.data)).saved(world) == trait
            for piece in pieces(session, trait.id):
                shown = piece.label if isinstance(piece, Choice) else getattr(piece, "text", piece)
                assert not re.search(r"[$_{]|\w:\w", shown), f"{trait.name} shows “{shown}”"
                if isinstance(piece, Blank):
                    with monkeypatch.context() as patch:
                        patch.setattr(Draft, "save", lambda d, t=trait: _is_still(d, t))
                        piece.save(piece.text)
        steps = [{verb: "1" if verb != "shadow" else 1} for verb in words.steps]
        steps.append({"test": "pow", "against": "pow"})
        rules = [{"id": key} for key in words.oddities]
        everything = Trait.model_validate(EVERYTHING | {"id": "all"})
        for more in (*({"use": Use(steps=[step])} for step in steps), {}):
            world.put(("trait", "all"), everything.model_copy(update=more))
            pieces(session, "all")
        for rule in rules:
            world.put(("trait", "all"), Trait(id="all", name="Odd", kind="virtue", oddities=[rule]))
            pieces(session, "all")
        oddities |= {*words.oddities.values()}
    models = (Trait, Traitlike, Change, Reaction, Use, Step, Pool, Reminder, *oddities)
    wanted = {(model, field) for model in models for field in model.model_fields}
    # The head of the page; one drop-down for several fields; lists that have their own sentences.
    wanted -= {(Trait, field) for field in (*ABOVE, "pool", "oddities")}
    wanted -= {(Change, "id"), (Use, "among")}
    assert sorted(f"{model.__name__}.{field}" for model, field in wanted - written) == []
    assert list(Scaled.model_fields) == ["each", "per", "least"]


def _is_still(draft, trait):
    assert Trait.model_validate(draft.data).model_dump() == trait.model_dump()


@pytest.mark.qt_log_ignore("This plugin does not support", extend=True)
def test_a_holding_spell_is_made_with_its_condition_and_tried(gm, qtbot):
    gm.press("Ctrl+Shift+T")
    gm.button("New trait…")
    gm.type("sp")
    gm.press("Enter")
    gm.type("Word of holding")
    gm.press("Enter")
    gm.fill(control(gm, "Cost"), "2")
    pick(gm, "What multiplies the cost", "a level")
    pick(gm, "Targets", "one foe a level")
    pick(gm, "Add a step", "Resist, score against score")
    pick(gm, "Add a step if they fail to resist", "Apply a condition")
    gm.type("Held fast")
    gm.press("Enter 3 Enter")
    pick(gm, "Add what it does to them", "Cannot attack")
    pick(gm, "Add what it does to them", "Cannot dodge")
    pick(gm, "Add what it does to them", "Parry")
    pick(gm, "What it does", "is multiplied by")
    world = gm.scene.world
    held, spell = world.trait_named("Held fast"), world.trait_named("Word of holding")
    assert (held.bars, held.changes) == (
        ("attack", "dodge"),
        (Change(id="1", to="parry", times=0.5),),
    )
    assert spell.use == Use(
        cost={"power": {"each": 2, "per": "level"}},
        roll="own",
        who="chosen",
        among="foes",
        most="level",
        steps=[{"test": "pow", "against": "pow", "pass": [{"apply": held.id, "rounds": 3}]}],
    )
    editor = gm.page.editor
    assert "Parry: halved. Cannot attack or dodge." in editor.description.text()
    qtbot.waitUntil(lambda: any("Held fast" in plain(line) for line in editor.trial.lines))


def test_an_edit_keeps_ids_holders_and_whatever_is_half_made(launch, twelve, qtbot):
    gm = launch(twelve)
    changes = [{"to": "dodge", "add": 5}, {"to": "attack", "add": 20, "ask": "Sober"}]
    gm.session.submit(SaveTrait(trait=Trait(name="Keen", kind="virtue", changes=changes)))
    gm.session.sent_to.emit("traits", "own-keen")
    gm.button("Give to…")
    gm.type("ber")
    gm.press("Enter")
    editor = gm.page.editor
    assert "Held by Beregar." in editor.holders.text()
    gm.click(next(c for c in editor.prose.controls.values() if c.piece.name == "Remove"))
    assert [change.id for change in editor.trait.changes] == ["2"]
    qtbot.waitUntil(lambda: bool(editor.trial.lines))
    assert "that Beregar wounds Orc 1, against" in plain(editor.trial.lines[0])

    gm.fill(control(gm, "Add"), "lots")
    assert "Change 1: “lots” is not a number" in editor.fault.text()
    gm.window.close()
    gm = launch(twelve)
    gm.press("Ctrl+Shift+T")
    editor = gm.page.editor
    assert (control(gm, "Add").text(), editor.trait.changes[0].add) == ("lots", 20)
    gm.fill(control(gm, "Add"), "-10")
    assert (editor.trait.changes[0].add, editor.fault.isVisible()) == (-10, False)

    gm.button("Delete")
    assert "Held by Beregar. They keep it." in gm.notice
    assert [held.name for held in gm["Beregar"].held] == ["Keen"]
    gm.button("Duplicate")
    assert (editor.trait.name, editor.trait.archived) == ("Keen (copy)", False)
    gm.page.search.setText("copy")
    gm.fill(editor.name, "Blunt")
    gm.press("Ctrl+1 Ctrl+6")
    assert (gm.page.editor, gm.page.search.text()) == (editor, "")


@pytest.mark.parametrize("game", GAMES)
def test_gear_is_added_and_given_a_trait(launch, campaign_file, game):
    gm = launch(campaign_file(game))
    keen = Trait(name="Very keen", kind="virtue", changes=[{"to": "attack", "add": 1}])
    gm.session.submit(SaveTrait(trait=keen))
    gm.press("Ctrl+Shift+G")
    gm.button("Duplicate")
    gm.type("Sting")
    gm.press("Enter")
    gm.button("Give it a trait")
    gm.type("very k")
    gm.press("Enter")
    assert "own-very-keen" in str(gm.scene.world.rules.weapons.named("Sting").traits)
    gm.press("Ctrl+Z Ctrl+Z Ctrl+Z")
    assert (gm.window.view.name, gm.scene.world.house_rules()) == ("gear", {})
