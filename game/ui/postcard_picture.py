"""Painting a postcard. It shares no scratch surface with the frame, so another thread may do it."""

import pygame
from PIL import Image

from game.campaign.milestones import STALL
from game.campaign.pieces import plan
from game.campaign.postcards import KEYWORD, Postcard
from game.flowers.labels import with_label
from game.ui.art.backdrop import Backdrop
from game.ui.art.colours import CREAM, FAINT, NIGHT, RAISED, Colour, palette
from game.ui.art.surfaces import bloom, lettering, rounded
from game.ui.camera import Camera
from game.ui.landscape import Landscape, lay_rock
from game.ui.yard import Yard

TILE, MARGIN, BAND, MOST_SHOWN = 30, 40, 500, 10


def paint_postcard(card: Postcard) -> bytes:
    level, colours, potted = plan(), palette("garden"), card.potted()
    size = level.width * TILE, level.height * TILE
    paper = pygame.Surface((size[0] + 2 * MARGIN, size[1] + MARGIN + BAND), depth=32)
    paper.fill(CREAM)
    view, camera = paper.subsurface((MARGIN, MARGIN), size), Camera((level.width, level.height), pygame.Vector2())
    camera.frame(size, view.get_rect())
    land = Landscape(level.grids[0], colours)
    Backdrop(colours, size).draw(view, 0, 1)
    lay_rock(view, camera, land.now, colours)
    land.draw_growth(view, camera, 0, None)
    Yard(card.pieces(), potted, card.crest, card.species >= STALL.species).draw(view, camera, 1, pygame.Vector2())

    def put(picture: pygame.Surface, x: float, y: float) -> None:
        paper.blit(picture, picture.get_rect(center=(x, size[1] + MARGIN + y)))

    def write(words: str, x: float, y: float, height: int, colour: Colour) -> None:
        put(lettering(words, height, colour), x, y)

    middle, shown = paper.width / 2, list(potted.values())[:MOST_SHOWN]
    write("Greetings from my garden", middle, 80, 76, NIGHT)
    write(f"{card.species} species found · Drop this picture on Underbloom to visit", middle, 152, 32, FAINT)
    for place, plant in enumerate(shown):
        x = middle + 240 * (place - (len(shown) - 1) / 2)
        put(rounded((222, 262), 20, RAISED, 1), x, 334)
        put(bloom(plant.flower, 190), x, 312)
        write(plant.name, x, 432, min(28, 300 // len(plant.name)), CREAM)
    return with_label(Image.frombytes("RGB", paper.size, pygame.image.tobytes(paper, "RGB")), KEYWORD, card)
