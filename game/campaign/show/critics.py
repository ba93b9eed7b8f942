"""What the critics wish of a whole bed. None can be met by one lucky flower."""

from collections.abc import Sequence
from typing import NamedTuple

from game.campaign.show.breeder import from_colour
from game.flowers.features import Looks
from game.flowers.naming import FORMS, aspects

MOST = 6
NEAR = 1.0
"""Places round the wheel within which a colour passes."""


class Wish(NamedTuple):
    trait: str
    """colour, petals or edge."""
    way: str
    """A value of the Sprout's love for that trait. With "any" the critic wants variety."""
    amount: int = 0
    """The bound on petals, or how many must differ."""

    @property
    def needed(self) -> int:
        return self.amount if self.way == "any" else MOST

    @property
    def words(self) -> str:
        if self.way == "any":
            return f"{self.amount} or more different {'colours' if self.trait == 'colour' else 'petal counts'}"
        return (
            f"Six with {self.amount} petals or {self.way}"
            if self.trait == "petals"
            else f"Six {self.way} flowers, please"
        )

    def pleased_by(self, bed: Sequence[Looks]) -> list[int]:
        """The places of the flowers that count toward it."""
        if self.way == "any":
            kinds = [aspects(seen)[self.trait == "colour"] for seen in bed]
            return sorted(map(kinds.index, set(kinds)))
        return [place for place, seen in enumerate(bed) if self.likes(seen)]

    def met_by(self, bed: Sequence[Looks]) -> bool:
        return len(self.pleased_by(bed)) >= self.needed

    def likes(self, seen: Looks) -> bool:
        if self.trait == "colour":
            return from_colour(seen, self.way) <= NEAR
        if self.trait == "petals":
            return seen.petals >= self.amount if self.way == "more" else seen.petals <= self.amount
        return FORMS[aspects(seen)[2]] == self.way
