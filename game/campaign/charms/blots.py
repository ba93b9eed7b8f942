"""The quill's lessons: cards of the deck with fields blotted out, which it must write back."""

import functools
import string
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from game.campaign.charms.cards import LETTERS, LONGEST_NAME, Card
from game.campaign.charms.spelling import Spelling
from game.campaign.charms.terms import COSTS, TERMS, affords, power
from game.learning.layers import Floats
from game.learning.seq2seq import END, Tokens, padded

CROSSED, REPRICED, STRANGE = 0.85, 0.7, 0.3
"""The shares of lessons that cross two cards, that take a cost next to the card's, and that fix any terms at all."""
ALIKE = 1.3
PAYMENTS = [cost.pays for cost in COSTS.values()]


class Lessons(NamedTuple):
    sources: Tokens
    answers: Tokens
    counted: Floats
    """1 for each token of an answer that is marked."""


class Blotter:
    def __init__(self, deck: Sequence[Card], spelling: Spelling, rng: np.random.Generator) -> None:
        self._deck, self._spelling, self._rng = deck, spelling, rng
        self._words = sorted({word for card in deck for word in card.name.split()})
        pairs = {(card.trigger, card.effect) for card in deck}
        self._kin = {pair: [card for card in deck if _alike(card.trigger, *pair)] for pair in pairs}

    def lessons(self, count: int, typed: bool) -> Lessons:
        """If `typed`, each has a fixed name of the kind that a player might type."""
        sources, answers, marks = zip(*(self._lesson(typed) for _ in range(count)), strict=True)
        counted = (tokens := padded(list(answers))) != END
        counted[np.arange(count), counted.sum(axis=1)] = True
        marked = np.array(marks)[:, np.minimum(np.arange(1, tokens.shape[1] + 1), len(TERMS) + 1) % (len(TERMS) + 1)]
        return Lessons(padded(list(sources)), tokens, (counted & marked).astype(np.float32))

    def _lesson(self, typed: bool) -> tuple[list[int], list[int], list[bool]]:
        """What is shown, the answer, and which of its fields are marked."""
        rng, card = self._rng, self._pick(self._deck)
        fields, fixed = [card.name, *card.terms], (rng.random(4) < (typed or 0.3, 0.5, 0.5, 0.5)).tolist()
        if rng.random() < CROSSED:
            # A name begins with its trigger and ends with its effect, so the two halves can be learned apart.
            other = self._pick(self._kin[card.trigger, card.effect])
            name = " ".join([*other.name.split()[:-1], card.name.split()[-1]])
            fields[:2] = name if len(name) <= LONGEST_NAME else card.name, other.trigger
        if rng.random() < REPRICED:
            fields[3] = self._pick(_next_to(card.cost, card.effect))
        if typed:
            fields[0] = self._scribble(fields[0])
        if strange := rng.random() < STRANGE:
            fields[1:] = (self._pick(list(terms)) for terms in TERMS.values())
        shown = [field * kept for field, kept in zip(fields, fixed, strict=True)]
        return self._spelling.spell(*shown), self._spelling.spell(*fields), [kept or not strange for kept in fixed]

    def _scribble(self, name: str) -> str:
        """Words of no meaning among the name's own, so that any is repeated, and those that are known still count."""
        rng = self._rng
        words = [word for word in name.split() if rng.random() < 0.3]
        for _ in range(rng.integers(1, 5)):
            letters = LETTERS.replace(" ", "") if rng.random() < 0.25 else string.ascii_lowercase
            rest = "".join(letters[n] for n in rng.integers(len(letters), size=rng.geometric(0.17)))
            word = self._pick(string.ascii_uppercase) + rest[1:] if letters.islower() else rest
            words.insert(rng.integers(len(words) + 1), self._pick(self._words) if rng.random() < 0.1 else word)
        return " ".join(words)[:LONGEST_NAME].strip()

    def _pick[T](self, among: Sequence[T]) -> T:
        return among[int(self._rng.random() * len(among))]


@functools.cache
def _next_to(cost: str, effect: str) -> list[str]:
    place = list(COSTS).index(cost)
    return [each for n, each in enumerate(COSTS) if abs(n - place) == 1 and affords(each, effect)]


def _alike(other: str, trigger: str, effect: str) -> bool:
    """Whether a card's cost would suit it as well with this other trigger."""
    low, high = sorted(min(max(power(each, effect), PAYMENTS[0]), PAYMENTS[-1]) for each in (other, trigger))
    return high <= ALIKE * low
