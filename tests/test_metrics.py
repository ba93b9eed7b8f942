import numpy as np
import pytest
import scipy.stats

from game.analysis.likeness import copies, energy_distance, pattern_divergence
from game.analysis.texture import nonlinearity, texture
from game.base.seeds import stream
from game.engine import tiles
from underbloom import measure, parse_level

LEVEL = parse_level("""
....................
....o.o.....~~~~....
.[]..............?..
@[].b.t..[].......>.
####S######^^...####
""")


def test_the_four_metrics_count_what_the_paper_counts():
    density, leniency, _, interestingness = texture(LEVEL.picture)
    assert (density, leniency, interestingness) == pytest.approx((0.34, 0.96, 0.03))


def test_nonlinearity_is_the_error_of_a_line_through_the_skyline():
    heights = stream(0).integers(0, 17, (5, 16))
    grids = (np.arange(16, 0, -1)[:, None] <= heights[:, None]).astype(np.uint8)
    errors = [np.polyfit(np.arange(16), row, 1, full=True)[1][0] / 16 for row in heights]
    assert nonlinearity(grids) == pytest.approx(errors)
    assert nonlinearity(np.tri(16, dtype=np.uint8)) == pytest.approx(0)


def test_a_level_is_measured_with_its_toys_and_patterns():
    expected = {"trunks": 2, "ferries": 1, "burrs": 1, "springs": 1, "pods": 1, "moths": 0, "density": 0.34}
    expected |= {"pattern_horde": 1, "pattern_gap": 1, "pattern_risk_reward": 1, "pattern_stair_up": 0}
    assert {name: measure(LEVEL)[name] for name in expected} == expected


def test_energy_distance_agrees_with_scipy():
    first, second = stream(1).normal(size=(60, 1)), stream(2).normal(0.5, 2, (45, 1))
    theirs = scipy.stats.energy_distance(first.ravel(), second.ravel()) ** 2
    slant = np.array([[0.6, 0, 0.8, 0]])
    assert energy_distance(first, second) == pytest.approx(theirs) == energy_distance(first @ slant, second @ slant)
    assert energy_distance(first, first) == pytest.approx(0)


def test_divergence_is_that_of_the_patterns_shares():
    mostly_air, half = np.array([[0, 0, 0, 1]], np.uint8), np.array([[0, 1]], np.uint8)
    one_way, other = 0.75 * np.log(1.5) + 0.25 * np.log(0.5), 0.5 * np.log(2 / 3) + 0.5 * np.log(2)
    assert pattern_divergence([mostly_air], [half], 1) == pytest.approx((one_way + other) / 2, rel=1e-3)
    assert pattern_divergence([LEVEL.picture], [LEVEL.picture] * 3) == pytest.approx(0, abs=1e-6)
    assert pattern_divergence([LEVEL.picture], [LEVEL.picture[::-1]]) > 5


def test_a_copy_matches_95_percent_of_its_own_tiles():
    corpus = np.zeros((2, 16, 16), np.uint8)
    corpus[1, 12:, :10] = tiles.ROCK
    grown = np.repeat(corpus[1:], 5, axis=0)
    grown[1, 12, :2] = grown[2, 12, :3] = tiles.THORNS
    grown[3, 12:14] = grown[4] = tiles.AIR
    assert copies(grown, corpus).tolist() == [True, True, False, True, True]
