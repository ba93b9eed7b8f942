"""Default tombs attacked by a search over raw buttons, which shares nothing with the prover but the tick."""

import sys

import numpy as np
from joblib import Parallel, delayed

import underbloom
from benchmarks.figures import show
from game.engine.tick import run
from game.engine.world import new_world
from game.prover.bot import travel
from game.prover.brute import Grain, Terms, ransack
from game.prover.forgiving import set_out
from game.prover.paths import NEVER
from game.prover.survey import Survey

FIRST_SEED = 20_000
THOROUGH = Grain(ticks=2, place=256, speed=80, budget=20_000_000)


def attack(seed: int) -> tuple[bool, bool, int, int, int]:
    level = underbloom.generate("tomb", seed)
    survey = Survey(level)
    assert survey.pulls_needed
    short = ransack(level, THOROUGH, Terms(most_pulls=survey.pulls_needed - 1, spare_hearts=True))
    everywhere = ransack(level, THOROUGH, Terms(stop_at_win=False, spare_hearts=True))
    perched = np.flatnonzero(everywhere.perched)
    # From one perch of every stretch where the search came to rest, the bot must win in the real engine.
    stretches = {
        (node // survey.spots, survey.terrains[node // survey.spots].stretch[node % survey.spots]): node
        for node in perched.tolist()
    }
    stuck = 0
    for (state, _), node in stretches.items():
        world = new_world(level)
        world.levers, world.stomped[:] = state, 255
        set_out(world, survey.terrains[state].stage, *survey.cell(node), 0)
        if (buttons := travel(survey, world, survey.to_exit)) is not None:
            run(world, level.stage, buttons)
        stuck += not world.won
    outside = int((survey.earliest[perched] == NEVER).sum())
    return short.finished and everywhere.finished, short.replay is not None, len(stretches), stuck, outside


def main(count: int = 100) -> None:
    results = Parallel(2)(delayed(attack)(seed) for seed in range(FIRST_SEED, FIRST_SEED + count))
    finished, short, stretches, stuck, outside = np.sum(results, axis=0)
    show("tombs searched to exhaustion", f"{finished} of {count}", "all")
    show("won with fewer pulls than stated", f"{short}", "none")
    show("floors and vines reached that the bot cannot win from", f"{stuck} of {stretches}", "none")
    show("perches reached outside the envelope", f"{outside}", "none")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
