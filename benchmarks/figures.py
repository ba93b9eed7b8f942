"""Timing and printing, for all the benchmarks."""

import time
from collections.abc import Callable, Iterable

import numpy as np


def show(what: str, figure: str, target: str = "") -> None:
    print(f"{what:<57} {figure:<33} {target and 'target: '}{target}", flush=True)


def milliseconds[Item](work: Callable[[Item], object], items: Iterable[Item]) -> list[float]:
    times = []
    for item in items:
        start = time.perf_counter()
        work(item)
        times.append(1000 * (time.perf_counter() - start))
    return times


def spread(times: list[float]) -> str:
    return "{:.1f} / {:.1f} / {:.1f} ms".format(*np.percentile(times, (50, 99, 100)))
