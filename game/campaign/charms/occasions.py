"""Which triggers a tick has met.

Each occasion has a mark, such as the place of the lamp that was lit, and a mark counts once in a level. So rewinding,
pulling a lever to and fro or going back from the way out earns nothing.
"""

import math
from collections.abc import Iterator

from game.engine import tiles
from game.engine import world as events
from game.engine.level import Cell, Level
from game.engine.world import TILE, World

EVERY = 10
HEEDED = events.GOT_POLLEN | events.BURST | events.MARKED | events.GOT_SEED | events.STOMPED | events.SPRUNG
HEEDED |= events.BOUNCED | events.BOARDED | events.PULLED | events.GOT_KEY | events.STRUCK | events.HURT | events.WON


def occasions(happened: int, world: World, level: Level, unhurt: bool) -> Iterator[tuple[str, object]]:
    """Each trigger with its mark. Par is not among them, since the engine does not judge it."""
    if happened & (events.GOT_POLLEN | events.BURST):
        yield from (("gather", tens) for tens in range(world.pollen // EVERY))
    if happened & events.BURST:
        yield "pod", world.tick
    if happened & events.MARKED:
        yield "lamp", _nearest(world, level, tiles.CHECKPOINT)
    if happened & events.GOT_SEED:
        yield "seed", world.seeds
    if happened & events.STOMPED:
        yield "stomp", int.from_bytes(world.stomped.tobytes()).bit_count()
    if happened & events.SPRUNG:
        yield "spring", _nearest(world, level, tiles.SPRING)
    if happened & events.BOUNCED:
        yield "moth", _nearest(world, level, tiles.MOTH)
    if happened & events.BOARDED:
        yield "ride", world.riding
    if happened & events.PULLED:
        yield "lever", _nearest(world, level, tiles.LEVER)
    if happened & events.GOT_KEY:
        yield "key", world.keys
    if happened & events.STRUCK:
        yield "guardian", world.blows
    if happened & events.HURT and not world.warded:  # With the assist a hurt is free, and would be a way to farm.
        yield "hurt", world.tick
        if world.hearts == 1:
            yield "last heart", world.tick
    if happened & events.WON:
        yield "way out", ""
        if unhurt:
            yield "unhurt", ""
        if world.seeds == len(level.seeds):
            yield "every seed", ""


def _nearest(world: World, level: Level, thing: int) -> Cell | None:
    here = world.x / TILE - 0.5, world.y / TILE - 0.5
    return min(level.cells(thing), key=lambda cell: math.dist(cell, here), default=None)
