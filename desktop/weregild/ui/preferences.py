"""What is remembered between launches, apart from the campaigns themselves."""

from pathlib import Path

from platformdirs import user_config_path
from PySide6.QtCore import QSettings

_RECENT = 8


class Preferences:
    def __init__(self) -> None:
        path = user_config_path("weregild", appauthor=False) / "settings.ini"
        self._settings = QSettings(str(path), QSettings.Format.IniFormat)

    def get(self, name: str, default: str = "") -> str:
        value = self._settings.value(name)
        return value if isinstance(value, str) else default

    def set(self, name: str, value: str) -> None:
        self._settings.setValue(name, value)
        self._settings.sync()

    def _paths(self, name: str) -> list[Path]:
        """Leaves out whatever damage has made of a path."""
        paths = (Path(line) for line in self.get(name).split("\n") if "\0" not in line)
        return [path for path in paths if path.is_absolute()]

    @property
    def recent(self) -> list[Path]:
        return self._paths("recent")

    @property
    def last(self) -> Path | None:
        """The campaign that the next launch goes straight back to."""
        return next(iter(self._paths("last")), None)

    def forget(self, path: Path) -> None:
        self.set("recent", "\n".join(str(other) for other in self.recent if other != path))
        if self.last == path:
            self.set("last", "")

    def remember(self, path: Path) -> None:
        if self.last == path and self.recent[:1] == [path]:  # Spares launch a wait for the disk.
            return
        paths = list(dict.fromkeys((path, *self.recent)))[:_RECENT]
        self._settings.setValue("last", str(path))
        self.set("recent", "\n".join(map(str, paths)))
