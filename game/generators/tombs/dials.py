"""The tomb's dials."""

from typing import Annotated, Literal

import msgspec

from game.generators.contract import Setting, dial
from game.generators.placement.dials import Treasure

MAX_WIDTH, MAX_HEIGHT = 96, 54

DeepLevers = Literal["none", "grain", "dream", "both"]
DEEP_LEVERS: dict[DeepLevers, tuple[str, ...]] = {
    "none": (),
    "grain": ("rule",),
    "dream": ("start",),
    "both": ("rule", "start"),
}


class TombDials(msgspec.Struct, frozen=True):
    chance: Annotated[float, dial("Stone", "How much of the cave starts as stone, in percent.", 44, 53, 0.5)] = 48.0
    iterations: Annotated[int, dial("Erosion", "How many times the cave is worn smooth.", 2, 6)] = 3
    rule: Annotated[
        Literal["shelves", "caverns", "chimneys"], dial("Grain", "Whether the stone wears flat, round or tall.")
    ] = "caverns"
    width: Annotated[int, dial("Width", "Tiles from side to side.", 32, MAX_WIDTH, 2)] = 64
    height: Annotated[int, dial("Height", "Tiles from top to bottom.", 18, MAX_HEIGHT)] = 36
    levers: Annotated[int, dial("Levers", "How many levers stand in the tomb.", 2, 6)] = 4
    pulls: Annotated[int, dial("Puzzle", "The fewest pulls to the way out. At 0, levers fall by chance.", 0, 5)] = 3
    chance_step: Annotated[
        float, dial("Stone levers", "How much stone one pull adds or takes, in percent.", 0.5, 5, 0.5)
    ] = 2.5
    iteration_step: Annotated[int, dial("Erosion levers", "How many more times one pull erodes.", 1, 3)] = 1
    deep_levers: Annotated[
        DeepLevers, dial("Deep levers", "One turns the stone's grain; the other dreams part of the cave anew.")
    ] = "none"
    vines: Annotated[int, dial("Vines", "How thickly vines hang from the ceilings.", 0, 10)] = 4
    ledges: Annotated[int, dial("Ledges", "How many ledges jut from the walls.", 0, 10)] = 4
    thorns: Annotated[int, dial("Thorns", "How much of the floor is thorny.", 0, 10)] = 2
    beetles: Annotated[int, dial("Beetles", "How many beetles pace the floors, where there is room.", 0, 10)] = 3
    treasure: Treasure = 0


PRESETS: dict[str, dict[str, Setting]] = {
    "paper": {
        **{"chance": 46, "chance_step": 0.5, "iteration_step": 1, "pulls": 0},
        **dict.fromkeys(("vines", "ledges", "thorns", "beetles"), 0),
    },
    "hard": {"levers": 6, "pulls": 5, "thorns": 4, "beetles": 5},
}
