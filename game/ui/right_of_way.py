"""Frames have right of way over the threads that grow and paint.

NumPy lets go of the interpreter and takes it back so often that a busy thread can starve a frame for 50 ms,
whatever the switch interval. So a worker checks at each Python call whether a frame is due, and if so stands aside.
"""

import contextlib
import math
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

NOTICE = 0.001
LONGEST_WAIT = 0.02
"""A frame that takes longer may be waiting for the worker itself."""


class RightOfWay:
    def __init__(self) -> None:
        self._due = math.inf

    def worker(self, name: str) -> ThreadPoolExecutor:
        return ThreadPoolExecutor(1, name, initializer=sys.settrace, initargs=(self._stand_aside,))

    @contextlib.contextmanager
    def frame(self, pace: float) -> Iterator[None]:
        """`pace` is the time from the start of this frame to the start of the next."""
        began = self._due = time.perf_counter()
        try:
            yield
        finally:
            # A machine too slow to leave a gap between frames must still get its levels.
            self._due = max(began + pace - NOTICE, time.perf_counter() + 2 * NOTICE)

    def _stand_aside(self, *_call: object) -> None:
        while 0 <= time.perf_counter() - self._due < LONGEST_WAIT:
            time.sleep(NOTICE / 2)
