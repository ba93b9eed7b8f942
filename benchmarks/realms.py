"""The realms' figures, on levels that the chart has never seen. Run as `python -m benchmarks.realms`."""

import time

import numpy as np
import pygame
from numpy.typing import NDArray

from benchmarks.figures import milliseconds, show, spread
from game.analysis.lie_of_land import lie_of_land
from game.analysis.realm_lore import Place
from game.analysis.realms import GRIDS, place_of, realm_chart, realms
from game.analysis.texture import TEXTURE
from game.engine.level import Level
from game.learning.som import Points
from game.nursery.roaming import roam
from game.ui.art.weather import Sky

HELD_OUT_SEED, COUNT, FRAMES = 2, 400, 600


def chart_figures(place: Place, levels: list[Level]) -> None:
    chart, measured = realm_chart(), [lie_of_land(level) for level in levels]
    scale, som = chart.scales[place], chart.maps[place]
    points = scale.points(measured)
    here, nearest = chart.realms[place], som.winners(points)
    nodes = np.array([here.index(chart.classify(level)) for level in levels])

    def truth(chosen: NDArray[np.intp]) -> NDArray[np.bool_]:
        """For each level, whether the name holds, and whether the whole blurb does."""
        levels = zip(chosen, measured, map(scale.leanings, points), strict=True)
        claims = [here[node].claims(features, leanings) for node, features, leanings in levels]
        return np.array([(all(each[:2]), all(each)) for each in claims])

    true, shares = truth(nodes), np.bincount(nodes, minlength=len(here)) / len(levels)
    for node, realm in enumerate(here):
        show(f"  {realm.name}", f"{np.sum(nodes == node)} levels, name true of {true[nodes == node, 0].sum()}")
    show(f"{place}: smallest and largest share of {len(levels)}", f"{shares.min():.1%}, {shares.max():.1%}")
    show(f"{place}: name true, whole blurb true", "{:.0%}, {:.0%}".format(*true.mean(axis=0)))
    show(
        f"{place}: the same for the nearest node, with no fines", "{:.0%}, {:.0%}".format(*truth(nearest).mean(axis=0))
    )
    show(f"{place}: levels that the fines move", f"{np.mean(nodes != nearest):.0%}")
    texture = np.array([[metric(level.picture) for metric in TEXTURE.values()] for level in levels], np.float32)
    texture /= texture.std(axis=0).clip(1e-6)
    for name, space in (("the chart's features", points), ("texture, which it never saw", texture)):
        show(f"{place}: within a realm / any two, by {name}", f"{likeness(space, nodes):.2f}")
    show(f"{place}: topographic error", f"{som.topographic_error(points):.0%}")


def likeness(points: Points, nodes: NDArray[np.intp]) -> float:
    """The mean distance between two levels of one realm, as a share of that between any two."""
    first, second = np.triu_indices(len(points), 1)
    distances = np.linalg.norm(points[first] - points[second], axis=1)
    return float(distances[nodes[first] == nodes[second]].mean() / distances.mean())


def weather_figures() -> None:
    screen, costs = pygame.Surface((1280, 720), depth=32), []
    for realm in realms():
        sky, began = Sky(realm.weather, screen.size, 1), time.thread_time()
        for frame in range(FRAMES):
            sky.draw(screen, (6 * frame, 0), frame / 60)
        costs.append(1000 * (time.thread_time() - began) / FRAMES)
    show("weather at 1280×720: cheapest, dearest", f"{min(costs):.2f}, {max(costs):.2f} ms", "0.3 ms")


def main() -> None:
    levels = roam(HELD_OUT_SEED, COUNT)
    for place in GRIDS:
        chart_figures(place, [level for level in levels if place_of(level) == place])
    show("finding a level's realm: median / p99 / worst", spread(milliseconds(realm_chart().classify, levels)), "1 ms")
    weather_figures()


if __name__ == "__main__":
    main()
