"""The flower show: the Sprout breeds alone, with the tastes that the player gives it (the creative proxy)."""
