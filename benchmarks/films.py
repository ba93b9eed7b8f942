"""Reading levels from frames: python -m benchmarks.films [LEVELS OF EACH STYLE]

Tiled frames are those of a game made of tiles: our Tiled tileset over drifting hills, with a hero and a HUD in the way.
Painted frames are this game's own, from `underbloom film`.
"""

import os
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

import underbloom
from benchmarks.figures import show
from game.base.paths import shipped
from game.engine import tiles
from game.engine.level import SCREEN, STYLES, Level
from game.formats.frames.reading import read_film
from game.formats.tiled_tiles import COLUMNS, PICTURE, SHOWN, SIDE, gids_of
from game.generators.corpus import held_out, own_levels
from game.prover.survey import gentle_survey
lazy from game.ui.filming import film_level

VIEW = 20, 17
FIRST_SEED = 90_000


def bare(level: Level) -> tiles.Grid:
    return level.picture * ~tiles.among(level.picture, *tiles.MARKERS)


def tiled_frames(level: Level, size: float, pace: float = 2.3) -> Iterator[Image.Image]:
    """The camera passes over the middle of each set piece in turn, and shakes a little."""
    sheet, whole = (
        Image.open(shipped(f"assets/{PICTURE}")),
        Image.new("RGBA", (level.width * SIDE, level.height * SIDE)),
    )
    cells = [
        sheet.crop((x, y, x + SIDE, y + SIDE))
        for y in range(0, sheet.height, SIDE)
        for x in range(0, sheet.width, SIDE)
    ]
    for (row, column), gid in np.ndenumerate(gids_of(bare(level))):
        if gid:
            whole.paste(cells[gid - 1], (column * SIDE, row * SIDE))
    view, rng = (VIEW[0] * SIDE, VIEW[1] * SIDE), np.random.default_rng(0)
    stops = np.array([piece.at for piece in level.pieces] or [(0, 0), (level.width - SCREEN, 0)]) + SCREEN / 2
    along = np.cumsum([0, *abs(np.diff(stops, axis=0)).sum(axis=1)])
    for gone in [*np.arange(0, along[-1], pace), along[-1]]:
        middle = np.array([np.interp(gone, along, axis) for axis in stops.T]) + rng.uniform(-0.3, 0.3, 2)
        left, top = np.rint(middle * SIDE - np.divide(view, 2)).astype(int).tolist()
        frame = Image.new("RGBA", view, "#6b8cff")
        pen = ImageDraw.Draw(frame)
        for x in range(-(left // 3) % 300 - 300, view[0], 300):
            pen.ellipse((x, 330, x + 260, 760), "#4f9a6a")
            pen.ellipse((x + 70, 90, x + 190, 130), "#e8ecff")
        frame.alpha_composite(whole.crop((left, top, left + view[0], top + view[1])))
        frame.alpha_composite(cells[tiles.START].resize((44, 56)), (280, int(rng.integers(200, 360))))
        pen.rounded_rectangle((10, 10, 230, 62), 12, "#201830")
        frame.alpha_composite(cells[tiles.POLLEN], (20, 20))
        pen.text((60, 18), f"x {gone:.0f}   TIME", font_size=28)
        yield frame.convert("RGB").resize((round(VIEW[0] * size), round(VIEW[1] * size)), Image.Resampling.BICUBIC)


def film_tiled(level: Level, folder: Path, size: float, suffix: str, **saving: int) -> None:
    folder.mkdir(parents=True)
    (folder / "sheet.png").write_bytes(shipped(f"assets/{PICTURE}").read_bytes())
    letters = "".join(tiles.LETTERS[tile] for tile in SHOWN) + "_" * (-len(SHOWN) % COLUMNS)
    (folder / "sheet.txt").write_text("".join(letters[n : n + COLUMNS] + "\n" for n in range(0, len(letters), COLUMNS)))
    first, *rest = frames = list(tiled_frames(level, size))
    if suffix == ".gif":
        first.save(folder / "film.gif", save_all=True, append_images=rest)
        return
    for number, frame in enumerate(frames):
        frame.save(folder / f"{number}{suffix}", **saving)


def beside_truth(read: Level, level: Level) -> tuple[tiles.Grid, tiles.Grid]:
    """The cells of the level's screens, and what was read there, at the one shift at which most agree."""
    truth, inside = bare(level), np.full(level.picture.shape, not level.pieces)
    for column, row in (piece.at for piece in level.pieces):
        inside[row : row + SCREEN, column : column + SCREEN] = True
    short = np.maximum(np.subtract(truth.shape, read.picture.shape), 0) + SCREEN
    padded = np.pad(bare(read), [(each, each) for each in short])
    windows = np.lib.stride_tricks.sliding_window_view(padded, truth.shape)
    agreed = [((row == truth) & inside & (truth != tiles.AIR)).sum(axis=(1, 2)) for row in windows]
    return truth[inside], windows[np.unravel_index(np.argmax(agreed), windows.shape[:2])][inside]


def accuracy(pairs: list[tuple[tiles.Grid, tiles.Grid]]) -> str:
    truth, read = np.concatenate(pairs, axis=1)
    things = (truth > tiles.ROCK) | (read > tiles.ROCK)
    worst = min(np.mean(one == other) for one, other in pairs)
    return f"{np.mean(truth == read):.1%} (worst {worst:.1%}) / {np.mean((truth == read)[things]):.1%}"


def reread(levels: list[Level], film: Callable[[Level, Path], object]) -> list[Level]:
    with tempfile.TemporaryDirectory() as scratch:
        for number, level in enumerate(levels):
            film(level, Path(scratch, str(number)))
        return [read_film(Path(scratch, str(number))) for number in range(len(levels))]


def main(count: str = "4") -> None:
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    taught, unseen = held_out(own_levels())
    by_style = {
        style: [each for name, each in taught.items() if style in name][:: -12 // int(count)] for style in STYLES
    }
    levels = [level for each in by_style.values() for level in each]
    films: dict[str, Callable[[Level, Path], object]] = {
        "tiled, 16 px, PNG": partial(film_tiled, size=16, suffix=".png", compress_level=1),
        "tiled, 21.3 px, JPEG at 40": partial(film_tiled, size=21.3, suffix=".jpg", quality=40),
        "painted": partial(film_level, force=False),
    }
    print("Right of all tiles / of those that are, or were read as, neither air nor rock")
    sources = {"text": levels}
    for name, film in films.items():
        began = time.process_time()
        sources[name] = reread(levels, film)
        for style in STYLES:
            pairs = [
                beside_truth(*pair) for pair in zip(sources[name], levels, strict=True) if pair[1] in by_style[style]
            ]
            show(f"{name}: {style}", accuracy(pairs))
        show(f"{name}: filming and reading a level", f"{(time.process_time() - began) / len(levels):.1f} s")
    for name, examples in sources.items():
        model = underbloom.train("shapes", examples)
        mixes = [(FIRST_SEED + seed, {style: 1}) for style in STYLES for seed in range(10)]
        raw = [underbloom.generate("shapes", seed, model=model, raw=True, **mix) for seed, mix in mixes]
        divergence = underbloom.compare(raw, unseen.values())["pattern_divergence"]
        routes = sum(gentle_survey(level).has_route for level in raw)
        show(
            f"a model from {name}", f"divergence {divergence:.2f}, {routes} of {len(raw)} raw with a route", "as text's"
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
