"""The conditional VAE of Sarkar, Yang and Cooper: dense layers both ways, and every cell decided at once."""

from itertools import pairwise

import numpy as np

from game.learning.layers import NUMPY, Array, Floats, Namespace, Shapes, Weights, layer_shapes, stack
from game.learning.vae import LATENTS, Detect, Guess, Guidance, Lesson, Order, Vae
from game.learning.wavefront import CELLS, SIDE, Symbols

ENCODER = ("encode1", "encode2", "encode3", "encode4")
DECODER = ("decode1", "decode2", "decode3", "decode4")


class DenseVae(Vae):
    def shapes(self) -> Shapes:
        hidden = [self.width, self.width // 2, self.width // 4]
        down = [CELLS * self.symbols + self.conditions, *hidden, 2 * LATENTS]
        up = [LATENTS + self.conditions, *hidden[::-1], CELLS * self.symbols]
        sizes = [*pairwise(down), *pairwise(up)]
        return layer_shapes(**dict(zip(ENCODER + DECODER, sizes, strict=True)))

    def encode(self, xp: Namespace, weights: Weights, segments: Symbols, order: Order) -> tuple[Array, Array]:
        one_hot = self.one_hot[segments].reshape(len(segments), -1)
        moments = stack(xp, weights, ENCODER, xp.array(np.hstack([one_hot, order.conditions()])))
        return moments[:, :LATENTS], moments[:, LATENTS:]

    def guess(
        self, xp: Namespace, weights: Weights, latents: Array, lesson: Lesson, rng: np.random.Generator
    ) -> list[Guess]:
        symbols = lesson.segments.ravel()
        return [Guess(self._logits(xp, weights, latents, lesson.order), symbols, np.ones(len(symbols), np.float32))]

    def decode(
        self, weights: Weights, latents: Floats, order: Order, luck: Floats, detect: Detect, guidance: Guidance
    ) -> Symbols:
        likeliest = self._logits(NUMPY, weights, latents, order).argmax(axis=1)
        return np.asarray(likeliest, np.uint8).reshape(-1, SIDE, SIDE)

    def _logits(self, xp: Namespace, weights: Weights, latents: Array, order: Order) -> Array:
        return stack(xp, weights, DECODER, xp.join([latents, xp.array(order.conditions())])).reshape(-1, self.symbols)
