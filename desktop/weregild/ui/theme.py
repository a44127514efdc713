"""Colours and fonts, dark and light."""

from functools import cache
from importlib.resources import files
from pathlib import Path
from string import Template

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication

from weregild.core.resources import read_text, read_toml

ICONS = Path(str(files("weregild_resources").joinpath("icons")))
_SMALLEST_POINTS = 10
_colours: dict[str, QColor] = {}
# In hundredths of the usual size.
_text_size = 100

_Role = QPalette.ColorRole
_ROLES = {
    "window": (_Role.Window,),
    "plain": (_Role.WindowText, _Role.Text, _Role.ButtonText, _Role.ToolTipText),
    "field": (_Role.Base,),
    "card": (_Role.Button, _Role.AlternateBase, _Role.ToolTipBase),
    "muted": (_Role.PlaceholderText,),
    "accent": (_Role.Highlight, _Role.Link, _Role.Accent),
    "on_accent": (_Role.HighlightedText,),
    "edge": (_Role.Dark, _Role.Mid),
}


def colour(name: str) -> QColor:
    return _colours[name]


def sized(pixels: int) -> int:
    """A length that was chosen for text of the usual size."""
    return pixels * _text_size // 100


def apply(app: QApplication, choice: str, text_size: int = 100) -> bool:
    """Applies "dark", "light" or "system" and a text size, and says whether either changed."""
    global _text_size
    if choice not in ("dark", "light"):
        light = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Light
        choice = "light" if light else "dark"
    names: dict[str, str] = read_toml("themes/colours.toml")[choice]
    colours = {name: QColor(value) for name, value in names.items()}
    if (colours, text_size) == (_colours, _text_size):
        return False
    if not _colours:
        app.setStyle("Fusion")
    _colours.update(colours)
    _text_size = text_size
    # Widgets that a style sheet has dressed would keep their old font.
    app.setStyleSheet("")
    app.setFont(font())
    palette = QPalette(colour("card"), colour("window"))
    for name, roles in _ROLES.items():
        for role in roles:
            palette.setColor(role, colour(name))
    app.setPalette(palette)
    sheet = Template(read_text("themes/controls.qss"))
    app.setStyleSheet(
        sheet.substitute(
            names,
            icons=ICONS.as_posix(),
            small=small_points(),
            usual=font().pointSizeF(),
            tick=sized(14),
        )
    )
    return True


def small_points() -> int:
    """The size of a table's headings."""
    return round(font(0.8).pointSizeF())


def font(scale: float = 1, *, bold: bool = False, serif: bool = False) -> QFont:
    return _font(scale * _text_size / 100, bold, serif)


def metrics(scale: float = 1, *, bold: bool = False) -> QFontMetrics:
    return _metrics(scale * _text_size / 100, bold)


@cache
def _system_font() -> QFont:
    return QApplication.font()


@cache
def _metrics(scale: float, bold: bool) -> QFontMetrics:
    return QFontMetrics(_font(scale, bold, False))


@cache
def _font(scale: float, bold: bool, serif: bool) -> QFont:
    made = QFont(_system_font())
    made.setPointSizeF(max(made.pointSizeF(), _SMALLEST_POINTS) * scale)
    made.setBold(bold)
    if serif:
        made.setStyleHint(QFont.StyleHint.Serif)
        made.setFamilies(["Georgia", "Palatino", "Noto Serif", "DejaVu Serif", "serif"])
    return made
