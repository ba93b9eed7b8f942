"""Levels grown before they are needed."""

from concurrent.futures import ThreadPoolExecutor

from game.campaign.orders import Order
from game.engine.level import Level
from game.nursery.worker import Growth


class Glasshouse:
    def __init__(self, grower: ThreadPoolExecutor) -> None:
        self._grower = grower
        self._growing: dict[Order, Growth[Level]] = {}

    def grow(self, *orders: Order) -> list[Growth[Level]]:
        """Have these levels under way, and give up any others."""
        for order in self._growing.keys() - set(orders):
            self._growing.pop(order).cancel()
        for order in orders:
            if order not in self._growing:
                self._growing[order] = Growth(self._grower, order.grow)
        return [self._growing[order] for order in orders]
