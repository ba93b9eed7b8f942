"""The vault's dials: its floor plan's, its rooms', and those of the whole."""

from typing import Annotated, Any

import msgspec

from game.generators.contract import Setting, dial
from game.generators.placement.dials import Treasure
from game.generators.vaults.layouts import dials as layouts
from game.generators.vaults.layouts.dials import LayoutDials
from game.generators.vaults.rooms.dials import RoomDials


class LockDials(msgspec.Struct, frozen=True):
    keys: Annotated[int, dial("Keys", "How many locked doors bar the way to the prize, where there is room.", 1, 3)] = 2
    tasks: Annotated[int, dial("Tasks", "How many rooms seal a door or cage a treasure until they are done.", 0, 6)] = 2
    drops: Annotated[int, dial("Drops", "How many shafts may lead only downward.", 0, 3)] = 1
    pulls: Annotated[int, dial("Puzzle", "The fewest pulls to the key in the lever tomb.", 1, 2)] = 2
    blows: Annotated[int, dial("Guardian", "How many stomps the guardian takes.", 1, 5)] = 3
    treasure: Treasure = 0


PARTS = LayoutDials, LockDials, RoomDials
LEFT_OUT = "brood", "tinkering", "tries"
"""The finer points of breeding rooms, which the generator of single rooms offers."""
DEFAULTS = {"riches": 2, "journey": 1.0, "nooks": 1.0}
"""What suits one room, or a map alone, makes too long a visit."""
# A struct can inherit its fields from only one other.
VaultDials: Any = msgspec.defstruct(
    "VaultDials",
    [
        (field.name, field.type, DEFAULTS.get(field.name, field.default))
        for part in PARTS
        for field in msgspec.structs.fields(part)
        if field.name not in LEFT_OUT
    ],
    frozen=True,
    module=__name__,
)
PRESETS: dict[str, dict[str, Setting]] = {
    "paper": {**layouts.PRESETS["paper"], "masonry": "built"},
    "quick": {"rooms": layouts.FEWEST_ROOMS, "keys": 1, "pulls": 1, "furnishing": "constructive"},
    "hard": {"rooms": layouts.USUAL_ROOMS[-1], "keys": 3, "tasks": 5, "drops": 3, "blows": 5, "danger": 8},
}


def parts_of(dials: msgspec.Struct) -> tuple[LayoutDials, LockDials, RoomDials]:
    settings = msgspec.structs.asdict(dials)
    return (
        msgspec.convert(settings, LayoutDials),
        msgspec.convert(settings, LockDials),
        msgspec.convert(settings, RoomDials),
    )
