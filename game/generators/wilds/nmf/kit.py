"""A model's parts for one heading, and the weights of the screens that they were factored from."""

import functools
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from game.engine.level import SCREEN, STYLES
from game.engine.tiles import Grid
from game.formats.model_file import Model
from game.generators.steps import overlaid
from game.generators.wilds.nmf.contents import CONTENTS, GROUND, SIZES, drawn, slices_of, vectors_of
from game.generators.wilds.nmf.factoring import ERRORS, SOURCES
from game.generators.wilds.strips import HEADINGS, has_seen
from game.learning.layers import Floats
from game.learning.nmf import weigh
from game.prover.perches import Numbers

SKETCHES = 0.25, 0.5, 0.75
"""The ground is shown with these shares of its parts, before it is shown with all."""
MOST_PARTS = 128


@dataclass(frozen=True, eq=False)
class Kit:
    upward: bool
    parts: list[Floats]
    """By content."""
    weights: Floats
    """By screen, those of every content's parts, end to end."""
    styles: Numbers
    sources: Numbers
    perils: Floats
    errors: Floats

    @cached_property
    def contents(self) -> Numbers:
        """For each part, the number of its content."""
        return np.repeat(np.arange(len(CONTENTS)), [*map(len, self.parts)])

    @cached_property
    def spans(self) -> list[slice]:
        ends = np.cumsum([*map(len, self.parts)]).tolist()
        return [slice(end - len(parts), end) for end, parts in zip(ends, self.parts, strict=True)]

    @cached_property
    def centres(self) -> Floats:
        """For each part, the slice round which it lies."""
        each = zip(CONTENTS, map(np.square, self.parts), strict=True)
        return np.concatenate([mass @ slices_of(content, self.upward) / (mass.sum(1) + 1e-6) for content, mass in each])

    @cached_property
    def amounts(self) -> Floats:
        """By screen, how much it has of each content."""
        return np.stack(
            [self.weights[:, span] @ parts.sum(1) for span, parts in zip(self.spans, self.parts, strict=True)], 1
        )

    @cached_property
    def grounds(self) -> Floats:
        return self.weights[:, self.spans[0]] @ self.parts[0]

    def build(self, weights: Floats, fixed: Grid, lift: int = 0) -> list[Grid]:
        """The screen after each content has been added. What is fixed is there throughout, for things to stand on."""
        lines, stages = np.zeros((SCREEN, SCREEN), np.uint8), []
        for content, span, parts in zip(CONTENTS, self.spans, self.parts, strict=True):
            if content.told_by == "depth" or weights[span].any():
                vector = weights[span] @ parts
                if lift and content.told_by == "hanging":
                    vector = vector.reshape(SCREEN, SCREEN) @ np.eye(SCREEN, k=lift, dtype=np.float32)
                lines = overlaid(drawn(lines, content, vector, self.upward), fixed)
            stages.append(lines)
        return stages

    def sketch(self, weights: Floats, share: float) -> Grid:
        """The ground that the first few of its parts make."""
        count = round(share * len(self.parts[0]))
        return drawn(np.zeros((SCREEN, SCREEN), np.uint8), GROUND, weights[:count] @ self.parts[0][:count], self.upward)

    def weights_for(self, lines: Grid, near: Floats) -> Floats:
        vectors = zip(vectors_of(lines[np.newaxis], self.upward), self.parts, self.spans, strict=True)
        return np.concatenate([weigh(vector[0], parts, near[span]) for vector, parts, span in vectors])


@functools.lru_cache(maxsize=8)
def kit_of(model: Model, upward: bool) -> Kit | None:
    """None if it has seen nothing that runs this way."""
    heading = HEADINGS[upward]
    if not has_seen(model, upward):
        return None

    def array(name: str, *shape: int | None, highest: float = 1000) -> Floats:
        found = model.arrays.get(f"{heading} {name}", np.empty(0))
        fits = found.ndim == len(shape) and all(
            want in (None, has) for want, has in zip(shape, found.shape, strict=True)
        )
        if not (fits and found.size and ((found >= 0) & (found <= highest)).all()):
            raise model.damaged(f"its array '{heading} {name}' is missing or malformed")
        return found.astype(np.float32)

    parts = [array(content.name, None, SIZES[content.told_by], highest=1)[:MOST_PARTS] for content in CONTENTS]
    weights = array("weights", None, sum(map(len, parts)))
    styles, sources = array("origins", len(weights), 2, highest=len(SOURCES) - 1).astype(np.int64).T
    perils, errors = array("perils", len(weights)), array("errors", len(CONTENTS), ERRORS)
    return Kit(upward, parts, weights, styles.clip(max=len(STYLES) - 1), sources, perils, errors)
