# ruff: noqa: F821 (PyInstaller provides the names)
# Built by bundle.py, which also tries the result.
import sys
from pathlib import Path

import PyInstaller
from PyInstaller.utils.hooks import copy_metadata

sys.path.insert(0, SPECPATH)
import contents
import icons
import notices
from trial import VERSION

work = Path(workpath)
icons.write(work / "icons")

found = Analysis(
    ["launcher.py"],
    pathex=[str(contents.ROOT)],
    hiddenimports=[*contents.own_modules(), *(f"PySide6.Qt{name}" for name in contents.QT_MODULES)],
    datas=[*contents.own_data(), *copy_metadata("compline")],
    excludes=contents.EXCLUDED,
)
files = contents.pruned([*found.binaries, *found.datas])
# A link has no source of its own, and nor has a namespace package.
sources = [source for _, source, kind in (*files, *found.pure, *found.scripts) if kind != "SYMLINK" and source != "-"]
sources.append(PyInstaller.__file__)  # its bootloader is the program itself
notices.write(notices.parts_of(map(Path, sources)), work / "notices")

code = PYZ(found.pure)


def program(name, console, icon=None):
    return EXE(code, found.scripts, exclude_binaries=True, name=name, console=console, icon=icon, upx=False)


if sys.platform == "win32":
    # A Windows program either always has a console or never has one.
    icon = str(work / "icons" / "compline.ico")
    programs = [program("Compline", False, icon), program("compline-cli", True, icon)]
else:
    programs = [program("compline", console=sys.platform != "darwin")]

if sys.platform == "darwin":
    # Inside the app before it is signed, so that they go wherever it is dragged.
    files += Tree(str(work / "notices"))

folder = COLLECT(*programs, files, name="compline", upx=False)

if sys.platform == "darwin":
    campaign = "app.compline.campaign"
    BUNDLE(
        folder,
        name="Compline.app",
        icon=str(work / "icons" / "compline.icns"),
        bundle_identifier="app.compline",
        version=VERSION,
        info_plist={
            "LSApplicationCategoryType": "public.app-category.role-playing-games",
            "NSPrincipalClass": "NSApplication",
            "CFBundleDocumentTypes": [
                {
                    "CFBundleTypeName": "Compline campaign",
                    "CFBundleTypeRole": "Editor",
                    "CFBundleTypeIconFile": "compline.icns",
                    "LSHandlerRank": "Owner",
                    "LSItemContentTypes": [campaign],
                }
            ],
            "UTExportedTypeDeclarations": [
                {
                    "UTTypeIdentifier": campaign,
                    "UTTypeDescription": "Compline campaign",
                    "UTTypeConformsTo": ["public.data", "public.database"],
                    "UTTypeTagSpecification": {
                        "public.filename-extension": ["compline"],
                        "public.mime-type": ["application/x-compline"],
                    },
                }
            ],
        },
    )
