"""A picture for each fortune of a tale, and the eye of a vision. Each is one unit across, about its origin."""

import functools

from game.campaign.tales.tale import Fortune
from game.ui.art.colours import CREAM, CRUMBLES, GAINED, GOLD, INK, LILAC, ROSE, WHITE, mix
from game.ui.art.icons import heart, spark
from game.ui.art.sketch import Sketch, mirrored


def _pad() -> Sketch:
    return Sketch(-0.6, -0.6, 0.6, 0.6, detail=120)


@functools.cache
def omen(fortune: Fortune) -> Sketch:
    pad = _pad()
    match fortune:
        case "mend":
            return heart(ROSE).outlined(INK, 0.02)
        case "light":
            return spark(CREAM).outlined(INK, 0.02)
        case "hurt":
            pad.blob(mirrored((0, -0.22), (0.2, -0.5), (0.54, -0.34), (0.46, 0.08), (0, 0.46)), mix(ROSE, INK, 0.2))
            pad.polygon(
                [(-0.08, -0.36), (0.1, -0.36), (0.02, -0.1), (0.16, 0.04), (0, 0.42), (0, 0.08), (-0.16, -0.08)], INK
            )
        case "gain" | "pay":
            pad.oval(0, 0, 0.42, 0.42, *((CREAM, GOLD) if fortune == "gain" else (GOLD, mix(ROSE, GOLD, 0.3))))
            pad.stroke([(-0.2, 0), (0.2, 0)], 0.13, INK)
            if fortune == "gain":
                pad.stroke([(0, -0.2), (0, 0.2)], 0.13, INK)
        case "seed":
            pad.blob(
                mirrored((0, -0.52), (0, -0.52), (0.46, 0.1), (0.3, 0.5)),
                mix(GAINED, WHITE, 0.4),
                mix(GAINED, INK, 0.35),
            )
        case "hurry":
            for x in (-0.3, 0.08):
                pad.stroke([(x, -0.32), (x + 0.28, 0), (x + 0.28, 0), (x, 0.32)], 0.16, CRUMBLES)
    return pad.outlined(INK, 0.02)


@functools.cache
def eye() -> Sketch:
    pad = _pad()
    pad.blob([(-0.52, 0), (-0.52, 0), (0, -0.46), (0.52, 0), (0.52, 0), (0, 0.46)], CREAM, LILAC)
    pad.dot(0, 0, 0.22, mix(LILAC, INK, 0.45))
    pad.dot(0, 0, 0.11, INK)
    pad.dot(0.08, -0.08, 0.05, WHITE)
    return pad.outlined(INK, 0.02)
