"""How long the garden's screens take to open with 2,000 flowers."""

import contextlib
import math
from collections.abc import Callable
from functools import partial

from benchmarks.figures import milliseconds, show, spread
from game.ui.app import App, Scene
from game.ui.art.glimpse import glimpse
from game.ui.art.surfaces import bloom, ghost
from game.ui.scenes.bench import Bench
from game.ui.scenes.garden import GardenScene
from game.ui.scenes.herbarium import Herbarium
from game.ui.scenes.litter import Litter
from game.ui.scenes.stall import Trading
from game.ui.shots.puppeteer import FRAME, Puppeteer, grown_garden, staged

FLOWERS, TRIES = 2000, 10


def _litter(app: App) -> Scene:
    garden = app.garden
    garden.record.pollen = garden.litter_cost
    garden.breed(garden.record.plants[garden.record.litters])
    return Litter(app)


def _open(app: App, scene: Callable[[App], Scene], _: int) -> None:
    """All the work until the screen is whole, with none of its flowers painted before."""
    for cache in (bloom, ghost, glimpse):
        cache.cache_clear()
    app.push(opened := scene(app))
    opened.paint_budget, opened.age = math.inf, 2
    app.frame(FRAME)
    app.scenes.pop()
    app.garden.record.litter = None


def main() -> None:
    screens: tuple[tuple[str, Callable[[App], Scene], str], ...] = (
        ("garden", GardenScene, "100 ms"),
        ("herbarium", Herbarium, "100 ms"),
        ("bench", lambda app: Bench(app, app.garden.record.plants[-1]), ""),
        ("stall", Trading, ""),
        ("litter", _litter, "20 ms"),
    )
    with contextlib.closing(staged(grown_garden(1, FLOWERS), (1280, 720))) as app:
        app.garden.learn("full chart")  # Or its celebration would be timed in place of the garden.
        show("first garden frame, with nothing painted", f"{milliseconds(app.frame, [FRAME])[0]:.0f} ms", "100 ms")
        Puppeteer(app).wait(0.3)
        assert isinstance(app.scene, GardenScene)
        for name, scene, target in screens:
            times = milliseconds(partial(_open, app, scene), range(TRIES))
            show(f"opening the {name} (median / 99% / worst)", spread(times), target)
        show("a frame in the garden (median / 99% / worst)", spread(milliseconds(app.frame, [FRAME] * 120)), "5 ms")


if __name__ == "__main__":
    main()
