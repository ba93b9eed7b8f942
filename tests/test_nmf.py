"""Levels from factored parts."""

import dataclasses

import numpy as np
import pytest

import underbloom
from game.base.seeds import stream
from game.engine import tiles
from game.formats.model_file import Model
from game.generators.corpus import own_levels
from game.generators.wilds.ngram import NGRAM
from game.generators.wilds.nmf.factoring import SOURCES
from game.generators.wilds.nmf.generator import NmfDials
from game.generators.wilds.nmf.kit import kit_of
from game.learning.nmf import factor, weigh
from game.nursery import gleaning
from underbloom import BadInput, Unmet, generate

MEADOW = [own_levels()["meadow-05.txt"]]


def test_multiplicative_updates_find_the_parts_that_data_were_made_of():
    rng, made_of = stream(0), np.eye(3, dtype=np.float32).repeat(4, axis=1)
    data = (rng.random((60, 3), np.float32) * (rng.random((60, 3)) < 0.5)) @ made_of
    weights, parts, errors = factor(data, 3, 300, rng)
    assert np.allclose(parts[parts.argmax(axis=1).argsort()], made_of, atol=0.05)
    assert (np.diff(errors) < 1e-5).all() and np.allclose(weights @ parts, data, atol=0.05)
    assert np.allclose(weigh(data, parts, np.ones_like(weights)), weights, atol=0.05)


def test_the_shipped_parts_come_from_five_generators_that_each_have_a_dial():
    assert tuple(gleaning.GROWERS) == SOURCES == NmfDials.__struct_fields__[-5:]
    for upward in (False, True):
        assert set(kit_of(gleaning.own_model(), upward).sources.tolist()) == set(range(5))


def test_beyond_spreads_levels_further_apart():
    def spread(beyond):
        levels = [generate("nmf", seed, raw=True, length=96, takes=1, beyond=beyond) for seed in range(12)]
        return np.std([len(level.cells(tiles.POLLEN)) for level in levels])

    assert spread(10) > 2 * spread(0)


def test_a_model_of_levels_has_no_generator_to_lean_toward():
    model = underbloom.train("nmf", MEADOW, rounds=40)
    assert underbloom.check(generate("nmf", model=model, length=48)).solvable
    with pytest.raises(Unmet, match="set mdmc=0"):
        generate("nmf", model=model, mdmc=1)


def test_the_sources_are_first_taught_the_users_levels(monkeypatch):
    taught = []

    def fit(corpus, *rest):
        taught.append(len(corpus.examples))
        return NGRAM.learner.fit(corpus, *rest)

    pupil = dataclasses.replace(NGRAM, learner=dataclasses.replace(NGRAM.learner, fit=fit))
    monkeypatch.setattr(gleaning, "GROWERS", dict.fromkeys(SOURCES, pupil))
    monkeypatch.setattr(gleaning, "DIFFICULTIES", (5,))
    model = underbloom.train("nmf", MEADOW, preset="paper", rounds=40)
    assert taught == [1] * 5 and generate("nmf", model=model, raw=True, length=48, mdmc=1).width == 48


@pytest.mark.parametrize("spoil", [lambda array: array[:, :3], lambda array: array * np.nan, lambda array: -array])
def test_a_model_with_damaged_parts_is_refused(spoil):
    own = gleaning.own_model()
    with pytest.raises(BadInput, match="across ledges"):
        generate("nmf", model=Model(own.notes, own.arrays | {"across ledges": spoil(own.arrays["across ledges"])}))
