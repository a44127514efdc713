"""conda-forge, the one source that has the same Python for all three systems."""

import asyncio
from pathlib import Path

from rattler import Client, Gateway, Subdir, VirtualPackage, install, solve
from rattler.package_streaming import download_and_extract

from installers.product import PYTHON, WORK

_CHANNELS = ["conda-forge"]


def install_python(prefix: Path, platform: str) -> None:
    async def work() -> None:
        native = platform == str(Subdir.current())
        records = await solve(
            _CHANNELS,
            [f"python={PYTHON}"],
            platforms=[platform, "noarch"],
            virtual_packages=VirtualPackage.detect() if native else None,
        )
        await install(records, prefix, platform=Subdir(platform), show_progress=False)

    asyncio.run(work())


def unpacked(name: str, platform: str = "linux-64") -> Path:
    """The newest package of this name, alone."""
    folder = WORK / "conda" / platform / name

    async def work() -> None:
        found = await Gateway().query(_CHANNELS, [platform], [name], recursive=False)
        newest = max((r for records in found for r in records), key=lambda r: r.version)
        await download_and_extract(Client(), newest.url, folder, newest.sha256)
        (folder / "unpacked").touch()

    if not (folder / "unpacked").exists():
        asyncio.run(work())
    return folder
