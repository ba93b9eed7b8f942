"""A chart of any size, trained on any flowers through any lens. It has nothing to do with the herbarium's."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Annotated

import msgspec
import numpy as np
import safetensors.numpy

from game.base.errors import BadInput
from game.base.files import read_bytes
from game.base.seeds import stream
from game.flowers import naming
from game.flowers.features import looks
from game.flowers.genome import Flower
from game.flowers.lenses import Lens, see
from game.flowers.species import COLUMNS, ROWS, Settings, chart
from game.learning import som

VERSION = 1
SIDES = (2, 24)
MOST_FLOWERS = 4000
LEAST_EACH = 2  # Flowers for each species.
GRIDS = tuple(som.Torus(*size) for size in ((2, 2), (4, 2), (6, 2), (7, 3), (10, 3), (13, 4), (COLUMNS, ROWS)))
LARGEST_FILE = 64 << 20

Side = Annotated[int, msgspec.Meta(ge=SIDES[0], le=SIDES[1])]


class Kind(msgspec.Struct, frozen=True):
    """A species of such a chart. Numbers run row by row."""

    number: int
    name: str


class _Catalogue(msgspec.Struct, frozen=True):
    """The defaults are those of a chart like the herbarium's, whose file does not state them."""

    species: tuple[Kind, ...]
    landmarks: Annotated[tuple[Flower, ...], msgspec.Meta(max_length=MOST_FLOWERS)] = ()
    lens: Lens = "looks"
    columns: Side = COLUMNS
    rows: Side = ROWS
    version: int = VERSION


@dataclass(frozen=True, eq=False)
class FlowerChart:
    lens: Lens
    map: som.Map
    species: tuple[Kind, ...]
    landmarks: tuple[Flower, ...]
    """The training flowers, if the lens needs them."""

    def classify(self, flowers: Sequence[Flower]) -> list[Kind]:
        winners = self.map.winners(see(self.lens, flowers, self.landmarks)) if flowers else ()
        return [self.species[number] for number in winners]


@dataclass(frozen=True, eq=False)
class Sorting:
    chart: FlowerChart
    members: list[list[Flower]]
    """The training flowers of each species: the most typical, then the rest as they came."""

    @property
    def empty(self) -> int:
        return sum(not group for group in self.members)

    @cached_property
    def homes(self) -> dict[Flower, int]:
        """Each training flower's species."""
        return {flower: number for number, group in enumerate(self.members) for flower in group}


def check_count(count: int) -> None:
    if count > MOST_FLOWERS:
        raise BadInput(f"a chart is trained on at most {MOST_FLOWERS:,} flowers, not {count:,}")


def grids_for(count: int) -> list[som.Torus]:
    """The usual sizes that so many flowers can fill, smallest first."""
    return [grid for grid in GRIDS if LEAST_EACH * grid.columns * grid.rows <= count]


def grid_for(count: int, columns: int | None = None, rows: int | None = None) -> som.Torus:
    """A size as a user gave it, checked. What is left out comes from the largest usual size that can be filled."""
    check_count(count)
    usual = (grids_for(count) or GRIDS[:1])[-1]
    grid = som.Torus(usual.columns if columns is None else columns, usual.rows if rows is None else rows)
    if not all(isinstance(side, int) and SIDES[0] <= side <= SIDES[1] for side in (grid.columns, grid.rows)):
        raise BadInput(f"a chart has {SIDES[0]} to {SIDES[1]} columns and rows, not {grid.columns!r}×{grid.rows!r}")
    if count < (needed := LEAST_EACH * grid.columns * grid.rows):
        mend = "give more flowers, or fewer columns and rows" if grids_for(count) else "give more flowers"
        raise BadInput(f"{grid.columns}×{grid.rows} species need {needed} different flowers, not {count}: {mend}")
    return grid


def fit(points: som.Points, grid: som.Torus, seed: int) -> som.Map:
    """One plain map, as in the paper: no restarts and no handicaps, and the same schedule whatever the lens."""
    usual = Settings(seed, len(points))
    widest = max(usual.radii[0] * max(grid.columns, grid.rows) / COLUMNS, usual.radii[1])
    return som.train(points, grid, stream(seed, "sorting"), (widest, usual.radii[1]), usual.epochs)


def sort(flowers: Sequence[Flower], lens: Lens, grid: som.Torus, seed: int) -> Sorting:
    points = see(lens, flowers, flowers)
    fitted = fit(points, grid, seed)
    costs = fitted.costs(points) + np.square(points, dtype=np.float64).sum(axis=1, keepdims=True)
    winners, members, species = costs.argmin(axis=1), [], []
    for number, distances in enumerate(costs.T):
        places = np.flatnonzero(winners == number)
        typical = places[distances[places].argmin()] if len(places) else distances.argmin()
        members.append([flowers[place] for place in places[np.argsort(places != typical, kind="stable")]])
        species.append(Kind(number, _describe(flowers[typical])))
    return Sorting(FlowerChart(lens, fitted, tuple(species), tuple(flowers) if lens == "genes" else ()), members)


def chart_bytes(own: FlowerChart) -> bytes:
    """Laid out like the herbarium's file."""
    catalogue = _Catalogue(own.species, own.landmarks, own.lens, own.map.grid.columns, own.map.grid.rows)
    text = np.frombuffer(msgspec.json.encode(catalogue), np.uint8)
    return safetensors.numpy.save({"prototypes": own.map.prototypes, "handicaps": own.map.handicaps, "catalogue": text})


def read_chart(path: Path) -> FlowerChart:
    try:
        tensors = safetensors.numpy.load(read_bytes(path, LARGEST_FILE))
        prototypes, handicaps, text = tensors["prototypes"], tensors["handicaps"], tensors["catalogue"].tobytes()
        if (version := msgspec.json.decode(text, type=_Header).version) != VERSION:
            raise BadInput(f"{path}: is a version {version} chart, and this Underbloom reads only version {VERSION}")
        found = msgspec.json.decode(text, type=_Catalogue)
    except safetensors.SafetensorError, KeyError, msgspec.DecodeError, UnicodeDecodeError, RecursionError:
        raise BadInput(f"{path}: is not a chart that `flowers train` wrote, or is cut short or damaged") from None
    nodes, length = found.columns * found.rows, see(found.lens, [chart().species[0].specimen], found.landmarks).shape[1]
    whole = (len(found.species), handicaps.shape, prototypes.shape) == (nodes, (nodes,), (nodes, length))
    if not (whole and all(part.dtype == np.float32 and np.isfinite(part).all() for part in (prototypes, handicaps))):
        raise BadInput(f"{path}: the chart is damaged: its numbers do not fit its size")
    fitted = som.Map(som.Torus(found.columns, found.rows), prototypes, handicaps)
    return FlowerChart(found.lens, fitted, found.species, found.landmarks)


class _Header(msgspec.Struct):
    version: int = VERSION


def _describe(flower: Flower) -> str:
    petals, colour, form = naming.aspects(looks(flower))
    return f"{naming.NUMBERS[petals]} petals, {naming.COLOURS[colour]}, {naming.FORMS[form]}"
