"""Growing many levels in order, on other cores if there are any to spare."""

import atexit
import dataclasses
import functools
import gc
import itertools
import os
import signal
from collections import deque
from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future
from typing import Any

lazy from joblib.externals.loky import ProcessPoolExecutor

from game.base.errors import BadInput
from game.formats.model_file import Model
from game.nursery.recipe import Recipe
from game.nursery.registry import generator_named
from game.nursery.warming import warm_generator
from game.workshop.ranges.points import Point, grow_point

IDLE_SECONDS = 120
"""After which a process leaves, as it also does if the game is killed."""
AHEAD = 4
"""Levels asked for in advance, for each process. One slow level then keeps no core idle."""


def grow_points(recipes: Iterable[Recipe], jobs: int = 1) -> Generator[Point]:
    """The same points whatever `jobs` is. The recipes share one generator. Closing it gives up what is not begun."""
    waiting = iter(recipes)
    if jobs == 1:
        yield from map(grow_point, waiting)
        return
    if not (first := next(waiting, None)):
        return
    try:
        yield from _grow_elsewhere(first, waiting, jobs)
    except BrokenExecutor:
        _pool.cache_clear()
        raise BadInput("a process that grows levels was stopped; there may be too little memory") from None


def _grow_elsewhere(first: Recipe, rest: Iterator[Recipe], jobs: int) -> Iterator[Point]:
    pool, kind = _pool(jobs), (first.generator.name, first.generator.borrowed)
    waiting, asked = itertools.chain([first], rest), deque[Future[Point]]()
    # Processes take a second or two to start, and meanwhile levels are grown here.
    waking = _waking(pool, jobs, *kind)
    try:
        while not any(each.done() for each in waking) and (recipe := next(waiting, None)):
            yield grow_point(recipe)
        for recipe in waiting:
            asked.append(pool.submit(_grow, *kind, recipe.dials, recipe.seed))
            if len(asked) == AHEAD * jobs:
                yield _received(asked.popleft())
        while asked:
            yield _received(asked.popleft())
    finally:
        for future in asked:
            future.cancel()


@functools.lru_cache(maxsize=1)
def _pool(jobs: int) -> Executor:
    """Unlike the standard library's, these processes do not run the caller's script again."""
    pool: Executor = ProcessPoolExecutor(
        jobs, timeout=IDLE_SECONDS, initializer=_settle_in, env={"OPENBLAS_NUM_THREADS": "1"}
    )
    atexit.register(pool.shutdown)
    return pool


@functools.lru_cache(maxsize=1)
def _waking(pool: Executor, jobs: int, name: str, model: Model | None) -> list[Future[None]]:
    return [pool.submit(_wake, name, model) for _ in range(jobs)]


def _received(future: Future[Point]) -> Point:
    """Arrays come back writable, and making the level anew seals them."""
    point = future.result()
    return dataclasses.replace(point, level=point.level and dataclasses.replace(point.level))


def _settle_in() -> None:
    """Frames come first, and Ctrl+C is for the process that asked."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if os.name == "posix":
        os.nice(4)


_ready: dict[tuple[str, str], Any] = {}


def _generator(name: str, model: Model | None) -> Any:
    """Generators keep what they have counted by their model's identity, so a process keeps its first copy."""
    if (key := (name, model.fingerprint if model else "")) not in _ready:
        _ready.clear()
        warm_generator(generator := generator_named(name, model))
        _ready[key] = generator
        gc.freeze()
    return _ready[key]


def _wake(name: str, model: Model | None) -> None:
    _generator(name, model)


def _grow(name: str, model: Model | None, dials: Any, seed: int) -> Point:
    return grow_point(Recipe(_generator(name, model), dials, seed))
