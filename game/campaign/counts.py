"""Numbers that a save is checked against."""

from typing import Annotated

import msgspec

Count = Annotated[int, msgspec.Meta(ge=0)]
SpeciesNumber = Annotated[int, msgspec.Meta(ge=0, lt=80)]
