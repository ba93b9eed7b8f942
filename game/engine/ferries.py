"""Moving ledges shuttle along their tracks, and wait at each end. Where one is depends on the tick alone."""

import numpy as np
from numpy.typing import NDArray

from game.base.compile import helper
from game.engine.stage import ACROSS, DOWNWARD, LEFTMOST, TOP
from game.engine.world import TILE

SPEED = 56
WAIT_TICKS = 40


@helper
def ledge_x(track: NDArray[np.int64], tick: int) -> int:
    """Its left end."""
    return int(track[LEFTMOST] * TILE + _travelled(track[ACROSS], tick))


@helper
def ledge_y(track: NDArray[np.int64], tick: int) -> int:
    """Its top. A lift starts at the bottom."""
    return int((track[TOP] + track[DOWNWARD]) * TILE - _travelled(track[DOWNWARD], tick))


@helper
def _travelled(cells: int, tick: int) -> int:
    leg = cells * TILE + WAIT_TICKS * SPEED
    swing = leg - abs(leg - tick * SPEED % (2 * leg))
    return max(0, min(cells * TILE, swing - WAIT_TICKS * SPEED // 2))
