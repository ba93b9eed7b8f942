"""Independent random streams, each named by what it is for."""

import hashlib

import numpy as np


def derive(*purpose: int | str) -> int:
    """A 63-bit seed that depends on nothing but `purpose`, for instance (seed, "vines", attempt)."""
    digest = hashlib.blake2b("/".join(map(str, purpose)).encode(), digest_size=8).digest()
    return int.from_bytes(digest, "little") >> 1


def stream(*purpose: int | str) -> np.random.Generator:
    return np.random.Generator(np.random.PCG64(derive(*purpose)))
