import pytest

from tests.exchange.examples import TOR, read, shown
from weregild.core.errors import Refusal
from weregild.exchange.reading import text_of

_FIGURES = ("attribute level", "max endurance", "might", "hate", "resolve", "parry", "armour")
# The figures, then the features, the attacks, the abilities and the notes.
READ_AS = {
    "book": (
        "5 22 2 4 - 0 1",
        "Cold, Soft-footed",
        "Webbed grip 3 (3/12, Seize); Fish spear 2 (4/16)",
        "Undertow (Spend 2 Hate to drag a hero into the water.) [cost=2]; Strike Fear [amount=3, "
        "note=Heroes gain 3 Shadow points. Its Parry counts for nothing on a  result.]",
        "It pulls at the ankles of careless anglers.",
    ),
    "spaced": ("2 11 1 - 2 +2 0", "Sullen, Tough", "Long-hafted spade 1 (5/12)", None, None),
    "figures last": (
        "7 35 2 3 - +3 1",
        "Watchful, Ancient",
        "Beak 4 (6/16, Pierce); Shriek 3 (0/-, Deafen)",
        "Stilts (It ignores deep water.)",
        "[M]\nHate 3/7",
    ),
    "run together": (
        "6 28 1 6 - +2 3",
        "Quiet, Bitter",
        "Bone knife 2 (3/16, Pierce)",
        "Crumble (Spend 1 Hate to slip between stones.) [cost=1]",
        None,
    ),
    "shorthand": (
        "9 70 3 8 - 0 4",
        None,
        "Handed maul 3 (8/18, Break Shield) [name=2-Handed maul]; Kick 2 (5/12)",
        None,
        None,
    ),
}
RAT = "Rat AL 1, End 4, Might 1, Hate 1, Parry +1, Armour 0\n"


def one(text):
    (reading,) = read("tor", text)
    return reading


@pytest.mark.parametrize("layout", TOR)
@pytest.mark.parametrize("newline", ["\n", " \r\n"])
def test_each_layout(layout, newline):
    reading = one(TOR[layout].replace("\n", newline))
    row = shown("tor", reading)
    figures = " ".join(row.get(column, "-") for column in _FIGURES)
    rest = map(row.get, ("description", "weapons", "abilities", "notes"))
    assert ((figures, *rest), reading.unread) == (READ_AS[layout], [])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_pdfs_icons_do_not_disguise_a_files_encoding(encoding):
    assert text_of(TOR["book"].encode(encoding)) == TOR["book"]


@pytest.mark.parametrize("gap", ["", "\n"])
def test_many_blocks_read_as_each_does_alone(gap):
    together = read("tor", gap.join(TOR.values()))
    assert together == [one(text) for text in TOR.values()]
    assert [reading.sheet.name for reading in together] == [
        *("Weir Snatcher", "Peat-cutter", "The Grey Heron", "Cairn-creeper", "Quarry Giant")
    ]


@pytest.mark.parametrize(
    ("clean", "copied"),
    [
        ("HATE\n", "96\nAnn Reader (Order #42)\nHATE\n"),
        ("PROFICIENCIES", "PROCIENCIES"),
        ("Fish spear 2", "Fi\u00adsh\u00a0spear  2"),
        ("Weir Snatcher\n", "Weir-snatchers\n"),
        ("\n–\n", "\n—\n"),
    ],
)
def test_what_a_pdf_does_to_text_changes_nothing(clean, copied):
    reading = one(TOR["book"].replace(clean, copied))
    assert (reading.sheet, reading.flags) == (one(TOR["book"]).sheet, [])


@pytest.mark.parametrize(
    "text",
    [
        RAT.lower(),
        "Rat\nAttribute Level: 1\nEndurance: 4\nMight: 1\nHate: 1\nParry: +1\nArmor: 0",
        "## Rat\n| Level | Endurance | Might | Hate | Parry | Armour |\n"
        "|---|---|---|---|---|---|\n| 1 | 4 | 1 | 1 | +1 | 0 |",
    ],
)
def test_figures_as_gms_type_them(text):
    assert one(text).sheet.adversary == one(RAT).sheet.adversary


def test_abilities_find_their_mechanics_and_keep_their_words():
    text = (
        "Fell Abilities: Hatred (Hobbits). It bites them first.\n"
        "Flee! At Endurance 0 it gains Parry 3.\nTHING OF TERROR: Heroes gain 2 Shadow points."
    )
    sheet = one(RAT + text).sheet
    foe = sheet.adversary
    assert [(a.name, a.params, a.note) for a in sheet.traits] == [
        ("Hatred", {"folk": ("Hobbits",)}, "Hobbits. It bites them first."),
        ("Flee!", {}, "At Endurance 0 it gains Parry 3."),
        ("Thing of Terror", {"amount": 2}, "Heroes gain 2 Shadow points."),
    ]
    assert (foe.endurance, foe.parry) == (4, 1)


def test_what_an_attack_leaves_out_is_said():
    reading = one(RAT + "Combat Proficiencies: Bow (3/14), Spit 2 (1/-, 2 heroes lose 1 Hope)")
    bow, spit = reading.sheet.adversary.attacks
    assert (bow.dice, bow.ranged, spit.special) == (2, True, "2 heroes lose 1 Hope")
    assert reading.assumed == ["Bow: 2 dice, ranged"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("```tor2e\nname: Rat\nlevel: 1\n  might: [\n```", "Line 4: the YAML cannot be read"),
        ("```tor2e\nlevel: &a [1, 1]\nmight: [*a, *a]\n```", "Line 1: the YAML cannot be read"),
        ("Armour is heavy, and hate is heavier.", "No stat block for The One Ring"),
    ],
    ids=lambda value: value[-16:],
)
def test_refusals_say_where_and_why(text, cause):
    with pytest.raises(Refusal, match=cause):
        read("tor", text)
