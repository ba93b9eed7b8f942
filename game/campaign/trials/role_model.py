"""Role model: the Sprout grows a route for the player's own skill and runs it as a ghost, and then a harder one.

The dew hangs at the tops of the ghost's jumps, and burrs over its low hops: how high it jumps is the lesson.
"""

import functools
from dataclasses import dataclass, field

import numpy as np

from game.campaign.trials.chasm import FAR_EDGE, HIGHEST, NEAR_EDGE, Leaf, banks, row_of, with_leaves
from game.campaign.trials.puzzle import Growth, Puzzle, Settings
from game.engine.level import Cell, Level, layers
from game.engine.tick import step
from game.engine.tiles import POLLEN, THORNS
from game.engine.world import TILE, Buttons, new_world
from game.learning import markov

STRIDES = {"-": (2, 0), "u": (2, 1), "d": (2, -1), "U": (2, 2), "D": (3, -2), "H": (2, 3), "L": (4, 0), "F": (4, -2)}
STRIDES |= {"~": (2, 0), "W": (5, -1)}
"""The gap before a leaf, and how far it rises."""
UNDER_BURRS, BURRS_ABOVE = "~", 4
ROUTES = (
    "-uu-dud-u-dd-udu-d",
    "uU~DuU-D~udU~dDu~U",
    "U~LH~FuL~DH~FUL~uD",
    "H~W~LHF~UW~HL~FH~W",
)
"""What it learns from: a model-authored route for each skill."""
LEAF_WIDTHS = 3, 3, 2, 2
"""By skill."""
LONGEST, FEWEST_DROPS = 9, 5
TAKES = 48


@dataclass(frozen=True, eq=False)
class Course(Growth):
    leaves: list[Leaf] = field(default_factory=list)
    ghost: list[tuple[float, float]] = field(default_factory=list)
    """Where its feet are at each tick, in tiles."""


@functools.cache
def _chain() -> markov.Chain:
    """The next stride, given the skill and the stride before."""
    routes = np.array([[list(STRIDES).index(letter) for letter in route] for route in ROUTES], np.uint8)
    skills = np.indices(routes.shape, np.uint8)[0, ..., np.newaxis]
    return markov.count(routes, np.zeros(len(ROUTES), np.int64), skills, np.array([[0, -1]]), len(STRIDES), 1)


def _sample(skill: int, rng: np.random.Generator) -> list[str]:
    takes, given = np.full((TAKES, 1, LONGEST), len(STRIDES), np.uint8), np.full((1, LONGEST, 1), skill, np.uint8)
    markov.sample(_chain(), takes, 0, given, np.ones(len(STRIDES)), rng.random(takes.shape), np.zeros(TAKES, np.int64))
    return ["".join(list(STRIDES)[stride] for stride in take) for take in takes[:, 0].tolist()]


def _flight(level: Level, route: Buttons) -> list[tuple[float, float]]:
    world, feet = new_world(level), []
    for buttons in route.tolist():
        step(world, level.stage, buttons)
        feet.append((int(world.x) / TILE, int(world.y) / TILE))
    return feet


def _apexes(ghost: list[tuple[float, float]]) -> list[Cell]:
    tops = [(x, y) for (_, was), (x, y), (_, then) in zip(ghost, ghost[1:], ghost[2:], strict=False) if was >= y < then]
    return [(int(x), int(y - 0.4)) for x, y in tops if NEAR_EDGE <= x < FAR_EDGE and y % 1]


class RoleModel(Puzzle[Course]):
    """Its depth is the player's skill, and its one setting says which route is being run."""

    name, title = "role-model", "Follow my leader"
    gist = "Follow its ghost, at your pace and then beyond"
    line = "Follow its ghost through every dewdrop, without a fall. Jump only as high as it does."
    is_a_run = True
    start = answer = (0,)
    courses: list[Course]

    def grow(self, settings: Settings) -> Course:
        return self.courses[settings[0]]

    def choices(self, slot: int) -> tuple[()]:
        return ()

    def after_crossing(self, settings: Settings) -> Settings | None:
        return (1,) if settings == self.start else None

    def hint(self, settings: Settings) -> None:
        return None

    def _invent(self, rng: np.random.Generator) -> bool:
        near, far = rng.integers(2, 6, 2).tolist()
        self.arena, self.courses = banks(near, far, rng), []
        for skill in (self.depth, self.depth + 1):
            if not (
                course := next(filter(None, (self._lay(way, skill, near, far) for way in _sample(skill, rng))), None)
            ):
                return False
            self.courses.append(course)
        return True

    def _lay(self, strides: str, skill: int, near: int, far: int) -> Course | None:
        leaves, burrs, end, height, width = [], [], NEAR_EDGE, near, LEAF_WIDTHS[skill]
        for letter in strides:
            gap, rise = STRIDES[letter]
            if end + gap + width >= FAR_EDGE:
                break
            if letter == UNDER_BURRS:
                burrs += [(column, row_of(height) - BURRS_ABOVE) for column in range(end - 1, end + gap + 1)]
            leaves.append(Leaf(end + gap, height := height + rise, width))
            end += gap + width
        fits = all(0 <= leaf.height <= HIGHEST - 2 for leaf in leaves) and FAR_EDGE - end <= 2 + skill
        if not fits or not -2 <= far - height <= 1 or len(burrs) < 4 * ((skill + 1) // 2):
            return None
        picture = with_leaves(self.arena, leaves)
        for column, row in burrs:
            picture[row, column] = THORNS
        if (route := (bare := Growth(Level(*layers(picture)))).route) is None:
            return None
        ghost = _flight(bare.level, route)
        clear = [(x, y) for x, y in _apexes(ghost) if not picture[y - 1 : y + 1, x - 1 : x + 2].any()]
        if len(clear) < FEWEST_DROPS:
            return None
        for column, row in clear:
            picture[row, column] = POLLEN
        return Course(Level(*layers(picture)), "", leaves, ghost)
