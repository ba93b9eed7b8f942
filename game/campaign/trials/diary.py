"""What a save holds of the Sprout."""

from typing import Annotated, Literal

import msgspec

from game.campaign.counts import Count

DEEPEST = 2
Depth = Annotated[int, msgspec.Meta(ge=0, le=DEEPEST)]
Name = Literal["guided", "interrupted", "editable", "role-model", "trainee", "adversary", "co-creator"]
"""The kinds of trial that a landing offers, in the order that they are met."""


class Sitting(msgspec.Struct):
    """The trial of one landing."""

    kind: Name
    seed: Count
    depth: Depth
    moves: list[tuple[int, int]] = []
    crossings: Count = 0
    hinted: bool = False
    solved: bool = False


class Diary(msgspec.Struct):
    met: dict[Name, Count] = {}
    """The kinds that have been tried, and how often each was solved."""
    skill: Depth = 0
    """At running, as the Sprout has seen it."""
    sitting: Sitting | None = None
    """The latest."""
