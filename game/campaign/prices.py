"""What everything costs, in pollen."""

from game.campaign.pieces import Kind
from game.flowers.species import Rarity

LITTER_COST = 10
"""The first litter after a descent."""
LITTER_RISE = 15
"""How much dearer each further litter is."""

WARES: dict[Rarity, int] = {"common": 70, "uncommon": 140}
"""The stall stocks only these rarities."""
WARES_A_DAY = 3
MOST_HAGGLED = 50
"""That charms take off one seed."""
WILD_OFFERS: dict[Rarity, int] = {"common": 8, "uncommon": 16, "rare": 35}
GROWN_OFFERS: dict[Rarity, int] = {"common": 3, "uncommon": 6, "rare": 9}
"""For a flower that was bred or bought. Below the cheapest litter, so that neither turns a profit."""

REWARDS = {2: 35, 3: 70}
"""By the number of traits that a request names."""
REQUEST_DAYS = 3
"""One is posted each day, and stays up this long."""

SHOW_PRIZE = 25

PIECES: dict[Kind, int] = {
    "clay pot": 15,
    "basket": 25,
    "glazed pot": 35,
    "teacup": 50,
    "stone urn": 60,
    "moon bowl": 90,
    "toadstools": 20,
    "bench": 30,
    "lamp post": 40,
    "pinwheel": 45,
    "beehive": 60,
    "wind chimes": 70,
    "stone snail": 80,
    "crystals": 100,
    "lantern arch": 130,
    "fountain": 170,
    "blossom tree": 240,
}
