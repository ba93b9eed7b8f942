"""Wilds from the conditional VAE: each screen is decoded under labels of its own, beside the screen before it."""

from typing import Annotated, Literal

import numpy as np

from game.base.seeds import stream
from game.engine.tiles import Grid
from game.formats.model_file import Model
from game.generators.contract import Setting, dial
from game.generators.wilds.course import Course, Screen
from game.generators.wilds.dials import WildDials
from game.generators.wilds.labels import SIDES, Vocabulary
from game.generators.wilds.repertoire import AMOUNTS, Repertoire, edges_of
from game.generators.wilds.weaver import KIND, LEARNER, unpack
from game.generators.wilds.wild import wild_generator
from game.learning.layers import Floats
from game.learning.vae import BARRED, LATENTS, WANTED, Order
from game.learning.wavefront import ACROSS, DEPTH, HEADINGS, SIDE, UPWARD, Symbols, turned

Pattern = Literal[
    "any",
    "horde",
    "gap",
    "pipe_valley",
    "gap_valley",
    "empty_valley",
    "enemy_valley",
    "multi_path",
    "risk_reward",
    "stair_up",
    "stair_down",
]

# What each thing is worth when a screen's labels and latents are chosen, in nats.
WRONG_WAY, WRONG_END = 30, 6
WRONG_STYLE, PLAINLY_WRONG_STYLE = 6, 20
AMOUNT, NONE_AT_ALL = 3.5, 25
FAVOURED = 3.5
BUSTLE = 2.5
MISFIT = 0.35
"""For each cell of the seam."""
REPEAT = 12
CHALLENGE_SPREAD = 0.17

HEAT, RAREST = 0.8, 0.02


class CvaeDials(WildDials, frozen=True):
    gaps: Annotated[int, dial("Gaps", "How often the ground falls away.", 0, 10)] = 5
    creatures: Annotated[int, dial("Creatures", "How many creatures live here.", 0, 10)] = 5
    thorns: Annotated[int, dial("Thorns", "How thickly thorns grow.", 0, 10)] = 5
    springs: Annotated[int, dial("Springs", "How often a spring throws you up.", 0, 10)] = 5
    moving_ledges: Annotated[int, dial("Moving ledges", "How often a ferry or a lift carries you.", 0, 10)] = 5
    pattern: Annotated[Pattern, dial("Motif", "A design pattern to favour, where the style has it.")] = "any"
    wildness: Annotated[int, dial("Wildness", "How far the level strays from what its examples would do.", 0, 10)] = 3


PRESETS: dict[str, dict[str, Setting]] = {
    "calm": {"difficulty": 1, "gaps": 3, "creatures": 3, "thorns": 0},
    "hard": {"difficulty": 9, "gaps": 7, "creatures": 7, "thorns": 7},
}


def fill(dials: CvaeDials, course: Course, model: Model, seed: int, attempt: int) -> Grid:
    weaver, repertoire = unpack(model)
    words, asked = weaver.words, np.array(course.style.shares, np.float32)
    symbols = np.zeros(course.shape, np.uint8)
    suits, wild = _suits(dials, asked, repertoire, words), dials.wildness / 10
    for number, screen in enumerate(course.screens):
        # Each screen has its own luck, whatever the dials, so that a small turn of one changes little.
        rng = stream(seed, KIND, attempt, number)
        before, after = course.screens[max(number - 1, 0)], course.screens[min(number + 1, len(course.screens) - 1)]
        neighbours = np.full((len(HEADINGS), DEPTH, SIDE), words.unknown, np.uint8)
        if before is not screen:
            heading = UPWARD if before.row > screen.row else ACROSS
            neighbours[heading] = turned(symbols[before.cells], heading)[-DEPTH:]
        merit = suits + _fits(before, screen, after, neighbours, repertoire, words)
        chosen = int((merit - np.log(rng.standard_exponential(len(merit), np.float32) + 1e-9)).argmax())
        latent, heading = repertoire.latents[chosen], int(repertoire.headings[chosen])
        suits -= REPEAT * _likeness(repertoire.latents, latent)
        if repertoire.labels[chosen, words.number(("goes_left", "goes_down")[heading])] == BARRED:
            neighbours[:] = words.unknown
        order = Order(
            repertoire.labels[None, chosen], repertoire.styles[None, chosen], neighbours[None, heading], heading
        )
        latents = np.sqrt(1 - wild**2, dtype=np.float32) * latent + wild * rng.standard_normal((1, LATENTS), np.float32)
        symbols[screen.cells] = weaver.decode(latents, order, weaver.vae.luck(rng, 1, HEAT, RAREST))[0]
    return words.tile_of[symbols]


def _suits(dials: CvaeDials, styles: Floats, repertoire: Repertoire, words: Vocabulary) -> Floats:
    """How well each of the repertoire suits the level as a whole."""
    turns = np.array([getattr(dials, name) for name in AMOUNTS], np.float32)
    merit: Floats = repertoire.amounts @ (AMOUNT * (turns / 5 - 1)) + BUSTLE * repertoire.bustles
    merit -= NONE_AT_ALL * repertoire.amounts[:, turns == 0].any(axis=1)
    merit -= WRONG_STYLE * np.abs(repertoire.styles - styles).sum(axis=1) / 2
    merit -= PLAINLY_WRONG_STYLE * repertoire.styles[:, styles == 0].any(axis=1)
    if dials.pattern != "any":
        merit += FAVOURED * (repertoire.labels[:, words.number(dials.pattern)] == WANTED)
    return merit


def _fits(
    before: Screen, screen: Screen, after: Screen, neighbours: Symbols, repertoire: Repertoire, words: Vocabulary
) -> Floats:
    """How well each fits this place on the course."""
    goes = before.column < screen.column, after.column > screen.column, after.row < screen.row, before.row > screen.row
    # A wall in the way across gets a doorway; nothing opens a ceiling or takes the place of a climb.
    costs = np.array([WRONG_END, WRONG_END, WRONG_WAY, WRONG_WAY], np.float32)
    first = words.number(SIDES[0])
    misses = (repertoire.labels[:, first : first + len(SIDES)] != np.where(goes, WANTED, BARRED)) @ costs
    misses += np.square((repertoire.challenges - screen.challenge) / CHALLENGE_SPREAD) / 2
    for heading, edge in enumerate(edges_of(neighbours, words)):
        if neighbours[heading, -1, 0] != words.unknown:
            misses += MISFIT * np.bitwise_count(repertoire.edges ^ edge).clip(2, 30)
    return np.asarray(-misses)


def _likeness(latents: Floats, latent: Floats) -> Floats:
    """1 for the same set piece, falling to 0 for any other."""
    cosines = latents @ latent / np.sqrt(np.einsum("ij,ij->i", latents, latents) * (latent @ latent) + 1e-9)
    return np.asarray((2.5 * cosines - 1.25).clip(0, 1))


CVAE = wild_generator(
    KIND, "Wilds from a conditional variational autoencoder, screen by screen.", CvaeDials, fill, LEARNER, PRESETS
)
