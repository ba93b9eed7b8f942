"""Contact sheets of whole levels: python -m benchmarks.sheets GENERATOR OUT.png [--count N] [--raw] [DIAL=VALUE ...]"""

import argparse
import os
from pathlib import Path

from PIL import Image

import underbloom

SHEET_WIDTH = 2000
GUTTER = 6


def picture(level: underbloom.Level, pixels: int) -> Image.Image:
    import pygame

    from game.ui.art.colours import level_palette
    from game.ui.art.plan import plan

    surface = plan(level, level_palette(level, None), pixels)
    return Image.frombytes("RGB", surface.size, pygame.image.tobytes(surface, "RGB"))


def sheet(levels: list[underbloom.Level], pixels: int) -> Image.Image:
    pictures = [picture(level, pixels) for level in levels]
    width, height = (max(each.size[axis] for each in pictures) + GUTTER for axis in (0, 1))
    across = max(SHEET_WIDTH // width, 1)
    whole = Image.new("RGB", (min(across, len(levels)) * width, -(-len(levels) // across) * height))
    for number, each in enumerate(pictures):
        whole.paste(each, (number % across * width, number // across * height + height - each.height))
    return whole


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("generator")
    parser.add_argument("out", type=Path)
    parser.add_argument("dials", nargs="*")
    parser.add_argument("--count", type=int, default=20)
    parser.add_argument("--pixels", type=int, default=4)
    parser.add_argument("--model")
    parser.add_argument("--raw", action="store_true")
    given = parser.parse_intermixed_args()
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    dials = dict(setting.split("=") for setting in given.dials)
    levels = [
        underbloom.generate(given.generator, seed, raw=given.raw, model=given.model, **dials)
        for seed in range(given.count)
    ]
    given.out.parent.mkdir(parents=True, exist_ok=True)
    sheet(levels, given.pixels).save(given.out)


if __name__ == "__main__":
    main()
