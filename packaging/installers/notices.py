"""The licence texts that go into every bundle, gathered from the packages that they cover."""

import json
import re
from collections.abc import Iterable
from pathlib import Path

from installers import conda
from installers.product import HERE, NAME
from installers.shell import expect

_LICENCE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
# The first two are covered with Qt, and the last is not bundled.
_COVERED = ("pyside6-essentials", "shiboken6", "setuptools")
# Qt's wheels hold no licence text, so each comes from a conda-forge package under that licence.
_TEXTS = {
    "Qt and PySide6: the GNU Lesser General Public License, version 3": "pyside6",
    "The GNU General Public License, version 3, which the Lesser one builds on": "readline",
    "Python": "python",
    "Expat, used by Python": "libexpat",
    "libffi, used by Python": "libffi",
    "libuuid, used by Python": "libuuid",
    "zlib, used by Python and Qt": "libzlib",
    "ICU, used by Qt": "icu",
    "double-conversion, used by Qt": "double-conversion",
    "FreeType, used by Qt": "freetype",
    "HarfBuzz, used by Qt": "harfbuzz",
    "libpng, used by Qt": "libpng",
    "PCRE2, used by Qt": "pcre2",
}
_QT = """\
{name} uses Qt {version} and PySide6 {version}, copyright The Qt Company Ltd. and
other contributors, unchanged and under the GNU Lesser General Public License,
version 3. Their libraries are separate files in the PySide6 and shiboken6
folders, and you may replace them with builds of your own. Their source is at
https://download.qt.io/official_releases/ under qt and QtForPython. The notices
of the other code that is built into Qt are below.

Parts of this software are copyright The FreeType Project (freetype.org).
SQLite is in the public domain."""


def licences(site: Path, pins: Path) -> str:
    """For those of the pinned requirements that are installed in `site`."""
    # Each folder is named NAME-VERSION.dist-info.
    folders = {path.stem.lower().replace("_", "-"): path for path in site.glob("*.dist-info")}
    pinned = dict(re.findall(r"^([\w-]+)==(\S+)", pins.read_text(encoding="utf-8"), re.MULTILINE))
    qt = pinned["pyside6-essentials"]
    parts = [_QT.format(name=NAME, version=qt)]
    for title, package in _TEXTS.items():
        parts.append(_section(title, (conda.unpacked(package) / "info" / "licenses").rglob("*")))
    # Named for its series, so that a newer Qt cannot go out with an older one's notices.
    inside = HERE / f"qt-{qt.rpartition('.')[0]}-notices.txt"
    parts.append(_section(f"Other code that is built into Qt {qt}", [inside]))
    for name, version in pinned.items():
        if name not in _COVERED and (folder := folders.get(f"{name}-{version}")):
            files = (path for path in folder.rglob("*") if _LICENCE.match(path.name))
            parts.append(_section(f"{name} {version}", files))
            parts += [_built_in(name, bill) for bill in folder.glob("sboms/*.cyclonedx.json")]
    return "\n\n\n".join(parts) + "\n"


def _built_in(package: str, bill: Path) -> str:
    """A wheel that is written in Rust names its crates, but holds only its own licence text."""
    title = f"Other code that is built into {package}"
    lines = [title, "=" * len(title), ""]
    for part in json.loads(bill.read_text(encoding="utf-8")).get("components", ()):
        if part.get("scope") != "excluded":
            terms = ", ".join(each.get("expression", "") for each in part.get("licenses", ()))
            author = f", by {part['author']}" if part.get("author") else ""
            lines.append(f"{part['name']} {part['version']}{author}: {terms}")
    return "\n".join(lines)


def _section(title: str, paths: Iterable[Path]) -> str:
    files = sorted(path for path in paths if path.is_file())
    expect(files, f"a licence text for {title}")
    texts = (path.read_text(encoding="utf-8", errors="replace").strip("\n") for path in files)
    return "\n\n".join((f"{title}\n{'=' * len(title)}", *texts))
