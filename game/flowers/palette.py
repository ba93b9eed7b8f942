"""The colours that a petal can have. Frozen with the species map, like anatomy.py.

Plain HSV turns yellow to mud as it darkens and blue to black. Here each hue has its own deep, vivid and pale tone.
"""

import numpy as np
from numpy.typing import ArrayLike

from game.learning.network import Floats

WHEEL = {
    "red": ("b00f3c", "f5303f", "ffa59c"),
    "coral": ("cc2a2a", "ff6a3c", "ffc3a0"),
    "orange": ("e04e14", "ff9e22", "ffd99a"),
    "yellow": ("f5a312", "ffdf30", "fff5ae"),
    "lime": ("48b434", "a9e63c", "e6fbaa"),
    "green": ("10965e", "3cd862", "b6f7b8"),
    "turquoise": ("0a929c", "1fdcbc", "aaf8e2"),
    "azure": ("1266c4", "28bcf8", "aeeaff"),
    "blue": ("3442d4", "4480ff", "aecbff"),
    "violet": ("5c2cc8", "8c5cff", "cfbcff"),
    "purple": ("7e1cac", "cc4cf2", "edb8ff"),
    "pink": ("b0147c", "ff4aa6", "ffb6d8"),
}
WHITE = "fffaf0"
DEEP, VIVID, PALE = 0.0, 0.36, 0.76  # Tones. 1 is white.
HUES, TONES = 384, 128


def _table() -> Floats:
    stops = np.array([[list(bytes.fromhex(tone)) for tone in (*tones, WHITE)] for tones in WHEEL.values()]) / 255
    hues = np.linspace(0, len(WHEEL), HUES, endpoint=False)
    by_hue = np.array([np.interp(hues, range(len(WHEEL)), stop, period=len(WHEEL)) for stop in np.eye(len(WHEEL))])
    by_tone = np.array([np.interp(np.linspace(0, 1, TONES), (DEEP, VIVID, PALE, 1), stop) for stop in np.eye(4)])
    mixed = np.tensordot(by_hue.T, stops, 1)
    mixed *= ((by_hue.T @ stops.max(axis=2)) / mixed.max(axis=2))[..., None]  # Mixing two hues must not dull them.
    return (by_tone.T @ mixed).reshape(-1, 3).astype(np.float32)


_TABLE = _table()


def nearest(hue: float) -> int:
    """A place in WHEEL."""
    return round(hue * len(WHEEL)) % len(WHEEL)


def dye(hue: ArrayLike, tone: ArrayLike) -> Floats:
    """RGB in 0..1 along a new last axis. Hue wraps, and tone is held to 0..1."""
    row = np.multiply(hue, HUES).astype(np.int32)
    column = np.minimum(np.maximum(np.multiply(tone, TONES), 0), TONES - 1).astype(np.int32)
    return np.asarray(_TABLE.take(row * TONES + column, axis=0, mode="wrap"))


def swatch(hue: float, tone: float) -> tuple[int, int, int]:
    """Bright enough for a dark ground, and never so pale that the hue is lost."""
    red, green, blue = (round(255 * part) for part in dye(hue, min(max(tone, VIVID), 0.6)).tolist())
    return red, green, blue
