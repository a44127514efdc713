"""A clean Debian system in a folder, to install into."""

import os
import shutil
from pathlib import Path

from installers.product import WORK
from installers.shell import emptied, expect, need, run, say

# Mounts made in the new namespace vanish with it, so the folder is always safe to delete.
_ENTER = (
    'mount -t proc proc "$0/proc" && mount --rbind /dev "$0/dev" && exec chroot "$0" env -i '
    'PATH=/usr/sbin:/usr/bin HOME=/root LANG=C.UTF-8 DEBIAN_FRONTEND=noninteractive "$@"'
)


def _mirror() -> list[str]:
    """This machine's own Debian mirror if it has one, and otherwise debootstrap's."""
    fields = "$(ORIGIN) $(LABEL) $(REPO_URI)"
    known = map(str.split, run("apt-get", "indextargets", "--format", fields).splitlines())
    return [words[2] for words in known if words[:2] == ["Debian", "Debian"]][:1]


class Root:
    def __init__(self, release: str) -> None:
        expect(os.geteuid() == 0, "to be run as root, since it makes a chroot")
        need(debootstrap="debootstrap debian-archive-keyring")
        say(f"Making a clean Debian {release}.")
        self.path = emptied(WORK / f"debian-{release}")
        self.enter = ("unshare", "--mount", "sh", "-c", _ENTER, self.path)
        if not _mirror():
            run("apt-get", "update")
        run("debootstrap", "--variant=minbase", release, self.path, *_mirror())

    def run(self, *command: object) -> str:
        return run(*self.enter, *command)

    def install(self, *packages: object) -> None:
        self.run("apt-get", "install", "-y", "--no-install-recommends", *packages)

    def take(self, file: Path) -> Path:
        """Copies the file in, and returns where it is as seen from inside."""
        shutil.copy(file, self.path / "tmp")
        return Path("/tmp") / file.name

    def remove(self) -> None:
        shutil.rmtree(self.path)
