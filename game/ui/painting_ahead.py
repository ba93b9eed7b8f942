"""Filling the art caches on another thread, so that no frame has to."""

import itertools
from collections.abc import Callable

import pygame

from game.engine.level import Level
from game.ui.art import greenery, props
from game.ui.art.backdrop import backdrop, vignette
from game.ui.art.colours import Palette
from game.ui.art.rock import far_piece, near_piece
from game.ui.art.surfaces import Size
from game.ui.camera import Camera, whole_level_box
from game.ui.landscape import ground_of
from game.ui.things import LEVER_ANGLES, door

MOST_PIECES = 64
"""A level with more would crowd the caches, and is painted as it comes into view."""


def paint_level_ahead(level: Level, colours: Palette, window: Size) -> None:
    backdrop(colours, window)
    vignette(window)
    paint_state_ahead(level, 0, colours, window)
    varieties = itertools.product(range(greenery.TUFTS), range(-greenery.BENDS, greenery.BENDS + 1))
    sketches = [greenery.tuft(colours, *variety) for variety in varieties]
    sketches += [greenery.thorns(), *(greenery.rootlets(colours, variety) for variety in range(3))]
    for number, ends in enumerate(itertools.product((False, True), repeat=2)):
        sketches += [greenery.vine(colours, *ends), greenery.ledge(colours, *ends), props.beetle(number)]
        sketches += [door(ends[0]), props.lamp(ends[0])]
    for colour in map(props.lever_colour, level.levers):
        sketches += [props.lever_base(colour), *(props.lever_arm(colour, angle) for angle in LEVER_ANGLES)]
    for sketch in sketches:
        sketch.at(_camera(level, window).near_tile)
    paint_beside_dials(level, colours, window)


def paint_state_ahead(level: Level, state: int, colours: Palette, window: Size) -> None:
    camera = _camera(level, window)
    _paint_rock(level, state, far_piece, camera.far_tile, colours)
    _paint_rock(level, state, near_piece, camera.near_tile, colours)


def paint_beside_dials(level: Level, colours: Palette, window: Size) -> None:
    _paint_rock(level, 0, far_piece, _camera(level, window, drawer_open=True).far_tile, colours)


def _camera(level: Level, window: Size, drawer_open: bool = False) -> Camera:
    camera = Camera((level.width, level.height), pygame.Vector2())
    camera.frame(window, whole_level_box(window, drawer_open))
    return camera


def _paint_rock(level: Level, state: int, paint: Callable[..., object], tile: int, colours: Palette) -> None:
    if len(windows := ground_of(level.grids[state]).windows()) <= MOST_PIECES:
        for window in windows:
            paint(window, tile, colours)
