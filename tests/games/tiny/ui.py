from tests.games.tiny.commands import AddLeg, Strike
from weregild.ui.board.order import OrderField
from weregild.ui.board.verbs import SHARED, Verb, doing, for_all
from weregild.ui.game_parts import BoardParts, EpisodeParts, PageParts
from weregild.ui.sheets.editor import SheetEditor
from weregild.ui.widgets.basics import Label, row


def fight_cue(scene):
    acting = scene.encounter.acting
    whose = f"{scene.character(acting).name}’s turn" if acting else "Nobody can act"
    return whose, "", [("A", "Strike"), ("N", "Pass")]


def journey_cue(scene):
    return "On the road", "", [("N", "March"), ("L", "Add a leg")]


class TinyEditor(SheetEditor):
    def __init__(self, session, buttons):
        super().__init__(session, buttons)
        skill, hearts = (self.line(n, (n.lower(),), number=True) for n in ("Skill", "Hearts"))
        figures = row(Label("Skill"), skill, Label("Hearts"), hearts, None)
        self.lay_out([figures], {"Traits": self.trait_list()})


ADD_LEG = Verb("Add a leg", "L", "act", for_all(AddLeg), "nobody")
BOARD = BoardParts(
    verbs=(
        Verb("Strike", "A", "act", doing(Strike), "actor"),
        *SHARED,
    ),
    field=lambda _: OrderField("Turn", "Hearts", ""),
    cue=fight_cue,
    episodes={
        "journey": EpisodeParts(lambda _: OrderField("", "Hearts", ""), journey_cue, (ADD_LEG,))
    },
)
PAGES = PageParts(wounds=None, sheet_editor=TinyEditor)
