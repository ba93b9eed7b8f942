"""The set of worlds that a compiled search has met. Its array's length is a power of two."""

from game.base.compile import helper
from game.prover.perches import Numbers


@helper
def mixed(key: int, part: int) -> int:
    return (key ^ key >> 29 ^ part) * 0x2545F4914F6CDD1D


@helper
def is_new(seen: Numbers, key: int) -> bool:
    key |= 1
    slot = key >> 24 & len(seen) - 1
    while seen[slot] and seen[slot] != key:
        slot = slot + 1 & len(seen) - 1
    fresh = seen[slot] == 0
    seen[slot] = key
    return bool(fresh)
