"""How often a guest weaves the wild that it is offered, and keeps the door's promise: python -m benchmarks.weavers"""

import itertools
import time
from collections import defaultdict

import numpy as np
from msgspec.structs import replace

from benchmarks.figures import show
from game.analysis.character import character
from game.base.seeds import stream
from game.campaign.orders import first_order, ways_on
from game.campaign.routes import route_of
from game.flowers.breeding import wild_flower

DESCENTS = 24


def main() -> None:
    offers = defaultdict(list)
    for seed in range(DESCENTS):
        route = replace(
            route_of(wild_flower(stream("weavers", seed)), seed, 15), places=("wilds", "wilds"), rumour=None
        )
        for order in ways_on(route, (), [character(first_order(route).grow())]).values():
            began, level = time.process_time(), order.grow()
            assert level.origin
            offers[order.guest].append(
                (level.origin.generator == order.guest, order.margin(level) > 0, time.process_time() - began)
            )
    for guest, rows in (*sorted(offers.items()), ("all", [*itertools.chain(*offers.values())])):
        woven, kept, seconds = np.array(rows).T
        figure = (
            f"{woven.sum():.0f}, {kept.sum():.0f} of {len(rows)}; {np.median(seconds):.1f} s, {seconds.max():.1f} s"
        )
        show(f"{guest}: woven, promise kept; median and worst CPU", figure)


if __name__ == "__main__":
    main()
