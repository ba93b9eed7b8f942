"""What a player would notice of a level, as numbers. All are measured from its tiles, never read from its dials."""

import numpy as np

from game.analysis.character import character, frequency
from game.engine import tiles
from game.engine.level import Level

OVERHEAD = 8
"""Rock within this many tiles above is felt as a roof."""


def lie_of_land(level: Level) -> dict[str, float]:
    """The level's character, and more. Counts are for each 100 tiles of the way across and up."""
    grid, picture = level.grids[0], level.picture
    rock, footholds = grid == tiles.ROCK, tiles.footholds(picture)
    above = rock.cumsum(axis=0, dtype=np.int16)
    above[OVERHEAD:] = above[OVERHEAD:] - above[:-OVERHEAD]
    walls, floors = (int(np.count_nonzero(np.diff(rock, axis=axis))) for axis in (1, 0))
    counted = {"vines": tiles.VINE, "ledges": tiles.LEDGE}
    return {
        **character(level),
        **{name: frequency(level, grid == tile) for name, tile in counted.items()},
        "enclosure": int((above[footholds] > 0).sum()) / max(int(footholds.sum()), 1),
        "grain": floors / max(walls + floors, 1),
        "levers": len(level.levers),
    }
