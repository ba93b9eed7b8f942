"""What a VAE is trained to lower: its errors, and its latents' divergence from the prior."""

from collections.abc import Callable, Sequence

import numpy as np

from game.learning.layers import Array, Floats, Namespace, Weights
from game.learning.training import Regime, descend, load_torch
from game.learning.vae import Lesson, Vae

FREE_RUN = 0.25
"""The share over which the prior's pull rises. Latents that are taxed from the start never come into use."""
WIDEST = 2
"""The highest log variance. One stray lesson could otherwise overflow."""


def train_vae(
    vae: Vae,
    lessons: Callable[[np.random.Generator], Sequence[Lesson]],
    regime: Regime,
    prior: float,
    rng: np.random.Generator,
    progress: Callable[[int, float], None],
) -> dict[str, Floats]:
    """`lessons` gives one step's batches, and `prior` weighs the divergence. The loss is that of one segment."""

    def loss(xp: Namespace, weights: Weights, done: float) -> Array:
        batches, pull = lessons(rng), prior * min(done / FREE_RUN, 1)
        total = sum(_loss(xp, vae, weights, lesson, pull, rng) for lesson in batches)
        return total / sum(len(lesson.segments) for lesson in batches)

    return descend(vae.shapes(), loss, regime, rng, progress)


def _loss(xp: Namespace, vae: Vae, weights: Weights, lesson: Lesson, prior: float, rng: np.random.Generator) -> Array:
    mean, log_variance = vae.encode(xp, weights, lesson.sources, lesson.order)
    heeded = xp.array(lesson.heeded.astype(np.float32)[:, None])
    mean, log_variance = mean * heeded, log_variance.clamp(max=WIDEST) * heeded
    latents = mean + (log_variance / 2).exp() * xp.array(rng.standard_normal(tuple(mean.shape), np.float32))
    loss = prior * (mean**2 + log_variance.exp() - log_variance - 1).sum() / 2
    for guess in vae.guess(xp, weights, latents, lesson, rng):
        answers = xp.array(guess.symbols.astype(np.int64))
        loss += load_torch().nn.functional.cross_entropy(guess.logits, answers, reduction="none") @ xp.array(
            guess.weights
        )
    return loss
