"""The Mac application, in a disk image."""

import platform
from pathlib import Path

from rattler import Subdir

from installers.freeze import freeze
from installers.product import DIST, NAME, VERSION, WORK
from installers.shell import Failure, emptied, run, say

IMAGE = DIST / f"{NAME}-{VERSION}-{platform.machine()}.dmg"
OUTPUTS = (IMAGE,)
APP = f"{NAME}.app"


def build() -> tuple[Path, ...]:
    if platform.system() != "Darwin":
        raise Failure("Only a Mac can build this. The release workflow does so on one.")
    bundle = freeze(str(Subdir.current()))
    say("Packing.")
    stage = emptied(WORK / "dmg")
    # ditto keeps the links and attributes that the signature covers.
    run("ditto", bundle.with_name(APP), stage / APP)
    (stage / "Applications").symlink_to("/Applications")
    run("hdiutil", "create", "-volname", NAME, "-srcfolder", stage, "-format", "ULMO", "-ov", IMAGE)
    return OUTPUTS
