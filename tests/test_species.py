from collections import Counter
from pathlib import Path

import numpy as np
import pytest

from game.base.errors import BadInput
from game.base.seeds import stream
from game.flowers.breeding import breed, wild_flower
from game.flowers.features import features, looks
from game.flowers.naming import describes
from game.flowers.pressing import read_flower
from game.flowers.species import COLUMNS, ROWS, Chart, Settings, chart
from game.flowers.training import fit_map, train_chart

NUMBERS = range(COLUMNS * ROWS)


@pytest.fixture(scope="module")
def fresh():
    rng = stream("tests", "fresh")
    return [looks(wild_flower(rng)) for _ in range(4000)]


@pytest.fixture(scope="module")
def points(fresh):
    return np.stack([features(seen) for seen in fresh])


@pytest.fixture(scope="module")
def members(fresh, points):
    winners = chart().map.winners(points)
    return [[fresh[at] for at in np.flatnonzero(winners == number)] for number in NUMBERS]


def test_the_chart_and_its_features_are_frozen():
    """Saves hold species numbers. If this fails, flowers already collected have changed species."""
    flower = read_flower(Path(__file__).parent / "fixtures" / "flower-v1.png")
    assert chart().id == "002e8ff658240bd1"
    assert chart().classify(flower) == 67
    np.testing.assert_allclose(
        features(looks(flower))[:8], [-0.991, -0.131, 0.378, 4.367, 0.12, 0.241, 0.4, 0.396], atol=2e-3
    )
    assert [chart().classify(species.specimen) for species in chart().species] == list(NUMBERS)


def test_every_species_can_be_found_and_none_dominates(members):
    assert min(map(len, members)) >= 10 and max(map(len, members)) <= 200


def test_neighbours_on_the_chart_are_alike(points):
    assert chart().map.topographic_error(points) <= 0.15


def test_members_are_alike(members):
    for group in members:
        assert abs(np.mean([np.exp(2j * np.pi * seen.hue) for seen in group])) > 0.9
        assert np.std([np.log(seen.petals) for seen in group]) < 0.2


def test_clues_are_true_of_most_members(members):
    for species, group in zip(chart().species, members, strict=True):
        assert describes(species.clue, looks(species.specimen))
        assert np.mean([describes(species.clue, seen) for seen in group]) > 0.5


def test_rare_species_are_rarer(members):
    rare, uncommon, common = (
        np.mean([len(members[species.number]) for species in chart().species if species.rarity == rarity])
        for rarity in ("rare", "uncommon", "common")
    )
    assert rare < uncommon < common


def test_the_catalogue():
    assert [species.number for species in chart().species] == list(NUMBERS)
    assert len({species.name for species in chart().species}) == len(NUMBERS)
    wild = [species.number for species in chart().species if species.wild]
    assert 26 <= len(wild) <= 34
    assert all(min(chart().distance(number, other) for other in wild) <= 1 for number in NUMBERS)


def test_seeds_come_true_and_vary():
    rng = stream("seeds")
    for number in NUMBERS:
        seeds = {chart().seed_of(number, rng) for _ in range(3)}
        assert len(seeds) == 3 and {chart().classify(seed) for seed in seeds} == {number}


def test_children_stay_near_but_often_cross_a_border():
    rng = stream("children")
    moves = Counter(
        min(2, round(chart().distance(species.number, chart().classify(breed(species.specimen, None, rng)))))
        for species in chart().species * 6
    )
    assert moves[0] > 480 * 0.3 and moves[1] > 480 * 0.2 and moves[2] < 480 * 0.15


def test_ghosts_are_faint_and_distinct():
    ghosts = [chart().ghost(number, 64) for number in NUMBERS]
    assert all(ghost.shape == (64, 64, 4) and 100 < ghost[..., 3].max() < 200 for ghost in ghosts)
    assert len({ghost.tobytes() for ghost in ghosts}) == len(NUMBERS)


def test_training_gives_a_working_chart(points):
    other = Chart(train_chart(1, 2000))
    assert (other.settings.seed, other.settings.count) == (1, 2000) and other.id != chart().id
    assert other.map.shares(points).min() > 0
    assert [other.classify(species.specimen) for species in other.species] == list(NUMBERS)


def test_a_seed_gives_the_same_map(points):
    first, second = (fit_map(points, Settings(3, len(points), restarts=2)) for _ in range(2))
    assert (first.prototypes == second.prototypes).all() and (first.handicaps == second.handicaps).all()


def test_too_few_flowers_are_refused():
    with pytest.raises(BadInput, match="2,000"):
        train_chart(0, 10)
