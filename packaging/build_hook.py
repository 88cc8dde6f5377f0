"""Compiles the forecast's loop with Cython whenever Compline is built. Without a C compiler it is left as Python."""

import shutil
import sys
import tempfile
from pathlib import Path
from typing import Any

from Cython.Build import cythonize
from hatchling.builders.hooks.plugin.interface import BuildHookInterface
from setuptools import Distribution, Extension

# The annotations are for mypy; the C types are in the .pxd files.
DIRECTIVES = {"language_level": 3, "annotation_typing": False, "infer_types": True}
# The tests run the same source as plain Python, which checks every index.
DIRECTIVES |= {"initializedcheck": False, "boundscheck": False, "wraparound": False, "cdivision": True}


def compiled(root: Path, work: Path) -> dict[Path, Path]:
    """Each module that has a .pxd beside it: its place in the package, and the library that was built for it."""
    sources = [path.relative_to(root).with_suffix(".py") for path in sorted((root / "core").rglob("*.pxd"))]
    flags = [] if sys.platform == "win32" else ["-O3", "-g0"]
    modules = [Extension(".".join(one.with_suffix("").parts), [str(one)], extra_compile_args=flags) for one in sources]
    extensions = cythonize(modules, build_dir=str(work / "c"), compiler_directives=DIRECTIVES, quiet=True)
    command: Any = Distribution({"ext_modules": extensions}).get_command_obj("build_ext")
    command.build_lib, command.build_temp, command.parallel = str(work / "lib"), str(work / "temp"), True
    command.ensure_finalized()
    command.run()
    return {Path(one).relative_to(work / "lib"): Path(one) for one in command.get_outputs()}


class CompileTheLoop(BuildHookInterface):  # type: ignore[misc]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        root, self._work = Path(self.root), Path(tempfile.mkdtemp())
        if version == "editable":  # an older build would be imported in place of the source
            for stale in (*(root / "core").rglob("*.so"), *(root / "core").rglob("*.pyd")):
                stale.unlink()
        try:
            libraries = compiled(root, self._work)
        except Exception as error:  # each platform has its own way to lack a compiler
            self.app.display_warning(f"The forecast's loop was not compiled, so forecasts will be slower: {error}")
            return
        for place, library in libraries.items():
            if version == "editable":
                shutil.copy(library, root / place)
            else:
                build_data["force_include"][str(library)] = place.as_posix()
        if version != "editable":
            build_data |= {"pure_python": False, "infer_tag": True}

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        shutil.rmtree(self._work, ignore_errors=True)
