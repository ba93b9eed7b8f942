"""Training a quill on a deck."""

from collections.abc import Callable, Sequence

import msgspec
import numpy as np

from game.base.errors import BadInput
from game.base.seeds import checked, stream
from game.campaign.charms.blots import Blotter, Lessons
from game.campaign.charms.cards import Card
from game.campaign.charms.quill import KIND, Build
from game.campaign.charms.spelling import Spelling, vocabulary
from game.formats.model_file import Model, Notes
from game.generators.neural import halved
from game.learning import lstm
from game.learning.layers import Array, Namespace, Weights
from game.learning.seq2seq import DECODER, END, Seq2Seq
from game.learning.training import Regime, descend, load_torch

STEPS, MOST_STEPS = 1800, 100_000
FEWEST_CARDS = 10
BREADTH, WIDTH = 48, 64
RATE, DECAY = 0.006, 0.05
CARDS, TYPED = 96, 24
"""In each step's lessons."""


def train_quill(
    deck: Sequence[Card],
    source: str,
    seed: int = 0,
    steps: int = STEPS,
    progress: Callable[[int, float], None] = lambda *_: None,
) -> Model:
    """`progress` hears each step's number, and its loss for one card."""
    if not 1 <= steps <= MOST_STEPS:
        raise BadInput(f"steps must be from 1 to {MOST_STEPS:,}")
    if len(deck) < FEWEST_CARDS:
        raise BadInput(f"{source}: a quill needs at least {FEWEST_CARDS} cards to learn from, and this has {len(deck)}")
    build, rng = Build(vocabulary(deck), BREADTH, WIDTH), stream(checked(seed), KIND)
    network, blotter = build.network, Blotter(deck, Spelling(build.tokens), rng)

    def loss(xp: Namespace, weights: Weights, _done: float) -> Array:
        # Two batches, so that short cards are not padded to the length of typed names.
        batches = blotter.lessons(CARDS, typed=False), blotter.lessons(TYPED, typed=True)
        return sum(_errors(xp, network, weights, lessons) for lessons in batches) / (CARDS + TYPED)

    weights = descend(network.shapes(), loss, Regime(steps, RATE, DECAY, shampoo=False), rng, progress)
    notes = Notes(KIND, "", (), (), (source,), seed, {"steps": steps}, msgspec.to_builtins(build))
    return Model(notes, halved(weights))


def _errors(xp: Namespace, network: Seq2Seq, weights: Weights, lessons: Lessons) -> Array:
    sources, answers, counted = lessons
    before = np.pad(answers[:, :-1], ((0, 0), (1, 0)), constant_values=END)
    memory = lstm.blank(xp, DECODER, len(sources), network.width)
    logits, _ = network.decode(xp, weights, network.encode(xp, weights, sources), before, memory)
    errors = load_torch().nn.functional.cross_entropy(logits.flatten(0, 1), xp.array(answers.ravel()), reduction="none")
    return errors @ xp.array(counted.ravel())
