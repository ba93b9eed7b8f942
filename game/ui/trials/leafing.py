"""The Sprout hopping over the chasm, with a leaf unfurling under each hop."""

import itertools
import math
from collections.abc import Collection, Sequence
from typing import Any

import pygame
from pygame import Vector2

from game.campaign.trials.chasm import FAR_EDGE, NEAR_EDGE, Leaf, row_of
from game.campaign.trials.puzzle import Puzzle
from game.campaign.trials.trial import Trial
from game.ui.app import App
from game.ui.art.colours import GAINED, mix
from game.ui.art.sprout import EDGE, LEAF_SHADE
from game.ui.camera import ease
from game.ui.diorama import Diorama
from game.ui.trials import trinkets
from game.ui.trials.show import Show
from game.ui.widgets.pen import Pen

HOPS_A_SECOND = 6.5
STALK = mix(LEAF_SHADE, EDGE, 0.25)


class Leafing[Kind: Puzzle[Any]](Show[Kind]):
    def __init__(self, app: App, trial: Trial, puzzle: Kind, view: Diorama) -> None:
        super().__init__(app, trial, puzzle, view)
        self._bank = self.feet.copy()
        self.leaves: list[Leaf] = []
        self.hops = 0.0
        """How many leaves it has landed on."""
        self.goal = 0
        self.changed()

    @property
    def settled(self) -> bool:
        return self.hops >= self.goal

    def lay(self, leaves: Sequence[Leaf], goal: int) -> None:
        """It goes back to the first leaf that has moved, and on to leaf `goal` or, past the last, to the far bank."""
        same = sum(
            1 for _ in itertools.takewhile(lambda pair: pair[0] == pair[1], zip(self.leaves, leaves, strict=False))
        )
        for column, height, width in self.leaves[same : int(self.hops)]:
            self.view.particles.crumbs(column + width / 2, row_of(height), LEAF_SHADE, 3)
        self.leaves, self.goal, self.hops = list(leaves), goal, min(self.hops, same, goal)

    def landed(self, place: int) -> None:
        column, height, width = self.leaves[place]
        self.view.particles.dust(column + width / 2, row_of(height), GAINED, 3)
        self.app.audio.play("grabbed")

    def update(self, dt: float) -> None:
        before, self.hops = int(self.hops), min(self.hops + HOPS_A_SECOND * dt, self.goal)
        self.squash *= math.exp(-12 * dt)
        for place in range(before, min(int(self.hops), len(self.leaves))):
            self.squash = 0.25
            self.landed(place)
        far = Vector2(FAR_EDGE + 0.9, self.puzzle.arena.exits[0][1] + 1)
        perches = [self._bank, *(Vector2(x + width / 2, row_of(height)) for x, height, width in self.leaves), far, far]
        done, share = divmod(self.hops, 1)
        self.feet = perches[int(done)].lerp(perches[int(done) + 1], share) - Vector2(0, 4.4 * share * (1 - share))
        self.facing = -1 if self.hops > len(self.leaves) else 1

    def draw_leaves(self, pen: Pen, own: Collection[int] = ()) -> None:
        """Those that it has yet to reach are faint, so that all of its plan shows at once."""
        camera, root = self.view.camera, Vector2(NEAR_EDGE - 0.2, self._bank.y + 0.4)
        hero = self.view.at
        for place, (column, height, width) in enumerate(self.leaves):
            trodden = abs(hero.y - row_of(height)) < 0.05 and column - 0.3 < hero.x < column + width + 0.3
            corner = Vector2(column, row_of(height) + (0.08 if trodden else 0.03 * math.sin(2 * self.view.now + place)))
            at, open_by = camera.to_screen(*corner), ease(1.3 * (self.hops - place))
            if open_by < 1:
                trinkets.leaf(width, place in own, True).stamp(pen.screen, *at, camera.tile)
            if open_by:
                self._stalk(pen.screen, root, corner + Vector2(0.2, 0.25), min(2 * open_by, 1))
                size = camera.tile * math.ceil(8 * open_by) / 8
                trinkets.leaf(width, place in own, False).stamp(pen.screen, *at, size)
            root = corner + Vector2(0.6 * width, 0.3)

    def _stalk(self, screen: pygame.Surface, start: Vector2, end: Vector2, grown: float) -> None:
        """It sags well under the gap, so as not to be taken for a floor."""
        camera, sag = self.view.camera, Vector2((start.x + end.x) / 2, max(start.y, end.y) + 0.9)
        shares = [grown * part / 8 for part in range(9)]
        points = [camera.to_screen(*start.lerp(sag, share).lerp(sag.lerp(end, share), share)) for share in shares]
        for one, other in itertools.pairwise(points):
            pygame.draw.aaline(screen, STALK, one, other, max(round(camera.tile / 11), 1))
