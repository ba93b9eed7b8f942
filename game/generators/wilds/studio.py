"""The conditional VAE by hand, one 16×16 segment at a time."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from game.analysis.texture import TEXTURE
from game.base.errors import BadInput
from game.base.seeds import checked, stream
from game.engine.level import STYLES
from game.formats.model_file import Model, read_model
from game.generators.wilds.reading import Blend, read_blend, read_latent, read_number, read_segment
from game.generators.wilds.weaver import own_model, unpack
from game.learning.evolution import minimize
from game.learning.layers import Floats
from game.learning.vae import BARRED, LATENTS, WANTED, Guidance, Order
from game.learning.wavefront import ACROSS, DEPTH, SIDE, UPWARD, Symbols

HEAT, RAREST = 0.9, 0.005
INSISTENCE = 3.0
MOST = 10_000
CLIMBER = 0.75
"""A style is decoded from the bottom up if more than this share of its segments go upward."""


@dataclass(frozen=True, eq=False)
class Segment:
    """Print it to see its 16 lines."""

    text: str
    shows: frozenset[str]
    """The elements and patterns that the detectors find in it."""
    metrics: dict[str, float]
    style: dict[str, float]
    symbols: Symbols = field(repr=False)
    latent: Floats = field(repr=False)

    def __str__(self) -> str:
        return self.text


Sketch = Segment | str | ArrayLike
"""A segment, or 16 lines of 16 letters, or an array of places in `Studio.letters`."""


class Studio:
    """Labels are keywords: True asks for one, False bars it, and those left out are free."""

    def __init__(
        self, model: str | PathLike[str] | Model | None = None, insistence: float = INSISTENCE, accent: float = 0
    ) -> None:
        """How hard to press for wanted labels, and for a sample's style. Pressing hard costs neatness."""
        model = own_model() if model is None else model if isinstance(model, Model) else read_model(Path(model))
        self._weaver, self._repertoire = unpack(model)
        self._words, self.insistence = self._weaver.words, read_number(insistence, "insistence", 0, 20)
        self.accent = read_number(accent, "accent", 0, 20)
        self.letters, self.labels = self._words.letters, self._words.labels
        self.styles = tuple(STYLES[number] for number in model.notes.styles)
        shares = self._repertoire.styles
        self._climbers = shares[self._repertoire.headings == UPWARD].sum(axis=0) > CLIMBER * shares.sum(axis=0)

    def sample(self, seed: int = 0, style: Blend | None = None, **labels: bool) -> Segment:
        return self.samples(1, seed, style, **labels)[0]

    def samples(self, count: int, seed: int = 0, style: Blend | None = None, **labels: bool) -> list[Segment]:
        """Each from its own normal latents."""
        rng, count = stream(checked(seed), "samples"), int(read_number(count, "count", 1, MOST, whole=True))
        luck = self._weaver.vae.luck(rng, count, HEAT, RAREST)
        return self._decode(
            rng.standard_normal((count, LATENTS), np.float32), self._blend(style), labels, luck, self.accent
        )

    def read(self, segment: Sketch, style: Blend | None = None) -> Segment:
        """The segment with its labels, metrics and latents. With no style, it gets the one that decodes it best."""
        if isinstance(segment, Segment):
            return self.read(segment.symbols, style or segment.style)
        symbols = read_segment(segment, self.letters)[None]
        readings = []
        for blend in map(self._blend, self.styles if style is None else [style]):
            latents = self._weaver.encode(symbols, self._order(1, blend, {}))
            readings.append(self._segments(symbols, latents, blend)[0])
        return max(readings, key=lambda each: np.sum(self.decode(each.latent, 0, each.style).symbols == symbols))

    def decode(self, latent: ArrayLike, seed: int = 0, style: Blend | None = None, **labels: bool) -> Segment:
        """From any 32 numbers, such as `a.latent - b.latent + c.latent`."""
        return self._decode(read_latent(latent)[None], self._blend(style), labels, self._luck(seed))[0]

    def redecode(self, segment: Sketch, seed: int = 0, style: Blend | None = None, **labels: bool) -> Segment:
        """The same layout under other labels or in another style. Elements that are not named stay as they are."""
        known = self.read(segment)
        kept = {element.name: element.name in known.shows for element in self._words.elements}
        if any(wanted and name not in kept for name, wanted in labels.items()):
            kept = {name: True for name in kept if kept[name]}  # A pattern may need new elements.
        return self.decode(known.latent, seed, style or known.style, **kept | labels)

    def interpolate(self, first: Sketch, last: Sketch, steps: int = 7, seed: int = 0, **labels: bool) -> list[Segment]:
        """Even steps from one segment's latents and style to another's, both ends included."""
        ends = [self.read(segment) for segment in (first, last)]
        along = np.linspace(0, 1, int(read_number(steps, "steps", 2, MOST, whole=True)), dtype=np.float32)
        shares = np.column_stack([1 - along, along])
        blends = shares @ np.vstack([self._blend(end.style) for end in ends])
        latents = shares @ np.stack([end.latent for end in ends])
        return [
            self._decode(z[None], blend, labels, self._luck(seed))[0] for z, blend in zip(latents, blends, strict=True)
        ]

    def search(self, metric: str, target: float, seed: int = 0, style: Blend | None = None, **labels: bool) -> Segment:
        """The segment nearest to the target that an evolution strategy finds, of those that obey the labels best."""
        if metric not in TEXTURE:
            raise BadInput(f"there is no metric {metric!r}; choose from {', '.join(TEXTURE)}")
        target, blend, luck = read_number(target, "target", 0, SIDE * SIDE), self._blend(style), self._luck(seed)
        tried: list[tuple[float, Segment]] = []

        def misses(latents: Floats) -> list[float]:
            for each in self._decode(latents, blend, labels, luck.repeat(len(latents), axis=0)):
                wrong = sum((name in each.shows) != labels[name] for name in labels if name in self._words.detected)
                tried.append((abs(each.metrics[metric] - target) + SIDE * SIDE * wrong, each))
            return [miss for miss, _ in tried[-len(latents) :]]

        minimize(misses, LATENTS, stream(seed, "search"))
        return min(tried, key=lambda pair: pair[0])[1]

    def _blend(self, style: Blend | None) -> Floats:
        return read_blend(self.styles[0] if style is None else style, self.styles)

    def _luck(self, seed: int) -> Floats:
        return self._weaver.vae.luck(stream(checked(seed), "luck"), 1, HEAT, RAREST)

    def _order(self, count: int, blend: Floats, labels: Mapping[str, bool]) -> Order:
        asked = np.zeros((count, len(self.labels)), np.int8)
        for name, wanted in labels.items():
            if wanted not in (True, False):
                raise BadInput(f"label {name}: {wanted!r} is neither True nor False")
            asked[:, self._words.number(name)] = WANTED if wanted else BARRED
        nothing = np.full((count, DEPTH, SIDE), self._words.unknown, np.uint8)
        return Order(asked, np.tile(blend, (count, 1)), nothing, UPWARD if blend @ self._climbers >= 0.5 else ACROSS)

    def _decode(
        self, latents: Floats, blend: Floats, labels: Mapping[str, bool], luck: Floats, accent: float = 0
    ) -> list[Segment]:
        # A blend lies nearer to the even mix than a pure style does, so the same step takes more magnifying.
        even = self._blend(dict.fromkeys(self.styles, 1))
        guidance = Guidance(self.insistence, accent / float(blend.max()) * (len(self.styles) > 1), tuple(even))
        order = self._order(len(latents), blend, labels)
        return self._segments(self._weaver.decode(latents, order, luck, guidance), latents, blend)

    def _segments(self, grids: Symbols, latents: Floats, blend: Floats) -> list[Segment]:
        letters, names = np.array(list(self.letters)), np.array(self._words.detected)
        figures = {name: metric(self._words.tile_of[grids]).tolist() for name, metric in TEXTURE.items()}
        style = {name: round(share, 6) for name, share in zip(STYLES, blend.tolist(), strict=True) if share}
        return [
            Segment(
                "\n".join(map("".join, letters[grid].tolist())),
                frozenset(names[shown].tolist()),
                {name: values[number] for name, values in figures.items()},
                dict(style),
                grid,
                latents[number],
            )
            for number, (grid, shown) in enumerate(zip(grids, self._words.detect(grids), strict=True))
        ]
