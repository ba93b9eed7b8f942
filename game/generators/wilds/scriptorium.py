"""A trained LSTM: how it is fitted, kept in a model file, and made ready to write."""

import dataclasses
import functools
from typing import Annotated, Literal, NamedTuple

import msgspec
import numpy as np

from game.base.errors import BadInput
from game.base.seeds import stream
from game.formats.model_file import Model, shipped_model
from game.generators.contract import FROM_RUNS, Progress, Setting, dial
from game.generators.corpus import Corpus
from game.generators.neural import NeuralLearner, halved, weights_of
from game.generators.wilds.primer import CUES, DANGER, DEPTHS, blank_letter, primer, strips_of
from game.learning import training
from game.learning.layers import Floats
from game.learning.penman import Penman
from game.learning.penman_training import SPAN, Reading, train_penman
from game.learning.quill import Hand, hand_of

KIND = "lstm"
MOST_SLICES = 600_000
DECAY = 0.1
LAYERS, DROPOUT = {"glancing": 2, "plain": 3}, {"glancing": 0.1, "plain": 0.5}
FORM = "network", "width", "snaking", "path_marks", "depth_marks"
"""The settings that a model shares with the one that it begins from."""

Switch = Literal["on", "off"]


class LstmSettings(msgspec.Struct, frozen=True):
    steps: Annotated[int, dial("Steps", "How many batches it studies.", 1, 100_001, 100)] = 900
    path_marks: Annotated[Switch, dial("Path marks", "Whether a player's path is written among the tiles.")] = "on"
    depth_marks: Annotated[Switch, dial("Depth marks", "Whether it is told how far into the level it is.")] = "on"
    snaking: Annotated[Switch, dial("Snaking", "Whether the string runs up one column and down the next.")] = "on"
    begin: Annotated[Literal["afresh", "ours"], dial("Begin", "From nothing, or from the model of our own levels.")] = (
        "afresh"
    )
    network: Annotated[
        Literal["glancing", "plain"],
        dial("Network", "Ours sees the tiles beside the next, and the danger; the paper's only the last letter."),
    ] = "glancing"
    splicing: Annotated[float, dial("Splicing", "How often one example goes on as another.", 0, 1, 0.05)] = 0.4
    batch: Annotated[int, dial("Batch", "Strings read side by side.", 4, 1024, 4)] = 24
    width: Annotated[int, dial("Width", "Cells in a layer.", 16, 512, 16)] = 128
    rate: Annotated[float, dial("Rate", "The highest learning rate.", 0.0001, 0.02, 0.0001)] = 0.006


PRESETS: dict[str, dict[str, Setting]] = {
    "quick": {"steps": 160},
    FROM_RUNS: {"begin": "ours", "steps": 150, "rate": 0.001},
    "paper": {"network": "plain", "splicing": 0, "width": 512, "rate": 0.002},
}


class Lore(NamedTuple):
    """All that writing needs of a model."""

    penman: Penman
    hand: Hand
    settings: LstmSettings
    styles: list[list[int]]
    """By heading, those that it has seen run that way."""
    trodden: bool
    """Whether it has seen a path."""


def penman_of(settings: LstmSettings, symbols: int) -> Penman:
    if settings.width % 4:
        raise BadInput(f"width: {settings.width} is not a multiple of 4")
    snaking, glancing = settings.snaking == "on", settings.network == "glancing"
    return Penman(blank_letter(symbols) + 1, CUES, settings.width, LAYERS[settings.network], snaking, glancing)


def heard(cues: Floats, settings: LstmSettings) -> Floats:
    """The cues, less what this model is never told."""
    told = np.ones(CUES, np.float32)
    told[DEPTHS], told[DANGER] = settings.depth_marks == "on", settings.network == "glancing"
    return cues * told


def fit(corpus: Corpus, settings: LstmSettings, seed: int, progress: Progress) -> Model:
    training.load_torch()
    start, rng = None, stream(seed, KIND)
    styles: list[list[int]] = [[], []]
    if settings.begin == "ours":
        corpus, ours = _respelled(corpus, settings), unpack(own_model())
        start, styles = weights_of(own_model(), ours.penman.shapes()), ours.styles
    penman, marked = penman_of(settings, len(corpus.tiles)), settings.path_marks == "on"
    strips = strips_of(corpus)
    slices = int(np.clip(settings.steps * settings.batch * SPAN // 2, 1000, MOST_SLICES))
    letters, cues = primer(strips, corpus.tiles, slices, settings.splicing, marked, rng)
    reading = Reading(letters, heard(cues, settings), settings.batch, DROPOUT[settings.network])
    regime = training.Regime(settings.steps, settings.rate, DECAY, shampoo=True)
    weights = train_penman(penman, reading, regime, rng, lambda step, _loss: progress(step / settings.steps), start)
    styles = [sorted({*known, *(strip.style for strip in some)}) for known, some in zip(styles, strips, strict=True)]
    trodden = marked and (bool(start) or any(strip.marks.any() for some in strips for strip in some))
    model = corpus.model(KIND, settings, seed, halved(weights), styles=styles, trodden=trodden)
    return Model(msgspec.structs.replace(model.notes, styles=tuple(sorted({*styles[0], *styles[1]}))), model.arrays)


class _Extra(msgspec.Struct):
    styles: tuple[list[int], list[int]]
    trodden: bool


@functools.lru_cache(maxsize=4)
def unpack(model: Model) -> Lore:
    """Raises BadInput if the model is not one that `fit` made."""
    notes, settings = model.notes, LEARNER.settings_of(model)
    try:
        extra = msgspec.convert(notes.extra, _Extra)
    except msgspec.ValidationError as error:
        raise model.damaged(str(error)) from None
    if not (notes.tiles and notes.styles and {*extra.styles[0], *extra.styles[1]} == set(notes.styles)):
        raise model.damaged("its notes name no tiles, or other styles than it has seen")
    penman = penman_of(settings, len(notes.tiles))
    hand = hand_of(penman, weights_of(model, penman.shapes()))
    return Lore(penman, hand, settings, list(extra.styles), extra.trodden)


def _respelled(corpus: Corpus, settings: LstmSettings) -> Corpus:
    """In the alphabet of our own model, which has one symbol for each tile."""
    notes = own_model().notes
    if unlike := [name for name in FORM if getattr(settings, name) != notes.settings[name]]:
        raise BadInput(f"our model has {unlike[0]}={notes.settings[unlike[0]]}; set the same, or begin=afresh")
    table = np.array([notes.tiles.index(tile) for tile in corpus.tiles.tolist()], np.uint8)
    examples = (dataclasses.replace(each, symbols=table.take(each.symbols)) for each in corpus.examples)
    return Corpus(notes.letters, np.array(notes.tiles, np.uint8), tuple(examples))


def own_model() -> Model:
    return shipped_model(KIND)


LEARNER = NeuralLearner(KIND, LstmSettings, PRESETS, fit, own_model, heeds_runs=True)
