"""Our conditional VAE. The latents and labels make a coarse plan, and a small network decides each cell from the plan,
from the cells before it, and from which of the wanted labels have yet to show.
"""

from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.learning import wavefront
from game.learning.layers import NUMPY, Array, Floats, Namespace, Shapes, Weights, dense, layer_shapes, stack
from game.learning.vae import CHECKS, FREE, LATENTS, Detect, Guess, Guidance, Lesson, Order, Vae
from game.learning.wavefront import AROUND, CELLS, HEADINGS, PLACE, SIDE, STEP, STEPS, UPRIGHT, WAVES, Symbols

NEAR = 9
"""So many of the nearest cells are seen by symbol. The rest are seen by their traits alone."""
FEATURES = 20
KNOTS = 5
STUDIED = 56
"""How many of a segment's cells one lesson scores."""
EDGE_ATTENTION = 5
"""How much more often a cell is scored if it differs from the one before it or beside it."""
SKETCH = 0.6
"""The weight of guessing cells from the plan alone. Without it the decoder learns to ignore the latents."""
URGENCY = np.linspace(0.5, 2, STEPS, dtype=np.float32)
"""Insistence grows as a segment's room runs out."""
NOVELTY = 0.92
FADING = 1 - 0.7 ** np.arange(CELLS + 1, dtype=np.float32)
"""A count as an input: the first few matter most."""


def _shares() -> Floats:
    """How much each cell reads of each part of the plan: its row, its column, and the corners of its block."""
    rows, columns = np.divmod(np.arange(CELLS), SIDE)
    tent = (1 - np.abs(np.linspace(0, KNOTS - 1, SIDE)[:, None] - np.arange(KNOTS))).clip(0)
    corners = (tent[rows, :, None] * tent[columns, None, :]).reshape(CELLS, -1)
    return np.hstack([np.eye(SIDE)[rows], np.eye(SIDE)[columns], corners], dtype=np.float32)


SHARES = [_shares()[upright] for upright in UPRIGHT]
PARTS = SHARES[0].shape[1]
_WAVES = [(cells, PLACE[cells], AROUND[cells]) for cells in WAVES]


class WaveVae(Vae):
    def shapes(self) -> Shapes:
        width, wide, traits = self.width, self.width * 2, self.traits.shape[1]
        sight = AROUND.shape[1] * traits + (NEAR + 1) * self.symbols + self.detected
        return layer_shapes(
            encode1=(CELLS * traits + self.conditions, width),
            encode2=(width, wide),
            encode3=(wide, 2 * LATENTS),
            plan1=(LATENTS + self.conditions, wide),
            plan2=(wide, wide),
            plan3=(wide, wide),
            parts=(wide, PARTS * FEATURES),
            mood=(wide + self.conditions, width),
            leaning=(self.conditions, self.symbols),
            sketch=(width, self.symbols),
            **{f"guide{heading}": (FEATURES, width) for heading in HEADINGS},
            **{f"place{heading}": (PARTS, width) for heading in HEADINGS},
            **{f"sight{heading}": (sight, width) for heading in HEADINGS},
            think1=(width, width),
            think2=(width, width),
            choose=(width, self.symbols),
        )

    def encode(self, xp: Namespace, weights: Weights, segments: Symbols, order: Order) -> tuple[Array, Array]:
        inputs = np.hstack([self.traits.take(segments, axis=0).reshape(len(segments), -1), order.conditions()])
        moments = stack(xp, weights, ("encode1", "encode2", "encode3"), xp.array(inputs))
        # Latents that start out as noise are never listened to.
        return moments[:, :LATENTS], moments[:, LATENTS:] - 3

    def guess(
        self, xp: Namespace, weights: Weights, latents: Array, lesson: Lesson, rng: np.random.Generator
    ) -> list[Guess]:
        order, count = lesson.order, len(lesson.segments)
        each = np.arange(count)[:, None]
        symbols = lesson.segments.reshape(count, CELLS)[:, UPRIGHT[order.heading]]
        canvas = wavefront.canvases(order.behind, self.symbols)
        canvas[:, PLACE] = symbols
        cells, stands_for = _studied(canvas, rng)
        placed = np.bincount(
            ((each * (STEPS + 1) + STEP + 1) * self.symbols + symbols).ravel(), None, count * (STEPS + 1) * self.symbols
        )
        before = placed.reshape(count, STEPS + 1, -1).cumsum(axis=1)[each, STEP[cells]]
        pending = (order.labels[:, None, : self.detected] > 0) & (lesson.met[:, None] >= STEP[cells, None])
        around = canvas.take(AROUND[cells] + each[..., None] * canvas.shape[1])
        guide, leaning = self._plan(xp, weights, latents, order, SHARES[order.heading][cells])
        logits = self._logits(xp, weights, order.heading, self._sight(around, before, pending), guide) + leaning
        answers = symbols[each, cells].ravel()
        return [
            Guess(logits.reshape(-1, self.symbols), answers, stands_for),
            Guess(dense(weights, "sketch", xp.relu(guide)).reshape(-1, self.symbols), answers, SKETCH * stands_for),
        ]

    def decode(
        self, weights: Weights, latents: Floats, order: Order, luck: Floats, detect: Detect, guidance: Guidance
    ) -> Symbols:
        count, upright = len(latents), PLACE[np.argsort(UPRIGHT[order.heading])].reshape(SIDE, SIDE)
        pending = order.labels[:, None, : self.detected] > 0
        planned = partial(self._plan, NUMPY, weights, latents, shares=SHARES[order.heading][None])
        asked = unasked = neutral = planned(order)
        if guidance.insistence:
            labels = order.labels.copy()
            labels[:, : self.detected][pending[:, 0]] = FREE
            unasked = planned(order._replace(labels=labels))
        if guidance.accent:
            neutral = planned(order._replace(styles=np.broadcast_to(np.array(guidance.neutral), order.styles.shape)))

        def under(plan: tuple[Floats, Floats], sight: Floats, cells: NDArray[np.intp], these: Any = ...) -> Array:
            guide, leaning = plan
            return (
                self._logits(NUMPY, weights, order.heading, sight[these], guide.take(cells, 1)[these]) + leaning[these]
            )

        canvas = wavefront.canvases(order.behind, self.symbols)
        tallies = np.arange(count)[:, None] * self.symbols
        before = np.zeros((count, 1, self.symbols), np.intp)
        for step, (cells, places, around) in enumerate(_WAVES):
            sight = self._sight(canvas.take(around, axis=1), before, pending)
            logits = under(asked, sight, cells)
            scores = logits + luck.take(cells, axis=1)
            if guidance.accent:
                # A symbol's boost fades with use. Otherwise a style that has more rock than the others is all rock.
                boost = logits - under(neutral, sight, cells)
                boost -= boost[..., :1]
                scores += guidance.accent * np.minimum(boost, boost * NOVELTY**before)
            if guidance.insistence and len(late := np.flatnonzero(pending.any(axis=2))):
                sight[..., -self.detected :] = 0
                scores[late] += (
                    guidance.insistence * URGENCY[step] * (logits[late] - under(unasked, sight, cells, late))
                )
            chosen = scores.argmax(axis=2)
            canvas[:, places] = chosen
            before += np.bincount((chosen + tallies).ravel(), None, before.size).reshape(before.shape)
            if step in CHECKS and pending.any():
                pending &= ~detect(canvas.take(upright, axis=1))[:, None]
        return np.asarray(canvas.take(upright, axis=1))

    def _plan(
        self, xp: Namespace, weights: Weights, latents: Array, order: Order, shares: Floats
    ) -> tuple[Array, Array]:
        """What the latents and labels say to each of some cells, and the labels' direct lean on the logits."""
        conditions, reads = xp.array(order.conditions()), xp.array(shares)
        idea = xp.relu(stack(xp, weights, ("plan1", "plan2"), xp.join([latents, conditions])))
        idea = idea + xp.relu(dense(weights, "plan3", idea))
        parts = dense(weights, "parts", idea).reshape(-1, PARTS, FEATURES)
        guide = dense(weights, f"guide{order.heading}", reads @ parts)
        guide = guide + dense(weights, f"place{order.heading}", reads)
        mood = dense(weights, "mood", xp.join([idea, conditions]))
        return guide + mood[:, None], dense(weights, "leaning", conditions)[:, None]

    def _sight(self, around: Symbols, before: NDArray[np.intp], pending: NDArray[Any]) -> Floats:
        """Each cell's inputs: what is around it, how often each symbol is used so far, and what is still wanted."""
        count, cells, seen = around.shape
        far = seen * self.traits.shape[1]
        near = far + NEAR * self.symbols
        sight = np.empty((count, cells, near + self.symbols + self.detected), np.float32)
        sight[..., :far] = self.traits.take(around, axis=0).reshape(count, cells, far)
        sight[..., far:near] = self.one_hot.take(around[..., :NEAR], axis=0).reshape(count, cells, -1)
        sight[..., near : near + self.symbols] = FADING.take(before)
        sight[..., near + self.symbols :] = pending
        return sight

    def _logits(self, xp: Namespace, weights: Weights, heading: int, sight: Floats, guide: Array) -> Array:
        seen = dense(weights, f"sight{heading}", xp.array(sight.reshape(-1, sight.shape[2])))
        thought = xp.relu(seen + guide.reshape(seen.shape))
        for name in ("think1", "think2"):
            thought = thought + xp.relu(dense(weights, name, thought))
        return dense(weights, "choose", thought).reshape(*sight.shape[:2], -1)


def _studied(canvas: Symbols, rng: np.random.Generator) -> tuple[NDArray[np.intp], Floats]:
    """Which cells to score, and how many each stands for. Most cells are more of the same, and teach little."""
    edges = (canvas[:, AROUND[:, :2]] != canvas[:, PLACE, None]).any(axis=2)
    attention = np.where(edges, EDGE_ATTENTION, 1)
    tickets = np.repeat(np.arange(attention.size), attention.ravel())
    totals = attention.sum(axis=1, keepdims=True)
    drawn = (np.arange(STUDIED) + rng.random((len(canvas), STUDIED))) / STUDIED * totals
    picked = tickets[drawn.astype(np.intp) + totals.cumsum(axis=0) - totals]
    return picked % CELLS, (totals / STUDIED / attention.take(picked)).astype(np.float32).ravel()
