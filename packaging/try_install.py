"""Build the wheel, install it outside the checkout, and try it."""

import argparse
import os
import shutil
import sys
import tempfile
from pathlib import Path

from trial import ROOT, run, try_out

_BIN = "Scripts" if sys.platform == "win32" else "bin"


def with_uv(source: str, place: Path, *options: str | Path) -> tuple[Path, Path]:
    folders = {"UV_TOOL_DIR": str(place / "tools"), "UV_TOOL_BIN_DIR": str(place / "bin")}
    run("uv", "tool", "install", "--python", sys.executable, *options, source, cwd=place, env=folders)
    return place / "tools" / "compline", place / "bin"


def with_pip(source: str, place: Path, *options: str | Path) -> tuple[Path, Path]:
    venv = place / "venv"
    run(sys.executable, "-m", "venv", venv, cwd=place)
    run(venv / _BIN / "python", "-m", "pip", "install", *options, source, cwd=place)
    return venv, venv / _BIN


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--every-way",
        action="store_true",
        help="uv and pip, each from the wheel and from the last commit's git URL, with the newest dependencies",
    )
    every_way = parser.parse_args().every_way
    with tempfile.TemporaryDirectory(prefix="compline-install-") as folder:
        scratch = Path(folder)
        run("uv", "build", "--out-dir", scratch, cwd=ROOT)  # by way of the sdist, which proves that too
        sources = {"the wheel": str(next(scratch.glob("*.whl")))}
        installers = {"uv tool install": with_uv}
        options: list[str | Path] = []
        if every_way:
            sources["the git URL"] = f"git+{ROOT.as_uri()}@{run('git', 'rev-parse', 'HEAD', cwd=ROOT).strip()}"
            installers["pip install"] = with_pip
        else:  # someone else's release must not fail an unrelated change
            options = ["-c", locked := scratch / "locked.txt"]
            run("uv", "export", "--frozen", "--no-dev", "--no-hashes", "--no-emit-project", "-o", locked, cwd=ROOT)
        for origin, source in sources.items():
            for way, install in installers.items():
                place = Path(tempfile.mkdtemp(dir=scratch))
                environment, programs = install(source, place, *options)
                try_out(programs / "compline", next(environment.rglob("site-packages")) / "resources")
                print(f"{way} from {origin}: works", flush=True)
                shutil.rmtree(place)
        if every_way and sys.platform != "win32":
            os.environ["CC"] = "false"
            place = Path(tempfile.mkdtemp(dir=scratch))
            environment, programs = with_uv(str(next(scratch.glob("*.tar.gz"))), place, "--no-cache")
            try_out(programs / "compline", next(environment.rglob("site-packages")) / "resources", compiled=False)
            print("uv tool install from the sdist, with no C compiler: works")


if __name__ == "__main__":
    main()
