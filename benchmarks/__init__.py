"""Measurements, each printed beside its target. Run one with `python -m benchmarks.NAME`."""

import os

# As in the game, and so that "one core" means one.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
