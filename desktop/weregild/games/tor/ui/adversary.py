"""An adversary's parts of the sheet editor."""

from functools import partial

from PySide6.QtWidgets import QWidget

from weregild.core.state.scene import NO_ENCOUNTER
from weregild.games.tor.paper.card_text import FOE_FIGURES
from weregild.games.tor.rules import families
from weregild.games.tor.rules.character import TorCharacter
from weregild.games.tor.rules.commands.sheets import TakeHeroSheet
from weregild.games.tor.ui.tally_field import tally_field
from weregild.ui.sheets.editor import SheetEditor
from weregild.ui.sheets.layout import captioned, tile
from weregild.ui.theme import sized
from weregild.ui.widgets.basics import Button, Card, Label, column, holder, row
from weregild.ui.widgets.grid import Column

_ATTACKS = (
    Column("Attack", "name", "text", 24),
    Column("Dice", "dice", "number", 6),
    Column("Damage", "damage", "number", 8),
    Column("Injury", "injury", "number", 7),
    Column("Special damage: Pierce, Break Shield, Seize or any other", "special"),
    Column("Ranged", "ranged", "tick", 8),
)


class AdversaryParts:
    def __init__(self, editor: SheetEditor) -> None:
        self.fields = {
            field: editor.line(name, ("adversary", field), number=True, quiet=True)
            for field, (name, _) in FOE_FIGURES.items()
        }
        scores = row(
            *(
                tile(name, self.fields[field], Label(about, "muted", 0.85))
                for field, (name, about) in FOE_FIGURES.items()
            )
        )
        self.family = editor.line("Family", ("adversary", "family"))
        swaps = editor.tick("The Eye is its best face", ("adversary", "swaps_icons"))
        self._now = holder(
            row(
                captioned("Endurance now", tally_field(editor, "Endurance now", "endurance")),
                captioned("Points now", tally_field(editor, "Hate or Resolve now", "points")),
            )
        )
        self._now.setFixedWidth(sized(260))
        nature = row(
            captioned("Family", self.family),
            captioned(
                "Spends", editor.choice("Spends", ("adversary", "pool"), ("Hate", "Resolve"))
            ),
            column(editor.tick("Large", ("adversary", "large")), swaps, gap=2),
            None,
            self._now,
            gap=18,
            margin=11,
        )

        def convert() -> None:
            editor.tab_bar.setFocus()
            editor.session.do(TakeHeroSheet(who=editor.who), NO_ENCOUNTER)

        about = Label("With an adversary’s figures, a hero has no Skills, Hope or points.", "warn")
        giving = Button("Give a hero’s sheet", convert, look="link")
        self._unheroic = Card(row(6, about, giving, None, margin=3), "warn")
        self.top = holder(column(self._unheroic, scores, Card(nature)))
        self.attacks, attacks = editor.grid(
            "Attacks",
            ("adversary", "attacks"),
            _ATTACKS,
            ("Add an attack", partial(editor.add_blank, name="New attack")),
            numbered=True,
        )
        self.abilities = editor.trait_list("fell ability", made_up_with={"cost": 0}, first="fell")
        self._editor = editor
        self.inherit = Button("", self._inherit, look="link")
        self.tabs: dict[str, QWidget] = {
            "Attacks and abilities": holder(
                column(attacks, self.abilities, row(self.inherit, None), None)
            )
        }

    def _inherit(self) -> None:
        character = self._editor.character
        assert isinstance(character, TorCharacter)
        sheet = families.with_abilities(character.traits, character.sheet, [])
        traits = sheet.model_dump(mode="json")["traits"]
        self._editor.complaint.attempt(lambda: self._editor.set(("traits",), traits))

    def show_character(self, character: TorCharacter) -> None:
        self._now.setVisible(character.sheet.kind != "template")
        names = " and ".join(
            one.name for one in families.lacking(character.traits, character.sheet)
        )
        self.inherit.dress(f"Add its family’s {names}")
        self.inherit.setVisible(bool(names))
        self._unheroic.setVisible(character.sheet.kind == "hero")
        guess = families.guess(character.sheet)
        self.family.setPlaceholderText(f"{guess} (guessed)" if guess else "None")
