"""A trained autoencoder: how it is fitted, and kept in a model file."""

import functools
from typing import Annotated

import msgspec
import numpy as np

from game.base.seeds import stream
from game.engine.level import SCREEN
from game.formats.model_file import Model, shipped_model
from game.generators.contract import Progress, dial
from game.generators.corpus import Corpus
from game.generators.neural import NeuralLearner, halved, weights_of
from game.generators.wilds.autoencoder.drills import HINTS
from game.generators.wilds.autoencoder.pools import drills_of
from game.learning import training
from game.learning.denoiser import keys_of, shapes_of, train_denoiser
from game.learning.layers import NUMPY, Floats

KIND = "autoencoder"


class AutoencoderSettings(msgspec.Struct, frozen=True):
    steps: Annotated[int, dial("Steps", "How many batches it studies.", 1, 1_000_001, 500)] = 4500
    batch: Annotated[int, dial("Batch", "Windows in a batch.", 8, 2048, 8)] = 256
    width: Annotated[int, dial("Width", "Units in a hidden layer.", 16, 1024, 16)] = 192
    code: Annotated[int, dial("Code", "How many numbers a window of 64 tiles is squeezed into.", 4, 64, 4)] = 60
    rate: Annotated[float, dial("Rate", "The highest learning rate.", 0.0001, 0.02, 0.0001)] = 0.006


def fit(corpus: Corpus, settings: AutoencoderSettings, seed: int, progress: Progress) -> Model:
    training.load_torch()
    drills, lore = drills_of(corpus, rng := stream(seed, KIND))
    weights = train_denoiser(
        shapes_of(len(corpus.letters), len(drills.slices), HINTS, settings.width, settings.code),
        drills.slices,
        functools.partial(drills.batch, settings.batch, settings.code),
        training.Regime(settings.steps, settings.rate, 0.05, shampoo=True),
        rng,
        lambda step, _loss: progress(step / settings.steps),
    )
    return corpus.model(KIND, settings, seed, halved(weights | lore))


@functools.lru_cache(maxsize=4)
def unpack(model: Model) -> dict[str, Floats]:
    """Raises BadInput if the model is not one that `fit` made."""
    settings, symbols = LEARNER.settings_of(model), len(model.notes.tiles)
    moods = {name: (max(array.size // 3, SCREEN), 3) for name, array in model.arrays.items() if "moods" in name}
    slices = max(np.size(model.arrays.get("slices", 0)) // SCREEN, 1)
    lore = moods | {"static": (symbols,), "slices": (slices, SCREEN)}
    weights = weights_of(model, shapes_of(symbols, slices, HINTS, settings.width, settings.code) | lore)
    if not np.isin(weights["slices"], range(symbols)).all() or weights["static"].min() < 0:
        raise model.damaged("its slices or noise are out of range")
    return weights | {"keys": keys_of(NUMPY, weights, weights["slices"].astype(np.uint8))}


own_model = functools.partial(shipped_model, KIND)
LEARNER = NeuralLearner(KIND, AutoencoderSettings, {"quick": {"steps": 900}}, fit, own_model)
