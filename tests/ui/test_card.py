from weregild.core.commands.board import AddCondition
from weregild.core.text import plain
from weregild.ui.board.card import trait_lines


def test_the_card_has_each_trait_the_notes_and_what_is_secret(table):
    hatreds = [
        {"trait": "hatred", "name": "Hatred", "params": {"folk": [folk]}}
        for folk in ("Dwarves", "Elves")
    ]
    figures = {"level": 3, "endurance": 9, "attacks": [{"name": "Hook", "dice": 2, "damage": 3}]}
    orc = {"name": "Orc", "kind": "foe", "notes": "Flees at <b>3.", "adversary": figures}
    gm = table("tor", {**orc, "traits": hatreds})
    card = gm.page.side.card
    dwarves, elves = (plain(line).lower() for line in card.traits.lines if "Hatred" in plain(line))
    assert ("dwarves" in dwarves, "elves" in elves) == (True, True)
    assert (card.notes.isVisible(), card.notes.text) == (True, "Flees at <b>3.")
    gm.session.submit(AddCondition(who="Orc", name="Cursed", secret=True))
    assert "Cursed (secret)" in gm.page.field.list.placed()[0][0].tip


def test_long_descriptions_give_way_before_any_name_does():
    traits = [(f"Virtue {n}", "Does a great deal. " * 9) for n in range(8)]
    lines = trait_lines(traits, 40)
    assert [line[0].text for line in lines] == [name for name, _ in traits]
    assert sum(-(-len(plain(line)) // 40) for line in lines) <= 10
    assert lines[0][0].tip.count("great") == 9
