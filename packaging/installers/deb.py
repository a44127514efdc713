"""The Debian package, and the same folder as a portable archive."""

import platform
import re
import shutil
from pathlib import Path
from string import Template

from rattler import Subdir

from installers import product
from installers.freeze import freeze, icon, small_enough
from installers.product import COMMAND, DIST, HERE, ICON, PACKAGING, SUFFIX, VERSION, WORK
from installers.shell import emptied, expect, need, run, say

_MACHINE = platform.machine()
_ARCHITECTURE = {"x86_64": "amd64", "aarch64": "arm64"}.get(_MACHINE, _MACHINE)
PACKAGE = DIST / f"{COMMAND}_{VERSION}_{_ARCHITECTURE}.deb"
ARCHIVE = DIST / f"{COMMAND}-{VERSION}-linux-{_MACHINE}.tar.xz"
OUTPUTS = (PACKAGE, ARCHIVE)
HOME = Path("opt") / COMMAND
_ALSO_NEEDED = ("libstdc++6", "libzstd1", "libwayland-client0", "libwayland-cursor0")
_QT = ("PySide6", "shiboken6")
MIME = f"application/x-{COMMAND}"


def _qt_packages() -> list[str]:
    return (PACKAGING / "qt-libraries.txt").read_text(encoding="utf-8").split()[1::2]


def build() -> tuple[Path, ...]:
    expect(platform.system() == "Linux", "to be on Linux, which alone can build this")
    need(strip="binutils", dpkg="dpkg", xz="xz-utils")
    # PyInstaller asks Qt itself where its plugins are.
    script = 'root=$1; source "$0"; venv=$2; install_qt_libraries'
    run("bash", "-c", script, PACKAGING / "setup.sh", product.ROOT, emptied(WORK / "stamps"))
    bundle = freeze(str(Subdir.current()))
    # Qt's libraries come stripped, and Python's do not.
    inside = bundle / "_internal"
    ours = (path for path in inside.rglob("*.so*") if path.relative_to(inside).parts[0] not in _QT)
    run("strip", "--strip-unneeded", *(path for path in ours if not path.is_symlink()))
    say("Packing.")
    stage = emptied(WORK / "deb")
    shutil.copytree(bundle, stage / HOME, symlinks=True)
    _dress(stage)
    run("chmod", "-R", "u+rwX,go=rX", stage)
    run("dpkg-deb", "--root-owner-group", "-Zxz", "--build", stage, PACKAGE)
    run("tar", "--owner=0", "--group=0", "-cJf", ARCHIVE, "-C", stage / HOME.parent, COMMAND)
    return tuple(map(small_enough, OUTPUTS))


def _least_glibc(folder: Path) -> str:
    files = [path for path in folder.rglob("*.so*") if path.is_file()] + [folder / COMMAND]
    versions = re.findall(r"GLIBC_2\.(\d+)", run("objdump", "-p", *files))
    return f"2.{max(map(int, versions))}"


def _dress(stage: Path) -> None:
    size = sum(path.lstat().st_size for path in stage.rglob("*")) // 1024
    depends = [f"libc6 (>= {_least_glibc(stage / HOME)})", *_ALSO_NEEDED, *_qt_packages()]
    fields = vars(product) | {
        "ARCHITECTURE": _ARCHITECTURE,
        "SIZE": size,
        "DEPENDS": ", ".join(depends),
        "MIME": MIME,
        "SUFFIX": SUFFIX,
    }
    share = stage / "usr" / "share"
    places = {
        "control": stage / "DEBIAN" / "control",
        "menu.desktop": share / "applications" / f"{COMMAND}.desktop",
        "mime.xml": share / "mime" / "packages" / f"{COMMAND}.xml",
    }
    for name, path in places.items():
        text = Template((HERE / "linux" / name).read_text(encoding="utf-8")).substitute(fields)
        _made(path).write_text(text, encoding="utf-8")
    icons = share / "icons" / "hicolor"
    shutil.copy(ICON, _made(icons / "scalable" / "apps" / ICON.name))
    icon(256).save(_made(icons / "256x256" / "apps" / f"{COMMAND}.png"))
    _made(stage / "usr" / "bin" / COMMAND).symlink_to("/" / HOME / COMMAND)
    resources = stage / HOME / "_internal" / f"{COMMAND}_resources"
    notices = (resources / name for name in ("NOTICE.md", "LICENCES.txt"))
    _made(share / "doc" / COMMAND / "copyright").write_bytes(
        b"\n\n".join(map(Path.read_bytes, notices))
    )


def _made(path: Path) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    return path
