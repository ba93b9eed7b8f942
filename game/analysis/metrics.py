"""The figures that `check` and `sweep` report for a level."""

import numpy as np

from game.analysis.puzzles import needs_pull_back, offers_choice, prize_detour
from game.engine import tiles
from game.engine.level import Level
from game.prover.paths import NEVER
from game.prover.survey import Survey

Metrics = dict[str, float | int | bool]


def measure(level: Level) -> Metrics:
    grid, survey = level.grids[0], Survey(level)
    rock = level.grids == tiles.ROCK
    walls, floors = int((rock[0, :, 1:] != rock[0, :, :-1]).sum()), int((rock[0, 1:] != rock[0, :-1]).sum())
    shifts = {
        kind: [(rock[1 << number] != rock[0]).mean() for number, lever in enumerate(level.levers) if lever.kind == kind]
        for kind in ("stone", "erosion")
    }
    puzzle = bool(level.levers) and survey.to_exit[survey.start] < NEVER
    return {
        "width": level.width,
        "height": level.height,
        "rock": round(float(rock[0].mean()), 4),
        "roughness": round((walls + floors) / grid.size, 4),
        "flatness": round(floors / max(walls + floors, 1), 4),
        "ledges": int((grid == tiles.LEDGE).sum()),
        "vines": int((grid == tiles.VINE).sum()),
        "thorns": int((grid == tiles.THORNS).sum()),
        "beetles": len(level.cells(tiles.BEETLE)),
        "pollen": len(level.cells(tiles.POLLEN)),
        "seeds": len(level.seeds),
        "levers": len(level.levers),
        **{f"{kind}_shift": round(float(np.mean(shares or 0)), 4) for kind, shares in shifts.items()},
        "choice": bool(puzzle and offers_choice(survey)),
        "pull_back": bool(puzzle and needs_pull_back(survey)),
        "detour": prize_detour(survey) if puzzle else 0,
    }
