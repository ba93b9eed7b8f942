"""Which adviser speaks for a model, and which models each aid offers."""

import functools
import itertools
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
from game.generators.contract import PLACEMENT, Generator, Progress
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
MOST_MODELS = 4
"""Whose advisers are kept."""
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
        return _of_model(_as_first_met(taught))
    return _of_tombs() if is_cave(level) and not styled else own_adviser()


def study(model: Taught, progress: Progress) -> None:
    """The slow part of a model's first use, done ahead so that it can be called off. What it has grown is kept."""
    if taught := model_of(model):
        orders = _orders(taught := _as_first_met(taught))
        for number, order in enumerate(orders):
            progress(number / len(orders))
            _example(taught, *order)


def _as_first_met(model: Model) -> Model:
    """A file that is read twice is two models, with one fingerprint."""
    return _MET.setdefault(model.fingerprint, model)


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
    return Quilting((0,), Habits([Sample(_grown(TOMB, {}, seed), 0) for seed in range(GROWN)]))


@functools.lru_cache(maxsize=MOST_MODELS)
def _of_model(model: Model) -> Adviser:
    orders, own_way = _orders(model), OWN_WAYS.get(model.notes.kind)
    habits = Habits([_example(model, *order) for order in orders]) if orders else _own_habits()
    return own_way(model, habits) if own_way else Quilting(model.notes.styles, habits)


def _orders(model: Model) -> list[tuple[int, int]]:
    """A model file need not hold its examples, so what it grows from these styles and seeds stands in for them."""
    kind = model.notes.kind
    if kind == PLACEMENT or (kind in OWN_WAYS and model.fingerprint == learner_named(kind).own().fingerprint):
        return []
    # One that never draws needs them only to tell the styles apart.
    return list(itertools.product(model.notes.styles, range(GROWN if _suits(kind, "complete") else GROWN // 6)))


@functools.lru_cache(maxsize=MOST_MODELS * len(STYLES) * GROWN)
def _example(model: Model, style: int, seed: int) -> Sample:
    return Sample(tidy(_grown(generator_named(model.notes.kind, model), {STYLES[style]: 1}, seed)), style)


def _grown(generator: Generator[Any], settings: dict[str, int], seed: int) -> tiles.Grid:
    return ground_of(raise_level(generator, generator.tune(settings), seed, raw=True).level)
