"""Which sentences of different tellings tell the same event."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from game.campaign.tales.wording import Vectors, Vocabulary
from game.formats.tellings import Telling
from game.learning.optics import Points, reachability_plot, valleys

FEWEST, ONE_IN = 3, 7
"""An event is told by at least so many, and by so large a share: among many tellers, a few agree by chance."""
CEILING = 0.72
PLACE = 0.5
"""Added to the distance between one telling's first sentence and another's last."""
SAME = 0.55
"""The cosine above which two valleys are one event, that some tell in one word and some in another."""
RESEMBLANCE = 0.2
"""The least cosine by which a sentence joins an event."""
NONE = -1


class Events:
    """OPTICS finds the dense core of each event. Sentences left over then join one that their telling lacks."""

    def __init__(self, tellings: Sequence[Telling]) -> None:
        sentences = [sentence for telling in tellings for sentence in telling]
        teller = np.repeat(np.arange(len(tellings)), [len(telling) for telling in tellings])
        place = np.concatenate([np.linspace(0, 1, len(telling)) for telling in tellings])
        self.vocabulary = Vocabulary(sentences)
        vectors = self.vocabulary.vectors(sentences)
        # Rounded, so that the last digits of a product cannot change a daily tale between machines.
        distances = (1 - vectors @ vectors.T + PLACE * abs(place - place[:, np.newaxis])).round(9)
        distances[teller == teller[:, np.newaxis]] = 1 + PLACE
        np.fill_diagonal(distances, 0)

        def is_one(points: Points) -> bool:
            return len(set(teller[points].tolist())) == len(points)

        fewest = max(FEWEST, len(tellings) // ONE_IN)
        cores = valleys(*reachability_plot(distances, fewest), fewest, CEILING, is_one)
        cores = sorted(_rejoined(cores, vectors, is_one), key=lambda points: float(place[points].mean()))
        self.centres = _centres(cores, vectors)
        labels = np.full(len(sentences), NONE)
        for event, points in enumerate(cores):
            labels[points] = event
        self.stories = [self.find(telling, labels[teller == number]) for number, telling in enumerate(tellings)]
        """For each telling, each sentence's event, or NONE."""

    def __len__(self) -> int:
        return len(self.centres)

    def resemblance(self, sentences: Sequence[str]) -> Vectors:
        """By sentence and event."""
        return (self.vocabulary.vectors(sentences) @ self.centres.T).round(9)

    def find(self, telling: Telling, known: NDArray[np.int_] | None = None) -> list[int]:
        """By words alone, the best matches first, and no event twice."""
        found, scores = [NONE] * len(telling) if known is None else known.tolist(), self.resemblance(telling)
        for sentence, event in sorted(np.argwhere(scores >= RESEMBLANCE).tolist(), key=lambda at: -scores[*at]):
            if found[sentence] == NONE and event not in found:
                found[sentence] = event
        return found


def _centres(cores: list[Points], vectors: Vectors) -> Vectors:
    sums = np.array([vectors[points].sum(axis=0) for points in cores]).reshape(len(cores), vectors.shape[1])
    return np.asarray(sums / np.linalg.norm(sums, axis=1, keepdims=True))


def _rejoined(cores: list[Points], vectors: Vectors, is_one: Callable[[Points], bool]) -> list[Points]:
    centres = _centres(cores, vectors)
    alike = np.triu(centres @ centres.T, 1).round(9)
    for one, other in sorted(np.argwhere(alike > SAME).tolist(), key=lambda pair: -alike[*pair]):
        if is_one(both := np.concatenate([cores[one], cores[other]])):
            return _rejoined([*cores[:one], both, *cores[one + 1 : other], *cores[other + 1 :]], vectors, is_one)
    return cores
