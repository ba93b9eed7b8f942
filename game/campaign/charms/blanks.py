"""Where blank charms come from."""

from game.campaign.garden import Garden
from game.campaign.milestones import CHARMS


def grant_blank(garden: Garden) -> bool:
    """Give a blank charm if charms are open, and say whether one was given. The caller saves."""
    if reached := CHARMS.reached(garden):
        garden.record.charms.granted += 1
    return reached
