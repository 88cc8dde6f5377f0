"""Where the bundle starts. It stands in for Python too, when the window starts a process of its own."""

import os
import sys
from importlib import import_module

HELPERS = ["core.analysis.worker", "core.prep.reader", "core.prep.sample"]


def main() -> int:
    # A Windows program without a console has none of these, unless its parent gave it pipes.
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, "w", encoding="utf-8"))  # noqa: PTH123, SIM115
    if any(sys.argv[1:4] == ["-P", "-m", name] for name in HELPERS):
        import_module(sys.argv[3]).main()
        return 0
    from compline import cli

    return cli.main()


if __name__ == "__main__":
    sys.exit(main())
