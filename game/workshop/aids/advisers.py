"""Which adviser speaks for a model, and which models each aid offers."""

import functools
from collections.abc import Callable, Mapping
from os import PathLike
from pathlib import Path
from typing import Any
from weakref import WeakValueDictionary

import numpy as np

from game.base.errors import BadInput
from game.engine import tiles
from game.engine.level import STYLES, Level
from game.formats.model_file import Model, read_model
from game.generators.contract import PLACEMENT, Generator
from game.generators.corpus import own_levels
from game.generators.tombs.tomb import TOMB
from game.generators.wilds.weaver import KIND, own_model
from game.nursery.gate import raise_level
from game.nursery.registry import GENERATORS, generator_named, learner_named
from game.prover.tidying import tidy
from game.workshop.aids.brief import Adviser
from game.workshop.aids.denoising import Denoising
from game.workshop.aids.habits import Habits, Sample, ground_of
from game.workshop.aids.inlaying import Collapsing, Settling
from game.workshop.aids.quilting import Quilting
from game.workshop.aids.scaffolding import Scaffolding
from game.workshop.aids.weaving import Weaving

Taught = Model | str | PathLike[str] | None
"""A model of the user's, its file, or the name of a learner whose shipped model is meant."""

OWN_WAYS: dict[str, Callable[[Model, Habits], Adviser]] = {
    KIND: Weaving,
    "autoencoder": Denoising,
    "wfc": Collapsing,
    "mrf": Settling,
    "scaffold": Scaffolding,
}
"""By kind of model. Any other kind advises by quilting the levels that it grows."""
SUITS = {
    "wfc": ("complete", "continue"),
    "mrf": ("complete", "continue", "repair"),
    "scaffold": ("complete",),
    "autoencoder": ("repair", "critique"),
    PLACEMENT: ("furnish",),
}
"""The aids that a kind is offered for. Any other kind that knows tiles is offered for all but furnishing."""
GROWN = 12
"""How many of a generator's levels, in each style, stand for its examples."""
_MET: WeakValueDictionary[str, Model] = WeakValueDictionary()


def offered(aid: str, taught: Mapping[str, Model]) -> dict[str, Taught]:
    """By label, what suits an aid besides the usual model: the shipped ones with ways of their own, then the user's."""
    models = {label: model for label, model in taught.items() if model.notes.styles}  # Not those of floor plans.
    shipped = {kind: kind for kind in OWN_WAYS if kind != KIND and _suits(kind, aid)}
    return {**shipped, **{label: model for label, model in models.items() if _suits(model.notes.kind, aid)}}


def _suits(kind: str, aid: str) -> bool:
    return aid in SUITS[kind] if kind in SUITS else aid != "furnish"


def adviser_for(level: Level, model: Taught, styled: bool = False) -> Adviser:
    """Without a model, it is the shipped VAE or, in a cave where no style is asked for, the tombs."""
    if taught := model_of(model):
        if taught.notes.kind == PLACEMENT:
            raise BadInput("model: one for placement only lays out pollen and seeds; give it to furnish")
        if not taught.notes.styles:
            raise BadInput(f"model: one for {taught.notes.kind} knows no tiles; give one that learned from levels")
        # A file that is read twice is two models, with one fingerprint.
        return _of_model(_MET.setdefault(taught.fingerprint, taught))
    return _of_tombs() if is_cave(level) and not styled else own_adviser()


def model_of(given: Taught) -> Model | None:
    if not isinstance(given, Model | str | PathLike | None):
        raise BadInput("model: give one that train returns, or the path of its file")
    if given is None or isinstance(given, Model):
        return given
    shipped = str(path := Path(given)) in (*GENERATORS, PLACEMENT) and not path.is_file()
    return learner_named(path.name).own() if shipped else read_model(path)


def is_cave(level: Level) -> bool:
    return level.style is None and bool(level.levers or (level.grids[0, [0, -1]] == tiles.ROCK).all())


@functools.cache
def own_adviser() -> Adviser:
    return Weaving(own_model(), _own_habits())


@functools.cache
def _own_habits() -> Habits:
    levels = [(level, level.style) for level in own_levels().values()]
    return Habits([Sample(ground_of(level), int(np.argmax(style.shares))) for level, style in levels if style])


@functools.cache
def _of_tombs() -> Adviser:
    return Quilting((0,), Habits([Sample(picture, 0) for picture in _grown(TOMB, {})]))


@functools.lru_cache(maxsize=4)
def _of_model(model: Model) -> Adviser:
    """A model file need not hold its examples, so what it grows stands in for them."""
    generator, styles = generator_named(model.notes.kind, model), model.notes.styles
    own_way = OWN_WAYS.get(model.notes.kind)
    if own_way and model.fingerprint == learner_named(model.notes.kind).own().fingerprint:
        return own_way(model, _own_habits())
    # One that never draws needs them only to tell the styles apart.
    count = GROWN if _suits(model.notes.kind, "complete") else GROWN // 6
    styled = {dial.name for dial in generator.dials}.issuperset(STYLES)
    samples = [
        Sample(tidy(picture), style)
        for style in styles
        for picture in _grown(generator, {STYLES[style]: 1} if styled else {}, count)
    ]
    return own_way(model, Habits(samples)) if own_way else Quilting(styles, Habits(samples))


def _grown(generator: Generator[Any], settings: dict[str, int], count: int = GROWN) -> list[tiles.Grid]:
    dials = generator.tune(settings)
    return [ground_of(raise_level(generator, dials, seed, raw=True).level) for seed in range(count)]
