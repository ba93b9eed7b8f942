"""Gradient descent on a network's loss. Only this needs torch, which playing does not."""

import importlib.util
import math
import shlex
import subprocess
import sys
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from game.base.errors import BadInput
from game.learning.layers import Array, Floats, Namespace, Shapes, Weights, fresh_weights

TORCH = "torch"
WARM_UP = 0.03
"""The share of the steps over which the learning rate rises."""
STEEPEST = 200
MOMENTUM = 0.9
LARGE = 64
WHITEN_EVERY = 16


class Regime(NamedTuple):
    steps: int
    rate: float
    decay: float
    shampoo: bool
    """Whether the large matrices take Shampoo's steps rather than Adam's."""


def load_torch() -> Any:
    try:
        import torch
    except ImportError:
        raise BadInput(f"training this model needs torch: run `{torch_command()}`") from None
    return torch


def has_torch() -> bool:
    """Found without importing it, which takes seconds. It may have been installed since the last look."""
    importlib.invalidate_caches()
    return importlib.util.find_spec("torch") is not None


def torch_command() -> str:
    """What adds torch to the very Python that is running. One that uv made has no pip."""
    if importlib.util.find_spec("pip"):
        words = [sys.executable, "-m", "pip", "install", TORCH]
    else:
        words = ["uv", "pip", "install", "--python", sys.executable, TORCH]
    return subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)


def torch_namespace(device: str) -> Namespace:
    torch = load_torch()

    def fused_lstm(inputs: Array, hidden: Array, kept: Array, entry: Array, loop: Array, bias: Array) -> Any:
        arrays = [entry.T.contiguous(), loop.T.contiguous(), bias, torch.zeros_like(bias)]
        # With biases, one layer, no dropout, for training, in one direction, and the batch first.
        outputs, hidden, kept = torch.lstm(inputs, (hidden[None], kept[None]), arrays, True, 1, 0, True, False, True)
        return outputs, hidden[0], kept[0]

    return Namespace(
        lambda values: torch.from_numpy(values).to(device),
        torch.relu,
        lambda parts: torch.cat(parts, -1),
        torch.tanh,
        fused_lstm,
    )


def descend(
    shapes: Shapes,
    loss: Callable[[Namespace, Weights, float], Array],
    regime: Regime,
    rng: np.random.Generator,
    progress: Callable[[int, float], None],
    start: Weights | None = None,
) -> dict[str, Floats]:
    """`loss` scores a fresh batch, and is told the share of the steps done. `progress` hears each step and its loss.

    With `start`, it goes on from those weights, which it leaves as they are.
    """
    torch = load_torch()
    # All chance comes from `rng`, so that a seed means the same on every device.
    device = "cuda" if torch.cuda.is_available() else "mps" if torch.backends.mps.is_available() else "cpu"
    xp = torch_namespace(device)
    start = start or fresh_weights(shapes, rng)
    weights = {name: xp.array(start[name].copy()).requires_grad_() for name in shapes}
    large = {
        name: _Shampoo(torch, values)
        for name, values in weights.items()
        if regime.shampoo and values.ndim == 2 and min(values.shape) >= LARGE
    }
    rest = [values for name, values in weights.items() if name not in large]
    adam = torch.optim.AdamW(rest, betas=(MOMENTUM, 0.98), weight_decay=regime.decay, fused=True)
    for step in range(regime.steps):
        done = (step + 1) / regime.steps
        rate = adam.param_groups[0]["lr"] = regime.rate * min(done / WARM_UP, 1, 0.02 + 1.4 * (1 - done))
        mean = loss(xp, weights, done)
        if not math.isfinite(mean.item()):
            raise BadInput(f"training diverged at step {step + 1}; lower the rate")
        mean.backward()
        torch.nn.utils.clip_grad_norm_(weights.values(), STEEPEST, foreach=True)
        adam.step()
        for name, values in weights.items():
            if name in large and values.grad is not None:
                values.data.mul_(1 - rate * regime.decay).sub_(large[name].step(values.grad), alpha=rate)
            values.grad = None
        progress(step + 1, mean.item())
    return {name: values.detach().cpu().numpy() for name, values in weights.items()}


class _Shampoo:
    """One-sided Shampoo for one matrix: momentum, whitened along the shorter side, and scaled like Adam's step."""

    def __init__(self, torch: Any, matrix: Array) -> None:
        self._torch, self._tall = torch, len(matrix) > matrix.shape[1]
        self._momentum = torch.zeros_like(matrix.T if self._tall else matrix)
        self._spread = self._whiten = self._momentum @ self._momentum.T
        self._steps = 0

    def step(self, gradient: Array) -> Array:
        gradient = gradient.T if self._tall else gradient
        ahead = gradient.lerp(self._momentum.lerp_(gradient, 1 - MOMENTUM), MOMENTUM)
        if self._steps % 2 == 0:
            self._spread = MOMENTUM * self._spread + ahead @ ahead.T
        if self._steps % WHITEN_EVERY == 0 or self._steps < WHITEN_EVERY:
            # Not every kind of GPU can do this, and the matrix is small.
            squares, axes = (part.to(ahead.device) for part in self._torch.linalg.eigh(self._spread.cpu()))
            self._whiten = axes * (squares.clamp(min=0) + 1e-5 * squares.sum() + 1e-20).rsqrt() @ axes.T
        self._steps += 1
        step = self._whiten @ ahead
        step *= 0.2 * math.sqrt(step.numel()) / (step.norm() + 1e-20)
        return step.T if self._tall else step
