"""Colours and fonts, dark and light."""

from functools import cache
from importlib.resources import files
from pathlib import Path
from string import Template

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication

from weregild.core.resources import read_text, read_toml

ICONS = Path(str(files("weregild_resources").joinpath("icons")))
_SMALLEST_POINTS = 10
_colours: dict[str, QColor] = {}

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


def apply(app: QApplication, choice: str) -> bool:
    """Applies "dark", "light" or "system", and says whether the colours changed."""
    if choice not in ("dark", "light"):
        light = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Light
        choice = "light" if light else "dark"
    names: dict[str, str] = read_toml("themes/colours.toml")[choice]
    colours = {name: QColor(value) for name, value in names.items()}
    if colours == _colours:
        return False
    if not _colours:
        app.setStyle("Fusion")
        base = app.font()
        base.setPointSizeF(max(base.pointSizeF(), _SMALLEST_POINTS))
        app.setFont(base)
    _colours.update(colours)
    palette = QPalette(colour("card"), colour("window"))
    for name, roles in _ROLES.items():
        for role in roles:
            palette.setColor(role, colour(name))
    app.setPalette(palette)
    sheet = Template(read_text("themes/controls.qss"))
    app.setStyleSheet(sheet.substitute(names, icons=ICONS.as_posix()))
    return True


@cache
def font(scale: float = 1, *, bold: bool = False, serif: bool = False) -> QFont:
    made = QFont(QApplication.font())
    made.setPointSizeF(made.pointSizeF() * scale)
    made.setBold(bold)
    if serif:
        made.setStyleHint(QFont.StyleHint.Serif)
        made.setFamilies(["Georgia", "Palatino", "Noto Serif", "DejaVu Serif", "serif"])
    return made
