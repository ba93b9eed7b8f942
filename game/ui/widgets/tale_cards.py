"""Where a tale is told: as a level begins, on a landing and on coming home. Nothing waits for it to be read."""

import math

from game.campaign.descents import Haul
from game.campaign.tales.fortunes import MEANINGS
from game.campaign.tales.tale import Lines, Tale, fortunes_in
from game.ui.art.colours import CREAM, FAINT, GOLD, INK, LILAC, MUTED
from game.ui.art.omens import omen
from game.ui.camera import ease
from game.ui.scenes.hud import BANNER_SECONDS
from game.ui.widgets.pen import Pen, Phrase

WIDTH, ROW = 940, 26
LANDING_HEIGHT = 112
LONGEST_CAPTION, WALKED_ON = 16, 7
"""In seconds, and in tiles."""


def consequences(lines: Lines) -> Phrase:
    return tuple(part for fortune in fortunes_in(lines) for part in (omen(fortune), MEANINGS[fortune].says))


def draw_told(pen: Pen, heading: str, lines: Lines, top: float, follows: Phrase = ()) -> None:
    """A card as large as its lines need."""
    wide = min(max(pen.measure(heading, 15), 440, *(pen.measure(line.words, 18) for line in lines)) * 1.1 + 40, 1200)
    pen.panel((640 - wide / 2, top, wide, told_height(lines, follows)), INK, 0.85, 18)
    pen.text(heading, 640, top + 19, 15, LILAC, "centre", wide - 40)
    for row, line in enumerate(lines):
        pen.text(line.words, 640, top + 44 + ROW * row, 18, CREAM, "centre", wide - 40)
    if follows:
        pen.phrase(follows, 640, top + 44 + ROW * len(lines), 15, GOLD, widest=wide - 40)


def told_height(lines: Lines, follows: Phrase) -> float:
    return 39 + ROW * (len(lines) + bool(follows))


class Caption:
    """What was not read at the door, and all that came of it. It stays until the player has walked on."""

    def __init__(self, tale: Tale | None, delay: float) -> None:
        self._tale, self._delay, self._until = tale, delay, delay + LONGEST_CAPTION

    def draw(self, pen: Pen, age: float, walked: float) -> None:
        self._until = min(self._until, age + 0.4) if walked > WALKED_ON else self._until
        shown, tale = ease(2.5 * (age - self._delay)) * ease(2.5 * (self._until - age)), self._tale
        if shown and tale and (lines := tale.here.lines[bool(tale.earlier) :] or tale.here.lines):
            rest = 70 + 92 * ease(3 * (BANNER_SECONDS + self._delay - age))
            draw_told(pen, tale.title, lines, pen.top - 130 + (130 + rest) * shown, consequences(tale.here.lines))


def draw_choice(pen: Pen, tale: Tale, top: float, door: int | None, at_home: bool) -> None:
    """The tale so far and, at a door, what going through it would mean."""
    so_far = sum(tale.told, ())
    offered = tale.closing(False) if at_home else () if door is None else tale.here.through(door).lines[:1]
    pen.panel((640 - WIDTH / 2, top, WIDTH, LANDING_HEIGHT), INK, 0.85, 18)
    pen.text(tale.title, 640, top + 17, 15, LILAC, "centre", WIDTH - 40)
    for row, line in enumerate(so_far[-1:] + offered if offered else so_far[-2:]):
        colour = CREAM if not offered else GOLD if line in offered else MUTED
        pen.text(line.words, 640, top + 42 + ROW * row, 18, colour, "centre", WIDTH - 40)
    if follows := consequences(offered):
        pen.phrase(follows, 640, top + 94, 15, CREAM, widest=WIDTH - 40)
    else:
        forks = door is None and len({passage.lines[:1] for passage in tale.here.onward}) > 1
        hint = "The door that you take decides what happens next" if forks else "The tale goes on below"
        hint = "The tale would end here, unfinished" if at_home else hint
        pen.text(hint, 640, top + 94, 15, FAINT if tale.earlier or offered else MUTED, "centre", WIDTH - 40)


def draw_omens(pen: Pen, tale: Tale, door: int, x: float, y: float, now: float) -> None:
    """Beside a door, so that the choices can be compared at a glance."""
    for number, fortune in enumerate(fortunes_in(tale.here.through(door).lines[:1])):
        pen.icon(omen(fortune), x - 28 * number, y + 2 * math.sin(2 * now + number), 26)


def draw_closing(pen: Pen, haul: Haul, middle: float) -> None:
    assert haul.tale
    lines = haul.tale.closing(haul.to_the_bottom)
    follows = consequences(lines)
    heading = haul.tale.title + (": how it ends" if haul.to_the_bottom else ", unfinished")
    draw_told(pen, heading, lines, middle - told_height(lines, follows) / 2, follows)
