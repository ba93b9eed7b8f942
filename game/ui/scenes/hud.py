"""What is drawn over a level: hearts, pollen, seeds, par, labels and the hint."""

import math
from string import ascii_uppercase
from typing import NamedTuple

from pygame import Vector2

from game.campaign.charms.terms import eased_time
from game.campaign.worlds import blend_of
from game.engine import tiles
from game.engine.level import SCREEN, Cell, Lever
from game.engine.world import HEARTS, TICKS_PER_SECOND, is_taken
from game.flowers.genome import Flower
from game.ui.art import icons, props, tackle
from game.ui.art.colours import CREAM, GAINED, GOLD, INK, LILAC, MUTED, RAISED, ROSE, Colour
from game.ui.camera import ease
from game.ui.diorama import Diorama
from game.ui.widgets.pen import Pen

MOST_SEED_ICONS = 5
BANNER_SECONDS = 3.2


class Standing(NamedTuple):
    """How a descent stood when this level began."""

    pollen: int
    depth: int
    levels: int
    eased: int = 0
    """How many times charms have eased par."""


def lever_name(number: int) -> str:
    """A letter, because a number reads as the order to pull them in."""
    return ascii_uppercase[number]


def lever_action(lever: Lever, pulled: bool) -> str:
    """What the next pull does, in the player's words."""
    step = -lever.step if pulled else lever.step
    if lever.kind == "stone":
        return "Thicken the stone" if step > 0 else "Thin the stone"
    if lever.kind == "erosion":
        return "Erode once more" if step == 1 else "Erode further" if step > 0 else "Undo the erosion"
    if lever.kind == "rule":
        return "Turn the grain back" if pulled else "Turn the stone’s grain"
    if lever.kind == "start":
        return "Wake the old cave" if pulled else "Dream another cave"
    return "Shift the tomb"


def lever_prompt(lever: Lever, pulled: bool) -> str:
    return f"{'Pull back' if pulled else 'Pull'}: {lever_action(lever, pulled).lower()}"


def draw_bars(pen: Pen, view: Diorama, par: int | None, lantern: Flower | None, standing: Standing | None) -> None:
    level, world = view.level, view.world
    assert world
    eased = standing.eased if standing else 0
    seeds, x, y = level.seeds[:MOST_SEED_ICONS], pen.left + 14, pen.top + 28
    pen.panel((x, y - 20, 218 + 28 * len(seeds), 40), INK, 0.75, 20)
    for heart in range(HEARTS):
        full = heart < world.hearts
        pen.icon(icons.heart(ROSE if full else RAISED), x + 28 + 30 * heart, y, 25 if full else 19)
    pen.purse(int(world.pollen) + (standing.pollen if standing else 0), x + 134, y)
    for number, cell in enumerate(seeds):
        if is_taken(world, level, cell):
            pen.icon(props.seed(view.things.seed_colours.get(cell, GOLD), False), x + 220 + 28 * number, y + 2, 30)
        else:
            pen.panel((x + 212 + 28 * number, y - 8, 16, 16), MUTED, 0.5, 8, outline=2)

    if level.vault and level.keys:
        _draw_keys(pen, x, y + 42, len(level.keys), int(world.keys).bit_count(), int(world.spare_keys))
    elif world.spare_keys:
        pen.icon(tackle.key(), x + 248 + 28 * len(seeds), y, 40)
    if level.style and not view.camera.pulled_back:
        _draw_clock(pen, eased_time(level.time_to_beat, eased), int(world.tick))

    tomb = level.levers and not level.vault
    aside = f"Pulls: {world.pulls}" + ("" if par is None else f", aim for {par + eased}") if tomb else ""
    if standing:
        aside = f"{aside}{' · ' * bool(aside)}Level {standing.depth + 1} of {standing.levels}"
    aside = aside or (blend_of(level.style) if level.style and not level.foreign else "")
    title, right = level.title[:40], pen.right - (62 if lantern else 32)
    if title or aside:
        gap = pen.measure(aside, 17) + 18 * bool(title and aside)
        left = right - gap - pen.measure(title, 19) - 18
        pen.panel((left, y - 20, pen.right - 14 - left, 40), INK, 0.75, 20)
        pen.text(title, right - gap, y, 19, CREAM, "right")
        pen.text(aside, right, y, 17, MUTED, "right")
    if lantern:
        pen.flower(lantern, pen.right - 36, y, 36)


def _draw_keys(pen: Pen, x: float, y: float, keys: int, found: int, spare: int) -> None:
    """Each is spent, in hand, or still to find."""
    pen.panel((x, y - 16, 70 + 36 * keys, 32), INK, 0.75, 16)
    pen.text("Keys", x + 16, y, 16, MUTED)
    for number in range(keys):
        at = x + 78 + 36 * number
        if number < found - spare:
            pen.icon(icons.tick(GAINED), at, y, 18)
        elif number < found:
            pen.icon(tackle.key(), at, y, 34)
        else:
            pen.panel((at - 8, y - 8, 16, 16), MUTED, 0.5, 8, outline=2)


def draw_banner(pen: Pen, title: str, line: str, age: float) -> None:
    """A level's name, which slides in as the level begins and then away."""
    if shown := ease(3 * age) * ease(3 * (BANNER_SECONDS - age)):
        y, width = pen.top - 90 + 160 * shown, max(pen.measure(title, 28), pen.measure(line, 17)) + 64
        pen.panel((640 - width / 2, y, width, 82), INK, 0.8, 20)
        pen.text(title, 640, y + 29, 28, GOLD, "centre")
        pen.text(line, 640, y + 60, 17, CREAM, "centre")


def clock(seconds: float) -> str:
    return f"{int(seconds) // 60}:{int(seconds) % 60:02}"


def _draw_clock(pen: Pen, time_to_beat: int | None, tick: int) -> None:
    seconds, x, y = tick / TICKS_PER_SECOND, pen.left + 14, pen.top + 70
    in_time = time_to_beat and seconds <= time_to_beat
    pen.panel((x, y - 15, 160 if time_to_beat else 74, 30), INK, 0.75, 15)
    pen.text(clock(seconds), x + 16, y, 18, GOLD if in_time else CREAM)
    if time_to_beat:
        pen.text(f"beat {clock(time_to_beat)}", x + 146, y, 16, MUTED, "right")


def draw_labels(pen: Pen, view: Diorama, point_out_player: bool = True) -> None:
    """With the whole level in view, things are small enough to need names."""
    for number, (column, row) in enumerate(view.level.lever_cells):
        _label(pen, view, lever_name(number), column + 0.5, row + 1, props.lever_colour(view.level.levers[number]), 15)
    for column, row in _keys_lying(view):
        _label(pen, view, "Key", column + 0.5, row + 1, LILAC, 13)
    for column, row in view.level.exits[:3]:
        buried = view.landscape.now.grid[row, column] == tiles.ROCK
        _label(pen, view, "Way out, buried" if buried else "Way out", column + 0.5, row + 1, GOLD, 15)
    # A vault's prize is so near its way out that their names would overlap.
    seeds = [cell for cell in _lying(view) if not (view.level.vault and cell == view.level.prize)]
    for column, row in seeds[:MOST_SEED_ICONS]:
        buried = view.landscape.now.grid[row, column] == tiles.ROCK
        _label(pen, view, "Seed, buried" if buried else "Seed", column + 0.5, row + 1, MUTED, 13)
    if view.world and point_out_player:
        _label(pen, view, "You", view.at.x, view.at.y - 1.7, CREAM, -12 + 2 * math.sin(5 * view.now))


def draw_seed_pointers(pen: Pen, view: Diorama) -> None:
    """A seed that is near but above the view shows at the window's top."""
    for cell in _lying(view):
        x, y = view.spot(pen, cell[0] + 0.5, cell[1] + 0.5)
        if y < pen.top + 20 and pen.left < x < pen.right and view.at.y - cell[1] < SCREEN:
            y = pen.top + 112 + 3 * math.sin(4 * view.now)
            pen.panel((x - 22, y - 38, 44, 62), INK, 0.6, 22)
            pen.icon(icons.arrow("up", CREAM), x, y - 24, 14)
            pen.icon(props.seed(view.things.seed_colours.get(cell, GOLD), False), x, y + 4, 32)


def _keys_lying(view: Diorama) -> list[Cell]:
    keys = view.level.keys if view.level.vault else []
    return [cell for number, cell in enumerate(keys) if view.world and not view.world.keys >> number & 1]


def _lying(view: Diorama) -> list[Cell]:
    return [cell for cell in view.level.seeds if view.world and not is_taken(view.world, view.level, cell)]


def draw_openings(pen: Pen, view: Diorama, cells: list[Cell]) -> None:
    """A ring round each lever, seed or way out that a pull would bring within reach."""
    radius = round(22 + 2 * math.sin(5 * view.now))
    for column, row in cells:
        x, y = view.spot(pen, column + 0.5, row + 0.2)
        pen.panel((x - radius, y - radius, 2 * radius, 2 * radius), GAINED, 1, radius, outline=3)


def draw_hint(pen: Pen, view: Diorama, cell: Cell, pointing: bool) -> None:
    """A beacon on the place and, if `pointing`, a trail of lights from the player toward it."""
    place = Vector2(cell) + Vector2(0.5, 0.4)
    x, y = view.spot(pen, *place)
    radius = round(26 + 3 * math.sin(5 * view.now))
    pen.glow(GOLD, x, y, 90, 0.5)
    pen.panel((x - radius, y - radius, 2 * radius, 2 * radius), GOLD, 1, radius, outline=3)
    if pointing and (way := place - view.at).length() > 5:
        for spark in range(4):
            along = (view.now + spark / 4) % 1
            at = view.at + way.normalize() * (1 + 2.5 * along) - Vector2(0, 0.5)
            pen.glow(GOLD, *view.spot(pen, *at), 12, 1.6 * math.sin(math.pi * along))


def _label(pen: Pen, view: Diorama, text: str, column: float, row: float, colour: Colour, below: float) -> None:
    x, y = view.spot(pen, column, row)
    if view.level.vault and not view.camera.whole.inflate(2, 2).collidepoint(column, row):
        return
    width = max(pen.measure(text, 13) + 14, 20)
    x = max(x, pen.left + width / 2 + 8)
    pen.panel((x - width / 2, y + below - 10, width, 20), colour, 1, 10)
    pen.text(text, x + 1, y + below, 13, INK, "centre")
