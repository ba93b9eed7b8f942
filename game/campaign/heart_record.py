"""What a save holds of the Heart."""

from typing import Annotated

import msgspec

from game.campaign.counts import Count

CHAMBERS = 3


class HeartRecord(msgspec.Struct):
    ended: bool = False
    keys: Annotated[list[Count], msgspec.Meta(max_length=CHAMBERS)] = []
    """The plant that opened each chamber crossed so far."""
