"""Where the bundle starts. It stands in for Python too, when the window starts its odds worker."""

import os
import sys

WORKER = ["-P", "-m", "core.analysis.worker"]


def main() -> int:
    # A Windows program without a console has none of these, unless its parent gave it pipes.
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, "w", encoding="utf-8"))  # noqa: PTH123, SIM115
    if sys.argv[1:] == WORKER:
        from core.analysis import worker

        worker.main()
        return 0
    from compline import cli

    return cli.main()


if __name__ == "__main__":
    sys.exit(main())
