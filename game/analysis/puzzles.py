"""What kind of puzzle a level's levers make."""

import numpy as np

from game.engine import tiles
from game.prover.paths import NEVER, Graph
from game.prover.survey import PULL, Survey


def needs_pull_back(survey: Survey) -> bool:
    """Whether every win, however skilled, pulls some lever back."""
    graph = survey.possible
    onward = graph.heads // survey.spots >= graph.tails // survey.spots
    one_way = Graph(graph.nodes, graph.tails[onward], graph.heads[onward], graph.costs[onward])
    return survey.pulls_needed is not None and not one_way.reach([survey.start])[survey.exits].any()


def offers_choice(survey: Survey) -> bool:
    """Whether, somewhere on a par route, two levers can be reached besides the one just pulled."""
    handles = survey.in_every_state(survey.levers)
    for node in [survey.start, *handles.tolist()]:
        so_far, to_go = survey.from_start[node] // PULL, survey.to_exit[node] // PULL
        arrived_by_pull = node != survey.start and survey.from_start[survey.pulled(node)] // PULL == so_far - 1
        if (node == survey.start or arrived_by_pull) and to_go and so_far + to_go == survey.par:
            reached = survey.ground(node // survey.spots, survey.cell(node))
            if sum(reached[row, column] for column, row in survey.levers) - arrived_by_pull >= 2:
                return True
    return False


def prize_detour(survey: Survey) -> int:
    """How many pulls over par it takes to win with the hardest seed."""
    by_way_of = survey.by_cell(survey.from_start + survey.to_exit).min(axis=0)[survey.level.things == tiles.SEED]
    hardest = np.max(by_way_of[by_way_of < NEVER], initial=0)
    return max(int(hardest // PULL) - survey.par, 0)
