"""Frames of a level being played, and a tile sheet in its colours: what `formats.frames` reads."""

import io
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pygame
from PIL import Image

from game.base.errors import BadInput, Unmet
from game.base.files import refuse_overwrite, write_output
from game.base.paths import shipped
from game.base.seeds import stream
from game.engine import tick, tiles
from game.engine.level import Level
from game.engine.world import Buttons, new_world
from game.formats.film_files import SHEET, key_of, pictures_in
from game.formats.frames.sheet import HIDDEN, UNUSED, Pixels, cut
from game.formats.level_text import read_level
from game.learning.k_means import k_means
from game.prover.proof import prove
from game.ui.art import beasts, props
from game.ui.art.colours import Palette, level_palette
from game.ui.art.sketch import Sketch
from game.ui.art.vista import vista
from game.ui.overview import paint_still, whole_view
from game.ui.spectator import SIZE, Spectator
from game.ui.wilderness import PIT, back_wall, pit_dark

TICKS = 12
"""Between frames."""
SIDE, COLUMNS = 24, 16
LOOKS = {tiles.ROCK: 56, tiles.AIR: 8}
USUAL_LOOKS, BACKDROPS = 5, 64
"""How many cells of the sheet a tile gets, and the scenery."""


def film_level(level: Level, folder: Path, force: bool, replay: Buttons | None = None) -> int:
    """Writes the frames, the sheet and its key, and returns how many frames. Without a replay, the bot plays."""
    if not level.style:
        raise BadInput("only wilds can be filmed; if this is one, add `style = { meadow = 1 }` after a line +++")
    if replay is None and (replay := prove(level).replay) is None:
        raise Unmet("the bot cannot win this level; give a replay of your own")
    if folder.is_dir():
        for old in pictures_in(folder):
            refuse_overwrite(old, force)
    sheet, key = paint_sheet(level_palette(level, None))
    write_output(key_of(folder / SHEET), key.encode(), force)
    write_output(folder / SHEET, _packed(sheet, "PNG"), force)
    written = set()
    for number, frame in enumerate(frames_of(level, replay), 1):
        write_output(path := folder / f"frame-{number:04}.jpg", _packed(frame, "JPEG"), force)
        written.add(path)
    for stale in set(folder.glob("frame-[0-9][0-9][0-9][0-9].jpg")) - written:
        stale.unlink()  # The end of a longer film would be read as part of this one.
    return len(written)


def frames_of(level: Level, replay: Buttons) -> Iterator[Image.Image]:
    world, spectator = new_world(level), Spectator(windowed=False)
    for first in range(0, len(replay), TICKS):
        tick.run(world, level.stage, replay[first : first + TICKS])
        pixels = spectator.see(level, world)
        assert pixels is not None
        yield Image.fromarray(pixels)


def paint_sheet(colours: Palette) -> tuple[Image.Image, str]:
    """Our art is painted, not tiled, so the sheet has the typical looks of each tile in a sampler of them all."""
    sampler = read_level(shipped("assets/sampler.txt"))
    shown = np.where(tiles.among(sampler.picture, *tiles.MARKERS), tiles.AIR, sampler.picture).ravel()
    cells = _cut_out(sampler, colours)
    looks = {tile: _typical(cells[shown == tile], LOOKS.get(tile, USUAL_LOOKS)) for tile in np.unique(shown).tolist()}
    looks[tiles.AIR] = np.concatenate([looks[tiles.AIR], _typical(_scenery(colours), BACKDROPS)])
    looks |= {tile: np.stack([_posed(*pose) for pose in poses]) for tile, poses in _creatures().items()}
    # The foot of a pit is as dark as deep rock, so neither says anything.
    looks[HIDDEN] = np.tile(np.array([*colours.deep, 255], np.float32), (1, SIDE * SIDE, 1))
    letters = "".join(tiles.LETTERS[tile] * len(each) for tile, each in looks.items())
    letters += UNUSED * (spare := -len(letters) % COLUMNS)
    every = np.pad(np.concatenate(list(looks.values())), ((0, spare), (0, 0), (0, 0)))
    pixels = every.reshape(-1, COLUMNS, SIDE, SIDE, 4).swapaxes(1, 2).reshape(-1, COLUMNS * SIDE, 4)
    sheet = Image.frombytes("RGBa", pixels.shape[1::-1], pixels.round().astype(np.uint8).tobytes()).convert("RGBA")
    return sheet, "".join(letters[first : first + COLUMNS] + "\n" for first in range(0, len(letters), COLUMNS))


def _cut_out(level: Level, colours: Palette) -> Pixels:
    """Its cells without their backdrop. Painting over black and over grey shows how much of that each pixel lets by."""
    camera, takes, grey = whole_view(level, SIDE, SIDE), [], 128
    camera.pulled_back = 0
    for backdrop in (0, grey):
        picture = pygame.Surface((level.width * SIDE, level.height * SIDE), depth=32)
        picture.fill([backdrop] * 3)
        paint_still(picture, camera, level, 0, colours)
        takes.append(_pixels(picture))
    alpha = np.maximum(255 - (takes[1] - takes[0]).max(axis=2) * 255 / grey, takes[0].max(axis=2))
    return cut(np.dstack([takes[0], alpha.clip(0, 255)]), SIDE)


def _creatures() -> dict[int, list[tuple[Sketch, float]]]:
    """Their poses, and how far down the cell each stands."""
    return {
        tiles.BEETLE: [(props.beetle(stride), 1) for stride in range(2)],
        tiles.BURR: [(beasts.burr(stride), 1) for stride in range(2)],
        tiles.MOTH: [(beasts.moth(flap), y) for flap in range(0, beasts.FLAPS, 2) for y in (0.6, 0.8, 1, 1.2)],
        tiles.SPITTER: [(beasts.spitter(swell), 1) for swell in range(beasts.SWELLS)],
    }


def _posed(sketch: Sketch, down: float) -> Pixels:
    cell = pygame.Surface((SIDE, SIDE), pygame.SRCALPHA)
    sketch.stamp(cell, SIDE / 2, down * SIDE, SIDE)
    return np.frombuffer(pygame.image.tobytes(cell.premul_alpha(), "RGBA"), np.uint8).reshape(-1, 4).astype(np.float32)


def _scenery(colours: Palette) -> Pixels:
    found = []
    for number in range(6):
        picture = pygame.Surface(SIZE, depth=32)
        vista(colours, SIZE).draw(picture, 997 * number, 0.5 * (number // 2), 0)
        if number % 2 and colours.shares[1]:
            picture.blit(back_wall(colours, SIZE[0] // SIDE, SIDE), (0, 3 * SIDE))
        else:
            picture.blit(pit_dark(colours, SIZE[0], SIDE), (0, SIZE[1] - PIT * SIDE))
        found.append(cut(np.dstack([_pixels(picture), np.full(SIZE[::-1], 255, np.float32)])[:-SIDE], SIDE))
    return np.concatenate(found)


def _typical(cells: Pixels, count: int) -> Pixels:
    coarse = cells.reshape(len(cells), 4, SIDE // 4, 4, SIDE // 4, 4).mean(axis=(2, 4)).reshape(len(cells), -1)
    labels = k_means(coarse.astype(np.float64), count, stream("sheet"))
    return np.stack([cells[labels == label].mean(axis=0) for label in np.unique(labels)])


def _pixels(surface: pygame.Surface) -> Pixels:
    return pygame.surfarray.array3d(surface).swapaxes(0, 1).astype(np.float32)


def _packed(picture: Image.Image, form: str) -> bytes:
    picture.save(file := io.BytesIO(), form, quality=92)
    return file.getvalue()
