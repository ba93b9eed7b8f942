"""The look of the wilds: that everything is drawn, in the right place, and that the camera and the map keep up."""

import dataclasses
import itertools

import numpy as np
import pygame
import pytest

from game.engine import tiles
from game.engine.level import Level, Style, layers
from game.engine.tick import step
from game.engine.world import EVENTS, JUMP, RIGHT, TILE, USE, is_over, new_world
from game.ui.art import rock
from game.ui.art.colours import level_palette, style_by_lot, tomb_palette
from game.ui.art.plan import plan
from game.ui.audio import recipes, synthesize
from game.ui.camera import whole_level_box
from game.ui.diorama import Diorama, feet
from game.ui.painting_ahead import paint_level_ahead
from game.ui.wild_camera import fold

WINDOW = 480, 270
BLEND = Style(1, 1, 1)


def wild(*rows, width=40, height=16, style=BLEND):
    """These rows, standing on two of rock."""
    lines = [row.ljust(width, ".") for row in ["."] * (height - 2 - len(rows)) + list(rows)] + ["#" * width] * 2
    picture = np.array([[tiles.LETTERS.index(letter) for letter in line] for line in lines], np.uint8)
    return Level(*layers(picture), style=style)


class Stagehand:
    def __init__(self, level):
        self.level, self.world, self.screen = level, new_world(level), pygame.Surface(WINDOW)
        self.view, self.happened = Diorama(level, self.world, level_palette(level, None)), 0

    def play(self, buttons=0, ticks=1, drawn=True, pulled_back=False):
        for _ in range(ticks):
            if happened := step(self.world, self.level.stage, buttons):
                self.view.react(happened)
            self.happened |= happened
            self.view.update(1 / 60, feet(self.world), pulled_back)
            self.view.camera.frame(WINDOW, whole_level_box(WINDOW))
            if drawn:
                self.view.draw(self.screen, whole_level_box(WINDOW))

    def cell(self, column, row):
        tile = self.view.camera.tile
        return pygame.surfarray.array3d(self.screen.subsurface(self.view.camera.to_screen(column, row), (tile, tile)))


def test_every_event_has_a_sound():
    sounds = recipes()
    assert all(np.abs(synthesize(sounds[name])).max() > 1000 for name in EVENTS)


def test_a_tomb_keeps_its_palette_and_near_blends_share_one():
    level = wild("@")
    meadow, spire, blend, nearly = (
        level_palette(dataclasses.replace(level, style=style), None)
        for style in (Style(meadow=1), Style(spire=1), Style(50, 50), Style(51, 49))
    )
    assert level_palette(dataclasses.replace(level, style=None), None) is tomb_palette(None)
    assert blend is nearly
    assert spire.sky[2][0] < blend.sky[2][0] < meadow.sky[2][0]


def test_lots_fall_to_styles_in_their_shares():
    assert np.bincount([style_by_lot((0.7, 0, 0.3), (lot + 0.5) / 10) for lot in range(10)]).tolist() == [7, 0, 3]


@pytest.mark.parametrize("side", [3, 4, 8])
def test_a_plan_tells_every_tile_apart(side):
    level = wild(tiles.LETTERS)
    pixels = pygame.surfarray.array3d(plan(level, level_palette(level, None), side))
    assert pixels.shape[:2] == (40 * side, 16 * side)
    marks = {pixels[n * side : (n + 1) * side, 13 * side : 14 * side].tobytes() for n in range(len(tiles.LETTERS))}
    assert len(marks) == len(tiles.LETTERS)


@pytest.mark.parametrize("letter", "btms[]?%S~:kD")
def test_each_toy_shows_in_its_cell(letter):
    bare, furnished = (Stagehand(wild("@......" + each)) for each in (".", letter))
    bare.play()
    furnished.play()
    assert (np.abs(bare.cell(7, 13).astype(int) - furnished.cell(7, 13)).max(axis=2) > 40).mean() > 0.1


@pytest.mark.parametrize(
    ("rows", "buttons", "event"),
    [
        (("?", ".", "@"), JUMP, "burst"),
        (("%", ".", "@"), JUMP, "shattered"),
        (("@", "%", "."), 0, "cracked"),
        (("@", ".", "S"), 0, "sprung"),
        (("@", ".", "m#"), 0, "bounced"),
        (("@", ".", "b#"), 0, "stomped"),
        (("..D", "@kD"), RIGHT, "unlocked"),
    ],
)
def test_each_event_plays_through(rows, buttons, event):
    hand = Stagehand(wild(*rows))
    for tick in range(50):
        hand.play(buttons | USE * (tick % 2), drawn=tick % 3 == 0)
    assert hand.happened & EVENTS[event]


def test_the_camera_holds_still_for_a_jump_and_follows_a_spring_into_the_sky():
    hand = Stagehand(wild("....@", height=64))
    tops = set()
    for _ in range(50):
        hand.play(JUMP, drawn=False)
        tops.add(hand.view.camera.top)
    assert len(tops) == 1

    hand = Stagehand(wild("@", "S", *"#" * 11))
    for _ in range(120):
        hand.play(drawn=False)
        assert not is_over(hand.world)
        assert hand.view.camera.to_screen(0, hand.world.y / TILE - 1)[1] > 0


@pytest.mark.parametrize("size", [(600, 16), (16, 500), (250, 200), (101, 16), (16, 16)])
def test_the_folded_map_shows_each_cell_once_within_its_box(size):
    box = whole_level_box((1280, 720), drawer_open=True)
    folded, shown = fold(size, box, 40), np.zeros(size, int)
    places = [pygame.Rect(corner, (cells.w * folded.tile, cells.h * folded.tile)) for cells, corner in folded.strips]
    for cells, _ in folded.strips:
        shown[cells.left : cells.right, cells.top : cells.bottom] += 1
    assert (shown == 1).all() and folded.tile >= 3
    assert all(box.contains(place) for place in places)
    assert not any(one.colliderect(other) for one, other in itertools.combinations(places, 2))


@pytest.mark.parametrize(("width", "height"), [(600, 16), (16, 500)])
def test_a_large_level_is_painted_only_near_the_start_and_opens_its_map(width, height):
    level = wild("@...>", width=width, height=height)
    rock.near_piece.cache_clear()
    paint_level_ahead(level, level_palette(level, None), WINDOW)
    painted, hand = rock.near_piece.cache_info().misses, Stagehand(level)
    hand.play()
    assert painted == rock.near_piece.cache_info().misses < 40
    hand.play(ticks=30, pulled_back=True)
    assert hand.screen.get_rect().collidepoint(hand.view.camera.to_screen(width - 0.5, 1))
