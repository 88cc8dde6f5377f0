"""The licences of all that is in the bundle. A file whose licence cannot be found stops the build."""

import platform
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable
from importlib.metadata import Distribution, distribution, distributions, version
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import qVersion

from trial import ROOT, VERSION

# The texts that Qt's wheels do not carry.
TEXTS = ROOT / "packaging" / "licences"
_LICENCE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)


class Part(NamedTuple):
    name: str
    version: str
    # By their names in the part's folder.
    texts: dict[str, Path]


def _package(package: Distribution) -> Part:
    texts = {
        "/".join(file.parts[1:]).removeprefix("licenses/"): Path(str(file.locate()))
        for file in package.files or ()
        if file.parts[0].endswith(".dist-info") and _LICENCE.search("/".join(file.parts[1:]))
    }
    if package.name.lower().startswith(("pyside6", "shiboken6")):
        texts |= {name: TEXTS / name for name in ("LGPL-3.0.txt", "GPL-3.0.txt")}
    return Part(package.name, package.version, texts)


def _python() -> Part:
    places = (Path(sysconfig.get_path("stdlib"), "LICENSE.txt"), Path(sys.base_prefix, "LICENSE.txt"))
    return Part("Python", platform.python_version(), {file.name: file for file in places if file.is_file()})


def _dpkg(*words: str) -> str:
    return subprocess.run(["dpkg-query", *words], capture_output=True, text=True).stdout


def _system_library(file: Path) -> Part | None:
    if shutil.which("dpkg-query"):
        # With /usr merged, dpkg knows a file by only one of its two names.
        if not (owner := _dpkg("-S", str(file), str(file).removeprefix("/usr")).partition(": ")[0]):
            return None
        name = owner.partition(":")[0]
        texts = {"copyright": (terms := Path("/usr/share/doc", name, "copyright"))}
        if terms.is_file():
            cited = re.findall(r"/usr/share/common-licenses/[\w.-]*\w", terms.read_text(encoding="utf-8"))
            texts |= {text.name: text for text in map(Path, cited) if text.is_file()}
        return Part(name, _dpkg("-W", "-f", "${Version}", owner), texts)
    if "Cellar" in file.parts:  # Homebrew: Cellar/NAME/VERSION
        keg = Path(*file.parts[: file.parts.index("Cellar") + 3])
        return Part(keg.parent.name, keg.name, {one.name: one for one in keg.iterdir() if _LICENCE.match(one.name)})
    return None


def parts_of(sources: Iterable[Path]) -> list[Part]:
    """Whose each file is: a package's, Compline's, the system's or Python's."""
    owners: dict[Path, str] = {}
    for package in distributions():
        home, owner = Path(str(package.locate_file(""))).resolve(), package.name
        owners |= {home / file: owner for file in package.files or ()}
    packages, parts, unknown = set[str](), [_python()], []
    environment, python = Path(sys.prefix).resolve(), Path(sys.base_prefix).resolve()
    for source in sorted({source.resolve() for source in sources}):
        if source.name.startswith("libicu") and source in owners:
            parts.append(Part("ICU", source.name.partition(".so.")[2], {"LICENSE": TEXTS / "ICU.txt"}))
        elif source in owners:
            packages.add(owners[source])
        elif source.is_relative_to(environment):
            unknown.append(source)
        elif source.is_relative_to(ROOT) or (source.suffix == ".py" and source.is_relative_to(python)):
            continue
        elif part := _system_library(source):
            parts.append(part)
        elif not source.is_relative_to(python):
            unknown.append(source)
    if unknown:
        sys.exit(f"No licence is known for: {', '.join(map(str, unknown))}")
    parts += [_package(distribution(name)) for name in packages - {"compline"}]
    return sorted({part.name: part for part in parts}.values(), key=lambda part: part.name.lower())


def write(parts: list[Part], folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    for part in parts:
        if not part.texts or not all(text.is_file() and text.stat().st_size for text in part.texts.values()):
            sys.exit(f"The licence of {part.name} {part.version} is missing.")
        for name, text in part.texts.items():
            copy = folder / "licences" / part.name / name
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(text, copy)
    shutil.copyfile(ROOT / "LICENSE", folder / "LICENSE.txt")
    notice = (TEXTS / "NOTICE.in").read_text(encoding="utf-8")
    notice = notice.format(
        version=VERSION,
        qt=qVersion(),
        series=qVersion().rpartition(".")[0],
        pyside=version("PySide6-Essentials"),
        parts="\n".join(f"    {part.name} {part.version}" for part in parts),
    )
    (folder / "NOTICE.txt").write_text(notice, encoding="utf-8")
