"""A penman writing. Each letter waits for the last, so NumPy would spend its time between calls: this is one kernel."""

import copy
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.base.compile import helper, kernel
from game.learning.layers import NUMPY, Floats, Weights
from game.learning.lstm import GATES, full_bias
from game.learning.penman import FOLD, LEAD, SENSE, VIVID, Letters, Penman
from game.learning.wavefront import HEADINGS, SIDE

SHUNNED = 100
"""Taken from the score of a letter that is too rare to be drawn by chance."""


class Hand(NamedTuple):
    """A penman's weights as the kernel wants them. The first layer's inputs are few, so their sums are tables."""

    order: NDArray[np.intp]
    looks: NDArray[np.intp]
    sights: Floats
    """By heading, glance and letter."""
    cues: Floats
    places: Floats
    entries: Floats
    """Of the layers above the first."""
    loops: Floats
    biases: Floats
    next: Floats
    next_bias: Floats


def hand_of(penman: Penman, weights: Weights) -> Hand:
    first, *others = (weights[name] for name in penman.names)
    sights, cues, places = np.split(first, [-FOLD - penman.cues, -FOLD])
    senses = VIVID * weights["senses"].reshape(len(HEADINGS), 1, penman.letters, SENSE)
    return Hand(
        penman.order,
        penman.looks,
        senses @ sights.reshape(-1, SENSE, GATES * penman.width),
        cues.copy(),
        places.copy(),
        np.array(others, np.float32).reshape(-1, penman.width, GATES * penman.width),
        np.stack([weights[f"{name}.loop"] for name in penman.names]),
        np.stack([full_bias(NUMPY, weights, name) for name in penman.names]),
        np.array(weights["next"]),
        np.array(weights["next.bias"]),
    )


class Quill:
    """One string, which begins with LEAD slices of the letter `blank`."""

    def __init__(self, hand: Hand, slices: int, blank: int) -> None:
        depth, width, sums = hand.loops.shape
        self._hand, self._letters, self._at = hand, np.full((LEAD + slices) * SIDE, blank, np.int16), LEAD
        self._memory, self._sums = np.zeros((2, depth, width), np.float32), np.empty((2, sums), np.float32)

    def fork(self) -> Quill:
        """One that goes on from here, and leaves this one as it is."""
        other = copy.copy(self)
        other._letters, other._memory = self._letters.copy(), self._memory.copy()
        return other

    def write(self, cues: Floats, luck: Floats, heat: float, rarest: float) -> tuple[Letters, Floats]:
        """The next slices, one for each row of cues, and the logits that each cell was drawn from.

        `luck`, by slice, cell and letter, is added to the logits after they are divided by `heat`: Gumbel noise makes
        a fair draw. A letter under `rarest` times as likely as the likeliest needs a luck of over SHUNNED.
        """
        first, self._at = self._at, self._at + len(cues)
        logits, terms = np.empty_like(luck), np.array([heat, np.log(rarest)], np.float32)
        _write(self._hand, self._letters, first, cues, luck, terms, self._memory, self._sums, logits)
        return self._letters[first * SIDE : self._at * SIDE].reshape(-1, SIDE), logits


@kernel
def _write(
    hand: Hand,
    letters: Letters,
    first: int,
    cues: Floats,
    luck: Floats,
    terms: Floats,
    memory: Floats,
    scratch: Floats,
    logits: Floats,
) -> None:
    hidden, kept, sums, cued = memory[0], memory[1], scratch[0], scratch[1]
    for along in range(len(cues)):
        sights = hand.sights[int(cues[along, 0])]
        _copy(cued, hand.biases[0])
        _add_product(cued, cues[along], hand.cues)
        for count in range(SIDE):
            place = (first + along) % 2 * SIDE + count
            aside = hand.order[place] % SIDE
            cell = (first + along) * SIDE + aside
            for layer in range(len(hidden)):
                if layer:
                    _copy(sums, hand.biases[layer])
                    _add_product(sums, hidden[layer - 1], hand.entries[layer - 1])
                else:
                    _copy(sums, cued)
                    _add(sums, hand.places[place])
                    for glance in range(len(sights)):
                        if hand.looks[place, glance]:
                            _add(sums, sights[glance, letters[cell - hand.looks[place, glance]]])
                _add_product(sums, hidden[layer], hand.loops[layer])
                _remember(sums, hidden[layer], kept[layer])
            _copy(logits[along, aside], hand.next_bias)
            _add_product(logits[along, aside], hidden[-1], hand.next)
            letters[cell] = _draw(logits[along, aside], luck[along, aside], terms[0], terms[1])


@helper
def _copy(sums: Floats, values: Floats) -> None:
    for at in range(len(sums)):
        sums[at] = values[at]


@helper
def _add(sums: Floats, values: Floats) -> None:
    for at in range(len(sums)):
        sums[at] += values[at]


@helper
def _add_product(sums: Floats, inputs: Floats, matrix: Floats) -> None:
    """Four rows at a time, which spares three trips to memory in four. There are always whole fours."""
    for row in range(0, len(inputs), 4):
        a, b, c, d = inputs[row], inputs[row + 1], inputs[row + 2], inputs[row + 3]
        first, second, third, fourth = matrix[row], matrix[row + 1], matrix[row + 2], matrix[row + 3]
        for at in range(len(sums)):
            sums[at] += (a * first[at] + b * second[at]) + (c * third[at] + d * fourth[at])


@helper
def _remember(sums: Floats, hidden: Floats, kept: Floats) -> None:
    """`lstm.cell`, from its sums onward."""
    width = len(hidden)
    admit, keep, news, show = sums[:width], sums[width:], sums[2 * width :], sums[3 * width :]
    for at in range(width):
        kept[at] = _sigmoid(keep[at]) * kept[at] + _sigmoid(admit[at]) * _tanh(news[at])
    for at in range(width):
        hidden[at] = _sigmoid(show[at]) * _tanh(kept[at])


@helper
def _sigmoid(value: np.float32) -> np.float32:
    half = np.float32(0.5)
    return half + half * _tanh(half * value)


@helper
def _tanh(value: np.float32) -> np.float32:
    """Lambert's continued fraction, right to 0.0001. Unlike the library's, it compiles to vector instructions."""
    x = min(max(value, np.float32(-4.97)), np.float32(4.97))
    square = x * x
    above = np.float32(135135) + square * (np.float32(17325) + square * (np.float32(378) + square))
    below = np.float32(135135) + square * (np.float32(62370) + square * (np.float32(3150) + square * np.float32(28)))
    return x * above / below


@helper
def _draw(logits: Floats, luck: Floats, heat: np.float32, rarest: np.float32) -> int:
    likeliest, best, chosen = logits[0], -np.inf, 0
    for logit in logits:
        likeliest = max(likeliest, logit)
    for letter in range(len(logits)):
        score = logits[letter] / heat + luck[letter] - SHUNNED * (logits[letter] < likeliest + rarest)
        if score > best:
            best, chosen = score, letter
    return chosen
