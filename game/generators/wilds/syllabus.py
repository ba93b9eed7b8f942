"""What the VAE studies: a large pool of the corpus's windows and their variations, labelled by the detectors."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from game.engine.level import STYLES
from game.generators.wilds import segments
from game.generators.wilds.grafts import Grafts
from game.generators.wilds.labels import SIDES, Vocabulary
from game.generators.wilds.variations import Variations, mirror_table
from game.learning.layers import Floats
from game.learning.vae import BARRED, WANTED, Labels, Lesson, Order, steps_met
from game.learning.wavefront import ACROSS, HEADINGS, UPWARD, Symbols

BALANCED = 0.5
"""The share of windows that are drawn for one label, every label as often as any other."""
CROSSED, BLENDED, STRETCHED, MIRRORED, GRAFTED = 0.45, 0.2, 0.65, 0.3, 0.3
ALONE = 0.3
"""The share of lessons that hide the neighbour."""
UNHEEDED = 0.25


@dataclass(frozen=True, eq=False)
class Syllabus:
    words: Vocabulary
    sources: Symbols
    segments: Symbols
    behind: Symbols
    headings: NDArray[np.intp]
    labels: Labels
    styles: Floats
    drawn_for: NDArray[np.intp]
    """The label that each was drawn for, which its lessons always state."""

    def __len__(self) -> int:
        return len(self.segments)

    def order(self, chosen: NDArray[np.intp], heading: int) -> Order:
        return Order(self.labels[chosen], self.styles[chosen], self.behind[chosen], heading)


class Tutor:
    """Deals batches from a syllabus. `vague` lessons leave labels out, so that a request may too."""

    def __init__(self, syllabus: Syllabus, batch: int, vague: bool) -> None:
        self.syllabus, self.batch, self.vague = syllabus, batch, vague
        words = syllabus.words
        self._met = np.zeros((len(syllabus), len(words.detected)), np.uint8)
        for heading in HEADINGS:
            these = syllabus.headings == heading
            self._met[these] = steps_met(syllabus.segments[these], heading, words.unknown, words.detect)

    def lessons(self, rng: np.random.Generator) -> list[Lesson]:
        drawn = rng.integers(len(self.syllabus), size=self.batch)
        groups = [(drawn[self.syllabus.headings[drawn] == heading], heading) for heading in HEADINGS]
        return [self._lesson(chosen, heading, rng) for chosen, heading in groups if len(chosen)]

    def _lesson(self, chosen: NDArray[np.intp], heading: int, rng: np.random.Generator) -> Lesson:
        syllabus, words, count = self.syllabus, self.syllabus.words, len(chosen)
        order = syllabus.order(chosen, heading)
        if self.vague:
            # Elements, patterns and the rest are each told in full, in part, or not at all.
            kinds = np.searchsorted([len(words.elements), len(words.detected)], np.arange(len(words.labels)), "right")
            told = rng.random(order.labels.shape) < rng.uniform(-0.7, 2.3, (count, 3))[:, kinds]
            told[np.arange(count), syllabus.drawn_for[chosen]] = True
            order.labels[~told] = 0
            order.behind[rng.random(count) < ALONE] = words.unknown
        heeded = rng.random(count) >= UNHEEDED * self.vague
        return Lesson(order, syllabus.sources[chosen], heeded, syllabus.segments[chosen], self._met[chosen])


def as_written(frames: Symbols, styles: NDArray[np.intp], words: Vocabulary, rng: np.random.Generator) -> Syllabus:
    """The corpus's own windows and no more."""
    plain = np.zeros(len(frames), np.bool_)
    weights = np.eye(len(STYLES), dtype=np.float32)[styles]
    return _labelled(frames, segments.windows(frames), weights, plain, plain.astype(np.intp), words, rng)


def varied(
    frames: Symbols, styles: NDArray[np.intp], words: Vocabulary, size: int, rng: np.random.Generator
) -> Syllabus:
    own = segments.windows(frames)
    firsts, drawn_for = _balanced(words.detect(own), styles, size, rng)
    headings = _headings(frames, words, rng)
    variations, mirror = Variations(frames, styles, words), mirror_table(frames, words)
    grafts = {style: Grafts(own[styles == style], words, rng) for style in np.unique(styles).tolist()}
    made, edits = frames[firsts], own[firsts]
    weights, edited = np.eye(len(STYLES), dtype=np.float32)[styles[firsts]], np.zeros(size, np.bool_)
    for number, (first, heading) in enumerate(zip(firsts.tolist(), headings[firsts].tolist(), strict=True)):
        style, frame = int(styles[first]), made[number]
        splice, mirrored, grafted = rng.random(3)
        if splice < CROSSED:
            frame = variations.crossed(first, heading, rng)
        elif splice < CROSSED + BLENDED and len(grafts) > 1:
            other, share = int(rng.choice([each for each in grafts if each != style])), rng.uniform(0.2, 0.8)
            fellows = (styles == other) & (headings == heading)
            blend = variations.blended(first, fellows if fellows.any() else styles == other, heading, share, rng)
            if blend is not None:
                # A climb cut into a run across shows both styles, but is nothing to build a level of.
                edited[number] = not fellows.any()
                frame, weights[number, style], weights[number, other] = blend, 1 - share, share
        while rng.random() < STRETCHED:
            frame = variations.stretched(frame, rng)
        if mirrored < (0.5 if heading == UPWARD else MIRRORED):
            # Run backward, a drop may be too high to climb.
            frame, edited[number] = mirror[frame[:, ::-1]], edited[number] or heading == ACROSS
        made[number], edits[number] = frame, segments.windows(frame)
        if grafted < GRAFTED:
            edits[number], edited[number] = grafts[style].edited(edits[number], rng), True
    return _labelled(made, edits, weights, edited, drawn_for, words, rng)


def _balanced(
    shown: NDArray[np.bool_], styles: NDArray[np.intp], size: int, rng: np.random.Generator
) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Windows, as many of each style, and the label that each is drawn for."""
    chances = np.zeros(shown.shape)
    for style in np.unique(styles):
        these = shown[styles == style]
        # A label seen in a handful of windows would be learned by heart if it had a full share.
        rare = these / np.maximum(these.sum(axis=0), len(these) / 50)
        chances[styles == style] = (1 - BALANCED) / these.size + BALANCED * rare / max(rare.sum(), 1e-9)
    return np.divmod(rng.choice(chances.size, size, p=chances.ravel() / chances.sum()), shown.shape[1])


def _headings(frames: Symbols, words: Vocabulary, rng: np.random.Generator) -> NDArray[np.intp]:
    """Away from the neighbour that it has; failing that, the way that it goes on."""
    goes = dict(zip(SIDES, segments.sides(frames, words.unknown).T, strict=True))
    upward = 3 * (goes["goes_down"] - goes["goes_left"]) + goes["goes_up"] - goes["goes_right"]
    return np.where(upward + rng.uniform(-1, 1, len(frames)) > 0, UPWARD, ACROSS)


def _labelled(
    frames: Symbols,
    targets: Symbols,
    styles: Floats,
    edited: NDArray[np.bool_],
    drawn_for: NDArray[np.intp],
    words: Vocabulary,
    rng: np.random.Generator,
) -> Syllabus:
    headings = _headings(frames, words, rng)
    behind = np.where(
        headings[:, None, None] == UPWARD, segments.behind(frames, UPWARD), segments.behind(frames, ACROSS)
    )
    stated = np.where(np.column_stack([words.detect(targets), edited]), WANTED, BARRED).astype(np.int8)
    labels = np.hstack([stated[:, :-1], segments.sides(frames, words.unknown), stated[:, -1:]])
    return Syllabus(words, segments.windows(frames), targets, behind, headings, labels, styles, drawn_for)
