"""Every generator, by name."""

import dataclasses
from pathlib import Path
from typing import Any

from game.base.errors import BadInput
from game.formats.model_file import Model, read_model
from game.generators.contract import PLACEMENT, Generator, Learner
from game.generators.placement import model as placement
from game.generators.tombs.tomb import TOMB
from game.generators.vaults.rooms.alone import ROOM
from game.generators.vaults.vault import VAULT
from game.generators.wilds.autoencoder.generator import AUTOENCODER
from game.generators.wilds.cvae import CVAE
from game.generators.wilds.lstm import LSTM
from game.generators.wilds.mdmc import MDMC
from game.generators.wilds.mrf.generator import MRF
from game.generators.wilds.ngram import NGRAM
from game.generators.wilds.scaffold.generator import SCAFFOLD
from game.generators.wilds.shapes.generator import SHAPES
from game.generators.wilds.wfc.generator import WFC
from game.nursery.gleaning import NMF

GENERATORS: dict[str, Generator[Any]] = {
    generator.name: generator
    for generator in (TOMB, CVAE, NGRAM, MDMC, WFC, MRF, LSTM, NMF, SCAFFOLD, SHAPES, AUTOENCODER, VAULT, ROOM)
}
SUMMARIES = {name: each.summary for name, each in GENERATORS.items() if each.learner} | {PLACEMENT: placement.SUMMARY}
"""Of all that can be taught."""


def generator_named(name: str, model: Model | Path | None = None) -> Generator[Any]:
    """With a model, or a model's file, the generator uses that instead of its own, or to place its treasure."""
    if name == PLACEMENT:
        if model is None:
            raise BadInput("placement grows no ground; give any generator --set treasure=5, or a level to `furnish`")
        name, model = CVAE.name, model_for(PLACEMENT, model)  # To show the model off.
    if name not in GENERATORS:
        raise BadInput(f"there is no generator {name!r}; choose from {', '.join(GENERATORS)}")
    if model is None:
        return GENERATORS[name]
    if "treasure" in GENERATORS[name].struct.__struct_fields__:
        found = model if isinstance(model, Model) else read_model(model)
        if found.notes.kind == PLACEMENT:
            return dataclasses.replace(GENERATORS[name], borrowed=found)
    learner_named(name)
    return dataclasses.replace(GENERATORS[name], borrowed=model_for(name, model))


def model_for(name: str, model: Model | Path) -> Model:
    """A model, or the one in a file, which must be the named generator's."""
    return (read_model(model) if isinstance(model, Path) else model).of_kind(name)


def learner_named(name: str) -> Learner[Any]:
    if name == PLACEMENT:
        return placement.LEARNER
    if not (learner := generator_named(name).learner):
        raise BadInput(f"{name} learns nothing and takes no model; those that do are {', '.join(SUMMARIES)}")
    return learner
