"""A trained placement network: what it sees of a level, how it is fitted, and how it is kept in a model file."""

import functools
from typing import Annotated

import msgspec
import numpy as np
from numpy.typing import NDArray

from game.base.errors import BadInput
from game.base.seeds import stream
from game.engine import tiles
from game.engine.level import SCREEN
from game.engine.tiles import Grid
from game.formats.model_file import Model, shipped_model
from game.generators.contract import PLACEMENT, Progress, dial
from game.generators.corpus import Corpus, Example
from game.generators.neural import NeuralLearner, halved, weights_of
from game.learning import training
from game.learning.heat_net import KINDS, NEAR, RIM, Crops, shapes_of, train_heat_net
from game.learning.layers import Floats

SUMMARY = "A convolutional network that lays out pollen and seeds on any level."
FINDS = tiles.POLLEN, tiles.SEED
SEEN = (
    np.flatnonzero(tiles.SOLID),
    np.flatnonzero(tiles.FLOOR & ~tiles.SOLID),
    (tiles.THORNS,),
    tiles.CREATURES,
    (tiles.VINE, tiles.LIFT),
    (tiles.SPRING,),
    (tiles.BRITTLE, tiles.FERRY),
)
"""The tiles of each channel. One more marks footholds."""
CHANNELS = len(SEEN) + 1
FRAME = SCREEN + 2 * RIM
ALL_HIDDEN = 0.35
"""The share of crops that give away no find."""
SEED_WORTH = 4
"""Seeds are few, so each answer about one counts for more."""


class PlacementSettings(msgspec.Struct, frozen=True):
    steps: Annotated[int, dial("Steps", "How many batches it studies.", 1, 100_001, 100)] = 1500
    batch: Annotated[int, dial("Batch", "Screens in a batch.", 2, 64, 2)] = 12
    width: Annotated[int, dial("Width", "Channels in a hidden layer.", 8, 64, 8)] = 24
    rate: Annotated[float, dial("Rate", "The highest learning rate.", 0.0001, 0.02, 0.0001)] = 0.008


def rimmed(picture: Grid) -> Grid:
    """Past an edge, things carry on as they are."""
    return np.pad(picture, RIM, "edge")


def channels_of(pictures: Grid) -> Floats:
    """The bare terrain: no pollen, seed or other marker is seen."""
    layers = *(tiles.among(pictures, *each) for each in SEEN), tiles.footholds(pictures)
    return np.stack(layers, axis=-1).astype(np.float32)


def fit(corpus: Corpus, settings: PlacementSettings, seed: int, progress: Progress) -> Model:
    training.load_torch()
    pictures = [_picture(example, corpus.tiles) for example in corpus.examples]
    counts = np.array([sum((picture == find).sum() for picture in pictures) for find in FINDS])
    if not counts[0]:
        raise BadInput("the levels have no pollen or coins to learn from")
    perches = [np.argwhere(tiles.footholds(picture)) for picture in pictures]
    places = np.concatenate([np.insert(cells, 0, number, axis=1) for number, cells in enumerate(perches)])
    if not len(places):
        raise BadInput("the levels have nowhere to stand")
    weights = train_heat_net(
        shapes_of(CHANNELS, settings.width),
        functools.partial(_crops, [*map(rimmed, pictures)], places, settings.batch),
        training.Regime(settings.steps, settings.rate, 0.1, shampoo=False),
        stream(seed, PLACEMENT),
        lambda step, _loss: progress(step / settings.steps),
    )
    return corpus.model(PLACEMENT, settings, seed, halved(weights | {"rates": counts / len(places)}))


@functools.lru_cache(maxsize=4)
def unpack(model: Model) -> dict[str, Floats]:
    """With `rates`: the examples' pollen and seeds for each foothold. Raises BadInput if `fit` did not make it."""
    return weights_of(model, shapes_of(CHANNELS, LEARNER.settings_of(model).width) | {"rates": (KINDS,)})


own_model = functools.partial(shipped_model, PLACEMENT)


def _picture(example: Example, plays_as: Grid) -> Grid:
    picture = plays_as[example.symbols]
    height, width = example.level.things.shape
    picture[-height:, :width][example.level.things == tiles.SEED] = tiles.SEED
    return picture


def _crops(pictures: list[Grid], places: NDArray[np.intp], count: int, rng: np.random.Generator) -> Crops:
    """Screens round footholds, half of them mirrored. `places` has rows of picture, row and column."""
    frames = []
    for number, *cell in rng.choice(places, count).tolist():
        picture = pictures[number]
        top, left = np.clip(cell - rng.integers(SCREEN, size=2), 0, np.array(picture.shape) - FRAME)
        frames.append(picture[top : top + FRAME, left : left + FRAME][:, :: rng.choice((-1, 1))])
    framed = np.stack(frames)
    given_away = (rng.random((count, 1, 1)) - ALL_HIDDEN) / (1 - ALL_HIDDEN)
    shown = tiles.among(framed, *FINDS) & (rng.random(framed.shape) < given_away)
    inner, near = (np.s_[:, rim:-rim, rim:-rim] for rim in (RIM, RIM - NEAR))
    counted = (tiles.among(framed, tiles.AIR, *FINDS) & ~shown)[inner][..., None] * (1, SEED_WORTH)
    answers = shown[near], framed[inner][..., None] == FINDS, counted
    return Crops(channels_of(framed), *(each.astype(np.float32) for each in answers))


LEARNER = NeuralLearner(PLACEMENT, PlacementSettings, {"quick": {"steps": 600}}, fit, own_model)
