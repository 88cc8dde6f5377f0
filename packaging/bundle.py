"""Build this system's bundle in dist/, try it, and pack it. A broken bundle builds without a word, hence the trial."""

import platform
import shutil
import subprocess
import sys
import tarfile
import tempfile
from functools import partial
from pathlib import Path

from core.analysis.forecast.fast.built import COMPILED
from trial import ROOT, VERSION, require, try_out

HERE, DIST, BUILD = ROOT / "packaging", ROOT / "dist", ROOT / "build"
SYSTEM = {"win32": "windows", "darwin": "macos"}.get(sys.platform, sys.platform)


def build() -> Path:
    options: list[str | Path] = ["--noconfirm", "--clean", "--log-level=WARN", "--distpath", DIST, "--workpath", BUILD]
    done = subprocess.run([sys.executable, "-m", "PyInstaller", *options, HERE / "compline.spec"], cwd=ROOT)
    require(done.returncode == 0, "PyInstaller stopped")
    if SYSTEM == "macos":
        return DIST / "Compline.app"
    bundle, made = DIST / "compline", BUILD / "compline"
    shutil.copytree(made / "notices", bundle, dirs_exist_ok=True)
    shutil.copytree(HERE / SYSTEM, bundle, dirs_exist_ok=True)
    if SYSTEM == "linux":
        shutil.copytree(made / "icons", bundle / "icons", ignore=shutil.ignore_patterns("*.ico", "*.icns"))
    return bundle


def try_bundle(bundle: Path) -> None:
    """A copy, elsewhere, so that it can lean on nothing that lies beside it here."""
    attempt = partial(try_out, keep=BUILD / "trial.png", compiled=COMPILED)
    if not COMPILED:
        print("This checkout was set up with no C compiler, so the bundle's forecasts will be slower.")
    with tempfile.TemporaryDirectory(prefix="compline bundle ") as folder:
        copy = shutil.copytree(bundle, Path(folder, bundle.name), symlinks=True)
        if SYSTEM == "macos":
            attempt(copy / "Contents/MacOS/compline", copy / "Contents/Resources/resources")
        elif SYSTEM == "windows":
            attempt(copy / "compline-cli.exe", copy / "_internal/resources", copy / "Compline.exe")
        else:
            attempt(copy / "compline", copy / "_internal/resources")


def _unowned(member: tarfile.TarInfo) -> tarfile.TarInfo:
    member.uid, member.gid, member.uname, member.gname = 0, 0, "", ""
    return member


def pack(bundle: Path) -> Path:
    stem = DIST / f"compline-{VERSION}-{SYSTEM}-{platform.machine().lower()}"
    if SYSTEM == "windows":
        return Path(shutil.make_archive(str(stem), "zip", DIST, bundle.name))
    if SYSTEM == "macos":  # Python's zip would lose the links, and with them the signature
        subprocess.run(["ditto", "-c", "-k", "--keepParent", bundle, f"{stem}.zip"], check=True)
        return Path(f"{stem}.zip")
    with tarfile.open(f"{stem}.tar.gz", "w:gz", compresslevel=6) as archive:
        archive.add(bundle, bundle.name, filter=_unowned)
    return Path(f"{stem}.tar.gz")


def main() -> None:
    bundle = build()
    try_bundle(bundle)
    archive = pack(bundle)
    size = sum(file.lstat().st_size for file in bundle.rglob("*") if not file.is_dir())
    print(f"{bundle.relative_to(ROOT)} works: {size / 1e6:.0f} MB")
    print(f"{archive.relative_to(ROOT)}: {archive.stat().st_size / 1e6:.0f} MB")


if __name__ == "__main__":
    main()
