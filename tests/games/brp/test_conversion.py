"""What format 0001 held as words, and the saved campaigns do not all show."""

import pytest

from weregild.store.migrations.convert.brp import BrpConverter


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("a/battle axe parry (−2 follows)/1", "a/training parry/1"),
        ("a/common cold/2", "a/disease common cold/2"),
        ("toggle/situation 1", "toggle/situation 1"),
    ],
)
def test_an_answer_filed_under_a_bare_name_is_refiled(old, new):
    assert BrpConverter().question(old) == new


ASKED_BY_THE_FIRST_RELEASE = (
    "Acrobatics|Ambush|CHA lost|CON lost|DEX lost|First Aid|Healing|INT lost|POW lost|"
    "SIZ lost|STR lost|See|Warcraft|a week’s healing|acid damage|ailment|ally|armour|attack|"
    "attribute points lost|blood lost|burnt attribute|damage|damage bonus|damage penalty|death|"
    "defence|dodge|fate|fire damage|five-minute spells of limping|fumble|fumbled disarm|gasp|"
    "gruesome injury|healer|hit points healed|hit points lost|how many|initiative|injury table|"
    "lasting injury|location|mishap|object|parry|point|repeat|resistance|riposte|"
    "riposte roll|roll|roll-off|rounds of protection|rounds of surprise|saving roll|side|"
    "struggle|suffocation|sure|survival|the fall|warning|weapon|weapon damage|yards|"
    "yards of knockback"
)


def test_every_other_answer_stays_where_it_was():
    keys = [f"a/{purpose}/1" for purpose in ASKED_BY_THE_FIRST_RELEASE.split("|")]
    assert [key for key in keys if BrpConverter().question(key) != key] == []


def test_a_surprise_still_knows_what_follows_it():
    old = {"label": "Surprised", "kind": "surprised", "due": "can parry or dodge"}
    assert BrpConverter().effect(old)["recurrence"]["tally"] == 2
