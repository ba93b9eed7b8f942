"""Independent random streams, each named by what it is for."""

import hashlib

import numpy as np

from game.base.errors import BadInput


def derive(*purpose: int | str) -> int:
    """A 63-bit seed that depends on nothing but `purpose`, for instance (seed, "vines", attempt)."""
    digest = hashlib.blake2b("/".join(map(str, purpose)).encode(), digest_size=8).digest()
    return int.from_bytes(digest, "little") >> 1


def checked(seed: int) -> int:
    """A seed as a user gave it."""
    if not isinstance(seed, int | np.integer) or not 0 <= seed < 1 << 63:
        raise BadInput(f"seed {seed!r} is not a whole number from 0 to 2^63 - 1")
    return int(seed)


def stream(*purpose: int | str) -> np.random.Generator:
    return np.random.Generator(np.random.PCG64(derive(*purpose)))
