"""The one dial that generators share with the placement network."""

from typing import Annotated

from game.generators.contract import dial

USUAL, MOST = 5, 10
"""At the usual amount, a level is as rich as the network's examples."""

Treasure = Annotated[
    int,
    dial("Treasure", "How much pollen is laid afresh, where it suits the ground.", 1, MOST, or_any=True),
]
