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
    "yellow": ("ec9612", "ffdf30", "fff5ae"),
    "lime": ("3fa53a", "a9e63c", "e6fbaa"),
    "green": ("0f8a5a", "3cd862", "b6f7b8"),
    "turquoise": ("0a8390", "1fdcbc", "aaf8e2"),
    "azure": ("1266c4", "28bcf8", "aeeaff"),
    "blue": ("3038c4", "4480ff", "aecbff"),
    "violet": ("5226b8", "8c5cff", "cfbcff"),
    "purple": ("7e1cac", "cc4cf2", "edb8ff"),
    "pink": ("b0147c", "ff4aa6", "ffb6d8"),
}
WHITE = "fffaf0"
DEEP, VIVID, PALE = 0.0, 0.36, 0.76  # Tones. 1 is white.
HUES, TONES = 384, 128


def _table() -> Floats:
    stops = np.array([[list(bytes.fromhex(tone)) for tone in (*tones, WHITE)] for tones in WHEEL.values()]) / 255
    round_wheel = [
        np.interp(np.arange(HUES), np.arange(len(WHEEL)) * HUES / len(WHEEL), stop, period=HUES)
        for stop in np.eye(len(WHEEL))
    ]
    up_tones = [np.interp(np.linspace(0, 1, TONES), (DEEP, VIVID, PALE, 1), stop) for stop in np.eye(4)]
    return (
        np.einsum("sh,kt,skc->htc", round_wheel, up_tones, stops, optimize=True)
        .reshape(-1, 3)
        .astype(np.float32, order="C")
    )


_TABLE = _table()


def dye(hue: ArrayLike, tone: ArrayLike) -> Floats:
    """RGB in 0..1 along a new last axis. Hue wraps, and tone is held to 0..1."""
    row = np.multiply(hue, HUES).astype(np.int32)
    column = np.minimum(np.maximum(np.multiply(tone, TONES), 0), TONES - 1).astype(np.int32)
    return np.asarray(_TABLE.take(row * TONES + column, axis=0, mode="wrap"))


def swatch(hue: float, tone: float) -> tuple[int, int, int]:
    """Bright enough for a dark ground, and never so pale that the hue is lost."""
    red, green, blue = (round(255 * part) for part in dye(hue, min(max(tone, VIVID), 0.6)).tolist())
    return red, green, blue
