"""What a save holds of charms."""

import msgspec

from game.campaign.counts import Count


class Casket(msgspec.Struct):
    granted: Count = 0
    """Blank charms won, besides the milestone's."""
