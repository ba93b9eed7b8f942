"""All that stands in a garden, whether it is the player's, a friend's or on a postcard."""

import math
from dataclasses import dataclass, field

import pygame
from pygame import Vector2

from game.campaign.charms.bough import Bough
from game.campaign.grounds import landmarks
from game.campaign.pieces import Piece
from game.campaign.record import Plant
from game.engine.level import Cell
from game.flowers.genome import Flower
from game.ui.art import landmarks as art
from game.ui.art import props, tokens
from game.ui.art.colours import BLACK, GOLD, colour_of, mix, rgb
from game.ui.art.surfaces import Size, bloom, shine
from game.ui.camera import Camera, ease, near_tile
from game.ui.charms.hanging import draw_bough
from game.ui.ornament_show import STILLS, draw_piece

GATE_SIZE = 2.3
UNPLANTED = rgb("#4fd0c0")
SHOWER_SECONDS = 3.0


@dataclass
class Yard:
    pieces: list[Piece]
    potted: dict[Cell, Plant]
    crest: Flower | None
    stall_open: bool = False
    well_full: bool = True
    shower: float = math.inf
    """Seconds since the last watering began."""
    revived: set[int] = field(default_factory=set)
    """The plants that were drooping then."""
    bough: Bough | None = None

    def draw(self, screen: pygame.Surface, camera: Camera, now: float, walker: Vector2) -> None:
        left, _, right, _ = camera.in_view(screen.size, 3)
        seen = [(piece, piece.cell) for piece in self.pieces if piece.cell and left < piece.cell[0] < right]
        for piece, cell in seen:
            if not piece.is_pot:
                draw_piece(screen, piece.kind, *foot(camera, cell), camera.tile, now + cell[0])
        if self.bough and self.bough.open:
            draw_bough(screen, camera, self.bough, now)
        for name, cell in landmarks().items():
            if left < cell[0] < right:
                self._draw_landmark(screen, name, *foot(camera, cell), camera.tile, now)
        for piece, cell in seen:
            if piece.is_pot:
                if plant := self.potted.get(cell):
                    self._draw_plant(screen, camera, plant, cell, now, walker)
                draw_piece(screen, piece.kind, *foot(camera, cell), camera.tile, now)
        if self.shower < SHOWER_SECONDS:
            for drop in range(round(170 * math.sin(math.pi * self.shower / SHOWER_SECONDS))):
                down = (1.3 * now + 0.414 * drop * drop) % 1
                x = (0.618 * drop - 0.07 * down) % 1 * screen.width
                tokens.raindrop().stamp(screen, x, 0.84 * down * screen.height, camera.tile)

    def _draw_landmark(self, screen: pygame.Surface, name: str, x: float, y: float, tile: float, now: float) -> None:
        if name == "gate":
            light = colour_of(self.crest) if self.crest else UNPLANTED
            props.doorway(mix(light, BLACK, 0.85), mix(light, BLACK, 0.25)).stamp(screen, x, y, GATE_SIZE * tile)
            shine(screen, light, x, y - tile, 3 * tile, 0.35 + 0.08 * math.sin(2 * now))
            if self.crest:
                crest = bloom(self.crest, round(1.25 * tile))
                screen.blit(crest, crest.get_rect(center=(x, y - 1.48 * GATE_SIZE * tile)))
        elif name == "stall" and self.stall_open:
            shine(screen, GOLD, x, y - 1.6 * tile, 2.4 * tile, 0.25)
            art.trader(now % 4 < 0.15).stamp(screen, x, y - (0.85 + 0.02 * math.sin(2 * now)) * tile, tile)
            art.stall().stamp(screen, x, y, tile)
        elif name == "well":
            art.well(self.well_full).stamp(screen, x, y, tile)
        else:
            still = {"shed": art.shed, "lectern": props.lectern, "stall": art.signpost, "postbox": art.postbox}[name]
            still().stamp(screen, x, y, tile)

    def _draw_plant(
        self, screen: pygame.Surface, camera: Camera, plant: Plant, cell: Cell, now: float, walker: Vector2
    ) -> None:
        tile, (x, y), away = camera.tile, foot(camera, cell), cell[0] + 0.5 - walker.x
        droop = 1 if not plant.blooms else (plant.number in self.revived) * (1 - ease(self.shower - 1))
        brushed = 22 * away * math.exp(-away * away * 1.5) * (abs(cell[1] + 1 - walker.y) < 2)
        lean = 4 * math.sin(1.3 * now + cell[0]) + brushed + 42 * droop
        tall = tile * (1.15 + 0.2 * (plant.number * 5 % 3)) * (1 - 0.3 * droop)
        head = Vector2(x, y - 0.6 * tile) + Vector2(0, -tall).rotate(lean)
        shine(screen, colour_of(plant.flower), head.x, head.y, 1.8 * tile, 0.2 * (1 - droop))
        props.stem().stamp_bent(screen, x, y - 0.6 * tile, tile, tall, lean)
        picture = bloom(plant.flower, round(1.55 * tile))
        if droop:
            picture = pygame.transform.smoothscale_by(picture, (1 - 0.25 * droop, 1 - 0.45 * droop))
        screen.blit(picture, picture.get_rect(center=head))
        if not plant.blooms:
            tokens.drop().stamp(screen, x, y - (2.1 + 0.06 * math.sin(3 * now)) * tile, 0.45 * tile)


def paint_yard_ahead(yard: Yard, window: Size) -> None:
    """Draw what is out of view now, so that walking up to it costs no frame."""
    buildings = art.shed(), art.well(True), art.well(False), art.stall(), art.trader(False), art.postbox()
    for sketch in (*buildings, *(STILLS[piece.kind]() for piece in yard.pieces)):
        sketch.at(near_tile(window))


def foot(camera: Camera, cell: Cell) -> tuple[float, float]:
    return camera.to_screen(cell[0] + 0.5, cell[1] + 1)
