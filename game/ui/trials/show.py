"""How a kind of trial is shown. The scene keeps the rules and the controls; a show draws, and moves the Sprout."""

import math
from abc import ABC, abstractmethod
from typing import Any

import pygame
from pygame import Vector2

from game.campaign.trials.puzzle import HEIGHT, WIDTH, Move, Puzzle
from game.campaign.trials.trial import Trial
from game.engine.tiles import Grid
from game.ui.app import App
from game.ui.art.colours import INK, Palette
from game.ui.art.rock import near_piece
from game.ui.art.sketch import Point
from game.ui.art.sprout import Mood, draw_sprout
from game.ui.art.surfaces import Size, rounded
from game.ui.camera import Camera
from game.ui.diorama import Diorama
from game.ui.ground import ground_of
from game.ui.widgets.pen import Box, Pen, Phrase

TILE = 32
"""On the page."""
TRAY, TRAY_HEIGHT = 584, 100
STATURE = 1.15


def tile_for(window: Size) -> int:
    return round(min(window[0] / WIDTH, window[1] / (HEIGHT - 0.5)))


def paint_rock_ahead(grid: Grid, colours: Palette, window: Size) -> None:
    for piece in ground_of(grid).windows():
        near_piece(piece, tile_for(window), colours).picture()


class OneScreen(Camera):
    def frame(self, window: Size, whole_in: pygame.Rect) -> None:
        self.tile = self.near_tile = self.far_tile = tile_for(window)
        self.left, self.top = (window[0] - WIDTH * self.tile) // 2, (window[1] - (HEIGHT - 0.5) * self.tile) // 2


class Show[Kind: Puzzle[Any]](ABC):
    keys: Phrase = ()
    """What the controls do here."""
    last_word = "Your turn. Come across!"

    def __init__(self, app: App, trial: Trial, puzzle: Kind, view: Diorama) -> None:
        self.app, self.trial, self.puzzle, self.view = app, trial, puzzle, view
        self.spot = view.spot
        self.slot = 0
        """The one in focus."""
        self.hinted: Move | None = None
        self.feet, self.squash, self.facing = Vector2(puzzle.arena.start) + Vector2(2.1, 1), 0.0, 1

    @property
    @abstractmethod
    def settled(self) -> bool:
        """Whether the Sprout has finished growing."""

    @abstractmethod
    def update(self, dt: float) -> None: ...

    @abstractmethod
    def draw_growth(self, pen: Pen) -> None:
        """What stands in the level, behind the gardener."""

    @abstractmethod
    def draw_tray(self, pen: Pen) -> None: ...

    def changed(self) -> None:
        """The trial has a new growth."""
        self.hinted = None

    def boxes(self, pen: Pen) -> list[Box]:
        """Where each slot is on the page."""
        return []

    def clicked(self, pen: Pen, y: float) -> int:
        """Whether a click at this height on the slot in focus means up (1), down (-1) or choosing it (0)."""
        return 0

    def pressed(self) -> Move | None:
        return self.puzzle.pressed(self.trial.settings, self.slot)

    def next_slot(self) -> int:
        """Where the focus goes after a press."""
        return self.slot

    def hint_words(self, move: Move) -> str:
        return ""

    @property
    def mood(self) -> Mood:
        return "calm" if not self.settled else "happy" if self.trial.ready else "puzzled"

    @property
    def words(self) -> str:
        """What the Sprout says."""
        return self.trial.growth.fault or (self.last_word if self.trial.ready else "I can’t see a way across that")

    def bubble(self, pen: Pen) -> Point:
        """Where its words go."""
        return self.spot(pen, self.feet.x, self.feet.y - 3)

    def draw_words(self, pen: Pen, words: Phrase) -> None:
        at = Vector2(self.bubble(pen))
        x, y = at.move_towards(self.spot(pen, self.feet.x, self.feet.y - 0.7), 30)
        tail = pen.rect((x - 5, y - 5, 10, 10))
        pen.screen.blit(rounded(tail.size, tail.width, INK, 0.85), tail)
        pen.prompt(words, at.x, at.y, 17)

    def draw_sprout(self, pen: Pen) -> None:
        camera = self.view.camera
        at, size = camera.to_screen(*self.feet), STATURE * camera.tile
        draw_sprout(pen.screen, *at, size, self.view.now, self.mood, self.facing, self.squash)

    @property
    def pulse(self) -> float:
        return 0.5 + 0.5 * math.sin(5 * self.view.now)
