"""Drawing a charm: as a whole card, as a small one, and as the medallion that is worn."""

import math
from collections.abc import Mapping
from types import MappingProxyType

import pygame

from game.campaign.charms.cards import FIELDS, Card, Wish
from game.campaign.charms.terms import EFFECTS, LIFE, RENEWED_BY, TERMS
from game.ui.art import icons, tokens
from game.ui.art.colours import CREAM, GOLD, INK, Colour, mix, rgb
from game.ui.charms.emblems import GIFTS, draw_trigger, gift_emblem
from game.ui.charms.faces import PAPER_DARK, ROSETTE, TALL, face, medallion, metal_of
from game.ui.widgets.pen import Pen

WIDE, SMALL = 360, 104
WRITING, QUILLED, UNWRITTEN = rgb("#3a2848"), rgb("#8a3078"), rgb("#a88c78")
LINES = {"name": 0.133, "trigger": 0.285, "effect": 0.4, "cost": 0.515}
"""The height of each field's middle."""
GAPS = {"name": "A name", "trigger": "When…", "effect": "This happens…", "cost": "At this cost…"}
ALL: Mapping[str, float] = MappingProxyType({})


def words_of(card: Wish, field: str) -> str:
    term = str(getattr(card, field))
    return TERMS[field][term].words if term and field in TERMS else term.replace("'", "’")


def colour_of_charm(card: Card) -> Colour:
    return GIFTS[EFFECTS[card.effect].gift][1]


def wakings_of(card: Card) -> str:
    if card.spent:
        levels = max(RENEWED_BY - card.levels, 1)
        return f"{card.wakings - card.spent} of {card.wakings} wakings, till you win {levels} level{'s' * (levels > 1)}"
    times = {1: "once", 2: "twice"}.get(card.wakings, f"up to {card.wakings} times")
    return f"Wakes {times} a descent" + (f" · lasts {LIFE - card.descents} more" if card.cost == "crumbles" else "")


def _face_of(card: Wish, width: int) -> pygame.Surface:
    return face(card.name, card.trigger, card.effect, card.cost, width)


def paint_ahead(card: Wish, width: int) -> None:
    """`width` is in pixels."""
    _face_of(card, width)
    if card.effect:
        gift_emblem(EFFECTS[card.effect].gift).at(round(0.25 * width))


def draw_face(pen: Pen, card: Wish, x: float, y: float, width: float, now: float = 0) -> None:
    """About its middle."""
    picture = _face_of(card, pen.pixels(width))
    pen.screen.blit(picture, picture.get_rect(center=pen.to_pixels(x, y)))
    if card.effect:
        at = pen.to_pixels(x, y + width * (ROSETTE + 0.006 * math.sin(2 * now)))
        gift_emblem(EFFECTS[card.effect].gift).stamp(pen.screen, *at, 0.25 * pen.pixels(width))


def draw_card(
    pen: Pen, card: Wish, x: float, y: float, now: float, written: Mapping[str, float] = ALL
) -> tuple[float, float] | None:
    """`written` has the share that is done of each field that the quill writes. Returns where its nib is."""
    shown = Wish(*(getattr(card, field) * (written.get(field, 1) >= 1) for field in FIELDS))
    draw_face(pen, shown, x, y, WIDE, now)
    pen.room.panel((x - 0.43 * WIDE, y + 0.07 * WIDE, 0.86 * WIDE, 0.61 * WIDE))
    nib = None
    for field, line in LINES.items():
        words, share, at, named = words_of(card, field), written.get(field, 1), y + line * WIDE, field == "name"
        size, widest = (25.0, 0.82 * WIDE) if named else (17.0, 0.705 * WIDE)
        if not (words and share > 0):
            pen.text(GAPS[field], x - 0.295 * WIDE * (not named), at, size, UNWRITTEN, "centre" if named else "left")
            continue
        size = min(size, size * widest / pen.measure(words, size))
        left, part = (
            x - (pen.measure(words, size) / 2 if named else 0.295 * WIDE),
            words[: math.ceil(share * len(words))],
        )
        colour = CREAM if named else QUILLED if field in written else WRITING
        if named and share >= 1:
            pen.text(words, x, at, size, colour, "centre", widest)
        else:
            pen.text(part, left, at, size, colour, widest=widest)
        nib = (left + pen.measure(part, size), at + 6) if share < 1 else nib
    _draw_marks(pen, shown, x - 0.365 * WIDE, y)
    if isinstance(card, Card) and min(written.values(), default=1) >= 1:
        pen.text(wakings_of(card), x, y + 0.628 * WIDE, 16, mix(WRITING, UNWRITTEN, 0.3), "centre", 0.8 * WIDE)
        for star in range(card.gleam):
            pen.icon(tokens.star(GOLD), x + 20 * (star - (card.gleam - 1) / 2), y + 0.703 * WIDE, 14)
    return nib


def _draw_marks(pen: Pen, card: Wish, x: float, y: float) -> None:
    for field in TERMS:
        at = y + LINES[field] * WIDE
        pen.panel((x - 16, at - 16, 32, 32), WRITING if getattr(card, field) else PAPER_DARK, 1, 16)
        draw_term(pen, field, getattr(card, field), x, at, 24)


def draw_term(pen: Pen, field: str, term: str, x: float, y: float, size: float) -> None:
    if term and field == "trigger":
        draw_trigger(pen, term, x, y, size)
    elif term and field == "effect":
        pen.icon(gift_emblem(EFFECTS[term].gift), x, y, size)
    elif term:
        pen.icon(icons.spark(metal_of(term)), x, y, 0.9 * size)


def draw_small(pen: Pen, card: Card, x: float, y: float) -> None:
    draw_face(pen, card, x, y, SMALL)
    pen.room.panel((x - 0.45 * SMALL, y + 0.2 * SMALL, 0.9 * SMALL, (TALL / 2 - 0.25) * SMALL))
    first, _, last = words_of(card, "name").rpartition(" ")
    for words, at in ((first, 0.35), (last, 0.53 if first else 0.44)):
        pen.text(words, x, y + at * SMALL, 14, WRITING, "centre", 0.8 * SMALL)


def draw_medallion(pen: Pen, card: Card, x: float, y: float, size: float, asleep: bool = False) -> None:
    pen.icon(medallion(card.name, *card.terms), x, y, size)
    pen.icon(gift_emblem(EFFECTS[card.effect].gift), x, y, 0.54 * size)
    if asleep:
        pen.panel((x - size / 2, y - size / 2, size, size), INK, 0.65, size / 2)
