"""What a save holds of the Heart."""

import msgspec


class HeartRecord(msgspec.Struct):
    ended: bool = False
