"""Where a frozen bundle starts."""

import multiprocessing
import os
import sys

from weregild.cli import main

# A Windows program with no console has no streams, unless they were redirected.
for stream in ("stdout", "stderr"):
    if getattr(sys, stream) is None:
        setattr(sys, stream, open(os.devnull, "w", encoding="utf-8"))  # noqa: PTH123, SIM115

# A forecast’s workers are this same program, started again.
multiprocessing.freeze_support()
sys.exit(main())
