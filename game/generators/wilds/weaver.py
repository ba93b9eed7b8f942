"""A trained conditional VAE: how it is fitted, kept in a model file, and run."""

import functools
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any, Literal

import msgspec
import numpy as np
from numpy.typing import NDArray

from game.base.seeds import stream
from game.engine.level import STYLES
from game.formats.model_file import Model, shipped_model
from game.generators.contract import Progress, Setting, dial
from game.generators.corpus import Corpus
from game.generators.neural import NeuralLearner
from game.generators.wilds import syllabus
from game.generators.wilds.labels import Vocabulary
from game.generators.wilds.repertoire import Repertoire, repertoire_of, worth_keeping
from game.generators.wilds.segments import frames_of, windows
from game.learning import training
from game.learning.dense_vae import DenseVae
from game.learning.layers import NUMPY, Floats
from game.learning.vae import UNGUIDED, WANTED, Guidance, Lesson, Order, Vae
from game.learning.vae_training import train_vae
from game.learning.wave_vae import WaveVae
from game.learning.wavefront import ACROSS, Symbols

KIND = "cvae"
MOST_VARIATIONS = 100_000
AT_ONCE = 256
"""Segments decoded together. More would fall out of the processor's cache."""


class CvaeSettings(msgspec.Struct, frozen=True):
    network: Annotated[
        Literal["wave", "dense"], dial("Network", "Ours decides cell by cell; the paper's is dense throughout.")
    ] = "wave"
    labels: Annotated[
        Literal["all", "elements", "patterns", "none"], dial("Labels", "Which labels it is told, besides the style.")
    ] = "all"
    steps: Annotated[int, dial("Steps", "How many batches it studies.", 1, 1_000_001, 1000)] = 12_000
    batch: Annotated[int, dial("Batch", "Segments in a batch.", 8, 1024, 8)] = 64
    width: Annotated[
        int, dial("Width", "Units in a hidden layer; for the dense network, the widest.", 16, 1024, 16)
    ] = 128
    rate: Annotated[float, dial("Rate", "The highest learning rate.", 0.0001, 0.02, 0.0001)] = 0.002
    prior: Annotated[float, dial("Prior", "How strongly the latents are drawn to a normal spread.", 0, 4, 0.05)] = 0.15


PRESETS: dict[str, dict[str, Setting]] = {
    "paper": {"network": "dense", "width": 1024, "rate": 0.001, "prior": 1, "steps": 4000},
    "quick": {"steps": 2000},
}


@dataclass(frozen=True, eq=False)
class Weaver:
    words: Vocabulary
    settings: CvaeSettings
    weights: dict[str, Floats]

    @cached_property
    def vae(self) -> Vae:
        network = WaveVae if self.settings.network == "wave" else DenseVae
        conditions = 2 * len(self.words.labels) + len(STYLES)
        return network(self.words.traits, conditions, len(self.words.detected), self.settings.width)

    def heard(self, order: Order) -> Order:
        """The order, less what this model is never told. The paper's labels are bits: what is not wanted is barred."""
        elements, detected = len(self.words.elements), len(self.words.detected)
        told = {"all": slice(None), "elements": slice(elements), "patterns": slice(elements, detected)}
        labels, kept = np.zeros_like(order.labels), told.get(self.settings.labels, slice(0))
        labels[:, kept] = order.labels[:, kept] if self.settings.network == "wave" else order.labels[:, kept] == WANTED
        return order._replace(labels=labels)

    def encode(self, segments: Symbols, order: Order) -> Floats:
        return np.asarray(self.vae.encode(NUMPY, self.weights, segments, self.heard(order))[0])

    def decode(self, latents: Floats, order: Order, luck: Floats, guidance: Guidance = UNGUIDED) -> Symbols:
        order = self.heard(order)
        parts = [slice(first, first + AT_ONCE) for first in range(0, len(latents), AT_ONCE)]
        return np.concatenate(
            [
                self.vae.decode(self.weights, latents[part], order.part(part), luck[part], self.words.detect, guidance)
                for part in parts
            ]
        )


def fit(corpus: Corpus, settings: CvaeSettings, seed: int, progress: Progress) -> Model:
    training.load_torch()
    words, ours, rng = (
        Vocabulary(corpus.letters, tuple(corpus.tiles.tolist())),
        settings.network == "wave",
        stream(seed, KIND),
    )
    frames, styles = frames_of(corpus)
    size = int(np.clip(settings.steps * settings.batch // 6, 256, MOST_VARIATIONS))
    pool = (
        syllabus.varied(frames, styles, words, size, rng) if ours else syllabus.as_written(frames, styles, words, rng)
    )
    pupil, tutor = Weaver(words, settings, {}), syllabus.Tutor(pool, settings.batch, vague=ours)

    def lessons(rng: np.random.Generator) -> list[Lesson]:
        return [lesson._replace(order=pupil.heard(lesson.order)) for lesson in tutor.lessons(rng)]

    regime = training.Regime(settings.steps, settings.rate, 0.1 * ours, shampoo=ours)
    weights = train_vae(
        pupil.vae, lessons, regime, settings.prior, rng, lambda step, _loss: progress(step / settings.steps)
    )
    # The repertoire is encoded by the weights as the file will hold them.
    weights = {name: _resized(_resized(array, np.float16), np.float32) for name, array in weights.items()}
    kept = worth_keeping(pool, windows(frames), stream(seed, "repertoire"))
    latents = Weaver(words, settings, weights).encode(pool.segments[kept], pool.order(kept, ACROSS))
    arrays = weights | repertoire_of(pool, kept, latents)._asdict()
    return corpus.model(KIND, settings, seed, {name: _resized(array, np.float16) for name, array in arrays.items()})


@functools.lru_cache(maxsize=4)
def unpack(model: Model) -> tuple[Weaver, Repertoire]:
    """Raises BadInput if the model is not one that `fit` made."""
    weights = {name: _resized(array, np.float32) for name, array in model.arrays.items()}
    weaver = Weaver(Vocabulary(model.notes.letters, model.notes.tiles), LEARNER.settings_of(model), weights)
    for name, shape in (weaver.vae.shapes() | dict.fromkeys(Repertoire._fields)).items():
        if name not in weights or shape not in (None, weights[name].shape):
            raise model.damaged(f"its array {name!r} is missing or the wrong shape")
    return weaver, Repertoire(*(weights[name] for name in Repertoire._fields))


def _resized(array: NDArray[np.generic], floats: type[np.floating]) -> NDArray[Any]:
    """Files hold half precision, which is half the size and decodes the same."""
    return array.astype(floats) if array.dtype.kind == "f" else array


own_model = functools.partial(shipped_model, KIND)
LEARNER = NeuralLearner(KIND, CvaeSettings, PRESETS, fit, own_model)
