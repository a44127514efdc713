# The one PyInstaller spec for all three systems. It runs in build/installers/PLATFORM.
import re
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files

sys.path.insert(0, str(Path(SPECPATH).parents[2] / "packaging"))
from installers import product

WINDOWS, MAC = sys.platform == "win32", sys.platform == "darwin"
source = product.ROOT / "desktop"
# Games and migrations are imported by name, where PyInstaller cannot see it.
modules = [
    ".".join(path.relative_to(source).with_suffix("").parts).removesuffix(".__init__")
    for path in (source / product.COMMAND).rglob("*.py")
]
resources = f"{product.COMMAND}_resources"
analysis = Analysis(
    [str(product.HERE / "launch.py")],
    hiddenimports=[*modules, resources, "PySide6.QtSvg"],
    datas=[
        *collect_data_files(resources),
        *collect_data_files(f"{product.COMMAND}.store.migrations", include_py_files=True),
        ("LICENCES.txt", resources),
    ],
    # The program opens no connection, and has no use for the rest.
    excludes=[
        *("ssl", "_ssl", "_hashlib", "PySide6.QtNetwork", "tkinter", "readline", "curses"),
        *("lzma", "_lzma", "bz2", "_bz2", "setuptools", "pkg_resources", "pydoc", "unittest"),
    ],
)

# Plugins load only when used, so those that stay are named and nothing is left to chance.
PLUGINS = re.compile(
    r"platforms/(lib)?q(xcb|wayland|offscreen|windows|cocoa)\.|(imageformats|iconengines)/(lib)?qsvg"
    r"|imageformats/(lib)?q(jpeg|webp|gif)\."
    r"|platforminputcontexts/lib(compose|ibus)|platformthemes/libqxdg|printsupport/"
    r"|wayland-(shell-integration/libxdg|decoration-client/)"
)
# Only dropped plugins need the first of these. The system has its own C++ and GCC runtimes.
UNUSED = re.compile(
    r"Qt6?(Network|Pdf|Qml|Quick|VirtualKeyboard|EglFS|EglFs|OpenGL|WlShell)|opengl32sw"
    r"|/translations/|^lib(stdc\+\+|gcc_s|zstd|lzma|bz2)\.|^(api-ms-win-|ucrtbase)"
)


def wanted(entry):
    name = entry[0].replace("\\", "/")
    if "/plugins/" in name and "PySide6" in name:
        return bool(PLUGINS.search(name))
    return not UNUSED.search(name)


if not (WINDOWS or MAC):
    # Python needs its own build of any library that Qt led PyInstaller to find in the system.
    own = Path(sys.prefix) / "lib"
    analysis.binaries = [
        (name, str(own / name) if (own / name).exists() else path, kind)
        for name, path, kind in analysis.binaries
    ]
    analysis.exclude_system_libraries()
binaries, datas = ([e for e in toc if wanted(e)] for toc in (analysis.binaries, analysis.datas))
archive = PYZ(analysis.pure)
details = None
if WINDOWS:
    from PyInstaller.utils.win32 import versioninfo as info

    numbers = tuple(map(int, (*product.VERSION.split("."), 0)))[:4]
    strings = {
        "FileDescription": product.NAME,
        "ProductName": product.NAME,
        "FileVersion": product.VERSION,
        "ProductVersion": product.VERSION,
    }
    table = info.StringTable("040904B0", [info.StringStruct(*pair) for pair in strings.items()])
    language = info.VarFileInfo([info.VarStruct("Translation", [0x409, 1200])])
    details = info.VSVersionInfo(
        info.FixedFileInfo(filevers=numbers, prodvers=numbers),
        [info.StringFileInfo([table]), language],
    )


def executable(name, console):
    return EXE(
        archive,
        analysis.scripts,
        # Names in any script must survive a pipe, whatever the system's code page.
        [("X utf8", None, "OPTION")],
        exclude_binaries=True,
        name=name,
        console=console,
        upx=False,
        icon="icon.ico" if WINDOWS else None,
        version=details,
    )


programs = [executable(product.COMMAND, console=not MAC)]
if WINDOWS:
    programs.append(executable(product.WINDOWED, console=False))
folder = COLLECT(*programs, binaries, datas, name=product.COMMAND, upx=False)

if MAC:
    identifier = f"app.{product.COMMAND}.{product.NAME}"
    campaign = f"app.{product.COMMAND}.campaign"
    BUNDLE(
        folder,
        name=f"{product.NAME}.app",
        icon="icon.icns",
        bundle_identifier=identifier,
        version=product.VERSION,
        info_plist={
            "LSMinimumSystemVersion": product.LEAST_MACOS,
            "NSHighResolutionCapable": True,
            "CFBundleDocumentTypes": [
                {
                    "CFBundleTypeName": f"{product.NAME} campaign",
                    "CFBundleTypeRole": "Editor",
                    "LSHandlerRank": "Owner",
                    "LSItemContentTypes": [campaign],
                }
            ],
            "UTExportedTypeDeclarations": [
                {
                    "UTTypeIdentifier": campaign,
                    "UTTypeDescription": f"{product.NAME} campaign",
                    "UTTypeConformsTo": ["public.data"],
                    "UTTypeTagSpecification": {"public.filename-extension": [product.COMMAND]},
                }
            ],
        },
    )
